//! `randori completions SHELL`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, output};
use crate::Error;

#[derive(Args)]
pub struct Completions {
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Error> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "randori", &mut script);
        output::print(&String::from_utf8_lossy(&script))
    }
}
