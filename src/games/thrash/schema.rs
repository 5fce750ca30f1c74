//! The JSON Schemas of Thrash's files, with the names that its catalogue has. Thrash and Dragonball
//! Z share them, since a file of Thrash can be played in either.

use serde_json::{Value, json};

use super::attributes::{Attribute, Attributes};
use super::build::{Advancement, Build, Companion, Fuzion, Lists, NameList};
use super::catalogue::{Catalogue, DRAGONBALL, Trait};
use super::sheet::spelling::ATTRIBUTES;
use super::team::{MAX_MEMBERS, TeamFile};
use super::{DBZ, FUZION, TEAM, THRASH};
use crate::Error;
use crate::games::common::schema::{entries, field, house_rules};
use crate::games::common::section::{Entry, Section};
use crate::games::{About, FileKind};
use crate::input::schema::{SchemaBuilder, any_spelling, one_of_names, table_of};
use crate::input::{Inputs, Level};
use crate::tactics::MAX_LINES;

const SYSTEMS: [&str; 2] = [THRASH.terms.system, DBZ.terms.system];

pub fn of_file(file: FileKind, catalogue: &Catalogue) -> Result<Value, Error> {
    let supplement = Catalogue::load(DRAGONBALL, Vec::new(), &mut Inputs::default())
        .ok_or_else(|| Error::usage("cannot read the built-in supplement"))?;
    let mut writer =
        Writer { builder: SchemaBuilder::default(), catalogues: [catalogue, &supplement] };
    let root = match file {
        FileKind::Rules => writer.rules(),
        FileKind::Build => writer.build(),
        FileKind::Composite(&TEAM) => writer.team(),
        FileKind::Composite(&FUZION) => {
            let build = writer.build();
            writer.fuzion(&build)
        }
        FileKind::Composite(other) => {
            return Err(Error::usage(format!("Thrash has no `{}` files", other.name)));
        }
    };
    Ok(writer.builder.finish(&root))
}

/// The writer of one schema, which takes its names from the catalogues.
struct Writer<'a> {
    builder: SchemaBuilder,
    /// The catalogue in use, and the built-in supplement. Where both have a name the first counts,
    /// since it has the house rules.
    catalogues: [&'a Catalogue; 2],
}

impl<'a> Writer<'a> {
    fn rules(&mut self) -> Value {
        let documents = self.catalogues.map(|catalogue| &catalogue.document);
        let root = house_rules::<Catalogue>(&mut self.builder, &documents, &SYSTEMS);
        // Only a rider can have negative APs or Move. A maneuver with one of these keys may be a
        // rider.
        let rider_keys = ["rides", "uses"];
        let is_rider = Vec::from_iter(rider_keys.map(|key| json!({ "required": [key] })));
        let at_least_0 = json!({ "type": "integer", "minimum": 0 });
        let plain = json!({
            "if": { "not": { "anyOf": is_rider } },
            "then": { "properties": { "ap": at_least_0, "move": at_least_0 } },
        });
        for key in ["maneuvers", "animal_attacks"] {
            let mut riders = entries(&documents, key);
            riders.retain(|(_, entry)| rider_keys.iter().any(|key| field(entry, key).is_some()));
            let riders = table_of(riders.into_iter().map(|(name, _)| (name, json!({}))));
            let section = self.builder.definition(&root)["properties"][key].clone();
            let names = riders["properties"].as_object().into_iter().flat_map(|it| it.keys());
            let exempt = format!("^{}$", any_spelling(names));
            let rule =
                json!({ "patternProperties": { exempt: {} }, "additionalProperties": plain });
            self.builder.constrain(&section, rule);
        }
        root
    }

