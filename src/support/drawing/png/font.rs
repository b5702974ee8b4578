//! The fonts of a PNG. The Latin one is embedded, because the machine may have none at all.

use std::sync::LazyLock;

use dejavu::sans_mono::{bold, regular};
use resvg::usvg::{Font, FontData, FontKey, FontResolver};
use walkdir::WalkDir;

use crate::support::files;

const REGULAR: FontKey = FontKey(0);
const BOLD: FontKey = FontKey(1);
const CHINESE: FontKey = FontKey(2);
const REGULAR_WEIGHT: u16 = 400;

const FOLDERS: [&str; 4] =
    ["/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/mnt/c/Windows/Fonts"];
/// The usual files, the best first, each with the index of its Simplified Chinese face.
const CHINESE_FILES: [(&str, u32); 6] = [
    ("NotoSansCJK-Regular.ttc", 2),
    ("wqy-microhei.ttc", 0),
    ("wqy-zenhei.ttc", 0),
    ("DroidSansFallbackFull.ttf", 0),
    ("Hiragino Sans GB.ttc", 0),
    ("msyh.ttc", 0),
];

/// A Chinese font is too large to embed.
static CHINESE_FONT: LazyLock<Option<FontData>> = LazyLock::new(|| {
    let installed = Vec::from_iter(FOLDERS.into_iter().flat_map(WalkDir::new).flatten());
    CHINESE_FILES.into_iter().find_map(|(name, index)| {
        let file = installed.iter().find(|entry| entry.file_name() == name)?;
        Some(FontData::new(files::read(file.path(), 128 * files::MIB).ok()?, index))
    })
});

pub fn has_chinese_font() -> bool {
    CHINESE_FONT.is_some()
}

/// Gives the renderer its fonts.
pub struct Fonts;

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(if font.weight() > REGULAR_WEIGHT { BOLD } else { REGULAR })
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        has_chinese_font().then_some(CHINESE)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        match key {
            CHINESE => CHINESE_FONT.clone(),
            BOLD => Some(FontData::new(bold(), 0)),
            _ => Some(FontData::new(regular(), 0)),
        }
    }
}
