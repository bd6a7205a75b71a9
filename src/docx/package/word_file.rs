//! The parts of a package that make up a Word document, parsed.

use std::cell::OnceCell;
use std::rc::Rc;

use super::bindings::{Data, has_bindings};
use super::{Package, Part, damaged, refusal, relationships_name};
use crate::document::TrackedChange;
use crate::docx::elements::is_on;
use crate::docx::tracking::{Changes, Ledger, Verdict, resolve};
use crate::docx::xml::{Dialect, Element};
use crate::error::{Error, Result};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;

/// What is decided for a change. A few revisions, such as those that nobody signed, are part of none.
pub type Judge<'a, T> = &'a dyn Fn(Option<&TrackedChange>) -> T;

/// Once it is [viewed](Self::view), no tree here holds a revision.
pub struct WordFile {
    pub package: Rc<Package>,
    pub dialect: Dialect,
    /// Its root is `w:document`, and has a `w:body` that is not empty.
    pub main: Part,
    pub footnotes: Option<Part>,
    pub endnotes: Option<Part>,
    pub headers: Vec<Part>,
    pub footers: Vec<Part>,
    pub styles: Option<Rc<Part>>,
    pub numbering: Option<Rc<Part>>,
    pub comments: Option<Part>,
    /// Why there are none, if they are damaged. The text can be read without them.
    pub comments_fault: Option<Error>,
    /// Without their spans.
    pub changes: Vec<TrackedChange>,
    /// Their indexes, in order of their dates.
    by_date: Vec<usize>,
    /// For each, a revision that has its author and dates.
    pub signed: Vec<Element>,
    pub ledger: Ledger,
    settings: OnceCell<Option<Element>>,
}

impl WordFile {
    /// With its tracked changes accepted.
    pub fn open(bytes: &[u8]) -> Result<Self> {
        Ok(Self::load(bytes, None)?.accepted())
    }

    /// Shares `other`'s styles and numbering where the bytes are the same. They are often most of a file's XML.
    pub fn load(bytes: &[u8], other: Option<&Self>) -> Result<Self> {
        let package = Package::open(bytes)?;
        let own = package.relationships("")?;
        let start = own.iter().find(|relationship| relationship.kind() == "officeDocument" && !relationship.external);
        let Some(start) = start else {
            let is_word = package.has("word/document.xml");
            return Err(if is_word {
                damaged("_rels/.rels names no document")
            } else {
                refusal::no_document(&package)
            });
        };
        if ["xl/", "ppt/"].iter().any(|folder| start.target.starts_with(folder)) {
            return Err(refusal::no_document(&package));
        }
        let Some(mut main) = Part::load(&package, &start.target)? else {
            return Err(damaged(&format!("its main part {} is missing", start.target)));
        };
        if !main.root.is("w:document") {
            return Err(damaged(&format!("{} is not a Word document's main part", main.name)));
        }
        if main.root.child("w:body").is_none() {
            main.root.push(Element::new("w:body"));
        }
        // Word shows an empty body as one paragraph, and a redline needs its mark to end on.
        if let Some(body) =
            main.root.child_mut("w:body").filter(|body| body.elements().all(|child| child.is("w:sectPr")))
        {
            body.children.insert(0, Element::new("w:p").into());
        }
        let related = |kind, root| main.load_related(&package, kind, root);
        let definitions = |kind, root, theirs: fn(&Self) -> &Option<Rc<Part>>| -> Result<_> {
            let twin = other.and_then(|other| {
                let (part, name) = (theirs(other).as_ref()?, &main.related(kind)?.target);
                let stands_alone =
                    !part.is_tracked && part.relationships.is_empty() && !package.has(&relationships_name(name));
                (stands_alone && part.name == *name && package.packed(name) == other.package.packed(name))
                    .then(|| Rc::clone(part))
            });
            Ok(if twin.is_some() { twin } else { related(kind, root)?.into_iter().next().map(Rc::new) })
        };
        let comments = related("comments", "w:comments");
        let mut file = Self {
            dialect: Dialect::of(main.root.attr("xmlns:w").unwrap_or("")),
            footnotes: related("footnotes", "w:footnotes")?.into_iter().next(),
            endnotes: related("endnotes", "w:endnotes")?.into_iter().next(),
            headers: related("header", "w:hdr")?,
            footers: related("footer", "w:ftr")?,
            styles: definitions("styles", "w:styles", |file| &file.styles)?,
            numbering: definitions("numbering", "w:numbering", |file| &file.numbering)?,
            comments_fault: comments.as_ref().err().cloned(),
            comments: comments.ok().and_then(|parts| parts.into_iter().next()),
            changes: Vec::new(),
            by_date: Vec::new(),
            signed: Vec::new(),
            ledger: Ledger::default(),
            settings: OnceCell::new(),
            main,
            package: package.into(),
        };
        let mut changes = Changes::default();
        file.parts_mut().into_iter().filter(|part| part.is_tracked).for_each(|part| changes.add(&mut part.root));
        let mut by_date = (0..changes.all.len()).gather();
        by_date.order_by(|&at| changes.all[at].date.as_deref());
        Ok(Self { by_date, changes: changes.all, signed: changes.signed, ..file })
    }

    /// For a call that would lose comments if they could not be read.
    pub fn with_whole_comments(mut self) -> Result<Self> {
        self.comments_fault.take().map_or(Ok(self), Err)
    }

