//! What a search found: the patch, what it does, and what stands in the way if it is not enough.

use serde::Serialize;
use serde_json::Value;

use super::files::{self, PatchFile};
use super::search::Search;
use super::space::{Parameter, Patch};
use super::trial::{GoalFigure, Trial};
use super::{Request, levers};
use crate::Error;
use crate::ai::PlayerKind;
use crate::promise::Unit;
use crate::setup::Setup;
use crate::stats::{Estimate, sort_descending};
use crate::tournament::JSON_FORMAT;
use crate::tuning::{VariedKey, typed};

const MAX_OBSTACLES: usize = 5;
const MAX_SUGGESTIONS: usize = 4;

/// The result of `balance`.
#[derive(Serialize)]
pub struct Outcome {
    format: u32,
    #[serde(flatten)]
    pub setup: Setup,
    pub seed: u64,
    /// Whether every interval of the confirmation lies within its bounds.
    pub reached: bool,
    pub goals: Vec<GoalResult>,
    /// The keys that could change, and whether the search picked them itself.
    pub keys: Vec<VariedKey>,
    pub keys_were_picked: bool,
    pub changes: Vec<PatchChange>,
    /// The first kind of player's matchups.
    pub matchups: Vec<BeforeAndAfter>,
    /// With several kinds of player, the matchups of each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_players: Vec<KindMatchups>,
    pub alternatives: Vec<Alternative>,
    /// These two are empty if the goals are reached.
    pub obstacles: Vec<Obstacle>,
    pub suggested_keys: Vec<VariedKey>,
    pub patches_tried: usize,
    pub confirmations: u64,
    /// The seed of the fights that `after` comes from.
    pub confirmation_seed: u64,
    /// The files of the patch, and then those of each alternative.
    #[serde(skip)]
    pub files: Vec<Vec<PatchFile>>,
}

/// Whether one goal is met.
#[derive(Serialize)]
pub struct GoalResult {
    pub goal: String,
    pub met_before: bool,
    pub met: bool,
}

/// One change of a patch.
#[derive(Serialize)]
pub struct PatchChange {
    pub key: String,
    pub from: Value,
    pub to: Value,
    /// The change as a sentence.
    pub note: String,
    /// This is absent if the rest of the patch would be illegal without it, and in an alternative.
    pub contribution: Option<Contribution>,
    #[serde(skip)]
    pub build: Option<usize>,
    /// The change as `--set` takes it.
    #[serde(skip)]
    pub setting: String,
}

/// What one change adds to the rest of its patch.
#[derive(Serialize)]
pub struct Contribution {
    /// The matchup that it moves most, and the first build's gain there.
    pub a: String,
    pub b: String,
    pub shift: Estimate,
    /// The figure that would be furthest from its bounds without it.
    pub without_it: Option<UnmetFigure>,
}

/// The first build's score in one matchup, without the patch and with it.
#[derive(Clone, Serialize)]
pub struct BeforeAndAfter {
    pub a: String,
    pub b: String,
    pub before: Estimate,
    pub after: Estimate,
}

/// The matchups of one kind of player.
#[derive(Serialize)]
pub struct KindMatchups {
    pub players: PlayerKind,
    pub matchups: Vec<BeforeAndAfter>,
}

/// A different patch that has passed a confirmation too.
#[derive(Serialize)]
pub struct Alternative {
    pub changes: Vec<PatchChange>,
    pub matchups: Vec<BeforeAndAfter>,
}

/// A figure whose interval is not within its bounds.
#[derive(Serialize)]
pub struct UnmetFigure {
    pub goal: String,
    pub players: PlayerKind,
    pub of: String,
    pub unit: Unit,
    pub figure: Estimate,
}

/// Such a figure of the nearest patch, and why no patch mended it.
#[derive(Serialize)]
pub struct Obstacle {
    #[serde(flatten)]
    pub unmet: UnmetFigure,
    #[serde(flatten)]
    pub hindrance: Hindrance,
}

/// Why a figure stays outside its bounds.
#[derive(Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Hindrance {
    /// Its value is within the bounds, and only its interval is not.
    WideInterval,
    /// No key changes any of its matchups.
    NoKey,
    /// Some patches mend it, but the best of them leaves this other figure out of bounds.
    Conflict { with: UnmetFigure },
    /// No patch mended it. These keys that reach it are at an end of their values, and these have values that
    /// would make a build illegal.
    OutOfReach { nearest: Estimate, at_their_limit: Vec<String>, barred: Vec<String> },
}

