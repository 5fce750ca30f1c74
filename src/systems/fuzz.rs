//! Seeded nonsense, from the parsers to a short fight. Each case gives a result or an error.
//!
//! Set `FUZZ_CASES` to search for longer. A failure prints its smallest input.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::Value;

use super::conformance::{arbitrary, play, roster};
use super::formula::{Formula, Scope};
use super::notation::Roll;
use super::{GAMES, Menus};
use crate::input::{Inputs, Node};
use crate::lanes::{Seed, Simd};
use crate::{HouseRules, Roster};

const WORDS: &[&str] = &[
    "0",
    "1",
    "-1",
    "2",
    "9",
    "20",
    "99",
    "100",
    "150",
    "999",
    "9999",
    "32767",
    "-32768",
    "99999999999999999999",
    "1.5",
    "d",
    "d6",
    "1d0",
    "99d99",
    "+",
    "-",
    "*",
    "/",
    "(",
    ")",
    ",",
    ".",
    "=",
    "==",
    "!=",
    "<",
    ">=",
    "\"",
    "'",
    "[",
    "]",
    "x",
    "x3",
    ">",
    " ",
    " ",
    " ",
    " if ",
    " and ",
    " or ",
    "not ",
    "é",
    "空",
    "\u{0}",
    "health",
    "foe.",
    "turn",
    "incoming",
    "distance",
    "strength",
    "size",
    "hold",
    "Light Punch",
    "Chi Blast",
    "Heavy Kick",
    "Dodge",
    "Kick",
];
const VALUES: &[&str] = &[
    "0", "1", "-1", "2", "9", "20", "50", "99", "100", "999", "9999", "10000", "true", "false",
    "[]", "{}", "''",
];

struct Specimen {
    system: &'static str,
    builds: Vec<Node>,
    /// Of every value in the rules, and again of those in the dials.
    paths: [Vec<String>; 2],
}

static SPECIMENS: LazyLock<Vec<Specimen>> = LazyLock::new(|| {
    let specimen = |system| {
        let Roster { game, builds, .. } = roster(system, &[]);
        let paths = [paths_in(game.rules(), ""), paths_in(&game.rules()["rules"], "rules.")];
        Specimen { system, builds, paths }
    };
    GAMES.iter().map(|game| specimen(game.terms.system)).collect()
});

fn paths_in(value: &Value, prefix: &str) -> Vec<String> {
    let of_entry = |(key, it): (&String, &Value)| match it {
        Value::Object(_) => paths_in(it, &format!("{prefix}{key}.")),
        _ => vec![format!("{prefix}{key}")],
    };
    value.as_object().into_iter().flatten().flat_map(of_entry).collect()
}

fn nonsense() -> impl Strategy<Value = String> {
    prop::collection::vec(select(WORDS), 0..9).prop_map(|words| words.concat())
}

fn value() -> impl Strategy<Value = String> {
    prop_oneof![4 => select(VALUES).prop_map(str::to_owned), 1 => nonsense()]
}

/// Plays a build against another of its game, under these settings, if they can be read.
fn fight(specimen: &Specimen, builds: [Node; 2], settings: Vec<String>, inputs: Inputs) {
    let settings = [settings, vec!["rules.turn_limit=4".to_owned()]].concat();
    let rules =
        HouseRules { settings, system: Some(specimen.system.to_owned()), ..HouseRules::default() };
    match Roster::from_documents(builds.into(), &rules, inputs) {
        Err(error) => assert!(error.to_string().contains("help:"), "{error}"),
        Ok(roster) => {
            let kernel = roster.game.matchup(0, 1, Menus::Full);
            let tally =
                play(&*kernel, &arbitrary(&*kernel, Seed(1), [""; 2]), Seed(1), 32, Simd::Auto);
            assert_eq!(tally.fights(), 32);
        }
    }
}

/// Two shipped builds, read afresh so that errors can point into them.
fn pair(specimen: &Specimen, picks: [Index; 2], inputs: &mut Inputs) -> [Node; 2] {
    picks.map(|pick| {
        Node::from_text("build", &pick.get(&specimen.builds).to_toml(), inputs).unwrap()
    })
}

fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("FUZZ_CASES").map_or(cases, |text| text.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config(5000))]

    #[test]
    fn dice_and_formulas_that_parse_are_written_back_as_themselves(text in nonsense()) {
        if let Ok(roll) = Roll::try_from(text.clone()) {
            prop_assert_eq!(Roll::try_from(roll.to_string()).map(|it| it.to_string()), Ok(roll.to_string()));
        }
        if let Ok(formula) = Formula::try_from(text) {
            let (scope, again) = (Scope::default(), Formula::try_from(formula.to_string()).unwrap());
            prop_assert_eq!(again.value(scope.viewpoint()), formula.value(scope.viewpoint()));
        }
    }

    #[test]
    fn a_setting_is_read_or_refused(path in nonsense(), value in nonsense()) {
        let inputs = &mut Inputs::default();
        let setting = Node::from_setting(&format!("{path}={value}"), inputs);
        prop_assert_eq!(inputs.accept(setting).is_some(), inputs.finish().is_ok());
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn changed_rules_give_a_fight_or_an_error(game: Index, picks: [Index; 2], is_dial: bool, path: Index, value in value()) {
        let (specimen, mut inputs) = (game.get(&SPECIMENS), Inputs::default());
        let setting = format!("{}={value}", path.get(&specimen.paths[usize::from(is_dial)]));
        fight(specimen, pair(specimen, picks, &mut inputs), vec![setting], inputs);
    }

    #[test]
    fn changed_builds_give_a_fight_or_an_error(game: Index, picks: [Index; 2], path: Index, value in value()) {
        let (specimen, mut inputs) = (game.get(&SPECIMENS), Inputs::default());
        let mut builds = pair(specimen, picks, &mut inputs);
        let change = Node::from_setting(&format!("{}={value}", path.get(&paths_in(&builds[0].to_json(), ""))), &mut inputs);
        change.into_iter().for_each(|change| builds[0].overlay(change));
        fight(specimen, builds, Vec::new(), inputs);
    }

    #[test]
    fn odd_tactics_and_notation_give_a_fight_or_an_error(game: Index, picks: [Index; 2], lines in prop::collection::vec(nonsense(), 12)) {
        let (specimen, mut inputs) = (game.get(&SPECIMENS), Inputs::default());
        let mut builds = pair(specimen, picks, &mut inputs);
        for line in &lines {
            builds[0].push("maneuvers", format!("Chi Blast{line}").as_str());
        }
        let texts = lines.iter().flat_map(|line| [line.clone(), format!("hold if {line}"), format!("Light Punch{line}")]);
        let tactics = format!("tactics.attack={}", Value::from_iter(texts));
        builds[1].overlay(Node::from_setting(&tactics, &mut inputs).unwrap());
        fight(specimen, builds, Vec::new(), inputs);
    }
}
