//! From two teams to the tables and menus of their matchup. A build alone is a team of one.
//!
//! First the `analysis` finds the bodies, what each may choose, and the conditions that can then
//! arise. For each body against each foe, the choices become `chains` of rows, and those become
//! `menus` and `tables`.

mod analysis;
mod chains;
mod condition_effects;
mod condition_outcomes;
mod gauges;
mod menus;
mod narrow;
mod needs;
mod observation;
mod outcomes;
mod participants;
mod qualities;
mod readings;
mod tables;
mod targets;
mod teamwork;

use std::cell::Cell;

use super::catalogue::{Catalogue, Dials, Effect, Role};
use super::fight::body::Body;
use super::fight::compiled::{Courage, FormulaText};
use super::fight::participants::Participants;
use super::fight::state::{Global, MAX_A_SIDE, Seat};
use super::fight::{CompiledMatchup, RareRules};
use super::fighter::Fighter;
use super::tactics::List;
use super::team::Team;
use crate::ai::DecisionPoint;
use crate::engine::{Layout, Row, RowKind};
use crate::games::Menus;
use crate::simd::{Divisor, Table};
use crate::tactics::Side;
use analysis::MatchupAnalysis;
use chains::MoveSet;
use observation::Observer;

pub fn matchup(teams: [&Team; 2], catalogue: &Catalogue, menus: Menus) -> CompiledMatchup {
    let rules = &catalogue.rules.value;
    let analysis = MatchupAnalysis::new(teams, catalogue, menus);
    let participants = &analysis.participants;
    let move_sets = chains::move_sets(&analysis);
    let mut shared = SharedTables {
        participants,
        layout: Layout {
            points: Vec::new(),
            rows: Vec::new(),
            attributions: Vec::new(),
            slots: analysis.slots(analysis.conditions.len()).stacks.0,
            clock: Global::Turn.slot(),
            gauges: Side::BOTH.map(|side| analysis.gauges(side)),
            largest_figure: 1,
            is_plain: false,
            narrow_turns: 0,
        },
        formulas: Vec::new(),
    };
    let reads = StateReads::default();
    let compiler = |&me: &Seat| SeatCompiler {
        context: SeatContext {
            analysis: &analysis,
            me,
            foe_actions: move_sets[me.foe().place()].actions(),
            reads: &reads,
        },
        own: &move_sets[me.place()],
        move_sets: &move_sets,
    };
    let compilers: Vec<SeatCompiler> = participants.seats.iter().map(compiler).collect();
    participants.bodies.iter().for_each(|body| compilers[body.place()].name_rows(&mut shared));
    let mut bodies: Vec<Body> = compilers.iter().map(|it| it.body(&mut shared)).collect();
    let conditions = (0..analysis.conditions.len())
        .map(|at| condition_effects::compile(&compilers, at, &mut shared))
        .collect();
    let choosers = participants.bodies.iter().filter(|_| participants.is_crowd());
    let target_menus: Vec<usize> =
        choosers.map(|&body| targets::add_menu(&compilers, body, &mut shared)).collect();

    let has_effects = bodies.iter().any(|body| body.has_effects)
        || reads.needs_effects.get()
        || !analysis.conditions.is_empty()
        || participants.is_crowd();
    bodies.iter_mut().for_each(|body| body.has_effects = has_effects);
    if menus != Menus::Scripted {
        let tested_marks = reads.marks.each_ref().map(Cell::get);
        let observer = |seat: Seat| Observer {
            compiler: &compilers[seat.place()],
            bodies: &bodies,
            tested_marks,
        };
        for (&seat, body) in participants.seats.iter().zip(&bodies) {
            let specs = observer(seat).of_menus();
            compilers[seat.place()].add_observations(body, specs, &mut shared.layout);
        }
        for (&body, &menu) in participants.bodies.iter().zip(&target_menus) {
            shared.layout.points[menu].observation = observer(body).of_targets();
        }
        DecisionPoint::share_policies(&mut shared.layout.points);
    }
    let in_play = RareRules::of(rules, &bodies);
    let SharedTables { layout, formulas, .. } = shared;
    let is_plain = menus == Menus::Scripted
        && in_play.fit_plain_form()
        && layout.points.iter().all(|point| point.menu.offers.len() <= Table::SHORT);
    let narrow_turns =
        if in_play.fit_narrow_lanes() { narrow::turns(rules, &bodies, &layout) } else { 0 };
    CompiledMatchup {
        in_play: if is_plain { in_play } else { in_play.in_general_form() },
        rules: rules.clone(),
        participants: participants.clone(),
        bodies,
        target_menus,
        conditions,
        formulas,
        layout: Layout { is_plain, narrow_turns, ..layout },
        chi_window: Divisor::new(rules.active_chi_turns.unwrap_or(1)),
        soak_divisor: Divisor::new(rules.soak_divisor),
        knockdown_divisor: Divisor::new(rules.knockdown_ap_divisor),
        hundred: Divisor::new(100),
    }
}

