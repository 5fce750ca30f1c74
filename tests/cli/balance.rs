//! `balance`, its goals, and `sweep`.

use serde_json::{Value, json};

use crate::{Workspace, items, number};

const TACTICS: &str = "attack = ['Jab', 'approach']\ndefend = ['Parry if ap >= 6']";
const RULES: &str = "
[maneuvers.jab]
name = 'Jab'
category = 'athletics'
cp = 1
ap = 3
damage = '1d6+1'
move = 1

[maneuvers.hook]
name = 'Hook'
category = 'athletics'
cp = 1
ap = 3
damage = '1d6+1'
move = 1
";
/// Each of these changes some fights, and none can make up for a Hook that costs 1 AP.
const DECOYS: &str = "--vary maneuvers.parry.accuracy=0..2 --vary rules.start_distance=2..4 \
                      --vary builds.Hooker.stats.health=26..28 --vary rules.charged_damage=1..3 \
                      --vary maneuvers.heavy-kick.ap=7..11";
const BALANCE: &str = "balance pair --rules rules.toml --fights 8000";

/// Two builds that are mirror images, but that one has Jab and the other Hook.
fn pair() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("rules.toml", RULES);
    workspace.fighter("pair/jabber.toml", "Jabber", Some(TACTICS));
    workspace.edit(
        "pair/jabber.toml",
        "pair/jabber.toml",
        &[("\"Slam\"]", "\"Jab\"] # Its one trick.")],
    );
    workspace.edit(
        "pair/jabber.toml",
        "pair/hooker.toml",
        &[("Jabber", "Hooker"), ("Jab", "Hook")],
    );
    workspace
}

fn outcome(workspace: &Workspace, words: &[&str], line: &str) -> (i32, Value) {
    let output = workspace.run_words(
        &[&Vec::from_iter(line.split_whitespace()), words, &["--format", "json"]].concat(),
    );
    (output.code, serde_json::from_str(&output.stdout).expect(&output.stderr))
}

fn changes(outcome: &Value) -> Vec<String> {
    items(&outcome["changes"])
        .iter()
        .map(|it| format!("{} {} {}", it["key"].as_str().unwrap(), it["from"], it["to"]))
        .collect()
}

#[test]
fn a_planted_fault_is_mended_by_that_change_alone() {
    let workspace = pair();
    let line =
        format!("{BALANCE} --set maneuvers.hook.ap=1 {DECOYS} --vary maneuvers.hook.ap=1..6");
    let is_mended = |seed: &u32| {
        changes(&workspace.json(&format!("{line} --seed {seed}"))) == ["maneuvers.hook.ap 1 3"]
    };
    assert!((1..=10).filter(is_mended).count() >= 9);

    let found = workspace.json(&line);
    assert_eq!(found, workspace.json(&format!("{line} --threads 1")));
    let matchup = &found["matchups"][0];
    assert!(found["reached"] == true && number(&matchup["before"]["low"]) > 0.85);
    assert!(number(&matchup["after"]["low"]) >= 0.4 && number(&matchup["after"]["high"]) <= 0.6);
    assert!(number(&found["changes"][0]["contribution"]["shift"]["value"]) < -0.35);
    assert_eq!(
        workspace.json("show Hook --rules rules.toml --rules reports/latest/patch.toml")["maneuvers"]
            ["hook"]["ap"],
        3
    );
}

#[test]
fn a_fair_game_gets_an_empty_patch() {
    let workspace = pair();
    let found = workspace.json(&format!("{BALANCE} {DECOYS}"));
    assert_eq!((&found["reached"], &found["changes"]), (&json!(true), &json!([])));
    assert_eq!(found["goals"][0]["met_before"], true);
    workspace.ok("check pair --rules rules.toml --rules reports/latest/patch.toml");
}

