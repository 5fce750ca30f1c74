//! The folder that a report goes into. A file is replaced or removed only if it is as randori wrote it.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::ReportKind;
use super::manifest::{self, Manifest, ManifestEntry};
use crate::Error;
use crate::ai::PlayerKind;
use crate::balance::is_patch_file;
use crate::store::DraftFolder;

/// The default folder, where each report replaces the last, of whichever kind.
pub const LATEST: &str = "reports/latest";
/// The subfolder for files that may have been edited, since they are listed without a hash.
const SET_ASIDE: &str = "older-report";

/// A folder that has been checked for a report of one kind.
pub struct Folder {
    pub path: PathBuf,
    kind: ReportKind,
    pub(super) png: bool,
}

/// A new report being put together beside the old one.
pub struct StagedReport<'a> {
    folder: &'a Folder,
    draft: DraftFolder,
    entries: BTreeSet<ManifestEntry>,
}

/// Whether a report of one kind may replace one of another here.
pub fn is_latest(folder: &Path) -> bool {
    let of_kind = |kind: &PlayerKind| folder.ends_with(Path::new(LATEST).join(kind.name()));
    folder.ends_with(LATEST) || PlayerKind::ALL.iter().any(of_kind)
}

/// Whether a file is a build that `optimize` found, or part of a patch. Those outlive their report, since a
/// later run may take them as input.
fn is_input(entry: &ManifestEntry) -> bool {
    entry.name.ends_with(".toml")
}

fn make_parent(file: &Path) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)
}

impl Folder {
    /// Checks that a report can go here, so that no fights are played in vain.
    pub fn open(path: &Path, kind: ReportKind, png: bool) -> Result<Folder, Error> {
        let folder = Folder { path: path.to_owned(), kind, png };
        folder.check(&Manifest::read(path), kind.files(png).iter())?;
        folder.stage()?;
        Ok(folder)
    }

    /// Checks that these other files can go here too.
    pub fn check_room_for(&self, names: &[String]) -> Result<(), Error> {
        self.check(&Manifest::read(&self.path), names.iter())
    }

    /// Replaces only these files, and leaves the rest of the last report. A file that is the user's
    /// is skipped.
    pub(super) fn replace_some(
        path: &Path,
        kind: ReportKind,
        files: &[(&str, String)],
    ) -> Result<Option<PathBuf>, Error> {
        let folder = Folder { path: path.to_owned(), kind, png: false };
        let mut old = Manifest::read(path);
        folder.check(&old, [].iter())?;
        let mut staged = folder.stage()?;
        for (name, text) in files.iter().filter(|(name, _)| !folder.is_users(&old, name)) {
            staged.add_text(name, text)?;
        }
        let is_replaced = |name: &String| staged.entries.iter().any(|entry| entry.name == *name);
        let mut replace = || {
            let in_the_way = old.unverified.extract_if(.., is_replaced).collect();
            let aside = folder.set_aside(&in_the_way)?;
            old.kind.get_or_insert(kind);
            staged.publish(&mut old)?;
            Ok(aside)
        };
        replace().map_err(|cause: io::Error| folder.failure(cause))
    }

    pub(super) fn stage(&self) -> Result<StagedReport<'_>, Error> {
        let draft = DraftFolder::new(&self.path).map_err(|cause| self.failure(cause))?;
        Ok(StagedReport { folder: self, draft, entries: BTreeSet::new() })
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Error {
        self.refusal(cause, "name another folder with --out")
    }

    fn refusal(&self, cause: impl std::fmt::Display, remedy: &str) -> Error {
        let path = self.path.display();
        Error::output(format!("cannot write a report in {path}: {cause}\n  help: {remedy}"))
    }

    fn is_users(&self, manifest: &Manifest, name: &str) -> bool {
        fs::symlink_metadata(self.path.join(name)).is_ok()
            && !manifest.is_unedited(name)
            && !manifest.unverified.contains(name)
    }

