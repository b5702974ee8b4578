//! Ranges of integers, and arithmetic on them.

/// No step of a formula may pass this, so an interval can stop here and two ends can be added.
pub const HUGE: i128 = 1 << 124;

/// The integers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ANY: Interval = Interval { low: -HUGE, high: HUGE };

    pub fn new(low: i128, high: i128) -> Interval {
        Interval { low: low.clamp(-HUGE, HUGE), high: high.clamp(-HUGE, HUGE) }
    }

    pub fn point(value: i128) -> Interval {
        Interval { low: value, high: value }
    }

    pub fn at_least(low: i128) -> Interval {
        Interval::new(low, HUGE)
    }

    pub fn at_most(high: i128) -> Interval {
        Interval::new(-HUGE, high)
    }

    pub fn around(values: [i128; 4]) -> Interval {
        let [a, b, c, d] = values;
        Interval::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub fn single(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn count(self) -> i128 {
        self.high - self.low + 1
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn meet(self, other: Interval) -> Option<Interval> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        (low <= high).then_some(Interval { low, high })
    }

    /// The least interval that holds both.
    pub fn hull(self, other: Interval) -> Interval {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.high).max(self.low)
    }

    /// The member that comes first in the order of inputs.
    pub fn simplest(self) -> i128 {
        self.nearest(0)
    }

    /// The `count` members that come first in the order of inputs.
    pub fn simplest_few(self, count: i128) -> Interval {
        let high = (count / 2).max(self.low + count - 1).min(self.high);
        Interval { low: (high - count + 1).max(self.low), high }
    }

    pub fn magnitude(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }

    pub fn plus(self, other: Interval) -> Interval {
        Interval::new(self.low + other.low, self.high + other.high)
    }

    pub fn minus(self, other: Interval) -> Interval {
        Interval::new(self.low - other.high, self.high - other.low)
    }

    pub fn times(self, other: Interval) -> Interval {
        Interval::around(self.corners(other).map(|(a, b)| a.saturating_mul(b)))
    }

    pub fn corners(self, other: Interval) -> [(i128, i128); 4] {
        let (a, b) = (self, other);
        [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)]
    }

    /// The greatest member that passes, for a test that passes up to some point. Else `low`.
    pub fn last_where(self, mut passes: impl FnMut(i128) -> bool) -> i128 {
        let Interval { mut low, mut high } = self;
        if low == high || passes(high) {
            return high;
        }
        while high - low > 1 {
            let middle = low + (high - low) / 2;
            *(if passes(middle) { &mut low } else { &mut high }) = middle;
        }
        low
    }
}

pub fn floor_div(a: i128, b: i128) -> i128 {
    if b < 0 { (-a).div_euclid(-b) } else { a.div_euclid(b) }
}

pub fn ceil_div(a: i128, b: i128) -> i128 {
    -floor_div(-a, b)
}
