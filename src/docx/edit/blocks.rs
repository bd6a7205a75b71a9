//! Applies a change set to a file's paragraphs, passage by passage.

use super::compose::{Composer, Treatment, run_at, usual_run};
use super::places::{Located, Places};

use super::swaps::Swaps;
use crate::changes::{ChangeSet, Passage, Piece, RevisionKind, is_aside};
use crate::compare::Column;
use crate::document::{Block, BlockKind, Doc};
use crate::docx::elements::OBJECT;
use crate::docx::read::Walked;
use crate::docx::walk::Container;
use crate::docx::xml::Element;
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Change, NEW, OLD, Side, Span, per_side};
use crate::text::char_start;
use std::ops::Range;

/// A stretch of the old text, and what the revised one has for it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub spans: Change,
    /// The revised words are written, and not the old.
    pub is_taken: bool,
    /// It is of a moved sentence, at the end on this side.
    pub moved: Option<Side>,
}

/// The old block that a revised one is a version of.
#[derive(Clone, Copy)]
pub(super) struct Partner<'a> {
    pub block: &'a Block,
    pub columns: &'a [Column],
}

pub(super) struct Editor<'a> {
    pub docs: [&'a Doc; 2],
    changes: &'a ChangeSet,
    pub body: &'a Container<'a>,
    pub places: Places<'a>,
    pub composer: Composer<'a>,
    /// For each revised block that stays in the body where it was.
    pub partners: Vec<Option<Partner<'a>>>,
    /// The revised text has the form of the file's own, so its spacing counts and it can show all that the file has.
    pub is_own: bool,
    /// It has objects, but fewer than the file: some were taken out on purpose.
    pub drops_objects: bool,
    /// What is in the revised text, but is none of its words.
    pub syntax: &'a [Span],
    /// The ends of new comments that are still to come, last first, with their places in the revised text.
    pub anchors: Vec<(usize, Element)>,
    /// The old paragraph that the present one is made from, and what gives it its properties.
    pub source: Option<Located<'a>>,
    pub properties: Option<Element>,
    /// While a new or a moved block is written, its paragraphs, which have no place yet.
    pub unplaced: Option<Vec<Element>>,
}

impl<'a> Editor<'a> {
    pub(super) fn new(
        walked: &'a Walked<'a>,
        docs: [&'a Doc; 2],
        changes: &'a ChangeSet,
        syntax: &'a [Span],
        mut anchors: Vec<(usize, Element)>,
    ) -> Self {
        anchors.order_by(|anchor| anchor.0);
        anchors.reverse();
        let mut partners = vec![None; docs[NEW].blocks.len()];
        for passage in changes.passages.iter().filter(|own| own.is_in_place()) {
            let old = passage.blocks[OLD].clone().chain(std::iter::repeat(passage.blocks[OLD].end - 1));
            for (block, new) in old.map(|old| docs[OLD].block(old)).zip(passage.blocks[NEW].clone()) {
                partners[new] = (!is_aside(block)).then_some(Partner { block, columns: &passage.cells });
            }
        }
        let (is_own, [had, has]) =
            (docs[OLD].format == docs[NEW].format, docs.map(|doc| doc.text.matches(OBJECT).count()));
        Self {
            docs,
            changes,
            body: &walked.stories.body,
            places: Places::of(&walked.stories),
            composer: Composer::default(),
            partners,
            is_own,
            drops_objects: (1..had).contains(&has),
            syntax: if is_own { &[] } else { syntax },
            anchors,
            source: None,
            properties: None,
            unplaced: None,
        }
    }

    pub(super) fn edit(mut self) -> Swaps<'a> {
        let (changes, rewritten) = (self.changes, self.rewritten_asides());
        // What is in moved text is there at both ends of the move.
        for passage in changes.passages.iter().filter(|own| own.moved.is_none_or(|end| end.side == NEW)) {
            let [old, new] = passage.blocks.clone();
            match passage.revision.map(|own| changes.revisions[own].kind) {
                Some(RevisionKind::Deletion) => old
                    .filter(|&block| rewritten.iter().all(|pair| pair[OLD] != block))
                    .for_each(|block| self.delete(self.docs[OLD].block(block))),
                Some(RevisionKind::Insertion) => new.for_each(|block| {
                    let Some(&pair) = rewritten.iter().find(|pair| pair[NEW] == block) else {
                        return self.insert(block);
                    };
                    let spans = Change::of(|side| self.docs[side].block(pair[side]).body());
                    self.rewrite(pair.map(|at| at..at + 1), passage, &[Step { spans, is_taken: true, moved: None }]);
                }),
                _ if old.is_empty() || new.is_empty() => {}
                _ if old.len() == new.len() && old.len() > 1 => {
                    for blocks in old.zip(new).map(<[usize; 2]>::from) {
                        let spans = Change::of(|side| self.docs[side].block(blocks[side]).span);
                        self.rewrite(
                            blocks.map(|at| at..at + 1),
                            passage,
                            &[Step { spans, is_taken: false, moved: None }],
                        );
                    }
                }
                _ => self.rewrite([old, new], passage, &self.steps(passage)),
            }
        }
        for repeat in &self.places.repeats {
            let Some(span) = repeat.in_doc.get() else { continue };
            let original = self.places.paragraphs(span).iter().find(|own| own.paragraph.in_doc.get() == Some(span));
            let swaps = &mut self.composer.swaps;
            swaps.of(repeat.element).instead = original.and_then(|own| swaps.of(own.paragraph.element).instead.clone());
        }
        self.composer.swaps
    }

