//! Relations between the numbers of the right outputs and those that were printed in their places.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{LEAST_FAILURES, Outputs, Relation, WrongOutput};
use crate::task::{Cause, Message};

pub const USUAL_MODULI: [i128; 6] =
    [1_000_000_007, 998_244_353, 1_000_000_009, 100_003, 1_000_003, 10_007];
/// Smaller numbers, such as 0 and -1, are printed for many reasons.
const LEAST_TELLING: i128 = 1000;
/// An overflow on the way spoils some answers beyond recognition.
const HITS_PER_MISS: usize = 4;
/// The greatest common divisor of so many differences is the modulus, and no multiple of it.
const DIFFERENCES_FOR_MODULUS: usize = 12;
/// A count that two remainders agree on is this much smaller than one that they fit by chance.
const BELOW_CHANCE: i128 = 100_000;
/// Six digits, as C++ streams print a floating-point number by default, and a little slack.
pub const PRINTED_PRECISION: f64 = 1e-5;
/// How many of a significand's last bits rounding errors may have spoiled.
pub const SPOILED_BITS: i32 = 10;

/// A value of the right output, and the other one that was printed in its place.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pair<V> {
    right: V,
    given: V,
}

/// For each wrong output, its values that differ. `None` where some are no integers, or are missing.
type Differences = [Option<Vec<Pair<BigInt>>>];

pub fn is_float_notation(text: &str) -> bool {
    text.contains(['.', 'e', 'E']) && text.parse::<f64>().is_ok()
}

pub fn relation(outputs: &Outputs) -> Option<Relation> {
    let integers = |wrong| {
        let parse = |pair: Pair<&str>| {
            Some(Pair { right: pair.right.parse().ok()?, given: pair.given.parse().ok()? })
        };
        differing(wrong)?.into_iter().map(parse).collect()
    };
    let differences: Vec<Option<Vec<_>>> = outputs.wrong.iter().map(integers).collect();
    let overflows = [(32, Cause::Overflow32), (64, Cause::Overflow64)].into_iter().rev();
    let overflow = overflows.filter_map(|(bits, cause)| overflow(&differences, bits, cause)).next();
    overflow.or_else(|| printed_as_float(outputs)).or_else(|| {
        let shown = differences[0].clone()?;
        let pairs = differences.into_iter().collect::<Option<Vec<_>>>()?.concat();
        let pairs = pairs.into_iter().unique().collect_vec();
        let (cause, message) = unreduced(outputs, &pairs)
            .or_else(|| other_modulus(outputs, &shown, &pairs))
            .or_else(|| rounded(&pairs))
            .or_else(|| offset(outputs, &pairs))?;
        Some(outputs.of_all(cause, message))
    })
}

/// A function's array is taken apart too.
fn values(text: &str) -> impl Iterator<Item = &str> {
    let is_between = |letter: char| letter.is_whitespace() || "[],".contains(letter);
    text.split(is_between).filter(|value| !value.is_empty())
}

fn differing<'a>(wrong: &WrongOutput<'a>) -> Option<Vec<Pair<&'a str>>> {
    (values(wrong.expected).count() == values(wrong.printed).count()).then_some(())?;
    let pairs = values(wrong.expected).zip(values(wrong.printed));
    let pairs = pairs.filter(|(right, given)| right != given);
    let pairs = pairs.map(|(right, given)| Pair { right, given }).collect_vec();
    (!pairs.is_empty()).then_some(pairs)
}

impl Pair<BigInt> {
    fn difference(&self) -> BigInt {
        &self.given - &self.right
    }

    fn is_congruent(&self, modulus: &BigInt) -> bool {
        self.right != self.given && self.difference().is_multiple_of(modulus)
    }
}

