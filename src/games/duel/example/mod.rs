//! Boxing, a tiny but complete duel game. It is the worked example of `docs/maintainers/adding-a-game.md`, and
//! is compiled only for its tests.
//!
//! Each turn, both fighters roll initiative and then throw one punch each. A punch hits if a die
//! reaches its target. A fighter who is stunned loses their next punch.

mod tests;

use serde_json::{Value, json};

use crate::engine::Referee;
use crate::games::Terms;
use crate::games::common::formula::{Formula, Viewpoint};
use crate::games::common::keys::Kind;
use crate::games::common::section::Entry;
use crate::games::duel::{
    Absent, ActionKind, Attribute, Bout, Checker, DETAIL, Data, Deciding, Draft, DuelGame,
    DuelManeuver, Event, FighterView, Files, Held, List, Offered, apart, build, dials, effects,
    figure, in_order, maneuver, stats,
};
use crate::games::{Factor, TunedFigure};
use crate::input::Within;
use crate::simd::{Isa, Mask};
use crate::tactics::{Predicate, Side};

dials! {
    "Within::<2, 20>": die_sides;
    "Within::<1, 9999>": budget turn_limit;
    =>
    health: Formula,
}

impl Data for Dials {
    fn check(&self, checker: &mut Checker) {
        checker.formulas([&self.health]);
    }
}

const PUNCH: Kind<Maneuver> = Kind::new("a punch", |it| it.is_on("attack"));

effects! {
    /// A hit costs the foe their next punch.
    Stuns => [PUNCH],
}

maneuver! {
    actions => [],
    needs => ANY,
    sizes => [],
    /// The lowest face of the die that hits.
    #[serde(with = "Within::<1, 20>")]
    pub target: i16 => ANY,
    pub damage: Formula => ANY,
}

impl Data for Maneuver {
    fn check(&self, checker: &mut Checker) {
        checker.formulas([&self.damage]);
    }
}

build! {}

stats! {
    /// The fighter's next punch is lost.
    Stunned "stunned" 0..=1,
}

/// A punch's figures for one fighter against one foe.
pub struct Figures {
    damage: i16,
}

/// The rules of the example, as a [`DuelGame`].
pub struct Boxing;

impl DuelGame for Boxing {
    const TERMS: Terms = Terms {
        system: "boxing",
        cost_unit: "action",
        caveat: None,
        tuned_figures: &[TunedFigure::new("damage", None, -1)],
    };
    const FILES: Files = Files {
        catalogue: include_str!("rules.toml"),
        dial_notes: include_str!("dial-notes.toml"),
        sparring: include_str!("sparring.toml"),
    };
    const LISTS: &[&str] = &["attack", "defend"];
    const KINDS: &[ActionKind<Self>] = &[("attack", |_| true)];
    const CONDITIONS: &[(Stat, &str)] = &[(Stat::Stunned, "Stunned")];
    const DECIDING: &[(Factor, &str, Deciding)] =
        &[(Factor::TakesMore, "Health", Deciding::Variable("health"))];
    const VARIABLES: &[&str] = &[];
    const ATTRIBUTES_WITH_CP: &[Kind<Attribute>] = &[Kind::ANY];
    const ATTRIBUTES_WITH_GROUP: &[Kind<Attribute>] = &[];

    type Dials = Dials;
    type Style = Absent;
    type Skill = Absent;
    type Maneuver = Maneuver;
    type Weapon = Absent;
    type Armor = Absent;
    type Build = Build;
    type Fighter = ();
    type Figures = Figures;
    type Stat = Stat;

    fn turn_limit(rules: &Dials) -> i16 {
        rules.turn_limit
    }

    fn fill_in(draft: &mut Draft<Self>) {
        let rules = &draft.catalogue.rules;
        for Held { entry, level, .. } in draft.attributes.clone() {
            let working = format!("{level} × {}", entry.cp);
            draft.pay(entry.name().as_str(), i32::from(level * entry.cp), working);
        }
        draft.settle_budget(rules.budget.into());
        let health = draft.value(&rules.health).max(1);
        draft.health = draft.stat("health", "Health", health);
    }

    fn figures(_: &(), maneuver: &Maneuver, viewpoint: Viewpoint, _: &Dials) -> Figures {
        Figures { damage: figure(&maneuver.damage, viewpoint) }
    }

    fn describe(offered: &Offered<Self>) -> Value {
        json!({ "target": offered.entry.target, "damage": offered.figures.damage })
    }

    fn usable(_: &Offered<Self>, _: &FighterView<Self>) -> Predicate {
        Predicate::constant(true)
    }

    fn start(_: &(), _: &Dials) -> Vec<(Stat, i16)> {
        Vec::new()
    }

    #[inline(always)]
    fn play_turn<S: Isa>(bout: &mut Bout<Self, S, impl Referee<S, Event>>) {
        let everywhere = bout.everywhere();
        let a_rolled = bout.roll(everywhere, bout.rules.die_sides);
        let b_rolled = bout.roll(everywhere, bout.rules.die_sides);
        let a_is_first = bout.a_is_first([a_rolled, b_rolled]);
        for (me, lanes) in in_order(a_is_first) {
            let lanes = lanes & bout.is_on();
            apart!(bout.punch(me, lanes));
        }
    }
}

impl<S: Isa, R: Referee<S, Event>> Bout<'_, Boxing, S, R> {
    #[inline(always)]
    fn punch(&mut self, me: Side, lanes: Mask<S>) {
        let stunned = lanes & self.is(me, Stat::Stunned);
        self.clear_flag(me, Stat::Stunned, stunned, "{me} loses a punch");

        let punch = self.choose(me, List::ATTACK, lanes & !stunned);
        self.announce(punch.lanes, me, "{me} throws a {}", &[&punch]);
        let face = self.roll(punch.lanes, self.rules.die_sides);
        self.tell(punch.lanes, DETAIL, me, "{me} rolls {}", &[&face]);

        let hit = punch.lanes & face.at_least(punch.get(|it| it.entry.target));
        self.wound(&punch, punch.get(|it| it.figures.damage).when(hit));
        let stuns = hit & punch.has(Effect::Stuns);
        self.set_flag(me.other(), Stat::Stunned, stuns, "{me} is stunned");
        self.count_use(&punch, hit);
    }
}
