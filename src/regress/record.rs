//! What a baseline keeps of a matchup: the exact counts of some independent samples.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::anchor::AnchorRecord;
use super::shift::STYLE_SHARE;
use crate::engine::{Counts, EndingKind, RowKind, Tally};
use crate::input::Key;
use crate::practice::{Adaptation, WarmStart};
use crate::promise::MatchupFigures;
use crate::settings::Settings;
use crate::stats::SampleMean;
use crate::tactics::Side;
use crate::tournament::Pairing;

/// The samples that every matchup starts with, and the most that it gets.
pub const FIRST_SAMPLES: usize = 8;
pub const MAX_SAMPLES: usize = 32;

/// The samples of one matchup, as a baseline stores them.
#[derive(Clone, Serialize, Deserialize)]
pub struct MatchupRecord {
    /// The builds are in name order, which is also the order of the kernel's sides.
    pub builds: [String; 2],
    /// Whether the AI plays, so that each sample has a learner of its own.
    pub learned: bool,
    /// The practice from which those learners started. In older baselines they started from nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anchor: Option<AnchorRecord>,
    pub fights_a_sample: u64,
    pub samples: Vec<SampleCounts>,
    /// The uses of what each side bought, in the first samples. Only a check has them, and not a baseline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uses: Option<[BTreeMap<String, u64>; 2]>,
}

/// The exact counts of one independent sample of a matchup's fights.
#[derive(Clone, Serialize, Deserialize)]
pub struct SampleCounts {
    pub wins: [u64; 2],
    pub locks: [u64; 2],
    pub on_time: u64,
    /// The turns of all its fights together. Older baselines do not record them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turns: Option<u64>,
    /// Both sides' uses of an attack are added together, as a report does.
    pub attacks: BTreeMap<String, AttackCounts>,
}

/// The APs spent on one attack in a sample, and the damage that it dealt.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct AttackCounts {
    pub ap: u64,
    pub damage: u64,
}

/// The APs spent on one attack and the damage that it dealt, for each fight of a sample.
pub struct AttackMeans {
    pub ap: f64,
    pub damage: f64,
}

impl SampleCounts {
    /// Lets the AI practise on from `start`, and plays the sample's fights. Also gives the uses of each row.
    pub fn play(
        pairing: &Pairing,
        start: &WarmStart,
        number: usize,
        fights: u64,
    ) -> (SampleCounts, Vec<u64>) {
        let seed = pairing.seed.named("warm start").numbered(number as u64);
        let Pairing { plan, settings, .. } = pairing;
        let adapted =
            Adaptation::new(&pairing.environment(), start, &plan.learning, settings.ai, seed);
        let tally = pairing.sample(&adapted.lineup, number, fights);
        let counts = SampleCounts {
            wins: Side::BOTH.map(|side| tally.count(Some(side))),
            locks: Side::BOTH.map(|side| tally.ended(EndingKind::Lock, Some(side))),
            on_time: tally.ended(EndingKind::OnTime, None),
            turns: Some(tally.turns()),
            attacks: attacks(pairing, &tally),
        };
        (counts, tally.rows.iter().map(|lanes| lanes.iter().map(|it| it.uses).sum()).collect())
    }

    /// Whether every count that both have is the same.
    fn agrees_with(&self, other: &SampleCounts) -> bool {
        let SampleCounts { wins, locks, on_time, turns, attacks } = other;
        (&self.wins, &self.locks, &self.on_time, &self.attacks) == (wins, locks, on_time, attacks)
            && self.turns.zip(*turns).is_none_or(|(own, other)| own == other)
    }
}

fn attacks(pairing: &Pairing, tally: &Tally) -> BTreeMap<String, AttackCounts> {
    let mut attacks = BTreeMap::<String, AttackCounts>::new();
    for (row, lanes) in pairing.kernel.layout().rows.iter().zip(&tally.rows) {
        let Counts { ap, damage, .. } = lanes.iter().copied().sum();
        if row.kind == RowKind::Attack && ap > 0 {
            let spent = attacks.entry(row.name.clone()).or_default();
            *spent = AttackCounts { ap: spent.ap + ap, damage: spent.damage + damage };
        }
    }
    attacks
}

impl MatchupRecord {
    pub fn key(&self) -> [Key; 2] {
        self.builds.each_ref().map(|name| Key::new(name))
    }

    /// All that a promise can ask of it.
    pub fn figures(&self) -> MatchupFigures<SampleMean> {
        let each = self.fights_a_sample as f64;
        // The samples share the style of their anchor. Each of two anchors has half of what lies between them.
        let in_any_style = |mean: SampleMean, scale: f64| {
            mean.with_shared_error(if self.learned { STYLE_SHARE / 2.0 * scale } else { 0.0 })
        };
        let damage =
            |sample: &SampleCounts| sample.attacks.values().map(|it| it.damage as f64).sum::<f64>();
        let damage_share = |attack: &String| {
            let share = |it: &SampleCounts| {
                it.attacks.get(attack).map_or(0.0, |own| own.damage as f64 / damage(it).max(1.0))
            };
            let mean = SampleMean::of_samples(&Vec::from_iter(self.samples.iter().map(share)));
            (attack.clone(), in_any_style(mean, mean.value.min(1.0 - mean.value)))
        };
        let uses = |side: Side| {
            let fights = each * FIRST_SAMPLES as f64;
            let mean = |uses: u64| SampleMean {
                value: (uses as f64 / fights).min(1.0),
                degrees_of_freedom: fights,
                ..SampleMean::ZERO
            };
            let own = self.uses.iter().flat_map(|it| &it[side as usize]);
            own.map(|(name, &uses)| (name.clone(), mean(uses).at_least_dice(fights))).collect()
        };
        MatchupFigures {
            builds: self.builds.clone(),
            score: self.score(Side::A),
            locks: Side::BOTH.map(|side| self.share(|it| it.locks[side as usize] as f64)),
            out_of_time: self.share(|it| it.on_time as f64),
            turns: self.turns_per_fight().map(|turns| in_any_style(turns, turns.value)),
            damage: self.samples.iter().map(damage).sum::<f64>()
                / (each * self.samples.len() as f64),
            damage_shares: BTreeSet::from_iter(
                self.samples.iter().flat_map(|it| it.attacks.keys()),
            )
            .into_iter()
            .map(damage_share)
            .collect(),
            uses: Side::BOTH.map(uses),
        }
    }

