//! `.randori-files`: the kind of report in a folder, and the files that randori wrote there.

use std::collections::BTreeSet;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use super::ReportKind;
use crate::balance::is_patch_file;

pub const FILE_NAME: &str = ".randori-files";
/// The manifest's first line is this, followed by the report's command.
const HEADING: &str = "# randori ";

/// A file as it was written. Its hash shows whether the user has edited it since.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ManifestEntry {
    pub name: String,
    hash: String,
}

/// What the manifest of a folder says, checked against the files that are there now.
#[derive(Default)]
pub struct Manifest {
    pub kind: Option<ReportKind>,
    /// The files that are still as randori wrote them.
    pub unedited: BTreeSet<ManifestEntry>,
    /// The files that are listed without a hash, as in format 1. They may have been edited.
    pub unverified: BTreeSet<String>,
}

impl ManifestEntry {
    pub fn of(name: &str, folder: &Path) -> io::Result<ManifestEntry> {
        let mut file = BufReader::new(File::open(folder.join(name))?);
        let mut hasher = Xxh3::new();
        while let bytes @ [_, ..] = file.fill_buf()? {
            hasher.update(bytes);
            let length = bytes.len();
            file.consume(length);
        }
        Ok(ManifestEntry { name: name.to_owned(), hash: format!("{:016x}", hasher.digest()) })
    }
}

impl Manifest {
    /// Reads a folder's manifest. Only names that a report can have count, so that an edited
    /// manifest cannot get any other file replaced or removed.
    pub fn read(folder: &Path) -> Manifest {
        let text = fs::read_to_string(folder.join(FILE_NAME)).unwrap_or_default();
        let lines: BTreeSet<&str> = text.lines().collect();
        let is_named = |kind: &ReportKind| lines.contains(&*format!("{HEADING}{}", kind.command()));
        let mut manifest =
            Manifest { kind: ReportKind::ALL.into_iter().find(is_named), ..Manifest::default() };
        let listed = lines.iter().filter_map(|line| Some(line.rsplit_once(' ')?.0));
        let of_patches = listed.filter(|name| is_patch_file(name)).map(str::to_owned);
        let names: BTreeSet<String> =
            ReportKind::ALL.iter().flat_map(|kind| kind.files(true)).chain(of_patches).collect();
        for name in names {
            // randori writes no links, so a link is the user's wherever it leads.
            if !fs::symlink_metadata(folder.join(&name)).is_ok_and(|found| found.is_file()) {
                continue;
            }
            match ManifestEntry::of(&name, folder) {
                Ok(entry) if lines.contains(&*entry.to_string()) => {
                    manifest.unedited.insert(entry);
                }
                _ if lines.contains(name.as_str()) => _ = manifest.unverified.insert(name),
                _ => {}
            }
        }
        manifest
    }

    pub fn is_unedited(&self, name: &str) -> bool {
        self.unedited.iter().any(|entry| entry.name == name)
    }
}

impl fmt::Display for ManifestEntry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.name, self.hash)
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.kind.iter().try_for_each(|kind| writeln!(f, "{HEADING}{}", kind.command()))?;
        self.unedited.iter().try_for_each(|entry| writeln!(f, "{entry}"))?;
        self.unverified.iter().try_for_each(|name| writeln!(f, "{name}"))
    }
}
