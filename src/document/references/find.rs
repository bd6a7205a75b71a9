//! Finding references in running text.

use super::cursor::{Cursor, is_letter};
use super::instrument::{Home, OF, OwnNames, THE, home_after, is_named_before, may_point_elsewhere};
use super::part::{MAX_PARTS, Part, joint_key, read_han, read_label, read_number};
use super::term::{Term, is_listed, keyword, next_opening};
use crate::document::Block;
use crate::lists::PushAll;
use crate::span::{Slice, Span};
use crate::text::is_han;

const CONJUNCTIONS: &str = "and or und oder sowie et ou y o و أو";
const RANGE_WORDS: &str = "to through bis à a إلى";
const HAN_JOINERS: [&str; 10] = ["或者", "以及", "、", "和", "及", "或", "与", "與", "至", "到"];
/// What a Chinese reference may go on with: "of", "provides", "and" and the like.
const AFTER_HAN_REFERENCE: &str = "的规所之中和及或与至到第约执处办等项款有时为是应对情条";
/// After these a number is a quantity, though it follows a list of references.
const MEASURES: &str = "day days week weeks month months year years hours business working calendar percent per \
    tage tagen wochen monate monaten jahre jahren prozent jours mois ans días meses años";
/// What may follow the 5 of "Section 4 or 5", where the singular gives no warning of a list.
const AFTER_NUMBER: &str =
    "of and or above below hereof shall will applies apply des der dieses dieser gilt gelten du de";

/// One number that a reference gives. "Sections 3.1 and 3.4" has two.
#[derive(Clone, Debug)]
pub(crate) struct Citation {
    /// The number as written, without the word before it.
    pub span: Span,
    /// The whole list that it is in, from its keyword on.
    pub phrase: Span,
    /// Outermost first.
    pub(super) path: Vec<Part>,
    /// How many parts of the path stand elsewhere, as 6.1 does for the second of "6.1(a) and (b)".
    pub(super) inherited: usize,
    pub(super) home: Home,
    /// It is the 7 of "Sections 4 to 7".
    pub ends_range: bool,
}

impl Citation {
    /// Equal for citations whose own numbers are the same, however they are wrapped.
    pub(crate) fn key(&self) -> u64 {
        joint_key(self.path.slice(self.inherited..))
    }

    /// The key of its innermost number.
    pub(crate) fn ordinal(&self) -> u64 {
        self.path.last().map_or(0, |part| part.key)
    }

    /// Where it writes the numbers that lead to a block, outermost first. Its first `parts` do that.
    pub(crate) fn numbers(&self, parts: usize) -> impl Iterator<Item = Span> {
        let own = self.path.iter().take(parts).skip(self.inherited);
        own.filter(|part| part.term != Some(Term::Sentence)).map(|part| part.span)
    }

    /// How many of its parts lead to a block, given that `parts` of its earlier version did. It may have more now.
    pub(crate) fn parts_after(&self, earlier: &Self, parts: usize) -> usize {
        let inline = self.path.iter().skip(1).rev().take(earlier.path.len() - parts).take_while(|part| part.bracketed);
        self.path.len() - inline.count()
    }

    /// Whether the words before it echo the block's title: "the restrictions in Section 4" and "4. Restrictions".
    fn echoes(&self, text: &str, block: &Block) -> bool {
        const WORDS: usize = 5;
        /// Shorter words are too common to point at one title.
        const LETTERS: usize = 8;
        let title = Cursor { text: text.slice(..block.span.end), at: block.body_start }.word();
        let mut before = text.slice(..self.phrase.start).rsplit(' ').skip(1).take(WORDS);
        title.len() >= LETTERS
            && before.any(|word| word.starts_with(char::is_lowercase) && word.eq_ignore_ascii_case(title))
    }

    /// "this Section 9".
    pub(crate) fn says_this(&self, text: &str) -> bool {
        let before = text.slice(..self.phrase.start).trim_end();
        is_listed("this présent présente", before.slice(before.trim_end_matches(is_letter).len()..))
    }