/// The parts of a matchup that every seat's compiler adds to.
struct SharedTables<'a> {
    participants: &'a Participants,
    layout: Layout,
    formulas: Vec<FormulaText>,
}

impl SharedTables<'_> {
    /// Finds a body's row of the tally, or adds it as this kind.
    fn row(&mut self, seat: Seat, name: &str, kind: RowKind) -> usize {
        let participants = self.participants;
        let side = seat.side();
        let rows = &mut self.layout.rows;
        let credit = &participants.get(seat).credit;
        let is_shared =
            participants.of_side(side).any(|body| participants.get(body).credit != *credit);
        let member = is_shared.then(|| credit.clone());
        let is_it = |row: &Row| row.side == side && row.member == member && row.name == name;
        rows.iter().position(is_it).unwrap_or_else(|| {
            rows.push(Row { side, member, name: name.to_owned(), kind });
            rows.len() - 1
        })
    }
}

/// The analysis of a matchup, as seen from one seat.
#[derive(Clone, Copy)]
struct SeatContext<'a> {
    analysis: &'a MatchupAnalysis<'a>,
    me: Seat,
    /// The rows of the foe's actions.
    foe_actions: &'a [chains::RowSpec],
    reads: &'a StateReads,
}

/// What the predicates that have been compiled so far test.
#[derive(Default)]
struct StateReads {
    /// This is set once anything tests the marks, the posture or the room, which only a matchup
    /// with effects is sure to keep up to date.
    needs_effects: Cell<bool>,
    /// For each body, the marks that a condition names.
    marks: [Cell<i16>; 2 * MAX_A_SIDE],
}

impl<'a> SeatContext<'a> {
    fn fighter(self) -> &'a Fighter {
        self.analysis.fighters[self.me.number()]
    }

    fn foe(self) -> &'a Fighter {
        self.analysis.fighters[self.me.foe().number()]
    }

    fn participants(self) -> &'a Participants {
        &self.analysis.participants
    }

    /// Gives the context of another seat, without its foe's actions.
    fn at(self, me: Seat) -> SeatContext<'a> {
        SeatContext { me, foe_actions: &[], ..self }
    }

    fn rules(self) -> &'a Dials {
        &self.analysis.catalogue.rules
    }
}

/// The compiler of one body's tables against one foe.
struct SeatCompiler<'a> {
    context: SeatContext<'a>,
    own: &'a MoveSet,
    /// The move set of every seat, indexed by seat.
    move_sets: &'a [MoveSet],
}

impl SeatCompiler<'_> {
    /// Gives every maneuver a row in the tally, even one that is never played.
    fn name_rows(&self, shared: &mut SharedTables) {
        let usual = self.context.fighter().techniques.iter().filter(|it| !it.is_situational);
        for (roles, kind) in [
            (&[Role::Attack][..], RowKind::Attack),
            (&[Role::Defense, Role::Reaction], RowKind::Defense),
            (&[Role::Solo, Role::Rider], RowKind::Other),
        ] {
            for technique in usual.clone().filter(|technique| roles.contains(&technique.role)) {
                shared.row(self.context.me, &technique.names.own, kind);
            }
        }
    }

    fn body(&self, shared: &mut SharedTables) -> Body {
        let context = self.context;
        let fighter = self.context.fighter();
        let [actions, answers, reactions] = List::ALL.map(|list| self.rows(list, shared));
        let mut at_start = Vec::new();
        let mut on_meeting = Vec::new();
        for it in &fighter.openings {
            let (to_foe, to_self): (Vec<_>, Vec<_>) =
                it.outcomes.iter().cloned().partition(Effect::touches_foe);
            at_start.extend(context.outcomes(&it.source, shared).of(&to_self));
            on_meeting.extend(context.outcomes(&it.source, shared).of(&to_foe));
        }
        let rage_resistance = fighter
            .rage_traits
            .resistance
            .as_ref()
            .map(|roll| context.outcomes("Resisting Rage", shared).roll(roll));
        let attack_tables = self.attack_tables();
        shared.layout.largest_figure = shared.layout.largest_figure.max(self.largest_figure());
        Body {
            has_effects: self.has_effects([&actions, &answers, &reactions])
                || !(at_start.is_empty() && on_meeting.is_empty()),
            fighter: fighter.clone(),
            actions,
            answers,
            reactions,
            links: self.links(),
            attack_tables,
            stance: self.stances(),
            brace: self.braces(),
            condition_effects: self.condition_effects(shared),
            at_start,
            on_meeting,
            courage: self.courage(shared),
            rage_resistance,
        }
    }

    fn courage(&self, shared: &mut SharedTables) -> Option<Courage> {
        let context = self.context;
        context.fighter().active_chi_stats.filter(|it| it.has_courage)?;
        let roll = context.outcomes("Courage", shared).roll(context.rules().courage_roll.as_ref()?);
        Some(Courage { shown: context.bind(&context.analysis.catalogue.courage().ok()?), roll })
    }
}
