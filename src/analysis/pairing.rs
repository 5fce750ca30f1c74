//! Playing one pair of builds: the AI's practice, and then as many fights as the settings ask.

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::matchup::{Fight, Learning, Matchup};
use super::trial::{Trial, points};
use super::{Estimate, audit, explain};
use crate::Roster;
use crate::batch::{Block, Endings, Kernel, Lineup, Series, Settings, Story, Tally, Training};
use crate::input::Key;
use crate::lanes::Seed;
use crate::systems::Menus;
use crate::tactics::Side;

const SCRIPTED_FIGHTS: u64 = 1_000_000;
const LEARNED_FIGHTS: u64 = 100_000;
/// Independent learners, whose scatter shows how much of a result is the luck of learning.
pub const LEARNERS: usize = 4;
/// Where the search for a precision stops. `fights` can set another cap on the fights.
const MOST_FIGHTS: u64 = 1_000_000_000;
const MOST_LEARNERS: usize = 32;
/// An interval this many times as wide as the dice's needs more learners, and not more fights.
const MOSTLY_LEARNING: f64 = 1.5;

/// Two entrants of a roster.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub a: usize,
    pub b: usize,
}

/// How a pair will be played. The kernel seats the two in name order, and draws its dice from their
/// names, so that neither the order of naming them nor the rest of the roster changes a count.
pub struct Plan<'a> {
    settings: &'a Settings,
    seats: [usize; 2],
    /// The kernel's sides that the AI plays.
    pub learning: Vec<Side>,
}

impl<'a> Plan<'a> {
    pub fn new(roster: &Roster, pair: Pair, settings: &'a Settings) -> Plan<'a> {
        let mut seats = [pair.a, pair.b];
        seats.sort_by_key(|&entrant| Key::new(&roster.sheets[entrant].name));
        let learns = |side: &Side| {
            settings.ignore_tactics || !roster.game.has_tactics(seats[*side as usize])
        };
        Plan { settings, seats, learning: Side::BOTH.into_iter().filter(learns).collect() }
    }

    /// A search for a precision starts with more, since a few may agree by luck and end it early.
    fn first_learners(&self) -> usize {
        LEARNERS * if self.settings.precision.is_some() { 2 } else { 1 }
    }

    /// The reported fights that are sure to be played.
    fn first_fights(&self) -> u64 {
        let (fights, is_scripted) = (self.settings.fights, self.learning.is_empty());
        match self.settings.precision {
            Some(_) => fights
                .unwrap_or(u64::MAX)
                .min(Block::FIGHTS * if is_scripted { 1 } else { self.first_learners() as u64 }),
            None => fights.unwrap_or(if is_scripted { SCRIPTED_FIGHTS } else { LEARNED_FIGHTS }),
        }
    }

    /// The fights that can be foreseen, practice included, for the progress bar.
    pub fn work(&self) -> u64 {
        let Settings { ai, audit, explain, .. } = *self.settings;
        // An audit has each side learn alone, and so does an explanation of self-play.
        let alone = 2 * (u64::from(audit) + u64::from(explain && self.learning.len() == 2));
        self.first_fights()
            + self.first_learners() as u64 * (ai.fights(self.learning.len()) + alone * ai.fights(1))
    }
}

/// A pair, compiled.
pub struct Pairing<'a> {
    roster: &'a Roster,
    pub settings: &'a Settings,
    pub plan: Plan<'a>,
    pub names: [&'a str; 2],
    /// Whether the kernel's side A is the pair's `b`.
    is_swapped: bool,
    pub kernel: Box<dyn Kernel>,
    pub seed: Seed,
    progress: &'a ProgressBar,
}

/// The learners of a matchup, and how they did.
pub struct Outcome {
    pub lineups: Vec<Lineup>,
    pub trial: Trial,
}

impl<'a> Pairing<'a> {
    pub fn new(
        roster: &'a Roster,
        pair: Pair,
        settings: &'a Settings,
        progress: &'a ProgressBar,
    ) -> Pairing<'a> {
        let plan = Plan::new(roster, pair, settings);
        let [first, second] = plan.seats;
        let name = |entrant: usize| roster.sheets[entrant].name.as_str();
        let menus = if plan.learning.is_empty() { Menus::Scripted } else { Menus::Full };
        Pairing {
            roster,
            settings,
            plan,
            names: [name(pair.a), name(pair.b)],
            is_swapped: first != pair.a,
            kernel: roster.game.matchup(first, second, menus),
            seed: Seed(settings.seed)
                .named(Key::new(name(first)).as_str())
                .named(Key::new(name(second)).as_str()),
            progress,
        }
    }

    pub fn play(&self) -> Matchup {
        let Outcome { lineups, trial } =
            self.settle(&Lineup::of_scripts(self.kernel.layout()), &self.plan.learning);
        let mut matchup = Matchup::new(self, &trial);
        matchup.precision_reached =
            self.settings.precision.map(|precision| trial.score(Side::A).reach() <= precision);
        if self.settings.audit {
            matchup.audit = audit::run(self, &lineups);
        }
        if self.settings.explain {
            matchup.explain = explain::run(self, &lineups[0]);
        }
        matchup
    }

