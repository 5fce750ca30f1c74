//! Builds and entries in the layout of the books, for pasting into a supplement.

use serde_json::Value;

use super::Page;
use crate::games::{Sheet, Topic};
use crate::text::text_of;

/// The lines of a character, and the parts of a sheet that each holds.
const CHARACTER: [(&str, &[Topic]); 8] = [
    ("Race", &[Topic::Race]),
    ("Skills", &[Topic::Skill]),
    ("Backgrounds", &[Topic::Background]),
    ("Advantages & Disadvantages", &[Topic::Advantage, Topic::Disadvantage, Topic::Artifact]),
    ("Disciplines", &[Topic::Discipline]),
    ("Styles", &[Topic::Style]),
    ("Other Traits", &[Topic::Flavour]),
    ("Team", &[Topic::Team]),
];
/// The lines that Thrash gives every maneuver, in its order: the key, the label, and the word for having none.
const MANEUVER: [(&str, &str, &str); 7] = [
    ("requires", "Prerequisites", "None"),
    ("cp", "Character Points", "Free"),
    ("accuracy", "Accuracy", "N/A"),
    ("ap", "Action Points", "None"),
    ("chi", "Chi Cost", "None"),
    ("damage", "Damage", "None"),
    ("move", "Move", "None"),
];
/// The keys that are for randori, and not for a reader.
const HIDDEN: [&str; 6] = ["name", "key", "aliases", "simulated", "reason", "category"];

pub fn of_builds(sheets: &[Sheet]) -> Page {
    let mut page = Page::default();
    page.heading("Characters");
    sheets.iter().for_each(|sheet| add_character(&mut page, sheet));
    page
}

fn add_character(page: &mut Page, sheet: &Sheet) {
    page.heading(sheet.name.as_str());
    let details = |topic: Topic| sheet.details.iter().filter(move |it| it.topic == topic);
    let list = |items: Vec<String>| items.join(", ");
    let attributes = sheet.attributes.iter().map(|it| {
        format!(
            "{} {}{}",
            it.label,
            it.value,
            it.split.map_or(String::new(), |[upper, lower]| format!(" ({upper}/{lower})"))
        )
    });
    let mut lines = vec![("Attributes".to_owned(), list(attributes.collect()))];
    lines.extend(sheet.stats.iter().map(|it| (it.label.clone(), it.value.to_string())));
    for (label, topics) in CHARACTER {
        let items = topics.iter().flat_map(|&topic| details(topic)).map(|it| match it.topic {
            Topic::Race => it.value.clone(),
            Topic::Team => format!("{}: {}", it.name, it.value),
            _ if it.value == "yes" || it.topic == Topic::Flavour => it.name.clone(),
            _ => format!("{} {}", it.name, it.value),
        });
        lines.push((label.to_owned(), list(items.collect())));
    }
    // A maneuver's first detail is its price, and any others say what it is made of.
    let maneuvers = Vec::from_iter(details(Topic::Maneuver));
    let (mut special, mut other) = (Vec::new(), Vec::new());
    for notes in maneuvers.chunk_by(|a, b| a.name == b.name) {
        match Vec::from_iter(notes[1..].iter().map(|it| it.value.as_str())).join(", ") {
            parts if !parts.is_empty() => special.push(format!("{}: {parts}", notes[0].name)),
            _ if !sheet.basic_maneuvers.contains(&notes[0].name) => {
                other.push(notes[0].name.clone())
            }
            _ => {}
        }
    }
    let label = if special.is_empty() { "Maneuvers" } else { "Other Maneuvers" };
    lines.extend([
        ("Special Moves".to_owned(), special.join("; ")),
        (label.to_owned(), list(other)),
    ]);
    lines.push(("Equipment".to_owned(), sheet.equipment.join(", ")));
    lines.extend(
        sheet.about.labelled().into_iter().map(|(label, text)| (label.to_owned(), text.clone())),
    );
    page.fields(lines.into_iter().filter(|(_, text)| !text.is_empty()));
    sheet.members.iter().for_each(|member| add_character(page, member));
}

/// `entries` are those of one kind, as `list` has them.
pub fn of_entries(kind: &str, entries: &[Value]) -> Page {
    let mut page = Page::default();
    page.heading(title(kind));
    // Only Thrash prices its actions in APs, and the other books leave out a line that would say "None".
    let has_aps = entries.iter().any(|entry| entry["ap"].is_number() && entry["chi"].is_number());
    for entry in entries {
        page.heading(text_of(&entry["name"]));
        let usual = MANEUVER.iter().filter_map(|&(key, label, none)| {
            let text = match (&entry[key], text_of(&entry[key])) {
                (Value::Number(number), _) if key == "accuracy" => {
                    format!("{:+}", number.as_i64()?)
                }
                (_, text) if text.is_empty() || text == "0" && key != "damage" => {
                    has_aps.then_some(none)?.to_owned()
                }
                (_, text) => text,
            };
            Some((label.to_owned(), text))
        });
        let others = entry.as_object().into_iter().flatten();
        let others = others.filter(|(key, _)| {
            !HIDDEN.contains(&key.as_str()) && MANEUVER.iter().all(|it| it.0 != *key)
        });
        let others = others.map(|(key, value)| {
            (
                title(key),
                value
                    .as_bool()
                    .map_or(text_of(value), |it| if it { "Yes" } else { "No" }.to_owned()),
            )
        });
        page.fields(usual.chain(others.filter(|(_, text)| !text.is_empty())));
    }
    page
}

/// `Most Chi` for `most_chi`.
fn title(key: &str) -> String {
    let capital = |word: &str| {
        word.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect::<String>()
    };
    Vec::from_iter(key.split(['_', '-']).map(capital)).join(" ")
}
