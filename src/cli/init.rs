//! `randori init`

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::{Options, output};
use crate::Error;

macro_rules! starter {
    ($($name:literal $(from $source:literal)?),* $(,)?) => {
        [$(($name, starter!(@text $($source)? $name))),*]
    };
    (@text $source:literal $($name:literal)?) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/starter/", $source))
    };
}

const FILES: [(&str, &str); 6] = starter![
    "randori.toml",
    "house-rules.toml",
    "builds/karateka.toml",
    "builds/kickboxer.toml",
    "builds/wrestler.toml",
    ".github/workflows/balance.yml" from "github-actions.yml",
];

#[derive(Args)]
pub struct Init {
    /// Where the project goes [default: this folder]
    folder: Option<PathBuf>,
}

impl Init {
    pub fn run(self, options: &Options) -> Result<(), Error> {
        let folder = self.folder.or(options.out.clone()).unwrap_or_default();
        let files = FILES.map(|(name, text)| (folder.join(name), text));
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(Error::new(format!(
                "{} is already there, so nothing was written\n  help: name a new folder, as in `randori init my-game`",
                path.display()
            )));
        }
        for (path, text) in files {
            let written = fs::create_dir_all(path.parent().unwrap_or(&folder))
                .and_then(|()| fs::File::create_new(&path)?.write_all(text.as_bytes()));
            written.map_err(Error::doing(&format!("write {}", path.display())))?;
            output::print(&format!("{}\n", path.display()))?;
        }
        output::say(
            "There, `randori tournament` plays the builds, and `randori regress --update` writes their baseline.",
        );
        Ok(())
    }
}
