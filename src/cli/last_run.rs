//! A project's last tournament, which the next one is compared with.

use super::{Options, output};
use crate::Error;
use crate::report;
use crate::store::{Replacement, Stored};
use crate::tournament::{JSON_FORMAT, Snapshot};

const FILE: &str = ".randori/last-tournament.json";

/// Says what has moved since the project's last tournament, and keeps this one in its place.
pub fn compare_and_keep(now: &Snapshot, options: &Options) {
    let path = &options.project.folder.join(FILE);
    let stored = Stored { path, noun: "last tournament", format: JSON_FORMAT, remedy: "" };
    // The file only serves this note, so the run goes on without one that cannot be read.
    if let Ok(before) = stored.read() {
        say_what_moved(&before, now);
    }
    let keep = || -> Result<(), Error> { Replacement::of(path)?.write(&report::json(now)?) };
    if keep().is_err() {
        output::say(&format!(
            "warning: cannot write {}, so the next run cannot say what moved",
            path.display()
        ));
    }
}

/// This goes to standard error, so that standard output depends on this run alone.
pub fn say_what_moved(before: &Snapshot, now: &Snapshot) {
    output::say(&format!("\n{}", report::what_moved(before, now).to_terminal().trim_end()));
}
