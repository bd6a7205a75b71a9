//! What ends a sentence, for everything that has to judge it: tidying a diff, reading wrapped lines and PDF files,
//! finding moved sentences, and merging. Only `Unit::Sentence` goes by Unicode's rules instead, as it promises to.

use super::rough_words::is_unspaced;
use super::simd::find_possible_stop;

/// How many closing marks are looked past from any place, which keeps a long run of them from costing its square.
const MAX_CLOSERS: usize = 12;
const MAX_CALL_LEN: usize = 24;

/// Their full stop ends no sentence, even before a capital.
#[rustfmt::skip]
const ABBREVIATIONS: [&str; 19] = [
    "Mr", "Mrs", "Ms", "Dr", "Prof", "St", "No", "Nos", "Nr", "Art", "Abs", "Sec", "Fig", "vs", "cf", "e.g", "i.e", "U.S",
    "U.K",
];

const fn is_stop(character: char) -> bool {
    matches!(character, '.' | '!' | '?' | '…' | '。' | '！' | '？' | '؟' | '।')
}

/// What may follow the stop and still be part of its sentence: quotes, brackets, emphasis, a reference to a note.
const fn is_closer(character: char) -> bool {
    matches!(character, '"' | '\'' | ')' | ']' | '*' | '_' | '”' | '“' | '’' | '»' | '」' | '』' | '）' | '\u{fffc}')
}

/// German closes a quotation with `“`. In Chinese, with no space to tell by, it opens the next sentence.
const fn opens_next(stop: char, closer: char) -> bool {
    closer == '“' && is_unspaced(stop)
}

/// The length of the call to a note, such as `[^1]`, that starts at `at`, or 0.
fn call_len(text: &str, at: usize) -> usize {
    let [b'[', b'^', rest @ ..] = &text.as_bytes()[at..] else { return 0 };
    rest.iter().take(MAX_CALL_LEN).position(|&byte| byte == b']').map_or(0, |len| len + "[^]".len())
}

/// The full stop or the like that `text` ends with, looking past closing marks.
pub(crate) fn closing_stop(text: &str) -> Option<char> {
    if text.as_bytes().last()?.is_ascii_alphanumeric() {
        return None;
    }
    let reach = if text.ends_with(']') { MAX_CALL_LEN } else { 0 };
    let call = (text.len().saturating_sub(reach)..text.len()).find(|&at| at + call_len(text, at) == text.len());
    let text = &text[..call.unwrap_or(text.len())];
    let stop = text.chars().rev().take(MAX_CLOSERS).find(|&last| !is_closer(last)).filter(|&last| is_stop(last))?;
    (!text.ends_with(|closer| opens_next(stop, closer))).then_some(stop)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// A full stop or the like.
    Stop,
    /// A colon, a semicolon, a dash, or a semicolon and "and".
    Pause,
    Open,
}

/// How a line ends. A backslash there is Markdown's line break.
pub(crate) fn ending(line: &str) -> Ending {
    // Most end in a letter, which is all there is to know unless "and", "or", "et" or "ou" could end in it.
    if matches!(line.as_bytes(), [.., b'a'..=b'c' | b'e'..=b'q' | b's' | b'v'..=b'z']) {
        return Ending::Open;
    }
    let line = line.trim_end_matches(|last| is_closer(last) || last == '\\');
    match line.chars().next_back() {
        Some(last) if is_stop(last) => Ending::Stop,
        Some(':' | ';' | '：' | '；' | '؛' | '—') => Ending::Pause,
        _ => {
            let joined = ["and", "or", "und", "oder", "et", "ou"].iter().find_map(|word| line.strip_suffix(word));
            if joined.is_some_and(|rest| rest.trim_end().ends_with(';')) { Ending::Pause } else { Ending::Open }
        }
    }
}

