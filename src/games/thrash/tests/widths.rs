//! Narrow lanes give just what wide ones do. The portable path is always wide.

use rayon::prelude::*;

use super::super::fight::CompiledMatchup;
use super::{catalogue, duel, fill_in, must_read, sheet};
use crate::ai::Lineup;
use crate::engine::{Block, Kernel, Purpose, Tally};
use crate::input::Node;
use crate::simd::{Random, Seed, Simd, Table};

const DUELS: u64 = 120;

fn matchup(builds: [String; 2], settings: &[&str]) -> CompiledMatchup {
    let catalogue = catalogue(settings);
    let [a, b] = builds.map(|build| fill_in("Fighter", &build, &catalogue).1);
    duel([&a, &b], &catalogue)
}

/// Gives the tally that every instruction set agrees on.
fn play(matchup: &CompiledMatchup, seed: Seed, fights: u64) -> Tally {
    let (layout, block) = (&matchup.layout, Block { seed, first: 0, fights });
    let lineup = Lineup::of_scripts(&layout.points);
    let play = |simd| matchup.play(block, simd, &lineup.players(&layout.points), Purpose::Results);
    let wide = play(Simd::Portable);
    for simd in Simd::available().into_iter().skip(1) {
        assert_eq!(format!("{:?}", play(simd)), format!("{wide:?}"), "{simd} from {seed:?}");
    }
    wide
}

#[test]
fn plain_duels_agree_on_both_sides_of_what_narrow_lanes_hold() {
    let is_narrow = |number: u64| {
        let mut chance = Random::new(Seed(number));
        // Mostly a usual figure, and now and then one about the top of a lane.
        let mut figure = |usual: usize| match chance.below(12) {
            0 => 1 + chance.below(140),
            _ => 1 + chance.below(usual),
        };
        let builds = [0; 2].map(|_| {
            format!(
                "maneuvers = ['Axe Kick']
                stats = {{ health = {}, base_ap = {}, dizzy_threshold = {}, rage_threshold = {} }}
                tactics.attack = ['Axe Kick if foe.ap <= {}', 'Heavy Punch if rage >= {}', 'Light Punch', 'approach']
                tactics.defend = ['Dodge if incoming.knockdown', 'Parry if health <= {}']",
                figure(126), figure(30), figure(40), figure(60), figure(9), figure(60), figure(126),
            )
        });
        let settings = [
            format!("maneuvers.heavy-punch.damage=2d6+{}", figure(40)),
            format!("maneuvers.heavy-punch.ap={}", figure(20)),
            format!("maneuvers.parry.accuracy={}", figure(9)),
            format!("rules.rage_decay={}", figure(9).min(20)),
            format!("rules.soak_divisor={}", figure(5).min(20)),
            format!("rules.die={}", 1 + figure(13).min(13)),
            format!("rules.turn_limit={}", figure(60)),
            format!("rules.dizzy_target={}", figure(30).min(99)),
            format!("rules.turn_order={}", ["interleaved", "whole-turn"][figure(2) % 2]),
            format!("rules.dizzy_can_defend={}", figure(3) == 1),
            format!("rules.failed_parry_reduces={}", figure(3) == 1),
            format!("rules.parry_stops_effects={}", figure(3) != 1),
            format!("rules.epic_battle={}", figure(12) == 1),
        ];
        let matchup = matchup(builds, &settings.each_ref().map(String::as_str));
        assert!(matchup.layout.is_plain);
        let longest = play(&matchup, Seed(number), 128).endings().map(|it| it.turns).max();
        longest <= Some(matchup.layout.narrow_turns.min(30) as usize)
    };
    let narrow = (0..DUELS).into_par_iter().filter(|&number| is_narrow(number)).count() as u64;
    assert!((DUELS / 6..DUELS * 5 / 6).contains(&narrow), "{narrow} were narrow");
}

#[test]
fn rage_beyond_a_narrow_lane_still_fades_at_its_true_pace() {
    // Two turns of parried blows take Rage far past 127. From there it would be gone by turn 20.
    let striker = "stats = { base_ap = 20, health = 100 }
        tactics.attack = ['Light Punch if turn <= 2']";
    let parrier = "stats = { base_ap = 30, health = 120, dizzy_threshold = 120 }
        tactics = { attack = ['Light Kick if turn >= 20 and charged'], defend = ['Parry'] }";
    let settings = [
        "rules.start_distance=0",
        "rules.rage_decay=10",
        "rules.turn_limit=21",
        "maneuvers.parry.accuracy=30",
        "maneuvers.light-punch.damage=20",
    ];
    let matchup = matchup([striker, parrier].map(str::to_owned), &settings);
    assert_eq!(matchup.layout.narrow_turns, (126 - 16) / 10);
    let tally = play(&matchup, Seed(1), 64);
    let mut rows = matchup.layout.rows.iter().zip(&tally.rows);
    assert!(rows.any(|(row, lanes)| row.name == "Light Kick" && lanes[0].uses > 0));
}

#[test]
fn the_benchmark_duel_takes_the_narrow_form_under_the_default_rules() {
    let catalogue = catalogue(&[]);
    let [a, b] = ["karateka", "judoka"].map(|name| {
        let path = format!("{}/tests/fixtures/yardstick/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        must_read(|inputs| {
            let build = Node::read(path.as_ref(), inputs).unwrap();
            sheet::fill_in(&build, &catalogue, inputs)
        })
    });
    let matchup = duel([&a.1, &b.1], &catalogue);
    let layout = &matchup.layout;
    assert!(layout.is_plain);
    for menu in layout.points.iter().map(|point| &point.menu) {
        assert!(menu.offers.len() <= Table::SHORT);
        assert!(menu.script.fits_narrow_lanes());
    }
    // A longer fight would have its block played again in wide lanes.
    let longest = play(&matchup, Seed(1), 4096).endings().map(|it| it.turns).max();
    assert!(longest <= Some(layout.narrow_turns.min(30) as usize), "{longest:?}");
}
