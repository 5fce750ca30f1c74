//! The catalogue of a duel game: its sections, the ways to use its maneuvers, and their names.

use std::ops::Deref;
use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::formulas::Formulas;
use super::tactics::{self, Clause, Fact, List};
use super::{Data, DuelGame};
use crate::games::common::catalogue::{Loadable, load};
use crate::games::common::checker::{NameChecker, Namespace, Vocabulary, check_sizes};
use crate::games::common::formula::Formula;
use crate::games::common::keys::{GivenKey, Holder, Keys, Kind, refuse_idle, refuse_idle_in_all};
use crate::games::common::prerequisite::alternatives;
use crate::games::common::section::{Entry, Keyed, Section, Status, entry};
use crate::games::common::sparring::SparringFile;
use crate::input::{Inputs, Key, Located, Node, Value, Within, decode};
use crate::tactics::Variable;

/// The `list` of a maneuver that is never chosen, and counts wherever its `needs` hold.
pub const ALWAYS: &str = "always";

entry! {
    /// An attribute, with the lowest and highest levels that a legal build can have.
    pub struct Attribute {
        #[serde(rename = "least", with = "Within::<0, 99>")]
        pub min: i16 => ANY,
        #[serde(rename = "most", with = "Within::<0, 99>")]
        pub max: i16 => ANY,
        /// The level for a build that leaves it out. Without this, a build must give a level.
        #[serde(default, with = "Within::<0, 99>")]
        pub usual: Option<i16> => ANY,
        /// The game's own price for a level, and the group that it is bought in. Each game says
        /// which attributes can have these.
        #[serde(default, with = "Within::<0, 99>")]
        pub cp: i16 => ANY,
        pub group: Option<String> => ANY,
    }
}

impl Data for Attribute {}

entry! {
    /// The entry type of a section that a game has no rules for. Any entry in it is refused.
    #[schemars(extend("not" = {}))]
    pub struct Absent {}
}

impl Data for Absent {
    fn check(&self, checker: &mut Checker) {
        checker.report(format!("this game has no rules for `{}`", self.name.value), "remove it");
    }
}

/// The keys that a maneuver has in every game.
pub struct CommonKeys<'a> {
    pub category: &'a str,
    pub groups: &'a [String],
    pub list: Option<&'a str>,
    pub actions: i16,
    pub needs: Option<&'a str>,
    pub learned: bool,
    pub sizes: &'a [i16],
}

/// A duel game's maneuver, as the shared code sees it. [`maneuver!`] implements it.
pub trait DuelManeuver: Keyed + Clone {
    type Effect: Copy + Serialize;

    fn common(&self) -> CommonKeys<'_>;
    fn has(&self, effect: Self::Effect) -> bool;
    /// The bit that stands for an effect, and those of all the effects that it has.
    fn effect_bit(effect: Self::Effect) -> u64;
    fn effect_bits(&self) -> u64;
    /// Says which kinds of maneuver can have each of its effects.
    fn declare_effects(keys: &mut Keys<Self>);

    /// Whether it is chosen from this list of `[tactics]`, or is `always` on.
    fn is_on(&self, list: &str) -> bool {
        Key::new(self.common().list.unwrap_or("attack")).matches(list)
    }

    /// Whether one of the words is its name, its category or one of its groups.
    fn is_among(&self, words: &[String]) -> bool {
        let CommonKeys { category, groups, .. } = self.common();
        let names = self.aliases().iter().chain(groups).map(String::as_str);
        let mut names = names.chain([self.name().as_str(), category]);
        names.any(|name| words.iter().any(|word| Key::new(word).matches(name)))
    }
}

