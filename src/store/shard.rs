//! Splitting a run into shards, and checking that some shard files make one whole run.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Digest, PROGRAM, Stored};
use crate::Error;

const FORMAT: u32 = 1;
const MAX_SHARDS: usize = 100_000;
const MAX_NAMED: usize = 20;

/// One of so many shares of a list of jobs, which are dealt out in turn. It counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: usize,
    of: usize,
}

impl Shard {
    pub const WHOLE: Shard = Shard { number: 1, of: 1 };

    pub fn take<T>(self, jobs: impl IntoIterator<Item = T>) -> Vec<T> {
        jobs.into_iter().skip(self.number - 1).step_by(self.of).collect()
    }

    /// Its share as one stretch of the list, for jobs that have work in common with their neighbours.
    pub fn stretch<T>(self, mut jobs: Vec<T>) -> Vec<T> {
        let [start, end] = [self.number - 1, self.number].map(|nth| nth * jobs.len() / self.of);
        jobs.drain(start..end).collect()
    }

    /// Undoes [`Shard::take`], given every shard's list in order.
    pub fn gather<T>(lists: impl IntoIterator<Item = Vec<T>>) -> Vec<T> {
        let mut jobs: Vec<_> =
            lists.into_iter().flat_map(|it| it.into_iter().enumerate()).collect();
        jobs.sort_by_key(|&(round, _)| round);
        jobs.into_iter().map(|(_, job)| job).collect()
    }

    pub fn file_name(self) -> String {
        format!("shard-{}-of-{}.json", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let (number, of) = text.split_once('/').unwrap_or_default();
        match (number.trim().parse(), of.trim().parse()) {
            (Ok(number), Ok(of @ 1..=MAX_SHARDS)) if (1..=of).contains(&number) => {
                Ok(Shard { number, of })
            }
            _ => Err(format!("write I/N like 2/8, with I from 1 to N, and N at most {MAX_SHARDS}")),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Shard, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// The commands that can be split.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ShardedCommand {
    Tournament,
    Maneuvers,
    Regress,
}

/// The raw results of a run that can be split into shards, before anything is concluded from them.
pub trait Divisible: Serialize + DeserializeOwned {
    const COMMAND: ShardedCommand;

    /// Joins this first shard's share with those of the others, in order.
    fn join(self, others: Vec<Self>) -> Self;
}

/// One shard's share of a run, as it is written to its file. `P` says how the run was started.
#[derive(Serialize, Deserialize)]
pub struct ShardFile<P> {
    format: u32,
    shard: Shard,
    pub command: ShardedCommand,
    program: String,
    inputs: String,
    checksum: String,
    provenance: P,
    #[serde(flatten)]
    share: Map<String, Value>,
}

impl<P> ShardFile<P> {
    /// `inputs` covers all that the whole run depends on.
    pub fn new<T: Divisible>(
        shard: Shard,
        inputs: Digest,
        provenance: P,
        share: &T,
    ) -> Result<Self, Error> {
        let share = serde_json::to_value(share).and_then(serde_json::from_value);
        let mut file = ShardFile {
            format: FORMAT,
            shard,
            command: T::COMMAND,
            program: PROGRAM.to_owned(),
            inputs: inputs.to_string(),
            checksum: String::new(),
            provenance,
            share: share.map_err(Error::doing("write a shard"))?,
        };
        file.checksum = file.checksum();
        Ok(file)
    }

    fn checksum(&self) -> String {
        let parts = [self.shard.to_string().into(), self.share.clone().into()];
        Digest::of_json(&Value::Array(parts.into())).to_string()
    }
}

impl<P: DeserializeOwned> ShardFile<P> {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let file: ShardFile<P> = stored(path).read()?;
        match file.checksum == file.checksum() {
            true => Ok(file),
            false => Err(stored(path).damaged("its checksum does not match")),
        }
    }
}

/// Every shard of one run, in order.
pub struct Shards<P> {
    pub command: ShardedCommand,
    pub provenance: P,
    shares: Vec<(PathBuf, Map<String, Value>)>,
}

fn stored(path: &Path) -> Stored<'_> {
    let remedy = "delete it, and run its shard again with --shard I/N";
    Stored { path, noun: "shard file", format: FORMAT, remedy }
}

impl<P: DeserializeOwned> Shards<P> {
    pub fn read(paths: &[PathBuf]) -> Result<Self, Error> {
        let mut files: BTreeMap<usize, (&PathBuf, ShardFile<P>)> = BTreeMap::new();
        for path in paths {
            let file = ShardFile::<P>::read(path)?;
            let clash = |other: &Path, fault: &str, remedy: &str| {
                let (path, other) = (path.display(), other.display());
                Err(Error::stored(format!("{other} and {path} {fault}\n  help: {remedy}")))
            };
            if let Some((other, known)) = files.values().next() {
                if known.program != file.program {
                    let remedy = "run every shard with the same one";
                    return clash(other, "come from different versions of randori", remedy);
                } else if known.command != file.command || known.inputs != file.inputs {
                    let remedy = "run every shard with the same command, builds, rules and flags";
                    return clash(other, "come from different inputs", remedy);
                } else if known.shard.of != file.shard.of {
                    let fault = format!("are shards {} and {}", known.shard, file.shard);
                    return clash(other, &fault, "split every shard by the same N");
                }
            }
            let shard = file.shard;
            if let Some((other, _)) = files.insert(shard.number, (path, file)) {
                return clash(other, &format!("repeat shard {shard}"), "name each shard once");
            }
        }
        let of = files.values().next().map_or(1, |(_, file)| file.shard.of);
        let missing: Vec<String> = (1..=of)
            .filter(|number| !files.contains_key(number))
            .map(|number| Shard { number, of }.to_string())
            .collect();
        let mut files = files.into_values();
        match files.next() {
            Some((path, first)) if missing.is_empty() => Ok(Shards {
                command: first.command,
                provenance: first.provenance,
                shares: std::iter::once((path.clone(), first.share))
                    .chain(files.map(|(path, file)| (path.clone(), file.share)))
                    .collect(),
            }),
            _ => Err(Error::stored(format!(
                "{} of {of} shards missing: {}{}\n  help: run what is missing, and name every shard's file",
                missing.len(),
                missing[..missing.len().min(MAX_NAMED)].join(", "),
                if missing.len() > MAX_NAMED { ", …" } else { "" }
            ))),
        }
    }

    pub fn join<T: Divisible>(&mut self) -> Result<T, Error> {
        let share = |(path, share): (PathBuf, Map<String, Value>)| {
            serde_json::from_value(share.into()).map_err(|cause| stored(&path).damaged(cause))
        };
        let mut shares: Vec<T> = self.shares.drain(..).map(share).collect::<Result<_, _>>()?;
        let first = shares.remove(0);
        Ok(first.join(shares))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_are_dealt_in_turn_and_gather_to_the_whole() {
        assert_eq!(Shard { number: 2, of: 3 }.take(0..8), [1, 4, 7]);
        for of in [1, 3, 8, 11] {
            let shares = (1..=of).map(|number| Shard { number, of }.take(0..8));
            assert_eq!(Shard::gather(shares), Vec::from_iter(0..8));
        }
    }
}
