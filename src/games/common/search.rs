//! Random legal builds, and mutations of them, for the evolutionary search of `optimize`.
//!
//! A build is legal if `check --strict` passes it and it is within the [`Limits`]. A game's
//! [`SearchSpace`] only proposes builds: this module repairs or rejects those that are not legal.

use super::section::{Entry, Status};
use super::sheet::{Sheet, Topic};
use super::variants::Limits;
use crate::input::{Key, Located, Node, Value, suggest};
use crate::simd::{Random, Seed};

/// The most maneuvers that a build buys. Each one gives the AI more to learn.
const MAX_MANEUVERS: usize = 8;
/// The most mutations that set a child apart from its parent.
const MAX_MUTATIONS: usize = 3;
/// How many mutations are tried for each that is wanted, since most of them break a rule.
const TRIES_PER_MUTATION: usize = 12;
/// How many drafts are tried for a new build before one is cut down instead.
const MAX_DRAFTS: usize = 48;
/// The most sales that are made to pay for one draft or one mutation.
const MAX_SALES: usize = 24;
/// The most sales that are tried in cutting a draft down, which is enough to sell everything.
const MAX_CUTS: usize = 2000;
/// How many levels a finished build tries to buy with the CPs that it has left.
const TRIES_TO_SPEND: usize = 24;
/// How many attempts at a new build must fail before the limits are refused.
const TRIES_TO_MEET_LIMITS: u64 = 3;

/// The builds of one game, and the kinds of change that lead from one to another.
pub trait SearchSpace {
    /// Every entry that a build can have, and that can therefore be banned.
    fn entries(&self) -> Vec<&dyn Entry>;

    /// The style with this name, or the message for the user if there is none.
    fn style(&self, name: &str) -> Result<&dyn Entry, String>;

    /// Reads a build, unless it has faults.
    fn inventory(&self, build: &Node) -> Option<Inventory>;

    /// A build to start from, which has the required style. It may be over the budget.
    fn draft(&self, search: &mut Search) -> Option<Node>;

    /// How many mutations turn a draft into a new build.
    fn mutations_of_a_draft(&self) -> usize;

    /// The build with one random change, or nothing if the change that was drawn does not apply.
    fn mutate(&self, build: &Node, search: &mut Search) -> Option<Node>;

    /// Gives up one level or one purchase at random.
    fn sell(&self, build: &mut Node, search: &mut Search);

    /// Buys a little more of something at random.
    fn buy_more(&self, build: &mut Node, search: &mut Search);
}

/// All that a build has, from which its legality is judged.
pub struct Inventory {
    pub sheet: Sheet,
    /// What it has besides styles, traits and equipment, such as its free and bought maneuvers.
    pub other_entries: Vec<Key>,
}

/// The limits and the random numbers with which one build is made.
pub struct Search<'a> {
    space: &'a dyn SearchSpace,
    pub limits: &'a Limits,
    /// The style that the limits require.
    pub style: Option<&'a dyn Entry>,
    /// The catalogue's name for each banned entry, whichever alias the limits use.
    banned: Vec<Key>,
    chance: Random,
}

/// Reports limits that name something unknown, or that no build can be found within.
pub fn check_limits(space: &dyn SearchSpace, limits: &Limits) -> Result<(), String> {
    for seed in (0..TRIES_TO_MEET_LIMITS).map(Seed) {
        if Search::new(space, limits, seed)?.legal_draft().is_some() {
            return Ok(());
        }
    }
    Err("no legal build keeps to these limits: raise --budget, or ban less".to_owned())
}