    /// The old and the revised block of each note, header or footer that kept none of its words.
    fn rewritten_asides(&self) -> Vec<[usize; 2]> {
        let [mut gone, came] = per_side(|side| {
            let alone = self.changes.passages.iter().filter(|own| own.blocks[side.other()].is_empty());
            let blocks = alone.flat_map(|own| own.blocks[side].clone());
            blocks.filter(|&at| is_aside(self.docs[side].block(at))).gather()
        });
        let pair = |new: usize| {
            let [old_doc, own] = [self.docs[OLD], self.docs[NEW]];
            let is_like = |old: &Block| old.kind == own.block(new).kind && old.label == own.block(new).label;
            Some([gone.remove(gone.iter().position(|&old| is_like(old_doc.block(old)))?), new])
        };
        came.into_iter().filter_map(pair).gather()
    }

    fn steps(&self, passage: &Passage) -> Vec<Step> {
        let pieces = passage.pieces.iter().filter(|piece| piece.filler.is_none());
        let step = |piece: &Piece| {
            let [old, new] = per_side(|side| &self.docs[side].text[piece.spans.on(side)]);
            let is_taken = match piece.revision.map(|own| self.changes.revisions[own].kind) {
                None => false,
                Some(RevisionKind::Spacing | RevisionKind::Restyling) => self.is_own,
                Some(_) => true,
            };
            Step { spans: piece.spans, is_taken: is_taken && old != new, moved: piece.moved.map(|end| end.side) }
        };
        pieces.map(step).gather()
    }

    fn delete(&mut self, block: &Block) {
        if let Some(row) = self.places.row(block) {
            self.composer.swaps.instead(row.row.element);
        }
        let Some(source) = self.places.paragraph(block) else { return };
        let style = source.paragraph.element.child("w:pPr").and_then(|own| own.child_val("w:pStyle"));
        let is_generated = !self.is_own && style.is_some_and(|style| style.starts_with("TOC"));
        let has_running = self.docs[NEW].blocks.last().is_some_and(|last| last.kind == BlockKind::Running);
        if is_generated || block.kind == BlockKind::Note || (block.kind == BlockKind::Running && !has_running) {
            return;
        }
        self.composer.reset();
        let treatment = Treatment::Replace { words: "", drops_notes: true, drops_pictures: self.drops_objects };
        self.composer.copy(source, source.span, treatment);
        let rest = self.composer.finish(Some(source.paragraph.element));
        let rest = self.composer.has_object.then_some(rest);
        self.composer.swaps.instead(source.paragraph.element).push_all(rest);
    }

    fn insert(&mut self, index: usize) {
        let block = self.docs[NEW].block(index);
        let [old, _] = self.docs;
        let mut running = old.blocks.iter().rev().take_while(|own| own.kind == BlockKind::Running);
        let is_running = running.any(|own| old.text[own.span] == self.docs[NEW].text[block.span]);
        if block.kind == BlockKind::Row {
            self.insert_row(index);
        } else if block.kind != BlockKind::Note && (!is_running || (self.is_own && !is_aside(block))) {
            let line = (block.kind == BlockKind::Running).then(|| self.running_beside(index)).flatten();
            self.composer.reset();
            let model = line.map(|line| line.0).or_else(|| self.model(index));
            self.start_paragraph(index, model);
            self.composer.model = model.and_then(usual_run);
            let mut paragraphs = self.new_paragraphs(block.body(), false);
            match line {
                Some((line, is_after)) => {
                    let swap = self.composer.swaps.of(line.paragraph.element);
                    if is_after { &mut swap.after } else { &mut swap.before }.append(&mut paragraphs);
                }
                None => self.place(index).append(&mut paragraphs),
            }
        }
    }

