//! From two fighters to the tables and menus of their matchup.

mod offers;
mod readings;
mod sight;

use super::catalogue::Dials;
use super::fight::body::{Body, Offers};
use super::fight::state::{BODIES, Scene, Seat};
use super::fight::{Matchup, Rare};
use super::fighter::{Attack, Fighter, Technique};
use super::tactics::{Action, Answer, Fact, variables};
use crate::batch::{Layout, Row, RowKind};
use crate::lanes::{Divisor, Table};
use crate::systems::Menus;
use crate::systems::notation::Roll;
use crate::tactics::{Line, Menu, Offer, Script, Sight, Steps, Variable};
use offers::Figures;
use sight::sights;

pub fn matchup(fighters: [&Fighter; BODIES], rules: &Dials, menus: Menus) -> Matchup {
    let mut layout = Layout {
        menus: Vec::new(),
        rows: Vec::new(),
        clock: Scene::Turn.slot(),
        largest_figure: 1,
        has_plain_rules: false,
    };
    let bodies = Seat::ALL.map(|me| {
        let (fighter, foe) = (fighters[me.number()], fighters[me.foe().number()]);
        Compiler { me, fighter, foe, rules, menus, layout: &mut layout }.body()
    });
    layout.has_plain_rules = Rare::ALL.iter().all(|&rule| !rule.is_in_play(rules, &bodies));
    Matchup {
        in_play: Rare::ALL.map(|rule| rule.is_in_play(rules, &bodies)),
        rules: rules.clone(),
        bodies,
        layout,
        soak_divisor: Divisor::new(rules.soak_divisor),
        knockdown_divisor: Divisor::new(rules.knockdown_ap_divisor),
    }
}

/// Compiles one body, adding its menus and rows to the layout.
struct Compiler<'a> {
    me: Seat,
    fighter: &'a Fighter,
    foe: &'a Fighter,
    rules: &'a Dials,
    menus: Menus,
    layout: &'a mut Layout,
}

/// One of a body's two menus, before it is compiled.
struct List<'a, T> {
    name: &'static str,
    /// All that the rules allow. The first does nothing.
    possible: Vec<T>,
    lines: &'a [Line<T, Fact>],
    variables: Vec<Variable<Fact>>,
    sight: Sight,
}

impl<'a> Compiler<'a> {
    fn body(mut self) -> Body {
        let fighter = self.fighter;
        let tactics = fighter.tactics.clone().unwrap_or_default();
        // Every maneuver has its row, even one that is never played.
        for attack in &fighter.attacks {
            self.row(&attack.technique.name, RowKind::Attack);
        }
        for guard in &fighter.defenses {
            self.row(&guard.technique.name, RowKind::Defense);
        }
        let [acting, answering] = sights(self.me, fighter, self.foe, self.rules);
        // A defence that would not move anyway needs no second offer that stands still.
        let differs = |answer: &Answer| match *answer {
            Answer::DefendInPlace(at) => Answer::Defend(at).hexes(fighter, self.rules) > 0,
            _ => true,
        };
        let answers = Answer::all(fighter).into_iter().filter(differs).collect();
        let attack = List {
            name: "attack",
            possible: Action::all(fighter),
            lines: &tactics.attack,
            variables: variables(false),
            sight: acting,
        };
        let defend = List {
            name: "defend",
            possible: answers,
            lines: &tactics.defend,
            variables: variables(true),
            sight: answering,
        };
        let (actions, answers) =
            (self.offers(attack, Self::action), self.offers(defend, Self::answer));

        let attack_of = |play: &Action| {
            if let Action::Attack(at) = *play { Some(&fighter.attacks[at]) } else { None }
        };
        let attacks: Vec<Option<&Attack>> = actions.plays.iter().map(attack_of).collect();
        let damage = |of: fn(&Roll) -> i16| -> Table {
            let figure = |attack: &Attack| Some(of(attack.damage.as_ref()?) + attack.damage_bonus);
            attacks.iter().map(|attack| attack.and_then(figure).unwrap_or(0)).collect()
        };
        let rules = self.rules;
        let hardest_hit =
            (damage(Roll::highest).most() + rules.charged_damage).max(rules.min_damage);
        let longest_walk = fighter.agility.min(rules.arena) * fighter.step_ap;
        let figures = [hardest_hit, rules.soak_floor, longest_walk, rules.min_ap];
        self.layout.largest_figure = figures.into_iter().fold(self.layout.largest_figure, i16::max);

        let foe_lines = self.foe.tactics.iter().flat_map(|tactics| &tactics.defend);
        let foe_looks_at_damage = self.menus == Menus::Full
            || foe_lines.into_iter().any(|line| line.condition.mentions(Fact::IncomingDamage));
        let stance_of = |play: &Action| if let Action::Switch(at) = *play { at as i16 } else { 0 };
        Body {
            fighter: fighter.clone(),
            range: attacks.iter().map(|attack| attack.map_or(0, |attack| attack.range)).collect(),
            stance: actions.plays.iter().map(stance_of).collect(),
            first_die: die_column(&attacks, 0),
            more_dice: (1..)
                .map(|nth| die_column(&attacks, nth))
                .take_while(|sides| sides.most() > 0)
                .collect(),
            flat_damage: damage(|roll| roll.flat),
            mean_damage: foe_looks_at_damage.then(|| damage(Roll::mean)),
            actions,
            answers,
        }
    }

