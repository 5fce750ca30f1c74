//! A side's menus: the offers, the build's own script, and what the AI sees.

use super::SeatCompiler;
use super::chains::ACTIONS;
use crate::ai::{DecisionPoint, ObservationSpec};
use crate::engine::Layout;
use crate::games::Menus;
use crate::games::thrash::catalogue::{Effect, Role};
use crate::games::thrash::fight::body::Body;
use crate::games::thrash::fight::state::{Seat, Stat};
use crate::games::thrash::tactics::{AttackFact, BodyFact, Fact, List, Move, Play, variables_of};
use crate::tactics::{Line, Menu, Offer, Predicate, Reading, Strikes};

/// The family of the first category of maneuvers. Those before it are for keywords: pass, approach,
/// retreat and the rest.
const FIRST_CATEGORY: u16 = 4;

impl SeatCompiler<'_> {
    /// Makes the menu of one list. `needs` is indexed by row.
    pub(super) fn menu(&self, list: List, needs: &[Predicate]) -> Menu {
        let context = self.context;
        let plays = &self.own.plays[list as usize];
        let fighter = context.fighter();
        let catalogue = context.analysis.catalogue;
        let mut variants: Vec<&Move> =
            plays.iter().filter_map(|play| play.moves().first()).collect();
        variants.sort();
        variants.dedup();
        let offer = |(at, play): (usize, &Play)| {
            let needs = match list {
                List::Attack => {
                    Predicate::all([needs[self.own.links[at].row].clone(), self.can_finish(at)])
                }
                List::Defend | List::AfterHit => needs[at].clone(),
            };
            let is_reflex =
                |one: &Move| one.riders.is_empty() && fighter.techniques[one.technique].is_reflex;
            let is_signature = |one: &Move| {
                let mut parts = one.riders.iter().chain([&one.technique]);
                parts.any(|&at| fighter.techniques[at].is_signature)
                    || fighter.techniques[one.technique].team_attack.is_some()
            };
            let attacks = play.moves().iter().filter(|one| {
                list == List::Attack && fighter.techniques[one.technique].role == Role::Attack
            });
            Offer {
                strikes: Strikes::count(attacks.map(is_signature)),
                name: play.name(list, fighter, catalogue),
                plain_use_of: match play.moves() {
                    [only] if only.riders.is_empty() => {
                        Some(fighter.techniques[only.technique].names.own.clone())
                    }
                    _ => None,
                },
                path: self.path(play, &variants),
                needs: needs.into_parts(),
                is_last_resort: matches!(play.moves(), [only] if is_reflex(only)),
            }
        };
        let offers: Vec<Offer> = plays.iter().enumerate().map(offer).collect();
        // A line whose play can never be made is left out.
        let bind = |line: &Line<Play, Fact>| {
            Some((plays.binary_search(&line.play).ok()?, context.bind(&line.condition)))
        };
        let lines = fighter.tactics.iter().flat_map(|tactics| &tactics.lists[list as usize]);
        let lines: Vec<_> = lines.filter_map(bind).collect();
        let [own, foe] =
            [context.me, context.me.foe()].map(|seat| &context.participants().get(seat).name);
        Menu {
            chooser: context.participants().is_crowd().then(|| format!("{own} against {foe}")),
            keeps_script: self.keeps_script(),
            ..Menu::new(list.key(), context.me.side(), offers, &lines)
        }
    }

    /// Whether the body follows its own tactics while the AI plays the allies that have none.
    pub(super) fn keeps_script(&self) -> bool {
        let context = self.context;
        let side = self.context.me.side();
        let has_tactics = |body: Seat| context.analysis.fighters[body.number()].tactics.is_some();
        context.analysis.menus == Menus::Full
            && has_tactics(context.me)
            && !context.participants().of_side(side).all(has_tactics)
    }

    /// A spontaneous combo is declared only with the APs to start each strike, and the Chi for all.
    fn can_finish(&self, offer: usize) -> Predicate {
        if self.own.plays[ACTIONS][offer].moves().len() < 2 {
            return Predicate::constant(true);
        }
        let prices =
            self.own.chain(offer).map(|link| &self.own.actions()[link.row].technique.figures);
        let mut before_last = 0;
        let mut ap = 0i16;
        let mut chi = 0i16;
        for figures in prices {
            before_last = if figures.ap > 0 { ap } else { before_last };
            ap = ap.saturating_add(figures.ap);
            chi = chi.saturating_add(figures.chi);
        }
        let slot = |stat| self.context.me.slot(stat);
        let has_chi = (chi > 0).then_some(Predicate::AtLeast(slot(self.context.ready_chi()), chi));
        Predicate::all(
            has_chi
                .into_iter()
                .chain([Predicate::AtLeast(slot(Stat::Ap), before_last.saturating_add(1))]),
        )
    }

    /// Gives an offer's path in the AI's tree of actions: its family, maneuver and variant, how
    /// often its first strike is repeated, and its last strike.
    fn path(&self, play: &Play, variants: &[&Move]) -> [u16; 5] {
        let techniques = &self.context.fighter().techniques;
        let (Some(first), Some(last)) = (play.moves().first(), play.moves().last()) else {
            let family = match play {
                Play::Pass => 0,
                Play::Approach => 1,
                Play::Retreat => 2,
                Play::Perform(_)
                | Play::Away(_)
                | Play::Switch(_)
                | Play::Release
                | Play::End(_)
                | Play::Tag { .. } => 3,
            };
            return [family, 0, 0, 0, 0];
        };
        let technique = &techniques[first.technique];
        let maneuver = techniques.iter().position(|other| other.names.own == technique.names.own);
        let run = play.moves().iter().take_while(|&one| one == first).count();
        let finisher = if last == first { 0 } else { last.technique + 1 };
        let [maneuver, variant] =
            [maneuver, variants.binary_search(&first).ok()].map(|at| at.unwrap_or(0));
        let [maneuver, variant, run, finisher] =
            [maneuver, variant, run, finisher].map(|step| step as u16);
        [FIRST_CATEGORY + technique.category as u16, maneuver, variant, run, finisher]
    }

    /// Gives the menus what the AI sees and what its summaries can test.
    pub(super) fn add_observations(
        &self,
        body: &Body,
        specs: [ObservationSpec; 3],
        layout: &mut Layout,
    ) {
        let context = self.context;
        let can_vary = |fact: Fact| match fact {
            Fact::Own(of_body) | Fact::Foe(of_body) => {
                let seat = if matches!(fact, Fact::Own(_)) { context.me } else { context.me.foe() };
                match of_body {
                    BodyFact::Room => context.rules().arena_edges && context.rules().arena > 0,
                    BodyFact::Stun => self.can_be_stunned(seat),
                    BodyFact::Gripping => {
                        context.analysis.can(seat, |it| matches!(it, Effect::Sustain(_)))
                    }
                    BodyFact::Aerial | BodyFact::Crouching | BodyFact::Acted => body.has_effects,
                    BodyFact::Moved
                    | BodyFact::Parried
                    | BodyFact::Cushioned
                    | BodyFact::Attacked
                    | BodyFact::Hurt => false,
                    BodyFact::ActiveChi | BodyFact::ReadyChi => {
                        context.fighter().active_chi_stats.is_some()
                    }
                    BodyFact::In(number) => context
                        .analysis
                        .position(seat, number)
                        .is_some_and(|at| context.analysis.conditions[at].varies),
                    BodyFact::Ap
                    | BodyFact::Health
                    | BodyFact::Chi
                    | BodyFact::Rage
                    | BodyFact::Down
                    | BodyFact::Dizzy
                    | BodyFact::Charged
                    | BodyFact::Holding
                    | BodyFact::InRing
                    | BodyFact::Waiting => true,
                }
            }
            Fact::Companion(_) => context.participants().companion(context.me).is_some(),
            Fact::Allies | Fact::OtherFoes => context.participants().is_crowd(),
            Fact::Incoming(AttackFact::Name) => false,
            Fact::Incoming(AttackFact::Combo) => body.has_effects,
            Fact::Distance
            | Fact::Turn
            | Fact::Incoming(AttackFact::Damage | AttackFact::Is(_)) => true,
        };
        let menus = [&body.actions, &body.answers, &body.reactions].map(|rows| rows.menu);
        for ((list, menu), spec) in List::ALL.into_iter().zip(menus).zip(specs) {
            let variables = variables_of(list, context.analysis.catalogue)
                .into_iter()
                .filter(|it| can_vary(it.meaning));
            let readings =
                variables.map(|variable| (variable.name, context.read(variable.meaning)));
            let DecisionPoint { menu, observation, .. } = &mut layout.points[menu];
            menu.variables = readings
                .filter(|(_, it)| !matches!(it, Reading::Flag(test) if test.is_constant()))
                .collect();
            if menu.offers.len() > 1 {
                *observation = spec;
            }
        }
    }

    pub(super) fn can_be_stunned(&self, seat: Seat) -> bool {
        let stuns = |effect: &Effect| {
            *effect == Effect::Stun || matches!(effect, Effect::Sustain(it) if it.stun)
        };
        let mut foes = self.context.participants().of_side(seat.side().other());
        foes.any(|foe| self.context.analysis.can(foe, stuns))
    }
}