/// Declares a game's maneuver: the keys of [`CommonKeys`], then its own.
///
/// It starts with the kinds that can have `actions`, `needs` and `sizes`. A maneuver with `size` in
/// a formula can always have `sizes`.
macro_rules! maneuver {
    (
        actions => $actions:tt,
        needs => $needs:tt,
        sizes => [$($sizes:expr),* $(,)?],
        $($fields:tt)*
    ) => {
        $crate::games::common::section::entry! {
            /// Something that a fighter can do, or that is always on.
            #[derive(Clone)]
            pub struct Maneuver {
                pub category: String => ANY,
                /// Groups that it belongs to, by which other entries can name several maneuvers at
                /// once.
                #[serde(default)]
                pub groups: Vec<String> => ANY,
                /// The list of `[tactics]` that it is chosen from: `attack` by default, or `always`.
                list: Option<String> => ANY,
                /// The actions that it costs, if that is not 1.
                #[serde(default, with = "crate::input::Within::<0, 9>")]
                actions: Option<i16> => $actions,
                /// When it can be used, in the words of tactics.
                needs: Option<String> => $needs,
                /// Whether a build has it only if it lists it.
                #[serde(default)]
                learned: bool => ANY,
                /// The sizes that the player picks from. Formulas see the choice as `size`.
                #[serde(default)]
                #[schemars(length(max = crate::games::common::section::MAX_SIZES))]
                #[schemars(inner(range(min = 0, max = crate::games::common::section::MAX_SIZE)))]
                sizes: Vec<i16> => [$crate::games::common::keys::Naming("size") $(, $sizes)*],
                // The ways are taken out before this is read, so the key is here only for the schema.
                /// Other ways to use it, each with the keys that differ.
                #[serde(default, rename = "ways")]
                #[schemars(with = "crate::input::Entries<Maneuver>")]
                _ways: Option<bool> => ANY,
                #[serde(default)]
                pub effects: Vec<Effect> => ANY,
                $($fields)*
            }
        }

        impl $crate::games::duel::DuelManeuver for Maneuver {
            type Effect = Effect;

            #[inline(always)]
            fn common(&self) -> $crate::games::duel::CommonKeys<'_> {
                $crate::games::duel::CommonKeys {
                    category: &self.category,
                    groups: &self.groups,
                    list: self.list.as_deref(),
                    actions: self.actions.unwrap_or(1),
                    needs: self.needs.as_deref(),
                    learned: self.learned,
                    sizes: &self.sizes,
                }
            }

            #[inline(always)]
            fn has(&self, effect: Effect) -> bool {
                self.effects.contains(&effect)
            }

            #[inline(always)]
            fn effect_bit(effect: Effect) -> u64 {
                effect.bit()
            }

            fn effect_bits(&self) -> u64 {
                self.effects.iter().fold(0, |bits, effect| bits | effect.bit())
            }

            fn declare_effects(keys: &mut $crate::games::common::keys::Keys<Self>) {
                keys.entry.effects.iter().for_each(|effect| effect.declare(keys));
            }
        }
    };
}
pub(in crate::games) use maneuver;

/// House rules.
#[derive(Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "", rename = "Catalogue")]
pub struct Sections<G: DuelGame> {
    pub rules: Located<G::Dials>,
    pub attributes: Section<Attribute>,
    pub styles: Section<G::Style>,
    pub skills: Section<G::Skill>,
    pub maneuvers: Section<G::Maneuver>,
    pub weapons: Section<G::Weapon>,
    pub armor: Section<G::Armor>,
}

/// One way to use a maneuver.
#[derive(Debug)]
pub struct Way<M> {
    /// What follows the maneuver's name in tactics, with the space before it. It is empty for the
    /// plain way.
    pub suffix: String,
    pub entry: Located<M>,
    /// The list that it is chosen from. A maneuver that is always on has none.
    pub list: Option<List>,
    pub needs: Clause,
}

/// A duel game's entries and dials, with the house rules laid over them.
pub struct Catalogue<G: DuelGame> {
    sections: Sections<G>,
    /// Every way to use every maneuver, in order.
    pub moves: Vec<Way<G::Maneuver>>,
    pub variables: Vec<Variable<Fact>>,
    /// The document that it was read from.
    pub document: serde_json::Value,
    pub(super) formulas: Formulas,
    pub(super) sparring_file: OnceLock<SparringFile>,
}

impl<G: DuelGame> Deref for Catalogue<G> {
    type Target = Sections<G>;

    fn deref(&self) -> &Sections<G> {
        &self.sections
    }
}

impl<G: DuelGame> Loadable for Catalogue<G> {
    fn decode(document: &Node, inputs: &mut Inputs) -> Option<Catalogue<G>> {
        Some(Catalogue {
            sections: decode(&without_ways(document), inputs)?,
            moves: Vec::new(),
            variables: tactics::variables::<G>(),
            document: document.to_json(),
            formulas: Formulas::default(),
            sparring_file: OnceLock::new(),
        })
    }

    fn resolve(&mut self, document: &Node, inputs: &mut Inputs) {
        let mut moves = Vec::new();
        let mut nodes = Vec::new();
        for (suffix, node) in ways(document, inputs) {
            if let Some(way) = self.read_way(suffix, &node, inputs) {
                moves.push(way);
                nodes.push(node);
            }
        }
        self.moves = moves;
        let formulas = self.check(document, &nodes, inputs);
        self.formulas = formulas.resolved(self, document, inputs);
        G::check_catalogue(self, document, inputs);
    }
}

impl<G: DuelGame> Catalogue<G> {
    pub fn load(house_rules: Vec<Node>, inputs: &mut Inputs) -> Option<Catalogue<G>> {
        load(G::FILES.catalogue, None, house_rules, inputs)
    }

