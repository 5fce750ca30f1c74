//! Each ruling, played on scripted dice. Expected figures are worked by hand from the book.

mod attacks;
mod characters;
mod combos;
mod companions;
mod conditions;
mod dbz;
mod defenses;
mod equipment;
mod exclusions;
mod flurries;
mod holds;
mod legality;
mod loopholes;
mod outcomes;
mod paper;
mod power_sheets;
mod powers;
mod properties;
mod rage;
mod reach;
mod ring;
mod senses;
mod shared_policies;
mod sheets;
mod team_attacks;
mod teams;
mod turns;
mod whole_catalogue;
mod widths;

use super::catalogue::{Catalogue, Edition, Stock};
use super::fight::{CompiledMatchup, Event, RareRule};
use super::fighter::Fighter;
use super::team::Team;
use super::{compile, sheet};
use crate::games::common::testing::{self, Rolls, dice, house_rules, must_read, try_reading};
use crate::games::{Menus, Sheet};
use crate::input::{Inputs, Node, Value};
use crate::tactics::Side;

/// Skill 8, damage bonus +2 (+1 for Focus), Health 24, Chi 15, Dizzying Threshold 14, Rage
/// Threshold 16. With no Base APs a pool is just its die, and with empty lists it only holds.
const DUMMY: &str = r#"
    styles = { "Jeet Kune Do" = 2 }
    stats = { base_ap = 0 }
    [attributes]
    intelligence = 5
    focus = 5
    charisma = 5
    will = 5
    strength = 6
    agility = 6
    stamina = 6
    appearance = 5
"#;

fn catalogue(settings: &[&str]) -> Catalogue {
    catalogue_of(Edition::default(), settings)
}

fn catalogue_of(edition: Edition, settings: &[&str]) -> Catalogue {
    must_read(|inputs| Catalogue::load(edition, house_rules(settings, inputs), inputs))
}

fn dummy(name: &str, changes: &str, inputs: &mut Inputs) -> Node {
    testing::dummy(DUMMY, name, changes, inputs)
}

fn fill_in(name: &str, changes: &str, catalogue: &Catalogue) -> (Sheet, Fighter) {
    must_read(|inputs| sheet::fill_in(&dummy(name, changes, inputs), catalogue, inputs))
}

/// Makes a team of dummies called `A1`, `A2` and so on, with these changes. If `file` is empty, it
/// makes one plain dummy called `A`.
fn team_file(name: &str, file: &str, members: &[&str], inputs: &mut Inputs) -> Node {
    if file.is_empty() {
        return dummy(name, members[0], inputs);
    }
    let mut team = Node::from_text("team", &format!("name = '{name}'\n{file}"), inputs).unwrap();
    let members = (1..).zip(members).map(|(at, it)| dummy(&format!("{name}{at}"), it, inputs));
    team.put(&["members"], Value::List(members.collect()));
    team
}

/// A team file's own keys, and the changes to each member.
type Squad<'a> = (&'a str, &'a [&'a str]);

fn read_team(
    name: &str,
    (file, members): Squad,
    catalogue: &Catalogue,
) -> Result<(Sheet, Team), String> {
    try_reading(|inputs| Team::read(&team_file(name, file, members, inputs), catalogue, inputs))
}

fn duel(fighters: [&Fighter; 2], catalogue: &Catalogue) -> CompiledMatchup {
    let [a, b] = fighters.map(|fighter| Team::alone(fighter.clone()));
    compile::matchup([&a, &b], catalogue, Menus::Scripted)
}

/// Buys these maneuvers, and has these `attack` lines.
fn acts(bought: &[&str], lines: &[&str]) -> String {
    format!("maneuvers = {bought:?}\ntactics.attack = {lines:?}\n")
}

/// Buys these maneuvers, and has these `defend` lines.
fn guards(bought: &[&str], lines: &[&str]) -> String {
    format!("maneuvers = {bought:?}\ntactics.defend = {lines:?}\n")
}

fn uses(maneuver: &str) -> String {
    acts(&[maneuver], &[maneuver])
}

fn answers(maneuver: &str) -> String {
    guards(&[maneuver], &[maneuver])
}

const TWO_TURNS: &str = "rules.turn_limit=2";

/// Both pools, and a toss that A wins.
fn pools(a: i16, b: i16) -> Rolls {
    vec![(10, a), (10, b), (2, 1)]
}

/// The pool of each body in the ring, and a toss that side A wins.
fn pools_of(faces: &[i16]) -> Rolls {
    faces.iter().map(|&face| (10, face)).chain([(2, 1)]).collect()
}

fn d(sides: i16, face: i16) -> Rolls {
    dice(sides, &[face])
}

/// The attacker's roll, then the defender's.
fn contest(attack: i16, defense: i16) -> Rolls {
    vec![(10, attack), (10, defense)]
}

