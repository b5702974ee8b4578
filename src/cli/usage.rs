//! What clap has to say: help, the version, or a usage error, which it words only in English.

use std::error::Error as _;

use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::{CliError, Exit, Remark, output};
use crate::wording::{Lang, say};

pub fn explain(error: &clap::Error) -> Exit {
    match reason(error, Lang::current()).filter(|_| Lang::current() != Lang::En) {
        Some(reason) => output::remark(Remark::CommandFailed { reason }),
        // If the stream is gone, there is nowhere left to say so.
        None => drop(error.print()),
    }
    if error.use_stderr() { Exit::BadInput } else { Exit::Clean }
}

/// `None` for help, and for an error too rare to have a sentence.
fn reason(error: &clap::Error, lang: Lang) -> Option<String> {
    let get = |kind| error.get(kind).map(ContextValue::to_string).filter(|it| !it.is_empty());
    let (flag, value) = (get(ContextKind::InvalidArg), get(ContextKind::InvalidValue));
    let mistake = match (error.kind(), flag, value) {
        (ErrorKind::InvalidSubcommand, ..) => {
            say!(lang, "usage-unknown-command", name = get(ContextKind::InvalidSubcommand)?)
        }
        (ErrorKind::MissingSubcommand, ..) => say!(lang, "usage-no-command"),
        (ErrorKind::UnknownArgument, Some(flag), _) => say!(lang, "usage-unknown-flag", flag),
        (ErrorKind::MissingRequiredArgument, Some(flag), _) => say!(lang, "usage-missing", flag),
        (ErrorKind::InvalidValue, Some(flag), None) => say!(lang, "usage-no-value", flag),
        (ErrorKind::TooManyValues, Some(flag), Some(value)) => {
            say!(lang, "usage-extra-value", flag, value)
        }
        (ErrorKind::InvalidValue | ErrorKind::ValueValidation, Some(flag), value) => {
            let choices =
                get(ContextKind::ValidValue).map(|values| say!(lang, "usage-choices", values));
            let reason = choices.unwrap_or_else(|| why_invalid(error, lang));
            say!(lang, "usage-bad-value", flag, reason, value = value.unwrap_or_default())
        }
        (ErrorKind::ArgumentConflict, Some(flag), _) => match get(ContextKind::PriorArg)? {
            other if other == flag => say!(lang, "usage-repeated", flag),
            other => say!(lang, "usage-conflict", flag, other),
        },
        (ErrorKind::InvalidUtf8, ..) => say!(lang, "usage-not-utf8"),
        _ => return None,
    };
    let near =
        [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    let near = near.into_iter().find_map(get).map(|near| say!(lang, "usage-did-you-mean", near));
    let usage = get(ContextKind::Usage);
    let usage = usage.map(|it| it.replacen("Usage:", &say!(lang, "heading-usage"), 1));
    let lines = [Some(mistake), near, usage, Some(say!(lang, "usage-see-help"))];
    Some(Vec::from_iter(lines.into_iter().flatten()).join("\n"))
}

/// Every parser that is not ours reads a number.
fn why_invalid(error: &clap::Error, lang: Lang) -> String {
    if let Some(ours) = error.source().and_then(|it| it.downcast_ref::<CliError>()) {
        return lang.word(ours);
    }
    let words = error.source().map(ToString::to_string).unwrap_or_default();
    match words.split_once(" is not in ") {
        Some((_, range)) => say!(lang, "usage-out-of-range", range),
        None => say!(lang, "usage-not-a-number"),
    }
}
