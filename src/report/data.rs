//! Files for programs: JSON, CSV and Parquet.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use polars::prelude::*;
use polars_parquet::write::{
    CompressionOptions, Encoding, FileWriter, StatisticsOptions, Version, WriteOptions,
    row_group_iter,
};
use serde::Serialize;

use super::Table;
use crate::Error;
use crate::stats::Columns;
use crate::text::is_unprintable;

/// The decimals of a fraction in the CSV files of a large report.
const LARGE_DECIMALS: usize = 4;

/// Whether a report is so large that its files are written tightly.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Usual,
    Large,
}

/// Writes JSON with its unprintable characters escaped, since the text may go to a terminal.
pub fn json(value: &impl Serialize) -> Result<String, Error> {
    let text = serde_json::to_string_pretty(value).map_err(Error::doing("write JSON"))?;
    let mut escaped = String::with_capacity(text.len() + 1);
    for c in text.chars() {
        match c != '\n' && is_unprintable(c) {
            true => escaped += &format!("\\u{:04x}", u32::from(c)),
            false => escaped.push(c),
        }
    }
    Ok(escaped + "\n")
}

/// Writes JSON a piece at a time, so that its text is never held.
pub fn write_json(value: &impl Serialize, size: Size, path: &Path) -> Result<(), Error> {
    let write = || -> std::io::Result<()> {
        let mut file = BufWriter::new(File::create(path)?);
        match size {
            Size::Usual => serde_json::to_writer_pretty(&mut file, value)?,
            Size::Large => serde_json::to_writer(&mut file, value)?,
        }
        writeln!(file)?;
        file.flush()
    };
    write().map_err(|cause| Error::output(cause.to_string()))
}

pub fn csv(frame: &DataFrame) -> Result<String, Error> {
    csv_with_decimals(frame, None)
}

fn csv_with_decimals(frame: &DataFrame, decimals: Option<usize>) -> Result<String, Error> {
    let write = || {
        let escaped = frame.columns().iter().map(|column| match column.str() {
            Ok(texts) => texts.apply_values(escape_formula).into_column(),
            Err(_) => column.clone(),
        });
        let mut bytes = Vec::new();
        CsvWriter::new(&mut bytes)
            .with_float_precision(decimals)
            .finish(&mut DataFrame::new_infer_height(escaped.collect())?)?;
        PolarsResult::Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    write().map_err(Error::doing("write CSV"))
}

/// Writes CSV with a byte-order mark, without which Excel does not read it as UTF-8.
pub fn csv_file(frame: &DataFrame, size: Size) -> Result<String, Error> {
    let decimals = (size == Size::Large).then_some(LARGE_DECIMALS);
    Ok(format!("\u{feff}{}", csv_with_decimals(frame, decimals)?))
}

/// Puts an apostrophe before text that starts like a formula, which a spreadsheet would otherwise
/// run.
fn escape_formula(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula && text.parse::<i64>().is_err() { format!("'{text}").into() } else { text.into() }
}

/// Writes through `polars_parquet`, since polars' `parquet` feature would compile five codecs.
pub fn write_parquet(frame: &DataFrame, path: &Path) -> Result<(), Error> {
    // The newest level declares text as Arrow's string views, which pyarrow cannot filter or sort.
    let level = CompatLevel::oldest();
    let schema = frame.schema().to_arrow(level);
    let options = WriteOptions {
        statistics: StatisticsOptions::default(),
        version: Version::V1,
        compression: CompressionOptions::Snappy,
        data_page_size: None,
    };
    let write = || {
        let mut writer = FileWriter::try_new(File::create(path)?, schema, options)?;
        for batch in frame.clone().rechunk_mut().iter_chunks(level, false) {
            let fields = writer.parquet_schema().fields().to_vec();
            let encodings = fields.iter().map(|_| vec![Encoding::Plain]).collect();
            writer
                .write(batch.height() as u64, row_group_iter(batch, encodings, fields, options))?;
        }
        writer.end(None)
    };
    write().map(drop).map_err(Error::doing("write Parquet"))
}

/// A table's cells as a frame of text.
pub fn text_frame(table: &Table) -> Result<DataFrame, Error> {
    let mut columns = Columns::of(&table.rows);
    for (at, heading) in table.headings.iter().enumerate() {
        columns = columns.text(heading, |row| Some(&row[at].text).filter(|text| !text.is_empty()));
    }
    columns.frame()
}
