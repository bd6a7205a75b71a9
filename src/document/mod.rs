//! Reading plain text and Markdown into blocks.
//!
//! Block structure is found line by line, by one reader for both formats, because people's Markdown strays from
//! CommonMark just where it matters here: `(a)` starts an item, an indented clause is not code, and a wrapped line
//! that starts with `7.` is not a list. What is inside the blocks follows CommonMark. Other kinds of text differ only
//! in the lines that `dialect` sets aside first.

#[cfg(feature = "docx")]
mod annotations;
mod breaks;
mod detect;
mod dialect;
#[cfg(feature = "wasm")]
mod frame;
mod html;
mod inline;
mod label;
mod lines;
mod marker;
mod markup;
mod model;
mod numerals;
mod outline;
#[cfg(feature = "docx")]
mod paragraphs;
mod reader;
pub(crate) mod references;
pub(crate) mod renumber;
mod shared;
mod source_code;
mod starts;
#[cfg(feature = "wasm")]
mod syntax;
mod table;
mod tabs;
mod tree;
#[cfg(feature = "wasm")]
mod wording;
mod wrap;

use crate::lists::PushAll;
#[cfg(feature = "docx")]
pub use annotations::{Comment, TrackedChange, TrackedKind};
pub(crate) use breaks::{is_break, starts_with_frame};
pub(crate) use html::{elements, tag_len};
pub(crate) use inline::{Inline, Pair, PairKind, pairs, tick_runs};
pub(crate) use lines::{TAB_STOP, fence, is_link_definition};
pub(crate) use marker::{is_bullet, is_choice};
pub(crate) use markup::{closing_line, markup, quote_level};
pub(crate) use markup::{is_verbatim, quote_marks};
pub use model::{Block, BlockKind, Doc, Format, Mark, MarkKind};
pub(crate) use outline::INDENT_STEP;
#[cfg(feature = "docx")]
pub(crate) use paragraphs::{Listing, find_structure, starts_like_clause};
pub(crate) use shared::{SharedSyntax, share_labels};
pub(crate) use table::{divider_cells, divides_table};
pub(crate) use tree::nodes;
#[cfg(feature = "wasm")]
pub(crate) use {frame::BlockFrame, syntax::SyntaxSpans, wording::LineReading};

use crate::error::{Error, ErrorCode, Result};
use crate::span::Span;
use crate::text::{check_size, decode};
use dialect::Syntax;
use lines::Line;
use serde::Deserialize;

/// A comparison takes most of a kilobyte for each pair of blocks, and WebAssembly has four gigabytes.
const MAX_COMPARED_BLOCKS: usize = 3_000_000;

/// How to read a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ParseFormat {
    /// As Markdown if it uses any, else as plain text.
    #[default]
    Auto,
    Text,
    Markdown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct ParseOptions {
    pub format: ParseFormat,
}

/// Reads a text into blocks.
///
/// # Errors
///
/// `TooLarge` past 32 million UTF-16 units.
pub fn parse(text: &str, options: &ParseOptions) -> Result<Doc> {
    Ok(read(text, options)?.0)
}

/// A document, and the inline syntax that was found on the way. A `Doc` does not keep that, as anyone may alter it.
pub(crate) type Parsed = (Doc, Inline);

pub(crate) fn read(text: &str, options: &ParseOptions) -> Result<Parsed> {
    Ok(Source::new("the text", text, options, usize::MAX)?.read())
}

/// [`decode`], then [`parse`].
///
/// # Errors
///
/// Those of the two.
pub fn parse_bytes(bytes: &[u8], options: &ParseOptions) -> Result<Doc> {
    let (text, warning) = decode(bytes)?;
    let mut doc = parse(&text, options)?;
    doc.warnings.push_all(warning);
    Ok(doc)
}

/// Reads two versions of a document in the same format where it can, so that the first `**bold**` is a restyling.
///
/// # Errors
///
/// Those of [`parse`], and `TooLarge` past the 3 million blocks that `compare` takes.
pub fn parse_pair(old: &str, new: &str, options: &ParseOptions) -> Result<(Doc, Doc)> {
    read_pair(old, new, options).map(|(old, new)| (old.0, new.0))
}

