//! Makes a rule of a condition's terms: which positions there are, and what each name is at.

use itertools::{Itertools, chain};

use super::claim::Counter;
use super::slots::Slots;
use super::terms::Term;
use super::{Parsed, Parser};
use crate::describe::error::DescriptionMistake::*;
use crate::describe::error::Quotation;
use crate::describe::formula::Formula;
use crate::describe::rule::{Cell, Rule, Slot, Step, Total};

/// The rule itself, or one of its aggregates.
#[derive(Default)]
struct Scope {
    id: usize,
    /// The term and the slot of each of its positions.
    positions: Vec<(usize, usize)>,
    /// A dimension, and a position's offset in it. A name with no subscript there is at that position.
    ties: Vec<(usize, Formula)>,
    /// The dimensions that an aggregate runs over with no position's name.
    ranged: Vec<usize>,
}

/// A rule, part of the way through its terms.
struct Draft<'p, 'a> {
    parser: &'p Parser<'a>,
    start: usize,
    slots: Slots,
    /// From the outermost.
    scopes: Vec<Scope>,
    scope_count: usize,
}

impl Parser<'_> {
    pub(super) fn rule(
        &self,
        start: usize,
        test: &Formula,
        counters: &[&Counter],
        written: Quotation,
    ) -> Parsed<Rule> {
        let mut draft = Draft {
            parser: self,
            start,
            slots: Slots::default(),
            scopes: Vec::new(),
            scope_count: 0,
        };
        let ends = counters.iter().flat_map(|counter| &counter.ends);
        let named = ends.chain([test]).flat_map(|formula| self.direct_terms(formula));
        let borrowed = self.borrowed_positions(test);
        let counted = counters.iter().map(|counter| counter.position);
        draft.enter(chain!(counted, named, borrowed.iter().map(|&(position, ..)| position)), test);
        let subscripted = self
            .subscripts_in(test)
            .into_iter()
            .flat_map(|(subscript, ..)| subscript.variables())
            .collect_vec();
        let mut lenders = Vec::new();
        for (position, variable, dimension) in borrowed {
            if !subscripted.contains(&position)
                && counters.iter().all(|counter| counter.position != position)
            {
                draft.tie(position, variable, dimension);
                lenders.extend(draft.slot_of(position).map(|slot| (slot, dimension)));
            }
        }
        for counter in counters {
            let [first, last] = counter.ends.each_ref().map(|end| draft.lower(end));
            let slot = draft.slot_of(counter.position).expect("each counter has entered");
            draft.slots.all[slot] = Slot::Counter([first?, last?]);
        }
        let test = draft.lower(test)?;
        let order = draft.order(&lenders)?;
        let cells = draft
            .slots
            .all
            .iter()
            .filter_map(|slot| if let Slot::Cell(cell) = slot { Some(cell) } else { None });
        let variables = cells.flat_map(|cell| {
            let forms =
                cell.path.iter().filter_map(|step| self.schema.dimensions[step.dimension].form);
            forms.map(|(choice, _)| choice).chain([cell.variable])
        });
        let variables = variables.unique().collect_vec();
        self.refuse_namesakes(start, &variables)?;
        Ok(Rule { test, slots: draft.slots.all, order, variables, written, is_implied: false })
    }

    /// In `count(op[j] == 1 and j < i)`, `i` is a position of the same array as `j`, and is fixed inside.
    fn borrowed_positions(&self, test: &Formula) -> Vec<(usize, usize, usize)> {
        let mut borrowed = Vec::new();
        for at in self.direct_terms(test) {
            let Some(Term::Aggregate { body, .. }) = self.term(at) else { continue };
            let subscripts = self.subscripts_in(body);
            let positions_of = |formula: &Formula| {
                formula.variables().into_iter().filter(|&at| self.is_position(at))
            };
            let used =
                subscripts.iter().flat_map(|(subscript, ..)| positions_of(subscript)).collect_vec();
            let lender =
                subscripts.iter().find(|(subscript, ..)| positions_of(subscript).next().is_some());
            let unused = positions_of(body).filter(|position| !used.contains(position));
            borrowed.extend(unused.filter_map(|position| Some((position, lender?.1, lender?.2))));
        }
        borrowed
    }
}

