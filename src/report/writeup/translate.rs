//! Puts stored English into Chinese, phrase by phrase. What is not listed stays English.

use super::phrases::PHRASES;
use crate::report::Lang;

const LONGEST_PHRASE: usize = 400;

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
    use crate::tasks::grid::blog::PORTS;

    #[test]
    fn every_port_is_described_in_chinese() {
        for port in &PORTS {
            assert_ne!(translated(port.description, Lang::Zh), port.description);
        }
    }

    #[test]
    fn each_phrase_keeps_its_holes_and_is_not_hidden_by_an_earlier_one() {
        for (english, chinese) in PHRASES {
            assert_eq!(english.matches("{}").count(), chinese.matches("{}").count(), "{english}");
            assert_eq!(translated(english, Lang::Zh), *chinese);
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
        assert_eq!(
            chinese("The snapshot engine gave way to fork: the program may draw random numbers."),
            "没有使用 snapshot，改用 fork：程序可能用到随机数。"
        );
        assert_eq!(chinese("Something {} new."), "Something {} new.");
        assert_eq!(translated("heap overruns", Lang::En), "heap overruns");
    }
}
