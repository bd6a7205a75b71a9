//! Reading what a caller hands back. JavaScript has checked its types, but not where its offsets fall.

use crate::compare::{Comparison, Edit, Match, Move, Summary};
use crate::document::{Block, Doc, Mark};
use crate::error::{Error, ErrorCode, Result};
use crate::lists::Gather;
use crate::span::{Change, Slice, Span};
use crate::wasm::input::Text;
use crate::wasm::offsets::Offsets;
use crate::wasm::values::from_js;
use crate::wasm::variant::variant;
use js_sys::Array;
use serde::de::DeserializeOwned;

pub struct Reader<'a> {
    words: std::slice::Iter<'a, u32>,
    values: &'a Array,
    strings: &'a str,
    string_offsets: Offsets<'a>,
    /// In UTF-16 units.
    string_start: usize,
    /// The first offset that is no position in its text.
    impossible: Option<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(words: &'a [u32], values: &'a Array, strings: Text<'a>) -> Self {
        let (strings, string_offsets) = (strings.content, strings.offsets());
        Self { words: words.iter(), values, strings, string_offsets, string_start: 0, impossible: None }
    }

    pub fn doc(&mut self, name: &str, text: &str, offsets: &Offsets) -> Result<Doc> {
        let (format, blocks) = (self.choice(), self.list(|reader| reader.block(offsets)));
        let mut doc = Doc::new(format, text.to_owned(), blocks, self.list(|reader| reader.mark(offsets)));
        doc.warnings = self.value()?;
        self.check_offsets(name).map(|()| doc)
    }

    /// Only what a change set is made from. An offset inside a character goes to its end.
    pub fn comparison(&mut self, old: &Offsets, new: &Offsets) -> Comparison {
        let edit = |reader: &mut Self| Edit {
            change: Change { old: reader.span(old), new: reader.span(new) },
            about: reader.choice(),
        };
        Comparison {
            matches: self.list(|reader| Match {
                kind: reader.choice(),
                old: reader.word()..reader.word(),
                new: reader.word()..reader.word(),
                moved: reader.flag(),
                renumbered: reader.flag(),
                restyled: reader.flag(),
                changes: reader.list(edit),
                restylings: reader.list(|reader| Change { old: reader.span(old), new: reader.span(new) }),
            }),
            moves: self.list(|reader| Move {
                level: reader.choice(),
                old: reader.span(old),
                new: reader.span(new),
                changes: reader.list(edit),
            }),
            references: Vec::new(),
            summary: Summary::default(),
            warnings: Vec::new(),
            approximate: false,
        }
    }

    fn block(&mut self, offsets: &Offsets) -> Block {
        Block {
            span: self.span(offsets),
            kind: self.choice(),
            label: self.string(),
            body_start: self.offset(offsets),
            level: self.word(),
            table: self.word().checked_sub(1),
            cells: self.list(|reader| reader.span(offsets)),
        }
    }

    fn mark(&mut self, offsets: &Offsets) -> Mark {
        Mark { span: self.span(offsets), kind: self.choice(), value: self.string() }
    }

    /// Refuses the argument `name` if any offset so far was impossible.
    fn check_offsets(&self, name: &str) -> Result<()> {
        let Some(offset) = self.impossible else { return Ok(()) };
        let message = format!("{name}: the offset {offset} is past the end of its text or inside a character");
        Err(Error::new(ErrorCode::InvalidArgument, message))
    }

    /// The next value for serde, or the default if it was left out.
    fn value<T: DeserializeOwned + Default>(&mut self) -> Result<T> {
        if self.flag() { from_js(&self.values.shift()) } else { Ok(T::default()) }
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.word()).map(|_| item(self)).gather()
    }

    fn string(&mut self) -> Option<String> {
        let (start, length) = (self.string_start, self.word().checked_sub(1)?);
        self.string_start += length + 1;
        Some(
            self.strings
                .slice(self.string_offsets.to_byte(start)..self.string_offsets.to_byte(start + length))
                .to_owned(),
        )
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

    fn choice<T: DeserializeOwned>(&mut self) -> T {
        variant(self.word() as u32)
    }

    pub fn flag(&mut self) -> bool {
        self.word() == 1
    }

    #[inline(never)]
    fn word(&mut self) -> usize {
        *self.words.next().expect("JavaScript passes whole values") as usize
    }
}
