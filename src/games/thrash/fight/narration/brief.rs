//! The short form of a replay: each action, and what came of it, without the dice.

use super::{DETAIL, Narrator, STEP};
use crate::games::thrash::catalogue::Stock;
use crate::games::thrash::fight::Event;

impl Narrator<'_> {
    pub(super) fn tell_briefly(&mut self, event: Event) {
        match event {
            Event::Acts { seat, row: 0, .. } => self.say_of(STEP, seat, "holds"),
            Event::Acts { seat, row, reason, .. } => {
                self.say_of(STEP, seat, &self.action_phrase(seat, row, reason, 0, 0));
            }
            Event::Undefended { .. } => self.say(DETAIL, "no defence".to_owned()),
            Event::Critical { .. } => self.say(DETAIL, "a critical hit".to_owned()),
            Event::Decoys { face: 2.., .. } => self.say(DETAIL, "it finds a decoy".to_owned()),
            Event::Defends { seat, is_reaction, rows: [_, row], works, .. } => {
                let answer = self.answer(seat, is_reaction, row).name();
                self.say(DETAIL, format!("{answer} {}", if works { "works" } else { "fails" }));
            }
            Event::Wounded { seat, removed, health, stun, .. } => {
                let stun =
                    if stun > 0 { format!(", with {stun} stun damage") } else { String::new() };
                self.say_of(
                    DETAIL,
                    seat,
                    &format!("takes {removed} and has Health {health}{stun}"),
                );
            }
            Event::Harms { row, .. } => {
                self.say(DETAIL, format!("{} hurts", self.matchup.layout.rows[row].name));
            }
            Event::DizzyCheck { seat, dizzy: true, .. } => self.say_of(STEP, seat, "is dizzied"),
            Event::TurnBegins { .. }
            | Event::ComesToNothing
            | Event::KnockedDown { .. }
            | Event::Rises { .. }
            | Event::Enters { .. }
            | Event::Restocks { stock: Stock::Health, .. }
            | Event::DrawsOnReserve { .. }
            | Event::ComesOn { .. }
            | Event::GoesOff { .. }
            | Event::IsLeft { .. }
            | Event::Ends { .. } => self.tell(event),
            _ => {}
        }
    }
}
