//! Sentences by UAX #29, which is what `Unit::Sentence` promises.
//!
//! unicode-segmentation is the oracle in the tests. Its own table would add 13 KB to every download, mostly to tell
//! capitals from small letters once more, and a long run of spaces after a full stop would cost it their square.

use super::class::{Class, class_after};
use unicode_segmentation::UnicodeSegmentation;

/// The standard's `Sentence_Break` property, without the distinctions that no rule here needs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    LineEnd,
    Space,
    /// It may also end an abbreviation or stand in a figure.
    FullStop,
    Stop,
    /// A bracket or a quotation mark.
    Closer,
    /// After a comma or a dash the sentence goes on.
    Pause,
    Small,
    Capital,
    Caseless,
    Digit,
    /// An accent or a control, which counts as what it follows.
    Attached,
    Other,
}

/// The first and last character of each range.
const STOPS: &str = "\
    !!??\u{589}\u{589}\u{61d}\u{61f}\u{6d4}\u{6d4}\u{700}\u{702}\u{7f9}\u{7f9}\u{837}\u{837}\u{839}\u{839}\
    \u{83d}\u{83e}\u{964}\u{965}\u{104a}\u{104b}\u{1362}\u{1362}\u{1367}\u{1368}\u{166e}\u{166e}\u{1735}\u{1736}\
    \u{17d4}\u{17d5}\u{1803}\u{1803}\u{1809}\u{1809}\u{1944}\u{1945}\u{1aa8}\u{1aab}\u{1b4e}\u{1b4f}\u{1b5a}\u{1b5b}\
    \u{1b5e}\u{1b5f}\u{1b7d}\u{1b7f}\u{1c3b}\u{1c3c}\u{1c7e}\u{1c7f}\u{203c}\u{203d}\u{2047}\u{2049}\u{2cf9}\u{2cfb}\
    \u{2e2e}\u{2e2e}\u{2e3c}\u{2e3c}\u{2e53}\u{2e54}\u{2e60}\u{2e61}\u{3002}\u{3002}\u{a4ff}\u{a4ff}\u{a60e}\u{a60f}\
    \u{a6f3}\u{a6f3}\u{a6f7}\u{a6f7}\u{a876}\u{a877}\u{a8ce}\u{a8cf}\u{a92f}\u{a92f}\u{a9c8}\u{a9c9}\u{aa5d}\u{aa5f}\
    \u{aaf0}\u{aaf1}\u{abeb}\u{abeb}\u{fe12}\u{fe12}\u{fe15}\u{fe16}\u{fe56}\u{fe57}\u{ff01}\u{ff01}\u{ff1f}\u{ff1f}\
    \u{ff61}\u{ff61}\u{10a56}\u{10a57}\u{10f55}\u{10f59}\u{10f86}\u{10f89}\u{11047}\u{11048}\u{110be}\u{110c1}\
    \u{11141}\u{11143}\u{111c5}\u{111c6}\u{111cd}\u{111cd}\u{111de}\u{111df}\u{11238}\u{11239}\u{1123b}\u{1123c}\
    \u{112a9}\u{112a9}\u{113d4}\u{113d5}\u{1144b}\u{1144c}\u{115c2}\u{115c3}\u{115c9}\u{115d7}\u{11641}\u{11642}\
    \u{1173c}\u{1173e}\u{11944}\u{11944}\u{11946}\u{11946}\u{11a42}\u{11a43}\u{11a9b}\u{11a9c}\u{11c41}\u{11c42}\
    \u{11ef7}\u{11ef8}\u{11f43}\u{11f44}\u{16a6e}\u{16a6f}\u{16af5}\u{16af5}\u{16b37}\u{16b38}\u{16b44}\u{16b44}\
    \u{16d6e}\u{16d6f}\u{16e98}\u{16e98}\u{1bc9f}\u{1bc9f}\u{1da88}\u{1da88}";
const CLOSERS: &str = "\
    \"\"')[[]]{{}}\u{ab}\u{ab}\u{bb}\u{bb}\u{f3a}\u{f3d}\u{169b}\u{169c}\u{2018}\u{201f}\u{2039}\u{203a}\
    \u{2045}\u{2046}\u{207d}\u{207e}\u{208d}\u{208e}\u{2308}\u{230b}\u{2329}\u{232a}\u{275b}\u{2760}\u{2768}\u{2775}\
    \u{27c5}\u{27c6}\u{27e6}\u{27ef}\u{2983}\u{2998}\u{29d8}\u{29db}\u{29fc}\u{29fd}\u{2e00}\u{2e0d}\u{2e1c}\u{2e1d}\
    \u{2e20}\u{2e29}\u{2e42}\u{2e42}\u{2e55}\u{2e5c}\u{2e62}\u{2e63}\u{3008}\u{3011}\u{3014}\u{301b}\u{301d}\u{301f}\
    \u{fd3e}\u{fd3f}\u{fe17}\u{fe18}\u{fe35}\u{fe44}\u{fe47}\u{fe48}\u{fe59}\u{fe5e}\u{ff08}\u{ff09}\u{ff3b}\u{ff3b}\
    \u{ff3d}\u{ff3d}\u{ff5b}\u{ff5b}\u{ff5d}\u{ff5d}\u{ff5f}\u{ff60}\u{ff62}\u{ff63}\u{1f676}\u{1f678}";
const PAUSES: &str = "\
    ,-:;\u{37e}\u{37e}\u{55d}\u{55d}\u{60c}\u{60d}\u{7f8}\u{7f8}\u{1802}\u{1802}\u{1808}\u{1808}\u{2013}\u{2014}\
    \u{3001}\u{3001}\u{fe10}\u{fe11}\u{fe13}\u{fe14}\u{fe31}\u{fe32}\u{fe50}\u{fe51}\u{fe54}\u{fe55}\u{fe58}\u{fe58}\
    \u{fe63}\u{fe63}\u{ff0c}\u{ff0d}\u{ff1a}\u{ff1b}\u{ff64}\u{ff64}";
