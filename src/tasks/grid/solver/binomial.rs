//! Binomial coefficients for `formula`: in a word, exact, and modulo any number.

use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::{LazyLock, OnceLock};

use num_bigint::BigUint;
use num_integer::Integer;

use super::effort::{REMEMBERED_SIDE, WORD_SPAN};

/// C(down + right, down), for steps within a board that `fits_a_word`.
#[inline]
pub fn word_paths(down: u32, right: u32) -> u64 {
    static TABLE: [[u64; WORD_SPAN]; WORD_SPAN] = {
        let mut table = [[1; WORD_SPAN]; WORD_SPAN];
        let mut down = 0;
        while down < WORD_SPAN {
            let mut right = 1;
            while down + right + 2 <= WORD_SPAN {
                let scaled = table[down][right - 1] as u128 * (down + right) as u128;
                table[down][right] = (scaled / right as u128) as u64;
                right += 1;
            }
            down += 1;
        }
        table
    };
    TABLE[down as usize][right as usize]
}

/// C(down + right, down), exactly.
pub fn big_paths(down: u32, right: u32) -> Cow<'static, BigUint> {
    static REMEMBERED: LazyLock<Vec<OnceLock<BigUint>>> =
        LazyLock::new(|| vec![OnceLock::new(); REMEMBERED_SIDE * REMEMBERED_SIDE]);
    let (short, long) = (down.min(right), down.max(right));
    let compute = || (1..=short).fold(BigUint::from(1u8), |so_far, i| so_far * (long + i) / i);
    if (long as usize) < REMEMBERED_SIDE {
        let slot = &REMEMBERED[short as usize * REMEMBERED_SIDE + long as usize];
        Cow::Borrowed(slot.get_or_init(compute))
    } else {
        Cow::Owned(compute())
    }
}

/// Factorials modulo any number. One that shares a prime with the modulus has no inverse,
/// so those primes are counted apart and only the rest of each factorial is inverted.
pub struct Factorials {
    modulus: u64,
    coprime_part: Vec<u64>,
    inverse: Vec<u64>,
    /// Each prime of the modulus, with its exponent in every factorial.
    shared_primes: Vec<(u64, Vec<u32>)>,
}

impl Factorials {
    /// Lends a table that reaches `steps`, kept between calls on this thread.
    pub fn with<T>(modulus: u64, steps: usize, work: impl FnOnce(&Factorials) -> T) -> T {
        thread_local!(static KEPT: RefCell<Option<Factorials>> = const { RefCell::new(None) });
        KEPT.with_borrow_mut(|kept| {
            kept.take_if(|table| table.modulus != modulus || table.inverse.len() < steps);
            work(kept.get_or_insert_with(|| Factorials::new(modulus, steps.next_power_of_two())))
        })
    }

    fn new(modulus: u64, length: usize) -> Factorials {
        let mut factors: Vec<u64> = (0..length as u64).collect();
        let shared_primes = primes_below(modulus, length as u64)
            .map(|prime| (prime, divide_out(prime, &mut factors)))
            .collect();
        let (coprime_part, inverse) = (vec![1; length], vec![1; length]);
        let mut table = Factorials { modulus, coprime_part, inverse, shared_primes };
        for (n, &factor) in factors.iter().enumerate().skip(1) {
            table.coprime_part[n] = table.multiply(table.coprime_part[n - 1], factor % modulus);
        }
        let bezout = i128::from(table.coprime_part[length - 1]).extended_gcd(&modulus.into());
        table.inverse[length - 1] = bezout.x.rem_euclid(modulus.into()) as u64;
        for n in (1..length).rev() {
            table.inverse[n - 1] = table.multiply(table.inverse[n], factors[n] % modulus);
        }
        table
    }

    #[inline]
    pub fn multiply(&self, a: u64, b: u64) -> u64 {
        match a.checked_mul(b) {
            Some(product) => product % self.modulus,
            None => (u128::from(a) * u128::from(b) % u128::from(self.modulus)) as u64,
        }
    }

    /// C(down + right, down) modulo the modulus.
    #[inline]
    pub fn paths(&self, down: u32, right: u32) -> u64 {
        let (down, right) = (down as usize, right as usize);
        let inverses = self.multiply(self.inverse[down], self.inverse[right]);
        let mut paths = self.multiply(self.coprime_part[down + right], inverses);
        for (prime, exponents) in &self.shared_primes {
            for _ in 0..exponents[down + right] - exponents[down] - exponents[right] {
                paths = self.multiply(paths, *prime);
            }
        }
        paths
    }
}

/// The distinct prime factors of `number` below `bound`.
fn primes_below(mut number: u64, bound: u64) -> impl Iterator<Item = u64> {
    (2..bound).filter(move |&candidate| {
        let divides = number.is_multiple_of(candidate);
        while number.is_multiple_of(candidate) {
            number /= candidate;
        }
        divides
    })
}

/// Removes `prime` from each of `factors[1..]`, and returns the running totals of its exponent.
fn divide_out(prime: u64, factors: &mut [u64]) -> Vec<u32> {
    let mut total = 0;
    let mut totals = vec![0];
    for factor in &mut factors[1..] {
        while factor.is_multiple_of(prime) {
            *factor /= prime;
            total += 1;
        }
        totals.push(total);
    }
    totals
}
