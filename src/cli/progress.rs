//! Progress bars, which show on standard error if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::output;
use crate::Error;
use crate::progress::Progress;

impl Progress for ProgressBar {
    fn add_work(&self, amount: u64) {
        self.inc_length(amount);
    }

    fn remove_work(&self, amount: u64) {
        self.dec_length(amount);
    }

    fn advance(&self, amount: u64) {
        self.inc(amount);
    }

    fn announce(&self, stage: &str) {
        self.suspend(|| output::say(stage));
    }
}

/// A bar that counts fights, including those of practice.
pub fn fight_bar() -> Result<ProgressBar, Error> {
    bar_like("{bar:40} {percent:>3}%  {human_pos} fights  {eta} left{msg}")
}

/// A bar for a study, whose work grows where an answer is still open.
pub fn study_bar() -> Result<ProgressBar, Error> {
    bar_like("{bar:40} {percent:>3}%  {elapsed} so far, {eta} left")
}

/// A bar for a search, which cannot tell how long it will take.
pub fn search_bar() -> Result<ProgressBar, Error> {
    bar_like("{spinner} {elapsed} so far")
}

fn bar_like(template: &str) -> Result<ProgressBar, Error> {
    let style = ProgressStyle::with_template(template);
    let progress = ProgressBar::new(0).with_finish(ProgressFinish::AndClear);
    progress.set_style(style.map_err(Error::doing("draw the progress bar"))?);
    progress.enable_steady_tick(Duration::from_millis(250));
    Ok(progress)
}
