//! What a block says apart from its words: how it is quoted, ranked and labelled, and its part in a table.

use super::lines::is_rule;
use super::markup::quote_level;
use super::model::{Block, BlockKind, Doc, Format};
use super::table::divides_table;
use super::tree::Node;
use crate::lists::Gather;
use crate::span::Slice;
use crate::text::filtered;
use std::borrow::Cow;

/// What is shown for a bullet that was typed as `-`, or not typed at all.
const BULLET: &str = "•";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Ordinary,
    /// What follows a term, after a colon.
    Definition,
    /// A line across the page.
    Rule,
    TableHead,
    /// The line under a table's head.
    Divider,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BlockFrame<'a> {
    pub part: Part,
    /// How many block quotes it is in.
    pub quote_level: usize,
    /// From 1 for a heading, and else 0.
    pub rank: usize,
    /// Its number or bullet as a reader sees it, with its punctuation: `Article 2 —` for `## **Article 2** — Fees`.
    pub shown_label: Cow<'a, str>,
}

impl<'a> BlockFrame<'a> {
    pub fn of(doc: &'a Doc, index: usize, node: Node) -> Self {
        let block = &doc.blocks[index];
        let prefix =
            if block.body_start > block.span.start { doc.text.slice(block.span.start..block.body_start) } else { "" };
        let part = match block.kind {
            BlockKind::Markup if divides_table(doc, index) => Part::Divider,
            BlockKind::Markup if is_rule(&doc.text[block.body()]) => Part::Rule,
            BlockKind::Row if divides_table(doc, index + 1) => Part::TableHead,
            _ if prefix.starts_with(':') => Part::Definition,
            _ => Part::Ordinary,
        };
        let rank = match block.kind {
            BlockKind::Heading if doc.format == Format::Docx => block.level + 1,
            BlockKind::Heading if doc.format == Format::Text => node.depth + 2,
            // Without hashes it ranks under the title that the document is given when it is shown.
            BlockKind::Heading => hashes(prefix).unwrap_or(node.depth + 2),
            _ => 0,
        };
        let quote_level =
            if prefix.is_empty() || doc.format == Format::Text { 0 } else { quote_level(&doc.text, block) };
        Self { part, quote_level, rank, shown_label: shown_label(doc, block, prefix, part) }
    }
}

fn hashes(prefix: &str) -> Option<usize> {
    let unquoted = prefix.trim_start_matches(|first: char| first == '>' || first.is_whitespace());
    Some(unquoted.bytes().take_while(|&byte| byte == b'#').count()).filter(|&count| count > 0)
}

fn shown_label<'a>(doc: &Doc, block: &'a Block, prefix: &str, part: Part) -> Cow<'a, str> {
    let label = block.label.as_deref().unwrap_or_default();
    let is_in_cell = block.cells.first().is_some_and(|cell| cell.start == block.span.start);
    if is_in_cell || matches!(block.kind, BlockKind::Code | BlockKind::Markup) {
        return "".into();
    }
    // Before these labels there is only a pipe, an overline or AsciiDoc's `==`.
    let is_adorned = block.kind == BlockKind::Heading
        && doc.format == Format::Text
        && (label.is_empty() || !prefix.starts_with(label));
    if is_adorned || (!block.cells.is_empty() && doc.format != Format::Docx) {
        return label.into();
    }
    if !prefix.is_empty() && prefix.trim_end() != label {
        let seen = if doc.format == Format::Markdown { without_syntax(prefix) } else { prefix.into() };
        let mut words = seen.split_whitespace().peekable();
        words.next_if(|&first| matches!(first.trim_start_matches('*'), "" | "-" | "+" | ":" | "\\item" | BULLET));
        if words.peek().is_some() {
            return words.gather().join(" ").into();
        }
    }
    let has_bullet = label.is_empty() && block.kind == BlockKind::Item && part != Part::Definition;
    if has_bullet { BULLET } else { label }.into()
}

/// The reader has taken all of `prefix` for markup or a label, so none of these marks can be meant literally.
fn without_syntax(prefix: &str) -> String {
    let mut is_in_tag = false;
    let mut is_seen = |next: char| {
        is_in_tag = next == '<' || (is_in_tag && next != '>');
        !is_in_tag && !matches!(next, '#' | '>' | '*' | '_' | '\\')
    };
    filtered(prefix, &mut is_seen)
}
