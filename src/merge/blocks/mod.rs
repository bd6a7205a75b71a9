//! The merge by blocks: identity first, then order and frames, then words.
//!
//! 1. [`identity`] makes a node of each block and its other versions.
//! 2. [`order`] finds each node's place, and [`content`] merges what is in it. What they cannot settle, and what
//!    [`doubt`] distrusts, they enter in [`disputes`].
//! 3. [`layout`] writes the nodes, and [`numbers`] counts their labels afresh.
//! 4. [`check`] reads the result. What it faults is disputed too, and the nodes are written again.

mod check;
mod content;
mod disputes;
mod doubt;
mod frames;
mod groups;
mod identity;
mod ids;
mod keys;
mod labels;
mod layout;
mod neighbours;
mod notes;
mod numbers;
mod numerals;
mod openings;
mod order;
mod rare_words;
mod reading;
mod rivals;
mod stale;
mod surroundings;
mod tables;
mod twins;
mod version;

use super::draft::Draft;
use super::hunk::{Hunk, breaks};
use super::markers;
use super::model::{Merge, MergeOptions, OnConflict};
use super::sides::{BASE, OURS, THEIRS, VersionId};
use super::write::{Take, Writer};
use crate::document::{Doc, SharedSyntax};
use crate::text::Splitter;
use disputes::{CONTENT, Disputes, Fault, PLACE};
use identity::Nodes;
use layout::Layout;
use numbers::Numbers;
use openings::Openings;
use rare_words::RareWords;
use reading::Reading;
use std::cell::Cell;
use version::Version;

/// A comparison takes most of a kilobyte for each pair of blocks, and two are held at once.
const MAX_LINES: usize = 1_500_000;

/// After this many clean results with faults, all that differs is one conflict.
const MAX_ROUNDS: usize = 5;

/// Reads a version or a result. None if it is too large.
pub(crate) type Reader<'a> = &'a dyn Fn(&str) -> Option<Doc>;

/// None if the texts are too large to be compared, or the result to be checked.
pub(super) fn merge(
    texts: [&str; 3],
    reader: Option<Reader>,
    splitter: Splitter,
    writer: &Writer,
    options: &MergeOptions,
) -> Option<Merge> {
    texts.iter().all(|text| breaks(text) < MAX_LINES).then_some(())?;
    let syntax = SharedSyntax::of(if reader.is_some() { &[] } else { &texts });
    let read = |text: &str| reader.map_or_else(|| syntax.read(text).ok(), |read| read(text));
    let docs = [read(texts[OURS])?, read(texts[THEIRS])?, read(texts[BASE])?];
    let (mut nodes, torn) = Nodes::identify(docs.each_ref().map(|doc| Version::new(doc.clone(), &docs.each_ref())))?;
    drop(docs);
    let mut disputes = Disputes::new(nodes.all.len());
    torn.iter().for_each(|pair| _ = disputes.add(pair, PLACE));
    let order = order::merge(&mut nodes, &mut disputes);
    let numbers = Numbers::new(&nodes);
    let contents = content::merge(&nodes, &numbers, splitter, options.on_conflict == OnConflict::Auto, &mut disputes);
    doubt::add(&nodes, &contents, &numbers, &mut disputes);

    let (rare_words, openings) = (RareWords::new(&nodes), Openings::new(&nodes));
    let is_too_large = Cell::new(false);
    let write = |disputes: &Disputes, writer: Writer, take: Take, is_checked: bool| -> (Draft, Vec<Fault>) {
        let mut draft = Layout { nodes: &nodes, order: &order, contents: &contents, disputes }.write(writer, take);
        let mut faults = Vec::new();
        if let Some(mut reading) = read(&draft.text).map(|doc| Reading::of(doc, &draft, &nodes)) {
            let rewrites = numbers.count(&nodes, &mut reading, &mut draft, &mut faults);
            surroundings::list(&nodes, &contents, disputes, &reading, &mut draft);
            if is_checked {
                faults.append(&mut check::faults(&nodes, &contents, disputes, &reading, &draft));
                keys::add_faults(&nodes, &reading, &mut faults);
                openings.add_faults(&reading, &mut faults);
                groups::add_faults(&nodes, &reading, &mut faults);
                rare_words.add_faults(&reading, draft.conflicts.is_empty(), &mut faults);
            }
            draft.relabel(rewrites);
        } else {
            is_too_large.set(true);
        }
        (draft, faults)
    };
    // The conflicts must not depend on what is chosen for them.
    let unchosen = writer.without_choices();
    let mut clean = None;
    for round in 0..=MAX_ROUNDS {
        disputes.close(&nodes);
        let (draft, mut faults) = write(&disputes, unchosen, Take::Version(VersionId::Ours), true);
        let is_clean = draft.conflicts.is_empty();
        if !is_clean {
            faults.append(&mut write(&disputes, unchosen, Take::Version(VersionId::Theirs), true).1);
        }
        let has_conflict = |node: usize| disputes.has(node) || contents.hunks[node].iter().any(Hunk::is_conflict);
        for pair @ [a, b] in rare_words.crossings() {
            if has_conflict(a) && has_conflict(b) && disputes.group(a) != disputes.group(b) {
                faults.push(Fault::new(pair.into(), CONTENT));
            }
        }
        if round == MAX_ROUNDS || !disputes.escalate(&nodes, &faults, is_clean, round + 1 == MAX_ROUNDS) {
            clean = is_clean.then_some(draft);
            break;
        }
    }
    let merge = match clean {
        Some(draft) => draft.into_merge(),
        None => markers::finish(texts, options, &|take| write(&disputes, *writer, take, false).0),
    };
    let approximate = nodes.comparisons.iter().any(|comparison| comparison.approximate);
    (!is_too_large.get()).then_some(Merge { approximate, ..merge })
}