#[test]
fn an_impossible_goal_exits_1_and_says_what_stands_in_the_way() {
    let workspace = pair();
    let goal = ["--goal", "Jabber against Hooker stays over 99%"];
    let (code, found) =
        outcome(&workspace, &goal, &format!("{BALANCE} --vary maneuvers.heavy-kick.ap=7..9"));
    assert_eq!((code, &found["reached"], &found["changes"]), (1, &json!(false), &json!([])));
    assert_eq!(found["obstacles"][0]["of"], "Jabber against Hooker");

    let (code, found) =
        outcome(&workspace, &goal, &format!("{BALANCE} --vary builds.Hooker.stats.health=22..28"));
    assert_eq!((code, changes(&found)), (1, vec!["builds.Hooker.stats.health 28 22".to_owned()]));
    assert_eq!(found["obstacles"][0]["at_their_limit"], json!(["builds.Hooker.stats.health"]));
}

#[test]
fn a_changed_build_is_a_legal_copy_and_other_patches_are_offered() {
    let workspace = pair();
    workspace.edit("pair/hooker.toml", "pair/hooker.toml", &[("strength = 6", "STR = 4 # Weak.")]);
    let before = [workspace.read("pair/hooker.toml"), workspace.read("pair/jabber.toml")];
    let line = format!(
        "{BALANCE} --vary builds.Hooker.attributes.strength=4..9 --vary builds.Jabber.attributes.strength=3..6"
    );
    let (code, found) =
        outcome(&workspace, &["--goal", "every matchup stays within 47-53%"], &line);
    assert_eq!(
        (code, changes(&found)),
        (0, vec!["builds.Jabber.attributes.strength 6 4".to_owned()])
    );
    assert_eq!(changes(&found["alternatives"][0]), ["builds.Hooker.attributes.strength 4 6"]);
    assert_eq!([workspace.read("pair/hooker.toml"), workspace.read("pair/jabber.toml")], before);
    let patched = "reports/latest/alternative-1/patched-builds/hooker.toml";
    assert!(workspace.read(patched).starts_with(&before[0].replace("STR = 4", "STR = 6")));
    workspace
        .ok(&format!("check --strict {patched} reports/latest/patched-builds --rules rules.toml"));

    workspace.refuses(
        &format!("balance {patched} pair/jabber.toml --rules rules.toml"),
        &["which this run reads"],
    );
    workspace.ok(&format!("{BALANCE} --set maneuvers.hook.damage=1d6+3 {DECOYS}"));
    assert!(!workspace.path("reports/latest/patched-builds").exists());
    workspace.write("reports/latest/patch.toml", "# Mine.");
    workspace.refuses(BALANCE, &["patch.toml"]);
}

#[test]
fn without_keys_it_picks_its_own_in_every_game() {
    let workspace = Workspace::new();
    for game in ["mage", "carlson", "successpool"] {
        workspace.copy_in(&format!("tests/fixtures/format-1/{game}"), game);
        let (code, found) = outcome(
            &workspace,
            &[],
            &format!("balance {game}/red.toml {game}/blue.toml --fights 2000"),
        );
        assert!(found["keys_were_picked"] == true && !items(&found["keys"]).is_empty(), "{game}");
        let distance = |when: &str| (number(&found["matchups"][0][when]["value"]) - 0.5).abs();
        assert!(distance("after") <= distance("before"), "{game}");
        assert_eq!(code == 0, found["reached"] == true);
    }
}

#[test]
fn faulty_keys_and_goals_are_refused_before_any_fight() {
    let workspace = pair();
    workspace.refuses(
        &format!("{BALANCE} --vary builds.Hoker.stats.health=1..3"),
        &["did you mean `Hooker`"],
    );
    workspace.refuses(&format!("{BALANCE} --vary maneuvers.jab.apx=1..3"), &["unknown key `apx`"]);
    workspace.refuses(
        &format!("{BALANCE} --vary rules.die=6..8 --vary rules.die=9,10"),
        &["varied twice"],
    );
    workspace.refuses(
        &format!("{BALANCE} --goal fair"),
        &["--goal", "every matchup stays within 40-60%"],
    );
}

