//! The results as data frames, and the totals that polars makes of them.

use polars::prelude::*;

use super::{Estimate, ManeuverRow, Matchup, Rank, Results, Standing};
use crate::batch::RowKind;
use crate::tactics::Side;

/// Everything that a report tabulates.
pub struct Frames {
    /// In the order of [`Frames::NAMES`].
    pub tables: [DataFrame; 5],
    /// Each attack that dealt damage, over all builds and matchups, the most damage first.
    pub attacks: Vec<ManeuverTotal>,
    pub lengths: Vec<LengthShare>,
}

pub struct ManeuverTotal {
    pub name: String,
    pub uses: u64,
    pub damage: u64,
    pub damage_per_ap: f64,
    pub interval: Option<Estimate>,
}

pub struct LengthShare {
    pub turns: u64,
    pub share: Estimate,
}

/// A frame's column for each figure of some rows: `columns!(rows, row => "name": figure, …)`.
macro_rules! columns {
    ($rows:expr, $row:pat => $($name:literal: $figure:expr),* $(,)?) => {
        vec![$(Column::new($name.into(), $rows.iter().map(|row| {
            #[allow(unused_variables)]
            let $row = row;
            $figure
        }).collect::<Vec<_>>())),*]
    };
}

/// The columns `name`, `name_low` and `name_high`.
fn estimate_columns<T>(
    name: &str,
    rows: &[T],
    estimate: impl Fn(&T) -> Option<Estimate>,
) -> Vec<Column> {
    let column = |suffix: &str, figure: fn(Estimate) -> f64| {
        let figures: Vec<Option<f64>> = rows.iter().map(|row| estimate(row).map(figure)).collect();
        Column::new(format!("{name}{suffix}").into(), figures)
    };
    vec![column("", |e| e.value), column("_low", |e| e.low), column("_high", |e| e.high)]
}

fn frame(groups: impl IntoIterator<Item = Vec<Column>>) -> PolarsResult<DataFrame> {
    DataFrame::new_infer_height(groups.into_iter().flatten().collect())
}

/// One row for each value of `key`, in order of first appearance, with every other column summed.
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

fn sorted(frame: DataFrame, by: &str, descending: bool) -> PolarsResult<DataFrame> {
    frame.sort(
        [by],
        SortMultipleOptions::new().with_order_descending(descending).with_maintain_order(true),
    )
}

/// Reads one row of a frame of totals.
struct Total<'a>(&'a DataFrame, usize);

impl Total<'_> {
    fn all<T>(frame: &DataFrame, read: impl Fn(Total) -> PolarsResult<T>) -> PolarsResult<Vec<T>> {
        (0..frame.height()).map(|row| read(Total(frame, row))).collect()
    }

    fn text(&self, column: &str) -> PolarsResult<String> {
        Ok(self.0.column(column)?.str()?.get(self.1).unwrap_or_default().to_owned())
    }

    fn count(&self, column: &str) -> PolarsResult<u64> {
        self.0.column(column)?.get(self.1)?.try_extract()
    }

    fn figure(&self, column: &str) -> PolarsResult<f64> {
        self.0.column(column)?.get(self.1)?.try_extract()
    }

    /// `part / whole`. Independent errors add in squares, which `under` and `over` hold.
    fn pooled(&self, part: &str, whole: &str) -> PolarsResult<Estimate> {
        let (part, whole) = (self.figure(part)?, self.figure(whole)?);
        let (under, over) = (self.figure("under")?.sqrt(), self.figure("over")?.sqrt());
        Ok(Estimate {
            value: part / whole,
            low: ((part - under) / whole).max(0.0),
            high: (part + over) / whole,
        })
    }
}

pub fn standings(matchups: &[Matchup]) -> PolarsResult<Vec<Standing>> {
    let sides: Vec<_> = matchups
        .iter()
        .flat_map(|matchup| Side::BOTH.map(|side| (matchup, side, matchup.score(side))))
        .collect();
    let played = frame([columns!(sides, &(matchup, side, score) =>
        "build": matchup.label(side),
        "matchups": 1u64,
        "wins": matchup.wins(side),
        "draws": matchup.draws,
        "losses": matchup.wins(side.other()),
        "score": score.value,
        "under": (score.value - score.low).powi(2),
        "over": (score.high - score.value).powi(2),
    )])?;
    Total::all(&sorted(sum_by(&played, "build")?, "score", true)?, |total| {
        Ok(Standing {
            name: total.text("build")?,
            score: total.pooled("score", "matchups")?.capped(),
            wins: total.count("wins")?,
            draws: total.count("draws")?,
            losses: total.count("losses")?,
            rank: Rank::default(),
        })
    })
}

impl Frames {
    pub const NAMES: [&str; 5] =
        ["matchups", "standings", "maneuvers", "damage-per-ap", "fight-length"];

