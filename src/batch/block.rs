//! A block: the fights that share one stream of dice, and the unit of parallel work.

use super::ring::{Card, Nobody, Record, Ring};
use super::tally::Outcome;
use super::{Contest, Layout, Player, Sentence, Tally};
use crate::lanes::{Dice, Isa, Job, Portable, Seed, Simd, Table, WIDTH, Xoshiro};
use crate::tactics::{Menu, Notebook, Side, Survey};

const WIDE_LANES_FINISH: &str = "only narrow lanes give up";

/// Fight `i` of a block is played in lane `i % WIDTH`.
#[derive(Clone, Copy)]
pub struct Block {
    pub seed: Seed,
    /// The index of its first fight.
    pub first: u64,
    pub fights: u64,
}

impl Block {
    /// Long enough that little time goes on waiting for the slowest lane.
    pub const FIGHTS: u64 = 512 * WIDTH as u64;
}

/// One fight, in words.
pub struct Story {
    pub winner: Outcome,
    pub turns: usize,
    pub sentences: Vec<Sentence>,
    #[cfg(test)]
    pub losses: [u64; 2],
}

/// Why a block is played.
pub enum Purpose<'a> {
    /// For its tally.
    Results,
    /// For the students' notebook, until its page is full. Maneuvers are not counted.
    /// The `weakened` side starts each fight with a random share of its strength.
    Practice { notebook: &'a mut Notebook, weakened: Option<Side> },
    /// For the states in which policies had to choose.
    Survey(&'a mut Survey),
}

/// A [`Contest`] of any game, as the rest of the program sees it.
pub trait Kernel: Sync {
    fn layout(&self) -> &Layout;

    /// There is a player for each menu.
    fn play(&self, block: Block, simd: Simd, players: &[Player], purpose: Purpose) -> Tally;

    /// Plays a block, and tells its last fight.
    fn replay(&self, block: Block, players: &[Player]) -> Story;
}

impl<C: Contest> Kernel for C {
    fn layout(&self) -> &Layout {
        Contest::layout(self)
    }

    fn play(&self, block: Block, simd: Simd, players: &[Player], purpose: Purpose) -> Tally {
        let layout = self.layout();
        let is_plain = layout.has_plain_rules
            && layout.menus.iter().all(|menu| menu.offers.len() <= Table::SHORT)
            && players.iter().all(|player| matches!(player, Player::Script(it) if it.is_plain()));
        // The game's proof is for the builds' own scripts.
        let fits = |(player, menu): (&Player, &Menu)| matches!(player, Player::Script(it) if std::ptr::eq(*it, &menu.script) && it.is_short());
        let (contest, card) = (self, |purpose| Card { layout, block, players, purpose });
        let tally = if C::HAS_PLAIN_FORM && is_plain && matches!(purpose, Purpose::Results) {
            let play = || Play::<_, true> { contest, card: card(Purpose::Results) };
            let may_be_narrow =
                layout.narrow_turns > 0 && players.iter().zip(&layout.menus).all(fits);
            let narrow = may_be_narrow.then(|| simd.run_narrow(play())?);
            narrow.flatten().or_else(|| simd.run(play()))
        } else {
            simd.run(Play::<_, false> { contest, card: card(purpose) })
        };
        tally.expect(WIDE_LANES_FINISH)
    }

    fn replay(&self, block: Block, players: &[Player]) -> Story {
        let (_, record) =
            watch(self, block, players, &mut Xoshiro::new(Portable::new(), block.seed));
        Story {
            winner: record.winner,
            turns: record.turns,
            sentences: self.narrate(&record.events),
            #[cfg(test)]
            losses: self.losses(&record.events),
        }
    }
}

/// Plays a block, and records its last fight. It is compiled once, whatever the dice.
fn watch<C: Contest>(
    contest: &C,
    block: Block,
    players: &[Player],
    dice: &mut dyn Dice<Portable>,
) -> (Tally, Record<C::Event>) {
    let card = Card { layout: contest.layout(), block, players, purpose: Purpose::Results };
    let mut record = Record::default();
    let tally = Ring::<_, _, _, false>::new(Portable::new(), card, dice, &mut record).play(contest);
    (tally.expect(WIDE_LANES_FINISH), record)
}

struct Play<'a, 'p, C, const PLAIN: bool> {
    contest: &'a C,
    card: Card<'a, 'p>,
}

impl<C: Contest, const PLAIN: bool> Job for Play<'_, '_, C, PLAIN> {
    type Output = Option<Tally>;

    #[inline(always)]
    fn run<S: Isa>(self, isa: S) -> Option<Tally> {
        let dice = Xoshiro::new(isa, self.card.block.seed);
        Ring::<_, _, _, PLAIN>::new(isa, self.card, dice, Nobody).play(self.contest)
    }
}

/// Plays one fight on the given `(sides, face)` rolls. Panics unless it asks for exactly those.
#[cfg(test)]
pub fn play_scripted<C: Contest>(contest: &C, rolls: &[(i16, i16)]) -> (Tally, Vec<C::Event>) {
    use crate::lanes::{Lanes, Mask};

    struct Scripted<'a, 'b>(&'a mut std::slice::Iter<'b, (i16, i16)>);

    impl<S: Isa> Dice<S> for Scripted<'_, '_> {
        fn roll(&mut self, wanted: Mask<S>, sides: Lanes<S>) -> Lanes<S> {
            if !wanted.any() {
                // The highest face, so that a rule which used an unwanted roll would show it.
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
    let (layout, lineup) = (contest.layout(), super::Lineup::of_scripts(contest.layout()));
    let block = Block { seed: Seed(0), first: 0, fights: 1 };
    let (tally, record) = watch(contest, block, &lineup.players(layout), dice);
    (tally, record.events)
}
