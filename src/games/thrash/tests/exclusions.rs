//! What the book does not allow together.

use super::Side::{A, B};
use super::combos::{always, combo};
use super::{
    TWO_TURNS, acts, answers, blow, catalogue, contest, d, fill_in, guards, play, pools, uses,
};

const CHARGED: &str = "stats.rage_threshold = 0\n";

fn warnings(build: &str) -> String {
    let sheet = fill_in("A", build, &catalogue(&[])).0;
    sheet.warnings.iter().map(|warning| warning.message.clone() + "\n").collect()
}

#[test]
fn a_maneuver_of_all_the_aps_needs_a_pool_that_has_paid_for_no_defence() {
    let mega = "Light Kick (Mega-Attack)";
    let b = |defends| format!("{}{CHARGED}tactics.defend = [{defends}]", uses(mega));
    let grabs = "tactics.attack = ['Grab if not acted']";
    let kick = [d(4, 1), d(6, 1), d(6, 1), d(10, 1)].concat();
    assert_eq!(play(grabs, &b(""), &[], &[pools(9, 5), kick]).row(B, mega).ap, 5 + 3);
    let defended = play(grabs, &b("'Grapple Defense'"), &[], &[pools(9, 5), contest(1, 10)]);
    assert_eq!(defended.uses(B, mega), 0);
}

#[test]
fn a_mega_attack_hold_is_kept_at_the_holds_own_price() {
    let mega = "Bearhug (Mega-Attack)";
    let a = acts(&[mega], &["Bearhug if turn == 1"]) + CHARGED + "stats.chi = 99";
    let hug = [d(4, 1), d(6, 1), d(6, 1), d(10, 1)].concat();
    let b = "without = ['Escape']";
    let played = play(&a, b, &[TWO_TURNS], &[pools(2, 1), hug.clone(), pools(2, 1), hug]);
    // The first turn takes the pool of 2, and 3 for being charged up.
    assert_eq!(played.row(A, mega).ap, 2 + 3 + 9);
}

#[test]
fn running_at_the_foe_helps_only_an_attack() {
    for modifier in ["Dashing Move", "Chi Charge"] {
        let dodge = format!("Dodge ({modifier})");
        let b = answers(&dodge) + "attributes.focus = 7";
        let played = play("tactics.attack = ['Grab']", &b, &[], &[pools(3, 5), contest(1, 10)]);
        assert_eq!(played.row(B, &dodge).ap, 5);
        assert!(warnings(&b).contains(&format!("{modifier} is not for a maneuver like Dodge")));
    }
    // The same maneuver is 5 - 3 APs as an attack, and 5 as a counter.
    let uppercut = "Uppercut (Dashing Move)";
    assert_eq!(
        play(&uses(uppercut), "", &[], &[pools(1, 1), blow(6, 1, 1)]).row(A, uppercut).ap,
        2
    );
    let rolls = [pools(6, 5), contest(1, 10), blow(6, 1, 1)];
    let played = play(&uses("Body Missile"), &answers(uppercut), &[], &rolls);
    assert_eq!(played.row(B, uppercut).ap, 5);
}

#[test]
fn a_modifier_that_is_not_for_its_maneuver_is_illegal() {
    for (maneuver, modifier) in [
        ("Jump", "Power Strike"),
        ("Ki-Ai", "Extra Force"),
        ("Foot Sweep", "Aerial Usage"),
        ("Rising Uppercut", "Aerial Usage"),
        ("Chi Star", "Super Normal"),
        ("Chi Star", "Power Strike"),
    ] {
        let found = warnings(&format!("maneuvers = ['{maneuver} ({modifier})']"));
        assert!(
            found.contains(&format!("{modifier} is not for a maneuver like {maneuver}")),
            "{found}"
        );
    }
    assert!(!warnings("maneuvers = ['Rising Uppercut (Air Charge)']").contains("is not for"));
    let mega = combo("", "'Light Punch x2'", "'Mega-Attack'");
    assert!(warnings(&mega).contains("Mega-Attack is for a single maneuver"));
}

#[test]
fn a_modifier_on_a_rider_does_not_reach_the_attack() {
    let a = acts(&["Jump (Extra Force)"], &["Light Punch + Jump"]);
    let played = play(&a, "", &[], &[pools(1, 1), blow(4, 1, 1)]);
    assert_eq!((played.rolled(), played.fallen()), (vec![1 + 2 + 2], String::new()));
}

#[test]
fn one_rage_pays_for_one_super_of_a_spontaneous_combo() {
    // B's punch gives A a Rage of 1 + 2.
    let a = acts(&["Light Kick (Super Normal)"], &["Light Kick (Super Normal) x2 if charged"])
        + "stats.rage_threshold = 3";
    let b = "tactics.attack = ['Light Punch if not acted']";
    let played = play(&a, b, &[], &[pools(7, 9), blow(4, 1, 1), blow(4, 1, 1)]);
    assert_eq!(played.uses(A, "Light Kick (Super Normal)"), 1);
}

