//! All that a maneuver can do beyond its figures. `docs/effects.md` describes each.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Filter;
use crate::games::common::formula::Formula;
use crate::input::Within;

/// Something that a maneuver is or does, beyond its figures.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    // What it is for, if it is not an attack.
    Solo,
    Step,
    Run,
    Evade,
    Parry,
    Block,
    FendOff,
    Clash,
    /// The reply has these effects, and cannot be defended.
    Counter(Vec<Effect>),
    Counterattack(Vec<Effect>),
    /// The attack is sent back, with this change to its Accuracy.
    Reflect(#[serde(with = "Within::<-99, 99>")] i16),
    FollowUp(FollowUp),
    Unfailing,
    Committed,
    Halve,
    Brace(Formula),
    Rise,

    // Qualities of any use.
    Aerial,
    Crouching,
    Super,
    Uncharged,
    KeepsRage,
    AllAps,
    NoDebt,
    FixedAp,
    Check(Check),
    /// Its die is rolled twice, and the higher counts.
    KeepHigher,
    KeepLower,

    // Qualities of an attack.
    Grapple,
    Unparriable,
    Undefendable,
    Unsoakable,
    NoDamageBonus,
    Stun,
    /// Cancels `stun`.
    Lethal,
    Spirit,
    Hits(Formula),
    Split(Split),
    Paired,
    Double,
    Overwhelming,
    /// From this face of its die on, it cannot miss, and its damage dice are rolled twice.
    Critical(#[serde(with = "Within::<1, 20>")] i16),
    DefensePenalty(#[serde(with = "Within::<-99, 99>")] i16),
    ParryPenalty(#[serde(with = "Within::<-99, 99>")] i16),
    DamagePercent(#[serde(with = "Within::<0, 100>")] i16),
    /// It cannot be used on a foe for whom this is above 0.
    Spares(Formula),
    Sustain(Box<Sustain>),
    Always(Vec<Effect>),
    OnMiss(Vec<Effect>),
    /// It is made on every foe in its range.
    Sweeping,
    /// Other foes this near to the target take part of it.
    Explodes(Formula),
    /// If it is dodged it comes again, up to so many times.
    Homing(Formula),
    ThroughCompanion,
    /// More Chi, which can depend on the foe.
    ChiPrice(Formula),

    // Outcomes.
    Knockdown,
    Fall,
    Push(Formula),
    Withdraw(Formula),
    Advance(Formula),
    /// Changes the distance without walking. Below 0 it closes.
    Blink(Formula),
    Harm(Formula),
    Gain(Box<Stocks>),
    FoeLoses(Box<Stocks>),
    Drain(Box<Stocks>),
    Enter(Box<Onset>),
    Inflict(Box<Onset>),
    End(String),
    /// Takes one stack off a condition, which ends with its last.
    Spend(String),
    Escape,
    Vent,
    Test(Box<OutcomeTest>),
    FoeDoes(Vec<Effect>),
    EachFoe(Vec<Effect>),
    CompanionDoes(Vec<Effect>),
    /// A companion may act for the rest of the turn.
    Heed,
    ShareLife,
    Duplicate(Formula),
    /// Heals an ally.
    Mend(Formula),
    Revive,
}

/// An attack that may be made at once if the defence works.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct FollowUp {
    pub with: Filter,
    #[serde(default, with = "Within::<-99, 99>")]
    pub accuracy: i16,
}

/// A roll that a maneuver must pass. Unless `roll` is above `beats`, the maneuver is paid for and
/// does nothing.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Check {
    pub roll: Formula,
    pub beats: Formula,
}

/// The division of one attack's damage into several parts.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Split {
    pub into: Formula,
    /// The damage that is added to each part.
    #[serde(default, with = "Within::<-99, 99>")]
    pub each: i16,
}

/// The terms on which a hit is kept up from turn to turn. With `conditions` it is a hold, and is
/// not rolled again.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Sustain {
    /// The conditions that the victim is in for as long as it is kept up.
    pub conditions: Vec<String>,
    /// The figures for the later turns, where they differ from those of the first.
    #[serde(with = "Within::<0, 999>")]
    pub ap: Option<i16>,
    pub damage: Option<Formula>,
    pub stun: bool,
}

/// A quantity of a fighter's that outcomes can raise or lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stock {
    Ap,
    Health,
    Chi,
    Rage,
    Initiative,
    /// The hexes that may still be moved this turn.
    HexesLeft,
    ActivePercent,
    /// Raising full Health or Base Chi raises the current Health or Chi by as much.
    FullHealth,
    BaseChi,
}

/// The amounts by which an outcome changes each of a fighter's quantities.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Stocks {
    ap: Option<Formula>,
    health: Option<Formula>,
    chi: Option<Formula>,
    rage: Option<Formula>,
    initiative: Option<Formula>,
    hexes: Option<Formula>,
    active_chi: Option<Formula>,
    full_health: Option<Formula>,
    base_chi: Option<Formula>,
}

impl Stocks {
    pub fn each(&self) -> impl Iterator<Item = (Stock, &Formula)> {
        let all = [
            (Stock::Ap, &self.ap),
            (Stock::Health, &self.health),
            (Stock::Chi, &self.chi),
            (Stock::Rage, &self.rage),
            (Stock::Initiative, &self.initiative),
            (Stock::HexesLeft, &self.hexes),
            (Stock::ActivePercent, &self.active_chi),
            (Stock::FullHealth, &self.full_health),
            (Stock::BaseChi, &self.base_chi),
        ];
        all.into_iter().filter_map(|(stock, amount)| Some((stock, amount.as_ref()?)))
    }
}

