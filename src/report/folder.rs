//! The folder that a report goes into. Only files that randori wrote are ever replaced or removed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_64;

use super::Kind;
use crate::Error;

/// Lists the files that randori has written in this folder.
const MANIFEST: &str = ".randori-files";

pub struct Folder {
    path: PathBuf,
    pub(super) kind: Kind,
    pub(super) png: bool,
}

/// A new report being put together beside the old one.
pub struct Draft {
    folder: Folder,
    staging: TempDir,
    names: Vec<String>,
}

fn is_build(name: &str) -> bool {
    name.ends_with(".toml")
}

/// A build is listed with its hash, so that it is the user's once they edit it.
fn manifest_line(name: &str, folder: &Path) -> String {
    match is_build(name).then(|| fs::read(folder.join(name))) {
        Some(Ok(bytes)) => format!("{name} {:016x}", xxh3_64(&bytes)),
        _ => name.to_owned(),
    }
}

impl Folder {
    /// Checks that a report can go here, so that no fights are played in vain.
    pub fn open(path: &Path, kind: Kind, png: bool) -> Result<Folder, Error> {
        let folder = Folder { path: path.to_owned(), kind, png };
        folder.check_files_are_ours()?;
        folder.stage()?;
        Ok(folder)
    }

    pub fn draft(self) -> Result<Draft, Error> {
        Ok(Draft { staging: self.stage()?, folder: self, names: Vec::new() })
    }

    fn stage(&self) -> Result<TempDir, Error> {
        let staging = || tempfile::Builder::new().prefix(".randori-draft-").tempdir_in(&self.path);
        fs::create_dir_all(&self.path).and_then(|()| staging()).map_err(|cause| self.failure(cause))
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Error {
        let path = self.path.display();
        Error::new(format!(
            "cannot write a report in {path}: {cause}\n  help: name another folder with --out"
        ))
    }

    /// The manifest's names that a report could have, so that an edited one can reach nothing else.
    fn written_before(&self) -> BTreeSet<String> {
        let manifest = fs::read_to_string(self.path.join(MANIFEST)).unwrap_or_default();
        Kind::ALL
            .into_iter()
            .flat_map(|kind| kind.files(true))
            .filter(|name| {
                let listed = manifest_line(name, &self.path);
                manifest.lines().any(|line| line == listed)
            })
            .collect()
    }

    fn check_files_are_ours(&self) -> Result<(), Error> {
        let ours = self.written_before();
        let is_in_the_way = |name: &&String| {
            fs::symlink_metadata(self.path.join(name))
                .is_ok_and(|found| found.is_dir() || !ours.contains(*name))
        };
        match self.kind.files(self.png).iter().find(is_in_the_way) {
            Some(name) => Err(self
                .failure(format!("it would replace {name}, which randori did not write as it is"))),
            None => Ok(()),
        }
    }
}

impl Draft {
    pub fn add(
        &mut self,
        name: &str,
        write: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.names.push(name.to_owned());
        write(&self.staging.path().join(name)).map_err(|cause| self.folder.failure(cause))
    }

    /// Renames the finished files into place, and removes what is left of the old report.
    pub fn commit(self) -> Result<(), Error> {
        self.folder.check_files_are_ours()?;
        self.replace_files().map_err(|cause| self.folder.failure(cause))
    }

    fn replace_files(&self) -> std::io::Result<()> {
        let (path, names) = (&self.folder.path, &self.names);
        let publish = |name: &str| fs::rename(self.staging.path().join(name), path.join(name));
        let list = |names: &[String]| {
            let line = |name: &String| {
                let is_staged = self.staging.path().join(name).exists();
                manifest_line(name, if is_staged { self.staging.path() } else { path }) + "\n"
            };
            fs::write(
                self.staging.path().join(MANIFEST),
                names.iter().map(line).collect::<String>(),
            )
            .and_then(|()| publish(MANIFEST))
        };
        let stale: Vec<String> =
            self.folder.written_before().into_iter().filter(|name| !names.contains(name)).collect();
        // Listed first, so that a file is never there without being known as ours.
        list(&[names.as_slice(), &stale].concat())?;
        names.iter().try_for_each(|name| publish(name))?;
        // A build may be an input of this very run.
        let (builds, stale): (Vec<_>, Vec<_>) = stale.into_iter().partition(|name| is_build(name));
        for stale in stale.iter().map(|name| path.join(name)).filter(|stale| stale.is_file()) {
            fs::remove_file(stale)?;
        }
        list(&[names.as_slice(), &builds].concat())
    }
}
