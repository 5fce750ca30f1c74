//! `randori replay A B --fight K`

use clap::Args;
use serde_json::json;

use super::duel::TwoBuilds;
use super::options::parse_count;
use super::{Options, output};
use crate::Error;
use crate::analysis::{JSON_FORMAT, Pairing};
use crate::report::{self, Page, Table};

#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    builds: TwoBuilds,

    /// Which fight of the duel with the same flags, counting from 1
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_count)]
    fight: u64,
}

impl Replay {
    pub fn run(self, options: &Options) -> Result<(), Error> {
        let (settings, fight) = (options.settings(), self.fight);
        if let Some(fights) = settings.fights.filter(|&fights| fight > fights) {
            return Err(Error::new(format!(
                "a duel of {fights} fights has no fight {fight}: raise --fights, or leave it out"
            )));
        }
        let roster = self.builds.load(options)?;
        let ([a, b], story) = {
            let progress = output::progress_bar()?;
            let pairing = Pairing::new(&roster, TwoBuilds::PAIR, &settings, &progress);
            (pairing.names.map(str::to_owned), pairing.replay(fight))
        };

        let mut page = Page::default();
        page.heading(format!("{a} against {b}: fight {fight} from seed {}", settings.seed));
        page.caveat(roster.game.terms());
        for passage in story.sentences.chunk_by(|_, next| next.depth > 0) {
            page.outline(
                passage.iter().map(|sentence| (sentence.depth, sentence.text.clone())).collect(),
            );
        }
        let mut data = json!({
            "format": JSON_FORMAT,
            "system": roster.game.terms().system,
            "seed": settings.seed,
            "a": a,
            "b": b,
            "fight": fight,
            "winner": story.winner,
            "turns": story.turns,
            "log": story.sentences,
        });
        roster.game.terms().caveat.into_iter().for_each(|line| data["caveat"] = line.into());
        let lines = story
            .sentences
            .iter()
            .map(|sentence| [sentence.depth.to_string(), sentence.text.clone()]);
        output::show(options.format, &page, &data, || {
            report::text_frame(&Table::new(["depth", "text"], lines))
        })
    }
}
