//! What a write-up says of one subject on one problem.

use super::Writer;
use super::document::{Element, Inline, Listing};
use crate::report::brief::clip;
use crate::report::{claim, class, notes, order, problem, scores};
use crate::search::Verb;
use crate::tasks::grid::blog::{PORTS, Port};
use crate::tasks::grid::subject::{BUILTIN_PREFIX, sound_solver};
use crate::tasks::results::{Finding, SubjectResult};
use crate::wording::{Lang, say};

const LONGEST_ERROR_LINE: usize = 200;

pub fn title(name: &str, result: &SubjectResult, lang: Lang) -> Inline {
    let name = Inline::default().code(name);
    let Some(problem) = problem::name_and_scope(&result.task) else {
        return name.plain(&say!(
            lang,
            "writeup-title-verdict",
            verdict = claim::verdict(result, lang)
        ));
    };
    let problem = Inline::from(say!(lang, "writeup-title-middle")).code(&problem);
    name.and(problem).plain(&say!(lang, "writeup-title-end"))
}

/// A report is for others to read, so it leaves out the author's folders.
pub fn file_name(result: &SubjectResult) -> &str {
    let name = result.subject.strip_prefix(BUILTIN_PREFIX).unwrap_or(&result.subject);
    name.rsplit('/').next().unwrap_or(name)
}

impl Writer<'_> {
    pub fn subject(&mut self, index: usize, name: &str) {
        let all = &self.results.results;
        let (result, is_one_of_several) = (&all[index], all.len() > 1);
        if is_one_of_several {
            let is_sound = sound_solver(&result.subject).is_some() && result.findings.is_empty();
            if is_sound && !self.is_class() {
                // Its row in the summary says it all.
                return;
            }
            self.document.push(Element::Heading(2, title(name, result, self.lang)));
        }
        if let Some(error) = class::error(result, self.lang) {
            return self.untested(error);
        }
        self.verdict(result);
        self.background(result);
        self.source(result);
        let is_new = |finding| !all[..index].iter().any(|it| shows(it, result, finding));
        let (new, old): (Vec<_>, Vec<_>) = order::groups(result)
            .into_iter()
            .partition(|group| is_new(group.first) || group.repeats.iter().any(|it| is_new(it)));
        if !old.is_empty() {
            self.document.paragraph(say!(self.lang, "writeup-shown-above", count = old.len()));
        }
        for group in new {
            self.finding(result, &group, if is_one_of_several { 3 } else { 2 });
        }
        self.fix(result, if is_one_of_several { 3 } else { 2 });
    }

    fn untested(&mut self, error: &str) {
        let lang = self.lang;
        self.document.warning(say!(lang, "writeup-untested"));
        let lines = clip(&error.replace('\t', " "), LONGEST_ERROR_LINE, lang);
        let label = say!(lang, "label-error");
        self.document.push(Element::Samples(vec![Listing { label, lines }]));
    }

    fn verdict(&mut self, result: &SubjectResult) {
        let lang = self.lang;
        let verdict = match (self.is_shrink(), &result.findings[..]) {
            (true, []) => say!(lang, "writeup-not-shrunk"),
            (true, _) => say!(lang, "writeup-shrunk", runs = result.compared),
            (false, _) => capitalised(&claim::headline(result, lang)),
        };
        self.document.paragraph(verdict);
        for sentence in claim::samples(result, lang)
            .into_iter()
            .chain(scores::sentence(result, lang))
            .chain(claim::given_tests(result, lang))
            .chain(claim::slowest(result, None, lang))
        {
            self.document.paragraph(sentence);
        }
        if let Some(sample) = claim::sample(result, lang) {
            self.document.paragraph(Inline::with_code(&sample));
        }
        if let Some(advice) = claim::time_ran_out(result, lang) {
            self.document.warning(Inline::with_code(&advice));
        }
    }

    fn background(&mut self, result: &SubjectResult) {
        let lang = self.lang;
        let mut facts = vec![(say!(lang, "label-problem"), result.task.title(lang).into())];
        let is_named =
            |port: &&Port| result.subject.strip_prefix(BUILTIN_PREFIX) == Some(port.name);
        if let Some(port) = PORTS.iter().find(is_named) {
            facts.push((say!(lang, "label-program"), origin(port, lang).into()));
        }
        let label = say!(lang, "label-note");
        facts.extend(
            notes::plain(result, lang)
                .into_iter()
                .map(|note| (label.clone(), Inline::with_code(&note))),
        );
        self.document.push(Element::Facts(facts));
    }

    /// Whether each subject was marked on its own.
    pub fn is_class(&self) -> bool {
        matches!(self.results.command, Verb::Check | Verb::Run)
    }

    pub fn is_shrink(&self) -> bool {
        self.results.command == Verb::Shrink
    }
}

/// A run past the statement finds again what the run inside it found.
fn shows(earlier: &SubjectResult, result: &SubjectResult, finding: &Finding) -> bool {
    let essence = |it: &Finding| (it.kind, it.cause, it.input.clone());
    (&earlier.subject, earlier.task.name()) == (&result.subject, result.task.name())
        && finding.legal
        && earlier.findings.iter().any(|other| essence(other) == essence(finding))
}

fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Whether a port's faults are a post's.
fn origin(port: &Port, lang: Lang) -> String {
    let description = lang.named("solver", port.name);
    match port.in_post {
        true => say!(lang, "port-of-post", description),
        false => say!(lang, "port-miscopied", description),
    }
}
