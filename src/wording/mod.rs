//! Every sentence that gridfuzz says, in each language. The text is in the Fluent files here.
//!
//! A note, a message or an error is an enum marked `#[serde(tag = "say")]`. The variant's name is
//! the sentence's key, and its fields are the sentence's variables.

#[cfg(test)]
mod tests;
mod wrap;

use std::cell::Cell;
use std::error::Error;
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::sync::{LazyLock, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

pub use wrap::{SCREEN_WIDTH, padded, wrap};

/// A language that gridfuzz speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Lang {
    /// English
    #[default]
    En,
    /// Simplified Chinese
    Zh,
}

/// The sentence with that key: `say!(lang, "skipped", count = 3, name)`.
macro_rules! say {
    ($lang:expr, $key:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $lang.say($key, &[$((stringify!($name), &$crate::wording::say!(@ $name $($value)?))),*])
    };
    (@ $name:ident) => { $name };
    (@ $name:ident $value:expr) => { $value };
}
pub(crate) use say;

macro_rules! catalogue {
    ($code:literal) => {
        catalogue!($code: "support", "run", "sandbox", "toolchain", "search", "grid", "describe", "custom", "judges", "causes", "store", "files", "repair", "report", "help", "cli")
    };
    ($code:literal: $($file:literal),+) => {
        LazyLock::new(|| bundle(concat!($(include_str!(concat!($code, "/", $file, ".ftl"))),+)))
    };
}

static CATALOGUES: [LazyLock<FluentBundle<FluentResource>>; 2] =
    [catalogue!("en"), catalogue!("zh")];

static CURRENT: OnceLock<Lang> = OnceLock::new();

thread_local! {
    static OVERRIDE: Cell<Option<Lang>> = const { Cell::new(None) };
}

impl Lang {
    /// The language of errors and progress. It is English until the command line chooses.
    pub fn current() -> Lang {
        OVERRIDE.get().or(CURRENT.get().copied()).unwrap_or_default()
    }

    /// Only the first choice counts.
    pub fn make_current(self) {
        CURRENT.get_or_init(|| self);
    }

    /// The language of a locale's name, such as `zh_CN.UTF-8`.
    pub fn of_locale(name: &str) -> Lang {
        let code = name.split(['_', '-', '.', '@']).next().unwrap_or_default();
        if code.eq_ignore_ascii_case("zh") { Lang::Zh } else { Lang::En }
    }

    /// An error and its causes in this language, whichever is current.
    pub fn error(self, error: &anyhow::Error) -> String {
        let worded = |cause: &(dyn Error + 'static)| match cause.downcast_ref::<io::Error>() {
            Some(system) => self.system_reason(system),
            None => cause.to_string(),
        };
        self.while_current(|| error.chain().map(worded).join(": "))
    }

    /// The system words its reasons in English. The usual ones have a translation.
    fn system_reason(self, error: &io::Error) -> String {
        match error.kind() {
            _ if self == Lang::En || error.raw_os_error().is_none() => {
                self.while_current(|| error.to_string())
            }
            ErrorKind::NotFound => say!(self, "system-not-found"),
            ErrorKind::PermissionDenied => say!(self, "system-not-permitted"),
            ErrorKind::NotADirectory => say!(self, "system-not-a-folder"),
            ErrorKind::IsADirectory => say!(self, "system-is-a-folder"),
            ErrorKind::StorageFull => say!(self, "system-disk-full"),
            _ => error.to_string(),
        }
    }

    fn while_current(self, word: impl FnOnce() -> String) -> String {
        let before = OVERRIDE.replace(Some(self));
        let text = word();
        OVERRIDE.set(before);
        text
    }

    /// A sentence without variables, where there is one with that key.
    pub fn lookup(self, key: &str) -> Option<String> {
        CATALOGUES[self as usize].has_message(key).then(|| self.say(key, &[]))
    }

    /// Prefer `say!`, unless the key is computed.
    pub fn say(self, key: &str, variables: &[(&str, &dyn Display)]) -> String {
        self.format(key, variables.iter().map(|(name, value)| (*name, value.to_string())).collect())
    }

    /// The words for one of a family, such as `named("fix", "start-ignored")`.
    pub fn named(self, family: &str, name: &str) -> String {
        self.say(&format!("{family}-{name}"), &[])
    }

    /// Chinese puts no space between sentences.
    pub fn join(self, sentences: &[String]) -> String {
        sentences.join(&say!(self, "between-sentences"))
    }

    /// The sentence for a note, a message or an error. Fields that are such values are worded too.
    pub fn word(self, value: &impl Serialize) -> String {
        self.word_json(&serde_json::to_value(value).expect("worded values hold only plain data"))
    }

    fn word_json(self, value: &Value) -> String {
        match value {
            Value::Object(worded) if !worded.contains_key("say") => {
                self.word_json(&value[["en", "zh"][self as usize]])
            }
            Value::Object(fields) => self.format(
                value["say"].as_str().unwrap_or_default(),
                fields.iter().map(|(name, field)| (name, self.word_json(field))).collect(),
            ),
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            other => other.to_string(),
        }
    }

    fn format(self, key: &str, variables: FluentArgs) -> String {
        let (catalogue, mut errors) = (&CATALOGUES[self as usize], Vec::new());
        let pattern = catalogue.get_message(key).and_then(|message| message.value());
        let text = pattern.map(|it| catalogue.format_pattern(it, Some(&variables), &mut errors));
        debug_assert!(text.is_some() && errors.is_empty(), "{key} in {self:?}: {errors:?}");
        text.map_or(key.to_owned(), Into::into)
    }
}

/// Why the system refused something, as a field of an error.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SystemReason {
    pub en: String,
    zh: String,
}

impl From<io::Error> for SystemReason {
    fn from(error: io::Error) -> SystemReason {
        SystemReason { en: Lang::En.system_reason(&error), zh: Lang::Zh.system_reason(&error) }
    }
}

/// For an error's `Display`: `#[error("{}", for_user(self))]`.
pub fn for_user(value: &impl Serialize) -> String {
    Lang::current().word(value)
}

/// For what must not depend on the user's language, such as a log or a stored message.
pub fn english(value: &impl Serialize) -> String {
    Lang::En.word(value)
}

fn bundle(text: &str) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(Vec::new());
    // Isolation marks would end up in terminals and in JSON.
    bundle.set_use_isolating(false);
    bundle.add_function("COUNT", count).expect("the only function");
    let resource = FluentResource::try_new(text.to_owned()).expect("a valid catalogue");
    bundle.add_resource(resource).expect("each key once");
    bundle
}

/// `COUNT($n)` is `2,884`, and `COUNT($n, noun: "input")` is `2,884 inputs`. Variables are all
/// text, because Fluent's own numbers lose the digits past 2^53.
fn count<'a>(positional: &[FluentValue<'a>], named: &FluentArgs) -> FluentValue<'a> {
    let [FluentValue::String(digits)] = positional else { return FluentValue::Error };
    match (digits.parse(), named.get("noun")) {
        (Ok(1), Some(FluentValue::String(noun))) => format!("1 {noun}").into(),
        (Ok(number), Some(FluentValue::String(noun))) => {
            format!("{} {noun}s", grouped(number)).into()
        }
        (Ok(number), _) => grouped(number).into(),
        (Err(_), _) => FluentValue::Error,
    }
}

/// `175200` as `175,200`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
