//! The results as data frames, and the totals that polars makes of them.

use polars::prelude::*;

use super::{ManeuverRow, Matchup, Ratings, Results, Standing};
use crate::Error;
use crate::engine::RowKind;
use crate::input::Key;
use crate::stats::{Columns, Estimate, sort_ascending, sort_by_key, sort_descending};
use crate::tactics::Side;

/// Mean scores closer than this differ only by the order in which they were added up.
const ROUNDING_ERROR: f64 = 1e-12;

/// What a report adds up over all the matchups.
pub struct Totals {
    /// Each attack that dealt damage, over all builds and matchups, the most damage first.
    pub attacks: Vec<ManeuverTotal>,
    pub lengths: Vec<LengthShare>,
    pub fights: u64,
}

/// One attack's uses and damage, over all builds and matchups.
pub struct ManeuverTotal {
    pub name: String,
    pub uses: u64,
    pub damage: u64,
    pub damage_per_ap: f64,
    pub interval: Option<Estimate>,
}

/// The share of all fights that took this many turns.
pub struct LengthShare {
    pub turns: u64,
    pub share: Estimate,
}

/// Sums every other column for each value of `key`, and reads the rows of totals in order of first
/// appearance.
fn totals_by<T>(
    frame: &DataFrame,
    key: &str,
    read: impl Fn(TotalsRow) -> PolarsResult<T>,
) -> Result<Vec<T>, Error> {
    let totals = sum_by(frame, key).and_then(|sums| {
        (0..sums.height()).map(|row| read(TotalsRow { sums: &sums, row })).collect()
    });
    totals.map_err(Error::doing("add up the results"))
}

fn sum_by(frame: &DataFrame, key: &str) -> PolarsResult<DataFrame> {
    if frame.height() == 0 {
        return Ok(frame.clone());
    }
    frame.group_by_stable([key])?.apply(|group| {
        let total = |column: &Column| match column.name().as_str() {
            name if name == key => Ok(column.head(Some(1))),
            _ => Ok(column.sum_reduce()?.into_column(column.name().clone())),
        };
        DataFrame::new_infer_height(group.columns().iter().map(total).collect::<PolarsResult<_>>()?)
    })
}

/// One row of a frame of totals.
struct TotalsRow<'a> {
    sums: &'a DataFrame,
    row: usize,
}

impl TotalsRow<'_> {
    fn text(&self, column: &str) -> PolarsResult<String> {
        Ok(self.sums.column(column)?.str()?.get(self.row).unwrap_or_default().to_owned())
    }

    fn count(&self, column: &str) -> PolarsResult<u64> {
        self.sums.column(column)?.get(self.row)?.try_extract()
    }

    fn figure(&self, column: &str) -> PolarsResult<f64> {
        self.sums.column(column)?.get(self.row)?.try_extract()
    }

    /// The ratio of two columns. Independent errors add in squares, and the columns `under` and
    /// `over` hold those sums for the two ends of the interval.
    fn pooled(&self, part: &str, whole: &str) -> PolarsResult<Estimate> {
        let (part, whole) = (self.figure(part)?, self.figure(whole)?);
        let (under, over) = (self.figure("under")?.sqrt(), self.figure("over")?.sqrt());
        Ok(Estimate::new(part / whole, ((part - under) / whole).max(0.0), (part + over) / whole))
    }
}

