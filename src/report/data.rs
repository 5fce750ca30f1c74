//! Files for programs: JSON, CSV and Parquet.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use polars::prelude::*;
use serde::Serialize;
use serde_json::Value;

use super::Table;
use crate::Error;

pub fn json(value: &impl Serialize) -> Result<String, Error> {
    Ok(serde_json::to_string_pretty(value).map_err(Error::doing("write JSON"))? + "\n")
}

/// The same text as [`json`] gives, a piece at a time.
pub fn write_json(value: &impl Serialize, path: &Path) -> Result<(), Error> {
    let write = || -> std::io::Result<()> {
        let mut file = BufWriter::new(File::create(path)?);
        serde_json::to_writer_pretty(&mut file, value)?;
        writeln!(file)?;
        file.flush()
    };
    write().map_err(|cause| Error::new(cause.to_string()))
}

pub fn csv(frame: &DataFrame) -> Result<String, Error> {
    let write = || {
        let defused = frame.columns().iter().map(|column| match column.str() {
            Ok(texts) => texts.apply_values(defuse).into_column(),
            Err(_) => column.clone(),
        });
        let mut bytes = Vec::new();
        CsvWriter::new(&mut bytes).finish(&mut DataFrame::new_infer_height(defused.collect())?)?;
        PolarsResult::Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    write().map_err(Error::doing("write CSV"))
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn defuse(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula && text.parse::<i64>().is_err() { format!("'{text}").into() } else { text.into() }
}

pub fn write_parquet(frame: &DataFrame, path: &Path) -> Result<(), Error> {
    let write = || ParquetWriter::new(File::create(path)?).finish(frame.clone().rechunk_mut());
    write().map(drop).map_err(Error::doing("write Parquet"))
}

/// A table's cells as a frame of text.
pub fn text_frame(table: &Table) -> Result<DataFrame, Error> {
    let column = |(at, heading): (usize, &String)| {
        let cells: Vec<Option<&str>> = table
            .rows
            .iter()
            .map(|row| Some(row[at].as_str()).filter(|cell| !cell.is_empty()))
            .collect();
        Column::new(heading.into(), cells)
    };
    let columns = table.headings.iter().enumerate().map(column).collect();
    DataFrame::new_infer_height(columns).map_err(Error::doing("make a data frame"))
}

/// A row for each record. An estimate `x` becomes the columns `x`, `x_low` and `x_high`, and a field
/// that is null throughout stays one column.
pub fn frame_of<T: Serialize>(records: impl IntoIterator<Item = T>) -> Result<DataFrame, Error> {
    let mut rows = Vec::new();
    for record in records {
        let mut cells = serde_json::Map::new();
        flatten(
            "",
            serde_json::to_value(record).map_err(Error::doing("tabulate the results"))?,
            &mut cells,
        );
        rows.push(cells);
    }
    // The fullest row gives the order.
    let fullest = rows.iter().max_by_key(|row| row.len());
    let mut names: Vec<&String> = Vec::new();
    for name in fullest.into_iter().chain(&rows).flat_map(|row| row.keys()) {
        let is_split = |known: &&String| {
            known.strip_prefix(name.as_str()).is_some_and(|end| end.starts_with('_'))
        };
        let is_placeholder = rows.iter().all(|row| row.get(name).is_none_or(Value::is_null))
            && names.iter().any(is_split);
        if !names.contains(&name) && !is_placeholder {
            names.push(name);
        }
    }
    let column = |name: &String| {
        let cells = || rows.iter().map(|row| row.get(name).filter(|cell| !cell.is_null()));
        if cells().flatten().all(Value::is_i64) {
            Column::new(name.into(), cells().map(|cell| cell?.as_i64()).collect::<Vec<_>>())
        } else if cells().flatten().all(Value::is_number) {
            Column::new(name.into(), cells().map(|cell| cell?.as_f64()).collect::<Vec<_>>())
        } else {
            Column::new(name.into(), cells().map(|cell| cell?.as_str()).collect::<Vec<_>>())
        }
    };
    DataFrame::new_infer_height(names.into_iter().map(column).collect())
        .map_err(Error::doing("make a data frame"))
}

fn flatten(name: &str, value: Value, cells: &mut serde_json::Map<String, Value>) {
    match value {
        Value::Object(fields) => {
            for (key, field) in fields {
                match (name, key.as_str()) {
                    ("", _) => flatten(&key, field, cells),
                    (_, "value") => flatten(name, field, cells),
                    _ => flatten(&format!("{name}_{key}"), field, cells),
                }
            }
        }
        Value::Array(items) => {
            let texts: Vec<_> = items.iter().filter_map(Value::as_str).collect();
            cells.insert(name.to_owned(), texts.join("; ").into());
        }
        _ => _ = cells.insert(name.to_owned(), value),
    }
}
