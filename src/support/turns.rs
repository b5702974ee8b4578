//! An order in which no group crowds out the others.

use std::collections::HashMap;
use std::hash::Hash;

use itertools::Itertools;

/// The first item of each group, then the second of each, and so on. Otherwise the order stays.
pub fn in_turns<V, G: Hash + Eq>(
    items: impl IntoIterator<Item = V>,
    group: impl Fn(&V) -> G,
) -> impl Iterator<Item = V> {
    let mut counts = HashMap::new();
    let with_turn = |item: V| {
        let count: &mut usize = counts.entry(group(&item)).or_default();
        *count += 1;
        (*count, item)
    };
    items.into_iter().map(with_turn).sorted_by_key(|&(turn, _)| turn).map(|(_, item)| item)
}

/// The same for groups that are lists already.
pub fn interleaved<V>(lists: impl IntoIterator<Item = Vec<V>>) -> impl Iterator<Item = V> {
    let numbered = lists.into_iter().flat_map(|list| list.into_iter().enumerate());
    numbered.sorted_by_key(|&(turn, _)| turn).map(|(_, item)| item)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_common_group_waits_for_the_others() {
        let ordered = in_turns([10, 11, 12, 20, 30, 21], |number| number / 10);
        assert_eq!(ordered.collect_vec(), [10, 20, 30, 11, 21, 12]);
    }
}
