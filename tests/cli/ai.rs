//! Builds without tactics. `benches/ai` measures how well they are played; this is that they are.

use randori::Simd;
use serde_json::{Value, json};

use crate::{BRIEF, Workspace, items, number, row};

const PUZZLE_RULES: &str =
    "--set rules.start_distance=0 --set rules.arena=0 --set rules.spontaneous_combos=false";

/// Has `free.toml`, a Judoka without tactics.
fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.fighter("free.toml", "Free", None);
    workspace
}

fn score(matchup: &Value) -> f64 {
    number(&matchup["score_a"]["value"])
}

fn flag<'a>(matchup: &'a Value, kind: &str) -> &'a Value {
    items(&matchup["flags"])
        .iter()
        .find(|flag| flag["kind"] == kind)
        .unwrap_or_else(|| panic!("{}", matchup["flags"]))
}

#[test]
fn the_puzzles_are_played_within_2_points_of_perfect_and_their_intervals_hold_it() {
    let workspace = Workspace::new();
    workspace.copy_in("tests/fixtures/puzzles", ".");
    for (puzzle, perfect) in [("sweep", 0.6256), ("guard", 0.3295)] {
        let duel = workspace
            .matchup(&format!("duel {puzzle}-student.toml {puzzle}-drill.toml {PUZZLE_RULES}"));
        assert_eq!(duel["fights"], 100_000);
        let [low, high] = ["low", "high"].map(|end| number(&duel["score_a"][end]));
        assert_eq!(duel["ai"]["settled"], true);
        assert!(
            score(&duel) > perfect - 0.02 && (low..high).contains(&perfect),
            "{}",
            duel["score_a"]
        );
    }
}

#[test]
fn learning_is_the_same_on_any_threads_and_instruction_set_and_either_way_round() {
    let workspace = workspace();
    let run = |line: &str| {
        workspace.matchup(&format!(
            "duel {line} --ignore-tactics --ai quick --fights 1001 --set rules.turn_limit=2"
        ))
    };
    let expected = run("free.toml karateka.toml --threads 1");
    assert_eq!((&expected["fights"], &expected["ai"]["sides"]), (&json!(1001), &json!(["a", "b"])));
    assert_eq!(run("free.toml karateka.toml --threads 7"), expected);
    for simd in Simd::available() {
        assert_eq!(run(&format!("free.toml karateka.toml --simd {simd}")), expected, "{simd}");
    }
    assert_eq!(run("karateka.toml free.toml")["wins_b"], expected["wins_a"]);
}

#[test]
fn a_tournament_a_duel_and_its_replays_agree() {
    let (workspace, flags) = (workspace(), "--ai quick --fights 6");
    let duel = workspace.matchup(&format!("duel free.toml karateka.toml {flags}"));
    assert_eq!(
        workspace.matchup(&format!("tournament free.toml karateka.toml judoka.toml {flags}")),
        duel
    );
    let replay =
        |fight| workspace.json(&format!("replay free.toml karateka.toml {flags} --fight {fight}"));
    let replays: Vec<Value> = (1..=6).map(replay).collect();
    assert_eq!(replays.iter().filter(|replay| replay["winner"] == "a").count(), duel["wins_a"]);
    assert_eq!(
        replays.iter().map(|replay| number(&replay["turns"])).sum::<f64>(),
        number(&duel["turns"])
    );
    let longest = &duel["replays"]["longest"];
    assert_eq!(replays[number(&longest["fight"]) as usize - 1]["turns"], longest["turns"]);
}

#[test]
fn a_precision_adds_practice_and_stops_at_its_cap() {
    let (workspace, flags) = (workspace(), "--ai quick --set rules.turn_limit=1");
    let duel =
        |more: &str| workspace.matchup(&format!("duel free.toml karateka.toml {flags} {more}"));
    let reached = duel("--precision 3");
    assert_eq!(reached["precision_reached"], true);
    assert!(number(&reached["score_a"]["high"]) - score(&reached) <= 0.03);
    let capped = duel("--precision 0.01 --fights 20000");
    // The cap is 8 times that of `quick`.
    assert_eq!(capped["ai"]["practice_fights"], 8 * 65_536);
    assert_eq!(capped["precision_reached"], false);
    assert!(flag(&capped, "out-of-time")["side"].is_null());
}

