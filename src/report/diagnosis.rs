//! Why a build wins or loses, in sentences and tables, with the commands that would test a mend.

use super::figures::{amount, whole_percent};
use super::{Cell, Page, Table};
use crate::games::Factor;
use crate::tactics::Side;
use crate::text::{shell_word, some_of};
use crate::tournament::conduct::Conduct;
use crate::tournament::{Cause, Diagnosis, FigurePair, FlagKind, Results};
use crate::tuning::VariedKey;

/// The causes that get a sentence. The table shows the rest.
const MAX_CAUSES: usize = 3;

/// Explains the strongest build, and the weakest if there are more than two. `sweep` is the command that
/// would sweep the same builds, without its `--vary`.
pub fn show_diagnoses(page: &mut Page, results: &Results, sweep: &str) {
    for diagnosis in &results.diagnoses {
        let name = &diagnosis.name;
        let score = results.standings.iter().find(|it| it.name == *name).map(|it| it.score);
        if score.is_some_and(|score| score.low > 0.5 || score.high < 0.5) {
            page.heading(format!(
                "Why {name} {}",
                if diagnosis.is_ahead { "wins" } else { "loses" }
            ));
            show_causes(page, diagnosis, results.setup.terms.cost_unit, sweep);
        } else {
            page.heading(format!("{name} beside {}", foes(diagnosis)));
            page.paragraph("Neither has a clear edge, so any differences offset each other.");
        }
        show_tables(page, diagnosis, results.setup.terms.cost_unit);
    }
}

fn foes(diagnosis: &Diagnosis) -> &str {
    diagnosis.against.as_deref().unwrap_or("its foes")
}

fn show_causes(page: &mut Page, diagnosis: &Diagnosis, cost_unit: &str, sweep: &str) {
    if diagnosis.causes.is_empty() {
        page.paragraph(
            "No one rate sets them apart. The edge comes from many small things, or from when the blows land.",
        );
    }
    let mut tested = Vec::new();
    for cause in diagnosis.causes.iter().take(MAX_CAUSES) {
        let text =
            [sentence(diagnosis, cause, cost_unit), on_the_sheets(diagnosis, cause)].concat();
        match cause.vary.as_ref().filter(|vary| !tested.contains(vary) && !sweep.is_empty()) {
            Some(vary) => {
                page.paragraph(format!("{text} To test a fix:"));
                page.code(sweep_of(sweep, vary));
                tested.push(vary);
            }
            None => page.paragraph(text),
        }
    }
}

fn sweep_of(sweep: &str, vary: &VariedKey) -> String {
    format!("{sweep} --vary {}", shell_word(&vary.to_string()))
}

fn sentence(diagnosis: &Diagnosis, cause: &Cause, cost_unit: &str) -> String {
    let (name, others) = (&diagnosis.name, foes(diagnosis));
    let word = |ahead, behind| if diagnosis.is_ahead { ahead } else { behind };
    let both = |figure: fn(&Conduct) -> Option<f64>, write: fn(f64) -> String| {
        [&diagnosis.own, &diagnosis.foes].map(|it| write(figure(it).unwrap_or(0.0)))
    };
    match cause.factor {
        Factor::ActsMore => {
            let [own, foes] = both(|it| Some(it.attack_ap_per_turn), amount);
            let acts = word("acts more", "acts less");
            format!(
                "{name} {acts}: it puts {own} {cost_unit}s a turn into attacks, against {foes} for {others}."
            )
        }
        Factor::HitsMoreOften => {
            let [own, foes] = both(|it| it.hit_rate, whole_percent);
            let hits = word("hits more often", "hits less often");
            format!("{name} {hits}: {own} of its attacks land, against {foes} for {others}.")
        }
        Factor::HitsHarder => {
            let [own, foes] = both(|it| it.damage_per_landed_ap, amount);
            let hits = word("hits harder", "hits less hard");
            format!(
                "{name} {hits}: the attacks that land deal {own} damage for each {cost_unit}, against {foes} for {others}."
            )
        }
        Factor::TakesMore => {
            let takes = word("can take more", "can take less");
            let stronger = word(name.as_str(), others);
            format!(
                "{name} {takes}: it takes {:.1} times as much to bring {stronger} down.",
                cause.ratio
            )
        }
        Factor::StaysInTheFight => {
            let [own, foes] = both(|it| it.kept_out, whole_percent);
            match diagnosis.is_ahead {
                true => format!(
                    "{name} keeps {others} out of the fight: the other side has no chance to act in {foes} of the turns, against {own} for {name}."
                ),
                false => format!(
                    "{name} is kept out of the fight: it has no chance to act in {own} of the turns, against {foes} for {others}."
                ),
            }
        }
    }
}

