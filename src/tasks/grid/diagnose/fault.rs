//! The mistakes that can be modelled, each with its details.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use crate::task::{Cause, Token};
use crate::tasks::grid::causes;

/// One mistake in a program that counts paths.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// The output as one token, with its words joined by spaces. A special case may still be right.
    Constant {
        output: Token,
        except_no_path: bool,
        except_one_cell: bool,
    },
    /// For each number of a test, the position of the one that the program uses for it.
    Misread {
        order: Vec<u8>,
    },
    /// The number of rows is used for that of columns, or the other way round.
    OneSideForBoth {
        rows: bool,
        place: SideUse,
    },
    /// Each edge of the board moves out by one, moves in by one, or stays.
    Resized {
        top: i8,
        left: i8,
        bottom: i8,
        right: i8,
    },
    Shifted {
        down: i8,
        right: i8,
    },
    ObstaclesIgnored {
        which: Overlooked,
    },
    /// An obstacle's entry is that of the cell above it, or else of the cell on its left.
    ObstacleNotCleared {
        from_above: bool,
    },
    /// An obstacle blocks its row, its column or both: all of it, or only from there on.
    LineBlocked {
        row: bool,
        column: bool,
        onwards: bool,
    },
    WrongJump {
        meant: (i8, i8),
        blocked: (i8, i8),
    },
    /// The steps that a path may take, as rows down and columns right.
    Steps {
        steps: Vec<(u8, u8)>,
    },
    /// Inclusion–exclusion over the obstacles in input order, or sorted by row alone.
    Unsorted {
        by_row: bool,
    },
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
    /// `x % 1000000000 + 7`, on the answer alone or on every sum, which may include the start's.
    UnbracketedModulus {
        every_sum: bool,
        start_too: bool,
    },
    /// Unless `always`, a remainder of 0 comes out right on some boards, and so is not predicted.
    ModulusPrinted {
        always: bool,
    },
    ZeroRemainderAsUnreachable {
        always: bool,
    },
    Scaled {
        factor: i64,
    },
    Offset {
        by: i64,
        on_no_path: bool,
    },
    NoPathWord {
        word: Token,
    },
    /// The same text around every answer.
    ExtraText {
        before: String,
        after: String,
    },
}

/// Where a program uses one side of the board for the other. The names are part of the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SideUse {
    Everywhere,
    /// In the bound of a loop, so that part of the table stays 0.
    Loop,
    /// In the index of the entry that is printed.
    Answer,
    /// In the test of whether an obstacle is on the board.
    Obstacles,
}

/// The obstacles that a program does not see. The names are part of the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Overlooked {
    All,
    /// In input order.
    First,
    Last,
    AllButFirst,
    AllButLast,
    /// All eight of the horse's.
    Jumps,
    LastRow,
    LastColumn,
    LastRowAndColumn,
}

/// An integer type. The names are part of the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Width {
    I32,
    U32,
    I64,
    U64,
    I8,
    U8,
    I16,
    U16,
    I128,
    U128,
}

impl Width {
    pub fn bits(self) -> u32 {
        match self {
            Width::I8 | Width::U8 => 8,
            Width::I16 | Width::U16 => 16,
            Width::I32 | Width::U32 => 32,
            Width::I64 | Width::U64 => 64,
            Width::I128 | Width::U128 => 128,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Width::I8 | Width::I16 | Width::I32 | Width::I64 | Width::I128)
    }

    /// The value that a count, known modulo 2^128, has in this type.
    pub fn wrap(self, count: u128) -> BigInt {
        let spare = u128::BITS - self.bits();
        match self.is_signed() {
            true => ((count << spare) as i128 >> spare).into(),
            false => (count << spare >> spare).into(),
        }
    }
}

