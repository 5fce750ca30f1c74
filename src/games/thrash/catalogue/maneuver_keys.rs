//! Which keys a maneuver, and what changes a maneuver, can have.

use super::use_kinds::*;
use super::{Catalogue, Change, Effect, Fit, Maneuver, Modifier, Role, Sizes, Stock, Use, Weapon};
use crate::games::common::keys::{Keys, Naming, When};
use crate::games::common::section::Entry;

/// A key that a maneuver shares with its `uses`: its name, the uses that can have it, and whether a
/// use replaces it.
type SharedKey = (&'static str, Uses, fn(&Use) -> bool);

const SHARED: [SharedKey; 7] = [
    ("accuracy", ROLLED, |one| one.accuracy.is_some()),
    ("ap", PRICED_IN_APS, |one| one.ap.is_some()),
    ("chi", PLAYED, |one| one.chi.is_some()),
    ("damage", HURTING, |one| one.damage.is_some()),
    ("move", MOVING, |one| one.hexes.is_some()),
    ("range", REACHING, |one| one.range.is_some()),
    ("against", ANSWER, |one| one.against.is_some()),
];
const INHERITED: &str = "a maneuver with a use that does not replace it";

/// A use as it was written, and its profile once the maneuver's keys are filled in.
type WrittenUse<'a> = (&'a Use, Profile);

fn any<'a>(uses: impl IntoIterator<Item = &'a Profile>, kind: &Uses) -> When {
    When(uses.into_iter().any(|one| kind.has(one)), kind.words)
}

/// The profile of each use of a maneuver. The uses that these modifiers add come last.
fn profiles(maneuver: &Maneuver, modifiers: &[&Modifier], names_range: bool) -> Vec<Profile> {
    let uses = maneuver.all_uses(modifiers);
    uses.iter().map(|one| Profile { names_range, ..Profile::of(maneuver, one) }).collect()
}

fn can_take(catalogue: &Catalogue, maneuver: &Maneuver, modifier: &Modifier) -> bool {
    modifier.fits != Some(Fit::Combo)
        && (modifier.maneuvers.is_empty()
            || catalogue.maneuvers.is_among(maneuver, &modifier.maneuvers))
}

pub fn maneuver(keys: &mut Keys<Maneuver>, catalogue: &Catalogue) {
    let maneuver = keys.entry;
    let modifiers = catalogue.modifiers.iter().map(|it| &it.value);
    let modifiers = Vec::from_iter(modifiers.filter(|it| can_take(catalogue, maneuver, it)));
    let plain = [Use::default()];
    let own = if maneuver.uses.is_empty() { &plain[..] } else { &maneuver.uses };
    let written = own.iter().chain(modifiers.iter().flat_map(|it| &it.uses));
    let uses: Vec<WrittenUse> =
        written.zip(profiles(maneuver, &modifiers, keys.names("range"))).collect();
    let heirs = |replaces: fn(&Use) -> bool| {
        Vec::from_iter(uses.iter().filter(|(one, _)| !replaces(one)).map(|(_, profile)| profile))
    };
    let inherited = |replaces, kind: &Uses| match heirs(replaces) {
        heirs if heirs.is_empty() => When(false, INHERITED),
        heirs => any(heirs, kind),
    };

    let shown = keys.texts("shown_only");
    for (key, kind, replaces) in SHARED.iter().filter(|(key, ..)| !shown.contains(key)) {
        let holder = inherited(*replaces, kind);
        if *key == "ap" { keys.required(key, &holder) } else { shared_key(keys, key, &holder) }
    }
    keys.figure("needs", &inherited(|one| one.needs.is_some(), &PLAYED));
    keys.figure("rides", &inherited(|one| one.rides.is_some(), &Uses::ANY));
    keys.figure("sizes", &inherited(|one| one.sizes.is_some(), &PLAYED));
    sizes(keys, "sizes", &maneuver.sizes, &heirs(|one| one.sizes.is_some()));
    keys.key("max_distance", &maneuver.max_distance, &[&inherited(|_| false, &AIMED)]);
    keys.key("skill", &maneuver.skill, &[&inherited(|_| false, &ROLLED_WITH_STYLE)]);
    keys.figure("uses_per_fight", &inherited(|_| false, &PLAYED));
    keys.figure("group", &inherited(|_| false, &RIDER));
    match heirs(|one| one.effects.is_some()) {
        heirs if heirs.is_empty() => keys.figure("effects", &When(false, INHERITED)),
        heirs => own_effects(keys, "effects", &maneuver.effects, &heirs, catalogue),
    }
    for (at, (one, profile)) in uses.iter().enumerate().take(maneuver.uses.len()) {
        one_use(keys, at, one, &[profile], catalogue);
    }
    opening(keys, "opening", &maneuver.opening);
    if let Some(conjured) = &maneuver.conjures {
        weapon(keys, "conjures.", conjured, catalogue);
        for key in ["conjures.cp", "conjures.requires"] {
            keys.figure(key, &When(false, "a weapon that is bought"));
        }
    }
}

