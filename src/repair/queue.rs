//! The candidates that wait, and how they are shared out among builds.

use std::collections::VecDeque;

use super::candidate::Candidate;
use super::languages::SchemaForm;
use super::schema::sites_of;
use super::syntax::ParsedSource;

/// The first batches are small, since the likeliest candidates often hold the fix.
const FIRST_BATCH: usize = 60;
const MOST_IN_A_BATCH: usize = 400;
/// A candidate that would add this much text to a schema gets a build of its own.
const TOO_MANY_BYTES: usize = 5_000;
/// What a test and its brackets add to each alternative.
const BYTES_AN_ALTERNATIVE: usize = 30;
/// Candidates with a build of their own, for each thread in a round.
const SEPARATE_BUILDS: usize = 2;

/// What one build is to hold.
pub enum Batch {
    Schema(Vec<Candidate>),
    Separate(Candidate),
}

/// Two queues, each with its cheapest candidate first.
pub struct CandidateQueue {
    shared: VecDeque<Candidate>,
    separate: VecDeque<Candidate>,
    batch_size: usize,
}

impl CandidateQueue {
    pub fn new(source: &ParsedSource, candidates: Vec<Candidate>, uses_schemata: bool) -> Self {
        let can_share = |candidate: &Candidate| {
            uses_schemata
                && added_bytes(source, candidate).is_some_and(|bytes| bytes < TOO_MANY_BYTES)
        };
        let (shared, separate) = candidates.into_iter().partition(can_share);
        CandidateQueue { shared, separate, batch_size: FIRST_BATCH }
    }

    /// The next builds, which are none when all have been made.
    pub fn next_round(&mut self, source: &ParsedSource, threads: usize) -> Vec<Batch> {
        let most_bytes = source.language.drafts.most_batch_bytes;
        let mut taken = Vec::new();
        let mut bytes = 0;
        while taken.len() < threads * self.batch_size && bytes < threads * most_bytes {
            let Some(candidate) = self.shared.pop_front() else { break };
            bytes += added_bytes(source, &candidate).unwrap_or_default();
            taken.push(candidate);
        }
        self.batch_size = MOST_IN_A_BATCH.min(3 * self.batch_size);
        let dearest = taken
            .last()
            .filter(|_| !self.shared.is_empty())
            .map_or(f32::MAX, |candidate| candidate.cost);
        // Neighbours in the source share sites, which then need only one test of the number.
        taken.sort_by_key(|candidate| candidate.splices[0].range.start);
        let size = taken.len().div_ceil(threads).max(1);
        let mut round =
            Vec::from_iter(taken.chunks(size).map(|chunk| Batch::Schema(chunk.to_vec())));
        let due = self
            .separate
            .iter()
            .take(threads * SEPARATE_BUILDS)
            .take_while(|candidate| candidate.cost <= dearest);
        round.extend(self.separate.drain(..due.count()).map(Batch::Separate));
        round
    }
}

fn added_bytes(source: &ParsedSource, candidate: &Candidate) -> Option<usize> {
    let SchemaForm::Sites(rules) = &source.language.drafts.schema else { return Some(0) };
    let sites = sites_of(source, rules, candidate)?;
    Some(sites.iter().map(|site| site.range.len() + BYTES_AN_ALTERNATIVE).sum())
}