    /// Refuses to replace a report of another kind, or a file of the user's under one of these names.
    fn check<'a>(
        &self,
        manifest: &Manifest,
        mut names: impl Iterator<Item = &'a String>,
    ) -> Result<(), Error> {
        let has_report = !manifest.unedited.iter().all(is_input);
        if let Some(other) = manifest.kind.filter(|&other| other != self.kind)
            && has_report
            && !is_latest(&self.path)
        {
            return Err(self.refusal(
                format!("it would delete the report of `{}` that is there", other.command()),
                "name another folder with --out, or delete that report",
            ));
        }
        match names.find(|name| self.is_users(manifest, name)) {
            Some(name) => Err(self.refusal(
                format!("it would replace {name}, which randori did not write as it is"),
                "move or delete that file, or name another folder with --out",
            )),
            None => Ok(()),
        }
    }

    /// Moves these files into a new subfolder, and gives its path.
    fn set_aside(&self, names: &BTreeSet<String>) -> io::Result<Option<PathBuf>> {
        if names.is_empty() {
            return Ok(None);
        }
        let mut aside = self.path.join(SET_ASIDE);
        let mut number = 1;
        while let Err(cause) = fs::create_dir(&aside) {
            if cause.kind() != ErrorKind::AlreadyExists {
                return Err(cause);
            }
            number += 1;
            aside = self.path.join(format!("{SET_ASIDE}-{number}"));
        }
        names.iter().try_for_each(|name| fs::rename(self.path.join(name), aside.join(name)))?;
        Ok(Some(aside))
    }
}

impl StagedReport<'_> {
    pub fn add(
        &mut self,
        name: &str,
        write: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> Result<(), Error> {
        assert!(
            self.folder.kind.files(true).iter().any(|known| known == name) || is_patch_file(name),
            "{name}"
        );
        make_parent(&self.draft.path().join(name)).map_err(|cause| self.folder.failure(cause))?;
        write(&self.draft.path().join(name)).map_err(|cause| self.folder.failure(cause))?;
        let entry = ManifestEntry::of(name, self.draft.path());
        self.entries.insert(entry.map_err(|cause| self.folder.failure(cause))?);
        Ok(())
    }

    pub fn add_text(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.add(name, |path| {
            fs::write(path, text).map_err(|cause| Error::output(cause.to_string()))
        })
    }

    /// Renames the finished files into place, and removes what is left of the old report. Gives the
    /// subfolder that an older report was moved to, if there was one.
    pub fn commit(self) -> Result<Option<PathBuf>, Error> {
        // The user may have edited a file while the fights were played.
        let mut manifest = Manifest::read(&self.folder.path);
        self.folder.check(&manifest, self.entries.iter().map(|entry| &entry.name))?;
        let mut replace = || {
            let aside = self.folder.set_aside(&std::mem::take(&mut manifest.unverified))?;
            manifest.kind = Some(self.folder.kind);
            self.publish(&mut manifest)?;
            // What is left of an earlier patch would pass for part of the new one.
            let is_old_patch =
                |name: &str| self.folder.kind == ReportKind::Balance && is_patch_file(name);
            let is_stale = |entry: &ManifestEntry| {
                !self.entries.contains(entry) && (!is_input(entry) || is_old_patch(&entry.name))
            };
            for stale in manifest.unedited.extract_if(.., is_stale) {
                fs::remove_file(self.folder.path.join(&stale.name))?;
                // A subfolder goes with its last file.
                let parents =
                    Path::new(&stale.name).ancestors().skip(1).filter(|it| *it != Path::new(""));
                parents.for_each(|parent| _ = fs::remove_dir(self.folder.path.join(parent)));
            }
            self.write_manifest(&manifest)?;
            Ok(aside)
        };
        replace().map_err(|cause: io::Error| self.folder.failure(cause))
    }

    /// Renames the staged files into place, and lists them in place of those that they replace.
    fn publish(&self, manifest: &mut Manifest) -> io::Result<()> {
        // Both versions are listed first, so that a run killed here leaves no file unaccounted for.
        manifest.unedited.extend(self.entries.iter().cloned());
        self.write_manifest(manifest)?;
        for entry in &self.entries {
            self.rename_into_place(&entry.name)?;
            manifest.unedited.retain(|listed| listed.name != entry.name || listed == entry);
        }
        self.write_manifest(manifest)
    }

    fn write_manifest(&self, manifest: &Manifest) -> io::Result<()> {
        fs::write(self.draft.path().join(manifest::FILE_NAME), manifest.to_string())?;
        self.rename_into_place(manifest::FILE_NAME)
    }

    fn rename_into_place(&self, name: &str) -> io::Result<()> {
        make_parent(&self.folder.path.join(name))?;
        fs::rename(self.draft.path().join(name), self.folder.path.join(name))
    }
}
