//! The matrix of scores whose cells open their matchups.

use std::collections::HashMap;

use maud::{Markup, Render, html};

use super::{HeadingLevel, render};
use crate::report::charts::{CellColors, hex};
use crate::report::page::RichText;
use crate::report::{Page, duel, figures, play, profile};
use crate::stats::Estimate;
use crate::tactics::Side;
use crate::text::printable;
use crate::tournament::{Matchup, Results};

/// A run with more matchups than this shows no typical fights, so that its page opens quickly.
pub const MAX_SAMPLES: usize = 200;
/// A run with more matchups than this shows no tables of maneuvers either.
pub const MAX_DETAILS: usize = 1000;

/// The matrix of a run's scores, and a hidden page for each matchup.
pub struct Explorer<'a>(pub &'a Results);

/// One cell of the matrix.
struct MatrixCell {
    /// The index of the matchup that it opens.
    matchup: usize,
    /// The score of the row's build.
    score: Estimate,
}

impl Render for Explorer<'_> {
    /// The matchups are most of a large report, so each goes straight into the document's buffer.
    fn render_to(&self, buffer: &mut String) {
        let Explorer(results) = self;
        matrix(results).render_to(buffer);
        let cost_unit =
            (results.matchups.len() <= MAX_DETAILS).then_some(results.setup.terms.cost_unit);
        for (number, matchup) in results.matchups.iter().enumerate() {
            let page = matchup_page(matchup, cost_unit);
            let template = html! {
                template id={ "m" (number) } { (render(&page.parts, HeadingLevel::H3)) } "\n"
            };
            template.render_to(buffer);
        }
    }
}

fn matrix(results: &Results) -> Markup {
    let mut rows: HashMap<String, HashMap<String, MatrixCell>> = HashMap::new();
    for (number, matchup) in results.matchups.iter().enumerate() {
        for side in Side::BOTH {
            let cell = MatrixCell { matchup: number, score: matchup.score(side) };
            rows.entry(matchup.label(side)).or_default().insert(matchup.label(side.other()), cell);
        }
    }
    let names = || results.standings.iter().map(|standing| &standing.name);
    let cell = |row: &String, column: &String| rows.get(row)?.get(column);
    let legend = figures::cell_legend(results.matchups.iter().map(|it| it.score_a));
    html! {
        h2 { "Matchups" } "\n"
        p { "The row's score against the column, in percent. Choose a cell to open its matchup." (legend) }
        "\n"
        div.scrolls {
            table.matrix {
                thead { tr { td {} @for name in names() { th { span { (printable(name)) } } } } }
                tbody {
                    "\n"
                    @for row in names() {
                        tr {
                            th { (printable(row)) }
                            @for column in names() {
                                td { @if let Some(cell) = cell(row, column) { (cell.button()) } }
                            }
                        }
                        "\n"
                    }
                }
            }
        }
        dialog aria-label="Matchup" { form method="dialog" { button { "Close" } } div {} }
        "\n"
    }
}

impl MatrixCell {
    fn button(&self) -> Markup {
        let CellColors { fill, ink } = CellColors::of(self.score.value);
        let style = format!("background:{};color:{}", hex(fill), hex(ink));
        html! {
            button data-opens={ "m" (self.matchup) } style=(style) {
                (figures::cell_rate(self.score))
                small { (figures::cell_reach(self.score)) }
            }
        }
    }
}

/// The page lists the maneuvers only if it is given `cost_unit`, the game's word for an action's cost.
fn matchup_page(matchup: &Matchup, cost_unit: Option<&str>) -> Page {
    let mut page = Page::default();
    page.heading(format!("{} against {}", matchup.label(Side::A), matchup.label(Side::B)));
    page.paragraph(duel::verdict(matchup));
    play::list_flags(&mut page, matchup);
    if let Some(cost_unit) = cost_unit {
        duel::show_maneuvers(&mut page, matchup, cost_unit);
        profile::show_profiles(&mut page, matchup);
    }
    let fight = matchup.replays.typical.fight;
    let replay = format!("replay --fight {fight}");
    if matchup.typical_log.is_empty() {
        let start = RichText::default().code("duel").text(" has the rest, and ");
        page.rich_paragraph(start.code(replay).text(" a typical fight."));
        return page;
    }
    page.heading(format!("A typical fight: number {fight}"));
    page.fight_log(&matchup.typical_log);
    page.rich_paragraph(RichText::default().code(replay).text(" tells all of it."));
    page
}
