//! Finding each hunk's place in a text, and replacing what is there.

use super::parse::{Hunk, is_unterminated, parse};
use crate::error::{Error, ErrorCode, Result};
use crate::span::Slice;
use crate::text::{check_size, simd};
use std::borrow::Cow;

/// In UTF-16 units. Room for two texts at their limit, with a sign for each line and a header for each hunk.
const MAX_PATCH_UNITS: usize = 200_000_000;

/// Searching costs about as much as the text that the patch was made from. Only line numbers that run far past
/// any such text, hunk after hunk, can use up this many passes over the inputs.
const SEARCH_PASSES: u64 = 32;
/// Bytes of searching that are always allowed: a fraction of a second.
const FREE_SEARCH: u64 = 1 << 28;

/// Applies every hunk of a unified diff for one file, or none. A hunk's lines, context included, must all be
/// in the text; if they are not where its header says, the nearest place after the hunk before is taken.
pub fn apply_patch(text: &str, patch: &str) -> Result<String> {
    check_size("the text", text)?;
    check_patch_size(patch)?;
    let source = without_added_returns(patch, text);
    let patch = parse(&source)?;
    if let Some(hunk) = patch.hunks.first().filter(|_| patch.creates_file && !text.is_empty()) {
        return Err(hunk.error(ErrorCode::PatchMismatch, "creates a file, but the text is not empty"));
    }

    let mut finder = Finder::new(text, source.len());
    let mut result = String::with_capacity(text.len());
    // Where the last hunk ended: in the text, and by its header. Later hunks are expected to have shifted as far.
    let (mut end, mut stated_end) = (0, 0);
    for hunk in &patch.hunks {
        let line = finder.place(hunk, end, end + (hunk.lines_before - stated_end))?;
        result.push_str(text.slice(finder.starts[end]..finder.starts[line]));
        if is_unterminated(&result) && !hunk.new.is_empty() {
            return Err(hunk.error(ErrorCode::PatchMismatch, "adds lines after one that has no line end"));
        }
        result.push_str(&hunk.new);
        (end, stated_end) = (line + hunk.old_lines, hunk.lines_before + hunk.old_lines);
    }
    result.push_str(text.slice(finder.starts[end]..));

    if let Some(hunk) = patch.hunks.last().filter(|_| patch.deletes_file && !result.is_empty()) {
        return Err(hunk.error(ErrorCode::PatchMismatch, "deletes a file, but the text has other lines too"));
    }
    Ok(result)
}

/// A patch holds two texts, so one that starts as `create_patch` starts it may be longer than a text.
fn check_patch_size(patch: &str) -> Result<()> {
    if !patch.starts_with("--- ") {
        return check_size("the patch", patch);
    }
    if patch.len() > MAX_PATCH_UNITS && simd::utf16_len(patch.as_bytes()) > MAX_PATCH_UNITS {
        return Err(Error::new(ErrorCode::TooLarge, "the patch is past the limit of 200,000,000 UTF-16 units"));
    }
    Ok(())
}

/// Undoes the conversion of a whole patch to CRLF on its way here, which shows in its headers, if the text has LF.
fn without_added_returns<'a>(patch: &'a str, text: &str) -> Cow<'a, str> {
    let all_crlf = patch.match_indices('\n').all(|(at, _)| patch.slice(..at).ends_with('\r'));
    if all_crlf && text.contains('\n') && !text.contains("\r\n") {
        Cow::Owned(patch.replace("\r\n", "\n"))
    } else {
        Cow::Borrowed(patch)
    }
}

/// Places are line numbers from 0.
struct Finder<'a> {
    text: &'a str,
    /// Where each line starts, and last the text's length.
    starts: Vec<usize>,
    search_left: u64,
}

impl<'a> Finder<'a> {
    fn new(text: &'a str, patch_size: usize) -> Self {
        let mut starts = vec![0];
        starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
        starts.extend(is_unterminated(text).then_some(text.len()));
        Self { text, starts, search_left: FREE_SEARCH + SEARCH_PASSES * (text.len() + patch_size) as u64 }
    }

    fn fits(&self, hunk: &Hunk, line: usize) -> bool {
        self.text[self.starts[line]..self.starts[line + hunk.old_lines]] == hunk.old
    }

    /// The place from `first` on that fits and is nearest to `expected`; of two as near, the later, as in GNU patch.
    fn place(&mut self, hunk: &Hunk, first: usize, expected: usize) -> Result<usize> {
        let mismatch = || hunk.error(ErrorCode::PatchMismatch, "does not fit the text");
        let line_count = self.starts.len() - 1;
        let last = line_count.checked_sub(hunk.old_lines).filter(|&last| last >= first).ok_or_else(mismatch)?;
        if hunk.old_lines == 0 {
            // With no lines to look for, only the number tells where it goes.
            let fits = if hunk.ends_text() { expected == last } else { expected <= last };
            return fits.then_some(expected).ok_or_else(mismatch);
        }
        if hunk.ends_text() || hunk.appends() || hunk.prepends() {
            let line = if hunk.ends_text() || hunk.appends() { last } else { first };
            return self.fits(hunk, line).then_some(line).ok_or_else(mismatch);
        }
        let expected = expected.min(last);
        if self.fits(hunk, expected) {
            return Ok(expected);
        }

        // The standard library's substring search is linear on any input, and the radius doubles,
        // so a hunk costs its own length plus the distance that it moved.
        let needle = format!("\n{}", hunk.old);
        let mut radius = hunk.old_lines;
        loop {
            let (low, high) = (expected.saturating_sub(radius).max(first), (expected + radius).min(last));
            self.spend(hunk, needle.len() + self.starts[high + hunk.old_lines] - self.starts[low])?;
            let later = self.search(hunk, expected + 1, high, |window| window.find(&needle));
            // The first line has no LF before it for the needle to match.
            let earlier = self.search(hunk, low.max(1), expected, |window| window.rfind(&needle));
            let earlier = earlier.or_else(|| (low == 0 && self.fits(hunk, 0)).then_some(0));
            if let Some(line) = later.into_iter().chain(earlier).min_by_key(|line| line.abs_diff(expected)) {
                return Ok(line);
            }
            if (low, high) == (first, last) {
                return Err(mismatch());
            }
            radius *= 2;
        }
    }

    /// Runs `find` on the text that places `low..=high` cover, from the LF before them.
    fn search(&self, hunk: &Hunk, low: usize, high: usize, find: impl Fn(&str) -> Option<usize>) -> Option<usize> {
        if low > high {
            return None;
        }
        let at = find(self.text.slice(self.starts[low] - 1..self.starts[high + hunk.old_lines]))?;
        self.starts.binary_search(&(self.starts[low] + at)).ok()
    }

    fn spend(&mut self, hunk: &Hunk, bytes: usize) -> Result<()> {
        let problem = "was not found: it and the hunks before it are too far from the lines that they name";
        self.search_left =
            self.search_left.checked_sub(bytes as u64).ok_or_else(|| hunk.error(ErrorCode::PatchMismatch, problem))?;
        Ok(())
    }
}
