//! The cases that every run starts with: samples, the smallest, the largest and the most awkward.
//! They depend on the problem alone, and each modelled fault shows on some of them.
//!
//! A slow program gets through only a few, so those that tell the most for their cost come first.

use std::ops::Range;

use super::counted::ModulusBoards;
use super::domain::Domain;
use super::random::{case_of, random_test};
use super::rng::SeededRng;
use super::shape::{self, Shape};
use crate::task::{Enumeration, Pretests};
use crate::tasks::grid::{Case, Cell, Layout, Marks, Problem, Rules, Test};

/// Boards up to this many cells are cheap for any reasonable program and for the fault models.
pub const CHEAP_CELLS: u64 = 12_000;
/// How many of the smallest boards come before the mid-sized ones, and before any large one.
const VERY_FIRST_BOARDS: usize = 5;
const SMALLEST_BOARDS: usize = 24;
const TINY_BOARDS: u64 = 290;
/// Two boards past each of 32 and 64 bits, since one could match a model by chance; one past 128.
const MID_SIZED: [((u32, u32), Shape); 5] = [
    ((20, 21), Shape::Empty),
    ((40, 38), Shape::Empty),
    ((23, 21), Shape::Sparse),
    ((42, 44), Shape::Sparse),
    ((70, 71), Shape::Empty),
];
/// A horse stands on each square of these boards, which tells any two of its jumps apart.
const HORSE_BOARDS: [(u32, u32); 7] = [(2, 3), (3, 2), (3, 4), (4, 3), (5, 6), (6, 5), (7, 7)];
/// Ordinary boards between two of the largest, so that a short run sees both.
const INTERLEAVING: usize = 5;
const INPUTS_OF_SEVERAL_TESTS: u64 = 120;
/// Among those, the one with the most tests, all of the largest size.
const FULLEST_INPUT: u64 = 1;
/// The longest answer is looked for in every input, if there are this few.
const MOST_TO_ANSWER: u64 = 20_000;
/// The bands straddle where 24, 32, 53 and 64 bits run out.
const BANDS: [(u32, u32); 9] =
    [(2, 4), (18, 21), (3, 7), (36, 48), (5, 12), (1, 9), (12, 20), (28, 34), (60, 100)];
const SEED: u64 = 0x6f70_656e;

/// A grid problem's pretests.
pub struct EdgeCases<'a> {
    rules: &'a Rules,
    entries: Vec<Pretest>,
    mid_sized: Range<u64>,
}

/// Large boards are drawn when asked for, not kept.
enum Pretest {
    Given(Case),
    Drawn {
        size: (u32, u32),
        shape: Shape,
        extreme: bool,
    },
    Least {
        size: (u32, u32),
        shape: Shape,
    },
    NearModulus(Test),
    Several {
        nth: u64,
    },
    /// As many copies of this test as an input may hold.
    LongestOutput(Test),
}

