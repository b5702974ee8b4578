//! What a write-up says of the whole run: its title, its limits, a summary and its source.

use super::document::{Block, Column, Table, Text};
use super::{Writer, subject};
use crate::report::lang::{duration, say};
use crate::report::{Lang, claim, terminal};
use crate::store::results::{CampaignSummary, Results, SubjectResult};
use crate::support::text::grouped;

const MOST_SHARDS_LISTED: usize = 50;

pub fn title(results: &Results, lang: Lang) -> Text {
    match &results.results[..] {
        _ if is_audit(results) => {
            say!(lang, "Three blog posts against an exact count", "三篇题解的对拍报告").into()
        }
        [only] => subject::title(only, lang),
        all => {
            let (count, problem) = (all.len(), subject::problem_and_scope(&all[0]));
            Text::with_code(&say!(
                lang,
                "{count} programs on `{problem}`",
                "{count} 份程序在 `{problem}` 上的对拍报告"
            ))
        }
    }
}

fn is_audit(results: &Results) -> bool {
    results.command == "audit"
}

impl Writer<'_> {
    pub fn opening(&mut self) {
        let lang = self.lang;
        if self.results.interrupted {
            self.document.warning(say!(
                lang,
                "The run was interrupted. This is only the work done until then.",
                "这次运行被中断了，下面只是中断前完成的部分。"
            ));
        }
        if is_audit(self.results) {
            self.introduce_audit();
        }
        if let Some(campaign) = &self.results.campaign {
            self.introduce_campaign(campaign);
        }
        if self.subjects.len() > 1 {
            self.document.push(Block::Table(summary(&self.results.results, lang)));
        }
    }

    pub fn closing(&mut self) {
        let (lang, command) = (self.lang, &self.results.command);
        let seed = self.results.seed.map(|seed| format!(" --seed {seed}"));
        let seed = seed.filter(|_| command != "merge").unwrap_or_default();
        if self.findings_written > 0 {
            self.document.paragraph(say!(
                lang,
                "Coordinates are the judge's own: row, then column. Smaller means fewer tests, then fewer cells, then fewer obstacles, then smaller numbers.",
                "坐标与题面一致，先行后列。比较输入的大小时，依次看数据组数、格子数、障碍数和输入里的数字。"
            ));
        }
        self.document.paragraph(Text::with_code(&say!(
            lang,
            "Written from the results of `gridfuzz {command}{seed}`.",
            "本报告根据 `gridfuzz {command}{seed}` 的结果生成。"
        )));
    }

    fn introduce_audit(&mut self) {
        let lang = self.lang;
        self.document.paragraph(say!(
            lang,
            "Three blog posts count right-and-down paths: the first around one broken cell, the second and third around a horse. Their programs were ported with their integer widths and array sizes, and compared with an exact count, inside each statement's limits and then past them. The second post's code lost its line breaks and one index when it was published; the port restores them.",
            "三篇题解都在数只能向右或向下走的路径：第一篇要绕开一个坏掉的格子，后两篇是过河卒。这里按原来的整数类型和数组大小移植了它们的程序，再与精确答案对拍：先测题目范围内的输入，再测范围之外的。第二篇的代码发表时丢了换行和一个下标，移植时已经补上。"
        ));
        self.document.paragraph(say!(
            lang,
            "The solvers dfs, bfs, formula and dp are gridfuzz's own, and each is compared with another. The two named formula-… are slips in copying, which no post has. A solver skips the boards that it cannot afford, and a skip is not a pass.",
            "dfs、bfs、formula 和 dp 是 gridfuzz 自带的正解，彼此对拍。以 formula- 开头的两个是抄写公式时容易犯的错，题解里并没有。计算量太大的棋盘会被跳过，跳过不算通过。"
        ));
    }

    fn introduce_campaign(&mut self, campaign: &CampaignSummary) {
        let (lang, seed) = (self.lang, self.results.seed.unwrap_or_default());
        let cases = lang.count(campaign.cases, "random case", "个随机输入");
        let time = duration(campaign.seconds, lang);
        self.document.paragraph(say!(
            lang,
            "A campaign of {cases} in {time}, with seed {seed}. Cases may repeat.",
            "对拍了 {cases}，用时 {time}，种子为 {seed}。输入可能重复。"
        ));
        let list = |shards| shard_list(shards, campaign.shard_count, lang);
        if let Some(shards) = list(&campaign.shards).filter(|_| campaign.shard_count > 1) {
            self.document.paragraph(say!(lang, "Shards here: {shards}.", "包含的分片：{shards}。"));
        }
        if let Some(shards) = list(&campaign.missing_shards) {
            self.document.warning(say!(
                lang,
                "Missing shards: {shards}. Their cases are not counted here.",
                "缺少分片 {shards}，它们的输入没有计入本报告。"
            ));
        }
        if let Some(shards) = list(&campaign.unfinished_shards) {
            self.document.warning(match campaign.shard_count {
                1 => say!(lang, "The campaign is unfinished.", "这次对拍还没有跑完。"),
                _ => say!(lang, "Unfinished shards: {shards}.", "分片 {shards} 还没有跑完。"),
            });
        }
    }
}

fn shard_list(shards: &[u32], of: u32, lang: Lang) -> Option<String> {
    let mut names: Vec<String> =
        shards.iter().take(MOST_SHARDS_LISTED).map(|number| format!("{number}/{of}")).collect();
    if shards.len() > names.len() {
        let all = grouped(shards.len() as u64);
        names.push(say!(lang, "… ({all} in all)", "……（共 {all} 个）"));
    }
    (!names.is_empty()).then(|| names.join(lang.pick(", ", "、")))
}

fn summary(results: &[SubjectResult], lang: Lang) -> Table {
    let column = |english, chinese, holds_numbers| Column {
        heading: lang.pick(english, chinese),
        holds_numbers,
    };
    let mut table = Table {
        columns: vec![
            column("Program", "程序", false),
            column("Problem", "题目", false),
            column("Compared", "比对", true),
            column("Skipped", "跳过", true),
            column("Failed", "出错", true),
            column("Verdict", "结论", false),
        ],
        rows: results.iter().map(|result| summary_row(result, lang)).collect(),
    };
    let problem = subject::problem_and_scope;
    if results.iter().all(|result| problem(result) == problem(&results[0])) {
        table.columns.remove(1);
        table.rows.iter_mut().for_each(|row| drop(row.remove(1)));
    }
    table
}

fn summary_row(result: &SubjectResult, lang: Lang) -> Vec<Text> {
    let names = [subject::short_name(result), &subject::problem_and_scope(result)]
        .map(|name| Text::default().code(name));
    let counts = terminal::counts(result).map(Text::from);
    names.into_iter().chain(counts).chain([verdict(result, lang).into()]).collect()
}

fn verdict(result: &SubjectResult, lang: Lang) -> String {
    if result.error.is_some() {
        return say!(lang, "not tested", "未能测试");
    }
    if result.findings.is_empty() {
        return claim::without_findings(result, lang).to_owned();
    }
    let findings = lang.count(result.findings.len() as u64, "finding", "类错误");
    match result.findings.iter().any(|finding| finding.legal) {
        true => findings,
        false => say!(lang, "{findings}, only past the statement", "{findings}，仅在题目范围之外"),
    }
}
