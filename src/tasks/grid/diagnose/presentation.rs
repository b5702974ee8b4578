//! Ways in which a program prints the number that a model predicts, but not as that token.

use num_bigint::BigInt;

use super::Model;
use crate::task::relations::{PRINTED_PRECISION, SPOILED_BITS, is_float_notation};
use crate::task::{Cause, Token, Tokens, token};
use crate::tasks::grid::Problem;
use crate::tasks::grid::causes;

/// Longer output is no phrase that a program always prints.
const MOST_PHRASE_TOKENS: usize = 64;

/// How an output compares with a prediction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resemblance {
    Same,
    /// The same, but for this cause.
    SameBut(Cause),
    Different,
}

pub fn compare(
    problem: &Problem,
    model: &Model,
    actual: &[Token],
    predicted: &Token,
    expected: &Token,
) -> Resemblance {
    // A wrong prediction is often a small number, which debugging output holds by chance. So it
    // counts only where an answer would be: at the end.
    let last = actual.len().saturating_sub(1);
    let candidates = if predicted == expected { actual } else { &actual[last..] };
    let cause = match actual {
        [token] if token == predicted => return Resemblance::Same,
        [_, _, ..] if phrase(actual).as_ref() == Some(predicted) => return Resemblance::Same,
        [token] if is_unreduced(problem, token, predicted) => {
            let is_modulus = problem.modulus().map(Token::from).as_ref() == Some(token);
            if is_modulus && model.has(Cause::ModulusPrinted) {
                Cause::ModulusPrinted
            } else {
                causes::NOT_REDUCED
            }
        }
        [token]
            if token == problem.no_path()
                && *predicted == Token::Integer(0)
                && *expected == Token::Integer(0)
                && model.has(causes::ZERO_REMAINDER_AS_UNREACHABLE) =>
        {
            causes::ZERO_REMAINDER_AS_UNREACHABLE
        }
        [token] if is_negative_remainder(problem, token, predicted) => Cause::NegativeModulo,
        [token] if is_float_of(problem, model, token, predicted) => Cause::FloatPrecision,
        _ if candidates
            .iter()
            .any(|token| token == predicted || is_among_words(token, predicted)) =>
        {
            Cause::ExtraOutput
        }
        _ => return Resemblance::Different,
    };
    Resemblance::SameBut(cause)
}

/// The cause that an output looks like. Where it then fits no prediction, it counts against that cause.
pub fn resembles(problem: &Problem, model: &Model, actual: &[Token]) -> Option<Cause> {
    match actual {
        [] => None,
        [token] if model.marker() == Some(token) => Some(causes::MARKER_PRINTED),
        [Token::Integer(0)] => Some(causes::ZERO_FOR_UNREACHABLE),
        [Token::Integer(..0)] => Some(Cause::NegativeModulo),
        [Token::Text(text)] if is_float_notation(text) => Some(Cause::FloatPrecision),
        [token] if above_remainders(problem, token).is_some() => Some(causes::NOT_REDUCED),
        [_] => None,
        _ => Some(Cause::ExtraOutput),
    }
}

/// A short output as one token, with spaces between its words.
pub fn phrase(output: &[Token]) -> Option<Token> {
    (1..=MOST_PHRASE_TOKENS)
        .contains(&output.len())
        .then(|| token::join(output).replace('\n', " ").into())
}

/// What stands between those two texts, if the output has both.
pub fn between(output: &[Token], (before, after): (&str, &str)) -> Option<Tokens> {
    let text = phrase(output)?.to_string();
    Some(token::split(text.strip_prefix(before)?.strip_suffix(after)?))
}

/// The number, if it is the modulus or more.
pub fn above_remainders(problem: &Problem, token: &Token) -> Option<BigInt> {
    let modulus = problem.modulus()?;
    let number = match token {
        Token::Integer(number) => BigInt::from(*number),
        Token::Text(text) if text.starts_with(['0', '+']) || text.contains('_') => return None,
        Token::Text(text) => text.parse().ok()?,
    };
    (number >= modulus.into()).then_some(number)
}

fn is_unreduced(problem: &Problem, actual: &Token, predicted: &Token) -> bool {
    let (Some(modulus), Token::Integer(predicted)) = (problem.modulus(), predicted) else {
        return false;
    };
    above_remainders(problem, actual).is_some_and(|number| number % modulus == (*predicted).into())
}

fn is_negative_remainder(problem: &Problem, actual: &Token, predicted: &Token) -> bool {
    let (Token::Integer(actual @ ..0), Token::Integer(predicted @ 0..)) = (actual, predicted)
    else {
        return false;
    };
    problem.modulus() == Some(predicted.abs_diff(*actual))
}

/// Words with no space between run into the answer: `answer=6`, or `共有6条路径`.
fn is_among_words(actual: &Token, predicted: &Token) -> bool {
    let Token::Text(text) = actual else { return false };
    let is_word = |letter: char| !letter.is_ascii() && !letter.is_numeric();
    let answer = predicted.to_string();
    text.match_indices(&answer).any(|(at, _)| {
        let (before, after) = (text[..at].chars().last(), text[at + answer.len()..].chars().next());
        before.is_none_or(|last| ":=>?".contains(last) || is_word(last))
            && after.is_none_or(is_word)
    })
}

fn is_float_of(problem: &Problem, model: &Model, actual: &Token, predicted: &Token) -> bool {
    let notation = matches!(actual, Token::Text(text) if is_float_notation(text));
    let bits = model.float_bits().filter(|_| problem.modulus().is_none());
    if !notation && bits.is_none() {
        return false;
    }
    let text = actual.to_string();
    let (Ok(value), Ok(wanted)) = (text.parse::<f64>(), predicted.to_string().parse::<f64>())
    else {
        return false;
    };
    let within = |tolerance: f64| (value - wanted).abs() <= wanted * tolerance;
    match (bits, text.parse::<BigInt>()) {
        (Some(bits), Ok(number)) => {
            let significant = number.bits() - number.trailing_zeros().unwrap_or(0);
            let tolerance = 2f64.powi(SPOILED_BITS - bits.min(f64::MANTISSA_DIGITS) as i32);
            number.bits() > bits.into() && significant <= bits.into() && within(tolerance)
        }
        _ => notation && within(PRINTED_PRECISION),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_found_among_words_but_not_among_digits() {
        let holds = |text| is_among_words(&crate::task::token::split(text)[0], &Token::Integer(6));
        assert!(["answer=6", "共有6条路径", "6条", "路径：6"].into_iter().all(holds));
        assert!(!["共有16条", "共有61条", "6.5", "x6", "=6e9"].into_iter().any(holds));
    }
}
