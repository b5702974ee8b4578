//! One subject's tally in `campaign.json`. Loading gives `None` where it does not fit its problem.

use serde::{Deserialize, Serialize};

use super::values::{Named, StoredMap, StoredModel};
use crate::search::{Bucket, Confirmed, Example, Signature, Tally};
use crate::task::cause::{Attribution, Basis, Cause, Counts, Evidence};
use crate::task::judge::Kind;
use crate::task::message::{Message, Overrun};
use crate::tasks::grid::board::Cell;
use crate::tasks::grid::problem::{Case, Problem, Test};
use crate::wording::english;

/// Format 1's name for each.
const OVERRUNS: [(Overrun, &str); 3] = [
    (Overrun::ReadsPastTable, "reads past the end of its table"),
    (Overrun::UsesNegativeIndex, "uses a negative index"),
    (Overrun::WritesPastTable, "writes past the end of its table"),
];

/// A tally, without its engine and notes.
#[derive(Serialize, Deserialize)]
pub struct StoredTally {
    model: StoredModel,
    compared: u64,
    skipped: u64,
    several: u64,
    evidence: StoredEvidence,
    buckets: Vec<StoredBucket>,
}

#[derive(Serialize, Deserialize)]
struct StoredEvidence {
    passing: u64,
    contradictions: Counts<Named<Cause>>,
    misses: Counts<Named<Cause>>,
    among_extra_output: Counts<Named<Cause>>,
    telling_extra_output: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredBucket {
    sort: StoredSignature,
    count: u64,
    least_size: u32,
    map: StoredMap,
    smallest: StoredExample,
    shown: Option<StoredConfirmed>,
}

#[derive(Serialize, Deserialize)]
struct StoredSignature {
    kind: Named<Kind>,
    attribution: Option<StoredAttribution>,
    fallback: Option<StoredAttribution>,
    legal: bool,
    site: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredAttribution {
    cause: Named<Cause>,
    basis: Named<Basis>,
}

#[derive(Serialize, Deserialize)]
struct StoredExample {
    case: String,
    kind: Named<Kind>,
    expected: String,
    actual: Option<String>,
    line: Option<u32>,
    message: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredConfirmed {
    example: StoredExample,
    proven: bool,
    minimised_from: Option<String>,
}

impl StoredTally {
    pub fn of(tally: &Tally<Problem>) -> Self {
        let Tally { compared, skipped, several, ref evidence, .. } = *tally;
        let named = |counts: &Counts<Cause>| counts.iter().map(|(&it, &n)| (Named(it), n)).collect();
        let evidence = StoredEvidence {
            passing: evidence.passing,
            contradictions: named(&evidence.contradictions),
            misses: named(&evidence.misses),
            among_extra_output: named(&evidence.among_extra_output),
            telling_extra_output: evidence.telling_extra_output,
        };
        let (model, buckets) = (StoredModel::of(&tally.model), tally.buckets.iter().map(StoredBucket::of).collect());
        StoredTally { model, compared, skipped, several, evidence, buckets }
    }

    pub fn load(self, problem: &Problem) -> Option<Tally<Problem>> {
        let StoredTally { model, compared, skipped, several, evidence, buckets } = self;
        let plain = |counts: Counts<Named<Cause>>| counts.into_iter().map(|(it, n)| (it.0, n)).collect();
        let evidence = Evidence {
            passing: evidence.passing,
            contradictions: plain(evidence.contradictions),
            misses: plain(evidence.misses),
            among_extra_output: plain(evidence.among_extra_output),
            telling_extra_output: evidence.telling_extra_output,
        };
        let (model, buckets) = (model.load(), buckets.into_iter().map(|it| it.load(problem)).collect::<Option<_>>()?);
        Some(Tally { model, compared, skipped, several, evidence, buckets, ..Tally::default() })
    }
}

impl StoredBucket {
    fn of((signature, bucket): (&Signature, &Bucket<Problem>)) -> Self {
        let [attribution, fallback] = [signature.attribution, signature.fallback]
            .map(|it| it.map(|it| StoredAttribution { cause: Named(it.cause), basis: Named(it.basis) }));
        let site = OVERRUNS.iter().find(|it| Some(it.0) == signature.overrun).map(|it| it.1.into());
        StoredBucket {
            sort: StoredSignature { kind: Named(signature.kind), attribution, fallback, legal: signature.legal, site },
            count: bucket.count,
            least_size: bucket.least_size,
            map: StoredMap::of(&bucket.map),
            smallest: StoredExample::of(&bucket.smallest),
            shown: bucket.confirmed.as_ref().map(|it| StoredConfirmed {
                example: StoredExample::of(&it.example),
                proven: it.proven,
                minimised_from: it.shrunk_from.as_ref().map(spell_case),
            }),
        }
    }

    fn load(self, problem: &Problem) -> Option<(Signature, Bucket<Problem>)> {
        let StoredBucket { sort, count, least_size, map, smallest, shown } = self;
        let [attribution, fallback] = [sort.attribution, sort.fallback]
            .map(|it| it.map(|it| Attribution { cause: it.cause.0, basis: it.basis.0 }));
        let overrun = OVERRUNS.iter().find(|it| Some(it.1) == sort.site.as_deref()).map(|it| it.0);
        let signature = Signature { kind: sort.kind.0, attribution, fallback, legal: sort.legal, overrun };
        let confirmed = match shown {
            Some(StoredConfirmed { example, proven, minimised_from }) => {
                let shrunk_from = minimised_from.and_then(|it| parse_case(problem, &it));
                Some(Confirmed { example: example.load(problem, &signature)?, proven, shrunk_from })
            }
            None => None,
        };
        let smallest = smallest.load(problem, &signature)?;
        Some((signature, Bucket { count, least_size, map: map.load(), smallest, confirmed }))
    }
}

impl StoredExample {
    fn of(example: &Example<Problem>) -> Self {
        let Example { case, kind, expected, actual, line, message, .. } = example.clone();
        let (case, kind, message) = (spell_case(&case), Named(kind), message.as_ref().map(english));
        StoredExample { case, kind, expected, actual, line, message }
    }

    fn load(self, problem: &Problem, signature: &Signature) -> Option<Example<Problem>> {
        let StoredExample { case, kind: Named(kind), expected, actual, line, message } = self;
        let (case, message) = (parse_case(problem, &case)?, message.map(|it| Message::Program(it.as_str().into())));
        let is_uninitialised = signature.attribution.is_some_and(|it| it.cause == Cause::Uninitialised);
        Some(Example { case, kind, expected, actual, line, message, is_uninitialised })
    }
}

/// For each test its rows, its columns and each mark's row and column from zero, with `;` between tests.
pub fn spell_case(case: &Case) -> String {
    let spell = |test: &Test| {
        let marks = test.marks.iter().map(|mark| format!(" {} {}", mark.row, mark.col));
        format!("{} {}{}", test.rows, test.cols, marks.collect::<String>())
    };
    case.tests.iter().map(spell).collect::<Vec<_>>().join(";")
}

pub fn parse_case(problem: &Problem, text: &str) -> Option<Case> {
    let parse = |text: &str| {
        let numbers: Vec<u32> = text.split(' ').map(|n| n.parse().ok()).collect::<Option<_>>()?;
        let ([[rows, cols], marks @ ..], []) = numbers.as_chunks() else { return None };
        let marks = marks.iter().map(|&[row, col]| Cell::new(row, col)).collect();
        Some(Test { rows: *rows, cols: *cols, marks })
    };
    Some(Case { tests: text.split(';').map(parse).collect::<Option<_>>()? }).filter(|it| problem.allows(it))
}
