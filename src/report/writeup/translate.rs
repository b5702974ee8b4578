//! Chinese for the English that results and built-in data hold. What is not listed stays English.

use crate::report::Lang;

const LONGEST_PHRASE: usize = 400;

/// Each `{}` stands for any text, which is translated in turn.
const PHRASES: &[(&str, &str)] = &[
    // The built-in problems' titles.
    ("Any text grid, counted exactly", "任意字符网格，求精确的路径条数"),
    ("NOIP 2002: the pawn and the horse", "NOIP 2002 过河卒"),
    ("Luogu P1002: the pawn and the horse, with a free start", "洛谷 P1002 过河卒（保证起点能走）"),
    (
        "Luogu P1176: a square board with a list of obstacles",
        "洛谷 P1176（正方形棋盘，给出障碍坐标）",
    ),
    (
        "ZZULIOJ 1894: a square board with one broken cell",
        "ZZULIOJ 1894（正方形棋盘，有一个坏格子）",
    ),
    // The ports' descriptions.
    ("the first post's formula, on a 31×31 table", "第一篇题解的公式做法（表的大小为 31×31）"),
    ("the first post's DP, reduced only at the end", "第一篇题解的 DP 做法（只在最后取模）"),
    ("the first post's queue of partial paths", "第一篇题解的 BFS 做法（每条路径各自入队）"),
    ("that formula, miscopied without its test for (1,1)", "漏掉了对 (1,1) 的特判"),
    ("that formula, miscopied to reduce before it subtracts", "先取了模，再做减法"),
    ("the second post's BFS over a table", "第二篇题解的 BFS 做法"),
    ("the third post's DP", "第三篇题解的 DP 做法"),
    ("the third post's DFS", "第三篇题解的 DFS 做法"),
    // Notes on what was and was not checked.
    ("Only a sample of the inputs was checked for {}.", "{}只在一部分输入上做了检查。"),
    ("heap overruns and uninitialised locals", "堆内存越界和未初始化的局部变量"),
    ("heap overruns", "堆内存越界"),
    ("uninitialised locals", "未初始化的局部变量"),
    ("Heap overruns went unchecked: {}.", "没有检查堆内存越界：{}。"),
    ("Indexes and overflow went unchecked: {}.", "没有检查数组越界和整数溢出：{}。"),
    ("Undefined behaviour went unchecked: {}.", "没有检查未定义行为：{}。"),
    (
        "Undefined behaviour in `unsafe` blocks went unchecked.",
        "没有检查 unsafe 块里的未定义行为。",
    ),
    ("Uninitialised locals went unchecked: {}.", "没有检查未初始化的局部变量：{}。"),
    (
        "Uninitialised locals and pointers went unchecked: {}.",
        "没有检查未初始化的局部变量和指针：{}。",
    ),
    ("Pascal has only range checks", "Pascal 只有范围检查"),
    ("no checking build compiled", "带检查的版本没能通过编译"),
    ("that needs the source", "这需要源代码"),
    ("that needs gcc 12 or clang", "这需要 gcc 12 或 clang"),
    ("AddressSanitizer cannot start here", "AddressSanitizer 在这台机器上无法启动"),
    ("the compiler has no AddressSanitizer runtime", "编译器没有 AddressSanitizer 运行库"),
    ("Built with {}: it does not compile as {}.", "使用 {} 编译：它在 {} 下无法通过编译。"),
    (
        "Cases run in one JVM, each with a fresh class loader.",
        "所有输入在同一个 JVM 里运行，每次换一个新的类加载器。",
    ),
    (
        "{} seemed to fail, and could not be confirmed: counted as skipped.",
        "有 {}似乎出错，但没能确认，按跳过计。",
    ),
    ("{} inputs", "{} 个输入"),
    ("1 input", "1 个输入"),
    (
        "After the program hit a limit, slow inputs were cut short or left out. \
         They count as skipped, so more inputs may fail than a finding says.",
        "程序超出限制之后，较慢的输入被提前终止或没有运行。它们按跳过计，实际出错的输入可能更多。",
    ),
];

pub fn translated(english: &str, lang: Lang) -> String {
    let fill = |&(pattern, chinese): &(&str, &str)| {
        let parts = holes(pattern, english)?.into_iter().map(|part| translated(part, lang));
        let pieces = chinese.split("{}").zip(parts.chain([String::new()]));
        Some(pieces.map(|(fixed, part)| fixed.to_owned() + &part).collect())
    };
    // The bound on length also bounds how deep phrases can nest.
    let is_phrase = lang == Lang::Zh && english.len() <= LONGEST_PHRASE;
    is_phrase.then(|| PHRASES.iter().find_map(fill)).flatten().unwrap_or_else(|| english.to_owned())
}

/// What stands for each `{}`, if the text fits the pattern.
fn holes<'a>(pattern: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let fixed: Vec<&str> = pattern.split("{}").collect();
    let [first, between @ .., last] = &fixed[..] else {
        return (pattern == text).then(Vec::new);
    };
    let mut rest = text.strip_prefix(first)?.strip_suffix(last)?;
    let mut holes = Vec::new();
    for separator in between {
        let (hole, after) = rest.split_once(separator)?;
        holes.push(hole);
        rest = after;
    }
    holes.push(rest);
    Some(holes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blog::PORTS;

    #[test]
    fn every_port_is_described_in_chinese() {
        for port in &PORTS {
            assert_ne!(translated(port.description, Lang::Zh), port.description);
        }
    }

    #[test]
    fn phrases_nest_and_unknown_text_is_kept() {
        let chinese = |english| translated(english, Lang::Zh);
        assert_eq!(
            chinese("Undefined behaviour went unchecked: that needs the source."),
            "没有检查未定义行为：这需要源代码。"
        );
        assert_eq!(
            chinese("Built with -std=c++11: it does not compile as c++17."),
            "使用 -std=c++11 编译：它在 c++17 下无法通过编译。"
        );
        assert_eq!(chinese("Something {} new."), "Something {} new.");
        assert_eq!(translated("heap overruns", Lang::En), "heap overruns");
    }
}
