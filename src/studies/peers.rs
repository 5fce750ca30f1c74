//! An entry beside the book's own entries of its category and price, and the changes that would bring it
//! into line with them.

use serde::{Deserialize, Serialize};

use super::FieldEvaluator;
use super::candidate::Candidate;
use crate::games::{Experiment, Subject};
use crate::stats::{Estimate, sort_ascending, sort_by_key};
use crate::tuning::{ManeuverFigure, typed};
use crate::{Error, Roster};

/// An entry has at most so many peers. With fewer than the usual number at its very price, those of a price
/// nearby are taken too.
const MAX_PEERS: usize = 6;
const USUAL_PEERS: usize = 3;
const MIN_PEERS: usize = 2;
/// A peer and each try at a mend get about so many runs over the whole field, and at least two against each foe.
const RUNS_IN_ALL: usize = 6;
/// With so many peers, the best and the worst are left out of their usual range, since the book has outliers too.
const PEERS_TO_TRIM: usize = 4;
/// An entry is out of line only if it is at least this far beyond that range.
const MIN_GAP: f64 = 0.05;
/// A figure is changed by at most so many steps, which takes three tries to search.
const MAX_STEPS: i64 = 7;

/// The entries that the house rules leave as the book has them.
pub struct Book {
    subject: Subject,
    entries: Vec<Experiment>,
}

/// How an entry's gain compares with its peers'.
#[derive(Serialize, Deserialize)]
pub struct AmongPeers {
    /// Its place among them, from 1 for the largest gain.
    pub rank: usize,
    pub peers: Vec<Peer>,
    /// The lowest and the highest gain that is usual among them.
    pub usual_gains: [Estimate; 2],
    pub verdict: PeerVerdict,
    pub mends: Vec<Mend>,
}

/// One of the book's entries of about the same price.
#[derive(Serialize, Deserialize)]
pub struct Peer {
    pub name: String,
    pub cp: i16,
    pub win_rate_gain: Estimate,
}

/// Whether an entry gains clearly more than its peers usually do, or clearly less.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PeerVerdict {
    Above,
    Below,
    #[serde(rename = "in line")]
    InLine,
    Unclear,
}

/// The smallest change of one figure that brings an entry into line.
#[derive(Serialize, Deserialize)]
pub struct Mend {
    /// The key, as `--set` takes it.
    pub key: String,
    pub from: String,
    pub to: String,
    pub win_rate_gain: Estimate,
}

pub fn runs_per_foe(evaluator: &FieldEvaluator) -> usize {
    RUNS_IN_ALL.div_ceil(evaluator.field.len()).max(2)
}

impl Book {
    pub fn new(roster: &Roster, subject: Subject, all: &[Experiment]) -> Result<Book, Error> {
        let book = roster.of_the_book()?;
        let is_unchanged = |it: &&Experiment| {
            let [own, books] = [roster, &book].map(|roster| roster.entries_named(&it.name));
            own.iter().map(|entry| entry.value).eq(books.iter().map(|entry| entry.value))
        };
        let entries = all.iter().filter(|it| it.without.is_some()).filter(is_unchanged);
        Ok(Book { subject, entries: entries.cloned().collect() })
    }

    pub fn peers_of(&self, entry: &Experiment) -> Vec<&Experiment> {
        let gap = |it: &Experiment| (it.cp - entry.cp).abs();
        let is_alike = |it: &&Experiment| {
            it.category == entry.category
                && it.name != entry.name
                && gap(it) <= (entry.cp.abs() / 2).max(2)
        };
        let mut peers = Vec::from_iter(self.entries.iter().filter(is_alike));
        sort_by_key(&mut peers, &|it| gap(it));
        let of_same_price = peers.iter().filter(|it| gap(it) == 0).count();
        peers.truncate(of_same_price.clamp(USUAL_PEERS, MAX_PEERS));
        if peers.len() < MIN_PEERS || entry.without.is_none() { Vec::new() } else { peers }
    }

