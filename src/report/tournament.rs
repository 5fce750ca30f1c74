//! The page that sums up a tournament.

use super::duel::note_precision;
use super::figures::{self, counted, short_rate, whole_percent};
use super::{Cell, Page, Table, diagnosis, play, players, profile};
use crate::stats::{Estimate, sort_descending};
use crate::tactics::Side;
use crate::text::some_of;
use crate::tournament::{EVEN_REACH, FlagKind, Matchup, Results, Standing, Totals};

/// How many of the most one-sided matchups and most damaging attacks are listed.
const LISTED: usize = 10;
/// A build is named as part of the Nash mixture from this weight on.
const NOTABLE_WEIGHT: f64 = 0.02;

/// `sweep` is the command that would sweep the same builds, without its `--vary`.
pub fn tournament_page(results: &Results, totals: &Totals, sweep: &str) -> Page {
    let mut page = Page::default();
    let matchups = &results.matchups;
    page.heading("Tournament");
    page.findings(findings(results));
    page.setup(&results.setup);
    page.heading("Standings");
    page.paragraph(format!(
        "{} played {} in {}, from seed {}. A score counts a draw as half a win.",
        counted(results.standings.len() as u64, "build"),
        counted(matchups.iter().map(|matchup| matchup.fights).sum(), "fight"),
        counted(matchups.len() as u64, "matchup"),
        results.seed,
    ));
    let standings = results.standings.iter().map(|standing| {
        [
            Cell::number(standing.rank as f64),
            Cell::text(marked_name(standing)),
            Cell::percent(standing.score),
            Cell::interval(standing.score),
            Cell::count(standing.wins),
            Cell::count(standing.draws),
            Cell::count(standing.losses),
        ]
    });
    page.table(Table::new(
        ["#", "Build", "Score", "95% interval", "Wins", "Draws", "Losses"],
        standings,
    ));

    play::describe_learning(&mut page, results);
    players::show_kinds(&mut page, results);
    diagnosis::show_diagnoses(&mut page, results, sweep);
    diagnosis::show_unused(&mut page, results);
    show_ranks(&mut page, results);

    page.heading("The most one-sided matchups");
    let leader = |matchup: &Matchup| if matchup.score_a.value < 0.5 { Side::B } else { Side::A };
    let mut by_margin: Vec<_> = matchups.iter().map(|matchup| (matchup, leader(matchup))).collect();
    sort_descending(&mut by_margin, &|(matchup, side)| matchup.score(*side).value);
    let one_sided = by_margin.iter().take(LISTED).map(|&(matchup, side)| {
        let score = matchup.score(side);
        [
            Cell::text(matchup.label(side)),
            Cell::text(matchup.label(side.other())),
            Cell::percent(score),
            Cell::interval(score),
        ]
    });
    page.table(Table::new(["Build", "Against", "Score", "95% interval"], one_sided));

    if !totals.attacks.is_empty() {
        page.heading("The attacks that dealt the most damage");
        let all_damage: u64 = totals.attacks.iter().map(|attack| attack.damage).sum();
        let attacks = totals.attacks.iter().take(LISTED).map(|attack| {
            let damage_per_ap = Cell::ratio(attack.damage_per_ap, attack.interval);
            [
                Cell::text(&attack.name),
                Cell::amount(attack.uses as f64 / totals.fights as f64),
                Cell::whole_percent(attack.damage as f64 / all_damage as f64),
                damage_per_ap,
            ]
        });
        let damage_per_ap = format!("Damage per {}", results.setup.terms.cost_unit);
        page.table(Table::new(
            ["Maneuver", "Uses a fight", "Share of all damage", &damage_per_ap],
            attacks,
        ));
    }
    profile::sum_up_profiles(&mut page, results);
    play::sum_up_flags(&mut page, results);
    diagnosis::show_mend_of_flags(&mut page, results, sweep);
    note_precision(&mut page, results);
    page
}

/// The build's name, with a mark if it is illegal.
pub(super) fn marked_name(standing: &Standing) -> String {
    let mark = if standing.warnings.is_empty() { "" } else { " (illegal)" };
    format!("{}{mark}", standing.name)
}

fn findings(results: &Results) -> Vec<String> {
    let mut findings = evenness(results).map_or_else(|| unevenness(results), |it| vec![it]);
    if let Some(first) = results.by_players.first() {
        findings[0] = format!("With {} players: {}", first.players.name(), findings[0]);
        findings.extend(players::differences(results).into_iter().take(1));
    }
    let locks = results
        .matchups
        .iter()
        .filter(|it| it.flags.iter().any(|flag| flag.kind == FlagKind::Lock));
    let locks = locks.count() as u64;
    findings.extend(
        (locks > 0)
            .then(|| format!("One side locks the other out in {}.", counted(locks, "matchup"))),
    );
    let wasteful = some_of(
        results.standings.iter().filter(|it| !it.unused.is_empty()).map(|it| it.name.clone()),
    );
    findings.extend(
        (!wasteful.is_empty())
            .then(|| format!("Some maneuvers were paid for and never played, by {wasteful}.")),
    );
    findings
}

