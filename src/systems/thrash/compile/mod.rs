//! From two fighters to the tables and menus of their matchup.
//!
//! First comes the `cast`: what each side may choose, and the conditions that can then arise. Each
//! side's choices become `chains` of rows, and those become `menus` and `tables`.

mod burdens;
mod cast;
mod chains;
mod menus;
mod needs;
mod outcomes;
mod readings;
mod sight;
mod tables;

use std::cell::Cell;

use super::catalogue::{Catalogue, Dials, Role};
use super::fight::body::Body;
use super::fight::state::{BODIES, Scene, Seat, condition_slots};
use super::fight::{Matchup, Rare};
use super::fighter::Fighter;
use super::tactics::List;
use crate::batch::{Layout, Row, RowKind};
use crate::lanes::Divisor;
use crate::systems::Menus;
use crate::tactics::Side;
use cast::Cast;
use chains::Repertory;

pub fn matchup(fighters: [&Fighter; BODIES], catalogue: &Catalogue, menus: Menus) -> Matchup {
    let (rules, cast) = (&catalogue.rules.value, Cast::new(fighters, catalogue, menus));
    let repertories = chains::repertories(&cast);
    let mut output = Output {
        layout: Layout {
            menus: Vec::new(),
            rows: Vec::new(),
            accounts: Vec::new(),
            clock: Scene::Turn.slot(),
            largest_figure: 1,
            has_plain_rules: false,
        },
        formulas: Vec::new(),
    };
    let reads_marks = Cell::new(false);
    let compilers = Seat::ALL.map(|me| Compiler {
        stage: Stage {
            cast: &cast,
            me,
            threats: &repertories[me.foe().number()].rows[0],
            reads_marks: &reads_marks,
        },
        own: &repertories[me.number()],
    });
    compilers.iter().for_each(|compiler| compiler.name_rows(&mut output));
    let mut bodies = compilers.each_ref().map(|compiler| compiler.body(&mut output));
    let conditions = (0..cast.conditions.len())
        .map(|number| {
            compilers[cast.conditions[number].bearer.number()].lasting(number, &mut output)
        })
        .collect();

    let has_effects = bodies.iter().any(|body| body.has_effects)
        || reads_marks.get()
        || !cast.conditions.is_empty()
        || rules.epic_battle;
    for (compiler, body) in compilers.iter().zip(&mut bodies) {
        body.has_effects = has_effects;
        compiler.show(body, &mut output.layout);
    }
    let in_play = Rare::ALL.map(|rule| rule.is_in_play(rules, &bodies));
    let Output { layout, formulas } = output;
    Matchup {
        in_play,
        rules: rules.clone(),
        bodies,
        conditions,
        slots: condition_slots(cast.conditions.len())[0].0,
        formulas,
        layout: Layout { has_plain_rules: !in_play.contains(&true), ..layout },
        soak_divisor: Divisor::new(rules.soak_divisor),
        knockdown_divisor: Divisor::new(rules.knockdown_ap_divisor),
        hundred: Divisor::new(100),
    }
}

/// What both bodies add to.
struct Output {
    layout: Layout,
    formulas: Vec<String>,
}

impl Output {
    /// Finds a row of the tally, or adds it as this kind.
    fn row(&mut self, side: Side, name: &str, kind: RowKind) -> usize {
        let rows = &mut self.layout.rows;
        rows.iter().position(|row| row.side == side && row.name == name).unwrap_or_else(|| {
            rows.push(Row { side, name: name.to_owned(), kind });
            rows.len() - 1
        })
    }
}

/// The matchup from one body's side.
#[derive(Clone, Copy)]
struct Stage<'a> {
    cast: &'a Cast<'a>,
    me: Seat,
    /// The rows of the foe's actions.
    threats: &'a [chains::Line],
    /// Set once anything tests the marks or the posture, which only a matchup with effects keeps.
    reads_marks: &'a Cell<bool>,
}

impl<'a> Stage<'a> {
    fn fighter(self) -> &'a Fighter {
        self.cast.fighters[self.me.number()]
    }

    fn foe(self) -> &'a Fighter {
        self.cast.fighters[self.me.foe().number()]
    }

    fn rules(self) -> &'a Dials {
        &self.cast.catalogue.rules
    }
}

/// Compiles one body.
struct Compiler<'a> {
    stage: Stage<'a>,
    own: &'a Repertory,
}

impl Compiler<'_> {
    /// Every maneuver has its row, even one that is never played.
    fn name_rows(&self, output: &mut Output) {
        let usual = self.stage.fighter().techniques.iter().filter(|it| !it.is_situational);
        for (roles, kind) in [
            (&[Role::Attack][..], RowKind::Attack),
            (&[Role::Defense, Role::Reaction], RowKind::Defense),
            (&[Role::Solo, Role::Rider], RowKind::Other),
        ] {
            for technique in usual.clone().filter(|technique| roles.contains(&technique.role)) {
                output.row(self.stage.me.side(), &technique.names.own, kind);
            }
        }
    }

    fn body(&self, output: &mut Output) -> Body {
        let (stage, fighter) = (self.stage, self.stage.fighter());
        let [actions, answers, reactions] = List::ALL.map(|list| self.rows(list, output));
        let mut opening = Vec::new();
        for it in &fighter.openings {
            opening.extend(stage.outcomes(&it.source, output).of(&it.outcomes));
        }
        let calm =
            fighter.temper.resistance.as_ref().map(|roll| stage.outcomes("", output).roll(roll));
        let blows = self.blows();
        output.layout.largest_figure = output.layout.largest_figure.max(self.largest_figure());
        Body {
            has_effects: self.has_effects([&actions, &answers, &reactions]) || !opening.is_empty(),
            fighter: fighter.clone(),
            actions,
            answers,
            reactions,
            links: self.links(),
            blows,
            stance: self.stances(),
            brace: self.braces(),
            burdens: self.burdens(output),
            opening,
            calm,
        }
    }
}
