//! What a build, or its foes, did in some matchups, as the rates that decide a race to a knockout.

use serde::Serialize;

use super::{ManeuverRow, Matchup};
use crate::engine::RowKind;
use crate::games::{BoughtManeuver, Factor};
use crate::tactics::Side;

/// A maneuver that is played less often than this, for each fight, counts as unused.
pub const MIN_USES: f64 = 0.01;
/// A rate is taken to be at least this share of the other side's, so that a ratio stays finite.
const MAX_RATIO: f64 = 20.0;

/// One side of one matchup.
pub type Appearance<'a> = (&'a Matchup, Side);

/// The rates of one side. Their product, over the foe's Health, is the share of that Health which it takes
/// in a turn.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Conduct {
    /// The share of the turns in which it had no chance to act, unless no fights were followed.
    pub kept_out: Option<f64>,
    /// The APs that it put into attacks in each of the other turns.
    pub attack_ap_per_turn: f64,
    pub attacks_per_turn: f64,
    /// These three are absent if it never attacked, or never hit.
    pub hit_rate: Option<f64>,
    pub damage_per_hit: Option<f64>,
    /// The damage for each AP of the attacks that hit. Unlike damage for each hit, it hardly depends on
    /// whether a player favours light blows or heavy ones.
    pub damage_per_landed_ap: Option<f64>,
    pub health: Option<f64>,
}

/// A maneuver that a build paid for, and hardly ever played.
#[derive(Clone, Debug, Serialize)]
pub struct UnusedManeuver {
    pub name: String,
    pub cp: i32,
    pub uses_per_fight: f64,
}

/// The mean, over some matchups, of a sum of one side's rows for each fight.
fn per_fight(played: &[Appearance], figure: &dyn Fn(&ManeuverRow) -> u64) -> f64 {
    let of_one = |&(matchup, side): &Appearance| {
        matchup.rows(side).map(figure).sum::<u64>() as f64 / matchup.fights as f64
    };
    played.iter().map(of_one).sum::<f64>() / played.len() as f64
}

impl Conduct {
    pub fn of(played: &[Appearance]) -> Conduct {
        let of_attacks = |figure: fn(&ManeuverRow) -> u64| {
            per_fight(played, &|row| if row.kind == RowKind::Attack { figure(row) } else { 0 })
        };
        let (attacks, hits) = (of_attacks(|it| it.counts.uses), of_attacks(|it| it.counts.hits));
        let ap = of_attacks(|it| it.counts.ap.max(it.counts.uses));
        let damage =
            per_fight(played, &|it| it.counts.damage + it.counts.overkill + it.counts.stun);
        let mean = |figure: &dyn Fn(&Matchup, Side) -> Option<f64>| {
            let sum: Option<f64> =
                played.iter().map(|&(matchup, side)| figure(matchup, side)).sum();
            Some(sum? / played.len() as f64)
        };
        let length = |matchup: &Matchup| matchup.turns as f64 / matchup.fights as f64;
        let turns = mean(&|matchup, _| Some(length(matchup))).unwrap_or(1.0);
        let lost =
            mean(&|matchup, side| Some(matchup.profile(side)?.kept_out.value * length(matchup)));
        let free_turns = (turns - lost.unwrap_or(0.0)).max(f64::EPSILON);
        Conduct {
            kept_out: lost.map(|lost| lost / turns),
            attack_ap_per_turn: ap / free_turns,
            attacks_per_turn: attacks / free_turns,
            hit_rate: (attacks > 0.0).then(|| hits / attacks),
            damage_per_hit: (hits > 0.0).then(|| damage / hits),
            damage_per_landed_ap: (hits > 0.0).then(|| damage * attacks / (ap * hits)),
            health: mean(&|matchup, side| Some(matchup.profile(side)?.full_health as f64)),
        }
    }

    /// How many times as well off this side is as the other, in one factor.
    pub fn ratio(&self, other: &Conduct, factor: Factor) -> f64 {
        let rate = |it: &Conduct| match factor {
            Factor::ActsMore => Some(it.attack_ap_per_turn),
            Factor::HitsMoreOften => it.hit_rate,
            Factor::HitsHarder => it.damage_per_landed_ap,
            Factor::TakesMore => it.health,
            Factor::StaysInTheFight => it.kept_out.map(|share| 1.0 - share),
        };
        match rate(self).zip(rate(other)) {
            Some((own, others)) if own != others => {
                (own / others).clamp(1.0 / MAX_RATIO, MAX_RATIO)
            }
            _ => 1.0,
        }
    }
}

/// How often a bought maneuver was played in each fight.
pub fn uses_per_fight(bought: &BoughtManeuver, played: &[Appearance]) -> f64 {
    per_fight(played, &|row| if bought.played_as.contains(&row.name) { row.counts.uses } else { 0 })
}

/// A maneuver that is of use against even one foe is not unused.
pub fn unused(bought: &[BoughtManeuver], played: &[Appearance]) -> Vec<UnusedManeuver> {
    let is_unused =
        |it: &&BoughtManeuver| played.iter().all(|&one| uses_per_fight(it, &[one]) < MIN_USES);
    let describe = |it: &BoughtManeuver| UnusedManeuver {
        name: it.name.clone(),
        cp: it.cp,
        uses_per_fight: uses_per_fight(it, played),
    };
    bought.iter().filter(is_unused).map(describe).collect()
}

/// The attack that dealt most of a side's damage, and one matchup in which it was played.
pub fn main_attack<'a>(played: &[Appearance<'a>]) -> Option<(Appearance<'a>, &'a str)> {
    let rows = played
        .iter()
        .flat_map(|&(matchup, side)| matchup.rows(side).map(move |row| (matchup, row)));
    let rows = rows.filter(|(_, row)| row.kind == RowKind::Attack && row.counts.damage > 0);
    let mut totals = std::collections::BTreeMap::<&str, (f64, Appearance)>::new();
    for (matchup, row) in rows {
        let (total, _) = totals.entry(&row.name).or_insert((0.0, (matchup, row.side)));
        *total += row.counts.damage as f64 / matchup.fights as f64;
    }
    let (name, (_, appearance)) = totals.into_iter().max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    Some((appearance, name))
}
