//! Whether a reference points into this document or into another instrument. In doubt it is another's.

use super::cursor::{Cursor, is_letter};
use super::term::is_listed;
use crate::document::is_break;
use crate::sort::Order;
use crate::span::{Slice, Span};
use crate::text::simd::find_outside_words;
use crate::text::{char_end, hash, is_han};
use std::cell::OnceCell;

pub(super) const OF: &str = "of des der du de del من";
const THIS: &str = "this these dieses dieser vorliegenden ce cet cette ces présent présente présents présentes \
    este esta presente هذا هذه";
pub(super) const THE: &str = "the la l las los";
const WHOLES: &str = "agreement contract deed lease act vertrags vertrages gesetzes verordnung contrat contrato العقد";
const INSTRUMENTS: &str = "act code regulation regulations directive convention treaty statute statutes rules \
    ordinance law stat gdpr";
const GERMAN_INSTRUMENTS: [&str; 5] = ["gesetz", "gesetzes", "ordnung", "gesetzbuch", "richtlinie"];
const HAN_INSTRUMENTS: [&str; 9] = ["法", "法典", "条例", "规定", "规则", "解释", "公约", "合同", "协议"];
/// Capitals that stress a word and name nothing.
const STRESSED: &str = "shall must may should will not and or see";
/// The longest name that is read, in words, and the longest acronym, in bytes.
const NAME_WORDS: usize = 6;
const ACRONYM_LEN: usize = 9;
/// How many characters before a reference may name its instrument.
const LEAD_CHARS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Home {
    Unstated,
    /// "of this Agreement": the main text, even from inside a schedule.
    Whole,
    Elsewhere,
}

/// What a document calls itself: "Agreement", if it says "this Agreement".
pub(super) struct OwnNames<'a> {
    text: &'a str,
    /// The hashes of the names, in order.
    names: OnceCell<Vec<u64>>,
}

impl<'a> OwnNames<'a> {
    pub(super) const fn of(text: &'a str) -> Self {
        Self { text, names: OnceCell::new() }
    }

    fn has(&self, name: &str) -> bool {
        let find = || {
            let (text, mut names) = (self.text, Vec::new());
            let after_this = |at: usize| match text.as_bytes()[at..] {
                [b't' | b'T', b'h', b'i', b's', b' ', ..] => Some(at + "this ".len()),
                [b't' | b'T', b'h', b'e', b's', b'e', b' ', ..] => Some(at + "these ".len()),
                _ => None,
            };
            let next = |from| after_this(find_outside_words(text.as_bytes(), from, |at| after_this(at).is_some())?);
            for at in std::iter::successors(next(0), |&at| next(at)) {
                names.push(hash(name_at(Cursor { text, at }).as_bytes()));
            }
            names.order_by(|&name| name);
            names
        };
        !name.is_empty() && self.names.get_or_init(find).binary_search(&hash(name.as_bytes())).is_ok()
    }
}

/// The run of capitalised words that starts here.
fn name_at(cursor: Cursor<'_>) -> &str {
    let mut ahead = cursor.skipped();
    let (start, mut end) = (ahead.at, ahead.at);
    for _ in 0..NAME_WORDS {
        if !ahead.word().starts_with(char::is_uppercase) {
            break;
        }
        end = ahead.at;
    }
    &cursor.text[Span::new(start, end)]
}

fn is_acronym(word: &str) -> bool {
    let ends_in_capital = word.trim_end_matches(|last: char| !last.is_alphabetic()).ends_with(char::is_uppercase);
    let capitals = word.chars().filter(|letter| letter.is_uppercase()).count();
    capitals >= 2 && ends_in_capital && word.len() <= ACRONYM_LEN && !is_listed(STRESSED, word)
}

fn is_instrument(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
        && (is_listed(INSTRUMENTS, word) || GERMAN_INSTRUMENTS.iter().any(|ending| word.ends_with(ending)))
}

/// Judges by what follows the numbers. Where all is in capitals (`shouted`), capitals mark no acronym.
pub(super) fn home_after(end: Cursor, shouted: bool, own: &OwnNames) -> Home {
    if links_away(end) {
        return Home::Elsewhere;
    }
    let mut ahead = end.past_title();
    while ahead.eat_word("et seq seqq ff f suivants inclusive") {
        ahead.eat(".");
    }
    let names_instrument = |at: Cursor| name_at(at).split_whitespace().any(is_instrument);
    if ahead.eat_word(OF) {
        let definite = ahead.eat_word(THE);
        ahead.eat("'’");
        return if ahead.eat_word(THIS) || (definite && own.has(name_at(ahead))) {
            own_home(ahead)
        } else if !definite && ahead.eat_word("any") {
            Home::Unstated
        } else {
            Home::Elsewhere
        };
    }
    let elsewhere = if ahead.eat_word("in under") || ahead.eat_mark(",") {
        ahead.eat_word(THE);
        names_instrument(ahead)
    } else {
        let named = names_instrument(ahead);
        let word = ahead.word();
        named || is_listed("thereof therein thereto dudit", word) || (!shouted && is_acronym(word))
    };
    if elsewhere { Home::Elsewhere } else { Home::Unstated }
}

