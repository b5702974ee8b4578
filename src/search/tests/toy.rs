//! A toy task: print the sum of some digits.

use std::time::Duration;

use crate::run::{Limits, Run};
use crate::task::{
    Enumeration, Inputs, Judge, Measure, Pretests, Shrinker, Task, Token, Verdict, judge,
};

pub const LIMITS: Limits = Limits { time: Duration::from_secs(1), memory_bytes: 1 << 20 };
const MOST_ENUMERABLE: u64 = 100_000;

/// The input is a number below `end`.
#[derive(Clone)]
pub struct DigitSum {
    pub end: u64,
}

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
