//! The AI's play as short priority lists, and the score that those lists get.

use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::trial::points;
use super::{Estimate, Pairing};
use crate::batch::{Block, Lineup, Mind, Purpose, Series};
use crate::tactics::{Side, Summary};

/// The fights whose choices the lists are fitted to.
const SURVEYED_FIGHTS: u64 = 1024;
/// The fights on which each length of list is tried.
const TRIAL_FIGHTS: u64 = 2 * Block::FIGHTS;
/// The score that a longer list must add for each line.
const WORTH_A_LINE: f64 = 0.004;

#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    pub side: Side,
    /// Each list under its key, as in `[tactics]`.
    pub tactics: toml::Table,
    /// What the side scores with these lists in its build. An AI foe learns afresh against them.
    pub score: Estimate,
}

/// Explains each side that the AI plays in this lineup.
pub fn run(pairing: &Pairing, lineup: &Lineup) -> Vec<Explanation> {
    let sides = Side::BOTH
        .into_par_iter()
        .filter(|&side| pairing.plan.learning.contains(&pairing.outward(side)));
    sides.map(|side| explain(pairing, lineup, pairing.outward(side))).collect()
}

fn explain(pairing: &Pairing, lineup: &Lineup, side: Side) -> Explanation {
    let (kernel, seed, simd) =
        (&*pairing.kernel, pairing.seed.named("explain"), pairing.settings.simd);
    let layout = kernel.layout();
    let mut snapshots = Vec::new();
    let survey = Block { seed: seed.named("survey"), first: 0, fights: SURVEYED_FIGHTS };
    kernel.play(survey, simd, &lineup.players(layout), Purpose::Survey(&mut snapshots));

    // One menu at a time is handed over to the list that does best in its place.
    let (mut scripted, mut pasted, mut tactics) =
        (lineup.clone(), Lineup::of_scripts(layout), toml::Table::new());
    for number in layout.menus_of(&[side]) {
        let (menu, Some(policy)) = (&layout.menus[number], lineup.policy(number)) else { continue };
        let tried =
            Summary::candidates(menu, number, policy, &snapshots).into_par_iter().map(|summary| {
                let mut lineup = scripted.clone();
                lineup.0[number] = Mind::Script(Arc::new(summary.script(menu)));
                let tally =
                    Series { kernel, lineup: &lineup, seed, simd }.play(0..TRIAL_FIGHTS, &|_| ());
                let lines = summary.lines(menu);
                (
                    points(&tally, side) / TRIAL_FIGHTS as f64 - WORTH_A_LINE * lines.len() as f64,
                    lines,
                    lineup,
                )
            });
        let tried: Vec<_> = tried.collect();
        if let Some((_, lines, best)) = tried.into_iter().max_by(|(a, ..), (b, ..)| a.total_cmp(b))
        {
            tactics.insert(menu.name.to_owned(), lines.into());
            pasted.0[number] = best.0[number].clone();
            scripted = best;
        }
    }

    let foes: Vec<Side> =
        pairing.plan.learning.iter().copied().filter(|&other| other != side).collect();
    Explanation {
        side: pairing.outward(side),
        tactics,
        score: pairing.settle(&pasted, &foes).trial.score(side),
    }
}
