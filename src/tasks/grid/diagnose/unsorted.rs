//! Inclusion–exclusion over obstacles that are not in order.

use num_bigint::BigUint;

use crate::tasks::grid::{Cell, Test};

/// The work grows with the square of the number of obstacles.
const MOST_OBSTACLES: usize = 5000;

/// `None` for too many obstacles, or where the modulus leaves factorials without inverses.
pub fn count(test: &Test, by_row: bool, modulus: u64) -> Option<u64> {
    if test.marks.len() > MOST_OBSTACLES {
        return None;
    }
    let factorials = Factorials::up_to((test.rows + test.cols - 2) as usize, modulus)?;
    let mut points = test.marks.to_vec();
    if by_row {
        points.sort_by_key(|point| point.row);
    }
    points.push(test.goal());
    // The paths that reach each point before any that is earlier in the list.
    let mut first_hits: Vec<u64> = Vec::with_capacity(points.len());
    for &point in &points {
        let earlier = points
            .iter()
            .zip(&first_hits)
            .filter(|(from, _)| from.row <= point.row && from.col <= point.col);
        let left = earlier.fold(factorials.paths(Cell::START, point), |left, (&from, &hits)| {
            (left + modulus - product(hits, factorials.paths(from, point), modulus)) % modulus
        });
        first_hits.push(left);
    }
    first_hits.pop()
}

fn product(a: u64, b: u64, modulus: u64) -> u64 {
    match a.checked_mul(b) {
        Some(product) => product % modulus,
        None => (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64,
    }
}

struct Factorials {
    values: Vec<u64>,
    inverses: Vec<u64>,
    modulus: u64,
}

impl Factorials {
    fn up_to(most: usize, modulus: u64) -> Option<Factorials> {
        let mut values = vec![1; most + 1];
        for n in 1..=most {
            values[n] = product(values[n - 1], n as u64, modulus);
        }
        let last = BigUint::from(values[most]).modinv(&modulus.into())?;
        let mut inverses = vec![u64::try_from(last).ok()?; most + 1];
        for n in (1..=most).rev() {
            inverses[n - 1] = product(inverses[n], n as u64, modulus);
        }
        Some(Factorials { values, inverses, modulus })
    }

    fn paths(&self, from: Cell, to: Cell) -> u64 {
        let (down, right) = ((to.row - from.row) as usize, (to.col - from.col) as usize);
        let divisor = product(self.inverses[down], self.inverses[right], self.modulus);
        product(self.values[down + right], divisor, self.modulus)
    }
}
