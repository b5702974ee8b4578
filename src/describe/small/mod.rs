//! Every legal input up to a small size and over a few small values, in order.

mod walk;
mod window;

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::MOST_SMALL_INPUTS;
use super::columns::Columns;
use super::input::{Input, rank};
use super::interval::Interval;
use super::schema::Schema;
use walk::{ColumnWalk, MOST_CELLS, is_of_outline};
pub use window::ClaimBound;
use window::{Window, level_of};

/// That `count` inputs are all the legal ones within `bounds`. With no bounds, they are all there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SmallClaim {
    pub count: u64,
    pub bounds: Vec<ClaimBound>,
}

/// All the legal inputs within some bounds, in ascending order.
#[derive(Clone, Debug)]
pub struct SmallInputs {
    schema: Arc<Schema>,
    window: Option<Window>,
    inputs: Vec<Input>,
    /// Each claim, with how many inputs from the start must be run to earn it.
    claims: Vec<(u64, SmallClaim)>,
}

/// Calls `visit` on each input. False where there are more than `most`, or finding them is slow.
fn visit_all(
    schema: &Schema,
    window: &Window,
    most: u64,
    steps: &mut u64,
    mut visit: impl FnMut(&Columns),
) -> bool {
    let allowed = (*steps).min(2000 + most * 16);
    let (mut walk, mut count) = (ColumnWalk::new(schema, &window.ranges, None, allowed), 0);
    let end = walk.run(&mut |columns| {
        if columns.validate().is_ok() {
            count += 1;
            visit(columns);
        }
        if count > most { Break(()) } else { Continue(()) }
    });
    *steps -= allowed - walk.steps_left;
    end.is_continue()
}

/// Grows the sizes and the values by turns, each for as long as the inputs are few enough.
fn widest_window(schema: &Schema, most: u64) -> Option<Window> {
    let (mut steps, mut best) = (20_000 + most * 64, None);
    let mut fits = |level, width, tests_level| {
        let window = Window::new(schema, level, width, tests_level);
        let Some(window) = window.filter(|it| Some(it) != best.as_ref()) else { return true };
        let fits = visit_all(schema, &window, most, &mut steps, |_| ());
        best = if fits { Some(window) } else { best.take() };
        fits
    };
    let (mut level, mut width, mut tests_level) = (1, 2, i128::MAX);
    let (mut may_lengthen, mut may_widen) = (fits(level, width, tests_level), true);
    may_widen &= may_lengthen;
    while may_lengthen || may_widen {
        // Three values give each order of three; five have two of each sign.
        let is_wide_enough = width >= [2, 2, 3, 3, 5][level.min(4) as usize];
        if may_lengthen && (is_wide_enough || !may_widen) {
            may_lengthen = level < MOST_CELLS as i128 && fits(level + 1, width, tests_level);
            // Where one more test is too much, a longer test may not be.
            if !may_lengthen && tests_level == i128::MAX && schema.likely_tests().is_some() {
                (may_lengthen, tests_level) = (true, level);
                continue;
            }
            level += i128::from(may_lengthen);
        } else {
            let wider = if width < 7 { width + 1 } else { (width + width / 3) | 1 };
            may_widen = width <= most.into() && fits(level, wider, tests_level);
            width = if may_widen { wider } else { width };
        }
    }
    best
}

impl SmallInputs {
    pub(super) fn new(schema: Arc<Schema>, most: u64) -> SmallInputs {
        let most = most.min(MOST_SMALL_INPUTS);
        let window = widest_window(&schema, most);
        let (mut found, mut claims) = (Vec::new(), Vec::new());
        if let Some(window) = &window {
            let sizes: Vec<usize> = schema.sizes().collect();
            visit_all(&schema, window, most, &mut { u64::MAX }, |columns| {
                if !columns.has_settled_lengths() {
                    return;
                }
                let level = |&at: &usize| {
                    columns.values[at].iter().max().map(|&it| level_of(&schema, at, it))
                };
                found.push((
                    Input::pack(columns),
                    sizes.iter().filter_map(level).max().unwrap_or(1),
                ));
            });
            let mut verdicts = schema.verdicts(found.iter().map(|(input, _)| input)).into_iter();
            found.retain(|_| verdicts.next() == Some(true));
            found.sort();
            claims = part_claims(&schema, window, &found);
            let count = found.len() as u64;
            claims.push((count, SmallClaim { count, bounds: window.claim(&schema) }));
            claims.retain(|claim| claim.1.count > 0);
        }
        SmallInputs { schema, window, inputs: found.into_iter().map(|it| it.0).collect(), claims }
    }

