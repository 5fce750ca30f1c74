//! Results on standard output; progress and warnings on standard error.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use polars::frame::DataFrame;
use serde::Serialize;

use super::FAILED_GATE;
use super::options::{Format, Options};
use crate::report::{self, Folder, Page, Provenance, Report};
use crate::text::printable;
use crate::{Error, Results, Roster};

/// Writes to standard output. It is no error if the reader stops early, as `head` does.
pub fn print(text: &str) -> Result<(), Error> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(printable(text).as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result
            .map_err(|cause| Error::output(format!("cannot write to standard output: {cause}"))),
    }
}

pub fn say(line: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{}", printable(line));
}

/// Prints whichever form the format asks for.
pub fn show(
    format: Format,
    page: &Page,
    data: &impl Serialize,
    frame: impl FnOnce() -> Result<DataFrame, Error>,
) -> Result<(), Error> {
    if matches!(format, Format::Json | Format::Csv) {
        page.missed_precision.iter().for_each(|sentence| say(&format!("warning: {sentence}")));
    }
    if format == Format::Csv {
        page.house_rules.iter().for_each(|sentence| say(&format!("note: {sentence}")));
    }
    print(&match format {
        Format::Table => page.to_terminal(),
        Format::Markdown => page.to_markdown(),
        Format::Json => report::json(data)?,
        Format::Csv => report::csv(&frame()?)?,
    })
}

pub fn warn_of_builds<'a>(rosters: impl IntoIterator<Item = &'a Roster>) {
    let mut said = Vec::new();
    for roster in rosters {
        for warning in roster.sheets.iter().flat_map(|sheet| &sheet.warnings) {
            let place = roster.inputs.place(warning.span);
            let line = format!("warning: {place}: {}\n  help: {}", warning.message, warning.remedy);
            if !said.contains(&line) {
                say(&line);
                said.push(line);
            }
        }
    }
}

/// Names, once for each build, what it has that cannot matter in a fight.
pub fn note_idle(roster: &Roster) {
    let mut sheets: Vec<_> = roster.sheets.iter().filter(|sheet| !sheet.idle.is_empty()).collect();
    sheets.dedup_by_key(|sheet| &sheet.name.value);
    for sheet in sheets {
        say(&format!(
            "note: {}: no difference in a fight: {}",
            sheet.name.value,
            sheet.idle.join(", ")
        ));
    }
}

/// What a command has found for one kind of player, before it is shown.
pub struct Conclusion {
    pub report: Report,
    /// Where the report goes, unless it is only printed.
    pub folder: Option<Folder>,
    pub provenance: Provenance,
    /// Whether the command's gate is met, if it has one.
    pub passed: bool,
}

impl Conclusion {
    pub fn new(report: Report, folder: Folder, provenance: Provenance) -> Conclusion {
        Conclusion { report, folder: Some(folder), provenance, passed: true }
    }

    /// Prints the report and writes it.
    pub fn publish(self, options: &Options) -> Result<ExitCode, Error> {
        let Conclusion { report, .. } = &self;
        show(options.format, &report.page, report.data(), || Ok(report.main_table().clone()))?;
        self.save().map(exit_code)
    }

    /// Writes the report, and gives whether the gate is met.
    fn save(self) -> Result<bool, Error> {
        if let Some(folder) = self.folder {
            note_set_aside(self.report.write(&folder, &self.provenance)?);
            say(&format!("The report is in {}", folder.path.join("index.html").display()));
        }
        Ok(self.passed)
    }
}

fn exit_code(passed: bool) -> ExitCode {
    if passed { ExitCode::SUCCESS } else { FAILED_GATE.into() }
}

/// Runs a command once for each kind of player, and publishes the conclusions together. A shard has none.
pub fn for_each_kind(
    options: &Options,
    run: impl Fn(&Options) -> Result<Option<Conclusion>, Error>,
) -> Result<ExitCode, Error> {
    let runs: Vec<_> = options.by_kind().iter().map(run).collect::<Result<_, _>>()?;
    let mut all: Vec<Conclusion> = runs.into_iter().flatten().collect();
    if all.len() < 2 {
        return all.pop().map_or(Ok(ExitCode::SUCCESS), |only| only.publish(options));
    }
    let leading = all.iter().position(|it| !it.passed).unwrap_or(0);
    let reports = options.kinds().into_iter().zip(all.iter_mut().map(|it| &mut it.report));
    let table = report::join_kinds(&mut Vec::from_iter(reports), leading)?;
    show(options.format, &all[0].report.page, all[0].report.data(), || Ok(table))?;
    all.into_iter().try_fold(true, |passed, it| Ok(it.save()? && passed)).map(exit_code)
}

/// Warns if a kind of player was asked for in vain.
pub fn warn_of_idle_players(results: &Results) {
    let is_asked = !results.setup.players.is_expert() || !results.by_players.is_empty();
    if is_asked && results.matchups.iter().all(|matchup| matchup.ai.is_none()) {
        say(
            "warning: every build follows its tactics, so the kind of player changes nothing\n  help: add --ignore-tactics",
        );
    }
}

/// Says where the files of an older report went, if any were moved.
pub fn note_set_aside(aside: Option<PathBuf>) {
    if let Some(aside) = aside {
        say(&format!(
            "note: an older report's files may have been edited, so they were moved to {}",
            aside.display()
        ));
    }
}
