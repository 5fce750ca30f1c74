//! What the AI sees of a Thrash fight, leaving out what cannot vary in the matchup.

use crate::input::MOST;
use crate::systems::thrash::catalogue::Dials;
use crate::systems::thrash::fight::state::{Scene, Seat, Stat, status};
use crate::systems::thrash::fighter::Fighter;
use crate::tactics::{Axis, Sight};

/// One body's axes. A coarse one is for views that combine many.
struct Seen {
    ap: Axis,
    coarse_ap: Axis,
    health: Axis,
    coarse_health: Axis,
    status: Axis,
    /// Whether it was knocked down last turn, or else wins ties.
    initiative: Axis,
    legs: Axis,
    chi: Axis,
    rage: Axis,
    hurt: Axis,
    stance: Axis,
}

impl Seen {
    fn new(seat: Seat, fighter: &Fighter, foe: &Fighter, rules: &Dials) -> Seen {
        let (stats, slot) = (fighter.stats, |stat| seat.slot(stat));
        let most_ap = stats.base_ap + rules.die;
        let techniques = fighter.attacks.iter().map(|attack| &attack.technique);
        let techniques = techniques.chain(fighter.defenses.iter().map(|guard| &guard.technique));
        let cheapest_chi = techniques
            .map(|technique| technique.chi)
            .filter(|&chi| chi > 0)
            .min()
            .unwrap_or(MOST + 1);
        let can_be_dizzied = stats.dizzy_threshold < stats.health - 1;
        // A parried blow can feed Rage all that it rolled, for one point of Health.
        let rolls = foe
            .attacks
            .iter()
            .filter_map(|attack| Some(attack.damage.as_ref()?.highest() + attack.damage_bonus));
        let most_rage = i32::from(rolls.max().unwrap_or(0) + rules.charged_damage)
            * i32::from(stats.health - 1);
        let can_charge = rules.soak_floor == 0 || most_rage >= stats.rage_threshold.into();
        Seen {
            ap: Axis::new(slot(Stat::Ap), -6..=most_ap, 40),
            coarse_ap: Axis::new(slot(Stat::Ap), 0..=most_ap * 3 / 4, 6),
            health: Axis::new(slot(Stat::Health), 1..=stats.health, 32),
            coarse_health: Axis::new(slot(Stat::Health), 0..=stats.health, 7),
            status: Axis::new(slot(Stat::Status), 0..=status::DIZZY | status::DOWN, 6),
            initiative: Axis::new(slot(Stat::Initiative), -1..=1, 3),
            legs: Axis::new(slot(Stat::Legs), 0..=fighter.agility, 5).only_if(rules.arena > 0),
            chi: Axis::new(slot(Stat::Chi), cheapest_chi - 1..=stats.chi, 7),
            rage: Axis::upwards(slot(Stat::Rage), 0..=stats.rage_threshold, 5).only_if(can_charge),
            hurt: Axis::upwards(slot(Stat::Hurt), 0..=stats.dizzy_threshold + 1, 7)
                .only_if(can_be_dizzied),
            stance: Axis::new(slot(Stat::Stance), 0..=fighter.stances.len() as i16 - 1, 8),
        }
    }
}

/// The views for choosing an action, and for answering an attack. Both need full menus.
pub fn sights(seat: Seat, fighter: &Fighter, other: &Fighter, rules: &Dials) -> [Sight; 2] {
    let (me, foe) =
        (Seen::new(seat, fighter, other, rules), Seen::new(seat.foe(), other, fighter, rules));
    let distance = Axis::new(Scene::Distance.slot(), 0..=rules.arena, 13);
    let near = Axis::new(Scene::Distance.slot(), 0..=rules.arena.min(4), 3);
    let last_turns = Axis::upwards(Scene::Turn.slot(), rules.turn_limit - 4..=rules.turn_limit, 4);
    let attacks = other.attacks.len() as i16;
    let incoming = Axis::new(Scene::Incoming.slot(), 1..=attacks.max(1), attacks.max(1));
    let acting = Sight::new(&[
        &[foe.status, near, me.stance, last_turns],
        &[me.ap, foe.status, near],
        &[me.ap, foe.ap, foe.status],
        &[me.health, foe.health],
        &[me.coarse_ap, foe.coarse_ap, me.coarse_health, foe.coarse_health, foe.status],
        &[me.ap, foe.health],
        &[foe.ap, me.health],
        &[me.coarse_ap, foe.coarse_ap, me.initiative, foe.initiative, foe.stance],
        &[near, me.chi, foe.chi, foe.coarse_health],
        &[distance, me.legs, foe.legs, me.coarse_ap],
        &[me.rage, foe.rage, foe.hurt, me.coarse_ap],
    ]);
    let answering = Sight::new(&[
        &[incoming, me.status, me.stance, last_turns],
        &[incoming, me.ap, me.status],
        &[me.ap, foe.ap, me.status],
        &[me.health, foe.health],
        &[me.coarse_ap, foe.coarse_ap, me.coarse_health, foe.coarse_health, me.status],
        &[incoming, me.health, me.coarse_ap],
        &[me.ap, foe.health],
        &[incoming, me.coarse_ap, foe.coarse_ap, me.hurt],
        &[near, me.initiative, foe.stance, me.chi, foe.chi],
        &[me.rage, foe.rage, foe.hurt, me.coarse_ap],
    ]);
    [acting, answering]
}
