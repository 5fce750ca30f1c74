//! Scores along a row of values, each line named at its end.

use plotters::prelude::*;

use super::canvas::{Canvas, DrawResult, FAINT, GREY, LabelStyle, SERIES, whisker};
use crate::stats::{Estimate, sort_descending};

const PLOT_WIDTH: i32 = 720;
const PLOT_HEIGHT: i32 = 460;
const LABEL_HEIGHT: i32 = 18;
const AXIS_HEIGHT: i32 = 56;
const GAP: i32 = 22;

/// One named line of a line chart.
pub struct ChartLine {
    pub label: String,
    pub scores: Vec<Estimate>,
}

/// A chart of scores along a row of values.
pub struct LineChart {
    lines: Vec<ChartLine>,
    values: Vec<String>,
    axis: String,
    /// The name of the vertical axis, unless it shows scores.
    share_axis: Option<&'static str>,
    /// The value to mark as the present one.
    present: Option<usize>,
}

impl LineChart {
    /// The most lines whose names fit beside the plot.
    pub const MAX_LINES: usize = 14;

    /// Each line has a score for each of the values, of which there is at least one.
    pub fn new(mut lines: Vec<ChartLine>, values: &[String], axis: &str) -> LineChart {
        lines.iter_mut().for_each(|line| line.label = LabelStyle::BODY.shorten(&line.label));
        sort_descending(&mut lines, &|line| line.scores[values.len() - 1].value);
        let values = values.iter().map(|value| LabelStyle::BODY.shorten(value)).collect();
        LineChart {
            lines,
            values,
            axis: LabelStyle::BODY.shorten(axis),
            share_axis: None,
            present: None,
        }
    }

    /// Shows some other share than a score, and so has no line at even chances.
    pub fn of_share(self, axis: &'static str) -> LineChart {
        LineChart { share_axis: Some(axis), ..self }
    }

    pub fn marking(self, present: Option<usize>) -> LineChart {
        LineChart { present, ..self }
    }

    pub fn size(&self) -> (i32, i32) {
        (
            PLOT_WIDTH + GAP + LabelStyle::BODY.widest(self.lines.iter().map(|line| &line.label)),
            PLOT_HEIGHT,
        )
    }

    pub fn draw<B: DrawingBackend>(&self, canvas: &Canvas<B>) -> DrawResult<B> {
        let last = self.values.len() - 1;
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(10)
            .margin_right(canvas.dim_in_pixel().0 as i32 - PLOT_WIDTH)
            .x_label_area_size(AXIS_HEIGHT)
            .y_label_area_size(72)
            .build_cartesian_2d(-0.4..last as f64 + 0.4, 0.0..1.0)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .x_labels(0)
            .y_labels(11)
            .max_light_lines(0)
            .bold_line_style(FAINT)
            .axis_style(GREY)
            .label_style(LabelStyle::BODY.colored(GREY).style())
            .y_label_formatter(&|score| format!("{:.0}%", 100.0 * score))
            .x_desc(&self.axis)
            .y_desc(self.share_axis.unwrap_or("Score"))
            .draw()?;
        let plot = chart.plotting_area();
        let base = canvas.get_base_pixel();
        let pixel = |at: (f64, f64)| {
            (chart.backend_coord(&at).0 - base.0, chart.backend_coord(&at).1 - base.1)
        };
        let room = (pixel((1.0, 0.0)).0 - pixel((0.0, 0.0)).0).max(1);
        let stride = 1 + (LabelStyle::BODY.widest(&self.values) + 8) / room;
        for (at, value) in self.values.iter().enumerate().step_by(stride as usize) {
            let (x, y) = pixel((at as f64, 0.0));
            LabelStyle::BODY.colored(GREY).centred().draw(canvas, value, (x, y + 16))?;
        }
        if self.share_axis.is_none() {
            plot.draw(&PathElement::new([(-0.4, 0.5), (last as f64 + 0.4, 0.5)], GREY))?;
        }
        if let Some(at) = self.present.map(|at| at as f64) {
            plot.draw(&PathElement::new([(at, 0.0), (at, 1.0)], GREY.mix(0.25).stroke_width(8)))?;
            let (x, y) = pixel((at, 1.0));
            LabelStyle::BODY.colored(GREY).draw(canvas, "now", (x + 8, y + 12))?;
        }

        let mut highest = 10;
        for ((rank, line), color) in (0..).zip(&self.lines).zip(SERIES.iter().cycle()) {
            let points = || (0..).map(f64::from).zip(&line.scores);
            let path: Vec<_> = points().map(|(x, score)| (x, score.value)).collect();
            plot.draw(&PathElement::new(path, color.stroke_width(2)))?;
            for (x, score) in points() {
                let cap = if score.low < score.high { 4.0 / f64::from(room) } else { 0.0 };
                plot.draw(&PathElement::new(
                    whisker(score.low, score.high, x, cap).map(|(y, x)| (x, y)),
                    color,
                ))?;
                if score.is_unsettled {
                    plot.draw(&Circle::new((x, score.value), 5, WHITE.filled()))?;
                    plot.draw(&Circle::new((x, score.value), 5, color.stroke_width(2)))?;
                } else {
                    plot.draw(&Circle::new((x, score.value), 3, color.filled()))?;
                }
            }
            // Each name leaves room for those below it.
            let end = pixel((last as f64, line.scores[last].value));
            let lowest =
                PLOT_HEIGHT - AXIS_HEIGHT - LABEL_HEIGHT * (self.lines.len() as i32 - 1 - rank);
            let y = end.1.min(lowest).max(highest);
            canvas.draw(&PathElement::new(
                [(end.0 + 6, end.1), (PLOT_WIDTH + GAP - 4, y)],
                color.mix(0.35),
            ))?;
            LabelStyle::BODY.draw(canvas, &line.label, (PLOT_WIDTH + GAP, y))?;
            highest = y + LABEL_HEIGHT;
        }
        Ok(())
    }
}
