//! "Reach", and changing style.

use super::{Played, Side, blow, contest, each, play, pools};

/// Each action's hexes, the distance after it, and its cost.
fn moves(played: &Played) -> Vec<(i16, i16, i16)> {
    let acts = each!(played, Acts { seat, hexes, distance, cost } => (seat.side(), (hexes, distance, cost)));
    acts.into_iter().filter(|&(side, _)| side == Side::A).map(|(_, figures)| figures).collect()
}

#[test]
fn an_attack_closes_its_move_free_and_pays_for_the_rest() {
    let played = play(
        "tactics.attack = ['Light Punch']",
        "",
        &["rules.start_distance=4"],
        &[pools(5, 1), blow(4, 1, 1)],
    );
    assert_eq!(moves(&played), [(4, 0, 2 + 3)]);
    assert_eq!(played.row(Side::A, "Light Punch").ap, 5);
}

#[test]
fn a_ranged_attack_closes_only_to_its_range() {
    // Focus + Will is 10 hexes.
    let blasts = "maneuvers = ['Chi Blast']\ntactics.attack = ['Chi Blast']";
    let played = play(blasts, "", &["rules.start_distance=12"], &[pools(5, 1), blow(10, 1, 1)]);
    assert_eq!(moves(&played), [(2, 10, 10 + 2)]);
}

#[test]
fn some_attacks_must_start_from_close_by() {
    let smashes = "maneuvers = ['Shoulder Smash']\ntactics.attack = ['Shoulder Smash']";
    assert_eq!(moves(&play(smashes, "", &["rules.start_distance=2"], &[pools(5, 1)])), [(0, 2, 0)]);
    assert_eq!(
        moves(&play(smashes, "", &["rules.start_distance=1"], &[pools(5, 1), blow(6, 1, 1)])),
        [(1, 0, 10)]
    );
}

#[test]
fn nobody_moves_further_than_agility_in_a_turn() {
    let a = "tactics.attack = ['Light Punch', 'approach']";
    let played = play(a, "", &["rules.start_distance=7"], &[pools(10, 1)]);
    // Six hexes by a dash. Then neither line is usable, so A holds.
    assert_eq!(moves(&played), [(6, 1, 4), (0, 1, 0)]);
}

#[test]
fn approach_pays_the_cheaper_of_movement_and_dash() {
    let cost = |distance: i16, without: &str| {
        let a =
            format!("attributes.agility = 9\nwithout = [{without}]\ntactics.attack = ['approach']");
        moves(&play(&a, "", &[&format!("rules.start_distance={distance}")], &[pools(1, 1)]))[0].2
    };
    assert_eq!([cost(3, ""), cost(5, ""), cost(8, ""), cost(8, "'Dash'")], [3, 4, 4 + 2, 8]);
}

#[test]
fn retreat_stops_at_the_edge_of_the_arena() {
    let played =
        play("tactics.attack = ['retreat']", "", &["rules.start_distance=10"], &[pools(9, 1)]);
    assert_eq!(moves(&played), [(2, 12, 2), (0, 12, 0)]);
}

#[test]
fn a_defence_moves_only_under_its_dial_and_only_if_it_works() {
    let ground = |line: &str, dial: bool, face| {
        let (b, dial) =
            (format!("tactics.defend = ['{line}']"), format!("rules.defense_moves={dial}"));
        let played =
            play("tactics.attack = ['Grab']", &b, &[&dial], &[pools(3, 5), contest(5, face)]);
        each!(played, GivesGround { distance } => distance)
    };
    assert_eq!(ground("Dodge", true, 10), [3]);
    assert!(ground("Dodge", false, 10).is_empty());
    assert!(ground("Dodge", true, 1).is_empty());
    assert!(ground("Dodge in place", true, 10).is_empty());
}

#[test]
fn a_barred_maneuver_is_at_minus_5_until_the_style_is_changed_for_4_aps() {
    // Agility 7 with Judo's bonus, and Accuracy +1: Judo 3 rolls 7 + 3 + 1 - 5, and Boxing 2 rolls 7 + 2 + 1.
    let a = "styles = { Judo = 3, Boxing = 2 }
        stats.base_ap = 4
        tactics.attack = ['switch to Boxing if ap < 10', 'Uppercut']";
    let b = "stats.base_ap = 20\ntactics.defend = ['Dodge']";
    let played = play(a, b, &[], &[pools(10, 1), contest(1, 10), contest(1, 10)]);
    assert_eq!(each!(played, Defends { totals } => totals[0]), [1 + 6, 1 + 10]);
    assert_eq!(played.row(Side::A, "switch to Boxing").ap, 4);
}
