//! A paragraph's formatting, links, objects and asides as marks.

use super::appearance::{Appearances, Feature, MAX_DESCRIPTION, Script, Surroundings, drawing};
use crate::document::{Mark, MarkKind};
use crate::docx::content::{Digests, Leaf, ObjectKind, show, show_runs};
use crate::docx::elements::section_ended_by;
use crate::docx::package::Part;
use crate::docx::quote::first_chars;
use crate::docx::styles::Look;
use crate::docx::walk::{Atom, Bookmarks, Field, Kind, Paragraph, bookmark_named_in};
use crate::lists::PushAll;
use crate::sort::Order;
use crate::span::{Slice, Span};
use crate::text::{is_blank, is_unspaced, simd, trimmed};
use rustc_hash::FxHashMap;

/// Word keeps no longer address, in characters. Many links may share one, and each mark has its own copy.
const MAX_TARGET: usize = 2083;

/// How far to look for the word beside something that has none of its own, in characters.
const MAX_REACH: usize = 64;

/// The marks of a text that is being written.
#[derive(Default)]
pub(super) struct Marks {
    pub all: Vec<Mark>,
    /// By the key of each feature, the index of its last mark.
    last: FxHashMap<u64, usize>,
    /// The words of the last paragraph that had any.
    words: Span,
    /// Marks met before the text's first word, which will go on that word.
    waiting: Vec<(MarkKind, String)>,
}

impl Marks {
    fn push(&mut self, span: Span, kind: MarkKind, value: Option<String>) {
        self.all.push_all((!span.is_empty()).then_some(Mark { span, kind, value }));
    }

    /// Lengthens the last mark of the same feature if that reaches `span`, and else adds one. Formatting also runs on
    /// from `earlier_end`, where the paragraph before ended, so that a document in one font has one mark for it.
    fn extend(&mut self, span: Span, feature: &Feature, earlier_end: usize) {
        let is_first = span.start <= self.words.start && feature.kind == MarkKind::Formatting;
        let index = self.last.entry(feature.key).or_insert(usize::MAX);
        match self.all.get_mut(*index) {
            Some(last) if last.span.end >= if is_first { earlier_end } else { span.start } => {
                last.span.end = last.span.end.max(span.end);
            }
            _ if span.is_empty() => {}
            _ => {
                *index = self.all.len();
                self.push(span, feature.kind, feature.value.as_deref().map(String::from));
            }
        }
    }

    /// Marks `span`, or if it has no words, the nearest: the one before it in its paragraph, else the one after, else
    /// the last of an earlier paragraph.
    fn near(&mut self, text: &str, span: Span, kind: MarkKind, value: String) {
        if self.words.is_empty() {
            return self.waiting.push((kind, value));
        }
        let Span { mut start, mut end } = span.within(self.words);
        if is_blank(text.slice(start..end)) {
            let before = text.slice(self.words.start..start).chars().rev().take(MAX_REACH);
            start -= before.take_while(|last| last.is_whitespace()).map(char::len_utf8).sum::<usize>();
            let reach = |characters: &mut dyn Iterator<Item = char>| {
                let mut word = characters.take(MAX_REACH).take_while(|next| !next.is_whitespace()).peekable();
                let alone = word.next_if(|&next| is_unspaced(next));
                alone.map_or_else(
                    || word.take_while(|&next| !is_unspaced(next)).map(char::len_utf8).sum(),
                    char::len_utf8,
                )
            };
            end = start + reach(&mut text[start..self.words.end].chars());
            start -= reach(&mut text[self.words.start..start].chars().rev());
        }
        self.push(if start < end { Span::new(start, end) } else { self.words }, kind, Some(value));
    }
}

/// What is needed to mark any paragraph of a file.
pub(super) struct Sources<'a> {
    pub digests: Digests<'a>,
    pub appearances: Appearances<'a>,
    pub bookmarks: &'a Bookmarks<'a>,
}

/// Marks one paragraph.
pub(super) struct MarkWriter<'m, 'a> {
    pub marks: &'m mut Marks,
    pub sources: &'m mut Sources<'a>,
    pub part: &'a Part,
    /// The `Doc`'s so far, which ends with the paragraph's.
    pub text: &'m str,
    pub paragraph: &'m Paragraph<'m>,
    pub atoms: &'m [Atom<'m>],
    pub around: &'m Surroundings<'m>,
}

