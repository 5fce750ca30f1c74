//! A fight in words, with the arithmetic of every roll. Totals are the kernel's own.

mod blows;
mod outcomes;

use super::state::Seat;
use super::{Event, Matchup};
use crate::batch::Sentence;
use crate::systems::thrash::fighter::Fighter;

const HEADING: usize = 0;
const STEP: usize = 1;
const DETAIL: usize = 2;

pub fn narrate(matchup: &Matchup, events: &[Event]) -> Vec<Sentence> {
    let mut narrator = Narrator { matchup, sentences: Vec::new(), faces: Vec::new() };
    events.iter().for_each(|&event| narrator.tell(event));
    narrator.sentences
}

struct Narrator<'a> {
    matchup: &'a Matchup,
    sentences: Vec<Sentence>,
    /// The dice of the roll that is about to be told.
    faces: Vec<String>,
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
        let name = &self.fighter(seat).name;
        let is_mirror = *name == self.fighter(seat.foe()).name;
        name.clone() + &only_if(is_mirror, format!(" ({})", seat.side().letter()))
    }

    fn die(&self, face: i16) -> String {
        format!("1d{} [{face}]", self.matchup.rules.die)
    }

    /// ` [3, 5]`, or nothing if no dice were rolled.
    fn take_faces(&mut self) -> String {
        let faces = std::mem::take(&mut self.faces);
        only_if(!faces.is_empty(), format!(" [{}]", faces.join(", ")))
    }

    fn tell(&mut self, event: Event) {
        let rules = &self.matchup.rules;
        match event {
            Event::TurnBegins { turn, distance, health, chi, rage } => {
                self.say(HEADING, format!("Turn {turn}, at distance {distance}"));
                for seat in Seat::ALL {
                    let [health, chi, rage] =
                        [health, chi, rage].map(|figures| figures[seat.number()]);
                    self.say(
                        STEP,
                        format!("{} has Health {health}, Chi {chi}, Rage {rage}", self.name(seat)),
                    );
                }
            }
            Event::Pool { seat, die, charged, was_down, halved, debt, dizzy, ap } => {
                let mut sum = self.die(die) + &term("Base APs", self.fighter(seat).stats.base_ap);
                sum += &only_if(charged, term("charged up", rules.charged_ap));
                if rules.epic_battle {
                    sum = format!("({sum}) x {} in an Epic Battle", rules.epic_ap);
                }
                if halved {
                    sum = format!("({sum}) / 2 for a condition");
                }
                if was_down {
                    sum = format!("({sum}) / {} after a knockdown", rules.knockdown_ap_divisor);
                }
                sum += &term("debt", -debt);
                sum += &only_if(
                    dizzy,
                    if rules.dizzy_can_defend {
                        ", only to defend while dizzy"
                    } else {
                        ", the rest lost while dizzy"
                    },
                );
                let order =
                    only_if(was_down, format!(", at {:+} initiative", rules.knockdown_initiative));
                self.say(STEP, format!("{}'s pool: {sum} = {}{order}", self.name(seat), aps(ap)));
            }
            Event::WinsTies { seat } => {
                self.say(STEP, format!("{} wins the toss for ties", self.name(seat)))
            }
            Event::DizzyCheck { seat, hurt, die, dizzy } => {
                let Fighter { stamina, stats, .. } = *self.fighter(seat);
                let (name, threshold) = (self.name(seat), stats.dizzy_threshold);
                self.say(
                    STEP,
                    format!(
                        "{name} took {hurt} this turn, over the Dizzying Threshold of {threshold}"
                    ),
                );
                let roll = match die {
                    Some(die) => format!(
                        "{} + Stamina {stamina} = {}, against",
                        self.die(die),
                        die + stamina
                    ),
                    None => format!("1d{} + Stamina {stamina} cannot exceed", rules.die),
                };
                let verdict = if dizzy { "dizzied for the next turn" } else { "shaken off" };
                self.say(DETAIL, format!("{roll} {}: {verdict}", rules.dizzy_target));
            }
            Event::RageFades { seat, from, to } => {
                self.say(STEP, format!("{}'s Rage fades from {from} to {to}", self.name(seat)));
            }
            Event::Ends { winner, on_time, health } => {
                let left = |seat: Seat| {
                    format!(
                        "{} {} of {}",
                        self.name(seat),
                        health[seat.number()],
                        self.fighter(seat).stats.health
                    )
                };
                let result = match (winner, on_time) {
                    (Some(seat), false) => format!("{} wins by a knockout", self.name(seat)),
                    (Some(seat), true) => {
                        format!("Time is up, and {} wins on the share of Health", self.name(seat))
                    }
                    (None, _) => only_if(on_time, "Time is up. ") + "The fight is a draw",
                };
                let left = Seat::ALL.map(left).join(", ");
                self.say(HEADING, result);
                self.say(STEP, format!("Health left: {left}"));
            }
            _ => self.tell_of_blow(event),
        }
    }
}
