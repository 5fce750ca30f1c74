//! Playing one pair of builds: the AI's practice, and then as many fights as the settings ask.

use super::matchup::{FightSummary, LearningSummary, Matchup};
use super::plan::MatchupPlan;
use super::profile::SideProfile;
use super::tallies::LearnerTallies;
use super::{audit, explain};
use crate::Roster;
use crate::ai::Lineup;
use crate::engine::{Endings, FightLog, Kernel, KernelEnvironment, Series, Tally};
use crate::games::Menus;
use crate::input::Key;
use crate::practice::{Practice, PracticePlan};
use crate::progress::Progress;
use crate::roster::Pair;
use crate::settings::Settings;
use crate::simd::Seed;
use crate::stats::Estimate;
use crate::tactics::Side;

/// The most sentences that are kept of a typical fight.
const MAX_TYPICAL_LOG: usize = 300;
/// The most fights that are followed turn by turn.
const PROFILED_FIGHTS: u64 = 2048;

/// A pair of builds, compiled and ready to play. Its dice come from the two names, so the rest of
/// the roster changes no count.
pub struct Pairing<'a> {
    roster: &'a Roster,
    pub settings: &'a Settings,
    pub plan: MatchupPlan<'a>,
    pub names: [&'a str; 2],
    /// Whether the kernel's side A is the pair's `b`.
    is_swapped: bool,
    pub kernel: Box<dyn Kernel>,
    pub seed: Seed,
    pub progress: &'a dyn Progress,
}

/// Who plays each menu of a matchup, and the practice behind them unless they are all scripts.
pub struct Players {
    pub lineup: Lineup,
    pub practice: Option<Practice>,
}

