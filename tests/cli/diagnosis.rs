//! Why a build wins, and for which kind of player. Each cause is planted.

use serde_json::{Value, json};

use crate::{BRIEF, DUEL, Workspace, items, number, row};

const TACTICS: &str = "attack = ['Light Punch', 'approach']\ndefend = ['Dodge']";
const DUD: &str = "[maneuvers.dud]\nname = 'Dud'\ncategory = 'punch'\ncp = 3\nap = 9\naccuracy = -9\ndamage = '-20'";

/// Two builds that differ only by one edit of the second, which is for the worse.
fn twins(edit: (&str, &str)) -> Workspace {
    let workspace = Workspace::new();
    workspace.fighter("twins/strong.toml", "Strong", Some(TACTICS));
    workspace.edit("twins/strong.toml", "twins/weak.toml", &[("Strong", "Weak"), edit]);
    workspace
}

fn first_cause(workspace: &Workspace) -> Value {
    let mut results = workspace.json("duel twins/weak.toml twins/strong.toml --fights 20000");
    assert_eq!(results["diagnoses"][0]["name"], "Strong");
    results["diagnoses"][0]["causes"][0].take()
}

#[test]
fn of_two_builds_that_differ_in_agility_that_is_named_first() {
    let workspace = twins(("agility = 8", "agility = 6"));
    let cause = first_cause(&workspace);
    assert_eq!(
        (&cause["factor"], &cause["level"]["name"]),
        (&json!("hits-more-often"), &json!("Agility"))
    );

    let page = workspace.ok("duel twins/weak.toml twins/strong.toml --fights 20000");
    let why = page.split("Why Strong wins").nth(1).unwrap();
    assert!(why.trim_start().starts_with("Strong hits more often"), "{why}");
    let mend = why.lines().find_map(|line| line.trim().strip_prefix("randori ")).unwrap();
    let sweep = workspace.json(&format!("{mend} --fights 20000"));
    assert_eq!((&sweep["present"], &sweep["most_even"]), (&json!("8"), &json!("6")));
}

#[test]
fn of_two_builds_that_differ_in_health_that_is_named_first() {
    let cause = first_cause(&twins(("[attributes]", "stats = { health = 18 }\n[attributes]")));
    assert_eq!(cause["factor"], "takes-more");
    assert!((number(&cause["ratio"]) - 28.0 / 18.0).abs() < 1e-9);
    assert_eq!(cause["vary"]["key"], "builds.Strong.stats.health");
}

/// Two builds that the AI plays, whose only bought attack is useless.
fn duds() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("dud.toml", DUD);
    workspace.fighter("duds/a.toml", "A", None);
    let changes = [("\"Slam\"", "\"Dud\""), ("Judo = 4", "Boxing = 3"), ("Breakfall", "Uppercut")];
    workspace.edit("duds/a.toml", "duds/a.toml", &changes);
    workspace.edit("duds/a.toml", "duds/b.toml", &[("\"A\"", "\"B\"")]);
    workspace
}

#[test]
fn a_useless_purchase_is_named_and_costs_a_player_who_stays_in_character() {
    let workspace = duds();
    let line =
        "tournament duds --rules dud.toml --ai quick --fights 4000 --players expert,signature";
    let results =
        workspace.json(&format!("{line} --set rules.spontaneous_combos=false --out report"));
    for standing in items(&results["standings"]) {
        assert_eq!(standing["unused"], json!(["Dud"]));
    }
    for price in items(&results["price_of_character"]) {
        assert!(number(&price["gives_away"]["low"]) > 0.1, "{price}");
    }
    let [expert, signature] = [0, 1].map(|kind| &results["by_players"][kind]["matchups"][0]);
    let attacks = |matchup: &Value| -> f64 {
        let rows = items(&matchup["maneuvers"])
            .iter()
            .filter(|it| it["side"] == "a" && it["kind"] == "attack");
        rows.map(|it| number(&it["uses"])).sum()
    };
    let share = |matchup: &Value| number(&row(matchup, "a", "Dud")["uses"]) / attacks(matchup);
    assert!(share(expert) < 0.01 && share(signature) > 2.0 / 3.0, "{}", share(signature));
    let page = workspace.read("report/report.md");
    for text in [
        "A: Dud (",
        "By kind of player",
        "With expert players, but not with signature players, A plays Dud",
    ] {
        assert!(page.contains(text), "{text}: {page}");
    }
}

