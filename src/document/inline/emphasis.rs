//! Pairing runs of `*` and `_`.

use super::found::{Inline, Pair, PairKind};
use super::punctuation::is_punctuation;
use crate::document::model::{Mark, MarkKind};
use crate::span::{Slice, Span};

#[derive(Clone, Copy)]
struct Run {
    /// What is not paired yet.
    left: Span,
    is_star: bool,
    /// Its whole length, modulo 3.
    remainder: usize,
    opens: bool,
    closes: bool,
}

impl Run {
    /// How many sorts of closing run there are. Those of one sort pair with the same openers.
    const SORTS: usize = 12;

    fn sort(self) -> usize {
        self.remainder * 4 + usize::from(self.is_star) * 2 + usize::from(self.opens)
    }

    /// The rule of three keeps the `**` in `*a**b*` from closing the first `*`.
    fn is_closed_by(self, closer: Self) -> bool {
        let is_ambiguous = self.closes || closer.opens;
        self.is_star == closer.is_star && !(is_ambiguous && self.remainder + closer.remainder == 3)
    }
}

#[derive(Default)]
pub(super) struct Runs(Vec<Run>);

impl Runs {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Returns the run's end.
    pub fn push(&mut self, text: &str, span: Span) -> usize {
        let before = text.slice(..span.start).chars().next_back().unwrap_or(' ');
        let after = text.slice(span.end..).chars().next().unwrap_or(' ');
        let is_star = text.as_bytes()[span.start] == b'*';
        // Only stars work in the middle of a word.
        let flanks = |inner: char, outer: char| {
            !inner.is_whitespace()
                && (outer.is_whitespace() || is_punctuation(outer) || (is_star && !is_punctuation(inner)))
        };
        let (opens, closes) = (flanks(after, before), flanks(before, after));
        self.0.push(Run { left: span, is_star, remainder: span.len() % 3, opens, closes });
        span.end
    }

    /// Pairs the runs from the `first` on among themselves, and forgets them.
    pub fn pair_from(&mut self, first: usize, found: &mut Inline) {
        let mut openers: Vec<Run> = Vec::new();
        // For each sort, the place before which no opener suits it. Without this the search would be quadratic.
        let mut floors = [0; Run::SORTS];
        for &(mut run) in self.0.slice(first..) {
            while run.closes && !run.left.is_empty() {
                let floor = &mut floors[run.sort()];
                let mut nearest = openers.iter().enumerate().rev().take_while(|(_, open)| open.left.start >= *floor);
                let Some((index, _)) = nearest.find(|(_, open)| open.is_closed_by(run)) else {
                    *floor = run.left.start;
                    break;
                };
                let open = &mut openers[index].left;
                let (width, kind) =
                    if open.len().min(run.left.len()) > 1 { (2, MarkKind::Bold) } else { (1, MarkKind::Italic) };
                let opening = Span::new(open.end - width, open.end);
                let closing = Span::new(run.left.start, run.left.start + width);
                found.marks.push(Mark { span: Span::new(opening.end, closing.start), kind, value: None });
                found.pairs.push(Pair { opening, closing, kind: PairKind::Emphasis });
                open.end -= width;
                run.left.start += width;
                let kept = index + usize::from(!open.is_empty());
                openers.truncate(kept);
            }
            if run.opens && !run.left.is_empty() {
                openers.push(run);
            }
        }
        self.0.truncate(first);
    }
}
