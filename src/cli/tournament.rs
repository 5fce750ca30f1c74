//! `randori tournament PATH...`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::output::Conclusion;
use super::sharding::ShardArgs;
use super::standings::LiveStandings;
use super::watch::WatchArgs;
use super::{Options, last_run, output};
use crate::report::{self, Folder, Provenance, Report, ReportKind};
use crate::store::{Digest, ShardedCommand};
use crate::tournament::{PlayedMatchups, Snapshot, Totals};
use crate::{Error, Roster, Settings};

/// The arguments of `randori tournament`.
#[derive(Args)]
pub struct TournamentArgs {
    /// Build files, and folders of them [default: the project's roster]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    sharding: ShardArgs,
    #[command(flatten)]
    watch: WatchArgs,
}

impl TournamentArgs {
    pub fn run(self, options: &Options) -> Result<ExitCode, Error> {
        if self.watch.watch && !self.sharding.is_whole() {
            return Err(Error::usage(
                "a shard cannot be watched\n  help: leave out --shard or --watch",
            ));
        }
        self.watch.run(&self.paths, options, |options, before| self.play(options, before))
    }

    /// `before` has the scores of the last run under `--watch`.
    fn play(
        &self,
        options: &Options,
        before: Option<&Snapshot>,
    ) -> Result<(ExitCode, Snapshot), Error> {
        let roster = Roster::load(&options.roster(&self.paths)?, &options.house_rules())?;
        let pairs = roster.pairs()?;
        output::warn_of_builds([&roster]);
        output::note_idle(&roster);
        let run_output = self.sharding.open(ShardedCommand::Tournament, options, || {
            options.open_report(ReportKind::Tournament)
        })?;
        let settings = Settings {
            keeps_samples: pairs.len() <= report::MAX_SAMPLES,
            keeps_profiles: pairs.len() <= report::MAX_DETAILS,
            ..options.settings()
        };
        let (pairs, other_kinds) = (self.sharding.shard().take(pairs), options.other_kinds());
        let progress = LiveStandings::new(pairs.len())?;
        let played = PlayedMatchups::new(&roster, &pairs, &settings, &other_kinds, &progress)?;
        drop(progress);
        let inputs = Digest::of((roster.digest(), settings.digest(), other_kinds));
        let provenance = Provenance {
            sweep: options.command_on("sweep", &self.paths),
            ..options.provenance(&[])
        };
        let snapshot = played.snapshot();
        let conclusion = run_output.deliver(played, inputs, provenance, options, conclude)?;
        let Some(conclusion) = conclusion else { return Ok((ExitCode::SUCCESS, snapshot)) };
        let code = conclusion.publish(options)?;
        if options.project.file.is_some() {
            last_run::compare_and_keep(&snapshot, options);
        } else if let Some(before) = before {
            last_run::say_what_moved(before, &snapshot);
        }
        Ok((code, snapshot))
    }
}

pub fn conclude(
    played: PlayedMatchups,
    folder: Folder,
    provenance: Provenance,
) -> Result<Conclusion, Error> {
    let results = played.results()?;
    output::warn_of_idle_players(&results);
    let totals = Totals::new(&results)?;
    let page = report::tournament_page(&results, &totals, &provenance.sweep);
    Ok(Conclusion::new(Report::of_fights(page, results, &totals)?, folder, provenance))
}
