//! How a long run tells of its progress, without knowing how that is shown.

/// Counts a run's work, in whichever unit the run chooses.
pub trait Progress: Sync {
    /// More work has turned out to be needed.
    fn add_work(&self, amount: u64);

    /// Some work that was added is not needed, as when its result is in the cache.
    fn remove_work(&self, amount: u64);

    /// Some work has been done.
    fn advance(&self, amount: u64);

    /// A long run has reached a new stage, which this sentence names.
    fn announce(&self, _stage: &str) {}

    /// Two builds have been played, and the first has this score.
    fn finish_matchup(&self, _builds: [&str; 2], _score: f64) {}
}

/// Progress that is shown nowhere.
pub struct Silent;

impl Progress for Silent {
    fn add_work(&self, _: u64) {}

    fn remove_work(&self, _: u64) {}

    fn advance(&self, _: u64) {}
}

/// Passes work on to other progress, but not the scores of matchups.
pub struct WorkOnly<'a>(pub &'a dyn Progress);

impl Progress for WorkOnly<'_> {
    fn add_work(&self, amount: u64) {
        self.0.add_work(amount);
    }

    fn remove_work(&self, amount: u64) {
        self.0.remove_work(amount);
    }

    fn advance(&self, amount: u64) {
        self.0.advance(amount);
    }
}
