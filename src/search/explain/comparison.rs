//! The comparisons that a condition is made of: which to try, whether one holds, and its text.

use itertools::Itertools;

use crate::task::{Term, TermKind};

/// Only so many single numbers are put together in sums, products and remainders.
const MOST_COMBINED: usize = 5;
const ROUND_BOUNDS: [i128; 2] = [1_000_000, 1_000_000_000];
const SMALL_MODULI: [i128; 8] = [2, 3, 4, 5, 6, 7, 8, 10];

/// The values of a task's terms on one input.
pub type Values = [Option<i128>];

/// One side of a comparison. The numbers are places among the terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Constant(i128),
    Term(usize),
    Size(usize),
    Twice(usize),
    Sum(usize, usize),
    Difference(usize, usize),
    Product(usize, usize),
    Remainder(usize, usize),
    Modulo(usize, i128),
}

/// How two sides compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// Such as `k == n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Comparison {
    pub left: Quantity,
    pub sign: Sign,
    pub right: Quantity,
}

impl Quantity {
    pub fn value(self, values: &Values) -> Option<i128> {
        match self {
            Quantity::Constant(value) => Some(value),
            Quantity::Term(at) => values[at],
            Quantity::Size(at) => values[at]?.checked_abs(),
            Quantity::Twice(at) => values[at]?.checked_mul(2),
            Quantity::Sum(one, other) => values[one]?.checked_add(values[other]?),
            Quantity::Difference(one, other) => values[one]?.checked_sub(values[other]?),
            Quantity::Product(one, other) => values[one]?.checked_mul(values[other]?),
            Quantity::Remainder(one, by) => {
                values[one]?.checked_rem_euclid(values[by].filter(|&by| by > 0)?)
            }
            Quantity::Modulo(at, by) => Some(values[at]?.rem_euclid(by)),
        }
    }

    pub fn terms(self) -> Vec<usize> {
        use Quantity::*;
        match self {
            Constant(_) => Vec::new(),
            Term(at) | Size(at) | Twice(at) | Modulo(at, _) => vec![at],
            Sum(one, other)
            | Difference(one, other)
            | Product(one, other)
            | Remainder(one, other) => {
                vec![one, other]
            }
        }
    }

    fn text(self, terms: &[Term]) -> String {
        let name = |at: usize| &terms[at].text;
        match self {
            Quantity::Constant(value) if ROUND_BOUNDS.contains(&value) => format!("{value:e}"),
            Quantity::Constant(value) => value.to_string(),
            Quantity::Term(at) => name(at).clone(),
            Quantity::Size(at) => format!("abs({})", name(at)),
            Quantity::Twice(at) => format!("2 * {}", name(at)),
            Quantity::Sum(one, other) => format!("{} + {}", name(one), name(other)),
            Quantity::Difference(one, other) => format!("{} - {}", name(one), name(other)),
            Quantity::Product(one, other) => format!("{} * {}", name(one), name(other)),
            Quantity::Remainder(one, by) => format!("{} % {}", name(one), name(by)),
            Quantity::Modulo(at, by) => format!("{} % {by}", name(at)),
        }
    }

    /// How much there is to read.
    fn cost(self, terms: &[Term]) -> u32 {
        let of = |at: usize| match terms[at].kind {
            TermKind::Number => 2,
            TermKind::Least(_) | TermKind::Greatest(_) | TermKind::Truth => 3,
            TermKind::Derived | TermKind::Letter(_) | TermKind::Count => 4,
        };
        match self {
            Quantity::Constant(-1..=1) => 1,
            Quantity::Constant(-10..=10) => 2,
            Quantity::Constant(_) => 3,
            Quantity::Term(at) => of(at),
            Quantity::Size(at) | Quantity::Twice(at) | Quantity::Modulo(at, _) => of(at) + 2,
            Quantity::Sum(one, other)
            | Quantity::Difference(one, other)
            | Quantity::Product(one, other)
            | Quantity::Remainder(one, other) => of(one) + of(other) + 1,
        }
    }
}

impl Sign {
    const ALL: [Sign; 6] =
        [Sign::Equal, Sign::Less, Sign::Greater, Sign::AtMost, Sign::AtLeast, Sign::Unequal];

    pub fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Sign::Equal => left == right,
            Sign::Unequal => left != right,
            Sign::Less => left < right,
            Sign::AtMost => left <= right,
            Sign::Greater => left > right,
            Sign::AtLeast => left >= right,
        }
    }

    fn opposite(self) -> Sign {
        match self {
            Sign::Equal => Sign::Unequal,
            Sign::Unequal => Sign::Equal,
            Sign::Less => Sign::AtLeast,
            Sign::AtMost => Sign::Greater,
            Sign::Greater => Sign::AtMost,
            Sign::AtLeast => Sign::Less,
        }
    }

    fn text(self) -> &'static str {
        match self {
            Sign::Equal => "==",
            Sign::Unequal => "!=",
            Sign::Less => "<",
            Sign::AtMost => "<=",
            Sign::Greater => ">",
            Sign::AtLeast => ">=",
        }
    }
}

impl Comparison {
    /// `None` where a side does not exist, as the first of no elements.
    pub fn holds(&self, values: &Values) -> Option<bool> {
        Some(self.sign.holds(self.left.value(values)?, self.right.value(values)?))
    }

    pub fn opposite(self) -> Comparison {
        Comparison { sign: self.sign.opposite(), ..self }
    }

    pub fn cost(&self, terms: &[Term]) -> u32 {
        self.left.cost(terms) + self.right.cost(terms)
    }

