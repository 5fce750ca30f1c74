//! `randori optimize`

use clap::Args;

use super::Options;
use super::output::Conclusion;
use super::study::{FieldArgs, Scripts, Study};
use crate::Error;
use crate::games::Limits;
use crate::report::{ReportKind, studies};
use crate::studies::optimize;

/// The arguments of `randori optimize`.
#[derive(Args)]
pub struct OptimizeArgs {
    #[command(flatten)]
    field: FieldArgs,
    /// The most CPs to spend [default: all that the rules allow]
    #[arg(long, value_name = "CP", value_parser = clap::value_parser!(i32).range(1..))]
    budget: Option<i32>,
    /// A style that the build must have
    #[arg(long)]
    style: Option<String>,
    /// Styles, maneuvers, modifiers, traits or equipment that it must not have
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    ban: Vec<String>,
    /// Allow a weapon
    #[arg(long)]
    weapons: bool,
    /// Allow armor
    #[arg(long)]
    armor: bool,
    /// Allow artifacts
    #[arg(long)]
    artifacts: bool,
    /// How long to search [default: 6, 12 or 40, by --ai]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    generations: Option<u16>,
    #[command(flatten)]
    scripts: Scripts,
}

impl OptimizeArgs {
    pub fn run(&self, options: &Options) -> Result<Option<Conclusion>, Error> {
        let study = Study::load(&[], &self.field.against, self.scripts.keep_tactics, options)?;
        let limits = Limits {
            budget: self.budget,
            style: self.style.clone(),
            banned: self.ban.clone(),
            allows_weapons: self.weapons,
            allows_armor: self.armor,
            allows_artifacts: self.artifacts,
        };
        study.conclude(ReportKind::Optimize, options, |evaluator, builds| {
            studies::optimum(&optimize::run(
                evaluator,
                &builds[0],
                &limits,
                self.generations.map(usize::from),
            )?)
        })
    }
}