    fn read_way(
        &self,
        suffix: String,
        node: &Node,
        inputs: &mut Inputs,
    ) -> Option<Way<G::Maneuver>> {
        let entry: Located<G::Maneuver> = decode(node, inputs)?;
        let CommonKeys { list, needs, sizes, .. } = entry.common();
        let span = entry.span;
        if !sizes.is_empty() {
            inputs.accept(check_sizes(sizes, span));
        }
        let list = match list.unwrap_or(G::LISTS[0]) {
            ALWAYS if G::HAS_PASSIVES => None,
            name => Some(inputs.accept(List::named::<G>(name, span))?),
        };
        let needs =
            needs.map_or(Ok(Clause::ALWAYS), |text| Clause::parse(text, span, &self.variables));
        Some(Way { suffix, list, needs: inputs.accept(needs)?, entry })
    }

    /// The attribute, style or skill with this name, and the table of a build that has its level.
    pub fn level_named(&self, name: &str) -> Option<(&'static str, &dyn Entry)> {
        let attribute = self.attributes.get(name).map(|it| ("attributes", it as &dyn Entry));
        let style = || self.styles.get(name).map(|it| ("styles", it as &dyn Entry));
        attribute
            .or_else(style)
            .or_else(|| self.skills.get(name).map(|it| ("skills", it as &dyn Entry)))
    }

    /// Every attribute, style and skill.
    pub fn all_levels(&self) -> Vec<&dyn Entry> {
        fn of<T: Entry>(section: &Section<T>) -> impl Iterator<Item = &dyn Entry> {
            section.iter().map(|entry| &entry.value as &dyn Entry)
        }
        of(&self.attributes).chain(of(&self.styles)).chain(of(&self.skills)).collect()
    }

    /// Checks every name and key. `ways` has the table that each of the `moves` was read from.
    /// Returns the formulas that it met.
    fn check(&self, document: &Node, ways: &[Node], inputs: &mut Inputs) -> Formulas {
        let levels = Vec::from_iter(self.all_levels().into_iter().map(|it| it.name().as_str()));
        let groups = self.maneuvers.iter().flat_map(|maneuver| {
            let CommonKeys { category, groups, .. } = maneuver.common();
            [category].into_iter().chain(groups.iter().map(String::as_str))
        });
        let names = CatalogueNames {
            levels: levels.iter().copied().collect(),
            maneuvers: self.maneuvers.names().collect(),
            groups: self.maneuvers.names().map(String::as_str).chain(groups).collect(),
            weapons: self.weapons.names().collect(),
            skills: self.skills.iter().map(|it| it.name().as_str()).collect(),
        };
        let variables = levels.iter().chain(G::VARIABLES).copied().chain(["size"]).collect();
        let mut checker = Checker::new(&names, variables, self.rules.span, inputs);
        self.rules.check(&mut checker);
        let table = |key| document.get(key).map_or(&[][..], Node::entries);
        checker.entries(&self.attributes, table("attributes"), Self::declare_attribute_keys);
        checker.entries(&self.styles, table("styles"), |_, _| {});
        checker.entries(&self.skills, table("skills"), |_, _| {});
        checker.entries(&self.weapons, table("weapons"), |keys, inputs| {
            keys.unless_simulated(&[], inputs)
        });
        checker.entries(&self.armor, table("armor"), |keys, inputs| {
            keys.unless_simulated(&[], inputs)
        });
        checker.section(&self.maneuvers, |_, _| {});
        let mut formulas = Formulas::of_sheets(std::mem::take(&mut checker.checked));
        let ways = Vec::from_iter(self.moves.iter().zip(ways));
        for of_maneuver in ways.chunk_by(|_, (next, _)| !next.suffix.is_empty()) {
            let given = Vec::from_iter(of_maneuver.iter().map(|(way, node)| {
                let given = checker.given_keys(&way.entry, node, |keys, inputs| {
                    G::Maneuver::declare_effects(keys);
                    keys.unless_simulated(&["category", "groups", "learned"], inputs);
                });
                formulas.add_way(std::mem::take(&mut checker.checked));
                given
            }));
            refuse_idle_in_all(&given, checker.inputs);
        }
        formulas
    }

    fn declare_attribute_keys(keys: &mut Keys<Attribute>, _: &Inputs) {
        let holders = |kinds: &'static [Kind<Attribute>]| {
            Vec::from_iter(kinds.iter().map(|kind| kind as &dyn Holder<Attribute>))
        };
        keys.key("cp", &keys.entry.cp, &holders(G::ATTRIBUTES_WITH_CP));
        keys.key("group", &keys.entry.group, &holders(G::ATTRIBUTES_WITH_GROUP));
        // Every build has every attribute, so none can have a prerequisite.
        keys.key("requires", &keys.entry.requires, &[]);
    }

    pub fn is_simulated(&self, way: &Way<G::Maneuver>) -> bool {
        way.entry.status() == Status::Simulated
    }
}

