//! `randori replay A B --fight K`

use clap::Args;
use serde::Serialize;

use super::duel::TwoBuilds;
use super::options::parse_count;
use super::{Options, output, progress};
use crate::Error;
use crate::engine::Sentence;
use crate::report::{self, Cell, Page, Table};
use crate::setup::Setup;
use crate::tactics::Side;
use crate::tournament::{JSON_FORMAT, Pairing};

/// The arguments of `randori replay`.
#[derive(Args)]
pub struct ReplayArgs {
    #[command(flatten)]
    builds: TwoBuilds,

    /// Which fight of the duel with the same flags, counting from 1
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_count)]
    fight: u64,

    /// Tell each action in one line, without its rolls
    #[arg(long)]
    short: bool,
}

/// The JSON that `replay` prints.
#[derive(Serialize)]
struct ReplayJson<'a> {
    format: u32,
    #[serde(flatten)]
    setup: Setup,
    seed: u64,
    a: String,
    b: String,
    fight: u64,
    winner: Option<Side>,
    turns: usize,
    log: &'a [Sentence],
}

impl ReplayArgs {
    pub fn run(self, options: &Options) -> Result<(), Error> {
        let settings = options.settings();
        let fight = self.fight;
        if let Some(fights) = settings.fights.filter(|&fights| fight > fights) {
            return Err(Error::usage(format!(
                "a duel of {fights} fights has no fight {fight}: raise --fights, or leave it out"
            )));
        }
        let roster = self.builds.load(options)?;
        let ([a, b], log) = {
            let progress = progress::fight_bar()?;
            let pairing = Pairing::new(&roster, TwoBuilds::PAIR, &settings, &progress);
            (pairing.names.map(str::to_owned), pairing.replay(fight))
        };

        let mut page = Page::default();
        page.heading(format!("{a} against {b}: fight {fight} from seed {}", settings.seed));
        let setup = roster.setup().played_by(settings.players);
        let sentences = if self.short { &log.summary } else { &log.sentences };
        page.setup(&setup);
        for passage in sentences.chunk_by(|_, next| next.depth > 0) {
            page.fight_log(passage);
        }
        let data = ReplayJson {
            format: JSON_FORMAT,
            setup,
            seed: settings.seed,
            a,
            b,
            fight,
            winner: log.winner,
            turns: log.turns,
            log: sentences,
        };
        let lines = sentences
            .iter()
            .map(|sentence| [Cell::number(sentence.depth as f64), Cell::text(&sentence.text)]);
        output::show(options.format, &page, &data, || {
            report::text_frame(&Table::new(["depth", "text"], lines))
        })
    }
}