impl Outcome {
    /// `found` has the patches that meet the goals, or else the nearest one.
    pub(super) fn new(
        request: &Request,
        search: &mut Search,
        found: &[Patch],
    ) -> Result<Outcome, Error> {
        search.try_out(&search.space.without_each(&found[0]));
        let (search, space) = (&*search, search.space);
        let summary = Summary { request, search };
        let missing = || Error::doing("sum the search up")("a patch has not been played");
        let trials: Vec<&Trial> = found
            .iter()
            .map(|it| search.trial(it).ok_or_else(missing))
            .collect::<Result<_, _>>()?;
        let before = search.trial(&space.empty_patch()).ok_or_else(missing)?;
        let after = trials[0];
        let mut patches = Vec::from_iter(trials.iter().map(|trial| summary.changes(&trial.patch)));
        for (change, without) in patches[0].iter_mut().zip(space.without_each(&after.patch)) {
            change.contribution =
                search.trial(&without).and_then(|it| summary.contribution(after, it));
        }
        let patched = |patch| space.apply(patch).ok_or_else(missing);
        let files = found.iter().zip(&patches).enumerate().map(|(number, (patch, changes))| {
            files::write(request.roster, &patched(patch)?, changes, number)
        });
        let files = files.collect::<Result<_, _>>()?;

        let is_met = |trial: &Trial, goal: usize| {
            trial.figures.iter().all(|it| it.goal != goal || it.is_met())
        };
        let goals = request.goals.iter().enumerate().map(|(at, goal)| GoalResult {
            goal: goal.text.clone(),
            met_before: is_met(before, at),
            met: is_met(after, at),
        });
        let mut suggested_keys = Vec::new();
        if !after.meets_goals() {
            let roster = patched(&after.patch)?;
            let results = search.evaluator.tournament.results(&roster, &after.matchups)?;
            suggested_keys = levers::pick(&roster, &results, request.goals);
            suggested_keys.retain(|it| space.parameters.iter().all(|known| known.key != it.key));
            suggested_keys.truncate(MAX_SUGGESTIONS);
        }
        let key = |it: &Parameter| VariedKey {
            key: it.key.clone(),
            values: it.values.iter().filter(|value| !value.is_empty()).cloned().collect(),
        };
        let of_kind = |(kind, &players): (usize, &PlayerKind)| KindMatchups {
            players,
            matchups: summary.matchups(after, kind),
        };
        let changes = patches.remove(0);
        let alternative = |(changes, trial): (_, &&Trial)| Alternative {
            changes,
            matchups: summary.matchups(trial, 0),
        };
        Ok(Outcome {
            format: JSON_FORMAT,
            setup: request.roster.setup().played_by(request.kinds[0]),
            seed: request.settings.seed,
            reached: after.meets_goals(),
            goals: goals.collect(),
            keys: space.parameters.iter().map(key).collect(),
            keys_were_picked: request.keys.is_empty(),
            changes,
            matchups: summary.matchups(after, 0),
            by_players: request
                .kinds
                .iter()
                .enumerate()
                .filter(|_| request.kinds.len() > 1)
                .map(of_kind)
                .collect(),
            alternatives: patches.into_iter().zip(&trials[1..]).map(alternative).collect(),
            obstacles: summary.obstacles(after),
            suggested_keys,
            patches_tried: search.latest().len() - 1,
            confirmations: search.confirmations,
            confirmation_seed: after.confirmed_from.unwrap_or(request.settings.seed),
            files,
        })
    }
}

/// A finished search, and what was asked of it.
struct Summary<'a> {
    request: &'a Request<'a>,
    search: &'a Search<'a>,
}

