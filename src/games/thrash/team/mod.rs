//! Teams: up to four builds that fight as one entrant. A build alone is a team of one.

mod attacks;

use schemars::JsonSchema;
use serde::Deserialize;

use super::build::Lists;
use super::catalogue::Catalogue;
use super::fighter::Fighter;
use super::sheet;
use super::tactics::{self, List, Namer, Play};
use crate::games::common::tactics::never_played;
use crate::games::{About, Budget, Sheet, Topic};
use crate::input::{Inputs, Key, Located, Node, Span, check_name, decode};
use crate::tactics::split_line;
pub use attacks::Timing;
use attacks::{Combo, Joined};

pub const MAX_MEMBERS: usize = 4;

/// One entrant of Thrash: a team of fighters, or a single build as a team of one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Team {
    pub name: String,
    pub mode: Mode,
    /// The fighters, in the order in which they enter the ring.
    pub members: Vec<Fighter>,
}

/// The way in which a team's members take part in a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// They fight one at a time, and the next enters when one falls.
    Elimination,
    /// They fight one at a time, and can also change places.
    Tag,
    /// They all fight at once.
    #[default]
    Brawl,
}

/// A team: builds that fight as one entrant.
#[derive(Deserialize, JsonSchema)]
pub struct TeamFile {
    name: Located<String>,
    mode: Mode,
    #[serde(default)]
    joined: Vec<Located<Joined>>,
    #[serde(default)]
    combos: Vec<Located<Combo>>,
    /// Lines that go before those of each member who has tactics and can play them.
    #[serde(default)]
    tactics: Located<Orders>,
}

/// The lines of tactics that a team's members share.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Orders {
    attack: Vec<Located<String>>,
    target: Vec<Located<String>>,
}

impl Team {
    pub fn alone(fighter: Fighter) -> Team {
        Team { name: fighter.name.clone(), mode: Mode::Brawl, members: vec![fighter] }
    }

    /// Reads a team file, or a build.
    pub fn read(
        document: &Node,
        catalogue: &Catalogue,
        inputs: &mut Inputs,
    ) -> Option<(Sheet, Team)> {
        let mut own = document.clone();
        let problems_before = inputs.problem_count();
        let Some(listed) = own.take("members") else {
            let (sheet, fighter) = sheet::fill_in(document, catalogue, inputs)?;
            return Some((sheet, Team::alone(fighter)));
        };
        let about = About::take(&mut own, inputs);
        let file: Option<TeamFile> = decode(&own, inputs);
        let (sheets, members) = read_members(&listed, catalogue, inputs)?;
        let TeamFile { name, mode, joined, combos, tactics } = file?;
        let checked =
            check_name(&name).map_err(|fault| name.span.problem(fault, "rename the team"));
        let name = Located { value: inputs.accept(checked)?, span: name.span };

        let mut team = Team { name: name.value.clone(), mode, members };
        let mut sheet = Sheet { name, about, members: sheets, ..Sheet::default() };
        team.number_namesakes(&mut sheet.members);
        sheet.note(Topic::Team, "Mode", format!("{mode:?}").to_lowercase());
        sheet.note_tactics([("attack", &*tactics.attack), ("target", &*tactics.target)]);
        team.name_teammates();
        attacks::teach(&mut team, &mut sheet, &joined, &combos, catalogue, inputs);
        team.add_members_to_sheet(&mut sheet);
        team.prepend_team_tactics(&tactics, catalogue, inputs);
        team.warn_of_unused_tactics(&tactics, &mut sheet);
        (inputs.problem_count() == problems_before).then_some((sheet, team))
    }

    /// The members and their companions.
    pub fn fighters(&self) -> impl Iterator<Item = &Fighter> {
        self.members
            .iter()
            .flat_map(|member| [member].into_iter().chain(member.companion.as_deref()))
    }

    /// Numbers the members who share a name, so that three thugs become Thug 1, Thug 2 and Thug 3.
    fn number_namesakes(&mut self, sheets: &mut [Sheet]) {
        let keys: Vec<Key> = self.members.iter().map(|member| Key::new(&member.name)).collect();
        let mut taken = keys.clone();
        for ((member, sheet), key) in self.members.iter_mut().zip(sheets).zip(&keys) {
            if keys.iter().filter(|&other| other == key).count() > 1 {
                let mut numbered = (1..).map(|number| format!("{} {number}", member.name));
                let name =
                    numbered.find(|name| !taken.contains(&Key::new(name))).unwrap_or_default();
                taken.push(Key::new(&name));
                member.name = name.clone();
                sheet.name.value = name;
            }
        }
    }

    /// Gives each member of a tag team the names of the others.
    fn name_teammates(&mut self) {
        let names: Vec<_> =
            self.members.iter().map(|member| member.name.clone()).enumerate().collect();
        for (place, member) in
            self.members.iter_mut().enumerate().filter(|_| self.mode == Mode::Tag)
        {
            member.teammates = names.iter().filter(|(other, _)| *other != place).cloned().collect();
        }
    }

