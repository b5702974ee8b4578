//! What `fix` found, as terminal text.

use similar::TextDiff;

use super::brief::subject_name;
use super::layout::Detail;
use super::{claim, notes, terminal};
use crate::repair::{Fix, Repair};
use crate::support::text::excerpt;
use crate::tasks::Statement;
use crate::tasks::results::{Edit, SubjectResult};
use crate::wording::{Lang, say};

const COLUMNS: usize = 80;
const CONTEXT_LINES: usize = 2;
/// A tab would be shown as an escape.
const TAB: &str = "    ";

/// `original` is the result of the source as it was, and `text` is that source.
pub fn repaired(
    original: &SubjectResult,
    repair: &Repair<impl Statement>,
    text: &str,
    lang: Lang,
    detail: Detail,
) -> String {
    if original.findings.is_empty() {
        let nothing = (original.compared > 0).then(|| say!(lang, "repair-nothing-to-mend") + "\n");
        return terminal::result(original, None, lang, detail) + &nothing.unwrap_or_default();
    }
    let findings = terminal::heading(original, lang)
        + "\n"
        + &terminal::findings(original, None, lang, detail);
    let outcome = match &repair.fix {
        Some(fix) => {
            let name = subject_name(original);
            let diff = diff(Some(&name), text, &fix.source);
            let check = SubjectResult::of(fix.check.clone(), None);
            let found = match check.findings.is_empty() {
                true => say!(lang, "repair-found"),
                false => say!(lang, "repair-found-but-presentation"),
            };
            let left = terminal::findings(&check, None, lang, detail);
            let gap = if left.is_empty() { "" } else { "\n" };
            format!(
                "{found}\n\n{diff}\n{}{left}{gap}",
                wrapped(checked_on(fix, &check, lang, detail))
            )
        }
        None => wrapped(not_found(repair, lang)),
    };
    format!("{findings}\n{outcome}")
}

/// The last line after a fix. `kept` is where the old file is, if the new one was written.
pub fn next_step(path: &str, kept: Option<&str>, lang: Lang) -> String {
    wrapped(vec![match kept {
        Some(kept) => {
            say!(lang, "repair-written", path = excerpt(path, 200), kept = excerpt(kept, 200))
        }
        None => say!(lang, "repair-not-written"),
    }])
}

/// What a write-up shows of a fix. `text` is the old source.
pub fn edit(fix: &Fix<impl Statement>, text: &str) -> Edit {
    Edit {
        diff: diff(None, text, &fix.source),
        lines: fix.edits.iter().map(|edit| edit.line as u32).collect(),
        compared: fix.check.compared,
        exhaustive: fix.check.exhaustive,
    }
}

fn diff(name: Option<&str>, old: &str, new: &str) -> String {
    let diff = TextDiff::from_lines(old, new);
    let mut unified = diff.unified_diff();
    unified.context_radius(CONTEXT_LINES).missing_newline_hint(false);
    if let Some(name) = name {
        unified.header(name, name);
    }
    unified.to_string().replace('\t', TAB)
}

fn checked_on(
    fix: &Fix<impl Statement>,
    check: &SubjectResult,
    lang: Lang,
    detail: Detail,
) -> Vec<String> {
    let answered = fix.known_inputs - fix.unanswered_inputs;
    let right = match check.findings.is_empty() {
        true => say!(lang, "repair-known-right", count = answered),
        false => say!(lang, "repair-known-right-but-presentation", count = answered),
    };
    let mut lines = Vec::from_iter((answered > 0).then_some(right));
    if fix.unanswered_inputs > 0 {
        lines.push(say!(lang, "repair-known-unanswered", count = fix.unanswered_inputs));
    }
    lines.push(say!(lang, "repair-checked", verdict = claim::headline(check, lang)));
    let is_full = detail == Detail::Full;
    lines.extend(claim::sample(check, lang).filter(|_| is_full || claim::is_little(check)));
    if is_full && check.domain.is_none() {
        lines.push(say!(lang, "repair-seed", seed = fix.seed));
    }
    lines.extend(
        notes::shown(check, lang, detail).iter().map(|note| say!(lang, "repair-note", note)),
    );
    lines
}

fn not_found(repair: &Repair<impl Statement>, lang: Lang) -> Vec<String> {
    let Repair { candidates, tried, inconclusive, .. } = *repair;
    let mut lines = vec![match repair.is_finished {
        true => say!(lang, "repair-none", count = candidates),
        false => say!(lang, "repair-unfinished", tried, count = candidates),
    }];
    if inconclusive > 0 {
        lines.push(say!(lang, "repair-inconclusive", count = inconclusive));
    }
    if repair.original.findings.iter().all(|it| it.expected.is_none()) {
        lines.push(say!(lang, "repair-only-room"));
    }
    lines
}

fn wrapped(lines: Vec<String>) -> String {
    let options = textwrap::Options::new(COLUMNS)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    lines.iter().map(|line| textwrap::fill(line, &options) + "\n").collect()
}
