//! The recipes that are worth trying on any program, before chance has its turn.

use itertools::{Itertools, chain, iproduct};

use super::recipe::{Recipe, SizeChoice, Style, Values};
use super::tries::Generator;
use super::values::ValuePattern::{self, *};
use super::values::ValueScale::{self, *};
use crate::describe::formula::Formula;
use crate::describe::input::Input;
use crate::describe::promises::TreeShape::{self, *};
use crate::describe::shapes::{self, Beside, Part, Shape};
use crate::support::turns::interleaved;

/// How many ordinary recipes there are for an input at the limits.
pub const SHAPES: usize = 12;
const ORDINARY: [(ValueScale, ValuePattern, TreeShape); SHAPES] = [
    (Uniform, Unrelated, Shallow),
    (Highest, Unrelated, Path),
    (Uniform, Ascending, Star),
    (Lowest, Unrelated, Caterpillar),
    (Uniform, Descending, Binary),
    (EitherEnd, Alternating, Path),
    (NearHighest, Unrelated, Deep),
    (Tiny(3), Unrelated, Broom),
    (Highest, Equal, Star),
    (EitherEnd, Unrelated, Deep),
    (Uniform, Palindrome, Path),
    (Lowest, Consecutive, Path),
];
/// Up to this many names, every choice of their ends is tried.
const MOST_COMBINED: usize = 4;
/// A smaller size from the source is met by chance.
const LEAST_NOTABLE_SIZE: i128 = 20;

/// One description's recipes, by what they are for.
pub struct Catalogue {
    /// The usual patterns. The first is plain. The last have one size at its limit, and the others small.
    pub ordinary: Vec<Recipe>,
    /// Each name at an end or the middle of its range, apart from the others.
    pub extremes: Vec<Recipe>,
    /// The shapes that the source calls for.
    pub cued: Vec<Recipe>,
    pub other_shapes: Vec<Recipe>,
    /// For inputs of a few values: the source's numbers, hard numbers, and the extremes.
    pub small: Vec<Recipe>,
    /// A size is one of the source's numbers, or one more.
    pub notable_sizes: Vec<Recipe>,
}

impl Generator {
    pub fn catalogue(&self) -> Catalogue {
        let fitting = shapes::ALL.into_iter().filter(|shape| self.schema.fits(shape));
        let (cued, others): (Vec<&Shape>, Vec<&Shape>) =
            fitting.partition(|shape| self.is_cued(shape));
        // Each shape's first variant comes before any shape's second.
        let in_turn = |shapes: &[&'static Shape]| {
            interleaved(shapes.iter().map(|shape| self.variants(shape))).collect()
        };
        let extremes = self.extremes_apart();
        let few = |recipe: &Recipe, extra| Recipe {
            sizes: Some(SizeChoice::Least(extra)),
            ..recipe.clone()
        };
        let small = chain!(
            self.holding_source_numbers(),
            cued.iter().chain(&others).flat_map(|shape| self.holding_hard_numbers(shape)),
            iproduct!([0, 2], &extremes).map(|(extra, recipe)| few(recipe, extra)),
        );
        Catalogue {
            ordinary: (0..).map_while(|nth| self.ordinary(nth)).collect(),
            cued: in_turn(&cued),
            other_shapes: in_turn(&others),
            small: small.collect(),
            extremes,
            notable_sizes: self.notable_sizes(),
        }
    }

    pub(super) fn is_cued(&self, shape: &Shape) -> bool {
        shape.cues.iter().any(|cue| self.hints.mentions(cue))
    }