/// Says that the roster is balanced, unless some matchup seems not to be.
fn evenness(results: &Results) -> Option<String> {
    let furthest = |end: fn(Estimate) -> f64| {
        let scores = results.matchups.iter().flat_map(|it| Side::BOTH.map(|side| it.score(side)));
        scores.map(end).fold(0.5, f64::max)
    };
    let range = |most: f64| format!("{} and {}", whole_percent(1.0 - most), whole_percent(most));
    let (most, at_worst) = (furthest(|it| it.value), furthest(|it| it.high));
    (most <= 0.5 + EVEN_REACH).then(|| match at_worst <= 0.5 + EVEN_REACH {
        true => format!("The roster is balanced: every matchup lies between {}.", range(most)),
        false => format!(
            "The roster looks balanced: every matchup lies between {}, and its interval between {}.",
            range(most),
            range(at_worst)
        ),
    })
}

fn unevenness(results: &Results) -> Vec<String> {
    let standings = &results.standings;
    let (best, worst) = (&standings[0], &standings[standings.len() - 1]);
    let scored =
        |standing: &Standing| format!("{} ({})", standing.name, short_rate(standing.score));
    let last: Vec<String> =
        standings.iter().filter(|it| it.rank == worst.rank).map(scored).collect();
    let come = if last.len() == 1 { "comes" } else { "come" };
    let mut findings = vec![match best.score.minus(standings[1].score).low > 0.0 {
        true => format!("{} is the strongest, and {} {come} last.", scored(best), some_of(last)),
        false => format!(
            "No clear difference at the top, between {} and {}.",
            scored(best),
            scored(&standings[1])
        ),
    }];
    let weight = |standing: &&Standing| standing.ratings.nash_weight.value;
    let mixture: Vec<_> = standings.iter().filter(|it| weight(it) >= NOTABLE_WEIGHT).collect();
    let contenders = standings.iter().filter(|it| it.ratings.nash_score.high >= 0.5).count();
    findings.push(match mixture.as_slice() {
        [only] if contenders <= 1 => {
            let scores =
                results.appearances(&only.name).into_iter().map(|(it, side)| it.score(side));
            match scores.map(|score| score.low).fold(1.0, f64::min) > 0.5 + EVEN_REACH {
                true => format!(
                    "A player who wants to win has one choice: {} beats every other build.",
                    only.name
                ),
                false => format!("No build beats {}, though some come close.", only.name),
            }
        }
        _ => {
            let share =
                |it: &&Standing| format!("{} at {}", it.name, short_rate(it.ratings.nash_weight));
            let shares: Vec<_> = mixture.iter().take(LISTED).map(share).collect();
            format!("The mixture of builds that none beats is {}.", shares.join(", "))
        }
    });
    let is_lopsided = |it: &&Matchup| Side::BOTH.iter().any(|&side| it.score(side).low > 0.8);
    let lopsided = results.matchups.iter().filter(is_lopsided).count() as u64;
    let all = counted(results.matchups.len() as u64, "matchup");
    findings.extend((lopsided > 0).then(|| {
        format!("One side clearly scores over 80% in {} of {all}.", figures::count(lopsided))
    }));
    findings
}

fn show_ranks(page: &mut Page, results: &Results) {
    page.heading("Tiers");
    page.paragraph(
        "A rating is Elo's, with the mean at 0. The Nash weights are the mixture of builds that none beats, so \
         near-copies of a build cannot skew a score against it.",
    );
    let mut standings: Vec<_> = results.standings.iter().collect();
    sort_descending(&mut standings, &|standing| standing.ratings.rating.value);
    let cells = |Standing { name, ratings, .. }: &Standing| {
        let rating = format!(
            "{:+.0} {}",
            ratings.rating.value,
            figures::half_width(ratings.rating.half_width(), 0)
        );
        [
            Cell::text(ratings.tier),
            Cell::text(name),
            Cell::figure(rating, ratings.rating.value),
            Cell::short_rate(ratings.nash_weight),
            Cell::short_rate(ratings.nash_score),
        ]
    };
    page.table(Table::new(
        ["Tier", "Build", "Rating", "Nash weight", "Nash score"],
        standings.into_iter().map(cells),
    ));
    if results.cycles.is_empty() {
        return page.paragraph("No three builds clearly beat each other in a circle.");
    }
    page.heading("Rock, paper, scissors");
    let cycles = results.cycles.iter().map(|cycle| {
        let [a, b, c] = &cycle.builds;
        let [ab, bc, ca] = cycle.scores.map(short_rate);
        format!("{a} beats {b} ({ab}), who beats {c} ({bc}), who beats {a} ({ca}).")
    });
    page.list(cycles.collect());
}
