//! Writes the paragraphs of one block, step by step: old words with their runs, and revised ones among them.

use super::blocks::{Editor, Step};
use super::compose::{Treatment, is_inside_atom, run_at, text_without};
use super::places::Located;
use crate::document::BlockKind;
use crate::docx::write::emptied;
use crate::docx::xml::Element;
use crate::lists::{Gather, PushAll};
use crate::span::{Change, NEW, OLD, Span};
use crate::text::char_start;

impl<'a> Editor<'a> {
    /// New paragraphs for some revised words, with the properties of the one that has been started.
    pub(super) fn new_paragraphs(&mut self, words: Span, is_cell: bool) -> Vec<Element> {
        (self.source, self.unplaced) = (None, Some(Vec::new()));
        let step = Step { spans: Change { old: Span::at(0), new: words }, is_taken: true, moved: None };
        self.follow(&[step], &[], &[(words, None)], is_cell);
        self.unplaced.take().unwrap_or_default()
    }

    /// Writes the old paragraphs `sources` as the steps say. Of the revised text only what is `shown` counts.
    pub(super) fn follow(
        &mut self,
        steps: &[Step],
        sources: &[Located<'a>],
        shown: &[(Span, Option<usize>)],
        is_cell: bool,
    ) {
        let mut done = steps.iter().find(|step| step.moved != Some(NEW)).map_or(0, |step| step.spans.old.start);
        done = if is_cell { sources.first().map_or(0, |first| first.span.start) } else { done };
        for &Step { spans: Change { mut old, mut new }, is_taken, moved } in steps {
            // A sentence that moved here is copied from the paragraphs where it was.
            let foreign = (moved == Some(NEW)).then(|| self.places.paragraphs(old).to_vec());
            if foreign.is_none() {
                self.copy(sources, Span::new(done, old.start.max(done)), Treatment::Keep);
                old = Span::new(old.start.max(done), old.end.max(done));
                done = old.end;
            }
            let sources = foreign.as_deref().unwrap_or(sources);
            // An equation cannot be cut, and an automatic label cannot be typed over.
            let is_fixed = |own: &Located| {
                let label = own.paragraph.in_doc.get().map(|whole| Span::new(whole.start, own.span.start));
                is_inside_atom(*own, old.start)
                    || is_inside_atom(*own, old.end)
                    || label.is_some_and(|own| !old.is_empty() && own.contains(old))
            };
            let is_taken = is_taken && !sources.iter().any(is_fixed);
            // Once for each stretch between the ends of comments. What moved away is not written here.
            while moved != Some(OLD) {
                self.add_anchors(new.start);
                let end = self.anchors.last().map_or(new.end, |next| next.0.min(new.end));
                let kept = if end == new.end {
                    old.end
                } else {
                    char_start(&self.docs[OLD].text, old.start + end - new.start)
                };
                let own = Span::new(old.start, if is_taken { old.end } else { kept.min(old.end) });
                if is_taken {
                    self.replace(sources, own, Span::new(new.start, end), shown, is_cell);
                } else {
                    self.copy(sources, own, Treatment::Keep);
                }
                (old.start, new.start) = (own.end, end);
                if new.is_empty() {
                    break;
                }
            }
        }
        self.copy(sources, Span::new(done, sources.last().map_or(0, |last| last.span.end).max(done)), Treatment::Keep);
        self.add_anchors(
            steps.iter().filter(|step| step.moved != Some(OLD)).map(|step| step.spans.new.end).max().unwrap_or(0),
        );
        self.end_paragraph();
    }

    fn replace(
        &mut self,
        sources: &[Located<'a>],
        old: Span,
        new: Span,
        shown: &[(Span, Option<usize>)],
        is_cell: bool,
    ) {
        // Each but the first starts a paragraph, and has the revised block if that starts there too.
        let mut lines: Vec<(String, Option<usize>)> = vec![Default::default()];
        for (at, &(span, block)) in shown.iter().enumerate() {
            if at > 0 && block.is_some() && new.start < span.start && span.start <= new.end {
                lines.push((String::new(), block));
            }
            let mut words = text_without(&self.docs[NEW].text, new.within(span), self.syntax);
            if !self.is_own
                && words.contains('\n')
                && !block.is_some_and(|own| self.docs[NEW].block(own).kind == BlockKind::Code)
            {
                words = unwrapped(&words);
            }
            for (index, line) in words.splitn(if is_cell { usize::MAX } else { 1 }, '\n').enumerate() {
                lines.push_all((index > 0).then(Default::default));
                lines.last_mut().into_iter().for_each(|last| last.0.push_str(line));
            }
        }
        for (index, (words, block)) in lines.iter().enumerate() {
            let mut words = words.as_str();
            if index > 0 {
                self.end_paragraph();
                words = self.continue_paragraph(*block, self.source, words);
            }
            if index == 0 && !old.is_empty() {
                let drops = self.drops_objects;
                self.copy(sources, old, Treatment::Replace { words, drops_notes: drops, drops_pictures: drops });
            } else {
                self.composer.add(words);
            }
        }
    }

    /// Treats a span of the old text, which may run from one paragraph into the next. Where it is replaced, they are joined.
    pub(super) fn copy(&mut self, sources: &[Located<'a>], span: Span, mut treatment: Treatment) {
        for (index, &source) in sources.iter().enumerate() {
            if span.overlaps(source.span) && !span.within(source.span).is_empty() {
                self.composer.copy(source, span, treatment);
                if let Treatment::Replace { words, .. } = &mut treatment {
                    *words = "";
                }
            }
            let Some(&next) = sources.get(index + 1).filter(|_| span.range().contains(&source.span.end)) else {
                continue;
            };
            if let Treatment::Replace { words, .. } = &mut treatment {
                self.composer.add(std::mem::take(words));
            }
            if matches!(treatment, Treatment::Keep) || !std::ptr::eq(source.container, next.container) {
                self.end_paragraph();
                self.enter(next);
            }
        }
        if let Treatment::Replace { words, .. } = treatment {
            self.composer.add(words);
        }
    }

    pub(super) fn enter(&mut self, source: Located<'a>) {
        (self.source, self.properties) = (Some(source), Some(emptied(source.paragraph.element)));
        self.composer.model = run_at(source, 0);
        if source.span.is_empty() {
            self.composer.copy(source, source.span, Treatment::Keep);
        }
    }

    fn end_paragraph(&mut self) {
        let paragraph = self.composer.finish(self.properties.as_ref());
        match (&mut self.unplaced, self.source) {
            (Some(unplaced), _) => unplaced.push(paragraph),
            (_, Some(home)) => self.composer.swaps.instead(home.paragraph.element).push(paragraph),
            _ => {}
        }
    }

    fn add_anchors(&mut self, until: usize) {
        while let Some((_, anchor)) = self.anchors.pop_if(|next| next.0 <= until) {
            self.composer.add_anchor(anchor);
        }
    }
}

/// With a space for each line end and the indent around it.
fn unwrapped(words: &str) -> String {
    let lines = words.split('\n').gather();
    let trim = |(index, line): (usize, &&str)| {
        let line = if index > 0 { line.trim_start() } else { line };
        String::from(if index + 1 < lines.len() { line.trim_end() } else { line })
    };
    lines.iter().enumerate().map(trim).gather().join(" ")
}
