//! Timing the work that designers' runs are made of.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Serialize;

use crate::ai::{Lineup, Training};
use crate::engine::Series;
use crate::input::{Inputs, Node};
use crate::progress::Silent;
use crate::roster::Pair;
use crate::store::Digest;
use crate::tournament::Pairing;
use crate::{Error, HouseRules, Roster, Settings};

/// A run is repeated for this long and the fastest counts, since other work on the machine can slow one.
const MIN_DURATION: Duration = Duration::from_millis(300);
/// Each thread gets so many blocks of a timed run.
const BLOCKS_A_THREAD: u64 = 2;
/// The learners of a timed practice, and the fights of each.
const LEARNERS: u64 = 2;
const PRACTICE_FIGHTS: u64 = 4096;
/// The fights whose decisions are counted, and of which the signature is made.
const CENSUS_FIGHTS: u64 = 512;
const SIGNATURE_DIGITS: usize = 16;

/// Two builds that are part of the program.
pub struct BuiltInDuel {
    pub name: &'static str,
    builds: [&'static str; 2],
}

/// The text of some files of the repository, one after the other.
macro_rules! text_of {
    ($($path:literal),*) => {
        concat!($(include_str!(concat!("../", $path, ".toml"))),*)
    };
}

macro_rules! duel {
    ($name:literal: $($a:literal)+, $($b:literal)+) => {
        BuiltInDuel { name: $name, builds: [text_of!($($a),+), text_of!($($b),+)] }
    };
}

/// The first is the duel on which the instruction sets are compared.
pub const DUELS: [BuiltInDuel; 8] = [
    duel!("small duel": "tests/fixtures/yardstick/karateka", "tests/fixtures/yardstick/judoka"),
    duel!("many effects": "tests/fixtures/effects/fire-elemental", "tests/fixtures/effects/sorcerer"),
    duel!("scripted duel":
        "builds/thrash/kickboxer" "benches/tactics/kickboxer",
        "builds/thrash/grappler" "benches/tactics/grappler"),
    duel!("AI duel": "builds/thrash/kickboxer", "builds/thrash/grappler"),
    duel!("AI brawl of four": "builds/teams/dojo-twins", "builds/teams/dojo-twins"),
    duel!("Mage": "tests/fixtures/format-1/mage/red", "tests/fixtures/format-1/mage/blue"),
    duel!("Carlson": "tests/fixtures/format-1/carlson/red", "tests/fixtures/format-1/carlson/blue"),
    duel!("success pool":
        "tests/fixtures/format-1/successpool/red",
        "tests/fixtures/format-1/successpool/blue"),
];

/// The speed of one stage of one duel, on some threads.
#[derive(Serialize)]
pub struct Speed {
    pub duel: String,
    pub stage: Stage,
    pub threads: usize,
    pub fights_per_second: u64,
    pub decisions_per_second: u64,
    /// The share of the lanes that act whenever the rules for an action are run. It is counted only for
    /// the reported fights, as is the signature.
    pub busy_lanes: Option<f64>,
    /// A hash of the first fights' totals.
    pub signature: Option<String>,
}

/// A part of a matchup's work.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Practice,
    Results,
}

impl BuiltInDuel {
    pub fn roster(&self, rules: &HouseRules) -> Result<Roster, Error> {
        let mut inputs = Inputs::default();
        let read = |text| {
            let build = Node::from_text("the built-in duel", text, &mut inputs);
            inputs.accept(build)
        };
        let builds = self.builds.into_iter().filter_map(read).collect();
        Roster::from_documents(builds, rules, inputs)
    }
}

/// A pool of one thread, and one of `threads` if that is more. To rayon, 0 means one for each core.
pub fn thread_pools(threads: usize) -> Result<Vec<ThreadPool>, Error> {
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let pools: Result<Vec<ThreadPool>, _> = [1, threads].into_iter().map(pool).collect();
    let mut pools = pools.map_err(Error::doing("start the threads"))?;
    pools.dedup_by_key(|pool| pool.current_num_threads());
    Ok(pools)
}

/// The first digits of a digest.
pub fn signature(digest: Digest) -> String {
    format!("{:.SIGNATURE_DIGITS$}", digest.to_string())
}

/// Gives the seconds of the fastest of some runs of `work`, and the last one's result.
pub fn fastest<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let first = Instant::now();
    let mut fastest = Duration::MAX;
    loop {
        let start = Instant::now();
        let result = work();
        fastest = fastest.min(start.elapsed());
        if first.elapsed() >= MIN_DURATION {
            return (fastest.as_secs_f64(), result);
        }
    }
}

/// Times the roster's first two builds in each pool: the AI's practice if it plays, and then the fights.
pub fn time(name: &str, roster: &Roster, settings: &Settings, pools: &[ThreadPool]) -> Vec<Speed> {
    let pairing = Pairing::new(roster, Pair { a: 0, b: 1 }, settings, &Silent);
    let speed = |stage, pool: &ThreadPool, fights: f64, decisions: f64| Speed {
        duel: name.to_owned(),
        stage,
        threads: pool.current_num_threads(),
        fights_per_second: fights as u64,
        decisions_per_second: decisions as u64,
        busy_lanes: None,
        signature: None,
    };
    let mut speeds = Vec::new();
    let mut lineup = pairing.scripts();
    for pool in pools.iter().filter(|_| !pairing.plan.learning.is_empty()) {
        let (seconds, (learned, decisions)) = pool.install(|| fastest(|| practise(&pairing)));
        let fights = (LEARNERS * PRACTICE_FIGHTS) as f64;
        speeds.push(speed(Stage::Practice, pool, fights / seconds, decisions as f64 / seconds));
        lineup = learned;
    }

    let series = Series {
        kernel: &*pairing.kernel,
        lineup: &lineup,
        seed: pairing.seed,
        simd: settings.simd,
    };
    let workload = series.census(CENSUS_FIGHTS);
    let signature = signature(Digest::of(series.play(0..CENSUS_FIGHTS, &|_| ())));
    for pool in pools {
        let fights = BLOCKS_A_THREAD * series.block_size() * pool.current_num_threads() as u64;
        let (seconds, _) = pool.install(|| fastest(|| series.play(0..fights, &|_| ())));
        let rate = fights as f64 / seconds;
        let decisions = rate * workload.decisions as f64 / CENSUS_FIGHTS as f64;
        speeds.push(Speed {
            busy_lanes: Some(workload.busy_lanes as f64 / workload.all_lanes.max(1) as f64),
            signature: Some(signature.clone()),
            ..speed(Stage::Results, pool, rate, decisions)
        });
    }
    speeds
}

/// Lets some learners practise side by side, as a duel's do. Gives the play of the first, and the
/// decisions of them all.
fn practise(pairing: &Pairing) -> (Lineup, u64) {
    let (environment, scripts) = (pairing.environment(), pairing.scripts());
    let learn = |learner| {
        let seed = pairing.seed.numbered(learner);
        let mut training = Training::new(&environment, &scripts, &pairing.plan.learning, seed);
        (training.practise(PRACTICE_FIGHTS, &|_| ()), training.decisions())
    };
    let learners = (0..LEARNERS).into_par_iter().map(learn);
    let first_with_all = |(first, some): (Lineup, u64), (_, more)| (first, some + more);
    learners.reduce_with(first_with_all).unwrap_or((scripts.clone(), 0))
}
