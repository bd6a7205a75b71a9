//! The comments that only the old file has, where that is the later of the two.

use super::Writer;
use crate::document::{Comment, Doc};
use crate::docx::comments::{self, Extension, IDS, THREADS, TIMES, paragraph_id};
use crate::docx::elements::{id, words};
use crate::docx::xml::{Element, Str};
use crate::lists::Gather;
use crate::sort::Order;
use crate::span::{NEW, OLD, overlapping, per_side};
use rustc_hash::FxHashMap;

/// The ids that we give to paragraphs start here. Word's are random, and all are less than 2³¹.
const FIRST_PARAGRAPH_ID: u32 = 0x4000_0000;
/// Of `2031-04-15T09:30`. Some programs drop the seconds.
const TO_THE_MINUTE: usize = 16;

#[derive(Default)]
pub(super) struct Comments {
    /// The ids here of those that are added, by their old ids.
    added: FxHashMap<String, String>,
}

impl Comments {
    /// What is written for one end of an old comment's range, or for its reference.
    pub(super) fn anchor(&self, old: &Element) -> Option<Element> {
        let anchor = old.shell().with("w:id", self.added.get(id(old))?.clone());
        Some(if old.is("w:commentReference") { Element::new("w:r").with_child(anchor) } else { anchor })
    }
}

impl Writer<'_> {
    /// Comes before the text, which has their anchors.
    pub(super) fn write_comments(&mut self) {
        let (old, new) = (self.files[OLD], self.files[NEW]);
        let Some(from) = old.comments.as_ref() else { return };
        let mut here: Vec<_> = comments::elements(new).into_iter().cloned().gather();
        let (identities, mut is_claimed) = (here.iter().map(identity).gather(), vec![false; here.len()]);
        let mut ordered = (0..here.len()).gather();
        ordered.order_by(|&at| identities[at].as_str());
        let (mut name, known) = (new.comments.as_ref().map(|part| part.name.clone()), here.len());
        let docs = self.walked.map(|own| &own.doc);
        let (theirs, mut places) = (&docs[OLD].comments, FxHashMap::<&str, usize>::default());
        let (mut updated, in_base) = (Vec::new(), self.manner.base.map(|base| comments::elements(base).len()));
        for (element, comment) in comments::elements(old).into_iter().zip(theirs) {
            let own = identity(element);
            let is_twin = |&at: &usize| {
                // The base's comments come first, and a reviewer may have moved their text.
                let is_in_doubt = in_base.is_some_and(|count| at >= count || comment.date.is_none());
                !(is_claimed[at] || (is_in_doubt && are_apart([comment, &docs[NEW].comments[at]], docs)))
            };
            let rest = ordered.iter().skip(ordered.partition_point(|&at| identities[at] < own)).copied();
            let twin = rest.take_while(|&at| identities[at] == own).find(is_twin).inspect(|&at| is_claimed[at] = true);
            let at = twin.unwrap_or(here.len());
            places.insert(&comment.id, at);
            if twin.is_none() {
                let mut copy = element.clone().with("w:id", self.importer.next_id().to_string());
                copy.remove_attr("w16du:dateUtc");
                let name = name.get_or_insert_with(|| self.importer.add_part("comments").0);
                self.importer.adopt(&mut copy, from, name);
                self.comments.added.insert(comment.id.clone(), id(&copy).into());
                here.push(copy);
            }
            if twin.is_none_or(|twin| comment.resolved && !docs[NEW].comments[twin].resolved) {
                updated.push((at, comment));
            }
        }
        let Some(name) = name.filter(|_| !updated.is_empty()) else { return };

        let mut entries = [THREADS, IDS, TIMES].map(|part| (part, Vec::new()));
        for (at, comment) in updated {
            let own = identified(&mut here[at]);
            let entry = |part: Extension| Element::new(part.entry).with(part.key, own.clone());
            let mut thread = entry(THREADS);
            if let Some(&parent) = comment.parent.as_deref().and_then(|parent| places.get(parent)) {
                thread.set_attr("w15:paraIdParent", identified(&mut here[parent]));
            }
            entries[0].1.push(thread.with("w15:done", if comment.resolved { "1" } else { "0" }));
            if let Some(utc) = comment.date.as_ref().filter(|&utc| at >= known && here[at].attr("w:date") != Some(utc))
            {
                entries[1].1.push(entry(IDS).with("w16cid:durableId", own.clone()));
                entries[2].1.push(entry(TIMES).with("w16cex:dateUtc", utc.clone()));
            }
        }
        let mut root = new.comments.as_ref().map_or(Element::new("w:comments"), |part| part.root.shell());
        here.into_iter().for_each(|comment| root.push(comment));
        self.parts.push((name, root));
        for (Extension { kind, root, key, .. }, entries) in entries.into_iter().filter(|part| !part.1.is_empty()) {
            let known = new.related_xml(kind).zip(new.main.related(kind)).map(|(root, own)| (own.target.clone(), root));
            let (name, mut root) = known.unwrap_or_else(|| (self.importer.add_part(kind).0, Element::new(root)));
            root.retain(&mut |stale| entries.iter().all(|entry| entry.attr(key) != stale.attr(key)));
            entries.into_iter().for_each(|entry| root.push(entry));
            self.parts.push((name, root));
        }
    }
}

/// Equal for one comment in two files, which may number it differently.
fn identity(comment: &Element) -> String {
    let date = comment.attr("w:date").unwrap_or_default();
    [comment.attr("w:author").unwrap_or_default(), "\n", date.get(..TO_THE_MINUTE).unwrap_or(date), &words(comment)]
        .concat()
}

/// Whether two comments, one of each file, are on different blocks that both files have. Without names, two people's
/// "Agreed" may differ only in that.
fn are_apart(comments: [&Comment; 2], docs: [&Doc; 2]) -> bool {
    let [old, new] = per_side(|side| {
        let block = overlapping(&docs[side].blocks, comments[side].span, |block| block.span).first();
        block.map(|block| &docs[side].text[block.body()])
    });
    // The whole texts are searched last, since most twins are on the same words.
    old.zip(new).is_some_and(|(old, new)| {
        !old.contains(new) && !new.contains(old) && docs[NEW].text.contains(old) && docs[OLD].text.contains(new)
    })
}

/// The id of a comment's last paragraph, which it is given if it has none.
fn identified(comment: &mut Element) -> Str {
    let fresh =
        || format!("{:08X}", FIRST_PARAGRAPH_ID | (id(comment).parse::<u32>().unwrap_or(0) % FIRST_PARAGRAPH_ID));
    let own = Str::from(paragraph_id(comment).map_or_else(fresh, String::from));
    if let Some(last) = comment.elements_mut().rfind(|child| child.is("w:p")) {
        last.set_attr("w14:paraId", own.clone());
    }
    own
}
