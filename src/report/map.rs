//! The map of where a finding's failures lie, and how far it can be trusted.

use super::writeup::Picture;
use crate::report::{Finding, SubjectResult};
use crate::tasks::grid::figure::Caption;
use crate::tasks::grid::figure::heat::{Plot, side_by_side};
use crate::tasks::grid::{Layout, Problem};
use crate::wording::{Lang, say};

pub fn picture(
    name: &str,
    result: &SubjectResult<Problem>,
    finding: &Finding<Problem>,
    lang: Lang,
) -> Option<Picture> {
    let by_size = Plot::by_size(&finding.map, &result.task)?;
    let by_mark = Plot::by_mark(&finding.map, &result.task);
    let by = match (by_size.as_bars, by_size.most()) {
        (true, most) => say!(lang, "map-by-size", most),
        (false, most) => say!(lang, "map-by-sizes", most),
    };
    let mut sentences = vec![say!(lang, "map-caption")];
    if let Some(most) = by_mark.as_ref().map(Plot::most) {
        sentences.push(say!(lang, "map-left", by));
        sentences.push(match result.task.layout() {
            Layout::Horse => say!(lang, "map-by-horse", most),
            _ => say!(lang, "map-by-cell", most),
        });
    } else {
        sentences.push(say!(lang, "map-alone", by));
    }
    sentences.push(match result.domain {
        _ if result.exhaustive => say!(lang, "map-blanks-passed"),
        Some(domain) => say!(lang, "map-blanks-untested", compared = result.compared, domain),
        None => say!(lang, "map-blanks-generated"),
    });
    Some(Picture {
        name: format!("{name}-map"),
        description: say!(lang, "describe-map"),
        drawing: side_by_side([&by_size].into_iter().chain(&by_mark)),
        caption: Caption { sentences, ..Caption::default() },
    })
}