/// Makes a legal build: a mutation of `parent`, which must itself be legal, or else a new one.
pub fn vary(
    space: &dyn SearchSpace,
    parent: Option<&Node>,
    limits: &Limits,
    seed: Seed,
) -> Option<Node> {
    let mut search = Search::new(space, limits, seed).ok()?;
    let (mut build, mutations) = match parent {
        Some(parent) => (parent.clone(), 1 + search.below(MAX_MUTATIONS)),
        None => (search.legal_draft()?, space.mutations_of_a_draft()),
    };
    for _ in 0..mutations {
        build =
            (0..TRIES_PER_MUTATION).find_map(|_| search.legal_mutation(&build)).unwrap_or(build);
    }
    // Unspent CPs do no good in a fight.
    for _ in 0..TRIES_TO_SPEND {
        let mut fuller = build.clone();
        space.buy_more(&mut fuller, &mut search);
        if search.allowed_sheet(&fuller).is_some_and(|sheet| search.is_legal(&sheet)) {
            build = fuller;
        }
    }
    remove_empty(&mut build);
    Some(build)
}

/// Removes empty tables and lists, and every level of 0 but an attribute's.
fn remove_empty(node: &mut Node) {
    let Value::Table(entries) = &mut node.value else { return };
    entries.retain_mut(|(key, entry)| {
        if key.as_str() != "attributes" {
            remove_empty(entry);
        }
        match &entry.value {
            Value::Table(entries) => !entries.is_empty(),
            Value::List(items) => !items.is_empty(),
            Value::Text(_) | Value::Integer(_) | Value::Bool(_) => entry.integer() != Some(0),
        }
    });
}

fn spellings(entry: &dyn Entry) -> impl Iterator<Item = &String> {
    entry.aliases().iter().chain([&entry.name().value])
}

/// The styles, traits and equipment on a sheet. A trait is named without its subject.
fn entries_on(sheet: &Sheet) -> impl Iterator<Item = Key> {
    let names = sheet.details.iter().filter_map(|detail| match detail.topic {
        Topic::Style
        | Topic::Skill
        | Topic::Discipline
        | Topic::Advantage
        | Topic::Disadvantage
        | Topic::Artifact => Some(&detail.name),
        Topic::Race | Topic::Equipment => Some(&detail.value),
        Topic::Team
        | Topic::Attribute
        | Topic::Stat
        | Topic::Choice
        | Topic::Maneuver
        | Topic::Background
        | Topic::Flavour
        | Topic::Budget
        | Topic::Tactics => None,
    });
    names.map(|name| Key::new(name.split_once(':').map_or(name, |(entry, _)| entry)))
}

impl<'a> Search<'a> {
    fn new(space: &'a dyn SearchSpace, limits: &'a Limits, seed: Seed) -> Result<Self, String> {
        let entries = space.entries();
        let mut banned = Vec::new();
        for name in &limits.banned {
            let key = Key::new(name);
            let named = entries.iter().filter(|it| spellings(**it).any(|known| key.matches(known)));
            let named: Vec<Key> = named.map(|entry| Key::new(entry.name())).collect();
            if named.is_empty() {
                let known = entries.iter().flat_map(|entry| spellings(*entry));
                return Err(format!("cannot ban `{name}`: {}", suggest(name, known)));
            }
            banned.extend(named);
        }
        let style = limits.style.as_deref().map(|name| space.style(name)).transpose()?;
        let search = Search { space, limits, style, banned, chance: Random::new(seed) };
        match style.filter(|style| search.is_banned(*style)) {
            Some(style) => {
                Err(format!("`{}` is both required and banned: leave one out", style.name().value))
            }
            None => Ok(search),
        }
    }

