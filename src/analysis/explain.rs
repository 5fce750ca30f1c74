//! The AI's play as short priority lists, and the score that those lists get.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::trial::points;
use super::{Estimate, Pairing};
use crate::batch::{Block, Effort, Lineup, Mind, Purpose, Series, Training};
use crate::tactics::{Side, Summary, Survey};

/// The fights whose choices the lists are fitted to.
const SURVEYED_FIGHTS: u64 = 2048;
/// The fights on which each list is tried.
const TRIAL_FIGHTS: u64 = Block::FIGHTS;
const FOES_PRACTICE: u64 = 12_288;
/// The score that each line and each term must add.
const WORTH_A_WORD: f64 = 0.002;
/// How many times the best list's neighbours are tried.
const POLISHES: usize = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Explanation {
    pub side: Side,
    /// Each list under its key, as in `[tactics]`. In a crowd the key also says whose it is, and against whom.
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
    let foes: Vec<Side> =
        pairing.plan.learning.iter().copied().filter(|&other| other != side).collect();
    // An AI foe gets a little practice against each list, or lines that only deter would seem idle.
    let fights = if foes.is_empty() { 0 } else { FOES_PRACTICE };
    let practice =
        Training { kernel, seed: seed.named("practice"), simd, effort: Effort::Quick, fights };

    // One menu at a time is handed over to the list that does best in its place.
    let (mut scripted, mut pasted, mut tactics) =
        (lineup.clone(), Lineup::of_scripts(layout), toml::Table::new());
    for number in layout.menus_of(&[side]) {
        let (menu, Some(policy)) = (&layout.menus[number], lineup.policy(number)) else { continue };
        if menu.offers.len() == 1 {
            continue;
        }
        let mut survey = Survey::new(number);
        let block = Block { seed: seed.named("survey"), first: 0, fights: SURVEYED_FIGHTS };
        kernel.play(block, simd, &lineup.players(layout), Purpose::Survey(&mut survey));

        let mind = |summary: &Summary| Mind::Script(Arc::new(summary.script(menu)));
        let fits = Summary::candidates(menu, policy, &survey);
        // The foe's practice is too noisy to judge a small shift by.
        let shifted =
            |best: &Summary| if foes.is_empty() { best.shifted(menu) } else { Vec::new() };
        let neighbours = |best: &Summary| [best.simpler(&fits), shifted(best)].concat();
        let summary = polish(fits.clone(), neighbours, |summary| {
            let mut lineup = scripted.clone();
            lineup.0[number] = mind(summary);
            let lineup = practice.run(&lineup, &foes, &|_| ());
            let tally =
                Series { kernel, lineup: &lineup, seed, simd }.play(0..TRIAL_FIGHTS, &|_| ());
            points(&tally, side) / TRIAL_FIGHTS as f64 - WORTH_A_WORD * summary.size() as f64
        });
        let key =
            menu.chooser.as_ref().map_or(menu.name.to_owned(), |it| format!("{it}: {}", menu.name));
        tactics.insert(key, summary.lines(menu).into());
        (scripted.0[number], pasted.0[number]) = (mind(&summary), mind(&summary));
    }

    Explanation {
        side: pairing.outward(side),
        tactics,
        score: pairing.settle(&pasted, &foes).trial.score(side),
    }
}

/// The candidate of the most worth, after a few steps to better neighbours.
fn polish(
    mut candidates: Vec<Summary>,
    neighbours: impl Fn(&Summary) -> Vec<Summary>,
    worth: impl Fn(&Summary) -> f64 + Sync,
) -> Summary {
    let (mut best, mut best_worth) = (Summary::default(), f64::MIN);
    for _ in 0..=POLISHES {
        let tried: Vec<_> =
            candidates.into_par_iter().map(|summary| (worth(&summary), summary)).collect();
        match tried.into_iter().max_by(|(a, _), (b, _)| a.total_cmp(b)) {
            Some((worth, summary)) if worth > best_worth => (best, best_worth) = (summary, worth),
            _ => break,
        }
        candidates = neighbours(&best);
    }
    best
}
