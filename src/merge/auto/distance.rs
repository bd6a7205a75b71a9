//! How far a rewording is from the words that it replaced.
use crate::lists::Gather;

/// The cells of Levenshtein's table that one distance may fill: two passages of a thousand characters, a millisecond
/// or two. Longer ones are cut into equal parts, whose distances add up to an upper bound.
const MAX_CELLS: u64 = 1 << 20;

pub(super) fn distance(a: &str, b: &str) -> usize {
    let [a, b] = [a, b].map(|text| text.chars().gather());
    let parts = (a.len() as u64 * b.len() as u64).div_ceil(MAX_CELLS).clamp(1, a.len().max(1) as u64);
    let range =
        |len: usize, part: u64| (len as u64 * part / parts) as usize..(len as u64 * (part + 1) / parts) as usize;
    (0..parts).map(|part| levenshtein(&a[range(a.len(), part)], &b[range(b.len(), part)])).sum()
}

fn levenshtein(a: &[char], b: &[char]) -> usize {
    let mut row: Vec<_> = (0..=b.len()).gather();
    for from in a {
        let mut diagonal = row[0];
        row[0] += 1;
        for (index, to) in b.iter().enumerate() {
            let least = (diagonal + usize::from(from != to)).min(row[index].min(row[index + 1]) + 1);
            diagonal = std::mem::replace(&mut row[index + 1], least);
        }
    }
    row[b.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_distance_is_levenshteins() {
        for (a, b, expected) in [("kitten", "sitting", 3), ("", "né", 2), ("ab", "", 2), ("ab", "ba", 2)] {
            assert_eq!(distance(a, b), expected);
        }
    }

    // The whole table would have 10^12 cells.
    #[test]
    fn huge_passages_are_measured_in_parts() {
        assert_eq!(distance(&"a".repeat(1_000_000), &"b".repeat(1_200_000)), 1_200_000);
    }
}
