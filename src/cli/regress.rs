//! `randori regress PATH... --baseline FILE`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::sharding::Sharding;
use super::study::Study;
use super::{FAILED_GATE, Options, output};
use crate::analysis::regress::{Baseline, Case, Evidence, Gate, Regression, Snapshot};
use crate::analysis::studies::worth;
use crate::project::Percent;
use crate::report::{self, Folder, Kind, Provenance};
use crate::store::{Digest, Replacement, Shard};
use crate::systems::EntryKey;
use crate::{Error, Roster, Settings};

#[derive(Args)]
pub struct Regress {
    /// Build files, and folders of them [default: the project's roster]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    baseline: BaselineFile,
    /// How far a matchup's score may move [default: 2]
    #[arg(long, value_name = "POINTS")]
    tolerance: Option<Percent>,
    /// How far a maneuver's damage per AP may move [default: 5]
    #[arg(long, value_name = "PERCENT")]
    damage_tolerance: Option<Percent>,
    /// Also fail on what cannot be decided
    #[arg(long)]
    strict: bool,
    /// Leave the changed entries of the catalogue unpriced, which saves time
    #[arg(long)]
    no_prices: bool,
    #[command(flatten)]
    sharding: Sharding,
}

#[derive(Args)]
pub struct BaselineFile {
    /// The baseline [default: the project's]
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write the baseline, in place of comparing with it
    #[arg(long)]
    pub update: bool,
}

impl BaselineFile {
    fn path<'a>(&'a self, options: &'a Options) -> Result<&'a Path, Error> {
        let path = self.baseline.as_ref().or(options.project.baseline.as_ref());
        path.map(PathBuf::as_path).ok_or_else(|| {
            Error::new(
                "no baseline is named\n  help: add --baseline FILE, or `baseline` to randori.toml",
            )
        })
    }

    /// Checks the place that the outcome goes to.
    pub fn destination<'a>(&'a self, options: &'a Options) -> Result<Destination<'a>, Error> {
        if let Ok(Ok(path)) = self.path(options).map(Path::canonicalize)
            && options
                .report_folder()
                .join("results.json")
                .canonicalize()
                .is_ok_and(|it| it == path)
        {
            return Err(Error::new(format!(
                "the report would replace the baseline {}\n  help: keep it outside the report's folder",
                path.display()
            )));
        }
        if !self.update {
            return options.open_report(Kind::Regression).map(Destination::Report);
        }
        let path = self.path(options)?;
        if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")) {
            return Err(Error::new(format!(
                "a baseline is JSON, and {} would be taken for a build or rules\n  help: end its name in .json",
                path.display()
            )));
        }
        Replacement::of(path).map(Destination::Baseline)
    }
}

pub enum Destination<'a> {
    Report(Folder),
    Baseline(Replacement<'a>),
}

impl Regress {
    pub fn run(self, options: &Options) -> Result<ExitCode, Error> {
        let (path, defaults) = (self.baseline.path(options)?, &options.project.defaults);
        let roster = Roster::load(options.roster(&self.paths)?, &options.house_rules())?;
        roster.pairs()?;
        let promises = options.project.promises(&roster)?;
        let baseline = (!self.baseline.update).then(|| Baseline::read(path)).transpose()?;
        output::warn_of_builds([&roster]);

        let fraction = |flag: Option<Percent>, usual| flag.map_or(usual, |it| it.0) / 100.0;
        let gate = Gate {
            tolerance: fraction(self.tolerance.or(defaults.tolerance), 2.0),
            damage_tolerance: fraction(self.damage_tolerance.or(defaults.damage_tolerance), 5.0),
            strict: self.strict || defaults.strict,
        };
        // An update measures what the baseline that it replaces did.
        let earlier = baseline.as_ref().map(|it| it.snapshot.settings);
        let earlier = earlier.or_else(|| Some(Baseline::read(path).ok()?.snapshot.settings));
        let settings = options.settings_like(earlier);
        settings.check()?;
        let now = Snapshot::new(&roster, &settings);
        let (before, records) =
            baseline.map_or((now.clone(), Vec::new()), |it| (it.snapshot, it.matchups));
        if before.system.system != now.system.system {
            let message = format!("{} is a baseline of {}", path.display(), before.system.system);
            return Err(Error::new(
                message + "\n  help: name this game's baseline, or write one with --update",
            ));
        }
        let mut case = Case::new(&before, &now, gate, promises);
        let mut changed = Case::changed_entries(&before, &now);
        changed.retain(|_| !self.no_prices);
        case.update = self.baseline.update.then_some(now);
        let inputs = report::json(&(&case, &records, self.no_prices))?;
        let inputs = Digest::of((roster.digest(), settings.digest(), inputs));

        let outlet = self.sharding.open(options, || self.baseline.destination(options))?;
        let share = (&roster, self.sharding.shard());
        let mut evidence =
            Evidence::gather(case, records, share, &settings, &output::progress_bar()?)?;
        if !changed.is_empty() {
            reprice(&mut evidence, &changed, share.1, &settings, options)?;
        }
        outlet.deliver(evidence, inputs, options, publish)
    }
}

fn reprice(
    evidence: &mut Evidence,
    changed: &[EntryKey],
    shard: Shard,
    settings: &Settings,
    options: &Options,
) -> Result<(), Error> {
    // A matchup's fights and precision would mean far more for each of a study's runs.
    let settings =
        Settings { fights: None, precision: None, ignore_tactics: true, ..settings.clone() };
    let mut study = Study::of_reference(settings, options)?;
    let roster = &mut study.roster;
    let trials = roster.game.workshop().trials(&study.builds[0], changed, &mut roster.inputs);
    let untried = changed.iter().zip(&trials).filter(|(_, trial)| trial.is_empty());
    evidence.unpriced = untried.map(|(it, _)| format!("{}.{}", it.section, it.key)).collect();
    let mut experiments: Vec<_> = trials.into_iter().flatten().collect();
    experiments.sort_by(|a, b| (&a.name, &a.category).cmp(&(&b.name, &b.category)));
    experiments.dedup_by(|a, b| (&a.name, &a.category) == (&b.name, &b.category));
    if !experiments.is_empty() {
        let prices = study.play(|lab, builds| worth::run(lab, &builds[0], experiments, shard))?;
        evidence.prices = Some(prices);
    }
    Ok(())
}

pub fn publish(
    evidence: Evidence,
    destination: Destination,
    provenance: &Provenance,
    options: &Options,
) -> Result<ExitCode, Error> {
    if let (Destination::Baseline(file), Some(baseline)) = (&destination, evidence.baseline()) {
        file.write(&baseline.text()?)?;
    }
    let found = Regression::new(evidence);
    let report = report::regression(&found)?;
    // It may be the baseline's.
    let provenance = &Provenance { seed: found.seed, ..provenance.clone() };
    output::show_report(options.format, &report)?;
    match destination {
        Destination::Report(folder) => output::save(report, folder, provenance, options)?,
        Destination::Baseline(file) => output::say(&format!("The baseline is in {file}")),
    }
    Ok(if found.passed || found.updated { ExitCode::SUCCESS } else { FAILED_GATE.into() })
}