/// An opening comes before the first turn gives a fighter any hexes to walk, or any Rage.
pub fn opening<T: Entry>(keys: &mut Keys<T>, path: &str, outcomes: &[Effect]) {
    for (at, outcome) in outcomes.iter().enumerate() {
        let (needed, words) = match outcome {
            Effect::Advance(_) | Effect::Withdraw(_) => {
                (Stock::HexesLeft, "what happens in a turn, with hexes to walk,")
            }
            Effect::Vent => (Stock::Rage, "what happens in a turn, with Rage to lose,"),
            _ => continue,
        };
        let gives_it = |it: &Effect| matches!(it, Effect::Gain(stocks) if stocks.each().any(|(stock, _)| stock == needed));
        let holder = When(outcomes[..at].iter().any(gives_it), words);
        keys.item(&format!("{path}.{at}"), &outcome.key(), &holder);
    }
}

/// A `damage` of 0 differs from none, since it has the damage bonus.
fn shared_key<T: Entry>(keys: &mut Keys<T>, path: &str, holder: &When) {
    if path.ends_with("damage") {
        keys.key(path, &true, &[holder])
    } else {
        keys.figure(path, holder)
    }
}

/// The keys of one of an entry's `uses`, which has one profile for each maneuver that it is for.
fn one_use<T: Entry>(
    keys: &mut Keys<T>,
    at: usize,
    one: &Use,
    profiles: &[&Profile],
    catalogue: &Catalogue,
) {
    let path = |key: &str| format!("uses.{at}.{key}");
    let shared = SHARED.iter().map(|(key, kind, _)| (*key, kind));
    for (key, kind) in shared.chain([("needs", &PLAYED), ("sizes", &PLAYED), ("reflex", &LISTED)]) {
        shared_key(keys, &path(key), &any(profiles.iter().copied(), kind));
    }
    sizes(keys, &path("sizes"), &one.sizes, profiles);
    own_effects(keys, &path("effects"), one.effects(), profiles, catalogue);
}

fn sizes<T: Entry>(keys: &mut Keys<T>, path: &str, sizes: &Option<Sizes>, uses: &[&Profile]) {
    let Some(Sizes { ap, chi, accuracy, .. }) = sizes else { return };
    if [ap, chi, accuracy].iter().all(|figure| figure.is_none()) {
        keys.figure(path, &Naming("size"));
    }
    for (key, kind) in [("accuracy", ROLLED), ("ap", PRICED_IN_APS)] {
        keys.figure(&format!("{path}.{key}"), &any(uses.iter().copied(), &kind));
    }
}

fn own_effects<T: Entry>(
    keys: &mut Keys<T>,
    path: &str,
    effects: &[Effect],
    uses: &[&Profile],
    catalogue: &Catalogue,
) {
    for (at, effect) in effects.iter().enumerate() {
        let mut holder = any(uses.iter().copied(), &holders_of(effect));
        if holder.0 && *effect == Effect::Lethal {
            let can_stun = |it: &&Profile| it.role == Role::Rider || it.effects.iter().any(stuns);
            let can_stun = uses.iter().any(can_stun) || can_add_stun(catalogue);
            holder = When(can_stun, "an attack that can have `stun`");
        }
        keys.item(&format!("{path}.{at}"), &effect.key(), &holder);
        if let Effect::Counter(inner) | Effect::Counterattack(inner) = effect {
            let replies = Vec::from_iter(uses.iter().filter_map(|one| one.reply()));
            let path = format!("{path}.{at}.{}", effect.key());
            own_effects(keys, &path, inner, &Vec::from_iter(&replies), catalogue);
        }
    }
}

fn stuns(effect: &Effect) -> bool {
    *effect == Effect::Stun || matches!(effect, Effect::Sustain(it) if it.stun)
}

/// Whether a rider, a modifier, a weapon or a trait can give `stun` to a maneuver.
fn can_add_stun(catalogue: &Catalogue) -> bool {
    let uses = catalogue.maneuvers.iter().flat_map(|it| it.all_uses(&[]));
    let mut riders = uses.filter(|one| one.rides.is_some());
    let traits = catalogue.traits().into_iter().flat_map(|(_, section)| section.iter());
    let changes = traits.flat_map(|it| &it.perks).flat_map(|perk| &perk.improves);
    let changes = changes.chain(catalogue.weapons.iter().flat_map(|it| &it.improves));
    let lists = changes.map(|it| &it.effects).chain(catalogue.weapons.iter().map(|it| &it.effects));
    riders.any(|one| one.effects().iter().any(stuns))
        || lists.chain(catalogue.modifiers.iter().map(|it| &it.effects)).flatten().any(stuns)
}

