//! Makes a passage of one match, and the revisions that it holds.

use super::conditions::{Condition, SPACING};
use super::delimiters::keep_paired;
use super::model::{ChangeSet, Filler, Passage, Piece, RevisionKind, one_sided};
use super::rows::{Row, Shape, by_column};
use super::sentences::Sentences;
use super::source::Version;
use super::wording::Wording;
use crate::compare::{Columns, Comparison, Match, MatchKind};
use crate::document::{Block, BlockKind, Format, closing_line};
use crate::lists::{Gather, PushAll};
use crate::span::{Change, NEW, OLD, Side, Slice, Span, on_either, per_side};
use crate::text::{simd, trimmed};
use std::rc::Rc;

/// A passage in the making. A row has no pieces until its table is laid out.
#[derive(Clone)]
pub(super) struct Draft {
    pub passage: Passage,
    pub row: Option<Rc<Row>>,
}

pub(super) struct Cutter<'a> {
    pub set: ChangeSet,
    pub versions: &'a [Version<'a>; 2],
    pub columns: Columns,
    sentences: Sentences<'a>,
}

impl<'a> Cutter<'a> {
    pub(super) fn new(versions: &'a [Version<'a>; 2], comparison: &'a Comparison) -> Self {
        let paired = comparison.matches.iter().filter(|found| found.is_paired());
        let columns =
            Columns::new(per_side(|side| versions[side].doc), paired.map(|found| [found.old.start, found.new.start]));
        Self { set: ChangeSet::default(), versions, columns, sentences: Sentences::new(versions, &comparison.moves) }
    }

    /// A block that only `side` has. `at` is where it stands in the other. One that `is_left_out` was not compared.
    pub(super) fn alone(&mut self, side: Side, index: usize, at: usize, is_left_out: bool) -> Draft {
        let (doc, set) = (self.versions[side].doc, &mut self.set);
        let block = doc.block(index);
        let blocks = per_side(|own| if own == side { index..index + 1 } else { 0..0 });
        let kind = if side == OLD { RevisionKind::Deletion } else { RevisionKind::Insertion };
        let (whole, body) = (one_sided(side, block.span, at), one_sided(side, block.body(), at));
        let add = |set: &mut ChangeSet| if is_left_out { SPACING } else { set.add(kind, whole) };

        let mut pieces = Vec::new();
        let (owner, when, row) = if let Some((owner, when)) = self.sentences.cut_out(set, [body; 2], &add, &mut pieces)
        {
            // A block that holds nothing but moved sentences comes and goes with them.
            let frame = block.frame();
            if !frame.is_empty() {
                pieces.insert(0, Piece::alone(side, frame, at, owner, Condition::ALWAYS));
            }
            let sources = per_side(|own| self.versions[own].source(blocks[own].clone()));
            let wording = Wording {
                sources,
                regrouping: None,
                restyling: None,
                spacing: SPACING,
                keeps_indents: false,
                parts_spacing: false,
            };
            pieces = keep_paired(pieces, &wording, &[], &mut set.conditions);
            (owner, when, None)
        } else {
            let owner = add(set);
            let row = Shape::of(doc, index).map(|shape| Rc::new(Row::alone(&shape, side, at, owner)));
            pieces.push_all(row.is_none().then(|| Piece::new(whole, Some(owner))));
            (owner, Condition::chooses(owner, side), row)
        };
        let revision = Some(owner).filter(|&owner| set.revisions.get(owner).is_none_or(|own| own.kind == kind));
        Draft { passage: Passage { revision, when, ..Passage::new(blocks, pieces) }, row }
    }

    pub(super) fn paired(&mut self, found: &Match) -> Draft {
        let (versions, blocks) = (self.versions, [found.old.clone(), found.new.clone()]);
        let whole = Change::of(|side| versions[side].extent(&blocks[side]));
        let first = per_side(|side| versions[side].doc.block(blocks[side].start));
        let is_regrouped = found.old.len() != found.new.len();
        // A divider, or a row of empty cells, reads the same though one column went and another came.
        let is_table = || first[NEW].table.is_some() || first[NEW].kind == BlockKind::Markup;
        let is_recut = self.columns.have_changed() && is_table();
        let is_same = found.changes.is_empty() && !(is_regrouped || found.renumbered || found.restyled || is_recut);
        if is_same && simd::is_same(&versions[OLD].doc.text[whole.old], &versions[NEW].doc.text[whole.new]) {
            return Draft { passage: Passage::new(blocks, vec![Piece::new(whole, None)]), row: None };
        }

        let frames = Change::of(|side| first[side].frame());
        let regrouped = if found.kind == MatchKind::Split { RevisionKind::Split } else { RevisionKind::Join };
        let regrouping = is_regrouped.then(|| self.set.add(regrouped, whole));
        let is_renumbered = first[OLD].label != first[NEW].label && (found.renumbered || is_regrouped);
        let renumbering = is_renumbered.then(|| self.set.add(RevisionKind::Renumbering, frames));
        let is_reframed = found.is_reframed(versions[NEW].doc);
        let restyled_words = found.restylings.iter().copied().reduce(Change::cover).filter(|_| !is_reframed);
        let restyling = found.restyled.then(|| self.set.add(RevisionKind::Restyling, restyled_words.unwrap_or(whole)));
        let is_row_on_one_side = first[OLD].cells.is_empty() != first[NEW].cells.is_empty();
        let wording = Wording {
            sources: per_side(|side| versions[side].source(blocks[side].clone())),
            regrouping,
            restyling,
            spacing: restyling
                .filter(|_| is_row_on_one_side && versions[NEW].doc.format != Format::Docx)
                .unwrap_or(SPACING),
            keeps_indents: first.iter().any(|block| matches!(block.kind, BlockKind::Code | BlockKind::Markup)),
            parts_spacing: versions.iter().any(|version| version.doc.format == Format::Docx),
        };
        let edits: Vec<_> = found.changes.iter().map(|edit| edit.change).gather();
        let mut passage =
            Passage { indent: wording.restyling.filter(|_| is_reframed), ..Passage::new(blocks, Vec::new()) };
        let row = self.row(&mut passage, &wording, &edits, renumbering).map(Rc::new);
        if row.is_none() {
            // The line end after a fence stays with the code, where adding a language to the fence can't take it along.
            let is_code = first.iter().all(|block| block.kind == BlockKind::Code);
            let frames = Change::of(|side| {
                if is_code {
                    trimmed(wording.sources[side].text, frames.on(side)).cover(Span::at(frames.on(side).start))
                } else {
                    frames.on(side)
                }
            });
            let mut pieces = frame(&wording, frames, first, renumbering);
            pieces.reserve(2 * edits.len() + 1);
            let ending =
                ending(&wording, versions, per_side(|side| versions[side].doc.block(passage.blocks[side].end - 1)));
            let bodies = Change::of(|side| Span::new(frames.on(side).end, ending.on(side).start));
            let mut cut_edit = |words, edit, pieces: &mut Vec<Piece>| {
                let add = |set: &mut ChangeSet| set.add(RevisionKind::Edit, edit);
                if self.sentences.cut_out(&mut self.set, [words, edit], &add, pieces).is_none() {
                    Piece::new(edit, Some(add(&mut self.set))).append_to(pieces);
                }
            };
            wording.cut(bodies, &edits, &mut cut_edit, &mut pieces);
            wording.piece(ending, wording.restyling.or(regrouping)).append_to(&mut pieces);
            if let (Some(regrouping), Some(restyling)) = (regrouping, passage.indent) {
                pieces = self.with_later_frames(&pieces, &passage, [regrouping, restyling]);
            }
            let pipes = self.pipes(&passage, whole);
            passage.pieces = keep_paired(pieces, &wording, &pipes, &mut self.set.conditions);
        }
        Draft { passage, row }
    }

    /// Cuts the frames of a split's later parts out of its seams. They stand only while the parts do, and go with the
    /// restyling: without it, each part is framed as the whole was. A label stays with the split.
    #[inline(never)]
    fn with_later_frames(
        &mut self,
        pieces: &[Piece],
        passage: &Passage,
        [regrouping, restyling]: [usize; 2],
    ) -> Vec<Piece> {
        let side = if passage.blocks[OLD].len() > 1 { OLD } else { NEW };
        let whole = self.versions[side.other()].doc.block(passage.blocks[side.other()].start);
        let mut parts = self.versions[side].doc.blocks[passage.blocks[side].clone()].slice(1..);
        let (mut result, is_parted) = (Vec::new(), Condition::chooses(regrouping, side));
        for &piece in pieces {
            let (own, at) = (piece.spans.on(side), piece.spans.on(side.other()).end);
            parts = &parts[parts.partition_point(|part| part.span.start <= own.start)..];
            let is_seam = piece.revision == Some(regrouping) && whole.label.is_none();
            let Some(part) = parts.first().filter(|part| is_seam && part.label.is_none() && part.body_start <= own.end)
            else {
                result.push(piece);
                continue;
            };
            let gap =
                Change::of(|its| if its == side { Span::new(own.start, part.span.start) } else { piece.spans.on(its) });
            Piece { spans: gap, ..piece }.append_to(&mut result);
            let frame = one_sided(side, part.frame(), at);
            let is_as_whole = self.set.conditions.all([is_parted, Condition::chooses(restyling, side.other())]);
            let copy = Filler::Copy(side.other(), whole.frame());
            Piece::filler(copy, [frame.old.start, frame.new.start], is_as_whole).append_to(&mut result);
            Piece { when: is_parted, ..Piece::new(frame, Some(restyling)) }.append_to(&mut result);
            Piece { spans: one_sided(side, Span::new(part.body_start, own.end), at), ..piece }.append_to(&mut result);
        }
        result
    }

    /// If only one side is a row: the edges of its cells, and any pipes that the other has as text.
    fn pipes(&self, passage: &Passage, whole: Change) -> Vec<(Side, Span)> {
        let docs = per_side(|side| self.versions[side].doc);
        let (row, shape) = match per_side(|side| Shape::of(docs[side], passage.blocks[side].start)) {
            [Some(shape), None] => (OLD, shape),
            [None, Some(shape)] => (NEW, shape),
            _ => return Vec::new(),
        };
        let other = whole.on(row.other());
        let written = docs[row.other()].text[other].match_indices('|').map(|(at, _)| other.start + at);
        let mut pipes = shape.pipes().map(|pipe| (row, pipe)).gather();
        pipes.push_all(written.map(|at| (row.other(), Span::new(at, at + 1))));
        pipes
    }

    /// None unless both sides are one row, or both a divider.
    #[inline(never)]
    fn row(
        &mut self,
        passage: &mut Passage,
        wording: &Wording,
        edits: &[Change],
        renumbering: Option<usize>,
    ) -> Option<Row> {
        let docs = per_side(|side| self.versions[side].doc);
        let indexes = per_side(|side| passage.blocks[side].start);
        let shapes = [Shape::of(docs[OLD], indexes[OLD])?, Shape::of(docs[NEW], indexes[NEW])?];
        let is_divider = shapes[OLD].is_divider;
        if shapes[NEW].is_divider != is_divider || passage.blocks.iter().any(|blocks| blocks.len() > 1) {
            return None;
        }
        // A divider has the columns of the head above it.
        let rows = per_side(|side| docs[side].block(indexes[side] - usize::from(is_divider)));
        if on_either(|side| rows[side].cells.len() != shapes[side].cells.len()) {
            return None;
        }
        let columns = self.columns.of_rows(rows);
        if is_divider {
            let edits: Vec<_> = edits.iter().map(|&edit| self.set.add(RevisionKind::Edit, edit)).gather();
            return Some(Row::divider(wording, &shapes, &columns, edits));
        }
        let edits = by_column(per_side(|side| docs[side].text.as_str()), &shapes, &columns, edits)?;
        let lead = frame(wording, Change::of(|side| shapes[side].lead()), rows, renumbering);
        let row = Row::paired(&mut self.set, wording, &shapes, &columns, &edits, lead);
        passage.cells = columns.into_owned();
        Some(row)
    }
}

