//! The words of a Thrash build's `[tactics]`: what can be played, and what can be tested.

use super::build::{Lists, Purchase};
use super::catalogue::{Catalogue, Dials};
use super::fighter::{Fighter, Technique};
use crate::input::{Inputs, Key, Located, Problem, Span, suggest};
use crate::systems::section::{Entry, Status};
use crate::tactics::{Condition, Kind, Line, Variable, split_line};

const MOST_LINES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tactics {
    pub attack: Vec<Line<Action, Fact>>,
    pub defend: Vec<Line<Answer, Fact>>,
}

/// What a fighter can do when it is their go. Numbers index the fighter's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Hold,
    Attack(usize),
    Approach,
    Retreat,
    Switch(usize),
}

/// What a fighter can do about an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    Nothing,
    Defend(usize),
    /// Without the move that `defense_moves` allows.
    DefendInPlace(usize),
}

/// Something that a condition can test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Own(BodyFact),
    Foe(BodyFact),
    Distance,
    Turn,
    IncomingKnockdown,
    IncomingGrapple,
    IncomingRanged,
    IncomingDamage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BodyFact {
    Ap,
    Health,
    Chi,
    Rage,
    Down,
    Dizzy,
    Charged,
    Holding,
}

/// The variables of `attack`, or of `defend`.
pub fn variables(is_defending: bool) -> Vec<Variable<Fact>> {
    let of_body = [
        ("ap", Kind::Number, BodyFact::Ap),
        ("health", Kind::Number, BodyFact::Health),
        ("chi", Kind::Number, BodyFact::Chi),
        ("rage", Kind::Number, BodyFact::Rage),
        ("down", Kind::Flag, BodyFact::Down),
        ("dizzy", Kind::Flag, BodyFact::Dizzy),
        ("charged", Kind::Flag, BodyFact::Charged),
        ("holding", Kind::Flag, BodyFact::Holding),
    ];
    let of_fight = [("distance", Kind::Number, Fact::Distance), ("turn", Kind::Number, Fact::Turn)];
    let of_attack = [
        ("incoming.knockdown", Kind::Flag, Fact::IncomingKnockdown),
        ("incoming.grapple", Kind::Flag, Fact::IncomingGrapple),
        ("incoming.ranged", Kind::Flag, Fact::IncomingRanged),
        ("incoming.damage", Kind::Number, Fact::IncomingDamage),
    ];
    let own = of_body.map(|(name, kind, fact)| (name.to_owned(), kind, Fact::Own(fact)));
    let foe = of_body.map(|(name, kind, fact)| (format!("foe.{name}"), kind, Fact::Foe(fact)));
    let rest = of_fight.into_iter().chain(of_attack.into_iter().filter(|_| is_defending));
    let all = own
        .into_iter()
        .chain(foe)
        .chain(rest.map(|(name, kind, fact)| (name.to_owned(), kind, fact)));
    all.map(|(name, kind, meaning)| Variable { name, kind, meaning }).collect()
}

/// Whether a line would take this name for something other than a maneuver.
pub fn is_keyword(name: &str) -> bool {
    ["hold", "approach", "retreat", "none"].contains(&Key::new(name).as_str())
}

impl Action {
    pub fn all(fighter: &Fighter) -> Vec<Action> {
        let attacks = (0..fighter.attacks.len()).map(Action::Attack);
        let switches =
            (0..fighter.stances.len()).filter(|_| fighter.stances.len() > 1).map(Action::Switch);
        [Action::Hold]
            .into_iter()
            .chain(attacks)
            .chain([Action::Approach, Action::Retreat])
            .chain(switches)
            .collect()
    }

    pub fn name(self, fighter: &Fighter) -> String {
        match self {
            Action::Hold => "hold".to_owned(),
            Action::Attack(at) => fighter.attacks[at].technique.name.clone(),
            Action::Approach => "approach".to_owned(),
            Action::Retreat => "retreat".to_owned(),
            Action::Switch(at) => format!("switch to {}", fighter.stances[at].name),
        }
    }

    pub fn technique(self, fighter: &Fighter) -> Option<&Technique> {
        let Action::Attack(at) = self else { return None };
        Some(&fighter.attacks[at].technique)
    }
}

impl Answer {
    pub fn all(fighter: &Fighter) -> Vec<Answer> {
        let defenses = 0..fighter.defenses.len();
        let moving = defenses.clone().map(Answer::Defend);
        [Answer::Nothing]
            .into_iter()
            .chain(moving)
            .chain(defenses.map(Answer::DefendInPlace))
            .collect()
    }

    pub fn name(self, fighter: &Fighter) -> String {
        match self {
            Answer::Nothing => "none".to_owned(),
            Answer::Defend(at) => fighter.defenses[at].technique.name.clone(),
            Answer::DefendInPlace(at) => {
                format!("{} in place", fighter.defenses[at].technique.name)
            }
        }
    }

    pub fn defense(self) -> Option<usize> {
        match self {
            Answer::Nothing => None,
            Answer::Defend(at) | Answer::DefendInPlace(at) => Some(at),
        }
    }

    /// How many hexes it gives up if it works.
    pub fn hexes(self, fighter: &Fighter, rules: &Dials) -> i16 {
        match self {
            Answer::Defend(at) if rules.defense_moves => fighter.defenses[at].technique.hexes,
            _ => 0,
        }
    }
}

/// Something that a line can name.
struct Playable<'a, T> {
    play: T,
    name: String,
    technique: Option<&'a Technique>,
}