    /// Ranks an entry among its peers, and looks for mends if it is out of line. `without` is the fighter
    /// without it.
    pub fn judge(
        &self,
        evaluator: &FieldEvaluator,
        entry: &Experiment,
        gain: Estimate,
        without: &Candidate,
        peers: Vec<Peer>,
    ) -> Option<AmongPeers> {
        let mut gains = Vec::from_iter(peers.iter().map(|peer| peer.win_rate_gain));
        sort_ascending(&mut gains, &|gain| gain.value);
        let trimmed = usize::from(gains.len() >= PEERS_TO_TRIM);
        let (worst, best) = (*gains.get(trimmed)?, gains[gains.len() - 1 - trimmed]);
        let (over, under) = (gain.minus(best), worst.minus(gain));
        let is_clear = |gap: Estimate| gap.low > 0.0 && gap.value >= MIN_GAP;
        let verdict = match () {
            () if is_clear(over) => PeerVerdict::Above,
            () if is_clear(under) => PeerVerdict::Below,
            () if over.high.max(under.high) > 2.0 * MIN_GAP => PeerVerdict::Unclear,
            () => PeerVerdict::InLine,
        };
        let search = match verdict {
            PeerVerdict::Above => {
                Some(MendSearch { evaluator, entry, without, goal: best.value, sign: 1 })
            }
            PeerVerdict::Below => {
                Some(MendSearch { evaluator, entry, without, goal: worst.value, sign: -1 })
            }
            PeerVerdict::InLine | PeerVerdict::Unclear => None,
        };
        let mends =
            search.filter(|_| self.subject == Subject::Maneuvers).map_or(Vec::new(), |search| {
                let figures = evaluator.roster.maneuver_figures(&entry.name);
                figures.iter().filter_map(|figure| search.bisect(figure)).collect()
            });
        Some(AmongPeers {
            rank: 1 + gains.iter().filter(|it| it.value > gain.value).count(),
            usual_gains: [worst, best],
            verdict,
            mends,
            peers,
        })
    }
}

/// The search for a change that takes an entry's gain into the usual range of its peers.
struct MendSearch<'a> {
    evaluator: &'a FieldEvaluator<'a>,
    entry: &'a Experiment,
    without: &'a Candidate,
    goal: f64,
    /// This is 1 to make the entry weaker, and -1 to make it stronger.
    sign: i64,
}

impl MendSearch<'_> {
    fn bisect(&self, figure: &ManeuverFigure) -> Option<Mend> {
        let (mut too_few, mut enough, mut mend) = (0, MAX_STEPS + 1, None);
        while enough - too_few > 1 {
            let steps = (too_few + enough) / 2;
            let to = figure.weaker_by(self.sign * steps);
            // A value that the rules refuse is beyond any that would do.
            match to
                .and_then(|to| Some((self.gain_with(&format!("{}={to}", figure.key)).ok()?, to)))
            {
                Some((gain, _)) if self.sign as f64 * (gain.value - self.goal) >= MIN_GAP / 2.0 => {
                    too_few = steps
                }
                Some((win_rate_gain, to)) => {
                    enough = steps;
                    mend = Some(Mend {
                        key: figure.key.clone(),
                        from: typed(&figure.present),
                        to,
                        win_rate_gain,
                    });
                }
                None => enough = steps,
            }
        }
        mend
    }

    fn gain_with(&self, setting: &str) -> Result<Estimate, Error> {
        let mut changed = self.evaluator.under(setting)?;
        let mut candidates = vec![changed.candidate(&self.entry.with)?];
        let without = changed.candidate(&self.evaluator.roster.builds[self.without.entrant])?;
        // The change reaches the fighter without the entry only if a foe has it.
        if changed.digest_of(&without) != self.evaluator.digest_of(self.without) {
            candidates.push(without);
        }
        changed.play(&mut candidates, &|_, _| runs_per_foe(self.evaluator));
        Ok(candidates[0].gain_over(candidates.get(1).unwrap_or(self.without)))
    }
}
