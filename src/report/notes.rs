//! Which notes a reader sees. Those on engines are for `-v`, and those that limit a claim are for all.
//!
//! A note that was read from a file is only text, so each is known by its English wording.

use std::fmt::Display;

use super::layout::Detail;
use crate::task::Note;
use crate::tasks::results::SubjectResult;
use crate::wording::{Lang, english, say};

/// Stands for any number in a note.
const NUMBER: u32 = 987;

/// These say how cases were run, and take nothing from what was checked.
const ABOUT_ENGINES: [&str; 9] = [
    "shared-jvm",
    "shared-node",
    "process-per-case",
    "engine-gave-way",
    "engine-declined-many",
    "engine-disagreed",
    "builds-disagreed",
    "locals-checked-always",
    "sanitized-always",
];

/// Each limits a claim in terms of builds, and has a plainer form.
const PLAINER: [(&str, &str); 4] = [
    ("sampled-heap-and-locals", "plainly-sampled-heap-and-locals"),
    ("sampled-heap", "plainly-sampled-heap"),
    ("sampled-locals", "plainly-sampled-locals"),
    ("sampled-ordinary", "plainly-sampled-ordinary"),
];

/// These limit a pass or add to it, and take nothing from a finding.
const ABOUT_A_PASS: [&str; 4] =
    ["note-example-input", "note-reference-slow", "note-size-capped", "note-rows-alike"];
/// These only add to a claim.
const ROUTINE: [&str; 2] = ["right-on-small", "right-on-whole"];

/// For a write-up.
pub fn plain(result: &SubjectResult, lang: Lang) -> Vec<String> {
    shown(result, lang, Detail::Full)
}

pub fn shown(result: &SubjectResult, lang: Lang, detail: Detail) -> Vec<String> {
    let worded = |note: &Note| match PLAINER.iter().find(|(key, _)| has_key(note, key)) {
        Some(_) if detail == Detail::Brief => say!(lang, "briefly-sampled"),
        Some((_, plainer)) => lang.say(plainer, &[]),
        None => lang.word(note),
    };
    let mut hidden = ABOUT_ENGINES.to_vec();
    if detail == Detail::Brief {
        hidden.extend(ROUTINE);
        // A count of all inputs is a claim about those that passed too.
        if !result.exhaustive && result.findings.iter().any(|finding| !finding.is_presentation()) {
            hidden.extend(ABOUT_A_PASS.into_iter().chain(PLAINER.map(|(key, _)| key)));
        }
    }
    let is_shown = |note: &&Note| !hidden.iter().any(|key| has_key(note, key));
    result.notes.iter().filter(is_shown).map(worded).collect()
}

/// Adds a note that names the engine, and says in full what `plain` leaves out.
pub fn add_details(result: &mut SubjectResult) {
    if ["builtin", "none", ""].contains(&result.engine.as_str()) {
        return;
    }
    let keys = || ABOUT_ENGINES.into_iter().chain(PLAINER.map(|(key, _)| key));
    let (details, others): (Vec<Note>, _) =
        result.notes.drain(..).partition(|note| keys().any(|key| has_key(note, key)));
    result.notes = others;
    result.notes.push(Note::worded(&|lang| {
        let engine = say!(lang, "terminal-engine", engine = result.engine);
        lang.join(&[vec![engine], details.iter().map(|note| lang.word(note)).collect()].concat())
    }));
}

fn has_key(note: &Note, key: &str) -> bool {
    let names = ["reason", "from", "to", "engine", "bounds", "input", "count", "most"];
    // `COUNT` takes only a number, and words its noun by it. So only the text before it is known.
    let blanks = names.map(|name| match name {
        "count" | "most" => (name, &NUMBER as &dyn Display),
        _ => (name, &'\0' as &dyn Display),
    });
    let (pattern, text) = (Lang::En.say(key, &blanks), english(note));
    let pattern = pattern.split(&NUMBER.to_string()).next().unwrap_or_default();
    let mut parts = pattern.split('\0');
    let rest = parts.next().and_then(|first| text.strip_prefix(first));
    rest.and_then(|rest| parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)))
        .is_some()
}
