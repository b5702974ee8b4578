//! One subject's tally in `campaign.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::convert::{Named, Stored, convert, stored};
use super::grid::{StoredMap, StoredModel, StoredOverrun};
use super::storable::{Storable, StoredCase};
use super::worded::{StoredMessage, StoredNotes};
use crate::run::sys::SandboxLevel;
use crate::search::{Bucket, Confirmed, Example, FormatWarning, Signature, Tally};
use crate::task::{Attribution, Basis, Cause, Counts, Evidence, Kind};

/// A tally, with its engine and notes.
#[derive(Serialize, Deserialize)]
pub struct StoredTrial {
    engine: String,
    #[serde(flatten)]
    notes: StoredNotes,
    tally: StoredTally,
}

convert!([T: Storable] StoredTrial: Tally<T>,
    |it| StoredTrial { engine: it.engine.clone(), notes: Stored::<_, T>::of(&it.notes), tally: Stored::<_, T>::of(it) },
    |it, problem| Tally { engine: it.engine, notes: it.notes.load(problem)?, ..it.tally.load(problem)? });

stored! {
    StoredTally for Tally<T> {
        #[serde(default)]
        sandbox: SandboxLevel,
        model: StoredModel,
        compared: u64,
        skipped: u64,
        several: u64,
        evidence: StoredEvidence,
        buckets: Vec<StoredEntry>,
        #[serde(default)]
        warnings: Vec<StoredWarning>,
    } |_, _| { engine: String::new(), notes: Vec::new() }
}

stored! {
    StoredEvidence for Evidence {
        passing: u64,
        #[serde(default)]
        unpredicted: u64,
        contradictions: Counts<Named<Cause>>,
        misses: Counts<Named<Cause>>,
        among_extra_output: Counts<Named<Cause>>,
        telling_extra_output: u64,
    }
}

convert!(Counts<Named<Cause>>: Counts<Cause>,
    |counts| counts.iter().map(|(&cause, &count)| (Named(cause), count)).collect(),
    |counts, _| counts.into_iter().map(|(cause, count)| (cause.0, count)).collect());

#[derive(Serialize, Deserialize)]
struct StoredEntry {
    sort: StoredSignature,
    #[serde(flatten)]
    bucket: StoredBucket,
}

convert!([T: Storable] Vec<StoredEntry>: BTreeMap<Signature, Bucket<T>>, |buckets| {
    let entry = |(sort, bucket)| StoredEntry { sort: Stored::<_, T>::of(sort), bucket: Stored::<_, T>::of(bucket) };
    buckets.iter().map(entry).collect()
}, |entries, problem| {
    let entry = |it: StoredEntry| {
        let (mut signature, bucket) = (it.sort.load(problem)?, it.bucket.load(problem)?);
        // The first release kept no line here.
        let may_overflow = signature.attribution.is_some_and(|it| it.cause != Cause::IndexOutOfBounds);
        if signature.kind != Kind::WrongAnswer && !may_overflow {
            signature.line = signature.line.or(bucket.smallest.line);
        }
        Ok((signature, bucket))
    };
    entries.into_iter().map(entry).collect::<anyhow::Result<_>>()?
});

stored! {
    StoredSignature for Signature {
        kind: Named<Kind>,
        attribution: Option<StoredAttribution>,
        fallback: Option<StoredAttribution>,
        legal: bool,
        site = overrun: Option<StoredOverrun>,
        line: Option<u32>,
        #[serde(default)]
        also_wrong: bool,
    }
}

stored! {
    StoredAttribution for Attribution {
        cause: Named<Cause>,
        basis: Named<Basis>,
    }
}

stored! {
    StoredBucket for Bucket<T> {
        count: u64,
        least_size: u32,
        map: StoredMap,
        smallest: StoredExample,
        shown = confirmed: Option<StoredConfirmed>,
    }
}

stored! {
    StoredExample for Example<T> {
        case: StoredCase,
        kind: Named<Kind>,
        expected: Option<String>,
        actual: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        dialogue: Option<String>,
        line: Option<u32>,
        #[serde(flatten)]
        message: StoredMessage,
    }
}

stored! {
    StoredConfirmed for Confirmed<T> {
        example: StoredExample,
        proven: bool,
        #[serde(default)]
        exponential = is_exponential: bool,
        minimised_from = shrunk_from: Option<StoredCase>,
    }
}

stored! {
    StoredWarning for FormatWarning {
        line: u32,
        reading = is_reading: bool,
        #[serde(flatten)]
        message: StoredMessage,
    }
}
