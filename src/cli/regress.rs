//! `randori regress PATH... --baseline FILE`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::output::Conclusion;
use super::sharding::ShardArgs;
use super::study::Study;
use super::{Options, output, progress};
use crate::games::{EntryKey, Terms};
use crate::project::Percent;
use crate::regress::{Baseline, CheckContext, Gate, Measurements, Regression, RunInputs};
use crate::report::{self, Folder, Provenance, ReportKind};
use crate::stats::sort_by_key;
use crate::store::{Digest, Replacement, Shard, ShardedCommand};
use crate::studies::worth;
use crate::{Error, HouseRules, PlayerKind, Roster, Settings};

const DEFAULT_TOLERANCE: Percent = Percent(2.0);
const DEFAULT_DAMAGE_TOLERANCE: Percent = Percent(5.0);

/// The arguments of `randori regress`.
#[derive(Args)]
pub struct RegressArgs {
    /// Build files, and folders of them [default: the project's roster]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    baseline: BaselineArgs,
    /// How far a matchup's score, or its share of draws, may move [default: 2]
    #[arg(long, value_name = "POINTS")]
    tolerance: Option<Percent>,
    /// How far a maneuver's damage per AP may move [default: 5]
    #[arg(long, value_name = "PERCENT")]
    damage_tolerance: Option<Percent>,
    /// How far the mean length of a matchup's fights may move [default: the damage tolerance]
    #[arg(long, value_name = "PERCENT")]
    length_tolerance: Option<Percent>,
    /// Also fail on what cannot be decided
    #[arg(long)]
    strict: bool,
    /// Leave the changed entries of the catalogue unpriced, which saves time
    #[arg(long)]
    no_prices: bool,
    #[command(flatten)]
    sharding: ShardArgs,
}

/// The flags that name the baseline, and say whether to write it.
#[derive(Args)]
pub struct BaselineArgs {
    /// The baseline [default: the project's]
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write the baseline, in place of comparing with it
    #[arg(long)]
    pub update: bool,
}

/// Where the outcome of a whole run goes.
pub enum Destination {
    Report(Folder),
    Baseline(PathBuf),
}

impl BaselineArgs {
    /// The same flags for one kind of player. Of several kinds, only the most expert has the baseline's own
    /// file. Each other kind has one beside it, such as `baseline.signature.json`.
    pub fn of_kind(&self, kind: PlayerKind, options: &Options) -> BaselineArgs {
        let of_kind = |path: &Path| {
            let ending = path.extension().map_or(String::new(), |it| format!(".{}", it.display()));
            let own = path.with_extension(format!("{}{ending}", kind.name()));
            let follows = options.kinds().iter().any(|&other| (other as u8) < kind as u8);
            if follows || own.exists() { own } else { path.to_owned() }
        };
        BaselineArgs { baseline: self.path(options).ok().map(of_kind), update: self.update }
    }

    fn path<'a>(&'a self, options: &'a Options) -> Result<&'a Path, Error> {
        let path = self.baseline.as_ref().or(options.project.baseline.as_ref());
        path.map(PathBuf::as_path).ok_or_else(|| {
            Error::usage(
                "no baseline is named\n  help: add --baseline FILE, or `baseline` to randori.toml",
            )
        })
    }

    /// Checks the place that the outcome goes to.
    pub fn destination(&self, options: &Options) -> Result<Destination, Error> {
        if let Ok(Ok(path)) = self.path(options).map(Path::canonicalize)
            && options
                .report_folder()
                .join("results.json")
                .canonicalize()
                .is_ok_and(|it| it == path)
        {
            return Err(Error::output(format!(
                "the report would replace the baseline {}\n  help: keep it outside the report's folder",
                path.display()
            )));
        }
        if !self.update {
            return options.open_report(ReportKind::Regress).map(Destination::Report);
        }
        let path = self.path(options)?;
        if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")) {
            return Err(Error::usage(format!(
                "a baseline is JSON, and {} would be taken for a build or rules\n  help: end its name in .json",
                path.display()
            )));
        }
        Replacement::of(path)?;
        Ok(Destination::Baseline(path.to_owned()))
    }
}

/// The baseline that an update would replace. Any other file in its place is an error.
fn replaced_baseline(path: &Path, game: Terms) -> Result<Option<RunInputs>, Error> {
    let baseline = path.is_file().then(|| Baseline::read(path, game)).transpose()?;
    Ok(baseline.map(|baseline| baseline.snapshot))
}

impl RegressArgs {
    /// Whether it ends in a verdict, which a shard and an update do not.
    pub fn is_check(&self) -> bool {
        !self.baseline.update && self.sharding.is_whole()
    }

    pub fn run(&self, options: &Options) -> Result<ExitCode, Error> {
        self.sharding.check_one_kind(options)?;
        output::for_each_kind(options, |of_kind| {
            self.check(&self.baseline.of_kind(of_kind.settings().players, options), of_kind)
        })
    }

