//! What must hold of every game. Its shipped builds play seeded, arbitrary tactics.
//!
//! Thrash's entries need their scenes set one by one, so `thrash::tests::whole_catalogue` has its
//! share of the last test. `tests/cli/games.rs` runs every command on every game.

use std::sync::Arc;

use rayon::prelude::*;

use super::{EntryKey, GAMES, Menus};
use crate::batch::{Block, Counts, Kernel, Lineup, Mind, Purpose, Tally};
use crate::input::{Inputs, Node};
use crate::lanes::{Seed, Simd};
use crate::tactics::{Menu, Script, Side, Test};
use crate::{HouseRules, Roster};

fn roster(system: &str, settings: &[String]) -> Roster {
    let rules = HouseRules { settings: settings.to_vec(), ..HouseRules::default() };
    Roster::load(&[format!("{}/builds/{system}", env!("CARGO_MANIFEST_DIR"))], &rules).unwrap()
}

/// Each offer has a place in its list and some turns to be played in, which depend only on its
/// name. Those of the `favourite` maneuver come first.
fn arbitrary(kernel: &dyn Kernel, seed: Seed, favourite: &str) -> Lineup {
    let layout = kernel.layout();
    let script = |menu: &Menu| {
        let luck = |at: usize| seed.named(menu.name).named(&menu.offers[at].name).0;
        let mut order: Vec<usize> = (1..menu.offers.len()).collect();
        order.sort_by_key(|&at| {
            (menu.offers[at].plain_use_of.as_deref() != Some(favourite), luck(at))
        });
        let line = |at| {
            let turns = [Test::Has, Test::Lacks][(luck(at) & 1) as usize];
            (at, turns(layout.clock, 1 + (luck(at) >> 1 & 1) as i16))
        };
        Mind::Script(Arc::new(Script::new(
            &Vec::from_iter(order.into_iter().map(line)),
            &menu.offers,
        )))
    };
    Lineup(layout.menus.iter().map(script).collect())
}

fn play(kernel: &dyn Kernel, lineup: &Lineup, seed: Seed, fights: u64, simd: Simd) -> Tally {
    kernel.play(
        Block { seed, first: 0, fights },
        simd,
        &lineup.players(kernel.layout()),
        Purpose::Results,
    )
}

fn damage(kernel: &dyn Kernel, tally: &Tally, side: Side) -> u64 {
    let rows = kernel.layout().rows.iter().zip(&tally.rows).filter(|(row, _)| row.side == side);
    rows.flat_map(|(_, lanes)| *lanes).sum::<Counts>().damage
}

/// Each shipped build of each game, against the build so many places on.
fn for_each_matchup(places: usize, check: impl Fn(&dyn Kernel, &Lineup, Seed, &str) + Sync) {
    GAMES.par_iter().for_each(|game| {
        let roster = roster(game.terms.system, &["rules.turn_limit=20".to_owned()]);
        let builds = roster.sheets.len();
        assert!(builds >= 6);
        for (a, number) in (0..builds).flat_map(|a| (0..3).map(move |number| (a, number))) {
            let (kernel, seed) = (
                roster.game.matchup(a, (a + places) % builds, Menus::Full),
                Seed(number).numbered(a as u64),
            );
            let label =
                format!("{}: {} at {seed:?}", game.terms.system, roster.sheets[a].name.value);
            check(&*kernel, &arbitrary(&*kernel, seed, ""), seed, &label);
        }
    });
}

#[test]
fn fights_end_and_all_instruction_sets_agree() {
    for_each_matchup(1, |kernel, lineup, seed, label| {
        let tallies = Vec::from_iter(
            Simd::available().into_iter().map(|simd| play(kernel, lineup, seed, 100, simd)),
        );
        assert_eq!(tallies[0].fights(), 100, "{label}");
        assert!(tallies[0].endings().all(|it| (1..=20).contains(&it.turns)), "{label}");
        assert!(tallies[0].rows.as_flattened().iter().all(|it| it.hits <= it.uses), "{label}");
        assert!(
            tallies.iter().all(|it| format!("{it:?}") == format!("{:?}", tallies[0])),
            "{label}"
        );
    });
}