    /// Accepts or rejects some of its changes for good.
    pub fn decide(&mut self, judge: Judge<Option<Verdict>>) {
        let changes = std::mem::take(&mut self.changes);
        for part in self.parts_mut().into_iter().filter(|part| part.is_tracked) {
            let before = part.root.clone();
            resolve(&mut part.root, &|tag| judge(changes.get(tag.unwrap_or(usize::MAX))), None);
            part.revised |= part.root != before;
        }
        self.changes = changes;
    }

    pub fn accepted(self) -> Self {
        self.view(&|_| Verdict::Accept)
    }

    /// As it would read with each change accepted or rejected. The ledger keeps them.
    pub fn view(mut self, judge: Judge<Verdict>) -> Self {
        let (changes, mut ledger) = (std::mem::take(&mut self.changes), Ledger::default());
        for part in self.parts_mut().into_iter().filter(|part| part.is_tracked) {
            resolve(&mut part.root, &|tag| Some(judge(changes.get(tag.unwrap_or(usize::MAX)))), Some(&mut ledger));
        }
        if self.texts().iter().any(|part| has_bindings(&part.root)) {
            let own = self.package.relationships("").unwrap_or_default();
            let mut data = Data::of(&self.package, &own, &self.main.relationships);
            self.parts_mut().into_iter().for_each(|part| part.revised |= data.fill(&mut part.root));
        }
        Self { changes, ledger, ..self }
    }

    /// The same file with other text, and no tracked changes.
    pub fn rewritten(&self, rewrite: &mut dyn FnMut(&Element) -> Element) -> Self {
        let mut part = |part: &Part| part.with_root(rewrite(&part.root));
        Self {
            package: Rc::clone(&self.package),
            dialect: self.dialect,
            main: part(&self.main),
            footnotes: self.footnotes.as_ref().map(&mut part),
            endnotes: self.endnotes.as_ref().map(&mut part),
            headers: self.headers.iter().map(&mut part).gather(),
            footers: self.footers.iter().map(&mut part).gather(),
            styles: self.styles.clone(),
            numbering: self.numbering.clone(),
            comments: self.comments.clone(),
            comments_fault: None,
            changes: Vec::new(),
            by_date: Vec::new(),
            signed: Vec::new(),
            ledger: Ledger::default(),
            settings: OnceCell::new(),
        }
    }

    /// Whether it tracks a change by the same author at the same time. Where times were removed, the words must tell.
    pub fn has_change_like(&self, other: &TrackedChange) -> bool {
        let has_words = |own: &TrackedChange| own.text.contains(&other.text) || other.text.contains(&own.text);
        let is_like = |own: &TrackedChange| own.date.is_some() || (own.kind == other.kind && has_words(own));
        let first = self.by_date.partition_point(|&at| self.changes[at].date.as_deref() < other.date.as_deref());
        let rest = self.by_date.iter().skip(first).map(|&at| &self.changes[at]);
        rest.take_while(|own| own.date == other.date).any(|own| own.author == other.author && is_like(own))
    }

    pub fn is_tracked(&self) -> bool {
        self.parts().iter().any(|part| part.is_tracked)
    }

    pub fn body(&self) -> &Element {
        self.main.root.child("w:body").unwrap_or(&self.main.root)
    }

    /// A part that is seldom needed, such as "theme", parsed afresh.
    pub fn related_xml(&self, kind: &str) -> Option<Element> {
        self.package.xml(&self.main.related(kind)?.target).ok()?
    }

    pub fn settings(&self) -> Option<&Element> {
        self.settings.get_or_init(|| self.related_xml("settings")).as_ref()
    }

    /// Whether two files have the same bytes for a kind of part, or both lack it.
    pub fn has_same_part(&self, other: &Self, kind: &str) -> bool {
        let [own, theirs] = [self, other].map(|file| file.package.packed(&file.main.related(kind)?.target));
        own == theirs
    }

    /// Whether even pages have headers and footers of their own.
    pub fn has_even_pages(&self) -> bool {
        self.settings().and_then(|root| root.child("w:evenAndOddHeaders")).is_some_and(is_on)
    }

    /// The parts that hold text, the main one first.
    pub fn texts(&self) -> Vec<&Part> {
        let mut parts = vec![&self.main];
        parts.push_all(self.footnotes.iter().chain(&self.endnotes).chain(&self.comments));
        parts.push_all(&self.headers);
        parts.push_all(&self.footers);
        parts
    }

    /// Those, and the definitions of styles and lists.
    pub fn parts(&self) -> Vec<&Part> {
        let mut parts = self.texts();
        parts.push_all(self.styles.as_deref());
        parts.push_all(self.numbering.as_deref());
        parts
    }

    /// Without those that are shared with another file.
    pub fn parts_mut(&mut self) -> Vec<&mut Part> {
        let mut parts = vec![&mut self.main];
        parts.push_all(self.footnotes.iter_mut().chain(&mut self.endnotes).chain(&mut self.comments));
        parts.push_all(self.styles.iter_mut().chain(&mut self.numbering).filter_map(Rc::get_mut));
        parts.push_all(&mut self.headers);
        parts.push_all(&mut self.footers);
        parts
    }

    /// The header or footer that a `w:headerReference` or `w:footerReference` points to.
    pub fn running_part(&self, reference: &Element) -> Option<&Part> {
        self.running_part_named(&self.main.relationship(reference.attr("r:id")?)?.target)
    }

    pub fn running_part_named(&self, name: &str) -> Option<&Part> {
        self.headers.iter().chain(&self.footers).find(|part| part.name == name)
    }
}
