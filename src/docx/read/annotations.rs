//! Where a file's tracked changes and comments are in its text.

use crate::document::{Doc, TrackedChange, TrackedKind};
use crate::docx::comments;
use crate::docx::elements::{id, is_comment_anchor};
use crate::docx::package::WordFile;
use crate::docx::tracking::Ledger;
use crate::docx::walk::{Atom, Block, Child, Container, Group, Kind, Paragraph, Stories};
use crate::docx::xml::Element;
use crate::lists::{Gather, PushAll};
use crate::span::{Slice, Span};
use rustc_hash::FxHashMap;

pub(super) fn add(doc: &mut Doc, file: &WordFile, stories: &Stories) {
    let mut comments = comments::of(file);
    if file.changes.is_empty() && comments.is_empty() {
        return;
    }
    let mut locator = Locator {
        text: &doc.text,
        ledger: &file.ledger,
        changes: vec![Whereabouts::default(); file.changes.len()],
        comment_ids: comments.iter().map(|comment| comment.id.as_str()).zip(0..).collect(),
        comments: vec![Whereabouts::default(); comments.len()],
        story: 0,
        stories: 0,
        end: 0,
        waiting: Vec::new(),
    };
    let running = stories.running.iter().map(|running| &running.1);
    [&stories.body].into_iter().chain(stories.notes.iter().flatten()).chain(running).for_each(|own| locator.story(own));

    let Locator { changes, comments: anchors, .. } = locator;
    // What has no place, such as a change to a style, is put at the end.
    let span = |place: &Whereabouts| place.shown.or(place.at.map(Span::at)).unwrap_or(Span::at(doc.text.len()));
    comments.iter_mut().zip(&anchors).for_each(|(comment, place)| comment.span = span(place));
    let placed = |(change, place): (&TrackedChange, &Whereabouts)| {
        let mut span = span(place);
        let text = if span.is_empty() && change.kind != TrackedKind::Format { &change.text } else { &doc.text[span] };
        // The mark that ends a paragraph is of note only on its own, where it splits or joins.
        let text = Some(text.trim_end_matches('\n')).filter(|words| !words.is_empty()).unwrap_or(text);
        span.end = span.end.min(span.start + text.len());
        TrackedChange { span, text: text.into(), ..change.clone() }
    };
    (doc.tracked_changes, doc.comments) = (file.changes.iter().zip(&changes).map(placed).gather(), comments);
}

#[derive(Clone, Copy, Default)]
struct Whereabouts {
    shown: Option<Span>,
    /// Where the first of it that is not shown stood.
    at: Option<usize>,
    /// The first story that has it. What goes on in a note or a text box is far off in the text, and is left out.
    story: Option<usize>,
}

struct Locator<'a> {
    text: &'a str,
    ledger: &'a Ledger,
    changes: Vec<Whereabouts>,
    comment_ids: FxHashMap<&'a str, usize>,
    comments: Vec<Whereabouts>,
    /// The number of the present story, and how many have been begun.
    story: usize,
    stories: usize,
    /// Where the last paragraph ended.
    end: usize,
    /// The markers since then, which get their place from the next paragraph.
    waiting: Vec<&'a Element>,
}

impl Whereabouts {
    fn add(&mut self, story: usize, span: Span, is_shown: bool) {
        if *self.story.get_or_insert(story) != story {
            return;
        }
        if is_shown {
            self.shown = Some(self.shown.map_or(span, |known| known.cover(span)));
        } else {
            self.at.get_or_insert(span.start);
        }
    }
}

impl<'a> Locator<'a> {
    fn story(&mut self, container: &Container<'a>) {
        self.stories += 1;
        let outer = (std::mem::replace(&mut self.story, self.stories), self.end);
        self.container(container);
        (self.story, self.end) = outer;
    }