    /// Whether it gives the block's title, as "Section 4 (Payment)" does, or links to an anchor in the block.
    pub(crate) fn describes(&self, text: &str, block: &Block) -> bool {
        let after = Cursor { text, at: self.span.end };
        let title =
            text.slice(after.at..after.past_title().at).split_once('(').map(|(_, title)| title.trim_end_matches(')'));
        let body = Cursor { text: text.slice(..block.span.end), at: block.body_start }.skipped().rest();
        let mut start = Cursor { text: text.slice(..block.span.end), at: block.span.start };
        let line = start.take(|next| next != '\n');
        let anchor = after.link_target().and_then(|target| target.strip_prefix('#'));
        title.is_some_and(|title| body.get(..title.len()).is_some_and(|head| head.eq_ignore_ascii_case(title)))
            || self.echoes(text, block)
            || anchor.is_some_and(|anchor| line.split('"').any(|value| value == anchor))
    }

    /// The word before its outermost number.
    pub(super) fn term(&self) -> Option<Term> {
        self.path[0].term
    }

    /// A bit for the word before it, such as "Article".
    pub(crate) fn word_bit(&self) -> u32 {
        self.term().map_or(0, |term| 1 << term as u32)
    }

    /// Whether it surely names `target`, and not a clause with that number in another document. `usual` has the bits of
    /// the words by which the document is known to cite its own clauses.
    pub(crate) fn is_surely_of(&self, text: &str, target: &Block, usual: u32) -> bool {
        let after = Cursor { text, at: self.span.end };
        let is_own_word = self.term() >= Some(Term::Section)
            || usual & self.word_bit() != 0
            || target
                .label
                .as_deref()
                .is_some_and(|label| read_label(label).first().is_some_and(|part| part.term.is_some()));
        let mut onwards = after;
        let is_misdirected = onwards.eat_word(if target.span.start < self.span.start { "below" } else { "above" });
        let has_other_title = after.past_title().at > after.at && !self.describes(text, target);
        // 第一条生产线 is the first production line.
        let counts_noun = after.peek().is_some_and(|next| is_han(next) && !AFTER_HAN_REFERENCE.contains(next));
        // "Smith (2020), Section 2", "the Landlord's Section 2 notice", 附件一第二条.
        let before = text.slice(..self.phrase.start);
        let has_owner =
            matches!(before.as_bytes(), [.., b'0'..=b'9', b')', b',', b' '] | [.., b'\'' | 0x99, b's', b' '])
                || before
                    .trim_end_matches(|last: char| last.is_ascii_digit() || "一二三四五六七八九十".contains(last))
                    .ends_with("附件");
        // "(Cake, step 3)" and "Schedule, paragraph 2" say where to look.
        let place = before.strip_suffix(", ").and_then(|rest| rest.rsplit([',', ')', '\n']).next()).unwrap_or_default();
        let has_place = place.contains('(')
            || place.rsplit(' ').next().and_then(keyword).is_some_and(|word| word.term.is_container());
        is_own_word
            && !is_misdirected
            && !has_place
            && !has_owner
            && !has_other_title
            && !counts_noun
            && (self.home == Home::Whole || !may_point_elsewhere(text, self.phrase))
    }

    /// "see Install step 2", "in rollback step 2", "Install, step 2" or `[step 2](#install)`.
    pub(super) fn may_name_its_list(&self, text: &str) -> bool {
        /// These stand before "step" or "item", and are no names.
        const LEADS: &str =
            "repeat skip redo follow finishing completing also from after before with until under through then";
        let mut before = text.slice(..self.phrase.start).rsplit(' ').skip(1);
        let (last, previous) = (before.next().unwrap_or_default(), before.next().unwrap_or_default());
        let is_name = last.len() > "see".len() && last.ends_with(is_letter) && last.starts_with(char::is_lowercase);
        last.ends_with(',')
            || (last.starts_with(char::is_uppercase) && previous.ends_with(is_letter))
            || (is_name && self.term() == Some(Term::Item) && !is_listed(LEADS, last))
            || Cursor { text, at: self.span.end }.link_target().is_some()
    }

