//! What stands in a block's body but is not one of its words.

use super::model::{Block, BlockKind, Doc, Format, MarkKind};
use super::{html, inline, lines};
use crate::lists::PushAll;
use crate::sort::Order;
use crate::span::{Slice, Span};
use crate::text::simd::{find_either, find_line_end};

const SOFT_HYPHEN: &str = "\u{ad}";

/// Sorted spans inside bodies that never touch: delimiters, escapes, quote marks, closing fences and soft hyphens.
/// With `all`, also tags and the syntax of links, which leaves only what a reader sees. They join those
/// already `found`.
pub(crate) fn markup(doc: &Doc, all: bool, mut found: Vec<Span>) -> Vec<Span> {
    let (text, markdown) = (doc.text.as_str(), doc.format == Format::Markdown);
    characters(doc, all, &mut found);
    if markdown {
        delimiters(doc, &mut found);
    }
    if markdown && all {
        found.append(&mut inline::read(text, &doc.blocks).unseen());
    }
    for block in &doc.blocks {
        if markdown {
            quote_marks(text, block, |marks| found.push(marks));
            closing_tags(text, block, &mut found);
        }
        if markdown || doc.format == Format::Text {
            found.push_all(closing_line(text, block, markdown));
        }
    }
    found.order_by(|&item| item);
    within_bodies(&found, &doc.blocks)
}

fn within_bodies(sorted: &[Span], blocks: &[Block]) -> Vec<Span> {
    let mut result: Vec<Span> = Vec::with_capacity(sorted.len());
    let mut blocks = blocks.iter().peekable();
    for span in sorted {
        while blocks.next_if(|block| block.span.end <= span.start).is_some() {}
        let Some(block) = blocks.peek() else { break };
        let span = Span::new(span.start.max(block.body_start), span.end.min(block.span.end));
        match result.last_mut() {
            _ if span.start >= span.end => {}
            Some(last) if last.end >= span.start && last.start >= block.body_start => *last = last.cover(span),
            _ => result.push(span),
        }
    }
    result
}

/// Soft hyphens, and backslashes that escape a character or break a line.
fn characters(doc: &Doc, all: bool, found: &mut Vec<Span>) {
    let bytes = doc.text.as_bytes();
    let mut code_blocks =
        doc.blocks.iter().filter(|block| block.kind == BlockKind::Code).map(|block| block.span).peekable();
    let mut code_spans = doc.marks.iter().filter(|mark| mark.kind == MarkKind::Code).map(|mark| mark.span).peekable();
    let mut from = 0;
    while let Some(offset) = find_either(bytes.slice(from..), b'\\', SOFT_HYPHEN.as_bytes()[1]) {
        let at = from + offset;
        from = at + 1;
        while code_blocks.next_if(|code| code.end <= at).is_some() {}
        while code_spans.next_if(|code| code.end <= at).is_some() {}
        if [code_blocks.peek(), code_spans.peek()].into_iter().flatten().any(|code| code.start <= at) {
            continue;
        }
        let is_escaped = |next: &u8| next.is_ascii_punctuation() || matches!(next, b'\n' | b'\r');
        if bytes.slice(..from).ends_with(SOFT_HYPHEN.as_bytes()) {
            found.push(Span::new(at - 1, from));
        } else if bytes[at] == b'\\' && doc.format == Format::Markdown && bytes.get(from).is_some_and(is_escaped) {
            // Tags are compared as they are written, so only its backslash tells `\<b>` from one.
            if all || html::tag(doc.text.slice(from..)).is_none() {
                found.push(Span::new(at, from));
            }
            from += 1;
        }
    }
}

