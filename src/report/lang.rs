//! The languages of a report.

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

    /// Chinese puts no space between sentences.
    pub fn join(self, sentences: &[String]) -> String {
        sentences.join(self.pick(" ", ""))
    }
}
