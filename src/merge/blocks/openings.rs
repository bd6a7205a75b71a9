//! The check of labels in schemes that are not understood, such as ③, "Third," or "24/103". They show by how a side passes
//! them from block to block. If it made a ③ into ④ to insert another, the result may not have the other side's new ④ too.

use super::disputes::{CONTENT, Fault};
use super::identity::Nodes;
use super::notes::note_id;
use super::reading::Reading;
use super::version::Version;
use crate::document::BlockKind;
use crate::lists::{Gather, PushAll};
use crate::merge::sides::{BASE, SIDES, on_both};
use crate::sets::Set;
use crate::text::hash;
use rustc_hash::FxHashMap;

/// The keys of the first words that a side passed on, and that neither has twice.
pub(super) struct Openings(Set<u64>);

impl Openings {
    pub fn new(nodes: &Nodes) -> Self {
        let mut passed_on = Set::default();
        let counts = nodes.versions.each_ref().map(|version| {
            let mut counts = FxHashMap::<u64, usize>::default();
            for key in (0..version.parents.len()).filter_map(|block| opening(version, block)) {
                *counts.entry(key).or_insert(0) += 1;
            }
            counts
        });
        for side in SIDES {
            for node in (0..nodes.in_base).filter(|&node| nodes.is_in(node, side)) {
                let [was, is] =
                    [BASE, side.into()].map(|own| opening(nodes.version(own), nodes.blocks(node, own).start));
                let Some((was, is)) = was.zip(is).filter(|(was, is)| was != is) else { continue };
                if (counts[side].contains_key(&was) || counts[BASE].contains_key(&is))
                    && counts[BASE].get(&was) == Some(&1)
                    && on_both(|own| counts[own].get(&is) <= Some(&1))
                {
                    passed_on.insert(is);
                }
            }
        }
        Self(passed_on)
    }

    pub fn add_faults(&self, result: &Reading, faults: &mut Vec<Fault>) {
        let mut holders = FxHashMap::<u64, usize>::default();
        for block in 0..result.nodes.len() {
            let key = opening(&result.version, block).filter(|key| self.0.contains(key));
            let pair = key.and_then(|key| holders.insert(key, block)).map(|earlier| [earlier, block]);
            faults.push_all(
                pair.map(|pair| Fault::new(pair.iter().filter_map(|&own| result.nodes[own]).gather(), CONTENT)),
            );
        }
    }
}

/// The key of a block's first word, unless that is a plain one. None for code, and where a label or an id is understood.
fn opening(version: &Version, index: usize) -> Option<u64> {
    let block = version.block(index);
    let is_known = block.label.is_some()
        || matches!(block.kind, BlockKind::Row | BlockKind::Code)
        || note_id(&version.doc, index).is_some();
    let (first, _) = version.text()[block.body()].split_once(' ').filter(|_| !is_known)?;
    let is_plain_word = first.chars().all(char::is_alphabetic) && first.contains(char::is_lowercase);
    (!is_plain_word).then(|| hash(first.as_bytes()))
}
