//! Compiles two fighters into a [`Duel`]: their offers and their menus.

use std::cell::RefCell;

use super::bout::{self, Duel, Duelist};
use super::catalogue::Catalogue;
use super::sheet::{Fighter, Known};
use super::tactics::{Clause, Fact, List, Whose};
use super::{DuelGame, DuelManeuver, FightStats, observation};
use crate::ai::{DecisionPoint, ObservationSpec};
use crate::engine::{Attribution, Gauge, Gauges, Layout, Row, RowCost, RowKind};
use crate::games::common::formula::{Formula, Viewpoint};
use crate::games::common::section::Entry;
use crate::input::Key;
use crate::tactics::{Line, Menu, Offer, Predicate, Reading, Side, Slot, Strikes, ValueKind};

/// The limit on any figure of a fighter, so that the product of two fits in 16 bits.
pub const MAX_FIGURE: i16 = 150;
/// The row in which a fighter is credited with the harm that the foe does to themselves.
const MISHAPS: &str = "the foe's mishaps";

/// One way to use a maneuver, with its figures for one fighter against one foe.
pub struct Offered<G: DuelGame> {
    pub entry: G::Maneuver,
    pub figures: G::Figures,
    pub name: String,
    /// The offer's name, spelt with each of the maneuver's aliases.
    pub spellings: Vec<Key>,
    /// The list that it is chosen from. A passive maneuver has none.
    pub list: Option<List>,
    /// Its place on its menu. Places start at 1, since 0 is to do nothing.
    pub number: usize,
    /// Its row in the tally.
    pub row: usize,
    pub usable: Predicate,
    /// A line of the build's tactics plays it.
    pub is_scripted: bool,
    pub(super) known: Known,
    pub(super) effect_bits: u64,
}

/// A formula's value. A build that takes one past the limit is refused, and is compiled only to find
/// its other faults.
pub fn figure(formula: &Formula, viewpoint: Viewpoint) -> i16 {
    formula.value(viewpoint).clamp(-MAX_FIGURE, MAX_FIGURE)
}

/// The highest value among the formulas, or 0 if there are none.
pub fn best(formulas: &[Formula], viewpoint: Viewpoint) -> i16 {
    formulas.iter().map(|formula| figure(formula, viewpoint)).max().unwrap_or(0)
}

/// What the formulas of one of the first fighter's maneuvers see.
pub fn viewpoint<F>([own, foe]: [&Fighter<F>; 2], known: Known) -> Viewpoint<'_> {
    Viewpoint { foe: &foe.scope, size: known.size.unwrap_or(0), ..own.scope.viewpoint() }
}

/// The first fighter's offers against the second, by list, and then their passive maneuvers.
pub fn offers<G: DuelGame>(
    [own, foe]: [&Fighter<G::Fighter>; 2],
    catalogue: &Catalogue<G>,
) -> (Vec<Vec<Offered<G>>>, Vec<Offered<G>>) {
    let mut lists = Vec::from_iter(G::LISTS.iter().map(|_| Vec::new()));
    let mut always = Vec::new();
    for &known in &own.known {
        let way = &catalogue.moves[known.number];
        let size = known.size.map(|size| format!(" {size}")).unwrap_or_default();
        let viewpoint = viewpoint([own, foe], known);
        let spelt = |name: &String| format!("{name}{}{size}", way.suffix);
        let offers: &mut Vec<Offered<G>> = way.list.map_or(&mut always, |list| &mut lists[list.0]);
        offers.push(Offered {
            figures: G::figures(&own.own, &way.entry, viewpoint, &catalogue.rules),
            entry: way.entry.value.clone(),
            name: spelt(way.entry.name()),
            spellings: way.entry.aliases().iter().map(|alias| Key::new(&spelt(alias))).collect(),
            list: way.list,
            number: offers.len() + 1,
            row: 0,
            usable: Predicate::constant(true),
            is_scripted: way.list.zip(own.tactics.as_ref()).is_some_and(|(list, tactics)| {
                tactics[list.0].iter().any(|line| line.play == offers.len() + 1)
            }),
            known,
            effect_bits: way.entry.effect_bits(),
        });
    }
    (lists, always)
}

/// A duel as one fighter sees it. It builds the predicates that say when an offer is usable.
pub struct FighterView<'a, G: DuelGame> {
    pub rules: &'a G::Dials,
    pub fighter: &'a G::Fighter,
    me: Side,
    /// Each side's `attack` list.
    actions: [&'a [Offered<G>]; 2],
}

