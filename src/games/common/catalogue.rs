//! Loading a game's catalogue: its built-in files, with house rules laid over them and checked.

use super::spelling;
use crate::input::{Inputs, Key, Node, Value, suggest};

/// Embeds files of one folder under `rules`, joined into one text.
macro_rules! rules_files {
    ($game:literal: $($name:literal),*) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/", $game, "/", $name, ".toml"))),*)
    };
}
pub(in crate::games) use rules_files;

/// A catalogue that [`load`] can read: the steps of loading that differ from game to game.
pub trait Loadable: Sized {
    /// Lets a file of house rules change other parts of the document than those that it names.
    fn before_overlay(_overlay: &Node, _document: &mut Node, _inputs: &mut Inputs) {}

    fn decode(document: &Node, inputs: &mut Inputs) -> Option<Self>;

    /// Resolves the names by which entries refer to each other, and reports what is wrong.
    fn resolve(&mut self, document: &Node, inputs: &mut Inputs);
}

/// Lays the supplement and then the house rules over the built-in text. Gives nothing if any
/// problem was reported.
pub fn load<C: Loadable>(
    built_in: &str,
    supplement: Option<&str>,
    house_rules: Vec<Node>,
    inputs: &mut Inputs,
) -> Option<C> {
    let problems_before = inputs.problem_count();
    let document = Node::from_text("the built-in catalogue", built_in, inputs);
    let mut document = inputs.accept(document)?;
    inputs.mark_built_in(document.span);
    if let Some(text) = supplement {
        let supplement = Node::from_text("the built-in supplement", text, inputs);
        let supplement = inputs.accept(supplement)?;
        inputs.mark_built_in(supplement.span);
        document.overlay(supplement);
    }
    add_yielding(&mut document, &house_rules);
    for mut overlay in house_rules {
        spelling::in_house_rules(&mut overlay, &mut document);
        C::before_overlay(&overlay, &mut document, inputs);
        document.overlay(overlay);
    }
    remove_nameless(&mut document, inputs);
    let mut catalogue = C::decode(&document, inputs)?;
    // An entry that could not be read would only fail again wherever it is named.
    if inputs.problem_count() == problems_before {
        catalogue.resolve(&document, inputs);
    }
    (inputs.problem_count() == problems_before).then_some(catalogue)
}

/// Adds the entries and the aliases that the built-in text has under `yielding`, but for any whose name the house
/// rules give to an entry.
fn add_yielding(document: &mut Node, house_rules: &[Node]) {
    let Some(yielding) = document.take("yielding") else { return };
    for (section, entries) in yielding.entries() {
        let own = house_rules.iter().filter_map(|it| it.get(section)).flat_map(Node::entries);
        let own = Vec::from_iter(own.filter(|(_, entry)| entry.get("name").is_some()));
        let is_free = |name: &str| {
            let name = Key::new(name);
            !own.iter().any(|(key, entry)| name.matches(key) || entry.answers_to(&name))
        };
        for (key, entry) in entries.entries() {
            let mut aliases = entry.get("aliases").map_or(Vec::new(), |it| it.items().to_vec());
            aliases.retain(|alias| alias.text().is_some_and(is_free));
            if let Some(known) = document.get_mut(section).and_then(|it| it.get_mut(key)) {
                known.change_list("aliases", |all| all.extend(aliases));
            } else if entry.get("name").and_then(Node::text).is_some_and(is_free) && is_free(key) {
                document.put(&[section, key], entry.value.clone());
            }
        }
    }
}

/// A new entry needs a name, so one without is most likely a misspelt change to an old one.
fn remove_nameless(document: &mut Node, inputs: &mut Inputs) {
    let Value::Table(sections) = &mut document.value else { return };
    for (_, section) in sections.iter_mut().filter(|(key, _)| key.as_str() != "rules") {
        let Value::Table(entries) = &mut section.value else { continue };
        let is_nameless = |(_, entry): &mut (_, Node)| {
            matches!(entry.value, Value::Table(_)) && entry.get("name").is_none()
        };
        let nameless: Vec<_> = entries.extract_if(.., is_nameless).collect();
        for (key, _) in nameless {
            let nearest = suggest(&key, entries.iter().map(|(known, _)| known.as_str()));
            let message =
                format!("the catalogue has no `{}`, and a new entry needs a `name`", key.value);
            inputs.report(key.span.problem(message, nearest));
        }
    }
}
