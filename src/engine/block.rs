//! A block: the fights that share one stream of dice, and the unit of parallel work.

use super::runner::{BlockRunner, BlockSpec, EventLog, NoObserver};
use super::tally::Outcome;
use super::{Contest, Layout, Profile, Sentence, Tally};
use crate::ai::{DecisionPoint, Player, PlayerKind, RolloutBuffer, Survey};
use crate::simd::{Dice, Isa, Job, Portable, Seed, Simd, WIDTH, Xoshiro};
use crate::tactics::Side;

const ONLY_NARROW_LANES_STOP: &str = "only narrow lanes give up";

/// A run of fights that share one stream of dice. Fight `i` of a block is played in lane `i % WIDTH`.
#[derive(Clone, Copy)]
pub struct Block {
    pub seed: Seed,
    /// The index of its first fight.
    pub first: u64,
    pub fights: u64,
}

impl Block {
    /// A whole block is this long, so that little of its time goes on waiting for the slowest lane.
    pub const FIGHTS: u64 = 512 * WIDTH as u64;
    /// Where the AI plays, fights are slower and fewer, so blocks are shorter to keep many cores busy.
    pub const AI_FIGHTS: u64 = Block::FIGHTS / 4;
}

/// One fight, in words.
pub struct FightLog {
    pub winner: Outcome,
    pub turns: usize,
    pub sentences: Vec<Sentence>,
    /// The short form, which has one line for each action.
    pub summary: Vec<Sentence>,
    #[cfg(test)]
    pub losses: [u64; 2],
}

