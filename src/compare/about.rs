//! What each edit is about, judged by what differs between its two sides.

mod vocabulary;

use super::model::{About, Match, Move};
use crate::document::Doc;
use crate::document::references::label_spans;
use crate::span::{Change, Span};
use crate::text::{is_han, mix};
use vocabulary::{Sense, caseless_key, negated_stem, sense};

/// How far around an edit its reference or its web address may reach, in bytes.
const CONTEXT: usize = 120;
/// An edit to a reference may bring a few words with it, as in "and Section 4". With more it is a rewording.
const WORDS_WITH_REFERENCE: usize = 4;
/// In a longer edit, in bytes, "lawful" and "unlawful" are unlikely to be said of the same thing.
const PREFIX_REACH: usize = 120;
/// How many words may lie between a number and its unit: "三十个工作日".
const UNIT_REACH: usize = 4;

pub(super) fn classify(old: &Doc, new: &Doc, matches: &mut [Match], moves: &mut [Move]) {
    let in_matches = matches.iter_mut().flat_map(|found| &mut found.changes);
    for edit in in_matches.chain(moves.iter_mut().flat_map(|moved| &mut moved.changes)) {
        edit.about = about(&old.text, &new.text, edit.change);
    }
}

fn about(old: &str, new: &str, change: Change) -> About {
    let (was, is) = (Mentioned::of(old, change.old), Mentioned::of(new, change.new));
    let swaps_weak_numbers = was.words == 1 && is.words == 1 && was.weak != 0 && is.weak != 0 && was.weak != is.weak;
    if was.figures != is.figures || swaps_weak_numbers {
        About::Figure
    } else if was.negations != is.negations
        || flips_prefix(&was, &old[change.old], &new[change.new])
        || flips_prefix(&is, &new[change.new], &old[change.old])
    {
        About::Negation
    } else if was.obligations != is.obligations {
        About::Obligation
    } else if was.references != is.references && was.words.max(is.words) <= WORDS_WITH_REFERENCE {
        About::Reference
    } else {
        About::Wording
    }
}

/// One side of an edit. Each digest covers the words of its kind, in order.
#[derive(Default)]
struct Mentioned {
    figures: u64,
    weak: u64,
    obligations: u64,
    references: u64,
    negations: usize,
    /// Some word starts like a negation.
    has_prefix: bool,
    /// Outside references' numbers.
    words: usize,
}

impl Mentioned {
    fn of(text: &str, span: Span) -> Self {
        let mut mentioned = Self::default();
        let mut labels: Option<Vec<Span>> = None;
        let mut at = span.start;
        while let Some(token) = token_after(&text[..span.end], at) {
            at = token.end;
            let word = &text[token];
            let listed = sense(word);
            let add = |digest: &mut u64| *digest = mix(*digest ^ 1, caseless_key(word));
            if may_be_label(text, token, listed) {
                let labels = labels.get_or_insert_with(|| label_spans(text, around(text, span)));
                if labels
                    .get(labels.partition_point(|label| label.end <= token.start))
                    .is_some_and(|label| label.overlaps(token))
                {
                    add(&mut mentioned.references);
                    continue;
                }
            }
            mentioned.words += usize::from(word.starts_with(char::is_alphanumeric));
            mentioned.has_prefix |= negated_stem(word).is_some();
            match in_context(text, token, listed) {
                Sense::Number | Sense::Figure => add(&mut mentioned.figures),
                Sense::WeakNumber => add(&mut mentioned.weak),
                Sense::Negation => mentioned.negations += 1,
                Sense::Obligation => add(&mut mentioned.obligations),
                _ => {}
            }
            if let Some(modal) = contracted_modal(word, listed) {
                mentioned.obligations = mix(mentioned.obligations ^ 1, caseless_key(modal));
            }
        }
        mentioned
    }
}

/// "can" for "cannot", so that it is the same as "can not".
fn contracted_modal(word: &str, listed: Sense) -> Option<&'static str> {
    if listed != Sense::Negation {
        return None;
    }
    let forms = [("can", "can"), ("won", "will"), ("sha", "shall"), ("mus", "must"), ("sho", "should")];
    forms
        .iter()
        .find(|(start, _)| word.get(..3).is_some_and(|head| head.eq_ignore_ascii_case(start)))
        .map(|form| form.1)
}

/// Spares most edits the search for references.
fn may_be_label(text: &str, token: Span, listed: Sense) -> bool {
    let word = &text[token];
    listed == Sense::Number
        || word.starts_with(is_han) && listed == Sense::WeakNumber
        || word.bytes().all(|byte| byte.is_ascii_uppercase())
        || (word.starts_with(char::is_alphabetic)
            && (text[token.end..].starts_with(')') || (word.len() == 1 && word != "a")))
}

fn around(text: &str, span: Span) -> Span {
    let boundary = |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or_default();
    Span::new(boundary(span.start.saturating_sub(CONTEXT)), boundary(span.end + CONTEXT))
}

