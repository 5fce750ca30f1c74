//! What outlives a run: the cache of learned play, and the shards of a run that is split up.

mod cache;
mod digest;
mod shard;

use std::io::Write;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Error;
pub use cache::Cache;
pub use digest::{Digest, PROGRAM};
pub use shard::{Divisible, Job, Shard, ShardFile, Shards};

/// A file that is to be written whole, or not at all.
pub struct Replacement<'a> {
    path: &'a Path,
}

impl<'a> Replacement<'a> {
    /// Checks that it can be written, so that no fights are played in vain.
    pub fn of(path: &'a Path) -> Result<Self, Error> {
        let replacement = Replacement { path };
        let checked = match path.is_dir() {
            true => Err(std::io::ErrorKind::IsADirectory.into()),
            false => replacement.draft().map(drop),
        };
        checked.map_err(|cause| replacement.failure(cause))?;
        Ok(replacement)
    }

    pub fn write(&self, text: &str) -> Result<(), Error> {
        let write = || {
            let mut draft = self.draft()?;
            draft.write_all(text.as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist(self.path).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|cause| self.failure(cause))
    }

    fn draft(&self) -> std::io::Result<tempfile::NamedTempFile> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Made in the usual way, since a temporary file could be read only by its owner.
        let mut builder = tempfile::Builder::new();
        builder.prefix(".randori-draft-").make_in(folder, |path| std::fs::File::create_new(path))
    }

    fn failure(&self, cause: std::io::Error) -> Error {
        Error::new(format!("cannot write {self}: {cause}\n  help: name another place for it"))
    }
}

impl std::fmt::Display for Replacement<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.path.display().fmt(f)
    }
}

/// A JSON file that randori wrote earlier.
pub struct Stored<'a> {
    pub path: &'a Path,
    /// What it is called, and the newest `format` of it.
    pub noun: &'static str,
    pub format: u32,
    /// How to get a sound one.
    pub remedy: &'static str,
}

impl Stored<'_> {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let (path, noun) = (self.path.display(), self.noun);
        let bytes = std::fs::read(self.path).map_err(|cause| {
            Error::new(format!("cannot read the {noun} {path}: {cause}\n  help: {}", self.remedy))
        })?;
        // A Windows shell that redirects to a file writes UTF-16, with a byte-order mark.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let whole: Value = serde_json::from_str(&text).map_err(|cause| self.damaged(cause))?;
        if let Some(format) = whole["format"].as_u64().filter(|&it| it > self.format.into()) {
            return Err(Error::new(format!(
                "the {noun} {path} is in format {format}, and this randori reads format {}\n  help: install a newer randori",
                self.format
            )));
        }
        // From the text again, so that a fault has its line.
        serde_json::from_str(&text).map_err(|cause| self.damaged(cause))
    }

    pub fn damaged(&self, fault: impl std::fmt::Display) -> Error {
        let (path, noun, remedy) = (self.path.display(), self.noun, self.remedy);
        Error::new(format!("{path} is damaged, or is no {noun}: {fault}\n  help: {remedy}"))
    }
}
