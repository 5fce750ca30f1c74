//! The AI: a policy for each menu of one matchup, learned by self-play from wins alone.
//!
//! The method is proximal policy optimization (PPO; Schulman et al., 2017) with generalized advantage
//! estimation (GAE; Schulman et al., 2016). `docs/maintainers/ai.md` has the method.
//!
//! - A game says in an [`ObservationSpec`] what can be seen from each [`DecisionPoint`].
//! - A [`Policy`] scores the choices with a small `network`, which generalizes between like states,
//!   and with `tiles`, which tell exact figures apart. The same two give the state's value.
//! - [`Training`] plays practice fights in an [`Environment`] into a [`RolloutBuffer`], from which a
//!   `learner` follows the gradient of the `objective`.
//! - [`StoredPlay`] keeps policies by name, and `distill` sums one up as a priority list.

mod action_tree;
mod adam;
mod axis;
#[cfg(test)]
mod blind_spots;
mod checkpoints;
mod decision;
mod distill;
mod encoder;
mod environment;
#[cfg(test)]
mod gradient_tests;
mod learner;
mod lineup;
mod network;
mod objective;
mod observation;
mod player_kind;
mod policy;
mod rms_prop;
mod rollout;
mod sampler;
mod schedule;
mod stored;
mod tiles;
mod training;

pub use axis::{Axis, Quantity};
#[cfg(test)]
pub use blind_spots::{Excuse, blind_spots};
pub use decision::DecisionPoint;
pub use distill::{Distilled, Survey, distill};
pub use environment::{Environment, Wins};
pub use lineup::{Controller, Lineup, Player};
pub use observation::ObservationSpec;
pub use player_kind::PlayerKind;
pub use policy::{Policy, Scratch};
pub use rollout::RolloutBuffer;
pub use stored::StoredPlay;
pub use training::Training;