/// The markup before a label is the block's style, and what follows it goes with the number.
fn frame(wording: &Wording, frames: Change, blocks: [&Block; 2], renumbering: Option<usize>) -> Vec<Piece> {
    let label_start = |side: Side| {
        let first = blocks[side].label.as_ref()?.chars().next()?;
        Some(frames.on(side).start + wording.sources[side].text[frames.on(side)].find(first)?)
    };
    let starts = label_start(OLD).zip(label_start(NEW)).map_or([frames.old.start, frames.new.start], Into::into);
    let style = wording.restyling.or(wording.regrouping);
    let mut pieces = Vec::new();
    wording.piece(Change::of(|side| Span::new(frames.on(side).start, starts[side])), style).append_to(&mut pieces);
    let labels = Change::of(|side| Span::new(starts[side], frames.on(side).end));
    wording.piece(labels, renumbering.or(style)).append_to(&mut pieces);
    pieces
}

/// A closing fence, or a heading's underline. It must go the way of the frame, so no edit may take it along.
fn ending(wording: &Wording, versions: &[Version; 2], blocks: [&Block; 2]) -> Change {
    let is_code = per_side(|side| blocks[side].kind == BlockKind::Code);
    Change::of(|side| {
        let (source, Span { start, end }) = (&wording.sources[side], blocks[side].body());
        let is_closing = is_code[side]
            || closing_line(source.text, blocks[side], versions[side].doc.format == Format::Markdown).is_some();
        match source.markup_ending(end).filter(|_| is_closing) {
            Some(closing) if is_code == [true; 2] => closing,
            Some(closing) => Span::new(start + source.text[Span::new(start, closing.start)].trim_end().len(), end),
            None => Span::at(end),
        }
    })
}