/// The start of a condition.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Onset {
    pub condition: String,
    /// The turns that it lasts after this one. Without this, it lasts until something ends it.
    pub turns: Option<Formula>,
    pub stacks: Option<Formula>,
}

/// A choice between two lists of outcomes. It passes if the `if` holds, the foe is `within` so many
/// hexes, and `roll` is above `beats`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
pub struct OutcomeTest {
    #[serde(rename = "if")]
    pub clause: Option<String>,
    pub within: Option<Formula>,
    pub roll: Option<Formula>,
    pub beats: Option<Formula>,
    pub then: Vec<Effect>,
    pub otherwise: Vec<Effect>,
}

/// What one use of a maneuver is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Attack,
    /// An action with no target.
    Solo,
    Defense,
    /// Chosen after a hit, or after a fall.
    Reaction,
    /// Added to another maneuver.
    Rider,
    /// Buys one hex at a time, alone or with another maneuver.
    Step,
    /// Covers its Move at one price.
    Run,
    /// It has only an `opening`.
    Passive,
}

/// The places where an effect can stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    /// It gives its maneuver this role.
    Role(Role),
    AnyUse,
    Attack,
    /// On any use, where it follows success, and in conditions and tests.
    Outcome,
}

impl Effect {
    pub fn placement(&self) -> Placement {
        use Effect::*;
        match self {
            Solo => Placement::Role(Role::Solo),
            Step => Placement::Role(Role::Step),
            Run => Placement::Role(Role::Run),
            Evade | Parry | Block | FendOff | Clash | Counter(_) | Counterattack(_)
            | Reflect(_) | FollowUp(_) | Unfailing | Committed => Placement::Role(Role::Defense),
            Halve | Brace(_) | Rise => Placement::Role(Role::Reaction),
            Aerial | Crouching | Super | Uncharged | KeepsRage | AllAps | NoDebt | FixedAp
            | Check(_) | Always(_) | KeepHigher | KeepLower => Placement::AnyUse,
            Grapple | Unparriable | Undefendable | Unsoakable | NoDamageBonus | Stun | Lethal
            | Spirit | Hits(_) | Split(_) | Paired | Double | Overwhelming | DefensePenalty(_)
            | ParryPenalty(_) | DamagePercent(_) | Spares(_) | Sustain(_) | OnMiss(_)
            | Sweeping | Explodes(_) | Homing(_) | ThroughCompanion | ChiPrice(_) | Critical(_) => {
                Placement::Attack
            }
            Knockdown | Fall | Push(_) | Withdraw(_) | Advance(_) | Blink(_) | Harm(_)
            | Gain(_) | FoeLoses(_) | Drain(_) | Enter(_) | Inflict(_) | End(_) | Spend(_)
            | Escape | Vent | Test(_) | FoeDoes(_) | EachFoe(_) | CompanionDoes(_) | Heed
            | ShareLife | Duplicate(_) | Mend(_) | Revive => Placement::Outcome,
        }
    }

    /// Whether an outcome does anything to the foe.
    pub fn touches_foe(&self) -> bool {
        use Effect::*;
        match self {
            Test(test) => test.then.iter().chain(&test.otherwise).any(Effect::touches_foe),
            Knockdown | Push(_) | Harm(_) | FoeLoses(_) | Drain(_) | Inflict(_) | FoeDoes(_) => {
                true
            }
            Solo | Step | Run | Evade | Parry | Block | FendOff | Clash | Counter(_)
            | Counterattack(_) | Reflect(_) | FollowUp(_) | Unfailing | Committed | Halve
            | Brace(_) | Rise | Aerial | Crouching | Super | Uncharged | KeepsRage | AllAps
            | NoDebt | FixedAp | Check(_) | Always(_) | Grapple | Unparriable | Undefendable
            | Unsoakable | NoDamageBonus | Stun | Lethal | Spirit | Hits(_) | Split(_) | Paired
            | Double | Overwhelming | DefensePenalty(_) | ParryPenalty(_) | DamagePercent(_)
            | Spares(_) | Sustain(_) | OnMiss(_) | Sweeping | Explodes(_) | Homing(_)
            | ThroughCompanion | ChiPrice(_) | Fall | Withdraw(_) | Advance(_) | Blink(_)
            | Gain(_) | Enter(_) | End(_) | Spend(_) | Escape | Vent | EachFoe(_)
            | CompanionDoes(_) | Heed | ShareLife | Duplicate(_) | Mend(_) | Revive
            | KeepHigher | KeepLower | Critical(_) => false,
        }
    }

    /// The name of each of these effects, once.
    pub fn keys<'a>(effects: impl IntoIterator<Item = &'a Effect>) -> Vec<String> {
        let mut names = Vec::new();
        for name in effects.into_iter().map(Effect::key) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// The effect's name, as house rules write it.
    pub fn key(&self) -> String {
        let mut key = String::new();
        for letter in format!("{self:?}").chars().take_while(char::is_ascii_alphabetic) {
            key.extend((letter.is_ascii_uppercase() && !key.is_empty()).then_some('-'));
            key.push(letter.to_ascii_lowercase());
        }
        key
    }
}

pub fn role_of(effects: &[Effect]) -> Role {
    let role = |effect: &Effect| {
        if let Placement::Role(role) = effect.placement() { Some(role) } else { None }
    };
    effects.iter().find_map(role).unwrap_or(Role::Attack)
}
