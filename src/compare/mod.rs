//! Comparing documents by structure: what was edited, inserted, deleted, moved, renumbered, split and joined.

mod about;
mod across;
mod boilerplate;
mod columns;
mod composed;
mod edits;
mod facing;
mod flat;
mod gaps;
mod index;
mod links;
mod model;
mod moves;
mod pairs;
mod passages;
mod references;
mod report;
mod sentences;
mod splits;
mod style;

pub(crate) use columns::{Column, Columns};
pub use model::{About, Comparison, Edit, Match, MatchKind, Move, MoveLevel, Reference, ReferenceStatus, Summary};
pub(crate) use references::{Cited, cited, reworded, successors};

use crate::diff::{Algorithm, Differ};
use crate::document::Doc;
use crate::error::Result;
use crate::span::{NEW, OLD};
use crate::text::{Equivalence, Uniform};
use across::Shared;
use edits::Editor;
use flat::Flat;
use links::Links;
use passages::Passages;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct CompareOptions {
    /// On by default. Without it a move is a deletion and an insertion.
    pub detect_moves: bool,
    pub equivalence: Equivalence,
    /// The documents are those of a rich text editor, where blocks are often empty or only just begun.
    pub(crate) in_editor: bool,
}

impl Default for CompareOptions {
    fn default() -> Self {
        Self { detect_moves: true, equivalence: Equivalence::default(), in_editor: false }
    }
}

/// What became of each block of `old`, and where each block of `new` came from.
///
/// # Errors
/// If a document's offsets are impossible, or the numeric tolerance is negative or not finite.
pub fn compare(old: &Doc, new: &Doc, options: &CompareOptions) -> Result<Comparison> {
    old.check()?;
    new.check()?;
    let texts = [old, new].map(|doc| Uniform::new(&doc.text));
    let docs = [composed::doc(old, &texts[OLD]), composed::doc(new, &texts[NEW])];
    let mut comparison = compare_docs(docs[OLD].as_ref().unwrap_or(old), docs[NEW].as_ref().unwrap_or(new), options)?;
    composed::restore(&mut comparison, &texts);
    Ok(comparison)
}

fn compare_docs(old: &Doc, new: &Doc, options: &CompareOptions) -> Result<Comparison> {
    if !across::applies(old, new) {
        return compare_blocks(old, new, options);
    }
    let shared = [old, new].map(Shared::of);
    let mut comparison = compare_blocks(&shared[OLD].doc, &shared[NEW].doc, options)?;
    across::restore(&mut comparison, [old, new], &shared);
    Ok(comparison)
}

fn compare_blocks(old: &Doc, new: &Doc, options: &CompareOptions) -> Result<Comparison> {
    let differ = Differ::new(Algorithm::Patience, &options.equivalence)?;
    let words_only = across::applies(old, new);
    let wordless = |doc| if words_only { across::wordless(doc) } else { Vec::new() };
    let flats = [old, new].map(|doc| Flat::new(doc, old.format != new.format, wordless(doc)));
    let mut blocks = Passages::of_blocks(&flats, &options.equivalence);
    blocks.rows_can_split = words_only;
    blocks.splits_pass_empty = options.in_editor;

    // Surest first.
    let mut links = Links::new(&blocks);
    pairs::identical(&blocks, &mut links);
    pairs::similar(&mut blocks, &mut links);
    splits::absorb_neighbours(&mut blocks, &mut links);
    splits::find_parts(&mut blocks, &mut links);
    let doubtful = moves::separate(&mut blocks, &mut links, options.detect_moves);
    gaps::fill(&mut blocks, &mut links, &doubtful);
    moves::take_neighbours_along(&mut blocks, &mut links);
    splits::absorb_neighbours(&mut blocks, &mut links);
    if options.in_editor {
        facing::pair_short(&flats, &blocks, &mut links);
    }

    let links = links.in_new_order();
    let columns = Columns::new([old, new], links.iter().map(|link| link.spans.map(|blocks| blocks.start)));
    let mut editor = Editor::new(&flats, &columns, differ, words_only);
    let mut changes: Vec<_> = links.iter().map(|link| editor.of_link(link, &[])).collect();
    let mut moves = Vec::new();
    if options.detect_moves {
        moves = sentences::moved(&flats, &mut blocks, &links, &mut changes, &mut editor);
    }

    let mut matches = report::matches(&flats, &links, &changes, &mut moves);
    about::classify(old, new, &mut matches, &mut moves);
    Ok(Comparison {
        references: references::follow(old, new, &matches, &moves),
        summary: report::summary(&matches, &moves),
        warnings: style::left_out(old, new).into_iter().collect(),
        approximate: editor.approximate() || blocks.approximate(),
        matches,
        moves,
    })
}
