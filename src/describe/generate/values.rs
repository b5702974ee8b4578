//! The values of one array, before any condition but their range is looked at.

use crate::describe::draws::Draws;
use crate::describe::interval::Interval;

/// Where in a range values are drawn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueScale {
    /// Among this many of the simplest.
    Tiny(i128),
    Uniform,
    Logarithmic,
    /// Near the ends, zero and powers of two.
    Boundary,
    Lowest,
    Highest,
    EitherEnd,
    NearHighest,
    Mixed,
    Middle,
    Nearest(i128),
    /// The square root of the range's width, above its lower end.
    Root,
    /// A small multiple of a large power of two. A position may also follow one.
    Round {
        may_follow: bool,
    },
}

/// How an array's values relate to one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValuePattern {
    Unrelated,
    Equal,
    FewDistinct,
    Ascending,
    Descending,
    NearlyAscending,
    Alternating,
    Mountain,
    Palindrome,
    Periodic,
    Runs,
    OneOutlier,
    Consecutive,
    /// Mostly one value, as the free cells of a maze are.
    Skewed,
}

use ValuePattern::*;
use ValueScale::*;

impl ValueScale {
    pub fn any(draws: &mut Draws) -> ValueScale {
        let tiny = Tiny(draws.pick(&[2, 3, 5, 10, 21, 100]));
        let rare = draws.pick(&[Lowest, Highest, EitherEnd, NearHighest]);
        draws.pick(&[tiny, tiny, tiny, Uniform, Uniform, Logarithmic, Boundary, Mixed, rare])
    }

    pub fn draw(self, draws: &mut Draws, range: Interval) -> i128 {
        match self {
            Tiny(count) => draws.within(range.simplest_few(count)),
            Uniform => draws.within(range),
            Logarithmic => {
                let from = range.simplest();
                if from > range.low && (from == range.high || draws.one_in(2)) {
                    from - draws.spread_to(from - range.low)
                } else {
                    from + draws.spread_to(range.high - from)
                }
            }
            Boundary => {
                let power = 1 << draws.below(range.magnitude().max(1).ilog2() as usize + 1);
                let power = if range.low < 0 && draws.one_in(2) { -power } else { power };
                let near = draws.pick(&[range.low, range.low, range.high, range.high, 0, power]);
                range.nearest(near + draws.pick(&[-1, 0, 0, 1]))
            }
            Lowest => range.low,
            Highest => range.high,
            EitherEnd => draws.pick(&[range.low, range.high]),
            NearHighest => range.high - draws.spread_to((range.count() - 1) / 8),
            Middle => range.low + range.count() / 2,
            Nearest(value) => range.nearest(value),
            Root => range.low + (range.count() - 1).isqrt(),
            Round { may_follow } => {
                let unit = 1 << (range.high / 2).clamp(1, 1024).ilog2();
                let multiple = unit * draws.pick(if may_follow { &[0, 1, 1, 2][..] } else { &[1] });
                range.nearest(multiple + i128::from(may_follow && draws.one_in(2)))
            }
            Mixed => draws.pick(&[Tiny(5), Uniform, Logarithmic, Boundary]).draw(draws, range),
        }
    }
}

impl ValuePattern {
    pub fn any(draws: &mut Draws) -> ValuePattern {
        let ordered = [Ascending, Descending, NearlyAscending, Alternating, Mountain, Consecutive];
        let repeating = [Equal, FewDistinct, Palindrome, Periodic, Runs, OneOutlier];
        let choices = [Unrelated, Unrelated, Skewed, draws.pick(&ordered), draws.pick(&repeating)];
        draws.pick(&choices)
    }

    pub fn fill(self, draws: &mut Draws, scale: ValueScale, range: Interval, values: &mut [i128]) {
        let count = values.len();
        // How many of the values are drawn. The others are copied from them.
        let fresh = match self {
            Equal | OneOutlier | Consecutive => 1,
            Alternating => 2,
            FewDistinct => 2 + draws.below(3),
            Periodic => 1 + draws.spread_to(count as i128 / 2) as usize,
            Palindrome => count.div_ceil(2),
            _ => count,
        };
        let fresh = fresh.min(count);
        values[..fresh].fill_with(|| scale.draw(draws, range));
        if self == Consecutive {
            values[0] = range.nearest(values[0].min(range.high + 1 - count as i128));
        } else if self == Alternating && scale == EitherEnd && count > 1 {
            values[1] = range.low + range.high - values[0];
        }
        for at in fresh..count {
            values[at] = match self {
                FewDistinct => values[draws.below(fresh)],
                Palindrome => values[count - 1 - at],
                Consecutive => range.low + (values[0] - range.low + at as i128) % range.count(),
                _ => values[at - fresh],
            };
        }
        match self {
            Runs => {
                let length = 2 + draws.spread_to(count as i128 / 2) as usize;
                (1..count)
                    .filter(|_| !draws.one_in(length))
                    .for_each(|at| values[at] = values[at - 1]);
            }
            Skewed => {
                let (usual, sixths) = (values[0], draws.pick(&[2, 2, 3, 5]));
                values.iter_mut().filter(|_| draws.below(6) < sixths).for_each(|it| *it = usual);
            }
            OneOutlier => {
                let at = [0, count - 1, draws.below(count)];
                values[draws.pick(&at)] = Mixed.draw(draws, range);
            }
            Ascending | Descending | NearlyAscending | Mountain => {
                values.sort_unstable();
                self.reorder(draws, values);
            }
            _ => {}
        }
    }

    /// The range must have room for them all.
    pub fn fill_distinct(
        self,
        draws: &mut Draws,
        scale: ValueScale,
        range: Interval,
        values: &mut [i128],
    ) {
        // Ascending values from a shorter range become distinct when each gains its index.
        let last = values.len() as i128 - 1;
        let shorter = Interval { low: range.low, high: range.high - last };
        let centred = if matches!(scale, Tiny(_)) && range.low < 0 { last / 2 } else { 0 };
        Ascending.fill(draws, scale, shorter, values);
        for (index, value) in (0..).zip(values.iter_mut()) {
            *value = shorter.nearest(*value - centred) + index;
        }
        self.reorder(draws, values);
    }

    /// Takes values that ascend.
    fn reorder(self, draws: &mut Draws, values: &mut [i128]) {
        let count = values.len();
        match self {
            Ascending | Consecutive => {}
            Descending => values.reverse(),
            NearlyAscending | OneOutlier => values.swap(draws.below(count), draws.below(count)),
            Periodic => values.rotate_left(draws.below(count)),
            Alternating => (1..count / 2).step_by(2).for_each(|at| values.swap(at, count - at)),
            Mountain => {
                let (up, down) = (values.iter().step_by(2), values.iter().skip(1).step_by(2).rev());
                let both: Vec<i128> = up.chain(down).copied().collect();
                values.copy_from_slice(&both);
            }
            _ => draws.shuffle(values),
        }
    }
}
