//! A campaign's results as terminal text.

use std::path::Path;

use anyhow::Result;

use super::lang::duration;
use super::{Lang, terminal};
use crate::store::results::{CampaignSummary, Results, Spread};
use crate::support::text::{counted, grouped};

pub fn render(results: &Results, folder: &Path) -> Result<String> {
    let (Some(summary), Some(first)) = (&results.campaign, results.results.first()) else {
        return Ok(String::new());
    };
    let problem = first.load_problem()?;
    let mut text = String::new();
    for result in results.results.iter().filter(|result| !result.findings.is_empty()) {
        let findings = terminal::findings(result, &problem, Some(folder));
        text += &format!("{} on {}:\n{findings}\n", terminal::name(result), result.problem);
    }
    let time = duration(summary.seconds, Lang::En);
    let (cases, seed) = (counted(summary.cases, "random case"), results.seed.unwrap_or_default());
    text +=
        &format!("{cases} of {} in {time}, with seed {seed}. Cases may repeat.\n", first.problem);
    text += &format!("{}\n{}\n", shards(summary), terminal::summary(&results.results));
    for result in &results.results {
        let name = terminal::name(result);
        if result.engine != "builtin" {
            text += &format!("{name}: engine {}.\n", result.engine);
        }
        text.extend(result.notes.iter().map(|note| format!("{name}: {note}\n")));
    }
    Ok(text + &spread(summary))
}

fn shards(summary: &CampaignSummary) -> String {
    let list = |shards: &[u32]| {
        shards
            .iter()
            .map(|number| format!("{number}/{}", summary.shard_count))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let lines = [
        ("Shards", &summary.shards),
        ("MISSING shards", &summary.missing_shards),
        ("Unfinished shards", &summary.unfinished_shards),
    ];
    let worth_saying =
        lines.into_iter().filter(|(_, shards)| summary.shard_count > 1 && !shards.is_empty());
    worth_saying.map(|(label, shards)| format!("{label}: {}.\n", list(shards))).collect()
}

fn spread(summary: &CampaignSummary) -> String {
    let spread = &summary.spread;
    if spread.boards == 0 {
        return String::new();
    }
    let percent =
        |part: u64, whole: u64| format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64);
    let bands = |bounds: &[u64], counts: &[u64], unit: &str| {
        let label = |at: usize| match bounds.get(at) {
            Some(0) => "none".to_owned(),
            Some(&bound) => format!("≤ {}{unit}", grouped(bound)),
            None => "more".to_owned(),
        };
        let seen = counts.iter().enumerate().filter(|(_, count)| **count > 0);
        seen.map(|(at, &count)| format!("{}: {}", label(at), percent(count, spread.boards)))
            .collect::<Vec<_>>()
            .join(",  ")
    };
    format!(
        "Boards by cells    {}\nBy cells blocked   {}\nWith no path       {}\nCompared on every subject: {} of the cases\n",
        bands(&Spread::CELL_BOUNDS, &spread.by_cells, ""),
        bands(&Spread::PERCENT_BOUNDS, &spread.by_density, "%"),
        percent(spread.no_path, spread.boards),
        percent(summary.cases.saturating_sub(spread.skipped_by_any), summary.cases),
    )
}
