//! The checksum in a report or a figure, which shows that gridfuzz wrote it and nobody changed it.

use sha2::{Digest, Sha256};

const LABEL: &str = "gridfuzz sha256 ";
/// It guards against accidents, so a short one will do.
const CHECKSUM_BYTES: usize = 8;
const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n";
const PNG_END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";

/// Markdown, HTML or SVG with a last comment, or a PNG with a last text chunk.
pub fn sealed(contents: &[u8]) -> Vec<u8> {
    let (before, after) = around_seal(contents);
    [before, &seal_of(contents), after].concat()
}

pub fn is_intact(file: &[u8]) -> bool {
    let (before, after) = around_seal(file);
    // All seals of one format are as long as each other.
    let end = before.len().checked_sub(seal_of(file).len());
    end.is_some_and(|end| sealed(&[&before[..end], after].concat()) == file)
}

/// Whether it has a seal anywhere, intact or not.
pub fn is_in(file: &[u8]) -> bool {
    file.windows(LABEL.len()).any(|window| window == LABEL.as_bytes())
}

fn around_seal(file: &[u8]) -> (&[u8], &[u8]) {
    file.strip_suffix(PNG_END).map_or((file, &[]), |before| (before, PNG_END))
}

fn seal_of(contents: &[u8]) -> Vec<u8> {
    let words = LABEL.to_owned() + &hex::encode(&Sha256::digest(contents)[..CHECKSUM_BYTES]);
    if !contents.starts_with(PNG_START) {
        return format!("\n<!-- {words} -->\n").into_bytes();
    }
    let text = format!("Comment\0{words}");
    let chunk = [b"tEXt", text.as_bytes()].concat();
    [&(text.len() as u32).to_be_bytes()[..], &chunk, &crc32(&chunk).to_be_bytes()].concat()
}

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    !bytes.iter().fold(u32::MAX, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}

#[cfg(all(test, feature = "png"))]
mod tests {
    use resvg::tiny_skia::Pixmap;

    use super::*;

    #[test]
    fn any_change_breaks_a_seal() {
        let png = Pixmap::new(2, 2).unwrap().encode_png().unwrap();
        for contents in [&b""[..], b"# A report\n", &png] {
            let file = sealed(contents);
            assert!(is_intact(&file) && !is_intact(contents));
            assert!(!is_intact(&[&file[..], b"more"].concat()));
            for at in 0..file.len() {
                let mut changed = file.clone();
                changed[at] ^= 1;
                assert!(!is_intact(&changed) && !is_intact(&file[..at]), "{at}");
            }
        }
    }

    #[test]
    fn a_sealed_png_is_the_same_picture() {
        let picture = Pixmap::new(3, 2).unwrap();
        assert!(Pixmap::decode_png(&sealed(&picture.encode_png().unwrap())).unwrap() == picture);
        assert_eq!(crc32(b"IEND").to_be_bytes(), PNG_END[8..]);
    }
}
