//! Which language to speak: that of `--lang`, or else the locale's.

use std::ffi::OsString;

use clap::ValueEnum;

use crate::wording::Lang;

/// In the order in which POSIX reads them.
const LOCALE_VARIABLES: [&str; 3] = ["LC_ALL", "LC_MESSAGES", "LANG"];

/// The flag is read before the others, because help and usage errors already need it.
pub fn choose(words: &[OsString]) -> Lang {
    let words =
        Vec::from_iter(words.iter().map(|it| it.to_string_lossy()).take_while(|it| it != "--"));
    let given = words.iter().enumerate().rev().find_map(|(at, word)| {
        let value = match word.strip_prefix("--lang")? {
            "" => words.get(at + 1)?,
            rest => rest.strip_prefix('=')?,
        };
        Lang::from_str(value, false).ok()
    });
    given.unwrap_or_else(of_system)
}

fn of_system() -> Lang {
    // The crate would put GNU's LANGUAGE before these.
    let mut set = LOCALE_VARIABLES.iter().filter_map(|name| std::env::var(name).ok());
    let locale = set.find(|value| !value.is_empty()).or_else(sys_locale::get_locale);
    Lang::of_locale(&locale.unwrap_or_default())
}