#[test]
fn a_score_that_has_not_settled_is_marked_wherever_it_is_shown() {
    let workspace = Workspace::new();
    workspace.copy_in("builds/thrash", "roster");
    let line = "tournament roster/kicker.toml roster/sweeper.toml --ai quick --fights 2000";
    let matchup = workspace.matchup(line);
    assert_eq!([&matchup["ai"]["settled"], &matchup["score_a"]["unsettled"]], [false, true]);
    assert_eq!(matchup["ai"]["practice_fights"], 32_768);
    let report = |file: &str| workspace.read(&format!("reports/latest/{file}"));
    assert!(
        report("report.md").contains("unsettled when practice reached its cap in Kicker against")
    );
    let page = report("report.md");
    let mut standings =
        page.lines().filter(|it| it.starts_with("| 1 |") || it.starts_with("| 2 |"));
    assert!(
        standings.clone().count() == 2 && standings.all(|row| row.contains("unsettled")),
        "{page}"
    );
    assert!(report("standings.svg").contains("unsettled"));
    assert!(
        report("win-rates.svg").contains("A ? marks") && report("index.html").contains("?</small>")
    );
    assert!(report("matchups.csv").trim_end().ends_with(",false"));
}

#[test]
fn a_duel_and_a_replay_reuse_a_tournaments_practice() {
    let (workspace, flags) = (workspace(), format!("--ai quick {BRIEF}"));
    workspace.ok(&format!("tournament . {flags} --fights 100 --cache cache"));
    for command in ["duel karateka.toml free.toml --fights 500", "replay free.toml karateka.toml"] {
        let reusing = workspace.run(&format!("{command} {flags} --cache cache"));
        assert!(reusing.stderr.contains("practice came from the cache"), "{}", reusing.stderr);
        assert_eq!(reusing.stdout, workspace.ok(&format!("{command} {flags}")));
    }
}

#[test]
fn the_ai_finds_the_slam_lock_unaided() {
    let workspace = workspace();
    workspace.edit(
        "free.toml",
        "free.toml",
        &[("\"Breakfall\"", "\"Breakfall\", \"Body Flip\", \"Foot Sweep\"")],
    );
    workspace.fighter(
        "victim.toml",
        "Victim",
        Some("attack = ['Light Punch', 'approach']\ndefend = ['Parry']"),
    );
    let duel = workspace.matchup("duel free.toml victim.toml --ai quick");
    let lock = flag(&duel, "lock");
    assert!(lock["side"] == "a" && score(&duel) > 0.9, "{}", duel["score_a"]);
    assert!(
        number(&row(&duel, "a", "Slam")["uses"])
            > 0.9 * number(&duel["turns"]) - number(&duel["fights"])
    );
    let story = workspace.ok(&format!(
        "replay free.toml victim.toml --ai quick --fight {}",
        lock["replay"]["fight"]
    ));
    assert!(story.contains("Victim is knocked down") && story.contains("Free wins"));
    // The victim's tactics have only one attack.
    assert!(
        items(&duel["flags"]).iter().any(|it| it["side"] == "b" && it["maneuver"] == "Light Punch")
    );
}

#[test]
fn the_ai_finishes_a_foe_who_does_nothing() {
    let workspace = workspace();
    workspace.fighter("post.toml", "Post", Some("attack = []\ndefend = []"));
    assert_eq!(
        workspace.matchup("duel free.toml post.toml --ai quick --fights 5000")["wins_a"],
        5000
    );
}

#[test]
fn an_ai_that_can_only_lose_runs_away_for_the_draw() {
    let workspace = workspace();
    // The brute hits hard and cannot be hurt, but moves two hexes a turn.
    workspace.fighter(
        "brute.toml",
        "Brute",
        Some("attack = ['Light Punch', 'approach']\ndefend = []\n[stats]\nhealth = 999"),
    );
    workspace.edit(
        "brute.toml",
        "brute.toml",
        &[("agility = 8", "agility = 1"), ("strength = 6", "strength = 40")],
    );
    let rules = "--set rules.turn_limit=4 --set rules.arena_edges=false --set rules.timeout=draw";
    let duel =
        workspace.matchup(&format!("duel free.toml brute.toml --ai quick --fights 2000 {rules}"));
    assert!(number(&duel["draws"]) > 1990.0 && number(&row(&duel, "a", "retreat")["uses"]) > 0.0);
}