    fn check(&self, flags: &BaselineArgs, options: &Options) -> Result<Option<Conclusion>, Error> {
        let path = flags.path(options)?;
        let roster = Roster::load(&options.roster(&self.paths)?, &options.house_rules())?;
        roster.pairs()?;
        let game = roster.game.terms();
        let promises = options.project.promises(&roster)?;
        let baseline = (!self.baseline.update).then(|| Baseline::read(path, game)).transpose()?;
        // An update takes its default settings from the baseline that it replaces.
        let earlier = match &baseline {
            Some(baseline) => Some(baseline.snapshot.settings),
            None => replaced_baseline(path, game)?.map(|snapshot| snapshot.settings),
        };
        output::warn_of_builds([&roster]);
        let settings = options.settings_like(earlier);
        settings.check()?;

        let now = RunInputs::new(&roster, &settings, &options.project.folder);
        let (before, records) =
            baseline.map_or((now.clone(), Vec::new()), |it| (it.snapshot, it.matchups));
        let mut context = CheckContext::new(
            &before,
            &now,
            roster.setup().played_by(settings.players),
            self.gate(options),
            settings.precision,
            promises,
        );
        if now.builds.len() - context.roster.new.len() < 2 {
            return Err(Error::stored(format!(
                "there is nothing to compare: no matchup of these builds is in {}\n  help: name the builds that it was made from, or run `--update` to replace it",
                path.display()
            )));
        }
        let mut changed = CheckContext::changed_entries(&before, &now);
        changed.retain(|_| !self.no_prices);
        context.update = self.baseline.update.then_some(now);
        let inputs = report::json(&(context.shared_by_shards(), &records, self.no_prices))?;
        let inputs = Digest::of((roster.digest(), settings.digest(), inputs));

        let run_output =
            self.sharding.open(ShardedCommand::Regress, options, || flags.destination(options))?;
        let shard = self.sharding.shard();
        let mut measurements = Measurements::gather(
            context,
            &before,
            records,
            &roster,
            shard,
            &settings,
            &progress::fight_bar()?,
        )?;
        if !changed.is_empty() {
            reprice(&mut measurements, &changed, shard, &settings, options)?;
        }
        run_output.deliver(measurements, inputs, options.provenance(&[]), options, conclude)
    }

    fn gate(&self, options: &Options) -> Gate {
        let defaults = &options.project.defaults;
        let tolerance = self.tolerance.or(defaults.tolerance).unwrap_or(DEFAULT_TOLERANCE);
        let damage = self.damage_tolerance.or(defaults.damage_tolerance);
        let length = self.length_tolerance.or(defaults.length_tolerance);
        Gate {
            tolerance: tolerance.fraction(),
            damage_tolerance: damage.unwrap_or(DEFAULT_DAMAGE_TOLERANCE).fraction(),
            length_tolerance: length.map(Percent::fraction),
            strict: self.strict || defaults.strict,
        }
    }
}

fn reprice(
    measurements: &mut Measurements,
    changed: &[EntryKey],
    shard: Shard,
    settings: &Settings,
    options: &Options,
) -> Result<(), Error> {
    // `--fights` and `--precision` are meant for a whole matchup, and would be far too much for
    // each of a study's runs.
    let settings =
        Settings { fights: None, precision: None, ignore_tactics: true, ..settings.clone() };
    // The study has no build of the roster to tell it the game.
    let system = Some(measurements.context.setup.terms.system.to_owned());
    let mut study = Study::of_reference(settings, &HouseRules { system, ..options.house_rules() })?;
    let roster = &mut study.roster;
    let trials = roster.game.variants().trials(&study.builds[0], changed, &mut roster.inputs);
    let untried = changed.iter().zip(&trials).filter(|(_, trial)| trial.is_empty());
    measurements.unpriced = untried.map(|(it, _)| format!("{}.{}", it.section, it.key)).collect();
    let mut experiments: Vec<_> = trials.into_iter().flatten().collect();
    sort_by_key(&mut experiments, &|it| (it.name.clone(), it.category.clone()));
    experiments.dedup_by(|a, b| (&a.name, &a.category) == (&b.name, &b.category));
    if !experiments.is_empty() {
        let prices = study.play(|evaluator, builds| {
            worth::run(evaluator, &builds[0], experiments, None, shard)
        })?;
        measurements.prices = Some(prices);
    }
    Ok(())
}

pub fn conclude(
    measurements: Measurements,
    destination: Destination,
    provenance: Provenance,
) -> Result<Conclusion, Error> {
    let mut replaced = None;
    if let (Destination::Baseline(path), Some(baseline)) = (&destination, measurements.baseline()) {
        replaced = replaced_baseline(path, baseline.snapshot.system)?;
        Replacement::of(path)?.write(&baseline.text()?)?;
    }
    let found = Regression::new(measurements, replaced.as_ref());
    let report = report::regression(&found)?;
    // The seed may be the baseline's.
    let provenance = Provenance { seed: found.seed, ..provenance };
    let folder = match destination {
        Destination::Report(folder) => Some(folder),
        Destination::Baseline(path) => {
            output::say(&format!("The baseline is in {}", path.display()));
            None
        }
    };
    Ok(Conclusion { report, folder, provenance, passed: found.passed || found.updated })
}

/// Puts the error in place of the last check's summary.
pub fn record_error(error: &Error, folder: &Path) {
    // If the folder cannot be written, the error itself is what the user needs to see.
    output::note_set_aside(report::record_error(error, folder).ok().flatten());
}
