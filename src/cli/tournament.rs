//! `randori tournament PATH...`

use std::path::PathBuf;

use clap::Args;

use super::{Options, output};
use crate::report::{self, Folder};
use crate::{Error, Roster, analysis};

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
        output::warn_of_builds(&roster);
        output::note_idle(&roster);
        let folder = Folder::open(&options.report_folder(), options.png)?;
        let results =
            analysis::play(&roster, &pairs, &options.settings(), &output::progress_bar()?)?;
        let frames = output::frames(&results)?;
        let page = report::tournament_page(&results, &frames);
        output::show_results(options.format, &page, &results)?;
        report::write(folder, &results, &frames, page, options.png)?;
        output::say_where_report_is(options);
        Ok(())
    }
}
