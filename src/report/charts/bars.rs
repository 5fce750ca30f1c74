//! Horizontal bars with whiskers: a name on the left of each, and its figure on the right.

use plotters::prelude::*;

use super::canvas::{
    Canvas, DrawResult, FAINT, GREY, INK, LIGHT_BLUE, LabelStyle, ORANGE, tick, whisker,
};
use crate::report::figures;
use crate::stats::Estimate;

const ROW: i32 = 28;
const PLOT_WIDTH: i32 = 520;
const AXIS_HEIGHT: i32 = 52;
const GAP: i32 = 12;

/// One bar of a bar chart.
pub struct ChartBar {
    pub label: String,
    pub value: f64,
    pub interval: Option<Estimate>,
    pub figure: String,
    /// An earlier value, which is drawn as a diamond.
    pub mark: Option<f64>,
}

/// A chart of horizontal bars.
pub struct BarChart {
    bars: Vec<ChartBar>,
    axis: String,
    are_rates: bool,
}

impl BarChart {
    /// Draws rates on an axis from 0 to 100%, with a line at even chances.
    pub fn of_rates(bars: Vec<ChartBar>, axis: &str) -> BarChart {
        BarChart { are_rates: true, ..BarChart::of_amounts(bars, axis) }
    }

    /// Draws differences of rates, in points either side of 0.
    pub fn of_gains(gains: impl IntoIterator<Item = (String, Estimate)>) -> BarChart {
        let bar = |(label, gain): (String, Estimate)| {
            let interval = gain.per(0.01);
            ChartBar {
                label,
                value: 100.0 * gain.value,
                interval,
                figure: figures::points(gain),
                mark: None,
            }
        };
        BarChart::of_amounts(gains.into_iter().map(bar).collect(), "Points of win rate")
    }

    pub fn of_amounts(mut bars: Vec<ChartBar>, axis: &str) -> BarChart {
        for bar in &mut bars {
            bar.label = LabelStyle::BODY.shorten(&bar.label);
        }
        BarChart { bars, axis: axis.to_owned(), are_rates: false }
    }

    fn label_width(&self) -> i32 {
        LabelStyle::BODY.widest(self.bars.iter().map(|bar| &bar.label)) + GAP
    }

    fn figure_width(&self) -> i32 {
        LabelStyle::BODY.widest(self.bars.iter().map(|bar| &bar.figure)) + GAP
    }

    pub fn size(&self) -> (i32, i32) {
        let height =
            if self.bars.is_empty() { 0 } else { ROW * self.bars.len() as i32 + AXIS_HEIGHT };
        (self.label_width() + PLOT_WIDTH + self.figure_width(), height)
    }

    pub fn draw<B: DrawingBackend>(&self, canvas: &Canvas<B>) -> DrawResult<B> {
        let Some(longest) = self.bars.iter().map(|bar| bar.value).reduce(f64::max) else {
            return Ok(());
        };
        let furthest = self
            .bars
            .iter()
            .filter_map(|bar| bar.interval)
            .map(|interval| interval.high)
            .fold(longest, f64::max);
        let lows = self.bars.iter().filter_map(|bar| bar.interval).map(|interval| interval.low);
        let start = 1.03 * lows.fold(0.0, f64::min);
        let end = if self.are_rates { 1.0 } else { (1.03 * furthest.max(0.0)).max(start + 1e-3) };
        let rows = self.bars.len() as f64;
        let left = self.label_width();
        let mut chart = ChartBuilder::on(canvas)
            .margin_left(left)
            .margin_right(self.figure_width())
            .x_label_area_size(AXIS_HEIGHT)
            .build_cartesian_2d(start..end, -rows..0.0)?;
        let label = |x: &f64| match self.are_rates {
            true => format!("{:.0}%", 100.0 * x),
            false => tick(*x),
        };
        chart
            .configure_mesh()
            .disable_y_mesh()
            .x_labels(if self.are_rates { 11 } else { 8 })
            .max_light_lines(0)
            .bold_line_style(FAINT)
            .axis_style(GREY)
            .label_style(LabelStyle::BODY.colored(GREY).style())
            .x_label_formatter(&label)
            .x_desc(&self.axis)
            .draw()?;

        let (width, _) = canvas.dim_in_pixel();
        for (row, bar) in self.bars.iter().enumerate() {
            let middle = -(row as f64) - 0.5;
            let plot = chart.plotting_area();
            plot.draw(&Rectangle::new(
                [(0.0, middle - 0.34), (bar.value, middle + 0.34)],
                LIGHT_BLUE.filled(),
            ))?;
            if let Some(Estimate { low, high, .. }) = bar.interval {
                plot.draw(&PathElement::new(whisker(low, high, middle, 0.2), INK))?;
            }
            if let Some(mark) = bar.mark {
                let diamond = Polygon::new([(-7, 0), (0, -7), (7, 0), (0, 7)], ORANGE.filled());
                plot.draw(&(EmptyElement::at((mark, middle)) + diamond))?;
            }
            let y = chart.backend_coord(&(0.0, middle)).1 - canvas.get_base_pixel().1;
            LabelStyle::BODY.flush_right().draw(canvas, &bar.label, (left - GAP, y))?;
            LabelStyle::BODY.flush_right().draw(canvas, &bar.figure, (width as i32, y))?;
        }
        let even = if self.are_rates { 0.5 } else { 0.0 };
        chart.plotting_area().draw(&PathElement::new([(even, 0.0), (even, -rows)], GREY))
    }
}