#[test]
fn regress_and_balance_judge_each_form_of_promise_alike() {
    let workspace = pair();
    workspace.edit("pair/hooker.toml", "pair/hooker.toml", &[("\"Hook\"]", "\"Hook\", \"Slam\"]")]);
    // The two are even, each attack deals half of the damage, Slam is never played, and no fight passes turn 4.
    let promises = [
        ("every matchup stays within 45-55%", true),
        ("fights last under 4.5 turns", true),
        ("fights last 5-9 turns", false),
        ("no maneuver deals over 60% of the damage", true),
        ("no maneuver deals over 40% of the damage", false),
        ("every bought maneuver is used", false),
    ];
    workspace.write(
        "randori.toml",
        format!("baseline = 'base.json'\npromises = {}", json!(promises.map(|it| it.0))),
    );
    let flags = "pair --rules rules.toml --set rules.turn_limit=4 --fights 8000";
    workspace.ok(&format!("regress {flags} --update"));
    assert!(!workspace.read("base.json").contains("\"uses\": [\n        {"));
    let (code, checked) = outcome(&workspace, &[], &format!("regress {flags}"));
    let (_, balanced) =
        outcome(&workspace, &[], &format!("balance {flags} --vary maneuvers.heavy-kick.ap=8,9"));
    assert_eq!(code, 1);
    for (at, (promise, is_kept)) in promises.into_iter().enumerate() {
        assert_eq!(
            checked["promises"][at]["status"],
            if is_kept { "passed" } else { "failed" },
            "{promise}"
        );
        assert_eq!(balanced["goals"][at]["met"], is_kept, "{promise}");
    }
    assert_eq!(checked["promises"][5]["figures"][0]["of"], "Hooker's Slam");
}

#[test]
fn a_sweep_marks_the_present_value_and_two_keys_make_a_heat_map() {
    let workspace = pair();
    let sweep = "sweep pair --rules rules.toml --fights 8000 --set maneuvers.hook.ap=2";
    let page = workspace.ok(&format!("{sweep} --vary maneuvers.hook.ap=1..3"));
    let verdict = |value: &str| page.lines().find(|line| line.starts_with(value)).unwrap();
    assert!(verdict("1 ").ends_with("less even") && verdict("3 ").ends_with("more even"), "{page}");
    assert!(page.contains("2 (now)") && !page.contains("better"));

    let grid = workspace
        .json(&format!("{sweep} --vary maneuvers.hook.ap=2,3 --vary maneuvers.jab.ap=2,3"));
    assert_eq!(
        (&grid["values"], &grid["present"]),
        (&json!(["2, 2", "2, 3", "3, 2", "3, 3"]), &json!("2, 3"))
    );
    let scores =
        Vec::from_iter(items(&grid["matchups"][0]["scores"]).iter().map(|it| number(&it["value"])));
    assert!(
        (scores[0] - 0.5).abs() < 0.025
            && (scores[1] + scores[2] - 1.0).abs() < 0.035
            && scores[1] > 0.6
    );
    assert!(workspace.read("reports/latest/sweep.svg").contains("Down: maneuvers.hook.ap"));
}

#[test]
fn a_projects_tournament_says_what_moved_since_its_last_run() {
    let workspace = pair();
    workspace.write(
        "randori.toml",
        "roster = ['pair']\nrules = ['rules.toml']\n[defaults]\nfights = 8000",
    );
    assert!(!workspace.run("tournament").stderr.contains("last run"));
    assert!(
        workspace
            .run("tournament")
            .stderr
            .contains("No score has clearly moved since the last run")
    );
    workspace.write("rules.toml", RULES.replacen("ap = 3", "ap = 1", 1));
    assert!(workspace.run("tournament").stderr.contains("The score has moved since the last run"));
}
