//! `randori balance PATH... --vary KEY=VALUES --goal PROMISE`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::output::Conclusion;
use super::{Options, output, progress, vary};
use crate::balance::{self, PatchChange, PatchFile, Request};
use crate::input::{Inputs, Located, Span};
use crate::promise::Promise;
use crate::report::{self, ReportKind};
use crate::tuning::VariedKey;
use crate::{Error, Roster};

const DEFAULT_GOAL: &str = "every matchup stays within 40-60%";

/// The arguments of `randori balance`.
#[derive(Args)]
pub struct BalanceArgs {
    /// Build files, and folders of them [default: the project's roster]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A key that may change, as for --set or like builds.NAME.stats.health; and FROM..TO, FROM..TO:STEP or A,B,C
    /// [default: keys from the diagnosis]
    #[arg(long, value_name = "KEY=VALUES", value_parser = vary::parse)]
    vary: Vec<VariedKey>,
    /// A promise to meet; can be repeated [default: the project's, or "every matchup stays within 40-60%"]
    #[arg(long, value_name = "PROMISE")]
    goal: Vec<String>,
}

impl BalanceArgs {
    pub fn run(self, options: &Options) -> Result<ExitCode, Error> {
        let roster = Roster::load(&options.roster(&self.paths)?, &options.house_rules())?;
        roster.pairs()?;
        let (keys, goals) =
            (&vary::distinct_keys(&self.vary, &roster)?, &self.goals(&roster, options)?);
        output::warn_of_builds([&roster]);
        let folder = options.open_report(ReportKind::Balance)?;
        let files = balance::possible_files(&roster, keys);
        folder.check_room_for(&files)?;
        check_inputs_are_kept(&roster, &folder.path, options)?;

        let settings = &options.settings();
        let kinds = &[vec![settings.players], options.other_kinds()].concat();
        let request = Request { roster: &roster, keys, goals, settings, kinds };
        let outcome = balance::run(&request, &progress::search_bar()?)?;
        let changes =
            [&outcome.changes].into_iter().chain(outcome.alternatives.iter().map(|it| &it.changes));
        let commands = changes
            .zip(&outcome.files)
            .map(|(changes, files)| self.patched_tournament(&roster, changes, files, options));
        let report = report::patch_report(&outcome, &Vec::from_iter(commands))?;
        Conclusion {
            passed: outcome.reached,
            ..Conclusion::new(report, folder, options.provenance(&[]))
        }
        .publish(options)
    }

    fn goals(&self, roster: &Roster, options: &Options) -> Result<Vec<Promise>, Error> {
        let promises =
            if self.goal.is_empty() { options.project.promises(roster)? } else { Vec::new() };
        if !promises.is_empty() {
            return Ok(promises);
        }
        let names = Vec::from_iter(roster.sheets.iter().map(|sheet| sheet.name.as_str()));
        let mut inputs = Inputs::default();
        let read = |text: &str| {
            let span = Span { end: text.len(), ..inputs.add("--goal", text) };
            inputs.accept(Promise::parse(&Located { value: text.to_owned(), span }, &names))
        };
        let texts = self
            .goal
            .iter()
            .map(String::as_str)
            .chain(self.goal.is_empty().then_some(DEFAULT_GOAL));
        let goals = texts.filter_map(read).collect();
        inputs.finish().map(|()| goals)
    }

    /// The command that plays the tournament with a patch's files.
    fn patched_tournament(
        &self,
        roster: &Roster,
        changes: &[PatchChange],
        files: &[PatchFile],
        options: &Options,
    ) -> String {
        let in_report = |file: &PatchFile| options.report_folder().join(&file.name);
        let patched = |build: usize| {
            let own = roster.file_of(build);
            files
                .iter()
                .find(|it| it.replaces.as_deref() == Some(own))
                .map_or(own.to_owned(), in_report)
        };
        let has_builds = files.iter().any(|file| file.replaces.is_some());
        let paths = if has_builds {
            roster.distinct().into_iter().map(patched).collect()
        } else {
            self.paths.clone()
        };
        options.with_patch(in_report(&files[0]), changes).command_on("tournament", &paths)
    }
}

/// Refuses to replace an earlier patch that this run starts from, since the new one would not hold its changes.
fn check_inputs_are_kept(roster: &Roster, folder: &Path, options: &Options) -> Result<(), Error> {
    let is_replaced = |file: &&Path| {
        let (Ok(file), Ok(folder)) = (file.canonicalize(), folder.canonicalize()) else {
            return false;
        };
        let name = file.strip_prefix(folder).map(|name| name.to_string_lossy().replace('\\', "/"));
        name.is_ok_and(|name| balance::is_patch_file(&name))
    };
    let rules = options.house_rules().files;
    let builds = (0..roster.sheets.len()).map(|build| roster.file_of(build));
    match rules.iter().map(PathBuf::as_path).chain(builds).find(is_replaced) {
        Some(file) => Err(Error::output(format!(
            "the new patch would replace {}, which this run reads\n  help: name another folder with --out",
            file.display()
        ))),
        None => Ok(()),
    }
}