    fn build(&mut self) -> Value {
        let build = self.builder.of::<Build>();
        About::describe(&mut self.builder, &build);
        let advancement = self.builder.of::<Advancement>();
        let level = self.builder.of::<Level>();
        let names = self.builder.of::<NameList>();

        // The deserializer lets a missing attribute pass, for the sheet to report.
        let attributes = self.builder.of::<Attributes>();
        let split =
            json!({ "type": "string", "pattern": r"^\s*\d+\s*\(\s*\d+\s*/\s*\d+\s*\)\s*$" });
        for (key, short_forms) in ATTRIBUTES {
            let mut figure = self.builder.definition(&attributes)["properties"][key].clone();
            figure.as_object_mut().and_then(|keywords| keywords.shift_remove("default"));
            if *key == Attribute::Strength.key() {
                figure = json!({ "if": split, "else": figure });
            }
            let names = || [key].into_iter().chain(*short_forms);
            names().for_each(|name| self.builder.set(&attributes, name, figure.clone()));
            self.builder.require_any(&attributes, names().copied());
        }
        self.builder.set(
            &advancement,
            "attributes",
            table_of(
                ATTRIBUTES
                    .iter()
                    .flat_map(|(key, short_forms)| [key].into_iter().chain(*short_forms))
                    .map(|name| (name, level.clone())),
            ),
        );

        let styles = self.names(|it| &it.styles);
        let by_style = |value: &Value| table_of(styles.iter().map(|name| (name, value.clone())));
        let names = self.builder.define("Names", names);
        for (key, schema) in [
            ("styles", by_style(&level)),
            ("choices", by_style(&names)),
            ("style_in_use", one_of_names(&styles)),
            ("skills", self.traits(|it| &it.skills, false)),
            ("disciplines", self.traits(|it| &it.disciplines, false)),
            ("advantages", self.traits(|it| &it.advantages, true)),
            ("disadvantages", self.traits(|it| &it.disadvantages, true)),
            ("artifacts", self.traits(|it| &it.artifacts, false)),
            ("armor", one_of_names(self.names(|it| &it.armor))),
            ("race", one_of_names(self.names(|it| &it.races))),
        ] {
            let schema = self.builder.define(key, schema);
            if self.builder.definition(&advancement)["properties"].get(key).is_some() {
                self.builder.set(&advancement, key, schema.clone());
            }
            self.builder.set(&build, key, schema);
        }

        let weapon = self.builder.define("weapon", one_of_names(self.names(|it| &it.weapons)));
        let weapons = json!({ "anyOf": [weapon, { "type": "array", "items": weapon }] });
        self.builder.set(&build, "weapon", weapons);
        let animal = self.builder.define("animal", one_of_names(self.names(|it| &it.animals)));
        let companion = self.builder.of::<Companion>();
        self.builder.set(&companion, "animal", animal.clone());
        self.builder.set(&build, "companion", json!({ "anyOf": [animal, companion] }));

        let lists = self.builder.of::<Lists>();
        let lists = self.builder.definition(&lists)["properties"].as_object_mut();
        lists.into_iter().flatten().for_each(|(_, list)| list["maxItems"] = MAX_LINES.into());

        self.builder.set(&build, "system", one_of_names(SYSTEMS));
        let is_dbz = json!({
            "required": ["system"],
            "properties": { "system": one_of_names([DBZ.terms.system]) },
        });
        self.builder.constrain(&build, json!({ "if": { "required": ["race"] }, "then": is_dbz }));
        build
    }

    fn fuzion(&mut self, build: &Value) -> Value {
        let fuzion = self.builder.of::<Fuzion>();
        self.list_parts(&fuzion, FUZION.key, &[build], 2..=2);
        fuzion
    }

    fn team(&mut self) -> Value {
        let team = self.builder.of::<TeamFile>();
        let build = self.build();
        let fuzion = self.fuzion(&build);
        self.list_parts(&team, TEAM.key, &[&build, &fuzion], 1..=MAX_MEMBERS);
        team
    }

    /// Describes the key that lists a composite's builds. Each is the path of a file, or is written
    /// in place.
    fn list_parts(
        &mut self,
        table: &Value,
        key: &str,
        kinds: &[&Value],
        count: std::ops::RangeInclusive<usize>,
    ) {
        let path = json!({ "type": "string", "pattern": "\\S" });
        let part = Vec::from_iter([&path].into_iter().chain(kinds.iter().copied()));
        let list = json!({
            "type": "array",
            "items": { "anyOf": part },
            "minItems": count.start(),
            "maxItems": count.end(),
        });
        About::describe(&mut self.builder, table);
        self.builder.set(table, key, list);
        self.builder.require(table, key);
        self.builder.set(table, "system", one_of_names(SYSTEMS));
    }

    fn names<T: Entry + 'a>(&self, section: fn(&Catalogue) -> &Section<T>) -> Vec<&'a str> {
        let spellings = self.catalogues.into_iter().flat_map(|it| section(it).spellings());
        spellings.map(|(name, _)| name).collect()
    }

    /// Describes a table of traits. A subject can follow a trait's name or go before it, and where
    /// the table `holds_subjects` it can also be the value.
    fn traits(
        &mut self,
        section: fn(&Catalogue) -> &Section<Trait>,
        holds_subjects: bool,
    ) -> Value {
        let level = self.builder.of::<Level>();
        let all =
            Vec::from_iter(self.catalogues.into_iter().flat_map(|it| section(it).spellings()));
        let value = |entry: &Trait| {
            let mut level = level.clone();
            if !entry.levels {
                level["maximum"] = 1.into();
            }
            let subject = json!({ "type": "string", "pattern": "^[^-+−–\\s0-9]" });
            if holds_subjects && entry.subjects {
                json!({ "anyOf": [level, subject] })
            } else {
                level
            }
        };
        let mut table = table_of(all.iter().map(|&(name, entry)| (name, value(entry))));
        let heads = one_of_names(all.iter().filter(|it| it.1.subjects).map(|it| it.0));
        if let Some(heads) = heads["enum"].as_array() {
            let heads = any_spelling(heads.iter().filter_map(Value::as_str));
            table["patternProperties"][format!("^{heads}[: ()]| {heads}$")] = level;
        }
        table
    }
}
