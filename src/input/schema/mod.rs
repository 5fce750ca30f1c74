//! JSON Schemas of the file formats, from the types that read them.
//!
//! A schema is first written for the canonical spellings. `lenient` then makes it accept and refuse
//! what the deserializer does.

mod lenient;
mod patterns;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::{Entries, FORMAT, Level, Located, Within};
pub use patterns::{any_spelling, digits_between};

const DEFINITIONS: &str = "#/definitions/";

/// Implements `JsonSchema` for a type that has its own `Deserialize`, given the schema of what it
/// accepts.
macro_rules! described_as {
    ($type:ty $(where $item:ident)?: |$generator:pat_param| $schema:expr) => {
        impl$(<$item: schemars::JsonSchema>)? schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }
            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }
            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
}
pub(crate) use described_as;

described_as!(Located<T> where T: |generator| generator.subschema_for::<T>());
described_as!(Entries<T> where T: |generator| schemars::json_schema!({
    "type": "object",
    "additionalProperties": generator.subschema_for::<T>(),
}));
described_as!(Level: |_| schemars::json_schema!({
    "type": ["integer", "boolean"],
    "minimum": 0,
    "maximum": Level::MAX,
}));

impl<const LOW: i16, const HIGH: i16> JsonSchema for Within<LOW, HIGH> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        std::any::type_name::<Self>().into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "integer", "minimum": LOW, "maximum": HIGH })
    }
}

/// The schema of one kind of file, while a game adds what its types cannot say.
pub struct SchemaBuilder(SchemaGenerator);

impl Default for SchemaBuilder {
    fn default() -> Self {
        SchemaBuilder(SchemaSettings::draft07().into_generator())
    }
}

impl SchemaBuilder {
    /// The schema of a type. That of a struct or an enum is a reference to its definition.
    pub fn of<T: JsonSchema>(&mut self) -> Value {
        let schema = self.0.subschema_for::<T>().to_value();
        self.0.definitions_mut().values_mut().for_each(remove_nulls);
        schema
    }

    /// Keeps a schema under a name, and gives a reference to it.
    pub fn define(&mut self, name: &str, schema: Value) -> Value {
        self.0.definitions_mut().insert(name.to_owned(), schema);
        reference_to(name)
    }

    /// The definition that a reference points to.
    pub fn definition(&mut self, reference: &Value) -> &mut Value {
        let name = referent(reference).expect("only a reference has a definition");
        &mut self.0.definitions_mut()[name]
    }

    /// Gives one key of a table another schema, or adds the key. Its description is kept.
    pub fn set(&mut self, table: &Value, key: &str, mut schema: Value) {
        let old = &mut self.definition(table)["properties"][key];
        if let Some(description) = old.get("description") {
            schema["description"] = description.clone();
        }
        *old = schema;
    }

    /// Makes a table need one more key.
    pub fn require(&mut self, table: &Value, key: &str) {
        push(&mut self.definition(table)["required"], key.into());
    }

    /// Makes a table need a key under one of its names. If it has none, the first is said to be missing.
    pub fn require_any<'n>(&mut self, table: &Value, names: impl IntoIterator<Item = &'n str>) {
        let names = Vec::from_iter(names);
        let is_absent = json!({ "propertyNames": { "not": { "pattern": format!("^{}$", any_spelling(&names)) } } });
        self.constrain(table, json!({ "if": is_absent, "then": { "required": [names[0]] } }));
    }

    /// Adds a condition that a table must meet.
    pub fn constrain(&mut self, table: &Value, condition: Value) {
        push(&mut self.definition(table)["allOf"], condition);
    }

    /// Makes every key of a table optional, and of the tables in it, as an overlay merges those key
    /// by key. An overlay replaces a list, so the tables in a list still need their keys.
    pub fn relax(&mut self, table: &Value) {
        let Some(definition) = self.definition(table).as_object_mut() else { return };
        definition.shift_remove("required");
        let properties = definition.get("properties").and_then(Value::as_object).cloned();
        for inner in properties.iter().flat_map(Map::values).filter(|it| referent(it).is_some()) {
            self.relax(inner);
        }
    }

    /// The schema of a file whose top level is this table.
    pub fn finish(mut self, table: &Value) -> Value {
        let mut root =
            json!({ "$schema": self.0.settings().meta_schema, "title": referent(table) });
        for (keyword, value) in self.definition(table).as_object().into_iter().flatten() {
            root[keyword] = value.clone();
        }
        root["properties"]["format"] = format_version();
        let (mut all, mut used) = (self.0.take_definitions(false), Map::new());
        lenient::widen(&mut root, &mut all);
        move_used(&mut root, &mut all, &mut used);
        used.sort_keys();
        root["definitions"] = used.into();
        root
    }
}

