//! The items that are open at a point in a document, which give each block its level.

use super::label::{Affix, Counter, Label, Number};

/// Items nested deeper than this share a level, which bounds the work for each block.
const MAX_DEPTH: usize = 24;

/// An indent that differs by less than this is untidiness, or numbers aligned on the right.
pub(crate) const INDENT_STEP: usize = 2;

#[derive(Clone, Copy)]
struct Item {
    /// None for a bullet.
    number: Option<Number>,
    indent: usize,
}

impl Item {
    /// A division or a numbered clause, which also holds the paragraphs that follow it unindented.
    fn is_clause(self) -> bool {
        self.number.is_some_and(|number| rank(number).is_some())
    }
}

/// Orders the series that always nest one way: chapters hold articles, which hold `7.`, which holds `7.2`.
fn rank(number: Number) -> Option<u8> {
    match (number.affix, number.counter) {
        (Affix::Division(rank), _) => Some(rank),
        (Affix::Bare | Affix::Dot, Counter::Decimal(parts)) => Some(u8::MAX / 2 + parts),
        _ => None,
    }
}

#[derive(Default)]
pub(super) struct Outline {
    /// The level of blocks right under the last heading.
    base: usize,
    open: Vec<Item>,
    /// The last number of each series, which outlasts headings.
    latest: Vec<Number>,
    /// The highest number so far that no word such as `Section` names.
    highest: u32,
    /// An item that is indented as far as the words of the one before it is under that one, whatever its number.
    is_markdown: bool,
}

impl Outline {
    pub fn new(is_markdown: bool) -> Self {
        Self { is_markdown, ..Self::default() }
    }

    /// Whether the label is the next in an open series. Markdown lists may number every item `1.`.
    pub fn continues(&self, label: Label) -> bool {
        label.readings().any(|number| {
            self.numbers().any(|last| {
                let may_repeat = matches!(number.counter, Counter::Decimal(1)) && number.value == 1;
                last.is_in_series(number) && (last.value + 1 == number.value || may_repeat && last.value == 1)
            })
        })
    }

    /// Whether the label comes straight after an earlier one, even if a heading has closed that.
    pub fn follows(&self, label: Label) -> bool {
        self.latest.iter().any(|&last| label.number.follows(last))
    }

    /// Whether any label so far was of this one's series.
    pub fn has_had_series(&self, label: Label) -> bool {
        self.latest.iter().any(|&last| last.is_in_series(label.number))
    }

    /// How far a list may have counted by now, with room for many deleted items.
    pub const fn highest_likely(&self) -> u32 {
        self.highest + self.highest / 2
    }

    pub fn has_series(&self, label: Label) -> bool {
        label.readings().any(|number| self.numbers().any(|last| last.is_in_series(number)))
    }

    pub fn has_bullet_at(&self, indent: usize) -> bool {
        self.open.iter().any(|item| item.number.is_none() && item.indent == indent)
    }

    fn numbers(&self) -> impl Iterator<Item = Number> {
        self.open.iter().filter_map(|item| item.number)
    }

    pub fn heading(&mut self, level: usize) -> usize {
        self.base = level + 1;
        self.open.clear();
        level
    }

    /// The level of a block with no bullet or label. It closes nothing: the list may go on after it.
    pub fn plain(&self, indent: usize) -> usize {
        self.base + self.depth_under(|item| item.is_clause() || item.indent + INDENT_STEP <= indent)
    }

    pub fn bullet(&mut self, indent: usize) -> usize {
        let depth = self.depth_under(|item| match item.number {
            Some(_) => item.is_clause() || item.indent <= indent,
            None => item.indent + INDENT_STEP <= indent,
        });
        self.place(depth, Item { number: None, indent })
    }

    pub fn labelled(&mut self, label: Label, indent: usize) -> usize {
        let is_next = |last: Number, number: Number| last.is_in_series(number) && last.value + 1 == number.value;
        let is_letter = |&letter: &Number| {
            let is_numeral = self.numbers().last().is_some_and(|last| is_next(last, label.number));
            !is_numeral && self.numbers().any(|last| is_next(last, letter))
        };
        let number = label.as_letter.filter(is_letter).unwrap_or(label.number);
        self.latest.retain(|last| !last.is_in_series(number));
        self.latest.push(number);
        if matches!(number.counter, Counter::Decimal(_)) && !matches!(number.affix, Affix::Division(_)) {
            self.highest = self.highest.max(number.value).max(number.parent);
        }
        let find = |test: &dyn Fn(Number, usize) -> bool| {
            self.open.iter().rposition(|item| item.number.is_some_and(|last| test(last, item.indent)))
        };
        let is_aligned = |other: usize| other.abs_diff(indent) < INDENT_STEP;
        let is_under = |other: usize| self.is_markdown && indent >= other + "1. ".len();
        // A `1.` under `7.2` or `(a)` starts a list of its own.
        let starts_list = number.value == 1
            && rank(number).is_some()
            && (number.counter, number.affix) == (Counter::Decimal(1), Affix::Dot)
            && self.numbers().last().is_some_and(|last| !last.is_in_series(number));
        let sibling = find(&|last, at| is_next(last, number) && is_aligned(at))
            .or_else(|| find(&|last, at| last.is_in_series(number) && is_aligned(at) && !starts_list))
            .or_else(|| find(&|last, at| last.is_in_series(number) && number.value > 1 && !is_under(at)));
        let depth = sibling.unwrap_or_else(|| {
            self.depth_under(|item| match (item.number, rank(number)) {
                _ if item.indent + INDENT_STEP <= indent => true,
                (Some(last), Some(own)) if !starts_list => match rank(last) {
                    Some(other) => other < own,
                    None => last.affix == Affix::Dot && is_upper(last) && !matches!(number.affix, Affix::Division(_)),
                },
                (Some(last), _) => item.is_clause() || (is_aligned(item.indent) && !last.is_in_series(number)),
                (None, _) => false,
            })
        });
        self.place(depth, Item { number: Some(number), indent })
    }

    fn depth_under(&self, holds: impl Fn(Item) -> bool) -> usize {
        self.open.iter().rposition(|&item| holds(item)).map_or(0, |parent| parent + 1)
    }

    fn place(&mut self, depth: usize, item: Item) -> usize {
        self.open.truncate(depth.min(MAX_DEPTH));
        self.open.push(item);
        self.base + self.open.len() - 1
    }
}

pub(super) fn is_upper(number: Number) -> bool {
    matches!(number.counter, Counter::Letter { upper: true } | Counter::Roman { upper: true } | Counter::Han)
}
