//! Putting a paragraph together from the runs of old ones and from new words.

use super::places::Located;
use super::swaps::Swaps;
use crate::docx::content::Leaf;
use crate::docx::elements::OBJECT;
use crate::docx::tracking::{forget_markup, is_stub};
use crate::docx::walk::{Atom, Kind};
use crate::docx::write::{Tree, emptied};
use crate::docx::xml::{Element, Node};
use crate::lists::PushAll;
use crate::span::{Slice, Span, overlapping};

#[derive(Default)]
pub(super) struct Composer<'a> {
    tree: Tree<'a>,
    pub swaps: Swaps<'a>,
    /// The run whose formatting new words take.
    pub model: Option<&'a Element>,
    /// The same outside each link that is open.
    outer_models: Vec<Option<&'a Element>>,
    /// The source of the run being written, or its model if the words are new.
    run: Option<(Option<*const Element>, bool)>,
    /// Something has been written that must not go with its paragraph: a picture, or one end of a field.
    pub has_object: bool,
}

/// What becomes of some of a paragraph's text.
#[derive(Clone, Copy)]
pub(super) enum Treatment<'t> {
    Keep,
    /// `words` take the place of its first word. What is not text stays, unless the whole of it may go.
    Replace {
        words: &'t str,
        drops_notes: bool,
        drops_pictures: bool,
    },
}

impl<'a> Composer<'a> {
    /// Writes the part of a paragraph that is in a span of the `Doc`.
    pub(super) fn copy(&mut self, source: Located<'a>, span: Span, treatment: Treatment) {
        let (all, own) = (&source.container.atoms, span.within(source.span));
        let own = Span::new(own.start - source.span.start, own.end - source.span.start);
        let mut index =
            if span.start <= source.span.start { source.paragraph.atoms.start } else { cut(source, own.start) };
        let end = if span.end >= source.span.end { source.paragraph.atoms.end } else { cut(source, own.end) };
        // The atom that the span ends in, which the next one starts with.
        let end =
            end + usize::from(end < source.paragraph.atoms.end && all[end].is_text() && all[end].shown.start < own.end);
        let (words, drops_notes, drops_pictures) = match treatment {
            Treatment::Keep => (None, false, false),
            Treatment::Replace { words, drops_notes, drops_pictures } => (Some(words), drops_notes, drops_pictures),
        };
        let mut parts = words.into_iter().flat_map(|words| words.split(OBJECT));
        let mut next = parts.next();
        while index < end {
            let atom = &all[index];
            index += 1;
            let inside =
                atom.other_end.filter(|&other| (index..end).contains(&other)).map(|other| all.slice(index..other));
            match atom.kind {
                _ if words.is_none() => self.atom(source, atom, own),
                // A field or a link goes with the last of its words.
                _ if next.is_none_or(str::is_empty)
                    && inside.is_some_and(|own| own.iter().any(Atom::is_text))
                    && atom.kind != Kind::Untracked =>
                {
                    index += inside.map_or(0, |inside| inside.len() + 1);
                }
                Kind::Leaf(leaf @ (Leaf::Object | Leaf::NoteReference)) if !atom.shown.is_empty() => {
                    self.add(next.unwrap_or_default());
                    next = parts.next();
                    if next.is_some() || !(if leaf == Leaf::Object { drops_pictures } else { drops_notes }) {
                        self.atom(source, atom, own);
                    }
                }
                Kind::Leaf(Leaf::Text | Leaf::Other) if !atom.shown.is_empty() => {
                    if let Some(words) = next.take() {
                        self.model = atom.run.or(self.model);
                        self.add(words);
                    }
                }
                _ => self.atom(source, atom, own),
            }
        }
        next.into_iter().chain(parts).for_each(|words| self.add(words));
    }

    fn atom(&mut self, source: Located<'a>, atom: &'a Atom<'a>, within: Span) {
        match (atom.kind, atom.run) {
            _ if is_stub(atom.element) => {}
            (Kind::Open, _) => {
                self.outer_models.push_all(atom.element.is("w:hyperlink").then_some(self.model));
                self.tree.open(atom.element, emptied(atom.element), false);
            }
            (Kind::Close, _) => {
                self.model = self.outer_models.pop_if(|_| atom.element.is("w:hyperlink")).flatten().or(self.model);
                self.tree.close(atom.element, false);
            }
            (_, None) => self.tree.add(atom.element.clone(), false),
            (_, Some(run)) if atom.is_text() && atom.shown.len() == atom.span.len() => {
                let Span { start, end } = within.within(atom.shown);
                let words = Span::new(start - atom.shown.start, end - atom.shown.start).shifted(atom.span.start);
                self.model = Some(run);
                self.enter(Some(run), false);
                self.tree.add_words(&source.container.content[words]);
            }
            (_, Some(_)) if atom.is_text() && !atom.shown.is_empty() && atom.shown.start < within.start => {}
            (kind, Some(run)) => {
                let reaches_out = atom.other_end.is_some_and(|other| !source.paragraph.atoms.contains(&other));
                self.has_object |= kind == Kind::Leaf(Leaf::Object) || reaches_out;
                self.enter(Some(run), false);
                self.tree.add_to_run(self.swaps.later(atom.element));
            }
        }
    }