/// The document without its maneuvers' `ways`, which are not whole entries.
fn without_ways(document: &Node) -> Node {
    let mut plain = document.clone();
    for (key, maneuver) in document.get("maneuvers").into_iter().flat_map(Node::entries) {
        let mut maneuver = maneuver.clone();
        maneuver.take("ways");
        plain.put(&["maneuvers", key], maneuver.value);
    }
    plain
}

/// Gives each maneuver, and then each of its `ways` laid over it, with their [`Way::suffix`].
fn ways(document: &Node, inputs: &mut Inputs) -> Vec<(String, Node)> {
    let mut all = Vec::new();
    for (_, maneuver) in document.get("maneuvers").into_iter().flat_map(Node::entries) {
        let mut plain = maneuver.clone();
        let ways = plain.take("ways");
        if let Some(ways) = ways.as_ref().filter(|it| !matches!(it.value, Value::Table(_))) {
            let remedy = "write each way like `ways.NAME = { KEY = VALUE }`";
            inputs.report(ways.span.problem("`ways` is not a table", remedy));
        }
        all.push((String::new(), plain.clone()));
        for (way, changes) in ways.iter().flat_map(Node::entries) {
            let mut changed = plain.clone();
            changed.overlay(changes.clone());
            // House rules that change the maneuver change each of its ways.
            if inputs.is_built_in(changed.span) && !inputs.is_built_in(plain.span) {
                changed.span = plain.span;
            }
            all.push((format!(" {}", way.value), changed));
        }
    }
    all
}

/// The name checker for a duel game's catalogue.
pub type Checker<'a> = NameChecker<'a, CatalogueNames>;

/// The names that the entries of a duel game can refer to.
pub struct CatalogueNames {
    /// The attributes, styles and skills.
    levels: Vocabulary,
    maneuvers: Vocabulary,
    /// The maneuvers, and their categories and groups.
    groups: Vocabulary,
    weapons: Vocabulary,
    skills: Vocabulary,
}

impl Namespace for CatalogueNames {
    fn check_requirements(checker: &mut Checker, texts: &[Located<String>]) {
        let requires = texts.iter().flat_map(|text| alternatives(text));
        checker.levels(requires.map(|it| it.name));
    }
}

impl Checker<'_> {
    /// Checks the names and keys of a section. `table` is what it was read from.
    fn entries<T: Data + Keyed>(
        &mut self,
        section: &Section<T>,
        table: &[(Located<String>, Node)],
        declare_more: fn(&mut Keys<T>, &Inputs),
    ) {
        self.section(section, |_, _| {});
        for (entry, (_, node)) in section.iter().zip(table) {
            let given = self.given_keys(entry, node, declare_more);
            refuse_idle(&given, self.inputs);
        }
    }

    /// Checks the names in an entry, and gives its keys.
    fn given_keys<T: Data + Keyed>(
        &mut self,
        entry: &Located<T>,
        node: &Node,
        declare_more: fn(&mut Keys<T>, &Inputs),
    ) -> Vec<GivenKey> {
        self.entry(entry, |checker, entry| entry.check(checker));
        let mut keys = Keys::new(&entry.value, node, &self.named);
        T::declare_keys(&mut keys);
        T::declare_parts(&mut keys);
        declare_more(&mut keys, self.inputs);
        keys.into_given()
    }

    pub fn levels(&mut self, names: impl IntoIterator<Item: AsRef<str>>) {
        self.among("attribute, style or skill", &self.names.levels, names);
    }

    pub fn maneuvers(&mut self, names: impl IntoIterator<Item: AsRef<str>>) {
        self.among("maneuver", &self.names.maneuvers, names);
    }

    /// Checks that each name is that of a maneuver, a category or a group.
    pub fn groups(&mut self, names: impl IntoIterator<Item: AsRef<str>>) {
        self.among("maneuver or group", &self.names.groups, names);
    }

    pub fn skills(&mut self, names: impl IntoIterator<Item: AsRef<str>>) {
        self.among("skill", &self.names.skills, names);
    }

    pub fn weapons(&mut self, names: impl IntoIterator<Item: AsRef<str>>) {
        self.among("weapon", &self.names.weapons, names);
    }

    /// Checks that each formula has no dice and names only known variables.
    pub fn formulas<'f>(&mut self, formulas: impl IntoIterator<Item = &'f Formula>) {
        for formula in formulas {
            self.without_dice(formula);
            self.checked.push(formula.clone());
            for name in formula.variables() {
                self.variable(name, formula);
            }
        }
    }
}
