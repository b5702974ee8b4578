//! Boards whose number of paths is the modulus, or the bound on the answer, or next to that.
//! A random board almost never is one.

use super::rng::SeededRng;
use crate::tasks::grid::paths::Paths;
use crate::tasks::grid::{Cell, Layout, Marks, Rules, Test};

/// About one attempt in a hundred ends on the very count.
const ATTEMPTS: u64 = 3000;
/// Any count of a square board up to this side fits 128 bits.
const LONGEST_SIDE: u32 = 60;
const SEED: u64 = 0x6d6f_6475;

/// Those of these boards that the rules leave room for.
#[derive(Default)]
pub struct ModulusBoards {
    /// The modulus itself, one less and one more.
    pub at_goal: Vec<Test>,
    /// Twice the modulus: as any sum, and as the modulus added to itself in each direction.
    pub multiples: Vec<Test>,
    /// Each count of `at_goal` from the start to an inner cell, and from such a cell to the goal.
    pub on_the_way: Vec<Test>,
}

impl ModulusBoards {
    pub fn new(rules: &Rules, modulus: Option<u64>) -> ModulusBoards {
        let Some(modulus) = modulus.map(u128::from) else { return ModulusBoards::default() };
        if matches!(rules.layout, Layout::Cell | Layout::Horse) {
            return ModulusBoards::default();
        }
        let near = [modulus, modulus - 1, modulus + 1].map(|count| with_count(rules, count));
        let both_ways = |test: Test| [turned(&test), test].into_iter().rev();
        let doubled = near[0].iter().map(doubled).flat_map(both_ways);
        let allowed =
            |test: Test| rules.repair(test.clone()).filter(|it| has_same_marks(it, &test));
        let near = near.iter().flatten();
        ModulusBoards {
            at_goal: near.clone().cloned().filter_map(allowed).collect(),
            multiples: doubled.chain(with_count(rules, 2 * modulus)).filter_map(allowed).collect(),
            on_the_way: near.map(extended).flat_map(both_ways).filter_map(allowed).collect(),
        }
    }
}

/// Repair only drops marks or adds them, and either would change the count.
fn has_same_marks(repaired: &Test, test: &Test) -> bool {
    repaired.marks.len() == test.marks.len()
}

/// A board with exactly `count` paths and few obstacles, little larger than that count needs.
fn with_count(rules: &Rules, count: u128) -> Option<Test> {
    let most = LONGEST_SIDE.min(*rules.rows.end()).min(*rules.cols.end());
    let least = (2..=most).find(|&side| Paths::on(side, side, &[]).total() >= count)?;
    (0..ATTEMPTS).find_map(|attempt| {
        let mut rng = SeededRng::new(SEED, attempt);
        // Later attempts take more room, in case the problem asks for many obstacles.
        let side = most.min(least + rng.below(2 + attempt as u32 / 200));
        let marks = thinned(rules, side, count, &mut rng)?;
        let test = padded(Test { rows: side, cols: side, marks }, *rules.sides.start());
        rules.allows(&test).then_some(test)
    })
}

/// Starts from an empty board, and each time blocks the cell that takes away the most paths and
/// not too many. The first few cells are random, so that each attempt goes another way.
fn thinned(rules: &Rules, side: u32, count: u128, rng: &mut SeededRng) -> Option<Marks> {
    let at_random = (1 + rng.below(4)).max(*rules.marks.start());
    let mut marks = Marks::new();
    loop {
        let paths = Paths::on(side, side, &marks);
        let surplus = paths.total() - count;
        let lacks_marks = marks.len() < *rules.marks.start() as usize;
        if surplus == 0 && !lacks_marks {
            return Some(marks);
        } else if marks.len() >= *rules.marks.end() as usize {
            return None;
        }
        let useful = u128::from(!lacks_marks)..=surplus;
        let choices: Vec<(u128, Cell)> = (paths.through_each_cell())
            .filter(|(through, cell)| useful.contains(through) && !marks.contains(cell))
            .collect();
        let best = *choices.iter().max()?;
        marks.push(if marks.len() < at_random as usize { rng.pick(&choices).1 } else { best.1 });
    }
}

/// The same count on a board of at least `side` rows and columns: one path leads on from the goal.
fn padded(mut test: Test, side: u32) -> Test {
    if test.rows < side {
        let Test { rows, cols, .. } = test;
        test.marks.extend((0..rows - 1).map(|row| Cell::new(row, cols)));
        test.marks.extend((0..side - 1).map(|col| Cell::new(rows, col)));
        (test.rows, test.cols) = (side, side);
    }
    test
}

/// Every path passes the old goal, and has two ways on from it.
fn doubled(test: &Test) -> Test {
    let (rows, cols, mut marks) = (test.rows, test.cols, test.marks.clone());
    marks.extend([Cell::new(rows, cols - 2), Cell::new(rows - 2, cols)]);
    Test { rows: rows + 1, cols: cols + 1, marks }
}

/// The old goal keeps its count, and other paths pass it by.
fn extended(test: &Test) -> Test {
    Test { rows: test.rows + 2, cols: test.cols + 2, marks: test.marks.clone() }
}

/// Turned by 180°, for a program that counts back from the goal.
fn turned(test: &Test) -> Test {
    let turn = |mark: &Cell| Cell::new(test.rows - 1 - mark.row, test.cols - 1 - mark.col);
    Test { marks: test.marks.iter().map(turn).collect(), ..*test }
}
