//! `randori init`

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::new::file_name;
use super::{Options, output};
use crate::games::GAMES;
use crate::input::{Inputs, PROJECT_FILE};
use crate::{Error, HouseRules, Roster};

macro_rules! starter {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/starter/", $name))
    };
}

const WORKFLOW: (&str, &str) = (".github/workflows/balance.yml", starter!("github-actions.yml"));
/// The starter's copy has no dot in its name, or git and `cargo package` would obey it.
const IGNORE: (&str, &str) = (".gitignore", starter!("gitignore"));
const HOUSE_RULES: &str = "house-rules.toml";
/// The default game's project, which has promises and house rules to start from.
const DEFAULT_GAME_FILES: [(&str, &str); 5] = [
    (PROJECT_FILE, starter!("randori.toml")),
    (HOUSE_RULES, starter!("house-rules.toml")),
    ("builds/karateka.toml", starter!("builds/karateka.toml")),
    ("builds/kickboxer.toml", starter!("builds/kickboxer.toml")),
    ("builds/wrestler.toml", starter!("builds/wrestler.toml")),
];
const BUILDS: usize = 3;

/// The arguments of `randori init`.
#[derive(Args)]
pub struct InitArgs {
    /// Where the project goes [default: this folder]
    folder: Option<PathBuf>,
}

/// One file of a new project.
struct ProjectFile {
    name: PathBuf,
    text: String,
}

impl ProjectFile {
    fn new((name, text): (&str, &str)) -> ProjectFile {
        ProjectFile { name: name.into(), text: text.to_owned() }
    }
}

/// The files of a new project. For a game other than the default, it has a build in each of the
/// game's first styles, and no promises.
fn files(options: &Options) -> Result<Vec<ProjectFile>, Error> {
    let rules = HouseRules { system: options.house_rules().system, ..HouseRules::default() };
    let game = Roster::from_documents(Vec::new(), &rules, Inputs::default())?.game;
    let system = game.terms().system;
    if system == GAMES[0].terms.system {
        return Ok(DEFAULT_GAME_FILES
            .into_iter()
            .chain([WORKFLOW])
            .map(ProjectFile::new)
            .collect());
    }
    let house_rules = starter!("other-game/house-rules.toml").replace("GAME", system);
    let project = starter!("other-game/randori.toml");
    let mut files = Vec::from(
        [(PROJECT_FILE, project), (HOUSE_RULES, &house_rules), WORKFLOW].map(ProjectFile::new),
    );
    for style in game.list("styles")?.iter().filter_map(|it| it["name"].as_str()).take(BUILDS) {
        let name = Path::new("builds").join(file_name(style));
        files.push(ProjectFile { name, text: game.starter(style, style)? });
    }
    Ok(files)
}

/// The starter's patterns that the user's own `.gitignore` lacks. A file that cannot be read is
/// taken to lack them all.
fn lacking_from(ignore: &Path) -> Vec<&'static str> {
    let bytes = if ignore.is_file() { fs::read(ignore).unwrap_or_default() } else { Vec::new() };
    let theirs = String::from_utf8_lossy(&bytes);
    let patterns = IGNORE.1.lines().filter(|line| !line.starts_with('#'));
    patterns.filter(|pattern| !theirs.lines().any(|line| line.trim_end() == *pattern)).collect()
}

impl InitArgs {
    pub fn run(self, options: &Options) -> Result<(), Error> {
        let folder = self.folder.or(options.out.clone()).unwrap_or_default();
        let placed = |ProjectFile { name, text }| (folder.join(name), text);
        let ignore = folder.join(IGNORE.0);
        let has_ignore = ignore.symlink_metadata().is_ok();
        let new_ignore = (!has_ignore).then(|| ProjectFile::new(IGNORE));
        let files = Vec::from_iter(files(options)?.into_iter().chain(new_ignore).map(placed));
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(Error::output(format!(
                "{} is already there, so nothing was written\n  help: name a new folder, as in `randori init my-game`",
                path.display()
            )));
        }
        for (path, text) in files {
            let written = fs::create_dir_all(path.parent().unwrap_or(&folder))
                .and_then(|()| fs::File::create_new(&path)?.write_all(text.as_bytes()));
            written.map_err(|cause| {
                Error::output(format!("cannot write {}: {cause}", path.display()))
            })?;
            output::print(&format!("{}\n", path.display()))?;
        }
        output::say(
            "There, `randori tournament` plays the builds, and `randori regress --update` writes their baseline.",
        );
        output::say(&format!(
            "For the check on GitHub, fill in RANDORI_ARCHIVE and RANDORI_SHA256, or else RANDORI_GIT and RANDORI_REV, in {}.",
            folder.join(WORKFLOW.0).display()
        ));
        let lacking = if has_ignore { lacking_from(&ignore) } else { Vec::new() };
        if !lacking.is_empty() {
            output::say(&format!(
                "{} was left as it is. To keep what randori generates out of git, add these lines to it:\n{}",
                ignore.display(),
                lacking.join("\n")
            ));
        }
        Ok(())
    }
}