    /// Whether it goes on into the block that its first `parts` lead to: to an "(a)" in a sentence, or to "Satz 2".
    pub(crate) fn points_inside(&self, parts: usize) -> bool {
        self.path.len() > parts || self.path.iter().any(|part| part.term == Some(Term::Sentence))
    }

    pub(crate) fn is_foreign(&self) -> bool {
        self.home == Home::Elsewhere
    }
}

/// A keyword and its list of numbers.
struct Phrase<'a> {
    keyword: &'a str,
    span: Span,
    citations: Vec<Citation>,
}

impl Phrase<'_> {
    fn first(&self) -> &Citation {
        &self.citations[0]
    }

    fn set_home(&mut self, home: Home) {
        self.citations.iter_mut().for_each(|citation| citation.home = home);
    }

    fn is_shouted(&self) -> bool {
        self.keyword.bytes().all(|byte| byte.is_ascii_uppercase())
    }
}

/// The numbers of all references in part of a text, whichever instrument they point into.
pub(crate) fn label_spans(text: &str, within: Span) -> Vec<Span> {
    let mut spans = Vec::new();
    for phrase in phrases(text, within) {
        spans.push_all(phrase.citations.iter().map(|citation| citation.span));
    }
    spans
}

pub(crate) struct Finder<'a> {
    text: &'a str,
    own_names: OwnNames<'a>,
}

impl<'a> Finder<'a> {
    pub(crate) const fn new(text: &'a str) -> Self {
        Self { text, own_names: OwnNames::of(text) }
    }

    /// The citations in a block's body, in order.
    pub(crate) fn find(&self, body: Span) -> Vec<Citation> {
        let text = self.text.slice(..body.end);
        let mut phrases = phrases(text, body);
        // "Section 5 and Section 6 of the Act": what follows a phrase may speak for the one before.
        for index in (0..phrases.len()).rev() {
            let (phrase, later) = phrases[index..].split_at_mut(1);
            let phrase = &mut phrase[0];
            let end = Cursor { text, at: phrase.span.end };
            match later.first() {
                Some(next) if is_within(end, next) => nest(phrase, next),
                Some(next) if is_coordinated(end, phrase, next) && next.first().is_foreign() => {
                    phrase.set_home(Home::Elsewhere);
                }
                _ => phrase.set_home(home_after(end, phrase.is_shouted(), &self.own_names)),
            }
        }
        // "《民法典》第三条、第四条": and what precedes a phrase may speak for the one after.
        let mut named = false;
        for index in 0..phrases.len() {
            let phrase = &phrases[index];
            let goes_on = |last: &Phrase| is_coordinated(Cursor { text, at: last.span.end }, last, phrase);
            named = (named && goes_on(&phrases[index - 1]))
                || is_named_before(&text[Span::new(body.start, phrase.span.start)], phrase.is_shouted());
            if named && phrase.first().home == Home::Unstated {
                phrases[index].set_home(Home::Elsewhere);
            }
        }
        let mut citations = Vec::new();
        phrases.iter_mut().for_each(|phrase| citations.append(&mut phrase.citations));
        citations
    }
}

/// "paragraph (b) of Section 6.1".
fn is_within(end: Cursor, next: &Phrase) -> bool {
    let mut ahead = end.past_title();
    let of = ahead.eat_word(OF);
    ahead.eat_word(THE);
    ahead.eat_word("this");
    ahead.eat("'’");
    of && ahead.skipped().at == next.span.start
}

fn nest(inner: &mut Phrase, outer: &Phrase) {
    let outer = outer.first();
    inner.set_home(outer.home);
    for citation in inner.citations.iter_mut().filter(|_| outer.path.len() < MAX_PARTS) {
        let own = std::mem::replace(&mut citation.path, outer.path.clone());
        citation.path.push_all(own);
        citation.inherited += outer.path.len();
    }
}

/// Two items of one list. A capital on only one of "Section" and "section" sets them apart.
fn is_coordinated(end: Cursor, phrase: &Phrase, next: &Phrase) -> bool {
    let mut ahead = end.past_title();
    let han = HAN_JOINERS.iter().find(|word| ahead.skipped().rest().starts_with(**word));
    ahead.at = han.map_or(ahead.at, |word| ahead.skipped().at + word.len());
    let joined = han.is_some() || joiner(&mut ahead).is_some();
    ahead.eat_word("des der den dem");
    let is_lower = |phrase: &Phrase| phrase.keyword.starts_with(char::is_lowercase);
    joined && ahead.skipped().at == next.span.start && is_lower(phrase) == is_lower(next)
}

