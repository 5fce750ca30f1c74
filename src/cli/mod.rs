//! The command line: one file for each command.

mod balance;
mod bench;
mod check;
mod compare;
mod completions;
mod duel;
mod init;
mod last_run;
mod list;
mod maneuvers;
mod merge;
mod new;
mod optimize;
mod options;
mod output;
mod progress;
mod regress;
mod replay;
mod schema;
mod sharding;
mod show;
mod standings;
mod study;
mod sweep;
mod tournament;
mod values;
mod vary;
mod watch;
mod weights;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::text::is_unprintable;
use crate::{Error, report};
use options::Options;

const FAILED_GATE: u8 = 1;
const ERROR: u8 = 2;

/// A Monte Carlo balance analyzer for tabletop martial-arts games
#[derive(Parser)]
#[command(name = "randori", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

/// The subcommands. Their doc comments are their help.
#[derive(Subcommand)]
enum Command {
    /// Who wins, how surely, and with which maneuvers?
    Duel(duel::DuelArgs),
    /// Play every pair of builds, and write a report
    Tournament(tournament::TournamentArgs),
    /// What is each maneuver worth, for its APs and its CPs?
    Maneuvers(maneuvers::ManeuversArgs),
    /// Which build does better against the same field, and why?
    Compare(compare::CompareArgs),
    /// What does one more point of each attribute, style and stat buy?
    Weights(weights::WeightsArgs),
    /// How do win rates move with one value, or between sets of house rules?
    Sweep(sweep::Sweep),
    /// Search for the strongest legal build against a field
    Optimize(optimize::OptimizeArgs),
    /// Find the smallest patch that makes the game fair. Exits with 1 if there is none
    Balance(balance::BalanceArgs),
    /// Has balance changed since a baseline? Exits with 1 if so
    Regress(regress::RegressArgs),
    /// Join the shards of a run that was split with --shard
    Merge(merge::MergeArgs),
    /// Tell one fight of a duel, roll by roll
    Replay(replay::ReplayArgs),
    /// Show each build's stats and costs, and whether it is legal
    Check(check::CheckArgs),
    /// Show what the catalogue holds
    List(list::ListArgs),
    /// Print an entry of the catalogue as TOML, to copy into house rules
    Show(show::ShowArgs),
    /// Write a legal, commented build to start from
    New(new::NewArgs),
    /// Start a project: builds, house rules, randori.toml and a CI workflow
    Init(init::InitArgs),
    /// Measure the speed of some duels, and check that every instruction set agrees
    Bench(bench::BenchArgs),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::CompletionsArgs),
    /// Print the JSON Schema of a build or of house rules, for editors
    Schema(schema::Schema),
}

/// Runs the `randori` command. The first argument is the program's name.
///
/// The exit code is 0 for success, 1 for a failed gate, and 2 for bad input or any other error.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    let typed: Vec<String> =
        arguments.iter().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    let mut cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(usage) => return explain_usage(&usage, &typed),
    };
    cli.options.typed = typed;
    let folder = cli.options.report_folder();
    let is_check = match &cli.command {
        Command::Regress(regress) => regress.is_check(),
        Command::Merge(merge) => merge.is_check(&folder),
        _ => false,
    };
    cli.run().unwrap_or_else(|error| {
        output::say(&format!("error: {error}"));
        if is_check {
            regress::record_error(&error, &folder);
        }
        ERROR.into()
    })
}

/// Prints the help that was asked for, or what is wrong with the command line.
fn explain_usage(usage: &clap::Error, typed: &[String]) -> ExitCode {
    if typed.iter().any(|word| word.contains(is_unprintable)) {
        output::say(usage.to_string().trim_end());
    } else {
        // Help that cannot be printed has nowhere else to go.
        let _ = usage.print();
    }
    if !usage.use_stderr() {
        return ExitCode::SUCCESS;
    }
    // The parser stops at the first fault, so the words themselves must tell where the report goes.
    let words: Vec<&str> = typed.iter().flat_map(|word| word.splitn(2, '=')).collect();
    let out = words.windows(2).find(|pair| pair[0] == "--out").map(|pair| pair[1]);
    let folder = Path::new(out.unwrap_or(report::LATEST));
    if words.contains(&"regress") && !words.contains(&"--update") && report::has_check(folder) {
        regress::record_error(&Error::usage(usage.to_string().trim_end()), folder);
    }
    ERROR.into()
}

impl Cli {
    fn run(self) -> Result<ExitCode, Error> {
        let Cli { command, mut options } = self;
        if !matches!(command, Command::Init(_) | Command::Completions(_)) {
            options.complete()?;
        }
        // To rayon, 0 threads means one for each core. `bench` times one thread by default.
        let usual = if matches!(command, Command::Bench(_)) { 1 } else { 0 };
        let threads =
            rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(usual).into());
        let threads = threads.build().map_err(Error::doing("start the threads"))?;
        let outcome = threads.install(|| command.run(&options));
        options.cache.iter().flat_map(|cache| cache.close()).for_each(|line| output::say(&line));
        outcome
    }
}

impl Command {
    fn run(self, options: &Options) -> Result<ExitCode, Error> {
        match self {
            Command::Duel(duel) => return duel.run(options),
            Command::Tournament(tournament) => return tournament.run(options),
            Command::Maneuvers(maneuvers) => return maneuvers.run(options),
            Command::Compare(compare) => {
                return output::for_each_kind(options, |it| compare.run(it));
            }
            Command::Weights(weights) => {
                return output::for_each_kind(options, |it| weights.run(it));
            }
            Command::Sweep(sweep) => return output::for_each_kind(options, |it| sweep.run(it)),
            Command::Optimize(optimize) => {
                return output::for_each_kind(options, |it| optimize.run(it));
            }
            Command::Balance(balance) => return balance.run(options),
            Command::Regress(regress) => return regress.run(options),
            Command::Merge(merge) => return merge.run(options),
            Command::Replay(replay) => replay.run(options)?,
            Command::Check(check) => return check.run(options),
            Command::List(list) => list.run(options)?,
            Command::Show(show) => show.run(options)?,
            Command::New(new) => new.run(options)?,
            Command::Init(init) => init.run(options)?,
            Command::Bench(bench) => return bench.run(options),
            Command::Completions(completions) => completions.run()?,
            Command::Schema(schema) => schema.run(options)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
