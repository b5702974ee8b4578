//! What a write-up says of one finding.

use super::document::{Block, Listing, Picture, Text};
use super::{Vetted, Writer, map, reproduce};
use crate::report::caption::{self, Medium};
use crate::report::lang::{clip, say};
use crate::report::{Lang, claim, explain};
use crate::store::results::{Finding, SubjectResult};
use crate::support::text::grouped;
use crate::tasks::grid::diagnose::Cause;
use crate::tasks::grid::figure::{Caption, Frame, picture};
use crate::tasks::grid::problem::Case;

const LONGEST_LINE: usize = 200;

type Fact = (&'static str, Text);

impl Writer<'_> {
    pub fn finding(&mut self, subject: &Vetted, finding: &Finding, case: &Case, level: usize) {
        self.findings_written += 1;
        let (lang, number, result) = (self.lang, self.findings_written, subject.result);
        let label = finding.cause.map_or(finding.kind.name(), |cause| cause.name());
        let name = format!("{number}-{label}");
        self.document.push(Block::Heading(level, heading(number, finding, lang)));
        self.document.push(Block::Samples(samples(finding, lang)));
        for board in boards(&name, subject, finding, case, lang) {
            self.document.push(Block::Picture(board));
        }
        let failing = (!self.is_shrink()).then(|| failing(result, finding, lang));
        let facts =
            [causes(finding, lang), Vec::from_iter(failing), standing(result, finding, lang)];
        self.document.push(Block::Facts(facts.concat()));
        if let Some(map) = map::picture(&name, subject, finding, lang) {
            self.document.push(Block::Picture(map));
        }
        self.document.push(Block::Command(Listing {
            label: lang.pick("To reproduce", "复现命令"),
            lines: reproduce::command(subject, finding, case, self.folder),
        }));
    }
}

fn heading(number: usize, finding: &Finding, lang: Lang) -> Text {
    let kind = explain::kind(finding.kind, lang);
    let cause = finding.cause.map(|cause| explain::behaviour(cause, lang));
    let cause = cause.map(|cause| say!(lang, ": it {cause}", "：{cause}")).unwrap_or_default();
    let legality = match finding.legal {
        true => "",
        false => lang.pick(" (past the statement)", "（题目范围之外）"),
    };
    format!("{number}. {kind}{cause}{legality}").into()
}

fn samples(finding: &Finding, lang: Lang) -> Vec<Listing> {
    let actual = claim::printed(finding).map(|actual| match actual.trim() {
        "" => lang.pick("(nothing)", "（没有输出）"),
        _ => actual,
    });
    let texts = [
        (lang.pick("Input", "输入"), Some(finding.input.as_str())),
        (lang.pick("Expected", "正确答案"), Some(finding.expected.as_str())),
        (lang.pick("Printed", "程序输出"), actual),
    ];
    let listing = |(label, text): (_, Option<&str>)| {
        Some(Listing { label, lines: clip(text?, LONGEST_LINE, lang) })
    };
    texts.into_iter().filter_map(listing).collect()
}

fn boards(
    name: &str,
    subject: &Vetted,
    finding: &Finding,
    case: &Case,
    lang: Lang,
) -> Vec<Picture> {
    let medium = Medium { frame: Frame::PAGE_INSET, lang };
    let panels = caption::of_finding(subject.result, finding, &subject.problem, case, medium);
    let picture = |((figure, caption), test)| Picture {
        name: if test == 1 { format!("{name}-board") } else { format!("{name}-{test}-board") },
        description: say!(
            lang,
            "The failing board, with its path counts",
            "出错的棋盘和各格的路径条数"
        ),
        canvas: picture::render(&figure, &Caption::default()),
        caption,
    };
    panels.into_iter().zip(1..).map(picture).collect()
}

fn causes(finding: &Finding, lang: Lang) -> Vec<Fact> {
    let name = |cause: Cause| Text::default().code(cause.name()).plain(lang.pick(". ", "，"));
    let name = finding.cause.map(name).unwrap_or_default();
    let cause = explain::cause(finding, lang).map(|cause| name.and(Text::with_code(&cause)));
    let evidence = finding.diagnosis.as_ref().map(|it| explain::evidence(it, lang).into());
    let line = finding.line.map(|line| say!(lang, "line {line}", "第 {line} 行").into());
    let message = finding.message.as_ref().map(|message| Text::default().code(message));
    let facts = [
        (lang.pick("Cause", "原因"), cause),
        (lang.pick("Source", "出错位置"), line),
        (lang.pick("Reported", "报错信息"), message),
        (lang.pick("Evidence", "依据"), evidence),
        (lang.pick("Fix", "改法"), finding.cause.map(|cause| explain::fix(cause, lang).into())),
    ];
    facts.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
}

fn failing(result: &SubjectResult, finding: &Finding, lang: Lang) -> Fact {
    let (count, compared) = (claim::failing(result, finding, lang), grouped(result.compared));
    let text = match result.domain {
        _ if claim::is_count_exact(result, finding) => {
            say!(lang, "{count}, of {compared} in all", "{count}（共 {compared} 个）")
        }
        Some(_) if result.exhaustive || claim::has_several_tests(finding) => count,
        Some(_) => say!(
            lang,
            "{count}; only {compared} were compared",
            "{count}（只比对了 {compared} 个）"
        ),
        None => say!(
            lang,
            "{count}, of {compared} that may repeat",
            "{count}（共 {compared} 个，可能有重复）"
        ),
    };
    (lang.pick("Fails on", "出错的输入"), text.into())
}

/// Whether the input is legal, and whether it is the smallest.
fn standing(result: &SubjectResult, finding: &Finding, lang: Lang) -> Vec<Fact> {
    let flags = result.scope.flags().join(" ");
    let legality = match finding.legal {
        true => say!(lang, "yes: the statement allows this input", "合法，在题目的数据范围内"),
        false => say!(
            lang,
            "no: the statement does not allow this input, only `{flags}` does",
            "不合法，超出了题目的约定，加上 `{flags}` 才会测到"
        ),
    };
    vec![
        (lang.pick("Legal", "是否合法"), Text::with_code(&legality)),
        (lang.pick("Smallest", "是否最小"), claim::smallest(finding, lang).into()),
    ]
}