/// The figures and effects that a modifier or a change adds to these uses.
fn additions<T: Entry>(keys: &mut Keys<T>, prefix: &str, effects: &[Effect], hosts: &[Profile]) {
    for (key, kind) in [
        ("accuracy", ROLLED),
        ("ap", PRICED_IN_APS),
        ("chi", PLAYED),
        ("damage", WITH_DAMAGE),
        ("move", MOVING),
        ("move_multiples", MOVING),
    ] {
        keys.figure(&format!("{prefix}{key}"), &any(hosts, &kind));
    }
    added_effects(keys, prefix, effects, hosts);
}

fn added_effects<T: Entry>(keys: &mut Keys<T>, prefix: &str, added: &[Effect], hosts: &[Profile]) {
    for (at, effect) in added.iter().enumerate() {
        let counts = hosts.iter().any(|host| host.can_gain(effect, added));
        let holder = When(counts, holders_of(effect).words);
        keys.item(&format!("{prefix}effects.{at}"), &effect.key(), &holder);
    }
}

pub fn modifier(keys: &mut Keys<Modifier>, catalogue: &Catalogue) {
    let modifier = keys.entry;
    let is_for_combos = modifier.fits == Some(Fit::Combo);
    let maneuvers = catalogue.maneuvers.iter().map(|it| &it.value);
    let maneuvers = maneuvers.filter(|it| is_for_combos || can_take(catalogue, it, modifier));
    let maneuvers = Vec::from_iter(maneuvers);
    // A solo action has a `range` only if one of its formulas reads it.
    let of = |it: &Maneuver, added: &[&Modifier]| profiles(it, added, it.range.is_some());
    let hosts = Vec::from_iter(maneuvers.iter().flat_map(|it| of(it, &[modifier])));
    additions(keys, "", &modifier.effects, &hosts);
    keys.figure("min_move", &any(&hosts, &MOVING));
    for key in ["range", "range_multiples", "range_divisor"] {
        keys.figure(key, &any(&hosts, &REACHING));
    }
    sizes(keys, "sizes", &modifier.sizes, &Vec::from_iter(&hosts));
    for (at, one) in modifier.uses.iter().enumerate() {
        let added = |it: &&Maneuver| of(it, &[modifier]).swap_remove(it.uses.len().max(1) + at);
        let added = Vec::from_iter(maneuvers.iter().map(added));
        one_use(keys, at, one, &Vec::from_iter(&added), catalogue);
    }
    for (at, effect) in modifier.removes.iter().enumerate() {
        let of_hosts = hosts.iter().map(|host| &host.effects);
        let mut lists = of_hosts.chain(catalogue.modifiers.iter().map(|it| &it.effects));
        let is_there = lists.any(|list| list.contains(effect));
        let holder =
            When(is_there, "the `removes` of a modifier for maneuvers with just that effect");
        keys.item(&format!("removes.{at}"), &effect.key(), &holder);
    }
    for key in ["maneuvers", "group", "sizes", "uses", "reprices"] {
        keys.figure(key, &When(!is_for_combos, "a modifier that is not only for combos"));
    }
    keys.figure("strikes_per_cp", &When(modifier.maneuvers.is_empty(), "a modifier for combos"));
}

/// The changes in the list at `path`. Only a filter that names its maneuvers limits what they add.
pub fn changes<T: Entry>(keys: &mut Keys<T>, path: &str, all: &[Change], catalogue: &Catalogue) {
    for (at, Change { only, effects, .. }) in all.iter().enumerate() {
        let named = only.maneuvers.iter().map(|name| catalogue.maneuvers.get(name));
        let named: Option<Vec<&Maneuver>> = named.collect();
        if let Some(named) = named.filter(|it| !it.is_empty() && only.kinds.is_empty()) {
            let hosts = Vec::from_iter(named.iter().flat_map(|it| profiles(it, &[], false)));
            additions(keys, &format!("{path}.{at}."), effects, &hosts);
        }
    }
}

/// The keys of a weapon, whose paths start with `prefix`.
pub fn weapon<T: Entry>(keys: &mut Keys<T>, prefix: &str, weapon: &Weapon, catalogue: &Catalogue) {
    let attack = Profile { has_damage: true, ..Profile::default() };
    added_effects(keys, prefix, &weapon.effects, &[attack]);
    changes(keys, &format!("{prefix}improves"), &weapon.improves, catalogue);
}
