//! What is wanted of an input, apart from how large it is.

use super::values::{ValuePattern, ValueScale};
use crate::describe::promises::TreeShape;
use crate::describe::shapes::Shape;

/// Gives each name a size, a scale and a shape. Whatever is `None` is left to chance.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub(super) seed: u64,
    pub(super) sizes: Option<SizeChoice>,
    /// A size that is made as great as it can be before any other.
    pub(super) favoured: Option<usize>,
    pub(super) is_one_test: bool,
    /// For the names that have no style of their own.
    pub(super) usual: Style,
    /// By variable. A later entry outranks an earlier one, and any outranks the shape.
    pub(super) own: Vec<(usize, Style)>,
    pub(super) tree: Option<TreeShape>,
    pub(super) shape: Option<(&'static Shape, usize)>,
    pub(super) values: Values,
}

/// Where between its least and the most that fits a size is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeChoice {
    /// So many above the least.
    Least(i128),
    Greatest,
    /// The greatest that lets the later sizes be as great.
    Balanced,
    Uniform,
    Logarithmic,
}

/// How one name's values are drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    pub scale: Option<ValueScale>,
    pub pattern: Option<ValuePattern>,
}

/// What else decides the values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Values {
    #[default]
    Drawn,
    /// Each name has only so many, the simplest. No program is slow on those.
    Few(i128),
    /// Some come from the source, or from the values before them.
    Chosen,
    /// Each name that can have this value has it once.
    Holding(i128),
}

impl Style {
    pub fn of(scale: ValueScale) -> Style {
        Style { scale: Some(scale), pattern: None }
    }
}

impl Recipe {
    pub fn shape(&self) -> Option<&'static Shape> {
        self.shape.map(|(shape, _)| shape)
    }

    /// The same sizes, with values that are nothing special.
    pub fn plain(&self) -> Recipe {
        let usual =
            Style { scale: Some(ValueScale::Uniform), pattern: Some(ValuePattern::Unrelated) };
        Recipe { shape: None, usual, tree: Some(TreeShape::Shallow), ..self.clone() }
    }

    /// For a shape of hard numbers, whose variants come in pairs.
    pub(super) fn with_next_number(&self) -> Recipe {
        Recipe { shape: self.shape.map(|(shape, variant)| (shape, variant + 2)), ..self.clone() }
    }

    pub(super) fn own_style(&self, variable: usize) -> Option<Style> {
        self.own.iter().rfind(|(own, _)| *own == variable).map(|&(_, style)| style)
    }

    pub(super) fn with_scales(
        &self,
        scales: impl IntoIterator<Item = (usize, ValueScale)>,
    ) -> Recipe {
        let mut recipe = self.clone();
        recipe.own.extend(scales.into_iter().map(|(variable, scale)| (variable, Style::of(scale))));
        recipe
    }
}