impl<G: DuelGame> FighterView<'_, G> {
    /// Holds while the fighter's stat is at least `min`.
    pub fn at_least(&self, stat: G::Stat, min: i16) -> Predicate {
        Predicate::AtLeast(bout::slot::<G>(self.me, stat.number()), min)
    }

    /// Holds while the fighter's stat is above 0.
    pub fn is(&self, stat: G::Stat) -> Predicate {
        self.at_least(stat, 1)
    }

    /// Holds while the foe's stat is above 0.
    pub fn foe_is(&self, stat: G::Stat) -> Predicate {
        Predicate::AtLeast(bout::slot::<G>(self.me.other(), stat.number()), 1)
    }

    /// Holds while the fighter is playing an action that passes the test.
    pub fn playing(&self, is_wanted: impl Fn(&Offered<G>) -> bool) -> Predicate {
        self.action(self.me, is_wanted)
    }

    /// Holds while the foe is playing an action that passes the test.
    pub fn incoming(&self, is_wanted: impl Fn(&Offered<G>) -> bool) -> Predicate {
        self.action(self.me.other(), is_wanted)
    }

    fn action(&self, side: Side, is_wanted: impl Fn(&Offered<G>) -> bool) -> Predicate {
        let marks = self.actions[side as usize].iter().map(is_wanted);
        Predicate::among(playing::<G>(side), [false].into_iter().chain(marks))
    }

    fn bind(&self, clause: &Clause) -> Predicate {
        clause.bind(&|fact| self.read(fact))
    }

    /// Gives each line's offer and the condition for playing it. See [`DuelGame::gives_way`].
    fn script(
        &self,
        lines: &[Line<usize, Fact>],
        offers: &[Offered<G>],
    ) -> Vec<(usize, Predicate)> {
        let offer = |line: &Line<usize, Fact>| offers.get(line.play.checked_sub(1)?);
        let bind = |(at, line): (usize, &Line<usize, Fact>)| {
            let tested = RefCell::new(Vec::new());
            let condition = line.condition.bind(&|fact| {
                tested.borrow_mut().push(fact);
                self.read(fact)
            });
            let waits = lines[at + 1..].iter().filter_map(|later| {
                let stat = G::gives_way(offer(line)?, offer(later)?)?;
                let plays = [offer(later)?.usable.clone(), self.bind(&later.condition)];
                let is_tested = tested.borrow().contains(&Fact::Stat(Whose::Own, stat.number()));
                (!is_tested).then(|| !Predicate::all(plays))
            });
            (line.play, Predicate::all([condition].into_iter().chain(waits)))
        };
        lines.iter().enumerate().map(bind).collect()
    }

    fn read(&self, fact: Fact) -> Reading {
        let side = |whose| match whose {
            Whose::Own => self.me,
            Whose::Foes => self.me.other(),
        };
        match fact {
            Fact::Turn => Reading::Number(bout::TURN),
            Fact::Stat(whose, stat) if G::Stat::ALL[stat].1 == (0..=1) => {
                Reading::Flag(Predicate::AtLeast(bout::slot::<G>(side(whose), stat), 1))
            }
            Fact::Stat(whose, stat) => Reading::Number(bout::slot::<G>(side(whose), stat)),
            Fact::ActionIs(whose, kind) => {
                Reading::Flag(self.action(side(whose), G::KINDS[kind].1))
            }
            Fact::Action(whose) => {
                let names = |it: &Offered<G>| {
                    [vec![Key::new(&it.name), Key::new(it.entry.name())], it.spellings.clone()]
                        .concat()
                };
                let names = self.actions[side(whose) as usize].iter().map(names);
                Reading::Name(
                    playing::<G>(side(whose)),
                    [Vec::new()].into_iter().chain(names).collect(),
                )
            }
        }
    }
}

fn playing<G: DuelGame>(side: Side) -> Slot {
    bout::slot::<G>(side, G::Stat::PLAYING.number())
}

/// Compiles the matchup of two fighters, side A first.
pub fn duel<G: DuelGame>(fighters: [&Fighter<G::Fighter>; 2], catalogue: &Catalogue<G>) -> Duel<G> {
    let mut layout = Layout {
        points: Vec::new(),
        rows: Vec::new(),
        attributions: Vec::new(),
        slots: bout::SLOTS,
        clock: bout::TURN,
        gauges: Default::default(),
        largest_figure: 1,
        is_plain: false,
        narrow_turns: 0,
    };
    let offers_of =
        |side: Side| offers([fighters[side as usize], fighters[side.other() as usize]], catalogue);
    let listed = Side::BOTH.map(offers_of);
    let duelists = Side::BOTH.map(|me| {
        let fighter = fighters[me as usize];
        let rules = &catalogue.rules.value;
        let actions = listed.each_ref().map(|(lists, _)| lists[List::ATTACK.0].as_slice());
        let view = FighterView { rules, fighter: &fighter.own, me, actions };
        let (mut lists, mut always) = offers_of(me);
        for offered in lists.iter_mut().flatten().chain(&mut always) {
            let needs = view.bind(&catalogue.moves[offered.known.number].needs);
            offered.usable = Predicate::all([needs, G::usable(offered, &view)]);
            if offered.list.is_some() {
                offered.row = row(&mut layout.rows, me, offered.entry.name(), row_kind(offered));
            }
        }
        for (list, offers) in lists.iter().enumerate() {
            let menu = menu(List(list), offers, fighter, &view, catalogue);
            layout.points.push(DecisionPoint::new(menu, ObservationSpec::default()));
            layout.attributions.push(
                [Attribution::default()]
                    .into_iter()
                    .chain(offers.iter().map(attribution))
                    .collect(),
            );
        }
        let mut start = G::start(&fighter.own, rules);
        start.push((G::Stat::HEALTH, fighter.health));
        let mishaps = row(&mut layout.rows, me, MISHAPS, RowKind::Other);
        let name = fighter.name.clone();
        let health = fighter.health;
        let is_free = |it: &Offered<G>| it.entry.common().actions == 0;
        let has_free_offer = lists.iter().map(|offers| offers.iter().any(is_free)).collect();
        Duelist {
            name,
            health,
            fighter: fighter.own.clone(),
            lists,
            has_free_offer,
            always,
            start,
            mishaps,
        }
    });
    for point in layout.points.iter_mut().filter(|it| it.menu.offers.len() > 1) {
        point.observation = observation::of(point.menu.side, &duelists, &catalogue.rules.value);
    }
    layout.gauges = Side::BOTH.map(|side| gauges(side, &duelists[side as usize]));
    Duel { rules: catalogue.rules.value.clone(), duelists, layout }
}

