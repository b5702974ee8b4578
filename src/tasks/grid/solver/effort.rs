//! What a board would cost each solver, worked out beforehand so that no skip depends on the clock.

use crate::tasks::grid::Board;

/// The largest rows + columns at which every count fits 64 bits. An empty 35×35 board's does not.
pub const WORD_SPAN: usize = 69;
/// `formula` computes exact binomials once for boards up to this side.
pub const REMEMBERED_SIDE: usize = 256;
/// A search keeps a flag for each cell.
const MOST_SEARCH_CELLS: u64 = 1 << 22;
/// Steps that one big-integer operation costs before its digits.
const BIG_OVERHEAD: u64 = 16;
/// Steps for a product of remainders: three divisions.
const MODULAR_PRODUCT: u64 = 12;

pub fn fits_a_word(board: &Board) -> bool {
    board.rows() + board.cols() <= WORD_SPAN
}

/// The number of path prefixes, which a naive search visits one by one, if it is at most `most`.
pub fn prefixes(board: &Board, most: u64) -> Option<u64> {
    if board.cells() > MOST_SEARCH_CELLS {
        return None;
    }
    let mut obstacles = board.obstacles().peekable();
    let mut ending_above = vec![0; board.cols()];
    ending_above[0] = 1;
    let mut total: u64 = 0;
    for row in 0..board.rows() {
        let mut ending_here = 0;
        for (col, above) in ending_above.iter_mut().enumerate() {
            let blocked = obstacles.next_if_eq(&(row, col)).is_some();
            ending_here = if blocked { 0 } else { ending_here + *above };
            *above = ending_here;
            total = total.checked_add(ending_here).filter(|&total| total <= most)?;
        }
    }
    Some(total)
}

pub fn dp_steps(board: &Board, modulus: Option<u64>) -> u64 {
    if modulus.is_some() || fits_a_word(board) {
        board.cells()
    } else {
        board.cells().saturating_mul(BIG_OVERHEAD + count_words(board))
    }
}

pub fn formula_steps(board: &Board, modulus: Option<u64>) -> u64 {
    let points = board.blocked().len() as u64 + 1;
    let pairs = points * (points + 1) / 2;
    if fits_a_word(board) {
        return pairs;
    }
    if modulus.is_some() {
        return pairs.saturating_mul(MODULAR_PRODUCT);
    }
    let words = count_words(board);
    let mut per_pair = 4 * BIG_OVERHEAD + words * words;
    if board.rows().max(board.cols()) > REMEMBERED_SIDE {
        per_pair += board.rows().min(board.cols()) as u64 * (BIG_OVERHEAD + 4 * words);
    }
    pairs.saturating_mul(per_pair)
}

/// An upper bound on the 64-bit words in any count on this board.
fn count_words(board: &Board) -> u64 {
    let span = (board.rows() + board.cols()) as u64;
    let short_side = board.rows().min(board.cols()) as u64;
    span.min(short_side * u64::from(span.ilog2() + 1)).div_ceil(64)
}
