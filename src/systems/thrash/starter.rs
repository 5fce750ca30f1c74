//! A legal, commented build to start from, for `randori new`.

use std::cmp::Reverse;

use super::attributes::{Attribute, Attributes};
use super::catalogue::{Catalogue, Maneuver, Requirement, Role, Style};
use crate::Error;
use crate::input::Span;
use crate::systems::section::{Entry, Status};

/// The attributes that matter most in a fight come first, and get their points first.
const PRIORITY: [Attribute; 8] = {
    use Attribute::*;
    [Agility, Stamina, Strength, Will, Focus, Intelligence, Charisma, Appearance]
};
/// A level that leaves CPs for the player to spend.
const STYLE_LEVEL: i16 = 4;

pub fn write(catalogue: &Catalogue, name: &str, style: &str) -> Result<String, Error> {
    let found = catalogue.styles.buy(style, Span::default(), "style");
    let style =
        found.map_err(|problem| Error::new(format!("{}: {}", problem.message, problem.remedy)))?;
    let requirements: Vec<_> =
        style.requires().iter().filter_map(|text| catalogue.requirement(text).ok()).collect();
    let attributes = attributes(catalogue, &requirements);
    let attributes =
        Attribute::ALL.map(|attribute| format!("{} = {}", attribute.key(), attributes[attribute]));

    let chosen = style.free_choice.iter().flat_map(|choice| &choice.default);
    let free = style.free.iter().chain(chosen).filter_map(|name| catalogue.maneuvers.get(name));
    let (playable, unplayable): (Vec<_>, Vec<_>) =
        free.partition(|free| free.status() == Status::Simulated);
    let basic = catalogue.maneuvers.iter().map(|entry| &entry.value).filter(|entry| entry.basic);
    let known: Vec<&Maneuver> = basic.chain(playable).collect();
    let names = |maneuvers: &mut dyn Iterator<Item = &&Maneuver>| {
        maneuvers.map(|maneuver| quoted(&maneuver.name)).collect::<Vec<_>>().join(", ")
    };
    let best_attack =
        known.iter().filter(|known| known.damage.is_some()).min_by_key(|attack| attack.ap);
    let best_defense = known.iter().filter(|known| matches!(known.role(), Role::Defense(_)));
    let best_defense = best_defense.max_by_key(|defense| (Reverse(defense.ap), defense.accuracy));

    Ok(format!(
        r#"# A Thrash build. `randori check` shows its stats and costs, and whether it is legal.
format = 1
name = {name}

# `randori list styles` has the others.
styles = {{ {style} = {level} }}
{traits}
# Basic maneuvers and the style's own come free. Buy more from `randori list maneuvers`, with any
# modifiers in brackets and a name of your own in front: "Iron Palm: Knife Hand (Extra Force)".
maneuvers = []

# Free maneuvers to do without, such as those that are not simulated yet.
without = [{without}]

# {points} points, before the style's bonuses.
[attributes]
{attributes}

# The AI plays this build. To play it your own way, give it priority lists: the first usable line
# whose condition holds is played.
#
# [tactics]
# attack = ["hold if ap <= 2", {attack}, "approach"]
# defend = [{defense}]
"#,
        name = quoted(name),
        style = quoted(&style.name),
        level = STYLE_LEVEL.min(catalogue.rules.max_style_level),
        traits = required_traits(catalogue, style, &requirements),
        without = names(&mut unplayable.iter()),
        points = catalogue.rules.max_attribute_points,
        attributes = attributes.join("\n"),
        attack = names(&mut best_attack.into_iter()),
        defense = names(&mut best_defense.into_iter()),
    ))
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// Meets the style's minimums, then gives each point to the lowest attribute.
fn attributes(catalogue: &Catalogue, requirements: &[Requirement]) -> Attributes {
    let (rules, mut attributes) = (&catalogue.rules, Attributes::default());
    for requirement in requirements {
        if let Requirement::Attribute(attribute, level) = *requirement {
            attributes[attribute] = level.clamp(0, 99);
        }
    }
    for _ in attributes.total()..rules.max_attribute_points {
        let open =
            PRIORITY.into_iter().filter(|&attribute| attributes[attribute] < rules.max_attribute);
        if let Some(lowest) = open.min_by_key(|&attribute| attributes[attribute]) {
            attributes[lowest] += 1;
        }
    }
    attributes
}

fn required_traits(catalogue: &Catalogue, style: &Style, requirements: &[Requirement]) -> String {
    let mut text = String::new();
    for (kind, section) in catalogue.traits() {
        let mut bought = Vec::new();
        for requirement in requirements {
            let Requirement::Trait(entry, level) = *requirement else { continue };
            match section
                .get(&entry.name)
                .filter(|&known| std::ptr::eq(known, entry))
                .map(Entry::status)
            {
                Some(Status::Planned) => {
                    let (style, name) = (&style.name.value, &entry.name.value);
                    text += &format!(
                        "\n# {style} also needs {name} {level}, which is not simulated yet.\n"
                    );
                }
                Some(_) => bought.push(format!("{} = {level}", quoted(&entry.name))),
                None => {}
            }
        }
        if !bought.is_empty() {
            text +=
                &format!("\n# The style's prerequisites.\n{kind}s = {{ {} }}\n", bought.join(", "));
        }
    }
    text
}
