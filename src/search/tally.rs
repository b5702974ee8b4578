//! Counts of verdicts, with the smallest failure of each sort. Tallies merge in any order, so
//! threads, shards and resuming are one operation, and none grows with the number of cases.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::store::results::FailureMap;
use crate::task::judge::{Clue, Failure, Kind, Verdict};
use crate::task::token::{self, Tokens};
use crate::tasks::grid::diagnose::{Attribution, Evidence, Model};
use crate::tasks::grid::problem::{Case, Problem};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The faults fitted before the run, which each case then tests.
    pub model: Model,
    pub compared: u64,
    pub skipped: u64,
    /// Inputs of several tests that were compared beside the distinct single ones.
    pub several: u64,
    pub evidence: Evidence,
    /// Sorted by sort.
    pub buckets: Vec<Bucket>,
}

/// What failures must share to be counted together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sort {
    pub kind: Kind,
    pub attribution: Option<Attribution>,
    /// What a checking build says, in case the whole run does not uphold `attribution`.
    pub fallback: Option<Attribution>,
    pub legal: bool,
    /// The way in which a port's index is bad, so that `audit` can tell a new limit from an old slip.
    pub site: Option<Cow<'static, str>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bucket {
    pub sort: Sort,
    pub count: u64,
    /// The least `--max-size` that allows one of these failures.
    pub least_size: u32,
    pub map: FailureMap,
    /// As the engine reported it.
    pub smallest: Example,
    /// What a finding may show: nothing, until a failure has been confirmed.
    pub shown: Option<Shown>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub case: Case,
    pub kind: Kind,
    pub expected: String,
    pub actual: Option<String>,
    pub line: Option<u32>,
    pub message: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub example: Example,
    pub proven: bool,
    /// The failure that shrinking started from, once it has run to its end.
    pub minimised_from: Option<Case>,
}

impl Example {
    pub fn new(case: Case, failure: Failure) -> Example {
        let Failure { kind, expected, printed, line, message, .. } = failure;
        Example { case, kind, expected: token::join(&expected), actual: printed, line, message }
    }

    /// Enough of the failure to hold another run against it.
    pub fn failure(&self) -> Failure {
        let (printed, message) = (self.actual.clone(), self.message.clone());
        Failure { printed, message, line: self.line, ..Failure::new(self.kind, Tokens::new()) }
    }
}

impl Sort {
    pub fn of(
        problem: &Problem,
        model: &Model,
        case: &Case,
        failure: &Failure,
        evidence: &mut Evidence,
    ) -> Sort {
        let [attribution, fallback] = evidence.failed(problem, model, case, failure);
        Sort {
            kind: failure.kind,
            attribution,
            fallback,
            legal: problem.is_legal(case),
            site: match failure.clue {
                Some(Clue::PortIndex(site)) => Some(site.into()),
                _ => None,
            },
        }
    }
}

impl Tally {
    /// An empty tally to be merged into this one.
    pub fn fresh_part(&self) -> Tally {
        Tally { model: self.model.clone(), ..Tally::default() }
    }

    pub fn has(&self, sort: &Sort) -> bool {
        self.find(sort).is_ok()
    }

    fn find(&self, sort: &Sort) -> Result<usize, usize> {
        self.buckets.binary_search_by(|bucket| bucket.sort.cmp(sort))
    }

    /// Returns the failure's sort, if it is the first of it. With `distinct`, the single tests are
    /// being enumerated, so an input of several is counted apart and adds nothing to theirs.
    #[inline]
    pub fn record(
        &mut self,
        problem: &Problem,
        case: &Case,
        verdict: Verdict,
        distinct: bool,
    ) -> Option<Sort> {
        let apart = distinct && case.single().is_none();
        match verdict {
            Verdict::Skipped => self.skipped += u64::from(!apart),
            _ if apart => self.several += 1,
            _ => self.compared += 1,
        }
        match verdict {
            Verdict::Skipped => None,
            Verdict::Passed(answers) => {
                self.evidence.passed(problem, &self.model, case, &answers);
                None
            }
            Verdict::Failed(mut failure) => match failure.culprit.take() {
                Some(test) => self.record_failure(problem, &test.into(), *failure, !distinct),
                None => self.record_failure(problem, case, *failure, true),
            },
        }
    }

    /// Lets a failure become a finding, and leaves every count as it is.
    pub fn keep_uncounted(&mut self, problem: &Problem, case: &Case, mut failure: Failure) {
        let alone = failure.culprit.take().map(Case::from);
        self.record_failure(problem, alone.as_ref().unwrap_or(case), failure, false);
    }

    fn record_failure(
        &mut self,
        problem: &Problem,
        case: &Case,
        failure: Failure,
        counts: bool,
    ) -> Option<Sort> {
        let evidence = if counts { &mut self.evidence } else { &mut Evidence::default() };
        let sort = Sort::of(problem, &self.model, case, &failure, evidence);
        let found = self.find(&sort);
        match found {
            Ok(at) if *case < self.buckets[at].smallest.case => {
                self.buckets[at].smallest = Example::new(case.clone(), failure);
            }
            Ok(_) => {}
            Err(at) => self
                .buckets
                .insert(at, Bucket::new(sort.clone(), Example::new(case.clone(), failure))),
        }
        let bucket = &mut self.buckets[found.unwrap_or_else(|at| at)];
        bucket.least_size = bucket.least_size.min(problem.size_needed(case));
        if counts {
            bucket.count += 1;
            bucket.map.add(problem, case);
        }
        found.is_err().then_some(sort)
    }

    pub fn merge(&mut self, other: Tally) {
        self.compared = self.compared.saturating_add(other.compared);
        self.skipped = self.skipped.saturating_add(other.skipped);
        self.several = self.several.saturating_add(other.several);
        self.evidence.merge(other.evidence);
        for bucket in other.buckets {
            match self.find(&bucket.sort) {
                Ok(at) => self.buckets[at].merge(bucket),
                Err(at) => self.buckets.insert(at, bucket),
            }
        }
    }

    /// Forgets all counts, and keeps the failures that fresh processes confirmed.
    pub fn keep_only_confirmed(&mut self) {
        let confirmed = self.buckets.drain(..).filter_map(|bucket| {
            let shown = bucket.shown?;
            let fresh = Bucket::new(bucket.sort, shown.example.clone());
            Some(Bucket { shown: Some(shown), least_size: bucket.least_size, ..fresh })
        });
        let buckets = confirmed.collect();
        *self = Tally { buckets, ..Tally::default() };
    }

    /// Every case that this tally holds.
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        let shown = self.buckets.iter().filter_map(|bucket| bucket.shown.as_ref());
        let smallest = self.buckets.iter().map(|bucket| &bucket.smallest);
        smallest.chain(shown.map(|shown| &shown.example)).map(|example| &example.case)
    }
}

impl Bucket {
    pub fn new(sort: Sort, smallest: Example) -> Bucket {
        Bucket {
            sort,
            count: 0,
            least_size: u32::MAX,
            map: FailureMap::default(),
            smallest,
            shown: None,
        }
    }

    /// What is shown follows the smallest failure, as it would have in one undivided run.
    fn merge(&mut self, mut other: Bucket) {
        if other.smallest.case < self.smallest.case {
            std::mem::swap(&mut self.smallest, &mut other.smallest);
            std::mem::swap(&mut self.shown, &mut other.shown);
        }
        self.shown = self.shown.take().or(other.shown);
        self.count = self.count.saturating_add(other.count);
        self.least_size = self.least_size.min(other.least_size);
        self.map.merge(other.map);
    }
}
