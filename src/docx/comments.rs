//! A file's comments. Word keeps their threads, states and times in three more parts, which know a comment by the id of
//! its last paragraph.

use super::elements::{id, is_true, words};
use super::package::WordFile;
use super::xml::Element;
use crate::document::Comment;
use crate::lists::Gather;
use crate::span::Span;
use rustc_hash::FxHashMap;

/// One of those three parts.
#[derive(Clone, Copy)]
pub struct Extension {
    /// Of its relationship.
    pub kind: &'static str,
    pub root: &'static str,
    pub entry: &'static str,
    /// The attribute that says whose an entry is.
    pub key: &'static str,
}

pub const THREADS: Extension =
    Extension { kind: "commentsExtended", root: "w15:commentsEx", entry: "w15:commentEx", key: "w15:paraId" };
pub const IDS: Extension =
    Extension { kind: "commentsIds", root: "w16cid:commentsIds", entry: "w16cid:commentId", key: "w16cid:paraId" };
pub const TIMES: Extension = Extension {
    kind: "commentsExtensible",
    root: "w16cex:commentsExtensible",
    entry: "w16cex:commentExtensible",
    key: "w16cex:durableId",
};

pub fn elements(file: &WordFile) -> Vec<&Element> {
    file.comments.iter().flat_map(|part| part.root.elements()).filter(|own| own.is("w:comment")).gather()
}

pub fn paragraph_id(comment: &Element) -> Option<&str> {
    comment.elements().rfind(|child| child.is("w:p"))?.attr("w14:paraId")
}

/// One for each of [`elements`], without its span.
pub fn of(file: &WordFile) -> Vec<Comment> {
    let all = elements(file);
    if all.is_empty() {
        return Vec::new();
    }
    let roots = [THREADS, IDS, TIMES].map(|part| (file.related_xml(part.kind), part.key));
    let [threads, ids, times] = roots.each_ref().map(|(root, key)| {
        let entries: Vec<_> = root.iter().flat_map(Element::elements).gather();
        Index::new(entries, &|entry| entry.attr(key))
    });
    let comments = Index::new(all.clone(), &paragraph_id);
    let read = |comment: &Element| {
        let thread = threads.get(paragraph_id(comment));
        let time = times.get(ids.get(paragraph_id(comment)).and_then(|entry| entry.attr("w16cid:durableId")));
        let date = time.and_then(|time| time.attr("w16cex:dateUtc")).or(comment.attr("w16du:dateUtc"));
        Comment {
            span: Span::default(),
            id: id(comment).into(),
            author: comment.attr("w:author").unwrap_or_default().into(),
            date: date.or(comment.attr("w:date")).map(String::from),
            text: words(comment),
            parent: comments.get(thread.and_then(|own| own.attr("w15:paraIdParent"))).map(|parent| id(parent).into()),
            resolved: is_true(thread.and_then(|own| own.attr("w15:done"))),
        }
    };
    all.into_iter().map(read).gather()
}

struct Index<'a> {
    entries: Vec<&'a Element>,
    places: FxHashMap<&'a str, usize>,
}

impl<'a> Index<'a> {
    fn new(entries: Vec<&'a Element>, key: &dyn Fn(&'a Element) -> Option<&'a str>) -> Self {
        let mut places = FxHashMap::default();
        for (place, entry) in entries.iter().enumerate() {
            key(entry).map(|key| places.insert(key, place));
        }
        Self { entries, places }
    }

    fn get(&self, key: Option<&str>) -> Option<&'a Element> {
        Some(self.entries[*self.places.get(key?)?])
    }
}
