//! A bad index may be harmless, and the wrong answers beside it the work of another fault.

use std::borrow::Cow;

use super::upheld;
use crate::search::tally::{Bucket, Example, Signature, Tally};
use crate::task::{Basis, Kind, Task};

/// The model must explain this many of those wrong answers for each that it does not.
const HITS_PER_MISS: u64 = 4;

/// The tally, in which those that the fault model explains are wrong answers like any other.
pub fn separated<T: Task>(tally: &Tally<T>) -> Cow<'_, Tally<T>> {
    let is_modelled = |signature: &Signature| {
        signature.also_wrong
            && signature.attribution.is_some_and(|found| found.basis == Basis::Model)
    };
    if !tally.buckets.keys().any(is_modelled) {
        return Cow::Borrowed(tally);
    }
    let count = |modelled: bool| {
        let twins = tally
            .buckets
            .iter()
            .filter(|(twin, _)| twin.also_wrong && is_modelled(twin) == modelled);
        super::total(twins.map(|(_, bucket)| bucket))
    };
    let explains_most = count(false).saturating_mul(HITS_PER_MISS) <= count(true);
    let mut separated = tally.clone();
    for (twin, bucket) in tally.buckets.iter().filter(|(twin, _)| is_modelled(twin)) {
        separated.buckets.remove(twin);
        let plain_twin = Signature { attribution: twin.fallback, fallback: None, ..*twin };
        let mut bucket = bucket.clone();
        let signature = if explains_most && upheld(tally, twin) == twin.attribution {
            // An input counts under one finding.
            if let Some(base) =
                separated.buckets.get_mut(&Signature { also_wrong: false, ..plain_twin })
            {
                base.count = base.count.saturating_sub(bucket.count);
            }
            as_wrong_answers(&mut bucket);
            Signature {
                kind: Kind::WrongAnswer,
                fallback: None,
                line: None,
                also_wrong: false,
                ..*twin
            }
        } else {
            plain_twin
        };
        if let Some(other) = separated.buckets.remove(&signature) {
            bucket = bucket.merged(other);
        }
        separated.buckets.insert(signature, bucket);
    }
    Cow::Owned(separated)
}

fn as_wrong_answers<T: Task>(bucket: &mut Bucket<T>) {
    let confirmed = bucket.confirmed.as_mut().map(|confirmed| &mut confirmed.example);
    for Example { kind, line, message, .. } in confirmed.into_iter().chain([&mut bucket.smallest]) {
        (*kind, *line, *message) = (Kind::WrongAnswer, None, None);
    }
}
