//! Reading a unified diff for one file. Whatever could mean that an edit is being lost is refused.

use super::NO_FILE;
use crate::error::{Error, ErrorCode, Result};
use crate::span::Slice;

/// Lines of a git header that make a whole patch without any hunk.
const FILE_OPERATIONS: [&str; 5] = ["new file mode ", "deleted file mode ", "new mode ", "rename to ", "copy to "];

#[derive(Default)]
pub(super) struct Patch<'a> {
    /// In order, never overlapping.
    pub hunks: Vec<Hunk<'a>>,
    pub creates_file: bool,
    pub deletes_file: bool,
}

#[derive(Default)]
pub(super) struct Hunk<'a> {
    /// From 1.
    number: usize,
    /// The header's two ranges, as written.
    ranges: &'a str,
    /// The lines of the old text that the header puts above this hunk.
    pub lines_before: usize,
    pub old_lines: usize,
    /// The text to find, and the text to put in its place. Both include the context.
    pub old: String,
    pub new: String,
    /// Whether its first line is context, and whether its last is.
    has_context: [bool; 2],
    deletes: bool,
}

impl Hunk<'_> {
    pub fn error(&self, code: ErrorCode, problem: &str) -> Error {
        Error::new(code, format!("hunk {} (@@ {} @@) {problem}", self.number, self.ranges))
    }

    /// Only a text's last line can lack its line end.
    pub fn ends_text(&self) -> bool {
        is_unterminated(&self.old) || is_unterminated(&self.new)
    }

    /// A diff leaves out the context on one side only at an end of the text. Anywhere else, lines that were already added
    /// would be added again.
    pub fn appends(&self) -> bool {
        !self.deletes && self.has_context == [true, false]
    }

    pub fn prepends(&self) -> bool {
        !self.deletes && self.has_context == [false, true] && self.lines_before == 0
    }
}

pub(super) fn is_unterminated(text: &str) -> bool {
    !text.is_empty() && !text.ends_with('\n')
}

pub(super) fn parse(source: &str) -> Result<Patch<'_>> {
    let mut reader = Reader { rest: source.strip_prefix('\u{feff}').unwrap_or(source), line_number: 0 };
    let mut patch = Patch::default();
    if reader.rest.trim().is_empty() {
        return Ok(patch);
    }
    let needs_hunks = read_preamble(&mut reader, &mut patch)?;
    while reader.rest.starts_with("@@") {
        let hunk = read_hunk(&mut reader, patch.hunks.len() + 1)?;
        if let Some(last) = patch.hunks.last()
            && (last.ends_text() || hunk.lines_before < last.lines_before + last.old_lines)
        {
            return Err(hunk.error(ErrorCode::InvalidPatch, "overlaps the hunk before it, or is out of order"));
        }
        patch.hunks.push(hunk);
        while reader.rest.starts_with('\n') || reader.rest.starts_with("\r\n") {
            reader.next();
        }
    }
    match patch.hunks.last() {
        Some(last) => read_trailer(&mut reader, last)?,
        None if needs_hunks => {
            return Err(Error::new(ErrorCode::InvalidPatch, "the patch is not a unified diff: it has no @@ hunk"));
        }
        None => {}
    }
    Ok(patch)
}

/// Yields lines without their LF. The last may lack one, as when a patch has been trimmed.
struct Reader<'a> {
    rest: &'a str,
    line_number: usize,
}

impl<'a> Iterator for Reader<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.rest = rest;
        self.line_number += 1;
        Some(line)
    }
}

impl Reader<'_> {
    fn error(&self, problem: &str) -> Error {
        Error::new(ErrorCode::InvalidPatch, format!("line {} of the patch {problem}", self.line_number))
    }

    fn second_file(&self) -> Error {
        self.error("starts a second file; apply the patch one file at a time")
    }

    /// Whether `line`, just read, is the first of a `---` and `+++` pair.
    fn opens_names(&self, line: &str) -> bool {
        line.starts_with("--- ") && self.rest.starts_with("+++ ")
    }
}

fn is_binary_notice(line: &str) -> bool {
    line.starts_with("GIT binary patch") || (line.starts_with("Binary files ") && line.trim_end().ends_with(" differ"))
}

fn names_no_file(header: &str) -> bool {
    header.slice("--- ".len()..).split('\t').next().is_some_and(|name| name.trim_end() == NO_FILE)
}

/// Passes over any message and the file's headers. Returns whether the patch would be incomplete without a hunk.
fn read_preamble(reader: &mut Reader, patch: &mut Patch) -> Result<bool> {
    let (mut has_git_header, mut has_names, mut has_operation) = (false, false, false);
    while !reader.rest.starts_with("@@ -") {
        let Some(line) = reader.next() else { break };
        if line.starts_with("diff --git ") {
            if has_git_header || has_names {
                return Err(reader.second_file());
            }
            has_git_header = true;
        } else if reader.opens_names(line) {
            if has_names {
                return Err(reader.second_file());
            }
            has_names = true;
            patch.creates_file = names_no_file(line);
            patch.deletes_file = reader.next().is_some_and(names_no_file);
        } else if is_binary_notice(line) {
            return Err(reader.error("is for a binary file; only text patches can be applied"));
        } else if line.starts_with("@@@ ") {
            return Err(reader.error("is from a combined diff of a merge; make the patch against one parent"));
        } else if has_names && !line.trim().is_empty() {
            return Err(reader.error("should be a hunk header such as @@ -1,3 +1,4 @@"));
        } else if has_git_header {
            has_operation |= FILE_OPERATIONS.iter().any(|operation| line.starts_with(operation));
        }
    }
    // Some libraries write the two names alone for equal texts. git never writes them without a hunk.
    Ok(if has_git_header { has_names || !has_operation } else { !has_names })
}