/// The schema of a file's `format`.
pub fn format_version() -> Value {
    json!({ "description": "The file's version.", "type": "integer", "minimum": 1, "maximum": FORMAT })
}

/// A table that can have only these keys.
pub fn table_of<K: AsRef<str>>(entries: impl IntoIterator<Item = (K, Value)>) -> Value {
    let mut properties = Map::new();
    let mut seen = std::collections::HashSet::new();
    for (key, schema) in entries {
        // An editor should offer `light-punch` or `Light Punch`, and not both.
        if seen.insert(any_spelling([key.as_ref()])) {
            properties.insert(key.as_ref().to_owned(), schema);
        }
    }
    json!({ "type": "object", "properties": properties })
}

/// Text that is one of these names.
pub fn one_of_names<N: AsRef<str>>(names: impl IntoIterator<Item = N>) -> Value {
    let table = table_of(names.into_iter().map(|name| (name, Value::Null)));
    let names = Vec::from_iter(table["properties"].as_object().into_iter().flat_map(Map::keys));
    if names.is_empty() { json!({ "not": {} }) } else { json!({ "type": "string", "enum": names }) }
}

fn reference_to(name: &str) -> Value {
    json!({ "$ref": format!("{DEFINITIONS}{name}") })
}

fn referent(reference: &Value) -> Option<&str> {
    reference["$ref"].as_str()?.strip_prefix(DEFINITIONS)
}

/// Adds to a list, which starts empty if it is absent.
fn push(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        _ => *list = json!([item]),
    }
}

/// The schemas directly inside one, each with the keyword that holds it.
fn subschemas(schema: &mut Value) -> Vec<(&str, &mut Value)> {
    let mut all = Vec::new();
    for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
        let inner = match (keyword.as_str(), value) {
            ("properties" | "patternProperties", Value::Object(map)) => map.values_mut().collect(),
            ("allOf" | "anyOf" | "oneOf", Value::Array(list)) => list.iter_mut().collect(),
            ("items" | "additionalProperties" | "not" | "if" | "then" | "else", one) => vec![one],
            _ => Vec::new(),
        };
        all.extend(inner.into_iter().map(|inner| (keyword.as_str(), inner)));
    }
    all
}

/// TOML has no null, so an `Option` is only a key that can be left out.
fn remove_nulls(schema: &mut Value) {
    subschemas(schema).into_iter().for_each(|(_, inner)| remove_nulls(inner));
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|keyword, value| keyword != "default" || !value.is_null());
    if let Some(Value::Array(types)) = keywords.get_mut("type") {
        types.retain(|name| name != "null");
        if let [only] = types.as_slice() {
            keywords["type"] = only.clone();
        }
    }
    if let Some([Value::Object(some), none]) =
        keywords.get("anyOf").and_then(Value::as_array).cloned().as_deref()
        && none["type"] == "null"
    {
        keywords.shift_remove("anyOf");
        keywords.extend(some.clone());
    }
}

/// Widens each definition that a schema leads to, and moves it from `all` to `used`.
fn move_used(schema: &mut Value, all: &mut Map<String, Value>, used: &mut Map<String, Value>) {
    if let Some(name) = referent(schema).filter(|name| !used.contains_key(*name)) {
        let mut definition = all[name].clone();
        if !lenient::is_shared(name) {
            lenient::widen(&mut definition, all);
        }
        used.insert(name.to_owned(), definition.clone());
        move_used(&mut definition, all, used);
    }
    subschemas(schema).into_iter().for_each(|(_, inner)| move_used(inner, all, used));
}