impl<'a> EdgeCases<'a> {
    /// `first` come first. `several` adds inputs of several tests, where the problem has them.
    pub fn new(problem: &'a Problem, first: &[Case], several: bool) -> EdgeCases<'a> {
        let rules = problem.rules();
        let samples = |cells: Range<u64>| {
            let samples = problem.samples().filter(move |it| cells.contains(&it.cells()));
            samples.cloned().map(Pretest::Given)
        };
        let mut tiny = tiny_tests(rules).into_iter().map(|test| Pretest::Given(test.into()));
        let ModulusBoards { at_goal, multiples, on_the_way } =
            ModulusBoards::new(rules, problem.modulus().or(rules.max_answer));
        let longest = (rules.max_tests > 1).then(|| with_longest_answer(problem, &at_goal));

        let mut entries: Vec<Pretest> = first.iter().cloned().map(Pretest::Given).collect();
        entries.extend(samples(0..101));
        entries.extend(tiny.by_ref().take(VERY_FIRST_BOARDS));
        entries.extend(samples(101..CHEAP_CELLS + 1));
        let mid_sized = entries.len() as u64..(entries.len() + MID_SIZED.len()) as u64;
        entries.extend(mid_sized_entries(rules));
        entries.extend(at_goal.into_iter().map(Pretest::NearModulus));
        entries.extend(tiny.by_ref().take(SMALLEST_BOARDS - VERY_FIRST_BOARDS));
        entries.extend(multiples.into_iter().chain(on_the_way).map(Pretest::NearModulus));
        // One mark on a cheap board is a short input, so nothing that follows is large.
        let has_one_mark = matches!(rules.layout, Layout::Cell | Layout::Horse);
        if !has_one_mark || u64::from(*rules.sides.end()).pow(2) > CHEAP_CELLS {
            entries.extend(tiny.by_ref());
        }
        entries.extend(samples(CHEAP_CELLS + 1..u64::MAX));
        entries.extend(longest.flatten().map(Pretest::LongestOutput));

        let several = if several && rules.max_tests > 1 { INPUTS_OF_SEVERAL_TESTS } else { 0 };
        let mut several = (0..several).map(|nth| Pretest::Several { nth });
        let mut ordinary = least_entries(rules).into_iter().chain(ordinary_entries(rules));
        for extreme in extreme_entries(rules) {
            entries.push(extreme);
            entries.extend(ordinary.by_ref().take(INTERLEAVING));
            entries.extend(several.next());
        }
        entries.extend(ordinary.chain(tiny).chain(several));
        EdgeCases { rules, entries, mid_sized }
    }

    /// The boards with a count at the modulus or next to it, those with it at the goal first.
    pub fn near_modulus(&self) -> Vec<u64> {
        self.select(|entry| matches!(entry, Pretest::NearModulus(_))).collect()
    }

    fn select(&self, is_wanted: impl Fn(&Pretest) -> bool) -> impl Iterator<Item = u64> {
        (0..self.len()).filter(move |&index| is_wanted(&self.entries[index as usize]))
    }

    /// The cases that strain arrays and time the most: each extreme of size, empty and full.
    pub fn largest(&self) -> Vec<u64> {
        let (least, most) = (*self.rules.sides.start(), *self.rules.sides.end());
        let is_wanted = |entry: &Pretest| match *entry {
            Pretest::Drawn { size, shape, extreme: true } if size == (most, most) => {
                matches!(shape, Shape::Empty | Shape::Crowded | Shape::Chain)
            }
            Pretest::Drawn { size, shape, extreme: true } => {
                shape == Shape::Empty && [(least, most), (most, least)].contains(&size)
            }
            Pretest::Several { nth } => nth == FULLEST_INPUT,
            Pretest::LongestOutput(_) => true,
            _ => false,
        };
        self.select(is_wanted).collect()
    }

    fn several_tests(&self, nth: u64, rng: &mut SeededRng) -> Case {
        let (rules, most) = (self.rules, *self.rules.sides.end());
        match nth {
            FULLEST_INPUT => case_of(rules, rules.max_tests, || {
                shape::draw(rules, (most, most), Shape::Sparse, rng)
            }),
            2 => case_of(rules, rules.max_tests, || random_test(rules, rng)),
            _ => case_of(rules, rng.within(2..=rules.max_tests.min(4)), || random_test(rules, rng)),
        }
    }
}

impl EdgeCases<'_> {
    pub fn make(&self, index: u64) -> Case {
        let mut rng = SeededRng::new(SEED, index);
        match &self.entries[index as usize] {
            Pretest::Given(case) => case.clone(),
            &Pretest::Drawn { size, shape, .. } | &Pretest::Least { size, shape } => {
                shape::draw(self.rules, size, shape, &mut rng).into()
            }
            Pretest::NearModulus(test) => test.clone().into(),
            Pretest::LongestOutput(test) => {
                case_of(self.rules, self.rules.max_tests, || test.clone())
            }
            &Pretest::Several { nth } => self.several_tests(nth, &mut rng),
        }
    }
}

impl Pretests<Case> for EdgeCases<'_> {
    fn len(&self) -> u64 {
        self.entries.len() as u64
    }

    fn case(&self, index: u64) -> anyhow::Result<Case> {
        Ok(self.make(index))
    }

    fn is_cheap(&self, index: u64) -> bool {
        match &self.entries[index as usize] {
            Pretest::Given(case) => case.single().is_some_and(|test| test.cells() <= CHEAP_CELLS),
            &Pretest::Drawn { size: (rows, cols), .. } => {
                let cols = if self.rules.square { rows } else { cols };
                u64::from(rows) * u64::from(cols) <= CHEAP_CELLS
            }
            Pretest::Least { .. } | Pretest::NearModulus(_) => true,
            Pretest::Several { .. } | Pretest::LongestOutput(_) => false,
        }
    }

    fn most_telling(&self, most: usize) -> Vec<u64> {
        let first = self.mid_sized.start.min(most as u64 / 3);
        let largest = self.select(|entry| {
            matches!(entry, Pretest::LongestOutput(_) | Pretest::Drawn { extreme: true, .. })
        });
        (0..first).chain(self.mid_sized.clone().take(most / 6)).chain(largest).take(most).collect()
    }
}

