//! The effects that become neither an outcome nor one of a row's details.
//!
//! The matches that compile effects have no wildcard. A new effect therefore does not compile until
//! it has an arm in each of them, or is listed here under the code that reads it.

/// A pattern for the effects that other code finds by asking a technique whether it has them.
macro_rules! quality {
    () => {
        // These decide a technique's role or figures before any matchup is compiled.
        Effect::Solo | Effect::Step | Effect::Run | Effect::Evade | Effect::FixedAp
        | Effect::NoDamageBonus
        // `tables.rs` makes these into tags.
        | Effect::Parry | Effect::Block | Effect::Unfailing | Effect::Committed | Effect::Halve
        | Effect::Aerial | Effect::Crouching | Effect::Super | Effect::KeepsRage | Effect::AllAps
        | Effect::Grapple | Effect::Unparriable | Effect::Undefendable | Effect::Unsoakable
        | Effect::Stun | Effect::Lethal | Effect::Spirit | Effect::Paired
        // `tables.rs` makes these into columns.
        | Effect::Brace(_) | Effect::Hits(_) | Effect::DefensePenalty(_) | Effect::ParryPenalty(_)
        | Effect::KeepHigher | Effect::KeepLower | Effect::Critical(_)
        // `needs.rs` makes these into limits on when a row can be used.
        | Effect::FendOff | Effect::Uncharged | Effect::NoDebt | Effect::Spares(_)
        // `chains.rs` and `teamwork.rs` make these into rows, prices and links.
        | Effect::Reflect(_) | Effect::FollowUp(_) | Effect::Double | Effect::Overwhelming
        | Effect::Homing(_) | Effect::ChiPrice(_) | Effect::Sweeping | Effect::Explodes(_)
    };
}
pub(super) use quality;
