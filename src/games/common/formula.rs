//! Figures that depend on the fighter: `1d6 + focus/2`, `die + foe.strength`.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use crate::games::common::notation::{MAX_DICE, Roll, signed_terms};
use crate::input::{Key, Located, MAX_NUMBER, Span, described_as};

const MAX_VARIABLES: usize = 16;

/// A sum of dice, numbers and variables.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Located<String>")]
pub struct Formula {
    text: Located<String>,
    fixed: Roll,
    terms: Vec<Summand>,
}
described_as!(Formula: |generator| generator.subschema_for::<super::schema::AmountSchema>());

/// One variable in a formula, with its scale: `factor * name / divisor`, rounded down.
#[derive(Clone, Debug, PartialEq)]
struct Summand {
    factor: i16,
    name: String,
    divisor: i16,
}

/// A variable that has its value only once the fight is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Live {
    /// The game's die, with the penalties of the roller's conditions.
    Die,
    FoeDie,
    /// How far the last test's roll was above its target.
    Margin,
    /// The damage of the last blow, before and after the soak.
    Rolled,
    Taken,
    /// Active Chi in points, and not as a percentage.
    ActiveChi,
    FoeActiveChi,
    FoeHealth,
}

impl Live {
    pub const NAMES: [(&str, Live); 8] = [
        ("die", Live::Die),
        ("foe.die", Live::FoeDie),
        ("margin", Live::Margin),
        ("rolled", Live::Rolled),
        ("taken", Live::Taken),
        ("activechi", Live::ActiveChi),
        ("foe.activechi", Live::FoeActiveChi),
        ("foe.health", Live::FoeHealth),
    ];

    pub fn named(name: &str) -> Option<Live> {
        Live::NAMES.into_iter().find(|(known, _)| *known == name).map(|(_, live)| live)
    }
}

/// A formula in which everything that the sheets know has been worked out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Amount {
    pub roll: Roll,
    /// The variables that are left for the fight, each with its factor.
    pub live: Vec<(i16, Live)>,
}

/// The variables of one fighter. Any trait that it lacks is 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scope {
    values: BTreeMap<Key, i16>,
    /// What takes a variable's place, from a viewpoint that has `stands_in`.
    stand_ins: BTreeMap<Key, i16>,
    pub default_duration: Roll,
}

impl Scope {
    /// The variables that are neither attributes, traits nor dials.
    pub const OTHERS: [&str; 9] = [
        "style",
        "base_ap",
        "base_chi",
        "base_health",
        "companion_chi",
        "armor",
        "unarmed",
        "size",
        "default_duration",
    ];

    pub fn set(&mut self, name: &str, value: i16) {
        self.values.insert(Key::new(name), value);
    }

    pub fn stand_in(&mut self, name: &str, value: i16) {
        self.stand_ins.insert(Key::new(name), value);
    }

    pub fn get(&self, name: &str) -> i16 {
        self.values.get(&Key::new(name)).copied().unwrap_or(0)
    }

    pub fn has(&self, name: &str) -> bool {
        self.values.contains_key(&Key::new(name))
    }

    pub fn viewpoint(&self) -> Viewpoint<'_> {
        Viewpoint { own: self, foe: self, size: 0, range: 0, stands_in: false }
    }
}

/// All that a formula is worked out from: the two fighters, and the maneuver's size and range.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub own: &'a Scope,
    pub foe: &'a Scope,
    pub size: i16,
    pub range: i16,
    /// Whether the fighter's stand-ins take the place of their variables.
    pub stands_in: bool,
}

impl Viewpoint<'_> {
    pub fn get(&self, name: &str) -> i16 {
        match (name, name.strip_prefix("foe.")) {
            ("size", _) => self.size,
            ("range", _) => self.range,
            (_, Some(name)) => self.foe.get(name),
            _ if !self.stands_in => self.own.get(name),
            _ => self.own.stand_ins.get(&Key::new(name)).copied().unwrap_or(self.own.get(name)),
        }
    }
}

