//! The languages of a report.

use crate::support::text::{counted, excerpt, grouped};

const MOST_LINES: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Lang {
    /// English
    #[default]
    En,
    /// Simplified Chinese
    Zh,
}

/// Formats the English or the Chinese text. They stand side by side, so that they change together.
macro_rules! say {
    ($lang:expr, $english:literal, $chinese:literal $(,)?) => {
        match $lang {
            $crate::report::Lang::En => format!($english),
            $crate::report::Lang::Zh => format!($chinese),
        }
    };
}
pub(super) use say;

impl Lang {
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Lang::En => english,
            Lang::Zh => chinese,
        }
    }

    /// `2,884 inputs`, or the number with a Chinese measure word and noun.
    pub fn count(self, number: u64, noun: &str, chinese: &str) -> String {
        self.pick(counted(number, noun), format!("{} {chinese}", grouped(number)))
    }

    /// Chinese puts no space between sentences.
    pub fn join(self, sentences: &[String]) -> String {
        sentences.join(self.pick(" ", ""))
    }
}

/// A user's text, with control characters made visible, and short enough for a screen.
pub fn clip(text: &str, most_columns: usize, lang: Lang) -> String {
    let total = text.lines().count();
    let shown = if total > 2 * MOST_LINES { MOST_LINES } else { total };
    let mut lines: Vec<String> =
        text.lines().take(shown).map(|line| excerpt(line, most_columns)).collect();
    if shown < total {
        let more = lang.count((total - shown) as u64, "more line", "行");
        lines.push(say!(lang, "… and {more}", "…… 还有 {more}"));
    }
    lines.join("\n")
}

pub fn duration(seconds: u64, lang: Lang) -> String {
    let units = [
        (seconds / 3600, "h", " 小时"),
        (seconds / 60 % 60, "m", " 分"),
        (seconds % 60, "s", " 秒"),
    ];
    let parts = units.into_iter().filter(|&(count, ..)| count > 0);
    let parts: Vec<String> = parts
        .map(|(count, english, chinese)| format!("{count}{}", lang.pick(english, chinese)))
        .collect();
    if parts.is_empty() {
        lang.pick("under a second", "< 1 秒").to_owned()
    } else {
        parts.join(" ")
    }
}
