//! What types alone cannot say about house rules: that names resolve, and that no figure is idle.

use super::{Catalogue, Category, Maneuver, Role, Style};
use crate::input::{Inputs, Located, Node, Value, suggest};
use crate::systems::section::{Entry, Section, Status};

const SECTIONS: [&str; 9] = [
    "styles",
    "maneuvers",
    "modifiers",
    "skills",
    "disciplines",
    "advantages",
    "disadvantages",
    "weapons",
    "armor",
];

/// A new entry needs a name, so one without is most likely a misspelt change to an old one.
pub fn remove_nameless(document: &mut Node, inputs: &mut Inputs) {
    let Value::Table(sections) = &mut document.value else { return };
    for (_, section) in sections.iter_mut().filter(|(key, _)| SECTIONS.contains(&key.as_str())) {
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

/// House rules cannot switch on a rule that the kernel lacks.
pub fn check_overlay(overlay: &Node, built_in: &Node, inputs: &mut Inputs) {
    for (section, entries) in overlay.entries() {
        for (key, entry) in entries.entries() {
            let old = built_in.get(section).and_then(|known| known.get(key));
            let is_planned = old.is_some_and(|old| old.get("planned").is_some());
            if let Some(switch) =
                entry.get("planned").or(entry.get("simulated").filter(|_| is_planned))
            {
                let message = "house rules cannot change what is not simulated yet";
                inputs.report(
                    switch.span.problem(message, "remove this, or add a new entry of your own"),
                );
            }
        }
    }
}

pub fn check(catalogue: &Catalogue, inputs: &mut Inputs) {
    let rules = &catalogue.rules;
    if rules.start_distance > rules.arena {
        let message =
            format!("start_distance {} is beyond arena {}", rules.start_distance, rules.arena);
        inputs
            .report(rules.span.problem(message, "lower rules.start_distance or raise rules.arena"));
    }
    check_section(&catalogue.styles, catalogue, inputs);
    check_section(&catalogue.maneuvers, catalogue, inputs);
    check_section(&catalogue.modifiers, catalogue, inputs);
    for (_, section) in catalogue.traits() {
        check_section(section, catalogue, inputs);
    }
    check_section(&catalogue.weapons, catalogue, inputs);
    check_section(&catalogue.armor, catalogue, inputs);

    let of_styles = catalogue.styles.iter().flat_map(|style| named_maneuvers(style));
    for name in of_styles.chain(catalogue.modifiers.iter().flat_map(|modifier| &modifier.maneuvers))
    {
        inputs.accept(catalogue.maneuvers.find(name, name.span, "maneuver"));
    }
    for maneuver in catalogue.maneuvers.iter().filter(|entry| entry.status() == Status::Simulated) {
        if let Some((fault, remedy)) = fault_of(maneuver) {
            inputs
                .report(maneuver.span.problem(format!("{} {fault}", maneuver.name.value), remedy));
        }
    }
    for modifier in catalogue.modifiers.iter() {
        if modifier.effects.iter().any(|effect| effect.role() != Role::Attack) {
            let message = format!("{} would change what a maneuver is for", modifier.name.value);
            inputs.report(
                modifier.span.problem(message, "give a modifier only the effects of attacks"),
            );
        }
    }
}

fn check_section<T: Entry>(section: &Section<T>, catalogue: &Catalogue, inputs: &mut Inputs) {
    section.check_names(inputs);
    for requirement in section.iter().flat_map(|entry| entry.requires()) {
        inputs.accept(catalogue.requirement(requirement));
    }
}

fn named_maneuvers(style: &Style) -> impl Iterator<Item = &Located<String>> {
    (style.free.iter())
        .chain(style.free_choice.iter().flat_map(|choice| &choice.default))
        .chain(style.prices.iter().flat_map(|price| price.maneuvers.iter().chain(&price.except)))
        .chain(style.bars.iter().flat_map(|bar| &bar.except))
}

/// What is wrong with a maneuver, and the remedy.
fn fault_of(maneuver: &Maneuver) -> Option<(&'static str, &'static str)> {
    let role = maneuver.role();
    let is_travel = matches!(role, Role::Step | Role::Run);
    let needs_role =
        matches!(maneuver.category, Category::Block | Category::Evasion | Category::Movement);
    Some(if !(0..=999).contains(&maneuver.ap) || !(0..=999).contains(&maneuver.hexes) {
        ("has an `ap` or `move` out of range", "write a whole number from 0 to 999")
    } else if maneuver.accuracy.is_some_and(|accuracy| accuracy.abs() > 999) {
        ("has an `accuracy` out of range", "write a whole number within ±999")
    } else if maneuver.category == Category::Super {
        ("is a super attack, and those are not simulated yet", "give it another category")
    } else if maneuver.effects.iter().any(|effect| effect.role() != role) {
        ("has effects that do not go together", "a defence or a way of moving has just one effect")
    } else if role == Role::Attack && needs_role {
        ("has no effect that says what it does", "add one of: evade, parry, fend-off, step, run")
    } else if role != Role::Attack
        && (maneuver.damage.is_some()
            || maneuver.range.is_some()
            || maneuver.max_distance.is_some())
    {
        (
            "is not an attack, so its `damage`, `range` or `max_distance` would do nothing",
            "remove it",
        )
    } else if is_travel && (maneuver.accuracy.is_some() || maneuver.chi != 0) {
        ("only moves, so its `accuracy` or `chi` would do nothing", "remove it")
    } else if role == Role::Step && (maneuver.hexes != 1 || maneuver.ap > 99) {
        ("must move one hex, for at most 99 APs", "use the effect `run` for a longer move")
    } else {
        return None;
    })
}