/// The length of the first sentence of a text with single spaces and no wrapping.
pub(crate) fn sentence_len(text: &str) -> usize {
    let mut at = 0;
    let places = std::iter::from_fn(|| {
        at += find_possible_stop(&text.as_bytes()[at..])? + 1;
        Some(at)
    });
    let mut ends = places.filter_map(|at| {
        let (before, after) = text.split_at_checked(at)?;
        let stop = before.chars().next_back().filter(|&last| is_stop(last))?;
        let rest = after.trim_start_matches(|next| is_closer(next) && !opens_next(stop, next));
        let rest = &rest[call_len(rest, 0)..];
        let is_end = is_unspaced(stop)
            || (rest.starts_with(is_unspaced) && stop != '…')
            || rest.strip_prefix(' ').is_some_and(|next| !runs_on(before, next));
        is_end.then_some(text.len() - rest.len())
    });
    ends.next().unwrap_or(text.len())
}

/// Whether the sentence goes on into `next`, though `before` ends with a stop.
fn runs_on(before: &str, next: &str) -> bool {
    match before.strip_suffix('.') {
        Some(words) => ends_with_abbreviation(before) || may_be_abbreviation(words, next),
        None => before.ends_with('…') && next.starts_with(char::is_lowercase),
    }
}

/// Whether the full stop that `text` ends with is surely no sentence's. A merge goes by this alone: it is asked at a
/// place where two people's edits meet, and "Exhibit A." ends a sentence more often than it is an initial.
pub(crate) fn ends_with_abbreviation(text: &str) -> bool {
    let Some(words) = text.strip_suffix('.') else { return false };
    let start = words.bytes().rposition(|byte| matches!(byte, b' ' | b'\n' | b'(')).map_or(0, |at| at + 1);
    ABBREVIATIONS.contains(&&words[start..])
}

/// Whether the last word of `before` looks cut short by its full stop, like an initial, `(ABl` or the day in
/// `8. April 2011`. Before a small letter or a figure, any short word is taken to be.
fn may_be_abbreviation(before: &str, after: &str) -> bool {
    const LONGEST: usize = 4;
    let word: usize =
        before.chars().rev().take(LONGEST + 1).take_while(|c| c.is_alphanumeric()).map(char::len_utf8).sum();
    let (rest, word) = before.split_at(before.len() - word);
    let is_figure = |c: char| c.is_ascii_digit();
    let year_follows = || after.split(' ').nth(1).is_some_and(|next| next.len() >= 4 && next.starts_with(is_figure));
    match word.chars().count() {
        0 => false,
        1..LONGEST if after.starts_with(|c: char| c.is_lowercase() || is_figure(c)) => true,
        1..=2 if word.starts_with(is_figure) => year_follows(),
        1 => word.is_ascii(),
        2 => matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z']),
        len => len <= LONGEST && rest.ends_with('('),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_scan_misses_no_stop() {
        for stop in ('\0'..=char::MAX).filter(|&stop| is_stop(stop)) {
            assert_eq!(sentence_len(&format!("It is wholly overdue{stop} Pay it.")), 20 + stop.len_utf8(), "{stop}");
        }
    }

    #[test]
    fn the_end_of_a_line_and_the_end_of_a_sentence_agree() {
        for (sentence, rest) in [
            ("It is due.", " Pay it."),
            ("**Fees.**", " Pay them."),
            ("It is due.\u{fffc}", " Pay it."),
            ("Er sagte: „Nein.“", " Dann ging er."),
            ("他走了。", "“你好。”"),
            ("Wait… it is due…", " Pay it."),
            ("Ask Prof. Li, Mr. J. Smith or the U.S. Treasury (see Art. IV)!", " They know."),
            ("هل دفعت؟", " نعم"),
        ] {
            assert_eq!(sentence_len(&format!("{sentence}{rest}")), sentence.len(), "{sentence}");
            assert!(closing_stop(sentence).is_some() && ending(sentence) == Ending::Stop, "{sentence}");
        }
        assert_eq!(
            ["as follows:", "the fee; and", "the fee and"].map(ending),
            [Ending::Pause, Ending::Pause, Ending::Open]
        );
    }
}