fn overflow(differences: &Differences, bits: u32, cause: Cause) -> Option<Relation> {
    let range = BigInt::from(1) << bits;
    let fits = |value: &BigInt| value.bits() < bits.into();
    let wraps = |pair: &Pair<BigInt>| pair.is_congruent(&range);
    let is_cut = |pair: &Pair<BigInt>| wraps(pair) || (!fits(&pair.right) && fits(&pair.given));
    let count = |holds: &dyn Fn(&Pair<BigInt>) -> bool| {
        differences.iter().flatten().filter(|pairs| pairs.iter().all(holds)).count()
    };
    let wrapped = differences.iter().flatten().flatten().filter(|pair| wraps(pair));
    let telling =
        wrapped.map(|pair| &pair.given).filter(|given| given.abs() > LEAST_TELLING.into());
    let failing = count(&is_cut);
    let holds = differences[0].as_ref()?.iter().all(is_cut)
        && telling.unique().count() >= 2
        && (differences.len() - failing) * HITS_PER_MISS <= failing;
    holds.then_some(Relation { cause, message: Message::WrapsAround { bits }, failing })
}

fn printed_as_float(outputs: &Outputs) -> Option<Relation> {
    let is_rounded = |pair: &Pair<&str>| {
        let Some((right, given)) =
            pair.right.parse::<f64>().ok().zip(pair.given.parse::<f64>().ok())
        else {
            return false;
        };
        // Two spellings of one fraction call for a tolerance, and for no change to the program.
        pair.right.parse::<BigInt>().is_ok()
            && is_float_notation(pair.given)
            && (right - given).abs() <= right.abs() * PRINTED_PRECISION
    };
    let pairs = outputs.wrong.iter().map(differing).collect::<Option<Vec<_>>>()?.concat();
    pairs.iter().all(is_rounded).then(|| {
        let (right, given) = (pairs[0].right.to_owned(), pairs[0].given.to_owned());
        outputs.of_all(Cause::FloatPrecision, Message::PrintsFloat { right, given })
    })
}

/// The greatest integer of any right output.
fn greatest_answer(outputs: &Outputs) -> Option<BigInt> {
    let answers = outputs.wrong.iter().map(|wrong| wrong.expected).chain(outputs.right.clone());
    answers.flat_map(values).filter_map(|value| value.parse().ok()).max()
}

/// The right remainder, plus or minus a multiple of the modulus.
fn unreduced(outputs: &Outputs, pairs: &[Pair<BigInt>]) -> Option<(Cause, Message)> {
    let sizes = pairs.iter().map(|pair| pair.difference().abs()).unique().collect_vec();
    let divisor = sizes.iter().fold(BigInt::zero(), |divisor, size| divisor.gcd(size));
    let greatest = greatest_answer(outputs)?;
    // Answers that reach past half of it show that it is no multiple of the modulus, too.
    let is_reached = pairs.len() >= LEAST_FAILURES && &greatest * 2 > divisor;
    let is_shown = is_reached || sizes.len() >= DIFFERENCES_FOR_MODULUS;
    let inferred = (is_shown && divisor >= LEAST_TELLING.into()).then(|| divisor.clone());
    let is_modulus = |modulus: &BigInt| {
        !divisor.is_zero() && divisor.is_multiple_of(modulus) && *modulus > greatest
    };
    let modulus = USUAL_MODULI.map(BigInt::from).into_iter().chain(inferred).find(is_modulus)?;
    pairs.iter().all(|pair| !pair.right.is_negative()).then_some(())?;
    let is_modulus_printed = pairs.iter().all(|pair| pair.given == modulus);
    let negatives = pairs.iter().filter(|pair| pair.given.is_negative()).count();
    let modulus = modulus.to_string();
    Some(match negatives {
        0 if is_modulus_printed => (Cause::ModulusPrinted, Message::PrintsModulus { modulus }),
        _ if negatives == pairs.len() => (Cause::NegativeModulo, Message::BelowZero { modulus }),
        _ => (Cause::MissingModulo, Message::Unreduced { modulus }),
    })
}

