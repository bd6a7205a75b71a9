//! One pass over a block or a cell. A line end is a space like any other.

use super::angle::{self, Tags};
use super::emphasis::Runs;
use super::found::{Inline, Pair, PairKind};
use super::link::{self, Definitions};
use crate::document::model::{Mark, MarkKind};
use crate::sort::Order;
use crate::span::{Slice, Span};
use crate::text::simd::find_possible_markup;
use crate::text::trimmed;

/// A `[` or `![` that is still open.
struct Bracket {
    span: Span,
    kind: MarkKind,
    /// How many runs of emphasis came before it.
    runs: usize,
}

/// How to tell a link by reference, such as `[terms]`, from words in brackets.
pub(super) enum References<'a> {
    Defined(&'a mut Definitions),
    /// The document was read before, and the words of its links end at these offsets. They get no targets.
    Known(&'a [usize]),
}

pub(super) struct Scanner<'a> {
    text: &'a str,
    references: References<'a>,
    found: Inline,
    runs: Runs,
    tags: Tags,
    brackets: Vec<Bracket>,
    /// This many of the brackets have a link inside, so they can only open pictures.
    spent_brackets: usize,
    /// For each length, where the last run of that many backticks starts. Filled at the first backtick.
    last_ticks: Vec<usize>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, references: References<'a>) -> Self {
        let (found, runs, tags, brackets, last_ticks) = Default::default();
        Self { text, references, found, runs, tags, brackets, spent_brackets: 0, last_ticks }
    }

    /// The marks are in order, the outer before the inner.
    pub fn scan(mut self) -> Inline {
        let mut at = 0;
        while at < self.text.len() {
            at = match self.text.as_bytes()[at..] {
                [b'\\', next, ..] if next.is_ascii_punctuation() || matches!(next, b'\n' | b'\r') => self.escape(at),
                [b'*' | b'_', ..] => self.runs.push(self.text, run_at(self.text, at)),
                [b'`', ..] => self.code(run_at(self.text, at)),
                [b'<', ..] => self.angle(at).unwrap_or(at + 1),
                [b'!', b'[', ..] => self.open(Span::new(at, at + 2), MarkKind::Picture),
                [b'[', ..] => self.open(Span::new(at, at + 1), MarkKind::Link),
                [b']', ..] => self.close(at).unwrap_or(at + 1),
                // A new arm above needs its first byte in that scan too.
                _ => at + 1 + find_possible_markup(&self.text.as_bytes()[at + 1..]).unwrap_or(self.text.len()),
            };
        }
        self.runs.pair_from(0, &mut self.found);
        self.found.marks.order_by(|mark| mark.span.start);
        self.found
    }

    // Each of these returns where the scan goes on.

    fn escape(&mut self, at: usize) -> usize {
        self.found.escapes.push(Span::new(at, at + 1));
        at + 2
    }

    fn code(&mut self, opening: Span) -> usize {
        if self.last_ticks.is_empty() {
            for run in tick_runs(self.text, opening.start) {
                self.last_ticks.resize(self.last_ticks.len().max(run.len() + 1), 0);
                self.last_ticks[run.len()] = run.start;
            }
        }
        let is_closed = self.last_ticks.get(opening.len()).is_some_and(|&last| last > opening.start);
        let closing = is_closed.then(|| tick_runs(self.text, opening.end).find(|run| run.len() == opening.len()));
        let Some(closing) = closing.flatten() else { return opening.end };
        let inside = Span::new(opening.end, closing.start);
        // Spaces alone are code too.
        let span = Some(trimmed(self.text, inside)).filter(|words| !words.is_empty()).unwrap_or(inside);
        self.found.marks.push(Mark { span, kind: MarkKind::Code, value: None });
        self.found.pairs.push(Pair { opening, closing, kind: PairKind::Code });
        closing.end
    }

    fn angle(&mut self, at: usize) -> Option<usize> {
        if let Some(address) = angle::autolink(self.text.slice(at..)) {
            let words = Span::new(at + 1, at + 1 + address.len());
            return Some(self.link(Span::new(at, words.end + 1), words, MarkKind::Link, address.into()));
        }
        let end = at + self.tags.len(self.text.slice(at..))?;
        self.found.tags.push(Span::new(at, end));
        Some(end)
    }

    fn open(&mut self, span: Span, kind: MarkKind) -> usize {
        self.brackets.push(Bracket { span, kind, runs: self.runs.count() });
        span.end
    }

    fn close(&mut self, at: usize) -> Option<usize> {
        let Bracket { span: opening, kind, runs } = self.brackets.pop()?;
        if self.spent_brackets > self.brackets.len() {
            self.spent_brackets = self.brackets.len();
            if kind == MarkKind::Link {
                return None;
            }
        }
        let (bracketed, after) = (self.text.slice(opening.end - 1..=at), self.text.slice(at + 1..));
        let (target, rest) = link::target(after).or_else(|| match &mut self.references {
            References::Defined(definitions) => definitions.target(bracketed, after),
            References::Known(ends) => {
                ends.binary_search(&at).ok()?;
                Some((String::new(), link::reference(bracketed, after)?.1))
            }
        })?;
        self.runs.pair_from(runs, &mut self.found);
        if kind == MarkKind::Link {
            self.spent_brackets = self.brackets.len();
        }
        let whole = Span::new(opening.start, self.text.len() - rest.len());
        Some(self.link(whole, Span::new(opening.end, at), kind, target))
    }

    fn link(&mut self, whole: Span, words: Span, kind: MarkKind, target: String) -> usize {
        self.found.marks.push(Mark { span: words, kind, value: Some(target) });
        let (opening, closing) = (Span::new(whole.start, words.start), Span::new(words.end, whole.end));
        self.found.pairs.push(Pair { opening, closing, kind: PairKind::Link });
        whole.end
    }
}

/// The byte at `start`, and its repeats.
fn run_at(text: &str, start: usize) -> Span {
    let bytes = text.as_bytes().slice(start..);
    Span::new(start, start + bytes.iter().take_while(|&&byte| byte == bytes[0]).count())
}

pub(crate) fn tick_runs(text: &str, mut from: usize) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        let run = run_at(text, from + text.slice(from..).find('`')?);
        from = run.end;
        Some(run)
    })
}