    pub fn len(&self) -> u64 {
        self.inputs.len() as u64
    }

    pub fn get(&self, index: u64) -> Option<&Input> {
        self.inputs.get(usize::try_from(index).ok()?)
    }

    /// The input's index, if it is one of these.
    pub fn rank(&self, input: &Input) -> Option<u64> {
        self.inputs.binary_search(input).ok().map(|index| index as u64)
    }

    /// How many of these are smaller than the input.
    pub fn count_below(&self, input: &Input) -> u64 {
        self.inputs.partition_point(|it| it < input) as u64
    }

    /// The widest claim that is earned once the first `done` inputs have all been run.
    pub fn claim(&self, done: u64) -> Option<&SmallClaim> {
        self.claims.iter().rev().find(|claim| claim.0 <= done).map(|claim| &claim.1)
    }

    /// There is no other legal input.
    pub fn is_whole(&self) -> bool {
        self.window.as_ref().is_some_and(|window| window.bounded.is_empty())
    }

    /// True only where every legal input below this one is among these. False may mean "unsure".
    pub fn has_all_below(&self, input: &Input) -> bool {
        let (Some(window), schema) = (&self.window, &*self.schema) else { return false };
        if self.is_whole() || input.size() > MOST_CELLS {
            return self.is_whole();
        }
        let mut ranges = schema.ranges.clone();
        for size in schema.sizes() {
            let dimension = schema.variables[size].dimension;
            ranges[size].high = ranges[size].last_where(|low| {
                let mut raised = schema.ranges.clone();
                raised[size].low = low;
                schema.propagate(&schema.constraints, dimension, &mut raised).is_ok()
                    && schema.least_size(dimension, &raised, i128::min) <= input.size() as i128
            });
        }
        // For each outline, the least input that leaves the window has the simplest values but for
        // one, which comes as late as it can. None of those may be below the input.
        let mut walk = ColumnWalk::new(schema, &ranges, Some(input.size()), 200_000);
        let end = walk.run(&mut |columns| {
            let is_below = |&variable: &usize| {
                let (inside, values) = (window.ranges[variable], &mut columns.values[variable]);
                if is_of_outline(schema, variable) {
                    return values.iter().any(|&it| !inside.contains(it))
                        && Input::pack(columns) < *input;
                }
                let beyond =
                    [Interval::at_most(inside.low - 1), Interval::at_least(inside.high + 1)];
                let beyond = beyond.into_iter().filter_map(|it| it.meet(schema.ranges[variable]));
                let outside = beyond.map(Interval::simplest).min_by_key(|&it| rank(it));
                let (Some(outside), Some(last)) = (outside, values.len().checked_sub(1)) else {
                    return false;
                };
                let before = std::mem::replace(&mut values[last], outside);
                let is_below = Input::pack(columns) < *input;
                columns.values[variable][last] = before;
                is_below
            };
            if window.bounded.iter().any(is_below) { Break(()) } else { Continue(()) }
        });
        end.is_continue()
    }
}

/// The claims for the window's lower levels. `found` has each input's level.
fn part_claims(
    schema: &Schema,
    window: &Window,
    found: &[(Input, i128)],
) -> Vec<(u64, SmallClaim)> {
    let mut levels = std::collections::BTreeMap::new();
    for (index, (_, level)) in (1..).zip(found) {
        let (count, end) = levels.entry(*level).or_insert((0, 0));
        (*count, *end) = (*count + 1, index);
    }
    levels.pop_last();
    let (mut claims, mut count, mut end) = (Vec::new(), 0, 0);
    for (level, its) in levels {
        (count, end) = (count + its.0, end.max(its.1));
        // Bounding one size can raise another's least above the level, and the count would be off.
        let part = window.clone().up_to(schema, level).filter(|part| {
            schema.sizes().all(|at| level_of(schema, at, part.ranges[at].high) <= level)
        });
        claims.extend(part.map(|part| (end, SmallClaim { count, bounds: part.claim(schema) })));
    }
    claims
}