/// Why a block is played.
pub enum Purpose<'a> {
    /// To count its results.
    Results,
    /// To fill a rollout buffer, which ends the block. Maneuvers are not counted.
    /// The `weakened` side starts each fight with a random share of its strength.
    Practice { buffer: &'a mut RolloutBuffer, weakened: Option<Side> },
    /// To collect the states in which a policy had to choose.
    Survey(&'a mut Survey),
    /// To follow the course of its fights, turn by turn.
    Profile(&'a mut Profile),
    /// To count the work that its fights take, which only the portable path does.
    Census(&'a mut Workload),
}

/// The work that some fights take.
#[derive(Clone, Copy, Default)]
pub struct Workload {
    /// The choices that a script or a policy was asked for.
    pub decisions: u64,
    /// Whenever the rules for an action were run: the lanes that acted, and all that were in a fight.
    pub busy_lanes: u64,
    pub all_lanes: u64,
}

/// A [`Contest`] of any game, as the rest of the program sees it.
pub trait Kernel: Sync {
    fn layout(&self) -> &Layout;

    /// Makes the AI play each side as this kind of player.
    fn hand_to(&mut self, players: [PlayerKind; 2]);

    /// Plays a block, with a player for each menu.
    fn play(&self, block: Block, simd: Simd, players: &[Player], purpose: Purpose) -> Tally;

    /// Plays a block, and narrates its last fight.
    fn replay(&self, block: Block, players: &[Player]) -> FightLog;

    /// Narrates only the start of the block's last fight, and plays it no further than those
    /// sentences need.
    fn replay_start(&self, block: Block, players: &[Player], sentences: usize) -> Vec<Sentence>;
}

impl<C: Contest> Kernel for C {
    fn layout(&self) -> &Layout {
        Contest::layout(self)
    }

    fn hand_to(&mut self, players: [PlayerKind; 2]) {
        for point in &mut self.layout_mut().points {
            point.hand_to(players[point.menu.side as usize]);
        }
    }

    fn play(&self, block: Block, simd: Simd, players: &[Player], purpose: Purpose) -> Tally {
        let layout = self.layout();
        // The game has proved only that the builds' own scripts fit narrow lanes.
        let fits = |(player, point): (&Player, &DecisionPoint)| match *player {
            Player::Script(it) => std::ptr::eq(it, &point.menu.script) && it.fits_narrow_lanes(),
            _ => false,
        };
        let contest = self;
        let spec = |purpose| BlockSpec { layout, block, players, purpose };
        let is_census = matches!(purpose, Purpose::Census(_));
        let tally = if C::HAS_PLAIN_FORM && layout.is_plain && matches!(purpose, Purpose::Results) {
            let play = || BlockJob::<_, true> { contest, spec: spec(Purpose::Results) };
            let may_be_narrow =
                layout.narrow_turns > 0 && players.iter().zip(&layout.points).all(fits);
            let narrow = may_be_narrow.then(|| simd.run_narrow(play())?);
            narrow.flatten().or_else(|| simd.run(play()))
        } else {
            // Only the portable general form plays a plain matchup on the same dice as the plain form.
            let simd = if is_census || layout.is_plain { Simd::Portable } else { simd };
            simd.run_vectorized(BlockJob::<_, false> { contest, spec: spec(purpose) })
                .unwrap_or_else(|play| {
                    play_portably(
                        contest,
                        play.spec,
                        &mut Xoshiro::new(Portable::new(), block.seed),
                        None,
                    )
                })
        };
        tally.expect(ONLY_NARROW_LANES_STOP)
    }

    fn replay(&self, block: Block, players: &[Player]) -> FightLog {
        let record = record(self, block, players, usize::MAX);
        FightLog {
            winner: record.winner,
            turns: record.turns,
            sentences: self.narrate(&record.events),
            summary: one_line_each(self.narrate_briefly(&record.events)),
            #[cfg(test)]
            losses: self.losses(&record.events),
        }
    }

    fn replay_start(&self, block: Block, players: &[Player], sentences: usize) -> Vec<Sentence> {
        // A sentence can take an event for each of its dice, so a first try may fall short.
        let mut max_events = sentences;
        loop {
            max_events = max_events.saturating_mul(4);
            let record = record(self, block, players, max_events);
            let mut told = self.narrate(&record.events);
            if told.len() >= sentences || !record.is_full() {
                told.truncate(sentences);
                told.shrink_to_fit();
                return told;
            }
        }
    }
}

/// Joins each detail to the line of its step.
fn one_line_each(phrases: Vec<Sentence>) -> Vec<Sentence> {
    let mut lines: Vec<Sentence> = Vec::new();
    let mut joint = "";
    for Sentence { depth, text } in phrases {
        match lines.last_mut() {
            Some(line) if depth > 1 && line.depth > 0 => {
                line.text += &format!("{joint}{text}");
                joint = "; ";
            }
            _ => {
                lines.push(Sentence { depth: depth.min(1), text });
                joint = if depth > 1 { "; " } else { ": " };
            }
        }
    }
    lines
}

/// Records the block's last fight, which is played on the block's own dice.
fn record<C: Contest>(
    contest: &C,
    block: Block,
    players: &[Player],
    max_events: usize,
) -> EventLog<C::Event> {
    let dice = &mut Xoshiro::new(Portable::new(), block.seed);
    play_recorded(contest, block, players, dice, max_events).1
}

/// Plays a block until its last fight is recorded.
fn play_recorded<C: Contest>(
    contest: &C,
    block: Block,
    players: &[Player],
    dice: &mut dyn Dice<Portable>,
    max_events: usize,
) -> (Tally, EventLog<C::Event>) {
    let spec = BlockSpec { layout: contest.layout(), block, players, purpose: Purpose::Results };
    let mut record = EventLog::new(max_events);
    let tally = play_portably(contest, spec, dice, Some(&mut record));
    (tally.expect(ONLY_NARROW_LANES_STOP), record)
}

/// The general form on the portable path. It is slow to compile, so batches, replays and scripted dice
/// all share this one instance.
#[inline(never)]
fn play_portably<C: Contest>(
    contest: &C,
    spec: BlockSpec,
    dice: &mut dyn Dice<Portable>,
    record: Option<&mut EventLog<C::Event>>,
) -> Option<Tally> {
    BlockRunner::<_, _, _, false>::new(Portable::new(), spec, dice, record).play(contest)
}

/// The playing of one block, in the plain form or the general one, on any instruction set.
struct BlockJob<'a, 'p, C, const PLAIN: bool> {
    contest: &'a C,
    spec: BlockSpec<'a, 'p>,
}

impl<C: Contest, const PLAIN: bool> Job for BlockJob<'_, '_, C, PLAIN> {
    type Output = Option<Tally>;

    #[inline(always)]
    fn run<S: Isa>(self, isa: S) -> Option<Tally> {
        let dice = Xoshiro::new(isa, self.spec.block.seed);
        BlockRunner::<_, _, _, PLAIN>::new(isa, self.spec, dice, NoObserver).play(self.contest)
    }
}

/// Plays one fight on the given `(sides, face)` rolls. Panics unless it asks for exactly those.
#[cfg(test)]
pub fn play_scripted<C: Contest>(contest: &C, rolls: &[(i16, i16)]) -> (Tally, Vec<C::Event>) {
    use crate::simd::{Lanes, Mask};

    /// Dice that give these `(sides, face)` rolls in order.
    struct Scripted<'a, 'b>(&'a mut std::slice::Iter<'b, (i16, i16)>);

    impl<S: Isa> Dice<S> for Scripted<'_, '_> {
        fn roll(&mut self, wanted: Mask<S>, sides: Lanes<S>) -> Lanes<S> {
            if !wanted.any() {
                // An unwanted roll gives the highest face, so that a test notices a rule that uses
                // it.
                return sides;
            }
            let &(expected, face) =
                self.0.next().unwrap_or_else(|| panic!("no roll for a d{}", sides[0]));
            assert_eq!(sides[0], expected, "the wrong die, with {} rolls to go", self.0.len());
            Lanes::all(sides.isa(), face)
        }
    }

    let mut rolls = rolls.iter();
    let played = play_one(contest, &mut Scripted(&mut rolls));
    assert_eq!(rolls.as_slice(), [], "rolls were left over");
    played
}

/// Plays one fight between the scripts, on these dice.
#[cfg(test)]
pub fn play_one<C: Contest>(contest: &C, dice: &mut dyn Dice<Portable>) -> (Tally, Vec<C::Event>) {
    let layout = contest.layout();
    let lineup = crate::ai::Lineup::of_scripts(&contest.layout().points);
    let block = Block { seed: Seed(0), first: 0, fights: 1 };
    let (tally, record) =
        play_recorded(contest, block, &lineup.players(&layout.points), dice, usize::MAX);
    (tally, record.events)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;
    use crate::engine::{Ending, Referee};
    use crate::simd::{Lanes, Mask};
    use crate::tactics::Slot;

    /// A fight of 1,000 turns with 30 events in each, of which only every tenth is put into words.
    struct Stalemate {
        layout: Layout,
        events_made: AtomicUsize,
        turns_played: AtomicUsize,
    }

    impl Contest for Stalemate {
        type Event = ();
        const HAS_PLAIN_FORM: bool = false;

        fn layout(&self) -> &Layout {
            &self.layout
        }

        fn layout_mut(&mut self) -> &mut Layout {
            &mut self.layout
        }

        fn restart<S: Isa, const PLAIN: bool>(&self, state: &mut [Lanes<S>], lanes: Mask<S>) {
            state[0].set(lanes, 0);
        }

        fn weaken<S: Isa>(&self, _: &mut [Lanes<S>], _: Mask<S>, _: Side, _: Lanes<S>) {}

        fn step<S: Isa>(
            &self,
            state: &mut [Lanes<S>],
            referee: &mut impl Referee<S, ()>,
        ) -> Ending<S> {
            self.turns_played.fetch_add(1, Relaxed);
            state[0] += 1;
            let everywhere = Mask::everywhere(referee.isa(), true);
            for _ in 0..30 {
                referee.tell(everywhere, |_| _ = self.events_made.fetch_add(1, Relaxed));
            }
            let over = state[0].equals(1000);
            Ending {
                over,
                turn_is_over: everywhere,
                won: [!everywhere; 2],
                on_time: over,
                turns: state[0],
            }
        }

        fn narrate(&self, events: &[()]) -> Vec<Sentence> {
            vec![Sentence { depth: 0, text: String::new() }; events.len() / 10]
        }

        fn narrate_briefly(&self, _: &[()]) -> Vec<Sentence> {
            Vec::new()
        }

        fn losses(&self, _: &[()]) -> [u64; 2] {
            [0; 2]
        }
    }

    #[test]
    fn the_start_of_a_long_fight_is_told_without_playing_the_rest() {
        let layout = Layout {
            points: Vec::new(),
            rows: Vec::new(),
            attributions: Vec::new(),
            slots: 1,
            clock: Slot(0),
            gauges: Default::default(),
            largest_figure: 1,
            is_plain: false,
            narrow_turns: 0,
        };
        let fight = Stalemate { layout, events_made: 0.into(), turns_played: 0.into() };
        let block = Block { seed: Seed(0), first: 0, fights: 20 };
        assert_eq!(fight.replay_start(block, &[], 5).len(), 5);
        // The first try keeps 20 events of one turn, and the second 80 of three.
        assert_eq!(fight.events_made.swap(0, Relaxed), 20 + 80);
        assert_eq!(fight.turns_played.load(Relaxed), 1 + 3);

        // Only one of the 20 lanes is recorded.
        assert_eq!(fight.replay(block, &[]).turns, 1000);
        assert_eq!(fight.events_made.load(Relaxed), 1000 * 30);
    }
}
