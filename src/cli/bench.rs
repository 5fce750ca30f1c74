//! `randori bench [A B]`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::{FAILED_GATE, Options, output};
use crate::benchmark::{self, DUELS, Speed, Stage};
use crate::input::Inputs;
use crate::progress::Silent;
use crate::report::{self, Cell, Page, Table};
use crate::roster::Pair;
use crate::stats::{Columns, Shortfall};
use crate::store::Digest;
use crate::tournament::{self, JSON_FORMAT};
use crate::{Error, HouseRules, Roster, Settings, Simd};

/// The arguments of `randori bench`.
#[derive(Args)]
pub struct BenchArgs {
    /// Two build files [default: eight built-in duels]
    #[arg(num_args = 2, value_names = ["A", "B"])]
    builds: Vec<PathBuf>,
}

/// The speed and the result of a whole duel on one instruction set.
#[derive(Serialize)]
struct Timing {
    simd: String,
    fights: u64,
    fights_per_second: u64,
    /// A hash of the matchup's whole result.
    signature: String,
    #[serde(skip)]
    shortfall: Option<Shortfall>,
}

impl BenchArgs {
    pub fn run(self, options: &Options) -> Result<ExitCode, Error> {
        let roster = match &self.builds[..] {
            [] => DUELS[0].roster(&options.house_rules())?,
            files => Roster::from_files(files, &options.house_rules(), Inputs::default())?,
        };
        let threads = rayon::current_num_threads();
        let settings = Settings { cache: None, keeps_profiles: false, ..options.settings() };
        let mut sets = Simd::available();
        sets.retain(|&simd| [simd, Simd::Auto].contains(&settings.simd));
        let time = |simd| Timing::of(&roster, &Settings { simd, ..settings.clone() });
        let timings: Vec<Timing> = sets.into_iter().map(time).collect::<Result<_, _>>()?;
        let agree = timings.iter().all(|it| it.signature == timings[0].signature);

        let [a, b] = [0, 1].map(|at| roster.sheets[at].name.as_str());
        let names = format!("{a} against {b}");
        let pools = benchmark::thread_pools(options.threads.unwrap_or(0).into())?;
        let first = if self.builds.is_empty() { DUELS[0].name } else { &names };
        let mut speeds = benchmark::time(first, &roster, &settings, &pools);
        for duel in DUELS[1..].iter().filter(|_| self.builds.is_empty()) {
            let roster = duel.roster(&HouseRules::default())?;
            speeds.extend(benchmark::time(duel.name, &roster, &settings, &pools));
        }

        let mut page = Page::default();
        page.heading(format!("{names}, on {}", report::counted(threads as u64, "thread")));
        page.table(Table::new(
            ["Instruction set", "Fights a second", "Signature"],
            timings.iter().map(Timing::row),
        ));
        page.paragraph(match agree {
            true => "Equal signatures mean equal results.",
            false => "The results differ, which is a fault in randori. Use --simd portable.",
        });
        page.heading("Where the time goes");
        page.table(Table::new(
            ["Duel", "Threads", "Fights a second", "Decisions a second", "Busy lanes"],
            speeds.iter().map(speed_row),
        ));
        let setup = roster.setup();
        page.setup(&setup);
        page.shortfall(timings[0].shortfall, "matchup");
        let data = json!({
            "format": JSON_FORMAT,
            "house_rules": setup.house_rules,
            "threads": threads,
            "agree": agree,
            "timings": timings,
            "speeds": speeds,
        });
        output::show(options.format, &page, &data, || {
            Columns::of(&timings)
                .text("simd", |it| &it.simd)
                .whole("fights", |it| it.fights)
                .whole("fights_per_second", |it| it.fights_per_second)
                .text("signature", |it| &it.signature)
                .frame()
        })?;
        Ok(if agree { ExitCode::SUCCESS } else { FAILED_GATE.into() })
    }
}

fn speed_row(speed: &Speed) -> [Cell; 5] {
    let stage = if speed.stage == Stage::Practice { ", in practice" } else { "" };
    let share = |share: f64| Cell::figure(format!("{:.0}%", 100.0 * share), share);
    [
        Cell::text(format!("{}{stage}", speed.duel)),
        Cell::count(speed.threads as u64),
        Cell::count(speed.fights_per_second),
        Cell::count(speed.decisions_per_second),
        speed.busy_lanes.map_or_else(Cell::blank, share),
    ]
}

impl Timing {
    fn of(roster: &Roster, settings: &Settings) -> Result<Timing, Error> {
        let play = || tournament::play(roster, &[Pair { a: 0, b: 1 }], settings, &Silent);
        let (seconds, results) = benchmark::fastest(play);
        let results = results?;
        let fights = results.matchups[0].fights;
        Ok(Timing {
            simd: settings.simd.to_string(),
            fights,
            shortfall: results.shortfall(),
            fights_per_second: (fights as f64 / seconds) as u64,
            signature: benchmark::signature(Digest::of_json(&json!(results.matchups))),
        })
    }

    fn row(&self) -> [Cell; 3] {
        [Cell::text(&self.simd), Cell::count(self.fights_per_second), Cell::text(&self.signature)]
    }
}