    /// Adds the members' costs and warnings to the team's sheet. A team is legal if its members and
    /// its team attacks are.
    fn add_members_to_sheet(&self, sheet: &mut Sheet) {
        let mut others = Vec::new();
        for member in &sheet.members {
            let (breaches, rest) = member.warnings.split_at(member.breaches);
            sheet.warnings.extend(breaches.iter().cloned());
            others.extend(rest.iter().cloned());
            sheet.idle.extend(member.idle.iter().cloned());
            sheet.costs.push(member.as_cost());
            let Budget { spent, budget } = sheet.cp;
            sheet.cp = Budget { spent: spent + member.cp.spent, budget: budget + member.cp.budget };
        }
        sheet.idle.sort();
        sheet.idle.dedup();
        sheet.breaches = sheet.warnings.len();
        sheet.warnings.extend(others);
    }

    /// Puts the team's lines of tactics in front of each member's own.
    fn prepend_team_tactics(
        &mut self,
        orders: &Orders,
        catalogue: &Catalogue,
        inputs: &mut Inputs,
    ) {
        let can_play = |fighter: &Fighter, line: &str| {
            let plays = |name: &str| Namer { fighter, catalogue }.plays(name, List::Attack).is_ok();
            plays(split_line(line, plays).0)
        };
        // A line that nobody can play is read for the first member, so that its fault is reported.
        let is_anyones = |line: &&Located<String>| self.members.iter().any(|it| can_play(it, line));
        let unplayable: Vec<_> =
            orders.attack.iter().filter(|it| !is_anyones(it)).cloned().collect();
        tactics::read(
            &Lists { attack: unplayable, ..Lists::default() },
            &self.members[0],
            catalogue,
            inputs,
        );

        for member in &mut self.members {
            let attack =
                orders.attack.iter().filter(|line| can_play(member, line)).cloned().collect();
            let lists = Lists { attack, target: orders.target.clone(), ..Lists::default() };
            let first = tactics::read(&lists, member, catalogue, inputs);
            if let Some(own) = &mut member.tactics {
                own.aims.splice(..0, first.aims.clone());
                for (own, first) in own.lists.iter_mut().zip(first.lists) {
                    own.splice(..0, first);
                }
            }
            if let Some(own) = member.companion.as_mut().and_then(|animal| animal.tactics.as_mut())
            {
                own.aims.splice(..0, first.aims);
            }
        }
    }

    fn warn_of_unused_tactics(&self, orders: &Located<Orders>, sheet: &mut Sheet) {
        let scripts: Vec<_> =
            self.members.iter().filter_map(|it| Some((it, it.tactics.as_ref()?))).collect();
        let name_span = sheet.name.span;
        let mut warn = |span: Span, message: String, remedy: &str| {
            sheet.warnings.push(span.problem(message, remedy));
        };
        if scripts.is_empty() && orders.attack.len() + orders.target.len() > 0 {
            let message = "the AI plays every member, so the team's tactics are never used";
            warn(orders.span, message.to_owned(), "give a member `[tactics]`, or remove these");
        }
        if scripts.len() < self.members.len() {
            return;
        }
        let plays = || {
            let lines = scripts
                .iter()
                .map(|&(member, tactics)| (member, &tactics.lists[List::Attack as usize]));
            lines.flat_map(|(member, lines)| lines.iter().map(move |line| (member, &line.play)))
        };
        let span = name_span;
        let remedy = "add a line for it to the team's `[tactics]`";
        let can_tag = !self.members[0].teammates.is_empty();
        if can_tag && !plays().any(|(_, play)| matches!(play, Play::Tag { .. })) {
            warn(span, "the tactics never play `tag`".to_owned(), remedy);
        }
        let techniques = self.members.iter().flat_map(|member| &member.techniques);
        let mut unplayed: Vec<_> =
            techniques.filter(|it| it.team_attack.is_some()).map(|it| &it.names.own).collect();
        unplayed.sort();
        unplayed.dedup();
        for (member, play) in plays() {
            unplayed.retain(|&name| {
                play.techniques().all(|at| member.techniques[at].names.own != *name)
            });
        }
        for name in unplayed {
            warn(span, never_played(name, span).message, remedy);
        }
    }
}

fn read_members(
    listed: &Node,
    catalogue: &Catalogue,
    inputs: &mut Inputs,
) -> Option<(Vec<Sheet>, Vec<Fighter>)> {
    if !(1..=MAX_MEMBERS).contains(&listed.items().len()) {
        let message = format!("a team has 1 to {MAX_MEMBERS} members");
        inputs
            .report(listed.span.problem(message, "write `members = [\"ken.toml\", \"ryu.toml\"]`"));
        return None;
    }
    let read = |member: &Node| match member.get("members") {
        Some(_) => {
            inputs.report(
                listed.span.problem("a team cannot be a member", "list its builds instead"),
            );
            None
        }
        None => sheet::fill_in(member, catalogue, inputs),
    };
    // Every member is read, so that all their faults are shown.
    let members: Vec<_> = listed.items().iter().map(read).collect();
    members.into_iter().collect::<Option<Vec<_>>>().map(|all| all.into_iter().unzip())
}
