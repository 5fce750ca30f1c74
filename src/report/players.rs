//! Several kinds of player side by side, and what holds only for some of them.

use polars::frame::DataFrame;

use super::figures::whole_percent;
use super::kind::JUNIT;
use super::{Cell, Json, NamedArtefact, Page, Report, Table};
use crate::Error;
use crate::ai::PlayerKind;
use crate::stats::{Columns, Estimate};
use crate::tactics::Side;
use crate::text::some_of;
use crate::tournament::conduct::MIN_USES;
use crate::tournament::flags::MOSTLY_LOCKS;
use crate::tournament::{EVEN_REACH, KindResults, Matchup, Results, Standing};

const LISTED: usize = 12;

/// Whether a statement clearly holds, clearly does not, or is in doubt.
type Truth = Option<bool>;

fn is_over(figure: Estimate, bound: f64) -> Truth {
    (figure.low > bound || figure.high < bound).then_some(figure.low > bound)
}

fn all_of(truths: impl Iterator<Item = Truth> + Clone) -> Truth {
    let is_false = truths.clone().any(|truth| truth == Some(false));
    if is_false { Some(false) } else { truths.collect::<Option<Vec<_>>>().map(|_| true) }
}

fn standing<'a>(kind: &'a KindResults, name: &str) -> Option<&'a Standing> {
    kind.standings.iter().find(|it| it.name == name)
}

/// A sentence for each statement that clearly holds for some kinds of player, and clearly not for others.
pub fn differences(results: &Results) -> Vec<String> {
    let kinds = &results.by_players;
    let mut sentences = Vec::new();
    let mut test = |statement: String, truth: &dyn Fn(&KindResults) -> Truth| {
        let [yes, no] = [true, false].map(|wanted| {
            some_of(
                kinds
                    .iter()
                    .filter(|it| truth(it) == Some(wanted))
                    .map(|it| it.players.name().to_owned()),
            )
        });
        if !yes.is_empty() && !no.is_empty() {
            let no = no.replace(" and ", " or ");
            sentences.push(format!("With {yes} players, but not with {no} players, {statement}."));
        }
    };
    let [low, high] = [0.5 - EVEN_REACH, 0.5 + EVEN_REACH];
    test(
        format!("every matchup is within {} to {}", whole_percent(low), whole_percent(high)),
        &|kind| {
            let scores = kind.matchups.iter().flat_map(|it| Side::BOTH.map(|side| it.score(side)));
            all_of(scores.map(|score| is_over(score, low)))
        },
    );
    for name in results.standings.iter().map(|it| &it.name).filter(|_| results.standings.len() > 2)
    {
        test(format!("{name} is the strongest"), &|kind| {
            let own = standing(kind, name)?.score;
            all_of(
                kind.standings
                    .iter()
                    .filter(|it| it.name != *name)
                    .map(|it| is_over(own.minus(it.score), 0.0)),
            )
        });
        test(format!("{name} scores over {} against the field", whole_percent(high)), &|kind| {
            is_over(standing(kind, name)?.score, high)
        });
        test(format!("{name} scores under {} against the field", whole_percent(low)), &|kind| {
            is_over(standing(kind, name)?.score.complement(), high)
        });
    }
    for (at, matchup) in results.matchups.iter().enumerate() {
        test(format!("{} beats {}", matchup.label(Side::A), matchup.label(Side::B)), &|kind| {
            is_over(kind.matchups[at].score_a, 0.5)
        });
        for side in Side::BOTH {
            test(
                format!("{} mostly locks {} out", matchup.label(side), matchup.label(side.other())),
                &|kind| {
                    let Matchup { locks, fights, .. } = kind.matchups[at];
                    is_over(Estimate::wilson(locks[side as usize] as f64, fights), MOSTLY_LOCKS)
                },
            );
        }
    }
    for character in &results.characters {
        for bought in &character.bought {
            test(
                format!(
                    "{} plays {} in under {} of its fights",
                    character.name,
                    bought.name,
                    whole_percent(MIN_USES)
                ),
                &|kind| Some(standing(kind, &character.name)?.unused.contains(&bought.name)),
            );
        }
    }
    sentences
}

