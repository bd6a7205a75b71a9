//! Reading running text, past the line wraps and markup that a reader does not see.

use super::term::{Keyword, is_listed, keyword};
use crate::span::Slice;
use crate::text::{char_at, is_han};

/// In bytes. No tag, link target or clause title is looked through beyond this, which keeps the search linear.
const REACH: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn rest(self) -> &'a str {
        self.text.slice(self.at..)
    }

    pub(super) fn peek(self) -> Option<char> {
        char_at(self.text, self.at)
    }

    pub(super) fn eat(&mut self, any_of: &str) -> bool {
        let found = self.peek().filter(|&next| any_of.contains(next));
        self.at += found.map_or(0, char::len_utf8);
        found.is_some()
    }

    pub(super) fn take(&mut self, test: fn(char) -> bool) -> &'a str {
        let start = self.at;
        while let Some(next) = self.peek().filter(|&next| self.at < start + REACH && test(next)) {
            self.at += next.len_utf8();
        }
        self.text.slice(start..self.at)
    }

    /// How far ahead the first of these ASCII characters is.
    pub(super) fn distance_to(self, any_of: &[u8]) -> Option<usize> {
        self.rest().bytes().take(REACH).position(|byte| any_of.contains(&byte))
    }

    /// Past white space, emphasis, tags and link syntax.
    pub(super) fn skipped(mut self) -> Self {
        let limit = self.at + REACH;
        while self.at < limit {
            self.at += match self.text.as_bytes().slice(self.at..) {
                [b' ', ..] => 1,
                [b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z', ..] => break,
                [b'*' | b'_' | b'[' | b'\\' | b'>', ..] => 1,
                [b']', b'(', ..] => self.distance_to(b")").map_or(1, |close| close + 1),
                [b']', ..] => 1,
                [b'<', b'/' | b'a'..=b'z', ..] => self.distance_to(b">").map_or(1, |close| close + 1),
                [b'&', b'n', b'b', b's', b'p', b';', ..] => "&nbsp;".len(),
                _ => match self.peek() {
                    Some(space) if space.is_whitespace() => space.len_utf8(),
                    _ => break,
                },
            };
        }
        self
    }

    /// The next word, or nothing if something else comes first.
    pub(super) fn word(&mut self) -> &'a str {
        *self = self.skipped();
        self.take(is_letter)
    }

    pub(super) fn eat_word(&mut self, any_of: &str) -> bool {
        let mut ahead = *self;
        let found = is_listed(any_of, ahead.word());
        if found {
            *self = ahead;
        }
        found
    }

    pub(super) fn eat_mark(&mut self, any_of: &str) -> bool {
        let mut ahead = self.skipped();
        let found = ahead.eat(any_of);
        if found {
            *self = ahead;
        }
        found
    }

    /// The keyword that starts here, and how it is written.
    pub(super) fn keyword(&mut self) -> Option<(Keyword, &'a str)> {
        let mut ahead = *self;
        let written = if self.peek()? == '§' { ahead.take(|next| next == '§') } else { ahead.take(is_letter) };
        let found = keyword(written)?;
        if found.abbreviated {
            ahead.eat(".");
        }
        *self = ahead;
        Some((found, written))
    }

    /// Where the link leads whose text this is in.
    pub(super) fn link_target(mut self) -> Option<&'a str> {
        self.at += self.distance_to(b"[]")?;
        (self.eat("]") && self.eat("(")).then(|| self.take(|next| next != ')'))
    }

    /// Past a title in brackets, as in "Section 4 (Payment)".
    pub(super) fn past_title(self) -> Self {
        let mut inside = self;
        if !inside.eat_mark("(") {
            return self;
        }
        let is_title = |close: &usize| *close > "viii".len() || inside.peek().is_some_and(char::is_uppercase);
        inside.distance_to(b")").filter(is_title).map_or(self, |close| Self { at: inside.at + close + 1, ..self })
    }
}

/// Of a script that puts spaces between its words.
pub(super) fn is_letter(character: char) -> bool {
    matches!(character, 'a'..='z' | '\u{620}'..='\u{64a}') || (!is_han(character) && character.is_alphabetic())
}
