//! Kinds of player. Each is a habit that bends the AI's choices, in practice and in the reported fights
//! alike, so the AI learns the best play that the habit leaves open.

use serde::{Deserialize, Serialize};

use crate::simd::{Random, lanes_in};
use crate::tactics::Strikes;

/// A signature player makes at least so many signature attacks for each ordinary one, which is 7 in 10.
const SIGNATURE_ODDS: f32 = 7.0 / 3.0;
/// The share of a casual player's choices that are made at random.
const CASUAL_SLIPS: f32 = 0.2;
/// The longest spontaneous combo that a casual player declares.
const CASUAL_STRIKES: u8 = 2;

/// The kind of player that the AI stands in for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PlayerKind {
    /// Plays only to win.
    #[default]
    Expert,
    /// Plays to win, but favours the attacks that the build bought or that its style gave it.
    Signature,
    /// Makes one choice in five at random, and keeps its combos short.
    Casual,
}

impl PlayerKind {
    pub(crate) const ALL: [PlayerKind; 3] =
        [PlayerKind::Expert, PlayerKind::Signature, PlayerKind::Casual];

    /// The name, as `--players` spells it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            PlayerKind::Expert => "expert",
            PlayerKind::Signature => "signature",
            PlayerKind::Casual => "casual",
        }
    }

    pub(crate) fn is_expert(&self) -> bool {
        *self == PlayerKind::Expert
    }

    /// What such players do, as the end of a sentence that starts with "they".
    pub(crate) fn definition(self) -> &'static str {
        match self {
            PlayerKind::Expert => "play only to win",
            PlayerKind::Signature => {
                "play to win, but make at least 7 attacks in 10 with what they bought or their style gave them, \
                 whenever they can"
            }
            PlayerKind::Casual => {
                "play to win, but make one choice in five at random, and never string more than two attacks \
                 into a spontaneous combo"
            }
        }
    }

    pub(super) fn considers(self, strikes: Strikes) -> bool {
        self != PlayerKind::Casual
            || strikes.signature.saturating_add(strikes.ordinary) <= CASUAL_STRIKES
    }

    /// The bits of those `lanes` in which the player chooses at random.
    pub(super) fn slips(self, lanes: u32, random: &mut Random) -> u32 {
        let lanes = if self == PlayerKind::Casual { lanes } else { 0 };
        lanes_in(lanes).filter(|_| random.fraction() < CASUAL_SLIPS).map(|lane| 1 << lane).sum()
    }
}

/// Whether a signature player gives this choice up for a signature attack. A longer run of ordinary
/// strikes is kept less often, so that the odds hold strike for strike.
pub(super) fn gives_up(strikes: Strikes, random: &mut Random) -> bool {
    strikes.ordinary > 0
        && random.fraction() * (1.0 + SIGNATURE_ODDS * f32::from(strikes.ordinary)) >= 1.0
}
