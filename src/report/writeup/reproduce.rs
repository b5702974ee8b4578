//! The shell command that shows a finding again.

use std::path::Path;

use crate::report::Reportable;
use crate::report::{Finding, SubjectResult};
use crate::support::text::excerpt;

/// A longer input is read from its saved file.
const LONGEST_INLINE_INPUT: usize = 160;

pub fn command<T: Reportable>(
    result: &SubjectResult<T>,
    finding: &Finding<T>,
    folder: &Path,
) -> String {
    let mut words = vec!["gridfuzz".to_owned(), "shrink".to_owned(), operand(&result.subject)];
    words.extend(result.task.arguments().iter().map(|it| quoted(it)));
    words
        .extend(result.task.scope_flags().iter().chain(&result.program_flags).map(|it| quoted(it)));
    let input = result.task.input(&finding.case);
    words.push("--pass-ok".to_owned());
    match finding.file.as_ref().filter(|_| input.len() > LONGEST_INLINE_INPUT) {
        Some(file) => {
            format!("{} {}", words.join(" "), operand(&folder.join(file).to_string_lossy()))
        }
        None => {
            let lines: Vec<String> = input.lines().map(quoted).collect();
            format!(r"printf '%s\n' {} | {}", lines.join(" "), words.join(" "))
        }
    }
}

/// A file name that starts with a hyphen would be read as a flag.
fn operand(name: &str) -> String {
    quoted(&if name.starts_with('-') { format!("./{name}") } else { name.to_owned() })
}

fn quoted(word: &str) -> String {
    let is_visible = excerpt(word, usize::MAX) == word;
    match shlex::try_quote(word) {
        Ok(quoted) if is_visible => quoted.into_owned(),
        // Quoting cannot keep a control character from acting on a page or a terminal.
        _ => {
            let spelled = |byte: u8| match byte.is_ascii_alphanumeric() || b"./_".contains(&byte) {
                true => char::from(byte).to_string(),
                false => format!(r"\{byte:03o}"),
            };
            format!(r#""$(printf '{}')""#, word.bytes().map(spelled).collect::<String>())
        }
    }
}