    pub fn ordinary(&self, nth: usize) -> Option<Recipe> {
        let schema = &self.schema;
        let sizes: Vec<usize> = schema.sizes().collect();
        let balanced = Recipe { sizes: Some(SizeChoice::Balanced), ..Recipe::default() };
        let favouring = |size| Recipe { favoured: Some(size), ..balanced.clone() };
        // Innermost first, so that one huge test comes before many tiny ones.
        let mut turns =
            vec![Recipe { is_one_test: schema.likely_tests().is_some(), ..balanced.clone() }];
        turns.extend(sizes.iter().rev().copied().map(favouring));
        let base = match nth.checked_sub(SHAPES.max(turns.len())) {
            // The extra step keeps a pattern from always meeting the same sizes.
            None => turns.swap_remove((nth + nth / turns.len() / 2) % turns.len()),
            Some(alone) if alone < sizes.len() && sizes.len() > 1 => {
                Recipe { sizes: Some(SizeChoice::Least(0)), ..favouring(sizes[alone]) }
            }
            // Many vertices with few edges, where their number is no size.
            Some(0) if schema.edge_lists.iter().any(|list| !sizes.contains(&list.vertices)) => {
                Recipe { sizes: Some(SizeChoice::Least(1)), ..balanced }
            }
            Some(_) => return None,
        };
        let (scale, pattern, tree) = ORDINARY[nth % SHAPES];
        let usual = Style { scale: Some(scale), pattern: Some(pattern) };
        let recipe = Recipe { usual, tree: Some(tree), seed: nth as u64, ..base };
        // A number such as a bound or a capacity is a size in all but name.
        let scalars = self.data().filter(|&at| nth == 0 && schema.is_scalar(at));
        Some(recipe.with_scales(scalars.take(1).map(|at| (at, Highest))))
    }

    /// Small inputs with all values at the ends of their ranges, in ascending order.
    pub fn extremes(&self) -> Vec<Input> {
        let mut styles = vec![(Highest, Unrelated), (Lowest, Unrelated), (EitherEnd, Alternating)];
        styles
            .extend([(EitherEnd, Unrelated), (EitherEnd, Equal), (Boundary, Unrelated)].repeat(3));
        // Where even the least input is large, a few must do.
        let extras: &[i128] = if self.first.size() > 10_000 { &[0] } else { &[0, 1, 2, 4, 9] };
        let input = |(seed, ((scale, pattern), &extra))| {
            let usual = Style { scale: Some(scale), pattern: Some(pattern) };
            let recipe =
                Recipe { seed, sizes: Some(SizeChoice::Least(extra)), usual, ..Recipe::default() };
            self.exactly(&recipe, self.first.size() + 400)
        };
        (0..).zip(iproduct!(styles, extras)).filter_map(input).sorted_unstable().dedup().collect()
    }

    /// The names that are not sizes.
    pub(super) fn data(&self) -> impl Iterator<Item = usize> {
        let is_data = |&at: &usize| !self.schema.variables[at].is_size && !self.schema.is_built(at);
        self.schema.chosen().filter(is_data)
    }

    pub(super) fn plain(&self) -> Recipe {
        Recipe { own: Vec::new(), ..self.ordinary(0).expect("the first of a dozen") }
    }

    /// The two ends of each condition such as `l <= r`.
    pub(super) fn ranges_among(&self, names: &[usize]) -> impl Iterator<Item = [usize; 2]> {
        let ends = self.schema.inequalities.iter().filter_map(|inequality| {
            match (&inequality.left, &inequality.right) {
                (&Formula::Variable(left), &Formula::Variable(right)) => Some([left, right]),
                _ => None,
            }
        });
        ends.filter(|ends| ends.iter().all(|end| names.contains(end)))
    }

    fn extremes_apart(&self) -> Vec<Recipe> {
        let schema = &self.schema;
        let is_vertex_count =
            |at: &usize| schema.edge_lists.iter().any(|list| list.vertices == *at);
        let names = Vec::from_iter(self.data().filter(|at| !is_vertex_count(at)));
        let ends = |&at: &usize| [(at, Lowest), (at, Highest)];
        let combined = names.iter().map(ends).multi_cartesian_product();
        let combined =
            combined.take(if (2..=MOST_COMBINED).contains(&names.len()) { usize::MAX } else { 0 });
        let widest =
            self.ranges_among(&names).flat_map(|[left, right]| [(left, Lowest), (right, Highest)]);
        let widest = Some(widest.collect_vec()).filter(|scales| !scales.is_empty());
        let alone =
            iproduct!([Middle, Highest, Lowest], &names).map(|(scale, &at)| vec![(at, scale)]);
        let halved = schema.sizes().skip(1).map(|size| vec![(size, Middle)]);
        let plain = self.plain();
        chain!(widest, combined, alone, halved).map(|scales| plain.with_scales(scales)).collect()
    }

