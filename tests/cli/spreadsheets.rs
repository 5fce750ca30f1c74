//! House rules from a spreadsheet.

use serde_json::{Value, json};

use crate::Workspace;

const AS_TOML: &str = "
[maneuvers.light-punch]
ap = 3

[maneuvers.donner-faust]
name = 'Donner Faust'
category = 'Punch'
cp = 4
accuracy = 1
ap = 6
damage = '2d6'
move = 0
requires = ['Focus 6', 'Slam']
effects = ['knockdown', { push = 2 }]
";

/// The table with this separator, and with quotes where a program would put them.
fn table(separator: &str) -> String {
    let rows = [
        ["My moves", "", "", "", "", "", "", "", "", ""],
        [""; 10],
        [
            "Name",
            "CATEGORY",
            "Character Points",
            "Accuracy",
            "Action Points",
            "Damage",
            "Move",
            "Prerequisites",
            "Effects",
            "Notes",
        ],
        ["light punch", "", "", "", "3", "", "", "", "", "Too \"good\",\nso dearer"],
        [""; 10],
        [
            "Donner Faust ",
            "Punch",
            "4",
            "+1",
            "6.00",
            "2d6",
            "None",
            "Focus 6, Slam",
            "knockdown, { push = 2 }",
            "Größer",
        ],
    ];
    let quoted = |cell: &str| match cell.contains(separator) || cell.contains(['"', '\n']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.to_owned(),
    };
    String::from_iter(rows.map(|row| row.map(quoted).join(separator) + "\r\n"))
}

fn maneuvers(workspace: &Workspace, file: &str) -> Value {
    workspace.json(&format!("list maneuvers --rules {file}"))
}

#[test]
fn a_table_gives_the_same_rules_as_toml_however_it_was_saved() {
    let workspace = Workspace::new();
    workspace.write("moves.toml", AS_TOML);
    let utf16 = Vec::from_iter(
        format!("\u{feff}{}", table("\t")).encode_utf16().flat_map(u16::to_le_bytes),
    );
    let files = [
        ("excel.csv", format!("\u{feff}{}", table(",")).into_bytes()),
        ("german-excel.CSV", format!("\u{feff}sep=;\r\n{}", table(";")).into_bytes()),
        (
            "libreoffice.csv",
            table(",").replace("\r\n", "\n").replace("Name,", "\"Name\",").into_bytes(),
        ),
        ("sheets.tsv", table("\t").trim_end().into()),
        ("unicode-text.csv", utf16),
    ];
    let expected = maneuvers(&workspace, "moves.toml");
    for (name, bytes) in files {
        workspace.write(name, bytes);
        assert_eq!(maneuvers(&workspace, name), expected, "{name}");
    }
}

#[test]
fn what_list_prints_reads_back_unchanged() {
    let workspace = Workspace::new();
    let thrash = "maneuvers modifiers styles skills disciplines advantages disadvantages artifacts weapons armor \
                  conditions races animals animal-attacks dials";
    let others = "attributes styles skills maneuvers dials";
    for (system, kinds) in
        [("dbz", thrash), ("mage", others), ("carlson", others), ("successpool", others)]
    {
        let mut files = String::new();
        for (at, kind) in kinds.split(' ').enumerate() {
            let text = workspace.ok(&format!("list {kind} --system {system} --format csv"));
            workspace.write(
                &format!("{at}.csv"),
                text.replace(",true", ",TRUE").replace(",false", ",FALSE"),
            );
            files += &format!(" --rules {at}.csv");
        }
        for command in ["schema rules", "list maneuvers", "list dials", "list styles"] {
            let line = format!("{command} --system {system}");
            assert_eq!(workspace.json(&(line.clone() + &files)), workspace.json(&line), "{line}");
        }
    }
}

#[test]
fn an_edit_of_a_listed_table_changes_that_figure_and_keeps_the_rest() {
    let workspace = Workspace::new();
    let edited = |kind: &str, old: &str, new: &str, name: &str| {
        workspace.write("list.csv", workspace.ok(&format!("list {kind} --format csv")));
        workspace.edit("list.csv", "list.csv", &[(old, new)]);
        [
            workspace.json(&format!("show {name}")),
            workspace.json(&format!("show {name} --rules list.csv")),
        ]
    };
    let [mut before, after] =
        edited("maneuvers", "Taunt,athletics,0,,10,", "Taunt,athletics,0,,8,", "Taunt");
    before["maneuvers"]["taunt"]["ap"] = json!(8);
    assert_eq!(after, before);
    assert_eq!(
        edited("dials", "turn_limit,60", "turn_limit,20", "turn_limit")[1],
        json!({ "rules": { "turn_limit": 20 } })
    );
    assert_eq!(edited("styles", "Judo,4", "Judo,3", "Judo")[1]["styles"]["judo"]["level_cp"], 3);

    workspace.write("mine.csv", "Skill,CP,Levels\nYoga,1,yes\n");
    assert_eq!(
        workspace.json("show Yoga --rules mine.csv"),
        json!({ "skills": { "yoga": { "name": "Yoga", "cp": 1, "levels": true } } })
    );
}

#[test]
fn a_fault_is_placed_by_its_row_and_its_column() {
    let workspace = Workspace::new();
    let refuses = |bytes: &[u8], texts: &[&str]| {
        workspace.write("moves.csv", bytes);
        workspace.refuses("check judoka.toml --rules moves.csv", texts);
    };
    refuses(
        table(";").replace("6.00", "six").as_bytes(),
        &["moves.csv, row 6, column E (Action Points)", "`six`"],
    );
    refuses(
        table(",").replace("Damage", "Damgae").as_bytes(),
        &["row 3, column F", "did you mean `damage`"],
    );
    refuses(
        b"name,ap\n\nSlam,3\nslam,4\n",
        &["row 4, column A", "same entry as in moves.csv, row 3"],
    );
    refuses(b"name,ap,notes\nSlam,3,\"too cheap\nDodge,4,\n", &["row 2 opens a quotation mark"]);
    refuses(b"name,AP,Action Points\nSlam,3,4\n", &["column C", "the same column"]);
    refuses(b"Slam,3\n", &["no headings"]);
    refuses(b"name;ap\nGr\xf6\xdfer;3\n", &["save as CSV UTF-8"]);
}
