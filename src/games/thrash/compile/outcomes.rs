//! Compiling the catalogue's outcomes into the form that the kernel applies.

use super::analysis::PossibleCondition;
use super::qualities::quality;
use super::{SeatContext, SharedTables};
use crate::engine::RowKind;
use crate::games::common::formula::{Amount, Formula, Viewpoint};
use crate::games::common::notation::Roll;
use crate::games::thrash::catalogue::{Effect, Onset, OutcomeTest, Stock, Stocks};
use crate::games::thrash::fight::compiled::{
    CompiledFormula, CompiledOutcome, CompiledTest, Displacement, FormulaText, OpposedRoll,
    TeamOutcome,
};
use crate::games::thrash::fight::participants::BodyKind;
use crate::games::thrash::fight::state::Seat;
use crate::games::thrash::technique::Technique;
use crate::input::Span;
use crate::simd::Divisor;
use crate::tactics::{Predicate, Slot};

/// The compiler of the outcomes of one maneuver, trait or condition.
pub struct OutcomeCompiler<'a, 'o, 'c> {
    context: SeatContext<'a>,
    /// The name under which the damage that they do is counted.
    source: &'o str,
    pub viewpoint: Viewpoint<'a>,
    /// The stacks of the condition whose outcomes these are.
    pub stacks: Option<Slot>,
    shared: &'o mut SharedTables<'c>,
}

impl<'a> SeatContext<'a> {
    pub fn viewpoint(self, technique: &Technique, size: i16) -> Viewpoint<'a> {
        let Technique { figures, is_psychic, .. } = technique;
        Viewpoint { size, range: figures.range, stands_in: *is_psychic, ..self.plain_viewpoint() }
    }

    /// The viewpoint for what the maneuver or trait of this name has brought about.
    pub fn viewpoint_of(self, source: &str) -> Viewpoint<'a> {
        let mut techniques = self.fighter().techniques.iter();
        let stands_in = techniques.any(|it| it.is_psychic && it.names.own == source);
        Viewpoint { stands_in, ..self.plain_viewpoint() }
    }

    pub fn plain_viewpoint(self) -> Viewpoint<'a> {
        Viewpoint { foe: &self.foe().scope, ..self.fighter().scope.viewpoint() }
    }

    pub fn outcomes<'o, 'c>(
        self,
        source: &'o str,
        shared: &'o mut SharedTables<'c>,
    ) -> OutcomeCompiler<'a, 'o, 'c> {
        let viewpoint = self.viewpoint_of(source);
        OutcomeCompiler { context: self, source, viewpoint, stacks: None, shared }
    }
}