/// Reads `12,3` or `12` as the number of lines above the range and the number in it.
fn parse_range(range: &str) -> Option<(usize, usize)> {
    // Up to i32::MAX, so that sums of two cannot overflow and every target accepts the same patches.
    let number = |digits: &str| usize::try_from(digits.parse::<i32>().ok()?).ok();
    let (start, count) = range.split_once(',').unwrap_or((range, "1"));
    let (start, count) = (number(start)?, number(count)?);
    Some((if count == 0 { start } else { start.checked_sub(1)? }, count))
}

/// A hunk with no body yet, and the number of lines on its new side.
fn parse_header(line: &str, number: usize) -> Option<(Hunk<'_>, usize)> {
    let (ranges, _section) = line.strip_prefix("@@ ")?.split_once(" @@")?;
    let (old, new) = ranges.strip_prefix('-')?.split_once(" +")?;
    let ((lines_before, old_lines), (_, new_lines)) = (parse_range(old)?, parse_range(new)?);
    Some((Hunk { number, ranges, lines_before, old_lines, ..Hunk::default() }, new_lines))
}

fn read_hunk<'a>(reader: &mut Reader<'a>, number: usize) -> Result<Hunk<'a>> {
    let Some((mut hunk, mut new_left)) = reader.next().and_then(|line| parse_header(line, number)) else {
        return Err(reader.error("is not a valid hunk header such as @@ -1,3 +1,4 @@"));
    };
    let mut old_left = hunk.old_lines;
    while old_left + new_left > 0 {
        let (in_old, in_new, mut content) = match reader.next() {
            // Mailers and editors strip the space from a blank line of context.
            Some(line @ ("" | "\r")) => (true, true, line),
            Some(line) if line.starts_with(' ') => (true, true, line.slice(1..)),
            Some(line) if line.starts_with('-') => (true, false, line.slice(1..)),
            Some(line) if line.starts_with('+') => (false, true, line.slice(1..)),
            _ => return Err(hunk.error(ErrorCode::InvalidPatch, "has fewer lines than its header counts")),
        };
        if (in_old && old_left == 0) || (in_new && new_left == 0) {
            return Err(hunk.error(ErrorCode::InvalidPatch, "has lines that disagree with its header's counts"));
        }
        let is_first = hunk.old.is_empty() && hunk.new.is_empty();
        hunk.has_context = [if is_first { in_old && in_new } else { hunk.has_context[0] }, in_old && in_new];
        hunk.deletes |= !in_new;
        old_left -= usize::from(in_old);
        new_left -= usize::from(in_new);

        // The marker's words are translated, so only its backslash is checked.
        let marker = if reader.rest.starts_with('\\') { reader.next() } else { None };
        if let Some(marker) = marker {
            if marker.ends_with('\r') {
                // The patch's own line ends are CRLF, so this CR is not content.
                content = content.strip_suffix('\r').unwrap_or(content);
            }
            if content.is_empty() || (in_old && old_left > 0) || (in_new && new_left > 0) {
                return Err(hunk.error(ErrorCode::InvalidPatch, "has a misplaced \"No newline at end of file\""));
            }
        }
        for (side, is_in) in [(&mut hunk.old, in_old), (&mut hunk.new, in_new)] {
            if is_in {
                side.push_str(content);
                side.extend(marker.is_none().then_some('\n'));
            }
        }
    }
    Ok(hunk)
}

/// Passes over a signature or closing words, and refuses anything there that looks like more edits.
fn read_trailer(reader: &mut Reader, last: &Hunk) -> Result<()> {
    const SIGNS: [char; 4] = [' ', '-', '+', '\\'];
    let mut in_signature = false;
    while let Some(line) = reader.next() {
        if line.starts_with("diff -") || reader.opens_names(line) || is_binary_notice(line) {
            return Err(reader.second_file());
        }
        if line.starts_with("@@") {
            return Err(reader.error("starts a hunk, but what comes before it is not part of a diff"));
        }
        // "-- " could also be one removed line too many: it is a signature only if one follows.
        in_signature |= matches!(line.trim_end_matches('\r'), "-- " | "--")
            && !reader.rest.starts_with(SIGNS)
            && !reader.rest.trim_start().is_empty();
        if !in_signature && line.starts_with(SIGNS) && !line.trim().is_empty() {
            return Err(last.error(ErrorCode::InvalidPatch, "has more lines than its header counts"));
        }
    }
    Ok(())
}
