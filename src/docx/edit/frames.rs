//! Where a new or moved paragraph goes, and the style, list and label that it takes from its neighbours.

use super::blocks::Editor;
use super::compose::{Treatment, like, run_at};
use super::places::Located;
use crate::changes::label_shape;
use crate::document::{Block, BlockKind, Doc};
use crate::docx::xml::Element;
use crate::span::{NEW, OLD, Span};

/// How far a paragraph looks for one of its kind, in blocks.
const REACH: usize = 1000;
const BULLET: &str = "•";

/// Its label, or a bullet for an item with none.
fn marker(block: &Block) -> &str {
    block.label.as_deref().unwrap_or(if block.kind == BlockKind::Item { BULLET } else { "" })
}

/// What is typed before a paragraph's body.
fn typed_frame(block: &Block, source: Located) -> Span {
    Span::new(source.span.start, block.body_start.max(source.span.start))
}

/// The indexes around one, the nearest first.
pub(super) fn around(index: usize, doc: &Doc) -> impl Iterator<Item = usize> + Clone {
    let count = doc.blocks.len();
    (1..REACH.min(count)).flat_map(move |step| [index.wrapping_sub(step), index + step]).filter(move |&at| at < count)
}

impl<'a> Editor<'a> {
    /// The nearest old paragraph that stays and is of a revised block's kind, or else a plain one.
    pub(super) fn model(&self, index: usize) -> Option<Located<'a>> {
        self.model_of_kind(index).or_else(|| {
            let plain =
                |at: usize| self.partners[at].map(|own| own.block).filter(|own| own.kind == BlockKind::Paragraph);
            around(index, self.docs[NEW]).find_map(|at| self.places.paragraph(plain(at)?))
        })
    }

    fn model_of_kind(&self, index: usize) -> Option<Located<'a>> {
        let (doc, own) = (self.docs[NEW], self.docs[NEW].block(index));
        let (shape, is_heading) = (label_shape(marker(own)), own.kind == BlockKind::Heading);
        // In a file's own text only a label tells a new heading.
        let is_like =
            |other: &Block| (other.kind == BlockKind::Heading) == is_heading || (self.is_own && !shape.is_empty());
        let alike =
            around(index, doc).filter(|&at| is_like(doc.block(at)) && label_shape(marker(doc.block(at))) == shape);
        let is_level = |&at: &usize| doc.block(at).level == own.level || (shape.is_empty() && !is_heading);
        alike.clone().filter(is_level).chain(alike).find_map(|at| self.places.paragraph(self.partners[at]?.block))
    }

    /// Starts a paragraph like `model` for a revised block. Its label is typed unless Word gives it one.
    pub(super) fn start_paragraph(&mut self, index: usize, model: Option<Located<'a>>) {
        self.properties = model.map(|model| like(model.paragraph.element));
        let label = marker(self.docs[NEW].block(index));
        if label.is_empty() || model.is_some_and(|model| model.paragraph.marker.is_some()) {
            return;
        }
        let has_tab =
            model.and_then(|own| own.paragraph.text.trim_start().matches(char::is_whitespace).next()) == Some("\t");
        let words = std::mem::replace(&mut self.composer.model, model.and_then(|model| run_at(model, 0)));
        self.composer.add(&[label, if has_tab { "\t" } else { " " }].concat());
        self.composer.model = words;
    }

    /// After a split of `source`. Gives the words without a label that Word will give them.
    pub(super) fn continue_paragraph<'w>(
        &mut self,
        block: Option<usize>,
        source: Option<Located<'a>>,
        words: &'w str,
    ) -> &'w str {
        let own = source.and_then(|source| source.paragraph.marker.as_ref()).map(|own| label_shape(&own.text));
        let Some(index) = block else {
            let listed = words.split_once(' ').filter(|(first, _)| own == Some(label_shape(first)));
            return listed.map_or(words, |(_, rest)| rest);
        };
        let doc = self.docs[NEW];
        let is_alike = label_shape(marker(doc.block(index))) == label_shape(marker(doc.block(index - 1)));
        self.start_paragraph(index, source.filter(|_| is_alike).or_else(|| self.model(index)));
        words
    }

    /// Writes what an old block has before its body, as the revised block at `index` has it.
    pub(super) fn relabel(&mut self, old: &Block, source: Located<'a>, index: usize, has_moved: bool) {
        let (new, frame) = (self.docs[NEW].block(index), typed_frame(old, source));
        let letters = |label: &str| label.replace(|next: char| !next.is_alphanumeric(), "");
        let replace = |words| Treatment::Replace { words, drops_notes: false, drops_pictures: false };
        let is_numbered =
            |own: &Located| own.paragraph.label().is_some_and(|label| label_shape(label) == label_shape(marker(new)));
        let typed = old
            .label
            .as_ref()
            .and_then(|label| Some(Span::whole(label).shifted(frame.start + self.docs[OLD].text[frame].find(label)?)));
        match (typed, new.label.as_deref()) {
            // A typed label changes: `(a)` becomes `(b)`.
            (Some(typed), Some(label))
                if letters(label) != letters(marker(old)) || (self.is_own && label != marker(old)) =>
            {
                self.copy(&[source], Span::new(frame.start, typed.start), Treatment::Keep);
                self.copy(&[source], typed, replace(label));
                return self.copy(&[source], Span::new(typed.end, frame.end), Treatment::Keep);
            }
            // A typed label goes: `(a) Pay` becomes `Pay`.
            (Some(_), None) if self.is_own && new.frame().is_empty() => {
                return self.copy(&[source], frame, replace(""));
            }
            // Word gives a note its number.
            _ if old.kind == BlockKind::Note => {}
            // A paragraph in no list gains a label: `Pay` becomes `(a) Pay`.
            (None, Some(_)) if source.paragraph.marker.is_none() => {
                self.start_paragraph(index, self.model_of_kind(index).filter(is_numbered).or(Some(source)));
            }
            // An item moves, or changes its level as from `1.2` to `(a)`, and joins the list that it is now in.
            (None, Some(_)) if has_moved || !is_numbered(&source) => {
                let model = self.model_of_kind(index).filter(is_numbered);
                self.properties = Some(like(model.unwrap_or(source).paragraph.element));
            }
            _ => {}
        }
        self.copy(&[source], frame, Treatment::Keep);
    }

    /// The list that a revised block's elements go at the end of. After a cell or a text box that is the body's, unless
    /// the block is like what is there.
    pub(super) fn place(&mut self, index: usize) -> &mut Vec<Element> {
        let at = |index: usize| {
            let block = self.partners[index]?.block;
            let paragraph =
                self.places.paragraph(block).map(|own| (own.paragraph.element, std::ptr::eq(own.container, self.body)));
            paragraph.or_else(|| Some((self.places.row(block)?.table.element, true))).map(|own| (own.0, own.1, index))
        };
        let (doc, before) = (self.docs[NEW], (0..index).rev().find_map(at));
        let after = (index..doc.blocks.len()).find_map(at);
        let goes_on = |at: usize| !marker(doc.block(at)).is_empty() && !marker(doc.block(index)).is_empty();
        match (before, after) {
            (Some((last, is_outer, at)), _) if is_outer || goes_on(at) || after.is_some_and(|next| !next.1) => {
                &mut self.composer.swaps.of(last).after
            }
            (_, Some((next, ..))) => &mut self.composer.swaps.of(next).before,
            _ => {
                let last = self.body.element.elements().rfind(|child| !child.is("w:sectPr"));
                &mut self.composer.swaps.of(last.unwrap_or(self.body.element)).after
            }
        }
    }
}