#[test]
fn two_ais_that_stand_off_are_said_to() {
    let workspace = workspace();
    // Whoever comes within reach has no APs left to strike or defend with.
    let rules = "[rules]\nturn_limit = 4\nstart_distance = 12\n[maneuvers]\nmovement.ap = 9\ndash.ap = 99\nlight-punch.damage = '99'";
    workspace.write("rules/far.toml", rules);
    let duel = "duel free.toml free.toml --ai quick --fights 2000 --rules rules/far.toml";
    assert!(number(&flag(&workspace.matchup(duel), "stand-off")["share"]["value"]) > 0.9);
    assert!(workspace.ok(duel).contains("Stand-off: the AIs"));
}

#[test]
fn a_long_menu_is_chosen_from_in_steps_and_its_best_is_found() {
    let workspace = workspace();
    let entry = |n: usize| {
        let (category, damage) =
            (["punch", "kick", "athletics"][n % 3], if n == 31 { "3d6" } else { "1" });
        format!(
            "m{n} = {{ name = 'Move {n}', category = '{category}', basic = true, cp = 0, ap = 4, move = 3, damage = '{damage}' }}\n"
        )
    };
    workspace.write(
        "rules/many.toml",
        format!("[maneuvers]\n{}", (0..40).map(entry).collect::<String>()),
    );
    let duel = workspace
        .matchup("duel free.toml karateka.toml --ai quick --fights 5000 --rules rules/many.toml");
    assert!(
        number(&row(&duel, "a", "Move 31")["damage"]) > 0.5 * crate::total(&duel, "a", "damage")
    );
}

#[test]
fn the_ai_learns_where_playing_at_random_never_wins() {
    let workspace = Workspace::new();
    workspace.copy_in("tests/fixtures/puzzles", ".");
    let dud = |n| {
        format!(
            "d{n} = {{ name = 'Dud {n}', category = 'punch', basic = true, cp = 0, ap = 9, damage = '1' }}\n"
        )
    };
    workspace
        .write("rules/duds.toml", format!("[maneuvers]\n{}", (0..36).map(dud).collect::<String>()));
    let duel = workspace.matchup(&format!(
        "duel guard-student.toml guard-drill.toml {PUZZLE_RULES} --rules rules/duds.toml"
    ));
    // `docs/ai.md` says that a long menu costs up to 4 points.
    assert!(score(&duel) > 0.3295 - 0.04, "{}", duel["score_a"]);
}

#[test]
fn an_audit_shows_what_a_poor_script_gives_away() {
    let workspace = workspace();
    workspace.fighter("clumsy.toml", "Clumsy", Some("attack = ['Heavy Kick']\ndefend = []"));
    let duel = workspace.matchup("duel clumsy.toml karateka.toml --ai quick --fights 1000 --audit");
    let [clumsy, karateka] = [0, 1].map(|side| number(&duel["audit"][side]["gain"]["value"]));
    assert!(clumsy > 0.5 && karateka <= score(&duel) + 0.02, "{}", duel["audit"]);
}

#[test]
fn an_explained_list_can_be_pasted_and_gets_the_score_that_was_stated() {
    let workspace = workspace();
    let duel = "duel free.toml other.toml --ai quick --fights 20000";
    workspace.fighter("other.toml", "Other", None);
    let stated = workspace.matchup(&format!("{duel} --explain"))["explain"][0]["score"].clone();
    let printed = workspace.ok(&format!("{duel} --explain"));
    let lists =
        printed.split("[tactics]").nth(1).unwrap().split("With these lists").next().unwrap();
    workspace.fighter("free.toml", "Free", Some(lists));
    assert_eq!(workspace.matchup(duel)["score_a"], stated);
}

#[test]
fn an_explained_list_beats_always_punching_and_parrying() {
    let workspace = Workspace::new();
    workspace.copy_in("tests/fixtures/puzzles", ".");
    // That gets 0.05%, and perfect play 62.56%.
    let duel = workspace
        .matchup(&format!("duel sweep-student.toml sweep-drill.toml {PUZZLE_RULES} --explain"));
    assert!(number(&duel["explain"][0]["score"]["value"]) > 0.6256 / 2.0, "{}", duel["explain"]);
}
