//! What a sentence states that an edit can be about, with one key for each value however it is spelled.

use super::tokens::{MAY, ONE, THE, Token, is_date, word_follows};
use super::vocabulary::{SURE, Sense, meaning};
use crate::compare::model::About;
use crate::lists::PushAll;
use crate::span::{Slice, Span};
use crate::text::{ascii_key, mix};

const MUST: u64 = ascii_key("must");
const SHOULD: u64 = ascii_key("should");
const PROHIBITED: u64 = ascii_key("prohibited");
pub(super) const NO: u64 = ascii_key("no");
const NOT: u64 = ascii_key("not");
const ONLY: u64 = ascii_key("only");
const OR: u64 = ascii_key("or");
const THAN: u64 = ascii_key("than");
const TO: u64 = ascii_key("to");

/// A "no" after one of these is in no subject: "there is no refund", "a buyer with no account".
const BEFORE_AN_OBJECT: &str = "is are was were be has have had having with makes make";

/// How far before its verb a subject may start.
const SUBJECT_WORDS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Fact {
    pub span: Span,
    pub about: About,
    /// Of its first word.
    pub sense: Sense,
    pub key: u64,
    pub weight: u8,
}

pub(super) fn facts(text: &str, tokens: &[Token], in_row: bool) -> Vec<Fact> {
    let (mut facts, mut at) = (Vec::new(), 0);
    // The last token that was a number in a name. Those that go on from it are too: "Tables 3, 4 and 5".
    let mut last_id = usize::MAX;
    while let Some(&Token { span, sense, .. }) = tokens.get(at) {
        if sense == Sense::Plain {
            at += 1;
            continue;
        }
        let Some(amount) = Amount::read(text, &tokens[at..]) else {
            add_word(text, tokens, at, &mut facts);
            last_id = if matches!(sense, Sense::Label | Sense::Id) { at } else { last_id };
            at += 1;
            continue;
        };
        let span = span.cover(tokens[at + amount.len - 1].span);
        if amount.is_name(text, span, &tokens[..=at], last_id) {
            last_id = at + amount.len - 1;
        } else {
            let is_sure = amount.is_measured || amount.is_date || (in_row && sense == Sense::Digits);
            let key = amount.parts.iter().fold(0_u64, |sum, &part| sum.wrapping_add(mix(1, part)));
            facts.push(Fact { span, about: About::Figure, sense, key, weight: if is_sure { SURE } else { 1 } });
        }
        at += amount.len;
    }
    facts
}

/// What the word at `at` states, which is in no amount.
fn add_word(text: &str, tokens: &[Token], at: usize, facts: &mut Vec<Fact>) {
    let Token { span, sense, value, .. } = tokens[at];
    let near =
        |step: isize| tokens.get(at.wrapping_add_signed(step)).map_or((Sense::Plain, 0), |own| (own.sense, own.value));
    let word = |step: isize| near(step).1;
    let mut push = |about, key, weight| facts.push(Fact { span, about, sense, key, weight });
    match sense {
        Sense::Label => push(About::Reference, value, SURE),
        Sense::Bound if matches!(near(1).0, Sense::Digits | Sense::Number | Sense::Sign) => {
            push(About::Figure, value, sense.weight());
        }
        Sense::Negation | Sense::Exception => {
            // "Or not", "not only", "no later", "no sooner than", "commercial and non-commercial".
            let is_set_phrase = word(-1) == OR
                || word(1) == ONLY
                || near(1).0 == Sense::Hedge
                || word(2) == THAN
                || (near(-1).0 == Sense::Link && word(-2) == word(1));
            push(About::Negation, 0, SURE - u8::from(is_set_phrase));
            // The verb in "cannot" and "shouldn't".
            match text[span].get(..3).map(str::to_ascii_lowercase).as_deref() {
                Some("can" | "won" | "sha" | "mus") => push(About::Obligation, PROHIBITED, 1),
                Some("sho") => push(About::Obligation, SHOULD, 1),
                _ => {}
            }
        }
        Sense::Denial | Sense::Echo => push(About::Negation, 0, 0),
        Sense::Effort if word(1) == TO => push(About::Obligation, value, SURE),
        // A section may be entitled "Fees".
        Sense::Obligation if text[span].ends_with("ntitled") && word(1) != TO => {}
        Sense::Obligation | Sense::Modal | Sense::Paraphrase => {
            // "Shall not", "no party may" and "not permitted" all forbid. "Need not" and "not required" do not.
            let is_waived = word(1) == NOT && ["need", "Need"].iter().any(|verb| text[span].starts_with(verb));
            let forbids = (word(1) == NOT && !is_waived && value != SHOULD)
                || (word(-1) == NOT && value == MAY)
                || (sense == Sense::Obligation && clause_has_no(text, &tokens[..at]));
            let key = match () {
                _ if forbids => PROHIBITED,
                // "May be brought only in Leeds".
                _ if value == MAY && (1..=3).any(|step| word(step) == ONLY) => MUST,
                _ => value,
            };
            // "Need" alone is mostly something else, but "need not" frees someone.
            push(About::Obligation, key, sense.weight().max(u8::from(is_waived)));
            if value == PROHIBITED {
                push(About::Negation, 0, 0);
            }
        }
        _ => {}
    }
}

