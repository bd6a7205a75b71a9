//! A text with its accents composed (NFC). Unlike a fold, the result is still a text to parse.

use super::fold::compose;
use super::simd::{find_possible_mark, is_ascii};
use crate::span::{Change, Span};

pub(crate) struct Uniform<'a> {
    original: &'a str,
    /// Empty while there is no replacement.
    rewritten: String,
    /// From the original to `rewritten`, in order.
    replacements: Vec<Change>,
}

impl<'a> Uniform<'a> {
    pub(crate) fn new(original: &'a str) -> Self {
        Self::from_offset(original, 0, true)
    }

    /// Leaves out all before `start`, and with `composes` false does nothing more.
    pub(crate) fn from_offset(original: &'a str, start: usize, composes: bool) -> Self {
        let mut uniform = Self { original, rewritten: String::new(), replacements: Vec::new() };
        if start > 0 {
            uniform.replace(Span::new(0, start), "");
        }
        let mut at = if composes && may_have_marks(original) { start } else { original.len() };
        while let Some(first) = original[at..].chars().next() {
            let mut piece = Span::new(at, at + first.len_utf8());
            // A mark after anything else stays apart, so that no markup or label is swallowed.
            if original[piece.end..].starts_with(is_mark) && first.is_alphabetic() {
                piece.end = original.len() - original[piece.end..].trim_start_matches(is_mark).len();
                let composed = compose(&original[piece]);
                if composed != original[piece] {
                    uniform.replace(piece, &composed);
                }
            }
            at = piece.end;
        }
        if uniform.differs() {
            uniform.replace(Span::at(original.len()), "");
        }
        uniform
    }

    fn replace(&mut self, old: Span, with: &str) {
        let done = self.replacements.last().map_or(0, |last| last.old.end);
        self.rewritten.push_str(&self.original[done..old.start]);
        self.replacements.push(Change { old, new: Span::whole(with).shifted(self.rewritten.len()) });
        self.rewritten.push_str(with);
    }

    pub(crate) fn differs(&self) -> bool {
        !self.replacements.is_empty()
    }

    /// Whether `other` has, composed, one of the first letters that this text had in parts.
    pub(crate) fn is_composed_in(&self, other: &str) -> bool {
        const TRIED: usize = 16;
        let mut letters = self.replacements.iter().take(TRIED).map(|change| &self.rewritten[change.new]);
        letters.any(|letter| !letter.is_empty() && other.contains(letter))
    }

    pub(crate) fn text(&self) -> &str {
        if self.differs() { &self.rewritten } else { self.original }
    }

    /// Moves a span of the original to where it is in [`Self::text`].
    pub(crate) fn follow(&self, span: &mut Span) {
        self.carry(span, |change| (change.old, change.new));
    }

    /// Moves a span of [`Self::text`] to where it is in the original.
    pub(crate) fn restore(&self, span: &mut Span) {
        self.carry(span, |change| (change.new, change.old));
    }

    /// An offset inside a replacement goes to its end.
    #[inline(never)]
    fn carry(&self, span: &mut Span, sides: fn(&Change) -> (Span, Span)) {
        for at in [&mut span.start, &mut span.end] {
            let begun = self.replacements.partition_point(|change| {
                let from = sides(change).0;
                from.start < *at || from.end == *at
            });
            if let Some((from, to)) = self.replacements[..begun].last().map(sides) {
                *at = to.end + at.saturating_sub(from.end);
            }
        }
    }
}

/// What NFC may join to the letter before it, or put in another order: accents, the points of Hebrew and Arabic, the
/// second halves of Indic vowels, Hangul's vowels and finals, and the voicing of kana.
const fn is_mark(character: char) -> bool {
    matches!(character as u32,
        0x300..=0x36f | 0x591..=0x5c7 | 0x64b..=0x65f | 0x93c | 0x9be | 0x9d7 | 0xb3e | 0xb56 | 0xb57 | 0xbbe | 0xbd7
        | 0xc56 | 0xcc2 | 0xcd5 | 0xcd6 | 0xd3e | 0xd57 | 0xdca | 0xdcf | 0xddf | 0x102e | 0x1161..=0x11c2 | 0x1b35
        | 0x3099 | 0x309a)
}

fn may_have_marks(text: &str) -> bool {
    /// In Arabic every letter could be a mark, so a few are read before the scan starts again.
    const READ_AT_ONCE: usize = 3;
    let mut rest = if is_ascii(text.as_bytes()) { "" } else { text };
    while let Some(at) = find_possible_mark(rest.as_bytes()) {
        let mut characters = rest[at..].chars();
        if characters.by_ref().take(READ_AT_ONCE).any(is_mark) {
            return true;
        }
        rest = characters.as_str();
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_scan_misses_no_mark() {
        assert!(('\0'..=char::MAX).filter(|&mark| is_mark(mark)).all(|mark| may_have_marks(&format!("e{mark}"))));
    }
}
