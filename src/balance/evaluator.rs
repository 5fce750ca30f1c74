//! Playing the roster under a patch: quickly from a warm start, or from nothing to confirm it.

use std::sync::Arc;

use rayon::prelude::*;

use super::Request;
use super::space::{Patch, Space};
use super::trial::{GoalFigure, Trial};
use crate::character::Character;
use crate::engine::par_map_bounded;
use crate::practice::{Adaptation, Practice, WarmStart};
use crate::progress::{Progress, Silent};
use crate::promise::{MatchupFigures, Promise};
use crate::roster::Pair;
use crate::settings::Settings;
use crate::store::Digest;
use crate::tournament::{Matchup, Pairing, Players, Results, cached};
use crate::{Error, Roster};

/// The reported fights of a quick trial, where the AI plays and where it does not.
const LEARNED_FIGHTS: u64 = 4096;
const SCRIPTED_FIGHTS: u64 = 65_536;
/// The reported fights of a confirmation where the AI plays. With so many, the dice are a small part of the
/// interval.
const CONFIRMING_FIGHTS: u64 = 32_768;
/// For the progress bar, a matchup that is played from nothing is as much work as so many warm starts.
const AFRESH_WORK: u64 = 12;

/// The matchups that each trial is made of: every pair, for each kind of player.
pub struct Tournament<'a> {
    pub pairs: Vec<Pair>,
    /// The settings of each kind of player.
    settings: Vec<Settings>,
    goals: &'a [Promise],
    pub progress: &'a dyn Progress,
}

/// A matchup that the AI has learned from nothing.
pub struct PlayedAfresh {
    pub matchup: Arc<Matchup>,
    practice: Option<Practice>,
    digest: Digest,
}

/// A practice that warm starts can begin from, and the patch under which it was played.
struct Anchor {
    patch: Patch,
    practice: Practice,
    digest: Digest,
}

/// What is known of one matchup of the tournament.
#[derive(Default)]
struct History {
    anchors: Vec<Anchor>,
    /// Each version that has been played, by the digest of its kernel, the latest last.
    results: Vec<(Digest, Arc<Matchup>)>,
}

/// Plays patches, and never the same version of a matchup twice unless it is to confirm it.
pub struct Evaluator<'a> {
    pub tournament: &'a Tournament<'a>,
    pub space: &'a Space<'a>,
    histories: Vec<History>,
}