/// "This Schedule" and "this Addendum" are whichever part the reference stands in.
fn own_home(mut name: Cursor) -> Home {
    let last = name_at(name).split_whitespace().next_back().unwrap_or_else(|| name.word());
    if is_listed(WHOLES, last) { Home::Whole } else { Home::Unstated }
}

/// Whether this is in the text of a link to another page.
fn links_away(cursor: Cursor) -> bool {
    cursor.link_target().is_some_and(|target| !target.starts_with('#'))
}

/// Whether `before` ends by naming an instrument: "15 U.S.C.", "RFC 6749,", "《民法典》".
pub(super) fn is_named_before(before: &str, shouted: bool) -> bool {
    let lead = before.slice(before.char_indices().rev().take(LEAD_CHARS).last().map_or(0, |(at, _)| at)..);
    let lead = lead.trim_end_matches(|last: char| last.is_whitespace() || "*_[]".contains(last));
    if lead.ends_with(|last| last == '》' || is_han(last)) {
        let lead = lead.trim_end_matches(['的', '中']);
        let is_ours = |rest: &str| rest.trim_end_matches('办').ends_with('本');
        return lead.ends_with('》')
            || HAN_INSTRUMENTS.iter().any(|name| lead.strip_suffix(name).is_some_and(|rest| !is_ours(rest)));
    }
    let mut words = lead.trim_end_matches(',').rsplit(|mark: char| mark.is_whitespace() || "([*".contains(mark));
    let (last, previous) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    if let Some(abbreviation) = last.strip_suffix('.') {
        return (abbreviation.contains('.') && is_acronym(abbreviation)) || is_listed("stat ann reg", abbreviation);
    }
    if is_instrument(last) {
        return !is_listed(THIS, previous);
    }
    if last.starts_with(|first: char| first.is_ascii_digit()) {
        return is_instrument(previous) || (!shouted && previous.chars().all(is_letter) && is_acronym(previous));
    }
    !shouted && !lead.ends_with([',', ':', ';', ')']) && is_acronym(last)
}

/// Whether `phrase` is said to be in something, or its sentence or the words before that name an Act, a Code or the like,
/// other than "this" one.
pub(super) fn may_point_elsewhere(text: &str, phrase: Span) -> bool {
    /// In bytes, on either side.
    const REACH: usize = 200;
    const NEAR: usize = 32;
    const DOCUMENTS: &str = "agreement contract lease licence license policy manual guide handbook report standard \
        minutes agenda constitution charter bylaws protocol specification letter memo paper book tender readme md pdf";
    let mut after = Cursor { text, at: phrase.end };
    after.eat_mark(",");
    // The last is that of the German "i. V. m.", which joins it to the next reference.
    let is_placed = after.eat_word(OF) || after.eat_word("in from dans aus im ivm i");
    if is_placed
        && !after.eat_word(THIS)
        && (after.eat_word(THE)
            || !after.word().starts_with(char::is_lowercase)
            || text.slice(phrase.end..).starts_with(','))
    {
        return true;
    }
    let end =
        (phrase.end..text.len().min(phrase.end + REACH)).find(|&at| is_break(text, at)).unwrap_or(phrase.end + REACH);
    let first = char_end(text, phrase.start.saturating_sub(REACH));
    let first = text[Span::new(first, phrase.start)].rfind("\n\n").map_or(first, |blank| first + blank);
    let (mut cursor, mut last) = (Cursor { text, at: first }, "");
    while let Some(next) = cursor.peek().filter(|_| cursor.at < end) {
        let word = cursor.take(is_letter);
        // "Clause 2 in the Lease" and "its clause 2" are as likely to be of another document.
        let is_near = cursor.at + NEAR > phrase.start
            && cursor.at < phrase.end + NEAR
            && cursor.at.saturating_sub(word.len()) != phrase.start;
        let is_document = is_near && (is_listed(DOCUMENTS, word) || (word == "its" && cursor.at + 1 == phrase.start));
        if next == '《' || ((is_instrument(word) || is_document) && !is_listed(THIS, last)) {
            return true;
        }
        (last, cursor.at) = if word.is_empty() { (last, cursor.at + next.len_utf8()) } else { (word, cursor.at) };
    }
    false
}
