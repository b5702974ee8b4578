//! The JSON that `fix --json` prints: that of `check`, with the fix in each result.

use serde::Serialize;
use serde_json::{Value, json};

use super::brief_json;
use crate::repair::{Fix, Repair};
use crate::task::Task;
use crate::tasks::results::Results;

#[derive(Serialize)]
struct StoredFix<'a> {
    edits: Vec<StoredEdit<'a>>,
    source: &'a str,
}

#[derive(Serialize)]
struct StoredEdit<'a> {
    line: usize,
    before: &'a str,
    after: &'a str,
}

/// What a fix was run on.
#[derive(Serialize)]
struct StoredFixCheck {
    known_inputs: usize,
    unanswered_inputs: usize,
    seed: u64,
    compared: u64,
    skipped: u64,
    exhaustive: bool,
    /// The causes of the findings of presentation that the edit leaves.
    left: Vec<&'static str>,
}

/// `repair` is `None` where the subject could not be tested.
pub fn fix_json<T: Task>(
    results: &Results,
    repair: Option<&Repair<T>>,
) -> serde_json::Result<String> {
    let mut document: Value = serde_json::from_str(&brief_json(results)?)?;
    document["command"] = "fix".into();
    let fix = repair.and_then(|it| it.fix.as_ref());
    for result in document["results"].as_array_mut().into_iter().flatten() {
        result["fix"] = json!(fix.map(stored));
        result["fix_check"] = json!(fix.map(stored_check));
        result["edits_listed"] = repair.map_or(0, |it| it.candidates).into();
        result["edits_tried"] = repair.map_or(0, |it| it.tried).into();
    }
    serde_json::to_string_pretty(&document)
}

fn stored<T: Task>(fix: &Fix<T>) -> StoredFix<'_> {
    let edits = fix.edits.iter().map(|it| StoredEdit {
        line: it.line,
        before: &it.before,
        after: &it.after,
    });
    StoredFix { edits: edits.collect(), source: &fix.source }
}

fn stored_check<T: Task>(fix: &Fix<T>) -> StoredFixCheck {
    let Fix { known_inputs, unanswered_inputs, seed, ref check, .. } = *fix;
    let (compared, skipped, exhaustive) = (check.compared, check.skipped, check.exhaustive);
    let left = check.findings.iter().filter_map(|finding| Some(finding.cause?.name())).collect();
    StoredFixCheck { known_inputs, unanswered_inputs, seed, compared, skipped, exhaustive, left }
}