    fn enter(&mut self, run: Option<&Element>, is_new: bool) {
        let own = (run.map(std::ptr::from_ref), is_new);
        if self.run.replace(own) != Some(own) || !self.tree.has_run() {
            self.tree.start_run(run.map_or(Element::new("w:r"), if is_new { like } else { emptied }));
        }
    }

    /// Writes new words.
    pub(super) fn add(&mut self, words: &str) {
        for part in words.split_inclusive(['\t', '\n']) {
            self.enter(self.model, true);
            self.tree.add_words(&part.replace(['\t', '\n', '\r', OBJECT], ""));
            if part.ends_with(['\t', '\n']) {
                self.tree.add_to_run(Element::new(if part.ends_with('\t') { "w:tab" } else { "w:br" }));
            }
        }
    }

    pub(super) fn add_anchor(&mut self, anchor: Element) {
        self.tree.add(anchor, false);
    }

    /// The paragraph of all that was written since the last, with the properties of `model`.
    pub(super) fn finish(&mut self, model: Option<&Element>) -> Element {
        let mut paragraph = model.map_or(Element::new("w:p"), emptied);
        paragraph.child_mut("w:pPr").map(|properties| properties.remove_child("w:sectPr"));
        self.tree.end_paragraph(paragraph);
        match self.tree.finish().pop() {
            Some(Node::Element(paragraph)) => paragraph,
            _ => Element::new("w:p"),
        }
    }

    /// Forgets a link or the like that was left open.
    pub(super) fn reset(&mut self) {
        (self.tree, self.outer_models, self.model, self.has_object) = Default::default();
    }
}

/// A new run, paragraph or the like with the properties of `model`. It is no part of that one's tracked changes.
pub(super) fn like(model: &Element) -> Element {
    let mut element = emptied(model);
    forget_markup(&mut element);
    element
}

/// The index of the first atom that goes with the text from `at` on. Of those that show nothing and stand just there, the
/// ends of links and fields go with what is before, and their starts with what follows.
fn cut(source: Located, at: usize) -> usize {
    let (first, atoms) = (source.paragraph.atoms.start, source.atoms());
    let next = atoms.iter().position(|atom| !atom.shown.is_empty() && atom.shown.end > at).unwrap_or(atoms.len());
    if atoms.get(next).is_some_and(|atom| atom.shown.start < at) {
        return first + next + usize::from(!atoms[next].is_text());
    }
    let is_end = |atom: &Atom| match atom.kind {
        Kind::Untracked => atom.goes_with_previous && !is_stub(atom.element),
        kind => !atom.shown.is_empty() || matches!(kind, Kind::Close | Kind::Leaf(Leaf::FieldEnd)),
    };
    first + atoms[..next].iter().rposition(is_end).map_or(0, |last| last + 1)
}

/// Whether a place in the `Doc` is inside something that cannot be cut, such as an equation.
pub(super) fn is_inside_atom(source: Located, at: usize) -> bool {
    source.atoms().iter().any(|atom| {
        let span = atom.shown.shifted(source.span.start);
        span.start < at && at < span.end && !(atom.is_text() && span.len() == atom.span.len())
    })
}

/// The first run from a place in the `Doc` on that has text, or else the last before it.
pub(super) fn run_at<'a>(source: Located<'a>, at: usize) -> Option<&'a Element> {
    let mut texts = source.atoms().iter().filter(|atom| atom.is_text() && !atom.is_hidden);
    texts.clone().find(|atom| source.span.start + atom.shown.end > at).or_else(|| texts.next_back())?.run
}

/// The run with the most text.
pub(super) fn usual_run<'a>(source: Located<'a>) -> Option<&'a Element> {
    let texts = source.atoms().iter().filter(|atom| atom.is_text());
    texts.max_by_key(|atom| atom.shown.len())?.run
}

/// Some of a text, less the `syntax` that is in it.
pub(super) fn text_without(text: &str, span: Span, syntax: &[Span]) -> String {
    let (mut words, mut start) = (String::new(), span.start);
    for left_out in overlapping(syntax, span, |&own| own).iter().map(|own| own.within(span)).chain([Span::at(span.end)])
    {
        words.push_str(&text[Span::new(start, left_out.start)]);
        start = left_out.end;
    }
    words
}
