//! `randori.toml`: a project's roster, house rules, defaults and promises.

use std::cell::LazyCell;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

use crate::input::{Inputs, Key, Located, Node, PROJECT_FILE, decode, find_builds, suggest};
use crate::promise::Promise;
use crate::{Effort, Error, PlayerKind, Roster, Settings};

/// The contents of a project file. The paths in the file are relative to its folder.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Project {
    pub roster: Vec<PathBuf>,
    pub rules: Vec<PathBuf>,
    pub baseline: Option<PathBuf>,
    promises: Vec<Located<String>>,
    pub defaults: Defaults,
    #[serde(skip)]
    pub file: Option<PathBuf>,
    /// The project's folder. It is empty if that is the working folder, or if there is no project.
    #[serde(skip)]
    pub folder: PathBuf,
    #[serde(skip)]
    inputs: Inputs,
}

/// A project's defaults, each for the flag of the same name.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Defaults {
    pub ai: Option<Effort>,
    #[serde(deserialize_with = "player_kinds")]
    pub players: Vec<PlayerKind>,
    #[serde(deserialize_with = "whole::<1, { Settings::MAX_FIGHTS }, _>")]
    pub fights: Option<u64>,
    #[serde(deserialize_with = "whole::<0, { i64::MAX as u64 }, _>")]
    pub seed: Option<u64>,
    pub ignore_tactics: Option<bool>,
    pub precision: Option<Percent>,
    pub tolerance: Option<Percent>,
    pub damage_tolerance: Option<Percent>,
    pub length_tolerance: Option<Percent>,
    pub strict: bool,
}

/// A number of points or percent, from 0 to 100.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Percent(pub f64);

impl Percent {
    pub fn fraction(self) -> f64 {
        self.0 / 100.0
    }
}

impl std::str::FromStr for Percent {
    type Err = String;

    fn from_str(text: &str) -> Result<Percent, String> {
        let number = text.trim_end_matches('%').trim().parse().ok();
        let fitting = number.filter(|number| (0.0..=100.0).contains(number));
        fitting
            .map(Percent)
            .ok_or(format!("`{text}` does not fit here; write a number from 0 to 100"))
    }
}

impl TryFrom<String> for Percent {
    type Error = String;

    fn try_from(text: String) -> Result<Percent, String> {
        text.parse()
    }
}

fn whole<'de, const LOW: u64, const HIGH: u64, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<u64>, D::Error> {
    /// A visitor that accepts a whole number from `low` to `high`.
    struct BoundedWhole {
        low: u64,
        high: u64,
    }
    impl Visitor<'_> for BoundedWhole {
        type Value = u64;
        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            write!(f, "a whole number from {} to {}", self.low, self.high)
        }
        fn visit_i64<E: de::Error>(self, number: i64) -> Result<u64, E> {
            let fitting =
                u64::try_from(number).ok().filter(|it| (self.low..=self.high).contains(it));
            fitting.ok_or_else(|| E::invalid_value(de::Unexpected::Signed(number), &self))
        }
    }
    deserializer.deserialize_i64(BoundedWhole { low: LOW, high: HIGH }).map(Some)
}

/// Reads a list of kinds of player, or one text that has them between commas, as the flag does.
fn player_kinds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<PlayerKind>, D::Error> {
    struct Kinds;
    impl<'de> Visitor<'de> for Kinds {
        type Value = Vec<PlayerKind>;
        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("kinds of player, like \"expert\" or [\"expert\", \"signature\"]")
        }
        fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
            let kind = |name: &str| {
                let known =
                    PlayerKind::ALL.into_iter().find(|it| Key::new(name).matches(it.name()));
                let remedy = || suggest(name, PlayerKind::ALL.map(PlayerKind::name));
                known.ok_or_else(|| {
                    E::custom(format!("unknown kind of player `{name}`; {}", remedy()))
                })
            };
            text.split(',').map(str::trim).map(kind).collect()
        }
        fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| items.next_element().transpose()).collect()
        }
    }
    deserializer.deserialize_any(Kinds)
}

/// Finds the nearest project file. Its path is relative, like `../randori.toml`, so that no report
/// holds the names of the user's own folders.
fn nearest() -> Option<PathBuf> {
    let depth = std::env::current_dir().map_or(1, |folder| folder.ancestors().count());
    let upwards = std::iter::successors(Some(PathBuf::new()), |folder| Some(folder.join("..")));
    let mut files = upwards.take(depth).map(|folder| folder.join(PROJECT_FILE));
    files.find(|file| file.symlink_metadata().is_ok())
}

impl Project {
    /// Reads the project file that is named, or else the nearest in the working folder or above it.
    /// Without one, the project is empty.
    pub fn find(named: Option<&Path>) -> Result<Project, Error> {
        let Some(file) = named.map(Path::to_owned).or_else(nearest) else {
            return Ok(Project::default());
        };
        let mut inputs = Inputs::default();
        let document = Node::read(&file, &mut inputs);
        let project = inputs.accept(document).and_then(|it| decode::<Project>(&it, &mut inputs));
        inputs.finish()?;
        let mut project = project.ok_or_else(|| Error::input("cannot read the project file"))?;
        let folder = file.with_file_name("");
        for path in project.roster.iter_mut().chain(&mut project.rules).chain(&mut project.baseline)
        {
            *path = folder.join(&path);
        }
        Ok(Project { file: Some(file), folder, inputs, ..project })
    }

    /// The same paths, with its file in place of each that is only the name of one of the project's builds.
    pub fn paths_of(&self, named: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
        let builds = LazyCell::new(|| {
            let inputs = &mut Inputs::default();
            let files = find_builds(&self.roster, inputs).into_iter();
            Vec::from_iter(files.filter_map(|file| {
                Some((Node::read(&file, inputs).ok()?.get("name")?.text()?.to_owned(), file))
            }))
        });
        let path_of = |path: &PathBuf| {
            let word = path.to_string_lossy();
            if self.roster.is_empty() || path.symlink_metadata().is_ok() {
                return Ok(path.clone());
            }
            let key = Key::new(&word);
            let by_stem = || {
                builds.iter().find(|(_, file)| {
                    file.file_stem().is_some_and(|it| key.matches(&it.to_string_lossy()))
                })
            };
            match builds.iter().find(|(name, _)| key.matches(name)).or_else(by_stem) {
                Some((_, file)) => Ok(file.clone()),
                None if word.contains(['/', '\\']) || word.to_lowercase().ends_with(".toml") => {
                    Ok(path.clone())
                }
                None => Err(Error::usage(format!(
                    "`{word}` is no file, and no build of this project\n  help: {}",
                    suggest(&word, builds.iter().map(|(name, _)| name))
                ))),
            }
        };
        named.iter().map(path_of).collect()
    }

    pub fn promises(&self, roster: &Roster) -> Result<Vec<Promise>, Error> {
        let builds: Vec<&str> = roster.sheets.iter().map(|sheet| sheet.name.as_str()).collect();
        let mut inputs = self.inputs.clone();
        let read = |text| inputs.accept(Promise::parse(text, &builds));
        let promises = self.promises.iter().filter_map(read).collect();
        inputs.finish().map(|()| promises)
    }
}
