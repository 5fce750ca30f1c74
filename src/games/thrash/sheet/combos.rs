//! Combo maneuvers: several strikes, practised into one action.

use super::Draft;
use super::prices::ItemizedPrice;
use super::repertoire::label_of;
use crate::games::common::section::{Entry, Status};
use crate::games::thrash::build::Purchase;
use crate::games::thrash::catalogue::{Effect, Fit, Kind, Modifier, Role};
use crate::games::thrash::fighter::Fighter;
use crate::games::thrash::tactics::{List, NameError, Namer};
use crate::games::thrash::technique::{Figures, NEVER, Names, SizedEffect, Technique};
use crate::input::{Key, Located, Problem};

const MAX_STRIKES: usize = 30;

/// The two counts by which the book prices a combo: an ordinary one, and a super.
struct Length {
    maneuvers: i32,
    hits: i32,
}

impl Draft<'_> {
    pub(super) fn learn_combos(&mut self, fighter: &mut Fighter) {
        let mut combos: Vec<Technique> = Vec::new();
        for purchase in self.build.maneuvers.iter().filter(|purchase| purchase.combo.is_some()) {
            let combo = self.combo(purchase, fighter).and_then(|combo| {
                let name = &combo.names.own;
                let key = Key::new(&combo.names.own);
                if fighter.techniques.iter().chain(&combos).any(|it| key.matches(&it.names.own)) {
                    let message = format!("the build has `{name}` twice");
                    return Err(purchase.span.problem(message, "keep one, or rename one"));
                }
                Ok(combo)
            });
            combos.extend(self.inputs.accept(combo));
        }
        fighter.techniques.extend(combos);
        fighter.techniques.sort_by_key(|technique| Key::new(&technique.names.own));
    }

    /// Resolves a combo's parts into its strikes, and counts the maneuvers that they name. A rider
    /// is added to the strike that follows it.
    fn strikes(
        &self,
        parts: &[String],
        fighter: &Fighter,
    ) -> Result<(Vec<Technique>, usize), NameError> {
        let namer = Namer { fighter, catalogue: self.catalogue };
        let mut strikes = Vec::new();
        let mut riders = Vec::new();
        let mut named = 0;
        for part in parts {
            let is_rider = !namer.techniques(part, |role| role == Role::Rider)?.is_empty();
            if is_rider && namer.run(part, List::Attack).is_err() {
                riders.push(part);
                continue;
            }
            let (mut moves, times) = namer.run(part, List::Attack).map_err(|fault| NameError {
                message: fault.message.replace("to play in `attack`", "to put in a combo"),
                ..fault
            })?;
            named += times + riders.len();
            for rider in riders.drain(..) {
                moves = namer.ride(&moves, rider)?;
            }
            // A part that names no size means the smallest.
            moves.sort_by_key(|one| fighter.techniques[one.technique].names.size);
            let strike = moves[0].technique(fighter, &self.catalogue.rules);
            if strike.has(Effect::AllAps) {
                let message = format!("`{part}` takes a whole turn, and cannot be in a combo");
                return Err(NameError { message, remedy: "remove it".to_owned() });
            }
            strikes.extend(std::iter::repeat_n(strike, times.min(MAX_STRIKES + 1)));
            strikes.truncate(MAX_STRIKES + 1);
        }
        if !riders.is_empty() || named < 2 || strikes.len() > MAX_STRIKES {
            let message =
                format!("a combo has 2 to {MAX_STRIKES} maneuvers, and ends in an action");
            return Err(NameError { message, remedy: "change its `combo`".to_owned() });
        }
        Ok((strikes, named))
    }

    fn combo(
        &mut self,
        purchase: &Located<Purchase>,
        fighter: &Fighter,
    ) -> Result<Technique, Problem> {
        let rules = &self.catalogue.rules;
        let span = purchase.span;
        let name = label_of(purchase)?.unwrap_or_default();
        let parts = purchase.combo.as_deref().unwrap_or_default();
        let found = self.strikes(parts, fighter);
        let (mut strikes, named) =
            found.map_err(|fault| span.problem(fault.message, fault.remedy))?;
        let fits = |modifier: &Modifier| {
            let any = |kind| strikes.iter().any(|strike| strike.is(kind));
            modifier.maneuvers.is_empty()
                && match modifier.fits {
                    None | Some(Fit::Combo) => true,
                    Some(Fit::Damaging) => any(Kind::Damaging),
                    Some(Fit::Physical) => any(Kind::Damaging) && any(Kind::Physical),
                    Some(Fit::Ranged) => {
                        strikes[0].is(Kind::Ranged) || strikes[0].has_implied_reach
                    }
                }
        };
        let mut modifiers = self.modifiers_of(purchase, &name, fits)?;
        let total =
            |figure: fn(&Technique) -> i16| strikes.iter().map(figure).map(i32::from).sum::<i32>();
        let second_blasts = total(|it| if it.has(Effect::Double) { it.figures.chi } else { 0 });
        let ap = total(|it| it.figures.ap);
        let chi = total(|it| it.figures.chi) + second_blasts;
        let length = self.length(&strikes, named);
        self.pay_for_combo(&name, length, ap, &modifiers, purchase);
        self.note_combo(&name, &strikes, &modifiers, span);

        let is_banned = modifiers.iter().any(|&modifier| self.catalogue.bans(modifier))
            || strikes.iter().any(|strike| strike.needs.contains(&NEVER));
        if is_banned {
            let message =
                format!("{name} has a part that is banned or lacks its weapon, and is never used");
            self.warn(span, message, "drop it, or change that part");
        }
        modifiers.retain(|modifier| modifier.status() == Status::Simulated);
        let rounded_up_ap = (ap * i32::from(rules.combo_ap_percent) + 99) / 100;
        let joined = match (i16::try_from(rounded_up_ap), i16::try_from(chi)) {
            (Ok(ap), Ok(chi)) => self.join(&mut strikes, ap, chi, &modifiers),
            _ => None,
        };
        if joined.is_none() {
            self.refuse_as_too_large(&name, span);
        }
        self.check_reach(&name, &strikes[..1], &modifiers, span);
        for strike in &mut strikes {
            let own = name.clone();
            let notation = name.clone();
            let part = strike.name();
            strike.names = Names {
                own,
                notation,
                way: None,
                size: None,
                part: Some(part),
                ..strike.names.clone()
            };
            strike.riders.clear();
        }
        let mut combo = Technique { is_signature: true, ..strikes.remove(0) };
        combo.needs.extend(is_banned.then_some(NEVER));
        Ok(Technique { rest: strikes, is_reflex: false, is_situational: false, ..combo })
    }

    /// Makes one action of the strikes. The first strike pays the whole price, without debt if any
    /// of them forbids that. Modifiers change every strike's Accuracy, and each other figure only
    /// once. Fails if a figure passes its limit.
    fn join(
        &self,
        strikes: &mut [Technique],
        ap: i16,
        chi: i16,
        modifiers: &[&Modifier],
    ) -> Option<()> {
        strikes.iter_mut().for_each(Technique::remember_figures);
        let forbids_debt = strikes.iter().any(|strike| strike.has(Effect::NoDebt));
        let (first, rest) = strikes.split_first_mut()?;
        if forbids_debt && !first.has(Effect::NoDebt) {
            first.gain(Effect::NoDebt);
        }
        first.figures.ap = ap;
        first.figures.chi = chi;
        let accuracy = first.figures.accuracy;
        self.modify(first, modifiers, 0)?;
        if first.has_implied_reach || modifiers.iter().any(|modifier| modifier.range.is_some()) {
            first.infer_reach();
        }
        first.settle(self.catalogue.rules.min_ap)?;
        let is_super = first.is(Kind::Super);
        // The modifiers' damage goes to the first strike that has any.
        let mut is_damage_pending = first.figures.damage.is_none();
        for strike in rest {
            if is_damage_pending && strike.figures.damage.is_some() {
                let only_damage =
                    |it: &&Modifier| it.damage.as_ref().map(|it| it.roll(self.scope.viewpoint()));
                for damage in modifiers.iter().filter_map(only_damage) {
                    strike.add_once(&Figures { damage: Some(damage), ..Figures::default() })?;
                }
                is_damage_pending = false;
            }
            strike.figures.ap = 0;
            strike.figures.chi = 0;
            strike.figures.accuracy += first.figures.accuracy - accuracy;
            strike
                .figures
                .effects
                .retain(|it| !matches!(it.effect, Effect::AllAps | Effect::NoDebt));
            if is_super {
                strike.gain(Effect::Super);
                strike.gain(Effect::Uncharged);
            }
            strike.settle(0)?;
        }
        Some(())
    }

    /// Counts a combo that names so many maneuvers.
    fn length(&self, strikes: &[Technique], named: usize) -> Length {
        let mut length = Length { maneuvers: named as i32, hits: named as i32 };
        for strike in strikes {
            let more_hits = |it: &SizedEffect| match &it.effect {
                Effect::Hits(hits) => {
                    i32::from(hits.value(self.at_size(it.size, strike.is_psychic)) - 1).max(0)
                }
                effect => i32::from(*effect == Effect::Double),
            };
            let more: i32 = strike.figures.effects.iter().map(more_hits).sum();
            length.hits += more;
            // Each strike of a flurry is bought with APs, as a maneuver of its own would be.
            if strike.names.size.is_some() {
                length.maneuvers += more;
            }
        }
        length
    }

    fn pay_for_combo(
        &mut self,
        name: &str,
        Length { maneuvers, hits }: Length,
        ap: i32,
        modifiers: &[&Modifier],
        purchase: &Located<Purchase>,
    ) {
        let rules = &self.catalogue.rules;
        let span = purchase.span;
        let limit = maneuvers * i32::from(rules.combo_ap_a_strike);
        let mut bill = match modifiers.iter().find_map(|modifier| modifier.strikes_per_cp) {
            Some(strikes) => {
                let cp = (hits + i32::from(strikes) - 1) / i32::from(strikes);
                ItemizedPrice::new(cp, &format!("for {hits} hits"))
            }
            None => {
                if ap > limit {
                    let message =
                        format!("the {ap} base APs of {name} are over the limit of {limit}");
                    self.warn(span, message, "use quicker maneuvers, or more of them");
                }
                let cp = (maneuvers - 1) * i32::from(rules.combo_strike_cp);
                ItemizedPrice::new(cp, &format!("for {maneuvers} maneuvers"))
            }
        };
        for &modifier in modifiers {
            if modifier.reprices.is_some() {
                let message = format!(
                    "{} is for a single maneuver, and {name} is a combo",
                    modifier.name.value
                );
                self.warn(span, message, "drop the modifier");
            }
            bill.add(self.modifier_price(modifier), &modifier.name);
            self.check_requirements(modifier, self.attributes_for_maneuvers(), span);
            self.note_if_idle(modifier);
        }
        bill.at_least(rules.min_maneuver_cp);
        self.pay_bill(name.to_owned(), bill, span);
    }
}