/// The asterisks, underscores and backticks around each mark.
fn delimiters(doc: &Doc, found: &mut Vec<Span>) {
    for mark in &doc.marks {
        let (mut before, mut after) = (doc.text.slice(..mark.span.start), doc.text.slice(mark.span.end..));
        let (delimiters, most): (&[u8], _) = match mark.kind {
            MarkKind::Italic => (b"*_", 1),
            MarkKind::Bold => (b"*_", 2),
            MarkKind::Code => {
                (before, after) = (before.trim_end(), after.trim_start());
                (b"`", usize::MAX)
            }
            _ => continue,
        };
        let opening = before.bytes().rev().take(most).take_while(|byte| delimiters.contains(byte)).count();
        let closing = after.bytes().take(most).take_while(|byte| delimiters.contains(byte)).count();
        let end = doc.text.len() - after.len();
        found.push_all([Span::new(before.len() - opening, before.len()), Span::new(end, end + closing)]);
    }
}

/// How many block quotes it is in.
pub(crate) fn quote_level(text: &str, block: &Block) -> usize {
    if !text[block.span].starts_with('>') {
        return 0;
    }
    let marks =
        |line: &str| line.bytes().take_while(|byte| b"> \t".contains(byte)).filter(|&byte| byte == b'>').count();
    text.slice(block.span.start..block.body_start).split(['\n', '\r']).map(marks).max().unwrap_or(0)
}

/// The `>` at the start of each line of a quoted block, after its first.
pub(crate) fn quote_marks(text: &str, block: &Block, mut found: impl FnMut(Span)) {
    let depth = quote_level(text, block);
    if depth == 0 {
        return;
    }
    let mut at = block.span.start;
    while let Some(end) = find_line_end(text.as_bytes().slice(at..block.span.end)) {
        at += end + 1;
        let line = text.slice(at..block.span.end);
        let mut rest = line;
        for _ in 0..depth {
            let Some(after) = rest.trim_start_matches([' ', '\t']).strip_prefix('>') else { break };
            rest = after.strip_prefix(' ').unwrap_or(after);
        }
        found(Span::new(at, at + line.len() - rest.len()));
    }
}

/// The end of the tag that opened just before the label.
fn closing_tags(text: &str, block: &Block, found: &mut Vec<Span>) {
    let (before, body) = (text.slice(block.span.start..block.body_start), &text[block.body()]);
    let Some(open) = before.rfind('<').and_then(|at| html::tag(before.slice(at..))).filter(|tag| !tag.closes) else {
        return;
    };
    let mut nested = 0;
    for (at, _) in body.match_indices('<') {
        match html::tag(body.slice(at..)).filter(|tag| tag.name == open.name) {
            Some(tag) if tag.closes && nested == 0 => {
                return found.push(Span::new(at, at + tag.len).shifted(block.body_start));
            }
            Some(tag) => nested += if tag.closes { -1 } else { 1 },
            None => {}
        }
    }
}

/// A heading's underline or closing hashes, or the fence that ends a code block.
pub(crate) fn closing_line(text: &str, block: &Block, markdown: bool) -> Option<Span> {
    if !matches!(block.kind, BlockKind::Heading | BlockKind::Code) {
        return None;
    }
    let (before, body) = (text.slice(block.span.start..block.body_start), &text[block.body()]);
    let mark = body.chars().next_back()?;
    let kept = body.trim_end_matches(mark);
    let closing = body.slice(kept.len()..);
    let line_start = kept.trim_end_matches([' ', '\t', '>']);
    let is_alone = line_start.is_empty() || line_start.ends_with(['\n', '\r']);
    let is_markup = match block.kind {
        BlockKind::Code => is_alone && lines::fence(closing).is_some() && before.contains(mark),
        _ if !markdown => is_alone && !line_start.is_empty() && lines::adornment(closing).is_some(),
        _ if mark == '#' => kept.is_empty() || kept.ends_with([' ', '\t']),
        _ => is_alone && lines::underline(closing).is_some(),
    };
    is_markup.then(|| Span::new(block.body_start + kept.len(), block.span.end))
}

/// Whether all of a block's white space is content, as in code and front matter.
pub(crate) fn is_verbatim(doc: &Doc, block: &Block) -> bool {
    let is_front_matter = || {
        let text = &doc.text[block.span];
        std::ptr::eq(block, doc.block(0)) && text.starts_with(['-', '+']) && text.contains(['\n', '\r'])
    };
    block.kind == BlockKind::Code || (block.kind == BlockKind::Markup && is_front_matter())
}
