//! The fonts and colours that the charts share.

use std::sync::Once;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthChar;

/// An area to draw on, addressed in pixels.
pub type Canvas<B> = DrawingArea<B, Shift>;
/// The result of drawing on a canvas.
pub type DrawResult<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

pub const MARGIN: i32 = 24;
/// The room for a label. A longer one loses its middle.
const WIDEST_LABEL: i32 = 340;

// Blue against orange, after Okabe and Ito, stays distinct under every common colour blindness.
pub const BLUE: RGBColor = RGBColor(0, 114, 178);
pub const LIGHT_BLUE: RGBColor = RGBColor(126, 184, 222);
pub const ORANGE: RGBColor = RGBColor(213, 94, 0);
/// More of Okabe and Ito's colours, for telling series apart. Grey replaces their yellow, which is
/// too faint on white.
pub const SERIES: [RGBColor; 7] = [
    BLUE,
    ORANGE,
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    GREY,
];
pub const INK: RGBColor = RGBColor(25, 25, 25);
pub const GREY: RGBColor = RGBColor(95, 95, 95);
pub const FAINT: RGBColor = RGBColor(225, 225, 225);

/// Text is measured in DejaVu Sans, which is wider than the fonts that a viewer may put in its place.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

fn register_font() {
    static REGISTERED: Once = Once::new();
    // The error is dropped because drawing reports an unreadable font anyway.
    REGISTERED.call_once(|| {
        drop(plotters::style::register_font(FAMILY, FontStyle::Normal, dejavu::sans::regular()))
    });
}

/// A colour as CSS writes it.
pub fn hex(RGBColor(red, green, blue): RGBColor) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// An axis's number, without the noise of floating point.
pub fn tick(value: f64) -> String {
    ((value * 1e6).round() / 1e6 + 0.0).to_string()
}

/// A line from `low` to `high` at height `at`, with a cap across each end.
pub fn whisker(low: f64, high: f64, at: f64, cap: f64) -> [(f64, f64); 6] {
    [(low, at - cap), (low, at + cap), (low, at), (high, at), (high, at + cap), (high, at - cap)]
}

/// The size, colour and placement of some text.
#[derive(Clone, Copy)]
pub struct LabelStyle {
    size: i32,
    color: RGBColor,
    anchor: HPos,
    is_upright: bool,
}

impl LabelStyle {
    pub const TITLE: LabelStyle = LabelStyle::sized(26);
    pub const BODY: LabelStyle = LabelStyle::sized(16);

    pub const fn sized(size: i32) -> LabelStyle {
        LabelStyle { size, color: INK, anchor: HPos::Left, is_upright: false }
    }

    pub fn colored(self, color: RGBColor) -> LabelStyle {
        LabelStyle { color, ..self }
    }

    pub fn centred(self) -> LabelStyle {
        LabelStyle { anchor: HPos::Center, ..self }
    }

    /// Makes the text end at the point where it is drawn.
    pub fn flush_right(self) -> LabelStyle {
        LabelStyle { anchor: HPos::Right, ..self }
    }

    /// Makes the text read from the bottom up.
    pub fn upright(self) -> LabelStyle {
        LabelStyle { is_upright: true, ..self }
    }

    pub fn style(self) -> TextStyle<'static> {
        register_font();
        (FAMILY, self.size).into_font().color(&self.color)
    }

    pub fn width(self, text: &str) -> i32 {
        // The font has no Chinese or Japanese, whose characters a viewer draws a full em wide.
        let (wide, narrow): (String, String) = text.chars().partition(|c| c.width() == Some(2));
        let measured = self.style().font.box_size(&narrow).map_or(0, |(width, _)| width as i32);
        measured + wide.chars().count() as i32 * self.size
    }

    pub fn widest<'a>(self, texts: impl IntoIterator<Item = &'a String>) -> i32 {
        texts.into_iter().map(|text| self.width(text)).max().unwrap_or(0)
    }

    /// Shortens a label that is too wide. It cuts from the middle, since similar names tend to
    /// differ at one end.
    pub fn shorten(self, label: &str) -> String {
        let characters: Vec<char> = label.chars().collect();
        let cut = |kept: usize| -> String {
            characters[..kept]
                .iter()
                .chain(&['…'])
                .chain(&characters[characters.len() - kept..])
                .collect()
        };
        let mut versions =
            std::iter::once(label.to_owned()).chain((0..characters.len() / 2).rev().map(cut));
        versions.find(|version| self.width(version) <= WIDEST_LABEL).unwrap_or_default()
    }

    /// Draws text so that `at` is level with the middle of the letters.
    pub fn draw<B: DrawingBackend>(
        self,
        canvas: &Canvas<B>,
        text: &str,
        at: (i32, i32),
    ) -> DrawResult<B> {
        let style = self.style().pos(Pos::new(self.anchor, VPos::Center));
        let turn = if self.is_upright { FontTransform::Rotate270 } else { FontTransform::None };
        canvas.draw_text(text, &style.transform(turn), at)
    }
}
