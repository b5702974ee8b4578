//! Tells exponential growth from a program's times, which vary on a busy machine.

use std::time::Duration;

use anyhow::Result;

/// Below this size, polynomials grow as fast as a search does.
pub const LEAST_SIZE: u32 = 8;
const LEAST_FACTOR: f64 = 1.8;
/// Above that of real solutions. Powers of a matrix with n * n rows have degree 7.
const MOST_DEGREE: i32 = 9;
/// A longer step than this is a sudden jump, such as an endless loop, and not growth.
const MOST_FACTOR: u32 = 16;
/// Times below this say nothing.
const NOISE: Duration = Duration::from_millis(15);
const MOST_REPEATS: usize = 3;

/// The times at the end of a growing series, which stops at its first input over a limit.
pub struct Times {
    pub limit: Duration,
    /// The size of the last input under the limit.
    pub size: u32,
    /// Starting up takes the same time at every size.
    pub start_up: Duration,
    /// The last three sizes under the limit.
    pub under: [Duration; 3],
    /// None for a run that was stopped for its memory, which says nothing of its time.
    pub over: Option<Duration>,
}

impl Times {
    /// `time_again` runs the input of `under` that has this index. A busy machine only adds time,
    /// so each input runs at least twice, and its least time is kept.
    pub fn is_exponential(
        &mut self,
        mut time_again: impl FnMut(usize) -> Result<Duration>,
    ) -> Result<bool> {
        for _ in 0..MOST_REPEATS {
            if !self.may_multiply() {
                break;
            }
            for (index, least) in self.under.iter_mut().enumerate() {
                *least = time_again(index)?.min(*least);
            }
            if self.may_multiply() && self.multiplies() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The last time stands out from the start-up, and the first has room to multiply twice.
    fn may_multiply(&self) -> bool {
        let [first, _, third] = self.under.map(|took| self.work(took));
        third >= self.noise() && first <= self.limit / 2
    }

    fn multiplies(&self) -> bool {
        let [first, second, third] = self.under.map(|took| self.work(took));
        let is_step = |from: Duration, to: Duration| to >= from.mul_f64(LEAST_FACTOR);
        let polynomial = (f64::from(self.size) / f64::from(self.size - 1)).powi(MOST_DEGREE);
        // The first step is too short to be held to the factor exactly.
        (second < self.noise() || is_step(first.saturating_sub(NOISE), second))
            && third >= second.mul_f64(polynomial.max(LEAST_FACTOR))
            && self.over.is_none_or(|over| is_step(third, self.work(over)))
    }

    fn noise(&self) -> Duration {
        NOISE.max(self.work(self.over.unwrap_or_default()) / MOST_FACTOR)
    }

    fn work(&self, took: Duration) -> Duration {
        took.saturating_sub(self.start_up)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Times are in milliseconds, under a limit of 300. The last of `again` goes on repeating.
    /// Returns the verdict and the number of runs that it took.
    fn judge(size: u32, under: [u64; 3], over: Option<u64>, again: &[[u64; 3]]) -> (bool, usize) {
        let ms = Duration::from_millis;
        let (under, over) = (under.map(ms), over.map(ms));
        let mut times = Times { limit: ms(300), size, start_up: ms(4), under, over };
        let mut runs = 0;
        let verdict = times.is_exponential(|index| {
            let round = again[(runs / 3).min(again.len() - 1)];
            runs += 1;
            Ok(ms(round[index]))
        });
        (verdict.unwrap(), runs)
    }

    #[test]
    fn steady_times_are_judged_by_their_factor() {
        let steady = |under, over| judge(20, under, over, &[under]).0;
        assert!(steady([11, 29, 97], Some(375)));
        assert!(steady([54, 104, 204], Some(404)));
        assert!(steady([11, 29, 97], None));
        // One step in each is too small.
        assert!(!steady([90, 104, 204], Some(404)));
        assert!(!steady([54, 130, 204], Some(404)));
        assert!(!steady([54, 104, 260], Some(404)));
        assert!(!steady([5, 6, 12], None));
    }

    #[test]
    fn a_polynomial_of_high_degree_is_not_exponential_at_any_size() {
        for size in LEAST_SIZE - 1..50 {
            let is_exponential = |work: &dyn Fn(f64) -> f64| {
                let time = |at: u32| 4 + (250. * work(at.into()) / work(size.into())) as u64;
                let under = [size - 2, size - 1, size].map(time);
                judge(size, under, Some(time(size + 1)), &[under]).0
            };
            assert!(!is_exponential(&|n| n.powi(7)), "{size}");
            assert!(size < 9 || is_exponential(&|n| 4f64.powf(n) / n.sqrt()), "{size}");
        }
    }

    #[test]
    fn a_slow_moment_does_not_hide_exponential_growth() {
        let (slow, quiet) = ([70, 95, 359], [29, 97, 348]);
        assert_eq!(judge(12, slow, Some(903), &[quiet]), (true, 3));
        assert_eq!(judge(12, slow, Some(903), &[slow, slow, quiet]), (true, 9));
    }

    #[test]
    fn a_slow_moment_does_not_make_an_endless_loop_exponential() {
        assert_eq!(judge(11, [4, 30, 90], Some(907), &[[4, 5, 4]]), (false, 3));
        assert_eq!(judge(11, [4, 4, 45], Some(907), &[[4, 4, 45]]), (false, 0));
    }

    #[test]
    fn a_polynomial_near_the_limit_is_not_run_again() {
        assert_eq!(judge(20, [230, 270, 320], Some(370), &[[1, 1, 1]]), (false, 0));
    }
}
