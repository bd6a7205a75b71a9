//! The check that no text was lost, doubled or brought back, whichever blocks it passed through. A word that no version
//! has twice can be followed without knowing how anything was matched.

use super::disputes::{CONTENT, Fault};
use super::identity::Nodes;
use super::reading::Reading;
use super::version::Version;
use crate::lists::{Gather, PushAll};
use crate::merge::sides::VERSIONS;
use crate::span::Span;
use crate::text::{WordKind, Words};
use rustc_hash::FxHashMap;

const RESULT: usize = 3;

/// How often each version and the result have a word, and the last node in which each does.
#[derive(Clone, Copy, Default)]
struct Uses {
    counts: [usize; 4],
    nodes: [Option<usize>; 4],
}

#[derive(Default)]
pub(super) struct RareWords {
    /// By the key of a word, an index into `uses`.
    places: FxHashMap<u64, usize>,
    uses: Vec<Uses>,
}

impl RareWords {
    pub fn new(nodes: &Nodes) -> Self {
        let mut words = Self::default();
        for version in VERSIONS {
            for (word, block) in words_of(nodes.version(version)) {
                let place = *words.places.entry(word).or_insert(words.uses.len());
                words.uses.push_all((place == words.uses.len()).then(Uses::default));
                let (uses, own) = (&mut words.uses[place], version as usize);
                (uses.counts[own], uses.nodes[own]) = (uses.counts[own] + 1, Some(nodes.at(version, block)));
            }
        }
        words
    }

    /// Each pair of nodes that the sides have one word in. If both are in conflict, they cannot be decided apart.
    pub fn crossings(&self) -> impl Iterator<Item = [usize; 2]> {
        self.uses.iter().filter_map(|uses| match (uses.counts, uses.nodes) {
            ([1, 1, 1, _], [Some(ours), Some(theirs), ..]) if ours != theirs => Some([ours, theirs]),
            _ => None,
        })
    }

    /// What both sides kept is there once, whatever is chosen. Only a clean result must have all that one side added, and
    /// nothing that one deleted.
    pub fn add_faults(&self, result: &Reading, is_clean: bool, faults: &mut Vec<Fault>) {
        let mut all = self.uses.clone();
        for (word, block) in words_of(&result.version) {
            if let Some(&place) = self.places.get(&word) {
                all[place].counts[RESULT] += 1;
                all[place].nodes[RESULT] = result.nodes[block];
            }
        }
        for Uses { counts, nodes } in all {
            let is_wrong = match counts {
                [1, 1, 1, result] => result != 1,
                [1, 0, 1, result] | [0, 1, 1, result] => result > usize::from(!is_clean),
                [1, 0, 0, result] | [0, 1, 0, result] => result > 1 || (is_clean && result == 0),
                _ => false,
            };
            faults.push_all(is_wrong.then(|| Fault::new(nodes.into_iter().flatten().gather(), CONTENT)));
        }
    }
}

/// Each with its block. Figures are left out, as references are renumbered.
fn words_of(version: &Version) -> Vec<(u64, usize)> {
    let mut words = Vec::new();
    for index in 0..version.parents.len() {
        let own = Words::of(&version.text()[version.body(Span::new(index, index + 1))]);
        words.push_all(own.filter(|word| word.kind != WordKind::Figure).map(|word| (word.key, index)));
    }
    words
}
