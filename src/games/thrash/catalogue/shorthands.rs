//! Keys of house rules that stand for other parts of the catalogue, and are spelt out before it is read.

use serde_json::json;

use crate::input::{Inputs, Key, Node, Value, suggest};

/// The start of the key of each condition that counts the uses that a maneuver has left.
pub const USES_LEFT: &str = "can_use_";

pub fn spelt_out(document: &Node, inputs: &mut Inputs) -> Node {
    let mut whole = document.clone();
    if let Some(names) = document.at(&["rules", "basic_maneuvers"]) {
        make_basic(&mut whole, names.items(), inputs);
    }
    for section in ["maneuvers", "animal_attacks"] {
        for (number, (key, entry)) in
            document.get(section).into_iter().flat_map(Node::entries).enumerate()
        {
            let slug: String = key.to_lowercase().replace(['-', ' '], "_");
            let is_word = slug.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let condition =
                format!("{USES_LEFT}{}", if is_word { slug } else { number.to_string() });
            if let Some(uses) = entry.get("uses_per_fight").filter(|it| it.integer().is_some()) {
                limit_uses(&mut whole, [section, key], &condition, uses);
            }
        }
    }
    whole
}

/// Makes these the only basic maneuvers.
fn make_basic(document: &mut Node, names: &[Node], inputs: &mut Inputs) {
    let maneuvers = document.get("maneuvers").map_or(Vec::new(), |it| it.entries().to_vec());
    let is_named = |name: &str, key: &str, entry: &Node| {
        Key::new(name).matches(key) || entry.answers_to(&Key::new(name))
    };
    for (key, entry) in &maneuvers {
        let is_basic = names.iter().filter_map(Node::text).any(|name| is_named(name, key, entry));
        document.put(&["maneuvers", key, "basic"], Value::Bool(is_basic));
    }
    for (name, span) in names.iter().filter_map(|it| Some((it.text()?, it.span))) {
        if !maneuvers.iter().any(|(key, entry)| is_named(name, key, entry)) {
            let known = maneuvers.iter().filter_map(|(_, entry)| entry.get("name")?.text());
            inputs.report(span.problem(format!("unknown maneuver `{name}`"), suggest(name, known)));
        }
    }
}

/// The fighter starts with a stack of a condition for each use. The maneuver needs one, and spends it.
fn limit_uses(document: &mut Node, path: [&str; 2], condition: &str, uses: &Node) {
    let part = |value| Node::from_json(&value, uses.span).map_or(Value::Bool(false), |it| it.value);
    let Some(mut entry) = document.at(&path).cloned() else { return };
    let name = format!("Can use {}", entry.get("name").and_then(Node::text).unwrap_or(path[1]));
    document.put(&["conditions", condition], part(json!({ "name": name, "stacks_a_step": 1 })));
    entry.push(
        "opening",
        part(json!({ "enter": { "condition": condition, "stacks": uses.integer() } })),
    );
    let limit = |one: &mut Node, is_whole: bool| {
        let needs =
            one.get("needs").and_then(Node::text).map(|needs| format!("{condition} and ({needs})"));
        if let Some(needs) = needs.or(is_whole.then(|| condition.to_owned())) {
            one.put(&["needs"], needs.as_str());
        }
        if is_whole || one.get("effects").is_some() {
            one.push("effects", part(json!({ "always": [{ "spend": condition }] })));
        }
    };
    limit(&mut entry, true);
    if entry.get("uses").is_some() {
        entry.change_list("uses", |all| all.iter_mut().for_each(|one| limit(one, false)));
    }
    document.put(&path, entry.value);
}
