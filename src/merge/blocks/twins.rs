//! The blocks that are surely themselves, however short: those that are unique, and twins that their parents tell apart.

use super::version::Version;
use crate::lists::Gather;
use crate::span::{NEW, OLD, SIDES, Span};
use crate::text::{Words, mix};
use rustc_hash::FxHashMap;

/// Stands for more than one block.
const MANY: usize = usize::MAX;

/// Pairs of an old block and a new one that read the same.
pub(super) fn known(versions: [&Version; 2]) -> Vec<[usize; 2]> {
    let keys = versions
        .map(|version| (0..version.parents.len()).map(|block| version.key(Span::new(block, block + 1))).gather());
    // By side, key and perhaps parent: the one block that has them.
    let mut holders = FxHashMap::<u64, usize>::default();
    let slot = |side: usize, key: u64, parent: Option<usize>| {
        mix(mix(key, side as u64), parent.map_or(0, |parent| parent as u64 + 1))
    };
    for side in SIDES {
        for (block, (&key, &parent)) in keys[side].iter().zip(&versions[side].parents).enumerate() {
            for slot in [Some(slot(side, key, None)), parent.map(|_| slot(side, key, parent))].into_iter().flatten() {
                holders.entry(slot).and_modify(|holder| *holder = MANY).or_insert(block);
            }
        }
    }
    let only =
        |side: usize, key: u64, parent| holders.get(&slot(side, key, parent)).copied().filter(|&block| block != MANY);
    let (mut partners, mut is_taken) = (vec![None; keys[OLD].len()], vec![false; keys[NEW].len()]);
    let mut link = |partners: &mut Vec<Option<usize>>, old: usize, new: Option<usize>| {
        if let Some(new) =
            new.filter(|&new| partners[old].is_none() && !is_taken[new] && keys[OLD][old] == keys[NEW][new])
        {
            (partners[old], is_taken[new]) = (Some(new), true);
        }
    };
    for (old, &key) in keys[OLD].iter().enumerate() {
        // A rule or a brace could be any other.
        let has_words =
            || Words::of(&versions[OLD].text()[versions[OLD].body(Span::new(old, old + 1))]).next().is_some();
        link(&mut partners, old, only(OLD, key, None).and(only(NEW, key, None)).filter(|_| has_words()));
    }
    // A fence or a table's head is known by what it holds, unless what is above it says otherwise.
    for is_upwards in [false, true, false] {
        for step in 0..keys[OLD].len() {
            let old = if is_upwards { keys[OLD].len() - 1 - step } else { step };
            let Some(parent) = versions[OLD].parents[old] else { continue };
            if is_upwards {
                let new_parent = partners[old].and_then(|new| versions[NEW].parents[new]);
                link(&mut partners, parent, new_parent);
            } else if let Some(new_parent) = partners[parent] {
                let key = keys[OLD][old];
                link(&mut partners, old, only(OLD, key, Some(parent)).and(only(NEW, key, Some(new_parent))));
            }
        }
    }
    partners.into_iter().enumerate().filter_map(|(old, new)| Some([old, new?])).gather()
}