impl<'a> Pairing<'a> {
    pub fn new(
        roster: &'a Roster,
        pair: Pair,
        settings: &'a Settings,
        progress: &'a dyn Progress,
    ) -> Pairing<'a> {
        let plan = MatchupPlan::new(roster, pair, settings);
        let [first, second] = plan.entrants;
        let name = |entrant: usize| roster.sheets[entrant].name.as_str();
        let menus =
            if plan.learning.is_empty() { Menus::Scripted } else { Menus::for_ai(settings) };
        Pairing {
            roster,
            settings,
            plan,
            names: [name(pair.a), name(pair.b)],
            is_swapped: first != pair.a,
            kernel: roster.kernel([first, second], menus, settings),
            seed: Seed(settings.seed)
                .named(Key::new(name(first)).as_str())
                .named(Key::new(name(second)).as_str()),
            progress,
        }
    }

    pub fn play(&self) -> Matchup {
        self.report(&self.players())
    }

    /// Plays the reported fights, and adds what the settings ask for.
    pub fn report(&self, players: &Players) -> Matchup {
        let tallies = self.play_reported(players, &self.plan.learning);
        let mut matchup = Matchup::new(self, &tallies);
        matchup.precision_reached = self
            .settings
            .precision
            .map(|precision| tallies.score(Side::A).half_width() <= precision);
        if self.settings.keeps_samples {
            let fight = matchup.replays.typical.fight - 1;
            matchup.typical_log = self.series(&players.lineup).replay_start(fight, MAX_TYPICAL_LOG);
        }
        if self.settings.keeps_profiles {
            let fights = matchup.fights.min(PROFILED_FIGHTS);
            let profile = self.series(&players.lineup).profile(fights);
            let of_side = |side| SideProfile::new(self, side, &profile, fights, &matchup.lengths);
            matchup.profiles = Side::BOTH.map(of_side).into();
        }
        if self.settings.audit {
            matchup.audit = audit::run(self, &players.lineup);
        }
        if self.settings.explain {
            matchup.explain = explain::run(self, &players.lineup);
        }
        matchup
    }

    /// Lets the AI practise its sides, if it has any.
    pub fn players(&self) -> Players {
        self.players_after(self.practice(), &self.scripts(), &self.plan.learning)
    }

    /// The AI's practice, unless both builds follow their tactics. It does not depend on what is to be
    /// reported, so every command that plays the pair can take it from the cache.
    pub fn practice(&self) -> Option<Practice> {
        let matchup = || self.roster.practice_digest(self.plan.entrants, self.settings);
        let plan = self.practice_plan(&self.plan.learning)?;
        Some(plan.run_or_recall(self.settings.cache.as_deref(), matchup))
    }

    /// Lets these sides learn against the rest of `start`, and gives a side's score then.
    pub fn score_against(&self, start: &Lineup, sides: &[Side], side: Side) -> Estimate {
        self.progress.add_work(self.plan.practice_work(sides) + self.plan.first_fights(sides));
        let practice = self.practice_plan(sides).map(|plan| plan.run(start));
        self.play_reported(&self.players_after(practice, start, sides), sides).score(side)
    }

    fn practice_plan<'p>(&'p self, sides: &'p [Side]) -> Option<PracticePlan<'p>> {
        (!sides.is_empty()).then(|| PracticePlan {
            environment: self.environment(),
            sides,
            budget: self.plan.budget(sides),
            seed: self.seed.named("practice"),
            progress: self.progress,
        })
    }

    fn players_after(&self, practice: Option<Practice>, start: &Lineup, sides: &[Side]) -> Players {
        let learned =
            practice.as_ref().map(|it| it.lineup(start, sides, &self.kernel.layout().points));
        Players { lineup: learned.unwrap_or_else(|| start.clone()), practice }
    }

    pub fn scripts(&self) -> Lineup {
        Lineup::of_scripts(&self.kernel.layout().points)
    }

    pub fn environment(&self) -> KernelEnvironment<'_> {
        KernelEnvironment { kernel: &*self.kernel, simd: self.settings.simd }
    }

    fn play_reported<'p>(&self, players: &'p Players, learning: &[Side]) -> LearnerTallies<'p> {
        let series = self.series(&players.lineup);
        let play = |fights| series.play(fights, &|done| self.progress.advance(done));
        let mut tallies = LearnerTallies {
            reported: play(0..self.plan.first_fights(learning)),
            practice: players.practice.as_ref(),
        };
        while let Some(next) = self.plan.next_fights(&tallies) {
            let so_far = tallies.reported.fights();
            self.progress.add_work(next - so_far);
            tallies.reported = tallies.reported.merge(play(so_far..next));
        }
        tallies
    }

    /// Plays one of several independent series of fights.
    pub fn sample(&self, lineup: &Lineup, number: usize, fights: u64) -> Tally {
        let seed = self.seed.named("results").numbered(number as u64);
        Series { seed, ..self.series(lineup) }.play(0..fights, &|done| self.progress.advance(done))
    }

    fn series<'s>(&'s self, lineup: &'s Lineup) -> Series<'s> {
        let seed = self.seed.named("results").numbered(0);
        Series { kernel: &*self.kernel, lineup, seed, simd: self.settings.simd }
    }

    /// Plays one fight again with its log. Fights are numbered from 1.
    pub fn replay(&self, fight: u64) -> FightLog {
        self.progress.add_work(self.plan.practice_work(&self.plan.learning));
        let mut log = self.series(&self.players().lineup).replay(fight - 1);
        log.winner = log.winner.map(|side| self.convert_side(side));
        log
    }

    /// The same pair with all that the rules allow on its menus.
    pub fn full_kernel(&self) -> Box<dyn Kernel> {
        self.roster.kernel(self.plan.entrants, Menus::for_ai(self.settings), self.settings)
    }

    /// Turns one of the kernel's sides into the pair's, or one of the pair's into the kernel's. The
    /// two differ because the kernel has the builds in name order.
    pub fn convert_side(&self, side: Side) -> Side {
        if self.is_swapped { side.other() } else { side }
    }

    /// The first of the fights that ended in this way.
    pub fn first_of(&self, Endings { turns, outcome, first, .. }: Endings) -> FightSummary {
        FightSummary {
            fight: first + 1,
            turns,
            winner: outcome.map(|side| self.convert_side(side)),
        }
    }

    pub fn learning(&self, practice: &Practice) -> LearningSummary {
        let is_learned = |&side: &Side| self.plan.learning.contains(&self.convert_side(side));
        let score = |tally: &Tally| tally.score(self.convert_side(Side::A));
        LearningSummary {
            sides: Side::BOTH.into_iter().filter(is_learned).collect(),
            effort: self.settings.ai,
            practice_fights: practice.fights,
            learner_scores: practice.own_play[0].iter().map(score).collect(),
            settled: Some(practice.is_settled),
        }
    }
}