pub(crate) fn read_pair(old: &str, new: &str, options: &ParseOptions) -> Result<(Parsed, Parsed)> {
    let source = |name, text| Source::new(name, text, options, MAX_COMPARED_BLOCKS);
    let (old, new) = (source("the old text", old)?, source("the new text", new)?);
    let read = |source: Source, other| {
        let reading = source.read_beside(other);
        reading.0.check_block_count().map(|()| reading)
    };
    let syntaxes = (old.syntax, new.syntax);
    Ok((read(old, syntaxes.1)?, read(new, syntaxes.0)?))
}

impl SharedSyntax {
    pub(crate) fn read(self, text: &str) -> Result<Doc> {
        let (doc, _) =
            Source::new("a version", text, &ParseOptions::default(), MAX_COMPARED_BLOCKS)?.read_beside(self.0);
        doc.check_block_count().map(|()| doc)
    }
}

struct Source<'a> {
    text: &'a str,
    lines: Vec<Line>,
    syntax: Syntax,
    /// Reading stops past this many, for the caller to refuse.
    most_blocks: usize,
}

impl<'a> Source<'a> {
    fn new(name: &str, text: &'a str, options: &ParseOptions, most_blocks: usize) -> Result<Self> {
        check_size(name, text)?;
        let lines = lines::split(text);
        let syntax = match options.format {
            ParseFormat::Markdown => Syntax::Markdown,
            format => detect::syntax(text, &lines, format == ParseFormat::Auto),
        };
        Ok(Self { text, lines, syntax, most_blocks })
    }

    fn read(&self) -> Parsed {
        self.parsed(self.syntax, self.blocks(self.syntax))
    }

    /// Takes on the other version's richer syntax, unless Markdown would run paragraphs together or make code of them.
    fn read_beside(&self, other: Syntax) -> Parsed {
        if other == Syntax::SourceCode || (other > Syntax::Markdown && self.syntax.is_free_form()) {
            return self.parsed(other, self.blocks(other));
        }
        let own = self.blocks(self.syntax);
        if other > self.syntax && other.has_markdown() {
            let shared = self.blocks(other);
            let outline = |block: &Block| (block.span, block.kind == BlockKind::Code);
            if other == Syntax::Inline || shared.iter().map(outline).eq(own.iter().map(outline)) {
                return self.parsed(other, shared);
            }
        }
        self.parsed(self.syntax, own)
    }

    fn blocks(&self, syntax: Syntax) -> Vec<Block> {
        let lines =
            if syntax.has_markdown() { lines::for_markdown(self.text, &self.lines) } else { (&self.lines).into() };
        reader::read(self.text, &lines, syntax, self.most_blocks)
    }

    fn parsed(&self, syntax: Syntax, blocks: Vec<Block>) -> Parsed {
        let (format, mut inline) = if syntax.has_markdown() {
            (Format::Markdown, inline::read(self.text, &blocks))
        } else {
            (Format::Text, Inline::default())
        };
        let marks = std::mem::take(&mut inline.marks);
        (Doc::new(format, self.text.into(), blocks, marks), inline)
    }
}

impl Doc {
    pub(crate) fn block(&self, index: usize) -> &Block {
        &self.blocks[index]
    }

    fn check_block_count(&self) -> Result<()> {
        if self.blocks.len() > MAX_COMPARED_BLOCKS {
            return Err(Error::new(ErrorCode::TooLarge, "a document is past compare's limit of 3,000,000 blocks"));
        }
        Ok(())
    }

    /// Refuses offsets that no reader could have given, since callers may build or alter a `Doc`.
    pub(crate) fn check(&self) -> Result<()> {
        check_size("the document", &self.text)?;
        self.check_block_count()?;
        let refuse = |list: &str, index: usize| {
            let message =
                format!("the document's {list}[{index}] has offsets that are out of order or not in its text");
            Err(Error::new(ErrorCode::InvalidArgument, message))
        };
        let is_slice = |span: Span| self.text.get(span.range()).is_some();
        let follows = |span: Span, end: &mut usize| is_slice(span) && std::mem::replace(end, span.end) <= span.start;
        let mut end = 0;
        for (index, block) in self.blocks.iter().enumerate() {
            let mut cell_end = block.span.start;
            let is_sound = follows(block.span, &mut end)
                && block.span.start <= block.body_start
                && is_slice(block.body())
                && block.cells.iter().all(|&cell| follows(cell, &mut cell_end))
                && cell_end <= end;
            if !is_sound {
                return refuse("blocks", index);
            }
        }
        self.marks.iter().position(|mark| !is_slice(mark.span)).map_or(Ok(()), |index| refuse("marks", index))
    }
}
