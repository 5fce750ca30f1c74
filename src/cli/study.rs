//! What the commands that try builds against a field share.

use std::path::PathBuf;

use clap::Args;

use super::output::Conclusion;
use super::{Options, output, progress};
use crate::games::Claims;
use crate::input::{Inputs, Node, find_builds};
use crate::report::{Report, ReportKind};
use crate::roster::read_builds;
use crate::setup::Setup;
use crate::store::Digest;
use crate::studies::FieldEvaluator;
use crate::{Error, HouseRules, Roster, Settings};

/// The `--against` flag, which names a study's foes.
#[derive(Args)]
pub struct FieldArgs {
    /// The opponents: build files, and folders of them [default: four built-in sparring partners, or for maneuvers the project's roster]
    #[arg(long, value_name = "PATH", num_args = 1..)]
    pub against: Vec<PathBuf>,
}

/// The `--keep-tactics` flag.
#[derive(Args)]
pub struct Scripts {
    /// Let builds that have tactics follow them, though they never play what a study adds
    #[arg(long, conflicts_with = "ignore_tactics")]
    pub keep_tactics: bool,
}

/// A study that has been checked, and not yet played.
pub struct Study {
    /// The game and its rules, with no entrants yet.
    pub roster: Roster,
    /// The builds that the command named, or else the built-in reference fighter.
    pub builds: Vec<Node>,
    field: Vec<Node>,
    setup: Setup,
    settings: Settings,
}

impl Study {
    pub fn load(
        files: &[PathBuf],
        against: &[PathBuf],
        keeps_tactics: bool,
        options: &Options,
    ) -> Result<Study, Error> {
        let mut settings = options.settings();
        settings.ignore_tactics |= !keeps_tactics;
        let (files, against) =
            (options.project.paths_of(files)?, options.project.paths_of(against)?);
        Study::new(&files, &against, settings, &options.house_rules())
    }

    /// A study of the built-in fighter against the built-in field.
    pub fn of_reference(settings: Settings, rules: &HouseRules) -> Result<Study, Error> {
        Study::new(&[], &[], settings, rules)
    }

    fn new(
        files: &[PathBuf],
        against: &[PathBuf],
        settings: Settings,
        rules: &HouseRules,
    ) -> Result<Study, Error> {
        let mut inputs = Inputs::default();
        let mut builds = read_builds(files, &mut inputs);
        let mut field = read_builds(&find_builds(against, &mut inputs), &mut inputs);
        let mut roster = Roster::unchecked([field.as_slice(), &builds].concat(), rules, inputs)?;
        roster.inputs.finish()?;
        output::warn_of_builds([&roster]);
        let setup = roster.setup();
        // Versions of one build may share its name, but foes may not.
        roster.keep_first(field.len());
        roster.check_names();
        roster.keep_first(0);

        let sparring = roster.game.variants().sparring(&mut roster.inputs);
        if let Some((reference, partners)) = roster.inputs.accept(sparring) {
            builds.extend(builds.is_empty().then_some(reference));
            field = if field.is_empty() { partners } else { field };
        }
        roster.inputs.finish()?;
        for build in builds.iter_mut().chain(&mut field) {
            Claims::default().of_build(build, &mut roster.inputs);
            roster.game.respell(build);
            if settings.ignore_tactics {
                build.take("tactics");
            }
        }
        Ok(Study { roster, builds, field, setup, settings })
    }

    /// A digest of all that the study depends on.
    pub fn digest(&self) -> Digest {
        let documents =
            [&self.builds, &self.field].map(|it| Vec::from_iter(it.iter().map(Node::to_json)));
        Digest::of((self.roster.digest(), documents, self.settings.digest()))
    }

    pub fn play<T>(
        self,
        run: impl FnOnce(FieldEvaluator, &[Node]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let progress = progress::study_bar()?;
        run(
            FieldEvaluator::new(self.roster, self.setup, &self.field, &self.settings, &progress)?,
            &self.builds,
        )
    }

    /// Plays the study, and makes its report.
    pub fn conclude(
        self,
        kind: ReportKind,
        options: &Options,
        run: impl FnOnce(FieldEvaluator, &[Node]) -> Result<Report, Error>,
    ) -> Result<Option<Conclusion>, Error> {
        let folder = options.open_report(kind)?;
        Ok(Some(Conclusion::new(self.play(run)?, folder, options.provenance(&[]))))
    }
}