impl Formula {
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().map(|term| term.name.as_str())
    }

    /// Gives the factor and the divisor of each term that uses this variable.
    pub fn scales_of(&self, name: &str) -> impl Iterator<Item = (i16, i16)> {
        let name = Key::new(name);
        let terms = self.terms.iter().filter(move |term| term.name == name.as_str());
        terms.map(|term| (term.factor, term.divisor))
    }

    /// The formula as a replay tells it, such as `1d10 + the foe's Will`. `die` is the game's die.
    pub fn in_words(&self, die: i16) -> String {
        let capitalized = |word: &str| {
            let mut letters = word.chars();
            letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters)
                .collect::<String>()
        };
        let name = |name: &str| match (name.strip_prefix("foe."), name) {
            (Some("die"), _) | (_, "die") => format!("1d{die}"),
            (_, "margin") => "the margin of success".to_owned(),
            (_, "rolled" | "taken") => format!("the damage {name}"),
            (_, "default_duration") => "the usual duration".to_owned(),
            (of_foe, _) => {
                let words = of_foe.unwrap_or(name).split('_').map(capitalized);
                let whose = if of_foe.is_some() { "the foe's " } else { "" };
                whose.to_owned() + &Vec::from_iter(words).join(" ")
            }
        };
        let text = self.to_string();
        let terms = signed_terms(&text).unwrap_or_default().into_iter().map(|(is_taken, term)| {
            let (factor, rest) = term.split_once('*').unwrap_or(("", &term));
            let (variable, divisor) = rest.split_once('/').unwrap_or((rest, ""));
            let is_name = Roll::try_from(variable.to_owned()).is_err();
            let words = if is_name { name(variable) } else { variable.to_owned() };
            let words = if factor.is_empty() { words } else { format!("{factor} times {words}") };
            let words = match divisor {
                "" => words,
                "2" => format!("half of {words}"),
                _ => format!("{words} divided by {divisor}"),
            };
            format!(" {} {words}", if is_taken { '-' } else { '+' })
        });
        terms.collect::<String>().trim_start_matches(" +").trim().to_owned()
    }

    /// Where it was written.
    pub fn span(&self) -> Span {
        self.text.span
    }

    pub fn names(&self, variable: &str) -> bool {
        let key = Key::new(variable);
        self.variables().any(|name| key.matches(name))
    }

    /// The value of a formula that has no dice and no live variables, however large it is.
    pub fn exact_value(&self, viewpoint: Viewpoint) -> i64 {
        let terms = self.terms.iter().map(|term| term.value(viewpoint));
        i64::from(self.fixed.flat) + terms.sum::<i64>()
    }

    pub fn has_dice(&self) -> bool {
        !self.fixed.dice.is_empty() || self.terms.iter().any(Summand::is_duration)
    }

    /// Works out all but the live variables. The flat part is clamped to ±9,999.
    pub fn amount(&self, viewpoint: Viewpoint) -> Amount {
        let mut roll = self.fixed.clone();
        let mut live = Vec::new();
        let mut flat = i64::from(std::mem::take(&mut roll.flat));
        for term in &self.terms {
            if let Some(variable) = Live::named(&term.name) {
                live.push((term.factor, variable));
            } else if term.is_duration() {
                let duration = &viewpoint.own.default_duration;
                roll.dice.extend(&duration.dice);
                flat += i64::from(duration.flat);
            } else {
                flat += term.value(viewpoint);
            }
        }
        roll.flat = flat.clamp((-MAX_NUMBER).into(), MAX_NUMBER.into()) as i16;
        Amount { roll, live }
    }

    pub fn roll(&self, viewpoint: Viewpoint) -> Roll {
        self.amount(viewpoint).roll
    }

    /// Twice a formula that has no dice. Its terms are doubled before they are rounded down.
    pub fn doubled(&self) -> Formula {
        let mut doubled = self.clone();
        doubled.fixed.flat *= 2;
        doubled.terms.iter_mut().for_each(|term| term.factor *= 2);
        doubled.text.value = format!("2 × ({self})");
        doubled
    }

    /// Works out a formula that has no dice.
    pub fn value(&self, viewpoint: Viewpoint) -> i16 {
        self.roll(viewpoint).flat
    }
}

