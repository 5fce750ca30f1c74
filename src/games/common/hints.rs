//! Better remedies for the unknown names in a build.

use serde_json::Value;

use crate::input::{Key, Problem, UnknownName, nearest_elsewhere};

/// The kinds that cannot be mere flavour, since a fight needs their rules.
const NEVER_FLAVOUR: [&str; 5] = ["attribute", "modifier", "race", "animal", "armor"];

/// Says where a name belongs if it is, or is nearly, an entry of another kind. If it is near none, says how to
/// declare it as flavour.
pub fn look_across_kinds(problem: &mut Problem, catalogue: &Value) {
    let Some(UnknownName { kind, name, has_near_miss }) = problem.unknown.as_deref() else {
        return;
    };
    let sections = catalogue.as_object().into_iter().flatten();
    let sections = sections.filter(|(section, _)| {
        !["rules", "conditions", "animal_attacks"].contains(&section.as_str())
    });
    let sections = sections.filter(|(section, _)| section.trim_end_matches('s') != kind);
    let mut others = Vec::new();
    for (section, entries) in sections {
        for entry in entries.as_object().into_iter().flat_map(|it| it.values()) {
            let names = entry["aliases"].as_array().into_iter().flatten().chain([&entry["name"]]);
            others.extend(names.filter_map(Value::as_str).map(|name| (name, section.as_str())));
        }
    }
    let near = nearest_elsewhere(name, others.iter().map(|it| it.0))
        .filter(|near| !has_near_miss || Key::new(name).matches(near));
    if let Some(&(near, section)) = others.iter().find(|it| Some(it.0) == near) {
        let place = match section {
            "modifiers" => {
                format!("write it in brackets after a maneuver, as in `MANEUVER ({near})`")
            }
            "weapons" | "races" | "armor" => {
                format!("write `{} = \"{near}\"`", section.trim_end_matches('s'))
            }
            "animals" => format!("write `companion = \"{near}\"`"),
            _ => format!("move it to `{section}`"),
        };
        problem.remedy = format!("`{near}` is among the {section}, so {place}");
    } else if !has_near_miss && !NEVER_FLAVOUR.contains(&kind.as_str()) {
        let entry = toml::Value::from(name.as_str());
        problem.remedy += &format!(
            ". If it is only flavour, declare it with its cost, as in `flavour = {{ {entry} = 1 }}`. To give it rules, add it in house rules"
        );
    }
}
