//! The charts of a duel or a tournament.

use super::lengths::LengthHistogram;
use super::{BarChart, Chart, ChartBar, ChartLine, Heatmap, LineChart, Plot};
use crate::report::figures;
use crate::report::tournament::marked_name;
use crate::stats::{Estimate, sort_descending};
use crate::tactics::Side;
use crate::tournament::conduct::MIN_USES;
use crate::tournament::{ManeuverTotal, Results, Standing, Totals};

/// More bars than this would not be read. The data files have them all.
const MAX_ATTACKS: usize = 40;
/// Health is drawn for at most so many turns.
const MAX_TURNS: usize = 40;

pub fn win_rates(results: &Results) -> Chart {
    let widest =
        results.matchups.iter().map(|matchup| matchup.score_a.half_width()).fold(0.0, f64::max);
    let names = Vec::from_iter(results.standings.iter().map(|standing| standing.name.clone()));
    let scores =
        results.matchups.iter().map(|it| (Side::BOTH.map(|side| it.label(side)), it.score_a));
    Chart {
        title: "Win rates".to_owned(),
        subtitle: format!(
            "The row's score against the column, in percent. Every 95% interval is within {} points.{}",
            figures::half_width(100.0 * widest, 1),
            figures::cell_legend(results.matchups.iter().map(|it| it.score_a))
        ),
        plot: Plot::Heatmap(Heatmap::of_matchups(&names, scores)),
    }
}

pub fn standings(results: &Results) -> Chart {
    let bar = |standing: &Standing| ChartBar {
        label: marked_name(standing),
        value: standing.score.value,
        interval: Some(standing.score),
        figure: figures::short_rate(standing.score),
        mark: None,
    };
    Chart {
        title: "Standings".to_owned(),
        subtitle: "Score against the field, with its 95% interval. A draw is half a win."
            .to_owned(),
        plot: Plot::Bars(BarChart::of_rates(results.standings.iter().map(bar).collect(), "Score")),
    }
}

pub fn damage_per_ap(results: &Results, totals: &Totals) -> Chart {
    let title = format!("Damage per {}", results.setup.terms.cost_unit);
    let bar = |attack: &ManeuverTotal| ChartBar {
        label: attack.name.clone(),
        value: attack.damage_per_ap,
        interval: attack.interval,
        figure: figures::ratio(attack.damage_per_ap, attack.interval),
        mark: None,
    };
    // A build is in two of every so many fights as there are builds.
    let fights_of_a_build = 2.0 * totals.fights as f64 / results.standings.len() as f64;
    let is_used = |attack: &&ManeuverTotal| attack.uses as f64 >= MIN_USES * fights_of_a_build;
    let used = Vec::from_iter(totals.attacks.iter().filter(is_used));
    let mut bars: Vec<ChartBar> = used.iter().copied().take(MAX_ATTACKS).map(bar).collect();
    sort_descending(&mut bars, &|bar| bar.value);
    let mut subtitle = match used.len() {
        0 if totals.attacks.is_empty() => "No attack dealt any damage.".to_owned(),
        0 => "There is nothing to draw.".to_owned(),
        1..=MAX_ATTACKS => "Health removed, over all builds, with its 95% interval.".to_owned(),
        all => format!(
            "The {MAX_ATTACKS} of {all} attacks that removed the most Health, with 95% intervals."
        ),
    };
    if used.len() < totals.attacks.len() {
        subtitle += " Barely used attacks are left out.";
    }
    Chart { plot: Plot::Bars(BarChart::of_amounts(bars, &title)), title, subtitle }
}

pub fn fight_length(totals: &Totals) -> Chart {
    Chart {
        title: "Fight length".to_owned(),
        subtitle: "The share of fights that ended in each turn, with its 95% interval.".to_owned(),
        plot: Plot::Lengths(LengthHistogram::new(&totals.lengths)),
    }
}

/// Each build's Health at the end of each turn, unless no fights were followed.
pub fn health_by_turn(results: &Results) -> Option<Chart> {
    let profiles = results.matchups.iter().flat_map(|matchup| &matchup.profiles);
    let turns = profiles.map(|profile| profile.health_by_turn.len()).max()?.min(MAX_TURNS);
    let line = |standing: &Standing| {
        let played = results.appearances(&standing.name);
        let profiles = Vec::from_iter(played.iter().filter_map(|(it, side)| it.profile(*side)));
        let mean = |turn: usize| {
            let sum: f64 = profiles.iter().map(|profile| profile.health_share(turn)).sum();
            Estimate::exactly(sum / profiles.len() as f64)
        };
        ChartLine { label: standing.name.clone(), scores: (0..=turns).map(mean).collect() }
    };
    let mut shown = Vec::from_iter(&results.standings);
    let (most, all) = (LineChart::MAX_LINES, shown.len());
    let whose = match all > most {
        true => {
            shown.drain(most / 2..all - most / 2);
            format!("The {0} best and the {0} worst builds. ", most / 2)
        }
        false => String::new(),
    };
    let labels = Vec::from_iter((0..=turns).map(|turn| turn.to_string()));
    let lines = LineChart::new(shown.into_iter().map(line).collect(), &labels, "Turns played");
    Some(Chart::new(
        "Health by turn",
        format!("{whose}The mean over all fights. One that is over counts with its final Health."),
        Plot::Lines(lines.of_share("Share of full Health")),
    ))
}
