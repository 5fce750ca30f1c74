//! `randori merge FILE...`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use walkdir::WalkDir;

use super::regress::{self, BaselineArgs};
use super::{Options, maneuvers, output, tournament};
use crate::Error;
use crate::regress::Measurements;
use crate::report::{self, Provenance, ReportKind};
use crate::store::{ShardFile, ShardedCommand, Shards};

/// The arguments of `randori merge`.
#[derive(Args)]
pub struct MergeArgs {
    /// The shard files of one run, and folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    baseline: BaselineArgs,
}

impl MergeArgs {
    /// Whether this merge would end in the verdict of a balance check. If no shard can be read,
    /// only the last report in the folder can tell.
    pub fn is_check(&self, folder: &Path) -> bool {
        let files = self.shard_files().unwrap_or_default();
        let shard_file = files.iter().find_map(|file| ShardFile::<Provenance>::read(file).ok());
        let is_regress = shard_file
            .map_or_else(|| report::has_check(folder), |it| it.command == ShardedCommand::Regress);
        is_regress && !self.baseline.update
    }

    fn shard_files(&self) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for path in &self.files {
            files.extend(if path.is_dir() { shard_files(path)? } else { vec![path.clone()] });
        }
        Ok(files)
    }

    pub fn run(self, options: &Options) -> Result<ExitCode, Error> {
        let mut shards = Shards::<Provenance>::read(&self.shard_files()?)?;
        let flags = options.fight_flags();
        if flags.iter().any(|it| it.starts_with("--") && it != "--project")
            || options.fights.is_some()
        {
            output::say(
                "warning: the shards are already played, so flags for fights and rules change nothing",
            );
        }
        let mismatch = |what: &str, remedy: &str| {
            Err(Error::stored(format!("these shards {what}\n  help: {remedy}")))
        };
        let no_update = || mismatch("are not of `regress --update`", "leave out --update");
        let provenance = shards.provenance.clone();
        let conclusion = match shards.command {
            ShardedCommand::Regress => {
                let measurements: Measurements = shards.join()?;
                match (measurements.context.update.is_some(), self.baseline.update) {
                    (true, false) => mismatch("make a baseline", "add --update --baseline FILE"),
                    (false, true) => no_update(),
                    _ => {
                        let baseline =
                            self.baseline.of_kind(measurements.context.setup.players, options);
                        regress::conclude(measurements, baseline.destination(options)?, provenance)
                    }
                }
            }
            _ if self.baseline.update => no_update(),
            ShardedCommand::Tournament => tournament::conclude(
                shards.join()?,
                options.open_report(ReportKind::Tournament)?,
                provenance,
            ),
            ShardedCommand::Maneuvers => maneuvers::conclude(
                shards.join()?,
                options.open_report(ReportKind::Maneuvers)?,
                provenance,
            ),
        };
        conclusion?.publish(options)
    }
}

fn shard_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries: Result<Vec<_>, _> = WalkDir::new(folder).sort_by_file_name().into_iter().collect();
    let mut entries = entries.map_err(Error::doing("look for shard files"))?;
    entries.retain(|entry| {
        entry
            .file_name()
            .to_str()
            .is_some_and(|it| it.starts_with("shard-") && it.ends_with(".json"))
    });
    if entries.is_empty() {
        let folder = folder.display();
        return Err(Error::stored(format!(
            "{folder} has no shard-*.json\n  help: name the shard files"
        )));
    }
    Ok(entries.into_iter().map(walkdir::DirEntry::into_path).collect())
}
