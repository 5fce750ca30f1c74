//! `randori schema build|rules`

use clap::Args;

use super::{Options, output};
use crate::input::Inputs;
use crate::systems::FileKind;
use crate::{Error, Roster};

#[derive(Args)]
pub struct Schema {
    file: FileKind,
}

impl Schema {
    pub fn run(self, options: &Options) -> Result<(), Error> {
        let roster = Roster::from_documents(Vec::new(), &options.house_rules(), Inputs::default())?;
        output::print(&format!("{:#}\n", roster.game.schema(self.file)?))
    }
}