pub fn read(
    lists: &Lists,
    fighter: &Fighter,
    catalogue: &Catalogue,
    inputs: &mut Inputs,
) -> Tactics {
    let action = |play: Action| Playable {
        play,
        name: play.name(fighter),
        technique: play.technique(fighter),
    };
    let answer = |play: Answer| {
        let technique = if let Answer::Defend(at) = play {
            Some(&fighter.defenses[at].technique)
        } else {
            None
        };
        Playable { play, name: play.name(fighter), technique }
    };
    let attack = List {
        playable: Action::all(fighter).into_iter().map(action).collect(),
        catalogue,
        is_defend: false,
    };
    let defend = List {
        playable: Answer::all(fighter).into_iter().map(answer).collect(),
        catalogue,
        is_defend: true,
    };
    Tactics {
        attack: attack.read(&lists.attack, inputs),
        defend: defend.read(lists.defend.as_deref().unwrap_or_default(), inputs),
    }
}

struct List<'a, T> {
    playable: Vec<Playable<'a, T>>,
    catalogue: &'a Catalogue,
    is_defend: bool,
}

impl<T: Copy> List<'_, T> {
    fn read(&self, lines: &[Located<String>], inputs: &mut Inputs) -> Vec<Line<T, Fact>> {
        if let Some(line) = lines.get(MOST_LINES) {
            inputs.report(
                line.span.problem(format!("a list has at most {MOST_LINES} lines"), "shorten it"),
            );
            return Vec::new();
        }
        let variables = variables(self.is_defend);
        let read_line = |line: &Located<String>| {
            let (name, condition) = split_line(line, |name| !self.named(name).is_empty());
            let play = inputs.accept(self.find(name, line.span));
            let condition = condition.map_or(Ok(Condition::ALWAYS), |text| {
                Condition::parse(text, line.span, &variables)
            });
            let condition = inputs.accept(condition);
            Some(Line { play: play?, condition: condition? })
        };
        lines.iter().filter_map(read_line).collect()
    }

    /// A maneuver answers to its own name, or else its notation, or else the catalogue's name.
    fn named(&self, name: &str) -> Vec<&Playable<'_, T>> {
        let (key, notation) = (Key::new(name), self.in_catalogue_words(name));
        let closeness = |playable: &Playable<T>| {
            let spelt = playable.technique.zip(notation.as_ref());
            let is_notation =
                spelt.is_some_and(|(technique, notation)| technique.notation == *notation);
            let is_base = spelt.is_some_and(|(technique, notation)| technique.base == *notation);
            [key.matches(&playable.name), is_notation, is_base].iter().position(|&matches| matches)
        };
        let closest = self.playable.iter().filter_map(closeness).min();
        self.playable
            .iter()
            .filter(|playable| closest.is_some() && closeness(playable) == closest)
            .collect()
    }

    fn in_catalogue_words(&self, name: &str) -> Option<String> {
        let purchase = Purchase::parse(name)?;
        let modifiers = purchase.modifiers.iter().map(|name| self.catalogue.modifiers.get(name));
        let maneuver = self.catalogue.maneuvers.get(&purchase.maneuver)?;
        Some(maneuver.notation(&modifiers.collect::<Option<Vec<_>>>()?))
    }

    fn find(&self, name: &str, span: Span) -> Result<T, Problem> {
        let matches = self.named(name);
        if let [only] = matches.as_slice() {
            return Ok(only.play);
        }
        if !matches.is_empty() {
            let versions: Vec<_> = matches.iter().map(|playable| playable.name.as_str()).collect();
            let message = format!("the build has more than one `{name}`");
            return Err(span.problem(message, format!("name one of: {}", versions.join("; "))));
        }
        let list = if self.is_defend { "defend" } else { "attack" };
        let message =
            match self.catalogue.maneuvers.get(name).map(Entry::status).and_then(Status::reason) {
                Some(reason) => format!("`{name}` cannot be played: {reason}"),
                None => format!("the build has no `{name}` to play in `{list}`"),
            };
        let names = self.playable.iter().map(|playable| &playable.name);
        Err(span.problem(message, suggest(name, names.filter(|name| !name.ends_with(" in place")))))
    }
}

/// Warns of a list left out, and of each of the `bought` maneuvers that no line plays.
pub fn warnings(
    lists: &Located<Lists>,
    tactics: &Tactics,
    fighter: &Fighter,
    bought: &[Located<String>],
) -> Vec<Problem> {
    let attacks = (0..fighter.attacks.len())
        .filter(|&at| tactics.attack.iter().all(|line| line.play != Action::Attack(at)))
        .map(|at| &fighter.attacks[at].technique);
    let defenses = (0..fighter.defenses.len())
        .filter(|&at| tactics.defend.iter().all(|line| line.play.defense() != Some(at)))
        .map(|at| &fighter.defenses[at].technique);
    let unplayed = attacks
        .chain(defenses)
        .filter_map(|technique| bought.iter().find(|name| name.value == technique.name));
    let never_played = unplayed.map(|name| {
        name.span.problem(
            format!("{} is bought, but the tactics never play it", name.value),
            "add a line for it, or drop it",
        )
    });
    let no_defend = lists.defend.is_none().then(|| {
        lists.span.problem(
            "the tactics have no `defend`, so the build never defends",
            "write `defend = []` if that is meant",
        )
    });
    never_played.chain(no_defend).collect()
}