    fn offers<T: Copy + Ord>(
        &mut self,
        list: List<T>,
        describe: fn(&Self, T) -> Figures<'a>,
    ) -> Offers<T> {
        let List { name, possible: mut plays, lines, variables, sight } = list;
        if self.menus == Menus::Scripted {
            plays.truncate(1);
        }
        plays.extend(lines.iter().map(|line| line.play));
        plays.sort();
        plays.dedup();
        let figures: Vec<Figures> = plays.iter().map(|&play| describe(self, play)).collect();
        let offer = |figures: &Figures| Offer {
            name: figures.name.clone(),
            family: figures.family,
            needs: figures.needs.clone(),
            ap: figures.ap,
            chi: figures.technique.map_or(0, |technique| technique.chi),
            row: figures.row.as_ref().map(|name| self.row(name, RowKind::Other)),
        };
        let offers: Vec<Offer> = figures.iter().map(offer).collect();
        let bind = |line: &Line<T, Fact>| {
            let offer = plays.iter().position(|&play| play == line.play).unwrap_or(0);
            (offer, line.condition.bind(&|fact| self.read(fact)))
        };
        let script = Script::new(&lines.iter().map(bind).collect::<Vec<_>>(), &offers);
        let variables = variables
            .into_iter()
            .map(|variable| (variable.name, self.read(variable.meaning)))
            .collect();
        let (side, steps) = (self.me.side(), Steps::new(&offers));
        self.layout.menus.push(Menu { name, side, offers, script, variables, sight, steps });

        let column =
            |figure: &dyn Fn(&Figures) -> i16| figures.iter().map(figure).collect::<Table>();
        let roll = |stance: usize, technique: &Technique| {
            let penalty = if technique.barred[stance] { self.rules.barred_penalty } else { 0 };
            self.fighter.stances[stance].skill + technique.accuracy - penalty
        };
        let rolls_in = |stance| {
            column(&|offer| offer.technique.map_or(0, |technique| roll(stance, technique)))
        };
        Offers {
            menu: self.layout.menus.len() - 1,
            plays,
            tags: column(&|offer| offer.tags),
            any_tags: figures.iter().fold(0, |any, offer| any | offer.tags),
            ap: column(&|offer| offer.ap),
            chi: column(&|offer| offer.technique.map_or(0, |technique| technique.chi)),
            hexes: column(&|offer| offer.hexes),
            roll: rolls_in(0),
            other_rolls: (1..self.fighter.stances.len()).map(rolls_in).collect(),
        }
    }

    /// Finds a row, or adds it as this kind.
    fn row(&mut self, name: &str, kind: RowKind) -> usize {
        let rows = &mut self.layout.rows;
        rows.iter().position(|row| row.side == self.me.side() && row.name == name).unwrap_or_else(
            || {
                rows.push(Row { side: self.me.side(), name: name.to_owned(), kind });
                rows.len() - 1
            },
        )
    }
}

fn die_column(attacks: &[Option<&Attack>], nth: usize) -> Table {
    let sides = |attack: &Attack| attack.damage.as_ref()?.each_die().nth(nth);
    attacks.iter().map(|attack| attack.and_then(sides).unwrap_or(0)).collect()
}