    fn variants(&self, shape: &'static Shape) -> Vec<Recipe> {
        let schema = &self.schema;
        let besides = match shape.part {
            Part::Sequence { beside, .. } => beside,
            _ => &[Beside::Anything],
        };
        let recipe = |(variant, beside): (usize, &Beside)| {
            let mut recipe = Recipe { shape: Some((shape, variant)), ..self.plain() };
            let scalars = self.data().filter(|&at| schema.is_scalar(at));
            match beside {
                Beside::Anything => {
                    let terminals = schema.graphs_for(shape).flat_map(|list| &list.terminals);
                    recipe = recipe.with_scales(terminals.copied().zip([Lowest, Highest]));
                }
                Beside::Twos => recipe = recipe.with_scales(scalars.map(|at| (at, Nearest(2)))),
                Beside::Halves => {
                    let scalars = scalars.filter(|&at| schema.variables[at].dimension == 0);
                    let tests = usize::from(recipe.is_one_test);
                    recipe = recipe.with_scales(
                        scalars.chain(schema.sizes().skip(1 + tests)).map(|at| (at, Middle)),
                    );
                }
                Beside::Round => {
                    let scale = |at| (at, Round { may_follow: !schema.is_scalar(at) });
                    let is_length = |&at: &usize| {
                        schema.is_scalar(at)
                            || schema.inequalities.iter().any(|bound| {
                                bound.variables.len() > 1 && bound.variables.contains(&at)
                            })
                    };
                    recipe = recipe.with_scales(self.data().filter(is_length).map(scale));
                }
            }
            recipe
        };
        let has_scalars = self.data().any(|at| schema.is_scalar(at));
        let besides = besides.iter().filter(|&&beside| beside != Beside::Twos || has_scalars);
        let mut recipes = iproduct!(0..shape.variants, besides).map(recipe).collect_vec();
        // The numbers of separate tests add up.
        if matches!(shape.part, Part::Numbers(_)) {
            let tests = schema.likely_tests().map(|(_, count)| count);
            recipes
                .iter_mut()
                .for_each(|recipe| (recipe.is_one_test, recipe.favoured) = (false, tests));
        }
        recipes
    }

    fn holding_source_numbers(&self) -> Vec<Recipe> {
        let relatives = iproduct!([(1, 0), (-1, 0), (1, 1), (1, -1), (2, 0)], &self.hints.numbers);
        let values = relatives.map(|((factor, step), number)| factor * number + step);
        let is_possible =
            |&value: &i128| self.data().any(|at| self.schema.ranges[at].contains(value));
        let recipe = |(seed, (value, extra))| Recipe {
            seed,
            sizes: Some(SizeChoice::Least(extra)),
            values: Values::Holding(value),
            ..Recipe::default()
        };
        (0..).zip(iproduct!(values.filter(is_possible).collect_vec(), [0, 2])).map(recipe).collect()
    }

    fn holding_hard_numbers(&self, shape: &'static Shape) -> Vec<Recipe> {
        let count = self.data().map(|at| self.schema.hard_numbers(at, shape.place()).len()).max();
        let recipe = |nth: usize| Recipe {
            seed: nth as u64,
            sizes: Some(SizeChoice::Least(0)),
            shape: Some((shape, 2 * nth)),
            ..Recipe::default()
        };
        (0..count.unwrap_or(0)).map(recipe).collect()
    }

    fn notable_sizes(&self) -> Vec<Recipe> {
        let is_size = |value: &i128| {
            let ranges = self.schema.sizes().map(|size| self.schema.ranges[size]);
            *value >= LEAST_NOTABLE_SIZE
                && ranges.into_iter().any(|range| range.contains(*value) && range.high != *value)
        };
        let values =
            self.hints.numbers.iter().flat_map(|&number| [number, number + 1]).filter(is_size);
        values.map(|value| Recipe { values: Values::Holding(value), ..self.plain() }).collect()
    }
}