impl Draft<'_, '_> {
    fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("the rule's own")
    }

    fn slot_of(&self, position: usize) -> Option<usize> {
        let mut positions = self.scopes.iter().flat_map(|scope| &scope.positions);
        positions.find(|(term, _)| *term == position).map(|&(_, slot)| slot)
    }

    /// Opens a scope, which owns those of these terms that are positions and have no owner yet.
    fn enter(&mut self, terms: impl Iterator<Item = usize>, formula: &Formula) {
        let (parser, id) = (self.parser, self.scope_count);
        self.scopes.push(Scope { id, ..Scope::default() });
        self.scope_count += 1;
        for term in terms.filter(|&term| parser.is_position(term)) {
            if self.slot_of(term).is_none() {
                let slot = self.slots.add(Slot::Position(Vec::new()), id);
                self.scope().positions.push((term, slot));
            }
        }
        for (subscript, variable, dimension) in parser.subscripts_in(formula) {
            for position in subscript.variables() {
                if self.scope().positions.iter().any(|&(own, _)| own == position) {
                    self.tie(position, variable, dimension);
                }
            }
        }
    }

    fn tie(&mut self, position: usize, variable: usize, dimension: usize) {
        let Some(slot) = self.slot_of(position) else { return };
        let tie = (
            dimension,
            Formula::Variable(slot).plus(-self.parser.schema.origin(variable, dimension)),
        );
        if !self.scope().ties.contains(&tie) {
            self.scope().ties.push(tie);
        }
    }

    fn order(&mut self, lenders: &[(usize, usize)]) -> Parsed<Vec<usize>> {
        let scope = self.scopes.pop().unwrap_or_default();
        self.slots.order(scope.id, lenders).or_else(|slot| {
            let term = scope.positions.iter().find(|&&(_, own)| own == slot);
            match term.and_then(|&(term, _)| self.parser.term(term)) {
                Some(Term::Position(name)) => {
                    self.parser.fail_from(self.start, PositionWithoutArray { name: name.clone() })
                }
                _ => self.parser.fail_from(self.start, NamesNotInStep),
            }
        })
    }

    fn lower(&mut self, formula: &Formula) -> Parsed<Formula> {
        let parser = self.parser;
        formula.replaced(&mut |at| {
            Ok(Formula::Variable(match parser.term(at) {
                None => self.cell(at, &[], None)?,
                Some(Term::Element { variable, subscripts }) => {
                    self.cell(*variable, subscripts, None)?
                }
                Some(&Term::Next { variable, group }) => self.cell(variable, &[], Some(group))?,
                Some(Term::Position(_)) => self.slot_of(at).expect("its scope has entered it"),
                Some(Term::Aggregate { total, body }) => self.aggregate(*total, body)?,
            }))
        })
    }

    fn cell(
        &mut self,
        variable: usize,
        subscripts: &[Formula],
        next_within: Option<usize>,
    ) -> Parsed<usize> {
        let schema = &*self.parser.schema;
        let addressed = self.parser.addressed(variable, subscripts.len());
        let mut path = Vec::new();
        for dimension in
            schema.path(schema.variables[variable].dimension).collect_vec().into_iter().rev()
        {
            let offset = match addressed.iter().position(|&at| at == dimension) {
                Some(at) => self.lower(&subscripts[at])?.plus(-schema.origin(variable, dimension)),
                None if schema.dimensions[dimension].form.is_some() => Formula::Constant(0),
                None => self.unnamed_offset(dimension)?,
            };
            path.push(Step { dimension, offset });
        }
        Ok(self.slots.add_cell(Cell { variable, path, next_within }))
    }

    /// Where a name is in a dimension for which it has no subscript.
    fn unnamed_offset(&mut self, dimension: usize) -> Parsed<Formula> {
        for scope in self.scopes.iter_mut().rev() {
            match &scope.ties.iter().filter(|tie| tie.0 == dimension).collect_vec()[..] {
                [] if scope.id == 0 || scope.ranged.contains(&dimension) => {
                    let each =
                        Formula::Variable(self.slots.add(Slot::Position(Vec::new()), scope.id));
                    scope.ties.push((dimension, each.clone()));
                    return Ok(each);
                }
                [] => {}
                [(_, offset)] => return Ok(offset.clone()),
                _ => break,
            }
        }
        self.parser.fail_from(self.start, NamesNotInStep)
    }

    fn aggregate(&mut self, total: Total, body: &Formula) -> Parsed<usize> {
        let (parser, outer) = (self.parser, self.scope().id);
        let terms = parser.direct_terms(body);
        self.enter(terms.iter().copied(), body);
        let elements = terms.iter().filter_map(|&at| parser.as_element(at));
        let (bare, subscripted): (Vec<_>, Vec<_>) =
            elements.partition(|(_, subscripts)| subscripts.is_empty());
        for (variable, subscripts) in subscripted {
            let brackets = parser.addressed(variable, parser.schema.variables[variable].brackets);
            self.scope().ranged.extend(brackets.into_iter().skip(subscripts.len()));
        }
        if self.scope().positions.is_empty() && self.scope().ranged.is_empty() {
            let variables = bare.into_iter().map(|(variable, _)| variable).collect_vec();
            let (dimension, group) = parser.group_of(self.start, &variables)?;
            self.scope().ranged =
                parser.schema.path(dimension).take_while(|&at| at != group).collect();
        }
        let body = self.lower(body)?;
        let order = self.order(&[])?;
        Ok(self.slots.add_aggregate(total, body, order, outer))
    }
}
