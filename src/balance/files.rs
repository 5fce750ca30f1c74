//! A patch as files: its house rules, and a copy of each build that it changes.

use std::path::PathBuf;

use super::outcome::PatchChange;
use crate::input::{FORMAT, Inputs, Node};
use crate::text::printable_line;
use crate::tuning::VariedKey;
use crate::{Error, Roster};

pub const PATCH_FILE: &str = "patch.toml";
/// The folder of the changed builds. It is not called `builds`, so that it never meets a project's own.
const BUILDS_FOLDER: &str = "patched-builds";
pub const MAX_ALTERNATIVES: usize = 2;

/// One file of a patch.
pub struct PatchFile {
    /// Its path in the report's folder.
    pub name: String,
    pub text: String,
    /// The build file that it stands in for.
    pub replaces: Option<PathBuf>,
}

/// The start of the paths of a patch's files. The best patch is number 0.
fn prefix(number: usize) -> String {
    if number == 0 { String::new() } else { format!("alternative-{number}/") }
}

/// Whether a patch could have a file at this path.
pub fn is_patch_file(name: &str) -> bool {
    (0..=MAX_ALTERNATIVES).filter_map(|number| name.strip_prefix(&prefix(number))).any(|name| {
        let build = name.strip_prefix(BUILDS_FOLDER).and_then(|it| it.strip_prefix('/'));
        name == PATCH_FILE
            || build.is_some_and(|it| it.ends_with(".toml") && !it.contains(['/', '\\', ':', '\n']))
    })
}

/// The paths of all the files that a search over these keys could write. With no keys, any build may change.
pub fn possible_files(roster: &Roster, keys: &[VariedKey]) -> Vec<String> {
    let is_varied = |&build: &usize| {
        keys.is_empty()
            || keys
                .iter()
                .any(|it| roster.place_of(&it.key).is_ok_and(|it| it.build == Some(build)))
    };
    let builds =
        roster.distinct().into_iter().filter(is_varied).map(|build| build_file(roster, build));
    let names = Vec::from_iter(builds.chain([PATCH_FILE.to_owned()]));
    (0..=MAX_ALTERNATIVES)
        .flat_map(|number| names.iter().map(move |name| prefix(number) + name))
        .collect()
}

/// A changed build keeps the name of its file, with a number if another folder has a file of that name.
fn build_file(roster: &Roster, build: usize) -> String {
    let stem = |build: usize| {
        let stem = roster.file_of(build).file_stem().unwrap_or_default().to_string_lossy();
        printable_line(&stem).replace(['\\', ':'], "-")
    };
    match (0..build).filter(|&other| stem(other).eq_ignore_ascii_case(&stem(build))).count() {
        0 => format!("{BUILDS_FOLDER}/{}.toml", stem(build)),
        earlier => format!("{BUILDS_FOLDER}/{}.{}.toml", stem(build), earlier + 1),
    }
}

/// The files of the patch with this number, which turns `roster` into `changed`.
pub fn write(
    roster: &Roster,
    changed: &Roster,
    changes: &[PatchChange],
    number: usize,
) -> Result<Vec<PatchFile>, Error> {
    let comments = |build: Option<usize>| {
        let own = changes.iter().filter(|it| it.build == build);
        String::from_iter(own.map(|it| format!("# {}\n", printable_line(&it.note))))
    };
    let mut rules = Node::from_json(&serde_json::json!({ "format": FORMAT }), Default::default());
    for change in changes.iter().filter(|it| it.build.is_none()) {
        let overlay = Node::from_setting(&change.setting, &mut Inputs::default());
        rules.iter_mut().zip(overlay).for_each(|(rules, overlay)| rules.overlay(overlay));
    }
    let table = toml::to_string(&rules.map(|it| it.toml_value()))
        .map_err(Error::doing("write the patch"))?;
    let notes = Some(comments(None)).filter(|it| !it.is_empty());
    let notes = notes.unwrap_or_else(|| "# This patch changes no rule.\n".to_owned());
    let mut files =
        vec![PatchFile { name: prefix(number) + PATCH_FILE, text: notes + &table, replaces: None }];
    for build in roster
        .distinct()
        .into_iter()
        .filter(|&it| changes.iter().any(|change| change.build == Some(it)))
    {
        let source = roster.file_of(build);
        files.push(PatchFile {
            name: prefix(number) + &build_file(roster, build),
            text: changed_text(roster, changed, build) + "\n" + &comments(Some(build)),
            replaces: Some(source.to_owned()),
        });
    }
    Ok(files)
}

/// A changed build's file. It keeps the comments and the layout of the original, if it then reads as it should.
fn changed_text(original: &Roster, changed: &Roster, build: usize) -> String {
    let (before, mut after) = (&original.builds[build], changed.builds[build].clone());
    let reads_right = |text: &String| {
        Node::from_text("", text, &mut Inputs::default()).is_ok_and(|mut read| {
            read.take("system");
            changed.game.respell(&mut read);
            read.to_json() == after.to_json()
        })
    };
    if let Some(text) =
        after.written_over(before, original.inputs.source_text(before.span)).filter(reads_right)
    {
        return text;
    }
    // The members of a team are written in place, since their paths would lead nowhere from here.
    after.put(&["system"], changed.game.terms().system);
    format!("format = {FORMAT}\n{}", after.to_toml())
}