impl<'a> Tournament<'a> {
    pub fn new(request: &Request<'a>, progress: &'a dyn Progress) -> Result<Tournament<'a>, Error> {
        let of_kind = |&players| Settings { players, ..request.settings.without_extras() };
        let settings = request.kinds.iter().map(of_kind).collect();
        Ok(Tournament { pairs: request.roster.pairs()?, settings, goals: request.goals, progress })
    }

    pub fn seed(&self) -> u64 {
        self.settings[0].seed
    }

    fn places(&self) -> std::ops::Range<usize> {
        0..self.settings.len() * self.pairs.len()
    }

    fn matchup_at(&self, place: usize) -> (Pair, &Settings) {
        (self.pairs[place % self.pairs.len()], &self.settings[place / self.pairs.len()])
    }

    /// The places of the matchups that a figure depends on.
    pub fn places_of(&self, figure: &GoalFigure) -> impl Iterator<Item = usize> {
        let kind = self.settings.iter().position(|it| it.players == figure.players).unwrap_or(0);
        figure.pairs.iter().map(move |pair| kind * self.pairs.len() + pair)
    }

    /// Plays every matchup from nothing, each to its own precision if it has one.
    pub fn play_afresh(
        &self,
        roster: &Roster,
        seed: u64,
        precisions: &[Option<f64>],
    ) -> Vec<PlayedAfresh> {
        self.progress.add_work(AFRESH_WORK * self.places().len() as u64);
        par_map_bounded(&Vec::from_iter(self.places()), |&place| {
            let (pair, usual) = self.matchup_at(place);
            let precision = precisions.get(place).copied().flatten().or(usual.precision);
            let learning = roster.learning([pair.a, pair.b], usual);
            let is_short = precision.is_none() && !learning.is_empty();
            let fights = usual.fights.or(is_short.then_some(CONFIRMING_FIGHTS));
            let settings = Settings { seed, precision, fights, ..usual.clone() };
            let pairing = Pairing::new(roster, pair, &settings, &Silent);
            let (players, digest) = (pairing.players(), roster.game.digest(pair.a, pair.b));
            let matchup =
                cached(&settings, &learning, || digest, || pairing.report(&players), || ());
            self.progress.advance(AFRESH_WORK);
            PlayedAfresh { matchup: Arc::new(matchup), practice: players.practice, digest }
        })
    }

    fn play_warm(&self, roster: &Roster, place: usize, anchor: Option<&Anchor>) -> Matchup {
        let (pair, usual) = self.matchup_at(place);
        let fights = if anchor.is_some() { LEARNED_FIGHTS } else { SCRIPTED_FIGHTS };
        let fights = Some(usual.fights.map_or(fights, |asked| asked.min(fights)));
        let settings = Settings { fights, precision: None, keeps_profiles: false, ..usual.clone() };
        let play = || {
            let pairing = Pairing::new(roster, pair, &settings, &Silent);
            let sides = &pairing.plan.learning;
            let start = WarmStart::new(
                anchor.map(|it| &it.practice),
                sides,
                &pairing.kernel.layout().points,
            );
            let seed = pairing.seed.named("warm start");
            let lineup =
                Adaptation::new(&pairing.environment(), &start, sides, settings.ai, seed).lineup;
            let mut matchup = pairing.report(&Players { lineup, practice: None });
            if let Some(anchor) = anchor {
                matchup.score_a = anchor.practice.margin.widen(matchup.score_a);
            }
            matchup
        };
        let subject = || (roster.game.digest(pair.a, pair.b), anchor.map(|it| it.digest));
        cached(&settings, &roster.learning([pair.a, pair.b], usual), subject, play, || ())
    }

    fn figures(&self, roster: &Roster, matchups: &[Arc<Matchup>]) -> Vec<GoalFigure> {
        let characters = Vec::from_iter(roster.sheets.iter().map(Character::of_sheet));
        let mut figures = Vec::new();
        for (settings, matchups) in self.settings.iter().zip(matchups.chunks(self.pairs.len())) {
            let played = matchups.iter().zip(&self.pairs).map(|(matchup, &Pair { a, b })| {
                MatchupFigures::of_matchup(matchup, [&characters[a], &characters[b]])
            });
            let played = Vec::from_iter(played);
            for (goal, promise) in self.goals.iter().enumerate() {
                figures.extend(promise.figures(&played).into_iter().map(|it| GoalFigure {
                    goal,
                    players: settings.players,
                    label: it.label,
                    unit: it.unit,
                    bounds: promise.range,
                    pairs: it.matchups,
                    estimate: it.figure,
                }));
            }
        }
        figures
    }

    /// The standings and the diagnosis of the first kind of player's matchups.
    pub fn results(&self, roster: &Roster, matchups: &[Arc<Matchup>]) -> Result<Results, Error> {
        let matchups = matchups[..self.pairs.len()].iter().map(|it| Matchup::clone(it)).collect();
        let characters =
            roster.distinct().into_par_iter().map(|it| Character::with_levers(roster, it));
        Results::new(roster.setup(), self.seed(), matchups, characters.collect())
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(tournament: &'a Tournament<'a>, space: &'a Space<'a>) -> Evaluator<'a> {
        Evaluator {
            tournament,
            space,
            histories: tournament.places().map(|_| History::default()).collect(),
        }
    }

    /// Makes a trial of matchups that were played from nothing, and keeps their practice as anchors.
    pub fn record(
        &mut self,
        patch: &Patch,
        roster: &Roster,
        seed: u64,
        played: Vec<PlayedAfresh>,
    ) -> Trial {
        let matchups = Vec::from_iter(played.iter().map(|it| it.matchup.clone()));
        for (history, PlayedAfresh { matchup, practice, digest }) in
            self.histories.iter_mut().zip(played)
        {
            history.results.push((digest, matchup));
            history.anchors.extend(practice.map(|practice| Anchor {
                patch: patch.clone(),
                digest: practice.digest(),
                practice,
            }));
        }
        Trial {
            patch: patch.clone(),
            figures: self.tournament.figures(roster, &matchups),
            matchups,
            confirmed_from: Some(seed),
        }
    }

    /// Tries patches quickly. Each matchup starts from its anchor under the nearest patch.
    pub fn try_out(&mut self, patches: &[(Patch, Roster)]) -> Vec<Trial> {
        let tournament = self.tournament;
        let digests = Vec::from_iter(patches.iter().map(|(_, roster)| {
            Vec::from_iter(tournament.pairs.iter().map(|pair| roster.game.digest(pair.a, pair.b)))
        }));
        let digest = |patch: usize, place: usize| digests[patch][place % tournament.pairs.len()];
        let mut jobs: Vec<(usize, usize)> = Vec::new();
        for (patch, place) in
            (0..patches.len()).flat_map(|it| tournament.places().map(move |place| (it, place)))
        {
            let is_planned = jobs
                .iter()
                .any(|&(other, at)| at == place && digest(other, at) == digest(patch, at));
            if !is_planned && self.result(place, digest(patch, place)).is_none() {
                jobs.push((patch, place));
            }
        }
        tournament.progress.add_work(jobs.len() as u64);
        let played = par_map_bounded(&jobs, |&(patch, place)| {
            let (patch, roster) = &patches[patch];
            let distance = |it: &Anchor| {
                self.space.distance(&it.patch, patch, &[place % tournament.pairs.len()])
            };
            let anchors = self.histories[place].anchors.iter().rev();
            let matchup = tournament.play_warm(
                roster,
                place,
                anchors.min_by(|a, b| distance(a).total_cmp(&distance(b))),
            );
            tournament.progress.advance(1);
            matchup
        });
        for ((patch, place), matchup) in jobs.into_iter().zip(played) {
            self.histories[place].results.push((digest(patch, place), Arc::new(matchup)));
        }
        let trial = |(at, (patch, roster)): (usize, &(Patch, Roster))| {
            let matchups = Vec::from_iter(
                tournament.places().filter_map(|place| self.result(place, digest(at, place))),
            );
            Trial {
                patch: patch.clone(),
                figures: tournament.figures(roster, &matchups),
                matchups,
                confirmed_from: None,
            }
        };
        patches.iter().enumerate().map(trial).collect()
    }

    fn result(&self, place: usize, digest: Digest) -> Option<Arc<Matchup>> {
        self.histories[place]
            .results
            .iter()
            .rfind(|(known, _)| *known == digest)
            .map(|(_, it)| it.clone())
    }
}
