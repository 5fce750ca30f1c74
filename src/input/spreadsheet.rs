//! A table as a spreadsheet program saves it.

use std::path::Path;

use super::{Inputs, Key, Located, Problem, Span, files};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The files of the programs' own formats are listed too, so that their error says how to save them.
const ENDINGS: [&str; 6] = ["csv", "tsv", "xlsx", "xls", "ods", "numbers"];

/// The rows of a table, in cells that know where they were written.
#[derive(Clone)]
pub struct Spreadsheet {
    /// The file's name, and then any text above the headings.
    pub titles: Vec<String>,
    pub headings: Vec<Located<String>>,
    /// The rows that are not empty, each with a cell for each heading.
    pub rows: Vec<Vec<Located<String>>>,
}

/// A column's letters, counting from 0: `A`, `Z`, `AA`.
fn letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

fn split(text: &str, separator: u8) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // An apostrophe keeps a program from taking `+1d6` for a formula.
    let tidy = |cell: &str| {
        let plain =
            cell.trim().strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphabetic));
        plain.unwrap_or(cell).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    reader.into_records().flatten().map(|row| row.iter().map(tidy).collect()).collect()
}

impl Spreadsheet {
    pub fn is_at(path: &Path) -> bool {
        path.extension()
            .is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
    }

    /// Reads a file. Its headings are the first row that has two cells or more, of which one passes
    /// `names_entries`.
    pub fn read(
        path: &Path,
        names_entries: impl Fn(&str) -> bool,
        inputs: &mut Inputs,
    ) -> Result<Spreadsheet, Problem> {
        let (text, whole) = files::read(path, inputs)?;
        // The reader would skip an empty line, and so miscount the rows.
        let text = String::from_iter(
            text.lines().map(|line| format!("{line}{}\n", if line.is_empty() { " " } else { "" })),
        );
        let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count();
        let with_headings = |separator: u8| {
            let rows = split(&text, separator);
            let is_headings = |row| filled(row) > 1 && row.iter().any(|it| names_entries(it));
            Some((rows.iter().position(is_headings)?, rows, separator))
        };
        let found = SEPARATORS
            .into_iter()
            .filter_map(with_headings)
            .min_by_key(|(at, rows, _)| (*at, usize::MAX - filled(&rows[*at])));
        let remedy = "give the table a row of headings, with `name` above the names of its entries";
        let (first, rows, separator) =
            found.ok_or_else(|| whole.problem("this table has no headings", remedy))?;

        // A quotation mark that is never closed takes in every later row, even one that is added here.
        if split(&format!("{text}end\n"), separator).len() == rows.len() {
            let message = format!("row {} opens a quotation mark that is never closed", rows.len());
            return Err(whole.problem(message, "close it or delete it"));
        }

        let (source, mut shown, mut places) = (inputs.source_count(), String::new(), Vec::new());
        let width = rows[first..].iter().map(Vec::len).max().unwrap_or(0);
        let mut located = Vec::new();
        for (number, row) in rows.iter().enumerate() {
            let cell = |column: usize| {
                let (value, start) = (row.get(column).cloned().unwrap_or_default(), shown.len());
                let heading = rows[first].get(column).filter(|it| number > first && !it.is_empty());
                let heading = heading.map_or(String::new(), |heading| format!(" ({heading})"));
                places.push((
                    start,
                    format!("row {}, column {}{heading}", number + 1, letters(column)),
                ));
                shown += &format!("{value} | ");
                Located { span: Span { source, start, end: start + value.len() }, value }
            };
            let cells = Vec::from_iter(
                (0..if number < first || filled(row) == 0 { 0 } else { width }).map(cell),
            );
            located.extend((!cells.is_empty()).then_some(cells));
            shown.push('\n');
        }
        inputs.add_cells(path.display().to_string(), shown, places);
        let headings = located.remove(0);
        for (column, heading) in headings.iter().enumerate() {
            let key = Key::new(heading);
            if heading.is_empty() {
                if let Some(cell) =
                    located.iter().map(|row| &row[column]).find(|cell| !cell.is_empty())
                {
                    return Err(cell
                        .span
                        .problem("this column has no heading", "give it one, such as `notes`"));
                }
            } else if headings[..column].iter().any(|other| key.matches(other)) {
                return Err(heading
                    .span
                    .problem(format!("two columns are headed `{}`", heading.value), "keep one"));
            }
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Spreadsheet {
            titles: [vec![stem], rows[..first].concat()].concat(),
            headings,
            rows: located,
        })
    }
}
