//! Finding files, and reading their text.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use walkdir::{DirEntry, WalkDir};

use super::{Inputs, PROJECT_FILE, Problem, Span, Spreadsheet, suggest};

const MAX_FILE_BYTES: u64 = 1 << 20;

/// The files that these paths name, each once, with each folder's `.toml` files in name order.
pub fn find_builds(paths: &[PathBuf], inputs: &mut Inputs) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(find_in_folder(path, inputs));
        } else {
            files.push(path.clone());
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    files
}

fn find_in_folder(folder: &Path, inputs: &mut Inputs) -> Vec<PathBuf> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let is_toml = |path: &Path| {
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
            && !path.ends_with(PROJECT_FILE)
    };
    let mut files = Vec::new();
    // Links to folders are not followed, so no loop can form.
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        match entry {
            // A pipe is skipped, since reading it might never end. A broken link is kept, so that
            // it is reported.
            Ok(entry)
                if is_toml(entry.path())
                    && entry.path().metadata().map_or(true, |it| it.is_file()) =>
            {
                files.push(entry.into_path())
            }
            Ok(_) => {}
            Err(error) => {
                let place = inputs.add(folder.display().to_string(), "");
                inputs.report(place.problem(error.to_string(), "check the folder's permissions"));
            }
        }
    }
    if files.is_empty() {
        let place = inputs.add(folder.display().to_string(), "");
        inputs.report(
            place.problem("this folder has no .toml file", "start a build with `randori new`"),
        );
    }
    files
}

/// Reads a file into `inputs`, with `\n` line ends. Gives its text and the span of its start.
pub(super) fn read(path: &Path, inputs: &mut Inputs) -> Result<(String, Span), Problem> {
    let name = path.display().to_string();
    let mut refuse = |message: &str, remedy: &str| inputs.add(&name, "").problem(message, remedy);
    if path.is_dir() {
        return Err(refuse(
            "this is a folder, where one file is needed",
            "name a .toml file in it",
        ));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(&format!("cannot read this file: {error}"), &path_remedy(path)))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(refuse(
            "this file is larger than the limit of 1 MiB",
            "check that it is the file you meant",
        ));
    }
    // A byte-order mark selects UTF-16. Without one, the text must be UTF-8.
    let (text, _, is_damaged) = UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let start = inputs.add(name, &text);
    match text.find(|c| c == '\0' || is_damaged && c == char::REPLACEMENT_CHARACTER) {
        Some(at) => {
            let remedy = if Spreadsheet::is_at(path) {
                "save as CSV UTF-8"
            } else {
                "save the file as UTF-8"
            };
            Err(Span { start: at, end: at, ..start }.problem("this is not UTF-8 text", remedy))
        }
        None => Ok((text, start)),
    }
}

fn path_remedy(path: &Path) -> String {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let neighbours: Vec<String> = std::fs::read_dir(folder.unwrap_or(Path::new(".")))
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .filter(|name| name.ends_with(".toml"))
        .collect();
    match path.file_name() {
        Some(name) if !path.exists() && !path.is_symlink() && !neighbours.is_empty() => {
            suggest(&name.to_string_lossy(), neighbours)
        }
        _ => "check the path and its permissions".to_owned(),
    }
}
