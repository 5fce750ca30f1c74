//! Fuzion, in which two builds become one warrior.

use super::traits::identify;
use super::{CompletedSheet, Draft, Origin};
use crate::games::thrash::attributes::Attribute;
use crate::games::thrash::build::{Build, Fuzion, Pins, Purchase};
use crate::games::thrash::catalogue::{Catalogue, Dials, split_subject};
use crate::games::thrash::fighter::Stats;
use crate::games::{About, Budget, Topic};
use crate::input::{Entries, Inputs, Key, Level, Located, Node, decode};

const MAX_LEVEL: i16 = 99;

/// The stronger's figure, plus the mean of the two.
fn stronger_and_mean([a, b]: [i16; 2]) -> i16 {
    a.max(b) + (a + b) / 2
}

fn sum([a, b]: [i16; 2]) -> i16 {
    a + b
}

fn higher([a, b]: [i16; 2]) -> i16 {
    a.max(b)
}

pub fn fuse(document: &Node, catalogue: &Catalogue, inputs: &mut Inputs) -> Option<CompletedSheet> {
    let mut own = document.clone();
    let halves = own.take("fuzion")?;
    let Some(technique) = catalogue.maneuvers.iter().find(|maneuver| maneuver.fuses) else {
        inputs.report(halves.span.problem("this game has no fuzion", "add `system = \"dbz\"`"));
        return None;
    };
    let is_single = |half: &Node| half.get("fuzion").or(half.get("members")).is_none();
    let pair = <&[Node; 2]>::try_from(halves.items()).ok().filter(|it| it.iter().all(is_single));
    let misfit =
        || halves.span.problem("a fuzion is made of two plain builds", "list two build files");
    let pair = inputs.accept(pair.ok_or_else(misfit))?;
    let Fuzion { name, tactics } = decode(&own, inputs)?;
    let [a, b] = pair.each_ref().map(|half| {
        // The texts of a half are about that character, and not about the warrior that they become.
        let mut half = half.clone();
        About::take(&mut half, inputs);
        CompletedSheet::read(&half, catalogue, inputs)
    });
    let halves = [a?, b?];

    let build = Build { name, tactics, ..merge(halves.each_ref(), catalogue) };
    let [a, b] =
        halves.each_ref().map(|half| half.fighter.active_chi_stats.map_or(0, |it| it.percent));
    let origin = Origin::Fuzion { active_percent: a + b - (a + b) / 2 };
    let mut fused =
        Draft { is_advanced: true, origin, ..Draft::new(&build, catalogue, inputs) }.complete();

    // A fuzion is legal if its halves are, so their warnings and costs replace its own.
    let sheet = &mut fused.sheet;
    sheet.warnings.clear();
    sheet.costs.clear();
    sheet.cp = Budget::default();
    for CompletedSheet { sheet: half, can_fuse, .. } in halves {
        if !can_fuse {
            let message = format!("{} lacks {}", half.name.value, technique.name.value);
            sheet.warnings.push(half.name.span.problem(message, "buy it under `[advancement]`"));
        }
        sheet.warnings.extend(half.warnings.iter().cloned());
        let Budget { spent, budget } = sheet.cp;
        sheet.cp = Budget { spent: spent + half.cp.spent, budget: budget + half.cp.budget };
        sheet.costs.push(half.as_cost());
        sheet.note(Topic::Team, "Fuzion of", &half.name.value);
    }
    // Clearing this stops the warnings about maneuvers that the fuzion's tactics never play.
    fused.bought.clear();
    Some(fused)
}

