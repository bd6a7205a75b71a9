//! Comparing documents by structure: what was edited, inserted, deleted, moved, renumbered, split and joined.

mod about;
mod boilerplate;
mod columns;
mod composed;
mod dividers;
mod edits;
mod excerpts;
mod facing;
mod flat;
mod frames;
mod gaps;
mod index;
mod links;
mod mixed_formats;
mod model;
mod moves;
mod openings;
mod pairs;
mod references;
mod report;
mod rows;
mod sentences;
mod splits;
mod style;

use crate::lists::Gather;
pub(crate) use about::{is_all_of_figure, is_month, is_negation, spelled_number, starts_with_unit};
pub(crate) use columns::{Column, Columns};
#[cfg(feature = "docx")]
pub(crate) use mixed_formats::wordless;
pub use model::{About, Comparison, Edit, Match, MatchKind, Move, MoveLevel, Reference, ReferenceStatus, Summary};
pub(crate) use references::{Citations, Cited, cited};

use crate::diff::{Algorithm, Differ};
use crate::document::Doc;
use crate::error::Result;
use crate::span::{NEW, OLD, per_side};
use crate::text::{Equivalence, Uniform};
use edits::Editor;
use excerpts::Excerpts;
use flat::{Flat, Rules};
use frames::Frames;
use links::Links;
use mixed_formats::Shared;
use serde::Deserialize;
use style::Styles;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct CompareOptions {
    /// On by default. Without it a move is a deletion and an insertion.
    pub detect_moves: bool,
    pub equivalence: Equivalence,
    /// The documents are those of a rich text editor, where blocks are often empty or only just begun.
    pub(crate) in_editor: bool,
    /// One is a PDF that was fitted to the other, so its headers, and the marks that bear on meaning, can be compared.
    pub(crate) is_fitted: bool,
}

impl Default for CompareOptions {
    fn default() -> Self {
        Self { detect_moves: true, equivalence: Equivalence::default(), in_editor: false, is_fitted: false }
    }
}

/// What became of each block of `old`, and where each block of `new` came from.
///
/// # Errors
/// If a document's offsets are impossible, or the numeric tolerance is negative or not finite.
pub fn compare(old: &Doc, new: &Doc, options: &CompareOptions) -> Result<Comparison> {
    compare_citing(old, new, options, None).map(|(comparison, _)| comparison)
}

/// For a merge, which holds that a block is itself however short it is. `known` are such pairs of an old block and a new.
pub(crate) fn compare_knowing([old, new]: [&Doc; 2], known: &[[usize; 2]]) -> Result<Comparison> {
    compare_citing(old, new, &CompareOptions::default(), Some(known)).map(|(comparison, _)| comparison)
}

/// None unless it is for a merge.
type Known<'a> = Option<&'a [[usize; 2]]>;

/// Also gives the references that it read on the way, if they are those that [`cited`] would give.
pub(crate) fn compare_citing(
    old: &Doc,
    new: &Doc,
    options: &CompareOptions,
    known: Known,
) -> Result<(Comparison, Option<Citations>)> {
    old.check()?;
    new.check()?;
    let texts = [Uniform::new(&old.text), Uniform::new(&new.text)];
    let docs = [composed::doc(old, &texts[OLD]), composed::doc(new, &texts[NEW])];
    let (mut comparison, citations) =
        compare_docs(docs[OLD].as_ref().unwrap_or(old), docs[NEW].as_ref().unwrap_or(new), options, known)?;
    if docs.iter().all(Option::is_none) {
        return Ok((comparison, citations));
    }
    composed::restore(&mut comparison, &texts);
    Ok((comparison, None))
}

fn compare_docs(
    old: &Doc,
    new: &Doc,
    options: &CompareOptions,
    known: Known,
) -> Result<(Comparison, Option<Citations>)> {
    if !mixed_formats::applies(old, new) {
        return compare_blocks(old, new, options, known);
    }
    let keeps_running = options.is_fitted && [old, new].into_iter().all(mixed_formats::is_paged);
    let shared = [Shared::of(old, keeps_running), Shared::of(new, keeps_running)];
    let (mut comparison, _) = compare_blocks(&shared[OLD].doc, &shared[NEW].doc, options, None)?;
    mixed_formats::restore(&mut comparison, [old, new], &shared, keeps_running);
    Ok((comparison, None))
}

fn compare_blocks(
    old: &Doc,
    new: &Doc,
    options: &CompareOptions,
    known: Known,
) -> Result<(Comparison, Option<Citations>)> {
    let differ = Differ::new(Algorithm::Patience, &options.equivalence)?;
    let words_only = mixed_formats::applies(old, new);
    let wordless = |doc| if words_only { mixed_formats::wordless(doc) } else { Vec::new() };
    let rules = Rules::between(old, new, options);
    let flats = [Flat::new(old, rules, wordless(old)), Flat::new(new, rules, wordless(new))];
    let mut blocks = Excerpts::of_blocks(&flats, &options.equivalence);
    blocks.rows_can_split = words_only;
    blocks.is_for_merge = known.is_some();
    let known = known.unwrap_or_default();
    blocks.splits_pass_empty = options.in_editor;

    // Surest first.
    let mut links = Links::new(&blocks);
    pairs::identical(&blocks, &mut links);
    let link_known =
        |links: &mut Links| known.iter().for_each(|&[old, new]| links.replace(links::single(old, new), false));
    link_known(&mut links);
    pairs::similar(&mut blocks, &mut links);
    if !links.are_all_in_place() {
        let mut is_sure = rows::link_by_key(&flats, &mut links);
        link_known(&mut links);
        known.iter().for_each(|&[old, _]| is_sure[old] = true);
        splits::absorb_neighbours(&mut blocks, &mut links);
        splits::find_parts(&mut blocks, &mut links);
        let doubtful = moves::separate(&mut blocks, &mut links, &is_sure, options.detect_moves);
        gaps::fill(&mut blocks, &mut links, &doubtful);
        moves::take_neighbours_along(&mut blocks, &mut links);
        splits::absorb_neighbours(&mut blocks, &mut links);
        splits::shift_breaks(&mut blocks, &mut links);
        facing::pair(&flats, &mut blocks, &mut links, &doubtful);
        dividers::follow_heads([old, new], &mut links);
    }
    // On a print, a block of one word that changed is one finding too.
    if options.in_editor || options.is_fitted {
        facing::pair_short(&flats, &mut links);
    }

    let links = links.in_new_order();
    let columns = Columns::new([old, new], links.iter().map(|link| per_side(|side| link.spans[side].start)));
    let mut editor = Editor::new(&flats, &columns, differ, words_only);
    let mut changes: Vec<_> = links.iter().map(|link| editor.of_link(link, &[])).gather();
    let mut styles = Styles::new(&flats);
    let mut moves = Vec::new();
    if options.detect_moves {
        moves = sentences::moved(&flats, &mut blocks, &links, &mut changes, &mut editor, &mut styles);
    }

    let frames = Frames::new([old, new], &columns, rules);
    let mut matches = report::matches(&flats, &mut styles, &frames, &links, &changes, &mut moves);
    if !blocks.is_for_merge {
        about::classify(old, new, &mut matches, &mut moves);
    }
    let (references, citations) = references::follow(old, new, &matches, &moves);
    let comparison = Comparison {
        references,
        summary: report::summary(&matches, &moves),
        warnings: style::left_out(old, new).into_iter().gather(),
        approximate: editor.approximate() || blocks.approximate(),
        matches,
        moves,
    };
    Ok((comparison, citations))
}
