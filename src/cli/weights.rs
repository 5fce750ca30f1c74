//! `randori weights BUILD`

use std::path::PathBuf;

use clap::Args;

use super::Options;
use super::output::Conclusion;
use super::study::{FieldArgs, Scripts, Study};
use crate::Error;
use crate::report::{ReportKind, studies};
use crate::studies::weights;

/// The arguments of `randori weights`.
#[derive(Args)]
pub struct WeightsArgs {
    /// A build file [default: the built-in reference fighter]
    build: Option<PathBuf>,
    #[command(flatten)]
    field: FieldArgs,
    #[command(flatten)]
    scripts: Scripts,
}

impl WeightsArgs {
    pub fn run(&self, options: &Options) -> Result<Option<Conclusion>, Error> {
        let study = Study::load(
            self.build.as_slice(),
            &self.field.against,
            self.scripts.keep_tactics,
            options,
        )?;
        study.conclude(ReportKind::Weights, options, |evaluator, builds| {
            studies::weights(&weights::run(evaluator, &builds[0])?)
        })
    }
}
