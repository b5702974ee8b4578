//! The causes that only the grid's fault models name.

use crate::task::{Cause, OwnCause, Proof};

/// Declares each as a constant, from its place among all causes, its name and its proof.
macro_rules! causes {
    ($($constant:ident = $place:literal, $name:literal, $proof:ident;)+) => {
        $(pub const $constant: Cause =
            Cause::Own(&OwnCause { place: $place, name: $name, proof: Proof::$proof });)+
        pub const ALL: &[Cause] = &[$($constant),+];
    };
}

causes! {
    MARKER_PRINTED = 0, "marker-printed", MostPredictions;
    ZERO_FOR_UNREACHABLE = 1, "zero-for-unreachable", MostPredictions;
    START_IGNORED = 2, "start-ignored", MostPredictions;
    GOAL_IGNORED = 3, "goal-ignored", MostPredictions;
    EDGE_NOT_CUT = 4, "edge-not-cut", MostPredictions;
    HORSE_SQUARE_FREE = 5, "horse-square-free", MostPredictions;
    MISSING_JUMP = 6, "missing-jump", MostPredictions;
    TRANSPOSED = 7, "transposed", MostPredictions;
    OBSTACLES_IGNORED = 20, "obstacles-ignored", CloseMatch;
    SOME_OBSTACLES_IGNORED = 21, "some-obstacles-ignored", CloseMatch;
    OBSTACLES_SHIFTED = 22, "obstacles-shifted", CloseMatch;
    OBSTACLE_NOT_CLEARED = 23, "obstacle-not-cleared", CloseMatch;
    LINE_BLOCKED = 24, "line-blocked", CloseMatch;
    WRONG_JUMP = 25, "wrong-jump", CloseMatch;
    READ_ORDER = 26, "read-order", CloseMatch;
    WRONG_VARIABLE = 27, "wrong-variable", CloseMatch;
    BOARD_TOO_SMALL = 28, "board-too-small", CloseMatch;
    BOARD_TOO_LARGE = 29, "board-too-large", CloseMatch;
    MISSING_DIRECTION = 30, "missing-direction", CloseMatchOfCoarseModel;
    WRONG_STEP = 31, "wrong-step", CloseMatch;
    UNSORTED_LIST = 32, "unsorted-list", CloseMatch;
    WRONG_START_VALUE = 33, "wrong-start-value", CloseMatch;
    WRONG_NO_PATH_WORD = 35, "wrong-no-path-word", CloseMatch;
    OVERFLOW_8 = 36, "overflow-8", MostPredictions;
    OVERFLOW_16 = 37, "overflow-16", MostPredictions;
    NOT_REDUCED = 39, "not-reduced", MostPredictions;
    UNBRACKETED_MODULUS = 40, "unbracketed-modulus", CloseMatch;
    ZERO_REMAINDER_AS_UNREACHABLE = 42, "zero-remainder-as-unreachable", Fitting;
}
