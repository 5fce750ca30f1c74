//! The flags that every command takes.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};

use crate::balance::PatchChange;
use crate::input::{Key, Node};
use crate::project::Project;
use crate::regress::BaselineSettings;
use crate::report::{Folder, LATEST, Provenance, ReportKind};
use crate::store::Cache;
use crate::text::shell_word;
use crate::{Effort, Error, HouseRules, PlayerKind, Settings, Simd};

const DEFAULT_CACHE_MEGABYTES: u32 = 256;

/// The flags that every command takes, and the project and the cache that they lead to.
#[derive(Args, Clone)]
#[command(next_help_heading = "Common options")]
pub struct Options {
    /// Lay a file of house rules, in TOML or CSV, over the catalogue; can be repeated
    #[arg(long, global = true, value_name = "FILE")]
    rules: Vec<PathBuf>,

    /// Change one value, as in rules.turn_limit=20; can be repeated
    #[arg(long, global = true, value_name = "PATH=VALUE")]
    set: Vec<String>,

    /// The game, for a command that names no build, or to play Thrash builds as dbz [default: thrash]
    #[arg(long, global = true, value_name = "GAME")]
    system: Option<String>,

    /// Fights for each matchup, or the most to play with --precision [default: 1000000, or 100000 with the AI]
    #[arg(long, global = true, value_name = "N", value_parser = parse_count)]
    pub fights: Option<u64>,

    /// Play until each score's 95% interval is this many points either side
    #[arg(long, global = true, value_name = "POINTS")]
    precision: Option<f64>,

    /// How long the AI practises each matchup [default: normal]
    #[arg(long, global = true, value_name = "EFFORT", ignore_case = true)]
    ai: Option<Effort>,

    /// The kinds of player that the AI stands in for, between commas [default: expert]
    #[arg(long, global = true, value_name = "KIND", value_delimiter = ',', ignore_case = true)]
    players: Vec<PlayerKind>,

    /// Let the AI play every build, even one with tactics
    #[arg(long, global = true)]
    ignore_tactics: bool,

    /// The same seed gives the same result [default: 1]
    #[arg(long, global = true, value_name = "S")]
    seed: Option<u64>,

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

    /// The project file [default: the nearest randori.toml, in this folder or above it]
    #[arg(long = "project", global = true, value_name = "FILE")]
    project_file: Option<PathBuf>,

    /// Where learned matchups are kept [default: $RANDORI_CACHE, or randori in the user's cache folder]
    #[arg(long = "cache", global = true, value_name = "DIR")]
    cache_folder: Option<PathBuf>,

    /// The most that the cache may hold [default: $RANDORI_CACHE_SIZE, or 256]
    #[arg(long, global = true, value_name = "MB")]
    cache_size: Option<u32>,

    /// Neither read the cache nor write it
    #[arg(long, global = true)]
    no_cache: bool,

    #[arg(skip)]
    pub project: Project,
    #[arg(skip)]
    pub cache: Option<Arc<Cache>>,

    /// The whole command line, but for the program's name.
    #[arg(skip)]
    pub typed: Vec<String>,
}

/// The form of what is printed on standard output.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Csv,
    Markdown,
}

/// Takes `1000000`, `1_000_000` or `1,000,000`. A comma that does not group thousands may be a
/// decimal point, and is refused.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let is_grouped = match text.split(',').collect::<Vec<_>>()[..] {
        // Indian numbers have groups of two before the last, as in 1,00,000.
        [first, ref middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && middle.iter().all(|group| (2..=3).contains(&group.len()))
                && last.len() == 3
        }
        _ => true,
    };
    let count = text.replace(['_', ','], "").parse().ok();
    let count = count.filter(|count| is_grouped && (1..=Settings::MAX_FIGHTS).contains(count));
    count.ok_or_else(|| {
        format!(
            "write a whole number from 1 to {}, with commas only between thousands",
            Settings::MAX_FIGHTS
        )
    })
}

/// An empty environment variable counts as unset.
fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

/// `randori` and these words, as a shell would take them.
pub fn command_line(words: impl IntoIterator<Item = String>) -> String {
    let words = words.into_iter().map(|word| format!(" {}", shell_word(&word)));
    "randori".to_owned() + &words.collect::<String>()
}

