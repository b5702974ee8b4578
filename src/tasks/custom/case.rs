//! One input of a user's problem, with its answer once that is known.

use std::sync::{Arc, OnceLock};

use derive_where::derive_where;

use super::message::CustomError;
use crate::describe::{Description, Input};

/// An input. Copies share one answer, so that every run of a case is judged alike.
#[derive(Clone)]
#[derive_where(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CustomCase {
    pub(super) content: Arc<Content>,
    #[derive_where(skip)]
    pub(super) patience: Patience,
    #[derive_where(skip)]
    pub(super) learned: Arc<Learned>,
}

/// What an input is made of. The lesser of two is the smaller input.
#[derive_where(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Content {
    Described(Input, #[derive_where(skip)] Description),
    /// Nothing says what is legal, so only its length is known.
    Text {
        length: usize,
        text: String,
    },
    /// Two or more calls of a function, in one process.
    Calls {
        count: usize,
        size: usize,
        calls: Vec<CustomCase>,
    },
}

/// What has been worked out of a case.
#[derive(Default)]
pub struct Learned {
    /// Holds `None` where the reference was not asked, or did not finish.
    pub answer: OnceLock<Option<Arc<str>>>,
    pub tests: OnceLock<Vec<Input>>,
    /// Why the generator gave no input. It is reported when the case is about to run.
    pub trouble: OnceLock<CustomError>,
}

/// How much of the reference's time a case is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// Only if the reference has finished a case as large.
    Least,
    /// One random case among many: only while slow ones have taken little of the time.
    Little,
    /// Unless the reference has not finished a smaller case.
    Usual,
    /// The user asked about this very input.
    Full,
}

impl CustomCase {
    pub(super) fn new(content: Content) -> CustomCase {
        CustomCase { content: content.into(), patience: Patience::Usual, learned: Arc::default() }
    }

    pub(super) fn of_text(text: String) -> CustomCase {
        CustomCase::new(Content::Text { length: text.len(), text })
    }

    /// The same input, with no answer yet.
    pub fn with(&self, patience: Patience) -> CustomCase {
        CustomCase { content: self.content.clone(), patience, learned: Arc::default() }
    }

    pub fn described(&self) -> Option<&Input> {
        match &*self.content {
            Content::Described(input, _) => Some(input),
            _ => None,
        }
    }

    /// Its numbers and characters, or the words of a text.
    pub fn size(&self) -> usize {
        match &*self.content {
            Content::Described(input, _) => input.size(),
            Content::Text { text, .. } => text.split_ascii_whitespace().count(),
            Content::Calls { size, .. } => *size,
        }
    }

    pub fn write(&self, to: &mut String) {
        match &*self.content {
            Content::Described(input, description) => description.write(input, to),
            Content::Text { text, .. } => to.push_str(text),
            Content::Calls { calls, .. } => calls.iter().for_each(|call| call.write(to)),
        }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text);
        text
    }

    pub fn answer(&self) -> Option<&Arc<str>> {
        self.learned.answer.get()?.as_ref()
    }
}

impl Description {
    pub(super) fn case(&self, input: Input) -> CustomCase {
        CustomCase::new(Content::Described(input, self.clone()))
    }
}
