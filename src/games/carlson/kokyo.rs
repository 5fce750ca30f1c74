//! Raising an attribute during a fight, and the scores that rise with it.

use super::Stat::*;
use super::entries::{Effect, Raised};
use super::{Carlson, Chosen, Figures};
use crate::engine::Referee;
use crate::games::common::formula::{Formula, Scope, Viewpoint};
use crate::games::duel::{Bout, DETAIL, Event, LaneText, best};
use crate::simd::{Isa, Lanes, Mask};
use crate::tactics::Side;

/// The variable that holds the most points that a fighter can add to an attribute. It is kept in
/// the scope, where the foe's figures can find it, and no formula can name it.
pub const MOST_GAIN: &str = "most_gain";

/// A score at each gain that a fighter can have. The first is with none, and then come the gains
/// from 1 up to each attribute in turn. A score that never rises has only the first.
#[derive(Clone, Debug, PartialEq)]
pub struct Score(Vec<i16>);

impl Score {
    /// The best of some formulas, as the attributes of the fighter whose view it is rise.
    pub fn own(formulas: &[Formula], viewpoint: Viewpoint) -> Score {
        Score::over(formulas, "", viewpoint.own, |own| {
            best(formulas, Viewpoint { own, ..viewpoint })
        })
    }

    /// The best of some formulas, as the foe's attributes rise.
    pub fn foes(formulas: &[Formula], viewpoint: Viewpoint) -> Score {
        let value = |foe: &Scope| best(formulas, Viewpoint { foe, ..viewpoint });
        Score::over(formulas, "foe.", viewpoint.foe, value)
    }

    fn over(
        formulas: &[Formula],
        prefix: &str,
        scope: &Scope,
        value: impl Fn(&Scope) -> i16,
    ) -> Score {
        let mut names = formulas.iter().flat_map(Formula::variables);
        let rises = names.any(|name| {
            let name = name.strip_prefix(prefix);
            name == Some("speed") || Raised::ALL.iter().any(|it| name == Some(it.variable()))
        });
        let most = if rises { scope.get(MOST_GAIN) } else { 0 };
        let gains = Raised::ALL.into_iter().flat_map(|it| (1..=most).map(move |gain| (it, gain)));
        let raised = gains.map(|(attribute, gain)| {
            let mut raised = scope.clone();
            raised.set(attribute.variable(), scope.get(attribute.variable()) + gain);
            raised.set("speed", speed(&raised));
            value(&raised)
        });
        Score([value(scope)].into_iter().chain(raised).collect())
    }

    pub fn map(self, change: impl Fn(i16) -> i16) -> Score {
        Score(self.0.into_iter().map(change).collect())
    }

    /// Its value with no gain.
    #[inline(always)]
    pub fn usual(&self) -> i16 {
        self.0[0]
    }
}

pub fn speed(scope: &Scope) -> i16 {
    (scope.get("strength") + scope.get("dexterity")) / 2
}

/// A [`Raised`] attribute in each lane.
struct RaisedName<S: Isa>(Lanes<S>);

impl<S: Isa> LaneText for RaisedName<S> {
    fn in_lane(&self, lane: usize) -> String {
        format!("{:?}", Raised::ALL[self.0[lane] as usize])
    }
}

impl<S: Isa, R: Referee<S, Event>> Bout<'_, Carlson, S, R> {
    /// A score's value with the gain that this fighter has at present.
    #[inline(always)]
    pub(super) fn present(&self, side: Side, score: &Score) -> Lanes<S> {
        let mut value = self.all(score.usual());
        if score.0.len() > 1 {
            let mut raised = self.is(side, Gain);
            while let Some((gain, lanes)) = raised.take_alike(self.get(side, Gain)) {
                value.set(lanes, score.0[gain]);
            }
        }
        value
    }

    /// The [`present`](Self::present) value of one score of each lane's maneuver.
    #[inline(always)]
    pub(super) fn present_figure(
        &self,
        side: Side,
        chosen: &Chosen<S>,
        score: impl Fn(&Figures) -> &Score,
    ) -> Lanes<S> {
        let mut value = self.all(0);
        chosen.for_each(
            #[inline(always)]
            |offered, lanes| {
                value = value | self.present(side, score(&offered.figures)).when(lanes)
            },
        );
        value
    }

    /// Rolls a maneuver that raises an attribute. Returns the lanes where the roll was made.
    #[inline(always)]
    pub(super) fn raise_attribute(&mut self, attack: &Chosen<S>) -> Mask<S> {
        let me = attack.me;
        let lanes = self.roll_knack(attack, attack.has(Effect::Strengthens));
        let skill = attack.get(|it| it.figures.skill.usual());
        let roll = self.check(me, lanes, skill, &[], "summoning strength");
        let most = self.fighter(me).most_gain;
        let gain = roll.margin.min(most);
        let gains = gain.above(0);
        let attribute = attack.get(|it| it.entry.raises.unwrap_or(Raised::Strength) as i16);
        self.set(me, Might, gains, gain);
        self.set(me, Gain, gains, attribute * most + gain);
        let template = "{me} has {} +{} until the next attack is over";
        self.tell(gains, DETAIL, me, template, &[&RaisedName(attribute), &gain]);
        roll.made
    }

    #[inline(always)]
    pub(super) fn end_gain(&mut self, me: Side, lanes: Mask<S>) {
        self.clear_flag(me, Might, lanes, "{me}'s raised attribute returns to its level");
        self.set(me, Gain, lanes, 0);
    }
}
