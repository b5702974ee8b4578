//! What the findings say about the slip, and so which candidates to try first.

use itertools::Itertools;

use super::candidate::{Candidate, EditKind, line_at};
use super::syntax::ParsedSource;
use crate::search::Finding;
use crate::task::{Cause, Kind, Message, Task};

/// The square of a number this large overflows 32 bits.
const LARGE: u128 = 46_341;
const MOST_WORDS: usize = 4;
/// Of a long input or output, only so many bytes are looked at.
const SAMPLE: usize = 4000;

/// What is known of a slip before any edit is tried.
#[derive(Default)]
pub struct Suspicion {
    /// How much cheaper each sort of edit becomes.
    pub favoured: Vec<(EditKind, f32)>,
    pub lines: Vec<usize>,
    /// Words of the right answers, such as `YES`.
    pub answer_words: Vec<String>,
    pub input_letters: Vec<char>,
    /// The statement's, or the one that the wrong outputs show.
    pub modulus: Option<String>,
}

impl Suspicion {
    pub fn of<T: Task>(findings: &[Finding<T>], modulus: Option<u64>) -> Suspicion {
        let words = |text: &str| {
            let words = text.split_whitespace().take(SAMPLE).map(str::to_owned);
            words.collect_vec()
        };
        let inputs = findings.iter().flat_map(|finding| words(&finding.input)).collect_vec();
        let answers = findings
            .iter()
            .filter_map(|finding| finding.expected.as_deref())
            .flat_map(words)
            .collect_vec();
        let is_large =
            |word: &String| word.parse::<i128>().is_ok_and(|value| value.unsigned_abs() >= LARGE);
        let mut favoured = findings.iter().flat_map(favoured_by).copied().collect_vec();
        // A language with no checking build overflows in silence.
        if inputs.iter().chain(&answers).any(is_large) {
            favoured.extend([(EditKind::Width, 2.0), (EditKind::InitialValue, 0.5)]);
        }
        let is_word = |word: &String| word.len() < 20 && word.chars().all(char::is_alphabetic);
        let letters = inputs
            .iter()
            .flat_map(|input| input.chars().take(SAMPLE))
            .filter(|letter| !letter.is_ascii_digit());
        let shown = findings.iter().find_map(|finding| {
            match finding.diagnosis.as_ref()?.message.as_ref()? {
                Message::Unreduced { modulus } | Message::BelowZero { modulus } => {
                    Some(modulus.clone())
                }
                _ => None,
            }
        });
        Suspicion {
            modulus: modulus.map(|modulus| modulus.to_string()).or(shown),
            favoured,
            lines: findings
                .iter()
                .filter_map(|finding| finding.line)
                .map(|line| line as usize)
                .collect(),
            input_letters: letters.unique().take(MOST_WORDS).collect(),
            answer_words: answers.into_iter().filter(is_word).unique().take(MOST_WORDS).collect(),
        }
    }

    pub fn sort(&self, candidates: &mut [Candidate], source: &ParsedSource) {
        for candidate in candidates.iter_mut() {
            let favours = self.favoured.iter().filter(|(kind, _)| *kind == candidate.kind);
            candidate.cost -= favours.map(|(_, favour)| *favour).fold(0.0, f32::max);
            let lines =
                candidate.splices.iter().map(|splice| line_at(source.text, splice.range.start));
            let distances = lines.cartesian_product(&self.lines).map(|(a, b)| a.abs_diff(*b));
            // The slip is often in the header of the loop around the line that failed.
            candidate.cost -= match distances.min() {
                Some(0) => 0.7,
                Some(1..=3) => 0.5,
                _ => 0.0,
            };
        }
        candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    }
}

fn favoured_by<T: Task>(finding: &Finding<T>) -> &'static [(EditKind, f32)] {
    use Cause::*;
    use EditKind::*;

    use crate::tasks::grid::causes::*;
    match finding.cause {
        Some(OVERFLOW_8 | OVERFLOW_16 | Overflow32 | FloatPrecision | WrongFormat) => {
            &[(Width, 3.5), (Remainder, 1.0)]
        }
        Some(Overflow64 | Overflow128 | MissingModulo | NOT_REDUCED | NegativeModulo) => {
            &[(Remainder, 2.0), (Width, 1.0)]
        }
        Some(
            WrongModulus | UNBRACKETED_MODULUS | WRONG_JUMP | WRONG_START_VALUE
            | WRONG_NO_PATH_WORD,
        ) => &[(Constant, 1.5)],
        Some(IndexOutOfBounds) => &[(Capacity, 2.0), (Bound, 0.5), (Guard, 0.5)],
        Some(Uninitialised) => &[(InitialValue, 3.0)],
        Some(StaleState) => &[(Reset, 2.5)],
        Some(TRANSPOSED | READ_ORDER | WRONG_VARIABLE) => &[(Name, 1.5)],
        Some(BOARD_TOO_SMALL | BOARD_TOO_LARGE | OBSTACLES_SHIFTED) => &[(Bound, 1.0)],
        Some(ExtraOutput | MissingSeparator) => &[(Format, 2.0), (Statement, 2.0)],
        Some(OffByConstant) => &[(Bound, 1.0), (InitialValue, 0.7), (Constant, 0.5)],
        Some(AnswersMissing | ModulusPrinted) => &[(Bound, 1.0)],
        Some(DeepRecursion) => &[(Capacity, 3.0)],
        Some(DivisionByZero) => &[(Guard, 1.0), (Bound, 0.5)],
        _ if finding.kind == Kind::Crash => &[(Capacity, 1.0), (Guard, 0.5)],
        _ => &[],
    }
}
