//! What reviewers left in a Word file.

use crate::span::Span;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TrackedKind {
    Insertion,
    Deletion,
    MoveFrom,
    MoveTo,
    Format,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TrackedChange {
    /// In the document's text. What that leaves out has an empty span where it stood.
    pub span: Span,
    /// Unique in the file, but that both ends of a move have the same.
    pub id: String,
    pub kind: TrackedKind,
    pub author: String,
    /// In ISO 8601.
    pub date: Option<String>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Comment {
    /// Empty if the comment has no anchor, or if the text leaves out what it is on.
    pub span: Span,
    pub id: String,
    pub author: String,
    /// In ISO 8601.
    pub date: Option<String>,
    pub text: String,
    /// The id of the comment that this answers.
    pub parent: Option<String>,
    pub resolved: bool,
}
