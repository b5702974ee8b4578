//! The map of where a finding's failures lie, and how far it can be trusted.

use super::document::Picture;
use crate::report::{Finding, SubjectResult};
use crate::tasks::grid::Layout;
use crate::tasks::grid::figure::Caption;
use crate::tasks::grid::figure::heat::{Plot, side_by_side};
use crate::wording::{Lang, say};

pub fn picture(
    name: &str,
    result: &SubjectResult,
    finding: &Finding,
    lang: Lang,
) -> Option<Picture> {
    let by_size = Plot::by_size(&finding.map, &result.task)?;
    let by_mark = Plot::by_mark(&finding.map, &result.task);
    let by = match (by_size.as_bars, by_size.most()) {
        (true, most) => say!(lang, "map-by-size", most),
        (false, most) => say!(lang, "map-by-sizes", most),
    };
    let sentences = [
        Some(say!(lang, "map-caption")),
        Some(if by_mark.is_some() {
            say!(lang, "map-left", by)
        } else {
            say!(lang, "map-alone", by)
        }),
        by_mark.as_ref().map(|plot| match result.task.layout() {
            Layout::Horse => say!(lang, "map-by-horse", most = plot.most()),
            _ => say!(lang, "map-by-cell", most = plot.most()),
        }),
        Some(blanks(result, lang)),
    ];
    Some(Picture {
        name: format!("{name}-map"),
        description: say!(lang, "describe-map"),
        drawing: side_by_side(&Vec::from_iter([&by_size].into_iter().chain(&by_mark))),
        caption: Caption {
            sentences: sentences.into_iter().flatten().collect(),
            ..Caption::default()
        },
    })
}

fn blanks(result: &SubjectResult, lang: Lang) -> String {
    let compared = result.compared;
    match result.domain {
        _ if result.exhaustive => say!(lang, "map-blanks-passed"),
        Some(domain) => say!(lang, "map-blanks-untested", compared, domain),
        None => say!(lang, "map-blanks-generated"),
    }
}