/// The figures of the sheets that account for a cause, as a sentence after a space.
fn on_the_sheets(diagnosis: &Diagnosis, cause: &Cause) -> String {
    let figures =
        diagnosis.figures.iter().filter(|it| it.factor == cause.factor && diagnosis.supports(it));
    let level = cause.level.iter().filter(|level| figures.clone().all(|it| it.name != level.name));
    let pair =
        |it: &FigurePair| format!("{} {} against {}", it.name, figure(it.own), figure(it.foes));
    match some_of(figures.clone().chain(level).map(pair)) {
        pairs if pairs.is_empty() => pairs,
        pairs => format!(" Its sheet has {pairs}."),
    }
}

/// A figure of a sheet, or the mean of several.
fn figure(value: f64) -> String {
    ((10.0 * value).round() / 10.0 + 0.0).to_string()
}

fn show_tables(page: &mut Page, diagnosis: &Diagnosis, cost_unit: &str) {
    let others = diagnosis.against.as_deref().unwrap_or("Mean of its foes");
    let row = |label: &str, figure: fn(&Conduct) -> Option<f64>, cell: fn(f64) -> Cell| {
        let [own, foes] =
            [&diagnosis.own, &diagnosis.foes].map(|it| Cell::or_undefined(figure(it), cell));
        [Cell::text(label), own, foes]
    };
    let rows = [
        row(
            &format!("Attacking {cost_unit}s in a turn that it can act"),
            |it| Some(it.attack_ap_per_turn),
            Cell::amount,
        ),
        row("Attacks that land", |it| it.hit_rate, Cell::whole_percent),
        row("Damage of a hit", |it| it.damage_per_hit, Cell::amount),
        row(
            &format!("Damage for each {cost_unit} that lands"),
            |it| it.damage_per_landed_ap,
            Cell::amount,
        ),
        row("Turns with no chance to act", |it| it.kept_out, Cell::whole_percent),
    ];
    page.table(Table::new(["In play", &diagnosis.name, others], rows));
    let cells = |it: &FigurePair| {
        let [own, foes] = [it.own, it.foes].map(|value| Cell::figure(figure(value), value));
        [Cell::text(&it.name), own, foes]
    };
    if !diagnosis.figures.is_empty() {
        page.table(Table::new(
            ["On the sheet", &diagnosis.name, others],
            diagnosis.figures.iter().map(cells),
        ));
    }
}

/// Names what each build paid for and hardly ever played.
pub fn show_unused(page: &mut Page, results: &Results) {
    const LISTED: usize = 20;
    let with_unused = results.standings.iter().filter(|it| !it.unused.is_empty());
    let lines = Vec::from_iter(with_unused.map(|standing| {
        let priced =
            standing.unused_purchases.iter().map(|it| format!("{} ({} CP)", it.name, it.cp));
        format!("{}: {}.", standing.name, Vec::from_iter(priced).join(", "))
    }));
    if !lines.is_empty() {
        page.heading("Paid for and never played");
        page.paragraph("Each was played less than once in 100 fights, against every foe.");
        page.first_of(&lines, LISTED, |page, lines| page.list(lines.to_vec()));
    }
}

/// Gives the command that would weaken the attack that is most often flagged for dealing nearly all of a
/// side's damage.
pub fn show_mend_of_flags(page: &mut Page, results: &Results, sweep: &str) {
    let flags = results.matchups.iter().flat_map(|it| it.flags.iter().map(move |flag| (it, flag)));
    let levers = flags.filter(|(_, flag)| flag.kind == FlagKind::OneManeuver).filter_map(
        |(matchup, flag)| {
            let (attack, side) = (flag.maneuver.as_ref()?, flag.side.unwrap_or(Side::A));
            Some((attack, results.character(matchup.name(side))?.attack_lever(attack)?))
        },
    );
    let mut counts = std::collections::BTreeMap::new();
    levers.for_each(|lever| *counts.entry(lever).or_insert(0) += 1);
    if let Some(((attack, vary), _)) =
        counts.into_iter().max_by_key(|&(_, count)| count).filter(|_| !sweep.is_empty())
    {
        page.paragraph(format!(
            "A weaker {attack} would vary the play, but could help or hurt any build that has it. To see which:"
        ));
        page.code(sweep_of(sweep, &vary));
    }
}
