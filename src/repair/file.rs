//! The user's file: reads it, and writes a fix into it with every other byte as it was.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use encoding_rs::*;

use super::candidate::Splice;
use super::error::RepairError;
use super::fix::Fix;
use super::syntax::SourceParser;
use crate::support::files::{self, MIB, StagedFile};
use crate::support::text;
use crate::task::Task;

/// Judges take no more than this, and the list of edits grows faster than the source.
const MOST_TEXT_BYTES: usize = 100_000;
/// Only where a character starts and ends matters, so one stands for all with a byte a character.
const ENCODINGS: [&Encoding; 12] = [
    UTF_8,
    UTF_16LE,
    UTF_16BE,
    GB18030,
    BIG5,
    SHIFT_JIS,
    EUC_JP,
    EUC_KR,
    WINDOWS_1252,
    WINDOWS_1251,
    WINDOWS_1250,
    KOI8_U,
];

/// A source file that can be mended.
pub struct SourceFile {
    pub path: PathBuf,
    /// As it is built: without a byte order mark, and with `\n` at the end of every line.
    pub text: String,
    pub(super) parser: SourceParser,
    bytes: Vec<u8>,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<SourceFile, RepairError> {
        let name = || path.display().to_string();
        let parser = SourceParser::for_file(path);
        let parser = parser.ok_or_else(|| RepairError::RepairNeedsSource { path: name() })?;
        let unreadable =
            |error: io::Error| RepairError::RepairUnreadable { path: name(), reason: error.into() };
        // Opening a pipe would wait for ever.
        if !fs::metadata(path).map_err(unreadable)?.is_file() {
            return Err(RepairError::RepairNeedsSource { path: name() });
        }
        let bytes = files::read(path, MIB).map_err(unreadable)?;
        let text = text::read(&bytes);
        if text.len() > MOST_TEXT_BYTES {
            return Err(RepairError::RepairTooLong { path: name() });
        }
        Ok(SourceFile { path: path.into(), text, parser, bytes })
    }

    /// Makes the edit, and returns where the old file is kept.
    pub fn write<T: Task>(&self, fix: &Fix<T>) -> Result<PathBuf> {
        let path = self.path.display().to_string();
        let is_unchanged = files::read(&self.path, MIB).is_ok_and(|now| now == self.bytes);
        ensure!(is_unchanged, RepairError::RepairFileChanged { path });
        let mended = mended_bytes(&self.bytes, &self.text, &fix.splices, &fix.source);
        let mended = mended.ok_or(RepairError::RepairEncodingUnknown { path })?;
        // Through a link, which must stay one.
        let target = self.path.canonicalize()?;
        File::options().append(true).open(&target).map_err(files::unwritable(&self.path))?;
        let kept = self.name_for_original();
        let original = StagedFile::new(&kept, &self.bytes)?;
        original.set_permissions(target.metadata()?.permissions())?;
        let mended = StagedFile::new(&target, &mended)?;
        original.create()?;
        mended.replace()?;
        Ok(kept)
    }

    /// `FILE.orig`, or if that exists `FILE.orig.2`, and so on.
    fn name_for_original(&self) -> PathBuf {
        let mut number = 1;
        loop {
            let mut name = self.path.clone().into_os_string();
            name.push(if number == 1 { ".orig".to_owned() } else { format!(".orig.{number}") });
            if fs::symlink_metadata(&name).is_err() {
                return name.into();
            }
            number += 1;
        }
    }
}

/// `bytes`, which read as `text`, with the splices that make that `mended`.
fn mended_bytes(bytes: &[u8], text: &str, splices: &[Splice], mended: &str) -> Option<Vec<u8>> {
    // ASCII in UTF-16 with no mark is valid UTF-8 too, and half of it is NULs.
    let is_wide = bytes.iter().filter(|byte| **byte == 0).count() > bytes.len() / 4;
    let encodings = ENCODINGS.into_iter().skip(usize::from(is_wide));
    let results = encodings.filter_map(|encoding| splice_as(encoding, bytes, text, splices));
    results.into_iter().find(|result| text::read(result) == mended)
}