/// Whether the clause that `tokens` end in has a "no", as in "no director, officer or agent". One starts after a
/// semicolon or "then", and after a comma that is in no list and closes no aside: "if there is no dispute, Buyer".
fn clause_has_no(text: &str, tokens: &[Token]) -> bool {
    let mut commas_go_on = tokens.last().is_some_and(|last| &text[last.span] == ",");
    for at in (1..tokens.len()).rev().take(SUBJECT_WORDS) {
        let (token, next) = (tokens[at - 1], tokens[at]);
        let (word, next_word) = (&text[token.span], &text[next.span]);
        let starts_subject = next.value == THE || matches!(next.sense, Sense::Party | Sense::Each);
        commas_go_on |= matches!(next_word, "or" | "nor" | "and");
        if matches!(next_word, ";" | ":" | "then")
            || (matches!(word, "," | "and") && starts_subject)
            || (word == "," && !commas_go_on)
        {
            return false;
        } else if token.value == NO && next_word != "matter" && tokens.get(at + 1).is_none_or(|own| own.value != THAN) {
            let lead = tokens.get(at.wrapping_sub(2)).map_or("", |lead| &text[lead.span]);
            if BEFORE_AN_OBJECT.split(' ').all(|word| word != lead) {
                return true;
            }
        }
    }
    false
}

/// A number with its sign and unit, or a date.
#[derive(Default)]
struct Amount {
    /// In tokens.
    len: usize,
    /// Each once and in any order, so that "five dollars ($5)" is "$5" and "May 5" is "5 May".
    parts: Vec<u64>,
    is_measured: bool,
    is_date: bool,
}

impl Amount {
    fn add(&mut self, part: Option<u64>) {
        self.parts.push_all(part.filter(|part| !self.parts.contains(part)));
    }

    fn read(text: &str, tokens: &[Token]) -> Option<Self> {
        let (mut amount, mut number, mut qualifiers) = (Self::default(), None::<u64>, 0);
        let (mut last, mut has_unit, mut has_month) = (Sense::Plain, false, false);
        for (index, &Token { span, sense, value, .. }) in tokens.iter().enumerate() {
            let word = &text[span];
            let is_repeated = index > 0
                && text.slice(tokens[amount.len.max(1) - 1].span.start..span.start).contains(['(', '（'])
                || (last == Sense::Sign && text.slice(..tokens[index - 1].span.start).ends_with('('));
            let so_far = number.unwrap_or(0);
            // "One second" is a time, and "twenty-second" a number.
            let is_time = word == "second" && number.is_some() && (last == Sense::Digits || so_far < 20 * ONE);
            let (sense, value) = if is_time { meaning("seconds") } else { (sense, value) };
            match sense {
                Sense::Each if index == 0 => number = Some(ONE),
                Sense::Scale if last == Sense::Digits => number = Some(so_far.wrapping_mul(value / ONE)),
                Sense::Scale if number.is_none() || matches!(last, Sense::Number | Sense::Scale | Sense::Each) => {
                    // It multiplies what is smaller than itself: the 5 of 三百五十.
                    let lower = so_far % value;
                    let scaled = if lower == 0 { value } else { lower.wrapping_mul(value / ONE) };
                    number = Some((so_far - lower).wrapping_add(scaled));
                }
                Sense::Number if !is_repeated && matches!(last, Sense::Number | Sense::Scale) => {
                    // "Twenty-one", or digit by digit as in 二〇二四.
                    let has_room = so_far % (10 * ONE) == 0;
                    number = Some(so_far.wrapping_mul(if has_room { 1 } else { 10 }).wrapping_add(value));
                }
                Sense::Digits | Sense::Number
                    if number.is_none() || is_repeated || (has_month && (last == Sense::Month || word.len() == 4)) =>
                {
                    amount.add(number.replace(value));
                    amount.is_date |= is_date(word);
                }
                Sense::Unit if number.is_some() || word.ends_with("ly") || word.ends_with("lich") => {
                    amount.add(Some(value ^ std::mem::take(&mut qualifiers)));
                    (number, has_unit) = (number.or(Some(ONE)), true);
                }
                Sense::Sign | Sense::Month if last != Sense::Each && !has_month => {
                    amount.add(Some(value));
                    (has_unit, has_month) = (has_unit || sense == Sense::Sign, sense == Sense::Month);
                }
                Sense::Qualifier if number.is_some() => {
                    // 个 only counts.
                    qualifiers ^= if word == "个" { 0 } else { value };
                    continue;
                }
                Sense::Link | Sense::Of if index > 0 && index == amount.len => {
                    let precedes_month =
                        last == Sense::Digits && tokens.get(index + 1).is_some_and(|next| next.sense == Sense::Month);
                    let is_inside = match word {
                        "and" => last == Sense::Scale,
                        "," => has_month,
                        _ => (word == "." || sense == Sense::Of) && (has_month || precedes_month),
                    };
                    if is_inside { continue } else { break }
                }
                _ => break,
            }
            (amount.len, last) = (index + 1, sense);
        }
        amount.add(number);
        amount.is_date |= has_month && number.is_some();
        // "A day" and "daily" are as often figures of speech.
        amount.is_measured = has_unit && number.is_some() && !matches!(tokens[0].sense, Sense::Each | Sense::Unit);
        (amount.len > 0 && last != Sense::Each).then_some(amount)
    }

