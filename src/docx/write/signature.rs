//! Who made a revision, and when.

use super::dates::{now, seconds, written};
use crate::docx::xml::{Element, Str};
use crate::error::{Error, ErrorCode, Result};

const DEFAULT_AUTHOR: &str = "Anchorline";
/// Word's own limit on a reviewer's name, in UTF-16 units. The Open XML SDK refuses a longer one.
const MAX_AUTHOR_LEN: usize = 255;

/// No zone is further from UTC, in minutes.
const MAX_OFFSET: i32 = 24 * 60;

#[derive(Clone)]
pub struct Signature {
    author: Str,
    /// The author's local time, which Word shows, and the same in UTC.
    dates: Option<[Str; 2]>,
}

impl Signature {
    pub fn new(author: Option<&str>, date: Option<&str>, utc_offset: i32) -> Result<Self> {
        let invalid = |why| Error::new(ErrorCode::InvalidArgument, why);
        let is_printable = |character: &char| !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}');
        let author: String = author.unwrap_or_default().chars().filter(is_printable).collect();
        if author.encode_utf16().count() > MAX_AUTHOR_LEN {
            return Err(invalid("author is longer than the 255 characters that Word allows"));
        } else if !(-MAX_OFFSET..=MAX_OFFSET).contains(&utc_offset) {
            return Err(invalid("utcOffset must be from -1440 to 1440 minutes"));
        }
        let time =
            date.map_or(Some(now()), seconds).ok_or_else(|| invalid("date must be like 2026-01-31T09:30:00Z"))?;
        let author = if author.trim().is_empty() { DEFAULT_AUTHOR.into() } else { author.into() };
        Ok(Self { author, dates: Some([utc_offset, 0].map(|minutes| written(time + 60 * i64::from(minutes)).into())) })
    }

    /// Of a revision in a file.
    pub fn of(revision: &Element) -> Self {
        let local = revision.attr("w:date");
        let dates = local.map(|local| [local, revision.attr("w16du:dateUtc").unwrap_or(local)].map(Str::copy));
        Self { author: Str::copy(revision.attr("w:author").unwrap_or_default()), dates }
    }

    pub fn author(&self) -> &str {
        &self.author
    }

    pub fn sign(&self, element: Element) -> Element {
        let element = element.with("w:author", self.author.clone());
        match self.dates.clone() {
            // The schema gives a range no second date.
            Some([local, _]) if element.name().ends_with("Start") => element.with("w:date", local),
            Some([local, utc]) => element.with("w:date", local).with("w16du:dateUtc", utc),
            None if element.name().ends_with("Start") => element.with("w:date", written(now())),
            None => element,
        }
    }
}