#[test]
fn what_follows_a_super_combo_can_be_defended() {
    let a = combo("", "'Light Punch x2'", "'Super Attack Combo'")
        .replace("['It']", "['It then Light Kick']");
    let rolls = [pools(2, 1), contest(5, 1), blow(4, 1, 1), blow(4, 1, 1), contest(1, 10)];
    let played = play(&(a + CHARGED), &always("Dodge"), &[], &rolls);
    assert_eq!(played.totals()[1], [1 + 8 + 1, 10 + 8 - 5]);
}

#[test]
fn a_tackle_takes_both_to_the_ground() {
    let a = acts(&["Tackle"], &["Tackle", "Light Punch"]) + "stats.base_ap = 10";
    let played = play(&a, "", &[], &[pools(10, 1), blow(6, 1, 1)]);
    assert_eq!((played.fallen(), played.uses(A, "Light Punch")), ("ba".to_owned(), 0));
}

#[test]
fn nobody_counters_from_the_ground() {
    let a = acts(&["Slam", "Body Missile"], &["Slam if not foe.down", "Body Missile"]);
    let played = play(&a, &answers("Uppercut"), &[], &[pools(9, 8), blow(6, 1, 1), blow(10, 1, 1)]);
    assert_eq!((played.uses(A, "Body Missile"), played.uses(B, "Uppercut")), (1, 0));
}

#[test]
fn the_victim_of_a_joint_lock_cannot_leap_or_throw() {
    let b = acts(&["Jump", "Slam"], &["Light Kick + Jump", "Slam", "Light Punch"])
        + "without = ['Escape']";
    let played = play(&uses("Joint Lock"), &b, &[], &[pools(8, 1), blow(4, 1, 1), blow(4, 1, 1)]);
    assert_eq!(["Light Kick", "Slam", "Light Punch"].map(|it| played.uses(B, it)), [0, 0, 1]);
}

#[test]
fn an_extended_attack_ends_when_its_foe_is_no_longer_in_the_air() {
    let slam = "Air Slam (Extended Duration)";
    let b = acts(&["Jump"], &["Light Punch + Jump if turn == 1 and not acted"]);
    let rolls = [pools(5, 6), blow(4, 1, 1), blow(6, 1, 1), pools(10, 1)];
    assert_eq!(play(&uses(slam), &b, &[TWO_TURNS], &rolls).uses(A, slam), 1);
}

#[test]
fn a_multiple_dodge_that_fails_is_not_tried_again_that_turn() {
    let rolls = [pools(4, 1), contest(10, 1), blow(4, 1, 1), blow(4, 1, 1)];
    let played = play(
        &uses("Light Punch"),
        &(answers("Multiple Dodge") + "stats.base_ap = 20\ntactics.attack = []"),
        &[],
        &rolls,
    );
    assert_eq!(played.uses(B, "Multiple Dodge"), 1);
}

#[test]
fn a_rider_that_makes_a_punch_too_slow_stops_it_following_a_displacement() {
    let b =
        guards(&["Displacement", "Knife Hand", "Jump"], &["Displacement then Knife Hand + Jump"]);
    let played = play(&uses("Grab"), &b, &[], &[pools(3, 9), contest(1, 10)]);
    assert_eq!((played.uses(B, "Displacement"), played.uses(B, "Knife Hand")), (1, 0));
    assert!(warnings(&b).contains("Knife Hand + Jump cannot follow Displacement"));
}

#[test]
fn a_sword_that_is_taken_cannot_be_picked_up() {
    let a = "weapon = 'Katana'\ntactics.attack = ['Light Strike']";
    let rolls = [pools(10, 9), contest(1, 10), blow(6, 1, 1)];
    assert_eq!(play(a, &answers("Reflection Slice"), &[], &rolls).uses(A, "Pick Up"), 0);
}

#[test]
fn only_a_thrown_weapon_can_be_thrown_back() {
    let can_reflect = |weapon: &str| {
        let catalogue = &catalogue(&[]);
        let a =
            fill_in("A", &format!("weapon = '{weapon}'\ntactics.attack = ['{weapon}']"), catalogue)
                .1;
        let b = fill_in("B", &answers("Projectile Reflection"), catalogue).1;
        super::duel([&a, &b], catalogue).bodies[1].answers.details.len() > 1
    };
    assert_eq!(["Shuriken", "Crossbow"].map(can_reflect), [true, false]);
}

#[test]
fn only_one_weapon_helps_a_maneuver() {
    let build = "maneuvers = ['Disarm']\nweapon = ['Dagger', 'Hook Sword', 'Three-Section Staff']";
    let fighter = fill_in("A", build, &catalogue(&[])).1;
    let accuracy = |name: &str| {
        fighter.techniques.iter().find(|it| it.names.own == name).unwrap().figures.accuracy
    };
    assert_eq!(
        ["Disarm", "Block", "Block with Three-Section Staff"].map(accuracy),
        [2 + 2, 2, 2 + 1]
    );
}

#[test]
fn what_only_a_second_style_allows_is_at_minus_5_while_brawling() {
    let build = "styles = { Brawling = 6, Karate = 1 }\nmaneuvers = ['Axe Kick']";
    let fighter = fill_in("A", build, &catalogue(&[])).1;
    let kick = fighter.techniques.iter().find(|it| it.names.own == "Axe Kick").unwrap();
    assert_eq!(kick.barred, [true, false]);
}