/// One damage die, then the soak.
fn blow(sides: i16, face: i16, soak: i16) -> Rolls {
    vec![(sides, face), (10, soak)]
}

/// The record of one Thrash fight on scripted dice.
type Played = testing::Played<Event>;

/// Plays dummies A and B for one turn from distance 0, unless `settings` say otherwise.
fn play(a: &str, b: &str, settings: &[&str], rolls: &[Rolls]) -> Played {
    play_teams(Edition::default(), ("", &[a]), ("", &[b]), settings, rolls)
}

fn play_teams(edition: Edition, a: Squad, b: Squad, settings: &[&str], rolls: &[Rolls]) -> Played {
    let settings = [&["rules.turn_limit=1", "rules.start_distance=0"], settings].concat();
    let catalogue = catalogue_of(edition, &settings);
    let read =
        |(name, squad)| read_team(name, squad, &catalogue).unwrap_or_else(|it| panic!("{it}")).1;
    let [a, b] = [("A", a), ("B", b)].map(read);
    let matchup = compile::matchup([&a, &b], &catalogue, Menus::Scripted);
    // Side A wins the toss for the odd hex, where there is one.
    let tosses = matchup.in_play.has(RareRule::Room) && matchup.rules.has_odd_hex();
    let toss = if tosses { d(2, 1) } else { Vec::new() };
    Played::on_dice(&matchup, &[&[toss], rolls].concat())
}

/// A figure from each event of one kind: `each!(played, Pool { ap } => ap)`.
macro_rules! each {
    ($played:expr, $event:ident { $($field:ident),* } => $figure:expr) => {
        $played.events.iter().filter_map(|event| match *event {
            $crate::games::thrash::fight::Event::$event { $($field,)* .. } => Some($figure),
            _ => None,
        }).collect::<Vec<_>>()
    };
}
use each;

/// One body's figures at the start of a turn.
#[derive(Debug, PartialEq)]
struct Start {
    health: i16,
    chi: i16,
    active_chi: i16,
    rage: i16,
}

impl Played {
    fn health(&self) -> [i16; 2] {
        self.healths().try_into().unwrap()
    }

    /// The Health of every body at the end.
    fn healths(&self) -> Vec<i16> {
        each!(self, IsLeft { health } => health)
    }

    /// One body's Health, Chi, Active Chi and Rage at the start of each turn that it is in the ring.
    fn starts(&self, body: usize) -> Vec<Start> {
        let all = each!(self, Stands { seat, health, chi, active_chi, rage } => {
            (seat.number() == body).then_some(Start { health, chi, active_chi, rage })
        });
        all.into_iter().flatten().collect()
    }

    fn at_starts(&self, body: usize, figure: fn(Start) -> i16) -> Vec<i16> {
        self.starts(body).into_iter().map(figure).collect()
    }

    /// The numbers of the two bodies in each attack.
    fn blows(&self) -> Vec<[usize; 2]> {
        each!(self, RollsDamage { seat } => [seat.number(), seat.foe().number()])
    }

    /// The Health that each has lost.
    fn lost(&self) -> [i16; 2] {
        [0, 1].map(|body| self.starts(body)[0].health - self.health()[body])
    }

    fn rolled(&self) -> Vec<i16> {
        each!(self, RollsDamage { rolled } => rolled)
    }

    fn soaked(&self) -> Vec<i16> {
        each!(self, Soaks { soaked } => soaked)
    }

    /// The AP pools of A and B, turn by turn.
    fn pools(&self) -> Vec<i16> {
        each!(self, Pool { ap } => ap)
    }

    /// Each attack's total, and its defence's.
    fn totals(&self) -> Vec<[i16; 2]> {
        each!(self, Defends { totals } => totals)
    }

    /// The distance after each move that an outcome makes.
    fn shifts(&self) -> Vec<i16> {
        each!(self, Shifts { distance } => distance)
    }

    /// Who was knocked down: `"ab"`.
    fn fallen(&self) -> String {
        each!(self, KnockedDown { seat } => seat.side().letter()).into_iter().collect()
    }

    /// The APs left after each action of a side, holds included.
    fn aps_left(&self, side: Side) -> Vec<i16> {
        let all = each!(self, Acts { seat, ap_left } => (seat.side() == side).then_some(ap_left));
        all.into_iter().flatten().collect()
    }

    /// What outcomes did to a stock: whose, from and to.
    fn changes(&self, wanted: Stock) -> Vec<(Side, i16, i16)> {
        let all = each!(self, Restocks { seat, stock, from, to } => {
            (stock == wanted).then_some((seat.side(), from, to))
        });
        all.into_iter().flatten().collect()
    }

    /// Who took each action, holds included: `"abba"`.
    fn order(&self) -> String {
        let actor = |event: &Event| match event {
            Event::Acts { seat, .. } => Some(seat.side().letter()),
            _ => None,
        };
        self.events.iter().filter_map(actor).collect()
    }
}
