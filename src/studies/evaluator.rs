//! Measuring builds against one field.
//!
//! The AI practises one base build in full against each foe. Those are the anchors, from which every
//! candidate's runs start.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::candidate::{Candidate, Contrast};
use super::runs::{Anchor, RunLength, RunPlan, Runs, StudiedMatchup};
use crate::engine::par_map_bounded;
use crate::games::Sheet;
use crate::input::{Key, Node};
use crate::practice::Effort;
use crate::progress::Progress;
use crate::settings::Settings;
use crate::setup::Setup;
use crate::simd::Seed;
use crate::stats::{Estimate, sort_ascending, sort_by_key};
use crate::store::Digest;
use crate::tournament::JSON_FORMAT;
use crate::{Error, Roster};

/// The reported fights of one run, where the AI plays and where it does not.
const LEARNED_FIGHTS: u64 = 4096;
const SCRIPTED_FIGHTS: u64 = 65_536;
/// A run of a fixed length reports one fight for so many of practice.
const PRACTICE_PER_FIGHT: u64 = 4;
/// For the progress bar, an anchor is as much work as so many runs.
pub(super) const ANCHOR_WORK: u64 = 12;

/// An evaluator that plays builds against one fixed field of foes.
pub struct FieldEvaluator<'a> {
    pub roster: Roster,
    /// This describes the builds that the user gave, and not the variants that a study makes.
    setup: Setup,
    pub settings: &'a Settings,
    progress: &'a dyn Progress,
    /// The foes, as entrants of the roster.
    pub field: Vec<usize>,
    /// The anchor of the next candidates against each foe.
    anchors: Vec<Option<Arc<Anchor>>>,
    /// The length of the next candidates' runs.
    pub run_length: RunLength,
    pub seed: Seed,
}

/// The keys that every study's JSON starts with.
#[derive(Serialize, Deserialize)]
pub struct StudyHeader {
    format: u32,
    #[serde(flatten)]
    pub setup: Setup,
    pub seed: u64,
    pub ai: Effort,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
    pub against: Vec<String>,
}

/// What an interval says of a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum DifferenceVerdict {
    #[serde(rename = "better")]
    Better,
    #[serde(rename = "worse")]
    Worse,
    #[serde(rename = "no clear difference")]
    Unclear,
}

impl DifferenceVerdict {
    pub fn of(difference: Estimate) -> DifferenceVerdict {
        match difference {
            Estimate { low, .. } if low > 0.0 => DifferenceVerdict::Better,
            Estimate { high, .. } if high < 0.0 => DifferenceVerdict::Worse,
            _ => DifferenceVerdict::Unclear,
        }
    }
}

impl<'a> FieldEvaluator<'a> {
    /// Enters the field in `roster`, which must have no entrants yet.
    pub fn new(
        roster: Roster,
        setup: Setup,
        field: &[Node],
        settings: &'a Settings,
        progress: &'a dyn Progress,
    ) -> Result<Self, Error> {
        let mut evaluator = FieldEvaluator {
            roster,
            setup,
            settings,
            progress,
            field: Vec::new(),
            anchors: Vec::new(),
            run_length: RunLength::Adapting,
            seed: Seed(settings.seed),
        };
        for foe in field {
            let entrant = evaluator.enter(foe)?;
            evaluator.field.push(entrant);
        }
        // Foes go by name, and those with the same name by their number.
        sort_ascending(&mut evaluator.field, &|&foe| foe as f64);
        sort_by_key(&mut evaluator.field, &|&foe| Key::new(&evaluator.roster.sheets[foe].name));
        evaluator.field.dedup();
        Ok(evaluator)
    }

