//! `randori sweep PATH... --vary KEY=VALUES`

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::output::Conclusion;
use super::study::Scripts;
use super::{Options, output, progress, vary};
use crate::report::{ReportKind, studies};
use crate::setup::Setup;
use crate::studies::sweep::{self, SweepPoint};
use crate::tuning::{Change, VariedKey, is_typed_as};
use crate::{Error, Roster};

/// The most points that two keys may make together.
const MAX_POINTS: usize = 400;

/// The arguments of `randori sweep`.
#[derive(Args)]
#[command(group = ArgGroup::new("axis").required(true))]
pub struct Sweep {
    /// Build files, and folders of them [default: the project's roster]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A key as for --set, or a build's like builds.NAME.attributes.agility; and FROM..TO, FROM..TO:STEP or A,B,C.
    /// Two make a heat map
    #[arg(long, group = "axis", value_name = "KEY=VALUES", value_parser = vary::parse)]
    vary: Vec<VariedKey>,
    /// A file of house rules. One is compared with none, and several with each other
    #[arg(long, group = "axis", value_name = "FILE")]
    rule_set: Vec<PathBuf>,
    #[command(flatten)]
    scripts: Scripts,
}

impl Sweep {
    pub fn run(&self, options: &Options) -> Result<Option<Conclusion>, Error> {
        let mut settings = options.settings();
        let varies_first_build = self.vary.iter().any(|it| vary::of_first_build(&it.key).is_some());
        settings.ignore_tactics |= varies_first_build && !self.scripts.keep_tactics;
        let points =
            if self.vary.is_empty() { self.rule_sets(options)? } else { self.grid(options)? };
        output::warn_of_builds(points.iter().map(|point| &point.roster));
        let folder = options.open_report(ReportKind::Sweep)?;
        let house_rules = Some(options.house_rules().labels());
        let common = Setup { house_rules, ..points[0].roster.setup().played_by(settings.players) };
        let swept = sweep::run(&self.vary, common, &points, &settings, &progress::study_bar()?)?;
        Ok(Some(Conclusion::new(
            studies::sweep(&swept)?,
            folder,
            options.provenance(&self.rule_set),
        )))
    }

    /// A point for each value of the key, or for each pair of values of two keys.
    fn grid(&self, options: &Options) -> Result<Vec<SweepPoint>, Error> {
        let count: usize = self.vary.iter().take(2).map(|it| it.values.len()).product();
        if self.vary.len() > 2 || count > MAX_POINTS {
            return Err(Error::usage(format!(
                "a sweep takes one key or two, with at most {MAX_POINTS} pairs of values\n  help: `randori balance` searches more"
            )));
        }
        if let Some(VariedKey { key, .. }) = self.vary.iter().find(|it| it.values.len() < 2) {
            return Err(Error::usage(format!(
                "`{key}` has only one value\n  help: write 2 to {} values, like 10..30:5 or 1d6,1d8",
                vary::MAX_VALUES
            )));
        }
        let roster = Roster::load(&options.roster(&self.paths)?, &options.house_rules())?;
        let keys = vary::distinct_keys(&self.vary, &roster)?;
        let mut grid: Vec<Vec<Change>> = vec![Vec::new()];
        for VariedKey { key, values } in &keys {
            let with = |changes: &Vec<Change>, value: &String| {
                [changes.clone(), vec![Change { key: key.clone(), value: value.clone() }]].concat()
            };
            grid = grid
                .iter()
                .flat_map(|changes| values.iter().map(|value| with(changes, value)))
                .collect();
        }
        let point = |changes: &Vec<Change>| {
            let is_present = |it: &Change| {
                roster
                    .present(&it.key)
                    .ok()
                    .flatten()
                    .is_some_and(|now| is_typed_as(&now, &it.value))
            };
            Ok(SweepPoint {
                label: Vec::from_iter(changes.iter().map(|it| it.value.as_str())).join(", "),
                roster: roster.changed(changes)?,
                is_present: changes.iter().all(is_present),
            })
        };
        grid.iter().map(point).collect()
    }

    fn rule_sets(&self, options: &Options) -> Result<Vec<SweepPoint>, Error> {
        let point = |file: Option<&PathBuf>| {
            let mut rules = options.house_rules();
            rules.files.extend(file.cloned());
            Ok(SweepPoint {
                label: file.map_or("no change".to_owned(), |file| file.display().to_string()),
                roster: Roster::load(&options.roster(&self.paths)?, &rules)?,
                is_present: file.is_none(),
            })
        };
        let unchanged = (self.rule_set.len() == 1).then_some(None);
        unchanged.into_iter().chain(self.rule_set.iter().map(Some)).map(point).collect()
    }
}
