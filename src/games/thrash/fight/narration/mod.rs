//! A fight in words, with the arithmetic of every roll. Totals are the kernel's own.

mod attacks;
mod brief;
mod outcomes;
mod sentences;
mod turns;

use super::state::Seat;
use super::{CompiledMatchup, Event};
use crate::engine::Sentence;
use crate::games::thrash::fighter::Fighter;
use crate::tactics::Side;

const HEADING: usize = 0;
const STEP: usize = 1;
const DETAIL: usize = 2;

pub fn narrate(matchup: &CompiledMatchup, events: &[Event]) -> Vec<Sentence> {
    told(matchup, events, Narrator::tell)
}

pub fn narrate_briefly(matchup: &CompiledMatchup, events: &[Event]) -> Vec<Sentence> {
    told(matchup, events, Narrator::tell_briefly)
}

fn told<'a>(
    matchup: &'a CompiledMatchup,
    events: &[Event],
    tell: fn(&mut Narrator<'a>, Event),
) -> Vec<Sentence> {
    let mut narrator =
        Narrator { matchup, sentences: Vec::new(), faces: Vec::new(), final_healths: Vec::new() };
    events.iter().for_each(|&event| tell(&mut narrator, event));
    narrator.sentences
}

/// A writer that turns one fight's events into sentences.
struct Narrator<'a> {
    matchup: &'a CompiledMatchup,
    sentences: Vec<Sentence>,
    /// The dice of the roll that is about to be told.
    faces: Vec<String>,
    /// Each body's Health at the end.
    final_healths: Vec<String>,
}

/// ` + label 3` or ` - label 3`, or nothing for 0.
fn term(label: &str, value: i16) -> String {
    match value {
        0 => String::new(),
        _ => format!(" {} {label} {}", if value < 0 { '-' } else { '+' }, value.abs()),
    }
}

fn count(number: i16, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

fn aps(number: i16) -> String {
    count(number, "AP", "APs")
}

fn hexes_of(number: i16) -> String {
    count(number, "hex", "hexes")
}

/// ` and 3 Chi`, or nothing for 0.
fn and_chi(chi: i16) -> String {
    only_if(chi > 0, format!(" and {chi} Chi"))
}

fn only_if(condition: bool, text: impl Into<String>) -> String {
    if condition { text.into() } else { String::new() }
}

impl<'a> Narrator<'a> {
    fn say(&mut self, depth: usize, text: String) {
        self.sentences.push(Sentence { depth, text });
    }

    fn fighter(&self, seat: Seat) -> &'a Fighter {
        &self.matchup.body(seat).fighter
    }

    fn name(&self, seat: Seat) -> String {
        let participants = &self.matchup.participants;
        let name = &participants.get(seat).name;
        let is_mirror =
            participants.of_side(seat.side().other()).any(|it| participants.get(it).name == *name);
        name.clone() + &only_if(is_mirror, format!(" ({})", seat.side().letter()))
    }

    /// Gives the name of a side's only fighter, or of its first followed by `'s team`.
    fn side_name(&self, side: Side) -> String {
        let mut members = self.matchup.participants.principals(side);
        let first = members.next().map(|seat| self.name(seat)).unwrap_or_default();
        first + &only_if(members.next().is_some(), "'s team")
    }

    fn die(&self, face: i16) -> String {
        format!("1d{} [{face}]", self.matchup.rules.die)
    }

    /// ` [3, 5]`, or nothing if no dice were rolled.
    fn take_faces(&mut self) -> String {
        let faces = std::mem::take(&mut self.faces);
        only_if(!faces.is_empty(), format!(" [{}]", faces.join(", ")))
    }

    /// Adds a sentence whose subject is the seat's body.
    fn say_of(&mut self, depth: usize, seat: Seat, predicate: &str) {
        self.say(depth, format!("{} {predicate}", self.name(seat)));
    }
}
