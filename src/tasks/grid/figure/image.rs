//! A drawing as an image file.

use anyhow::{Context, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};
use serde::Serialize;

use super::Drawing;
use super::font::{Fonts, has_chinese_font};
use crate::wording::{Lang, for_user};

/// Sharp on a phone's screen.
const BEST_SCALE: f32 = 2.0;
/// 64 MB in memory.
const MOST_PIXELS: f32 = 16e6;

/// Why a figure cannot be made into a file.
#[derive(Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
pub enum ImageError {
    PngFailed,
    FigureWithoutArea,
}

/// A kind of image file, named by its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, clap::ValueEnum)]
#[strum(serialize_all = "lowercase")]
pub enum ImageFormat {
    Png,
    Svg,
}

impl ImageFormat {
    /// The language of the words inside a picture. A PNG needs an installed font for Chinese.
    pub fn lettering(self, wanted: Lang) -> Lang {
        let needs_font = self == ImageFormat::Png && wanted == Lang::Zh;
        if needs_font && !has_chinese_font() { Lang::En } else { wanted }
    }

    pub fn encode(self, drawing: &Drawing, description: &str) -> Result<Vec<u8>> {
        let svg = drawing.svg(description);
        match self {
            ImageFormat::Png => png(&svg).context(ImageError::PngFailed),
            ImageFormat::Svg => Ok(svg.into_bytes()),
        }
    }
}

fn png(svg: &str) -> Result<Vec<u8>> {
    let resolvers = Resolvers { font: &Fonts, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = BEST_SCALE.min((MOST_PIXELS / (width * height)).sqrt());
    let mut pixels = Pixmap::new((width * scale) as u32, (height * scale) as u32)
        .context(ImageError::FigureWithoutArea)?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels.encode_png()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_png_shows_regular_and_bold_text() {
        let inked_pixels = |class| {
            let mut drawing = Drawing::sized(60, 20);
            drawing.text(class, (10, 10), "88");
            let pixels = Pixmap::decode_png(&ImageFormat::Png.encode(&drawing, "").unwrap());
            pixels.unwrap().pixels().iter().filter(|pixel| pixel.green() < 128).count()
        };
        assert!(0 < inked_pixels("words") && inked_pixels("words") < inked_pixels("title"));
    }
}
