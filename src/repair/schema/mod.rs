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
use tree_sitter::Node;

use super::candidate::{Candidate, Splice, spliced};
use super::languages::{SchemaForm, SiteRules};
use super::syntax::*;
pub use sites::sites_of;
use sites::{SiteForm, without_layout};

const FILE_PLACEHOLDER: &str = "GRIDFUZZ_CHOICE_FILE";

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
    /// Where the language's schemata have sites, each candidate must have its own.
    pub fn new<'a>(
        source: &'a ParsedSource<'a>,
        batch: &'a [Candidate],
        choice_file: &Path,
    ) -> Self {
        let drafts = &source.language.drafts;
        let quoted = serde_json::Value::from(choice_file.to_string_lossy()).to_string();
        let chooser = drafts.chooser.replace(FILE_PLACEHOLDER, &quoted);
        match &drafts.schema {
            SchemaForm::WholeText { unreached } => {
                MutantSchema { text: chooser + &unreached(source.text), lines: Vec::new() }
            }
            SchemaForm::Sites(rules) => MutantSchema::with_sites(source, rules, batch, &chooser),
        }
    }

    fn with_sites<'a>(
        source: &'a ParsedSource<'a>,
        rules: &SiteRules,
        batch: &'a [Candidate],
        chooser: &str,
    ) -> Self {
        let mut sites = Sites::new();
        for (place, candidate) in batch.iter().enumerate() {
            for site in sites_of(source, rules, candidate).unwrap_or_default() {
                let key = (site.range.start, Reverse(site.range.end), site.form);
                sites.entry(key).or_default().push(place);
            }
        }
        let edit = rules.variable;
        let mut writer = Writer { source, batch, sites, edit, text: String::new(), owned: vec![] };
        let mut start = 0;
        // After the headers, since code before a precompiled one would keep it from being used.
        let is_code = |node: &Node| {
            !node.kind().starts_with("preproc_") || node.kind().starts_with("preproc_if")
        };
        if let Some(declaration) = rules.declaration
            && let Some(first) = parts(source.root).into_iter().find(is_code)
        {
            start = first.start_byte();
            writer.text = format!("{}{declaration}\n", &source.text[..start]);
        }
        writer.copy(start..source.text.len());
        let Writer { mut text, owned, .. } = writer;
        let ends = Vec::from_iter(text.match_indices('\n').map(|(offset, _)| offset));
        let line = |offset| ends.partition_point(|end| *end < offset) + 1;
        let lines = owned
            .into_iter()
            .map(|(place, range)| (place, line(range.start)..=line(range.end)))
            .collect();
        if let Some(step) = rules.step {
            text = with_steps(source.parser, &text, step);
        }
        MutantSchema { text: text + chooser, lines }
    }

    /// What the choice file must hold for one run. `None` is the source as it was.
    pub fn choice(
        source: &ParsedSource,
        chosen: Option<(usize, &Candidate)>,
        time: Duration,
    ) -> String {
        match (&source.language.drafts.schema, chosen) {
            (SchemaForm::WholeText { .. }, Some((_, candidate))) => candidate.apply(source.text),
            (SchemaForm::WholeText { .. }, None) => source.text.to_owned(),
            (SchemaForm::Sites(_), _) => {
                format!("{} {}", chosen.map_or(0, |(place, _)| place + 1), time.as_nanos())
            }
        }
    }
}

impl Writer<'_> {
    /// Copies a range of the source, with the alternatives of each site in it.
    fn copy(&mut self, range: Range<usize>) {
        let mut from = range.start;
        while let Some(site) = self.sites.first_entry().filter(|entry| entry.key().0 < range.end) {
            let ((start, Reverse(end), form), places) = site.remove_entry();
            self.text += &self.source.text[from..start];
            self.alternatives(start..end, form, &places);
            from = end;
        }
        self.text += &self.source.text[from..range.end];
    }

    fn alternatives(&mut self, range: Range<usize>, form: SiteForm, places: &[usize]) {
        // One test lets the candidates that are made elsewhere pass the rest by.
        let runs = places.iter().map(|place| (place + 1, place + 1));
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
            let splices = self.batch[place]
                .splices
                .iter()
                .map(|splice| without_layout(splice, self.source.text));
            let edited = spliced(self.source.text, range.clone(), &splices.collect_vec());
            self.text += &format!("{open}{edited}{close}{}", if is_last { "" } else { otherwise });
            self.owned.push((place, start..self.text.len()));
        }
        self.text += &format!("\n{end_group}{otherwise}{open}");
        self.copy(range);
        self.text += &format!("{close}{end_group}");
    }
}

/// Makes each loop and method of a source start with `step`. No line moves.
fn with_steps(parser: &SourceParser, text: &str, step: &str) -> String {
    let Some(tree) = parser.tree(text) else { return text.to_owned() };
    let mut splices = Vec::new();
    let mut pending = vec![tree.root_node()];
    while let Some(node) = pending.pop() {
        match field(node, "body").filter(|_| is_loop(node) || node.kind() == "method_declaration") {
            Some(body) if is_block(body) => {
                splices.push(Splice::insert(body.start_byte() + 1, step))
            }
            Some(body) => {
                splices.push(Splice::insert(body.start_byte(), format!("{{{step}")));
                splices.push(Splice::insert(body.end_byte(), "}"));
            }
            None => {}
        }
        pending.extend(parts(node));
    }
    splices.sort_by_key(|splice| splice.range.start);
    spliced(text, 0..text.len(), &splices)
}
