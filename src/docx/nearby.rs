//! Finds the spans at a place among many, which may overlap and be in any order, without a look at each.

use crate::document::Doc;
use crate::lists::Gather;
use crate::sort::Order;
use crate::span::{Slice, Span};
use crate::text::{after_space, before_space};

pub struct Nearby {
    /// Each with its number, in order of their starts.
    spans: Vec<(Span, usize)>,
    /// For each, the furthest end so far.
    reach: Vec<usize>,
}

impl Nearby {
    pub fn new(mut spans: Vec<(Span, usize)>) -> Self {
        spans.order_by(|own| own.0.start);
        let mut end = 0;
        let reach = spans.iter().map(|own| {
            end = own.0.end.max(end);
            end
        });
        Self { reach: reach.gather(), spans }
    }

    /// Numbered by their indexes.
    pub fn tracked_changes(doc: &Doc) -> Self {
        Self::new(doc.tracked_changes.iter().map(|own| own.span).zip(0..).gather())
    }

    /// The numbers of those that overlap or touch a span, in order.
    pub fn touching(&self, span: Span) -> Vec<usize> {
        let rest = self.spans.iter().skip(self.reach.partition_point(|&end| end < span.start));
        let near = rest.take_while(|own| own.0.start <= span.end).filter(|own| own.0.end >= span.start);
        let mut numbers = near.map(|own| own.1).gather();
        numbers.order_by(|&number| number);
        numbers
    }

    /// Likewise, and those that only white space parts from it.
    pub fn together(&self, text: &str, span: Span) -> Vec<usize> {
        let (before, after) = (before_space(text.slice(..span.start)), after_space(text.slice(span.end..)));
        self.touching(Span::new(before.len(), text.len() - after.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_finds_what_a_look_at_each_finds() {
        let (text, mut random) = ("a b  cd \n\n e\tfgh   i ", Random::new(3));
        let mut any = || {
            let start = random.below(text.len() + 1);
            Span::new(start, text.len().min(start + random.below(6)))
        };
        for count in 0..300 {
            let (spans, span) = ((0..count % 12).map(|at| (any(), at)).gather(), any());
            let gap = |own: Span| text.get(own.end.min(span.end)..own.start.max(span.start)).unwrap_or("");
            let wanted = spans.iter().filter(|own| gap(own.0).trim().is_empty()).map(|own| own.1).gather();
            assert_eq!(Nearby::new(spans).together(text, span), wanted);
        }
    }
}
