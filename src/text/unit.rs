//! Splitting text into lines, sentences, words or clusters.

use super::simd;
use super::unicode_sentences::first_sentence_len;
use super::words::{cluster_end, is_cluster_cut, is_word_cut, whole_clusters_end, word_end};
use crate::span::Span;
use serde::Deserialize;

/// The smallest piece of text that a change may cover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unit {
    /// A line with its LF, CRLF or CR.
    Line,
    Sentence,
    #[default]
    Word,
    /// A grapheme cluster.
    Char,
}

/// A [`Unit`], or the line as git sees it, which only LF ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Splitter {
    GitLine,
    Line,
    Sentence,
    Word,
    Char,
}

impl From<Unit> for Splitter {
    fn from(unit: Unit) -> Self {
        match unit {
            Unit::Line => Self::Line,
            Unit::Sentence => Self::Sentence,
            Unit::Word => Self::Word,
            Unit::Char => Self::Char,
        }
    }
}

impl Splitter {
    /// Whether a token is long enough to mean something by itself.
    pub(crate) const fn is_coarse(self) -> bool {
        !matches!(self, Self::Word | Self::Char)
    }

    /// The tokens of `text[span]`, which must start and end on token boundaries. They cover it without gaps.
    pub(crate) fn tokens(self, text: &str, span: Span) -> impl Iterator<Item = Span> {
        let (text, mut start) = (&text[..span.end], span.start);
        std::iter::from_fn(move || {
            let token = (start < text.len()).then(|| Span::new(start, self.token_end(text, start)))?;
            start = token.end;
            Some(token)
        })
    }

    /// Where the token that starts at `start` ends.
    pub(crate) fn token_end(self, text: &str, start: usize) -> usize {
        let rest = &text.as_bytes()[start..];
        match self {
            Self::Word => word_end(text, start),
            Self::Char => cluster_end(text, start),
            Self::Sentence => whole_clusters_end(text, start, first_sentence_len),
            Self::GitLine => simd::find_either(rest, b'\n', b'\n').map_or(text.len(), |at| start + at + 1),
            Self::Line => simd::find_line_end(rest)
                .map_or(text.len(), |at| start + at + if rest[at..].starts_with(b"\r\n") { 2 } else { 1 }),
        }
    }

    /// True only at a token boundary, for any offset. It reads just the nearest characters, which is what spares
    /// equal text the tokeniser, and so it misses some boundaries.
    pub(crate) fn is_cut(self, text: &str, at: usize) -> bool {
        let bytes = text.as_bytes();
        if at == 0 || at == bytes.len() {
            return true;
        }
        let starts_line = || bytes[at - 1] == b'\n' || (bytes[at - 1] == b'\r' && bytes[at] != b'\n');
        match self {
            Self::GitLine => bytes[at - 1] == b'\n',
            Self::Line => starts_line(),
            Self::Sentence => {
                starts_line() || matches!(bytes[..=at], [.., b'a'..=b'z', b'.' | b'!' | b'?', b' ', b'A'..=b'Z'])
            }
            Self::Word => is_word_cut(text, at),
            Self::Char => text.is_char_boundary(at) && is_cluster_cut(text, at),
        }
    }
}

/// The lines of a text, each with its LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    Splitter::Line.tokens(text, Span::whole(text)).map(|line| &text[line])
}