impl Options {
    /// Reads the project file, and finds the cache.
    pub fn complete(&mut self) -> Result<(), Error> {
        self.project = Project::find(self.project_file.as_deref())?;
        self.cache = self.open_cache()?.map(Arc::new);
        self.settings().check()
    }

    fn open_cache(&self) -> Result<Option<Cache>, Error> {
        let megabytes = match (self.cache_size, variable("RANDORI_CACHE_SIZE")) {
            (Some(megabytes), _) => megabytes,
            (None, Some(text)) => text.to_string_lossy().trim().parse().map_err(|_| {
                Error::usage(format!(
                    "RANDORI_CACHE_SIZE is `{}`\n  help: set it to a whole number of megabytes",
                    text.display()
                ))
            })?,
            (None, None) => DEFAULT_CACHE_MEGABYTES,
        };
        let folder = (self.cache_folder.clone())
            .or_else(|| variable("RANDORI_CACHE").map(PathBuf::from))
            .or_else(|| Some(dirs::cache_dir()?.join("randori")));
        let folder = folder.filter(|_| !self.no_cache);
        Ok(folder.map(|folder| Cache::new(folder, u64::from(megabytes) * 1_000_000)))
    }

    /// The builds that were named, or else the project's.
    pub fn roster(&self, named: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
        match (named, &self.project.roster[..]) {
            ([], []) => Err(Error::usage(
                "no builds are named\n  help: add a PATH, or start a project with `randori init`",
            )),
            ([], own) => Ok(own.to_vec()),
            (named, _) => self.project.paths_of(named),
        }
    }

    pub fn house_rules(&self) -> HouseRules {
        HouseRules {
            documents: Vec::new(),
            files: [&self.project.rules[..], &self.rules].concat(),
            settings: self.set.clone(),
            system: self.system.clone(),
            project_folder: self.project.folder.clone(),
        }
    }

    /// The kinds of player that were asked for, each once. The first is that of the settings.
    pub fn kinds(&self) -> Vec<PlayerKind> {
        let asked =
            if self.players.is_empty() { &self.project.defaults.players } else { &self.players };
        let is_first = |&(at, kind): &(usize, &PlayerKind)| !asked[..at].contains(kind);
        asked.iter().enumerate().filter(is_first).map(|(_, &kind)| kind).collect()
    }

    pub fn other_kinds(&self) -> Vec<PlayerKind> {
        self.kinds().into_iter().skip(1).collect()
    }

    /// The options of one run for each kind of player. Each report but the first has a folder of its own.
    pub fn by_kind(&self) -> Vec<Options> {
        let of_kind = |kind: PlayerKind| Options {
            players: vec![kind],
            out: Some(self.report_folder().join(kind.name())),
            ..self.clone()
        };
        let first = Options { players: self.kinds().into_iter().take(1).collect(), ..self.clone() };
        [first].into_iter().chain(self.other_kinds().into_iter().map(of_kind)).collect()
    }

    /// The same options with one more file of rules, and without any `--set` that would override its changes.
    pub fn with_patch(&self, file: PathBuf, changes: &[PatchChange]) -> Options {
        let mut options = self.clone();
        options.rules.push(file);
        let key = |setting: &str| Key::new(setting.split('=').next().unwrap_or_default());
        options
            .set
            .retain(|setting| !changes.iter().any(|change| key(setting).matches(&change.key)));
        options
    }

    pub fn settings(&self) -> Settings {
        self.settings_like(None)
    }

