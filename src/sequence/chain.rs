//! The heaviest chain of matches that is in order on both sides.

/// Takes matches as (old index, new index, weight), sorted by old index, and returns the positions of those in the
/// chain. No index is used twice.
pub(crate) fn heaviest_chain(matches: &[(usize, usize, usize)]) -> Vec<usize> {
    // A Fenwick tree over new indexes, of the best (total weight, position) that ends at or before each.
    let mut best_up_to = vec![None; matches.iter().map(|&(_, new, _)| new + 2).max().unwrap_or(0)];
    let best_before = |tree: &[Option<(usize, usize)>], new: usize| {
        std::iter::successors(Some(new), |&node| (node > 0).then(|| node & (node - 1)))
            .filter_map(|node| tree[node])
            .max()
    };
    let mut previous = Vec::with_capacity(matches.len());
    for rivals in matches.chunk_by(|a, b| a.0 == b.0) {
        let first = previous.len();
        previous.extend(rivals.iter().map(|&(_, new, _)| best_before(&best_up_to, new)));
        for (position, &(_, new, weight)) in (first..).zip(rivals) {
            let total = previous[position].map_or(0, |(total, _)| total) + weight;
            let mut node = new + 1;
            while let Some(best) = best_up_to.get_mut(node) {
                *best = (*best).max(Some((total, position)));
                node += node & node.wrapping_neg();
            }
        }
    }
    let last = best_up_to.iter().flatten().max().copied();
    let mut chain: Vec<_> =
        std::iter::successors(last, |&(_, position)| previous[position]).map(|(_, position)| position).collect();
    chain.reverse();
    chain
}