fn gauges<G: DuelGame>(side: Side, duelist: &Duelist<G>) -> Gauges {
    let slot = |stat: G::Stat| bout::slot::<G>(side, stat.number());
    let gauge = |&(stat, name): &(G::Stat, &'static str)| {
        let start = duelist.start.iter().find(|(it, _)| it.number() == stat.number());
        Gauge { name, slots: vec![slot(stat)], full: start.map_or(0, |&(_, full)| full.into()) }
    };
    let condition =
        |&(stat, name): &(_, &str)| (name.to_owned(), Predicate::AtLeast(slot(stat), 1));
    Gauges {
        conditions: G::CONDITIONS.iter().map(condition).collect(),
        health: gauge(&(G::Stat::HEALTH, "Health")),
        reserves: G::RESERVES.iter().map(gauge).collect(),
    }
}

fn row_kind<G: DuelGame>(offered: &Offered<G>) -> RowKind {
    let (_, is_attack) = G::KINDS[0];
    if offered.list == Some(List::DEFEND) {
        RowKind::Defense
    } else if is_attack(offered) {
        RowKind::Attack
    } else {
        RowKind::Other
    }
}

/// Finds a row of the tally, or adds it as this kind.
fn row(rows: &mut Vec<Row>, side: Side, name: &str, kind: RowKind) -> usize {
    rows.iter().position(|row| row.side == side && row.name == name).unwrap_or_else(|| {
        rows.push(Row { side, member: None, name: name.to_owned(), kind });
        rows.len() - 1
    })
}

fn attribution<G: DuelGame>(offered: &Offered<G>) -> Attribution {
    let main = RowCost { row: offered.row, ap: offered.entry.common().actions, chi: 0 };
    Attribution { main, ..Attribution::default() }
}

fn menu<G: DuelGame>(
    list: List,
    offers: &[Offered<G>],
    fighter: &Fighter<G::Fighter>,
    view: &FighterView<G>,
    catalogue: &Catalogue<G>,
) -> Menu {
    let offer = |offered: &Offered<G>| {
        let first = |is_alike: &dyn Fn(&Offered<G>) -> bool| {
            1 + offers.iter().position(is_alike).unwrap_or(0) as u16
        };
        let category = first(&|it| it.entry.common().category == offered.entry.common().category);
        let maneuver = first(&|it| it.row == offered.row);
        let is_attack = list == List::ATTACK && row_kind(offered) == RowKind::Attack;
        Offer {
            name: offered.name.clone(),
            plain_use_of: Some(offered.entry.name().value.clone()),
            path: [category, maneuver, offered.known.number as u16, 0, 0],
            needs: offered.usable.clone().into_parts(),
            is_last_resort: false,
            strikes: Strikes::count(is_attack.then_some(offered.known.is_signature)),
        }
    };
    let pass = Offer { name: list.pass().to_owned(), ..Offer::default() };
    let lines = fighter.tactics.as_ref().map_or(&[][..], |tactics| &tactics[list.0]);
    let lines = view.script(lines, offers);
    let variables = catalogue.variables.iter().filter(|variable| variable.kind != ValueKind::Name);
    let variables = variables.map(|variable| (variable.name.clone(), view.read(variable.meaning)));
    Menu {
        variables: variables
            .filter(|(_, it)| !matches!(it, Reading::Flag(test) if test.is_constant()))
            .collect(),
        ..Menu::new(
            G::LISTS[list.0],
            view.me,
            [pass].into_iter().chain(offers.iter().map(offer)).collect(),
            &lines,
        )
    }
}
