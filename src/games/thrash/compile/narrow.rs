//! Proving that a plain duel's figures fit in lanes of 8 bits.

use crate::engine::Layout;
use crate::games::thrash::catalogue::Dials;
use crate::games::thrash::fight::body::{Body, DamageDice};
use crate::games::thrash::fight::state::{Seat, Stat};
use crate::simd::{NARROW_MAX, Table};

/// Gives the most turns that a fight can last and still be exact in narrow lanes, or 0 if the
/// matchup does not fit them.
///
/// Only Rage has no bound, and it saturates at the top of a lane. That changes nothing until Rage
/// has had time to fade from there to a value that a rule or a tactic tests.
pub fn turns(rules: &Dials, bodies: &[Body], layout: &Layout) -> i16 {
    let [a, b] = bodies else { return 0 };
    if !(fits(rules, a, b) && fits(rules, b, a)) {
        return 0;
    }
    let tested = Seat::DUEL.into_iter().zip(bodies).flat_map(|(seat, body)| {
        let scripts = layout.points.iter().map(|point| &point.menu.script);
        let bounds = scripts.map(move |script| script.highest_bound(seat.slot(Stat::Rage)));
        bounds.chain([body.fighter.stats.rage_threshold])
    });
    (NARROW_MAX - 1 - tested.fold(0, i16::max)).max(0) / rules.rage_decay.max(1)
}

/// Whether every sum that the kernel makes of these figures fits a narrow lane, whatever their
/// signs.
fn fits(rules: &Dials, body: &Body, foe: &Body) -> bool {
    let Body { fighter, actions, answers, attack_tables, .. } = body;
    let stats = &fighter.stats;
    let die = rules.die;
    let pool = [stats.base_ap, die, rules.charged_ap, rules.knockdown_initiative];
    let order = [&pool[..], &pool, &[1]].concat();
    let walk = fighter.agility.min(rules.arena).saturating_mul(fighter.step_ap);
    let runs = fighter.runs.iter().flat_map(|run| [run.ap, run.hexes]);
    let cost = Vec::from_iter(runs.chain([actions.ap.reach(), walk, rules.min_ap]));
    let DamageDice { first_die, more_dice, flat } = &attack_tables.first_hit;
    let dice = more_dice.iter().chain([first_die, flat]);
    let rest = [rules.charged_damage, rules.min_damage, rules.soak_floor];
    let blow = Vec::from_iter(dice.map(Table::reach).chain(rest));
    let parry_and_soak = [flat.reach(), foe.answers.roll.reach(), die, foe.fighter.soak, die];
    let sums: [&[i16]; 7] = [
        &order,
        &cost,
        &blow,
        &parry_and_soak,
        &[actions.roll.reach(), die],
        &[fighter.stamina, die],
        &[rules.arena, rules.start_distance, fighter.agility],
    ];
    let of_rows = [&actions.tags, &actions.chi, &actions.hexes, &answers.ap].map(Table::reach);
    let of_stats = [stats.health, stats.chi, stats.dizzy_threshold, stats.rage_threshold];
    let of_rules = [fighter.focus, fighter.step_ap, rules.dizzy_target, rules.rage_decay];
    let is_small =
        |sum: &[i16]| sum.iter().map(|&it| i32::from(it).abs()).sum::<i32>() < NARROW_MAX.into();
    // A pool that could be negative would let a debt grow without bound.
    let pays_debts = stats.base_ap + rules.charged_ap.min(0) >= 0;
    let alone = [of_rows, of_stats, of_rules];
    pays_debts && sums.into_iter().chain(alone.as_flattened().chunks(1)).all(is_small)
}