fn phrases(text: &str, within: Span) -> Vec<Phrase<'_>> {
    let text = text.slice(..within.end);
    let (mut phrases, mut from) = (Vec::new(), within.start);
    while let Some(at) = next_opening(text, from) {
        from = at + 1;
        let Some((before, rest)) = text.split_at_checked(at) else { continue };
        let mut cursor = Cursor { text, at };
        let found = if rest.starts_with('第') {
            han_phrase(cursor)
        } else if rest.starts_with('§') || !before.strip_suffix(['و', 'ب']).unwrap_or(before).ends_with(is_letter) {
            phrase(&mut cursor)
        } else {
            None
        };
        if let Some(found) = found {
            from = found.span.end;
            phrases.push(found);
        }
    }
    phrases
}

fn han_phrase(mut cursor: Cursor<'_>) -> Option<Phrase<'_>> {
    let (start, mut path) = (cursor.at, Vec::new());
    while path.len() < MAX_PARTS && read_han(&mut cursor, &mut path) {}
    let span = Span::new(start, cursor.at);
    let citation = Citation { span, phrase: span, path, inherited: 0, home: Home::Unstated, ends_range: false };
    (!span.is_empty()).then(|| Phrase { keyword: "第", span, citations: vec![citation] })
}

fn phrase<'a>(cursor: &mut Cursor<'a>) -> Option<Phrase<'a>> {
    let start = cursor.at;
    let (keyword, written) = cursor.keyword()?;
    let mut citations = vec![citation(cursor, keyword.term, &[])?];
    let mut closed = false;
    loop {
        let mut ahead = cursor.past_title();
        let Some(joiner) = joiner(&mut ahead) else { break };
        // "Sections 3 and 4, 30 days after", "under Section 2(a), or (b) if".
        if (joiner == Joiner::Comma && closed)
            || (joiner == Joiner::CommaAnd && citations.len() == 1 && !keyword.plural)
        {
            break;
        }
        let Some(next) = next_in_list(&mut ahead, &citations, keyword.plural) else { break };
        closed = matches!(joiner, Joiner::And | Joiner::CommaAnd) && next.inherited == 0;
        citations.push(Citation { ends_range: joiner == Joiner::Range, ..next });
        *cursor = ahead;
    }
    let span = Span::new(start, cursor.at);
    citations.iter_mut().for_each(|citation| citation.phrase = span);
    Some(Phrase { keyword: written, span, citations })
}

/// Reads "5 Absatz 2 Nr. 1" or "6.1(b)", as something within `outer`.
fn citation(cursor: &mut Cursor, mut term: Term, outer: &[Part]) -> Option<Citation> {
    let (mut ahead, mut path) = (cursor.skipped(), outer.to_vec());
    let start = ahead.at;
    if !read_cited(&mut ahead, term, &mut path) {
        return None;
    }
    *cursor = ahead;
    while path.len() < MAX_PARTS {
        ahead.eat(",");
        ahead = ahead.skipped();
        // "Article 5, Section 5.2" and "Section 4, paragraphs 2 and 3" narrow down; "Section 4, Section 5" lists.
        let Some((inner, _)) = ahead.keyword().filter(|(inner, _)| inner.term > term || inner.term == Term::Sentence)
        else {
            break;
        };
        ahead = ahead.skipped();
        if (term.is_attachment() && inner.term.is_attachment()) || !read_cited(&mut ahead, inner.term, &mut path) {
            break;
        }
        (*cursor, term) = (ahead, inner.term);
    }
    let span = Span::new(start, cursor.at);
    Some(Citation { span, phrase: span, path, inherited: outer.len(), home: Home::Unstated, ends_range: false })
}

