//! Playing the pairs of a run, or of one shard of it.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cached::cached;
use super::kinds::{PriceOfCharacter, ScoresInCharacter};
use super::plan::MatchupPlan;
use super::{KindResults, Matchup, Pairing, Results, Snapshot};
use crate::ai::PlayerKind;
use crate::character::Character;
use crate::engine::{Sentence, par_map_bounded};
use crate::progress::{Progress, Silent, WorkOnly};
use crate::roster::Pair;
use crate::settings::Settings;
use crate::setup::Setup;
use crate::stats::sort_by_key;
use crate::store::{Divisible, Shard, ShardedCommand};
use crate::{Error, Roster};

/// Some matchups, before any standings are made of them. Older shard files lack the fields that have a
/// default.
#[derive(Serialize, Deserialize)]
pub struct PlayedMatchups {
    #[serde(flatten)]
    setup: Setup,
    seed: u64,
    matchups: Vec<Matchup>,
    /// The log of each matchup's typical fight, which the matchup's own JSON leaves out.
    #[serde(rename = "samples")]
    typical_logs: Vec<Vec<Sentence>>,
    #[serde(default)]
    characters: Vec<Character>,
    /// The same matchups, as other kinds of player play them.
    #[serde(default)]
    other_kinds: Vec<(PlayerKind, Vec<Matchup>)>,
    /// This is empty unless both experts and signature players have played.
    #[serde(default)]
    in_character: Vec<ScoresInCharacter>,
}

