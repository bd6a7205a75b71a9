//! How much of the white space and markup beside an edit is part of it. `compare` reports the words alone, but to
//! reject the "not" of "shall not pay" must take one space away too.

use super::model::one_sided;
use super::source::{Source, reads_same, texts};
use crate::span::{Change, NEW, OLD, Side, Slice, Span, on_either, per_side};
use crate::text::{char_end, char_start, has_line_end, is_blank, simd, trimmed};

/// `room` is how far it may grow. With `keeps_indents`, as in code and front matter, an indent goes with its line.
pub(super) fn widened(sources: &[Source; 2], edit: Change, room: Change, keeps_indents: bool) -> Change {
    let edit = match (edit.old.is_empty(), edit.new.is_empty()) {
        (true, true) => edit,
        (true, false) => insertion(sources, NEW, edit, room),
        (false, true) => insertion(sources, OLD, edit, room),
        (false, false) => replacement(sources, edit, room, keeps_indents),
    };
    if keeps_indents { with_indent(sources, edit, room) } else { edit }
}

/// If its line starts with the same words under another indent, they are two lines, and the edit is all of both.
/// `    - a` is not `  - b` with another last word.
fn with_indent(sources: &[Source; 2], edit: Change, room: Change) -> Change {
    let [old, new] = per_side(|side| {
        let before = Span::new(room.on(side).start, edit.on(side).start);
        Some(Span::new(before.start + sources[side].text[before].rfind(['\r', '\n'])? + 1, before.end))
    });
    let Some(starts) = old.zip(new).map(|(old, new)| Change { old, new }) else { return edit };
    let [old, new] = texts(sources, starts);
    if old != new && old.trim_start() == new.trim_start() { edit.cover(starts) } else { edit }
}

fn has_space(text: &str) -> bool {
    text.contains(char::is_whitespace)
}

/// A margin goes with the edit where leaving it would run words together, as when `a-b` replaces `a b`.
fn replacement(sources: &[Source; 2], words: Change, room: Change, keeps_indents: bool) -> Change {
    let enclosed = Change::of(|side| sources[side].with_delimiters(words.on(side), room.on(side)));
    let opening = Change::of(|side| Span::new(enclosed.on(side).start, words.on(side).start));
    let closing = Change::of(|side| Span::new(words.on(side).end, enclosed.on(side).end));
    let mut edit = if reads_same(sources, opening) && reads_same(sources, closing) { words } else { enclosed };

    let before = Change::of(|side| sources[side].margin_before(edit.on(side).start, room.on(side).start));
    let after = Change::of(|side| sources[side].margin_after(edit.on(side).end, room.on(side).end));
    for (margin, is_indent) in [(before, true), (after, false)] {
        if reads_same(sources, margin) {
            continue;
        }
        let [old, new] = texts(sources, margin);
        let breaks_line = [old, new].map(has_line_end);
        let is_other_line = breaks_line[OLD] != breaks_line[NEW] || (is_indent && breaks_line[OLD]);
        let is_seam = on_either(|side| sources[side].has_seam(margin.on(side)));
        if !is_seam && (has_space(old) != has_space(new) || (keeps_indents && is_other_line)) {
            edit = edit.cover(margin);
        }
    }
    edit
}

/// Words that only `side` has stand between two margins, where the other side has one.
fn insertion(sources: &[Source; 2], side: Side, edit: Change, room: Change) -> Change {
    let other = side.other();
    let (own, others, at) = (&sources[side], &sources[other], edit.on(other).start);
    let is_spacing = is_blank(&own.text[edit.on(side)]);
    let words = if is_spacing { edit.on(side) } else { trimmed(own.text, edit.on(side)) };
    let words = own.with_delimiters(words, room.on(side));
    let before = own.margin_before(words.start, room.on(side).start);
    let after = own.margin_after(words.end, room.on(side).end);
    let single = others.margin_before(at, room.on(other).start).cover(others.margin_after(at, room.on(other).end));
    let [before_text, after_text, single_text] = [&own.text[before], &own.text[after], &others.text[single]];

    // Best of all, the edit leaves exactly the other side's margin: its start before the edit, and the rest after.
    let parted_at = |head: usize, tail: usize| {
        Change::of(|its| match its == side {
            true => Span::new(before.start + head, after.end - tail),
            false => Span::new(single.start + head, single.end - tail),
        })
    };
    let (shared_head, reported_head) = (common_prefix(single_text, before_text), at - single.start);
    let has_seam = own.has_seam(before) || own.has_seam(after) || others.has_seam(single);
    let mut heads = [reported_head, shared_head].into_iter().filter(|&head| head <= shared_head && !has_seam);
    if let Some(head) = heads.find(|&head| after_text.ends_with(single_text.slice(head..))) {
        return parted_at(head, single.len() - head);
    }
    if is_spacing {
        return edit;
    }

    // Else one of the two margins is left to stand for the other side's, as another layout of it.
    let fitness = |margin: Span| {
        let text = &own.text[margin];
        let is_spaced_alike = has_space(text) == has_space(single_text);
        (own.has_seam(margin), is_spaced_alike, has_line_end(text) == has_line_end(single_text))
    };
    match fitness(before).max(fitness(after)) {
        (false, false, _) if !has_seam => parted_at(0, 0),
        best if best == fitness(after) => {
            let start = if own.has_seam(before) { words.start } else { before.start };
            one_sided(side, Span::new(start, words.end), single.start)
        }
        _ => {
            one_sided(side, Span::new(words.start, if own.has_seam(after) { words.end } else { after.end }), single.end)
        }
    }
}

/// In bytes, of whole characters.
pub(super) fn common_prefix(a: &str, b: &str) -> usize {
    char_start(a, simd::common_prefix(a.as_bytes(), b.as_bytes()))
}

pub(super) fn common_suffix(a: &str, b: &str) -> usize {
    a.len() - char_end(a, a.len() - simd::common_suffix(a.as_bytes(), b.as_bytes()))
}
