//! Every single-test input of a problem, numbered from the smallest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::task::Enumeration;
use crate::tasks::grid::{Case, Cell, Layout, Marks, Rules, Test};

/// A problem with more inputs than this is sampled, not enumerated.
const MOST_ENUMERABLE: u64 = 50_000_000;
const PROVABLE_PREFIX: u64 = 20_000;
/// Bounds the work of laying out a domain, whatever the problem file says.
const MOST_CLASSES: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Arrangement {
    /// Marks in reading order.
    Sorted,
    /// Marks in any order.
    Distinct,
    Repeating,
}

/// A problem's smallest inputs, or all of them.
#[derive(Debug)]
pub struct Domain {
    arrangement: Arrangement,
    classes: Vec<SizeClass>,
    /// The index of each class's first case.
    starts: Vec<u64>,
    len: u64,
    complete: bool,
}

/// The cases that share a size and a number of marks.
#[derive(Clone, Debug)]
struct SizeClass {
    rows: u32,
    cols: u32,
    marks: u64,
    area_cols: u64,
    /// How many cells may hold a mark.
    slots: u64,
    /// The positions in reading order that may not.
    reserved: Vec<u64>,
}

impl Domain {
    /// The whole domain, if it is small enough to enumerate.
    pub fn whole(rules: &Rules) -> Option<Domain> {
        Some(Domain::smallest(rules, MOST_ENUMERABLE)).filter(|domain| domain.complete)
    }

    /// The whole domain, or as much of it as is run to prove an input the smallest.
    pub fn provable(rules: &Rules) -> Domain {
        Domain::whole(rules).unwrap_or_else(|| Domain::smallest(rules, PROVABLE_PREFIX))
    }

    /// The smallest inputs, at most `most` of them.
    pub fn smallest(rules: &Rules, most: u64) -> Domain {
        let arrangement = match rules.layout {
            Layout::Grid => Arrangement::Sorted,
            _ if rules.allows_repeats() => Arrangement::Repeating,
            _ => Arrangement::Distinct,
        };
        Domain::lay_out(rules, arrangement, most)
    }

    /// The smallest boards, each once, not in every order that a list could give its obstacles.
    pub fn smallest_boards(rules: &Rules, most: u64) -> Domain {
        Domain::lay_out(rules, Arrangement::Sorted, most)
    }

    fn lay_out(rules: &Rules, arrangement: Arrangement, most: u64) -> Domain {
        let (classes, starts) = (Vec::new(), Vec::new());
        let mut domain = Domain { arrangement, classes, starts, len: 0, complete: false };
        // Each entry is the next class of one board size; the heap yields them in case order.
        let entry = |rows: u32, cols: u32, marks: u32| {
            Reverse((u64::from(rows) * u64::from(cols), marks, rows, cols))
        };
        let fewest = *rules.marks.start();
        let mut next = BinaryHeap::from([entry(*rules.rows.start(), *rules.cols.start(), fewest)]);
        for _ in 0..MOST_CLASSES {
            let Some(Reverse((_, marks, rows, cols))) = next.pop() else {
                domain.complete = true;
                break;
            };
            if marks == fewest {
                next.extend(larger_sizes(rules, rows, cols).map(|(r, c)| entry(r, c, fewest)));
            }
            if !rules.allows_answer(&Test { rows, cols, marks: Marks::new() }) {
                // With obstacles, some boards of this size are allowed and others are not.
                if *rules.marks.end() == 0 { continue } else { break }
            }
            let class = SizeClass::new(rules, rows, cols, marks);
            let count = arrangement.count(class.slots, class.marks);
            if count == 0 {
                continue;
            }
            if marks < *rules.marks.end() {
                next.push(entry(rows, cols, marks + 1));
            }
            domain.starts.push(domain.len);
            domain.classes.push(class);
            domain.len = domain.len.saturating_add(count);
            if domain.len > most {
                domain.len = most;
                break;
            }
        }
        domain
    }