    /// The settings of a run. A flag overrides the project's default, which overrides what an
    /// `earlier` run had.
    pub fn settings_like(&self, earlier: Option<BaselineSettings>) -> Settings {
        let usual = Settings::default();
        let defaults = &self.project.defaults;
        let ignored_tactics = defaults.ignore_tactics.or(earlier.map(|it| it.ignore_tactics));
        Settings {
            fights: self.fights.or(defaults.fights).or(earlier.and_then(|it| it.fights)),
            precision: self.precision.or(defaults.precision.map(|it| it.0)).map(|it| it / 100.0),
            seed: self.seed.or(defaults.seed).or(earlier.map(|it| it.seed)).unwrap_or(usual.seed),
            simd: self.simd,
            ai: self.ai.or(defaults.ai).or(earlier.map(|it| it.ai)).unwrap_or(usual.ai),
            ignore_tactics: self.ignore_tactics || ignored_tactics.unwrap_or(false),
            players: self
                .kinds()
                .first()
                .copied()
                .or(earlier.map(|it| it.players))
                .unwrap_or_default(),
            cache: self.cache.clone(),
            ..usual
        }
    }

    pub fn report_folder(&self) -> PathBuf {
        self.out.clone().unwrap_or_else(|| PathBuf::from(LATEST))
    }

    pub fn open_report(&self, kind: ReportKind) -> Result<Folder, Error> {
        Folder::open(&self.report_folder(), kind, self.png)
    }

    /// What it takes to repeat this run. `more_rules` are files of house rules that the command
    /// read besides those of `--rules`.
    pub fn provenance(&self, more_rules: &[PathBuf]) -> Provenance {
        // These flags change no result, so they are left out. Otherwise reports of the same result
        // would differ.
        let is_idle = |word: &str| {
            ["--threads", "--simd", "--out", "--format", "--shard", "--cache", "--cache-size"]
                .contains(&word)
        };
        let mut words = Vec::new();
        let mut typed = self.typed.iter();
        while let Some(word) = typed.next() {
            match word.split_once('=') {
                Some((flag, _)) if is_idle(flag) => {}
                None if is_idle(word) => _ = typed.next(),
                None if word == "--no-cache" || word == "--watch" => {}
                _ => words.push(word.clone()),
            }
        }
        let quoted = |file: &PathBuf| {
            let text = Node::text_of(file).unwrap_or("# It can no longer be read.".to_owned());
            (file.display().to_string(), text)
        };
        let files = self
            .project
            .file
            .iter()
            .chain(&self.project.rules)
            .chain(&self.rules)
            .chain(more_rules)
            .map(quoted);
        let settings = self.set.iter().map(|setting| ("--set".to_owned(), setting.clone()));
        Provenance {
            command: command_line(words),
            seed: self.settings().seed,
            rules: files.chain(settings).collect(),
            sweep: String::new(),
        }
    }

    /// The command line that would run another command on these builds, with the same fights.
    pub fn command_on(&self, command: &str, paths: &[PathBuf]) -> String {
        let paths = paths.iter().map(|path| path.display().to_string());
        command_line([command.to_owned()].into_iter().chain(paths).chain(self.fight_flags()))
    }

    /// The flags that decide what happens in each fight.
    pub fn fight_flags(&self) -> Vec<String> {
        let rules = self.rules.iter().map(|file| ("--rules", file.display().to_string()));
        let settings = self.set.iter().map(|setting| ("--set", setting.clone()));
        let project =
            self.project_file.iter().map(|file| ("--project", file.display().to_string()));
        let seed = self.seed.map(|seed| ("--seed", seed.to_string()));
        let ai = self.ai.and_then(|effort| effort.to_possible_value());
        let ai = ai.map(|effort| ("--ai", effort.get_name().to_owned()));
        // A precision can add learners, and that renumbers the fights.
        let precision = self.precision.map(|points| ("--precision", points.to_string()));
        let cap = self
            .settings()
            .precision
            .and(self.fights)
            .map(|fights| ("--fights", fights.to_string()));
        let system = self.system.clone().map(|system| ("--system", system));
        // A replay or a sweep that is suggested is for the first kind of player.
        let players = (!self.players.is_empty() || !self.other_kinds().is_empty())
            .then(|| ("--players", self.settings().players.name().to_owned()));
        let pairs = project
            .chain(system)
            .chain(rules)
            .chain(settings)
            .chain(seed)
            .chain(ai)
            .chain(players)
            .chain(precision)
            .chain(cap);
        let words = pairs.flat_map(|(flag, value)| [flag.to_owned(), value]);
        words.chain(self.ignore_tactics.then(|| "--ignore-tactics".to_owned())).collect()
    }
}
