//! Text as people really save and paste it.

use encoding_rs::{Encoding, GB18030, UTF_16BE, UTF_16LE};

/// Decodes UTF-8, UTF-16 or GBK, drops a byte order mark, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let text = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0,
        None => guess_encoding(bytes).decode_without_bom_handling(bytes).0,
    };
    // Old Windows editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let head = &bytes[..bytes.len().min(512)];
    let zeros_from = |first| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros_from(1) * 4 > head.len() {
        UTF_16LE
    } else if zeros_from(0) * 4 > head.len() {
        UTF_16BE
    } else if std::str::from_utf8(bytes).is_ok() {
        encoding_rs::UTF_8
    } else if GB18030.decode_without_bom_handling_and_without_replacement(bytes).is_some() {
        GB18030
    } else {
        encoding_rs::WINDOWS_1252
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

/// `175200` as `175,200`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 input`, `2,884 inputs`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The known name that is spelled most like `name`.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    let name = name.to_lowercase();
    let likeness = |other: &str| {
        strsim::normalized_damerau_levenshtein(&name, other) + strsim::sorensen_dice(&name, other)
    };
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}
