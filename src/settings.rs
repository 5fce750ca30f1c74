//! The settings of a run.

use std::sync::Arc;

use crate::Error;
use crate::ai::PlayerKind;
use crate::practice::Effort;
use crate::simd::Simd;
use crate::store::{Cache, Digest};
use crate::tactics::Side;

/// How to play a run. Start from the default and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Fights for each matchup: by default a million, or 100,000 where the AI plays. With
    /// `precision`, the most to play.
    pub fights: Option<u64>,
    /// Play until the score's interval reaches no further than this either side, as a fraction.
    pub precision: Option<f64>,
    /// The same seed gives the same result.
    pub seed: u64,
    /// The instruction set.
    pub simd: Simd,
    /// How long the AI practises each matchup.
    pub ai: Effort,
    /// The kind of player that the AI stands in for.
    pub players: PlayerKind,
    /// The kernel's side that an expert plays, whoever plays the other.
    pub(crate) expert_side: Option<Side>,
    /// Whether the AI also plays the builds that have tactics.
    pub ignore_tactics: bool,
    /// Whether to measure what each side could gain by learning against the other's frozen play.
    pub audit: bool,
    /// Whether to sum the AI's play up as priority lists.
    pub explain: bool,
    /// Whether to keep the log of each matchup's typical fight, for a report.
    pub(crate) keeps_samples: bool,
    /// Whether to follow some of each matchup's fights turn by turn. A very large tournament does not.
    pub(crate) keeps_profiles: bool,
    pub(crate) cache: Option<Arc<Cache>>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            fights: None,
            precision: None,
            seed: 1,
            simd: Simd::Auto,
            ai: Effort::Normal,
            players: PlayerKind::Expert,
            expert_side: None,
            ignore_tactics: false,
            audit: false,
            explain: false,
            keeps_samples: false,
            keeps_profiles: true,
            cache: None,
        }
    }
}

impl Settings {
    /// With more fights than this, a total could overflow 64 bits.
    pub(crate) const MAX_FIGHTS: u64 = 100_000_000_000;

    /// A digest of the settings that can change a result.
    pub(crate) fn digest(&self) -> Digest {
        Digest::of(Settings { simd: Simd::Auto, cache: None, ..self.clone() })
    }

    /// The kind of player on each of the kernel's sides.
    pub(crate) fn kinds(&self) -> [PlayerKind; 2] {
        let kind =
            |side| if self.expert_side == Some(side) { PlayerKind::Expert } else { self.players };
        Side::BOTH.map(kind)
    }

    /// The same settings without the audit, the explanation and the sample fight.
    pub(crate) fn without_extras(&self) -> Settings {
        Settings { audit: false, explain: false, keeps_samples: false, ..self.clone() }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let available = Simd::available();
        if self.fights.is_some_and(|fights| !(1..=Settings::MAX_FIGHTS).contains(&fights)) {
            Err(Error::usage(format!(
                "the number of fights must be from 1 to {}",
                Settings::MAX_FIGHTS
            )))
        } else if self.precision.is_some_and(|precision| !(precision > 0.0 && precision <= 0.5)) {
            Err(Error::usage("the precision must be above 0 and at most 50 points"))
        } else if self.simd != Simd::Auto && !available.contains(&self.simd) {
            let available: Vec<_> = available.iter().map(Simd::to_string).collect();
            Err(Error::usage(format!(
                "this processor lacks {}: use one of auto, {}",
                self.simd,
                available.join(", ")
            )))
        } else {
            Ok(())
        }
    }
}
