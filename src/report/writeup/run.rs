//! What a write-up says of the whole run: its title, its limits, a summary and its source.

use itertools::Itertools;

use super::document::{Column, Element, Inline};
use super::{Writer, subject};
use crate::report::Reportable;
use crate::report::brief::duration;
use crate::report::{CampaignSummary, Results, SubjectResult, claim, terminal};
use crate::search::Verb;
use crate::wording::{Lang, say};

const MOST_SHARDS_LISTED: usize = 50;

pub fn title<T: Reportable>(results: &Results<T>, lang: Lang) -> Inline {
    match &results.results[..] {
        _ if results.command == Verb::Audit => say!(lang, "writeup-audit-title").into(),
        [only] => subject::title(only, lang),
        all => {
            let (count, problem) = (all.len(), all[0].task.name_and_scope());
            Inline::with_code(&say!(lang, "writeup-several-title", count, problem))
        }
    }
}

impl<T: Reportable> Writer<'_, T> {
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
        if self.results.results.len() > 1 {
            self.document.push(summary(&self.results.results, lang));
        }
    }

    pub fn closing(&mut self) {
        let (lang, command) = (self.lang, <&str>::from(self.results.command));
        let seed = self.results.seed.map(|seed| format!(" --seed {seed}"));
        let seed = seed.filter(|_| self.results.command != Verb::Merge).unwrap_or_default();
        if self.findings_written > 0 {
            self.document.paragraph(T::conventions(lang));
        }
        self.document.paragraph(Inline::with_code(&say!(lang, "writeup-source", command, seed)));
    }

    fn introduce_campaign(&mut self, campaign: &CampaignSummary<T>) {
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
        names.push(say!(lang, "writeup-more-shards", all = shards.len()));
    }
    (!names.is_empty()).then(|| names.join(&say!(lang, "between-items")))
}

fn summary<T: Reportable>(results: &[SubjectResult<T>], lang: Lang) -> Element {
    let headings = say!(lang, "columns-writeup-summary");
    let column = |(at, heading): (usize, &str)| Column {
        heading: heading.to_owned(),
        holds_numbers: (2..5).contains(&at),
    };
    let mut columns =
        headings.split(terminal::BETWEEN_HEADINGS).enumerate().map(column).collect_vec();
    let mut rows = results.iter().map(|result| summary_row(result, lang)).collect_vec();
    if results.iter().map(|result| result.task.name_and_scope()).all_equal() {
        columns.remove(1);
        rows.iter_mut().for_each(|row| drop(row.remove(1)));
    }
    Element::Summary(columns, rows)
}

fn summary_row<T: Reportable>(result: &SubjectResult<T>, lang: Lang) -> Vec<Inline> {
    let names = [subject::short_name(result), &result.task.name_and_scope()]
        .map(|name| Inline::default().code(name));
    let counts = terminal::counts(result).map(Inline::from);
    let is_any_legal = result.findings.iter().any(|finding| finding.legal);
    let verdict = match result.findings.len() {
        _ if result.error.is_some() => say!(lang, "verdict-untested"),
        0 => claim::without_findings(result, lang),
        count if is_any_legal => say!(lang, "verdict-findings", count),
        count => say!(lang, "verdict-past-statement", count),
    };
    names.into_iter().chain(counts).chain([verdict.into()]).collect()
}
