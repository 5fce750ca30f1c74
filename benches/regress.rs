//! How often `regress` raises a false alarm, and how often it catches a real shift.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

const CHECKS: u64 = 40;
const BUILDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/yardstick");

/// Who plays, and a change that moves their score by about 5 points.
struct Trial {
    players: &'static str,
    flags: &'static [&'static str],
    planted: &'static str,
}

const TRIALS: [Trial; 2] = [
    Trial { players: "Scripts", flags: &[], planted: "PLANT1" },
    Trial { players: "The AI", flags: &["--ignore-tactics", "--ai", "quick"], planted: "PLANT2" },
];

fn regress(folder: &Path, seed: u64, flags: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_randori"));
    command.current_dir(folder).args(["regress", BUILDS, "--baseline", "baseline.json"]);
    command.args(["--no-cache", "--no-prices", "--format", "json", "--seed", &seed.to_string()]);
    let output = command.args(flags).output().unwrap();
    serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    for Trial { players, flags, planted } in TRIALS {
        let (mut false_alarms, mut undecided, mut caught, mut shift) = (0, 0, 0, 0.0);
        for seed in 1..=CHECKS {
            regress(folder.path(), seed, &[flags, &["--update"]].concat());
            let same = regress(folder.path(), CHECKS + seed, &[]);
            false_alarms += u64::from(same["passed"] == false);
            undecided += u64::from(same["matchups"][0]["status"] == "undecided");
            // Only the score counts, though damage per AP may give the change away too.
            let changed = regress(folder.path(), 2 * CHECKS + seed, &["--set", planted]);
            let matchup = &changed["matchups"][0];
            caught += u64::from(matchup["status"] == "failed");
            shift += 100.0 * matchup["change"]["value"].as_f64().unwrap() / CHECKS as f64;
        }
        println!(
            "{players}: {false_alarms} false alarms in {CHECKS}, and {undecided} scores undecided; \
             {planted} moves the score by {shift:.1} points, and is caught {caught} times"
        );
    }
}