/// A number, unless it is a word ("this section a party") or goes on as something else ("Section 5-1", "5%").
fn read_cited(cursor: &mut Cursor, term: Term, path: &mut Vec<Part>) -> bool {
    let first = path.len();
    if !read_number(cursor, Some(term), path) {
        return false;
    }
    let part = path[first];
    let is_bare_letter = !part.is_number() && !part.bracketed && path.len() == first + 1;
    let is_word = is_bare_letter
        && !cursor.text[part.span].starts_with(char::is_uppercase)
        && term != Term::Letter
        && cursor.peek() != Some(')');
    let goes_on = matches!(cursor.rest().as_bytes(), [b'%', ..] | [b'/' | b':', b'0'..=b'9', ..])
        || matches!(cursor.rest().as_bytes(), [b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..]);
    if is_word || goes_on {
        path.truncate(first);
    }
    path.len() > first
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Joiner {
    Comma,
    And,
    CommaAnd,
    Range,
}

fn joiner(cursor: &mut Cursor) -> Option<Joiner> {
    let comma = cursor.eat_mark(",،");
    if cursor.eat_word(CONJUNCTIONS) || cursor.eat_mark("&") {
        if cursor.eat("/") {
            cursor.eat_word(CONJUNCTIONS);
        }
        Some(if comma { Joiner::CommaAnd } else { Joiner::And })
    } else if comma {
        Some(Joiner::Comma)
    } else {
        (cursor.eat_word(RANGE_WORDS) || cursor.eat_mark("-–—")).then_some(Joiner::Range)
    }
}

/// What comes next in a list: another of its kind, or another for one of its inner parts.
fn next_in_list(cursor: &mut Cursor, list: &[Citation], plural: bool) -> Option<Citation> {
    let last = list.last()?;
    *cursor = cursor.skipped();
    if let Some((keyword, _)) = cursor.keyword() {
        // "§ 5 Absatz 1 und Absatz 2". The outermost keyword again begins a phrase of its own.
        let depth = last.path.iter().rposition(|part| part.term == Some(keyword.term)).filter(|&depth| depth > 0)?;
        return citation(cursor, keyword.term, &last.path[..depth]);
    }
    let (mut after, mut next) = (*cursor, Vec::new());
    read_number(&mut after, None, &mut next).then_some(())?;
    let following = { after }.word();
    // But "steps 4 and 5 per region" needs its second number.
    if is_listed(MEASURES, following) && !(plural && list.len() == 1 && following == "per") {
        return None;
    }
    let head = next[0];
    let is_capital = |part: &Part| cursor.text[part.span].starts_with(char::is_uppercase);
    let is_roman = |part: &Part| cursor.text[part.span].starts_with(['i', 'v', 'x']);
    let is_alike = |part: &Part| {
        (part.bracketed, part.is_number(), is_capital(part)) == (head.bracketed, head.is_number(), is_capital(&head))
            && (part.bracketed || part.term.is_some())
    };
    let alike = last.path.iter().rposition(is_alike)?;
    // In "6.1(a)(ii) and (b)", the (b) stands beside the (a).
    let beside = last.path.iter().rposition(|part| is_alike(part) && is_roman(part) == is_roman(&head));
    let mut depth = beside.unwrap_or(alike);
    // In "§§ 3 Abs. 1, 4 Abs. 2", the 4 stands beside the 3.
    let inner_term = after.skipped().keyword().map(|(keyword, _)| keyword.term);
    if let Some(inner) = last.path.iter().position(|part| part.term.is_some() && part.term == inner_term) {
        depth = last.path[..inner].iter().rposition(is_alike).unwrap_or(depth);
    } else if plural && depth > 0 && !head.bracketed {
        return None;
    }
    let is_plain_number = depth == 0 && next.len() == 1 && !head.bracketed;
    let is_dotted = last.path.get(1).is_some_and(|part| part.dotted);
    if is_plain_number && !plural && (is_dotted || !(following.is_empty() || is_listed(AFTER_NUMBER, following))) {
        return None;
    }
    let term = last.path[depth].term;
    let mut found = citation(cursor, term.unwrap_or(Term::Letter), &last.path[..depth])?;
    found.path[depth].term = term;
    Some(found)
}
