//! The charts. Each works out its own size from its labels, so that none is clipped.

mod bars;
mod canvas;
pub mod fights;
mod lengths;
mod lines;
mod matrix;
mod scatter;

use std::path::Path;

use plotters::prelude::*;

use crate::Error;
use crate::text::printable;
pub use bars::{BarChart, ChartBar};
pub use canvas::hex;
use canvas::{Canvas, DrawResult, LabelStyle, MARGIN};
use lengths::LengthHistogram;
pub use lines::{ChartLine, LineChart};
pub use matrix::{CellColors, Heatmap};
pub use scatter::{Hotspot, ScatterPlot, ScatterPoint};

/// The room for the title and the line under it.
const HEADER: i32 = 84;

/// A plot with a title and a subtitle, which can be drawn as SVG or PNG.
pub struct Chart {
    title: String,
    subtitle: String,
    plot: Plot,
}

/// The body of a chart.
pub enum Plot {
    Heatmap(Heatmap),
    Bars(BarChart),
    Lengths(LengthHistogram),
    Lines(LineChart),
    Scatter(ScatterPlot),
}

/// A chart that has been drawn as SVG.
pub struct DrawnChart {
    pub title: String,
    pub svg: String,
    /// The height of all that is above the plot itself.
    pub header: i32,
    pub hotspots: Vec<Hotspot>,
}

impl Chart {
    pub fn new(title: impl Into<String>, subtitle: impl Into<String>, plot: Plot) -> Chart {
        Chart { title: title.into(), subtitle: subtitle.into(), plot }
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn svg(&self) -> Result<DrawnChart, Error> {
        let (mut svg, mut hotspots) = (String::new(), Vec::new());
        let canvas = SVGBackend::with_string(&mut svg, self.size()).into_drawing_area();
        self.draw(canvas, &mut hotspots).map_err(Error::doing("draw a chart"))?;
        let svg = printable(&svg).into_owned();
        Ok(DrawnChart {
            title: self.title.clone(),
            svg,
            header: HEADER + scatter::LEGEND_HEIGHT,
            hotspots,
        })
    }

    pub fn write_png(&self, path: &Path) -> Result<(), Error> {
        self.draw(BitMapBackend::new(path, self.size()).into_drawing_area(), &mut Vec::new())
            .map_err(Error::doing("draw a chart"))
    }

    fn size(&self) -> (u32, u32) {
        let (width, height) = match &self.plot {
            Plot::Heatmap(matrix) => matrix.size(),
            Plot::Bars(bars) => bars.size(),
            Plot::Lengths(_) => LengthHistogram::SIZE,
            Plot::Lines(lines) => lines.size(),
            Plot::Scatter(_) => ScatterPlot::SIZE,
        };
        (
            (width
                .max(LabelStyle::BODY.width(&self.subtitle))
                .max(LabelStyle::TITLE.width(&self.title))
                + 2 * MARGIN) as u32,
            (HEADER + height + MARGIN) as u32,
        )
    }

    fn draw<B: DrawingBackend>(
        &self,
        whole: Canvas<B>,
        hotspots: &mut Vec<Hotspot>,
    ) -> DrawResult<B> {
        whole.fill(&WHITE)?;
        LabelStyle::TITLE.draw(&whole, &self.title, (MARGIN, 32))?;
        LabelStyle::BODY.colored(canvas::GREY).draw(&whole, &self.subtitle, (MARGIN, 60))?;
        let area = whole.margin(HEADER, MARGIN, MARGIN, MARGIN);
        match &self.plot {
            Plot::Heatmap(matrix) => matrix.draw(&area)?,
            Plot::Bars(bars) => bars.draw(&area)?,
            Plot::Lengths(lengths) => lengths.draw(&area)?,
            Plot::Lines(lines) => lines.draw(&area)?,
            Plot::Scatter(scatter) => scatter.draw(&area, hotspots)?,
        }
        whole.present()
    }
}
