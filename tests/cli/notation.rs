//! Sheets as people write them.

use serde_json::{Value, json};

use crate::{Workspace, items};

const PLAIN: &str = r#"name = "Ann"
styles = { Karate = 4 }
split_strength = { upper = 4, lower = 8 }
stats = { dizzy_threshold = 12 }
maneuvers = ["Eagle: Chi Blast (Short Blast)", "Great Eagle: Chi Blast (Short Blast, Mega-Attack)"]
attributes = { intelligence = 5, focus = 8, charisma = 5, will = 7, strength = 6, agility = 8, stamina = 7, appearance = 5 }
"#;
const AS_WRITTEN: &str = r#"name = "Ann"
styles = { Karate = 4 }
stats = { "Dizzying Threshold" = 12 }
"Special Moves" = ["Eagle: Chi Blast (Short Blast)"]
"Other Maneuvers" = ["Great Eagle: Eagle (Mega Attack)"]
attributes = { INT = 5, foc = 8, cha = 5, willpower = 7, str = "6 (4/8)", agi = 8, sta = 7, app = 5 }
"#;

fn sheet(workspace: &Workspace, text: &str) -> Value {
    workspace.write("sheet.toml", text);
    workspace.json("check sheet.toml")["builds"][0].take()
}

#[test]
fn short_forms_and_the_books_notation_give_the_same_sheet() {
    let workspace = Workspace::new();
    assert_eq!(sheet(&workspace, AS_WRITTEN), sheet(&workspace, PLAIN));
    workspace.write(
        "team.toml",
        format!("name = 'T'\nmode = 'tag'\n[[members]]\nformat = 1\n{AS_WRITTEN}"),
    );
    assert_eq!(
        workspace.json("check team.toml")["builds"][0]["members"][0],
        sheet(&workspace, PLAIN)
    );

    workspace.write("book.toml", "[maneuvers.light-kick]\nMove = 'None'\nDamage = 'None'\n'Action Points' = 4\n'Chi Cost' = 'N/A'");
    let kick = &workspace.json("show Light Kick --rules book.toml")["maneuvers"]["light-kick"];
    assert_eq!(
        [&kick["move"], &kick["damage"], &kick["ap"], &kick["chi"]],
        [&json!(0), &Value::Null, &json!(4), &json!(0)]
    );
}

#[test]
fn texts_are_kept_and_flavour_is_priced() {
    let workspace = Workspace::new();
    let plain = sheet(&workspace, PLAIN);
    let extra = "player = 'P'\nquote = '<b>Hi</b>'\nnotes = ['One', 'Two']\nflavor = { Juggling = 3, 'Fear of Cats' = -1 }";
    let full = sheet(&workspace, &format!("{PLAIN}{extra}"));
    assert_eq!([&full["player"], &full["notes"]], ["P", "One\nTwo"]);
    assert_eq!(full["cp"]["spent"].as_i64().unwrap(), plain["cp"]["spent"].as_i64().unwrap() + 2);
    assert_eq!(full["not_simulated"], json!(["Juggling", "Fear of Cats"]));
    workspace.ok(&format!(
        "duel sheet.toml judoka.toml --ai quick --fights 64 --out report {}",
        crate::BRIEF
    ));
    assert!(workspace.read("report/index.html").contains("Quote: </b>&lt;b&gt;Hi"));

    let block = workspace.ok("check sheet.toml --stat-blocks");
    for text in [
        "## Ann\n",
        "Strength 7 (5/9)",
        "**Styles:** Karate 4  \n",
        "**Special Moves:** Eagle: Chi Blast (Short Blast);",
    ] {
        assert!(block.contains(text), "{text}: {block}");
    }
    let punch = "## Heavy Punch\n\n**Prerequisites:** None  \n**Character Points:** Free  \n**Accuracy:** +0  \n\
                 **Action Points:** 7  \n**Chi Cost:** None  \n**Damage:** 1d6  \n**Move:** None\n";
    assert!(workspace.ok("list maneuvers --stat-blocks").contains(punch));
}

#[test]
fn a_suggestion_is_close_and_may_be_of_another_kind() {
    let workspace = Workspace::new();
    workspace.edit(
        "judoka.toml",
        "odd.toml",
        &[("\"Slam\"]", "\"Slam\", \"Mega Attack\"]\nskills = { Yoga = 2 }")],
    );
    let errors = workspace.run("check odd.toml").stderr;
    assert!(
        errors.contains("`Mega-Attack` is among the modifiers")
            && errors.contains("flavour = { \"Yoga\" = 1 }"),
        "{errors}"
    );
    assert!(!errors.contains("Fingertip") && !errors.contains("Swordfighting"));
}

