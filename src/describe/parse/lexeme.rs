//! Splits a description into numbers, names and signs, however a statement spelled them.

use std::ops::Range;

use winnow::Parser;
use winnow::ascii::{alpha1, digit1};
use winnow::combinator::{alt, delimited, opt, peek, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_till, take_while};

use crate::support::text::{half_width, plain_spaces_and_digits};

/// The smallest piece of a description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lexeme {
    /// Digits, and the power of ten that they are multiplied by. `None` has too many digits.
    Number(Option<i128>, i32),
    Name(String),
    Quoted(String),
    /// In its ASCII spelling. A line break is `;`.
    Sign(&'static str),
    Stray,
    End,
}

/// A lexeme, and where the text has it.
pub type Placed = (Lexeme, Range<usize>);

/// Each sign, and its other spellings. The empty sign is ignored.
const SIGNS: [(&str, &str); 38] = [
    ("<=", r"≤ ≦ ⩽ \le \leq \leqq \leqslant"),
    (">=", r"≥ ≧ ⩾ \ge \geq \geqq \geqslant"),
    ("!=", r"≠ \ne \neq"),
    ("==", "="),
    ("<", r"\lt"),
    (">", r"\gt"),
    ("^", "**"),
    ("*", r"× · ⋅ ∗ \times \cdot"),
    ("+", ""),
    ("-", "− –"),
    ("/", r"÷ \div"),
    ("%", r"\% \bmod \mod"),
    ("|", r"∣ \| \vert \lvert \rvert \mid"),
    (",", "、"),
    (";", "\n"),
    ("and", r"&& 且 ∧ \land \wedge"),
    ("or", r"∨ \lor \vee"),
    ("not", r"¬ \neg \lnot"),
    ("not in", r"∉ \notin"),
    ("..", r"~ ∼ \sim"),
    ("…", r"⋯ \dots \ldots \cdots"),
    ("_", ""),
    (":", ""),
    (".", "。"),
    ("(", ""),
    (")", ""),
    ("⌊", r"\lfloor"),
    ("⌋", r"\rfloor"),
    ("⌈", r"\lceil"),
    ("⌉", r"\rceil"),
    ("[", ""),
    ("]", ""),
    ("{", r"\{ \lbrace"),
    ("}", r"\} \rbrace"),
    ("sum", r"∑ Σ \sum"),
    ("frac", r"\frac \dfrac"),
    ("in", r"∈ \in"),
    ("", r"$ ` \left \right \, \; \! \( \) \quad \displaystyle \textstyle \limits"),
];

/// The text with one spelling for spaces, digits, quotes and raised or lowered characters.
pub fn normalise(text: &str) -> String {
    let (mut plain, mut was_raised) = (String::new(), false);
    for letter in plain_spaces_and_digits(text.replace("\r\n", "\n")).chars().map(half_width) {
        let raised = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == letter);
        match (letter, raised) {
            (_, Some(digit)) => plain += &format!("{}{digit}", if was_raised { "" } else { "^" }),
            ('ᵢ', _) => plain += "_i",
            ('ⱼ', _) => plain += "_j",
            ('₀'..='₉', _) => plain += &format!("_{}", u32::from(letter) - u32::from('₀')),
            ('“' | '”', _) => plain.push('"'),
            ('\t', _) => plain.push(' '),
            ('\r' | '\n', _) => plain.push('\n'),
            _ => plain.push(if letter.is_control() { '\u{fffd}' } else { letter }),
        }
        was_raised = raised.is_some();
    }
    plain.trim_end().to_owned()
}

impl Lexeme {
    pub fn is_comparison(&self) -> bool {
        matches!(self, Lexeme::Sign("<" | "<=" | ">" | ">=" | "==" | "!="))
    }

    /// How much deeper in brackets the next lexeme is.
    pub fn nesting(&self) -> i32 {
        match self {
            Lexeme::Sign("(" | "[" | "{" | "⌊" | "⌈") => 1,
            Lexeme::Sign(")" | "]" | "}" | "⌋" | "⌉") => -1,
            _ => 0,
        }
    }

    /// A word of logic, which is a name where `reads` has one like it.
    pub fn is_keyword(&self, word: &str) -> bool {
        match self {
            Lexeme::Name(name) => name.eq_ignore_ascii_case(word),
            other => matches!(other, Lexeme::Sign(sign) if *sign == word),
        }
    }

    pub fn is_logic(&self) -> bool {
        ["if", "then", "or", "not", "for"].into_iter().any(|word| self.is_keyword(word))
    }
}

/// Each lexeme with its place. The last is [`Lexeme::End`].
pub fn split(text: &str) -> Vec<Placed> {
    let (mut lexemes, mut rest) = (Vec::new(), text);
    loop {
        rest = rest.trim_start_matches(' ');
        let start = text.len() - rest.len();
        match alt((number, name, quoted, sign, any.value(Lexeme::Stray))).parse_next(&mut rest) {
            Ok(Lexeme::Sign("")) => {}
            Ok(lexeme) => lexemes.push((lexeme, start..text.len() - rest.len())),
            Err(EmptyError) => break,
        }
    }
    lexemes.push((Lexeme::End, text.len()..text.len() + 1));
    lexemes
}

fn number(text: &mut &str) -> Result<Lexeme, EmptyError> {
    // A plain comma may end a condition, but the next one cannot start with a needless zero.
    let comma = alt((r"\,", "{,}", terminated(",", peek('0'))));
    let thousands = repeat(0.., (comma, take_while(3, '0'..='9'))).map(|()| ());
    let exponent = preceded(one_of(['e', 'E']), (opt(one_of(['+', '-'])), digit1).take());
    let (whole, fraction, exponent): (&str, Option<&str>, Option<&str>) =
        ((digit1, thousands).take(), opt(preceded('.', digit1)), opt(exponent)).parse_next(text)?;
    let fraction = fraction.unwrap_or_default();
    let digits: String =
        whole.chars().chain(fraction.chars()).filter(char::is_ascii_digit).collect();
    let exponent = exponent.map_or(0, |digits| digits.parse().unwrap_or(i16::MAX));
    Ok(Lexeme::Number(digits.parse().ok(), i32::from(exponent) - fraction.len() as i32))
}

fn name(text: &mut &str) -> Result<Lexeme, EmptyError> {
    let plain = (alpha1, take_while(0.., ('a'..='z', 'A'..='Z', '0'..='9', '_'))).take();
    let function = preceded('\\', alpha1.verify(|name: &str| ["min", "max"].contains(&name)));
    let name = alt((plain, function)).parse_next(text)?;
    Ok(match name {
        "in" => Lexeme::Sign("in"),
        "and" => Lexeme::Sign("and"),
        _ => Lexeme::Name(name.to_owned()),
    })
}

fn quoted(text: &mut &str) -> Result<Lexeme, EmptyError> {
    let within = |mark: char| delimited(mark, take_till(0.., [mark, '\n']), mark);
    alt((within('"'), within('\''))).map(|it: &str| Lexeme::Quoted(it.to_owned())).parse_next(text)
}

fn sign(text: &mut &str) -> Result<Lexeme, EmptyError> {
    let longest = alt((('\\', alpha1).take(), (any, any).take()));
    let known = |spelling: &str| {
        let is_it = |(sign, others): &&(&str, &str)| {
            *sign == spelling || others.split(' ').any(|other| other == spelling)
        };
        let is_space = spelling == r"\ ";
        SIGNS.iter().find(is_it).map(|it| it.0).or(is_space.then_some("")).map(Lexeme::Sign)
    };
    alt((longest.verify_map(known), any.take().verify_map(known))).parse_next(text)
}
