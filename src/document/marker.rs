//! What a line has before its words: bullets, a heading's hashes, opening markup and a label.

use super::label::{self, Affix, Label};
use super::{html, lines};
use crate::span::{Slice, Span};

/// A bullet that is ticked, filled or hollow, and so may record a choice.
pub(crate) const fn is_choice(mark: char) -> bool {
    matches!(mark, '◦' | '▪' | '▫' | '●' | '○' | '■' | '□' | '☐' | '☑' | '☒')
}

pub(crate) const fn is_bullet(mark: char) -> bool {
    matches!(mark, '-' | '*' | '+' | '•' | '‣' | '⁃' | '·' | '–') || is_choice(mark)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Marker {
    pub bullet: Option<char>,
    /// From 0.
    pub heading: Option<usize>,
    /// Where the words begin if the label is not taken as one.
    pub words: usize,
    pub label: Option<Labelled>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Labelled {
    pub label: Label,
    pub span: Span,
    pub words: usize,
    /// Emphasis or a tag opens before it.
    pub is_styled: bool,
}

pub(super) fn read(text: &str, line: Span, markdown: bool) -> Marker {
    read_up_to(0, text, line, markdown)
}

/// Also takes a number as long as a year for a label, up to `highest`.
pub(super) fn read_up_to(highest: u32, text: &str, line: Span, markdown: bool) -> Marker {
    let at = |rest: &str| line.end - rest.len();
    let mut rest = &text[line];
    let mut marker = Marker { bullet: None, heading: None, words: line.start, label: None };
    while let Some((bullet, after)) = bullet(rest, markdown) {
        marker.bullet.get_or_insert(bullet);
        rest = after;
    }
    if markdown {
        (marker.heading, rest) = heading(rest);
    }
    marker.words = at(rest);

    let opened = if markdown { skip_markup(rest, false) } else { rest };
    let Some(label) = label::read(opened).or_else(|| label::read_long(opened, highest)) else { return marker };
    let (written, after) = opened.split_at(label.len);
    let is_styled = opened.len() < rest.len();
    let closed = if is_styled { skip_markup(after, true) } else { after };
    let separated = match label.number.affix {
        Affix::Division(_) => skip_separator(closed),
        Affix::Bare => closed.strip_prefix([':', '.']).unwrap_or(closed),
        _ if marker.heading.is_some() => skip_separator(closed),
        _ => closed,
    };
    let mut words = if is_styled { skip_markup(separated, true) } else { separated }.trim_start();
    // Han text needs no space after a label, and people leave it out before a capital too.
    let is_apart = words.len() < after.len()
        || words.is_empty()
        || match label.number.affix {
            Affix::Bare => false,
            Affix::Division(_) => written.starts_with('第'),
            _ => !written.is_ascii() || words.starts_with(lines::is_wide) || is_glued_word(written, words),
        };
    if is_apart {
        if markdown && marker.heading.is_none() {
            (marker.heading, words) = heading(words);
        }
        let span = Span::new(at(opened), at(after));
        marker.label = Some(Labelled { label, span, words: at(words), is_styled });
    }
    marker
}

fn is_glued_word(label: &str, words: &str) -> bool {
    label.starts_with(|first: char| first == '(' || first.is_ascii_digit())
        && matches!(words.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..])
}

fn bullet(line: &str, markdown: bool) -> Option<(char, &str)> {
    let mut rest = line.chars();
    let (first, rest) = (rest.next()?, rest.as_str());
    let is_one = match first {
        // A definition, in the Markdown of Pandoc and kramdown.
        ':' => markdown && (rest.starts_with("  ") || rest.starts_with('\t')),
        '•' => true,
        _ => rest.chars().next().is_none_or(char::is_whitespace) && is_bullet(first),
    };
    is_one.then(|| (first, rest.trim_start()))
}

/// A heading's level, and what follows its hashes and anchors.
fn heading(line: &str) -> (Option<usize>, &str) {
    let Some(count) = lines::hashes(line) else { return (None, line) };
    let mut rest = line.slice(count..).trim_start();
    while let Some(len) = html::empty_anchor(rest) {
        rest = rest.slice(len..).trim_start();
    }
    (Some(count - 1), rest)
}

/// Passes over emphasis and tags: those that close, right after a label, or any, before one.
fn skip_markup(mut text: &str, closing: bool) -> &str {
    loop {
        text = text.trim_start_matches(['*', '_']);
        match html::tag(text) {
            Some(tag) if !closing => text = text.slice(tag.len..).trim_start(),
            Some(tag) if tag.closes => text = text.slice(tag.len..),
            _ => return text,
        }
    }
}

/// Passes over the colon or dash between `Article 2` and its title.
fn skip_separator(text: &str) -> &str {
    let next = text.trim_start();
    ["--", "- ", "–", "—", "&mdash;", "&ndash;", ":", "："]
        .iter()
        .find_map(|separator| next.strip_prefix(separator))
        .filter(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()))
        .unwrap_or(text)
}
