//! The speed of every duel that `randori bench` times, and the kernel's memory, as ratios within one run.
//!
//! Set `EARLIER` to the `randori` program of another commit to measure beside it too.

use std::ffi::OsStr;
use std::process::Command;

use criterion::{Criterion, Throughput};
use randori::{HouseRules, Roster, Settings, Simd};
use serde_json::Value;

/// A ratio is the median of this many rounds, each of which measures both sides.
const ROUNDS: usize = 5;
const PROGRAM: &str = env!("CARGO_BIN_EXE_randori");
const SMALL_DUEL: &str =
    "tests/fixtures/yardstick/karateka.toml tests/fixtures/yardstick/judoka.toml";
/// Each of these takes the small duel off the path that the default dials play.
const DIALS: [&str; 6] = [
    "turn_order=whole-turn",
    "dizzy_can_defend=true",
    "failed_parry_reduces=true",
    "dizzy_target=12",
    "health_per_stamina=20",
    "epic_battle=true",
];

fn main() {
    // Memory is measured first, since the process's peak only ever rises.
    let roster = Roster::load(&["tests/fixtures/yardstick"], &HouseRules::default()).unwrap();
    report_memory(&roster);
    time_instruction_sets(&roster);
    report_duels();
    for dial in DIALS {
        let changed = format!("{SMALL_DUEL} --set rules.{dial}");
        let rate = |line: &str| figure(&bench(PROGRAM, line)["speeds"][0], "decisions_per_second");
        report_ratio(&format!("decisions with {dial} / without"), || {
            rate(&changed) / rate(SMALL_DUEL)
        });
    }
    let Some(earlier) = std::env::var_os("EARLIER") else { return };
    let of_game = |game| {
        format!("tests/fixtures/format-1/{game}/red.toml tests/fixtures/format-1/{game}/blue.toml")
    };
    let effects = "tests/fixtures/effects/fire-elemental.toml tests/fixtures/effects/sorcerer.toml";
    let games = ["mage", "carlson", "successpool"].map(of_game);
    for duel in [SMALL_DUEL, effects].into_iter().chain(games.iter().map(String::as_str)) {
        let line = format!("{duel} --fights 200000");
        let rate =
            |program: &OsStr| figure(&bench(program, &line)["timings"][0], "fights_per_second");
        report_ratio(&format!("{duel} / earlier"), || rate(PROGRAM.as_ref()) / rate(&earlier));
    }
}

/// Runs `bench` on the widest instruction set, unless the line names another.
fn bench(program: impl AsRef<OsStr>, line: &str) -> Value {
    let widest = Simd::available().pop().unwrap().to_string();
    let mut command = Command::new(program);
    command.args(["bench", "--format", "json"]).args(line.split_whitespace());
    if !line.contains("--simd") {
        command.args(["--simd", &widest]);
    }
    serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
}

fn figure(row: &Value, key: &str) -> f64 {
    row[key].as_f64().unwrap_or(f64::NAN)
}

fn report_duels() {
    let [widest, portable] = ["", "--simd portable"].map(|line| bench(PROGRAM, line));
    let [widest, portable] = [&widest, &portable].map(|it| it["speeds"].as_array().unwrap());
    println!("duel, stage, threads: fights and decisions a second; busy lanes; times portable");
    for (row, slow) in widest.iter().zip(portable) {
        assert_eq!(row["signature"], slow["signature"]);
        let [fights, decisions, busy] =
            ["fights_per_second", "decisions_per_second", "busy_lanes"].map(|key| figure(row, key));
        let ratio = fights / figure(slow, "fights_per_second");
        let (duel, stage, threads) = (&row["duel"], &row["stage"], &row["threads"]);
        println!("{duel}, {stage}, {threads}: {fights} and {decisions}; {busy:.2}; {ratio:.1}");
    }
}

fn play(roster: &Roster, fights: u64, simd: Simd) {
    let mut settings = Settings::default();
    settings.fights = Some(fights);
    settings.simd = simd;
    std::hint::black_box(roster.tournament(&settings)).unwrap();
}

fn time_instruction_sets(roster: &Roster) {
    const FIGHTS: u64 = 1 << 17;
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("the small duel");
    group.throughput(Throughput::Elements(FIGHTS));
    for simd in Simd::available() {
        group.bench_function(simd.to_string(), |it| it.iter(|| play(roster, FIGHTS, simd)));
    }
    group.finish();
}

fn report_ratio(name: &str, measure: impl Fn() -> f64) {
    let mut ratios = [(); ROUNDS].map(|()| measure());
    ratios.sort_by(f64::total_cmp);
    println!("{name}: {:.2} ({:.2} to {:.2})", ratios[ROUNDS / 2], ratios[0], ratios[ROUNDS - 1]);
}

fn report_memory(roster: &Roster) {
    let peak_after = |fights| {
        play(roster, fights, Simd::Auto);
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        peak.trim_end_matches("kB").trim().parse::<f64>().ok()
    };
    match (peak_after(1_000_000), peak_after(100_000_000)) {
        (Some(small), Some(large)) => {
            let ratio = large / small;
            println!("peak memory, 100 million fights / 1 million: {ratio:.2} ({large} kB)");
        }
        _ => println!("peak memory is measured only on Linux"),
    }
}
