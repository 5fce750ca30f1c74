//! The checks on house rules that types cannot make: that figures are in range and have an effect.

use super::{
    Catalogue, Category, Effect, MAX_CONDITIONS, MAX_FIGURE, Maneuver, Placement, Role, Use,
};
use super::{idle_keys, references};
use crate::games::common::section::{Entry, Status};
use crate::input::{Inputs, Key, Node, Value, suggest};

/// Handles house rules that change a maneuver's `shown_only` figures, which are listed but not
/// played. The new value goes to the condition that holds the figure which counts. If there is no
/// such condition, the change is refused.
pub fn pass_on_shown_figures(overlay: &Node, document: &mut Node, inputs: &mut Inputs) {
    for (key, entry) in overlay.get("maneuvers").into_iter().flat_map(Node::entries) {
        let Some(old) = document.at(&["maneuvers", key]).cloned() else { continue };
        let shown = old.get("shown_only").into_iter().flat_map(Node::items).filter_map(Node::text);
        for (name, figure) in shown.filter_map(|name| Some((name, entry.get(name)?))) {
            let source = old.get("shown_from").and_then(Node::text).unwrap_or_default();
            let path = ["conditions", source, "changes"];
            let mut changes = document.at(&path).map_or(Vec::new(), |it| it.items().to_vec());
            if let Some(first) = changes.first_mut() {
                first.put(&[name], figure.value.clone());
                document.put(&path, Value::List(changes));
            } else {
                let message = format!("this figure of `{}` is only shown", key.value);
                let remedy = "change its `effects`, its `uses` or the condition that they name";
                inputs.report(figure.span.problem(message, remedy));
            }
        }
    }
}

pub fn check(catalogue: &Catalogue, document: &Node, inputs: &mut Inputs) {
    let rules = &catalogue.rules;
    if rules.start_distance > rules.arena {
        let message =
            format!("start_distance {} is beyond arena {}", rules.start_distance, rules.arena);
        inputs
            .report(rules.span.problem(message, "lower rules.start_distance or raise rules.arena"));
    }
    let names = catalogue.names();
    for banned in rules.banned.iter().chain(rules.absent.iter().flatten()) {
        if !names.iter().any(|name| Key::new(banned).matches(name)) {
            let message = format!("`{banned}` is banned, but is not in the catalogue");
            inputs.report(rules.span.problem(message, suggest(banned, &names)));
        }
    }
    if let Some(extra) = catalogue.conditions.iter().nth(MAX_CONDITIONS) {
        let message = format!("there are more than {MAX_CONDITIONS} conditions");
        inputs.report(extra.span.problem(message, "remove some"));
    }

    let problems_before = inputs.problem_count();
    references::check(catalogue, inputs);

    let maneuvers = catalogue.maneuvers.iter().chain(catalogue.animal_attacks.iter());
    for maneuver in maneuvers.filter(|entry| entry.status() == Status::Simulated) {
        let uses = maneuver.all_uses(&[]);
        if let Some((fault, remedy)) = uses.iter().find_map(|one| fault_of(maneuver, one)) {
            inputs
                .report(maneuver.span.problem(format!("{} {fault}", maneuver.name.value), remedy));
        }
    }
    // What a key is for cannot be told in an entry that makes no sense.
    if inputs.problem_count() == problems_before {
        idle_keys::check(catalogue, document, inputs);
    }
}

/// What is wrong with one use of a maneuver, and the remedy.
fn fault_of(maneuver: &Maneuver, one: &Use) -> Option<(&'static str, &'static str)> {
    let role = maneuver.role(one);
    let effects = one.effects();
    let ap = one.ap.unwrap_or(0);
    let is_travel = matches!(role, Role::Step | Role::Run);
    let is_action = matches!(role, Role::Attack | Role::Solo | Role::Rider);
    let min = if role == Role::Rider { -MAX_FIGURE } else { 0 };
    let needs_role =
        matches!(maneuver.category, Category::Block | Category::Evasion | Category::Movement);
    let fits = |effect: &Effect| match (effect, effect.placement()) {
        (_, Placement::Role(given)) => given == role,
        (
            Effect::Aerial
            | Effect::Crouching
            | Effect::Always(_)
            | Effect::KeepHigher
            | Effect::KeepLower,
            _,
        )
        | (_, Placement::Outcome) => !is_travel,
        (_, Placement::AnyUse) => is_action,
        (_, Placement::Attack) => matches!(role, Role::Attack | Role::Rider),
    };
    let is_main_defense = |effect: &&Effect| {
        use Effect::*;
        matches!(effect, Evade | Parry | Block | FendOff | Clash | Halve | Brace(_) | Rise)
    };
    Some(if !(min..=MAX_FIGURE).contains(&ap) || !(min..=MAX_FIGURE).contains(&maneuver.hexes) {
        ("has an `ap` or `move` out of range", "write a whole number from 0 to 999")
    } else if one.accuracy.is_some_and(|accuracy| accuracy.abs() > MAX_FIGURE) {
        ("has an `accuracy` out of range", "write a whole number within ±999")
    } else if !effects.iter().all(fits) || effects.iter().filter(is_main_defense).count() > 1 {
        ("has effects that do not go together", "keep those of one kind of use, or give it `uses`")
    } else if role == Role::Attack && needs_role {
        ("has no effect that says what it does", "add one of: evade, parry, block, solo, step, run")
    } else if role == Role::Step && (maneuver.hexes != 1 || ap > 99) {
        ("must move one hex, for at most 99 APs", "use the effect `run` for a longer move")
    } else {
        return None;
    })
}
