//! What a figure can truthfully show of a wrong answer.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use num_bigint::BigInt;

use super::counts::shortened;
use crate::task::{Kind, Token, token};
use crate::tasks::grid::{Board, Case, Cell, Fault, Model, Problem, Test};

/// What a finding says of the run on its input.
pub struct Observed<'a> {
    pub kind: Kind,
    pub expected: Option<&'a str>,
    pub actual: Option<&'a str>,
    /// The faults of the finding's cause, where it names one.
    pub own_faults: Option<&'a Model>,
    /// Those of all the subject's findings.
    pub all_faults: &'a Model,
}

/// The default blames nothing.
#[derive(Default)]
pub struct Blame {
    /// Set only if it predicts the very answer that was printed, and its table differs somewhere.
    model: Option<Model>,
    /// Fills in the table that the faulty program should have had.
    pub(super) right_model: Model,
    /// The wrong answer, where it is one whole number.
    printed: Option<BigInt>,
    pub first_difference: Option<FirstDifference>,
    /// From the start to the goal: a path that the model counts, through a blocked cell.
    pub path: Vec<Cell>,
}

/// The first cell, in reading order, at which the faulty table differs from the right one.
pub struct FirstDifference {
    pub cell: Cell,
    pub right: BigInt,
    pub wrong: BigInt,
}

impl Blame {
    /// For the test at `index` in the input.
    pub fn new(problem: &Problem, case: &Case, observed: &Observed, index: usize) -> Blame {
        let actual = token::split(observed.actual.unwrap_or_default());
        let expected = token::split(observed.expected.unwrap_or_default());
        // With more or fewer tokens, no one of them is known to answer this test.
        let lines_up = observed.kind == Kind::WrongAnswer && actual.len() == expected.len();
        let wrong = actual.get(index).filter(|&token| lines_up && *token != expected[index]);
        let cause = Blame::of_cause(problem, case, observed).unwrap_or_default();
        Blame { printed: wrong.and_then(plain_number), ..cause }
    }

    /// Blames the finding's own faults if they give the printed answer, else all the subject's.
    fn of_cause(problem: &Problem, case: &Case, observed: &Observed) -> Option<Blame> {
        let test = case.single()?;
        let own = observed.own_faults?;
        let actual = token::split(observed.actual?);
        let ([printed], Kind::WrongAnswer, [_, ..]) = (&actual[..], observed.kind, own.faults())
        else {
            return None;
        };
        // A marker stands in place of the table's entry, so the table would not show its cause.
        let model = [own, observed.all_faults].into_iter().find(|model| {
            model.marker() != Some(printed)
                && model.faults().iter().all(is_computable)
                && model.predict(problem, test).as_ref() == Some(printed)
        })?;
        let right_model = right_model(model);
        let first_difference = Some(first_difference(model, &right_model, problem, test)?);
        let path = path_through_obstacle(&problem.board(test), &model.board(problem, test));
        let (model, path) = (Some(model.clone()), path.unwrap_or_default());
        Some(Blame { model, right_model, printed: None, first_difference, path })
    }

    /// Of the cells in `right`, those that get something else, and what they get.
    pub(super) fn wrong_entries(
        &self,
        problem: &Problem,
        test: &Test,
        right: &BTreeMap<Cell, BigInt>,
    ) -> BTreeMap<Cell, String> {
        let mut wrong = BTreeMap::new();
        let mut keep = |cell, entry: BigInt| {
            if right.get(&cell) != Some(&entry) {
                wrong.insert(cell, shortened(&entry));
            }
        };
        if let Some(model) = &self.model {
            model.table(problem, test, |cell| right.contains_key(&cell), keep);
        } else if let Some(printed) = &self.printed {
            keep(test.goal(), printed.clone());
        }
        wrong
    }
}

/// `+5` and `05` are wrong as text, and would look right as numbers.
fn plain_number(token: &Token) -> Option<BigInt> {
    let text = token.to_string();
    text.parse().ok().filter(|number: &BigInt| number.to_string() == text)
}

/// Stored results may have been edited.
fn is_computable(fault: &Fault) -> bool {
    match fault {
        Fault::WrongModulus { modulus } => (2..=u64::MAX / 2).contains(modulus),
        _ => true,
    }
}

/// The table of a program that reduces only at the end is meant to hold exact counts, even where
/// the problem has a modulus.
fn right_model(faulty: &Model) -> Model {
    let reduces_late =
        |fault: &Fault| matches!(fault, Fault::Overflow { .. } | Fault::Float { .. });
    let is_exact = faulty.faults().iter().any(reduces_late);
    Model::of(is_exact.then_some(Fault::MissingModulo { width: None }))
}

fn first_difference(
    model: &Model,
    sound: &Model,
    problem: &Problem,
    test: &Test,
) -> Option<FirstDifference> {
    // A table of long numbers would not fit in memory, and their hashes do.
    let hash = |entry: &BigInt| BuildHasherDefault::<DefaultHasher>::default().hash_one(entry);
    let mut hashes = Vec::new();
    sound.table(problem, test, |_| true, |_, entry| hashes.push(hash(&entry)));
    let (mut hashes, mut first) = (hashes.into_iter(), None);
    let compare = |cell, entry| {
        if first.is_none() && hashes.next() != Some(hash(&entry)) {
            first = Some((cell, entry));
        }
    };
    model.table(problem, test, |_| true, compare);
    let (cell, wrong) = first?;
    let mut right = BigInt::ZERO;
    sound.table(problem, test, |other| other == cell, |_, entry| right = entry);
    Some(FirstDifference { cell, right, wrong })
}

/// A path over the board as the program sees it, through a cell that the real board blocks.
fn path_through_obstacle(real: &Board, seen: &Board) -> Option<Vec<Cell>> {
    let (from_start, to_goal) = (Reachable::new(seen, -1), Reachable::new(seen, 1));
    let on_a_path = |&&cell: &&Cell| from_start.holds(cell) && to_goal.holds(cell);
    let culprit = *real.blocked().iter().find(on_a_path)?;
    let mut path = from_start.walk(culprit);
    path.reverse();
    path.extend(&to_goal.walk(culprit)[1..]);
    Some(path)
}

/// The cells from which free steps lead to one end of a board.
struct Reachable<'a> {
    board: &'a Board,
    /// -1 towards the start, 1 towards the goal.
    step: i32,
    leads_there: Vec<bool>,
}

impl Reachable<'_> {
    fn new(board: &Board, step: i32) -> Reachable<'_> {
        let blocked = board.mask();
        let mut reach = Reachable { board, step, leads_there: vec![false; blocked.len()] };
        for distance in 0..blocked.len() {
            let at = if step < 0 { distance } else { blocked.len() - 1 - distance };
            let cell = Cell::new((at / board.cols()) as u32, (at % board.cols()) as u32);
            reach.leads_there[at] = !blocked[at] && (distance == 0 || reach.next(cell).is_some());
        }
        reach
    }

    fn holds(&self, cell: Cell) -> bool {
        let (row, col) = (cell.row as usize, cell.col as usize);
        row < self.board.rows()
            && col < self.board.cols()
            && self.leads_there[row * self.board.cols() + col]
    }

    fn next(&self, cell: Cell) -> Option<Cell> {
        let steps = [(0, self.step), (self.step, 0)].into_iter();
        steps.filter_map(|step| cell.shifted(step)).find(|&next| self.holds(next))
    }

    fn walk(&self, from: Cell) -> Vec<Cell> {
        std::iter::successors(Some(from), |&cell| self.next(cell)).collect()
    }
}
