//! Shell commands for the reader to paste.

use std::path::Path;

use crate::run::grammar_of;
use crate::support::text::excerpt;
use crate::task::Kind;
use crate::tasks::results::{Finding, SubjectResult};

/// A longer input is read from its saved file.
const LONGEST_INLINE_INPUT: usize = 160;
const LANGUAGES_OF_FIX: [&str; 4] = ["C", "C++", "Python", "Java"];

/// Shows a finding again.
pub fn reproduce(result: &SubjectResult, finding: &Finding, folder: &Path) -> String {
    let file = finding.file.as_ref().map(|file| operand(&folder.join(file).to_string_lossy()));
    let (shrink, input) = (on_subject("shrink", result), result.task.input(&finding.case));
    match file {
        // A given test's answer is in the file beside it, and perhaps nowhere else.
        Some(file) if !result.tests.is_empty() => {
            format!("{} --on {file}", on_subject("run", result))
        }
        Some(file) if input.len() > LONGEST_INLINE_INPUT => format!("{shrink} --pass-ok {file}"),
        _ => {
            let lines: Vec<String> = input.lines().map(quoted).collect();
            format!(r"printf '%s\n' {} | {shrink} --pass-ok", lines.join(" "))
        }
    }
}

/// Looks for an edit, where there are answers, and a serious finding in a source that `fix` can read.
/// No small edit makes a slow method fast.
pub fn fix(result: &SubjectResult) -> Option<String> {
    let (language, _) = grammar_of(Path::new(&result.subject))?;
    (result
        .findings
        .iter()
        .any(|finding| !finding.is_presentation() && finding.kind != Kind::TimeLimit)
        && result.task.has_answers()
        && LANGUAGES_OF_FIX.contains(&language))
    .then(|| on_subject("fix", result))
}

fn on_subject(verb: &str, result: &SubjectResult) -> String {
    let flags = [result.task.arguments(), result.task.scope_flags(), result.program_flags.clone()];
    let flags: String = flags.iter().flatten().map(|it| format!(" {}", quoted(it))).collect();
    format!("gridfuzz {verb} {}{flags}", operand(&result.subject))
}

/// A file name that starts with a hyphen would be read as a flag.
pub fn operand(name: &str) -> String {
    quoted(&if name.starts_with('-') { format!("./{name}") } else { name.to_owned() })
}

fn quoted(word: &str) -> String {
    let is_visible = excerpt(word, usize::MAX) == word;
    match shlex::try_quote(word) {
        // The library parts the quotes before `^`, which only matters after a line break.
        Ok(quoted) if is_visible => quoted.replace("''^", "^"),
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
