//! A rule's slots as they are gathered: the order in which they are worked out, and how a count is tallied.

use itertools::{Itertools, chain};

use crate::describe::formula::Formula::{self, Constant};
use crate::describe::formula::Operator::{And, Compare, Subtract};
use crate::describe::formula::Relation;
use crate::describe::linear::Linear;
use crate::describe::rule::{Aggregate, Cell, Slot, Step, Tally, Total};

/// Each slot, and its scope. An inner scope has a greater number than those around it.
#[derive(Default)]
pub struct Slots {
    pub all: Vec<Slot>,
    scopes: Vec<usize>,
}

fn used_by(path: &[Step]) -> impl Iterator<Item = usize> {
    path.iter().flat_map(|step| step.offset.variables())
}

impl Slots {
    pub fn add(&mut self, slot: Slot, scope: usize) -> usize {
        self.all.push(slot);
        self.scopes.push(scope);
        self.all.len() - 1
    }

    /// A cell belongs to the outermost scope that has all its positions.
    pub fn add_cell(&mut self, cell: Cell) -> usize {
        let same =
            self.all.iter().position(|slot| matches!(slot, Slot::Cell(known) if *known == cell));
        let scope = used_by(&cell.path).map(|at| self.scopes[at]).max().unwrap_or(0);
        same.unwrap_or_else(|| self.add(Slot::Cell(cell), scope))
    }

    /// The other slots that it is worked out from.
    fn needs(&self, slot: usize) -> Vec<usize> {
        match &self.all[slot] {
            Slot::Position(path) => used_by(path).filter(|&at| at != slot).collect(),
            Slot::Cell(cell) => used_by(&cell.path).collect(),
            Slot::Counter(ends) => ends.iter().flat_map(Formula::variables).collect(),
            Slot::Aggregate(Aggregate { body, order, .. }) => {
                let needs = order.iter().flat_map(|&inner| self.needs(inner));
                needs.chain(body.variables()).filter(|at| !order.contains(at)).collect()
            }
        }
    }

    /// A scope's slots, each after those that it needs. The error is a position that nothing bounds.
    /// A lender is a position that no subscript has, and the dimension whose positions it takes.
    pub fn order(&mut self, scope: usize, lenders: &[(usize, usize)]) -> Result<Vec<usize>, usize> {
        let mut left = self.scopes.iter().positions(|&own| own == scope).collect_vec();
        let mut order = Vec::new();
        while let Some(&first) = left.first() {
            let is_ready = |at: usize| self.scopes[at] < scope || order.contains(&at);
            let is_position = |at: &usize| matches!(self.all[*at], Slot::Position(_));
            let (positions, others): (Vec<_>, Vec<_>) = left.iter().copied().partition(is_position);
            let next = match others.into_iter().find(|&at| self.needs(at).into_iter().all(is_ready))
            {
                Some(next) => next,
                None => {
                    let bounded =
                        |&at: &usize| Some((at, self.bounding_path(at, lenders, &is_ready)?));
                    let unbounded = positions.first().copied().unwrap_or(first);
                    let (position, path) = positions.iter().find_map(bounded).ok_or(unbounded)?;
                    self.all[position] = Slot::Position(path);
                    position
                }
            };
            left.retain(|&at| at != next);
            order.push(next);
        }
        Ok(order)
    }

    /// The start of a cell's path, in whose last step the position is all that is unknown.
    fn bounding_path(
        &self,
        position: usize,
        lenders: &[(usize, usize)],
        is_ready: &dyn Fn(usize) -> bool,
    ) -> Option<Vec<Step>> {
        let lent = lenders.iter().find(|lender| lender.0 == position).map(|lender| lender.1);
        let paths = self.all.iter().enumerate().filter_map(|(at, slot)| match slot {
            Slot::Cell(cell) => Some(cell.path.clone()),
            Slot::Position(path)
                if lent.is_some() && path.last().map(|step| step.dimension) == lent =>
            {
                let lend = |step: &Step| Step {
                    offset: step.offset.renamed(&|own| if own == at { position } else { own }),
                    ..*step
                };
                Some(path.iter().map(lend).collect())
            }
            _ => None,
        });
        let starts = paths.filter_map(|mut path| {
            let level = path.iter().position(|step| step.offset.variables().contains(&position))?;
            path.truncate(level + 1);
            let is_known = used_by(&path).all(|at| at == position || is_ready(at));
            is_known.then_some(path)
        });
        starts.min_by_key(|path| path.last().and_then(|step| Linear::of(&step.offset)).is_none())
    }

    pub fn add_aggregate(
        &mut self,
        total: Total,
        body: Formula,
        order: Vec<usize>,
        scope: usize,
    ) -> usize {
        let tally = self.tally(total, &body, &order);
        self.add(Slot::Aggregate(Aggregate { total, body, order, tally }), scope)
    }

    fn tally(&self, total: Total, body: &Formula, order: &[usize]) -> Tally {
        let is_inner = |at: &usize| order.contains(at);
        let base =
            order.iter().flat_map(|&at| self.needs(at)).filter(|at| !is_inner(at)).collect_vec();
        let is_own = |side: &Formula| {
            let variables = side.variables();
            variables.iter().any(is_inner)
                && variables.iter().all(|at| is_inner(at) || base.contains(at))
        };
        let is_outer =
            |side: &Formula| !side.variables().is_empty() && !side.variables().iter().any(is_inner);
        let (mut key, mut limit, mut filters) = (None, None, Vec::new());
        for part in body.split(And) {
            let Formula::Binary(Compare(relation), left, right) = part else {
                filters.push(part);
                continue;
            };
            let is_turned = is_own(right);
            let [own, outer] =
                if is_turned { [right, left] } else { [left, right] }.map(|side| (**side).clone());
            let is_split = total == Total::Count && is_own(&own) && is_outer(&outer);
            let varies = outer.variables().into_iter().any(|at| self.varies_within(at, &base));
            match relation.gap() {
                None if is_split && key.is_none() && *relation == Relation::Equal => {
                    key = Some([own, outer])
                }
                Some(gap) if is_split && limit.is_none() && varies => {
                    let [own, outer] = [own, outer].map(|side| {
                        if is_turned { Constant(0).join(Subtract, side) } else { side }
                    });
                    limit = Some([own, outer.plus(-gap)]);
                }
                _ => filters.push(part),
            }
        }
        let filter = filters
            .into_iter()
            .cloned()
            .reduce(|all, part| all.join(And, part))
            .unwrap_or(Constant(1));
        let context = chain!(base.iter().copied(), filter.variables()).filter(|at| !is_inner(at));
        Tally {
            context: context.unique().collect(),
            filter,
            key: key.unwrap_or([Constant(0), Constant(0)]),
            limit,
        }
    }

    /// Whether it may change while these slots stay as they are.
    fn varies_within(&self, slot: usize, fixed: &[usize]) -> bool {
        !fixed.contains(&slot)
            && (matches!(self.all[slot], Slot::Position(_) | Slot::Counter(_))
                || self.needs(slot).into_iter().any(|at| self.varies_within(at, fixed)))
    }
}
