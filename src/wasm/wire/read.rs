//! Reading words: the core takes documents, and the module for Word files takes the core's comparison of them.

use crate::span::Span;
use crate::wasm::offsets::Offsets;

pub struct Reader<'a> {
    words: std::slice::Iter<'a, u32>,
    strings: &'a str,
    string_offsets: Offsets<'a>,
    /// In UTF-16 units.
    string_start: usize,
    /// The first offset that is no position in its text.
    impossible: Option<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(words: &'a [u32], strings: &'a str, has_stand_ins: bool) -> Self {
        let string_offsets = Offsets::new(strings, has_stand_ins);
        Self { words: words.iter(), strings, string_offsets, string_start: 0, impossible: None }
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.word()).map(|_| item(self)).collect()
    }

    fn string(&mut self) -> Option<String> {
        let (start, length) = (self.string_start, self.word().checked_sub(1)?);
        self.string_start += length + 1;
        Some(self.strings[self.string_offsets.to_byte(start)..self.string_offsets.to_byte(start + length)].to_owned())
    }

    fn span(&mut self, offsets: &Offsets) -> Span {
        Span::new(self.offset(offsets), self.offset(offsets))
    }

    fn offset(&mut self, offsets: &Offsets) -> usize {
        let unit = self.word();
        let byte = offsets.to_byte(unit);
        if offsets.to_utf16(byte) != unit {
            self.impossible.get_or_insert(unit);
        }
        byte
    }

    fn word(&mut self) -> usize {
        *self.words.next().expect("JavaScript passes whole values") as usize
    }
}

#[cfg(feature = "wasm")]
mod doc {
    use super::{Offsets, Reader};
    use crate::document::{Block, BlockKind, Doc, Format, Mark, MarkKind};
    use crate::error::{Error, ErrorCode, Result};

    const FORMATS: [Format; 4] = [Format::Text, Format::Markdown, Format::Docx, Format::Pdf];
    const BLOCK_KINDS: [BlockKind; 8] = {
        use BlockKind::*;
        [Heading, Paragraph, Item, Row, Code, Note, Running, Markup]
    };
    const MARK_KINDS: [MarkKind; 7] = {
        use MarkKind::*;
        [Bold, Italic, Underline, Code, Link, Picture, Object]
    };

    impl Reader<'_> {
        pub fn doc(mut self, name: &str, text: &str, offsets: &Offsets) -> Result<Doc> {
            let doc = Doc {
                format: FORMATS[self.word()],
                text: text.to_owned(),
                blocks: self.list(|reader| reader.block(offsets)),
                marks: self.list(|reader| reader.mark(offsets)),
                warnings: Vec::new(),
            };
            let Some(offset) = self.impossible else { return Ok(doc) };
            let message = format!("{name}: the offset {offset} is past the end of its text or inside a character");
            Err(Error::new(ErrorCode::InvalidArgument, message))
        }

        fn block(&mut self, offsets: &Offsets) -> Block {
            Block {
                span: self.span(offsets),
                kind: BLOCK_KINDS[self.word()],
                label: self.string(),
                body_start: self.offset(offsets),
                level: self.word(),
                table: self.word().checked_sub(1),
                cells: self.list(|reader| reader.span(offsets)),
            }
        }

        fn mark(&mut self, offsets: &Offsets) -> Mark {
            Mark { span: self.span(offsets), kind: MARK_KINDS[self.word()], value: self.string() }
        }
    }
}

#[cfg(feature = "wasm-docx")]
mod comparison {
    use super::{Offsets, Reader};
    use crate::compare::{
        About, Comparison, Edit, Match, MatchKind, Move, MoveLevel, Reference, ReferenceStatus, Summary,
    };
    use crate::span::Change;
    use std::ops::Range;

    const MATCH_KINDS: [MatchKind; 6] = {
        use MatchKind::*;
        [Unchanged, Edited, Inserted, Deleted, Split, Joined]
    };
    const ABOUTS: [About; 5] = [About::Figure, About::Negation, About::Obligation, About::Reference, About::Wording];
    const MOVE_LEVELS: [MoveLevel; 2] = [MoveLevel::Block, MoveLevel::Sentence];
    const REFERENCE_STATUSES: [ReferenceStatus; 4] = {
        use ReferenceStatus::*;
        [Followed, Stale, Retargeted, Dangling]
    };

    impl Reader<'_> {
        pub fn comparison(mut self, old: &Offsets, new: &Offsets) -> Comparison {
            Comparison {
                matches: self.list(|reader| Match {
                    kind: MATCH_KINDS[reader.word()],
                    old: reader.indexes(),
                    new: reader.indexes(),
                    moved: reader.flag(),
                    renumbered: reader.flag(),
                    restyled: reader.flag(),
                    changes: reader.edits(old, new),
                }),
                moves: self.list(|reader| Move {
                    level: MOVE_LEVELS[reader.word()],
                    old: reader.span(old),
                    new: reader.span(new),
                    changes: reader.edits(old, new),
                }),
                references: self.list(|reader| Reference {
                    span: reader.span(new),
                    status: REFERENCE_STATUSES[reader.word()],
                    should_be: reader.string(),
                }),
                summary: Summary {
                    edited: self.word(),
                    inserted: self.word(),
                    deleted: self.word(),
                    moved: self.word(),
                    renumbered: self.word(),
                    restyled: self.word(),
                    split: self.word(),
                    joined: self.word(),
                },
                approximate: self.flag(),
                warnings: self.list(|reader| reader.string().unwrap_or_default()),
            }
        }

        fn edits(&mut self, old: &Offsets, new: &Offsets) -> Vec<Edit> {
            self.list(|reader| Edit {
                change: Change { old: reader.span(old), new: reader.span(new) },
                about: ABOUTS[reader.word()],
            })
        }

        fn indexes(&mut self) -> Range<usize> {
            let start = self.word();
            start..start + self.word()
        }

        fn flag(&mut self) -> bool {
            self.word() == 1
        }
    }
}
