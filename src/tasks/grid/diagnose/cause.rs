//! The causes that a finding can name.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    MarkerPrinted,
    ZeroForUnreachable,
    StartIgnored,
    GoalIgnored,
    EdgeNotCut,
    HorseSquareFree,
    MissingJump,
    Transposed,
    #[serde(rename = "overflow-32")]
    Overflow32,
    #[serde(rename = "overflow-64")]
    Overflow64,
    FloatPrecision,
    MissingModulo,
    WrongModulus,
    NegativeModulo,
    StaleState,
    ExtraOutput,
    IndexOutOfBounds,
    Uninitialised,
}

impl Cause {
    pub const ALL: [Cause; 18] = {
        use Cause::*;
        [
            StartIgnored,
            GoalIgnored,
            MarkerPrinted,
            ZeroForUnreachable,
            EdgeNotCut,
            HorseSquareFree,
            MissingJump,
            Transposed,
            Overflow32,
            Overflow64,
            FloatPrecision,
            MissingModulo,
            WrongModulus,
            NegativeModulo,
            StaleState,
            ExtraOutput,
            IndexOutOfBounds,
            Uninitialised,
        ]
    };

    pub fn name(self) -> &'static str {
        match self {
            Cause::StartIgnored => "start-ignored",
            Cause::GoalIgnored => "goal-ignored",
            Cause::MarkerPrinted => "marker-printed",
            Cause::ZeroForUnreachable => "zero-for-unreachable",
            Cause::EdgeNotCut => "edge-not-cut",
            Cause::HorseSquareFree => "horse-square-free",
            Cause::MissingJump => "missing-jump",
            Cause::Transposed => "transposed",
            Cause::Overflow32 => "overflow-32",
            Cause::Overflow64 => "overflow-64",
            Cause::FloatPrecision => "float-precision",
            Cause::MissingModulo => "missing-modulo",
            Cause::WrongModulus => "wrong-modulus",
            Cause::NegativeModulo => "negative-modulo",
            Cause::StaleState => "stale-state",
            Cause::ExtraOutput => "extra-output",
            Cause::IndexOutOfBounds => "index-out-of-bounds",
            Cause::Uninitialised => "uninitialised",
        }
    }

    pub fn overflow(bits: u32) -> Option<Cause> {
        match bits {
            32 => Some(Cause::Overflow32),
            64 => Some(Cause::Overflow64),
            _ => None,
        }
    }
}