/// The standings, with the best build first. Equal scores share a rank, and are in name order.
pub fn standings(matchups: &[Matchup]) -> Result<Vec<Standing>, Error> {
    let sides: Vec<_> = matchups
        .iter()
        .flat_map(|matchup| Side::BOTH.map(|side| (matchup, side, matchup.score(side))))
        .collect();
    let played = Columns::of(&sides)
        .text("build", |&(matchup, side, _)| matchup.label(side))
        .whole("matchups", |_| 1)
        .whole("wins", |&(matchup, side, _)| matchup.wins(side))
        .whole("draws", |(matchup, ..)| matchup.draws)
        .whole("losses", |&(matchup, side, _)| matchup.wins(side.other()))
        .whole("unsettled", |(.., score)| u64::from(score.is_unsettled))
        .number("score", |(.., score)| score.value)
        .number("under", |(.., score)| (score.value - score.low).powi(2))
        .number("over", |(.., score)| (score.high - score.value).powi(2));
    let mut standings = totals_by(&played.frame()?, "build", |total| {
        Ok(Standing {
            name: total.text("build")?,
            score: (total.pooled("score", "matchups")?.capped())
                .unsettled_if_wide(total.count("unsettled")? > 0),
            rank: 0,
            wins: total.count("wins")?,
            draws: total.count("draws")?,
            losses: total.count("losses")?,
            ratings: Ratings::default(),
            warnings: Vec::new(),
            unused: Vec::new(),
            unused_purchases: Vec::new(),
        })
    })?;
    let scores: Vec<f64> = standings.iter().map(|standing| standing.score.value).collect();
    for standing in &mut standings {
        let better = scores.iter().filter(|&&other| other > standing.score.value + ROUNDING_ERROR);
        standing.rank = 1 + better.count();
    }
    sort_by_key(&mut standings, &|standing| Key::new(&standing.name));
    sort_ascending(&mut standings, &|standing| standing.rank as f64);
    Ok(standings)
}

impl Totals {
    pub fn new(results: &Results) -> Result<Totals, Error> {
        let matchups = &results.matchups;
        Ok(Totals {
            attacks: attack_totals(matchups)?,
            lengths: length_shares(matchups)?,
            fights: matchups.iter().map(|matchup| matchup.fights).sum(),
        })
    }

    pub fn attack_frame(&self) -> Result<DataFrame, Error> {
        Columns::of(&self.attacks)
            .text("maneuver", |attack| &attack.name)
            .whole("uses", |attack| attack.uses)
            .whole("damage", |attack| attack.damage)
            .number("damage_per_ap", |attack| attack.damage_per_ap)
            .interval("damage_per_ap", |attack| attack.interval)
            .frame()
    }

    pub fn length_frame(&self) -> Result<DataFrame, Error> {
        Columns::of(&self.lengths)
            .whole("turns", |length| length.turns)
            .estimate("share", |length| length.share)
            .frame()
    }
}

impl Results {
    pub(crate) fn standing_frame(&self) -> Result<DataFrame, Error> {
        Columns::of(&self.standings)
            .text("build", |standing| &standing.name)
            .estimate("score", |standing| standing.score)
            .whole("wins", |standing| standing.wins)
            .whole("draws", |standing| standing.draws)
            .whole("losses", |standing| standing.losses)
            .text("tier", |standing| standing.ratings.tier)
            .estimate("rating", |standing| standing.ratings.rating)
            .estimate("nash_weight", |standing| standing.ratings.nash_weight)
            .estimate("nash_score", |standing| standing.ratings.nash_score)
            .whole("rank", |standing| standing.rank)
            .text("warnings", |standing| standing.warnings.join("; "))
            .settled(|standing| standing.score)
            .text("unused", |standing| standing.unused.join("; "))
            .frame()
    }

    pub(crate) fn matchup_frame(&self) -> Result<DataFrame, Error> {
        Columns::of(&self.matchups)
            .text("a", |matchup| &matchup.a)
            .text("b", |matchup| &matchup.b)
            .whole("fights", |matchup| matchup.fights)
            .whole("wins_a", |matchup| matchup.wins_a)
            .whole("wins_b", |matchup| matchup.wins_b)
            .whole("draws", |matchup| matchup.draws)
            .whole("turns", |matchup| matchup.turns)
            .estimate("win_rate_a", |matchup| matchup.win_rate_a)
            .estimate("score_a", |matchup| matchup.score_a)
            .estimate("turns_per_fight", |matchup| matchup.turns_per_fight)
            .settled(|matchup| matchup.score_a)
            .frame()
    }

