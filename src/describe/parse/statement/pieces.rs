//! Tells a sentence's formulas from its words.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::super::lexeme::Lexeme::{self, Name, Number, Quoted, Sign, Stray};
use super::super::lexeme::{Placed, split};
use super::names::Names;
use super::pattern::lazy_pattern;

/// The names that are no words in one text: the input's, and those that its formulas bring in.
pub struct Vocabulary<'a> {
    names: &'a Names,
    in_formulas: HashSet<String>,
}

/// A sentence with a mark such as `‹n0›` for each formula. The number is its index.
pub struct Sentence {
    pub written: String,
    pub marked: String,
    pub formulas: Vec<String>,
}

/// An apostrophe would be taken to open quotes. The length stays the same.
pub fn without_apostrophes(text: &str) -> String {
    lazy_pattern!(r"([a-z$])'(s|t|th)\b").replace_all(text, "$1-$2").into_owned()
}

pub fn starts_sentence(line: &str) -> bool {
    lazy_pattern!(r"^(?-i:The|Each|It|All|There|Every)\b").is_match(line)
}

fn neighbours(lexemes: &[Placed], at: usize) -> [&Lexeme; 2] {
    [at.wrapping_sub(1), at + 1]
        .map(|at| lexemes.get(at).map_or(&Lexeme::End, |(lexeme, _)| lexeme))
}

impl<'a> Vocabulary<'a> {
    pub fn of(text: &str, names: &'a Names) -> Vocabulary<'a> {
        let (lexemes, mut in_formulas, mut depth) =
            (split(&without_apostrophes(text)), HashSet::new(), 0);
        for (at, (lexeme, _)) in lexemes.iter().enumerate() {
            let [before, after] = neighbours(&lexemes, at);
            depth = match lexeme {
                Sign("[" | "{") => depth + 1,
                Sign("]" | "}") => 0.max(depth - 1),
                Sign(";") => 0,
                _ => depth,
            };
            let is_computed = matches!(before, Sign("+" | "*" | "/" | "^" | "%" | "|" | "("))
                && matches!(after, Sign("+" | "*" | "/" | "^" | "%" | "|"));
            let is_ranged = before.is_keyword("for") && *after == Sign("in");
            if let Name(name) = lexeme
                && !lexeme.is_logic()
                && (depth > 0
                    || before.is_comparison()
                    || after.is_comparison()
                    || is_computed
                    || is_ranged)
            {
                in_formulas.insert(name.clone());
            }
        }
        Vocabulary { names, in_formulas }
    }

    /// The input's names that the text does not mention, one of which "the string" may mean.
    pub fn unmentioned(&self, text: &str, names: &Names) -> Vec<String> {
        let mut mentioned = HashSet::new();
        for line in text.lines() {
            let formulas = Sentence::of(line, self).formulas;
            for (lexeme, _) in formulas.iter().flat_map(|formula| split(formula)) {
                if let Name(name) = lexeme {
                    mentioned.extend(names.get(&name).map(|named| named.name.clone()));
                }
            }
        }
        names
            .all
            .iter()
            .map(|named| named.name.clone())
            .filter(|name| !mentioned.contains(name))
            .collect()
    }

    fn is_word(&self, text: &str, lexemes: &[Placed], at: usize) -> bool {
        let ((lexeme, place), [before, after]) = (&lexemes[at], neighbours(lexemes, at));
        match lexeme {
            Stray => text[place.clone()].chars().all(char::is_alphabetic),
            Name(name) => {
                let is_known = self.names.get(name).is_some() || self.in_formulas.contains(name);
                let is_applied = matches!(after, Sign("(" | "[" | "{"))
                    && !text[place.end..].starts_with(' ')
                    || *after == Sign("(")
                        && [
                            "len",
                            "abs",
                            "sum",
                            "min",
                            "max",
                            "count",
                            "distinct",
                            "sorted",
                            "permutation",
                            "tree",
                            "connected",
                            "simple",
                        ]
                        .contains(&&**name);
                let is_listed = *before == Sign(",") && *after == Sign(",") && name.len() <= 3;
                let has_length = *after == Sign(".")
                    && lexemes.get(at + 2).is_some_and(|(next, _)| next.is_keyword("length"));
                !(is_known
                    || is_applied
                    || is_listed
                    || has_length
                    || *before == Sign(".") && name == "length"
                    || matches!(&**name, "i" | "j"))
            }
            _ => false,
        }
    }

    /// Those of logic are part of the description language.
    pub fn has_words(&self, line: &str) -> bool {
        let line = without_apostrophes(line);
        let lexemes = split(&line);
        (0..lexemes.len()).any(|at| self.is_word(&line, &lexemes, at) && !lexemes[at].0.is_logic())
    }
}

impl Sentence {
    pub fn of(written: &str, vocabulary: &Vocabulary) -> Sentence {
        let text = with_quoted_letters(&without_apostrophes(written), vocabulary.names);
        let lexemes = split(&text);
        let mut sentence =
            Sentence { written: written.to_owned(), marked: String::new(), formulas: Vec::new() };
        let mut done = 0;
        for run in formula_runs(&text, &lexemes, vocabulary) {
            let place = lexemes[run.start].1.start..lexemes[run.end - 1].1.end;
            let mark = sentence.mark(&text[place.clone()], &lexemes[run], vocabulary.names);
            sentence.marked += &format!("{}{mark}", &text[done..place.start]);
            done = place.end;
        }
        sentence.marked += &text[done..];
        sentence.marked = sentence
            .marked
            .replace(['$', '`'], "")
            .replace(r"\(", "")
            .replace(r"\)", "")
            .replace([';', '\n'], " ");
        sentence
    }