    /// The array of which it bounds every value, as `max(a) < 0` does.
    pub fn bounded_array<'a>(&self, terms: &'a [Term]) -> Option<&'a str> {
        let Quantity::Term(at) = self.left else { return None };
        let is_single = match self.right {
            Quantity::Constant(_) => true,
            Quantity::Term(other) => terms[other].kind == TermKind::Number,
            _ => false,
        };
        match (&terms[at].kind, self.sign) {
            (TermKind::Least(name), Sign::Greater | Sign::AtLeast)
            | (TermKind::Greatest(name), Sign::Less | Sign::AtMost) => is_single.then_some(name),
            _ => None,
        }
    }

    /// With `for_each`, a bound on a whole array is written as one on each value.
    pub fn text(&self, terms: &[Term], for_each: bool) -> String {
        let array = self.bounded_array(terms).filter(|_| for_each);
        let left = array.map_or_else(|| self.left.text(terms), str::to_owned);
        let kind = if let Quantity::Term(at) = self.left { Some(&terms[at].kind) } else { None };
        let right = match (kind, self.right) {
            (Some(TermKind::Truth), _) if self.sign == Sign::Unequal => return left,
            (Some(TermKind::Truth), _) => return format!("not {left}"),
            (Some(TermKind::Letter(alphabet)), Quantity::Constant(index)) => {
                format!("\"{}\"", char::from(alphabet[index as usize]))
            }
            _ => self.right.text(terms),
        };
        format!("{left} {} {right}", self.sign.text())
    }
}

/// Those that hold on `anchor`, the plainest first. Numbers come from it, from `failing` and
/// from one input that passes.
pub fn candidates(
    terms: &[Term],
    anchor: &Values,
    failing: &[&Values],
    passing: &Values,
) -> Vec<Comparison> {
    use Quantity::*;
    let of_kind = |is_wanted: fn(&TermKind) -> bool| {
        terms.iter().positions(|term| is_wanted(&term.kind)).collect_vec()
    };
    let numbers = of_kind(|kind| *kind == TermKind::Number);
    let combined = &numbers[..numbers.len().min(MOST_COMBINED)];
    let ordered = of_kind(|kind| !matches!(kind, TermKind::Letter(_) | TermKind::Truth));
    let mut all = Vec::new();
    let mut compare = |left, signs: &[Sign], right| {
        all.extend(signs.iter().map(|&sign| Comparison { left, sign, right }));
    };
    let equality = [Sign::Equal, Sign::Unequal];
    for (at, term) in terms.iter().enumerate() {
        match &term.kind {
            TermKind::Truth => compare(Term(at), &equality, Constant(0)),
            TermKind::Letter(alphabet) => (0..alphabet.len() as i128)
                .for_each(|letter| compare(Term(at), &equality, Constant(letter))),
            _ => {}
        }
    }
    let mut bounded = ordered.iter().map(|&at| Term(at)).collect_vec();
    bounded.extend(combined.iter().map(|&at| Size(at)));
    for [&one, &other] in ordered.iter().array_combinations() {
        // A single number goes on the right of an array's term, as in `a < k`.
        let is_swapped = numbers.contains(&one) && !numbers.contains(&other);
        let (left, right) = if is_swapped { (other, one) } else { (one, other) };
        let is_count = |at: usize| terms[at].kind == TermKind::Count;
        if numbers.contains(&right) || !(is_count(left) || is_count(right)) {
            compare(Term(left), &Sign::ALL, Term(right));
        }
    }
    for [&one, &other] in combined.iter().array_combinations() {
        compare(Size(one), &Sign::ALL, Size(other));
        compare(Twice(one), &Sign::ALL, Term(other));
        compare(Twice(other), &Sign::ALL, Term(one));
        for whole in [Sum(one, other), Product(one, other)] {
            let thirds = ordered.iter().filter(|&&third| third != one && third != other);
            let thirds = thirds.filter(|&&third| terms[third].kind != TermKind::Count);
            thirds.for_each(|&third| compare(whole, &Sign::ALL, Term(third)));
        }
        bounded.extend([Sum(one, other), Product(one, other)]);
        let is_greater = anchor[one] >= anchor[other];
        bounded.push(if is_greater { Difference(one, other) } else { Difference(other, one) });
    }
    let divided = ordered.iter().filter(|&&at| matches!(terms[at].kind, TermKind::Derived));
    for &one in combined.iter().chain(divided) {
        for &by in combined.iter().filter(|&&by| by != one) {
            compare(Remainder(one, by), &equality, Constant(0));
        }
        for modulo in SMALL_MODULI.map(|by| Modulo(one, by)) {
            compare(modulo, &equality, Constant(modulo.value(anchor).unwrap_or(0)));
            compare(modulo, &equality, Constant(0));
        }
    }
    for &at in combined {
        compare(Term(at), &[Sign::Unequal], Constant(passing[at].unwrap_or(0)));
    }
    // A second fault, such as lost precision, may hide the first on large numbers.
    for (&at, bound) in combined.iter().cartesian_product(ROUND_BOUNDS) {
        compare(Term(at), &[Sign::AtMost], Constant(bound));
    }
    for left in bounded {
        let Some(own) = left.value(anchor) else { continue };
        let values = failing.iter().filter_map(|values| left.value(values));
        let (least, most) = values.minmax().into_option().unwrap_or((own, own));
        compare(left, &Sign::ALL, Constant(0));
        compare(left, &[Sign::Equal, Sign::AtLeast, Sign::AtMost], Constant(own));
        compare(left, &[Sign::AtLeast], Constant(least));
        compare(left, &[Sign::AtMost], Constant(most));
    }
    let holding = all.into_iter().filter(|comparison| comparison.holds(anchor) == Some(true));
    holding.unique().sorted_by_key(|comparison| comparison.cost(terms)).collect()
}
