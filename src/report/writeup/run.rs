//! What a write-up says of the whole run: its title, its limits, a summary and its source.

use std::ops::Range;

use itertools::Itertools;

use super::document::{Column, Element, Inline};
use super::{Writer, subject};
use crate::report::brief::duration;
use crate::report::layout::BETWEEN_HEADINGS;
use crate::report::{claim, class, order, problem, terminal};
use crate::search::Verb;
use crate::tasks::results::{CampaignSummary, Results, SubjectResult};
use crate::wording::{Lang, say};

const MOST_SHARDS_LISTED: usize = 50;
const LONGEST_INPUT_IN_TABLE: usize = 40;

pub fn title(results: &Results, lang: Lang) -> Inline {
    match &results.results[..] {
        _ if results.command == Verb::Audit => say!(lang, "writeup-audit-title").into(),
        [only] => subject::title(subject::file_name(only), only, lang),
        all => match problem::name_and_scope(&all[0].task) {
            Some(problem) => {
                Inline::with_code(&say!(lang, "writeup-several-title", count = all.len(), problem))
            }
            None => say!(lang, "writeup-several-title-unnamed", count = all.len()).into(),
        },
    }
}

impl Writer<'_> {
    pub fn introduction(&mut self) {
        let lang = self.lang;
        if self.results.interrupted {
            self.document.warning(say!(lang, "writeup-interrupted"));
        }
        if self.results.command == Verb::Audit {
            self.document.paragraph(say!(lang, "writeup-audit-posts"));
            self.document.paragraph(say!(lang, "writeup-audit-solvers"));
        }
        if let Some(campaign) = &self.results.campaign {
            self.introduce_campaign(campaign);
        }
        match &self.results.results[..] {
            [_] => {}
            all if self.is_class() => {
                self.document.push(class_table(all, lang));
                let legend = Some(class::legend(all, lang)).filter(|legend| !legend.is_empty());
                legend.into_iter().for_each(|legend| self.document.paragraph(legend));
            }
            all => self.document.push(summary(all, lang)),
        }
    }

    pub fn closing(&mut self) {
        let (lang, command) = (self.lang, <&str>::from(self.results.command));
        if self.findings_written > 0 {
            self.document.paragraph(problem::conventions(&self.results.results[0].task, lang));
        }
        self.document.paragraph(match self.results.seed {
            Some(seed) => say!(lang, "writeup-source-with-seed", command, seed),
            None => say!(lang, "writeup-source", command),
        });
    }

    fn introduce_campaign(&mut self, campaign: &CampaignSummary) {
        let (lang, seed) = (self.lang, self.results.seed.unwrap_or_default());
        let (cases, time) = (campaign.cases, duration(campaign.seconds, lang));
        self.document.paragraph(say!(lang, "writeup-campaign", cases, time, seed));
        let list = |shards| shard_list(shards, campaign.shard_count, lang);
        if let Some(shards) = list(&campaign.shards).filter(|_| campaign.shard_count > 1) {
            self.document.paragraph(say!(lang, "writeup-shards", shards));
        }
        if let Some(shards) = list(&campaign.missing_shards) {
            self.document.warning(say!(lang, "writeup-missing-shards", shards));
        }
        if let Some(shards) = list(&campaign.unfinished_shards) {
            self.document.warning(match campaign.shard_count {
                1 => say!(lang, "writeup-unfinished"),
                _ => say!(lang, "writeup-unfinished-shards", shards),
            });
        }
    }
}

fn shard_list(shards: &[u32], of: u32, lang: Lang) -> Option<String> {
    let mut names: Vec<String> =
        shards.iter().take(MOST_SHARDS_LISTED).map(|number| format!("{number}/{of}")).collect();
    if shards.len() > names.len() {
        names.push(say!(lang, "more-items", all = shards.len()));
    }
    (!names.is_empty()).then(|| names.join(&say!(lang, "between-items")))
}

fn columns(headings: &str, numbers: Range<usize>) -> Vec<Column> {
    let column = |(at, heading): (usize, &str)| Column {
        heading: heading.to_owned(),
        holds_numbers: numbers.contains(&at),
    };
    headings.split(BETWEEN_HEADINGS).enumerate().map(column).collect()
}

fn class_table(results: &[SubjectResult], lang: Lang) -> Element {
    let cells = |row: class::ClassRow| {
        let name = Inline::default().code(&row.name);
        let input = Inline::default().code(&row.input_within(LONGEST_INPUT_IN_TABLE, lang));
        let score = class::has_scores(results).then(|| row.score_text().into());
        [name, row.verdict.into(), row.cause.into(), input].into_iter().chain(score).collect()
    };
    let rows = class::rows(results, lang).into_iter().map(cells).collect();
    let numbers = class::SCORE_COLUMN..class::SCORE_COLUMN + 1;
    Element::Summary(columns(&class::headings(results, lang), numbers), rows)
}

fn summary(results: &[SubjectResult], lang: Lang) -> Element {
    let mut columns = columns(&say!(lang, "columns-writeup-summary"), 2..5);
    let rows = class::rows(results, lang).into_iter();
    let mut rows = rows.map(|row| summary_row(&row.name, row.result, lang)).collect_vec();
    if results.iter().map(|result| result.task.name_and_scope()).all_equal() {
        columns.remove(1);
        rows.iter_mut().for_each(|row| drop(row.remove(1)));
    }
    Element::Summary(columns, rows)
}

fn summary_row(name: &str, result: &SubjectResult, lang: Lang) -> Vec<Inline> {
    let names = [name, &result.task.name_and_scope()].map(|name| Inline::default().code(name));
    let counts = terminal::counts(result).map(Inline::from);
    let is_any_legal = result.findings.iter().any(|finding| finding.legal);
    let verdict = match order::groups(result).len() {
        _ if result.error.is_some() => say!(lang, "verdict-untested"),
        0 => claim::without_findings(result, lang),
        count if is_any_legal => say!(lang, "verdict-findings", count),
        count => say!(lang, "verdict-past-statement", count),
    };
    names.into_iter().chain(counts).chain([verdict.into()]).collect()
}
