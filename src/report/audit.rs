//! The audit as terminal text.

use super::terminal::{counts, table};
use crate::store::results::SubjectResult;
use crate::support::text::grouped;
use crate::task::judge::Kind;
use crate::tasks::grid::audit::{Audit, Limit};
use crate::tasks::grid::blog::Port;

pub fn render(audit: &Audit) -> String {
    let sections = [
        (
            "Sound solvers. Each is compared with another, and skips the boards that it cannot afford.",
            sound(audit),
        ),
        (
            "The posts' programs on every legal input. * marks a slip in copying, which no post has.",
            ports(audit),
        ),
        ("Smallest counterexamples. / stands for a line break.", counterexamples(audit)),
        (
            "Past the statements' limits: the first failure that no legal input shows.",
            limits(audit),
        ),
    ];
    sections.map(|(heading, body)| format!("{heading}\n\n{body}\n")).concat()
}

pub fn conclusion(audit: &Audit) -> String {
    let agreement = match audit.sound_solvers_agree() {
        true => "The sound solvers agree",
        false => "THE SOUND SOLVERS DISAGREE",
    };
    match &audit.escaped()[..] {
        [] => format!("{agreement}, and every flawed solver was caught.\n"),
        escaped => format!("{agreement}. NOT CAUGHT: {}.\n", escaped.join(", ")),
    }
}

fn short_name(result: &SubjectResult) -> String {
    result.subject.trim_start_matches("builtin:").to_owned()
}

fn port_name(port: &Port) -> String {
    format!("{}{}", port.name, if port.in_post { "" } else { "*" })
}

fn counts_table(rows: impl Iterator<Item = (String, SubjectResult)>) -> String {
    let rows = rows.map(|(name, result)| {
        [vec![result.problem.clone(), name], counts(&result).to_vec()].concat()
    });
    table(&["Problem", "Solver", "Compared", "Skipped", "Failed"], rows)
}

fn sound(audit: &Audit) -> String {
    counts_table(audit.sound.iter().map(|result| (short_name(result), result.clone())))
}

fn ports(audit: &Audit) -> String {
    counts_table(audit.ports.iter().map(|(port, result)| (port_name(port), result.clone())))
}

fn counterexamples(audit: &Audit) -> String {
    let sound = audit.sound.iter().map(|result| (short_name(result), result));
    let all = sound.chain(audit.ports.iter().map(|(port, result)| (port_name(port), result)));
    let rows = all.flat_map(|(name, result)| {
        result.findings.iter().map(move |finding| {
            vec![
                name.clone(),
                result.problem.clone(),
                finding.cause.map_or(finding.kind.name(), |cause| cause.name()).to_owned(),
                grouped(finding.count),
                one_line(&finding.input),
                outcome(finding.kind, finding.actual.as_deref(), &finding.expected),
            ]
        })
    });
    table(&["Solver", "Problem", "Fault", "Inputs", "Smallest", "Outcome"], rows)
}

fn limits(audit: &Audit) -> String {
    let row = |Limit { port, problem, result, new_failure }: &Limit| {
        let start = [port.name.to_owned(), problem.stated_max_size().to_string()];
        let rest = match new_failure
            .as_ref()
            .and_then(|bucket| Some((bucket, &bucket.shown.as_ref()?.example)))
        {
            Some((bucket, example)) => {
                let what = example.message.clone().unwrap_or_else(|| {
                    let cause = bucket
                        .sort
                        .attribution
                        .map_or(example.kind.name(), |found| found.cause.name());
                    format!(
                        "{cause}: {}",
                        outcome(example.kind, example.actual.as_deref(), &example.expected)
                    )
                });
                [bucket.least_size.to_string(), one_line(&problem.input(&example.case)), what]
            }
            None => [
                "-".to_owned(),
                "-".to_owned(),
                format!(
                    "none seen: {} larger boards are too costly to run",
                    grouped(result.skipped)
                ),
            ],
        };
        [&start[..], &rest[..]].concat()
    };
    table(&["Solver", "Limit", "Fails from", "Smallest", "Outcome"], audit.limits.iter().map(row))
}

fn one_line(input: &str) -> String {
    crate::support::text::excerpt(&input.trim_end().replace('\n', " / "), 40)
}

fn outcome(kind: Kind, actual: Option<&str>, expected: &str) -> String {
    match actual {
        Some(actual) if kind == Kind::WrongAnswer => format!("prints {actual}, not {expected}"),
        _ => kind.name().replace('-', " "),
    }
}