    /// Gives what its text covers.
    fn container(&mut self, container: &Container<'a>) -> Option<Span> {
        let (mut whole, mut next) = (None, 0);
        for item in &container.items {
            let first = container.paragraph(item).map_or(item.atom, |paragraph| paragraph.atoms.start);
            self.keep_markers(container.atoms.slice(next..first));
            next = item.atom + 1;
            let span = match item.block.map(|block| &container.blocks[block]) {
                Some(Block::Paragraph(paragraph)) => self.paragraph(container, paragraph),
                Some(Block::Table(table)) => self.group(table, |this, row| this.group(row, Self::container)),
                _ => None,
            };
            whole = cover(whole, span);
        }
        self.keep_markers(container.atoms.slice(next..));
        self.markup(container.element, whole);
        if whole.is_some() {
            self.place_waiting(self.end);
        } else {
            self.waiting.clear();
        }
        whole
    }

    fn group<T>(&mut self, group: &Group<'a, T>, member: fn(&mut Self, &T) -> Option<Span>) -> Option<Span> {
        let whole = self.children(&group.children, &mut |this, index| member(this, &group.members[index]));
        self.markup(group.element, whole);
        whole
    }

    fn children(
        &mut self,
        children: &[Child<'a>],
        member: &mut dyn FnMut(&mut Self, usize) -> Option<Span>,
    ) -> Option<Span> {
        children.iter().fold(None, |whole, child| match child {
            Child::Member(index) => cover(whole, member(self, *index)),
            Child::Wrapper(_, inner) => cover(whole, self.children(inner, member)),
            Child::Untracked(element) => {
                self.waiting.push(element);
                whole
            }
        })
    }

    fn paragraph(&mut self, container: &Container<'a>, paragraph: &Paragraph<'a>) -> Option<Span> {
        let start = paragraph.text_start.get()?;
        let words = Span::whole(&paragraph.text).shifted(start);
        let whole = paragraph.in_doc.get().unwrap_or(words);
        self.place_waiting(whole.start);
        for atom in container.atoms_of(paragraph) {
            let span = atom.shown.shifted(start);
            match atom.kind {
                Kind::Open | Kind::Close => {}
                _ if !atom.boxes.is_empty() => {}
                _ => self.element(atom.element, span),
            }
            atom.run.into_iter().for_each(|run| self.markup(run, Some(span)));
        }
        let gap = self.text.slice(words.end..).bytes().take(2).take_while(|&byte| byte == b'\n').count();
        for properties in self.ledger.markup(paragraph.element).iter().flat_map(Element::elements) {
            let is_mark = properties.is("w:rPr");
            self.changes_in(properties, if is_mark { Span::new(words.end, words.end + gap) } else { words });
        }
        self.end = words.end;
        paragraph.boxes.iter().filter(|own| own.is_shown).for_each(|own| self.story(&own.container));
        Some(whole)
    }

    /// Of some atoms between paragraphs. One with children is an end of something with content, and no marker.
    fn keep_markers(&mut self, atoms: &[Atom<'a>]) {
        self.waiting.push_all(atoms.iter().map(|atom| atom.element).filter(|own| own.children.is_empty()));
    }

    fn place_waiting(&mut self, at: usize) {
        std::mem::take(&mut self.waiting).into_iter().for_each(|element| {
            let at = if element.is("w:commentRangeEnd") { self.end.min(at) } else { at };
            self.element(element, Span::at(at));
        });
    }

    fn element(&mut self, element: &Element, span: Span) {
        if let Some(&index) = self.comment_ids.get(id(element)).filter(|_| is_comment_anchor(element)) {
            self.comments[index].add(self.story, span, !element.is("w:commentReference"));
        }
        self.changes_in(element, span);
    }

    fn markup(&mut self, owner: &Element, span: Option<Span>) {
        let ledger = self.ledger;
        span.into_iter().for_each(|span| {
            ledger.markup(owner).iter().filter(|own| !own.is("w:tblGrid")).for_each(|own| self.changes_in(own, span))
        });
    }

    fn changes_in(&mut self, element: &Element, span: Span) {
        self.ledger.each_change(element, true, &mut |change, is_shown| {
            self.changes.get_mut(change).into_iter().for_each(|place| place.add(self.story, span, is_shown));
        });
    }
}

fn cover(a: Option<Span>, b: Option<Span>) -> Option<Span> {
    a.into_iter().chain(b).reduce(Span::cover)
}
