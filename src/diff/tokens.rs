//! Tokenising one gap and aligning its tokens.

use super::texts::Texts;
use crate::budget::Budget;
use crate::sequence::{Aligner, Anchoring, Interner};
use crate::span::{Change, Span, push_change};
use crate::text::{EXACT_KEY_LEN, Splitter, has_line_end, is_blank, spaced_word_len, token_key};

/// The interner starts with room for one token in this many bytes, up to a limit: long texts repeat their tokens.
const BYTES_PER_TOKEN: usize = 4;
const MAX_EXPECTED_TOKENS: usize = 2048;

#[derive(Debug, Default)]
pub(super) struct TokenDiff {
    interner: Interner,
    aligner: Aligner,
    /// For the old side and the new, the start and the id of each token.
    starts: [Vec<u32>; 2],
    ids: [Vec<u32>; 2],
    /// By id: the side and the span where it was first seen.
    examples: Vec<(usize, Span)>,
}

impl TokenDiff {
    pub(super) fn diff(
        &mut self,
        texts: Texts,
        gap: Change,
        anchoring: Anchoring,
        budget: &mut Budget,
        changes: &mut Vec<Change>,
    ) {
        // Spaces are half of all tokens and say nothing about place: matching them would win over matching words.
        let skips_spaces = texts.splitter == Splitter::Word && anchoring != Anchoring::Never;
        self.tokenise(texts, gap, skips_spaces);

        let [old_ids, new_ids] = &self.ids;
        let shares_none = self.examples.len() == old_ids.len() + new_ids.len();
        let kept = if shares_none { &[] } else { self.aligner.align(old_ids, new_ids, anchoring, budget) };
        let mut add = |between: Change| match skips_spaces {
            true => push_by_line(texts, texts.narrow(between), changes),
            false => push_change(changes, between),
        };
        let mut done = (gap.old.start, gap.new.start);
        for &(i, j) in kept {
            let len = self.examples[old_ids[i as usize] as usize].1.len();
            let (old, new) = (self.starts[0][i as usize] as usize, self.starts[1][j as usize] as usize);
            let between = Change::new(done.0..old, done.1..new);
            if !(between.is_empty() || skips_spaces && matches!(texts.bytes(between), ([b' '], [b' ']))) {
                add(between);
            }
            done = (old + len, new + len);
        }
        add(Change::new(done.0..gap.old.end, done.1..gap.new.end));
    }

    fn tokenise(&mut self, texts: Texts, gap: Change, skips_spaces: bool) {
        let expected = ((gap.old.len() + gap.new.len()) / BYTES_PER_TOKEN).min(MAX_EXPECTED_TOKENS);
        self.interner.reset(expected);
        self.examples.clear();
        self.examples.reserve(expected);
        let sides = [texts.old, texts.new];
        for (side, span) in [gap.old, gap.new].into_iter().enumerate() {
            let (text, starts, ids) = (sides[side], &mut self.starts[side], &mut self.ids[side]);
            starts.clear();
            starts.reserve(expected / 2);
            ids.clear();
            ids.reserve(expected / 2);
            let mut at = span.start;
            while at < span.end {
                let token;
                if skips_spaces && let Some(len) = spaced_word_len(&text.as_bytes()[at..]) {
                    token = Span::new(at, span.end.min(at + len));
                    at += len + 1;
                } else {
                    token = Span::new(at, texts.splitter.token_end(&text[..span.end], at));
                    at = token.end;
                    if skips_spaces && is_space(text, token) {
                        continue;
                    }
                }
                let id = self.interner.checked_id(token_key(text, token), |id| {
                    let (side, example) = self.examples[id];
                    token.len() < EXACT_KEY_LEN || sides[side][example] == text[token]
                });
                if id as usize == self.examples.len() {
                    self.examples.push((side, token));
                }
                starts.push(token.start as u32);
                ids.push(id);
            }
        }
    }
}

fn is_space(text: &str, token: Span) -> bool {
    match text.as_bytes()[token.start] {
        b'!'..=b'~' => false,
        b' ' if token.len() == 1 => true,
        _ => is_blank(&text[token]),
    }
}

/// Line ends took no part in the alignment. Where a change has as many on each side, it is one change for each line.
fn push_by_line(texts: Texts, change: Change, changes: &mut Vec<Change>) {
    let lines = |text, span| Splitter::Line.tokens(text, span);
    if change.is_one_sided()
        || !(has_line_end(&texts.old[change.old]) && has_line_end(&texts.new[change.new]))
        || lines(texts.old, change.old).count() != lines(texts.new, change.new).count()
    {
        return push_change(changes, change);
    }
    for (old, new) in lines(texts.old, change.old).zip(lines(texts.new, change.new)) {
        push_change(changes, texts.narrow(Change { old, new }));
    }
}
