//! A validator and randori must agree on each file.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use boon::{Compiler, SchemaIndex, Schemas};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use randori::{HouseRules, Roster};
use serde_json::{Value, json};

use super::{Workspace, project};

const OTHER_GAMES: [&str; 3] = ["mage", "carlson", "successpool"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Format {
    system: &'static str,
    kind: &'static str,
}

impl Format {
    const fn new(system: &'static str, kind: &'static str) -> Format {
        Format { system, kind }
    }

    fn published(self) -> PathBuf {
        let folder = if OTHER_GAMES.contains(&self.system) { self.system } else { "." };
        project(&format!("schemas/{folder}/{}.json", self.kind))
    }
}

#[derive(Default)]
struct Validator {
    schemas: Schemas,
    compiled: BTreeMap<PathBuf, SchemaIndex>,
}

impl Validator {
    fn check(&mut self, format: Format, document: &Value) -> Result<(), String> {
        let index = *self.compiled.entry(format.published()).or_insert_with_key(|path| {
            Compiler::new().compile(path.to_str().unwrap(), &mut self.schemas).unwrap()
        });
        self.schemas.validate(document, index).map_err(|error| format!("{error:#}"))
    }

    /// Asserts that the schema and randori both accept the document, or that both refuse it.
    fn expect(&mut self, workspace: &Workspace, format: Format, document: &Value, is_valid: bool) {
        let text = toml::to_string(document).unwrap();
        workspace.write("case.toml", &text);
        let (mut builds, mut rules) = (vec![workspace.path("case.toml")], HouseRules::default());
        if format.kind == "rules" {
            rules.files = std::mem::take(&mut builds);
            rules.settings.push(format!("system={}", format.system));
        }
        let loaded = Roster::load(&builds, &rules).map(drop).map_err(|error| error.to_string());
        assert_eq!(loaded.is_ok(), is_valid, "randori on {format:?}: {loaded:?}\n{text}");
        let checked = self.check(format, document);
        assert_eq!(checked.is_ok(), is_valid, "the schema of {format:?}: {checked:?}\n{text}");
    }
}

fn parse(text: &str) -> Value {
    toml::from_str(text).unwrap()
}

fn read(path: &str) -> Value {
    parse(&fs::read_to_string(project(path)).unwrap())
}

/// Every build, team, fuzion and rules file in the repository.
fn shipped() -> Vec<(PathBuf, Format, Value)> {
    let other_kinds =
        ["randori.toml", "dial-notes.toml", "sparring.toml", "situations.toml", "every-key.toml"];
    // These have a placeholder for `system`, need their house rules, or are only for built-in names.
    let other = [
        &other_kinds[..],
        &[
            "other-game/house-rules.toml",
            "veteran.toml",
            "barbarian.toml",
            "knight.toml",
            "yielding.toml",
        ],
    ]
    .concat();
    let folders = ["builds", "rules", "starter", "docs/examples", "tests/fixtures"];
    let walk = |folder| walkdir::WalkDir::new(project(folder)).sort_by_file_name();
    let paths = folders.into_iter().flat_map(walk).map(|entry| entry.unwrap().into_path());
    let paths = paths.filter(|path| path.extension().is_some_and(|end| end == "toml"));
    let describe = |path: PathBuf| {
        let document = parse(&fs::read_to_string(&path).unwrap());
        let has = |key| document.get(key).is_some();
        let kind = match () {
            () if has("members") => "team",
            () if has("fuzion") => "fuzion",
            () if has("name") => "build",
            () => "rules",
        };
        let folders = path.strip_prefix(project("")).unwrap();
        let is_its = |it: &&str| document["system"] == *it || folders.iter().any(|own| own == *it);
        let system = OTHER_GAMES.into_iter().chain(["dbz"]).find(is_its).unwrap_or("thrash");
        (path, Format::new(system, kind), document)
    };
    paths.filter(|path| !other.iter().any(|name| path.ends_with(name))).map(describe).collect()
}

/// The JSON pointers of all the values in a document.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Object(table) => table.iter().map(|(key, it)| (format!("{at}/{key}"), it)).collect(),
        Value::Array(list) => (0..).zip(list).map(|(n, it)| (format!("{at}/{n}"), it)).collect(),
        _ => Vec::new(),
    };
    inner.into_iter().flat_map(|(at, it)| [pointers(it, &at), vec![at]].concat()).collect()
}

/// The same document with its keys in capitals and with hyphens, and its figures in quotes.
fn respelt(value: &Value) -> Value {
    match value {
        Value::Object(table) => table
            .iter()
            .map(|(key, it)| (key.to_uppercase().replace('_', "-"), respelt(it)))
            .collect(),
        Value::Array(list) => list.iter().map(respelt).collect(),
        Value::String(_) => value.clone(),
        _ => value.to_string().into(),
    }
}

