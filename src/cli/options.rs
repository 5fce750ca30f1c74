//! The flags that every command takes.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::input::Node;
use crate::report::{Folder, Kind, Provenance};
use crate::{Effort, Error, HouseRules, Settings, Simd};

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Options {
    /// Lay a file of house rules over the catalogue; can be repeated
    #[arg(long, global = true, value_name = "FILE")]
    rules: Vec<PathBuf>,

    /// Change one value, as in rules.turn_limit=20; can be repeated
    #[arg(long, global = true, value_name = "PATH=VALUE")]
    set: Vec<String>,

    /// Fights for each matchup, or the most to play with --precision [default: 1000000, or 100000 with the AI]
    #[arg(long, global = true, value_name = "N", value_parser = parse_count)]
    fights: Option<u64>,

    /// Play until each score's 95% interval is this many points either side
    #[arg(long, global = true, value_name = "POINTS")]
    precision: Option<f64>,

    /// How long the AI practises each matchup
    #[arg(
        long,
        global = true,
        value_name = "EFFORT",
        default_value = "normal",
        ignore_case = true
    )]
    ai: Effort,

    /// Let the AI play every build, even one with tactics
    #[arg(long, global = true)]
    ignore_tactics: bool,

    /// The same seed gives the same result
    #[arg(long, global = true, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Threads to play on [default: one for each core]
    #[arg(long, global = true, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// The instruction set, which changes only the speed
    #[arg(long, global = true, value_name = "SET", default_value = "auto", ignore_case = true)]
    simd: Simd,

    /// What to print on standard output
    #[arg(long, global = true, default_value = "table", ignore_case = true)]
    pub format: Format,

    /// Where the report goes [default: reports/latest]; a duel writes one only with this or --png
    #[arg(long, global = true, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Draw the report's charts as PNG too
    #[arg(long, global = true)]
    pub png: bool,

    /// The whole command line, but for the program's name.
    #[arg(skip)]
    pub typed: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Csv,
    Markdown,
}

/// Takes `1000000`, `1_000_000` or `1,000,000`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let count = text.replace(['_', ','], "").parse().ok();
    let count = count.filter(|count| (1..=Settings::MOST_FIGHTS).contains(count));
    count.ok_or_else(|| format!("write a whole number from 1 to {}", Settings::MOST_FIGHTS))
}

/// `randori` and these words, as a shell would take them.
pub fn command_line(words: impl IntoIterator<Item = String>) -> String {
    let quoted = |word: String| {
        let is_plain = word.chars().all(|c| c.is_alphanumeric() || "/._-=+:,".contains(c));
        if is_plain { format!(" {word}") } else { format!(" '{}'", word.replace('\'', r"'\''")) }
    };
    "randori".to_owned() + &words.into_iter().map(quoted).collect::<String>()
}

impl Options {
    pub fn house_rules(&self) -> HouseRules {
        HouseRules { files: self.rules.clone(), settings: self.set.clone() }
    }

    pub fn settings(&self) -> Settings {
        let precision = self.precision.map(|points| points / 100.0);
        Settings {
            fights: self.fights,
            precision,
            seed: self.seed,
            simd: self.simd,
            ai: self.ai,
            ignore_tactics: self.ignore_tactics,
            ..Settings::default()
        }
    }

    pub fn report_folder(&self) -> PathBuf {
        self.out.clone().unwrap_or_else(|| PathBuf::from("reports/latest"))
    }

    pub fn open_report(&self, kind: Kind) -> Result<Folder, Error> {
        Folder::open(&self.report_folder(), kind, self.png)
    }

    /// With these files of house rules too.
    pub fn provenance(&self, more_rules: &[PathBuf]) -> Provenance {
        // These change no result, and would make the same report differ.
        let is_idle = |word: &str| ["--threads", "--simd", "--out", "--format"].contains(&word);
        let (mut words, mut typed) = (Vec::new(), self.typed.iter());
        while let Some(word) = typed.next() {
            match word.split_once('=') {
                Some((flag, _)) if is_idle(flag) => {}
                None if is_idle(word) => _ = typed.next(),
                _ => words.push(word.clone()),
            }
        }
        let quoted = |file: &PathBuf| {
            let text = Node::text_of(file).unwrap_or("# It can no longer be read.".to_owned());
            (file.display().to_string(), text)
        };
        let files = self.rules.iter().chain(more_rules).map(quoted);
        let settings = self.set.iter().map(|setting| ("--set".to_owned(), setting.clone()));
        Provenance {
            command: command_line(words),
            seed: self.seed,
            rules: files.chain(settings).collect(),
        }
    }

    /// The flags that decide what happens in each fight.
    pub fn fight_flags(&self) -> Vec<String> {
        let rules = self.rules.iter().map(|file| ("--rules", file.display().to_string()));
        let settings = self.set.iter().map(|setting| ("--set", setting.clone()));
        let seed = (self.seed != 1).then(|| ("--seed", self.seed.to_string()));
        let ai = self.ai.to_possible_value().filter(|_| self.ai != Effort::default());
        let ai = ai.map(|effort| ("--ai", effort.get_name().to_owned()));
        // A precision can add learners, and that renumbers the fights.
        let precision = self.precision.map(|points| ("--precision", points.to_string()));
        let cap = self.precision.and(self.fights).map(|fights| ("--fights", fights.to_string()));
        let pairs = rules.chain(settings).chain(seed).chain(ai).chain(precision).chain(cap);
        let words = pairs.flat_map(|(flag, value)| [flag.to_owned(), value]);
        words.chain(self.ignore_tactics.then(|| "--ignore-tactics".to_owned())).collect()
    }
}