    /// Lets these sides learn against the rest of `start`, and plays the reported fights.
    pub fn settle(&self, start: &Lineup, sides: &[Side]) -> Outcome {
        let (mut lineups, mut tallies) = (Vec::new(), Vec::new());
        let mut size = Size {
            learners: if sides.is_empty() { 1 } else { self.plan.first_learners() },
            fights: self.plan.first_fights(),
        };
        loop {
            let more = (lineups.len()..size.learners)
                .into_par_iter()
                .map(|learner| self.learn(start, sides, learner));
            lineups.par_extend(more);
            tallies.resize(size.learners, Tally::default());
            let shares = tallies.par_iter_mut().zip(&lineups).enumerate();
            shares.for_each(|(learner, (tally, lineup))| {
                self.play_share(tally, lineup, learner, size)
            });

            let trial = Trial::new(tallies.clone());
            let Some(next) = self.next_size(size, &trial) else {
                return Outcome { lineups, trial };
            };
            let practice =
                (next.learners - size.learners) as u64 * self.settings.ai.fights(sides.len());
            self.progress.inc_length(next.fights - size.fights + practice);
            size = next;
        }
    }

    fn learn(&self, start: &Lineup, sides: &[Side], learner: usize) -> Lineup {
        self.practise(
            &*self.kernel,
            start,
            sides,
            self.seed.named("practice").numbered(learner as u64),
        )
    }

    pub fn practise(
        &self,
        kernel: &dyn Kernel,
        start: &Lineup,
        sides: &[Side],
        seed: Seed,
    ) -> Lineup {
        let Settings { simd, ai: effort, .. } = *self.settings;
        let training = Training { kernel, seed, simd, effort, fights: effort.fights(sides.len()) };
        training.run(start, sides, &|fights| self.progress.inc(fights))
    }

    /// Brings one learner's tally to its share of the fights.
    fn play_share(&self, tally: &mut Tally, lineup: &Lineup, learner: usize, size: Size) {
        let share = size.fights.saturating_sub(learner as u64).div_ceil(size.learners as u64);
        if tally.fights() > share || !tally.fights().is_multiple_of(Block::FIGHTS) {
            *tally = Tally::default();
        }
        let more = self
            .series(lineup, learner)
            .play(tally.fights()..share, &|fights| self.progress.inc(fights));
        *tally = std::mem::take(tally).merge(more);
    }

    fn series<'s>(&'s self, lineup: &'s Lineup, learner: usize) -> Series<'s> {
        let seed = self.seed.named("results").numbered(learner as u64);
        Series { kernel: &*self.kernel, lineup, seed, simd: self.settings.simd }
    }

    /// What to play next in search of the precision, unless it is reached or out of reach.
    fn next_size(&self, size: Size, trial: &Trial) -> Option<Size> {
        let precision = self
            .settings
            .precision
            .filter(|&precision| trial.score(Side::A).reach() > precision)?;
        let most = self.settings.fights.unwrap_or(MOST_FIGHTS);
        let (reach, dice) = (
            trial.score(Side::A).reach(),
            Estimate::wilson(points(&trial.whole, Side::A), size.fights).reach(),
        );
        let whole_blocks = |fights: u64, learners: usize| {
            fights.next_multiple_of(Block::FIGHTS * learners as u64).min(most)
        };
        if reach > MOSTLY_LEARNING * dice {
            let learners = 2 * size.learners;
            (learners <= MOST_LEARNERS)
                .then(|| Size { learners, fights: whole_blocks(size.fights, learners) })
        } else {
            // An interval narrows with the square root of the fights, or faster near a shut-out.
            let needed = size.fights as f64 * (reach / precision).powi(2).min(8.0);
            (size.fights < most)
                .then(|| Size { fights: whole_blocks(needed as u64 + 1, size.learners), ..size })
        }
    }

    /// Fights are numbered from 1, and go to the learners in turn.
    pub fn replay(&self, fight: u64) -> Story {
        let (scripts, sides) = (Lineup::of_scripts(self.kernel.layout()), &self.plan.learning);
        let (learners, lineup) = if sides.is_empty() {
            (1, scripts)
        } else if self.settings.precision.is_some() {
            self.progress.inc_length(self.plan.work());
            let Outcome { mut lineups, .. } = self.settle(&scripts, sides);
            (
                lineups.len() as u64,
                lineups.swap_remove(((fight - 1) % lineups.len() as u64) as usize),
            )
        } else {
            self.progress.inc_length(self.settings.ai.fights(sides.len()));
            (LEARNERS as u64, self.learn(&scripts, sides, ((fight - 1) % LEARNERS as u64) as usize))
        };
        let mut story =
            self.series(&lineup, ((fight - 1) % learners) as usize).replay((fight - 1) / learners);
        story.winner = story.winner.map(|side| self.outward(side));
        story
    }

    /// The same pair with all that the rules allow on its menus.
    pub fn full_kernel(&self) -> Box<dyn Kernel> {
        self.roster.game.matchup(self.plan.seats[0], self.plan.seats[1], Menus::Full)
    }

    /// Turns one of the kernel's sides into the pair's, and back.
    pub fn outward(&self, side: Side) -> Side {
        if self.is_swapped { side.other() } else { side }
    }

    pub fn first_of(&self, Endings { turns, outcome, first, .. }: Endings) -> Fight {
        Fight { fight: first + 1, turns, winner: outcome.map(|side| self.outward(side)) }
    }

    pub fn learning(&self, learner_scores: Vec<f64>) -> Option<Learning> {
        let sides =
            Side::BOTH.into_iter().filter(|&side| self.plan.learning.contains(&self.outward(side)));
        let effort = self.settings.ai;
        let learning = Learning {
            sides: sides.collect(),
            effort,
            practice_fights: effort.fights(self.plan.learning.len()),
            learner_scores,
        };
        (!learning.sides.is_empty()).then_some(learning)
    }
}

/// How many learners share how many reported fights.
#[derive(Clone, Copy)]
struct Size {
    learners: usize,
    fights: u64,
}
