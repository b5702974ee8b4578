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
