//! The example of a small game of one's own, against arithmetic.

use std::collections::HashMap;

use crate::{Workspace, number, row};

const DUEL: &str = "duel Barbarian Knight --fights 200000";

fn game() -> Workspace {
    let workspace = Workspace::new();
    workspace.copy_in("docs/examples/d20", ".");
    workspace.copy_in("docs/examples/d20/builds", "builds");
    workspace
}

/// The chance of each amount of damage, for an attack of one die plus 3 that hits from this face on.
fn attack(sides: i32, hits_from: i32, keeps_higher: bool) -> Vec<(i32, f64)> {
    let at_least = |face: i32| 1.0 - (f64::from(face - 1) / 20.0).powi(1 + i32::from(keeps_higher));
    let (hit, critical, each) = (at_least(hits_from), at_least(20), 1.0 / f64::from(sides));
    let mut outcomes = vec![(0, 1.0 - hit)];
    for first in 1..=sides {
        outcomes.push((first + 3, (hit - critical) * each));
        outcomes.extend((1..=sides).map(|second| (first + second + 3, critical * each * each)));
    }
    outcomes
}

/// The chance that it takes exactly 1, 2, 3, … attacks to remove so many hit points.
fn turns_to_win(hit_points: i32, attack_in: impl Fn(usize) -> Vec<(i32, f64)>) -> Vec<f64> {
    let mut left = HashMap::from([(hit_points, 1.0)]);
    let one_turn = |turn: usize| {
        let mut won = 0.0;
        for (points, chance) in std::mem::take(&mut left) {
            for (damage, of_damage) in attack_in(turn) {
                *if damage >= points {
                    &mut won
                } else {
                    left.entry(points - damage).or_default()
                } += chance * of_damage;
            }
        }
        won
    };
    (0..60).map(one_turn).collect()
}

#[test]
fn the_duel_has_the_odds_that_its_dice_give() {
    // +5 hits armor class 18 from a 13 on, and 14 from a 9 on.
    let barbarian =
        turns_to_win(28, |turn| if turn < 2 { attack(12, 13, true) } else { attack(8, 13, false) });
    let knight = turns_to_win(32, |_| attack(8, 9, false));
    // Each goes first in half of the turns.
    let wins_in = |turn: usize| {
        barbarian[turn] * (knight[turn + 1..].iter().sum::<f64>() + knight[turn] / 2.0)
    };
    let exact: f64 = (0..60).map(wins_in).sum();

    let workspace = game();
    workspace.ok("check --strict");
    let duel = workspace.matchup(DUEL);
    // Four standard errors of 200,000 fights are 0.45 points.
    assert!(
        (number(&duel["score_a"]["value"]) - exact).abs() < 0.0045,
        "{} for {exact}",
        duel["score_a"]
    );
    let reckless = row(&duel, "a", "Reckless Swing");
    assert!((number(&reckless["hit_rate"]["value"]) - (1.0 - 0.6 * 0.6)).abs() < 0.004);
    // A swing that misses is spent too.
    assert!((1.99..=2.0).contains(&number(&reckless["uses_per_fight"])));
    assert!(crate::items(&duel["maneuvers"]).iter().all(|it| it["name"] != "Light Punch"));
}

#[test]
fn a_critical_hit_cannot_miss_and_doubles_only_the_dice() {
    let workspace = game();
    workspace.edit("builds/barbarian.toml", "builds/barbarian.toml", &[("= 14", "= 99")]);
    let duel = workspace.matchup(DUEL);
    let sword = row(&duel, "b", "Longsword");
    assert!((number(&sword["hit_rate"]["value"]) - 0.05).abs() < 0.001);
    let damage = (number(&sword["damage"]) + number(&sword["overkill"])) / number(&sword["hits"]);
    assert!((damage - (2.0 * 4.5 + 3.0)).abs() < 0.06, "{damage}");
}

#[test]
fn the_same_parts_work_in_an_opposed_roll() {
    let workspace = Workspace::new();
    workspace.fighter("a.toml", "A", Some("attack = ['Light Punch', 'approach']\ndefend = []"));
    workspace.fighter("b.toml", "B", Some("attack = []\ndefend = ['Dodge']"));
    let hit_rate = |punch: &str, dodge: &str| {
        workspace.write("rules.toml", format!(
            "rules.dizzy_base = 999\nmaneuvers.light-punch = {{ {punch} }}\nmaneuvers.dodge = {{ ap = 0, effects = ['evade', {dodge}] }}"
        ));
        let duel = workspace.matchup("duel a.toml b.toml --rules rules.toml --fights 20000");
        1.0 - number(&row(&duel, "b", "Dodge")["hit_rate"]["value"])
    };
    // With equal totals the attack hits on an equal die or better: the mean of (2k - 1)/100 × k/10.
    assert!((hit_rate("accuracy = 0, effects = ['keep-higher']", "") - 0.715).abs() < 0.005);
    assert!((hit_rate("accuracy = 0", "'keep-lower'") - 0.715).abs() < 0.005);
    assert!((hit_rate("accuracy = -20, effects = [{ critical = 9 }]", "") - 0.2).abs() < 0.005);
}
