//! Emphasis, code spans, links and tags inside Markdown's blocks.

use super::lines::is_link_definition;
use super::model::{Block, BlockKind, Mark, MarkKind};
use crate::sort::Order;
use crate::span::Span;
use crate::text::simd::{find_either, find_line_end};
use crate::text::trimmed;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// Put before each stretch, so that the parser takes it for a paragraph whatever it starts with.
const LEAD: &str = "x ";

#[derive(Default)]
pub(super) struct Inline {
    pub marks: Vec<Mark>,
    /// What a reader of the rendered page doesn't see: tags, and the brackets and targets of links.
    pub unseen: Vec<Span>,
}

/// A block or a cell, as copied for the parser.
struct Stretch {
    copied_at: usize,
    span: Span,
    body_start: usize,
}

pub(super) fn read(text: &str, blocks: &[Block]) -> Inline {
    let (copy, stretches) = copy_marked_up(text, blocks);
    let mut inline = Inline::default();
    let mut current = 0;
    // For each open link or picture: its mark, and where it starts.
    let mut links: Vec<(usize, usize)> = Vec::new();
    let mut reached = 0;
    for (event, range) in Parser::new(&copy).into_offset_iter() {
        while stretches.get(current + 1).is_some_and(|next| next.copied_at <= range.start) {
            current += 1;
        }
        let stretch = &stretches[current];
        let original = |at: usize| (stretch.span.start + at.saturating_sub(stretch.copied_at)).min(stretch.span.end);
        let span = Span::new(original(range.start), original(range.end));
        let inside = |by: usize| Span::new(span.start + by, span.end - by);
        let in_body = |span: Span| Span::new(span.start.max(stretch.body_start), span.end.max(stretch.body_start));
        let mut mark = |span, kind, value| inline.marks.push(Mark { span: in_body(span), kind, value });
        match event {
            Event::Start(Tag::Emphasis) => mark(inside(1), MarkKind::Italic, None),
            Event::Start(Tag::Strong) => mark(inside(2), MarkKind::Bold, None),
            Event::Code(_) => {
                let ticks = text[span].bytes().take_while(|&byte| byte == b'`').count();
                mark(trimmed(text, inside(ticks)), MarkKind::Code, None);
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let (kind, opening) =
                    if text[span].starts_with('!') { (MarkKind::Picture, 2) } else { (MarkKind::Link, 1) };
                reached = span.start + opening;
                mark(Span::at(reached), kind, Some(dest_url.into_string()));
                links.push((inline.marks.len() - 1, span.start));
                continue;
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                if let Some((index, start)) = links.pop() {
                    let words = &mut inline.marks[index].span;
                    words.end = reached.max(words.start);
                    let end = span.end + if text[span.end..stretch.span.end].starts_with("[]") { 2 } else { 0 };
                    inline.unseen.extend([Span::new(start, words.start), Span::new(words.end, end.max(words.end))]);
                }
            }
            Event::InlineHtml(_) => inline.unseen.push(span),
            _ => {}
        }
        reached = span.end;
    }
    inline.marks.retain(|mark| !mark.span.is_empty() || mark.kind == MarkKind::Picture);
    inline.marks.order_by(|mark| mark.span.start);
    inline
}

/// Copies the blocks that may have inline markup, each as one line, and then the link definitions.
fn copy_marked_up(text: &str, blocks: &[Block]) -> (String, Vec<Stretch>) {
    let (mut copy, mut stretches) = (String::new(), Vec::new());
    for block in blocks.iter().filter(|block| !matches!(block.kind, BlockKind::Code | BlockKind::Markup)) {
        let whole = [block.span];
        for &span in if block.cells.is_empty() { &whole[..] } else { &block.cells } {
            let has = |first, second| find_either(text[span].as_bytes(), first, second).is_some();
            if has(b'*', b'`') || has(b'[', b'_') || has(b'<', b'<') {
                copy.push_str(LEAD);
                stretches.push(Stretch { copied_at: copy.len(), span, body_start: block.body_start });
                push_as_one_line(&mut copy, &text[span]);
                copy.push_str("\n\n");
            }
        }
    }
    for block in blocks.iter().filter(|block| block.kind == BlockKind::Markup && !stretches.is_empty()) {
        if is_link_definition(&text[block.body()]) {
            push_as_one_line(&mut copy, &text[block.body()]);
            copy.push_str("\n\n");
        }
    }
    (copy, stretches)
}

/// Line ends become spaces, so that offsets stay as they are and no wrapped line can start a list.
fn push_as_one_line(copy: &mut String, mut rest: &str) {
    while let Some(end) = find_line_end(rest.as_bytes()) {
        copy.push_str(&rest[..end]);
        copy.push(' ');
        rest = &rest[end + 1..];
    }
    copy.push_str(rest);
}