    /// Whether it says which and not how many: "Windows 11", "[3]", "the Act of 5 May 2011". It starts with the last
    /// of `tokens`.
    fn is_name(&self, text: &str, span: Span, tokens: &[Token], last_id: usize) -> bool {
        let at = tokens.len() - 1;
        let lead = tokens[..at].iter().rposition(|token| !matches!(token.sense, Sense::Link | Sense::Of));
        let between = tokens.slice(lead.map_or(at, |lead| lead + 1)..at);
        let is_cited = lead.is_some_and(|lead| lead == last_id || tokens[lead].sense == Sense::Designator);
        let has_of = between.iter().any(|token| token.sense == Sense::Of);
        let follows_v = between.first().is_some_and(|token| &text[token.span] == "v");
        if self.is_date || self.is_measured {
            let is_stamp = self.len == 1 && between.is_empty() && lead != Some(last_id);
            return self.is_date && (follows_v || (is_cited && (has_of || is_stamp)));
        }
        // A capital that does not open a sentence or a cell, or an acronym.
        let is_proper = |at: usize| {
            let word = &text[tokens[at].span];
            let opens = at == 0
                || text[tokens[at - 1].span].ends_with(['|', '\t', '>'])
                || text.slice(..tokens[at].span.start).trim_end_matches(['*', '_']).ends_with(['"', '“']);
            word.starts_with(char::is_uppercase) && (!opens || (word.len() <= 4 && word.ends_with(char::is_uppercase)))
        };
        let is_direct = between.iter().all(|token| &text[token.span] == ".");
        let (before, after) = (text.slice(..span.start), text.slice(span.end..));
        let is_mark =
            (before.ends_with('[') || (before.ends_with('(') && span.len() <= 2)) && after.starts_with([']', ')']);
        // "Under Section 4, 30 employees attend", where "Tables 3, 4 show" goes on.
        let starts_anew = || {
            tokens[last_id].sense == Sense::Label
                && matches!(between, [one] if &text[one.span] == ",")
                && word_follows(after)
        };
        match tokens[at].sense {
            Sense::Digits if text[span].contains(",000") => false,
            Sense::Digits => {
                is_mark
                    || is_quoted_or_version(text, span, tokens[..at].last())
                    || follows_v
                    || (lead == Some(last_id) && !starts_anew())
                    || (is_direct && (is_cited || lead.is_some_and(is_proper)))
            }
            Sense::Number | Sense::Scale => (is_direct && is_cited) || (self.len == 1 && is_proper(at)),
            _ => false,
        }
    }
}

/// Whether digits with no unit are only mentioned, as in `"12"` and `(1, 3, 0)`, or read like a release, as in "the 1.5
/// series" and "e.g. 1.5". "A rate of 1.5" is neither.
fn is_quoted_or_version(text: &str, span: Span, lead: Option<&Token>) -> bool {
    let lead = lead.map_or("", |lead| &text[lead.span]);
    let after = text.slice(span.end..);
    match (lead, text[span].contains('.')) {
        ("\"" | "“" | "`", _) => true,
        ("," | "." | "the" | "a" | "for", true) => true,
        (",", false) => !word_follows(after),
        _ => after.starts_with(".x"),
    }
}
