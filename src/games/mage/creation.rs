//! What a build costs in freebie points, and the rules of creation that it breaks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Mage;
use super::entries::{Group, Skill};
use super::spelling::split_subject;
use crate::games::Topic;
use crate::games::common::section::{Entry, Status};
use crate::games::duel::{Draft, DuelManeuver, Held};
use crate::input::{Level, check_name};

/// The dots that a build has in one trait, and the price of each in freebie points.
struct TraitDots<'a> {
    name: &'a str,
    cp: i16,
    /// The dots that the free dots of creation can pay for.
    ordinary: i16,
    /// The dots that only freebie points can buy.
    freebie_only: i16,
}

pub fn check(draft: &mut Draft<Mage>) {
    price(draft);
    check_ratings(draft);
    check_training(draft);
}

fn price(draft: &mut Draft<Mage>) {
    let rules = &draft.catalogue.rules;
    let (mut attributes, mut abilities) =
        (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    let mut spheres = Vec::new();
    let mut others = Vec::new();
    for &Held { entry, level, .. } in &draft.attributes {
        let ordinary = (level - entry.usual.unwrap_or(0)).max(0);
        let dots = TraitDots { name: entry.name(), cp: entry.cp, ordinary, freebie_only: 0 };
        match &entry.group {
            Some(group) => attributes.entry(group).or_default().push(dots),
            None => others.push(dots),
        }
    }
    for &Held { entry, level, .. } in &draft.skills {
        let ordinary = level.min(rules.most_free_rating);
        let dots = TraitDots {
            name: entry.name(),
            cp: entry.cp,
            ordinary,
            freebie_only: level - ordinary,
        };
        match entry.group {
            Group::Spheres => spheres.push(dots),
            Group::Body => others.push(dots),
            Group::Talents | Group::Skills | Group::Knowledges => {
                abilities.entry(entry.group as u8).or_default().push(dots)
            }
        }
    }
    pay_by_priority(draft, attributes.into_values().collect(), &rules.attribute_dots);
    pay_by_priority(draft, abilities.into_values().collect(), &rules.ability_dots);
    pay(draft, spheres, rules.sphere_dots);
    pay(draft, others, 0);
    pay_for_the_rest(draft);
    draft.settle_budget((rules.freebies + draft.build.extra_freebies).into());
}

/// Pays for Backgrounds and Merits, and takes the points that Flaws give.
fn pay_for_the_rest(draft: &mut Draft<Mage>) {
    let (build, rules) = (draft.build, &draft.catalogue.rules);
    let names = build.backgrounds.0.iter().chain(&build.merits.0).map(|it| &it.0);
    for name in names.chain(build.flaws.0.iter().map(|it| &it.0)) {
        if let Err(fault) = check_name(name) {
            draft.refuse(name.span, fault, "give it a short, plain name");
        }
    }
    let mut backgrounds = Vec::new();
    for (name, Level(dots)) in &build.backgrounds.0 {
        backgrounds.push(TraitDots {
            name,
            cp: rules.background_cp,
            ordinary: *dots,
            freebie_only: 0,
        });
        draft.note_idle(Topic::Background, name, dots);
    }
    pay(draft, backgrounds, rules.background_dots);
    for (name, Level(points)) in &build.merits.0 {
        draft.pay(name.as_str(), (*points).into(), "Merit");
        draft.note_idle(Topic::Advantage, name, points);
    }
    // Sheets write a Flaw's points with a minus or without.
    let mut gained = 0;
    for (name, points) in &build.flaws.0 {
        let limit = i32::from(rules.most_flaw_points);
        let was_within = gained <= limit;
        gained += i32::from(points.abs());
        draft.pay(name.as_str(), -i32::from(points.abs()), "Flaw");
        draft.note_idle(Topic::Disadvantage, name, points.abs());
        if was_within && gained > limit {
            draft.warn(
                name.span,
                format!("Flaws give more than {limit} points"),
                "drop one, or raise rules.most_flaw_points",
            );
        }
    }
}

/// Pays for groups of traits. The group with the most dots gets the most free ones, and so on down.
fn pay_by_priority(draft: &mut Draft<Mage>, mut groups: Vec<Vec<TraitDots>>, free: &[u8]) {
    groups.sort_by_key(|group| Reverse(group.iter().map(|it| i32::from(it.ordinary)).sum::<i32>()));
    for (at, group) in groups.into_iter().enumerate() {
        pay(draft, group, free.get(at).copied().unwrap_or(0).into());
    }
}

fn pay(draft: &mut Draft<Mage>, group: Vec<TraitDots>, mut free: i16) {
    for TraitDots { name, cp, ordinary, freebie_only } in
        group.into_iter().filter(|it| it.ordinary + it.freebie_only > 0)
    {
        let given = ordinary.min(free);
        let bought = ordinary - given + freebie_only;
        free -= given;
        draft.pay(
            name,
            i32::from(bought) * i32::from(cp),
            format!("{given} free, {bought} × {cp}"),
        );
    }
}

fn check_ratings(draft: &mut Draft<Mage>) {
    let rules = &draft.catalogue.rules;
    let arete = draft.level("arete");
    let dots = |is_wanted: fn(&Skill) -> bool| -> i32 {
        draft.skills.iter().filter(|it| is_wanted(it.entry)).map(|it| i32::from(it.level)).sum()
    };
    let limb_dots = dots(|it| it.limb);
    for Held { entry, level, span } in draft.skills.clone() {
        let name = entry.name().as_str();
        let limit = if entry.group == Group::Spheres {
            arete.min(rules.most_rating)
        } else {
            rules.most_rating
        };
        if level > limit {
            draft.warn(
                span,
                format!("{name} {level} is above {limit}"),
                "lower it, or for a Sphere raise Arete",
            );
        }
        let Some(discipline) = &entry.discipline else { continue };
        if level > discipline.most_at_creation.into() && draft.build.extra_freebies == 0 {
            let message =
                format!("a new character has at most {name} {}", discipline.most_at_creation);
            draft.warn(span, message, "lower it, or give the build `extra_freebies`");
        }
        let needed = i32::from(level) * i32::from(discipline.limb_dots);
        if limb_dots < needed {
            let message = format!(
                "{name} {level} needs {needed} dots in the Abilities of its limbs, and has {limb_dots}"
            );
            draft.warn(span, message, "`randori list skills` marks them");
        }
    }
    for specialty in &draft.build.specialties {
        let (name, _) = split_subject(specialty);
        let skill = draft.catalogue.skills.get(name);
        if skill.is_none() && draft.catalogue.attributes.get(name).is_none() {
            draft.refuse(
                specialty.span,
                format!("`{name}` is no Ability"),
                "see `randori list skills`",
            );
        } else if skill.is_none_or(|skill| skill.status() != Status::Simulated) {
            // Some Abilities take a specialty from their first dot on, so these need no rating.
            draft.note_idle(Topic::Choice, &format!("the specialty {}", specialty.value), "yes");
        } else if draft.level(name) < rules.specialty_rating {
            let message = format!("a specialty needs {name} {}", rules.specialty_rating);
            draft.warn(specialty.span, message, "raise it, or drop the specialty");
        }
    }
}

fn check_training(draft: &mut Draft<Mage>) {
    let disciplines =
        draft.skills.iter().filter_map(|it| Some((it.level, it.entry.discipline.as_ref()?)));
    let (level, discipline) = disciplines.max_by_key(|it| it.0).unzip();
    let learned = draft.maneuvers.iter().filter(|it| it.entry.common().learned);
    let (techniques, arts): (Vec<Held<_>>, Vec<_>) = learned.partition(|it| {
        discipline.is_some_and(|discipline| it.entry.is_among(&discipline.techniques))
    });
    let taught: i32 =
        draft.skills.iter().map(|it| i32::from(it.level * it.entry.maneuvers_per_dot)).sum();
    let limits =
        [(arts, taught, "maneuvers"), (techniques, (level.unwrap_or(1) - 1).into(), "techniques")];
    for (known, limit, kind) in limits {
        if let Some(extra) = known.get(limit as usize) {
            let message =
                format!("the build knows {} {kind}, and its ratings teach {limit}", known.len());
            draft.warn(extra.span, message, "drop some, or raise the rating");
        }
    }
    for Held { entry: style, span, level } in draft.styles.clone() {
        let name = style.name().as_str();
        if level > 1 {
            draft.warn(span, format!("{name} has no levels"), "write `true`");
        }
        if let Some(other) = style.excludes.iter().find(|other| draft.level(other) > 0) {
            draft.warn(span, format!("{name} does not go with {other}"), "keep one");
        }
        if draft.maneuvers.iter().filter(|it| it.entry.is_among(&style.favors)).count()
            < style.least_favored.into()
        {
            let message = format!("{name} needs {} of its own maneuvers", style.least_favored);
            draft.warn(span, message, &format!("choose from {}", style.favors.join(", ")));
        }
    }
}