    pub fn new(results: &Results) -> PolarsResult<Frames> {
        let rows: Vec<(&Matchup, &ManeuverRow)> = results
            .matchups
            .iter()
            .flat_map(|matchup| matchup.maneuvers.iter().map(move |row| (matchup, row)))
            .collect();
        let (attacks, lengths) = (attack_totals(&rows)?, length_shares(&results.matchups)?);
        let standings = frame([
            columns!(results.standings, standing => "build": standing.name.as_str()),
            estimate_columns("score", &results.standings, |standing| Some(standing.score)),
            columns!(results.standings, standing => "wins": standing.wins, "draws": standing.draws, "losses": standing.losses, "tier": standing.rank.tier),
            estimate_columns("rating", &results.standings, |standing| Some(standing.rank.rating)),
            estimate_columns("nash_weight", &results.standings, |standing| {
                Some(standing.rank.nash_weight)
            }),
            estimate_columns("nash_score", &results.standings, |standing| {
                Some(standing.rank.nash_score)
            }),
        ])?;
        let attack_frame = frame([columns!(attacks, attack =>
            "maneuver": attack.name.as_str(),
            "uses": attack.uses,
            "damage": attack.damage,
            "damage_per_ap": attack.damage_per_ap,
            "damage_per_ap_low": attack.interval.map(|interval| interval.low),
            "damage_per_ap_high": attack.interval.map(|interval| interval.high),
        )])?;
        let length_frame = frame([
            columns!(lengths, length => "turns": length.turns),
            estimate_columns("share", &lengths, |length| Some(length.share)),
        ])?;
        let tables = [
            Frames::matchups(&results.matchups)?,
            standings,
            maneuver_frame(&rows)?,
            attack_frame,
            length_frame,
        ];
        Ok(Frames { tables, attacks, lengths })
    }

    pub fn matchups(matchups: &[Matchup]) -> PolarsResult<DataFrame> {
        frame([
            columns!(matchups, matchup =>
                "a": matchup.a.as_str(),
                "b": matchup.b.as_str(),
                "fights": matchup.fights,
                "wins_a": matchup.wins_a,
                "wins_b": matchup.wins_b,
                "draws": matchup.draws,
                "turns": matchup.turns,
            ),
            estimate_columns("win_rate_a", matchups, |matchup| Some(matchup.win_rate_a)),
            estimate_columns("score_a", matchups, |matchup| Some(matchup.score_a)),
            estimate_columns("turns_per_fight", matchups, |matchup| matchup.turns_per_fight),
        ])
    }
}

fn maneuver_frame(rows: &[(&Matchup, &ManeuverRow)]) -> PolarsResult<DataFrame> {
    frame([
        columns!(rows, (matchup, row) =>
            "build": matchup.name(row.side),
            "against": matchup.name(row.side.other()),
            "side": row.side.letter(),
            "maneuver": row.name.as_str(),
            "uses": row.counts.uses,
            "hits": row.counts.hits,
            "ap": row.counts.ap,
            "chi": row.counts.chi,
            "damage": row.counts.damage,
            "overkill": row.counts.overkill,
            "stun": row.counts.stun,
            "damage_per_ap": row.damage_per_ap,
            "damage_per_ap_low": row.damage_per_ap_interval.map(|interval| interval.low),
            "damage_per_ap_high": row.damage_per_ap_interval.map(|interval| interval.high),
        ),
        estimate_columns("hit_rate", rows, |(_, row)| row.hit_rate),
        columns!(rows, (_, row) => "member": row.member.as_deref()),
    ])
}

fn attack_totals(rows: &[(&Matchup, &ManeuverRow)]) -> PolarsResult<Vec<ManeuverTotal>> {
    let used: Vec<_> = rows
        .iter()
        .map(|&(_, row)| row)
        .filter(|row| row.kind == RowKind::Attack && row.counts.ap > 0)
        .collect();
    // A row without an interval is taken to be uncertain by the whole of its damage.
    let error = |row: &ManeuverRow, reach: fn(Estimate) -> f64| {
        row.damage_per_ap_interval
            .map_or(row.counts.damage as f64, |interval| reach(interval) * row.counts.ap as f64)
    };
    let uses = frame([columns!(used, row =>
        "maneuver": row.name.as_str(),
        "uses": row.counts.uses,
        "ap": row.counts.ap,
        "damage": row.counts.damage,
        "intervals": u64::from(row.damage_per_ap_interval.is_some()),
        "under": error(row, |interval| interval.value - interval.low).powi(2),
        "over": error(row, |interval| interval.high - interval.value).powi(2),
    )])?;
    let mut totals = Total::all(&sorted(sum_by(&uses, "maneuver")?, "damage", true)?, |total| {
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
    Ok(totals)
}

fn length_shares(matchups: &[Matchup]) -> PolarsResult<Vec<LengthShare>> {
    let lengths: Vec<_> = matchups.iter().flat_map(|matchup| &matchup.lengths).collect();
    let counted =
        frame([columns!(lengths, length => "turns": length.turns, "fights": length.fights)])?;
    let fights = matchups.iter().map(|matchup| matchup.fights).sum();
    Total::all(&sorted(sum_by(&counted, "turns")?, "turns", false)?, |total| {
        Ok(LengthShare {
            turns: total.count("turns")?,
            share: Estimate::wilson(total.figure("fights")?, fights),
        })
    })
}