#[test]
fn the_published_schemas_are_those_of_this_release() {
    let workspace = Workspace::new();
    let thrash = ["build", "team", "fuzion", "rules"].map(|kind| Format::new("thrash", kind));
    let dbz = thrash.map(|format| Format { system: "dbz", ..format });
    let others = OTHER_GAMES.map(|game| ["build", "rules"].map(|kind| Format::new(game, kind)));
    for format in [&thrash, &dbz, others.as_flattened()].concat() {
        let printed = workspace.ok(&format!("schema {} --system {}", format.kind, format.system));
        let published = fs::read_to_string(format.published()).unwrap();
        assert!(printed == published, "{format:?} has changed: run `schemas/update`");
    }
    workspace.refuses("schema team --system mage", &["only builds and rules"]);
}

#[test]
fn a_schema_knows_the_entries_of_the_house_rules() {
    let workspace = Workspace::new();
    workspace.copy_in("tests/fixtures/format-1", ".");
    workspace.write("schema.json", workspace.ok("schema build --rules house-rules.toml"));
    let (mut schemas, path) = (Schemas::new(), workspace.path("schema.json"));
    let index = Compiler::new().compile(path.to_str().unwrap(), &mut schemas).unwrap();
    let mut veteran = parse(&workspace.read("veteran.toml"));
    assert!(schemas.validate(&veteran, index).is_ok());
    veteran["styles"]["Strom Fist"] = 1.into();
    assert!(schemas.validate(&veteran, index).is_err());
}

#[test]
fn shipped_files_are_accepted_and_faults_planted_in_them_are_refused() {
    let (workspace, mut validator) = (Workspace::new(), Validator::default());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let files = shipped();
    assert!(files.len() > 100);
    for (path, format, mut document) in files {
        for document in [&document, &respelt(&document)] {
            assert_eq!(validator.check(format, document), Ok(()), "{}", path.display());
        }
        // Loading a catalogue is the slow part, so only some files are given a fault.
        if random.next_u32() % 2 == 0 {
            continue;
        }
        // The copy is elsewhere, and must still find its parts.
        for key in ["members", "fuzion"] {
            for part in document.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten() {
                if let Some(name) = part.as_str() {
                    *part = json!(path.with_file_name(name));
                }
            }
        }
        let mut pick = |is_wanted: fn(&Value) -> bool| {
            let mut all = [pointers(&document, ""), vec![String::new()]].concat();
            // The keys of `parts` are the members' names, which only their own files have.
            all.retain(|at| is_wanted(document.pointer(at).unwrap()) && !at.ends_with("/parts"));
            all.retain(|at| !at.ends_with("/ways"));
            all.get(random.next_u32() as usize % all.len().max(1)).cloned()
        };
        let (table, figure) = (pick(Value::is_object), pick(Value::is_i64));
        let wrong = [json!(10_000), json!(-10_000), json!("10000")];
        if let Some((figure, wrong)) = figure.zip(wrong.get(random.next_u32() as usize % 6)) {
            *document.pointer_mut(&figure).unwrap() = wrong.clone();
        } else {
            let table = document.pointer_mut(&table.unwrap()).unwrap();
            // A whole entry under another key could be a valid new one.
            let (key, value) = match table.as_object().unwrap().iter().next_back() {
                Some((key, value)) if !value.is_object() => {
                    (key.replace([' ', ':'], ""), value.clone())
                }
                _ => (String::new(), json!({ "cp": 1 })),
            };
            table[format!("x{key}")] = value;
        }
        validator.expect(&workspace, format, &document, false);
    }
}

#[test]
fn schemas_and_randori_agree_on_house_rules_at_their_limits() {
    let (workspace, mut validator) = (Workspace::new(), Validator::default());
    // Each has a text that is accepted and one that is refused, in the place of `@`.
    let cases = [
        ("thrash", "format = @", "'1'", "2"),
        ("thrash", "System = @", "'Thrash'", "'trash'"),
        ("thrash", "rules.@ = 3", "'Turn Limit'", "turn_limt"),
        ("thrash", "rules.die = @", "20.0", "21"),
        ("thrash", "rules.die = @", "' +20'", "'0'"),
        ("thrash", "rules.knockdown_initiative = @", "'−99'", "'-100'"),
        ("thrash", "rules.epic_battle = @", "'TRUE'", "1"),
        ("thrash", "rules.turn_order = @", "'Whole Turn'", "'whole'"),
        ("thrash", "maneuvers.@.ap = 3", "'Light Punch'", "light-pnuch"),
        ("thrash", "maneuvers.slam.ap = @", "999", "1000"),
        ("thrash", "maneuvers.@.ap = -1", "ki-ai", "slam"),
        ("thrash", "maneuvers.slam.damage = @", "'100d100'", "'101d6'"),
        ("thrash", "maneuvers.slam.effects = [@]", "'Knock Down'", "'push'"),
        ("thrash", "maneuvers.slam.effects = [{ Damage_Percent = @ }]", "'100'", "101"),
        (
            "thrash",
            "maneuvers.slam.effects = [{ inflict = { @ } }]",
            "Condition = 'blind'",
            "turns = 1",
        ),
        ("thrash", "maneuvers.slam.sizes = { of = [@], chi = 'size' }", "99", "100"),
        (
            "thrash",
            "maneuvers.new = { Name = 'New', category = 'kick', @ }",
            "cp = 1, AP = 4",
            "cp = 1",
        ),
        ("thrash", "styles.@.bonuses.will = 1", "jujutsu", "jujutso"),
        ("dbz", "rules.active_chi_turns = @", "1", "0"),
        ("mage", "rules.die_sides = @", "2", "1"),
        ("mage", "rules.wound_penalties = [@]", "'255'", "256"),
        ("mage", "maneuvers.punch.ways.wild.@ = -20", "Dice", "dise"),
        ("mage", "maneuvers.punch.list = @", "'Attack'", "'atack'"),
        ("carlson", "rules.lethal_percent = [0, 0, 0, 0, @]", "100", "101"),
        ("successpool", "@.new.name = 'New'", "skills", "armor"),
    ];
    for (system, text, right, wrong) in cases {
        for (part, is_valid) in [(right, true), (wrong, false)] {
            let document = parse(&text.replace('@', part));
            validator.expect(&workspace, Format::new(system, "rules"), &document, is_valid);
        }
    }
}