impl Fault {
    pub fn cause(&self) -> Cause {
        match self {
            Fault::MarkerPrinted { .. } => causes::MARKER_PRINTED,
            Fault::ZeroForUnreachable { .. } => causes::ZERO_FOR_UNREACHABLE,
            Fault::StartIgnored { .. } => causes::START_IGNORED,
            Fault::GoalIgnored { .. } => causes::GOAL_IGNORED,
            Fault::EdgeNotCut { .. } => causes::EDGE_NOT_CUT,
            Fault::HorseSquareFree => causes::HORSE_SQUARE_FREE,
            Fault::MissingJump { .. } => causes::MISSING_JUMP,
            Fault::Transposed => causes::TRANSPOSED,
            Fault::Overflow { width } => match width.bits() {
                8 => causes::OVERFLOW_8,
                16 => causes::OVERFLOW_16,
                32 => Cause::Overflow32,
                64 => Cause::Overflow64,
                _ => Cause::Overflow128,
            },
            Fault::Float { .. } => Cause::FloatPrecision,
            Fault::MissingModulo { .. } => Cause::MissingModulo,
            Fault::WrongModulus { .. } => Cause::WrongModulus,
            Fault::Constant { .. } => Cause::ConstantOutput,
            Fault::Misread { order } if (0..order.len() as u8).all(|at| order.contains(&at)) => {
                causes::READ_ORDER
            }
            Fault::Misread { .. } | Fault::OneSideForBoth { .. } => causes::WRONG_VARIABLE,
            Fault::Resized { top, left, bottom, right } => {
                match top.min(left).min(bottom).min(right) {
                    ..0 => causes::BOARD_TOO_SMALL,
                    _ => causes::BOARD_TOO_LARGE,
                }
            }
            Fault::Shifted { .. } => causes::OBSTACLES_SHIFTED,
            Fault::ObstaclesIgnored { which: Overlooked::All } => causes::OBSTACLES_IGNORED,
            Fault::ObstaclesIgnored { .. } => causes::SOME_OBSTACLES_IGNORED,
            Fault::ObstacleNotCleared { .. } => causes::OBSTACLE_NOT_CLEARED,
            Fault::LineBlocked { .. } => causes::LINE_BLOCKED,
            Fault::WrongJump { .. } => causes::WRONG_JUMP,
            Fault::Steps { steps } if steps.len() < 2 => causes::MISSING_DIRECTION,
            Fault::Steps { .. } => causes::WRONG_STEP,
            Fault::Unsorted { .. } => causes::UNSORTED_LIST,
            Fault::UnbracketedModulus { .. } => causes::UNBRACKETED_MODULUS,
            Fault::ModulusPrinted { .. } => Cause::ModulusPrinted,
            Fault::ZeroRemainderAsUnreachable { .. } => causes::ZERO_REMAINDER_AS_UNREACHABLE,
            Fault::Scaled { .. } => causes::WRONG_START_VALUE,
            Fault::Offset { .. } => Cause::OffByConstant,
            Fault::NoPathWord { .. } => causes::WRONG_NO_PATH_WORD,
            Fault::ExtraText { .. } => Cause::ExtraOutput,
        }
    }

    /// Whether this is about the numbers that the program counts in.
    pub fn is_arithmetic(&self) -> bool {
        use Fault::{Float, MissingModulo, Overflow, UnbracketedModulus, WrongModulus};
        matches!(
            self,
            Overflow { .. }
                | Float { .. }
                | MissingModulo { .. }
                | WrongModulus { .. }
                | UnbracketedModulus { .. }
        )
    }

    /// Whether the entries of a DP table tell what it does.
    pub fn shows_in_a_table(&self) -> bool {
        use Fault::{Constant, Offset, Scaled, Unsorted};
        !matches!(self, Constant { .. } | Unsorted { .. } | Scaled { .. } | Offset { .. })
    }

    /// The square of a horse's nine that it leaves free.
    pub fn freed_square(&self) -> Option<(i32, i32)> {
        match *self {
            Fault::HorseSquareFree => Some((0, 0)),
            Fault::MissingJump { down, right } => Some((down, right)),
            Fault::WrongJump { meant: (down, right), .. } => Some((down.into(), right.into())),
            _ => None,
        }
    }

    /// Whether one program can have both.
    pub fn goes_with(&self, other: &Fault) -> bool {
        match (self, other) {
            (Fault::Constant { .. }, _) | (_, Fault::Constant { .. }) => false,
            _ if self.is_arithmetic() => !other.is_arithmetic(),
            _ if self.freed_square().is_some() => self.freed_square() != other.freed_square(),
            _ => std::mem::discriminant(self) != std::mem::discriminant(other),
        }
    }
}
