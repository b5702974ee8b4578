//! A drawing as an image file.

use anyhow::{Context, Result};
use serde::Serialize;

use super::Drawing;
#[cfg(feature = "png")]
use super::png;
use crate::wording::{Lang, for_user};

/// Why a figure cannot be made into a file.
#[derive(Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
pub enum ImageError {
    #[cfg(feature = "png")]
    PngFailed,
    #[cfg(feature = "png")]
    FigureWithoutArea,
    #[cfg(not(feature = "png"))]
    BuiltWithoutPng,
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
        match self {
            #[cfg(feature = "png")]
            ImageFormat::Png if wanted == Lang::Zh && !png::has_chinese_font() => Lang::En,
            _ => wanted,
        }
    }

    pub fn encode(self, drawing: &Drawing, description: &str) -> Result<Vec<u8>> {
        let svg = drawing.svg(description);
        match self {
            #[cfg(feature = "png")]
            ImageFormat::Png => png::render(&svg)
                .context(ImageError::PngFailed)?
                .context(ImageError::FigureWithoutArea),
            #[cfg(not(feature = "png"))]
            ImageFormat::Png => None.context(ImageError::BuiltWithoutPng),
            ImageFormat::Svg => Ok(svg.into_bytes()),
        }
    }
}