/// What a word that is listed with this sense means where it stands.
fn in_context(text: &str, token: Span, listed: Sense) -> Sense {
    let word = &text[token];
    let (before, after) = (&text[..token.start], &text[token.end..]);
    let starts_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    if listed == Sense::Plain {
        let is_sign = matches!(word, "-" | "−") && starts_number(after) && before.ends_with([' ', '(']);
        return if is_sign { Sense::Figure } else { listed };
    }
    if is_in_address(before) || is_in_idiom(text, token) {
        return Sense::Plain;
    }
    let previous = || words_before(text, token.start).map(|word| sense(&text[word]));
    let next = || words_after(text, token.end).map(|word| sense(&text[word]));
    let beside_number = || previous().next() == Some(Sense::Number) || next().next() == Some(Sense::Number);
    let mid_sentence = || before.trim_end().ends_with(|last: char| last.is_lowercase() || last == ',');
    let is_measured = || {
        let number = previous().take(UNIT_REACH).find(|sense| !matches!(sense, Sense::Qualifier | Sense::Unit));
        matches!(number, Some(Sense::Number | Sense::WeakNumber | Sense::Each))
    };
    let before_unit = || next().take(UNIT_REACH).find(|&sense| sense != Sense::Qualifier) == Some(Sense::Unit);
    let is_figure = match listed {
        // The "(2)" that counts items in a sentence, unlike the one in "two (2)".
        Sense::Number if word.len() == 1 && before.ends_with('(') && after.starts_with(')') => {
            let repeats = matches!(previous().next(), Some(Sense::Number | Sense::WeakNumber));
            return if repeats { listed } else { Sense::Plain };
        }
        Sense::WeakNumber => before_unit() || beside_number() || next().next() == Some(Sense::Figure),
        Sense::WeakMonth => word.starts_with(char::is_uppercase) || beside_number(),
        Sense::Unit => is_measured(),
        Sense::Qualifier => is_measured() && (before_unit() || previous().next() == Some(Sense::Unit)),
        Sense::Obligation if word == "May" => beside_number() || mid_sentence(),
        Sense::Obligation if word == "MAY" => next().next() == Some(Sense::Number),
        Sense::Negation
            if word.eq_ignore_ascii_case("no")
                && starts_number(after.trim_start_matches(['.', ' ']))
                && after.starts_with('.') =>
        {
            return Sense::Plain;
        }
        _ => false,
    };
    if is_figure { Sense::Figure } else { listed }
}

/// Whether a web address or a link's target has begun and not ended.
fn is_in_address(before: &str) -> bool {
    let bytes = before.as_bytes();
    let length = bytes.iter().rev().take(CONTEXT).take_while(|&&byte| byte.is_ascii_graphic() && byte != b')').count();
    bytes[bytes.len() - length..].windows(2).any(|pair| matches!(pair, b"](" | b"//" | b"=\""))
}

fn is_in_idiom(text: &str, token: Span) -> bool {
    let pairs =
        [text.get(token.start.saturating_sub(token.len())..token.end), text.get(token.start..token.end + token.len())];
    text[token].starts_with(is_han) && pairs.into_iter().flatten().any(|pair| sense(pair) == Sense::Idiom)
}

/// Whether a word of `side` is a word of `other` with "un" or the like before it.
fn flips_prefix(mentioned: &Mentioned, side: &str, other: &str) -> bool {
    let is_in_other = |wanted: &str| words_after(other, 0).any(|word| other[word].eq_ignore_ascii_case(wanted));
    let flips = |word: &str| negated_stem(word).is_some_and(|stem| is_in_other(stem) && !is_in_other(word));
    mentioned.has_prefix
        && side.len().max(other.len()) <= PREFIX_REACH
        && words_after(side, 0).any(|word| flips(&side[word]))
}

fn is_word_character(character: char) -> bool {
    !is_han(character) && character.is_alphanumeric()
}

/// The next word, number, Han character or sign. `can't` and `1,000.50` are one each.
fn token_after(text: &str, from: usize) -> Option<Span> {
    // Most words are ASCII letters up to a space or the edit's end.
    let bytes = text.as_bytes();
    let start = from + usize::from(bytes.get(from) == Some(&b' '));
    let end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    if end > start && matches!(bytes.get(end), None | Some(b' ')) {
        return Some(Span::new(start, end));
    }
    let rest = text[from..].trim_start();
    let start = text.len() - rest.len();
    let mut characters = rest.char_indices().peekable();
    let first = characters.next()?.1;
    let mut length = first.len_utf8();
    while let Some((at, next)) = characters.next().filter(|_| is_word_character(first)) {
        let following = characters.peek().map_or(' ', |&(_, following)| following);
        let bridges = if first.is_numeric() {
            matches!(next, '.' | ',') && following.is_numeric()
        } else {
            matches!(next, '\'' | '’') && matches!(following, 't' | 'T')
        };
        if !is_word_character(next) && !bridges {
            break;
        }
        length = at + next.len_utf8();
    }
    Some(Span::new(start, start + length))
}

/// Brackets, hyphens and emphasis lie between a number and its unit without parting them.
fn is_filler(character: char) -> bool {
    character.is_whitespace() || "()-*_".contains(character)
}

fn words_after(text: &str, mut at: usize) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        let token = token_after(text, text.len() - text[at..].trim_start_matches(is_filler).len())?;
        at = token.end;
        Some(token)
    })
}

fn words_before(text: &str, mut at: usize) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        let before = text[..at].trim_end_matches(is_filler);
        at = before.trim_end_matches(is_word_character).len().min(before.char_indices().next_back()?.0);
        Some(Span::new(at, before.len()))
    })
}

pub(super) fn is_obligation(word: &str) -> bool {
    sense(word) == Sense::Obligation
}
