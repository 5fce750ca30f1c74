//! What each entry gives against what it costs, by category, with names where they fit.

use std::collections::BTreeSet;

use plotters::prelude::*;

use super::canvas::{Canvas, DrawResult, FAINT, GREY, INK, LabelStyle, SERIES, tick};
use crate::stats::{Estimate, sort_descending};

const LABEL: LabelStyle = LabelStyle::sized(14);
const MAX_LABELS: usize = 48;
pub const LEGEND_HEIGHT: i32 = 56;
const RADIUS: i32 = 5;
/// The offsets along the cost axis that points of one cost take in turn.
const JITTER: [f64; 5] = [0.0, 0.12, -0.12, 0.24, -0.24];

/// A position on the canvas, as `(x, y)`.
type Pixel = (i32, i32);

/// One entry of a scatter plot.
pub struct ScatterPoint {
    pub label: String,
    pub category: String,
    pub cost: i16,
    pub worth: Estimate,
    /// Its cost and its worth, in words.
    pub figures: String,
}

/// Where a point was drawn, and what a reader who points at it is told.
pub struct Hotspot {
    pub at: Pixel,
    pub name: String,
    pub category: String,
    pub figures: String,
    pub color: RGBColor,
}

/// A plot of what each entry gives against what it costs.
pub struct ScatterPlot {
    /// The points, with the one that is worth most first.
    points: Vec<ScatterPoint>,
    /// The categories are sorted, so that charts with the same categories give each the same
    /// marker.
    categories: Vec<String>,
    cost_axis: String,
    worth_axis: String,
}

/// A rectangle of the canvas that a label may not cover.
#[derive(Clone, Copy)]
struct PixelRect {
    from: Pixel,
    to: Pixel,
}

impl PixelRect {
    fn around((x, y): Pixel, (across, down): Pixel) -> PixelRect {
        PixelRect { from: (x - across, y - down), to: (x + across, y + down) }
    }

    fn meets(self, other: PixelRect) -> bool {
        self.from.0 < other.to.0
            && other.from.0 < self.to.0
            && self.from.1 < other.to.1
            && other.from.1 < self.to.1
    }

    fn nearest(self, (x, y): Pixel) -> Pixel {
        (x.clamp(self.from.0, self.to.0), y.clamp(self.from.1, self.to.1))
    }
}

impl ScatterPlot {
    pub const SIZE: (i32, i32) = (1080, 740);

    pub fn new(
        mut points: Vec<ScatterPoint>,
        categories: &[&String],
        cost_axis: &str,
        worth_axis: &str,
    ) -> ScatterPlot {
        sort_descending(&mut points, &|point| point.worth.value);
        let categories = BTreeSet::from_iter(categories.iter().map(|&it| it.clone()));
        ScatterPlot {
            points,
            categories: categories.into_iter().collect(),
            cost_axis: cost_axis.to_owned(),
            worth_axis: worth_axis.to_owned(),
        }
    }

    /// The efficient frontier, with the dearest point first. A point is on it if it is clearly
    /// worth something, and is worth more than any point that costs no more.
    fn frontier(&self) -> Vec<usize> {
        let mut frontier: Vec<usize> = Vec::new();
        for (at, point) in self.points.iter().enumerate().filter(|(_, point)| point.worth.low > 0.0)
        {
            if frontier.last().is_none_or(|&last| point.cost < self.points[last].cost) {
                frontier.push(at);
            }
        }
        frontier
    }

    /// Whether the frontier has enough points to be drawn as a line.
    pub fn has_frontier(&self) -> bool {
        self.frontier().len() > 1
    }

    /// Where a point is drawn. Points of one cost are set a little apart, so that they hide each
    /// other less.
    fn place(&self, at: usize) -> (f64, f64) {
        let point = &self.points[at];
        let before = self.points[..at].iter().filter(|other| other.cost == point.cost).count();
        (f64::from(point.cost) + JITTER[before % JITTER.len()], point.worth.value)
    }

