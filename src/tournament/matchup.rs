//! The result of one matchup.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::flags::{self, Flag};
use super::tallies::LearnerTallies;
use super::{Audit, Explanation, MemberShare, Pairing, SideProfile};
use crate::engine::{Counts, EndingKind, Endings, Row, RowKind, Sentence, Tally};
use crate::practice::Effort;
use crate::stats::{Estimate, RatioSample, sort_by_key};
use crate::tactics::Side;

/// How two builds did against each other. Counts are exact totals.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Matchup {
    /// The name of the first build.
    pub a: String,
    /// The name of the second.
    pub b: String,
    /// Fights played.
    pub fights: u64,
    /// Fights that `a` won.
    pub wins_a: u64,
    /// Fights that `b` won.
    pub wins_b: u64,
    /// Fights that neither won.
    pub draws: u64,
    /// Turns begun, in all the fights.
    pub turns: u64,
    /// `wins_a / fights`, with its Wilson interval.
    pub win_rate_a: Estimate,
    /// The same with a draw as half a win, and an interval that also covers what the AI has yet to learn.
    /// This is the figure to judge a matchup by.
    pub score_a: Estimate,
    pub(crate) draw_rate: Estimate,
    pub(crate) turns_per_fight: Option<Estimate>,
    /// This is absent unless a precision was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) precision_reached: Option<bool>,
    /// This is absent if both sides followed their tactics.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) ai: Option<LearningSummary>,
    pub(crate) flags: Vec<Flag>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) audit: Vec<Audit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) explain: Vec<Explanation>,
    pub(crate) replays: Replays,
    /// The start of the typical fight's log, if it was kept.
    #[serde(skip)]
    pub(crate) typical_log: Vec<Sentence>,
    pub(crate) lengths: Vec<LengthCount>,
    /// The fights that each side won by a lock, and those in which time ran out. Older shard files do not
    /// record them.
    #[serde(default)]
    pub(crate) locks: [u64; 2],
    #[serde(default)]
    pub(crate) out_of_time: u64,
    /// A very large tournament has none of these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) profiles: Vec<SideProfile>,
    /// Each attack's share of the damage that both sides' attacks dealt. A very large tournament has none.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) damage_shares: BTreeMap<String, Estimate>,
    /// The members of each side that has more than one fighter.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) members: Vec<MemberShare>,
    /// This is empty only in the `results.json` of a very large report.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) maneuvers: Vec<ManeuverRow>,
}

/// How the AI learned a matchup.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LearningSummary {
    /// The sides that the AI played.
    pub sides: Vec<Side>,
    pub effort: Effort,
    /// The practice fights of each learner.
    pub practice_fights: u64,
    /// Side A's score under each learner alone, at the end of its practice.
    pub learner_scores: Vec<f64>,
    /// Whether the score settled before the practice reached its cap. Older shard files do not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settled: Option<bool>,
}

/// The fights of a matchup that are worth replaying.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Replays {
    /// The first fight that has the commonest outcome and that outcome's median length.
    pub typical: FightSummary,
    pub shortest: FightSummary,
    pub longest: FightSummary,
}

/// The number, length and winner of one fight.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct FightSummary {
    /// The fight's number, as `replay --fight` takes it.
    pub fight: u64,
    pub turns: usize,
    pub winner: Option<Side>,
}

/// How many fights took this many turns.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LengthCount {
    pub turns: u64,
    pub fights: u64,
}

/// How one side, or one member of it, used one maneuver in a matchup.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ManeuverRow {
    pub side: Side,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub member: Option<String>,
    pub name: String,
    pub kind: RowKind,
    #[serde(flatten)]
    pub counts: Counts,
    /// Older shard files do not record it, so it is worked out again after a merge.
    #[serde(default)]
    pub uses_per_fight: f64,
    pub damage_per_ap: Option<f64>,
    pub damage_per_ap_interval: Option<Estimate>,
    pub hit_rate: Option<Estimate>,
}

impl Matchup {
    pub(crate) fn new(pairing: &Pairing, tallies: &LearnerTallies) -> Matchup {
        let tally = &tallies.reported;
        let fights = tally.fights();
        let draws = tally.count(None);
        let [wins_a, wins_b] = Side::BOTH.map(|side| tally.count(Some(pairing.convert_side(side))));
        let endings: Vec<Endings> = tally.endings().collect();
        let length = |alike: &[Endings]| LengthCount {
            turns: alike[0].turns as u64,
            fights: alike.iter().map(|endings| endings.fights).sum(),
        };
        let lengths: Vec<LengthCount> =
            endings.chunk_by(|a, b| a.turns == b.turns).map(length).collect();

        let row = |(number, row): (usize, &Row)| {
            ManeuverRow::new(pairing.convert_side(row.side), row, number, tallies)
        };
        let mut maneuvers: Vec<ManeuverRow> =
            pairing.kernel.layout().rows.iter().enumerate().map(row).collect();
        sort_by_key(&mut maneuvers, &|row| row.side);
        let side_a = pairing.convert_side(Side::A);
        let turns = Estimate::mean(lengths.iter().map(|length| (length.turns, length.fights)));
        let replays = Replays::new(pairing, tally);
        Matchup {
            a: pairing.names[0].to_owned(),
            b: pairing.names[1].to_owned(),
            fights,
            wins_a,
            wins_b,
            draws,
            turns: tally.turns(),
            win_rate_a: Estimate::wilson(wins_a as f64, fights),
            score_a: tallies.score(side_a),
            draw_rate: tallies.share(|tally| tally.count(None) as f64),
            turns_per_fight: turns.map(|turns| {
                turns.or_wider(tallies.between_learners(|tally| tally.turns() as f64))
            }),
            precision_reached: None,
            ai: tallies.practice.map(|practice| pairing.learning(practice)),
            flags: flags::find(pairing, tallies, &maneuvers, replays.typical),
            audit: Vec::new(),
            explain: Vec::new(),
            replays,
            typical_log: Vec::new(),
            lengths,
            locks: Side::BOTH
                .map(|side| tally.ended(EndingKind::Lock, Some(pairing.convert_side(side)))),
            out_of_time: tally.ended(EndingKind::OnTime, None),
            profiles: Vec::new(),
            damage_shares: match pairing.settings.keeps_profiles {
                true => damage_shares(&pairing.kernel.layout().rows, tallies),
                false => BTreeMap::new(),
            },
            members: MemberShare::all(pairing, tallies),
            maneuvers,
        }
    }