#[test]
fn a_study_and_a_check_are_run_for_each_kind_of_player() {
    let workspace = duds();
    let flags = format!(
        "duds --rules dud.toml --ai quick --fights 800 {BRIEF} --players expert,casual --cache cache"
    );
    let sweep = workspace.json(&format!("sweep {flags} --vary maneuvers.dud.ap=8,9"));
    assert_eq!([0, 1].map(|at| &sweep["by_players"][at]["players"]), ["expert", "casual"]);
    assert!(workspace.path("reports/latest/casual/index.html").exists());

    workspace.ok(&format!("regress {flags} --baseline base.json --update --tolerance 20"));
    assert!(
        workspace.read("base.casual.json").contains("casual")
            && !workspace.read("base.json").contains("casual")
    );
    workspace.ok(&format!("regress {flags} --baseline base.json"));
    assert!(
        workspace
            .read("reports/latest/summary.md")
            .contains("With casual players: Balance check: passed")
    );
    workspace.refuses(
        &format!("regress {flags} --baseline base.json --shard 1/2"),
        &["one kind of player"],
    );

    // Only the second kind's baseline is out of date, and whatever CI reads must say so.
    workspace
        .write("base.casual.json", workspace.read("base.casual.json").replace("\"B\"", "\"C\""));
    let failed = workspace.run(&format!("regress {flags} --baseline base.json --format json"));
    let found: serde_json::Value = serde_json::from_str(&failed.stdout).unwrap();
    assert_eq!((failed.code, &found["passed"]), (1, &false.into()));
    assert_eq!(found["by_players"][0]["passed"], true);
    assert!(workspace.read("reports/latest/junit.xml").contains("<failure"));
}

#[test]
fn an_even_roster_is_called_balanced_and_its_report_has_the_sheets() {
    let workspace = twins(("appearance = 5", "appearance = 4"));
    let page = workspace.ok("tournament twins --fights 20000 --out report");
    assert!(
        page.contains("* The roster is balanced")
            && !page.contains("one choice")
            && !page.contains("locks")
    );
    let html = workspace.read("report/index.html");
    assert!(
        html.contains("<summary>Strong: ")
            && html.contains("Health by turn")
            && !html.contains("JSON")
    );
}

#[test]
fn a_short_replay_has_one_line_for_each_action() {
    let workspace = Workspace::new();
    let replay = DUEL.replace("duel", "replay");
    let count = |flags: &str, is_counted: fn(&Value) -> bool| {
        items(&workspace.json(&format!("{replay} {flags}"))["log"])
            .iter()
            .filter(|it| is_counted(it))
            .count()
    };
    let plays = |it: &Value| it["text"].as_str().unwrap().contains(" plays ");
    assert_eq!(count("--short", plays), count("", plays));
    assert_eq!(count("--short", |it| it["depth"] == 2), 0);
}

#[test]
fn show_prints_an_entry_that_house_rules_take_back() {
    let workspace = Workspace::new();
    for name in ["Light Punch", "mega attack", "turn_limit", "Judo"] {
        workspace.write("copy.toml", workspace.ok(&format!("show {name}")));
        assert_eq!(
            workspace.ok(&format!("show {name} --rules copy.toml")),
            workspace.read("copy.toml")
        );
    }
    assert!(
        workspace
            .ok("show light-punch")
            .contains("[maneuvers.light-punch]\nname = \"Light Punch\"")
    );
    workspace.refuses("show Ligth Punch", &["did you mean `Light Punch`"]);
}

#[test]
fn an_entry_far_above_the_books_own_is_given_a_mend() {
    let workspace = Workspace::new();
    workspace.write("new.toml", "[maneuvers.zap]\nname = 'Zap'\ncategory = 'punch'\ncp = 2\nap = 3\naccuracy = 3\ndamage = '2d6+4'\nmove = 1");
    workspace.write("randori.toml", "roster = ['karateka.toml']\nrules = ['new.toml']");
    let worths =
        workspace.json("maneuvers --only Zap --ai quick --set rules.spontaneous_combos=false");
    assert_eq!(worths["against"], json!(["Karateka"]));
    let among = &worths["maneuvers"][0]["among_peers"];
    assert_eq!((&among["rank"], &among["verdict"]), (&json!(1), &json!("above")), "{among}");
    let keys =
        Vec::from_iter(items(&among["mends"]).iter().map(|mend| mend["key"].as_str().unwrap()));
    assert!(keys.contains(&"maneuvers.zap.damage"), "{among}");
}

#[test]
fn a_cheap_attack_is_blamed_before_a_point_of_strength() {
    let workspace = Workspace::new();
    workspace.ok("init .");
    let line = "tournament --ai quick --fights 2000 --set maneuvers.thunder-palm.ap=2";
    let results = workspace.json(&format!("{line} --set maneuvers.thunder-palm.damage=3d6"));
    let causes = crate::items(&results["diagnoses"][0]["causes"]);
    assert_eq!(causes[0]["vary"]["key"], "maneuvers.thunder-palm.ap", "{causes:?}");
}
