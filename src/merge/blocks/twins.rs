//! The blocks that are surely themselves, however short: those that are unique, and twins that their parents tell apart.

use super::version::Version;
use crate::lists::Gather;
use crate::span::{NEW, OLD, SIDES, Side, Span, indexes};
use crate::text::{Words, mix};
use rustc_hash::FxHashMap;

/// Stands for more than one block.
const MANY: usize = usize::MAX;
/// Takes the place of a side in the keys of old blocks without their digits, where "See 4" and "See 5" are the same.
const SHAPES: usize = 2;

/// The two ways to have a twin.
#[derive(Clone, Copy)]
pub(super) enum Twin {
    /// Another block reads the same.
    Anywhere,
    /// So does all that the two are under.
    InLikePlaces,
}

indexes!(Twin, 2);

/// Pairs of an old block and a new one that read the same.
pub(super) fn known(versions: [&Version; 2]) -> Vec<[usize; 2]> {
    let keys = versions
        .map(|version| (0..version.parents.len()).map(|block| version.key(Span::new(block, block + 1))).gather());
    // By side, key and perhaps parent: the one block that has them.
    let mut holders = FxHashMap::<u64, usize>::default();
    let slot = |side: usize, key: u64, parent: Option<usize>| {
        mix(mix(key, side as u64), parent.map_or(0, |parent| parent as u64 + 1))
    };
    let body = |old: usize| &versions[OLD].text()[versions[OLD].body(Span::new(old, old + 1))];
    let shape =
        |old: usize| body(old).bytes().filter(|byte| !byte.is_ascii_digit()).fold(1, |key, byte| mix(key, byte.into()));
    for side in SIDES {
        for (block, (&key, &parent)) in keys[side].iter().zip(&versions[side].parents).enumerate() {
            let by_shape = (side == OLD).then(|| slot(SHAPES, shape(block), None));
            for slot in
                [Some(slot(side as usize, key, None)), parent.map(|_| slot(side as usize, key, parent)), by_shape]
                    .into_iter()
                    .flatten()
            {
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
    let parent_key = |side: Side, block: usize| versions[side].parents[block].map(|parent| keys[side][parent]);
    for (old, &key) in keys[OLD].iter().enumerate() {
        // A rule or a brace could be any other, and so could "See Section 4" under another clause, if there is a "See Section 5".
        let is_sure = |&new: &usize| {
            Words::of(body(old)).next().is_some()
                && (parent_key(OLD, old) == parent_key(NEW, new) || only(SHAPES, shape(old), None).is_some())
        };
        link(&mut partners, old, only(OLD as usize, key, None).and(only(NEW as usize, key, None)).filter(is_sure));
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
                link(
                    &mut partners,
                    old,
                    only(OLD as usize, key, Some(parent)).and(only(NEW as usize, key, Some(new_parent))),
                );
            }
        }
    }
    partners.into_iter().enumerate().filter_map(|(old, new)| Some([old, new?])).gather()
}

/// By block and [`Twin`].
pub(super) fn have_twins(version: &Version) -> Vec<[bool; 2]> {
    let (mut firsts, mut has_twin) = (FxHashMap::<u64, usize>::default(), vec![[false; 2]; version.parents.len()]);
    let mut paths = Vec::new();
    for (block, parent) in version.parents.iter().enumerate() {
        let key = version.key(Span::new(block, block + 1));
        paths.push(mix(mix(key, 1), parent.map_or(0, |parent| paths[parent])));
        for (way, key) in [(Twin::Anywhere, key), (Twin::InLikePlaces, paths[block])] {
            if let Some(earlier) = firsts.insert(key, block) {
                (has_twin[earlier][way], has_twin[block][way]) = (true, true);
            }
        }
    }
    has_twin
}
