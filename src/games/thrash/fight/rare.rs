//! The rules that most matchups can do without. The kernel skips each unless it is in play.

use super::body::{Body, tag};
use crate::games::thrash::catalogue::{Dials, TurnOrder};
use crate::simd::Isa;

macro_rules! rare_rules {
    (|$rules:ident, $bodies:ident, $body:ident| $($rule:ident if $needed:expr;)*) => {
        /// A rule that the kernel skips unless the matchup needs it.
        #[derive(Clone, Copy)]
        pub enum RareRule {
            $($rule),*
        }

        impl RareRule {
            const ALL: &[RareRule] = &[$(RareRule::$rule),*];

            fn is_in_play(self, $rules: &Dials, $bodies: &[Body]) -> bool {
                $bodies.iter().any(|$body| match self {
                    $(RareRule::$rule => $needed),*
                })
            }
        }
    };
}

rare_rules! { |rules, bodies, body|
    WholeTurn if rules.turn_order == TurnOrder::WholeTurn;
    DizzyCanDefend if rules.dizzy_can_defend;
    FailedParryReduces if rules.failed_parry_reduces;
    ParryLetsEffectsThrough if !rules.parry_stops_effects;
    ShakingOff if body.fighter.can_shake_off_dizzy(rules);
    EpicBattle if rules.epic_battle;
    DefenseMoves if body.answers.any_has(tag::RETREAT);
    Retreating if body.actions.any_has(tag::RETREAT);
    // The ring's edges matter only if somebody can move back, or look at the room behind them.
    Room if body.has_effects || body.actions.any_has(tag::RETREAT) || body.answers.any_has(tag::RETREAT);
    Switching if body.actions.any_has(tag::SWITCH);
    DefenseForChi if body.answers.chi.most() + body.reactions.chi.most() > 0;
    IncomingDamage if body.attack_tables.mean_damage.is_some();
    Effects if body.has_effects;
    ActiveChi if body.fighter.active_chi_stats.is_some();
    SpecialRolls if [&body.actions, &body.answers, &body.reactions].iter().any(|rows| rows.has_special_rolls);
    Crowd if bodies.len() > 2;
}

/// The first of the rules that narrow lanes lack, and the first of those that the plain form lacks.
const FIRST_WIDE: RareRule = RareRule::EpicBattle;
const FIRST_GENERAL: RareRule = RareRule::Effects;

/// The rare rules that a matchup needs, as a bit for each.
#[derive(Clone, Copy)]
pub struct RareRules(u32);

impl RareRules {
    pub fn of(rules: &Dials, bodies: &[Body]) -> RareRules {
        let needed = RareRule::ALL.iter().filter(|rule| rule.is_in_play(rules, bodies));
        RareRules(needed.fold(0, |bits, &rule| bits | 1 << rule as u32))
    }

    pub fn fit_narrow_lanes(self) -> bool {
        self.0 >> FIRST_WIDE as u32 == 0
    }

    pub fn fit_plain_form(self) -> bool {
        self.0 >> FIRST_GENERAL as u32 == 0
    }

    /// The same, with the rules that the general form always plays.
    pub fn in_general_form(self) -> RareRules {
        RareRules(self.0 | 1 << RareRule::Effects as u32 | 1 << RareRule::Room as u32)
    }

    /// Whether a form of the kernel plays this rule. That is often known when the form is compiled.
    #[inline(always)]
    pub fn are_used<S: Isa>(self, rule: RareRule, is_plain: bool) -> bool {
        let number = rule as u32;
        if S::IS_NARROW && number >= FIRST_WIDE as u32 || is_plain && number >= FIRST_GENERAL as u32
        {
            return false;
        }
        // The portable general form also replays plain matchups, and so must be able to skip anything.
        let is_always = !is_plain && !S::IS_PORTABLE && RareRules(0).in_general_form().has(rule);
        if is_plain && self.has(rule) {
            // This keeps the registers for the duels that do without the rule.
            std::hint::cold_path();
            return true;
        }
        is_always || !is_plain && self.has(rule)
    }

    #[inline(always)]
    pub fn has(self, rule: RareRule) -> bool {
        self.0 >> rule as u32 & 1 == 1
    }
}
