//! A matrix of scores, such as every build's against every other.

use std::collections::HashMap;

use plotters::prelude::*;

use super::canvas::{BLUE, Canvas, DrawResult, GREY, INK, LabelStyle, ORANGE};
use crate::report::figures;
use crate::stats::Estimate;

const GAP: i32 = 10;
const LEGEND_WIDTH: i32 = 300;
const LEGEND_HEIGHT: i32 = 58;
/// The smallest cells that hold a score with its interval, and a score alone.
const CELL_WITH_INTERVAL: i32 = 48;
const CELL_WITH_SCORE: i32 = 30;

/// A heat map of scores.
pub struct Heatmap {
    rows: Vec<String>,
    columns: Vec<String>,
    /// Each score, with its row and its column.
    scores: Vec<((i32, i32), Estimate)>,
    /// The row and the column of a cell to outline.
    marked: Option<(i32, i32)>,
    /// What the two ends of the scale mean.
    ends: [&'static str; 2],
    cell: i32,
    text: LabelStyle,
}

impl Heatmap {
    /// Every build against every other. `scores` has each pair once, with the first one's score.
    pub fn of_matchups(
        names: &[String],
        scores: impl Iterator<Item = ([String; 2], Estimate)>,
    ) -> Heatmap {
        let ranks: HashMap<&String, i32> = names.iter().zip(0..).collect();
        let both_ways = |(pair, score): ([String; 2], Estimate)| {
            let [a, b] = pair.map(|name| ranks[&name]);
            [((a, b), score), ((b, a), score.complement())]
        };
        Heatmap::new(
            names,
            names,
            scores.flat_map(both_ways).collect(),
            ["0: row loses", "100: row wins"],
        )
    }

    /// A score for each pair of values, row by row. `marked` is the place of one among the scores.
    pub fn of_grid(
        rows: &[String],
        columns: &[String],
        scores: &[Estimate],
        marked: Option<usize>,
    ) -> Heatmap {
        let place = |at: usize| ((at / columns.len()) as i32, (at % columns.len()) as i32);
        let scores = scores.iter().enumerate().map(|(at, &score)| (place(at), score)).collect();
        Heatmap { marked: marked.map(place), ..Heatmap::new(rows, columns, scores, ["0", "100"]) }
    }

    fn new(
        rows: &[String],
        columns: &[String],
        scores: Vec<((i32, i32), Estimate)>,
        ends: [&'static str; 2],
    ) -> Heatmap {
        let cell = match rows.len().max(columns.len()) {
            0..=6 => 80,
            7..=20 => CELL_WITH_INTERVAL + 4,
            21..=60 => CELL_WITH_SCORE + 2,
            _ => 14,
        };
        let text = LabelStyle::sized(cell.min(16));
        let [rows, columns] =
            [rows, columns].map(|it| it.iter().map(|label| text.shorten(label)).collect());
        Heatmap { rows, columns, scores, marked: None, ends, cell, text }
    }

    /// Whether the labels of the columns fit above them lying flat.
    fn has_flat_headings(&self) -> bool {
        self.text.widest(&self.columns) + GAP <= self.cell
    }

    /// The top left corner of the cells.
    fn corner(&self) -> (i32, i32) {
        let [left, top] = [&self.rows, &self.columns].map(|labels| self.text.widest(labels) + GAP);
        (left, if self.has_flat_headings() { 2 * GAP + 4 } else { top })
    }

    pub fn size(&self) -> (i32, i32) {
        let (left, top) = self.corner();
        let [height, width] = [&self.rows, &self.columns].map(|it| self.cell * it.len() as i32);
        (left + width.max(LEGEND_WIDTH + 2 * GAP), top + height + LEGEND_HEIGHT)
    }

    pub fn draw<B: DrawingBackend>(&self, canvas: &Canvas<B>) -> DrawResult<B> {
        let (left, top) = self.corner();
        let cell = self.cell;
        for (at, label) in (0..).zip(&self.rows) {
            self.text.flush_right().draw(
                canvas,
                label,
                (left - GAP, top + at * cell + cell / 2),
            )?;
        }
        let heading =
            if self.has_flat_headings() { self.text.centred() } else { self.text.upright() };
        for (at, label) in (0..).zip(&self.columns) {
            heading.draw(canvas, label, (left + at * cell + cell / 2, top - GAP))?;
        }
        for &((row, column), score) in &self.scores {
            let (x, y) = (left + column * cell, top + row * cell);
            let CellColors { fill, ink } = CellColors::of(score.value);
            canvas.draw(&Rectangle::new(
                [(x + 1, y + 1), (x + cell - 1, y + cell - 1)],
                fill.filled(),
            ))?;
            if self.marked == Some((row, column)) {
                canvas.draw(&Rectangle::new(
                    [(x + 2, y + 2), (x + cell - 2, y + cell - 2)],
                    INK.stroke_width(3),
                ))?;
            }
            let (x, y) = (x + cell / 2, y + cell / 2);
            if cell >= CELL_WITH_INTERVAL {
                LabelStyle::BODY.colored(ink).centred().draw(
                    canvas,
                    &figures::cell_rate(score),
                    (x, y - 8),
                )?;
                let half_width = figures::cell_reach(score);
                LabelStyle::sized(13).colored(ink).centred().draw(
                    canvas,
                    &half_width,
                    (x, y + 10),
                )?;
            } else if cell >= CELL_WITH_SCORE {
                LabelStyle::sized(14).colored(ink).centred().draw(
                    canvas,
                    &(figures::rate_in_points(score.value, 0) + figures::cell_mark(score)),
                    (x, y),
                )?;
            } else if score.is_unsettled {
                self.text.colored(ink).centred().draw(canvas, figures::cell_mark(score), (x, y))?;
            }
        }
        draw_legend(canvas, self.ends, (left, top + cell * self.rows.len() as i32 + 20))
    }
}

fn draw_legend<B: DrawingBackend>(
    canvas: &Canvas<B>,
    [low, high]: [&str; 2],
    (left, top): (i32, i32),
) -> DrawResult<B> {
    const STEPS: i32 = 50;
    let step = LEGEND_WIDTH / STEPS;
    for at in 0..STEPS {
        let color = shade(f64::from(at) / f64::from(STEPS - 1));
        canvas.draw(&Rectangle::new(
            [(left + at * step, top), (left + (at + 1) * step, top + 14)],
            color.filled(),
        ))?;
    }
    let text = LabelStyle::sized(14).colored(GREY);
    text.draw(canvas, low, (left, top + 28))?;
    text.centred().draw(canvas, "50", (left + LEGEND_WIDTH / 2, top + 28))?;
    text.flush_right().draw(canvas, high, (left + LEGEND_WIDTH, top + 28))
}

/// The colours of one cell of a matrix of scores.
pub struct CellColors {
    pub fill: RGBColor,
    /// The colour of text that can be read on the fill.
    pub ink: RGBColor,
}

impl CellColors {
    pub fn of(score: f64) -> CellColors {
        /// Above this score the blue is too dark for dark text.
        const DARK_FILL: f64 = 0.88;
        CellColors { fill: shade(score), ink: if score > DARK_FILL { WHITE } else { INK } }
    }
}

fn shade(score: f64) -> RGBColor {
    let (RGBColor(red, green, blue), depth) =
        if score < 0.5 { (ORANGE, 1.0 - 2.0 * score) } else { (BLUE, 2.0 * score - 1.0) };
    let blend = |channel: u8| (244.0 + (f64::from(channel) - 244.0) * depth) as u8;
    RGBColor(blend(red), blend(green), blend(blue))
}
