//! `--watch`: running a command again whenever one of its files is saved.

use std::path::PathBuf;
use std::process::ExitCode;
use std::thread::sleep;
use std::time::Duration;

use clap::Args;

use super::{Options, output};
use crate::Error;
use crate::input::{Inputs, Node, find_builds};
use crate::roster::read_builds;
use crate::store::Digest;

/// The files are read this often. That also sees a file that an editor replaces, or that is on a network drive,
/// of which the system's own notices can miss one or the other.
const INTERVAL: Duration = Duration::from_millis(250);

/// The `--watch` flag.
#[derive(Args)]
pub struct WatchArgs {
    /// Run again whenever a build or a house rule is saved, and show what moved
    #[arg(long)]
    pub watch: bool,
}

/// A digest of every file that a run on these builds reads.
fn digest_of_files(paths: &[PathBuf], options: &Options) -> Digest {
    let inputs = &mut Inputs::default();
    let builds = find_builds(&options.roster(paths).unwrap_or_default(), inputs);
    read_builds(&builds, inputs);
    let others = options.house_rules().files.into_iter().chain(options.project.file.clone());
    Digest::of((
        Vec::from_iter(inputs.texts()),
        Vec::from_iter(others.map(|file| Node::text_of(&file))),
    ))
}

impl WatchArgs {
    /// Runs a command once, or with `--watch` until the user stops it. The command is given what its last good
    /// run kept, and gives its exit code and what to keep.
    pub fn run<T>(
        &self,
        paths: &[PathBuf],
        options: &Options,
        command: impl Fn(&Options, Option<&T>) -> Result<(ExitCode, T), Error>,
    ) -> Result<ExitCode, Error> {
        if !self.watch {
            return command(options, None).map(|(code, _)| code);
        }
        let (mut options, mut kept) = (options.clone(), None);
        loop {
            let completed = options.complete();
            let mut digest = digest_of_files(paths, &options);
            match completed.and_then(|()| command(&options, kept.as_ref())) {
                Ok((_, now)) => kept = Some(now),
                Err(error) => output::say(&format!("error: {error}")),
            }
            options
                .cache
                .iter()
                .flat_map(|cache| cache.close())
                .for_each(|line| output::say(&line));
            output::say("\nWaiting for a file to be saved. Press Ctrl+C to stop.");
            // A file may be half written, so it must first stay the same for a moment.
            let played = digest;
            loop {
                sleep(INTERVAL);
                let earlier = std::mem::replace(&mut digest, digest_of_files(paths, &options));
                if digest != played && digest == earlier {
                    break;
                }
            }
        }
    }
}
