//! Parses the lines that our own checks write to the report stream.
//!
//! A line has five fields, separated by tabs: kind, file, line, return addresses, message.

use std::path::Path;

use super::Lines;
use crate::run::outcome::{Violation, ViolationKind};

/// The last report counts: only an overflow lets the program go on to another.
pub fn read(report: &[u8], lines: &Lines, executable: &Path) -> Option<Violation> {
    if report.is_empty() {
        return None;
    }
    let report = String::from_utf8_lossy(report);
    let mut fields = report.lines().next_back()?.splitn(5, '\t');
    let kind = parse_kind(fields.next()?)?;
    let (file, line, returns) = (fields.next()?, fields.next()?, fields.next()?);
    let line = line.parse().ok().filter(|&line| line > 0 && lines.is_main(file));
    let line = line.or_else(|| lines.find(executable, call_sites(returns)));
    Some(super::fault(kind, line, fields.next()?))
}

fn parse_kind(word: &str) -> Option<ViolationKind> {
    Some(match word {
        "index" => ViolationKind::BadIndex,
        "undefined" => ViolationKind::OtherUndefined,
        "exception" => ViolationKind::Exception { bad_index: false },
        "index-exception" => ViolationKind::Exception { bad_index: true },
        _ => ViolationKind::SignedOverflow { bits: word.strip_prefix("overflow-")?.parse().ok()? },
    })
}

/// A return address may belong to the next line. The byte before it is part of the call.
fn call_sites(returns: &str) -> Vec<u64> {
    returns.split(' ').filter_map(|word| word.parse::<u64>().ok()?.checked_sub(1)).collect()
}