impl OutcomeCompiler<'_, '_, '_> {
    /// Compiles the outcomes among `effects`, and leaves out the other effects.
    pub fn of(&mut self, effects: &[Effect]) -> Vec<CompiledOutcome> {
        effects.iter().flat_map(|effect| self.compile(effect)).collect()
    }

    pub fn compile(&mut self, effect: &Effect) -> Vec<CompiledOutcome> {
        let me = self.context.me;
        let analysis = self.context.analysis;
        let in_crowd =
            |outcome| analysis.participants.is_crowd().then_some(CompiledOutcome::Team(outcome));
        let outcome = match effect {
            Effect::Knockdown => Some(CompiledOutcome::Knockdown),
            Effect::Fall => Some(CompiledOutcome::Fall),
            Effect::Rise => Some(CompiledOutcome::Rise),
            Effect::Push(hexes) => {
                Some(CompiledOutcome::Displacement(Displacement::Push, self.formula(hexes)))
            }
            Effect::Withdraw(hexes) => {
                Some(CompiledOutcome::Displacement(Displacement::Withdraw, self.formula(hexes)))
            }
            Effect::Advance(hexes) => {
                Some(CompiledOutcome::Displacement(Displacement::Advance, self.formula(hexes)))
            }
            Effect::Blink(hexes) => {
                Some(CompiledOutcome::Displacement(Displacement::Blink, self.formula(hexes)))
            }
            Effect::Harm(amount) => {
                Some(CompiledOutcome::Harm { amount: self.formula(amount), row: self.row() })
            }
            Effect::Gain(stocks) => {
                return stocks
                    .each()
                    .map(|(stock, amount)| CompiledOutcome::Gain(stock, self.formula(amount)))
                    .collect();
            }
            Effect::FoeLoses(stocks) => return self.losses(stocks, false),
            Effect::Drain(stocks) => return self.losses(stocks, true),
            Effect::Enter(onset) => return self.begin(me, onset),
            Effect::Inflict(onset) => return self.begin(me.foe(), onset),
            Effect::End(name) => analysis.find(me, name).map(CompiledOutcome::End),
            Effect::Spend(name) => analysis.find(me, name).map(CompiledOutcome::Spend),
            Effect::Escape => Some(CompiledOutcome::FoeDoes(vec![CompiledOutcome::LetGo])),
            Effect::Vent => Some(CompiledOutcome::Vent),
            Effect::Test(test) => return self.test(test),
            Effect::FoeDoes(effects) => {
                Some(CompiledOutcome::FoeDoes(self.at_seat(me.foe(), effects)))
            }
            Effect::EachFoe(effects) if !analysis.participants.is_crowd() => {
                return self.of(effects);
            }
            Effect::EachFoe(effects) => {
                let seats = analysis.participants.get(me).seats.iter();
                let each = seats.map(|&seat| (seat, self.at_seat(seat, effects))).collect();
                in_crowd(TeamOutcome::Others(each))
            }
            Effect::CompanionDoes(effects) => {
                analysis.participants.companion(me).and_then(|companion| {
                    in_crowd(TeamOutcome::Others(vec![(
                        companion,
                        self.at_seat(companion, effects),
                    )]))
                })
            }
            Effect::Heed => in_crowd(TeamOutcome::Heed),
            Effect::ShareLife => {
                analysis.participants.companion(me).map(TeamOutcome::ShareLife).and_then(in_crowd)
            }
            Effect::Duplicate(replicas) => in_crowd(self.duplicate(replicas)),
            Effect::Mend(amount) => in_crowd(TeamOutcome::Mend(self.formula(amount))),
            Effect::Revive => in_crowd(TeamOutcome::Revive),
            // These describe the use of a maneuver, and are compiled with its row.
            quality!()
            | Effect::Counter(_)
            | Effect::Counterattack(_)
            | Effect::ThroughCompanion
            | Effect::Check(_)
            | Effect::Always(_)
            | Effect::OnMiss(_)
            | Effect::DamagePercent(_)
            | Effect::Split(_)
            | Effect::Clash
            | Effect::Sustain(_) => None,
        };
        outcome.into_iter().collect()
    }

    fn at_seat(&mut self, seat: Seat, effects: &[Effect]) -> Vec<CompiledOutcome> {
        let compiler = self.context.at(seat).outcomes(self.source, self.shared);
        OutcomeCompiler { stacks: self.stacks, ..compiler }.of(effects)
    }

    fn duplicate(&self, replicas: &Formula) -> TeamOutcome {
        let room =
            self.context.participants().party_of(self.context.me, BodyKind::Replica).count() as i16;
        let replicas = replicas.value(self.viewpoint).clamp(0, room);
        let parts = replicas + 1;
        let style = self.viewpoint.get("style");
        TeamOutcome::Duplicate {
            replicas: replicas as usize,
            parts: Divisor::new(parts),
            levels_lost: style - style / parts,
        }
    }

    fn row(&mut self) -> usize {
        self.shared.row(self.context.me, self.source, RowKind::Other)
    }

    fn losses(&mut self, stocks: &Stocks, drains: bool) -> Vec<CompiledOutcome> {
        let loss = |(stock, amount)| {
            let row = if stock == Stock::Health { self.row() } else { 0 };
            CompiledOutcome::FoeLoses { stock, amount: self.formula(amount), drains, row }
        };
        stocks.each().map(loss).collect()
    }

    /// Puts a body in a condition, with the outcomes that follow from its entry.
    pub fn begin(&mut self, bearer: Seat, onset: &Onset) -> Vec<CompiledOutcome> {
        let analysis = self.context.analysis;
        let Some(condition) = analysis.find(bearer, &onset.condition) else { return Vec::new() };
        let PossibleCondition { entry, sources, .. } = &analysis.conditions[condition];
        let [turns, stacks] =
            [&onset.turns, &onset.stacks].map(|it| it.as_ref().map(|it| self.formula(it)));
        let mut outcomes = vec![CompiledOutcome::Begin { condition, turns, stacks }];
        if sources.len() > 1 {
            // A rider's outcomes are compiled under the name of the maneuver that it is added to.
            let source = sources.iter().position(|known| known == self.source).unwrap_or(0) as i16;
            outcomes.push(CompiledOutcome::Credit { condition, source });
        }
        let outer_stacks = self.stacks.replace(analysis.slots(condition).stacks);
        let on_entry = self.at_seat(bearer, &entry.on_entry);
        self.stacks = outer_stacks;
        if bearer == self.context.me {
            outcomes.extend(on_entry);
        } else if !on_entry.is_empty() {
            outcomes.push(CompiledOutcome::FoeDoes(on_entry));
        }
        outcomes
    }

    fn test(&mut self, test: &OutcomeTest) -> Vec<CompiledOutcome> {
        let context = self.context;
        let clause = test
            .clause
            .as_ref()
            .and_then(|text| context.analysis.catalogue.clause(text, Span::default()).ok());
        let within = test
            .within
            .as_ref()
            .map(|hexes| Predicate::AtMost(context.me.distance(), hexes.value(self.viewpoint)));
        let state = Predicate::all(clause.iter().map(|clause| context.bind(clause)).chain(within));
        let opposed_roll = test
            .roll
            .as_ref()
            .zip(test.beats.as_ref())
            .map(|(roll, beats)| self.opposed_roll(roll, beats));
        if state.is_never() {
            return self.of(&test.otherwise);
        }
        let then = self.of(&test.then);
        let otherwise = self.of(&test.otherwise);
        vec![CompiledOutcome::Test(Box::new(CompiledTest { state, opposed_roll, then, otherwise }))]
    }

    pub fn opposed_roll(&mut self, roll: &Formula, beats: &Formula) -> OpposedRoll {
        OpposedRoll { roll: self.formula(roll), beats: self.formula(beats) }
    }

    fn formula(&mut self, formula: &Formula) -> CompiledFormula {
        CompiledFormula {
            amount: formula.amount(self.viewpoint),
            from_conditions: self.context.changes_to(formula, self.stacks),
            text: self.text(formula.in_words(self.context.rules().die)),
        }
    }

    pub fn roll(&mut self, roll: &Roll) -> CompiledFormula {
        CompiledFormula {
            amount: Amount { roll: roll.clone(), live: Vec::new() },
            from_conditions: Vec::new(),
            text: self.text(roll.to_string()),
        }
    }

    fn text(&mut self, words: String) -> usize {
        let text = FormulaText { source: self.source.to_owned(), words };
        let formulas = &mut self.shared.formulas;
        formulas.iter().position(|known| *known == text).unwrap_or_else(|| {
            formulas.push(text);
            formulas.len() - 1
        })
    }
}
