//! The `where` text: its conditions, their logic, and the promises.

use super::claim::{Claim, Counter};
use super::declarations;
use super::lexeme::Lexeme::{self, Name, Number, Sign};
use super::require::Clauses;
use super::terms::Term;
use super::{Parsed, Parser};
use crate::describe::decimals::MOST_DECIMALS;
use crate::describe::error::DescriptionMistake::*;
use crate::describe::formula::Operator::{And, Or};
use crate::describe::formula::{Formula, Relation};
use crate::describe::promises::{self, Operands, Property};
use crate::describe::schema::{Promise, VariableRole};

impl Parser<'_> {
    pub(super) fn conditions(&mut self) -> Parsed<()> {
        loop {
            while self.eat(",") || self.eat(";") || self.eat("and") {}
            if *self.ahead(0) == Lexeme::End {
                return Ok(());
            }
            match self.index_range_end() {
                Some(end) => self.at = end,
                None => self.condition()?,
            }
            let is_after_brackets = self.lexemes[self.at - 1].0 == Sign(")");
            let may_go_on =
                self.eat(".") || is_after_brackets && matches!(self.ahead(0), Name(_) | Number(..));
            if !self.is_at_end() && !may_go_on {
                return self.fail(ExpectedConditionEnd);
            }
        }
    }

    pub(super) fn is_at_end(&self) -> bool {
        matches!(self.ahead(0), Sign("," | ";" | "and") | Lexeme::End)
    }

    pub(super) fn sees_keyword(&self, word: &str) -> bool {
        self.ahead(0).is_keyword(word)
            && !matches!(self.ahead(0), Name(name) if self.variable_named(name).is_some())
    }

    fn eat_keyword(&mut self, word: &str) -> bool {
        let is_seen = self.sees_keyword(word);
        self.at += usize::from(is_seen);
        is_seen
    }

    fn condition(&mut self) -> Parsed<()> {
        let (start, mut clauses) = (self.at, Clauses::default());
        let claims = self.implication()?;
        loop {
            let comma = self.at;
            let is_after_comma = self.eat(",");
            if let Some(end) = self.index_range_end() {
                clauses.index_ranges.push(self.test(Self::bracketed));
                self.at = end;
            } else if is_after_comma {
                self.at = comma;
                break;
            } else if self.sees_condition_in_brackets() {
                clauses.guards.push(self.remark()?);
            } else if self.eat_keyword("if") {
                clauses.guards.push(self.test(Self::disjunction)?);
            } else if self.eat_keyword("for") {
                clauses.counters.push(self.counter()?);
            } else {
                break;
            }
        }
        claims.into_iter().try_for_each(|claim| self.require(start, claim, &clauses))
    }

    /// `(i != j)` after a condition says where it holds. Brackets with no position might mean "and".
    fn remark(&mut self) -> Parsed<Formula> {
        let start = self.at;
        let guard = self.test(Self::bracketed)?;
        match guard.variables().into_iter().any(|at| self.is_position(at)) {
            true => Ok(guard),
            false => self.fail_from(start, ExpectedConditionEnd),
        }
    }

    /// Where a remark such as `(1 <= i <= N)` ends, if one comes next.
    fn index_range_end(&self) -> Option<usize> {
        let (Sign("("), Number(Some(0 | 1), 0), Sign("<="), Name(index)) =
            (self.ahead(0), self.ahead(1), self.ahead(2), self.ahead(3))
        else {
            return None;
        };
        let is_index = matches!(&**index, "i" | "j") && self.names_position(index);
        self.closing_bracket().filter(|_| is_index).map(|close| close + 1)
    }

    fn closing_bracket(&self) -> Option<usize> {
        let mut depth = 0;
        (self.at..self.lexemes.len()).find(|&at| {
            depth += self.lexemes[at].0.nesting();
            depth == 0
        })
    }

    /// Whether brackets come next that hold a condition, and no formula.
    pub(super) fn sees_condition_in_brackets(&self) -> bool {
        let Some(close) = self.closing_bracket().filter(|_| self.sees("(")) else { return false };
        let (mut depth, mut count_depth) = (0, None);
        self.lexemes[self.at..=close].windows(2).any(|pair| {
            let (lexeme, next) = (&pair[0].0, &pair[1].0);
            depth += lexeme.nesting();
            let starts_count = lexeme.is_keyword("count") && *next == Sign("(");
            count_depth =
                count_depth.filter(|&outside| depth > outside).or(starts_count.then_some(depth));
            let is_promise = matches!(lexeme, Name(name) if *next == Sign("(") && is_promise(name));
            count_depth.is_none() && (lexeme.is_comparison() || *lexeme == Sign("in") || is_promise)
        })
    }

    fn counter(&mut self) -> Parsed<Counter> {
        let start = self.at;
        let name = match self.ahead(0) {
            Name(name) if self.names_position(name) => name.clone(),
            Name(name) => return self.fail(NameReadTwice { name: name.clone() }),
            _ => return self.fail(ExpectedName),
        };
        self.at += 1;
        self.expect("in")?;
        let position = self.intern(Term::Position(name)).variables()[0];
        match self.members()?.into_whole_range() {
            Some(ends) => Ok(Counter { position, ends }),
            None => self.fail_from(start, ExpectedSign { sign: "1..n" }),
        }
    }

    /// What `parse` reads, as one formula.
    pub(super) fn test(&mut self, parse: fn(&mut Self) -> Parsed<Vec<Claim>>) -> Parsed<Formula> {
        let start = self.at;
        let claims = parse(self)?;
        self.as_test(start, claims)
    }

    fn as_test(&self, start: usize, claims: Vec<Claim>) -> Parsed<Formula> {
        let mut all = None::<Formula>;
        for claim in claims {
            match claim {
                // Such as `sorted(a)`, which would be taken element by element.
                Claim::Test(test, _) if !self.has_next(&test) => {
                    let both = all.into_iter().fold(test, |test, all| all.join(And, test));
                    all = Some(self.bounded(start, both)?);
                }
                Claim::Transitive(..) => {}
                _ => return self.fail_from(start, PromiseInLogic),
            }
        }
        Ok(all.unwrap_or(Formula::Constant(1)))
    }

    fn has_next(&self, test: &Formula) -> bool {
        test.variables().into_iter().any(|at| matches!(self.term(at), Some(Term::Next { .. })))
    }

    fn implication(&mut self) -> Parsed<Vec<Claim>> {
        let start = self.at;
        if !self.eat_keyword("if") {
            return self.disjunction();
        }
        let unless = self.test(Self::disjunction)?.negated();
        if !(self.eat(",") | self.eat_keyword("then")) {
            return self.fail(ExpectedSign { sign: "then" });
        }
        let claims = self.nested(Self::implication)?;
        let claims = claims.into_iter().filter(|claim| !matches!(claim, Claim::Transitive(..)));
        let implied = |claim| {
            let test = unless.clone().join(Or, self.as_test(start, vec![claim])?);
            Ok(Claim::Test(self.bounded(start, test)?, self.quote_from(start)))
        };
        claims.map(implied).collect()
    }

    fn disjunction(&mut self) -> Parsed<Vec<Claim>> {
        let start = self.at;
        let mut claims = self.conjunction()?;
        while self.eat_keyword("or") {
            let either = self.as_test(start, claims)?.join(Or, self.test(Self::conjunction)?);
            claims = vec![Claim::Test(self.bounded(start, either)?, self.quote_from(start))];
        }
        Ok(claims)
    }

    fn conjunction(&mut self) -> Parsed<Vec<Claim>> {
        let mut claims = self.negation()?;
        while self.sees("and") && !matches!(self.ahead(1), Sign("," | ";") | Lexeme::End) {
            self.at += 1;
            claims.extend(self.negation()?);
        }
        Ok(claims)
    }

    fn negation(&mut self) -> Parsed<Vec<Claim>> {
        let start = self.at;
        if self.eat_keyword("not") {
            let test = self.nested(|parser| parser.test(Self::negation))?.negated();
            return Ok(vec![Claim::Test(test, self.quote_from(start))]);
        }
        match (self.ahead(0).clone(), self.ahead(1)) {
            _ if self.sees_condition_in_brackets() => self.bracketed(),
            (Name(name), Sign("(")) if is_promise(&name) => self.promise(&name),
            _ => self.chain(),
        }
    }

    /// Conditions in brackets, where a comma means "and".
    pub(super) fn bracketed(&mut self) -> Parsed<Vec<Claim>> {
        self.expect("(")?;
        let mut claims = self.nested(Self::implication)?;
        while self.eat(",") {
            claims.extend(self.nested(Self::implication)?);
        }
        self.expect(")").map(|()| claims)
    }

    fn promise(&mut self, name: &str) -> Parsed<Vec<Claim>> {
        let (start, property) = (self.at, property(name));
        let is_path = property.is_some_and(|property| property.operands() == Operands::Path);
        let (mut variables, mut terminals) = (Vec::new(), Vec::new());
        self.at += 2;
        while variables.is_empty() || self.eat(",") {
            if is_path && variables.len() == 2 {
                terminals.push(self.formula()?);
                continue;
            }
            let (variable, subscripts) = self.reference()?;
            let element = self.element(variable, subscripts);
            if self.over_names(&element).is_none() {
                return self.fail_from(start, ExpectedPlainSubscript);
            }
            variables.push(variable);
        }
        self.expect(")")?;
        match (property, &variables[..]) {
            (Some(property), _) => Ok(vec![self.promised(start, property, variables, terminals)?]),
            _ if name == "decimals" => {
                self.declared_decimals(start, &variables).map(|()| Vec::new())
            }
            (_, &[variable]) => {
                let (_, group) = self.sequence_of(start, &variables)?;
                let next = self.intern(Term::Next { variable, group });
                let test = Formula::Variable(variable).compare(Relation::AtMost, next);
                Ok(vec![Claim::Test(test, self.quote_from(start))])
            }
            _ => self.fail_from(start, PromiseArguments { example: "sorted(a)" }),
        }
    }

    fn sequence_of(&self, start: usize, variables: &[usize]) -> Parsed<(usize, usize)> {
        let (dimension, group) = self.group_of(start, variables)?;
        let all = || variables.iter().map(|&at| &self.schema.variables[at]);
        let has_word = all().any(|variable| matches!(variable.role, VariableRole::Character(_)));
        if all().any(|variable| variable.dimension != dimension || variable.group != group) {
            return self.fail_from(start, NamesNotInStep);
        } else if has_word && self.schema.dimensions[dimension].depth > 1 {
            // It could mean the words or the characters of each, and a wrong guess is illegal.
            return self.fail_from(start, PromiseOnRepeatedWords);
        }
        Ok((dimension, group))
    }

    pub(super) fn promised(
        &self,
        start: usize,
        property: &'static dyn Property,
        variables: Vec<usize>,
        terminals: Vec<Formula>,
    ) -> Parsed<Claim> {
        let all = || variables.iter().map(|&at| &self.schema.variables[at]);
        let has_word = all().any(|variable| variable.role != VariableRole::Number);
        let has_fraction = all().any(|variable| variable.decimals.places > 0);
        let has_repeat = (1..variables.len()).any(|at| variables[..at].contains(&variables[at]));
        let (dimension, group) = self.sequence_of(start, &variables)?;
        let is_outside = |at: usize| {
            self.term(at).is_none()
                && self.schema.encloses(self.schema.variables[at].dimension, group)
        };
        let operands = property.operands();
        if !operands.fit(variables.len(), has_word || has_fraction)
            || has_repeat
            || terminals.len() != if operands == Operands::Path { 2 } else { 0 }
            || !terminals.iter().flat_map(Formula::variables).all(is_outside)
        {
            return self.fail_from(start, PromiseArguments { example: property.example() });
        }
        let (vertices, written) = (None, self.quote_from(start));
        Ok(Claim::Promise(Promise {
            property,
            variables,
            dimension,
            group,
            vertices,
            terminals,
            written,
        }))
    }

    /// The layout has taken it already, unless it stands where it does not always hold.
    fn declared_decimals(&mut self, start: usize, variables: &[usize]) -> Parsed<()> {
        let relation = if let Sign(sign) = self.ahead(0) { *sign } else { "" };
        let stated = declarations::decimals(relation, self.ahead(1));
        self.at = (self.at + 2).min(self.lexemes.len() - 1);
        let is_taken = |&at: &usize| {
            let variable = &self.schema.variables[at];
            variable.role == VariableRole::Number && Some(variable.decimals) == stated
        };
        match variables.iter().all(is_taken) {
            true => Ok(()),
            false => self.fail_from(start, ExpectedDecimals { most: MOST_DECIMALS }),
        }
    }
}

fn property(name: &str) -> Option<&'static dyn Property> {
    promises::ALL.into_iter().find(|property| property.name() == name)
}

fn is_promise(name: &str) -> bool {
    matches!(name, "sorted" | "decimals") || property(name).is_some()
}
