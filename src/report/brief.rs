//! Long texts and times, made short enough to read.

use crate::support::text::excerpt;
use crate::tasks::results::SubjectResult;
use crate::wording::{Lang, say};

const MOST_LINES: usize = 12;

/// A user's text, with control characters made visible, and short enough for a screen.
pub fn clip(text: &str, most_columns: usize, lang: Lang) -> String {
    let total = text.lines().count();
    let shown = if total > 2 * MOST_LINES { MOST_LINES } else { total };
    let lines = text.lines().take(shown).map(|line| excerpt(line, most_columns));
    let rest = (shown < total).then(|| say!(lang, "more-lines", count = total - shown));
    lines.chain(rest).collect::<Vec<_>>().join("\n")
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
