//! What a run did with files, and what a judge would make of that.

use super::io::Io;
use super::message::Diagnostic;
use super::outcome::Remark;
use crate::support::text::decode;

/// Starts each line that `shim/events.c` writes to the report stream.
const MARK: &[u8] = b"file\t";
/// Words in the name of a file that holds no answer.
const LOG_WORDS: [&str; 10] =
    ["debug", "dbg", "log", "logs", "err", "error", "errors", "stderr", "trace", "tmp"];
/// Parts of the name of a file that does, the surest first.
const ANSWER_MARKS: [&str; 5] = [".out", ".ans", "out", "ans", "res"];

/// The files of one run, by the paths that the program gave.
#[derive(Clone, Debug, Default)]
pub struct FileUse {
    /// What it read its input from, if not standard input.
    pub input: Option<String>,
    /// What it wrote its answer to, if not standard output.
    pub output: Option<String>,
    written: Vec<String>,
    absent: Option<String>,
    denial: Option<Diagnostic>,
}

impl FileUse {
    /// Reads the lines about files, and leaves the others in `report`.
    pub fn take_from(report: &mut Vec<u8>) -> FileUse {
        let mut files = FileUse::default();
        let mut others = Vec::new();
        for line in report.split_inclusive(|&byte| byte == b'\n') {
            match line.strip_prefix(MARK) {
                Some(event) => files.add(decode(event).trim_end_matches('\n')),
                None => others.extend(line),
            }
        }
        *report = others;
        files
    }

    fn add(&mut self, line: &str) {
        let Some((event, path)) = line.split_once('\t') else { return };
        let path = path.trim_start_matches("./").to_owned();
        match event {
            "input" => self.input = Some(path),
            // As in `shim/reopen.c`, a log that is opened later does not replace the answer.
            "output" if self.output.as_deref().and_then(answer_rank).is_some() => {
                self.output = answer_rank(&path).map(|_| path).or(self.output.take());
            }
            "output" => self.output = Some(path),
            "written" => self.written.push(path),
            "absent" => self.absent = self.absent.take().or(Some(path)),
            "denied" => self.deny(Diagnostic::DeniedFile { path }),
            "denied-signal" => self.deny(Diagnostic::DeniedSignal),
            "denied-network" => self.deny(Diagnostic::DeniedNetwork),
            _ => {}
        }
    }

    /// Only the first is kept, since the others often follow from it.
    pub fn deny(&mut self, denial: Diagnostic) {
        self.denial.get_or_insert(denial);
    }

    pub fn was_denied_a_file(&self) -> bool {
        matches!(self.denial, Some(Diagnostic::DeniedFile { .. }))
    }

    /// Which of the files that the program left holds its answer. `io` is `None` for a tool.
    pub fn answer_among<'a>(
        &self,
        names: &'a [String],
        has_printed: bool,
        io: Option<&Io>,
    ) -> Option<&'a String> {
        let wanted = io.and_then(Io::output_file);
        if let Some(name) = names.iter().find(|name| Some(*name) == wanted.as_ref()) {
            return Some(name);
        }
        let input_stem = self.input.as_deref().map(stem);
        let rank = |name: &String| {
            let lower = name.to_lowercase();
            let mark = answer_rank(name);
            // A problem may well be called `log`.
            let is_paired = mark.is_some() && input_stem == Some(stem(name));
            let mut words = lower.split(|letter: char| !letter.is_alphabetic());
            let is_log = !is_paired && words.any(|word| LOG_WORDS.contains(&word));
            let may_have_any_name = io.is_none() || self.input.is_some();
            let rank = mark.or(may_have_any_name.then_some(ANSWER_MARKS.len()))?;
            (!is_log).then_some((!is_paired, rank))
        };
        let ranked = names.iter().filter_map(|name| Some((rank(name)?, name)));
        ranked.min().map(|(_, name)| name).filter(|_| !has_printed)
    }

    /// Records that the answer was taken from the scratch folder's file of this name.
    pub fn answer_is_in(&mut self, name: &str) {
        let given = self.written.iter().find(|path| file_name(path) == name);
        self.output = Some(given.map_or(name, String::as_str).to_owned());
    }

    pub fn remarks(&self, io: Option<&Io>) -> Vec<Remark> {
        let absent = || self.absent.clone().map(|path| Diagnostic::FileAbsent { path });
        let hindrance = self.denial.clone().or_else(absent).map(Remark::Hindered);
        let objection = io.and_then(|io| self.objection(io)).map(Remark::WrongFile);
        hindrance.into_iter().chain(objection).collect()
    }

    fn objection(&self, io: &Io) -> Option<Diagnostic> {
        let mut named = self.input.iter().chain(&self.output);
        match io {
            Io::Either => {
                let path = named.chain(&self.written).find(|path| is_absolute(path))?.clone();
                Some(Diagnostic::AbsolutePath { path })
            }
            Io::Standard => Some(Diagnostic::UnwantedFile { path: named.next()?.clone() }),
            Io::Named(_) => {
                let unlike = |used: &Option<String>, wanted: Option<String>| {
                    let wanted = wanted.filter(|wanted| used.as_ref() != Some(wanted))?;
                    Some(match used.clone() {
                        Some(path) => Diagnostic::OtherFile { path, wanted },
                        None => Diagnostic::StandardStream { wanted },
                    })
                };
                unlike(&self.input, io.input_file()).or(unlike(&self.output, io.output_file()))
            }
        }
    }
}

fn answer_rank(path: &str) -> Option<usize> {
    let name = file_name(path).to_lowercase();
    ANSWER_MARKS.iter().position(|mark| name.contains(mark))
}

/// A path may have been written for Windows.
fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn stem(path: &str) -> &str {
    file_name(path).split('.').next().unwrap_or(path)
}

fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.as_bytes().get(1) == Some(&b':')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_is_not_taken_for_the_answer() {
        for (input, left, answer) in [
            (None, "debug.txt notes.txt debug.out", None),
            (None, "debug.txt output.txt", Some("output.txt")),
            (None, "out.txt cherry.out", Some("cherry.out")),
            (Some("log.in"), "debug.out log.out", Some("log.out")),
            (Some("a.txt"), "b.txt a.log", Some("b.txt")),
        ] {
            let files = FileUse { input: input.map(String::from), ..FileUse::default() };
            let names = Vec::from_iter(left.split(' ').map(String::from));
            let chosen = files.answer_among(&names, false, Some(&Io::Either));
            assert_eq!(chosen.map(String::as_str), answer, "{left}");
            assert_eq!(files.answer_among(&names, true, Some(&Io::Either)), None);
        }
    }
}