    pub(crate) fn maneuver_frame(&self) -> Result<DataFrame, Error> {
        let rows: Vec<(&Matchup, &ManeuverRow)> = (self.matchups.iter())
            .flat_map(|matchup| matchup.maneuvers.iter().map(move |row| (matchup, row)))
            .collect();
        Columns::of(&rows)
            .text("build", |(matchup, row)| matchup.name(row.side))
            .text("against", |(matchup, row)| matchup.name(row.side.other()))
            .text("side", |(_, row)| row.side.letter())
            .text("maneuver", |(_, row)| &row.name)
            .whole("uses", |(_, row)| row.counts.uses)
            .whole("hits", |(_, row)| row.counts.hits)
            .whole("ap", |(_, row)| row.counts.ap)
            .whole("chi", |(_, row)| row.counts.chi)
            .whole("damage", |(_, row)| row.counts.damage)
            .whole("overkill", |(_, row)| row.counts.overkill)
            .whole("stun", |(_, row)| row.counts.stun)
            .number("damage_per_ap", |(_, row)| row.damage_per_ap)
            .interval("damage_per_ap", |(_, row)| row.damage_per_ap_interval)
            .estimate("hit_rate", |(_, row)| row.hit_rate)
            .text("member", |(_, row)| &row.member)
            .number("uses_per_fight", |(_, row)| row.uses_per_fight)
            .frame()
    }
}

fn attack_totals(matchups: &[Matchup]) -> Result<Vec<ManeuverTotal>, Error> {
    let rows = matchups.iter().flat_map(|matchup| &matchup.maneuvers);
    let used: Vec<_> =
        rows.filter(|row| row.kind == RowKind::Attack && row.counts.ap > 0).collect();
    // A row without an interval is taken to be uncertain by the whole of its damage.
    let error = |row: &ManeuverRow, half_width: fn(Estimate) -> f64| {
        row.damage_per_ap_interval.map_or(row.counts.damage as f64, |interval| {
            half_width(interval) * row.counts.ap as f64
        })
    };
    let uses = Columns::of(&used)
        .text("maneuver", |row| &row.name)
        .whole("uses", |row| row.counts.uses)
        .whole("ap", |row| row.counts.ap)
        .whole("damage", |row| row.counts.damage)
        .whole("intervals", |row| u64::from(row.damage_per_ap_interval.is_some()))
        .number("under", |row| error(row, |interval| interval.value - interval.low).powi(2))
        .number("over", |row| error(row, |interval| interval.high - interval.value).powi(2));
    let mut totals = totals_by(&uses.frame()?, "maneuver", |total| {
        let pooled = total.pooled("damage", "ap")?;
        Ok(ManeuverTotal {
            name: total.text("maneuver")?,
            uses: total.count("uses")?,
            damage: total.count("damage")?,
            damage_per_ap: pooled.value,
            interval: (total.count("intervals")? > 0).then_some(pooled),
        })
    })?;
    totals.retain(|total| total.damage > 0);
    sort_descending(&mut totals, &|total| total.damage as f64);
    Ok(totals)
}

fn length_shares(matchups: &[Matchup]) -> Result<Vec<LengthShare>, Error> {
    let lengths: Vec<_> = matchups.iter().flat_map(|matchup| &matchup.lengths).collect();
    let counted = Columns::of(&lengths)
        .whole("turns", |length| length.turns)
        .whole("fights", |length| length.fights);
    let fights = matchups.iter().map(|matchup| matchup.fights).sum();
    let mut shares = totals_by(&counted.frame()?, "turns", |total| {
        Ok(LengthShare {
            turns: total.count("turns")?,
            share: Estimate::wilson(total.figure("fights")?, fights),
        })
    })?;
    sort_ascending(&mut shares, &|share| share.turns as f64);
    Ok(shares)
}