/// Remainders by a number in the source, where the answers have another modulus or none.
fn other_modulus(
    outputs: &Outputs,
    shown: &[Pair<BigInt>],
    pairs: &[Pair<BigInt>],
) -> Option<(Cause, Message)> {
    let greatest = greatest_answer(outputs)?;
    let is_asked = |used: &BigInt, asked: i128| {
        let asked = BigInt::from(asked);
        let common = asked.extended_gcd(used);
        // The count that leaves both remainders is `right + asked * steps`.
        let is_small_count = |pair: &Pair<BigInt>| {
            let steps = (pair.difference() * &common.x).mod_floor(used);
            steps * BELOW_CHANCE < *used
        };
        common.gcd == 1.into()
            && (&asked - used).abs() > LEAST_TELLING.into()
            && (&asked / 2..asked.clone()).contains(&greatest)
            && shown.iter().all(is_small_count)
            && pairs.iter().filter(|pair| is_small_count(pair)).count() >= 3
    };
    let is_used = |&&used: &&i128| {
        let used = BigInt::from(used);
        let mut asked = USUAL_MODULI.into_iter().filter(|asked| !outputs.constants.contains(asked));
        let is_needless = || {
            pairs.iter().all(|pair| pair.is_congruent(&used))
                && pairs.iter().map(|pair| &pair.given).unique().count() >= 3
        };
        pairs.iter().all(|pair| pair.given.abs() < used)
            && (is_needless() || asked.any(|asked| is_asked(&used, asked)))
    };
    let used = outputs.constants.iter().filter(|&&used| used >= LEAST_TELLING).find(is_used)?;
    Some((Cause::WrongModulus, Message::OtherModulus { modulus: used.to_string() }))
}

/// Long integers whose last digits are those of a floating-point number.
fn rounded(pairs: &[Pair<BigInt>]) -> Option<(Cause, Message)> {
    let is_kept_in = |bits: &u32| {
        let tolerance = 2f64.powi(SPOILED_BITS - *bits as i32).min(PRINTED_PRECISION);
        let size = |value: &BigInt| value.abs().to_f64().unwrap_or(f64::INFINITY);
        let is_close = |pair: &Pair<BigInt>| {
            size(&pair.difference()) <= (size(&pair.right) * tolerance).max(1.0)
        };
        // Each of these ends in four zero bits or more, which one number in 16 does by chance.
        let long = pairs.iter().filter(|pair| pair.given.bits() >= u64::from(bits + 4));
        let long = long.map(|pair| &pair.given).unique().collect_vec();
        let is_float = |value: &&&BigInt| {
            value.bits() - value.trailing_zeros().unwrap_or(0) <= u64::from(*bits)
        };
        // A bound that is itself a float, or a 1 added afterwards, leaves a few that are none.
        let floats = long.iter().filter(is_float).count();
        pairs.iter().all(is_close)
            && pairs.iter().map(Pair::difference).unique().count() >= 3
            && floats >= 4
            && (long.len() - floats) * HITS_PER_MISS <= floats
    };
    let bits = [f32::MANTISSA_DIGITS, f64::MANTISSA_DIGITS].into_iter().find(is_kept_in)?;
    Some((Cause::FloatPrecision, Message::LosesDigits { bits }))
}

fn offset(outputs: &Outputs, pairs: &[Pair<BigInt>]) -> Option<(Cause, Message)> {
    let by = pairs.iter().map(Pair::difference).all_equal_value().ok()?;
    let amount = by.abs().to_string();
    let message = if by.is_negative() {
        Message::TooSmallBy { amount }
    } else {
        Message::TooLargeBy { amount }
    };
    // A large difference is more likely a modulus, or a stand-in for infinity.
    (!by.is_zero()
        && by.abs() < LEAST_TELLING.into()
        && outputs.wrong.len().min(pairs.len()) >= LEAST_FAILURES)
        .then_some((Cause::OffByConstant, message))
}
