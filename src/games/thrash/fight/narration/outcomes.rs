//! The longer sentences about outcomes and conditions.

use super::{DETAIL, Narrator, aps, only_if};
use crate::games::thrash::catalogue::Stock;
use crate::games::thrash::fight::compiled::{CompiledCondition, Displacement, FormulaText};
use crate::games::thrash::fight::state::Seat;

pub(super) fn movement_verb(displacement: Displacement) -> &'static str {
    match displacement {
        Displacement::Push => "is pushed",
        Displacement::Withdraw => "moves back",
        Displacement::Advance => "moves in",
        Displacement::Blink => "shifts",
    }
}

pub(super) fn stock_label(stock: Stock) -> &'static str {
    match stock {
        Stock::Ap => "APs",
        Stock::Health => "Health",
        Stock::Chi => "Chi",
        Stock::Rage => "Rage",
        Stock::Initiative => "initiative modifier",
        Stock::HexesLeft => "hexes left",
        Stock::ActivePercent => "Active Chi, in percent",
        Stock::FullHealth => "full Health",
        Stock::BaseChi => "base Chi",
    }
}

impl Narrator<'_> {
    pub(super) fn tell_formula(&mut self, text: usize, total: i16) {
        let faces = self.take_faces();
        let rolling = only_if(!faces.is_empty(), format!(", rolling{faces},"));
        let FormulaText { source, words } = &self.matchup.formulas[text];
        self.say(DETAIL, format!("{source}: {words}{rolling} comes to {total}"));
    }

    /// Each pair is the roll, and then what it must beat.
    pub(super) fn tell_test(&mut self, seat: Seat, texts: [usize; 2], totals: [i16; 2]) {
        let [roll, beats] = [0, 1].map(|at| match &self.matchup.formulas[texts[at]].words {
            words if *words == totals[at].to_string() => words.clone(),
            words => format!("{} ({words})", totals[at]),
        });
        let source = &self.matchup.formulas[texts[0]].source;
        let verdict = if totals[0] > totals[1] { "beats" } else { "does not beat" };
        self.say(DETAIL, format!("{source}: {}'s {roll} {verdict} {beats}", self.name(seat)));
    }

    pub(super) fn tell_onset(
        &mut self,
        condition: &CompiledCondition,
        turns: Option<i16>,
        stacks: i16,
    ) {
        let stacks = only_if(condition.adds_up, format!(" ({stacks})"));
        let time = match turns {
            None => String::new(),
            Some(0) => " for this turn".to_owned(),
            Some(turns) => format!(" for this turn and {turns} more"),
        };
        let bearer = self.name(condition.bearer);
        self.say(DETAIL, format!("{bearer}: {}{stacks}{time}", condition.name));
    }

    pub(super) fn tell_upkeep(&mut self, condition: &CompiledCondition) {
        let upkeep = condition.upkeep.unwrap_or_default();
        let price = format!("{} and {} Chi", aps(upkeep.ap), upkeep.chi);
        self.say_of(DETAIL, condition.bearer, &format!("keeps {} up for {price}", condition.name));
    }
}
