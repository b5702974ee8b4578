//! What a write-up says of one subject on one problem.

use super::document::{Block, Listing, Text};
use super::translate::translated;
use super::{Vetted, Writer};
use crate::report::lang::{clip, say};
use crate::report::{Lang, claim};
use crate::store::results::{Finding, SubjectResult};
use crate::tasks::grid::blog::{PORTS, Port};
use crate::tasks::grid::solver::Solver;

const BUILTIN: &str = "builtin:";
const LONGEST_ERROR_LINE: usize = 200;

pub fn title(result: &SubjectResult, lang: Lang) -> Text {
    let name = Text::default().code(short_name(result));
    let problem = Text::from(lang.pick(" on ", " 在 ")).code(&problem_and_scope(result));
    name.and(problem).plain(lang.pick("", " 上的对拍结果"))
}

pub fn short_name(result: &SubjectResult) -> &str {
    result.subject.strip_prefix(BUILTIN).unwrap_or(&result.subject)
}

pub fn problem_and_scope(result: &SubjectResult) -> String {
    [vec![result.problem.clone()], result.scope.flags()].concat().join(" ")
}

impl Writer<'_> {
    pub fn subject(&mut self, index: usize) {
        let subject = &self.subjects[index];
        let (result, is_one_of_several) = (subject.result, self.subjects.len() > 1);
        if is_one_of_several {
            if is_sound_solver(result) && result.findings.is_empty() && result.notes.is_empty() {
                // Its row in the summary says it all.
                return;
            }
            self.document.push(Block::Heading(2, title(result, self.lang)));
        }
        if let Some(error) = &result.error {
            return self.untested(error);
        }
        self.verdict(subject);
        self.background(subject);
        let is_new = |finding| !self.subjects[..index].iter().any(|it| shows(it, result, finding));
        let (new, old): (Vec<_>, Vec<_>) =
            subject.findings.iter().partition(|(finding, _)| is_new(finding));
        if !old.is_empty() {
            self.recall(old.len());
        }
        for (finding, case) in new {
            self.finding(subject, finding, case, if is_one_of_several { 3 } else { 2 });
        }
    }

    fn untested(&mut self, error: &str) {
        let lang = self.lang;
        self.document.warning(say!(lang, "This program was not tested.", "这份程序未能测试。"));
        let lines = clip(&error.replace('\t', " "), LONGEST_ERROR_LINE, lang);
        let label = lang.pick("Error", "错误信息");
        self.document.push(Block::Samples(vec![Listing { label, lines }]));
    }

    fn verdict(&mut self, Vetted { result, problem, .. }: &Vetted) {
        let lang = self.lang;
        let verdict = match self.is_shrink() {
            true => shrunk(result, lang),
            false => claim::headline(result, problem, lang),
        };
        self.document.paragraph(capitalised(&verdict));
        if let Some(advice) = claim::time_ran_out(result, lang) {
            self.document.warning(Text::with_code(&advice));
        }
    }

    fn background(&mut self, Vetted { result, problem, .. }: &Vetted) {
        let lang = self.lang;
        let mut facts =
            vec![(lang.pick("Problem", "题目"), translated(problem.title(), lang).into())];
        let is_named = |port: &&Port| result.subject.strip_prefix(BUILTIN) == Some(port.name);
        if let Some(port) = PORTS.iter().find(is_named) {
            facts.push((lang.pick("Program", "程序"), origin(port, lang).into()));
        }
        if !result.subject.starts_with(BUILTIN) {
            facts.push((lang.pick("Engine", "运行方式"), Text::default().code(&result.engine)));
        }
        let label = lang.pick("Note", "备注");
        facts.extend(result.notes.iter().map(|note| (label, translated(note, lang).into())));
        self.document.push(Block::Facts(facts));
    }

    fn recall(&mut self, findings: usize) {
        let (lang, findings) = (self.lang, self.lang.count(findings as u64, "finding", "类错误"));
        self.document.paragraph(say!(
            lang,
            "Left out here: {findings} on legal input, shown above for this program.",
            "其中 {findings}出现在合法输入上，前面已经列出，这里不再重复。"
        ));
    }

    pub fn is_shrink(&self) -> bool {
        self.results.command == "shrink"
    }
}

fn is_sound_solver(result: &SubjectResult) -> bool {
    Solver::ALL.iter().any(|solver| result.subject.strip_prefix(BUILTIN) == Some(solver.name()))
}

/// A run past the statement finds again what the run inside it found.
fn shows(earlier: &Vetted, result: &SubjectResult, finding: &Finding) -> bool {
    let essence = |it: &Finding| (it.kind, it.cause, it.input.clone());
    (&earlier.result.subject, &earlier.result.problem) == (&result.subject, &result.problem)
        && finding.legal
        && earlier.result.findings.iter().any(|other| essence(other) == essence(finding))
}

fn shrunk(result: &SubjectResult, lang: Lang) -> String {
    let runs = lang.count(result.compared, "run", "次");
    match result.findings.is_empty() {
        true => say!(lang, "no failure was confirmed.", "没有确认任何错误。"),
        false => say!(
            lang,
            "one failing input was minimised, in {runs}. No search was made for other failures.",
            "把一个出错的输入化简成了下面的反例，共运行 {runs}。没有搜索其他错误。"
        ),
    }
}

fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Whether a port's faults are a post's.
fn origin(port: &Port, lang: Lang) -> String {
    let description = translated(port.description, lang);
    match port.in_post {
        true => say!(
            lang,
            "A port of {description}. A fault found here is in the post.",
            "移植自{description}。这里发现的错误，题解的代码里也有。"
        ),
        false => say!(
            lang,
            "Not in any post. The first post has a formula, and this is {description}. The slip is not the post's.",
            "不是题解里的代码，而是抄错了的第一篇题解的公式：{description}。题解本身没有这处失误。"
        ),
    }
}