    pub fn draw<B: DrawingBackend>(
        &self,
        canvas: &Canvas<B>,
        hotspots: &mut Vec<Hotspot>,
    ) -> DrawResult<B> {
        let (costs, worths) = (
            self.points.iter().map(|it| f64::from(it.cost)),
            self.points.iter().flat_map(|it| [it.worth.low, it.worth.high]),
        );
        let [left, right] =
            [costs.clone().fold(0.0, f64::min) - 0.9, costs.fold(4.0, f64::max) + 0.9];
        let [min, max] = [worths.clone().fold(0.0, f64::min), worths.fold(0.5, f64::max)];
        let [bottom, top] = [min - 0.06 * (max - min), max + 0.08 * (max - min)];
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(LEGEND_HEIGHT)
            .x_label_area_size(52)
            .y_label_area_size(72)
            .build_cartesian_2d(left..right, bottom..top)?;
        chart
            .configure_mesh()
            .x_labels(((right - left) as usize + 1).min(21))
            .max_light_lines(0)
            .bold_line_style(FAINT.mix(0.6))
            .axis_style(GREY)
            .label_style(LabelStyle::BODY.colored(GREY).style())
            .x_label_formatter(&|cost| tick(*cost))
            .y_label_formatter(&|worth| tick(*worth))
            .x_desc(&self.cost_axis)
            .y_desc(&self.worth_axis)
            .draw()?;
        let base = canvas.get_base_pixel();
        let pixel = |at: (f64, f64)| {
            (chart.backend_coord(&at).0 - base.0, chart.backend_coord(&at).1 - base.1)
        };
        canvas.draw(&PathElement::new([pixel((left, 0.0)), pixel((right, 0.0))], GREY))?;
        let spots: Vec<Pixel> = (0..self.points.len()).map(|at| pixel(self.place(at))).collect();
        let frontier: Vec<Pixel> = self.frontier().into_iter().map(|at| spots[at]).collect();
        canvas.draw(&PathElement::new(frontier, INK.mix(0.35).stroke_width(2)))?;

        for (at, point) in self.points.iter().enumerate().rev() {
            let series = self.categories.binary_search(&point.category).unwrap_or(0);
            let ends =
                [point.worth.low, point.worth.high].map(|end| pixel((self.place(at).0, end)));
            canvas.draw(&PathElement::new(ends, SERIES[series % SERIES.len()].mix(0.4)))?;
            draw_marker(canvas, spots[at], series)?;
            hotspots.push(Hotspot {
                at: (spots[at].0 + base.0, spots[at].1 + base.1),
                name: point.label.clone(),
                category: point.category.clone(),
                figures: point.figures.clone(),
                color: SERIES[series % SERIES.len()],
            });
        }
        hotspots.reverse();
        draw_legend(canvas, &self.categories)?;
        self.draw_labels(
            canvas,
            &spots,
            PixelRect { from: pixel((left, top)), to: pixel((right, bottom)) },
        )
    }

    /// Labels the points where there is room. The frontier chooses first, and then the points
    /// furthest from the middle.
    fn draw_labels<B: DrawingBackend>(
        &self,
        canvas: &Canvas<B>,
        spots: &[Pixel],
        plot: PixelRect,
    ) -> DrawResult<B> {
        let Some(middle) = spots.get(spots.len() / 2) else { return Ok(()) };
        let frontier = self.frontier();
        let mut order: Vec<usize> = (0..spots.len()).collect();
        let distance =
            |at: usize| (spots[at].1 - middle.1).abs() + (spots[at].0 - middle.0).abs() / 16;
        sort_descending(&mut order, &|&at| f64::from(distance(at)));
        sort_descending(&mut order, &|at| f64::from(frontier.contains(at)));
        let mut taken: Vec<PixelRect> =
            spots.iter().map(|&spot| PixelRect::around(spot, (RADIUS + 1, RADIUS + 1))).collect();
        for at in order.into_iter().take(MAX_LABELS) {
            let label = LABEL.shorten(&self.points[at].label);
            let (x, y) = spots[at];
            let half = (LABEL.width(&label) / 2 + 2, 8);
            let centres = [9, 18, 30, 44].into_iter().flat_map(|gap: i32| {
                let (aside, above) = (half.0 + gap, half.1 + gap - 2);
                [
                    (aside, 0),
                    (-aside, 0),
                    (0, -above),
                    (aside, -gap),
                    (-aside, -gap),
                    (0, above),
                    (aside, gap),
                    (-aside, gap),
                ]
            });
            let is_free = |&centre: &Pixel| {
                let patch = PixelRect::around(centre, half);
                plot.nearest(patch.from) == patch.from
                    && plot.nearest(patch.to) == patch.to
                    && !taken.iter().any(|other| other.meets(patch))
            };
            let Some(centre) = centres.map(|(across, down)| (x + across, y + down)).find(is_free)
            else {
                continue;
            };
            let patch = PixelRect::around(centre, half);
            canvas.draw(&Rectangle::new([patch.from, patch.to], WHITE.mix(0.7).filled()))?;
            canvas.draw(&PathElement::new([(x, y), patch.nearest((x, y))], GREY))?;
            LABEL.centred().draw(canvas, &label, centre)?;
            taken.push(patch);
        }
        Ok(())
    }
}

/// Shapes and colours run in cycles of different lengths, so no two series have both alike.
fn draw_marker<B: DrawingBackend>(
    canvas: &Canvas<B>,
    (x, y): Pixel,
    series: usize,
) -> DrawResult<B> {
    let style = SERIES[series % SERIES.len()].filled();
    let wide = RADIUS + 1;
    match series % 4 {
        0 => canvas.draw(&Circle::new((x, y), RADIUS, style)),
        1 => canvas.draw(&TriangleMarker::new((x, y), wide, style)),
        2 => canvas.draw(&Rectangle::new([(x - 4, y - 4), (x + 4, y + 4)], style)),
        _ => canvas.draw(&Polygon::new(
            [(x - wide, y), (x, y - wide), (x + wide, y), (x, y + wide)],
            style,
        )),
    }
}

fn draw_legend<B: DrawingBackend>(canvas: &Canvas<B>, categories: &[String]) -> DrawResult<B> {
    let (mut x, mut y) = (RADIUS + 1, 10);
    for (series, category) in categories.iter().enumerate() {
        let width = LabelStyle::BODY.width(category) + 36;
        if x + width > ScatterPlot::SIZE.0 {
            (x, y) = (RADIUS + 1, y + 22);
        }
        draw_marker(canvas, (x, y), series)?;
        LabelStyle::BODY.draw(canvas, category, (x + 12, y))?;
        x += width;
    }
    Ok(())
}
