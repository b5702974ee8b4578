//! One change to a source that may mend it.

use std::ops::Range;

/// New text for a range of bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

/// The sort of slip that a candidate undoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EditKind {
    Operator,
    Bound,
    Constant,
    InitialValue,
    Name,
    Width,
    Format,
    Capacity,
    Remainder,
    Statement,
    Reset,
    Guard,
}

/// The splices that one slip needs together.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub kind: EditKind,
    /// How unlikely it is, from about 1 to 6. The cheapest is tried first.
    pub cost: f32,
    /// In order, and apart.
    pub splices: Vec<Splice>,
}

impl EditKind {
    /// Whether it gives the same computation more room. Only such an edit can be trusted on an
    /// input whose answer is not known.
    pub fn only_makes_room(self) -> bool {
        matches!(self, EditKind::Width | EditKind::Capacity)
    }
}

impl Splice {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Splice {
        Splice { range, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Splice {
        Splice::new(at..at, text)
    }

    pub fn is_within(&self, range: &Range<usize>) -> bool {
        range.start <= self.range.start && self.range.end <= range.end
    }
}

impl Candidate {
    /// `None` where the splices overlap, or change nothing in `text`.
    pub fn new(kind: EditKind, cost: f32, mut splices: Vec<Splice>, text: &str) -> Option<Self> {
        splices.retain(|splice| text[splice.range.clone()] != splice.text);
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        splices.dedup();
        let are_apart = splices.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start);
        (are_apart && !splices.is_empty()).then_some(Candidate { kind, cost, splices })
    }

    pub fn apply(&self, text: &str) -> String {
        spliced(text, 0..text.len(), &self.splices)
    }
}

/// One range of `text`, with those of the ordered `splices` that lie in it.
pub fn spliced(text: &str, range: Range<usize>, splices: &[Splice]) -> String {
    let mut result = String::new();
    let mut from = range.start;
    for splice in splices.iter().filter(|splice| splice.is_within(&range)) {
        result.push_str(&text[from..splice.range.start]);
        result.push_str(&splice.text);
        from = splice.range.end;
    }
    result + &text[from..range.end]
}

/// From 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}
