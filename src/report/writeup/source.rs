//! What a write-up shows of a subject's source: the listing, and the edit that mends it.

use itertools::Itertools;

use super::document::{Element, Listing};
use super::{Writer, subject};
use crate::support::text::excerpt;
use crate::tasks::results::SubjectResult;
use crate::wording::say;

const LONGEST_LINE: usize = 400;

impl Writer<'_> {
    /// The lines that a finding names, or that the fix changes, are marked.
    pub fn source(&mut self, result: &SubjectResult) {
        let Some(source) = &result.source else { return };
        let named = result.findings.iter().filter_map(|finding| finding.line);
        let edited = result.edit.iter().flat_map(|edit| edit.lines.iter().copied());
        let marked = named.chain(edited).collect_vec();
        let width = source.lines().count().to_string().len();
        let numbered = source.lines().zip(1..).map(|(text, number)| {
            let mark = if marked.contains(&number) { '>' } else { ' ' };
            format!("{mark} {number:width$} | {}", visible(text)).trim_end().to_owned()
        });
        let label = excerpt(subject::file_name(result), LONGEST_LINE);
        self.document
            .push(Element::Aligned(Listing { label, lines: numbered.collect_vec().join("\n") }));
    }

    pub fn fix(&mut self, result: &SubjectResult, level: usize) {
        let Some(edit) = &result.edit else { return };
        let lang = self.lang;
        self.document.push(Element::Heading(level, say!(lang, "writeup-fix").into()));
        let lines = edit.diff.lines().map(visible).join("\n");
        self.document.push(Element::Diff(Listing { label: say!(lang, "label-edit"), lines }));
        self.document.paragraph(match edit.exhaustive {
            true => say!(lang, "writeup-fix-on-all", count = edit.compared),
            false => say!(lang, "writeup-fix-on-some", count = edit.compared),
        });
    }
}

fn visible(line: &str) -> String {
    excerpt(&line.replace('\t', "    "), LONGEST_LINE)
}