    /// The old line of a header or a footer that a new one goes beside, and whether it goes after that.
    fn running_beside(&self, index: usize) -> Option<(Located<'a>, bool)> {
        let lines = self.changes.passages.iter().filter(|own| !own.blocks[OLD].is_empty());
        let lines = lines.filter(|own| self.docs[OLD].block(own.blocks[OLD].end - 1).kind == BlockKind::Running);
        let before = lines.clone().rfind(|own| own.placed(NEW).is_some_and(|new| new < index));
        let first = self.docs[OLD].blocks.iter().find(|own| own.kind == BlockKind::Running);
        let line = before.map(|own| self.docs[OLD].block(own.blocks[OLD].end - 1)).or(first)?;
        Some((self.places.paragraph(line)?, before.is_some()))
    }

    fn rewrite(&mut self, [old, new]: [Range<usize>; 2], passage: &Passage, steps: &[Step]) {
        let ([first, last], revised) = ([old.start, old.end - 1].map(|at| self.docs[OLD].block(at)), self.docs[NEW]);
        let (row, source) = (self.places.row(first), self.places.paragraph(first));
        let has_moved = passage.moved.is_some() && !is_aside(first);
        let has_anchor = self.anchors.last().is_some_and(|next| next.0 <= revised.block(new.end - 1).span.end);
        let is_relabelled = first.label != revised.block(new.start).label;
        if has_moved || has_anchor || is_relabelled || steps.iter().any(|step| step.is_taken || step.moved.is_some()) {
            let mut sources = self.places.paragraphs(first.span.cover(last.span)).to_vec();
            sources.retain(|own| row.is_some() || !own.paragraph.is_blank());
            sources.push_all(source.filter(|_| sources.is_empty()));
            let Some(&start) = sources.first() else { return };
            sources.iter().for_each(|own| _ = self.composer.swaps.instead(own.paragraph.element));
            self.composer.reset();
            self.unplaced = (has_moved && row.is_none()).then(Vec::new);
            self.enter(start);
            let mut steps = steps.to_vec();
            if row.is_none() {
                self.relabel(first, start, new.start, has_moved);
                let body = Span::new(first.body_start.max(start.span.start), usize::MAX);
                for Step { spans, is_taken, .. } in steps.iter_mut().filter(|step| step.moved != Some(NEW)) {
                    // The label has been written. Cut it from both sides alike, or the ends of comments would shift.
                    let cut =
                        if *is_taken { 0 } else { body.start.saturating_sub(spans.old.start).min(spans.new.len()) };
                    spans.new.start = char_start(&revised.text, spans.new.start + cut);
                    spans.old = spans.old.within(body);
                }
                self.composer.model = run_at(start, body.start);
            }
            let mut shown = new.clone().flat_map(|index| self.words_of(index, &passage.cells)).gather();
            // Text of another format has a note's number among its words.
            if let Some((words, _)) = shown.first_mut().filter(|_| first.kind == BlockKind::Note) {
                let frame = &self.docs[OLD].text[first.frame()];
                words.start += if revised.text[*words].starts_with(frame) { frame.len() } else { 0 };
            }
            self.follow(&steps, &sources, &shown, row.is_some());
            self.unplaced.take().into_iter().flatten().for_each(|own| self.place(new.start).push(own));
        }
        if let Some(row) = row {
            self.rearrange_row(row, new.start, &passage.cells, has_moved);
        }
    }

    /// Where a revised block has words that go into the old one, each with the block if they start a paragraph.
    fn words_of(&self, index: usize, columns: &[Column]) -> Vec<(Span, Option<usize>)> {
        let block = self.docs[NEW].block(index);
        if block.cells.is_empty() {
            return vec![(block.body(), Some(index))];
        }
        let is_paired = |cell: &usize| !columns.contains(&[None, Some(*cell)]);
        let cells = (0..block.cells.len()).filter(is_paired).map(|cell| (block.cells[cell], None));
        let label = block.label.as_ref().map(|label| (Span::whole(label).shifted(block.span.start), None));
        label.into_iter().chain(cells).gather()
    }
}
