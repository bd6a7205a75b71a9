//! Joins the pieces that some decisions leave. js/revisions does the same from the same data, for want of an engine.

use super::conditions::Condition;
use super::gaps::{Spacing, gap};
use super::model::{ChangeSet, Passage, Piece, Role};
use super::numbers::Rewritten;
use crate::document::Doc;
use crate::span::{NEW, OLD, SIDES, Side, Span, on_both, overlapping, per_side};

/// `is_kept` has an entry for each revision.
pub(super) fn write(set: &ChangeSet, docs: [&Doc; 2], mut is_kept: Vec<bool>, is_mending: bool) -> String {
    for consequence in set.consequences.iter().filter(|_| is_mending) {
        is_kept[consequence.revision] = is_kept[consequence.cause];
    }
    let holds = set.conditions.decided(is_kept, is_mending);
    let rewrites = if is_mending { set.numbers.all_rewritten(&holds) } else { Default::default() };
    let mut writer = Writer { docs, text: String::new(), rewrites: &rewrites, last_rewrite: None, openers: Vec::new() };
    let layout = Spacing::of(docs, if holds(Condition::SPACING_KEPT) { NEW } else { OLD });
    let mut last = None;
    for passage in set.passages.iter().filter(|passage| holds(passage.when)) {
        writer.text.push_str(&gap(docs, last, Some(passage), layout, &holds));
        writer.passage(passage, &holds);
        last = Some(passage);
    }
    writer.text + &gap(docs, last, None, layout, &holds)
}

struct Writer<'a> {
    docs: [&'a Doc; 2],
    text: String,
    /// For each side, in order.
    rewrites: &'a [Vec<Rewritten>; 2],
    last_rewrite: Option<usize>,
    /// Delimiters that wait for a word to touch.
    openers: Vec<&'a str>,
}

impl<'a> Writer<'a> {
    fn passage(&mut self, passage: &Passage, holds: &dyn Fn(Condition) -> bool) {
        for piece in passage.pieces.iter().filter(|piece| holds(piece.when)) {
            let side = if holds(piece.is_new) { NEW } else { OLD };
            let text = piece.filler.map_or(&self.docs[side].text[piece.spans.on(side)], |own| own.text(self.docs));
            match piece.role {
                Role::Text if piece.filler.is_some() => self.push(text),
                Role::Text => self.copy(piece, side),
                Role::Opens => self.openers.push(text),
                // A pair with nothing left inside goes too.
                Role::Closes if self.openers.pop().is_some() => {}
                Role::Closes => self.text.insert_str(self.text.trim_end_matches(is_space).len(), text),
            }
        }
        self.text.extend(self.openers.drain(..));
        let last_blocks =
            per_side(|side| passage.blocks[side].clone().last().map(|last| self.docs[side].block(last).span));
        if on_both(|side| last_blocks[side].is_none_or(|last| self.docs[side].text[last].ends_with(|end| end != ' '))) {
            self.text.truncate(self.text.trim_end_matches(' ').len());
        }
    }

    /// The piece's span, once it is spaced from what was written last. The two may never have stood side by side: their
    /// words must not become one, nor their spaces two. Where a version has them so, nothing is done.
    fn spaced(&mut self, piece: &Piece, side: Side) -> Span {
        let starts_run = |is_in_run: fn(char) -> bool| {
            SIDES.into_iter().filter(|&own| own == side || piece.revision.is_none()).all(|own| {
                let (text, span) = (&self.docs[own].text, piece.spans.on(own));
                text[span].starts_with(is_in_run) && !text[..span.start].ends_with(is_in_run)
            })
        };
        let span = piece.spans.on(side);
        if self.text.ends_with(' ') && starts_run(|next| matches!(next, '\r' | '\n')) && starts_run(is_space) {
            // The words that were to follow this space, such as all of an item's, are elsewhere.
            self.text.truncate(self.text.trim_end_matches(' ').len());
        } else if self.openers.is_empty() && self.text.ends_with(is_letter) && starts_run(is_letter) {
            self.text.push(' ');
        } else if (self.text.ends_with(is_space) || (self.text.is_empty() && piece.spans.on(side).start > 0))
            && starts_run(is_space)
        {
            return Span::new(span.end - self.docs[side].text[span].trim_start_matches(' ').len(), span.end);
        }
        span
    }

    fn copy(&mut self, piece: &Piece, side: Side) {
        let (text, span) = (&self.docs[side].text, piece.spans.on(side));
        let rewrites = if span.is_empty() { &[] } else { overlapping(&self.rewrites[side], span, |own| own.span) };
        let is_in_number =
            rewrites.first().is_some_and(|own| own.span.start <= span.start && self.last_rewrite == Some(own.rewrite));
        let mut done = if is_in_number { span.start } else { self.spaced(piece, side).start };
        for Rewritten { span: own, rewrite: id, text: rewritten } in rewrites {
            self.push(&text[done..own.start.max(done)]);
            // One number can lie in several pieces.
            if self.last_rewrite.replace(*id) != Some(*id) {
                self.push(rewritten);
            }
            done = own.end.clamp(done, span.end);
        }
        self.push(&text[Span::new(done, span.end)]);
    }

    fn push(&mut self, text: &str) {
        let (space, words) = text.split_at(text.len() - text.trim_start_matches(is_space).len());
        self.text.push_str(space);
        if !words.is_empty() {
            self.text.extend(self.openers.drain(..).chain([words]));
        }
    }
}

/// From Thai on come the scripts that need no space between words.
fn is_letter(character: char) -> bool {
    character < '\u{e00}' && character.is_alphanumeric()
}

const fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\n')
}
