//! Counting the pairs that are out of order. The benchmark includes this file, so it stands alone.

/// The pairs of `values` with the larger one first, in O(n log n).
///
/// `tree` is zeroed room for a Fenwick tree, longer than the largest value.
#[inline]
pub(super) fn count(values: impl Iterator<Item = usize>, tree: &mut [u16]) -> usize {
    let mut inversions = 0;
    for value in values {
        // The tree is mirrored: walking up sums the larger values, and walking down adds one.
        let mut node = value + 1;
        while node < tree.len() {
            inversions += usize::from(tree[node]);
            node += node & node.wrapping_neg();
        }
        let mut node = value;
        while node > 0 {
            tree[node] += 1;
            node &= node - 1;
        }
    }
    inversions
}
