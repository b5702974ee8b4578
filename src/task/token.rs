//! Output as the words between its white space.

use std::fmt;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// `Integer` holds exactly the tokens that are an `i64` in its plain spelling, so equal tokens
/// are equal text, and the usual answer needs no allocation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Token {
    Integer(i64),
    Text(Box<str>),
}

/// An output or an answer.
pub type Tokens = SmallVec<[Token; 1]>;

impl Token {
    pub fn parse(text: &str) -> Token {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let plain = text == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
        match text.parse() {
            Ok(number) if plain => Token::Integer(number),
            _ => Token::Text(text.into()),
        }
    }
}

impl From<u64> for Token {
    #[inline]
    fn from(number: u64) -> Token {
        i64::try_from(number)
            .map_or_else(|_| Token::Text(number.to_string().into()), Token::Integer)
    }
}

impl From<String> for Token {
    fn from(text: String) -> Token {
        Token::parse(&text)
    }
}

impl From<Token> for String {
    fn from(token: Token) -> String {
        token.to_string()
    }
}

impl fmt::Display for Token {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Token::Integer(number) => number.fmt(out),
            Token::Text(text) => text.fmt(out),
        }
    }
}

/// A vertical tab is space to `scanf`, but not to `is_ascii_whitespace`.
fn is_space(letter: char) -> bool {
    letter.is_ascii_whitespace() || letter == '\x0b'
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

pub fn trim_end(text: &str) -> &str {
    text.trim_end_matches(is_space)
}

pub fn split(text: &str) -> Tokens {
    words(text).map(Token::parse).collect()
}

/// One token a line, with no final line break.
pub fn join(tokens: &[Token]) -> String {
    tokens.iter().map(Token::to_string).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_does_not_matter_and_spelling_does() {
        assert_eq!(split(" 6\r\n-1\t0\x0b")[..], [6, -1, 0].map(Token::Integer));
        for odd in ["06", "+6", "-0", "6.0", "9223372036854775808"] {
            assert_eq!(Token::parse(odd), Token::Text(odd.into()));
        }
        assert_eq!(Token::from(u64::MAX), Token::parse("18446744073709551615"));
        assert_eq!(join(&split("1 x")), "1\nx");
    }
}