    /// A random number below `bound`, or 0 if `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.chance.below(bound)
    }

    pub fn pick<T>(&mut self, from: impl IntoIterator<Item = T>) -> Option<T> {
        let all: Vec<T> = from.into_iter().collect();
        let at = self.below(all.len());
        all.into_iter().nth(at)
    }

    /// Picks an entry that is worth buying.
    pub fn pick_entry<'e, T: Entry>(
        &mut self,
        from: impl Iterator<Item = &'e Located<T>>,
    ) -> Option<&'e T> {
        let open: Vec<&T> =
            from.map(|it| &it.value).filter(|it| self.is_worth_buying(*it)).collect();
        self.pick(open)
    }

    /// Whether an entry matters in a fight and the limits allow it.
    pub fn is_worth_buying(&self, entry: &dyn Entry) -> bool {
        entry.status() == Status::Simulated && !self.is_banned(entry)
    }

    pub fn is_banned(&self, entry: &dyn Entry) -> bool {
        !self.banned.is_empty() && self.banned.contains(&Key::new(entry.name()))
    }

    /// The sheet of a build that has no faults and keeps to every limit but the budget.
    fn allowed_sheet(&self, build: &Node) -> Option<Sheet> {
        let limits = self.limits;
        let is_allowed = |key, is_allowed: bool| is_allowed || build.get(key).is_none();
        let is_equipped_as_allowed = is_allowed("weapon", limits.allows_weapons)
            && is_allowed("armor", limits.allows_armor)
            && is_allowed("artifacts", limits.allows_artifacts);
        let maneuvers = build.get("maneuvers").map_or(0, |list| list.items().len());
        if !is_equipped_as_allowed || maneuvers > MAX_MANEUVERS {
            return None;
        }
        let Inventory { sheet, other_entries } = self.space.inventory(build)?;
        let has_style = self.style.is_none_or(|style| {
            // In some games a skill can stand for a style.
            let mut styles =
                sheet.details.iter().filter(|it| matches!(it.topic, Topic::Style | Topic::Skill));
            styles.any(|it| it.name == style.name().value && it.value != "0")
        });
        let has_banned =
            entries_on(&sheet).chain(other_entries).any(|it| self.banned.contains(&it));
        (has_style && !has_banned).then_some(sheet)
    }

    fn is_over_budget(&self, sheet: &Sheet) -> bool {
        sheet.cp.spent > sheet.cp.budget.min(self.limits.budget.unwrap_or(i32::MAX))
    }

    /// Whether a sheet from [`Self::allowed_sheet`] passes `check --strict` and is within the budget.
    fn is_legal(&self, sheet: &Sheet) -> bool {
        sheet.warnings.is_empty() && !self.is_over_budget(sheet)
    }

    fn legal_draft(&mut self) -> Option<Node> {
        for _ in 0..MAX_DRAFTS {
            if let Some(build) = self.space.draft(self).and_then(|draft| self.paid_for(draft)) {
                return Some(build);
            }
        }
        let draft = self.space.draft(self)?;
        self.cut_down(draft)
    }

    fn legal_mutation(&mut self, build: &Node) -> Option<Node> {
        let mutant = self.space.mutate(build, self)?;
        self.paid_for(mutant)
    }

    /// Sells things until a build is within the budget, and gives it if it is then legal.
    fn paid_for(&mut self, mut build: Node) -> Option<Node> {
        for _ in 0..MAX_SALES {
            let sheet = self.allowed_sheet(&build)?;
            if !self.is_over_budget(&sheet) {
                return self.is_legal(&sheet).then_some(build);
            }
            self.space.sell(&mut build, self);
        }
        None
    }

    /// Sells things until a build is legal, and undoes each sale that breaks a limit or one more rule.
    /// This is slower than [`Self::paid_for`], but it can meet very tight limits.
    fn cut_down(&mut self, mut build: Node) -> Option<Node> {
        let mut sheet = self.allowed_sheet(&build)?;
        for _ in 0..MAX_CUTS {
            if self.is_legal(&sheet) {
                return Some(build);
            }
            let mut lesser = build.clone();
            self.space.sell(&mut lesser, self);
            if let Some(lesser_sheet) = self.allowed_sheet(&lesser)
                && lesser_sheet.warnings.len() <= sheet.warnings.len()
            {
                build = lesser;
                sheet = lesser_sheet;
            }
        }
        None
    }
}