impl MarkWriter<'_, '_> {
    /// `page` is how its section looks.
    pub fn mark(&mut self, page: &[Feature]) {
        let own = &self.paragraph.text;
        let (words, earlier_end) = (self.in_doc(trimmed(own, Span::whole(own))), self.marks.words.end);
        let features = self.sources.appearances.paragraph(self.paragraph, self.around);
        if words.is_empty() {
            self.empty_paragraph(&features);
        } else {
            self.marks.words = words;
            for (kind, value) in std::mem::take(&mut self.marks.waiting) {
                self.near(Span::at(0), kind, value);
            }
            self.runs(earlier_end);
            for feature in features.iter().chain(&self.list_features()).chain(&self.around.features).chain(page) {
                self.marks.extend(words, feature, earlier_end);
            }
        }
        self.hidden_text();
        self.atoms.iter().for_each(|atom| self.atom(atom, words));
        self.links();
        self.paragraph.fields.iter().for_each(|field| self.field(field));
        for &(span, control) in &self.paragraph.controls {
            let name = |name| control.child("w:sdtPr")?.child_val(name);
            self.note(span, &["content control: ", name("w:alias").or(name("w:tag")).unwrap_or("unnamed")]);
        }
        if section_ended_by(self.paragraph.element).is_some() {
            self.note(Span::at(own.len()), &["break: section"]);
        }
    }

    fn in_doc(&self, span: Span) -> Span {
        span.shifted(self.text.len() - self.paragraph.text.len())
    }

    fn near(&mut self, span: Span, kind: MarkKind, value: String) {
        self.marks.near(self.text, self.in_doc(span), kind, value);
    }

    fn note(&mut self, span: Span, parts: &[&str]) {
        self.near(span, MarkKind::Formatting, first_chars(&parts.concat(), MAX_DESCRIPTION).into());
    }

    /// It is only space, unless it draws something or starts a page.
    fn empty_paragraph(&mut self, features: &[Feature]) {
        for value in features.iter().filter_map(|feature| feature.value.as_deref()) {
            if ["border", "shading", "page break"].iter().any(|name| value.starts_with(name)) {
                self.note(Span::at(0), &["empty paragraph's ", value]);
            }
        }
        if let Some(marker) = self.paragraph.marker.as_ref().filter(|marker| marker.is_bullet) {
            self.note(Span::at(0), &["empty item: ", &marker.text]);
        }
    }

    fn runs(&mut self, earlier_end: usize) {
        for atom in self.atoms.iter().filter(|atom| !atom.shown.is_empty()) {
            let (own, mut rest) = (atom.run.and_then(|run| run.child("w:rPr")), self.in_doc(atom.shown));
            // A picture shows nothing of its run's formatting, and a note's number is raised as a matter of course.
            let applies = |feature: &&Feature| match atom.kind {
                Kind::Leaf(Leaf::Object) => false,
                Kind::Leaf(Leaf::NoteReference) => feature.kind != MarkKind::Superscript,
                _ => true,
            };
            while let Some(script) = self.text[rest].chars().next().map(Script::of) {
                let other = || self.text[rest].find(|next| Script::of(next) != script);
                let length = (!simd::is_ascii(self.text[rest].as_bytes())).then(other).flatten().unwrap_or(rest.len());
                let span = Span::new(rest.start, rest.start + length);
                let features = self.sources.appearances.run(own, script, self.paragraph.element, self.around);
                features.iter().filter(applies).for_each(|feature| self.marks.extend(span, feature, earlier_end));
                rest.start = span.end;
            }
        }
    }

    /// Its bullet, or how its automatic number looks beside the text of its style.
    fn list_features(&mut self) -> Vec<Feature> {
        let Some(marker) = &self.paragraph.marker else { return Vec::new() };
        if marker.is_bullet {
            return vec![Feature::format(&["bullet: ", &marker.text])];
        }
        let element = self.paragraph.element;
        let [own, usual] = [element.child("w:pPr").and_then(|own| own.child("w:rPr")), None]
            .map(|own| self.sources.appearances.run(own, Script::Latin, element, self.around));
        let mut features = vec![Feature::format(&["number: automatic"])];
        for feature in own.iter().filter(|feature| usual.iter().all(|known| known.key != feature.key)) {
            let kind = format!("{:?}", feature.kind).to_ascii_lowercase();
            features.push(Feature::format(&["number: ", feature.value.as_deref().unwrap_or(&kind)]));
        }
        features
    }