const TITLE_CASE: &str = "ǅǅǈǈǋǋǲǲᾈᾏᾘᾟᾨᾯᾼᾼῌῌῼῼ";

fn is_in(ranges: &str, character: char) -> bool {
    let mut ends = ranges.chars();
    let range = std::iter::from_fn(|| ends.next().zip(ends.next())).find(|&(_, last)| character <= last);
    range.is_some_and(|(first, _)| first <= character)
}

/// The rules for words know marks and digits as those for sentences do: "!" with a mark is one word, and so is "1,5".
fn joins(start: &str, character: char) -> bool {
    let text = format!("{start}{character}");
    text.split_word_bounds().next() == Some(&text)
}

fn kind(text: &str, at: usize, character: char) -> Kind {
    let is_rare = || class_after(text, at).0 == Class::Complex;
    match character {
        'a'..='z' => Kind::Small,
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Kind::LineEnd,
        '.' | '\u{2024}' | '﹒' | '．' => Kind::FullStop,
        '\u{200b}' | '\u{70f}' => Kind::Attached,
        // Skin tones, and the Georgian letters whose capitals start no sentence.
        '\u{1f3fb}'..='\u{1f3ff}' => Kind::Other,
        'ა'..='ჺ' | 'ჽ'..='ჿ' | 'Ა'..='Ჺ' | 'Ჽ'..='Ჿ' => Kind::Caseless,
        '٬' => Kind::Digit,
        _ if character.is_whitespace() => Kind::Space,
        _ if is_rare() && joins("!", character) => Kind::Attached,
        _ if character.is_lowercase() => Kind::Small,
        _ if character.is_uppercase() || is_in(TITLE_CASE, character) => Kind::Capital,
        _ if character.is_alphabetic() || character == '׳' => Kind::Caseless,
        _ if character.is_ascii_digit() || (is_rare() && joins("1,", character)) => Kind::Digit,
        _ if is_in(STOPS, character) => Kind::Stop,
        _ if is_in(CLOSERS, character) => Kind::Closer,
        _ if is_in(PAUSES, character) => Kind::Pause,
        _ => Kind::Other,
    }
}

pub(super) fn first_sentence_len(text: &str) -> usize {
    let all = text.char_indices().map(|(at, character)| (at, kind(text, at, character)));
    let (mut rest, mut last) = (all.filter(|&(_, kind)| kind != Kind::Attached).peekable(), Kind::Other);
    while let Some((at, kind)) = rest.next() {
        let is_cased = matches!(std::mem::replace(&mut last, kind), Kind::Small | Kind::Capital);
        match (kind, rest.peek().map(|&(_, next)| next)) {
            (Kind::LineEnd, _) if text[at..].starts_with("\r\n") => return at + "\r\n".len(),
            (Kind::LineEnd, _) => return at + text[at..].chars().next().map_or(0, char::len_utf8),
            // "3.4" and "U.S".
            (Kind::FullStop, Some(Kind::Digit)) => {}
            (Kind::FullStop, Some(Kind::Capital)) if is_cased => {}
            (Kind::FullStop | Kind::Stop, _) => {
                for trailing in [Kind::Closer, Kind::Space] {
                    while rest.next_if(|&(_, next)| next == trailing).is_some() {}
                }
                let Some(&(end, next)) = rest.peek() else { break };
                // "etc. (and so on)".
                let is_telling =
                    |next: &Kind| !matches!(next, Kind::Space | Kind::Closer | Kind::Pause | Kind::Digit | Kind::Other);
                let is_abbreviation =
                    kind == Kind::FullStop && rest.clone().map(|(_, next)| next).find(is_telling) == Some(Kind::Small);
                if !is_abbreviation && !matches!(next, Kind::LineEnd | Kind::Pause | Kind::FullStop | Kind::Stop) {
                    return end;
                }
            }
            _ => {}
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn agrees(text: &str) -> bool {
        first_sentence_len(text) == text.split_sentence_bounds().next().map_or(0, str::len)
    }

    #[test]
    fn every_character_behaves_as_the_library_has_it() {
        // The library may know a later Unicode than the compiler, which escapes what it has not heard of.
        let is_known = |character: char| {
            character < '\u{378}'
                || !format!("a{character}").escape_debug().any(|own| own == '{')
                || joins("!", character)
                || character.is_whitespace()
        };
        let behaves = |c: char| {
            [
                format!("a{c} B"),
                format!("a.{c}B"),
                format!("a. {c} b"),
                format!("a. {c} B"),
                format!("{c}.B"),
                format!("a!{c} B"),
            ]
            .iter()
            .all(|text| agrees(text))
        };
        let odd: Vec<_> = ('\0'..='\u{e01ff}')
            .filter(|&c| is_known(c) && !behaves(c))
            .map(|c| c.escape_unicode().to_string())
            .collect();
        assert_eq!(odd.concat(), "");
    }

    #[test]
    fn it_agrees_with_the_library_on_long_runs_and_long_sentences() {
        let (spaces, closers, figures, words) = (" ".repeat(9), ")”".repeat(5), "1 ".repeat(150), "word ".repeat(60));
        let pieces =
            ["a", "B", "漢", ".", "?", " ", "\n", "\r", ",", "\"", "\u{301}", &spaces, &closers, &figures, &words];
        let mut random = Random::new(6);
        for _ in 0..20_000 {
            let text = random.text(&pieces, 9);
            assert!(agrees(&text), "{text:?}");
        }
    }
}
