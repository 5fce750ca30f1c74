//! `randori maneuvers`

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde::{Deserialize, Serialize};

use super::output::Conclusion;
use super::sharding::ShardArgs;
use super::study::{FieldArgs, Scripts, Study};
use super::{Options, output};
use crate::Error;
use crate::games::{Experiment, Subject};
use crate::input::{Key, suggest};
use crate::report::{Folder, Provenance, ReportKind, studies};
use crate::store::{Digest, Divisible, ShardedCommand};
use crate::studies::peers::Book;
use crate::studies::worth::{self, Worths};

/// The arguments of `randori maneuvers`.
#[derive(Args)]
pub struct ManeuversArgs {
    /// Only these
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Vec<String>,
    /// Only those of these categories
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    category: Vec<String>,
    /// Price the modifiers instead
    #[arg(long)]
    modifiers: bool,
    /// The fighter to try them on [default: the built-in reference fighter]
    #[arg(long, value_name = "FILE")]
    build: Option<PathBuf>,
    #[command(flatten)]
    field: FieldArgs,
    #[command(flatten)]
    scripts: Scripts,
    #[command(flatten)]
    sharding: ShardArgs,
}

/// The result of `maneuvers`: some priced entries, and what one of them is called.
#[derive(Serialize, Deserialize)]
pub struct PricedEntries {
    noun: String,
    worths: Worths,
}

impl Divisible for PricedEntries {
    const COMMAND: ShardedCommand = ShardedCommand::Maneuvers;

    fn join(self, others: Vec<PricedEntries>) -> PricedEntries {
        PricedEntries { worths: self.worths.join(others.into_iter().map(|it| it.worths)), ..self }
    }
}

impl ManeuversArgs {
    pub fn run(&self, options: &Options) -> Result<ExitCode, Error> {
        self.sharding.check_one_kind(options)?;
        output::for_each_kind(options, |options| self.price(options))
    }

    fn price(&self, options: &Options) -> Result<Option<Conclusion>, Error> {
        let against = if self.field.against.is_empty() {
            &options.project.roster
        } else {
            &self.field.against
        };
        let mut study =
            Study::load(self.build.as_slice(), against, self.scripts.keep_tactics, options)?;
        let (subject, noun) = if self.modifiers {
            (Subject::Modifiers, "modifier")
        } else {
            (Subject::Maneuvers, "maneuver")
        };
        let roster = &mut study.roster;
        let all = roster.game.variants().experiments(&study.builds[0], subject, &mut roster.inputs);
        let listed = roster.game.list(&format!("{noun}s"))?;
        let names = listed.iter().filter_map(|entry| entry["name"].as_str());
        let untried: Vec<&str> =
            names.filter(|name| all.iter().all(|it| it.name != *name)).collect();
        if let Some(name) =
            untried.iter().find(|name| self.only.iter().any(|it| Key::new(it).matches(name)))
        {
            return Err(Error::usage(format!(
                "{name} cannot be tried: it is not simulated, or this fighter cannot have it\n  help: see `randori list {noun}s`"
            )));
        }
        if self.only.is_empty() && self.category.is_empty() && !untried.is_empty() {
            output::say(&format!(
                "note: not simulated, or not open to this fighter: {}",
                untried.join(", ")
            ));
        }
        let of_category = picks(&all, &self.category, "category", |it| vec![it.category.clone()])?;
        let named = picks(&all, &self.only, noun, |it| {
            [vec![it.name.clone()], it.aliases.clone()].concat()
        })?;
        let chosen: Vec<_> = (all.iter().enumerate())
            .filter(|&(at, _)| of_category[at] && named[at])
            .map(|(_, it)| it.clone())
            .collect();
        if chosen.is_empty() {
            return Err(Error::usage(format!(
                "no {noun} is left to try: leave out --only or --category"
            )));
        }
        let run_output = self.sharding.open(ShardedCommand::Maneuvers, options, || {
            options.open_report(ReportKind::Maneuvers)
        })?;
        let names: Vec<_> = chosen.iter().map(|it| &it.name).collect();
        let inputs = Digest::of((study.digest(), noun, names));
        let shard = self.sharding.shard();
        let book = Book::new(&study.roster, subject, &all)?;
        let worths = study.play(|evaluator, builds| {
            worth::run(evaluator, &builds[0], chosen, Some(&book), shard)
        })?;
        let priced = PricedEntries { noun: noun.to_owned(), worths };
        run_output.deliver(priced, inputs, options.provenance(&[]), options, conclude)
    }
}

pub fn conclude(
    priced: PricedEntries,
    folder: Folder,
    provenance: Provenance,
) -> Result<Conclusion, Error> {
    Ok(Conclusion::new(studies::worths(&priced.worths.ranked(), &priced.noun)?, folder, provenance))
}

/// For each experiment, whether one of its `words` is `wanted`. If nothing is wanted, all are
/// picked.
fn picks(
    all: &[Experiment],
    wanted: &[String],
    what: &str,
    words: fn(&Experiment) -> Vec<String>,
) -> Result<Vec<bool>, Error> {
    let answers =
        |it: &Experiment, name: &String| words(it).iter().any(|word| Key::new(name).matches(word));
    if let Some(unknown) = wanted.iter().find(|name| !all.iter().any(|it| answers(it, name))) {
        let known: BTreeSet<String> = all.iter().flat_map(words).collect();
        return Err(Error::usage(format!(
            "there is no {what} `{unknown}` to try: {}",
            suggest(unknown, known)
        )));
    }
    Ok(all
        .iter()
        .map(|it| wanted.is_empty() || wanted.iter().any(|name| answers(it, name)))
        .collect())
}
