//! Finds a problem by its built-in name or its path.

use std::path::Path;

use itertools::Itertools;

use super::{Definition, Problem, ProblemError, ProblemFile, Scope};
use crate::support::{files, text};
use crate::wording::Lang;

pub const MOST_FILE_BYTES: u64 = files::MIB;
/// Less of a title than this would match by chance.
const LEAST_TITLE_BYTES: usize = 3;

const BUILTIN: [(&str, &str); 12] = [
    ("zzuli1894", include_str!("builtin/zzuli1894.toml")),
    ("noip2002", include_str!("builtin/noip2002.toml")),
    ("p1002", include_str!("builtin/p1002.toml")),
    ("grid", include_str!("builtin/grid.toml")),
    ("cses1638", include_str!("builtin/cses1638.toml")),
    ("atcoder-dp-h", include_str!("builtin/atcoder-dp-h.toml")),
    ("atcoder-dp-y", include_str!("builtin/atcoder-dp-y.toml")),
    ("cf559c", include_str!("builtin/cf559c.toml")),
    ("p1176", include_str!("builtin/p1176.toml")),
    ("cses1078", include_str!("builtin/cses1078.toml")),
    ("leetcode62", include_str!("builtin/leetcode62.toml")),
    ("leetcode63", include_str!("builtin/leetcode63.toml")),
];

pub fn builtin_names() -> impl Iterator<Item = &'static str> {
    BUILTIN.iter().map(|(name, _)| *name)
}

impl Problem {
    pub fn load(argument: &str, scope: Scope) -> Result<Problem, ProblemError> {
        // Judges write "P1002" and "CF559C".
        let toml = match BUILTIN.iter().find(|(name, _)| name.eq_ignore_ascii_case(argument)) {
            Some((_, toml)) => (*toml).to_owned(),
            None => read_file(argument)?,
        };
        Problem::define(Definition { argument: argument.to_owned(), toml, scope })
    }

    /// A user's own problem keeps its own title, even under a built-in name.
    pub fn title(&self, lang: Lang) -> String {
        let builtin = BUILTIN.iter().find(|(name, _)| *name == self.name());
        match builtin.and_then(|(_, toml)| ProblemFile::parse(toml).ok()) {
            Some(file) if file.title == self.file.title => lang.named("title", self.name()),
            _ => self.file.title.clone(),
        }
    }

    #[cfg(test)]
    pub fn named(name: &str) -> Problem {
        Problem::load(name, Scope::default()).unwrap()
    }
}

fn read_file(argument: &str) -> Result<String, ProblemError> {
    let path = Path::new(argument);
    if !path.is_file() && !argument.contains(['/', '.']) {
        let name = text::excerpt(argument, 60);
        let own = format!("{name}.toml");
        let close =
            if Path::new(&own).is_file() { vec![own.as_str()] } else { resembling(argument) };
        return Err(match close.iter().map(|it| format!("`{it}`")).join(" / ") {
            close if close.is_empty() => ProblemError::UnknownProblem { name },
            close => ProblemError::MisspeltProblem { name, close },
        });
    }
    let bytes = files::read(path, MOST_FILE_BYTES).map_err(|error| {
        ProblemError::ProblemFileUnreadable { path: argument.to_owned(), reason: error.into() }
    })?;
    Ok(text::plain_spaces_and_digits(text::read(&bytes)))
}

/// The built-in problems whose name or title, in either language, holds `typed`. Failing those, the
/// one whose name is a slip away.
fn resembling(typed: &str) -> Vec<&'static str> {
    let plain = |text: &str| text.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let part = plain(typed);
    let holds = |name: &&str| {
        let texts =
            [name.to_string(), Lang::En.named("title", name), Lang::Zh.named("title", name)];
        part.len() >= LEAST_TITLE_BYTES && texts.iter().any(|text| plain(text).contains(&part))
    };
    let titled = Vec::from_iter(builtin_names().filter(holds));
    if titled.is_empty() { Vec::from_iter(text::nearest(typed, builtin_names())) } else { titled }
}
