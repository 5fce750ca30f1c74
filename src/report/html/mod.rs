//! The report as one HTML page that needs no other file.
//!
//! The templates escape all that they are given, except the style sheet, the script and the charts.
//! Escaping lets control characters through, so text that does not come from a `Page` must go
//! through `printable`.

mod explorer;
mod figure;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::cell::{Cell, CellKind};
use super::charts::DrawnChart;
use super::page::{Inline, Page, PagePart, Table};
use crate::text::printable;
use crate::tournament::Results;
use explorer::Explorer;
pub use explorer::{MAX_DETAILS, MAX_SAMPLES};

/// With more character sheets than this, each starts folded.
const MAX_OPEN_SHEETS: usize = 2;
const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("script.js");
const CONTENT_SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The element that a page's headings become.
#[derive(Clone, Copy)]
enum HeadingLevel {
    H2,
    H3,
}

/// Lays out the page's findings, the matrix of `results` if there are any, the rest of the page, the
/// charts, the character sheets and `ending`, in that order.
pub fn document(
    page: &Page,
    results: Option<&Results>,
    charts: &[DrawnChart],
    sheets: &[Page],
    ending: &Page,
) -> String {
    let (title, parts) = match page.parts.as_slice() {
        [PagePart::Heading(title), rest @ ..] => (title.as_str(), rest),
        parts => ("", parts),
    };
    let (findings, rest) = parts.split_at(parts.len().min(1));
    let document = html! {
        (DOCTYPE) "\n"
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                title { (title) " | randori" } "\n"
                style { "\n" (PreEscaped(STYLE)) }
            }
            body {
                main {
                    h1 { (title) } "\n"
                    (render(findings, HeadingLevel::H2))
                    @if let Some(results) = results { (Explorer(results)) }
                    (render(rest, HeadingLevel::H2))
                    h2 { "Charts" } "\n"
                    @for chart in charts { (figure::figure(chart)) "\n" }
                    @if !sheets.is_empty() { h2 { "Character sheets" } "\n" }
                    @for sheet in sheets {
                        details open[sheets.len() <= MAX_OPEN_SHEETS] {
                            summary { (sheet.title()) }
                            (render(&sheet.parts[1..], HeadingLevel::H3))
                        }
                        "\n"
                    }
                    (render(&ending.parts, HeadingLevel::H2))
                }
                script { "\n" (PreEscaped(SCRIPT)) }
            }
        }
        "\n"
    };
    document.into_string()
}

/// Each part ends its line, so that two versions of a report can be compared with `diff`.
fn render(parts: &[PagePart], level: HeadingLevel) -> Markup {
    html! {
        @for part in parts { (render_part(part, level)) "\n" }
    }
}

fn render_part(part: &PagePart, level: HeadingLevel) -> Markup {
    match part {
        PagePart::Heading(text) => match level {
            HeadingLevel::H2 => html! { h2 { (text) } },
            HeadingLevel::H3 => html! { h3 { (text) } },
        },
        PagePart::Paragraph(text) => html! {
            p {
                @for inline in &text.0 {
                    @match inline {
                        Inline::Text(text) => { (text) }
                        Inline::Code(code) => { code { (code) } }
                    }
                }
            }
        },
        PagePart::Findings(sentences) => html! {
            ul.findings { @for sentence in sentences { li { (sentence) } } }
        },
        PagePart::Outline(items) => html! {
            ul.outline { @for item in items { li class={ "d" (item.depth) } { (item.text) } } }
        },
        PagePart::Fields(fields) => {
            html! { @for (label, text) in fields { p { b { (label) ": " } (text) } } }
        }
        PagePart::Code(text) => html! { pre { (text) } },
        PagePart::Table(table) => render_table(table),
        PagePart::Rest { count, parts } => html! {
            details { summary { "And " (count) " more" } (render(parts, level)) }
        },
        PagePart::Image { title, file } => html! { p { a href=(printable(file)) { (title) } } },
    }
}

fn render_table(table: &Table) -> Markup {
    let class_of = |column: usize| table.holds_figures(column).then_some("n");
    let classes: Vec<Option<&str>> = (0..table.headings.len()).map(class_of).collect();
    html! {
        div.scrolls {
            table.sortable {
                thead {
                    tr {
                        @for (heading, class) in table.headings.iter().zip(&classes) {
                            th class=[class] { button { (heading) } }
                        }
                    }
                }
                tbody {
                    "\n"
                    @for row in &table.rows {
                        tr {
                            @for (cell, class) in row.iter().zip(&classes) {
                                td class=[class] data-value=[sort_value(cell)] { (cell.text) }
                            }
                        }
                        "\n"
                    }
                }
            }
        }
    }
}

/// The number by which the script sorts a cell. It is rounded to keep the page small.
fn sort_value(cell: &Cell) -> Option<f64> {
    match cell.kind {
        CellKind::Figure(value) => Some((value * 1e6).round() / 1e6),
        CellKind::Text | CellKind::Missing => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::page::RichText;

    fn html_of(page: &Page) -> String {
        render(&page.parts, HeadingLevel::H2).into_string()
    }

    #[test]
    fn a_name_is_escaped_and_never_set_as_code() {
        let mut page = Page::default();
        page.rich_paragraph(RichText::default().text("`<b>`\u{1b} & ").code("duel"));
        assert_eq!(html_of(&page), "<p>`&lt;b&gt;`\u{fffd} &amp; <code>duel</code></p>\n");
    }

    #[test]
    fn only_a_figure_has_a_value_to_sort_by() {
        let mut page = Page::default();
        let row = [Cell::text("300"), Cell::count(1200), Cell::undefined()];
        page.table(Table::new(["Build", "Wins", "Gain"], [row]));
        let cells =
            r#"<td>300</td><td class="n" data-value="1200">1,200</td><td class="n">n/a</td>"#;
        assert!(html_of(&page).contains(cells), "{}", html_of(&page));
    }
}
