//! A toy task: print the sum of some digits.

use std::time::Duration;

use crate::run::{Limits, Run};
use crate::task::{
    CostClassSource, Enumeration, Inputs, Judge, Measure, Pretests, Recipes, Shaped, Share,
    Shrinker, Task, Token, Verdict, judge,
};

pub const LIMITS: Limits = Limits { time: Duration::from_secs(1), memory_bytes: 1 << 20 };
const MOST_ENUMERABLE: u64 = 100_000;

/// The input is a number below `end`.
#[derive(Clone)]
pub struct DigitSum {
    pub end: u64,
}

/// Its inputs are built from a size, in the thousands, and a recipe, in the last three digits.
pub const WITH_RECIPES: DigitSum = DigitSum { end: 2_000_000_000 };
pub const FULL_SIZE: u64 = 1_000_000;

pub fn digit_sum(number: u64) -> u64 {
    number.to_string().bytes().map(|digit| u64::from(digit - b'0')).sum()
}

impl Task for DigitSum {
    type Model = ();
    type Map = ();
    type Spread = ();
}

impl Judge for DigitSum {
    fn limits(&self) -> Limits {
        LIMITS
    }

    fn judge(&self, case: &u64, run: &Run) -> anyhow::Result<Verdict> {
        Ok(judge::run([Token::from(digit_sum(*case))].into(), run, crate::task::Compare::TOKENS))
    }

    fn verify(&self, _: &u64, _: bool) -> anyhow::Result<bool> {
        Ok(true)
    }
}

impl Inputs for DigitSum {
    type Case = u64;

    fn pretests(&self, first: &[u64], _: bool) -> impl Pretests<u64> {
        [first, &[0, 9, self.end - 1]].concat()
    }

    fn in_order(&self) -> impl Enumeration<u64> {
        self.clone()
    }

    fn recipes(&self) -> Option<&dyn Recipes<u64>> {
        (self.end == WITH_RECIPES.end).then_some(self)
    }

    fn tiny(&self) -> impl Enumeration<u64> {
        DigitSum { end: 10 }
    }

    fn growing(&self) -> Vec<Vec<u64>> {
        vec![(0..19).map(|zeros| 10u64.pow(zeros)).take_while(|&it| it < self.end).collect()]
    }

    fn random(&self, seed: u64, index: u64) -> anyhow::Result<u64> {
        Ok((seed ^ index).wrapping_mul(0x2545_f491_4f6c_dd1d) % self.end)
    }

    fn write(&self, case: &u64, input: &mut String) {
        *input += &case.to_string();
    }

    fn measure(&self, case: &u64) -> Measure {
        let digits = case.to_string().len() as u32;
        Measure { items: digits.into(), size: digits }
    }

    fn cost_class(&self, case: &u64) -> u32 {
        self.measure(case).size
    }

    fn reduce(&self, shrinker: &mut Shrinker<u64>) {
        for step in (0..64).rev().map(|bits| 1 << bits) {
            while shrinker.best >= step && shrinker.try_case(shrinker.best - step) {}
        }
    }
}

impl Enumeration<u64> for DigitSum {
    fn len(&self) -> u64 {
        self.end.min(MOST_ENUMERABLE)
    }

    fn case(&self, index: u64) -> u64 {
        index
    }

    fn is_complete(&self) -> bool {
        self.end <= MOST_ENUMERABLE
    }
}

impl Pretests<u64> for Vec<u64> {
    fn len(&self) -> u64 {
        Vec::len(self) as u64
    }

    fn case(&self, index: u64) -> anyhow::Result<u64> {
        Ok(self[index as usize])
    }

    fn is_cheap(&self, _: u64) -> bool {
        true
    }

    fn most_telling(&self, most: usize) -> Vec<u64> {
        (0..Pretests::len(self)).take(most).collect()
    }
}

impl Recipes<u64> for DigitSum {
    fn cheap_random(&self, _: u64, index: u64) -> anyhow::Result<u64> {
        Ok(index % 1000)
    }

    fn costly_sources(&self, _: u64) -> Vec<CostClassSource<'_, u64>> {
        let case = Box::new(|index| Ok(self.end - 2 - index));
        let share = Share { time: 40, cases: 10 };
        vec![CostClassSource {
            share,
            length: 1000,
            thorough_stride: u64::MAX,
            is_large: true,
            case,
        }]
    }

    fn start_count(&self) -> u64 {
        3
    }

    fn start(&self, index: u64, size: u64) -> Option<u64> {
        self.resized(&(10 * index), size)
    }

    fn mutated(&self, case: &u64, _: u64, index: u64, size: u64) -> Option<u64> {
        self.resized(&(case % 1000 + 10 * (index % 9)).saturating_sub(40).min(999), size)
    }

    fn resized(&self, case: &u64, size: u64) -> Option<u64> {
        Some(size.min(FULL_SIZE) * 1000 + case % 1000)
    }

    fn growing_like(&self, _: &u64) -> Vec<u64> {
        Vec::new()
    }

    fn shape_of(&self, _: &u64) -> Option<Shaped<u64>> {
        None
    }

    fn stand_ins(&self, _: &u64) -> anyhow::Result<Vec<u64>> {
        Ok(Vec::new())
    }
}