impl Summand {
    fn parse(is_taken: bool, text: &str) -> Option<Summand> {
        let number = |text: &str| text.parse().ok().filter(|n| (1..=999).contains(n));
        let (factor, rest) = text.split_once('*').unwrap_or(("1", text));
        let (name, divisor) = rest.split_once('/').unwrap_or((rest, "1"));
        let factor: i16 = number(factor)?;
        let factor = if is_taken { -factor } else { factor };
        let term =
            Summand { factor, name: Key::new(name).as_str().to_owned(), divisor: number(divisor)? };
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '.'));
        let is_whole = term.divisor == 1 || Live::named(&term.name).is_none();
        let is_alone = (term.factor, term.divisor) == (1, 1) || !term.is_duration();
        (is_word && is_whole && is_alone).then_some(term)
    }

    /// It is rounded down before it is added or taken away, even if its variable is negative.
    fn value(&self, viewpoint: Viewpoint) -> i64 {
        let product = i64::from(self.factor.abs()) * i64::from(viewpoint.get(&self.name));
        i64::from(self.factor.signum()) * product.div_euclid(self.divisor.into())
    }

    fn is_duration(&self) -> bool {
        self.name == "defaultduration"
    }
}

impl TryFrom<String> for Formula {
    type Error = String;

    fn try_from(text: String) -> Result<Formula, String> {
        Formula::try_from(Located { value: text, span: Span::default() })
    }
}

impl TryFrom<Located<String>> for Formula {
    type Error = String;

    fn try_from(text: Located<String>) -> Result<Formula, String> {
        let add = |(fixed, mut terms): (Roll, Vec<Summand>), (is_taken, term): (bool, String)| {
            match Roll::try_from(format!("{}{term}", if is_taken { "-" } else { "" })) {
                Ok(roll) => Some((fixed.plus(&roll)?, terms)),
                Err(_) => {
                    terms.push(Summand::parse(is_taken, &term)?);
                    (terms.len() <= MAX_VARIABLES).then_some((fixed, terms))
                }
            }
        };
        match signed_terms(&text)?.into_iter().try_fold(Default::default(), add) {
            Some((fixed, terms)) => Ok(Formula { text, fixed, terms }),
            None => Err(format!(
                "`{}` is not a roll or a formula; write it like `2d6+1` or `focus/2 + 2`, with \
                 at most {MAX_DICE} dice of at most {MAX_DICE} sides, and a flat part within ±{MAX_NUMBER}",
                text.value
            )),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.terms.is_empty() { self.fixed.fmt(f) } else { f.write_str(&self.text) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_are_scaled_and_rounded_down_one_by_one() {
        let mut own = Scope::default();
        let mut foe = Scope::default();
        own.set("Vital Points", 7);
        foe.set("will", 5);
        let formula =
            Formula::try_from("2d6 + 3*vital_points/2 - foe.will/2 + 1 - 2*margin".to_owned());
        let amount = formula.unwrap().amount(Viewpoint { foe: &foe, ..own.viewpoint() });
        assert_eq!(amount.roll.to_string(), "2d6+9");
        assert_eq!(amount.live, [(-2, Live::Margin)]);
    }

    #[test]
    fn a_replay_tells_a_formula_in_words() {
        let formula = Formula::try_from("die + negative_chi/2 - 2*foe.will + 1d6".to_owned());
        let words = "1d10 + half of Negative Chi - 2 times the foe's Will + 1d6";
        assert_eq!(formula.unwrap().in_words(10), words);
    }

    #[test]
    fn a_negative_variable_rounds_down_too() {
        let mut own = Scope::default();
        own.set("bonus", -3);
        // −3/2 is −1.5, which rounds down to −2.
        for (text, value) in [("bonus/2", -2), ("10 - bonus/2", 12), ("3*bonus/2", -5)] {
            let formula = Formula::try_from(text.to_owned()).unwrap();
            assert_eq!(formula.value(own.viewpoint()), value, "{text}");
        }
    }

    #[test]
    fn a_space_does_not_join_two_numbers() {
        for text in ["focus/2 1", "1 2*focus", "focus + 1d6 2"] {
            let error = Formula::try_from(text.to_owned()).unwrap_err();
            assert!(error.contains("only a space between them"), "{text}: {error}");
        }
        assert!(Formula::try_from("2 * vital points / 3 + 1".to_owned()).is_ok());
    }

    #[test]
    fn what_cannot_be_worked_out_is_refused() {
        for text in ["", "focus/0", "focus*2", "2*", "margin/2", "-1d6", "2*default_duration"] {
            assert!(Formula::try_from(text.to_owned()).is_err(), "{text}");
        }
    }
}
