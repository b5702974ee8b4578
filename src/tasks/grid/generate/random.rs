//! The seeded stream of random cases.

use super::rng::SeededRng;
use super::shape::{self, Shape};
use crate::tasks::grid::{Case, Layout, Rules, Test};

/// Keeps an input of many tests within what a judge would send.
const MOST_INPUT_ITEMS: u64 = 4_000_000;

/// Case `index` of the stream. Changing what this returns changes every stored campaign.
pub fn random_case(rules: &Rules, seed: u64, index: u64) -> Case {
    let mut rng = SeededRng::new(seed, index);
    let several = rules.max_tests > 1 && rng.one_in(8);
    let tests = if several { rng.spread_over(2..=rules.max_tests) } else { 1 };
    case_of(rules, tests, || random_test(rules, &mut rng))
}

/// A case of up to `tests` tests.
pub fn case_of(rules: &Rules, tests: u32, mut next_test: impl FnMut() -> Test) -> Case {
    let mut case = Case { tests: Default::default() };
    let mut items = 0;
    while case.tests.len() < tests as usize && items < MOST_INPUT_ITEMS {
        let test = next_test();
        items += if rules.layout == Layout::Grid { test.cells() } else { test.marks.len() as u64 };
        case.tests.push(test);
    }
    case
}

pub fn random_test(rules: &Rules, rng: &mut SeededRng) -> Test {
    let size = random_size(rules, rng);
    // Three in eight are drawn around a free path, so that most answers are not zero.
    let shape = match rng.below(8) {
        0 | 1 => Shape::Corridor,
        2 => Shape::Sparse,
        _ => rng.pick(&Shape::ALL),
    };
    shape::draw(rules, size, shape, rng)
}

/// Mostly small, where a naive search can take part and cases are cheap; now and then the largest.
fn random_size(rules: &Rules, rng: &mut SeededRng) -> (u32, u32) {
    let (least, most) = (*rules.sides.start(), *rules.sides.end());
    let up_to = |side: u32| least..=side.clamp(least, most);
    match rng.below(100) {
        0..40 => (rng.within(up_to(7)), rng.within(up_to(7))),
        40..68 => (rng.within(up_to(21)), rng.within(up_to(21))),
        68..73 => (rng.within(up_to(3)), rng.spread_over(least..=most)),
        73..78 => (rng.spread_over(least..=most), rng.within(up_to(3))),
        78..93 => (rng.within(up_to(100)), rng.within(up_to(100))),
        93..98 => (rng.spread_over(least..=most), rng.spread_over(least..=most)),
        98 => (rng.within(least..=most), rng.within(least..=most)),
        _ => (most, most),
    }
}
