//! `randori duel A B`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::options::Format;
use super::output::Conclusion;
use super::watch::WatchArgs;
use super::{Options, last_run, output, progress};
use crate::input::Inputs;
use crate::report::{self, Report, ReportKind};
use crate::roster::Pair;
use crate::tournament::{PlayedMatchups, Snapshot, Totals};
use crate::{Error, Roster, Settings};

/// The arguments of `randori duel`.
#[derive(Args)]
pub struct DuelArgs {
    #[command(flatten)]
    builds: TwoBuilds,

    /// Let each side learn further against the other's frozen play, and report what it gains
    #[arg(long)]
    audit: bool,

    /// Sum the AI's play up as priority lists, to paste into a build's tactics
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    watch: WatchArgs,
}

/// The two build files that `duel` and `replay` take.
#[derive(Args)]
pub struct TwoBuilds {
    /// A build file, or the name of one of the project's builds
    a: PathBuf,
    /// Another, or the same one
    b: PathBuf,
}

impl TwoBuilds {
    pub const PAIR: Pair = Pair { a: 0, b: 1 };

    fn paths(&self) -> [PathBuf; 2] {
        [self.a.clone(), self.b.clone()]
    }

    pub fn load(&self, options: &Options) -> Result<Roster, Error> {
        let roster = Roster::from_files(
            &options.project.paths_of(&self.paths())?,
            &options.house_rules(),
            Inputs::default(),
        )?;
        output::warn_of_builds([&roster]);
        output::note_idle(&roster);
        Ok(roster)
    }

    fn command(&self, command: &str, options: &Options) -> String {
        options.command_on(command, &self.paths())
    }
}

impl DuelArgs {
    pub fn run(self, options: &Options) -> Result<ExitCode, Error> {
        if (self.audit || self.explain) && options.format == Format::Csv {
            return Err(Error::usage(
                "CSV has no place for --audit or --explain: choose another --format",
            ));
        }
        self.watch.run(&self.builds.paths(), options, |options, before| {
            let now = self.play(options)?;
            before.inspect(|before| last_run::say_what_moved(before, &now));
            Ok((ExitCode::SUCCESS, now))
        })
    }

    fn play(&self, options: &Options) -> Result<Snapshot, Error> {
        let roster = self.builds.load(options)?;
        let wants_report = options.out.is_some() || options.png;
        let folder = wants_report.then(|| options.open_report(ReportKind::Duel)).transpose()?;
        let settings = Settings {
            audit: self.audit,
            explain: self.explain,
            keeps_samples: wants_report,
            ..options.settings()
        };
        let (pair, other_kinds) = ([TwoBuilds::PAIR], options.other_kinds());
        let played =
            PlayedMatchups::new(&roster, &pair, &settings, &other_kinds, &progress::fight_bar()?)?;
        let (snapshot, results) = (played.snapshot(), played.results()?);
        output::warn_of_idle_players(&results);
        if self.explain && results.matchups[0].ai.is_none() {
            output::say(
                "warning: both builds have tactics, so there is no AI to explain\n  help: add --ignore-tactics",
            );
        }
        let [replay, sweep] = ["replay", "sweep"].map(|it| self.builds.command(it, options));
        // A build cannot be swept against itself.
        let sweep = if roster.pairs().is_ok() { &sweep } else { "" };
        let page = report::duel_page(&results, &replay, sweep);
        let Some(folder) = folder else {
            return output::show(options.format, &page, &results, || results.matchup_frame())
                .map(|()| snapshot);
        };
        let totals = Totals::new(&results)?;
        let report = Report::of_fights(page, results, &totals)?;
        Conclusion::new(report, folder, options.provenance(&[])).publish(options).map(|_| snapshot)
    }
}
