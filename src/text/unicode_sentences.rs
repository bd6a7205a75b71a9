//! Sentences by UAX #29, which is what `Unit::Sentence` promises.
//!
//! After a full stop, unicode-segmentation looks for the next letter again from each space and closing mark, so a long
//! run of those costs its square. It is therefore shown a copy of the text in which such runs are cut short.

use unicode_segmentation::UnicodeSegmentation;

/// Most sentences end within this many characters. For a longer one the window doubles.
const FIRST_WINDOW: usize = 256;

/// How many spaces, or how many closing marks, in a row are kept. More change no boundary.
const LONGEST_RUN: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Filler {
    Space,
    Closer,
}

fn filler(character: char) -> Option<Filler> {
    match character {
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => None,
        '"' | '\'' | '(' | ')' | '[' | ']' | '{' | '}' | '«' | '»' | '‘'..='‟' | '〈'..='】' | '（' | '）' => {
            Some(Filler::Closer)
        }
        _ => character.is_whitespace().then_some(Filler::Space),
    }
}

pub(super) fn first_sentence_len(text: &str) -> usize {
    let (mut last, mut run) = (None, 0);
    let mut kept = text.char_indices().filter(|&(_, character)| {
        let kind = filler(character);
        run = if kind.is_some() && kind == last { run + 1 } else { 0 };
        last = kind;
        run < LONGEST_RUN
    });
    let (mut window, mut offsets) = (String::new(), Vec::new());
    loop {
        let wanted = offsets.len().max(FIRST_WINDOW);
        let mut is_final = true;
        for (count, (at, character)) in (1..).zip(kept.by_ref()) {
            // Nothing after the start of the next line has a say.
            let starts_line = window.ends_with('\n');
            window.push(character);
            offsets.push(at);
            if starts_line || count == wanted {
                is_final = starts_line;
                break;
            }
        }
        let first = window.split_sentence_bounds().next().unwrap_or_default();
        if is_final || window[first.len()..].contains(|c: char| c.is_alphabetic() || c == '.') {
            return offsets.get(first.chars().count()).copied().unwrap_or(text.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_agrees_with_the_library_on_long_runs_and_long_sentences() {
        let (spaces, closers, figures, words) = (" ".repeat(9), ")”".repeat(5), "1 ".repeat(150), "word ".repeat(60));
        let pieces = ["a", "B", ".", "?", " ", "\n", "\r", ",", "\"", "\u{301}", &spaces, &closers, &figures, &words];
        let mut random = Random::new(6);
        for _ in 0..20_000 {
            let text = random.text(&pieces, 9);
            assert_eq!(first_sentence_len(&text), text.split_sentence_bounds().next().map_or(0, str::len), "{text:?}");
        }
    }
}
