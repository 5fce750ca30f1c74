//! `randori compare BASE OTHER...`

use std::path::PathBuf;

use clap::Args;

use super::Options;
use super::output::Conclusion;
use super::study::{FieldArgs, Study};
use crate::Error;
use crate::report::{ReportKind, studies};
use crate::studies::compare;

/// The arguments of `randori compare`.
#[derive(Args)]
pub struct CompareArgs {
    /// Build files. The others are compared with the first
    #[arg(required = true, num_args = 2.., value_name = "BUILD")]
    builds: Vec<PathBuf>,
    #[command(flatten)]
    field: FieldArgs,
}

impl CompareArgs {
    pub fn run(&self, options: &Options) -> Result<Option<Conclusion>, Error> {
        let study = Study::load(&self.builds, &self.field.against, true, options)?;
        study.conclude(ReportKind::Compare, options, |evaluator, builds| {
            studies::comparison(&compare::run(evaluator, builds)?)
        })
    }
}