#[test]
fn schemas_and_randori_agree_on_builds_at_their_limits() {
    let (workspace, mut validator) = (Workspace::new(), Validator::default());
    let mut judoka = read("tests/fixtures/yardstick/judoka.toml");
    judoka.as_object_mut().unwrap().retain(|key, _| key != "format");
    let thrash = (Format::new("thrash", "build"), judoka.clone());
    let team = json!({ "name": "Pair", "mode": "Tag", "members": [judoka, "karateka.toml"] });
    let team = (Format::new("thrash", "team"), team);
    let fuzion = json!({ "name": "One", "system": "dbz", "fuzion": [judoka, "karateka.toml"] });
    let fuzion = (Format::new("dbz", "fuzion"), fuzion);
    let mage = (Format::new("mage", "build"), read("tests/fixtures/format-1/mage/red.toml"));
    let carlson =
        (Format::new("carlson", "build"), read("tests/fixtures/format-1/carlson/red.toml"));
    let pool = read("tests/fixtures/format-1/successpool/red.toml");
    let pool = (Format::new("successpool", "build"), pool);
    // Each has a value that is accepted and one that is refused. Null removes the key.
    let cases = [
        (&thrash, "/name", json!(7), Value::Null),
        (&thrash, "/attributes/strength", json!("99"), json!(100)),
        (&thrash, "/attributes/will", json!(0.0), Value::Null),
        (&thrash, "/stats", json!({ "Health": 1 }), json!({ "Health": 0 })),
        (&thrash, "/skills", json!({ "Drive Car": 2 }), json!({ "Dirve Car": 2 })),
        (&thrash, "/advantages", json!({ "Elemental": "Fire" }), json!({ "Mentor": "Fire" })),
        (&thrash, "/advantages", json!({ "Fire Elemental": true }), json!({ "Mentor": 100 })),
        (&thrash, "/weapon", json!(["KATANA"]), json!("Katanna")),
        (&thrash, "/race", Value::Null, json!("Human")),
        (
            &thrash,
            "/advancement",
            json!({ "attributes": { "Will": 9 } }),
            json!({ "attributes": { "wll": 9 } }),
        ),
        (&team, "/mode", json!("brawl"), json!(1)),
        (&team, "/members/0/attributes/focus", json!("5"), json!(600)),
        (&team, "/members/0/format", json!(1), json!(2)),
        (&team, "/members", json!(vec!["judoka.toml"; 4]), json!(vec!["judoka.toml"; 5])),
        (&fuzion, "/fuzion/0/styles", json!({ "jujutsu": 4 }), json!({ "Jodo": 4 })),
        (&mage, "/system", json!("Mage"), Value::Null),
        (&mage, "/attributes/strength", json!("3"), json!(100)),
        (&mage, "/tactics", json!({ "Magick": [] }), json!({ "magic": [] })),
        (&pool, "/attributes/strength", json!(3), Value::Null),
        (&carlson, "/kg", json!(10), json!(9)),
    ];
    for ((format, base), pointer, right, wrong) in cases {
        for (value, is_valid) in [(right, true), (wrong, false)] {
            let (mut document, (table, key)) = (base.clone(), pointer.rsplit_once('/').unwrap());
            let table = document.pointer_mut(table).unwrap().as_object_mut().unwrap();
            table.insert(key.to_owned(), value);
            table.retain(|_, value| !value.is_null());
            validator.expect(&workspace, *format, &document, is_valid);
        }
    }
    for (format, document) in [thrash, team, fuzion, mage, carlson, pool] {
        validator.expect(&workspace, format, &respelt(&document), true);
    }
}