    #[inline]
    pub fn test(&self, index: u64) -> Test {
        let at = self.starts.partition_point(|&start| start <= index) - 1;
        let (class, rank) = (&self.classes[at], index - self.starts[at]);
        let marks = match class.marks {
            1 => Marks::from_buf_and_len([class.cell(rank); 2], 1),
            _ => self.arrangement.unrank(class, rank),
        };
        Test { rows: class.rows, cols: class.cols, marks }
    }
}

impl Enumeration<Case> for Domain {
    fn len(&self) -> u64 {
        self.len
    }

    #[inline]
    fn case(&self, index: u64) -> Case {
        self.test(index).into()
    }

    fn is_complete(&self) -> bool {
        self.complete
    }
}

/// Reaches each size from exactly one smaller size.
fn larger_sizes(rules: &Rules, rows: u32, cols: u32) -> impl Iterator<Item = (u32, u32)> {
    let wider = (!rules.square).then_some((rows, cols + 1));
    let taller = match rules.square {
        true => Some((rows + 1, cols + 1)),
        false => (cols == *rules.cols.start()).then_some((rows + 1, cols)),
    };
    wider.into_iter().chain(taller).filter(|&(rows, cols)| rules.allows_size(rows, cols))
}

impl SizeClass {
    fn new(rules: &Rules, rows: u32, cols: u32, marks: u32) -> SizeClass {
        let (area_rows, area_cols) = rules.mark_area(rows, cols);
        let area_cols = u64::from(area_cols);
        let position = |cell: Cell| u64::from(cell.row) * area_cols + u64::from(cell.col);
        let reserved: Vec<u64> = rules.reserved(rows, cols).into_iter().map(position).collect();
        let slots = u64::from(area_rows) * area_cols - reserved.len() as u64;
        SizeClass { rows, cols, marks: marks.into(), area_cols, slots, reserved }
    }

    #[inline]
    fn cell(&self, slot: u64) -> Cell {
        let position = nth_except(slot, &self.reserved);
        Cell::new((position / self.area_cols) as u32, (position % self.area_cols) as u32)
    }
}

/// The `nth` number from zero that is not among the sorted `skipped`.
#[inline]
fn nth_except(nth: u64, skipped: &[u64]) -> u64 {
    skipped.iter().fold(nth, |number, &skip| number + u64::from(skip <= number))
}

impl Arrangement {
    /// The ways to place `marks` on `slots`, saturating far above any index in use.
    fn count(self, slots: u64, marks: u64) -> u64 {
        let product = match self {
            Arrangement::Repeating => slots.checked_pow(marks as u32),
            _ if marks > slots => Some(0),
            Arrangement::Distinct => (0..marks).try_fold(1u64, |n, i| n.checked_mul(slots - i)),
            Arrangement::Sorted => (0..marks.min(slots - marks))
                .try_fold(1u64, |n, i| Some(n.checked_mul(slots - i)? / (i + 1))),
        };
        product.unwrap_or(u64::MAX)
    }

    fn unrank(self, class: &SizeClass, mut rank: u64) -> Marks {
        let mut marks = Marks::new();
        let mut taken = Vec::new();
        let mut first_open = 0;
        for still_to_place in (0..class.marks).rev() {
            let slot = if self == Arrangement::Sorted {
                // Pass over whole groups of cases that put this mark on an earlier slot.
                let group = |slot: u64| self.count(class.slots - slot - 1, still_to_place);
                while rank >= group(first_open) {
                    rank -= group(first_open);
                    first_open += 1;
                }
                first_open += 1;
                first_open - 1
            } else {
                let distinct = self == Arrangement::Distinct;
                let open = class.slots - taken.len() as u64 - u64::from(distinct);
                let group = self.count(open, still_to_place);
                let slot = nth_except(rank / group, &taken);
                rank %= group;
                if distinct {
                    taken.insert(taken.partition_point(|&other| other < slot), slot);
                }
                slot
            };
            marks.push(class.cell(slot));
        }
        marks
    }
}
