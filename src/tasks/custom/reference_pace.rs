//! Decides which inputs are worth a reference's time.

use std::time::Duration;

use super::case::Patience;
use crate::support::clock::Clock;
use crate::support::pacer::{CostClass, CutoffRule, GivingUp, Pacer, Record};

/// The time that is measured is that of starting up.
pub const CUTOFF: CutoffRule = CutoffRule {
    least: Duration::from_millis(300),
    an_item: Duration::from_micros(10),
    most: Duration::from_secs(4),
    times_measured: 3,
};
/// Each cut costs a whole cutoff, so one is enough.
const GIVING_UP: GivingUp = GivingUp { cuts_a_finish: 0.5, least_cuts: 1 };
/// A case is slow if it takes this much longer than starting up and reading its input.
const SLOW: Duration = Duration::from_millis(2);
const READING_AN_ITEM: Duration = Duration::from_micros(2);
/// From this size on, it is the size that makes a case slow, whatever its numbers.
const LARGE_SIZE: f64 = 100.0;
/// A class whose quickest case takes this long shows what larger ones would take.
const TELLING: Duration = Duration::from_millis(30);
const CLASSES_A_DOUBLING: f64 = 4.0;
/// A loop up to a number of this many digits takes longer than one over a small input.
const LONG_NUMBER: usize = 6;
/// Enough for a loop between two long numbers that lie close together.
const BRIEF_CUTOFF: Duration = Duration::from_millis(4);

/// Cases of about one size, with or without long numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    size: u32,
    has_long_numbers: bool,
}

impl Class {
    pub fn of(size: usize, input: &str) -> Class {
        let mut numbers = input.as_bytes().split(|byte| !byte.is_ascii_digit());
        Class {
            size: ((size.max(1) as f64).log2() * CLASSES_A_DOUBLING) as u32,
            has_long_numbers: numbers.any(|digits| digits.len() >= LONG_NUMBER),
        }
    }

    fn items(self) -> f64 {
        (f64::from(self.size) / CLASSES_A_DOUBLING).exp2()
    }
}

impl CostClass for Class {
    fn is_at_least(self, other: Class) -> bool {
        self.size >= other.size
            && (self.has_long_numbers >= other.has_long_numbers || other.items() >= LARGE_SIZE)
    }
}

/// How a case is to be run.
#[derive(Debug, PartialEq)]
pub struct Turn {
    pub time: Duration,
    /// It may be slow, so it shares no batch.
    pub is_alone: bool,
}

/// What is known of how slow one reference is.
pub struct ReferencePace {
    /// What the smallest input takes, such as filling a table.
    start_up: Duration,
    pacer: Pacer<Class>,
}

impl ReferencePace {
    pub fn new(clock: &Clock, start_up: Duration) -> ReferencePace {
        ReferencePace { start_up, pacer: Pacer::start(clock, GIVING_UP) }
    }

    pub fn record(&mut self, class: Class, size: usize, took: Duration, is_cut: bool) {
        self.pacer.record(class, took, is_cut);
        if took > self.usual_time(size) {
            self.pacer.charge(took);
        }
    }

    /// `None` leaves the case out. One of full patience gets `most`.
    pub fn turn(
        &self,
        class: Class,
        size: usize,
        patience: Patience,
        most: Duration,
    ) -> Option<Turn> {
        let own = self.pacer.of(class);
        let is_slow = own.is_slower_than(self.usual_time(size));
        let has_time = !self.pacer.left_for_slow_runs().is_zero();
        let is_worth_it = match patience {
            Patience::Full => return Some(Turn { time: most, is_alone: true }),
            _ if self.is_hopeless(class, size) => {
                // Where only its numbers make the class slow, some of its cases are still quick.
                let may_be_quick = class.items() < LARGE_SIZE
                    && !self.is_hopeless(Class { has_long_numbers: false, ..class }, size);
                let is_wanted =
                    patience == Patience::Usual || (patience == Patience::Little && has_time);
                let brief = Turn { time: self.start_up + BRIEF_CUTOFF, is_alone: true };
                return (may_be_quick && is_wanted).then_some(brief);
            }
            Patience::Least => self
                .pacer
                .records()
                .any(|(other, record)| other.is_at_least(class) && record.cut == 0),
            Patience::Little => !is_slow || has_time,
            Patience::Usual => true,
        };
        let time = CUTOFF.cutoff(size as u64, self.start_up);
        is_worth_it.then_some(Turn { time, is_alone: is_slow || own.finished == 0 })
    }

    fn usual_time(&self, size: usize) -> Duration {
        self.start_up + SLOW + READING_AN_ITEM * size as u32
    }

    fn is_hopeless(&self, class: Class, size: usize) -> bool {
        // Finding out would cost a whole cutoff, and time grows no more slowly than size.
        let would_be_cut = |(other, record): (Class, Record)| {
            let least = record.shortest.saturating_sub(self.start_up);
            let is_telling = record.finished > 2 && least > TELLING && other.items() >= LARGE_SIZE;
            let expected = least.mul_f64(class.items() / other.items());
            is_telling && expected > 4 * CUTOFF.cutoff(size as u64, Duration::ZERO)
        };
        self.pacer.is_hopeless(class) || self.pacer.precedents(class).any(would_be_cut)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOST: Duration = Duration::from_secs(30);
    const SHORT: &str = "1";
    const LONG: &str = "1000000";

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    /// Each run is its size, its input, its milliseconds and whether it was cut.
    fn after(clock: &Clock, runs: &[(usize, &str, u64, bool)]) -> ReferencePace {
        let mut pace = ReferencePace::new(clock, ms(10));
        for &(size, input, took, is_cut) in runs {
            pace.record(Class::of(size, input), size, ms(took), is_cut);
        }
        pace
    }

    fn time(
        pace: &ReferencePace,
        size: usize,
        input: &str,
        patience: Patience,
    ) -> Option<Duration> {
        pace.turn(Class::of(size, input), size, patience, MOST).map(|turn| turn.time)
    }

    #[test]
    fn one_cut_rules_out_larger_inputs_unless_the_user_asks() {
        let pace = after(&Clock::fake(), &[(1000, SHORT, 340, true)]);
        assert_eq!(time(&pace, 100, SHORT, Patience::Usual), Some(ms(331)));
        assert_eq!(time(&pace, 5000, SHORT, Patience::Usual), None);
        assert_eq!(time(&pace, 5000, SHORT, Patience::Full), Some(MOST));
    }

    #[test]
    fn long_numbers_that_were_cut_still_get_a_brief_turn() {
        let pace = after(&Clock::fake(), &[(2, LONG, 330, true)]);
        assert_eq!(time(&pace, 2, LONG, Patience::Usual), Some(ms(14)));
        assert!(time(&pace, 2, SHORT, Patience::Usual) > Some(ms(300)));
    }

    #[test]
    fn times_that_are_known_rule_out_a_far_larger_input_untried() {
        let pace = after(&Clock::fake(), &[(200, SHORT, 110, false); 3]);
        assert!(time(&pace, 2000, SHORT, Patience::Usual).is_some());
        assert_eq!(time(&pace, 200_000, SHORT, Patience::Usual), None);
    }

    #[test]
    fn slow_random_cases_wait_for_their_share_of_the_time() {
        let clock = Clock::fake();
        let pace = after(&clock, &[(20, SHORT, 200, false); 10]);
        assert_eq!(time(&pace, 20, SHORT, Patience::Little), None);
        clock.sleep(ms(3300));
        assert!(time(&pace, 20, SHORT, Patience::Little).is_some());
    }
}