fn splice_as(
    encoding: &'static Encoding,
    bytes: &[u8],
    text: &str,
    splices: &[Splice],
) -> Option<Vec<u8>> {
    let starts = starts(encoding, bytes, text)?;
    let mut result = Vec::new();
    let mut from = 0;
    for splice in splices {
        // A new line ends as the one that it is put in does.
        let at = splice.range.start;
        let end = text[at..].find('\n').map(|offset| at + offset).or(text.rfind('\n'));
        let line_end =
            end.map_or(encode(encoding, "\n"), |end| bytes[starts[end]..starts[end + 1]].into());
        let lines = Vec::from_iter(splice.text.split('\n').map(|line| encode(encoding, line)));
        result.extend(&bytes[from..starts[at]]);
        result.extend(lines.join(&line_end[..]));
        from = starts[splice.range.end];
    }
    result.extend(&bytes[from..]);
    Some(result)
}

/// For each offset in `text`, and its end, where that character starts in `bytes`.
fn starts(encoding: &'static Encoding, bytes: &[u8], text: &str) -> Option<Vec<usize>> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut letters = Vec::new();
    let mut start = 0;
    for at in 0..bytes.len() {
        let mut decoded = String::with_capacity(16);
        let _ = decoder.decode_to_string(&bytes[at..=at], &mut decoded, false);
        letters.extend(decoded.chars().map(|letter| (letter, start)));
        start = if decoded.is_empty() { start } else { at + 1 };
    }
    let is_mark = |(letter, _): &&(char, usize)| *letter == '\u{feff}';
    let mut rest = &letters[letters.iter().take_while(is_mark).count()..];
    let mut starts = Vec::with_capacity(text.len() + 1);
    for letter in text.chars() {
        while let [('\0' | '\u{1a}', _), after @ ..] = rest {
            rest = after;
        }
        let length = match rest {
            [('\r', _), ('\r', _), ('\n', _), ..] if letter == '\n' => 3,
            [('\r', _), ('\n', _), ..] if letter == '\n' => 2,
            [('\r', _), ..] if letter == '\n' => 1,
            [(found, _), ..] if *found == letter => 1,
            // Some other encoding with a byte a character.
            [(found, _), ..]
                if encoding.is_single_byte() && !found.is_ascii() && !letter.is_ascii() =>
            {
                1
            }
            _ => return None,
        };
        starts.extend(std::iter::repeat_n(rest[0].1, letter.len_utf8()));
        rest = &rest[length..];
    }
    starts.push(rest.first().map_or(bytes.len(), |(_, start)| *start));
    Some(starts)
}

fn encode(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::repair::candidate::spliced;

    #[test]
    fn an_edit_keeps_the_encoding_the_mark_and_the_line_ends() {
        let cases = [
            (UTF_8, "", "// 过河卒", "\n"),
            (UTF_8, "\u{feff}", "// 过河卒 😀", "\r\n"),
            (GB18030, "", "// 过河卒的路径条数", "\r\n"),
            (UTF_16LE, "\u{feff}", "// 过河卒 😀", "\r\n"),
            (UTF_16BE, "\u{feff}", "// 过河卒", "\r"),
            (UTF_16LE, "", "// plain", "\r\n"),
            (UTF_16BE, "", "// plain", "\n"),
            (WINDOWS_1252, "", "// déjà vu, garçon", "\r\r\n"),
        ];
        for (encoding, mark, comment, end) in cases {
            let file = |code: &str| {
                let code = code.replace('\n', end);
                encode(encoding, &format!("{mark}{comment}\n{code}{comment}{end}\u{1a}"))
            };
            let bytes = file("if (a < b)\n  c();\n");
            let text = text::read(&bytes);
            let sign = text.find('<').unwrap();
            let call = text.find("c();").unwrap();
            let splices = [Splice::new(sign..sign + 1, "<="), Splice::insert(call, "d();\n  ")];
            let mended = spliced(&text, 0..text.len(), &splices);
            let expected = file("if (a <= b)\n  d();\n  c();\n");
            assert_eq!(
                mended_bytes(&bytes, &text, &splices, &mended),
                Some(expected),
                "{encoding:?} {end:?}"
            );
        }
    }
}
