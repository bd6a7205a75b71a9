//! Equivalence. A text is folded so that equivalent texts become equal, and offsets are mapped back afterwards.
//! Folding whole texts, not tokens, lets `…` equal `...` and keeps the fast path.

use super::simd;
use super::unit::{Splitter, lines};
use crate::span::{Change, Span};
use serde::Deserialize;
use std::sync::OnceLock;
use unicase::UniCase;

/// What counts as no difference. Everything is off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Equivalence {
    pub ignore_case: bool,
    /// The amount and kind of white space, and all of it at the ends of the text or, by line, of each line.
    pub ignore_whitespace: bool,
    /// LF, CRLF and CR, and a missing final line end.
    pub ignore_line_endings: bool,
    /// Curly and straight quotes, dashes, ellipses, ligatures, no-break spaces, NFC and NFD.
    pub ignore_typography: bool,
    /// Numbers in the same place are equal if they differ by no more than this.
    pub numeric_tolerance: Option<f64>,
}

impl Equivalence {
    pub(crate) const fn folds(&self) -> bool {
        self.ignore_case || self.ignore_whitespace || self.ignore_line_endings || self.ignore_typography
    }
}

/// Whether line ends are structure or only white space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Lines,
    Flowing,
}

static COMPOSER: OnceLock<fn(&str) -> String> = OnceLock::new();

/// Lets a host that already has Unicode's composition tables supply NFC.
#[cfg(feature = "wasm-boundary")]
pub(crate) fn set_composer(composer: fn(&str) -> String) {
    COMPOSER.get_or_init(|| composer);
}

/// NFC sorts each run of marks, which costs its square in JavaScript hosts. So a text is composed in pieces: of this
/// many bytes and on to the end of a cluster, but never of more than twice as many.
const COMPOSED_PIECE: usize = 256;

pub(super) fn compose(mut text: &str) -> String {
    let mut composed = String::with_capacity(text.len());
    while !text.is_empty() {
        let is_end =
            |&at: &usize| Splitter::Char.is_cut(text, at) || (at >= 2 * COMPOSED_PIECE && text.is_char_boundary(at));
        let (piece, rest) = text.split_at((COMPOSED_PIECE..text.len()).find(is_end).unwrap_or(text.len()));
        composed += &compose_piece(piece);
        text = rest;
    }
    composed
}

fn compose_piece(text: &str) -> String {
    match COMPOSER.get() {
        Some(composer) => composer(text),
        #[cfg(feature = "nfc-tables")]
        None => unicode_normalization::UnicodeNormalization::nfc(text).collect(),
        #[cfg(not(feature = "nfc-tables"))]
        None => text.to_owned(),
    }
}

#[derive(Debug)]
pub(crate) struct Folded {
    pub(crate) text: String,
    /// From the original to `text`, in order: each replacement that offsets cannot simply be carried through.
    replacements: Vec<Change>,
    original_len: usize,
    layout: Layout,
}

