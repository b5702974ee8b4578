//! The cases that every run starts with: samples, the smallest, the largest and the most awkward.
//! They depend on the problem alone, and each modelled fault shows on some of them.

use super::domain::Domain;
use super::random::{case_of, random_test};
use super::rng::SeededRng;
use super::shape::{self, Shape};
use crate::task::{Enumeration, Pretests};
use crate::tasks::grid::{Case, Problem, Rules};

/// Boards up to this many cells are cheap for any reasonable program and for the fault models.
pub const CHEAP_CELLS: u64 = 12_000;
const SMALLEST_CASES: u64 = 24;
/// Ordinary boards between two of the largest, so that a short run sees both.
const INTERLEAVING: usize = 5;
const INPUTS_OF_SEVERAL_TESTS: u64 = 120;
/// Among those, the one with the most tests, all of the largest size.
const FULLEST_INPUT: u64 = 1;
/// The bands straddle where 24, 32, 53 and 64 bits run out.
const BANDS: [(u32, u32); 9] =
    [(2, 4), (18, 21), (3, 7), (36, 48), (5, 12), (1, 9), (12, 20), (28, 34), (60, 100)];
const SEED: u64 = 0x6f70_656e;

/// A grid problem's pretests.
pub struct EdgeCases<'a> {
    rules: &'a Rules,
    entries: Vec<Pretest>,
}

/// Large boards are drawn when asked for, not kept.
enum Pretest {
    Given(Case),
    Drawn { size: (u32, u32), shape: Shape, extreme: bool },
    Least { size: (u32, u32), shape: Shape },
    Several { nth: u64 },
}

impl<'a> EdgeCases<'a> {
    /// `first` come first. `several` adds inputs of several tests, where the problem has them.
    pub fn new(problem: &'a Problem, first: &[Case], several: bool) -> EdgeCases<'a> {
        let rules = problem.rules();
        let smallest = Domain::smallest_boards(rules, SMALLEST_CASES);
        let (small_samples, large_samples): (Vec<_>, Vec<_>) =
            problem.samples().cloned().partition(|sample| sample.cells() <= 100);
        let mut entries: Vec<Pretest> = (first.iter().cloned())
            .chain(small_samples)
            .chain((0..smallest.len()).map(|index| smallest.case(index)))
            .chain(large_samples)
            .map(Pretest::Given)
            .collect();
        let several = if several && rules.max_tests > 1 { INPUTS_OF_SEVERAL_TESTS } else { 0 };
        let mut several = (0..several).map(|nth| Pretest::Several { nth });
        let mut ordinary = least_entries(rules).into_iter().chain(ordinary_entries(rules));
        for extreme in extreme_entries(rules) {
            entries.push(extreme);
            entries.extend(ordinary.by_ref().take(INTERLEAVING));
            entries.extend(several.next());
        }
        entries.extend(ordinary.chain(several));
        EdgeCases { rules, entries }
    }

    /// The cases that strain arrays and time the most: each extreme of size, empty and full.
    pub fn largest(&self) -> Vec<u64> {
        let (least, most) = (*self.rules.sides.start(), *self.rules.sides.end());
        let is_wanted = |index: &u64| match self.entries[*index as usize] {
            Pretest::Drawn { size, shape, extreme: true } if size == (most, most) => {
                matches!(shape, Shape::Empty | Shape::Crowded | Shape::Chain)
            }
            Pretest::Drawn { size, shape, extreme: true } => {
                shape == Shape::Empty && [(least, most), (most, least)].contains(&size)
            }
            Pretest::Several { nth } => nth == FULLEST_INPUT,
            _ => false,
        };
        (0..self.len()).filter(is_wanted).collect()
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

impl Pretests<Case> for EdgeCases<'_> {
    fn len(&self) -> u64 {
        self.entries.len() as u64
    }

    fn case(&self, index: u64) -> Case {
        let mut rng = SeededRng::new(SEED, index);
        match &self.entries[index as usize] {
            Pretest::Given(case) => case.clone(),
            &Pretest::Drawn { size, shape, .. } | &Pretest::Least { size, shape } => {
                shape::draw(self.rules, size, shape, &mut rng).into()
            }
            &Pretest::Several { nth } => self.several_tests(nth, &mut rng),
        }
    }

    fn is_cheap(&self, index: u64) -> bool {
        match &self.entries[index as usize] {
            Pretest::Given(case) => case.single().is_some_and(|test| test.cells() <= CHEAP_CELLS),
            &Pretest::Drawn { size: (rows, cols), .. } => {
                let cols = if self.rules.square { rows } else { cols };
                u64::from(rows) * u64::from(cols) <= CHEAP_CELLS
            }
            Pretest::Least { .. } => true,
            Pretest::Several { .. } => false,
        }
    }

    fn most_telling(&self, most: usize) -> Vec<u64> {
        let is_extreme = |index: &u64| {
            matches!(self.entries[*index as usize], Pretest::Drawn { extreme: true, .. })
        };
        let first = self.len().min(most as u64 / 3);
        (0..first).chain((first..self.len()).filter(is_extreme)).take(most).collect()
    }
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
