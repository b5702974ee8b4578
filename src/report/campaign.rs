//! A campaign's results as terminal text.

use std::path::Path;

use super::brief::duration;
use super::{CampaignSummary, Results, terminal};
use crate::tasks::grid::Spread;
use crate::wording::{Lang, grouped, say};

pub fn render(results: &Results, folder: &Path, lang: Lang) -> String {
    let (Some(summary), Some(first)) = (&results.campaign, results.results.first()) else {
        return String::new();
    };
    let mut text = String::new();
    for result in results.results.iter().filter(|result| !result.findings.is_empty()) {
        let findings = terminal::findings(result, Some(folder), lang);
        text += &format!("{}\n{findings}\n", terminal::heading(result, lang));
    }
    let (time, seed) = (duration(summary.seconds, lang), results.seed.unwrap_or_default());
    text += &say!(
        lang,
        "terminal-campaign",
        time,
        seed,
        cases = summary.cases,
        problem = first.task.name()
    );
    text +=
        &format!("\n{}\n{}\n", shards(summary, lang), terminal::summary(&results.results, lang));
    for result in &results.results {
        let name = terminal::name(result);
        if result.engine != "builtin" {
            text += &(say!(lang, "terminal-subject-engine", name, engine = result.engine) + "\n");
        }
        text.extend(result.notes.iter().map(|note| format!("{name}: {}\n", lang.word(note))));
    }
    text + &spread(summary, lang)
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
    lines.into_iter().flatten().map(|line| line + "\n").collect()
}

fn spread(summary: &CampaignSummary, lang: Lang) -> String {
    let spread = &summary.coverage.spread;
    if spread.boards == 0 {
        return String::new();
    }
    let percent =
        |part: u64, whole: u64| format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64);
    let bands = |bounds: &[u64], counts: &[u64], unit: &str| {
        let label = |at: usize| match bounds.get(at) {
            Some(0) => say!(lang, "spread-none"),
            Some(&bound) => format!("≤ {}{unit}", grouped(bound)),
            None => say!(lang, "spread-more"),
        };
        let seen = counts.iter().enumerate().filter(|(_, count)| **count > 0);
        seen.map(|(at, &count)| format!("{}: {}", label(at), percent(count, spread.boards)))
            .collect::<Vec<_>>()
            .join(",  ")
    };
    let compared = summary.cases.saturating_sub(summary.coverage.skipped_by_any);
    let lines = [
        say!(lang, "spread-by-cells", bands = bands(&Spread::CELL_BOUNDS, &spread.by_cells, "")),
        say!(
            lang,
            "spread-by-density",
            bands = bands(&Spread::PERCENT_BOUNDS, &spread.by_density, "%")
        ),
        say!(lang, "spread-no-path", share = percent(spread.no_path, spread.boards)),
        say!(lang, "spread-compared", share = percent(compared, summary.cases)),
    ];
    lines.join("\n") + "\n"
}
