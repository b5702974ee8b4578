//! The map of where a finding's failures lie, and how far it can be trusted.

use super::Vetted;
use super::document::Picture;
use crate::report::Lang;
use crate::report::lang::say;
use crate::store::results::{Finding, SubjectResult};
use crate::support::text::grouped;
use crate::tasks::grid::figure::Caption;
use crate::tasks::grid::figure::heat::{Plot, side_by_side};
use crate::tasks::grid::problem::{Layout, Problem};

pub fn picture(name: &str, subject: &Vetted, finding: &Finding, lang: Lang) -> Option<Picture> {
    let by_size = Plot::by_size(&finding.map, &subject.problem)?;
    let by_mark = Plot::by_mark(&finding.map, &subject.problem);
    let place =
        if by_mark.is_some() { lang.pick("Left: by", "左图按") } else { lang.pick("By", "按") };
    let sentences = [
        Some(say!(lang, "Where this failure occurs.", "这类错误的分布。")),
        Some(place.to_owned() + &sizes(&by_size, lang)),
        by_mark.as_ref().map(|plot| marks(plot, &subject.problem, lang)),
        Some(blanks(subject.result, lang)),
    ];
    Some(Picture {
        name: format!("{name}-map"),
        description: say!(lang, "A map of the failing inputs", "出错输入的分布图"),
        canvas: side_by_side(&Vec::from_iter([&by_size].into_iter().chain(&by_mark))),
        caption: Caption {
            sentences: sentences.into_iter().flatten().collect(),
            ..Caption::default()
        },
    })
}

fn sizes(plot: &Plot, lang: Lang) -> String {
    let most = lang.count(plot.most(), "failure", "次出错");
    match plot.as_bars {
        true => say!(
            lang,
            " the size in the input; the tallest bar stands for {most}.",
            "输入的棋盘大小统计，最高的柱子代表 {most}。"
        ),
        false => say!(
            lang,
            " the sizes in the input, the first down and the second across; the largest square stands for {most}.",
            "输入的棋盘大小统计（纵轴是第一个数，横轴是第二个数），最大的方块代表 {most}。"
        ),
    }
}

fn marks(plot: &Plot, problem: &Problem, lang: Lang) -> String {
    let most = lang.count(plot.most(), "failure", "次出错");
    let mark = match problem.layout() {
        Layout::Horse => lang.pick("horse", "马"),
        _ => lang.pick("broken cell", "坏格子"),
    };
    say!(
        lang,
        "Right: by where the {mark} is; the largest square stands for {most}.",
        "右图按{mark}的位置统计，最大的方块代表 {most}。"
    )
}

fn blanks(result: &SubjectResult, lang: Lang) -> String {
    let compared = grouped(result.compared);
    match result.domain.map(grouped) {
        _ if result.exhaustive => say!(
            lang,
            "Every input was run, so a blank means that none failed in this way.",
            "所有输入都测过，空白处没有出现这类错误。"
        ),
        Some(domain) => say!(
            lang,
            "Only {compared} of {domain} inputs were compared, so a blank may be untested.",
            "{domain} 个输入中只比对了 {compared} 个，空白处可能只是没有测到。"
        ),
        None => say!(
            lang,
            "The cases were generated unevenly and may repeat, so a blank may be untested.",
            "输入是生成的，分布不均匀且可能重复，空白处可能只是没有测到。"
        ),
    }
}
