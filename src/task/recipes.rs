//! What a task offers if it can build an input to order. The search then shares its time by cost,
//! and looks for the slowest input.

use anyhow::Result;

use super::message::Message;

/// Inputs of one class of cost. Each class has a share of its own, so that none starves another.
pub struct CostClassSource<'a, C> {
    pub share: Share,
    pub length: u64,
    /// One case in so many goes through every checking build.
    pub thorough_stride: u64,
    /// Each may take long, so none shares a batch.
    pub is_large: bool,
    pub case: Box<dyn Fn(u64) -> Result<C> + Sync + 'a>,
}

/// A part of a check, in hundredths of its time and of its `--cases`.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub time: u32,
    pub cases: u64,
}

/// An input's shape, in words, and an input that is like it in all but that.
pub struct Shaped<C> {
    pub words: Message,
    pub plain: C,
}

/// A case that is built here remembers its recipe, and so does one that is shrunk from it.
pub trait Recipes<C>: Sync {
    /// A small input with small values, on which no program is slow.
    fn cheap_random(&self, seed: u64, index: u64) -> Result<C>;
    /// All the other classes.
    fn costly_sources(&self, seed: u64) -> Vec<CostClassSource<'_, C>>;

    /// How many recipes a search for the slowest input starts from. The first is plain.
    fn start_count(&self) -> u64;
    /// `None`, here and below, where no input of at most `size` values can follow the recipe.
    fn start(&self, index: u64, size: u64) -> Option<C>;
    fn mutated(&self, case: &C, seed: u64, index: u64, size: u64) -> Option<C>;
    fn resized(&self, case: &C, size: u64) -> Option<C>;
    /// As in [`super::Inputs::growing`], by this case's recipe. Empty if it has none.
    fn growing_like(&self, case: &C) -> Vec<C>;
    fn shape_of(&self, case: &C) -> Option<Shaped<C>>;

    /// What to try in place of a user's input whose answer does not come soon: itself with no answer,
    /// and then its parts. Empty if it does.
    fn stand_ins(&self, case: &C) -> Result<Vec<C>>;
}
