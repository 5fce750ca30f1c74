//! The notes on a sheet that let a report show how two builds differ.

use super::Draft;
use super::repertoire::KnownManeuver;
use super::traits::OwnedTrait;
use crate::games::Topic;
use crate::games::thrash::attributes::Attribute;
use crate::games::thrash::catalogue::Modifier;
use crate::games::thrash::fighter::Fighter;
use crate::games::thrash::technique::Technique;
use crate::input::Span;

impl Draft<'_> {
    pub(super) fn note_styles(&mut self, fighter: &Fighter) {
        for studied in &self.styles {
            let name = &studied.style.name.value;
            self.sheet.note(Topic::Style, name, studied.level);
            if let Some(category) = studied.favoured {
                self.sheet.note(Topic::Choice, format!("{name}'s discount"), category.key());
            }
        }
        if self.fighting_styles().len() > 1 {
            self.sheet.note(Topic::Choice, "Style in use", &fighter.stances[0].name);
        }
    }

    pub(super) fn note_strength(&mut self) {
        if let Some(split) = &self.build.split_strength {
            let halves = format!("upper {}, lower {}", split.upper, split.lower);
            self.sheet.note(Topic::Choice, "Split Strength", halves);
            // The sheet's Strength has its bonuses, and so do its halves.
            let bonus = self.attributes.strength - self.build.attributes.strength;
            self.sheet.attributes[Attribute::Strength as usize].split =
                Some([split.upper + bonus, split.lower + bonus]);
        }
    }

    /// Notes a trait. `name` includes its subject, as in `Elemental: Fire`.
    pub(super) fn note_trait(&mut self, topic: Topic, name: &str, owned: OwnedTrait) {
        match topic {
            Topic::Race => self.sheet.note(topic, "Race", name),
            _ if owned.entry.levels => self.sheet.note(topic, name, owned.level),
            _ => self.sheet.note(topic, name, "yes"),
        }
    }

    /// Notes a maneuver's price, and also its notation if the player has renamed it.
    pub(super) fn note_maneuver(&mut self, learned: &KnownManeuver) {
        self.note_price(&learned.name(), learned.listed);
        if learned.maneuver.basic && learned.listed.is_none() {
            self.sheet.basic_maneuvers.push(learned.name());
        }
        if learned.name() != learned.notation() {
            self.sheet.note(Topic::Maneuver, learned.name(), learned.notation());
        }
    }

    pub(super) fn note_combo(
        &mut self,
        name: &str,
        strikes: &[Technique],
        modifiers: &[&Modifier],
        span: Span,
    ) {
        self.note_price(name, Some(span));
        let strikes: Vec<String> = strikes.iter().map(Technique::name).collect();
        self.sheet.note(Topic::Maneuver, name, strikes.join(" then "));
        let mut modifiers: Vec<&str> = modifiers.iter().map(|it| it.name.as_str()).collect();
        modifiers.sort();
        if !modifiers.is_empty() {
            self.sheet.note(Topic::Maneuver, name, format!("with {}", modifiers.join(" and ")));
        }
    }

    fn note_price(&mut self, name: &str, listed: Option<Span>) {
        let cost = self.bought.iter().find(|cost| Some(cost.span) == listed && cost.name == name);
        let price = match cost.map_or(0, |cost| cost.cp) {
            0 => "free".to_owned(),
            cp => format!("{cp} CP"),
        };
        self.sheet.note(Topic::Maneuver, name, price);
    }
}
