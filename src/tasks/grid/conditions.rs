//! Conditions on a board that is given by a few numbers: its size, and where the horse or the cell is.

use itertools::Itertools;

use super::generate::random_case;
use super::problem::{Case, Layout, Problem};
use crate::task::{CaseSource, Conditions, Inputs, Term, TermKind};

const STEPS: [i128; 6] = [-1, 1, -2, 2, -3, 3];
/// A larger board may take a slow program too long.
const MOST_CELLS: u64 = 2000;

impl Problem {
    pub(super) fn is_given_by_numbers(&self) -> bool {
        matches!(self.layout(), Layout::Cell | Layout::Horse) && self.signature().is_none()
    }

    /// What a condition calls those numbers, in input order.
    pub fn number_names(&self) -> &'static [&'static str] {
        if self.rules().square { &["n", "x", "y"] } else { &["n", "m", "x", "y"] }
    }

    /// Those of its input's last line, which is the whole of a single test.
    fn numbers(&self, case: &Case) -> Option<Vec<i128>> {
        case.single()?;
        self.input(case).lines().next_back()?.split(' ').map(|word| word.parse().ok()).collect()
    }
}

impl Conditions<Case> for Problem {
    fn terms(&self) -> Vec<Term> {
        let term = |name: &&str| Term { text: (*name).to_owned(), kind: TermKind::Number };
        self.number_names().iter().map(term).collect()
    }

    fn values(&self, case: &Case) -> Option<Vec<Option<i128>>> {
        Some(self.numbers(case)?.into_iter().map(Some).collect())
    }

    fn source(&self, _: Option<&str>, seed: u64) -> Option<CaseSource<'_, Case>> {
        Some(Box::new(move |index| {
            Some(random_case(self.rules(), seed, index)).filter(|case| case.cells() <= MOST_CELLS)
        }))
    }

    fn neighbours(&self, case: &Case) -> Vec<Case> {
        let (input, numbers) = (self.input(case), self.numbers(case).unwrap_or_default());
        let before = input.trim_end().rsplit_once('\n').map_or("", |(before, _)| before);
        let changed = |(step, at): (i128, usize)| {
            let mut numbers = numbers.clone();
            numbers[at] += step;
            let text = format!("{before}\n{}\n", numbers.iter().join(" "));
            self.read(text.trim_start().as_bytes()).ok()
        };
        STEPS.into_iter().cartesian_product(0..numbers.len()).filter_map(changed).collect()
    }

    fn reads_conditions(&self) -> bool {
        false
    }
}