    /// The same record under the names that the builds have now, with its sides in name order
    /// again.
    pub fn renamed(mut self, name: impl Fn(&str) -> String) -> MatchupRecord {
        self.builds = self.builds.map(|old| name(&old));
        if !self.key().is_sorted() {
            self.builds.reverse();
            self.anchor = self.anchor.map(AnchorRecord::swapped);
            for SampleCounts { wins, locks, .. } in &mut self.samples {
                wins.reverse();
                locks.reverse();
            }
        }
        self
    }

    /// Whether the samples that both records have are identical, which means that the inputs were
    /// too.
    pub fn repeats(&self, other: &MatchupRecord) -> bool {
        self.fights_a_sample == other.fights_a_sample
            && self.samples.iter().zip(&other.samples).all(|(own, other)| own.agrees_with(other))
    }

    /// A side's score, with the error that the samples share with their anchor.
    pub fn score(&self, side: Side) -> SampleMean {
        let is_unsettled = self.anchor.as_ref().is_some_and(|anchor| !anchor.settled);
        SampleMean { is_unsettled, ..self.sampled_score(side) }.with_shared_error(self.margin())
    }

    /// How far the anchor's error can take the score.
    pub fn margin(&self) -> f64 {
        let score = self.sampled_score(Side::A).value;
        self.anchor.as_ref().map_or(0.0, |anchor| anchor.margin.around(score).half_width())
    }

    /// A side's score, with only the error that more samples would narrow.
    pub fn sampled_score(&self, side: Side) -> SampleMean {
        let fights = self.fights_a_sample as f64;
        let [own, other] = [side, side.other()].map(|side| side as usize);
        self.share(|it| (fights + it.wins[own] as f64 - it.wins[other] as f64) / 2.0)
    }

    pub fn draw_rate(&self) -> SampleMean {
        self.share(|it| (self.fights_a_sample - it.wins[0] - it.wins[1]) as f64)
    }

    /// The mean length of a fight, unless the samples do not record their turns.
    pub fn turns_per_fight(&self) -> Option<SampleMean> {
        let mean = |sample: &SampleCounts| Some(sample.turns? as f64 / self.fights_a_sample as f64);
        Some(SampleMean::of_samples(&self.samples.iter().map(mean).collect::<Option<Vec<_>>>()?))
    }

    /// Estimates a share of the fights. Where both sides follow scripts, the only error is the
    /// dice's, which is known exactly.
    pub fn share(&self, part: impl Fn(&SampleCounts) -> f64) -> SampleMean {
        let each = self.fights_a_sample as f64;
        let shares: Vec<f64> = self.samples.iter().map(|it| part(it) / each).collect();
        let spread = SampleMean::of_samples(&shares);
        let fights = each * shares.len() as f64;
        let of_scripts = SampleMean { variance: 0.0, degrees_of_freedom: fights, ..spread };
        if self.learned { spread } else { of_scripts }.at_least_dice(fights)
    }

    /// Each sample's use of an attack.
    pub fn spent_on(&self, attack: &str) -> impl Iterator<Item = AttackMeans> + Clone {
        self.samples.iter().map(move |sample| {
            let AttackCounts { ap, damage } =
                sample.attacks.get(attack).copied().unwrap_or_default();
            let fights = self.fights_a_sample as f64;
            AttackMeans { ap: ap as f64 / fights, damage: damage as f64 / fights }
        })
    }

    /// The mean APs that a fight spends on all attacks together.
    pub fn all_ap(&self) -> f64 {
        let all = self.samples.iter().flat_map(|it| it.attacks.values()).map(|it| it.ap as f64);
        all.sum::<f64>() / (self.samples.len() as f64 * self.fights_a_sample as f64)
    }

    /// Whether its counts could have been played.
    pub fn is_possible(&self) -> bool {
        let is_possible = |SampleCounts { wins: [a, b], locks, on_time, .. }: &SampleCounts| {
            a.saturating_add(*b).max(*on_time) <= self.fights_a_sample
                && locks[0] <= *a
                && locks[1] <= *b
        };
        (FIRST_SAMPLES..=MAX_SAMPLES).contains(&self.samples.len())
            && (1..=Settings::MAX_FIGHTS).contains(&self.fights_a_sample)
            && self.samples.iter().all(is_possible)
            && self.anchor.as_ref().is_none_or(|anchor| anchor.margin.is_possible())
    }
}