    /// The same field and anchors, with one more `PATH=VALUE` laid over the rules.
    pub fn under(&self, setting: &str) -> Result<FieldEvaluator<'a>, Error> {
        let foes = self.field.iter().map(|&foe| self.roster.builds[foe].clone()).collect();
        Ok(FieldEvaluator {
            roster: self.roster.under(&[setting.to_owned()], foes, self.roster.inputs.clone())?,
            setup: self.setup.clone(),
            field: (0..self.field.len()).collect(),
            anchors: self.anchors.clone(),
            ..*self
        })
    }

    /// A digest of all that a candidate's matchups are compiled from.
    pub fn digest_of(&self, candidate: &Candidate) -> Digest {
        Digest::of(Vec::from_iter(
            self.field.iter().map(|&foe| self.roster.game.digest(candidate.entrant, foe)),
        ))
    }

    /// Enters a build and gives its number. A build that fights just like an earlier one gets that
    /// one's number.
    pub fn enter(&mut self, build: &Node) -> Result<usize, Error> {
        let entrant = self.roster.enter(build)?;
        Ok((0..entrant)
            .find(|&other| self.roster.game.are_alike(other, entrant))
            .unwrap_or(entrant))
    }

    fn matchup(&self, entrant: usize, foe: usize) -> StudiedMatchup<'_> {
        let foe = self.field[foe];
        StudiedMatchup {
            roster: &self.roster,
            entrants: [entrant, foe],
            settings: self.settings,
            seed: self.seed.named(Key::new(&self.sheet(foe).name).as_str()),
        }
    }

    /// Practises this build against each foe, as the start of the candidates that follow. A `precision`
    /// is for its scores.
    pub fn anchor_on(&mut self, build: &Node, precision: Option<f64>) -> Result<(), Error> {
        let entrant = self.enter(build)?;
        let foes = Vec::from_iter(0..self.field.len());
        self.progress.add_work(ANCHOR_WORK * foes.len() as u64);
        self.anchors = par_map_bounded(&foes, |&foe| {
            let anchor = self.matchup(entrant, foe).anchor(precision);
            self.progress.advance(ANCHOR_WORK);
            anchor
        });
        Ok(())
    }

    /// Whether the build is like enough to the anchors' to start from them.
    pub fn suits_anchors(&mut self, build: &Node) -> Result<bool, Error> {
        let entrant = self.enter(build)?;
        let mut anchors = self.anchors.iter().enumerate();
        Ok(anchors.all(|(foe, anchor)| self.matchup(entrant, foe).suits(anchor.as_ref())))
    }

    pub fn candidate(&mut self, build: &Node) -> Result<Candidate, Error> {
        let runs = self.anchors.iter().cloned().map(Runs::new).collect();
        Ok(Candidate {
            entrant: self.enter(build)?,
            favoured: Vec::new(),
            run_length: self.run_length,
            runs,
        })
    }

    /// Adds a candidate for the build, unless one that fights alike is there already, and gives its
    /// index.
    pub fn add(&mut self, candidates: &mut Vec<Candidate>, build: &Node) -> Result<usize, Error> {
        let candidate = self.candidate(build)?;
        Ok(candidates.iter().position(|other| other.entrant == candidate.entrant).unwrap_or_else(
            || {
                candidates.push(candidate);
                candidates.len() - 1
            },
        ))
    }

    pub fn sheet(&self, entrant: usize) -> &Sheet {
        &self.roster.sheets[entrant]
    }

    pub fn header(&self) -> StudyHeader {
        StudyHeader {
            format: JSON_FORMAT,
            setup: self.setup.clone().played_by(self.settings.players),
            precision: self.settings.precision,
            seed: self.settings.seed,
            ai: self.settings.ai,
            against: self.field.iter().map(|&foe| self.sheet(foe).name.value.clone()).collect(),
        }
    }

    /// Tells the progress bar of runs that are sure to come.
    pub fn announce_runs(&self, runs: usize) {
        self.progress.add_work(runs as u64);
    }

    /// Plays until each candidate has `wanted(candidate, foe)` runs against each foe.
    pub fn play(&self, candidates: &mut [Candidate], wanted: &dyn Fn(usize, usize) -> usize) {
        let mut missing = 0;
        for (at, candidate) in candidates.iter().enumerate() {
            for (foe, runs) in candidate.runs.iter().enumerate() {
                missing += wanted(at, foe).saturating_sub(runs.played.len());
            }
        }
        self.announce_runs(missing);
        self.play_announced(candidates, wanted);
    }

    /// Like `play`, but for runs that the progress bar has already been told of.
    pub fn play_announced(
        &self,
        candidates: &mut [Candidate],
        wanted: &dyn Fn(usize, usize) -> usize,
    ) {
        let pairs = (0..candidates.len())
            .flat_map(|candidate| (0..self.field.len()).map(move |foe| (candidate, foe)));
        let jobs = pairs.map(|(candidate, foe)| {
            (candidate, foe, candidates[candidate].runs[foe].played.len()..wanted(candidate, foe))
        });
        let jobs: Vec<_> = jobs.filter(|(.., numbers)| !numbers.is_empty()).collect();

        let played = par_map_bounded(&jobs, |(candidate, foe, numbers)| {
            let Candidate { entrant, favoured, run_length, runs } = &candidates[*candidate];
            let matchup = self.matchup(*entrant, *foe);
            let usual = match *run_length {
                _ if matchup.learning().is_empty() => SCRIPTED_FIGHTS,
                RunLength::Fixed(practice) => LEARNED_FIGHTS.min(practice / PRACTICE_PER_FIGHT),
                RunLength::Adapting => LEARNED_FIGHTS,
            };
            let fights = self.settings.fights.unwrap_or(usual);
            let plan = RunPlan { length: *run_length, fights, favoured };
            matchup.play(runs[*foe].anchor.as_deref(), numbers.clone(), plan, self.progress)
        });
        for ((candidate, foe, _), runs) in jobs.into_iter().zip(played) {
            candidates[candidate].runs[foe].played.extend(runs);
        }
    }

    /// Keeps doubling the runs of both candidates of each contrast that is still open, up to
    /// `max_runs` against each foe.
    pub fn refine(
        &self,
        candidates: &mut [Candidate],
        contrasts: &[Contrast],
        max_runs: usize,
        is_open: &dyn Fn(Contrast, &[Candidate]) -> bool,
    ) {
        loop {
            let mut wanted = vec![0; candidates.len()];
            for contrast in contrasts.iter().filter(|&&contrast| is_open(contrast, candidates)) {
                let fewest = candidates[contrast.with]
                    .runs_per_foe()
                    .min(candidates[contrast.without].runs_per_foe());
                for candidate in contrast.both() {
                    wanted[candidate] = wanted[candidate].max((2 * fewest).min(max_runs));
                }
            }
            if candidates
                .iter()
                .zip(&wanted)
                .all(|(candidate, &wanted)| candidate.runs_per_foe() >= wanted)
            {
                return;
            }
            self.play(candidates, &|candidate, _| wanted[candidate]);
        }
    }

    /// Adds runs to each candidate whose score misses the precision that was asked for.
    pub fn refine_scores(&self, candidates: &mut [Candidate], precision: f64, max_runs: usize) {
        let alone =
            (0..candidates.len()).map(|candidate| Contrast { with: candidate, without: candidate });
        self.refine(candidates, &alone.collect::<Vec<_>>(), max_runs, &|contrast, candidates| {
            candidates[contrast.with].score().estimate().half_width() > precision
        });
    }

    /// How far an interval may reach before more runs are spent on it.
    pub fn precision(&self) -> f64 {
        precision_of(self.settings)
    }
}

/// How far the interval of a difference may reach before more runs are spent on it.
pub(super) fn precision_of(settings: &Settings) -> f64 {
    settings.precision.unwrap_or(match settings.ai {
        Effort::Quick => 0.05,
        Effort::Normal => 0.025,
        Effort::Deep => 0.01,
    })
}
