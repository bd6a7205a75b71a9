//! What a reference must say to name a block.

use super::find::Citation;
use super::outline::{Outline, Resolution, Step};
use super::part::Part;
use super::term::Term;
use crate::span::{Slice, Span};

impl Outline<'_> {
    /// What `citation`, which stands in block `from`, must say to name `target`, in its own style where that can.
    /// Its first `parts` named a block; the rest are kept. None if nothing that it could say is sure to be understood.
    pub(crate) fn name(&self, target: usize, citation: &Citation, parts: usize, from: usize) -> Option<String> {
        let (address, parts) = (self.address(target), parts.min(citation.path.len()));
        let naming = Naming { outline: self, citation, parts, from, target, address };
        naming.restyled().or_else(|| naming.in_full())
    }
}

struct Naming<'a> {
    outline: &'a Outline<'a>,
    citation: &'a Citation,
    parts: usize,
    from: usize,
    target: usize,
    address: Vec<Step<'a>>,
}

impl Naming<'_> {
    fn text(&self, span: Span) -> &str {
        &self.outline.doc.text[span]
    }

    /// What a reader of the citation would find, if it had this path.
    fn reading(&self, path: &[Part]) -> Resolution {
        self.outline.walk(path, self.citation.home, self.from)
    }

    /// The citation with each number exchanged for the target's.
    fn restyled(&self) -> Option<String> {
        let citation = self.citation;
        let mut path = citation.path[..self.parts].to_vec();
        let mut written = self.text(citation.span).to_owned();
        let (mut steps, mut is_whole) = (self.address.iter().rev(), true);
        for (depth, part) in path.iter_mut().enumerate().rev() {
            if part.term == Some(Term::Sentence) {
                continue;
            }
            let &Step { text, label, .. } = steps.next()?;
            if depth > 0 && part.is_number() != label.is_number() {
                return None;
            }
            if depth >= citation.inherited {
                let start = part.span.start - citation.span.start;
                written.replace_range(start..start + part.span.len(), &label.written_like(text, *part));
            }
            (part.key, is_whole) = (label.key, !label.dotted);
        }
        let reading = self.reading(&path);
        // Where labels repeat, the end of one (the 2.3 of 3.2.2.3) may well be others, and is never its own name.
        ((is_whole && reading == Resolution::Ambiguous) || reading.block() == Some(self.target)).then_some(written)
    }

    /// "6.1(b)", for a target that is now at another depth or in another list.
    fn in_full(&self) -> Option<String> {
        let citation = self.citation;
        let is_worded = citation.path.slice(1..).iter().any(|part| part.term.is_some());
        if citation.inherited > 0 || is_worded || self.text(citation.span).starts_with('第') {
            return None;
        }
        let mut starts = (0..self.address.len()).rev().filter(|&start| self.address[start].may_start);
        starts.find_map(|start| self.spelled_out(&self.address[start..]))
    }

    /// None if these steps alone do not lead to the target.
    fn spelled_out(&self, steps: &[Step]) -> Option<String> {
        let citation = self.citation;
        let term = citation.term().map(|term| term.min(Term::Section));
        let (mut written, mut path) = (String::new(), Vec::new());
        for &Step { text, label, .. } in steps {
            let bracketed = !path.is_empty() && !label.dotted && (label.bracketed || !label.is_number());
            let dotted = !path.is_empty() && !bracketed;
            let (before, after) = if bracketed { ("(", ")") } else { (if dotted { "." } else { "" }, "") };
            written = written + before + &text[label.span] + after;
            path.push(Part { term: term.filter(|_| path.is_empty()), bracketed, dotted, ..label });
        }
        if let Some(inline) = citation.path.get(self.parts) {
            written = written + "(" + self.text(Span::new(inline.span.start, citation.span.end));
        }
        (self.reading(&path).block() == Some(self.target)).then_some(written)
    }
}
