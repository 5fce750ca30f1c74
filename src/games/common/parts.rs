//! Builds that are made of other builds, which they hold in place or name by their files.
//!
//! A file is read before its game is known, so the keys that any game declares count in all files.

use std::path::Path;

use crate::games::{Composite, GAMES};
use crate::input::{Inputs, Node, Value};

/// A part may be made of parts in its turn, but those must be plain builds.
const MAX_DEPTH: usize = 2;
const MAX_PARTS: usize = 8;

/// The builds that a composite build is made of.
pub struct Parts<'a> {
    /// The key that lists them.
    pub key: &'static str,
    pub builds: &'a [Node],
}

impl Parts<'_> {
    /// Gives nothing for a plain build.
    pub fn of(build: &Node) -> Option<Parts<'_>> {
        Composite::all()
            .find_map(|&Composite { key, .. }| Some(Parts { key, builds: build.get(key)?.items() }))
    }
}

/// Reads a build file, with each file that it names read into its place.
pub fn read_build(path: &Path, inputs: &mut Inputs) -> Option<Node> {
    read_file(path, 0, inputs)
}

fn read_file(path: &Path, depth: usize, inputs: &mut Inputs) -> Option<Node> {
    let build = Node::read(path, inputs);
    read_parts(inputs.accept(build)?, path, depth, inputs)
}

fn read_parts(mut build: Node, path: &Path, depth: usize, inputs: &mut Inputs) -> Option<Node> {
    // The game refuses a list that is empty or too long, and can say what its own limits are.
    let listed = Parts::of(&build).filter(|parts| (1..=MAX_PARTS).contains(&parts.builds.len()));
    let Some(Parts { key, builds }) = listed else { return Some(build) };
    if depth == MAX_DEPTH {
        let message = "this is inside too many other builds, or inside itself";
        inputs.report(builds[0].span.problem(message, "list only plain builds here"));
        return None;
    }
    let read = |part: &Node| {
        let Some(name) = part.text() else {
            return read_parts(
                inputs.accept(part.clone().without_format())?,
                path,
                depth + 1,
                inputs,
            );
        };
        let file = path.parent().unwrap_or(Path::new("")).join(name);
        if !file.is_file() {
            let message = format!("there is no build file at {}", file.display());
            inputs.report(part.span.problem(message, "write its path from this file's folder"));
            return None;
        }
        read_file(&file, depth + 1, inputs)
    };
    // Every part is read before any failure counts, so that one run shows all their problems.
    let parts: Vec<Option<Node>> = builds.iter().map(read).collect();
    build.put(&[key], Value::List(parts.into_iter().collect::<Option<_>>()?));
    Some(build)
}

/// Applies a `PATH=VALUE` to a build. In a composite, `KEY.2.PATH` changes the second part, and any
/// other path into a table changes every part.
pub fn change_build(build: &mut Node, change: &str, inputs: &mut Inputs) {
    let path: Vec<&str> = change.split('=').next().unwrap_or_default().split('.').collect();
    if let Some(Parts { key, builds }) = Parts::of(build).filter(|_| path.len() > 1) {
        let numbered = |at: usize| change.strip_prefix(&format!("{key}.{}.", at + 1));
        let is_for_one = (0..builds.len()).any(|at| numbered(at).is_some());
        return build.change_list(key, |parts| {
            for (at, part) in parts.iter_mut().enumerate() {
                if let Some(change) = if is_for_one { numbered(at) } else { Some(change) } {
                    change_build(part, change, inputs);
                }
            }
        });
    }
    // A value that another table overrides is changed there, or the change would have no effect.
    let mut tables = GAMES.iter().filter_map(|game| game.overriding_table);
    let change = match tables.find(|&table| build.get(table).and_then(|it| it.at(&path)).is_some())
    {
        Some(table) => format!("{table}.{change}"),
        None => change.to_owned(),
    };
    let overlay = Node::from_setting(&change, inputs);
    if let Some(overlay) = inputs.accept(overlay) {
        build.overlay(overlay);
    }
}
