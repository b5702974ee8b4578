//! The files that a judge wants a program to use.

use crate::support::text::excerpt;
use crate::wording::{Lang, say};

const STANDARD: &str = "standard";
const MOST_NAME_BYTES: usize = 100;

/// Where the judge wants a program to read and write.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub enum Io {
    /// It is not known, so the standard streams and any relative path will do.
    #[default]
    Either,
    Standard,
    /// `NAME.in` and `NAME.out`.
    Named(String),
}

/// A text that names no files of a judge's.
#[derive(Debug, thiserror::Error)]
#[error("{}", say!(Lang::current(), "bad-io", name = excerpt(&self.0, 60)))]
pub struct BadIo(String);

impl TryFrom<String> for Io {
    type Error = BadIo;

    fn try_from(text: String) -> Result<Io, BadIo> {
        let name = [".in", ".out"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(&text);
        let is_plain = |letter: char| letter.is_alphanumeric() || "_-+".contains(letter);
        match name {
            STANDARD => Ok(Io::Standard),
            _ if (1..=MOST_NAME_BYTES).contains(&name.len()) && name.chars().all(is_plain) => {
                Ok(Io::Named(name.to_owned()))
            }
            _ => Err(BadIo(text)),
        }
    }
}

impl Io {
    /// The value of `--io` that asks for this.
    pub fn name(&self) -> Option<&str> {
        match self {
            Io::Either => None,
            Io::Standard => Some(STANDARD),
            Io::Named(name) => Some(name),
        }
    }

    pub fn flag(&self) -> Option<String> {
        self.name().map(|name| format!("--io={name}"))
    }

    pub fn input_file(&self) -> Option<String> {
        if let Io::Named(name) = self { Some(format!("{name}.in")) } else { None }
    }

    pub fn output_file(&self) -> Option<String> {
        if let Io::Named(name) = self { Some(format!("{name}.out")) } else { None }
    }
}
