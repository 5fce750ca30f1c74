//! The sentence of each event. The match is exhaustive, so a new event does not compile without
//! one.

use super::attacks::ContestRoll;
use super::turns::PoolChanges;
use super::{DETAIL, HEADING, Narrator, STEP, and_chi, aps, hexes_of, only_if, outcomes, term};
use crate::games::thrash::fight::{Event, RareRule};

impl Narrator<'_> {
    pub(super) fn tell(&mut self, event: Event) {
        let matchup = self.matchup;
        let is_crowd = matchup.participants.is_crowd();
        match event {
            // Turns, and the end of the fight.
            Event::TurnBegins { turn, distance } => {
                let distance = only_if(!is_crowd, format!(", at distance {distance}"));
                self.say(HEADING, format!("Turn {turn}{distance}"));
            }
            Event::Stands { seat, hex, room, health, chi, active_chi, rage } => {
                let has_active = self.fighter(seat).active_chi_stats.is_some();
                let active = only_if(has_active, format!(" ({active_chi} active)"));
                let hex = only_if(is_crowd, format!(", in hex {hex},"));
                let stats = format!("Health {health}, Chi {chi}{active}, Rage {rage}");
                let has_walls = matchup.in_play.has(RareRule::Room) && matchup.rules.arena_edges;
                let room =
                    only_if(has_walls && !is_crowd, format!(", and {} behind", hexes_of(room)));
                self.say(STEP, format!("{}{hex} has {stats}{room}", self.name(seat)));
            }
            Event::Pool { seat, die, charged, was_down, halved, debt, dizzy, ap } => {
                let changes = PoolChanges { charged, was_down, halved, debt, dizzy };
                self.tell_pool(seat, die, changes, ap);
            }
            Event::WinsTies { side } => {
                self.say(STEP, format!("{} wins the toss for ties", self.side_name(side)));
            }
            Event::DizzyCheck { seat, hurt, die, dizzy } => {
                self.tell_dizzy_check(seat, hurt, die, dizzy);
            }
            Event::RageFades { seat, from, to } => {
                self.say(STEP, format!("{}'s Rage fades from {from} to {to}", self.name(seat)));
            }
            Event::ShowsCourage { seat } => self.say_of(STEP, seat, "has shown courage"),
            Event::IsLeft { seat, health } => self.note_final_health(seat, health),
            Event::Ends { winner, on_time } => self.tell_ending(winner, on_time),

            // Actions and defences.
            Event::Acts { seat, row: 0, ap_left, .. } => {
                self.say_of(STEP, seat, &format!("holds, keeping {}", aps(ap_left)));
            }
            Event::Acts { seat, row, reason, hexes, distance, cost, ap_left, chi, chi_left } => {
                let action = self.action_phrase(seat, row, reason, hexes, distance);
                let price = self.ap_price(seat, row, cost, hexes)
                    + &only_if(chi > 0, format!(" and {chi} Chi ({chi_left} left)"));
                self.say_of(STEP, seat, &format!("{action} for {price}: {} left", aps(ap_left)));
            }
            Event::ComesToNothing => self.say(DETAIL, "it comes to nothing".to_owned()),
            Event::Keeps { faces: [first, second], kept } => {
                self.say(DETAIL, format!("of two dice, {first} and {second}, the {kept} counts"));
            }
            Event::Critical { face } => {
                self.say(DETAIL, format!("a {face} on the die: a critical hit, which cannot miss and rolls its damage dice twice"));
            }
            Event::Decoys { images, face } => {
                let found = if face == 1 { "the real one" } else { "a decoy, so it misses" };
                self.say(DETAIL, format!("of {images} images, 1d{images} [{face}] finds {found}"));
            }
            Event::Undefended { seat, had_a_choice } => {
                let verb = if had_a_choice { "does not" } else { "cannot" };
                self.say_of(DETAIL, seat, &format!("{verb} defend: a hit"));
            }
            Event::Answers { seat, is_reaction, row, cost, chi, ap_left } => {
                let answer = self.answer(seat, is_reaction, row).name();
                let price = aps(cost) + &and_chi(chi);
                let left = aps(ap_left);
                self.say_of(
                    DETAIL,
                    seat,
                    &format!("answers with {answer} for {price}: {left} left"),
                );
            }
            Event::Defends { seat, is_reaction, rows, stances, dice, totals, works } => {
                let [attack, defense] = [0, 1].map(|at| ContestRoll {
                    row: rows[at],
                    stance: stances[at],
                    die: dice[at],
                    total: totals[at],
                });
                self.tell_contest(seat, attack, defense, is_reaction, works);
            }
            Event::GivesGround { seat, hexes, distance } => {
                let hexes = hexes_of(hexes);
                self.say_of(DETAIL, seat, &format!("moves back {hexes} to distance {distance}"));
            }
            Event::ComboEnds { seat, cost } => {
                let loss = only_if(cost > 0, format!(", losing {}", aps(cost)));
                self.say(DETAIL, format!("{}'s combo ends{loss}", self.name(seat)));
            }
            Event::LetsGo { seat } => self.say_of(DETAIL, seat, "no longer keeps it up"),

            // Damage.
            Event::Die { face } => self.faces.push(face.to_string()),
            Event::RollsDamage { seat, row, is_later, charged, extra, rolled } => {
                self.tell_damage_roll(seat, row, is_later, charged, extra, rolled);
            }
            Event::Scales { from, to } => {
                self.say(DETAIL, format!("the {from} damage becomes {to}"));
            }
            Event::ActiveChiCounts { points: [own, foes], from, to } => {
                let floor = only_if(from + own < foes, ", at least 0");
                self.say(DETAIL, format!("Active Chi: {from} + {own} - {foes}{floor} = {to}"));
            }
            Event::Clash { rolled: [attack, defense] } => {
                self.say(DETAIL, format!("a blast of {attack} meets one of {defense}"));
            }
            Event::Armor { seat, die, bonus } => {
                let coverage = self.fighter(seat).armor.map_or(0, |armor| armor.coverage);
                let die = self.die(die);
                self.say(
                    DETAIL,
                    format!("armor: {die} against Coverage {coverage} gives {bonus:+}"),
                );
            }
            Event::Soaks { seat, die, bonus, rolled, parry, soaked, taken } => {
                self.tell_soak_roll(seat, die, bonus, soaked);
                let floor = only_if(rolled - parry - soaked < taken, format!(", at least {taken}"));
                let less = term("parry", -parry) + &term("soak", -soaked);
                self.say(DETAIL, format!("taken: {rolled}{less}{floor} = {taken}"));
            }
            Event::Wounded { seat, removed, health, stun, rage, charges_up } => {
                let charged = only_if(charges_up && health > 0, ", and is charged up");
                let stun = only_if(stun > 0, format!("{stun} stun damage and "));
                let loss = format!("goes from Health {} to {health}", health + removed);
                self.say_of(DETAIL, seat, &format!("{loss}, with {stun}Rage {rage}{charged}"));
            }
            Event::DrawsOnReserve { seat } => self.say_of(DETAIL, seat, "would fall, but goes on"),

            // Outcomes and conditions.
            Event::KnockedDown { seat } => self.say_of(DETAIL, seat, "is knocked down"),
            Event::Rises { seat } => self.say_of(DETAIL, seat, "is straight up again"),
            Event::Rolls { text, total } => self.tell_formula(text, total),
            Event::Tests { seat, texts, totals } => self.tell_test(seat, texts, totals),
            Event::Harms { seat, row, rolled } => {
                let source = &matchup.layout.rows[row].name;
                self.say(DETAIL, format!("{}'s {source} deals {rolled} damage", self.name(seat)));
            }
            Event::Shifts { seat, displacement, distance } => {
                let verb = outcomes::movement_verb(displacement);
                self.say_of(DETAIL, seat, &format!("{verb} to distance {distance}"));
            }
            Event::Restocks { seat, stock, from, to } => {
                let label = outcomes::stock_label(stock);
                self.say(DETAIL, format!("{}'s {label}: {from} to {to}", self.name(seat)));
            }
            Event::Enters { condition, turns, stacks } => {
                self.tell_onset(&matchup.conditions[condition], turns, stacks);
            }
            Event::KeepsUp { condition } => self.tell_upkeep(&matchup.conditions[condition]),
            Event::Leaves { condition } => {
                let condition = &matchup.conditions[condition];
                let bearer = self.name(condition.bearer);
                self.say(DETAIL, format!("{bearer}: {} ends", condition.name));
            }

            // Teams, companions and replicas.
            Event::ComesOn { seat } => self.say_of(STEP, seat, "comes on"),
            Event::GoesOff { seat, is_out } => {
                self.say_of(STEP, seat, if is_out { "is out" } else { "goes off" });
            }
            Event::TakesOver { seat, ap } => {
                self.say_of(DETAIL, seat, &format!("takes over {}", aps(ap)));
            }
            Event::Transfers { seat, health } => {
                self.say_of(DETAIL, seat, &format!("now has Health {health}"));
            }
            Event::Heeds { seat } => self.say_of(DETAIL, seat, "is ready to attack"),
            Event::Joins { seat, cost, chi } => {
                self.say_of(DETAIL, seat, &format!("joins in, for {}{}", aps(cost), and_chi(chi)));
            }
            Event::Replicates { original, seat, health, chi } => {
                let original = self.name(original);
                let each = format!("each with Health {health} and Chi {chi}");
                self.say_of(DETAIL, seat, &format!("splits from {original}, {each}"));
            }
        }
    }
}
