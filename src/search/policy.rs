//! The rules in which a check, a campaign and the shrinking of one input differ.

use std::time::Duration;

use super::confirm::Recheck;
use super::minimise::ShrinkLimit;
use super::pretest::PretestRole;

/// How the driver goes through its stages.
#[derive(Clone, Copy)]
pub struct Policy {
    pub pretests: PretestRole,
    /// The sweep pauses this often, to shrink what it has found and to be saved. With `None`, that
    /// is done once at the end.
    pub pause_every: Option<Duration>,
    /// Rechecks and cases give way, so that it ends within twice its time. Otherwise nothing is left
    /// out for the clock's sake, and every machine counts alike.
    pub keeps_to_the_clock: bool,
    /// Whether confirming may make every later case stricter.
    pub confirming: Recheck,
    pub shrinking: ShrinkLimit,
    /// Whether it records what its cases were like.
    pub tracks_spread: bool,
    /// It can be resumed, and so a dispute costs it only the counts that the engine made.
    pub is_resumable: bool,
}

impl Policy {
    pub const CHECK: Policy = Policy {
        pretests: PretestRole::Counted,
        pause_every: None,
        keeps_to_the_clock: true,
        confirming: Recheck::Extending,
        shrinking: ShrinkLimit::Seconds,
        tracks_spread: false,
        is_resumable: false,
    };

    /// Shards must count alike, so only the pretests extend a sampled check.
    pub const CAMPAIGN: Policy = Policy {
        pretests: PretestRole::Examples,
        pause_every: Some(Duration::from_secs(2)),
        keeps_to_the_clock: false,
        confirming: Recheck::Thorough,
        shrinking: ShrinkLimit::Runs,
        tracks_spread: true,
        is_resumable: true,
    };

    pub const ONE_INPUT: Policy =
        Policy { pretests: PretestRole::Evidence, shrinking: ShrinkLimit::None, ..Policy::CHECK };
}
