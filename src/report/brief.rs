//! Long texts and times, made short enough to read.

use unicode_width::UnicodeWidthStr;

use crate::support::text::excerpt;
use crate::tasks::results::SubjectResult;
use crate::wording::{Lang, padded, say};

const MOST_LINES: usize = 12;
const DIALOGUE_END: usize = 7;

/// A user's text, with control characters made visible, and short enough for a screen.
pub fn clip(text: &str, most_columns: usize, lang: Lang) -> String {
    let total = text.lines().count();
    let shown = if total > 2 * MOST_LINES { MOST_LINES } else { total };
    let lines = text.lines().take(shown).map(|line| excerpt(line, most_columns));
    let rest = (shown < total).then(|| say!(lang, "more-lines", count = total - shown));
    lines.chain(rest).collect::<Vec<_>>().join("\n")
}

/// Of a long one, both ends: it goes wrong at its last line.
pub fn dialogue(said: &str, most_columns: usize, lang: Lang) -> String {
    let [program, judge] = [say!(lang, "speaker-program"), say!(lang, "speaker-judge")];
    let width = program.width().max(judge.width()) + 1;
    let line = |line: &str| match line.split_at_checked(2) {
        Some(("> ", text)) => padded(&program, width) + &excerpt(text, most_columns),
        Some(("< ", text)) => padded(&judge, width) + &excerpt(text, most_columns),
        _ => excerpt(line, most_columns),
    };
    let mut lines = Vec::from_iter(said.lines().map(line));
    if lines.len() > 2 * DIALOGUE_END + 1 {
        lines.splice(DIALOGUE_END..lines.len() - DIALOGUE_END, ["…".to_owned()]);
    }
    if lines.is_empty() { say!(lang, "dialogue-empty") } else { lines.join("\n") }
}

pub fn subject_name(result: &SubjectResult) -> String {
    excerpt(&result.subject, 200)
}

pub fn duration(seconds: u64, lang: Lang) -> String {
    let units = [
        (seconds / 3600, say!(lang, "unit-hours")),
        (seconds / 60 % 60, say!(lang, "unit-minutes")),
        (seconds % 60, say!(lang, "unit-seconds")),
    ];
    let parts =
        units.iter().filter(|(count, _)| *count > 0).map(|(count, unit)| format!("{count}{unit}"));
    if seconds == 0 { say!(lang, "under-a-second") } else { parts.collect::<Vec<_>>().join(" ") }
}
