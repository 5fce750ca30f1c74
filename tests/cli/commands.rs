//! `check`, `list` and `new`, and the builds that ship.

use serde_json::{Value, json};

use crate::{DUEL, Workspace, items, total};

fn stats(build: &Value) -> Value {
    ["base_ap", "chi", "health", "dizzy_threshold", "rage_threshold"]
        .map(|stat| build["stats"][stat].clone())
        .into()
}

#[test]
fn the_roster_is_twelve_legal_builds() {
    let workspace = Workspace::new();
    workspace.copy_in("builds/thrash", "roster");
    assert_eq!(items(&workspace.json("check roster --strict")["builds"]).len(), 12);
}

#[test]
fn the_stock_characters_have_the_books_stats() {
    let workspace = Workspace::new();
    workspace.copy_in("builds/npcs", "npcs");
    let checked = workspace.json("check npcs --strict");
    let found: Value = items(&checked["builds"])
        .iter()
        .map(|build| (build["name"].as_str().unwrap(), stats(build)))
        .collect();
    // The Soldier's 19 and the Thug's 16 follow the formulas, where the book misprints 18 and 14.
    let printed = json!({
        "Beat Cop": [9, 15, 24, 14, 15],
        "Soldier": [10, 18, 32, 16, 19],
        "Special Agent": [11, 16, 24, 14, 16],
        "SWAT Officer": [10, 18, 28, 15, 18],
        "Thug": [10, 18, 32, 16, 19],
        "Warrior Thug": [12, 21, 36, 17, 22],
    });
    assert_eq!(found, printed);
}

#[test]
fn a_warning_fails_only_a_strict_check() {
    let workspace = Workspace::new();
    let karateka = &workspace.json("check karateka.toml")["builds"][0];
    assert_eq!(stats(karateka), json!([12, 18, 32, 16, 20]));
    assert_eq!(karateka["cp"], json!({ "spent": 16 + 6 + 2, "budget": 52 }));
    workspace.edit("karateka.toml", "weak.toml", &[("focus = 6", "focus = 5")]);
    assert_eq!(
        workspace.json("check weak.toml")["builds"][0]["warnings"],
        json!(["Chi Blast needs Focus 6"])
    );
    assert_eq!(workspace.run("check weak.toml --strict").code, 1);
    assert_eq!(workspace.run("check karateka.toml --strict").code, 0);
}

#[test]
fn what_cannot_matter_in_a_fight_is_priced_and_named_once() {
    let workspace = Workspace::new();
    workspace.edit("judoka.toml", "judoka.toml", &[("styles", "skills = { Cooking = 3 }\nstyles")]);
    assert_eq!(workspace.json("check judoka.toml")["builds"][0]["cp"]["spent"], 16 + 2 + 3);
    assert_eq!(workspace.run(&format!("{DUEL} --fights 10")).stderr.matches("Cooking").count(), 1);
}

#[test]
fn the_weird_and_the_armed_builds_are_legal_and_fight() {
    let workspace = Workspace::new();
    workspace.copy_in("builds/weird", "roster");
    workspace.copy_in("builds/armed", "roster");
    assert_eq!(items(&workspace.json("check roster --strict")["builds"]).len(), 12);
    let duel = workspace
        .matchup("duel roster/fire-elemental.toml roster/samurai.toml --ai quick --fights 1000");
    assert!(total(&duel, "a", "damage") > 0.0 && total(&duel, "b", "damage") > 0.0);
}

#[test]
fn list_gives_the_books_figures_under_the_house_rules() {
    let maneuvers = Workspace::new().json("list maneuvers --set maneuvers.axe-kick.ap=9");
    let find = |name: &str| items(&maneuvers).iter().find(|entry| entry["name"] == name).unwrap();
    let keys = ["category", "cp", "accuracy", "ap", "chi", "damage", "move", "simulated"];
    assert_eq!(
        json!(keys.map(|key| &find("Axe Kick")[key])),
        json!(["kick", 3, -1, 9, 0, "1d6+2", 1, true])
    );
    assert_eq!(find("Control Weather")["simulated"], false);
    assert!(find("Control Weather")["reason"].is_string());
}

#[test]
fn new_writes_a_legal_build_in_each_style_and_overwrites_nothing() {
    let workspace = Workspace::new();
    for style in
        items(&workspace.json("list styles")).iter().filter(|style| style["simulated"] == true)
    {
        let style = style["name"].as_str().unwrap();
        let made = workspace.run_words(&[
            "new",
            &format!("../{style} \"Kid\""),
            "--style",
            style,
            "--out",
            "made",
        ]);
        assert_eq!(made.code, 0, "{}", made.stderr);
    }
    let checked = workspace.json("check made");
    let warnings: Vec<&Value> =
        items(&checked["builds"]).iter().flat_map(|build| items(&build["warnings"])).collect();
    assert_eq!((items(&checked["builds"]).len(), json!(warnings)), (24, json!([])));

    let before = workspace.read("judoka.toml");
    workspace.refuses("new Judoka --style Judo", &["cannot write judoka.toml"]);
    workspace.refuses("new Kid --style Capoera", &["did you mean `Capoe"]);
    assert_eq!(workspace.read("judoka.toml"), before);
}

#[test]
fn the_tactics_that_new_suggests_work_when_uncommented() {
    let workspace = Workspace::new();
    workspace.ok("new Kid --style Boxing");
    workspace.edit(
        "kid.toml",
        "kid.toml",
        &[("# [tactics]", "[tactics]"), ("# attack", "attack"), ("# defend", "defend")],
    );
    assert_eq!(workspace.run("check kid.toml --strict").code, 0);
}

#[test]
fn terminal_output_fits_100_columns() {
    let workspace = Workspace::new();
    workspace.fighter(
        "long.toml",
        &"Unabridged".repeat(12),
        Some("attack = ['Light Punch']\ndefend = []"),
    );
    let lists = ["maneuvers", "modifiers", "styles", "skills", "weapons", "dials"]
        .map(|kind| format!("list {kind}"));
    let others = [
        DUEL,
        "duel long.toml judoka.toml",
        "tournament .",
        "replay long.toml judoka.toml",
        "check .",
        "duel --help",
    ];
    for command in others.into_iter().chain(lists.iter().map(String::as_str)) {
        let printed = workspace.ok(&format!("{command} --fights 100"));
        // A command is never wrapped, so that it can be copied.
        let widest = printed
            .lines()
            .filter(|line| !line.starts_with("    randori "))
            .map(|line| line.chars().count())
            .max()
            .unwrap();
        assert!(widest <= 100, "{command} is {widest} wide:\n{printed}");
    }
}
