//! Comparing kinds of player: their standings side by side, and the price of playing in character.

use serde::{Deserialize, Serialize};

use super::plan::MatchupPlan;
use super::{Matchup, Standing, play_or_recall};
use crate::Roster;
use crate::ai::PlayerKind;
use crate::engine::par_map_bounded;
use crate::progress::Progress;
use crate::roster::Pair;
use crate::settings::Settings;
use crate::stats::Estimate;
use crate::tactics::Side;

/// What one kind of player made of the same builds.
#[derive(Clone, Debug, Serialize)]
pub struct KindResults {
    pub players: PlayerKind,
    pub matchups: Vec<Matchup>,
    pub standings: Vec<Standing>,
}

/// For each side of a matchup, its score when a signature player has it and an expert has the other. A side
/// that follows its tactics has none.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ScoresInCharacter([Option<Estimate>; 2]);

/// What a build's score falls by when only it is played in character.
#[derive(Clone, Debug, Serialize)]
pub struct PriceOfCharacter {
    pub name: String,
    pub expert: Estimate,
    pub signature: Estimate,
    pub gives_away: Estimate,
}

impl ScoresInCharacter {
    pub fn play(
        roster: &Roster,
        pairs: &[Pair],
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Vec<ScoresInCharacter> {
        let of_side = |pair: Pair, side: Side| {
            let is_swapped = pair.in_name_order(roster).a != pair.a;
            let in_kernel = if is_swapped { side.other() } else { side };
            let settings = Settings {
                players: PlayerKind::Signature,
                expert_side: Some(in_kernel.other()),
                keeps_profiles: false,
                ..settings.without_extras()
            };
            let plan = MatchupPlan::new(roster, pair, &settings);
            plan.learning.contains(&in_kernel).then(|| {
                progress.add_work(plan.work());
                play_or_recall(roster, pair, &settings, progress).0.score(side)
            })
        };
        par_map_bounded(pairs, |&pair| {
            ScoresInCharacter(Side::BOTH.map(|side| of_side(pair, side)))
        })
    }
}

impl PriceOfCharacter {
    /// The price for each build that the AI plays. `experts` are the same matchups between experts.
    pub fn all(experts: &KindResults, scores: &[ScoresInCharacter]) -> Vec<PriceOfCharacter> {
        let price = |standing: &Standing| {
            let sides = experts
                .matchups
                .iter()
                .zip(scores)
                .flat_map(|it| Side::BOTH.map(|side| (it, side)));
            let own = sides.filter(|((matchup, _), side)| matchup.label(*side) == standing.name);
            let own: Option<Vec<Estimate>> =
                own.map(|((_, scores), side)| scores.0[side as usize]).collect();
            let signature = Estimate::mean_of(&own.filter(|it| !it.is_empty())?).as_rate();
            Some(PriceOfCharacter {
                name: standing.name.clone(),
                expert: standing.score,
                signature,
                gives_away: standing.score.minus(signature),
            })
        };
        experts.standings.iter().filter_map(price).collect()
    }
}
