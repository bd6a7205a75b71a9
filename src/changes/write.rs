//! Joins the pieces that some decisions leave. js/revisions does the same from the same data, for want of an engine.

use super::conditions::Condition;
use super::gaps::gap;
use super::model::{ChangeSet, Passage, Role};
use crate::document::Doc;
use crate::sort::Order;
use crate::span::{NEW, OLD, SIDES, Span};

/// `is_kept` has an entry for each revision.
pub(super) fn write(set: &ChangeSet, docs: [&Doc; 2], mut is_kept: Vec<bool>, is_mending: bool) -> String {
    for consequence in set.consequences.iter().filter(|_| is_mending) {
        is_kept[consequence.revision] = is_kept[consequence.cause];
    }
    let holds = set.conditions.decided(is_kept, is_mending);
    let mut writer =
        Writer { docs, text: String::new(), rewrites: Default::default(), last_rewrite: None, openers: Vec::new() };
    if is_mending {
        let tally = set.numbers.tally(&holds);
        for (id, rewrite) in set.numbers.rewrites.iter().enumerate() {
            let Some(text) = set.numbers.rewritten(rewrite, &tally, &holds) else { continue };
            for side in SIDES {
                writer.rewrites[side].extend(rewrite.spans[side].map(|span| (span, id, text.clone())));
            }
        }
        writer.rewrites.iter_mut().for_each(|rewrites| rewrites.order_by(|&(span, ..)| span));
    }

    let layout = if holds(Condition::SPACING_KEPT) { NEW } else { OLD };
    let mut last = None;
    for passage in set.passages.iter().filter(|passage| holds(passage.when)) {
        writer.text.push_str(&gap(docs, last, Some(passage), layout, holds(passage.continues_table)));
        writer.passage(passage, &holds);
        last = Some(passage);
    }
    writer.text + &gap(docs, last, None, layout, false)
}

struct Writer<'a> {
    docs: [&'a Doc; 2],
    text: String,
    /// For each side, in order: a span, which rewrite it belongs to, and what to write for it.
    rewrites: [Vec<(Span, usize, String)>; 2],
    last_rewrite: Option<usize>,
    /// Delimiters that wait for a word to touch.
    openers: Vec<&'a str>,
}

impl<'a> Writer<'a> {
    fn passage(&mut self, passage: &Passage, holds: &dyn Fn(Condition) -> bool) {
        for piece in passage.pieces.iter().filter(|piece| holds(piece.when)) {
            let side = if holds(piece.is_new) { NEW } else { OLD };
            let text = &self.docs[side].text[piece.spans.on(side)];
            match piece.role {
                Role::Text => self.copy(side, piece.spans.on(side)),
                Role::Filler(filler) => self.push(filler.text()),
                Role::Opens => self.openers.push(text),
                // A pair with nothing left inside goes too.
                Role::Closes if self.openers.pop().is_some() => {}
                Role::Closes => self.text.insert_str(self.text.trim_end_matches(is_space).len(), text),
            }
        }
        self.text.extend(self.openers.drain(..));
    }

    fn copy(&mut self, side: usize, span: Span) {
        let (text, mut done) = (&self.docs[side].text, span.start);
        let rewrites = std::mem::take(&mut self.rewrites[side]);
        let rest = &rewrites[rewrites.partition_point(|(own, ..)| own.end <= span.start)..];
        for (own, id, rewritten) in rest.iter().take_while(|(own, ..)| own.start < span.end && !span.is_empty()) {
            self.push(&text[done..own.start.max(done)]);
            // One number can lie in several pieces.
            if self.last_rewrite.replace(*id) != Some(*id) {
                self.push(rewritten);
            }
            done = own.end.clamp(done, span.end);
        }
        self.push(&text[done..span.end]);
        self.rewrites[side] = rewrites;
    }

    fn push(&mut self, text: &str) {
        let (space, words) = text.split_at(text.len() - text.trim_start_matches(is_space).len());
        self.text.push_str(space);
        if !words.is_empty() {
            self.text.extend(self.openers.drain(..).chain([words]));
        }
    }
}

const fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\n')
}
