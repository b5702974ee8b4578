//! Keys that fall into one bucket of C++'s `unordered_map`, which takes an integer modulo a prime.

use super::{Beside, Essence, Part, Sequence, Shape};

/// The numbers of buckets that a table grows through: in libstdc++ since gcc 9, in libc++, and in older libstdc++.
const BUCKETS: [&[i128]; 3] = [
    &[257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061, 712_697],
    &[197, 397, 797, 1597, 3203, 6421, 12_853, 25_717, 51_437, 102_877, 205_759, 411_527],
    &[167, 337, 709, 1493, 3209, 6427, 12_983, 26_267, 53_201, 107_897, 218_971, 444_487],
];

pub const SHAPE: Shape = Shape {
    name: "colliding-keys",
    cues: &["unordered"],
    variants: BUCKETS.len(),
    essence: Some(Essence::Values),
    part: Part::Sequence {
        fits: |range| range.high >= 1_000_000,
        fill,
        beside: &[Beside::Anything],
    },
};

fn fill(Sequence { values, range, variant, is_distinct, .. }: Sequence) {
    let count = values.len() as i128;
    let low = range.low.max(1);
    let keys_for = |buckets: i128| buckets.min((range.high - low) / buckets).min(count);
    // The table must have grown to that size, and must then stay so for most of the work.
    let work = |pair: &&[i128]| match keys_for(pair[1]) {
        keys if keys <= pair[0] => 0,
        keys if is_distinct => keys * keys - pair[0] * pair[0],
        keys => keys * (2 * count - keys) - pair[0] * pair[0],
    };
    let best = BUCKETS[variant].windows(2).rev().max_by_key(work).expect("several sizes");
    let buckets = best[1];
    let keys = keys_for(buckets).max(1);
    let first = (low + buckets - 1) / buckets * buckets;
    // A bucket is searched from its newest key, but libstdc++ turns it round as the table grows.
    let deepest = if variant == 1 { 0 } else { best[0].min(keys) - 1 };
    for (at, value) in (0..).zip(values) {
        // Keys that may not repeat go on to the next bucket.
        let (key, bucket) =
            if is_distinct || at < keys { (at % keys, at / keys) } else { (deepest, 0) };
        *value = range.nearest(first + key * buckets + bucket);
    }
}
