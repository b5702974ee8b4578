//! Text as people really save and paste it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector is slow, and sure of its guess long before this many bytes.
const DETECTION_SAMPLE: usize = 1 << 14;

/// The one place where bytes become text. A byte order mark and line ends stay: a judge sees them.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked.decode_without_bom_handling(bytes).0;
    }
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTION_SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    // Short GBK looks Korean without the hint.
    detector.guess(Some(b"cn"), Utf8Detection::Allow).decode_without_bom_handling(bytes).0
}

/// A file's text, without a byte order mark, and with `\n` at the end of every line.
pub fn read(bytes: &[u8]) -> String {
    // Old Windows editors end a file with Ctrl-Z. ASCII saved as UTF-16 with no mark is half NULs,
    // and campaigns store the fingerprints of such sources.
    let text = decode(bytes).trim_start_matches('\u{feff}').replace(['\u{1a}', '\0'], "");
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    }
}

/// Replaces what web pages and Chinese keyboards put for spaces and digits, and drops invisible marks.
pub fn plain_spaces_and_digits(text: String) -> String {
    if text.is_ascii() {
        return text;
    }
    let plain = |letter: char| match letter {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '０'..='９' => Some(half_width(letter)),
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        _ if letter.is_whitespace() && !letter.is_ascii() => Some(' '),
        _ => Some(letter),
    };
    text.chars().filter_map(plain).collect()
}

/// The ASCII form of a full-width character; any other is unchanged.
pub fn half_width(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((u32::from(letter) - u32::from('！')) as u8 + b'!'),
        _ => letter,
    }
}

/// At most `most` characters of a user's text, with control characters made visible.
pub fn excerpt(text: &str, most: usize) -> String {
    let mut shown = String::new();
    for letter in text.chars().take(most) {
        let reorders_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || reorders_text {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    if text.chars().nth(most).is_some() {
        shown.push('…');
    }
    shown
}

/// The known name that is spelled most like `name`, if any is close enough to be a slip.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let edits = |other: &&str| strsim::damerau_levenshtein(&name, other);
    known.into_iter().filter(|it| edits(it) <= 1 + it.len() / 6).min_by_key(edits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_keeps_its_mark_and_line_ends_and_a_file_loses_them() {
        for bytes in [&b"\xef\xbb\xbf6\r\n"[..], b"\xff\xfe6\0\r\0\n\0"] {
            assert_eq!(decode(bytes), "\u{feff}6\r\n");
            assert_eq!(read(bytes), "6\n");
        }
        assert_eq!(read(b"\x006\0\r\0\n\0\x1a"), "6\n");
    }

    #[test]
    fn gbk_is_chinese_however_short_long_or_late() {
        let (late, long) =
            ("1 ".repeat(1 << 16) + "无解", "1".to_owned() + &"答案".repeat(1 << 16));
        for text in
            ["答案 6", "无解", "是", "请输入：6", "过河卒.cpp", "３\u{3000}４", &late, &long]
        {
            assert!(decode(&encoding_rs::GBK.encode(text).0) == text, "{}", excerpt(text, 20));
        }
    }
}
