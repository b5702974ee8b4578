//! The mistakes that can be modelled, each with its details.

use serde::{Deserialize, Serialize};

use crate::task::{Cause, Token};
use crate::tasks::grid::problem::horse;
use crate::tasks::grid::{Layout, Problem};

const LONG_DOUBLE_DIGITS: u32 = 64;
const EITHER_OR_BOTH: [(bool, bool); 4] =
    [(false, false), (false, true), (true, false), (true, true)];

/// One mistake in a program that counts paths.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    MarkerPrinted {
        marker: Token,
    },
    /// A program may still print the word where it sees that the start or the goal is blocked.
    ZeroForUnreachable {
        checks_start: bool,
        checks_goal: bool,
    },
    /// On a board of one cell the start is also the goal, and a program may notice either.
    StartIgnored {
        on_one_cell: bool,
    },
    GoalIgnored {
        on_one_cell: bool,
    },
    /// The first row, the first column or both are filled with ones.
    EdgeNotCut {
        row: bool,
        column: bool,
        obstacles_too: bool,
        checks_start: bool,
    },
    HorseSquareFree,
    MissingJump {
        down: i32,
        right: i32,
    },
    Transposed,
    /// Wraps, and takes the problem's remainder only at the end.
    Overflow {
        width: Width,
    },
    /// `bits` is the length of the significand.
    Float {
        bits: u32,
    },
    MissingModulo {
        width: Option<Width>,
    },
    WrongModulus {
        modulus: u64,
    },
}

/// An integer type. The names are part of the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Width {
    I32,
    U32,
    I64,
    U64,
}

impl Width {
    const ALL: [Width; 4] = [Width::I32, Width::U32, Width::I64, Width::U64];

    /// The value that a count, known modulo 2^64, has in this type.
    pub fn wrap(self, count: u64) -> i128 {
        match self {
            Width::I32 => (count as i32).into(),
            Width::U32 => (count as u32).into(),
            Width::I64 => (count as i64).into(),
            Width::U64 => count.into(),
        }
    }
}

impl Fault {
    pub fn cause(&self) -> Cause {
        match self {
            Fault::MarkerPrinted { .. } => Cause::MarkerPrinted,
            Fault::ZeroForUnreachable { .. } => Cause::ZeroForUnreachable,
            Fault::StartIgnored { .. } => Cause::StartIgnored,
            Fault::GoalIgnored { .. } => Cause::GoalIgnored,
            Fault::EdgeNotCut { .. } => Cause::EdgeNotCut,
            Fault::HorseSquareFree => Cause::HorseSquareFree,
            Fault::MissingJump { .. } => Cause::MissingJump,
            Fault::Transposed => Cause::Transposed,
            Fault::Overflow { width: Width::I32 | Width::U32 } => Cause::Overflow32,
            Fault::Overflow { width: Width::I64 | Width::U64 } => Cause::Overflow64,
            Fault::Float { .. } => Cause::FloatPrecision,
            Fault::MissingModulo { .. } => Cause::MissingModulo,
            Fault::WrongModulus { .. } => Cause::WrongModulus,
        }
    }

    /// Whether this is about the numbers that the program counts in.
    pub fn is_arithmetic(&self) -> bool {
        use Fault::{Float, MissingModulo, Overflow, WrongModulus};
        matches!(self, Overflow { .. } | Float { .. } | MissingModulo { .. } | WrongModulus { .. })
    }

    /// Whether one program can have both.
    pub fn goes_with(&self, other: &Fault) -> bool {
        match self.cause() {
            _ if self.is_arithmetic() => !other.is_arithmetic(),
            Cause::MissingJump => self != other,
            cause => cause != other.cause(),
        }
    }
}

/// The faults that a program for this problem can have, apart from those whose detail must be
/// inferred from its output. Where two explain the same, the earlier is the better name.
pub fn known_faults(problem: &Problem) -> Vec<Fault> {
    let mut faults = Vec::new();
    if *problem.no_path() != Token::Integer(0) {
        let zero =
            |(checks_start, checks_goal)| Fault::ZeroForUnreachable { checks_start, checks_goal };
        faults.extend(EITHER_OR_BOTH.map(zero));
    }
    for on_one_cell in [true, false] {
        faults.extend([Fault::StartIgnored { on_one_cell }, Fault::GoalIgnored { on_one_cell }]);
    }
    for (row, column) in [(true, true), (true, false), (false, true)] {
        for (obstacles_too, checks_start) in EITHER_OR_BOTH {
            faults.push(Fault::EdgeNotCut { row, column, obstacles_too, checks_start });
        }
    }
    if problem.layout() == Layout::Horse {
        faults.extend(horse::REACH.map(|offset| match offset {
            (0, 0) => Fault::HorseSquareFree,
            (down, right) => Fault::MissingJump { down, right },
        }));
    }
    faults.push(Fault::Transposed);
    if problem.modulus().is_some() {
        faults.push(Fault::MissingModulo { width: None });
        faults.extend(Width::ALL.map(|width| Fault::MissingModulo { width: Some(width) }));
    }
    faults.extend(Width::ALL.map(|width| Fault::Overflow { width }));
    let significands = [f32::MANTISSA_DIGITS, f64::MANTISSA_DIGITS, LONG_DOUBLE_DIGITS];
    faults.extend(significands.map(|bits| Fault::Float { bits }));
    faults
}