#[test]
fn the_damage_that_is_credited_is_the_health_that_is_lost() {
    for_each_matchup(2, |kernel, lineup, seed, label| {
        let tally = play(kernel, lineup, seed, 1, Simd::Auto);
        let story =
            kernel.replay(Block { seed, first: 0, fights: 1 }, &lineup.players(kernel.layout()));
        assert_eq!(
            [Side::B, Side::A].map(|side| damage(kernel, &tally, side)),
            story.losses,
            "{label}"
        );
        assert_eq!((tally.count(story.winner), tally.turns()), (1, story.turns as u64), "{label}");
    });
}

#[test]
fn mirrors_are_even() {
    for_each_matchup(0, |kernel, lineup, seed, label| {
        let tally = play(kernel, lineup, seed, 2000, Simd::Auto);
        let [a, b] = Side::BOTH.map(|side| tally.count(Some(side)) as f64);
        assert!((a - b).abs() <= 4.0 * (a + b).sqrt(), "{label}: {a} to {b}");
    });
}

/// Whether two builds, each under its own rules, ever fight differently against the same foe.
fn differ(mut versions: [(Roster, &Node); 2], field: &[Node], favourite: &str) -> bool {
    let foes = [field, std::slice::from_ref(versions[0].1)].concat();
    let own = versions.each_mut().map(|(roster, build)| {
        foes.iter().for_each(|foe| _ = roster.enter(foe).unwrap());
        roster.enter(build).unwrap()
    });
    (0..own[0]).rev().any(|foe| {
        let kernels = [0, 1].map(|at| versions[at].0.game.matchup(own[at], foe, Menus::Full));
        (0..24).map(Seed).any(|seed| {
            let [with, without] = kernels.each_ref().map(|kernel| {
                let tally =
                    play(&**kernel, &arbitrary(&**kernel, seed, favourite), seed, 32, Simd::Auto);
                (tally.turns(), Side::BOTH.map(|side| damage(&**kernel, &tally, side)))
            });
            with != without
        })
    })
}

#[test]
fn every_simulated_entry_changes_the_tallies_and_so_do_its_effects() {
    let mut idle = Vec::new();
    for system in ["mage", "carlson", "successpool"] {
        let rules =
            |more: &[String]| roster(system, &[&["rules.turn_limit=16".to_owned()], more].concat());
        let (game, inputs) = (rules(&[]).game, &mut Inputs::default());
        let (reference, field) = game.workshop().sparring(inputs).unwrap();
        let sections =
            game.rules().as_object().unwrap().iter().filter(|(section, _)| *section != "rules");
        let entries = sections.flat_map(|(section, all)| {
            all.as_object().unwrap().iter().map(move |it| (section, it))
        });
        let entries: Vec<_> =
            entries.filter(|(_, (_, entry))| entry["simulated"] != false).collect();
        idle.par_extend(entries.into_par_iter().filter_map(|(section, (key, entry))| {
            let (path, wanted) = (
                format!("{section}.{key}"),
                EntryKey { section: section.clone(), key: key.clone() },
            );
            let trial = game
                .workshop()
                .trials(&reference, &[wanted], &mut Inputs::default())
                .concat()
                .pop();
            let Some(trial) = trial else {
                return Some(format!("{system}: {path} cannot be tried"));
            };
            let changes = [format!("{path}.simulated=false"), format!("{path}.effects=[]")];
            let changes = changes.into_iter().take(1 + usize::from(entry.get("effects").is_some()));
            let mut changes = changes.map(|change| (rules(std::slice::from_ref(&change)), change));
            changes.find_map(|(changed, change)| {
                let versions = [(rules(&[]), &trial.with), (changed, &trial.with)];
                (!differ(versions, &field, &trial.name)).then(|| format!("{system}: {change}"))
            })
        }));
    }
    assert!(idle.is_empty(), "these change nothing: {idle:#?}");
}
