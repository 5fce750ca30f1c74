//! The example's rule on scripted dice, and a check that the guide quotes the example correctly.

use super::Boxing;
use crate::games::duel::Catalogue;
use crate::games::duel::testing::{Dojo, dice, plays};
use crate::input::{Inputs, Node};

#[test]
fn a_haymaker_that_hits_costs_the_foe_a_punch() {
    let dojo = Dojo::<Boxing>::new("attributes = { strength = 2 }", &[]);
    let a = plays("attack", &["Haymaker"]);
    let b = plays("attack", &["Jab"]);

    // A wins the initiative by 6 to 1, and hits with a 5. B rolls nothing more.
    let hit = dojo.play(&a, &b, &[dice(6, &[6, 1, 5])]);
    assert_eq!(hit.lost, [0, 4]);
    hit.says("B loses a punch");

    // A misses with a 4, so B jabs, and hits with a 3.
    let miss = dojo.play(&a, &b, &[dice(6, &[6, 1, 4, 3])]);
    assert_eq!(miss.lost, [2, 0]);
}

#[test]
fn a_key_that_its_entry_cannot_have_is_refused() {
    let load = |settings: &[&str]| {
        let mut inputs = Inputs::default();
        let rules =
            settings.iter().map(|it| Node::from_setting(it, &mut inputs).unwrap()).collect();
        Catalogue::<Boxing>::load(rules, &mut inputs);
        inputs.finish().map_err(|error| error.to_string())
    };
    let defends = "maneuvers.jab.list=defend";
    let stuns = "maneuvers.jab.effects=['stuns']";
    let error = load(&[defends, stuns]).unwrap_err();
    assert!(error.contains("--set:1: `stuns` does nothing in Jab"), "{error}");
    assert!(error.contains("delete it: only a punch can have it"), "{error}");
    for idle in
        ["maneuvers.jab.actions=2", "maneuvers.jab.sizes=[1]", "attributes.strength.group=x"]
    {
        assert!(load(&[idle]).unwrap_err().contains("does nothing in"), "{idle}");
    }

    // A way inherits the effect and uses it, a formula reads the size, and a built-in key stays.
    load(&[defends, stuns, "maneuvers.jab.ways.lead.list=attack"]).unwrap();
    load(&["maneuvers.jab.sizes=[1]", "maneuvers.jab.damage=size"]).unwrap();
    load(&["maneuvers.haymaker.list=defend"]).unwrap();
}

#[test]
fn the_guide_quotes_the_example_as_it_is() {
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let guide =
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/maintainers/adding-a-game.md"));
    let files = [include_str!("mod.rs"), include_str!("tests.rs"), include_str!("rules.toml")];
    let files = files.map(words);
    let blocks = Vec::from_iter(guide.split("```").skip(1).step_by(2));
    assert!(!blocks.is_empty());
    for block in blocks {
        let (_language, code) = block.split_once('\n').unwrap();
        let quote = words(code);
        assert!(files.iter().any(|file| file.contains(&quote)), "not in the example:\n{code}");
    }
}
