//! Mutant schemata: many candidates in one source, so that one build serves them all.
//!
//! A file holds the number of the candidate that a run is to be, and 0 is the source as it was.
//! A variable of the environment would cost a new process, or a new JVM, for each.

mod sites;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;

use super::candidate::{Candidate, Splice, spliced};
use super::syntax::*;
pub use sites::sites_of;
use sites::{SiteForm, without_layout};

const FILE_PLACEHOLDER: &str = "GRIDFUZZ_CHOICE_FILE";
const JAVA_STEP: &str = "GridfuzzChoice.step();";

/// One source for a batch of candidates.
pub struct MutantSchema {
    pub text: String,
    /// The lines that each candidate has to itself, by its place in the batch.
    pub lines: Vec<(usize, RangeInclusive<usize>)>,
}

/// The sites in the order of the source, outer ones first, each with its candidates' places.
type Sites = BTreeMap<(usize, Reverse<usize>, SiteForm), Vec<usize>>;

struct Writer<'a> {
    source: &'a ParsedSource<'a>,
    batch: &'a [Candidate],
    sites: Sites,
    /// The variable that holds the chosen number.
    edit: &'static str,
    text: String,
    owned: Vec<(usize, Range<usize>)>,
}

impl MutantSchema {
    /// Each candidate must have its sites, unless the language is Python.
    pub fn new<'a>(
        source: &'a ParsedSource<'a>,
        batch: &'a [Candidate],
        choice_file: &Path,
    ) -> Self {
        let quoted = serde_json::Value::from(choice_file.to_string_lossy()).to_string();
        let with_file = |code: &str| code.replace(FILE_PLACEHOLDER, &quoted);
        if source.is_python() {
            let lines = source.text.lines().filter(|line| !line.starts_with("from __future__"));
            let text = with_file(include_str!("choice.py"))
                + &lines.map(|it| format!("\t{it}\n")).join("");
            return MutantSchema { text, lines: Vec::new() };
        }
        let mut sites = Sites::new();
        for (place, candidate) in batch.iter().enumerate() {
            for site in sites_of(source, candidate).unwrap_or_default() {
                sites
                    .entry((site.range.start, Reverse(site.range.end), site.form))
                    .or_default()
                    .push(place);
            }
        }
        let edit = if source.is_java() { "GridfuzzChoice.EDIT" } else { "gridfuzz_edit" };
        let mut writer = Writer { source, batch, sites, edit, text: String::new(), owned: vec![] };
        // After the headers, since code before a precompiled one would keep it from being used.
        let first = parts(source.root)
            .into_iter()
            .find(|it| !it.kind().starts_with("preproc_") || it.kind().starts_with("preproc_if"));
        let start = first.filter(|_| source.is_c_or_cpp()).map(|it| it.start_byte());
        if let Some(start) = start {
            writer.text = format!("{}extern long {edit};\n", &source.text[..start]);
        }
        writer.copy(start.unwrap_or(0)..source.text.len());
        let Writer { text, owned, .. } = writer;
        let starts = Vec::from_iter(text.match_indices('\n').map(|it| it.0));
        let line = |offset| starts.partition_point(|start| *start < offset) + 1;
        let lines =
            owned.into_iter().map(|(place, it)| (place, line(it.start)..=line(it.end))).collect();
        let text = match source.is_java() {
            true => {
                with_steps(source.parser, &text) + &with_file(include_str!("GridfuzzChoice.java"))
            }
            false => text + &with_file(include_str!("choice.c")),
        };
        MutantSchema { text, lines }
    }

    /// What the choice file must hold for one run. `None` is the source as it was.
    pub fn choice(
        source: &ParsedSource,
        chosen: Option<(usize, &Candidate)>,
        time: Duration,
    ) -> String {
        match (source.is_python(), chosen) {
            (true, Some((_, candidate))) => candidate.apply(source.text),
            (true, None) => source.text.to_owned(),
            (false, _) => format!("{} {}", chosen.map_or(0, |it| it.0 + 1), time.as_nanos()),
        }
    }
}

impl Writer<'_> {
    /// Copies a range of the source, with the alternatives of each site in it.
    fn copy(&mut self, range: Range<usize>) {
        let mut from = range.start;
        while let Some(site) = self.sites.first_entry().filter(|it| it.key().0 < range.end) {
            let ((start, Reverse(end), form), places) = site.remove_entry();
            self.text += &self.source.text[from..start];
            self.alternatives(start..end, form, &places);
            from = end;
        }
        self.text += &self.source.text[from..range.end];
    }

    fn alternatives(&mut self, range: Range<usize>, form: SiteForm, places: &[usize]) {
        // One test lets the candidates that are made elsewhere pass the rest by.
        let runs = places.iter().map(|it| (it + 1, it + 1));
        let runs = runs.coalesce(|a, b| if a.1 + 1 == b.0 { Ok((a.0, b.1)) } else { Err((a, b)) });
        let edit = self.edit;
        let is_here =
            runs.map(|(low, high)| format!("{edit} >= {low} && {edit} <= {high}")).join(" || ");
        let (open, close) = match form {
            SiteForm::Statement => ("{", "}"),
            SiteForm::Condition => ("!!(", ")"),
            SiteForm::Value => ("(", ")"),
        };
        let is_statement = form == SiteForm::Statement;
        let when = |test: &str| {
            if is_statement { format!("if ({test}) ") } else { format!("({test}) ? ") }
        };
        let (group, end_group, otherwise) =
            if is_statement { ("{", "}", " else ") } else { ("(", ")", " : ") };
        self.text += &format!("{group}{}{group}", when(&is_here));
        for (at, &place) in places.iter().enumerate() {
            let is_last = at + 1 == places.len();
            self.text.push('\n');
            let start = self.text.len();
            if !is_last {
                self.text += &when(&format!("{edit} == {}", place + 1));
            }
            let splices =
                self.batch[place].splices.iter().map(|it| without_layout(it, self.source.text));
            let edited = spliced(self.source.text, range.clone(), &splices.collect_vec());
            self.text += &format!("{open}{edited}{close}{}", if is_last { "" } else { otherwise });
            self.owned.push((place, start..self.text.len()));
        }
        self.text += &format!("\n{end_group}{otherwise}{open}");
        self.copy(range);
        self.text += &format!("{close}{end_group}");
    }
}

/// Makes each loop and method of a Java source look at the clock. No line moves.
fn with_steps(parser: &SourceParser, text: &str) -> String {
    let Some(tree) = parser.tree(text) else { return text.to_owned() };
    let (mut splices, mut pending) = (Vec::new(), vec![tree.root_node()]);
    while let Some(node) = pending.pop() {
        match field(node, "body").filter(|_| is_loop(node) || node.kind() == "method_declaration") {
            Some(body) if is_block(body) => {
                splices.push(Splice::insert(body.start_byte() + 1, JAVA_STEP))
            }
            Some(body) => {
                splices.push(Splice::insert(body.start_byte(), format!("{{{JAVA_STEP}")));
                splices.push(Splice::insert(body.end_byte(), "}"));
            }
            None => {}
        }
        pending.extend(parts(node));
    }
    splices.sort_by_key(|it| it.range.start);
    spliced(text, 0..text.len(), &splices)
}