    fn hidden_text(&mut self) {
        for same_place in self.atoms.chunk_by(|_, next| next.shown.is_empty()) {
            let (mut words, mut at) = (String::new(), Span::default());
            for atom in same_place.iter().filter(|atom| atom.look.has(Look::HIDDEN)) {
                show(atom.element, &mut words);
                at = atom.shown;
            }
            if !is_blank(&words) {
                self.near(at, MarkKind::Aside, ["hidden text: ", words.trim()].concat());
            }
        }
    }

    fn atom(&mut self, atom: &Atom, words: Span) {
        let (span, element) = (self.in_doc(atom.shown), atom.element);
        match atom.kind {
            _ if atom.is_hidden => {}
            Kind::Leaf(Leaf::NoteReference) => {
                self.marks.push(
                    span,
                    MarkKind::Object,
                    Some(element.local_name().trim_end_matches("Reference").into()),
                );
            }
            Kind::Leaf(Leaf::Object) => {
                if !span.is_empty() {
                    let is_picture = ObjectKind::of(element) == ObjectKind::Picture;
                    let digest = self.sources.digests.value(element, self.part);
                    self.marks.push(span, if is_picture { MarkKind::Picture } else { MarkKind::Object }, Some(digest));
                }
                self.note(atom.shown, &[&drawing(element, atom.key)]);
            }
            _ if element.is("w:ruby") => {
                let mut reading = String::from("ruby: ");
                show_runs(element.child("w:rt"), &mut reading);
                self.near(atom.shown, MarkKind::Aside, reading);
            }
            _ if element.local_name().starts_with("oMath") => self.note(atom.shown, &["equation: yes"]),
            _ if element.is("w:sym") => self.note(atom.shown, &["font: ", element.attr("w:font").unwrap_or_default()]),
            _ if element.is("w:br") => {
                if let Some(kind @ ("page" | "column")) = element.attr("w:type") {
                    self.note(atom.shown, &["break: ", kind]);
                }
            }
            // White space at either end of a paragraph is in no block, but underlined it is a line to sign on.
            _ if atom.look.has(Look::UNDERLINE)
                && !span.is_empty()
                && !span.overlaps(words)
                && self.marks.all.last().is_none_or(|last| last.value.as_deref() != Some(RULED)) =>
            {
                self.note(atom.shown, &[RULED]);
            }
            _ => {}
        }
    }

    fn links(&mut self) {
        for &(span, element) in &self.paragraph.links {
            let relationship = element.attr("r:id").and_then(|id| self.part.relationship(id));
            let address = relationship.map(|relationship| &*relationship.target);
            self.link(span, address, element.attr("w:anchor"), element.attr("w:tooltip"));
        }
    }

    fn link(&mut self, span: Span, address: Option<&str>, anchor: Option<&str>, tip: Option<&str>) {
        let mut target = String::from(first_chars(address.unwrap_or_default(), MAX_TARGET));
        let opening = anchor.and_then(|anchor| self.sources.bookmarks.opening(anchor));
        match anchor.filter(|_| target.is_empty()) {
            // An entry of the contents says itself where it leads.
            Some(anchor) if anchor.starts_with("_Toc") => self.note(span, &["leads to: its heading"]),
            Some(anchor) if opening.is_some() || anchor.starts_with('_') => {
                self.note(span, &["leads to: ", opening.unwrap_or(anchor)]);
            }
            _ => target.extend(anchor.into_iter().flat_map(|anchor| ["#", anchor])),
        }
        if !target.is_empty() {
            self.marks.push(self.in_doc(span), MarkKind::Link, Some(target));
        }
        tip.inspect(|tip| self.note(span, &["tip: ", tip]));
    }

    fn field(&mut self, field: &Field) {
        let mut words = field.words();
        if field.name() == "HYPERLINK" {
            let switch = |name| words.iter().skip_while(|&&word| word != name).nth(1).copied();
            let is_operand = |at: usize| matches!(words[at - 1], "\\l" | "\\o" | "\\t");
            let address =
                (1..words.len()).find(|&at| !is_operand(at) && (words[at].len() != 2 || !words[at].starts_with('\\')));
            return self.link(field.span, address.map(|at| words[at]), switch("\\l"), switch("\\o"));
        }
        // The result shows where it leads.
        if let Some(at) = bookmark_named_in(&words).filter(|&at| self.sources.bookmarks.opening(words[at]).is_some()) {
            words.remove(at);
        }
        // Each program has its own order for the switches of the contents.
        if field.name() == "TOC" {
            words[1..].order_by(|&word| word);
        }
        self.note(field.span, &["field: ", &words.join(" ")]);
    }
}

const RULED: &str = "underlined: blank space";
