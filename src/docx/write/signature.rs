//! Who made a revision, and when.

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

const DAY: i64 = 86_400;
const FIRST_YEAR: i64 = 1;
const LAST_YEAR: i64 = 9999;

/// From the start of the year 1 to a valid time in UTC, without its fraction of a second.
fn seconds(date: &str) -> Option<i64> {
    let (whole, rest) = date.split_at_checked(19)?;
    let fraction = rest.strip_suffix('Z')?;
    let digits = if fraction.is_empty() { fraction } else { fraction.strip_prefix('.')? };
    let number = |at: usize, len| whole.get(at..at + len)?.parse::<u16>().ok().map(i64::from);
    let (year, month) = (number(0, 4)?, number(5, 2)?);
    let days = days_before(year) + (1..month).map(|earlier| days_in(year, earlier)).sum::<i64>() + number(8, 2)? - 1;
    let time = days * DAY + number(11, 2)? * 3600 + number(14, 2)? * 60 + number(17, 2)?;
    (written(time).starts_with(whole) && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(time)
}

fn written(time: i64) -> String {
    let time = time.clamp(days_before(FIRST_YEAR) * DAY, days_before(LAST_YEAR + 1) * DAY - 1);
    let (mut year, mut month) = (time / DAY / 366 + FIRST_YEAR, 1);
    let mut day = time / DAY - days_before(year) + 1;
    while day > days_in(year, month) {
        day -= days_in(year, month);
        (year, month) = (year + month / 12, month % 12 + 1);
    }
    format!("{year:04}-{month:02}-{day:02}T{:02}:{:02}:{:02}Z", time / 3600 % 24, time / 60 % 60, time % 60)
}

const fn days_before(year: i64) -> i64 {
    let years = year - FIRST_YEAR;
    365 * years + years / 4 - years / 100 + years / 400
}

const fn days_in(year: i64, month: i64) -> i64 {
    match month {
        2 => days_before(year + 1) - days_before(year) - (365 - 28),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// Bare wasm has no clock, so its host always gives the date.
fn now() -> i64 {
    let has_clock = !cfg!(all(target_arch = "wasm32", target_os = "unknown"));
    let elapsed = has_clock.then(|| std::time::UNIX_EPOCH.elapsed().ok()).flatten();
    days_before(1970) * DAY + elapsed.map_or(0, |elapsed| elapsed.as_secs() as i64)
}
