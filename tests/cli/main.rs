//! The `randori` command, as a user runs it. One binary, since each would link polars again.

mod ai;
mod balance;
mod browser;
mod commands;
mod d20;
mod diagnosis;
mod fights;
mod folders;
mod games;
mod gate;
mod input;
mod layers;
mod limits;
mod manual;
mod notation;
mod project;
mod regress;
mod reports;
mod rough;
mod scale;
mod schemas;
mod sheets;
mod spreadsheets;
mod statements;
mod studies;
mod teams;
mod watch;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// An empty working folder, with the benchmark duel's `karateka.toml` and `judoka.toml` in it.
struct Workspace(TempDir);

struct Output {
    code: i32,
    stdout: String,
    stderr: String,
}

const DUEL: &str = "duel karateka.toml judoka.toml";
/// Rules under which the AI has little to learn, for tests of something else.
const BRIEF: &str = "--set rules.turn_limit=1 --set rules.spontaneous_combos=false";

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Workspace {
    fn new() -> Workspace {
        let workspace = Workspace(TempDir::new().unwrap());
        workspace.copy_in("tests/fixtures/yardstick", ".");
        workspace
    }

    fn copy_in(&self, folder: &str, to: &str) {
        let entries = fs::read_dir(project(folder)).unwrap().map(Result::unwrap);
        for entry in entries.filter(|entry| entry.path().is_file()) {
            self.write(
                &format!("{to}/{}", entry.file_name().display()),
                fs::read(entry.path()).unwrap(),
            );
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes a copy of a file with some texts replaced.
    fn edit(&self, from: &str, to: &str, changes: &[(&str, &str)]) {
        let mut text = self.read(from);
        for (old, new) in changes {
            assert!(text.contains(old), "{from} has no {old}");
            text = text.replace(old, new);
        }
        self.write(to, text);
    }

    /// A Judoka under another name and other tactics. With no tactics, the AI plays.
    fn fighter(&self, file: &str, name: &str, tactics: Option<&str>) {
        let judoka = self.read("judoka.toml").replace("\"Judoka\"", &Value::from(name).to_string());
        let sheet = judoka.split("[tactics]").next().unwrap();
        self.write(
            file,
            tactics.map_or(sheet.to_owned(), |tactics| format!("{sheet}[tactics]\n{tactics}")),
        );
    }

    fn command(&self, words: &[&str], cache: &Path) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_randori"));
        command.current_dir(self.0.path()).args(words);
        command.env("RANDORI_CACHE", cache).env_remove("RANDORI_CACHE_SIZE");
        command
    }

    /// Starts it from a shell that first runs these commands, such as `ulimit`.
    #[cfg(unix)]
    fn after_shell(&self, commands: &str, line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.current_dir(self.0.path()).arg("-c").arg(format!("{commands}; exec \"$@\""));
        shell
            .args(["sh", env!("CARGO_BIN_EXE_randori"), "--no-cache"])
            .args(line.split_whitespace());
        shell
    }

    /// With an empty cache unless it names one, so that two runs which agree have both been played.
    fn run_words(&self, words: &[&str]) -> Output {
        let output = self.command(words, TempDir::new().unwrap().path()).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Output { code: output.status.code().unwrap(), stdout, stderr }
    }

    fn run(&self, line: &str) -> Output {
        self.run_words(&line.split_whitespace().collect::<Vec<_>>())
    }

    fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(output.code, 0, "{line}: {}", output.stderr);
        output.stdout
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --format json"))).unwrap()
    }

    fn matchup(&self, line: &str) -> Value {
        self.json(line)["matchups"][0].take()
    }

    /// Asserts exit code 2, no results, and each of these texts in the error.
    fn refuses(&self, line: &str, texts: &[&str]) {
        let Output { code, stdout, stderr } = self.run(line);
        assert_eq!((code, stdout.as_str()), (2, ""), "{line}: {stderr}");
        for text in texts {
            assert!(stderr.contains(text), "{line} did not say `{text}`:\n{stderr}");
        }
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn row<'a>(matchup: &'a Value, side: &str, name: &str) -> &'a Value {
    let mut rows = items(&matchup["maneuvers"]).iter();
    rows.find(|row| row["side"] == side && row["name"] == name).unwrap()
}

/// The sum of one count over a side's maneuvers.
fn total(matchup: &Value, side: &str, count: &str) -> f64 {
    items(&matchup["maneuvers"])
        .iter()
        .filter(|row| row["side"] == side)
        .map(|row| number(&row[count]))
        .sum()
}