    pub fn starts_with_condition(&self) -> bool {
        self.marked.trim_start().starts_with("‹c")
    }

    pub fn add(&mut self, kind: char, formula: String) -> String {
        self.formulas.push(formula);
        format!("‹{kind}{}›", self.formulas.len() - 1)
    }

    fn mark(&mut self, text: &str, lexemes: &[Placed], names: &Names) -> String {
        let is_promise = matches!(lexemes, [(Name(name), _), (Sign("("), _), ..] if name.len() > 5 || name == "tree");
        if is_promise
            || lexemes.iter().any(|(lexeme, _)| lexeme.is_comparison() || *lexeme == Sign("in"))
        {
            return self.add('c', text.replace('\n', " "));
        } else if let [(Quoted(letters), _)] = lexemes {
            return self.add('q', letters.clone());
        }
        // A list of names, or the elements of one with dots.
        let mut depth = 0;
        let parts = lexemes.split(|(lexeme, _)| {
            depth += lexeme.nesting();
            depth == 0 && *lexeme == Sign(",")
        });
        let (dots, parts): (Vec<_>, Vec<_>) =
            parts.partition(|part| matches!(part, [(Sign("…"), _)]));
        let name = |part: &[Placed]| match part {
            [(Name(name), first), rest @ ..]
                if rest.first().is_none_or(|(next, _)| matches!(next, Sign("[" | "{"))) =>
            {
                let (last, end) = part.last()?;
                let own = &text[first.start - lexemes[0].1.start..end.end - lexemes[0].1.start];
                let named = names.get(name).filter(|_| rest.is_empty() || last.nesting() < 0)?;
                Some(if dots.is_empty() { own.to_owned() } else { named.name.clone() })
            }
            _ => None,
        };
        match parts.into_iter().map(name).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
        {
            Some(all) => all.into_iter().dedup().map(|name| self.add('n', name)).join(", "),
            None => self.add('v', text.to_owned()),
        }
    }
}

/// Statements set a character in code type, or in LaTeX's quotes.
fn with_quoted_letters(text: &str, names: &Names) -> String {
    let quoted = |found: &regex_lite::Captures| match names.get(&found[1]) {
        Some(named) if named.name == found[1] => found[0].to_owned(),
        _ => format!("\"{}\"", &found[1]),
    };
    lazy_pattern!(r#"`([^`"\s])[`']"#).replace_all(text, quoted).into_owned()
}

/// The lexemes of each formula.
fn formula_runs(text: &str, lexemes: &[Placed], vocabulary: &Vocabulary) -> Vec<Range<usize>> {
    let is_math = |at: usize| text[..lexemes[at].1.start].matches(['$', '`']).count() % 2 == 1;
    let has_math = text.contains(['$', '`']);
    let touches = |at: usize| at > 0 && lexemes[at - 1].1.end == lexemes[at].1.start;
    let is_prose = |at: usize| {
        let [before, after] = neighbours(lexemes, at);
        match &lexemes[at].0 {
            Sign(";") | Lexeme::End => true,
            _ if is_math(at) => false,
            Stray | Sign(":" | "and") => true,
            Sign("in") => {
                !matches!(
                    (before, after),
                    (Name(_) | Sign("]" | "}"), Quoted(_) | Sign("{" | "[") | Number(..))
                ) || vocabulary.is_word(text, lexemes, at.saturating_sub(1))
            }
            Name(name) if !before.is_comparison() && !after.is_comparison() => {
                let is_verb = ["is", "are", "has", "does", "consists", "contains", "and", "or"]
                    .iter()
                    .any(|verb| after.is_keyword(verb));
                let is_article =
                    name.eq_ignore_ascii_case("a") && matches!(after, Name(_)) && !is_verb;
                vocabulary.is_word(text, lexemes, at)
                    || is_article
                    || has_math
                        && !matches!(after, Sign("(" | "["))
                        && !touches(at)
                        && !touches(at + 1)
            }
            _ => vocabulary.is_word(text, lexemes, at),
        }
    };
    let mut runs = Vec::new();
    for (is_words, group) in &(0..lexemes.len()).chunk_by(|&at| is_prose(at)) {
        let group = group.collect_vec();
        if !is_words {
            let is_between_spans = |at: usize| {
                has_math && !is_math(at) && (at > 0 && is_math(at - 1) || is_math(at + 1))
            };
            divide(
                lexemes,
                group[0]..group[0] + group.len(),
                &is_between_spans,
                &touches,
                &mut runs,
            );
        }
    }
    runs
}

/// Takes the sentence's own punctuation out of a run of lexemes that are no words.
fn divide(
    lexemes: &[Placed],
    mut run: Range<usize>,
    is_between_spans: &dyn Fn(usize) -> bool,
    touches: &dyn Fn(usize) -> bool,
    runs: &mut Vec<Range<usize>>,
) {
    let lexeme = |at: usize| &lexemes[at].0;
    while !run.is_empty() && matches!(lexeme(run.start), Sign("," | "." | ")" | "]")) {
        run.start += 1;
    }
    while !run.is_empty()
        && matches!(lexeme(run.end - 1), Sign("," | "." | "-" | "(" | "[" | "/" | "+"))
    {
        run.end -= 1;
    }
    let (mut depth, mut is_condition) = (0, false);
    for at in run.clone() {
        let mut inner = 0;
        let close = (at..run.end).find(|&end| {
            inner += lexeme(end).nesting();
            inner == 0
        });
        // In `n (1 <= n <= 9)`, the brackets are the sentence's.
        let is_remark = *lexeme(at) == Sign("(")
            && !is_condition
            && (at == run.start
                || !touches(at)
                || is_between_spans(at)
                || at == run.start + 1
                    && close.is_some()
                    && !lexeme(run.start).is_keyword("count"))
            && close.is_none_or(|close| {
                (at..close)
                    .any(|inside| lexeme(inside).is_comparison() || *lexeme(inside) == Sign("in"))
            });
        let is_pause =
            matches!(lexeme(at), Sign("," | "-")) && is_between_spans(at) && at > run.start;
        // In `n <= 9, s 仅由…`, the last name starts the next clause. In `1 <= n, m` it is listed.
        let is_listing = matches!(lexeme(run.start), Number(..))
            && (run.start..at).filter(|&before| lexeme(before).is_comparison()).count() == 1;
        let starts_clause = *lexeme(at) == Sign(",")
            && is_condition
            && !is_listing
            && !(at..run.end)
                .any(|later| lexeme(later).is_comparison() || *lexeme(later) == Sign("in"));
        let is_letter = matches!(lexeme(at), Quoted(_))
            && !is_condition
            && run.len() > 1
            && !(at..run.end).any(|later| lexeme(later).is_comparison());
        if is_letter {
            let opens = usize::from(at > run.start && lexeme(at - 1).nesting() > 0);
            [run.start..at - opens, at..at + 1, at + 1..run.end]
                .into_iter()
                .for_each(|part| divide(lexemes, part, is_between_spans, touches, runs));
            return;
        } else if depth + lexeme(at).nesting() < 0
            || depth == 0 && (is_remark || is_pause || starts_clause)
        {
            let close = close.filter(|_| is_remark).unwrap_or(run.end);
            [run.start..at, at + 1..close, close..run.end]
                .into_iter()
                .for_each(|part| divide(lexemes, part, is_between_spans, touches, runs));
            return;
        }
        depth += lexeme(at).nesting();
        is_condition |= lexeme(at).is_comparison() || *lexeme(at) == Sign("in");
    }
    runs.extend((!run.is_empty()).then_some(run));
}
