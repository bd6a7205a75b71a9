//! The elements that record a revision.

use crate::docx::xml::{Element, Str};
use crate::error::{Error, ErrorCode, Result};

const DEFAULT_AUTHOR: &str = "Anchorline";
/// Word's own limit on a reviewer's name, in UTF-16 units. The Open XML SDK refuses a longer one.
const MAX_AUTHOR_LEN: usize = 255;

/// What became of a piece of content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Unchanged,
    Deleted,
    Inserted,
    MovedFrom,
    MovedTo,
}

impl Fate {
    pub(super) const fn is_old(self) -> bool {
        matches!(self, Self::Deleted | Self::MovedFrom)
    }

    pub(super) const fn element(self) -> Option<&'static str> {
        match self {
            Self::Unchanged => None,
            Self::Deleted => Some("w:del"),
            Self::Inserted => Some("w:ins"),
            Self::MovedFrom => Some("w:moveFrom"),
            Self::MovedTo => Some("w:moveTo"),
        }
    }
}

/// Who made the revisions, and when.
pub(super) struct Signature {
    author: Str,
    date: Str,
}

impl Signature {
    pub(super) fn new(author: Option<&str>, date: Option<&str>) -> Result<Self> {
        let invalid = |why| Error::new(ErrorCode::InvalidArgument, why);
        let is_printable = |character: &char| !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}');
        let author: String = author.unwrap_or_default().chars().filter(is_printable).collect();
        if author.encode_utf16().count() > MAX_AUTHOR_LEN {
            return Err(invalid("author is longer than the 255 characters that Word allows"));
        }
        let date = match date {
            Some(date) => to_the_second(date).ok_or_else(|| invalid("date must be like 2026-01-31T09:30:00Z"))?,
            None => now(),
        };
        let author = if author.trim().is_empty() { DEFAULT_AUTHOR.into() } else { author.into() };
        Ok(Self { author, date: date.into() })
    }

    pub(super) fn sign(&self, element: Element) -> Element {
        element.with("w:author", self.author.clone()).with("w:date", self.date.clone())
    }
}

/// A valid time in UTC, without its fraction of a second.
fn to_the_second(date: &str) -> Option<String> {
    let (whole, rest) = date.split_at_checked(19)?;
    let fits = |(byte, shape): (u8, u8)| if shape == b'0' { byte.is_ascii_digit() } else { byte == shape };
    let fraction = rest.strip_suffix('Z')?;
    let digits = if fraction.is_empty() { fraction } else { fraction.strip_prefix('.')? };
    if !whole.bytes().zip(*b"0000-00-00T00:00:00").all(fits) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let number =
        |at: usize, len| whole.bytes().skip(at).take(len).fold(0, |sum, byte| 10 * sum + u64::from(byte - b'0'));
    let (year, month) = (number(0, 4), number(5, 2));
    let is_day = year > 0 && (1..=12).contains(&month) && (1..=days_in(year, month)).contains(&number(8, 2));
    (is_day && number(11, 2) < 24 && number(14, 2) < 60 && number(17, 2) < 60).then(|| [whole, "Z"].concat())
}

const fn days_in(year: u64, month: u64) -> u64 {
    match month {
        2 if year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400)) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// Bare wasm has no clock, so its host always gives the date.
#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
fn now() -> String {
    "1970-01-01T00:00:00Z".into()
}

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
fn now() -> String {
    let seconds = std::time::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs());
    let (mut year, mut month, mut day) = (1970, 1, seconds / 86_400 + 1);
    while day > days_in(year, month) {
        day -= days_in(year, month);
        (year, month) = (year + month / 12, month % 12 + 1);
    }
    format!("{year}-{month:02}-{day:02}T{:02}:{:02}:{:02}Z", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60)
}
