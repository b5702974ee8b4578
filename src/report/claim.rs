//! What a result claims, in words that go no further than what was run.

use super::Lang;
use super::lang::say;
use crate::store::results::{Finding, Smallest, SubjectResult};
use crate::support::text::grouped;
use crate::task::judge::Kind;
use crate::tasks::grid::problem::Problem;

pub fn headline(result: &SubjectResult, problem: &Problem, lang: Lang) -> String {
    let covered = coverage(result, problem, lang);
    let verdict = match result.findings.len() {
        0 if result.compared == 0 => say!(lang, "nothing was compared.", "没有比对任何输入。"),
        0 if result.exhaustive => say!(lang, "right on {covered}.", "测了{covered}，全部正确。"),
        0 => say!(
            lang,
            "no failure on {covered}, which is not every input.",
            "测了{covered}，没有发现错误；但这并不是全部输入。"
        ),
        count => {
            let findings = lang.count(count as u64, "finding", "类错误");
            say!(lang, "{findings} in {covered}.", "测了{covered}，发现 {findings}。")
        }
    };
    let skipped = grouped(result.skipped);
    match result.skipped {
        0 => verdict,
        _ => say!(
            lang,
            "{verdict} Skipped as too costly: {skipped}.",
            "{verdict}另有 {skipped} 个因计算量太大而跳过。"
        ),
    }
}

fn coverage(result: &SubjectResult, problem: &Problem, lang: Lang) -> String {
    let compared = grouped(result.compared);
    let mut covered = match result.domain.map(|size| domain(size, result, problem, lang)) {
        Some(domain) if result.exhaustive => say!(lang, "all {domain}", "全部 {domain}"),
        Some(domain) => say!(lang, "{compared} of the {domain}", " {domain}中的 {compared} 个"),
        None => {
            let inputs = lang.count(result.compared, "generated input", "个生成的输入");
            say!(lang, "{inputs}", " {inputs}")
        }
    };
    if result.inputs_of_several_tests > 0 {
        let inputs = lang.count(result.inputs_of_several_tests, "input", "个");
        covered += &say!(lang, " and {inputs} of several tests", "，以及 {inputs}含多组数据的输入");
    }
    covered
}

fn domain(size: u64, result: &SubjectResult, problem: &Problem, lang: Lang) -> String {
    let noun = match problem.rules().max_tests {
        1 => lang.pick("input", "输入"),
        _ => lang.pick("single test", "单组数据"),
    };
    if !problem.goes_past_statement() && problem.covers_statement() {
        return lang.count(size, &format!("legal {noun}"), &format!("个合法的{noun}"));
    }
    let flags = result.scope.flags().join(" ");
    let inputs = lang.count(size, noun, "个");
    say!(lang, "{inputs} that {flags} allows", "{inputs} {flags} 允许的{noun}")
}

/// The verdict in a table's cell, for a subject that was tested and has no finding.
pub fn without_findings(result: &SubjectResult, lang: Lang) -> &'static str {
    match result.compared {
        0 => lang.pick("nothing compared", "没有比对"),
        _ if result.exhaustive => lang.pick("right on all", "全部正确"),
        _ => lang.pick("no failure found", "未发现错误"),
    }
}

/// Whether a finding's count is of every input that fails so. Inputs of several tests are sampled,
/// and only those that are run again can prove unstable.
pub fn is_count_exact(result: &SubjectResult, finding: &Finding) -> bool {
    result.exhaustive && !has_several_tests(finding) && finding.kind != Kind::Unstable
}

/// A program that has hit a limit slows down on the larger boards to come, so no time is promised.
pub fn time_ran_out(result: &SubjectResult, lang: Lang) -> Option<String> {
    let time = match result.seconds_to_finish? {
        seconds @ ..600 => format!("{seconds}s"),
        seconds @ 600..36_000 => format!("{}m", seconds.div_ceil(60)),
        seconds => format!("{}h", seconds.div_ceil(3600)),
    };
    Some(match result.findings.iter().any(|finding| finding.kind.is_limit()) {
        true => say!(
            lang,
            "The time ran out. `--time {time}` would finish the sweep at this pace, but larger boards may take longer.",
            "时间用完了，没有测完。按目前的速度需要 `--time {time}`，但更大的棋盘可能更慢。"
        ),
        false => say!(
            lang,
            "The time ran out. `--time {time}` would finish the sweep.",
            "时间用完了，没有测完。加上 `--time {time}` 预计可以测完全部输入。"
        ),
    })
}

/// What a program had printed when it was stopped at a limit is not kept.
pub fn printed(finding: &Finding) -> Option<&str> {
    finding.actual.as_deref().filter(|_| !finding.kind.is_limit())
}

pub fn has_several_tests(finding: &Finding) -> bool {
    finding.expected.lines().count() > 1
}

/// How many inputs fail so. Generated cases may repeat, so they are not called inputs.
pub fn failing(result: &SubjectResult, finding: &Finding, lang: Lang) -> String {
    let count = match result.domain {
        Some(_) => lang.count(finding.count, "input", "个"),
        None => lang.count(finding.count, "generated case", "个生成的输入"),
    };
    match is_count_exact(result, finding) {
        true => count,
        false => say!(lang, "at least {count}", "至少 {count}"),
    }
}

pub fn smallest(finding: &Finding, lang: Lang) -> &'static str {
    match finding.smallest {
        Smallest::Proven => {
            lang.pick("proven: every smaller input was run", "已证明最小，更小的输入都测过了")
        }
        Smallest::Local => {
            lang.pick("the smallest found, not proven", "目前找到的最小反例，未证明最小")
        }
    }
}
