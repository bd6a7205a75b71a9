//! Telling programs and their settings from prose, in no language in particular.

use super::lines::{self, Line};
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

/// How many lines are plainly code and how many plainly prose: of all, and of those at the margin.
fn votes(text: &str, lines: &[Line]) -> [[usize; 2]; 2] {
    let (mut votes, mut is_in_string, mut is_in_comment) = ([[0; 2]; 2], false, false);
    for (at, line) in lines.iter().enumerate().take(SAMPLE_SIZE) {
        let content = &text[line.content];
        if (lines::fence(content).is_some() && !is_in_string) || votes[1][1] >= votes[0][0] + DECISIVE_LEAD {
            return [[0; 2]; 2];
        }
        let quotes = lines::matches(content, LONG_STRING_QUOTES);
        is_in_string ^= quotes == Some(1);
        is_in_comment |= content.starts_with("/*");
        let is_aside = is_in_string || is_in_comment || quotes.is_some() || lines::matches(content, COMMENTS).is_some();
        is_in_comment = is_in_comment && lines::matches(content, "…*/…").is_none();
        let is_code = !is_aside && is_code(content);
        let is_prose = content.split_whitespace().nth(PROSE_WORDS - 1).is_some() || ending(content) == Ending::Stop;
        // A comment mostly touches the code that it is about, and a heading stands alone.
        let stands_alone = line.after_gap && lines.get(at + 1).is_some_and(|below| below.after_gap);
        let is_heading = stands_alone && !is_in_string && lines::hashes(content).is_some();
        if is_code || is_heading || (is_prose && !is_aside) {
            votes[0][usize::from(!is_code)] += 1;
            votes[1][usize::from(!is_code)] += usize::from(line.indent < EXAMPLE_INDENT);
        }
    }
    votes
}

/// Whether the whole text is code.
pub(super) fn is_all(text: &str, lines: &[Line]) -> bool {
    let [[code, _], [outer_code, outer_prose]] = votes(text, lines);
    let is_enough =
        code >= MANY_LINES || (code > 1 && 2 * code > lines.len()) || lines.iter().any(|line| line.indent > 0);
    text.starts_with("#!/") || (outer_code > outer_prose && is_enough)
}

/// How many of these lines are a passage of code within prose, if the first starts one.
pub(super) fn passage(text: &str, lines: &[Line]) -> Option<usize> {
    let has_second = lines.get(1).is_some_and(|second| !second.after_gap);
    let first = &text[lines[0].content];
    if !has_second || (first.starts_with(char::is_uppercase) && !first.ends_with(['{', ';'])) || !is_code(first) {
        return None;
    }
    let len = 1 + lines[1..].iter().take_while(|line| !line.after_gap).count();
    let [[code, prose], _] = votes(text, &lines[..len]);
    (code > prose).then_some(len)
}