/// The smallest boards. Hundreds of a horse's are one board with the horse far away from it.
fn tiny_tests(rules: &Rules) -> Vec<Test> {
    let has_horse = rules.layout == Layout::Horse;
    let count = if has_horse { SMALLEST_BOARDS as u64 } else { TINY_BOARDS };
    let smallest = Domain::smallest_boards(rules, count);
    let placed = HORSE_BOARDS.into_iter().filter(|_| has_horse).flat_map(|(rows, cols)| {
        let squares =
            (0..=rows).flat_map(move |row| (0..=cols).map(move |col| Cell::new(row, col)));
        squares.map(move |horse| Test { rows, cols, marks: Marks::from_slice(&[horse]) })
    });
    let smallest = (0..smallest.len()).map(|index| smallest.test(index));
    smallest.chain(placed.filter(|test| rules.allows(test))).collect()
}

fn mid_sized_entries(rules: &Rules) -> [Pretest; MID_SIZED.len()] {
    let side = |side: u32| side.clamp(*rules.sides.start(), *rules.sides.end());
    MID_SIZED.map(|((rows, cols), shape)| Pretest::Drawn {
        size: (side(rows), side(cols)),
        shape,
        extreme: false,
    })
}

/// Of equals the last, which in a whole domain is the largest.
fn with_longest_answer(problem: &Problem, near_modulus: &[Test]) -> Option<Test> {
    let rules = problem.rules();
    let tests: Vec<Test> = match Domain::smallest(rules, MOST_TO_ANSWER) {
        domain if domain.is_complete() => (0..domain.len()).map(|at| domain.test(at)).collect(),
        _ => {
            // A remainder grows no longer on a larger board, and an exact count does.
            let (least, most) = (*rules.sides.start(), *rules.sides.end());
            let side = if problem.modulus().is_some() { 100.clamp(least, most) } else { most };
            let mut rng = SeededRng::new(SEED, u64::MAX - 1);
            let draw = |shape| shape::draw(rules, (side, side), shape, &mut rng);
            let shapes =
                [Shape::BlockedGoal, Shape::Wall, Shape::Sparse, Shape::Chain, Shape::Empty];
            shapes.map(draw).into_iter().chain(near_modulus.iter().cloned()).collect()
        }
    };
    let measured = tests.into_iter().filter_map(|test| {
        let answer = problem.token(problem.oracle().answer(&problem.board(&test))?);
        Some((answer.to_string().len(), test))
    });
    measured.max_by_key(|(length, _)| *length).map(|(_, test)| test)
}

fn extreme_entries(rules: &Rules) -> Vec<Pretest> {
    let (least, most) = (*rules.sides.start(), *rules.sides.end());
    let (thin, nearly) = ((least + 1).min(most), (most - 1).max(least));
    let others = match rules.square {
        true => vec![(nearly, nearly), (thin, thin)],
        false => vec![
            (least, most),
            (most, least),
            (thin, most),
            (most, thin),
            (nearly, most),
            (most, nearly),
        ],
    };
    let mut entries = Vec::new();
    for (round, shape) in Shape::ALL.into_iter().enumerate() {
        let others = others.iter().cycle().skip(2 * round).take(2);
        let sizes = [(most, most)].into_iter().chain(others.copied());
        entries.extend(sizes.map(|size| Pretest::Drawn { size, shape, extreme: true }));
    }
    entries
}

/// Where a problem has no tiny boards, every shape on its least ones, tall and wide.
fn least_entries(rules: &Rules) -> Vec<Pretest> {
    let (least, most) = (*rules.sides.start(), *rules.sides.end());
    if BANDS.iter().all(|&(_, high)| high >= least) {
        return Vec::new();
    }
    let next = (least + 1).min(most);
    let shapes = |size| Shape::ALL.map(|shape| Pretest::Least { size, shape });
    [(least, next), (next, least)].into_iter().flat_map(shapes).collect()
}

/// Every shape at each band of sizes.
fn ordinary_entries(rules: &Rules) -> Vec<Pretest> {
    let mut rng = SeededRng::new(SEED, u64::MAX);
    let (least, most) = (*rules.sides.start(), *rules.sides.end());
    let mut side = |(low, high): (u32, u32)| rng.within(low.min(most)..=high).clamp(least, most);
    let count = 2 * BANDS.len() * Shape::ALL.len();
    (BANDS.into_iter().cycle().zip(Shape::ALL.into_iter().cycle()).take(count))
        .map(|(band, shape)| Pretest::Drawn {
            size: (side(band), side(band)),
            shape,
            extreme: false,
        })
        .collect()
}