pub fn show_kinds(page: &mut Page, results: &Results) {
    let kinds = &results.by_players;
    if kinds.is_empty() {
        return;
    }
    page.heading("By kind of player");
    let scores = |Standing { name, .. }: &Standing| {
        let score =
            |kind| Cell::or_undefined(standing(kind, name), |it| Cell::short_rate(it.score));
        Vec::from_iter([Cell::text(name)].into_iter().chain(kinds.iter().map(score)))
    };
    let headings = ["Build"].into_iter().chain(kinds.iter().map(|it| it.players.name()));
    page.table(Table::new(headings, results.standings.iter().map(scores)));
    let describe = |kind: &KindResults| {
        let most = kind
            .matchups
            .iter()
            .map(|it| it.score_a.value.max(1.0 - it.score_a.value))
            .fold(0.5, f64::max);
        let (name, habit) = (kind.players.name(), kind.players.definition());
        format!(
            "With {name} players the matchups run from {} to {}. They {habit}.",
            whole_percent(1.0 - most),
            whole_percent(most)
        )
    };
    page.list(kinds.iter().map(describe).collect());
    page.paragraph(format!("The rest of this page is about {} players.", kinds[0].players.name()));

    page.heading("What holds only for some players");
    match differences(results) {
        none if none.is_empty() => {
            page.paragraph("Nothing clearly differs between these kinds of player.")
        }
        lines => page.first_of(&lines, LISTED, |page, lines| page.list(lines.to_vec())),
    }
    if !results.price_of_character.is_empty() {
        page.heading("The price of playing in character");
        page.paragraph(
            "This is each build's score against experts, when an expert plays it and when a signature player \
             does. The less it gives away, the more its own maneuvers are worth using.",
        );
        let rows = results.price_of_character.iter().map(|it| {
            [
                Cell::text(&it.name),
                Cell::short_rate(it.expert),
                Cell::short_rate(it.signature),
                Cell::points(it.gives_away),
            ]
        });
        page.table(Table::new(
            ["Build", "As an expert", "In character", "Points given away"],
            rows,
        ));
    }
}

/// Adds the pages and the data of other kinds of player to the first kind's report. Its title and verdict become
/// those of the report at `leading`. Gives the main tables of all, one under another.
pub fn join_kinds(
    reports: &mut [(PlayerKind, &mut Report)],
    leading: usize,
) -> Result<DataFrame, Error> {
    let mut page = Page { parts: Vec::new(), ..reports[0].1.page.clone() };
    page.heading(reports[leading].1.page.title());
    let names = some_of(reports.iter().map(|(kind, _)| kind.name().to_owned()));
    page.paragraph(format!(
        "This was played with {names} players. The charts and data of each kind but the first are in a folder of its name."
    ));
    let mut frame: Option<DataFrame> = None;
    for (kind, report) in reports.iter() {
        page.heading(format!("With {} players: {}", kind.name(), report.page.title()));
        page.parts.extend(report.page.parts.iter().skip(1).cloned());
        let rows = vec![*kind; report.main_table().height()];
        let kinds = Columns::of(&rows).text("players", |kind| kind).frame()?;
        let own = report.main_table().hstack(kinds.columns());
        let all = own.and_then(|own| frame.map_or(Ok(own.clone()), |frame| frame.vstack(&own)));
        frame = Some(all.map_err(Error::doing("join the tables"))?);
    }
    let all = serde_json::to_value(Vec::from_iter(reports.iter().map(|(_, report)| &report.json)));
    let verdict =
        serde_json::to_value(&reports[leading].1.json).map_err(Error::doing("write JSON"))?;
    let junit = reports[leading].1.texts.iter().find(|it| it.name == JUNIT);
    let junit =
        junit.map(|it| NamedArtefact { name: it.name.clone(), content: it.content.clone() });
    let first = &mut reports[0].1;
    // CI reads only these, so they must tell of a failure with any kind of player.
    first.texts.retain(|it| it.name != JUNIT);
    first.texts.extend(junit);
    if let Json::Value(json) = &mut first.json {
        for field in ["passed", "verdict"].into_iter().filter(|it| verdict.get(it).is_some()) {
            json[field] = verdict[field].clone();
        }
        json["by_players"] = all.map_err(Error::doing("write JSON"))?;
    }
    first.page = page;
    Ok(frame.unwrap_or_default())
}