fn merge(halves: [&CompletedSheet; 2], catalogue: &Catalogue) -> Build {
    let [a, b] = halves.map(|half| &half.build);
    let mut attributes = a.attributes.clone();
    for attribute in Attribute::ALL {
        attributes.value[attribute] =
            stronger_and_mean(halves.map(|half| half.attributes[attribute]));
    }
    let traits = |list: fn(&Build) -> &Entries<Level>, section, join| {
        merge_levels([list(a), list(b)], |name| identify(section, name).0, join)
    };
    let mut build = Build {
        attributes,
        stats: Located {
            value: pins(halves.map(|half| half.fighter.stats), &catalogue.rules),
            span: a.name.span,
        },
        skills: traits(|it| &it.skills, &catalogue.skills, sum),
        disciplines: traits(|it| &it.disciplines, &catalogue.disciplines, sum),
        advantages: traits(|it| &it.advantages, &catalogue.advantages, higher),
        disadvantages: traits(|it| &it.disadvantages, &catalogue.disadvantages, higher),
        artifacts: traits(|it| &it.artifacts, &catalogue.artifacts, higher),
        races: traits(|it| &it.races, &catalogue.races, higher),
        maneuvers: merge_maneuvers([a, b], catalogue),
        weapon: a.weapon.clone().or(b.weapon.clone()),
        armor: a.armor.clone().or(b.armor.clone()),
        companion: a.companion.clone().or(b.companion.clone()),
        ..Build::default()
    };
    cancel_opposites(&mut build, catalogue);

    let style = |name: &str| Key::new(catalogue.styles.get(name).map_or(name, |it| &it.name));
    build.styles = merge_levels([&a.styles, &b.styles], style, higher);
    let level = stronger_and_mean(halves.map(|half| half.fighter.scope.get("style")));
    let fights_in = |name: &str| catalogue.styles.get(name).is_some_and(|style| !style.arcane);
    let fighting = build.styles.0.iter_mut().rev().filter(|(name, _)| fights_in(name));
    if let Some((_, best)) = fighting.max_by_key(|(_, level)| level.0) {
        best.0 = level.clamp(best.0, MAX_LEVEL);
    }
    build.choices = a.choices.clone();
    let is_new = |name: &str| a.styles.0.iter().all(|(known, _)| style(known) != style(name));
    build.choices.0.extend(b.choices.0.iter().filter(|(name, _)| is_new(name)).cloned());
    build
}

fn pins(stats: [Stats; 2], rules: &Dials) -> Pins {
    // The halves' stats are already multiplied for an Epic Battle. The sheet multiplies a pin
    // again, so that factor is divided out here.
    let pin = |join: fn([i16; 2]) -> i16, stat: fn(Stats) -> i16, epic: i16| {
        Some(join(stats.map(|it| stat(it) / if rules.epic_battle { epic } else { 1 })))
    };
    Pins {
        base_ap: pin(sum, |it| it.base_ap, 1),
        chi: pin(sum, |it| it.chi, 1).filter(|_| !rules.epic_battle),
        health: pin(sum, |it| it.health, rules.epic_health),
        dizzy_threshold: pin(stronger_and_mean, |it| it.dizzy_threshold, rules.epic_dizzy),
        rage_threshold: pin(stronger_and_mean, |it| it.rage_threshold, rules.epic_rage),
    }
}

fn merge_levels(
    [a, b]: [&Entries<Level>; 2],
    identify: impl Fn(&str) -> Key,
    join: fn([i16; 2]) -> i16,
) -> Entries<Level> {
    let mut merged = a.clone();
    for (name, level) in &b.0 {
        match merged.0.iter_mut().find(|(known, _)| identify(known) == identify(name)) {
            Some((_, known)) => known.0 = join([known.0, level.0]).min(MAX_LEVEL),
            None => merged.0.push((name.clone(), *level)),
        }
    }
    merged
}

/// Both halves' maneuvers. Where two have the same name, the first half's is kept.
fn merge_maneuvers([a, b]: [&Build; 2], catalogue: &Catalogue) -> Vec<Located<Purchase>> {
    let name = |purchase: &Purchase| {
        let modifiers = purchase.modifiers.iter().filter_map(|it| catalogue.modifiers.get(it));
        let maneuver = catalogue.maneuvers.get(&purchase.maneuver);
        let notation = maneuver.map(|it| it.notation(&modifiers.collect::<Vec<_>>()));
        Key::new(&purchase.label.clone().or(notation).unwrap_or_default())
    };
    let is_new = |it: &&Located<Purchase>| a.maneuvers.iter().all(|known| name(known) != name(it));
    a.maneuvers.iter().chain(b.maneuvers.iter().filter(is_new)).cloned().collect()
}

/// Removes each disadvantage that has an opposing advantage, along with that advantage.
fn cancel_opposites(build: &mut Build, catalogue: &Catalogue) {
    let known_advantages = &catalogue.advantages;
    let known_disadvantages = &catalogue.disadvantages;
    let advantages = &mut build.advantages.0;
    build.disadvantages.0.retain(|(name, _)| {
        let (head, subject) = split_subject(known_disadvantages, name);
        let opposites = known_disadvantages
            .get(head)
            .into_iter()
            .flat_map(|disadvantage| &disadvantage.opposes);
        let mut keys =
            opposites.map(|it| Key::new(&format!("{}:{}", it.value, subject.unwrap_or_default())));
        let at = keys.find_map(|key| {
            advantages.iter().position(|(it, _)| identify(known_advantages, it).0 == key)
        });
        at.map(|at| advantages.remove(at)).is_none()
    });
}
