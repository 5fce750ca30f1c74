//! A fight in words, with the arithmetic of every roll. Totals are the kernel's own.

use super::state::Seat;
use super::{Event, Matchup};
use crate::batch::Sentence;
use crate::systems::thrash::catalogue::Defense;
use crate::systems::thrash::fighter::{Fighter, Technique};
use crate::systems::thrash::tactics::Action;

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
    /// The damage dice rolled so far for this attack.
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
            Event::Pool { seat, die, charged, was_down, debt, dizzy, ap } => {
                let mut sum = self.die(die) + &term("Base APs", self.fighter(seat).stats.base_ap);
                sum += &only_if(charged, term("charged up", rules.charged_ap));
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
            Event::Acts { seat, action: Action::Hold, ap_left, .. } => {
                self.say(STEP, format!("{} holds, keeping {}", self.name(seat), aps(ap_left)));
            }
            Event::Acts { seat, action, hexes, distance, cost, ap_left, chi_left } => {
                let fighter = self.fighter(seat);
                let mut price = aps(cost);
                if let Some(technique) = action.technique(fighter) {
                    let extra = term("movement", cost - technique.ap);
                    price += &only_if(!extra.is_empty(), format!(" ({}{extra})", technique.ap));
                    price += &only_if(
                        technique.chi > 0,
                        format!(" and {} Chi ({chi_left} left)", technique.chi),
                    );
                }
                let moves = only_if(
                    hexes > 0,
                    format!(", moving {} to distance {distance},", hexes_of(hexes)),
                );
                let (name, action) = (self.name(seat), action.name(fighter));
                self.say(
                    STEP,
                    format!("{name} plays {action}{moves} for {price}: {} left", aps(ap_left)),
                );
            }
            Event::Undefended { seat } => {
                self.say(DETAIL, format!("{} does not defend: a hit", self.name(seat)))
            }
            Event::Defends { seat, answer, against, ap_left, stances, dice, totals, works } => {
                let (defender, attacker) = (self.fighter(seat), self.fighter(seat.foe()));
                let (Some(at), Some(attack)) = (answer.defense(), against.technique(attacker))
                else {
                    return;
                };
                let (guard, defense) = (&defender.defenses[at], &defender.defenses[at].technique);
                let price = aps(defense.ap)
                    + &only_if(defense.chi > 0, format!(" and {} Chi", defense.chi));
                let name = self.name(seat);
                self.say(
                    DETAIL,
                    format!(
                        "{name} answers with {} for {price}: {} left",
                        defense.name,
                        aps(ap_left)
                    ),
                );
                let verdict = match (works, guard.kind) {
                    (false, _) => "not higher, so a hit",
                    (true, Defense::Parry) => "higher, so parried",
                    (true, _) => "higher, so the attack misses",
                };
                let attack = self.roll(attacker, attack, stances[0], dice[0]);
                let defense = self.roll(defender, defense, stances[1], dice[1]);
                self.say(DETAIL, format!("attack: {attack} = {}", totals[0]));
                self.say(DETAIL, format!("defence: {defense} = {}, {verdict}", totals[1]));
            }
            Event::GivesGround { seat, hexes, distance } => {
                self.say(
                    DETAIL,
                    format!(
                        "{} moves back {} to distance {distance}",
                        self.name(seat),
                        hexes_of(hexes)
                    ),
                );
            }
            Event::DamageDie { face } => self.faces.push(face.to_string()),
            Event::RollsDamage { seat, action, charged, rolled } => {
                let Action::Attack(at) = action else { return };
                let attack = &self.fighter(seat).attacks[at];
                let mut sum = attack.damage.clone().unwrap_or_default().to_string();
                sum += &only_if(!self.faces.is_empty(), format!(" [{}]", self.faces.join(", ")));
                sum += &term("damage bonus", attack.damage_bonus);
                sum += &only_if(charged, term("charged up", rules.charged_damage));
                sum += &only_if(rolled == rules.min_damage, format!(", at least {rolled}"));
                self.faces.clear();
                self.say(DETAIL, format!("damage: {sum} = {rolled}"));
            }
            Event::Soaks { seat, die, rolled, parry, soaked, taken } => {
                let Fighter { stamina, soak, .. } = *self.fighter(seat);
                let bonuses = term("Stamina", stamina) + &term("bonus", soak - stamina);
                let soak = die.map(|die| {
                    format!("({}{bonuses}) / {} = {soaked}", self.die(die), rules.soak_divisor)
                });
                self.say(
                    DETAIL,
                    format!("soak: {}", soak.as_deref().unwrap_or("none against this attack")),
                );
                let floor = only_if(rolled - parry - soaked < taken, format!(", at least {taken}"));
                self.say(
                    DETAIL,
                    format!(
                        "taken: {rolled}{}{}{floor} = {taken}",
                        term("parry", -parry),
                        term("soak", -soaked)
                    ),
                );
            }
            Event::Wounded { seat, removed, health, rage, charges_up } => {
                let charged = only_if(charges_up && health > 0, ", and is charged up");
                let (name, before) = (self.name(seat), health + removed);
                self.say(
                    DETAIL,
                    format!(
                        "{name} goes from Health {before} to {health}, with Rage {rage}{charged}"
                    ),
                );
            }
            Event::KnockedDown { seat } => {
                self.say(DETAIL, format!("{} is knocked down", self.name(seat)))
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
        }
    }

    fn roll(&self, fighter: &Fighter, technique: &Technique, stance: i16, die: i16) -> String {
        let (stance, rules) = (stance as usize, &self.matchup.rules);
        let agility = fighter.agility * rules.agility_weight;
        self.die(die)
            + &term("Agility", agility)
            + &term(&fighter.stances[stance].name, fighter.stances[stance].skill - agility)
            + &term("Accuracy", technique.accuracy)
            + &only_if(technique.barred[stance], term("barred", -rules.barred_penalty))
    }
}
