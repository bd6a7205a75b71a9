//! A document as blocks over its text.

#[cfg(feature = "docx")]
use super::annotations::{Comment, TrackedChange};
use crate::span::Span;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    Text,
    Markdown,
    Docx,
    Pdf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BlockKind {
    Heading,
    Paragraph,
    Item,
    Row,
    Code,
    Note,
    /// A page header or footer.
    Running,
    /// Front matter, a rule, the line under a table's head, HTML tags with no text.
    Markup,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    pub span: Span,
    pub kind: BlockKind,
    /// Its number as written: `7.2`, `(a)`, `ARTICLE IV`. A bullet is not one.
    pub label: Option<String>,
    /// Where its words begin, after any markup and label.
    pub body_start: usize,
    /// Depth in the outline, from 0.
    pub level: usize,
    /// A row's cells, without their margins. Empty for any other block.
    pub cells: Vec<Span>,
    /// Which of the document's tables a row is in, from 0.
    pub table: Option<usize>,
}

impl Block {
    pub const fn body(&self) -> Span {
        Span::new(self.body_start, self.span.end)
    }

    /// What stands before its body.
    pub(crate) const fn frame(&self) -> Span {
        Span::new(self.span.start, self.body_start)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MarkKind {
    Bold,
    Italic,
    Underline,
    Code,
    Link,
    Picture,
    Object,
    Superscript,
    Subscript,
    Strike,
    Highlight,
    /// Text that is there but cannot be read on the page. Its value says why: `white` or `tiny`.
    Invisible,
    /// Words that go with these but are not in the text. Its value names and holds them: `ruby: かん`, `hidden text: net`.
    Aside,
    /// Formatting that changes no meaning. Each mark has one property as its value: `font: Arial`, `size: 11 pt`.
    #[serde(rename = "format")]
    Formatting,
}

/// Inline formatting, or an object that stands in the text as U+FFFC.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The text that is marked, without Markdown's delimiters.
    pub span: Span,
    pub kind: MarkKind,
    /// A link's target, a digest of the object, or what its kind says.
    pub value: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doc {
    pub format: Format,
    pub text: String,
    /// In order and never overlapping. Outside them there is only white space, and perhaps a byte order mark.
    pub blocks: Vec<Block>,
    /// In order of their starts.
    pub marks: Vec<Mark>,
    /// Everything that was guessed or left out, a sentence each.
    pub warnings: Vec<String>,
    /// Of a Word file, in its order.
    #[cfg(feature = "docx")]
    pub tracked_changes: Vec<TrackedChange>,
    #[cfg(feature = "docx")]
    pub comments: Vec<Comment>,
}

impl Doc {
    /// Whether an offset is inside Markdown's inline code, which holds no other mark.
    pub(crate) fn is_in_code(&self, at: usize) -> bool {
        let marks = &self.marks;
        let last = marks[..marks.partition_point(|mark| mark.span.start < at)].last();
        self.format == Format::Markdown && last.is_some_and(|mark| mark.kind == MarkKind::Code && at < mark.span.end)
    }

    pub(crate) const fn new(format: Format, text: String, blocks: Vec<Block>, marks: Vec<Mark>) -> Self {
        Self {
            format,
            text,
            blocks,
            marks,
            warnings: Vec::new(),
            #[cfg(feature = "docx")]
            tracked_changes: Vec::new(),
            #[cfg(feature = "docx")]
            comments: Vec::new(),
        }
    }
}