impl Folded {
    pub(crate) fn new(original: &str, rules: &Equivalence, layout: Layout) -> Self {
        let text = String::with_capacity(original.len());
        let mut folded = Self { text, replacements: Vec::new(), original_len: original.len(), layout };
        let needs_composing = rules.ignore_typography && !original.is_ascii() && compose(original) != original;
        let mut start = 0;
        let mut plain = String::new();
        while let Some(first) = original[start..].chars().next() {
            let mut piece = Span::new(start, start + first.len_utf8());
            plain.clear();
            if rules.ignore_whitespace && folded.is_spacing(first) {
                piece.end = original.len() - original[start..].trim_start_matches(|c| folded.is_spacing(c)).len();
                let is_margin = |next: Option<char>| next.is_none_or(|c| c == '\n' || c == '\r');
                if !is_margin(original[..start].chars().next_back()) && !is_margin(original[piece.end..].chars().next())
                {
                    plain.push(' ');
                }
            } else if rules.ignore_line_endings && (first == '\r' || first == '\n') {
                piece.end = start + lines(&original[start..]).next().map_or(1, str::len);
                if layout == Layout::Lines || piece.end < original.len() {
                    plain.push('\n');
                }
            } else if needs_composing {
                piece = Splitter::Char.tokens(original, Span::new(start, original.len())).next().unwrap_or(piece);
                let cluster = &original[piece];
                if cluster.is_ascii() {
                    fold_characters(cluster, rules, &mut plain);
                } else {
                    fold_characters(&compose(cluster), rules, &mut plain);
                }
            } else {
                fold_characters(&original[piece], rules, &mut plain);
            }
            folded.push(original, piece, &plain);
            start = piece.end;
        }
        let unterminated = original.bytes().last().is_some_and(|last| simd::find_line_end(&[last]).is_none());
        if rules.ignore_line_endings && layout == Layout::Lines && unterminated {
            folded.push(original, Span::at(original.len()), "\n");
        }
        folded
    }

    fn is_spacing(&self, character: char) -> bool {
        character.is_whitespace() && (self.layout == Layout::Flowing || !matches!(character, '\n' | '\r'))
    }

    fn push(&mut self, original: &str, piece: Span, plain: &str) {
        let start = self.text.len();
        self.text.push_str(plain);
        if piece.len() != plain.len() || (plain.len() > 1 && original[piece] != *plain && plain.chars().count() > 1) {
            self.replacements.push(Change { old: piece, new: Span::new(start, self.text.len()) });
        }
    }

    /// False inside what one character or cluster was expanded to.
    pub(crate) fn maps_back(&self, at: usize) -> bool {
        let next = self.replacements.partition_point(|replacement| replacement.new.end <= at);
        self.text.is_char_boundary(at) && self.replacements.get(next).is_none_or(|next| next.new.start >= at)
    }

    pub(crate) fn original(&self, span: Span) -> Span {
        Span::new(self.original_offset(span.start), self.original_offset(span.end))
    }

    /// Dropped margins belong to their line, but stay outside a word.
    fn original_offset(&self, at: usize) -> usize {
        if self.layout == Layout::Lines && at == self.text.len() && at > 0 {
            return self.original_len;
        }
        let takes_margin = self.layout == Layout::Flowing && at == 0;
        let passed =
            self.replacements.partition_point(|Change { new, .. }| new.end <= at && (new.start < at || takes_margin));
        self.replacements[..passed].last().map_or(at, |last| last.old.end + at - last.new.end)
    }
}

fn fold_characters(text: &str, rules: &Equivalence, out: &mut String) {
    for character in text.chars() {
        match plain_form(character).filter(|_| rules.ignore_typography) {
            Some(plain) if rules.ignore_case => out.push_str(&plain.to_ascii_lowercase()),
            Some(plain) => out.push_str(plain),
            None if !rules.ignore_case => out.push(character),
            None if character.is_ascii() => out.push(character.to_ascii_lowercase()),
            None => out.push_str(&without_case(character.encode_utf8(&mut [0; 4]))),
        }
    }
}

/// Unicode's case folding: ß equals SS and ς equals σ, and the dotless ı is a letter of its own.
#[inline(never)]
pub(crate) fn without_case(text: &str) -> String {
    UniCase::unicode(text).to_folded_case()
}

const fn plain_form(character: char) -> Option<&'static str> {
    Some(match character {
        '‘' | '’' | '‚' | '‛' | '′' | 'ʼ' | '‹' | '›' => "'",
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' => "\"",
        '‐'..='―' | '−' => "-",
        '…' => "...",
        '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}' => " ",
        'ﬀ' => "ff",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        'ﬃ' => "ffi",
        'ﬄ' => "ffl",
        'ﬅ' | 'ﬆ' => "st",
        'ĳ' => "ij",
        'Ĳ' => "IJ",
        _ => return None,
    })
}
