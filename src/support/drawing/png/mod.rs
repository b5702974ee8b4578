//! An SVG picture as a PNG.

mod font;

use anyhow::Result;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use font::Fonts;
pub use font::has_chinese_font;

/// Sharp on a phone's screen.
const BEST_SCALE: f32 = 2.0;
/// 64 MB in memory.
const MOST_PIXELS: f32 = 16e6;

/// `None` for a picture without area.
pub fn render(svg: &str) -> Result<Option<Vec<u8>>> {
    let resolvers = Resolvers { font: &Fonts, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = BEST_SCALE.min((MOST_PIXELS / (width * height)).sqrt());
    let Some(mut pixels) = Pixmap::new((width * scale) as u32, (height * scale) as u32) else {
        return Ok(None);
    };
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(Some(pixels.encode_png()?))
}

#[cfg(test)]
mod tests {
    use super::super::Drawing;
    use super::*;

    #[test]
    fn a_png_shows_regular_and_bold_text() {
        let inked_pixels = |class| {
            let mut drawing = Drawing::sized(60, 20);
            drawing.text(class, (10, 10), "88");
            let pixels = Pixmap::decode_png(&render(&drawing.svg("")).unwrap().unwrap());
            pixels.unwrap().pixels().iter().filter(|pixel| pixel.green() < 128).count()
        };
        assert!(0 < inked_pixels("words") && inked_pixels("words") < inked_pixels("title"));
    }
}
