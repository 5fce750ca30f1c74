//! A build as the book's character sheet lays it out.

use super::Mage;
use crate::games::common::spelling::rename_from;
use crate::games::duel::Catalogue;
use crate::input::{Key, Located, Node, Value};

/// Splits `Occult: Ghosts` or `Occult (Ghosts)` into the trait and its subject.
pub fn split_subject(text: &str) -> (&str, Option<&str>) {
    match text.split_once([':', '(']) {
        Some((name, subject)) => (name.trim(), Some(subject.trim().trim_end_matches(')'))),
        None => (text, None),
    }
}

pub fn respell(build: &mut Node, catalogue: &Catalogue<Mage>) {
    for (table, groups) in [
        ("attributes", ["physical", "social", "mental"]),
        ("abilities", ["talents", "skills", "knowledges"]),
    ] {
        if let Some(Node { value: Value::Table(entries), .. }) = build.get_mut(table) {
            let is_group = |(key, it): &mut (Located<String>, Node)| {
                groups.contains(&Key::new(key).as_str()) && matches!(it.value, Value::Table(_))
            };
            let grouped = Vec::from_iter(entries.extract_if(.., is_group));
            entries.extend(grouped.iter().flat_map(|(_, group)| group.entries().to_vec()));
        }
    }
    rename_from(
        build,
        &[
            ("skills", &["abilities", "talents", "knowledges", "spheres"]),
            ("specialties", &["specialities"]),
        ],
    );
    // The sheet has these apart from the Attributes.
    for name in ["willpower", "arete"] {
        if let Some(rating) =
            build.at(&["attributes", name]).is_none().then(|| build.take(name)).flatten()
        {
            build.put(&["attributes", name], rating.value);
        }
    }
    if let Some(specialties) = build.get_mut("specialties").filter(|it| !it.entries().is_empty()) {
        let joined = |(name, subject): &(Located<String>, Node)| {
            Some(Node {
                value: Value::Text(format!("{}: {}", name.value, subject.text()?)),
                span: name.span,
            })
        };
        if let Some(list) = specialties.entries().iter().map(joined).collect() {
            specialties.value = Value::List(list);
        }
    }
    // A subject after an Ability's name says what kind it is, and changes no roll.
    let mut subjects = Vec::new();
    if let Some(Node { value: Value::Table(skills), .. }) = build.get_mut("skills") {
        for (name, _) in skills.iter_mut().filter(|(name, _)| catalogue.skills.get(name).is_none())
        {
            if let (ability, Some(subject)) = split_subject(name)
                && catalogue.skills.get(ability).is_some()
            {
                subjects.push(format!("{ability}: {subject}"));
                name.value = ability.to_owned();
            }
        }
    }
    subjects.iter().for_each(|subject| build.put(&["flavour", subject], 0));
}
