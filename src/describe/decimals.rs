//! Fractions. Each is kept as a whole number of its last digit's unit.

use std::borrow::Cow;

/// A value must fit in 64 bits with all its digits.
pub const MOST_DECIMALS: u32 = 18;

/// How many digits follow a number's point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decimals {
    pub places: u32,
    /// Zeros at the end are written too.
    pub is_exact: bool,
}

impl Decimals {
    /// The value that stands for 1.
    pub fn unit(self) -> i128 {
        10i128.pow(self.places)
    }

    pub fn write(self, value: i128) -> String {
        let (sign, unit) = (if value < 0 { "-" } else { "" }, self.unit());
        let fraction = format!("{:01$}", value.abs() % unit, self.places as usize);
        let is_whole = self.places == 0 || !self.is_exact;
        let fraction = if is_whole { fraction.trim_end_matches('0') } else { &fraction };
        let point = if fraction.is_empty() { "" } else { "." };
        format!("{sign}{}{point}{fraction}", value.abs() / unit)
    }

    /// `None` for a text that is no number, or has other decimals.
    pub fn read(self, text: &str) -> Option<i128> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let missing = (self.places as usize).checked_sub(fraction.len())?;
        let is_well_formed = whole.ends_with(|last: char| last.is_ascii_digit())
            && !text.ends_with('.')
            && (missing == 0 || !self.is_exact);
        let digits = match self.places {
            0 => Cow::Borrowed(whole),
            _ => [whole, fraction, &"0".repeat(missing)].concat().into(),
        };
        digits.parse().ok().filter(|_| is_well_formed)
    }

    /// The condition that says so.
    pub fn condition(self, name: &str) -> String {
        format!("decimals({name}) {} {}", if self.is_exact { "==" } else { "<=" }, self.places)
    }
}