pub fn play(
    roster: &Roster,
    pairs: &[Pair],
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Results, Error> {
    PlayedMatchups::new(roster, pairs, settings, &[], progress)?.results()
}

/// Plays a pair whose work has been added to `progress`, unless the cache has its result. The log of its
/// typical fight is given apart.
pub fn play_or_recall(
    roster: &Roster,
    pair: Pair,
    settings: &Settings,
    progress: &dyn Progress,
) -> (Matchup, Vec<Sentence>) {
    let plan = MatchupPlan::new(roster, pair, settings);
    let play = || {
        let mut matchup = Pairing::new(roster, pair, settings, progress).play();
        let typical_log = std::mem::take(&mut matchup.typical_log);
        (matchup, typical_log)
    };
    let subject = || roster.game.digest(pair.a, pair.b);
    cached(settings, &plan.learning, subject, play, || progress.remove_work(plan.work()))
}

fn play_all(
    roster: &Roster,
    pairs: &[Pair],
    settings: &Settings,
    progress: &dyn Progress,
) -> (Vec<Matchup>, Vec<Vec<Sentence>>) {
    // Neighbours in the roster go first, so that every build soon has a standing.
    let mut order: Vec<usize> = (0..pairs.len()).collect();
    sort_by_key(&mut order, &|&at| pairs[at].a.abs_diff(pairs[at].b));
    let mut played = par_map_bounded(&order, |&at| {
        let (matchup, typical_log) = play_or_recall(roster, pairs[at], settings, progress);
        progress.finish_matchup([&matchup.a, &matchup.b], matchup.score_a.value);
        (at, (matchup, typical_log))
    });
    sort_by_key(&mut played, &|&(at, _)| at);
    played.into_iter().map(|(_, it)| it).unzip()
}

impl Roster {
    /// Plays two of the builds, named as in their files. A build may duel itself.
    pub fn duel(&self, a: &str, b: &str, settings: &Settings) -> Result<Results, Error> {
        play(self, &[Pair { a: self.find(a)?, b: self.find(b)? }], settings, &Silent)
    }

    /// Plays every pair of builds, on the current rayon thread pool.
    pub fn tournament(&self, settings: &Settings) -> Result<Results, Error> {
        play(self, &self.pairs()?, settings, &Silent)
    }
}

impl PlayedMatchups {
    /// Plays the pairs with the settings' kind of player, and then with each of the `other_kinds`.
    pub fn new(
        roster: &Roster,
        pairs: &[Pair],
        settings: &Settings,
        other_kinds: &[PlayerKind],
        progress: &dyn Progress,
    ) -> Result<PlayedMatchups, Error> {
        settings.check()?;
        let of_kind = |&players: &PlayerKind| Settings { players, ..settings.without_extras() };
        let others = Vec::from_iter(other_kinds.iter().map(of_kind));
        for settings in others.iter().chain([settings]) {
            let planned = pairs.iter().map(|&pair| MatchupPlan::new(roster, pair, settings).work());
            progress.add_work(planned.fold(0, u64::saturating_add));
        }
        let (matchups, typical_logs) = play_all(roster, pairs, settings, progress);
        let progress = &WorkOnly(progress);
        let has = |kind| settings.players == kind || other_kinds.contains(&kind);
        let character = |entrant: usize| match settings.keeps_profiles {
            true => Character::with_levers(roster, entrant),
            false => Character::of_sheet(&roster.sheets[entrant]),
        };
        Ok(PlayedMatchups {
            setup: roster.setup().played_by(settings.players),
            seed: settings.seed,
            matchups,
            typical_logs,
            characters: roster.distinct().into_par_iter().map(character).collect(),
            other_kinds: others
                .iter()
                .map(|it| (it.players, play_all(roster, pairs, it, progress).0))
                .collect(),
            in_character: match has(PlayerKind::Expert) && has(PlayerKind::Signature) {
                true => ScoresInCharacter::play(roster, pairs, settings, progress),
                false => Vec::new(),
            },
        })
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::new(&self.setup, &self.matchups)
    }

    pub fn results(self) -> Result<Results, Error> {
        let PlayedMatchups { setup, seed, mut matchups, characters, .. } = self;
        for (matchup, typical_log) in matchups.iter_mut().zip(self.typical_logs) {
            matchup.typical_log = typical_log;
            for row in &mut matchup.maneuvers {
                row.uses_per_fight = row.counts.uses as f64 / matchup.fights as f64;
            }
        }
        let mut results = Results::new(setup, seed, matchups, characters)?;
        if self.other_kinds.is_empty() {
            return Ok(results);
        }
        let first = (results.setup.players, results.matchups.clone());
        for (players, matchups) in [first].into_iter().chain(self.other_kinds) {
            let Results { matchups, standings, .. } =
                Results::new(results.setup.clone(), seed, matchups, results.characters.clone())?;
            results.by_players.push(KindResults { players, matchups, standings });
        }
        if let Some(experts) = results.by_players.iter().find(|it| it.players.is_expert()) {
            results.price_of_character = PriceOfCharacter::all(experts, &self.in_character);
        }
        Ok(results)
    }
}

impl Divisible for PlayedMatchups {
    const COMMAND: ShardedCommand = ShardedCommand::Tournament;

    fn join(self, others: Vec<PlayedMatchups>) -> PlayedMatchups {
        fn gather<T>(
            shards: &mut [PlayedMatchups],
            list: impl Fn(&mut PlayedMatchups) -> &mut Vec<T>,
        ) -> Vec<T> {
            Shard::gather(shards.iter_mut().map(|shard| std::mem::take(list(shard))))
        }
        let kinds = Vec::from_iter(self.other_kinds.iter().map(|&(players, _)| players));
        let shards = &mut Vec::from_iter([self].into_iter().chain(others));
        let of_kind =
            |(at, players): (usize, _)| (players, gather(shards, |it| &mut it.other_kinds[at].1));
        PlayedMatchups {
            other_kinds: kinds.into_iter().enumerate().map(of_kind).collect(),
            matchups: gather(shards, |it| &mut it.matchups),
            typical_logs: gather(shards, |it| &mut it.typical_logs),
            in_character: gather(shards, |it| &mut it.in_character),
            ..shards.swap_remove(0)
        }
    }
}
