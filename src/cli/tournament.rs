//! `randori tournament PATH...`

use std::path::PathBuf;

use clap::Args;

use super::{Options, output};
use crate::report::{self, Kind, Report};
use crate::{Error, Roster, Settings, analysis};

#[derive(Args)]
pub struct Tournament {
    /// Build files, and folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Tournament {
    pub fn run(self, options: &Options) -> Result<(), Error> {
        let roster = Roster::load(&self.paths, &options.house_rules())?;
        let pairs = roster.pairs()?;
        output::warn_of_builds([&roster]);
        output::note_idle(&roster);
        let folder = options.open_report(Kind::Fights)?;
        let settings =
            Settings { keeps_samples: pairs.len() <= report::MOST_SAMPLES, ..options.settings() };
        let results = analysis::play(&roster, &pairs, &settings, &output::progress_bar()?)?;
        let frames = output::frames(&results)?;
        let page = report::tournament_page(&results, &frames);
        output::show_results(options.format, &page, &results)?;
        output::save(Report::of_fights(page, &results, frames)?, folder, options, &[])
    }
}
