//! Telling programs and their settings from prose, in no language in particular.

use super::lines::{self, Line};
use crate::span::Slice;
use crate::text::{Ending, ending};

/// How many lines a text is judged by. More would cost time and tell nothing new.
const SAMPLE_SIZE: usize = 400;

/// A text is prose once it has this many more lines of prose than of code.
const DECISIVE_LEAD: usize = 10;

/// Fewer lines of code must be most of a text with no indents, which may else be a note with `re:` and `cc:`.
const MANY_LINES: usize = 5;

/// A line with this many words, and no sign of code, is prose.
const PROSE_WORDS: usize = 5;

/// Lines indented this far may be the examples in a manual, which its other lines must not be outvoted by.
const EXAMPLE_INDENT: usize = 3;

/// These are neither, like the lines of a long string.
const COMMENTS: &str = "#\n# …\n##…\n//…\n* …\n-- …\n;…\n<…>";

/// A line with both ends of a long string, and one with only one.
const LONG_STRING_QUOTES: &str = "…\"\"\"…\"\"\"…\n…\"\"\"…";

/// Lines that are code however they start.
const CODE: &str = "…{\n}…\n…[\n… \\\n[…_…]\n#!…\n#include…\n#define…\n#if…\n#endif…\n<?…\n…_…(…);\nimport …\nfrom … import …\nFROM …:…\n\"…\":…";

/// What a line of code may hold, and prose that starts in lower case does not.
const LOWER_CASE_CODE: &str = "… = …\n…()…\n…$(…\n…${…\n…\"$…\n… == …\n… && …\n…; then\n…; do\n… --… …\n…(\"…\n…('…";

fn is_code(line: &str) -> bool {
    let rest = line.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || "_.-/%".contains(next));
    let is_named = rest.len() < line.len() && !line.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    let is_lowercase = line.starts_with(|first: char| first.is_ascii_lowercase());
    let is_key = (rest == ":" || rest.starts_with(": ")) && !line.starts_with(char::is_uppercase);
    let is_used = rest.starts_with(['(', '[']) || lines::matches(rest.trim_start(), "=…\n:=…\n+=…\n?=…").is_some();
    let opens_suite =
        || line.ends_with(':') && lines::matches(line, "if …\nfor … in …\nwhile …\ndef …\nclass …").is_some();
    (is_named && (is_key || is_used) && ending(line) != Ending::Stop)
        || (is_lowercase && !line.contains('`') && (lines::matches(line, LOWER_CASE_CODE).is_some() || opens_suite()))
        || lines::matches(line, CODE).is_some()
}

/// How many lines are plainly code and how many plainly prose.
#[derive(Clone, Copy, Default)]
struct Votes {
    code: usize,
    prose: usize,
}

/// The long string or the comment that a line may be in.
#[derive(Default)]
struct Asides {
    is_in_string: bool,
    is_in_comment: bool,
}

impl Asides {
    /// Whether the next line is part of one.
    fn holds(&mut self, line: &str) -> bool {
        let quotes = if line.contains('"') { lines::matches(line, LONG_STRING_QUOTES) } else { None };
        let is_commented = self.is_in_comment || line.starts_with("/*");
        self.is_in_string ^= quotes == Some(1);
        self.is_in_comment = is_commented && lines::matches(line, "…*/…").is_none();
        self.is_in_string || is_commented || quotes.is_some() || lines::matches(line, COMMENTS).is_some()
    }
}

/// Of all the lines, and of those at the margin. There are none if the text is surely prose.
fn votes(text: &str, lines: &[Line]) -> (Votes, Votes) {
    let (mut all, mut outer, mut asides) = <(Votes, Votes, Asides)>::default();
    for (at, line) in lines.iter().enumerate().take(SAMPLE_SIZE) {
        let content = &text[line.content];
        if (lines::fence(content).is_some() && !asides.is_in_string) || outer.prose >= all.code + DECISIVE_LEAD {
            return Default::default();
        }
        let is_aside = asides.holds(content);
        let is_prose = || ending(content) == Ending::Stop || content.split_whitespace().nth(PROSE_WORDS - 1).is_some();
        // A comment mostly touches the code that it is about, and a heading stands alone.
        let stands_alone = line.after_gap && lines.get(at + 1).is_some_and(|below| below.after_gap);
        let is_heading = stands_alone && !asides.is_in_string && lines::hashes(content).is_some();
        let is_outer = usize::from(line.indent < EXAMPLE_INDENT);
        if !is_aside && is_code(content) {
            (all.code, outer.code) = (all.code + 1, outer.code + is_outer);
        } else if is_heading || (!is_aside && is_prose()) {
            (all.prose, outer.prose) = (all.prose + 1, outer.prose + is_outer);
        }
    }
    (all, outer)
}

/// Whether the whole text is code. One line at the margin is too little to tell by.
pub(super) fn is_all(text: &str, lines: &[Line]) -> bool {
    let is_indented = || lines.iter().any(|line| line.indent > 0);
    let code_wins = || {
        let (Votes { code, .. }, outer) = votes(text, lines);
        outer.code > outer.prose && (code >= MANY_LINES || (code > 1 && 2 * code > lines.len()) || is_indented())
    };
    text.starts_with("#!/") || ((lines.len() > 1 || is_indented()) && code_wins())
}

/// How many of these lines are a passage of code within prose, if the first starts one.
pub(super) fn passage(text: &str, lines: &[Line]) -> Option<usize> {
    let has_second = lines.get(1).is_some_and(|second| !second.after_gap);
    let first = &text[lines[0].content];
    if !has_second || (first.starts_with(char::is_uppercase) && !first.ends_with(['{', ';'])) || !is_code(first) {
        return None;
    }
    let len = 1 + lines[1..].iter().take_while(|line| !line.after_gap).count();
    let (Votes { code, prose }, _) = votes(text, lines.slice(..len));
    (code > prose).then_some(len)
}
