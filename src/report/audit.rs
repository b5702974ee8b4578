//! The audit as terminal text.

use super::layout::table;
use super::terminal::counts;
use crate::task::{Inputs, Kind};
use crate::tasks::grid::audit::{Audit, PastLimit};
use crate::tasks::results::SubjectResult;
use crate::wording::{Lang, grouped, say};

type Named<'a> = (String, &'a SubjectResult);

pub fn render(audit: &Audit, seed: u64, lang: Lang) -> String {
    let sound =
        audit.sound.iter().map(|it| (it.subject.trim_start_matches("builtin:").to_owned(), it));
    let ports = (audit.ports.iter())
        .map(|(port, it)| (format!("{}{}", port.name, if port.in_post { "" } else { "*" }), it));
    let sections = [
        (say!(lang, "audit-sound"), counts_table(sound.clone(), lang)),
        (say!(lang, "audit-ports"), counts_table(ports.clone(), lang)),
        (say!(lang, "audit-counterexamples"), counterexamples(sound.chain(ports), lang)),
        (say!(lang, "audit-limits"), limits(audit, lang)),
    ];
    let sections = sections.map(|(heading, body)| format!("{heading}\n\n{body}\n"));
    sections.concat() + &say!(lang, "audit-seed", seed) + "\n"
}

pub fn conclusion(audit: &Audit, lang: Lang) -> String {
    let agreement = match audit.sound_solvers_agree() {
        true => say!(lang, "audit-agree"),
        false => say!(lang, "audit-disagree"),
    };
    match &audit.escaped()[..] {
        [] => say!(lang, "audit-all-caught", agreement) + "\n",
        escaped => say!(lang, "audit-escaped", agreement, names = escaped.join(", ")) + "\n",
    }
}

fn counts_table<'a>(rows: impl Iterator<Item = Named<'a>>, lang: Lang) -> String {
    let rows = rows.map(|(name, result)| {
        [vec![result.task.name().to_owned(), name], counts(result).to_vec()].concat()
    });
    table(&say!(lang, "columns-audit-counts"), 2..5, rows)
}

fn counterexamples<'a>(all: impl Iterator<Item = Named<'a>>, lang: Lang) -> String {
    let rows = all.flat_map(|(name, result)| {
        result.findings.iter().map(move |finding| {
            vec![
                name.clone(),
                result.task.name().to_owned(),
                finding.cause.map_or(finding.kind.name(), |cause| cause.name()).to_owned(),
                grouped(finding.count),
                one_line(&finding.input),
                outcome(
                    finding.kind,
                    finding.actual.as_deref(),
                    finding.expected.as_deref().unwrap_or_default(),
                    lang,
                ),
            ]
        })
    });
    table(&say!(lang, "columns-audit-counterexamples"), 3..4, rows)
}

fn limits(audit: &Audit, lang: Lang) -> String {
    let row = |PastLimit { port, problem, result, new_failure }: &PastLimit| {
        let failure = new_failure.as_ref().and_then(|(signature, bucket)| {
            let example = &bucket.confirmed.as_ref()?.example;
            let cause = signature.attribution.map_or(example.kind.name(), |it| it.cause.name());
            let outcome = outcome(
                example.kind,
                example.actual.as_deref(),
                example.expected.as_deref().unwrap_or_default(),
                lang,
            );
            let what =
                example.message.as_ref().map_or(format!("{cause}: {outcome}"), |it| lang.word(it));
            Some([bucket.least_size.to_string(), one_line(&problem.input(&example.case)), what])
        });
        let none = say!(lang, "audit-none-seen", skipped = result.skipped);
        let rest = failure.unwrap_or(["-".to_owned(), "-".to_owned(), none]);
        [&[port.name.to_owned(), problem.stated_max_size().to_string()][..], &rest].concat()
    };
    table(&say!(lang, "columns-audit-limits"), 0..0, audit.limits.iter().map(row))
}

fn one_line(input: &str) -> String {
    crate::support::text::excerpt(&input.trim_end().replace('\n', " / "), 40)
}

fn outcome(kind: Kind, actual: Option<&str>, expected: &str, lang: Lang) -> String {
    match actual {
        Some(actual) if kind == Kind::WrongAnswer => say!(lang, "audit-prints", actual, expected),
        _ => lang.named("kind", kind.name()),
    }
}
