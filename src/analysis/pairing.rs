//! Playing one pair of builds for as long as the settings ask.

use indicatif::ProgressBar;

use super::matchup::{self, Matchup};
use crate::Roster;
use crate::batch::{Block, Kernel, Series, Settings, Story};
use crate::input::Key;
use crate::lanes::Seed;
use crate::tactics::Side;

const DEFAULT_FIGHTS: u64 = 1_000_000;
/// Where the search for a precision stops, unless `fights` says otherwise.
const MOST_FIGHTS_FOR_PRECISION: u64 = 1_000_000_000;

/// Two entrants of a roster.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub a: usize,
    pub b: usize,
}

/// A pair, compiled. The kernel seats the two in name order and draws its dice from their names, so
/// that neither the order of naming them nor the rest of the roster changes a count.
pub struct Pairing<'a> {
    pub names: [&'a str; 2],
    /// Whether the kernel's side A is the pair's `b`.
    is_swapped: bool,
    pub kernel: Box<dyn Kernel>,
    seed: Seed,
    settings: &'a Settings,
}

impl<'a> Pairing<'a> {
    pub fn new(roster: &'a Roster, pair: Pair, settings: &'a Settings) -> Pairing<'a> {
        let key = |entrant: usize| Key::new(&roster.sheets[entrant].name);
        let is_swapped = key(pair.a) > key(pair.b);
        let (first, second) = if is_swapped { (pair.b, pair.a) } else { (pair.a, pair.b) };
        Pairing {
            names: [pair.a, pair.b].map(|entrant| roster.sheets[entrant].name.as_str()),
            is_swapped,
            kernel: roster.game.matchup(first, second),
            seed: Seed(settings.seed).named(key(first).as_str()).named(key(second).as_str()),
            settings,
        }
    }

    fn series(&self) -> Series<'_> {
        Series { kernel: &*self.kernel, seed: self.seed, simd: self.settings.simd }
    }

    /// The fights that are sure to be played.
    pub fn first_fights(settings: &Settings) -> u64 {
        match settings.precision {
            Some(_) => settings.fights.unwrap_or(u64::MAX).min(Block::FIGHTS),
            None => settings.fights.unwrap_or(DEFAULT_FIGHTS),
        }
    }

    /// `progress` already counts the [first fights](Self::first_fights) in its length.
    pub fn play(&self, progress: &ProgressBar) -> Matchup {
        let (series, advance) = (self.series(), |fights| progress.inc(fights));
        let mut tally = series.play(0..Pairing::first_fights(self.settings), &advance);
        let Some(precision) = self.settings.precision else { return Matchup::new(self, &tally) };

        let most = self.settings.fights.unwrap_or(MOST_FIGHTS_FOR_PRECISION);
        loop {
            let (played, reach) = (tally.fights(), matchup::score(&tally).reach());
            if reach <= precision || played == most {
                return Matchup {
                    precision_reached: Some(reach <= precision),
                    ..Matchup::new(self, &tally)
                };
            }
            // An interval narrows with the square root of the fights, or faster near a shut-out.
            let needed = played as f64 * (reach / precision).powi(2).min(8.0);
            let target = (needed as u64 + 1).next_multiple_of(Block::FIGHTS).min(most);
            progress.inc_length(target - played);
            tally = tally.merge(series.play(played..target, &advance));
        }
    }

    /// Fights are numbered from 1.
    pub fn replay(&self, fight: u64) -> Story {
        let mut story = self.series().replay(fight - 1);
        story.winner = story.winner.map(|side| self.outward(side));
        story
    }

    /// Turns one of the kernel's sides into the pair's, and back.
    pub fn outward(&self, side: Side) -> Side {
        if self.is_swapped { side.other() } else { side }
    }
}
