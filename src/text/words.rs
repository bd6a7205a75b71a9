//! Words and grapheme clusters by UAX #29: a fast path for common characters, and two libraries for the rest.

use super::class::{Class, class_after, class_before};
use super::simd;
use finl_unicode::grapheme_clusters::Graphemes;
use unicode_segmentation::UnicodeSegmentation;

/// The length of the commonest kind of word, if one starts here: ASCII letters, before one space and more ASCII.
#[inline(always)]
pub(crate) fn spaced_word_len(bytes: &[u8]) -> Option<usize> {
    let window: &[u8; 18] = bytes.first_chunk()?;
    let len = simd::leading_letters(window.first_chunk()?);
    (len > 0 && window[len] == b' ' && window[len + 1].is_ascii_graphic()).then_some(len)
}

/// Where the word, mark or run of spaces that starts at `start` ends.
pub(super) fn word_end(text: &str, start: usize) -> usize {
    common_word_end(text, start).unwrap_or_else(|| whole_clusters_end(text, start, first_word_len))
}

fn common_word_end(text: &str, start: usize) -> Option<usize> {
    let (mut last, width) = class_after(text, start);
    let mut end = start + width;
    if last == Class::Complex {
        return None;
    }
    loop {
        if last == Class::Letter {
            end += text.as_bytes()[end..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        }
        let (next, width) = class_after(text, end);
        match (last, next) {
            (_, Class::Complex) => return None,
            (Class::CarriageReturn, Class::LineFeed) => return Some(end + 1),
            (Class::Space, Class::Space) => {}
            _ if last.is_word() && next.is_word() => last = next,
            _ if last.is_word() && next.is_between() => match class_after(text, end + width).0 {
                Class::Complex => return None,
                after if next.bridges(last, after) => {}
                _ => return Some(end),
            },
            _ => return Some(end),
        }
        end += width;
    }
}

fn first_word_len(text: &str) -> usize {
    text.split_word_bounds().next().map_or(0, str::len)
}

/// Where the unit at `start` ends, given the length of a text's first one. UAX #29 lets a word or a sentence end
/// inside a cluster (before Thai SARA AM, for one); such a unit runs on.
pub(super) fn whole_clusters_end(text: &str, start: usize, first_len: fn(&str) -> usize) -> usize {
    let mut end = start + first_len(&text[start..]);
    let mut cluster = start;
    while !is_cluster_cut(text, end) {
        while cluster < end {
            cluster = cluster_end(text, cluster);
        }
        if cluster == end {
            break;
        }
        end += first_len(&text[end..]);
    }
    end
}

/// Where the grapheme cluster that starts at `start` ends.
#[inline]
pub(super) fn cluster_end(text: &str, start: usize) -> usize {
    let (first, width) = class_after(text, start);
    match (first, class_after(text, start + width).0) {
        (Class::Complex, _) | (_, Class::Complex) => start + Graphemes::new(&text[start..]).next().map_or(0, str::len),
        (Class::CarriageReturn, Class::LineFeed) => start + 2,
        _ => start + width,
    }
}

/// True only where a cluster surely ends, judging by the two characters that meet there.
pub(super) fn is_cluster_cut(text: &str, at: usize) -> bool {
    let ((before, back), (after, ahead)) = (class_before(text, at), class_after(text, at));
    match (before, after) {
        _ if back == 0 || ahead == 0 => true,
        (Class::CarriageReturn, Class::LineFeed) | (Class::Complex, Class::Complex) => false,
        (Class::Complex, _) | (_, Class::Complex) => cluster_end(&text[at - back..at + ahead], 0) == back,
        _ => true,
    }
}

/// True only where a word surely ends, judging by the nearest characters. `at` is any offset inside the text.
#[inline(always)]
pub(super) fn is_word_cut(text: &str, at: usize) -> bool {
    match (text.as_bytes()[at - 1], text.as_bytes()[at]) {
        (b'a'..=b'z', b'a'..=b'z') | (_, 0x80..0xc0) => false,
        (b'!'..=b'~', b' ') | (b' ', b'!'..=b'~') => true,
        _ => is_cut_by_class(text, at),
    }
}

fn is_cut_by_class(text: &str, at: usize) -> bool {
    let ((before, back), (after, ahead)) = (class_before(text, at), class_after(text, at));
    let unbridged = |before: Class, mark: Class, after: Class| {
        before != Class::Complex && after != Class::Complex && !mark.bridges(before, after)
    };
    match (before, after) {
        (Class::CarriageReturn, Class::LineFeed) | (Class::Space, Class::Space) => false,
        (Class::LineFeed | Class::CarriageReturn, _) | (_, Class::LineFeed | Class::CarriageReturn) => true,
        (Class::Space, Class::Complex) | (Class::Complex, Class::Space) => {
            word_end(&text[at - back..at + ahead], 0) == back
        }
        (Class::Complex, _) | (_, Class::Complex) => false,
        _ if before.is_word() && after.is_between() => unbridged(before, after, class_after(text, at + ahead).0),
        _ if before.is_between() && after.is_word() => unbridged(class_before(text, at - back).0, before, after),
        _ => !(before.is_word() && after.is_word()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn ends(text: &str, end_of: fn(&str, usize) -> usize) -> Vec<usize> {
        std::iter::successors(Some(0), |&at| (at < text.len()).then(|| end_of(text, at))).skip(1).collect()
    }

    fn assert_agrees(text: &str) {
        let clusters: Vec<_> = text.grapheme_indices(true).map(|(at, cluster)| at + cluster.len()).collect();
        let words = text.split_word_bound_indices().map(|(at, word)| at + word.len());
        let words: Vec<_> = words.filter(|end| clusters.contains(end)).collect();
        assert_eq!(ends(text, cluster_end), clusters, "{text:?}");
        assert_eq!(ends(text, word_end), words, "{text:?}");
        for (at, _) in text.char_indices().skip(1) {
            assert!(!is_cluster_cut(text, at) || clusters.contains(&at), "{text:?} at {at}");
            assert!(!is_word_cut(text, at) || words.contains(&at), "{text:?} at {at}");
        }
    }

    #[test]
    fn every_character_with_a_fast_class_behaves_as_unicode_says() {
        for c in ('\0'..=char::MAX).filter(|c| class_after(&c.to_string(), 0).0 != Class::Complex) {
            assert_agrees(&format!("a{c}a 1{c}1 {c}{c} _{c}.{c},{c}\u{301}"));
        }
    }

    #[test]
    fn the_two_libraries_agree_on_every_character() {
        for c in '\0'..=char::MAX {
            let text = format!("a{c}{c}a\u{1100}{c}\u{11a8}👍\u{200d}{c}क{c}क\u{94d}{c}");
            assert!(Graphemes::new(&text).eq(text.graphemes(true)), "{c:?}");
        }
    }

    #[test]
    fn mixed_text_splits_as_unicode_segmentation_splits_it() {
        let pieces = "a|Word|1|20|_|.|,|:|;|'|’|\"| |  |\t|\n|\r|\r\n|\u{85}|\u{2028}|\u{3000}|\u{a0}|\u{202f}|é|я|ب|\
            \u{64e}|\u{600}|א|漢|，|の|カ|ก|ำ|\u{e31}|한|\u{1100}|\u{11a8}|क|\u{94d}|\u{301}|\u{200d}|\u{ad}|\u{feff}|👍|🏿|\
            🇫|🇷|©|\u{fe0f}|\0|-";
        let pieces: Vec<_> = pieces.split('|').collect();
        let mut random = Random::new(3);
        for _ in 0..100_000 {
            assert_agrees(&random.text(&pieces, 10));
        }
    }
}
