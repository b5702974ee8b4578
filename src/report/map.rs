//! The map of where a finding's failures lie, and how far it can be trusted.

use super::writeup::Picture;
use crate::tasks::grid::Layout;
use crate::tasks::grid::figure::heat::{AxisTitles, Plot, side_by_side};
use crate::tasks::results::{Finding, SubjectResult};
use crate::wording::{Lang, say};

/// `lettering` is the language of the words inside the drawing. Only a grid problem has a map.
pub fn picture(
    name: &str,
    result: &SubjectResult,
    finding: &Finding,
    lang: Lang,
    lettering: Lang,
) -> Option<Picture> {
    let problem = result.task.grid()?;
    let by_size = Plot::by_size(&finding.map, problem)?;
    let by_mark = Plot::by_mark(&finding.map, problem);
    let by = match (by_size.as_bars, by_size.most()) {
        (true, most) => say!(lang, "map-by-size", most),
        (false, most) => say!(lang, "map-by-sizes", most),
    };
    let mut sentences = vec![say!(lang, "map-caption")];
    if let Some(most) = by_mark.as_ref().map(Plot::most) {
        sentences.push(say!(lang, "map-left", by));
        sentences.push(match problem.layout() {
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
    let [of_sizes, of_marks] = titles(problem.layout(), by_size.as_bars, lettering);
    let plots = [Some(by_size.render(&of_sizes)), by_mark.map(|plot| plot.render(&of_marks))];
    Some(Picture::without_legend(
        format!("{name}-map"),
        say!(lang, "describe-map"),
        side_by_side(plots.into_iter().flatten()),
        sentences,
    ))
}

/// For the plot by size, and the one by the place of the horse or the broken cell.
fn titles(layout: Layout, is_square: bool, lang: Lang) -> [AxisTitles; 2] {
    let sizes = match layout {
        _ if is_square => (String::new(), say!(lang, "axis-size")),
        Layout::Horse => (say!(lang, "axis-goal-row"), say!(lang, "axis-goal-column")),
        _ => (say!(lang, "axis-rows"), say!(lang, "axis-columns")),
    };
    let marks = match layout {
        Layout::Horse => (say!(lang, "axis-horse-row"), say!(lang, "axis-horse-column")),
        _ => (say!(lang, "axis-cell-row"), say!(lang, "axis-cell-column")),
    };
    [sizes, marks].map(|(down, across)| AxisTitles {
        down,
        across,
        scale: say!(lang, "axis-failures"),
    })
}
