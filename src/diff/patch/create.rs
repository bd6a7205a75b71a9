//! Writing a unified diff.

use crate::diff::git_line_changes;
use crate::error::{Error, ErrorCode, Result};
use crate::span::{Change, Slice, Span};
use crate::text::check_size;
use serde::Deserialize;

/// What `diff -u` and git show.
const DEFAULT_CONTEXT: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct PatchOptions {
    /// Unchanged lines shown on each side of a change. Default 3.
    pub context: usize,
    /// The name on the `---` line. Default: `new_name`, or else `a/file`.
    pub old_name: Option<String>,
    /// The name on the `+++` line. Default: `old_name`, or else `b/file`.
    pub new_name: Option<String>,
}

impl Default for PatchOptions {
    fn default() -> Self {
        Self { context: DEFAULT_CONTEXT, old_name: None, new_name: None }
    }
}

/// The unified diff that turns `old` into `new`. Equal texts give an empty patch.
pub fn create_patch(old: &str, new: &str, options: &PatchOptions) -> Result<String> {
    check_size("the old text", old)?;
    check_size("the new text", new)?;
    let (old_name, new_name) = (options.old_name.as_deref(), options.new_name.as_deref());
    if old_name == Some("") || new_name == Some("") {
        return Err(Error::new(ErrorCode::InvalidArgument, "a file name in a patch must not be empty"));
    }
    let changes = git_line_changes(old, new);
    if changes.is_empty() {
        return Ok(String::new());
    }

    let mut patch = format!(
        "--- {}\n+++ {}\n",
        header_name(old_name.or(new_name).unwrap_or("a/file")),
        header_name(new_name.or(old_name).unwrap_or("b/file")),
    );
    let (mut old_ranges, mut new_ranges) = (LineRanges::new(old), LineRanges::new(new));
    let share_context =
        |a: &Change, b: &Change| count_lines(old.slice(a.old.end..b.old.start)) <= options.context.saturating_mul(2);
    for hunk in changes.chunk_by(share_context) {
        let changed = hunk[0].cover(hunk[hunk.len() - 1]);
        let before: usize = split(old.slice(..changed.old.start)).rev().take(options.context).map(str::len).sum();
        let after: usize = split(old.slice(changed.old.end..)).take(options.context).map(str::len).sum();
        let widen = |span: Span| Span::new(span.start - before, span.end + after);
        let shown = widen(changed.old);
        patch += &format!("@@ -{} +{} @@\n", old_ranges.describe(shown), new_ranges.describe(widen(changed.new)));

        let mut position = shown.start;
        for change in hunk {
            write_lines(&mut patch, ' ', old.slice(position..change.old.start));
            write_lines(&mut patch, '-', &old[change.old]);
            write_lines(&mut patch, '+', &new[change.new]);
            position = change.old.end;
        }
        write_lines(&mut patch, ' ', old.slice(position..shown.end));
    }
    Ok(patch)
}

fn split(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_inclusive('\n')
}

fn count_lines(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count() + usize::from(!text.is_empty() && !text.ends_with('\n'))
}

fn write_lines(patch: &mut String, sign: char, lines: &str) {
    for line in split(lines) {
        patch.push(sign);
        patch.push_str(line);
        if !line.ends_with('\n') {
            patch.push_str("\n\\ No newline at end of file\n");
        }
    }
}

/// Turns spans, given in order, into the line ranges of hunk headers.
struct LineRanges<'a> {
    text: &'a str,
    position: usize,
    lines_passed: usize,
}

impl<'a> LineRanges<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, position: 0, lines_passed: 0 }
    }

    fn describe(&mut self, span: Span) -> String {
        let before = self.lines_passed + count_lines(self.text.slice(self.position..span.start));
        let count = count_lines(&self.text[span]);
        (self.position, self.lines_passed) = (span.end, before + count);
        match count {
            // An empty range names the line that it follows.
            0 => format!("{before},0"),
            1 => format!("{}", before + 1),
            _ => format!("{},{count}", before + 1),
        }
    }
}

/// A name in the form that both tools read back whole: in C quotes where it must be, and closed by a tab
/// if it has a space, since a time stamp may otherwise follow one.
fn header_name(name: &str) -> String {
    let needs_escape = |c: char| c.is_ascii_control() || c == '"' || c == '\\';
    if !name.contains(needs_escape) && name.trim_matches(' ') == name {
        return if name.contains(' ') { format!("{name}\t") } else { name.to_owned() };
    }
    let mut quoted = String::from('"');
    for c in name.chars() {
        match c {
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            '"' | '\\' => quoted.extend(['\\', c]),
            _ if needs_escape(c) => quoted += &format!("\\{:03o}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}
