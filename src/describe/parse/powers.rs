//! Finds powers that copying has flattened, as it turns 10⁵ into `105`.

use std::ops::Range;

use super::lexeme::Lexeme::{Number, Sign};
use super::lexeme::Placed;

/// The powers of two that statements use as bounds by themselves.
const USUAL_BITS: [i128; 10] = [15, 16, 20, 30, 31, 32, 60, 62, 63, 64];

/// A number that may stand for a power.
pub struct FlattenedPower {
    pub number: i128,
    pub power: String,
    pub place: Range<usize>,
}

/// The first such number. `105e0` is none: only bare digits can come of copying.
pub fn find(text: &str, lexemes: &[Placed]) -> Option<FlattenedPower> {
    lexemes.iter().enumerate().find_map(|(at, (lexeme, place))| {
        let Number(Some(number), 0) = *lexeme else { return None };
        let mut around = lexemes[at.saturating_sub(1)..=at + 1].iter();
        if text[place.clone()] != number.to_string() || around.any(|near| near.0 == Sign("^")) {
            return None;
        }
        let is_less_one =
            matches!(lexemes[at + 1..], [(Sign("-"), _), (Number(Some(1), 0), _), ..]);
        let power = match number {
            102..=109 => format!("10^{}", number - 100),
            1010..=1019 => format!("10^{}", number - 1000),
            210..=264 if is_less_one || USUAL_BITS.contains(&(number - 200)) => {
                format!("2^{}", number - 200)
            }
            _ => return None,
        };
        Some(FlattenedPower { number, power, place: place.clone() })
    })
}
