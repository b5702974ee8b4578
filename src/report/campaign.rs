//! A campaign's results as terminal text.

use std::path::Path;

use super::brief::{duration, subject_name};
use super::layout::{Detail, paragraph};
use super::{grid, notes, terminal};
use crate::tasks::results::{CampaignSummary, Results};
use crate::wording::{Lang, say};

pub fn render(results: &Results, folder: &Path, lang: Lang, detail: Detail) -> String {
    let (Some(summary), Some(first)) = (&results.campaign, results.results.first()) else {
        return String::new();
    };
    let mut text = String::new();
    for result in results.results.iter().filter(|result| !result.findings.is_empty()) {
        let findings = terminal::findings(result, Some(folder), lang, detail);
        text += &format!("{}\n{findings}\n", terminal::heading(result, lang));
    }
    let (time, seed) = (duration(summary.seconds, lang), results.seed.unwrap_or_default());
    let (cases, problem) = (summary.cases, first.task.name());
    text += &paragraph(&say!(lang, "terminal-campaign", time, seed, cases, problem));
    text += &paragraph(&say!(lang, "cases-may-repeat"));
    text += &format!("{}\n{}\n", shards(summary, lang), terminal::summary(&results.results, lang));
    for result in &results.results {
        let name = subject_name(result);
        for note in notes::plain(result, lang) {
            text += &paragraph(&say!(lang, "terminal-subject-note", name, note));
        }
    }
    text.extend(first.task.grid().map(|_| grid::spread_text(summary, lang)));
    text
}

fn shards(summary: &CampaignSummary, lang: Lang) -> String {
    let list = |numbers: &[u32]| {
        let names = numbers.iter().map(|number| format!("{number}/{}", summary.shard_count));
        Some(names.collect::<Vec<_>>().join(", "))
            .filter(|it| summary.shard_count > 1 && !it.is_empty())
    };
    let lines = [
        list(&summary.shards).map(|list| say!(lang, "terminal-shards", list)),
        list(&summary.missing_shards).map(|list| say!(lang, "terminal-missing-shards", list)),
        list(&summary.unfinished_shards).map(|list| say!(lang, "terminal-unfinished-shards", list)),
    ];
    lines.into_iter().flatten().map(|line| paragraph(&line)).collect()
}
