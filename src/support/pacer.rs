//! Learns which inputs a program is too slow for, and keeps them from taking all the time.

use std::collections::BTreeMap;
use std::time::Duration;

use super::clock::{Clock, Timer};

/// Slow runs may take this long, and one part in `SLOW_SHARE` of the time since the first.
const FIRST_ALLOWANCE: Duration = Duration::from_secs(1);
const SLOW_SHARE: u32 = 3;

/// Inputs that cost a program about the same.
pub trait CostClass: Copy + Ord {
    /// Whether a program that is too slow for `other` is likely to be too slow for this.
    fn is_at_least(self, other: Self) -> bool {
        self >= other
    }
}

impl CostClass for u32 {}

/// How much evidence it takes to give a class up.
#[derive(Clone, Copy)]
pub struct GivingUp {
    /// A class is mostly cut when it has more cuts than this for each finished run.
    pub cuts_a_finish: f64,
    pub least_cuts: u32,
}

/// How long a run may take before it is cut.
#[derive(Clone, Copy)]
pub struct CutoffRule {
    pub least: Duration,
    /// For each value in the input, up to `most` with `least`.
    pub an_item: Duration,
    pub most: Duration,
    /// On top comes this many times a time that was measured.
    pub times_measured: u32,
}

impl CutoffRule {
    pub fn cutoff(self, items: u64, measured: Duration) -> Duration {
        let reading = self.an_item.saturating_mul(u32::try_from(items).unwrap_or(u32::MAX));
        self.least.saturating_add(reading).min(self.most) + measured * self.times_measured
    }
}

/// The runs of one class.
#[derive(Clone, Copy, Default)]
pub struct Record {
    pub finished: u32,
    pub cut: u32,
    took: Duration,
    longest: Duration,
    pub shortest: Duration,
}

impl Record {
    /// The longest run may have waited for a process to start, and any may have waited for a core.
    pub fn is_slower_than(&self, time: Duration) -> bool {
        let others = self.finished.saturating_add(self.cut).saturating_sub(1);
        let mean = (self.took - self.longest) / others.max(1);
        mean > time && (self.shortest > time / 2 || mean > 10 * time)
    }
}

/// What one program's runs have shown.
pub struct Pacer<C> {
    rule: GivingUp,
    timer: Timer,
    spent_on_slow_runs: Duration,
    records: BTreeMap<C, Record>,
}

impl<C: CostClass> Pacer<C> {
    pub fn start(clock: &Clock, rule: GivingUp) -> Pacer<C> {
        let timer = clock.start();
        Pacer { rule, timer, spent_on_slow_runs: Duration::ZERO, records: BTreeMap::new() }
    }

    pub fn record(&mut self, class: C, took: Duration, is_cut: bool) {
        let first = Record { shortest: took, ..Record::default() };
        let record = self.records.entry(class).or_insert(first);
        record.took += took;
        record.longest = record.longest.max(took);
        record.shortest = record.shortest.min(took);
        let count = if is_cut { &mut record.cut } else { &mut record.finished };
        *count = count.saturating_add(1);
    }

    /// Counts time against the share that slow runs have.
    pub fn charge(&mut self, took: Duration) {
        self.spent_on_slow_runs += took;
    }

    pub fn left_for_slow_runs(&self) -> Duration {
        (FIRST_ALLOWANCE + self.timer.elapsed() / SLOW_SHARE)
            .saturating_sub(self.spent_on_slow_runs)
    }

    pub fn of(&self, class: C) -> Record {
        self.records.get(&class).copied().unwrap_or_default()
    }

    pub fn records(&self) -> impl Iterator<Item = (C, Record)> {
        self.records.iter().map(|(&class, &record)| (class, record))
    }

    /// The records that tell how a class will do: its own, and cheaper ones until it has finished.
    pub fn precedents(&self, class: C) -> impl Iterator<Item = (C, Record)> {
        let is_untried = self.of(class).finished == 0;
        self.records()
            .filter(move |&(other, _)| other == class || (is_untried && class.is_at_least(other)))
    }

    pub fn is_hopeless(&self, class: C) -> bool {
        let GivingUp { cuts_a_finish, least_cuts } = self.rule;
        let is_mostly_cut =
            |record: &Record| f64::from(record.cut) > cuts_a_finish * f64::from(record.finished);
        let mostly_cut = self.precedents(class).map(|(_, record)| record).filter(is_mostly_cut);
        mostly_cut.map(|record| u64::from(record.cut)).sum::<u64>() >= u64::from(least_cuts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);
    const RULE: GivingUp = GivingUp { cuts_a_finish: 2.0, least_cuts: 3 };

    #[test]
    fn slow_runs_get_a_second_and_a_third_of_the_time() {
        let clock = Clock::fake();
        let mut pacer = Pacer::<u32>::start(&clock, RULE);
        pacer.charge(2 * SECOND);
        assert_eq!(pacer.left_for_slow_runs(), Duration::ZERO);
        clock.sleep(9 * SECOND);
        assert_eq!(pacer.left_for_slow_runs(), 2 * SECOND);
    }

    #[test]
    fn cuts_rule_out_costlier_classes_but_not_one_that_finishes() {
        let mut pacer = Pacer::start(&Clock::fake(), RULE);
        for (class, is_cut) in [(3_u32, false), (5, true), (6, true), (9, false)] {
            pacer.record(class, SECOND, is_cut);
        }
        let hopeless =
            |pacer: &Pacer<u32>| Vec::from_iter((1..=10).filter(|&class| pacer.is_hopeless(class)));
        assert_eq!(hopeless(&pacer), [0; 0]);
        pacer.record(6, SECOND, true);
        assert_eq!(hopeless(&pacer), [6, 7, 8, 10]);
    }

    #[test]
    fn one_long_run_does_not_make_a_class_slow() {
        let mut pacer = Pacer::start(&Clock::fake(), RULE);
        for took in [100, 1, 1, 1] {
            pacer.record(1_u32, took * SECOND, false);
        }
        assert!(!pacer.of(1).is_slower_than(2 * SECOND) && pacer.of(1).is_slower_than(SECOND / 2));
    }
}
