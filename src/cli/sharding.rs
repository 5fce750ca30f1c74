//! `--shard I/N`, for the commands that can be split.

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::Format;
use super::output::Conclusion;
use super::{Options, output};
use crate::Error;
use crate::report::{self, Provenance};
use crate::store::{Digest, Divisible, Replacement, Shard, ShardFile, ShardedCommand};

/// The `--shard` flag.
#[derive(Args)]
pub struct ShardArgs {
    /// Play only this share of the work, for `merge` to join with the rest
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

/// Where a run's result goes: to `W` for a whole run, and to a file or standard output for a shard.
pub enum RunOutput<W> {
    Whole(W),
    Shard(Shard, Option<PathBuf>),
}

/// A function that reports on a whole run, whether it was played here or merged.
pub type Conclude<T, W> = fn(T, W, Provenance) -> Result<Conclusion, Error>;

impl ShardArgs {
    pub fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    pub fn is_whole(&self) -> bool {
        self.shard.is_none()
    }

    /// Refuses to split a command that is run once for each of several kinds of player.
    pub fn check_one_kind(&self, options: &Options) -> Result<(), Error> {
        match self.is_whole() || options.other_kinds().is_empty() {
            true => Ok(()),
            false => Err(Error::usage(
                "a shard of this command is for one kind of player\n  help: name one with --players, and split each kind's run in turn",
            )),
        }
    }

    pub fn open<W>(
        &self,
        command: ShardedCommand,
        options: &Options,
        whole: impl FnOnce() -> Result<W, Error>,
    ) -> Result<RunOutput<W>, Error> {
        let Some(shard) = self.shard else { return whole().map(RunOutput::Whole) };
        let wants_file = options.format != Format::Json || options.out.is_some();
        let file = wants_file.then(|| options.report_folder().join(shard.file_name()));
        file.as_deref().map(|file| shard_replacement(file, command)).transpose()?;
        Ok(RunOutput::Shard(shard, file))
    }
}

/// Checks that a shard may be written here. It may replace only an unedited shard, and outside the
/// default folder only one of the same command.
fn shard_replacement(file: &Path, command: ShardedCommand) -> Result<Replacement, Error> {
    let refusal = |fault: &str| {
        Err(Error::output(format!(
            "cannot write {}: {fault}\n  help: move or delete that file, or name another folder with --out",
            file.display()
        )))
    };
    if file.exists() {
        let Ok(old) = ShardFile::<Provenance>::read(file) else {
            return refusal("it would replace a file that randori did not write as it is");
        };
        if old.command != command && !file.parent().is_some_and(report::is_latest) {
            return refusal("it would replace a shard of another command");
        }
    }
    Replacement::of(file)
}

impl<W> RunOutput<W> {
    /// Concludes a whole run, or writes a shard. `inputs` is a digest of all that the whole run
    /// depends on.
    pub fn deliver<T: Divisible>(
        self,
        played: T,
        inputs: Digest,
        provenance: Provenance,
        options: &Options,
        conclude: Conclude<T, W>,
    ) -> Result<Option<Conclusion>, Error> {
        let (shard, file) = match self {
            RunOutput::Whole(whole) => return conclude(played, whole, provenance).map(Some),
            RunOutput::Shard(shard, file) => (shard, file),
        };
        let json = report::json(&ShardFile::new(shard, inputs, provenance, &played)?)?;
        if let Some(file) = file {
            shard_replacement(&file, T::COMMAND)?.write(&json)?;
            output::say(&format!("Shard {shard} is in {}, for `randori merge`", file.display()));
        }
        if options.format == Format::Json {
            output::print(&json)?;
        }
        Ok(None)
    }
}
