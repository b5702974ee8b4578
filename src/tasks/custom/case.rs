//! One input of a user's problem, with its answer once that is known.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use derive_where::derive_where;

use super::file::CustomDefinition;
use super::mark::Mark;
use crate::describe::{Description, Input, Recipe};
use crate::support::text::decode;
use crate::task::token;

/// An input. Copies share one answer, so that every run of a case is judged alike.
#[derive(Clone)]
#[derive_where(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CustomCase {
    pub(super) content: Arc<Content>,
    #[derive_where(skip)]
    pub(super) patience: Patience,
    #[derive_where(skip)]
    pub(super) learned: Arc<Learned>,
    /// What it was built by, or the input that it was shrunk from.
    #[derive_where(skip)]
    pub(super) recipe: Option<Arc<Recipe>>,
    #[derive_where(skip)]
    pub(super) origin: Option<Arc<Origin>>,
}

/// What the user's generator was called with.
pub struct Origin {
    pub seed: u64,
    /// How far above its least each range's value was.
    pub steps: Vec<u64>,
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
    pub answer: OnceLock<Option<Arc<KnownAnswer>>>,
    tests: OnceLock<Vec<CustomCase>>,
}

/// What a reference printed, or what a file gives as the answer.
pub struct KnownAnswer {
    /// As a checker gets it.
    pub bytes: Box<[u8]>,
    /// As it is shown. It is saved with one line break added.
    pub text: Arc<str>,
    /// The position of the reference that gave it, and how long that took.
    pub author: Option<usize>,
    pub took: Duration,
    /// What the checker makes of it.
    pub mark: OnceLock<Mark>,
}

impl KnownAnswer {
    pub fn new(bytes: &[u8], definition: &CustomDefinition) -> KnownAnswer {
        KnownAnswer::printed(bytes, definition.checker.is_some())
    }

    /// To a checker, even an empty last line may matter.
    pub fn printed(bytes: &[u8], is_for_checker: bool) -> KnownAnswer {
        let text = decode(bytes);
        let text = match is_for_checker {
            true => text.strip_suffix('\n').unwrap_or(&text),
            false => token::trim_end(&text),
        };
        let (author, took, mark) = Default::default();
        KnownAnswer { bytes: bytes.into(), text: text.into(), author, took, mark }
    }
}

/// How much of the reference's time a case is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
        CustomCase {
            content: content.into(),
            patience: Patience::Usual,
            learned: Arc::default(),
            recipe: None,
            origin: None,
        }
    }

    pub fn of_text(text: String) -> CustomCase {
        CustomCase::new(Content::Text { length: text.len(), text })
    }

    /// The same input, with no answer yet.
    pub fn with(&self, patience: Patience) -> CustomCase {
        CustomCase { patience, learned: Arc::default(), ..self.clone() }
    }

    pub fn described(&self) -> Option<&Input> {
        match &*self.content {
            Content::Described(input, _) => Some(input),
            _ => None,
        }
    }

    /// The tests or calls of an input of several, each as an input of its own.
    pub fn tests(&self) -> &[CustomCase] {
        match &*self.content {
            Content::Described(input, description) => self.learned.tests.get_or_init(|| {
                let case =
                    |test| CustomCase { recipe: self.recipe.clone(), ..description.case(test) };
                description.tests_of(input).into_iter().map(case).collect()
            }),
            Content::Text { .. } => &[],
            Content::Calls { calls, .. } => calls,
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

    /// What a program's work follows: its size, or its number of vertices.
    pub fn extent(&self) -> usize {
        self.described().map_or_else(|| self.size(), Input::extent)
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
        Some(&self.known()?.text)
    }

    pub fn known(&self) -> Option<&KnownAnswer> {
        self.learned.answer.get()?.as_deref()
    }
}

impl Description {
    pub(super) fn built(&self, recipe: &Recipe, most_size: usize) -> Option<CustomCase> {
        let case = self.case(self.build(recipe, most_size)?);
        Some(CustomCase { recipe: Some(recipe.clone().into()), ..case })
    }

    pub(super) fn case(&self, input: Input) -> CustomCase {
        CustomCase::new(Content::Described(input, self.clone()))
    }
}
