//! Files for programs: JSON, CSV and Parquet.

use std::borrow::Cow;
use std::fs::File;
use std::path::Path;

use polars::prelude::*;
use serde::Serialize;

use super::Table;
use crate::Error;

pub fn json(value: &impl Serialize) -> Result<String, Error> {
    Ok(serde_json::to_string_pretty(value).map_err(Error::doing("write JSON"))? + "\n")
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
