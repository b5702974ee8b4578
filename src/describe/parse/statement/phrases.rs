//! The phrases whose promise is known, in English and in Chinese.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

use super::alphabets::{CLASSES, alphabet};
use super::names::Names;
use super::pattern::{lazy_pattern, pattern};
use super::pieces::Sentence;
use super::remainder::promises_nothing;

/// What a phrase says. In a template, `@` is each name of its subject in turn, `$a` and `$b` are
/// the formulas in those groups, and `$edge` is the two ends of the input's edges.
#[derive(Clone, Copy)]
enum Meaning {
    Each(&'static str),
    Once(&'static str),
    /// Its group `classes` lists the characters. It may have a greatest length, `a`.
    Alphabet,
    /// Its groups `a` and `b` each add up to at most `most`, over the tests.
    Sums,
    /// No value of its subject comes twice, or with `tuples`, no row.
    Distinct,
}
use Meaning::*;

/// A phrase leaves its subject `s` behind, for the next to go on from.
#[rustfmt::skip]
const PHRASES: &[(&str, Meaning)] = &[
    (concat!(r"(?:the )?sum of (?:(?:the )?values of )?(?<a>TERM) (?:over all test cases )?(?:and (?:the )?sum of (?<b>TERM) )?",
        r"(?:over|across|for|in|among) all (?:the )?(?:test cases|tests) (?:(?:does|do|will) (?:not|n-t) exceed|(?:is|are) at most|is no (?:more|greater) than) (?<most>VALUE)"), Sums),
    (r"(?:所有|全部|各组)(?:的|组)?(?:测试)?(?:数据|用例)?(?:中|的)* (?<a>TERM) (?:之和|的总和|的和|总和)(?:均)?(?:不超过|不大于) (?<most>VALUE)", Sums),
    (r"(?:binary string|01 (?:字符)?串) (?<s>NAME)", Each(r#"@ in "01""#)),
    (r"(?<s>NAMES) (?:is a|are) binary strings?", Each(r#"@ in "01""#)),
    (r"(?<s>NAMES) (?:is a string |are strings )?(?:of|with) (?:a )?length (?:of )?between (?<a>TERM) and (?<b>TERM)(?: ,? \(?inclusive\)?)?", Each("$a <= len(@) <= $b")),
    (r"the length of (?<s>NAMES) is between (?<a>TERM) and (?<b>TERM)(?: ,? \(?inclusive\)?)?", Each("$a <= len(@) <= $b")),
    (r"(?<s>NAMES) (?:is a string |are strings )?of length (?<a>TERM)", Each("len(@) == $a")),
    (r"(?<s>NAMES) (?:,|is a string|are strings)? (?:consists?|consisting|contains?|containing|is made up|is composed)\b (?:only |entirely )?(?:of )?(?:only )?(?:the )?(?:at most (?<a>VALUE) )?(?<classes>CLASSES)(?:only\b)?", Alphabet),
    (r"(?<s>NAMES) (?:is|are) (?:either )?(?<classes>LETTER(?:(?: ,)?(?: or)? LETTER)+)", Alphabet),
    (r"(?<s>NAMES) (?:均|都)?(?:仅|只)?由 (?<a>VALUE) (?:和|与|、) (?<b>VALUE) (?:组成|构成)", Each(r#"@ in "$a$b""#)),
    (r"(?<s>NAMES) (?:中)?(?:均|都)?(?:仅|只)?(?:由|包含|含有|含) (?<classes>CLASSES)(?:组成|构成)?", Alphabet),
    (r"(?<s>NAMES) (?:is|are) (?:either )?(?<a>VALUE) or (?<b>VALUE)", Each("@ in {$a, $b}")),
    (r"(?<s>NAMES) consists? of (?:unique|distinct) (?:values|integers|elements)", Each("distinct(@)")),
    (r"(?:pairwise )?(?:distinct|different|unique) (?:integers|numbers) (?<s>NAME)", Distinct),
    (concat!(r"(?:(?:values|elements|integers|numbers|characters) (?:of|in) )?(?:(?<s>NAMES)|(?<tuples>pairs|points|segments|cells|coordinates)(?: (?<a>VALUE))?|values|elements|integers|numbers)",
        r" (?:are|is) (?:all |pairwise |mutually )*(?:distinct|unique|different)\b"), Distinct),
    (r"(?<s>NAMES)? (?:两两|互|各)不(?:相同|相等|同)", Distinct),
    (r"(?<s>NAMES) (?:both )?(?:is|are) (?:sorted |given )?(?:in )?(?:an? )?(?:non-?decreasing|ascending)(?: order)?", Each("sorted(@)")),
    (r"(?<s>NAMES) (?:both )?(?:is|are) (?:sorted |given )?(?:in )?(?:a )?(?:non-?increasing|descending)(?: order)?", Each("@[i] >= @[i+1]")),
    (r"(?<s>NAMES) (?:(?:both )?(?:is|are) (?:sorted |given )?(?:in )?(?:a )?strictly (?:increasing|ascending)(?: order)?|严格(?:单调)?递增)", Each("@[i] < @[i+1]")),
    (r"(?<s>NAMES) (?:(?:both )?(?:is|are) (?:sorted |given )?(?:in )?(?:a )?strictly (?:decreasing|descending)(?: order)?|严格(?:单调)?递减)", Each("@[i] > @[i+1]")),
    (r"(?<s>NAMES) (?:是)?(?:单调)?(?:不减|不降|非降|不下降)(?:的)?", Each("sorted(@)")),
    (r"(?<s>NAMES) (?:是)?(?:单调)?(?:不增|不升|非增|不上升)(?:的)?", Each("@[i] >= @[i+1]")),
    (r"(?<s>NAMES) (?:is a|are|forms? a) permutations? of (?:the )?(?:integers |numbers )?(?:from )?(?<from>VALUE)(?: to TERM)?", Each("permutation(@)")),
    (r"(?<s>NAMES) (?:是|为|构成)(?:一个)? (?<from>VALUE) (?:到 TERM )?的(?:一个)?排列", Each("permutation(@)")),
    (r"(?<s>NAMES) (?:(?:is|are) (?:an )?even\b(?: numbers?| integers?)?|(?:均|都)?(?:为|是)偶数)", Each("@ % 2 == 0")),
    (r"(?<s>NAMES) (?:(?:is|are) (?:an )?odd\b(?: numbers?| integers?)?|(?:均|都)?(?:为|是)奇数)", Each("@ % 2 == 1")),
    (r"(?:\beven (?:integer|number)s?|偶数) (?<s>NAMES)", Each("@ % 2 == 0")),
    (r"(?:\bodd (?:integer|number)s?|奇数) (?<s>NAMES)", Each("@ % 2 == 1")),
    (r"(?<s>NAMES) (?:is|are) (?:a multiple of|multiples of|divisible by) (?<a>TERM)", Each("@ % ($a) == 0")),
    (r"(?<s>NAMES) (?:is|are) (?:an integer |integers )?between (?<a>TERM) and (?<b>TERM)(?: ,? \(?inclusive\)?)?", Each("$a <= @ <= $b")),
    (r"(?<s>NAMES) (?:(?:does|do) not exceed|(?:is|are) at most|(?:均|都)?不(?:超过|大于)) (?<a>TERM)", Each("@ <= $a")),
    (r"(?:\bpositive integers?|正整数) (?<s>NAMES)", Each("@ >= 1")),
    (r"(?:non-?negative integers?|非负整数) (?<s>NAMES)", Each("@ >= 0")),
    (r"(?<s>NAMES) (?:(?:is a|are) positive integers?|(?:均|都)?(?:为|是)正整数)", Each("@ >= 1")),
    (r"(?<s>NAMES) (?:is given|are given|has|have)(?: with)? exactly (?<a>VALUE) (?:digits after the decimal point|decimal places)", Each("decimals(@) == $a")),
    (r"(?<s>NAMES) (?:is given|are given|has|have)(?: with)? at most (?<a>VALUE) (?:digits after the decimal point|decimal places)", Each("decimals(@) <= $a")),
    (r"for (?:each|every) (?<a>CONDITION) , there (?:exists|is) (?:some|an?) VALUE (?:with|such that) (?<b>CONDITION)", Once("count($b) >= 1 for $a")),
    (r"there (?:exists|is) exactly one VALUE (?:with|such that) (?<a>CONDITION)", Once("count($a) == 1")),
    (r"there (?:exists|is) (?:some|an?|at least one) VALUE (?:with|such that) (?<a>CONDITION)", Once("count($a) >= 1")),
    (r"there (?:is|exists) a path from (?:vertex|node|city) (?<a>TERM) to (?:vertex|node|city) (?<b>TERM)", Once("reaches($edge, $a, $b)")),
    (r"(?:graph is|edges form) a tree|(?:构成|形成|是)一棵树", Once("tree($edge)")),
    (r"graph is simple and connected", Once("simple($edge)\nconnected($edge)")),
    (r"graph is connected|possible to travel between any two \w+ (?:using|by) (?:some |the )?(?:roads|bridges)|图是?[连联]通的?", Once("connected($edge)")),
    (concat!(r"graph is simple|(?:(?:graph )?(?:has|contains)|there are) no (?:self-?loops (?:and|or) (?:no )?multiple edges|multiple edges (?:and|or) (?:no )?self-?loops)",
        r"|图?中?(?:无|没有|不存在)(?:重边[和与、,]?无?自环|自环[和与、,]?无?重边)"), Once("simple($edge)")),
    (r"graph is (?:a dag|a directed acyclic graph)|图?是(?:一个|一张)?有向无环图", Once("acyclic($edge)")),
];

static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    PHRASES.iter().map(|(text, _)| pattern(&text.replace("CLASSES", CLASSES))).collect()
});

/// Reads the sentences of one text in order.
pub struct Reader<'a> {
    names: &'a Names,
    /// What "the string" means, where no name follows it.
    string: Option<String>,
    /// The repeated names of the last sentence that had any.
    recent: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(names: &'a Names, unmentioned: &[String]) -> Reader<'a> {
        let texts = names
            .all
            .iter()
            .filter(|named| named.is_text.unwrap_or_else(|| unmentioned.contains(&named.name)));
        let string = texts.exactly_one().ok().map(|named| named.name.clone());
        Reader { names, string, recent: Vec::new() }
    }

    /// Its conditions, unless it may say more than those.
    pub fn read(&mut self, mut sentence: Sentence) -> Option<Vec<String>> {
        if let Some(name) = self.string.clone() {
            let mark = sentence.add('n', name);
            let named = |found: &Captures| {
                format!("{} {}", &found[1], found.get(2).map_or(&*mark, |own| own.as_str()))
            };
            let string = lazy_pattern!(r"((?:\b(?:the|an?|each|binary) string\b)|字符串) (NAME)?");
            if !lazy_pattern!(r"NAME is a (?:binary )?string").is_match(&sentence.marked) {
                sentence.marked = string.replace_all(&sentence.marked, named).into_owned();
            }
        }
        let repeated = self.repeated(&formulas(&sentence.marked, 'n', &sentence));
        let mut conditions = Vec::new();
        for (pattern, &(_, meaning)) in PATTERNS.iter().zip(PHRASES) {
            while let Some(found) = pattern.captures(&sentence.marked) {
                let Some(said) = self.meaning(meaning, &found, &sentence) else { break };
                conditions.extend(said);
                let (place, subject) =
                    (found.get(0)?.range(), found.name("s").map_or("", |own| own.as_str()));
                sentence.marked = [
                    &sentence.marked[..place.start],
                    " ",
                    subject,
                    " ",
                    &sentence.marked[place.end..],
                ]
                .concat();
            }
        }
        self.recent = if repeated.is_empty() { std::mem::take(&mut self.recent) } else { repeated };
        conditions.splice(..0, formulas(&sentence.marked, 'c', &sentence));
        promises_nothing(&sentence).then_some(conditions)
    }

    fn repeated(&self, written: &[String]) -> Vec<String> {
        let named = written.iter().filter_map(|name| self.names.get(name));
        let innermost =
            named.filter(|named| named.is_repeated).max_set_by_key(|named| named.is_array);
        innermost.into_iter().map(|named| named.name.clone()).unique().collect()
    }

    fn meaning(
        &self,
        meaning: Meaning,
        found: &Captures,
        sentence: &Sentence,
    ) -> Option<Vec<String>> {
        let group =
            |name: &str| formulas(found.name(name).map_or("", |own| own.as_str()), '.', sentence);
        let subject = group("s");
        // A permutation is of the numbers from 1.
        if group("from").iter().any(|from| !lazy_pattern!(r"^[(\[{\\]* 1\b").is_match(from)) {
            return None;
        }
        let filled = |template: &str| {
            let edge = self.names.edge.as_ref().map(|ends| ends.join(", "));
            let parts = [("$a", group("a").pop()), ("$b", group("b").pop()), ("$edge", edge)];
            parts.into_iter().try_fold(template.to_owned(), |text, (part, formula)| {
                match text.contains(part) {
                    true => Some(text.replace(part, &formula?)),
                    false => Some(text),
                }
            })
        };
        let each = |template: String| {
            let name = |written: &String| {
                if template.contains("@[") {
                    Some(self.names.get(written)?.name.clone())
                } else {
                    Some(written.clone())
                }
            };
            subject.iter().map(|written| Some(template.replace('@', &name(written)?))).collect()
        };
        match meaning {
            Each(template) => each(filled(template)?),
            Once(template) => Some(filled(template)?.lines().map(str::to_owned).collect()),
            Alphabet => {
                let letters = alphabet(found.name("classes")?.as_str(), &sentence.formulas)?;
                let longest = group("a").pop();
                let said = |name: &String| {
                    [
                        Some(format!("{name} in {letters}")),
                        longest.as_ref().map(|most| format!("len({name}) <= {most}")),
                    ]
                };
                Some(subject.iter().flat_map(said).flatten().collect())
            }
            Sums => {
                let most = group("most").pop()?;
                // `sum(a)` of an array is each test's own.
                let is_of_array = |term: &String| {
                    !term.contains('|')
                        && (term.contains(['_', '['])
                            || self.names.get(term).is_some_and(|named| named.is_array))
                };
                let terms = [group("a"), group("b")].concat().into_iter();
                terms
                    .map(|term| (!is_of_array(&term)).then(|| format!("sum({term}) <= {most}")))
                    .collect()
            }
            Distinct => self
                .distinct(subject, found.name("tuples").map(|_| group("a").pop()))
                .map(|said| vec![said]),
        }
    }

    /// `tuples` is set where the sentence speaks of pairs or the like, with their formula if it has one.
    fn distinct(&self, subject: Vec<String>, tuples: Option<Option<String>>) -> Option<String> {
        let all =
            self.repeated(&self.names.all.iter().map(|named| named.name.clone()).collect_vec());
        let implied = if self.recent.is_empty() { &all } else { &self.recent };
        match (&subject[..], tuples) {
            (_, Some(Some(tuple))) => tuple.starts_with('(').then(|| format!("distinct{tuple}")),
            (_, Some(None)) => {
                (implied.len() == 2).then(|| format!("distinct({})", implied.join(", ")))
            }
            ([], None) => Some(format!("distinct({})", implied.iter().exactly_one().ok()?)),
            ([name], None) => Some(format!("distinct({name})")),
            (several, None) if self.repeated(several).is_empty() => {
                let pairs = several.iter().array_combinations();
                Some(pairs.map(|[one, other]| format!("{one} != {other}")).join(" and "))
            }
            _ => None,
        }
    }
}

/// The formulas whose marks are in the text, of one kind or with `.` of any.
fn formulas(marked: &str, kind: char, sentence: &Sentence) -> Vec<String> {
    let marks = lazy_pattern!(r"‹(\w)(\d+)›").captures_iter(marked);
    let own = marks.filter(|mark| kind == '.' || mark[1].starts_with(kind));
    own.filter_map(|mark| sentence.formulas.get(mark[2].parse::<usize>().ok()?).cloned()).collect()
}