    pub(crate) fn name(&self, side: Side) -> &str {
        match side {
            Side::A => &self.a,
            Side::B => &self.b,
        }
    }

    /// The name, and in a mirror match the side too.
    pub(crate) fn label(&self, side: Side) -> String {
        let name = self.name(side);
        if self.a == self.b { format!("{name} ({})", side.letter()) } else { name.to_owned() }
    }

    pub(crate) fn rows(&self, side: Side) -> impl Iterator<Item = &ManeuverRow> + Clone {
        self.maneuvers.iter().filter(move |row| row.side == side)
    }

    pub(crate) fn profile(&self, side: Side) -> Option<&SideProfile> {
        self.profiles.get(side as usize)
    }

    pub(crate) fn wins(&self, side: Side) -> u64 {
        match side {
            Side::A => self.wins_a,
            Side::B => self.wins_b,
        }
    }

    pub(crate) fn score(&self, side: Side) -> Estimate {
        match side {
            Side::A => self.score_a,
            Side::B => self.score_a.complement(),
        }
    }
}

fn damage_shares(rows: &[Row], tallies: &LearnerTallies) -> BTreeMap<String, Estimate> {
    let attacks = || (0..rows.len()).filter(|&at| rows[at].kind == RowKind::Attack);
    let share = |name: &String| {
        let share = tallies.ratio_of(|counts| RatioSample {
            part: attacks()
                .filter(|&at| rows[at].name == *name)
                .map(|at| counts(at).damage as f64)
                .sum(),
            whole: attacks().map(|at| counts(at).damage as f64).sum(),
        });
        Some((name.clone(), share.filter(|share| share.value > 0.0)?.capped()))
    };
    attacks().filter_map(|at| share(&rows[at].name)).collect()
}

impl Replays {
    fn new(pairing: &Pairing, tally: &Tally) -> Replays {
        let first_of = |endings: Option<Endings>| {
            endings.map_or_else(FightSummary::default, |endings| pairing.first_of(endings))
        };
        let outcomes = [None, Some(Side::A), Some(Side::B)];
        let commonest = outcomes.into_iter().max_by_key(|&outcome| tally.count(outcome)).flatten();
        let mut before_median = tally.count(commonest) / 2;
        let typical =
            tally.endings().filter(|endings| endings.outcome == commonest).find(|endings| {
                let holds_median = endings.fights > before_median;
                before_median = before_median.saturating_sub(endings.fights);
                holds_median
            });
        Replays {
            typical: first_of(typical),
            shortest: first_of(
                tally.endings().min_by_key(|endings| (endings.turns, endings.first)),
            ),
            longest: first_of(
                tally
                    .endings()
                    .max_by_key(|endings| (endings.turns, std::cmp::Reverse(endings.first))),
            ),
        }
    }
}

impl ManeuverRow {
    fn new(side: Side, row: &Row, number: usize, tallies: &LearnerTallies) -> ManeuverRow {
        let samples = tallies.lanes(number);
        let counts: Counts = samples.iter().copied().sum();

        let hit_rate = (row.kind != RowKind::Other && counts.uses > 0).then(|| {
            let scattered = tallies.ratio(number, |counts| counts.hits, |counts| counts.uses);
            Estimate::wilson(counts.hits as f64, counts.uses).or_wider(scattered).capped()
        });
        // A maneuver that turned up in only one sample shows no scatter, and so has no interval.
        let is_spread = samples.iter().filter(|counts| counts.ap > 0).count() > 1;
        ManeuverRow {
            side,
            member: row.member.clone(),
            name: row.name.clone(),
            kind: row.kind,
            counts,
            uses_per_fight: counts.uses as f64 / tallies.reported.fights() as f64,
            damage_per_ap: (counts.ap > 0).then(|| counts.damage as f64 / counts.ap as f64),
            damage_per_ap_interval: tallies
                .ratio(number, |counts| counts.damage, |counts| counts.ap)
                .filter(|_| is_spread),
            hit_rate,
        }
    }
}