#[test]
fn a_fault_in_the_house_rules_hides_none_in_a_build_and_causes_none() {
    let workspace = Workspace::new();
    workspace
        .write("rules.toml", "[maneuvers.zap]\nname = 'Zap'\ncategory = 'pnuch'\ncp = 1\nap = 2");
    workspace.edit("judoka.toml", "odd.toml", &[("\"Slam\"]", "\"Slam\", \"Zap\", \"Bear Hgu\"]")]);
    workspace.refuses(
        "check odd.toml --rules rules.toml",
        &["2 problems", "rules.toml:3", "`Bear Hgu`"],
    );
}

#[test]
fn a_whole_mage_can_be_typed_in() {
    let workspace = Workspace::new();
    let abilities = "Alertness Art Athletics Awareness Brawl Empathy Expression Intimidation Leadership Streetwise \
        Subterfuge Crafts Drive Etiquette Firearms Martial-Arts Meditation Melee Research Stealth Survival Technology \
        Academics Computer Cosmology Enigmas Esoterica Investigation Law Medicine Occult Politics Science";
    let abilities = String::from_iter(abilities.split(' ').map(|name| format!("{name} = 1\n")));
    let mage = sheet(
        &workspace,
        &format!(
            "system = 'mage'\nname = 'M'\narete = 2\nspecialties = {{ Occult = 'Ghosts' }}\nspheres = {{ Time = 1 }}\n\
         backgrounds = {{ Avatar = 5, Library = 4 }}\nmerits = {{ 'Iron Will' = 3 }}\nflaws = {{ Nightmares = 1, Curse = -2 }}\n\
         attributes = {{ str = 2, dex = 3 }}\n[abilities]\n{abilities}"
        ),
    );
    // Eleven Abilities a group, of which 13, 9 and 5 are free, at 2; a dot of Arete at 4; 2 dots of Backgrounds past
    // the 7 free ones; and nothing for the Merit, which the Flaws pay for.
    assert_eq!(mage["cp"]["spent"], (2 + 6) * 2 + 4 + 2);
    for name in ["Politics", "Avatar", "Iron Will", "Curse", "the specialty Occult: Ghosts"] {
        assert!(items(&mage["not_simulated"]).contains(&json!(name)), "{name}");
    }
}

#[test]
fn in_a_project_a_build_goes_by_its_name() {
    let workspace = Workspace::new();
    workspace.write("randori.toml", "roster = ['karateka.toml', 'judoka.toml']");
    assert_eq!(
        workspace.ok("replay Karateka JUDOKA"),
        workspace.ok("replay karateka.toml judoka.toml")
    );
    workspace.refuses("duel Karateka Judokka", &["did you mean `Judoka`"]);
}

#[test]
fn a_printed_sheets_headings_and_blanks_are_read() {
    let workspace = Workspace::new();
    let usual = PLAIN.replace("\"Eagle:", "\"Chi Star\", \"Eagle:")
        + "advantages = { Fame = true }\ndisadvantages = { Phobia = true }";
    let printed = PLAIN.replace("\"Eagle:", "\"Chi Star (SUPER)\", \"Eagle:")
        + "'Advantages & Disadvantages' = { Phobia = true, Fame = true }\nDisciplines = 'None'\n'Special Moves' = ['None']";
    assert_eq!(sheet(&workspace, &printed), sheet(&workspace, &usual));
}

#[test]
fn a_designers_own_entry_keeps_a_name_that_the_catalogue_has_gained_since_format_1() {
    let workspace = Workspace::new();
    let barrier = workspace.json("show Barrier");
    workspace.write(
        "own.toml",
        "[maneuvers.barrier]\nname = 'Barrier'\ncategory = 'kick'\ncp = 1\nap = 2",
    );
    let own = json!({ "maneuvers": { "barrier": { "name": "Barrier", "category": "kick", "cp": 1, "ap": 2 } } });
    assert_eq!(workspace.json("show Barrier --rules own.toml"), own);
    assert_eq!(barrier["maneuvers"]["chi-barrier"]["name"], "Chi Barrier");

    workspace.write("own.toml", "[skills.occult]\nname = 'Occult'\ngroup = 'knowledges'\ncp = 3");
    assert_eq!(
        workspace.json("show Occult --system mage --rules own.toml")["skills"]["occult"]["simulated"],
        Value::Null
    );
}
