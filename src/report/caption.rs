//! The figures of an input, each with its legend and what must be said of it.

use super::Lang;
use super::lang::say;
use crate::store::results::{Finding, SubjectResult};
use crate::support::text::grouped;
use crate::tasks::grid::board::Cell;
use crate::tasks::grid::figure::{
    Blame, Caption, Figure, Frame, MOST_DIGITS, Parting, Symbol, shortened,
};
use crate::tasks::grid::problem::{Case, Problem};

const MOST_TESTS_DRAWN: usize = 20;
const MOST_TESTS_IN_A_FINDING: usize = 4;

/// What a figure is drawn for.
#[derive(Clone, Copy)]
pub struct Medium {
    pub frame: Frame,
    pub lang: Lang,
}

pub type Panel = (Figure, Caption);

pub fn of_case(problem: &Problem, case: &Case, medium: Medium) -> Vec<Panel> {
    panels(problem, case, medium, MOST_TESTS_DRAWN, |_| Blame::default())
}

/// `case` is the finding's input.
pub fn of_finding(
    result: &SubjectResult,
    finding: &Finding,
    problem: &Problem,
    case: &Case,
    medium: Medium,
) -> Vec<Panel> {
    panels(problem, case, medium, MOST_TESTS_IN_A_FINDING, |index| match case.single() {
        Some(test) => Blame::of_cause(result, finding, problem, test),
        None => Blame::of_output(finding, index),
    })
}

fn panels(
    problem: &Problem,
    case: &Case,
    medium: Medium,
    most: usize,
    blame: impl Fn(usize) -> Blame,
) -> Vec<Panel> {
    let (lang, total) = (medium.lang, case.tests.len());
    let panel = |(index, test)| {
        let figure = Figure::new(problem, test, blame(index), medium.frame);
        let (number, mut caption) = (index + 1, caption(&figure, problem, medium));
        caption.title = (total > 1)
            .then(|| say!(lang, "Test {number} of {total}", "第 {number} 组数据（共 {total} 组）"));
        if number == most && most < total {
            caption.sentences.push(say!(
                lang,
                "Only the first {most} tests are drawn.",
                "只画出了前 {most} 组数据。"
            ));
        }
        (figure, caption)
    };
    case.tests.iter().enumerate().take(most).map(panel).collect()
}

fn caption(figure: &Figure, problem: &Problem, medium: Medium) -> Caption {
    let lang = medium.lang;
    let explained = |symbol| (symbol, meaning(symbol, figure, lang).to_owned());
    let sentences = [
        Some(counts(figure, problem, lang)),
        horse_off_board(figure, lang),
        figure.blame.parting.as_ref().map(|at| parting(figure, at, lang)),
        path(figure, lang),
        cropping(figure, lang),
        figure.has_overview().then(|| overview(lang)),
        long_counts(figure, lang),
    ];
    Caption {
        title: None,
        legend: figure.symbols().into_iter().map(explained).collect(),
        sentences: sentences.into_iter().flatten().collect(),
    }
}

fn meaning(symbol: Symbol, figure: &Figure, lang: Lang) -> &'static str {
    let (english, chinese) = match symbol {
        Symbol::Start => ("start", "起点"),
        Symbol::Goal => ("goal", "终点"),
        Symbol::Obstacle => ("obstacle", "障碍"),
        Symbol::Horse => ("horse", "马"),
        Symbol::Controlled => ("controlled by the horse", "马的控制点"),
        Symbol::Unknown => ("too costly to count", "计算量太大，未算出"),
        Symbol::Wrong if figure.blame.parting.is_some() => ("with the fault", "按错误写法算出的值"),
        Symbol::Wrong => ("what was printed", "程序的输出"),
        Symbol::Parting => ("first difference", "最先算错的格子"),
        Symbol::Path => ("a path wrongly counted", "一条多算的路径"),
    };
    lang.pick(english, chinese)
}

fn counts(figure: &Figure, problem: &Problem, lang: Lang) -> String {
    let condition = match (figure.modulus, problem.modulus()) {
        (Some(modulus), _) => say!(lang, ", modulo {modulus}", "（对 {modulus} 取模）"),
        (None, Some(_)) => say!(lang, ", before any remainder is taken", "（未取模）"),
        (None, None) => String::new(),
    };
    say!(
        lang,
        "Each free cell shows the number of paths to it{condition}.",
        "格子里的数是从起点走到该格的路径条数{condition}。"
    )
}

fn horse_off_board(figure: &Figure, lang: Lang) -> Option<String> {
    let goal = figure.board.goal();
    let horse = figure.horse.filter(|horse| horse.row > goal.row || horse.col > goal.col)?;
    let at = figure.coordinates(horse);
    Some(say!(lang, "The horse at {at} is off the board.", "马在棋盘外的 {at}。"))
}

fn parting(figure: &Figure, parting: &Parting, lang: Lang) -> String {
    let at = figure.coordinates(parting.cell);
    let (wrong, right) = (shortened(&parting.wrong), shortened(&parting.right));
    say!(
        lang,
        "A table with this fault first parts from the right one at {at}: {wrong} instead of {right}.",
        "按这种错误写法递推，最先在 {at} 算错：应为 {right}，却得到 {wrong}。"
    )
}

fn path(figure: &Figure, lang: Lang) -> Option<String> {
    let is_blocked = |cell: &&Cell| figure.board.blocks(**cell);
    let at = figure.coordinates(*figure.blame.path.iter().find(is_blocked)?);
    Some(say!(
        lang,
        "The marked path is counted although {at} is blocked.",
        "{at} 不能走，但图中标出的路径仍被算了进去。"
    ))
}

fn cropping(figure: &Figure, lang: Lang) -> Option<String> {
    let board = &figure.board;
    let (rows, cols) = figure.lines_shown();
    let parts = [
        (rows, board.rows(), lang.pick("rows", "行")),
        (cols, board.cols(), lang.pick("columns", "列")),
        (figure.blocked_cells_shown(), board.blocked().len(), lang.pick("blocked cells", "个障碍")),
    ];
    let cropped =
        parts.into_iter().filter(|(shown, all, _)| shown < all).map(|(shown, all, unit)| {
            let all = grouped(all as u64);
            say!(lang, "{shown} of {all} {unit}", "{all} {unit}中的 {shown} {unit}")
        });
    let list = match &cropped.collect::<Vec<_>>()[..] {
        [] => return None,
        [only] => only.clone(),
        [others @ .., last] => others.join(lang.pick(", ", "、")) + lang.pick(" and ", "、") + last,
    };
    Some(say!(lang, "Cropped to {list}.", "图中只截取了 {list}。"))
}

fn overview(lang: Lang) -> String {
    say!(
        lang,
        "The small picture is the whole board scaled down: larger dots mean more obstacles, and the parts shown are outlined.",
        "小图是整个棋盘的缩略图：点越大障碍越多，框出的是截取的部分。"
    )
}

fn long_counts(figure: &Figure, lang: Lang) -> Option<String> {
    figure.has_shortened_counts().then(|| {
        say!(
            lang,
            "Counts of over {MOST_DIGITS} digits are cut to their leading digits and power of ten.",
            "超过 {MOST_DIGITS} 位的数用科学记数法表示，只保留前几位。"
        )
    })
}