impl Summary<'_> {
    fn changes(&self, patch: &Patch) -> Vec<PatchChange> {
        let space = self.search.space;
        let change = |at: usize| {
            let Parameter { key, present, values, build, offsets, .. } = &space.parameters[at];
            let (value, what) = (&values[patch.0[at]], space.roster.in_words(key));
            let verb = match offsets.as_ref().map(|it| it[patch.0[at]] > 0.0) {
                Some(true) => "Raise",
                Some(false) => "Lower",
                None => "Change",
            };
            PatchChange {
                key: key.clone(),
                from: present.clone(),
                to: value
                    .parse::<i64>()
                    .map(Value::from)
                    .or_else(|_| value.parse())
                    .unwrap_or_else(|_| value.as_str().into()),
                note: match present {
                    Value::Null => format!("Set {what} to {value}."),
                    _ => format!("{verb} {what} from {} to {value}.", typed(present)),
                },
                contribution: None,
                build: *build,
                setting: format!("{key}={value}"),
            }
        };
        space.changed_by(patch).into_iter().map(change).collect()
    }

    fn contribution(&self, with: &Trial, without: &Trial) -> Option<Contribution> {
        let shifts = with
            .matchups
            .iter()
            .zip(&without.matchups)
            .map(|(it, other)| (it, it.score_a.minus(other.score_a)));
        let (matchup, shift) = shifts.max_by(|a, b| a.1.value.abs().total_cmp(&b.1.value.abs()))?;
        let is_worse =
            |it: &&GoalFigure| with.figure(it).is_none_or(|own| own.excess(1.0) < it.excess(1.0));
        let broken = without.figures.iter().filter(|it| !it.is_met()).filter(is_worse);
        let loss = |it: &GoalFigure| {
            it.excess(1.0) - with.figure(it).map_or(0.0, |own| own.excess(1.0).max(0.0))
        };
        let without_it = broken.max_by(|a, b| loss(a).total_cmp(&loss(b))).map(|it| self.unmet(it));
        Some(Contribution { a: matchup.a.clone(), b: matchup.b.clone(), shift, without_it })
    }

    fn matchups(&self, after: &Trial, kind: usize) -> Vec<BeforeAndAfter> {
        let pairs = self.search.evaluator.tournament.pairs.len();
        let before =
            self.search.trial(&self.search.space.empty_patch()).unwrap_or(&self.search.trials[0]);
        let both = before.matchups.iter().zip(&after.matchups).skip(kind * pairs).take(pairs);
        both.map(|(was, now)| BeforeAndAfter {
            a: was.a.clone(),
            b: was.b.clone(),
            before: was.score_a,
            after: now.score_a,
        })
        .collect()
    }

    fn unmet(&self, figure: &GoalFigure) -> UnmetFigure {
        UnmetFigure {
            goal: self.request.goals[figure.goal].text.clone(),
            players: figure.players,
            of: figure.label.clone(),
            unit: figure.unit,
            figure: figure.estimate,
        }
    }

    fn obstacles(&self, nearest: &Trial) -> Vec<Obstacle> {
        let mut unmet = Vec::from_iter(nearest.figures.iter().filter(|it| !it.is_met()));
        sort_descending(&mut unmet, &|figure| figure.excess(1.0));
        let obstacle = |it: &&GoalFigure| Obstacle {
            unmet: self.unmet(it),
            hindrance: self.hindrance(nearest, it),
        };
        unmet.iter().take(MAX_OBSTACLES).map(obstacle).collect()
    }

    fn hindrance(&self, nearest: &Trial, figure: &GoalFigure) -> Hindrance {
        let parameters = self.search.space.parameters.iter().zip(&nearest.patch.0);
        let reaching = Vec::from_iter(
            parameters.filter(|(it, _)| figure.pairs.iter().any(|&pair| it.reaches[pair])),
        );
        let trials = self.search.latest();
        let mending =
            trials.iter().filter(|trial| trial.figure(figure).is_none_or(GoalFigure::is_met));
        let other = mending
            .min_by(|a, b| a.shortfall(1.0).total_cmp(&b.shortfall(1.0)))
            .and_then(|it| it.worst());
        let keys = |is_wanted: &dyn Fn(&Parameter, usize) -> bool| {
            reaching
                .iter()
                .filter(|&&(it, &value)| is_wanted(it, value))
                .map(|(it, _)| it.key.clone())
                .collect()
        };
        let seen = trials.iter().filter_map(|trial| trial.figure(figure));
        match other {
            _ if figure.is_too_wide() => Hindrance::WideInterval,
            _ if reaching.is_empty() => Hindrance::NoKey,
            Some(other) => Hindrance::Conflict { with: self.unmet(other) },
            None => Hindrance::OutOfReach {
                nearest: seen
                    .min_by(|a, b| a.excess(0.0).total_cmp(&b.excess(0.0)))
                    .unwrap_or(figure)
                    .estimate,
                at_their_limit: keys(&|it, value| {
                    it.offsets.is_some()
                        && value != it.unchanged
                        && [0, it.values.len() - 1].contains(&value)
                }),
                barred: keys(&|it, _| it.is_legal_alone.contains(&false)),
            },
        }
    }
}
