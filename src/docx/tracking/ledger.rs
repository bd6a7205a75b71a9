//! What a view took out of a file, and how it goes back.
//!
//! What went leaves a stub. What stayed is tagged with the markup that it lost: the revisions around a run, and
//! properties that recorded any. Both refer to the ledger, so they outlast any cutting and copying of the view.

use super::roles::{CHANGE, Role, role};
use super::settings::{arrange, is_setting, put_setting, set_settings, settings};
use crate::docx::elements::is_properties;
use crate::docx::xml::{Element, Node};
use crate::lists::{Gather, PushAll};

/// The stub for content, and its tag.
const HELD: &str = " held";
/// The stub for a paragraph's mark. It has the paragraph's attributes.
const JOINT: &str = " joint";
/// The tag for lost markup.
const MARKUP: &str = " markup";
/// The tag of a bookmark or the like that was copied out of what went.
const COPY: &str = " copy";

#[derive(Default)]
pub struct Ledger(Vec<Vec<Element>>);

pub fn is_stub(element: &Element) -> bool {
    element.is(HELD) || element.is(JOINT)
}

pub fn is_in_ledger(element: &Element) -> bool {
    is_stub(element) || element.attr(MARKUP).is_some()
}

/// An element of the view is no longer part of the changes that it was.
pub fn forget_markup(element: &mut Element) {
    element.remove_attr(MARKUP);
}

pub(super) fn joint(paragraph: &Element) -> Element {
    Element { name: JOINT.into(), ..paragraph.shell() }
}

pub(super) fn copy(marker: &Element) -> Element {
    marker.clone().with(COPY, "")
}

impl Ledger {
    /// Gives the stub.
    pub(super) fn hold(&mut self, content: Element) -> Element {
        let mut stub = Element::new(HELD);
        self.add(&mut stub, HELD, content);
        stub
    }

    /// `markup` is a revision that was around `owner`, without its content, or properties that it had.
    pub(super) fn note(&mut self, owner: &mut Element, markup: Element) {
        self.add(owner, MARKUP, markup);
    }

    fn add(&mut self, owner: &mut Element, tag: &'static str, element: Element) {
        let entry = owner.tag(tag).unwrap_or(self.0.len());
        self.0.resize_with(self.0.len().max(entry + 1), Vec::new);
        self.0[entry].push(element);
        owner.set_tag(tag, entry);
    }

    fn entry(&self, owner: &Element, tag: &str) -> &[Element] {
        if self.0.is_empty() {
            return &[];
        }
        owner.tag(tag).and_then(|entry| self.0.get(entry)).map_or(&[], Vec::as_slice)
    }

    /// The markup that an element of the view lost.
    pub fn markup(&self, owner: &Element) -> &[Element] {
        self.entry(owner, MARKUP)
    }

    /// Whether a stub is for a blank paragraph that was inserted.
    pub fn holds_added_blank(&self, stub: &Element) -> bool {
        let is_blank = |paragraph: &&Element| paragraph.is("w:p") && paragraph.elements().all(is_properties);
        let mut markup = self.entry(stub, HELD).iter().filter(is_blank).flat_map(|own| self.markup(own));
        markup.any(|properties| properties.any(&|own| own.is("w:ins")) && !properties.any(&|own| own.is("w:del")))
    }

    /// Visits the change of each revision that was in or around an element, with whether the view has what it covers.
    pub fn each_change(&self, element: &Element, is_shown: bool, visit: &mut dyn FnMut(usize, bool)) {
        element.walk(&mut |inner| {
            inner.tag(CHANGE).into_iter().for_each(|change| visit(change, is_shown));
            let is_shown = is_shown && !is_stub(inner);
            for taken in self.markup(inner).iter().chain(self.entry(inner, HELD)) {
                self.each_change(taken, is_shown, visit);
            }
        });
    }

    /// Visits all that is in an element of the view, and all that was.
    pub fn walk<'a>(&'a self, element: &'a Element, visit: &mut dyn FnMut(&'a Element)) {
        element.walk(&mut |inner| {
            visit(inner);
            self.markup(inner).iter().chain(self.entry(inner, HELD)).for_each(|taken| self.walk(taken, visit));
        });
    }

    /// Puts the file's own revisions back among the fresh ones below `parent`, which are later if `is_later`.
    pub fn restore(&self, parent: &mut Element, is_later: bool) {
        if self.0.is_empty() {
            return;
        }
        let nodes = std::mem::take(&mut parent.children);
        self.restore_nodes(nodes, &[], is_later, &mut parent.children);
    }

    /// `fresh` are the revisions around the nodes.
    fn restore_nodes(&self, nodes: Vec<Node>, fresh: &[Element], is_later: bool, into: &mut Vec<Node>) {
        for node in nodes {
            let Node::Element(mut element) = node else {
                into.push(node);
                continue;
            };
            if element.attr(COPY).is_some() {
                continue;
            }
            // What two people deleted stays under the name of the first. An insertion goes around a deletion.
            let own = self.markup(&element).iter().rev().filter(|own| role(own).is_some());
            let fresh = fresh.iter().filter(|fresh| own.clone().all(|own| role(own) != role(fresh)));
            let is_outer = |fresh: &&Element| role(fresh) == Some(Role::Addition);
            let mut around = fresh.clone().filter(is_outer).chain(own.clone()).cloned().gather();
            around.push_all(fresh.filter(|fresh| !is_outer(fresh)).cloned());
            if is_later && element.is("w:r") && element.attr(MARKUP).is_some() && cancel_out(&around) {
                continue;
            }
            if element.is(HELD) {
                let content = self.entry(&element, HELD).iter().cloned().map(Node::from).gather();
                self.restore_nodes(content, &around, is_later, into);
            } else if matches!(role(&element), Some(Role::Addition | Role::Removal)) && !element.children.is_empty() {
                let content = std::mem::take(&mut element.children);
                around.push(element);
                self.restore_nodes(content, &around, is_later, into);
            } else {
                self.restore(&mut element, is_later);
                for own in self.markup(&element).iter().filter(|own| role(own).is_none()) {
                    restore_properties(&mut element, own, is_later);
                }
                if let Some(deletion) = element.child("w:trPr").and_then(|own| own.child("w:del")).cloned() {
                    delete_insertions(&mut element, &deletion);
                } else if element.is("w:p") {
                    split_at_joints(&mut element, into);
                }
                append(into, &around, element);
            }
        }
    }
}

/// What someone inserts and deletes at one go was never there.
fn cancel_out(revisions: &[Element]) -> bool {
    let [ins, del] = revisions else { return false };
    ins.is("w:ins") && del.is("w:del") && ["w:author", "w:date"].iter().all(|name| ins.attr(name) == del.attr(name))
}

/// Adds an element within some revisions, outermost first. If the last node is the same revision, it goes into that.
fn append(nodes: &mut Vec<Node>, around: &[Element], element: Element) {
    let [outer, inner @ ..] = around else { return nodes.push(element.into()) };
    let is_same = |last: &Element| last.name == outer.name && last.attributes == outer.attributes;
    if !nodes.last().and_then(Node::element).is_some_and(is_same) {
        nodes.push(outer.clone().into());
    }
    if let Some(Node::Element(last)) = nodes.last_mut() {
        append(&mut last.children, inner, element);
    }
}

/// What one person put in a row goes with the row that another deleted, and Word says so of each piece.
fn delete_insertions(row: &mut Element, deletion: &Element) {
    row.walk_mut(&mut |own| {
        let has = |name| own.child(name).is_some();
        if own.is("w:ins") && has("w:r") {
            let deleted = Element { children: std::mem::take(&mut own.children), ..deletion.clone() };
            own.push(deleted);
        } else if own.is("w:rPr") && has("w:ins") && !has("w:del") && !has("w:moveFrom") {
            put_setting(own, deletion.clone());
        }
    });
}

/// Moves out the paragraphs that were joined to this one, and the blocks that were between them.
fn split_at_joints(paragraph: &mut Element, before: &mut Vec<Node>) {
    let properties = paragraph.remove_child("w:pPr");
    for node in std::mem::take(&mut paragraph.children) {
        match node {
            Node::Element(mut joint) if joint.is(JOINT) => {
                joint.name = "w:p".into();
                joint.children.append(&mut paragraph.children);
                before.push(joint.into());
            }
            Node::Element(block) if is_block(&block) => before.push(block.into()),
            _ => paragraph.children.push(node),
        }
    }
    properties.into_iter().for_each(|properties| paragraph.children.insert(0, properties.into()));
}

fn is_block(element: &Element) -> bool {
    match element.name() {
        "w:sdt" | "w:sdtContent" | "w:customXml" => element.elements().any(is_block),
        name => matches!(name, "w:p" | "w:tbl"),
    }
}

fn restore_properties(owner: &mut Element, own: &Element, is_later: bool) {
    match owner.child_mut(own.name()) {
        Some(written) => *written = combined(own, written, is_later),
        None => {
            let at = owner.elements().take_while(|child| is_properties(child) && !own.is("w:tblPrEx")).count();
            owner.children.insert(at, own.clone().into());
        }
    }
}

/// The file's own properties, with the fresh revisions of those that were written in the view.
fn combined(own: &Element, written: &Element, is_later: bool) -> Element {
    let mut result = own.clone();
    for child in written.elements().filter(|child| !is_setting(child)) {
        let is_like = |known: &&mut Element| known.name == child.name && known.attr("w:type") == child.attr("w:type");
        let known = result.elements_mut().find(is_like);
        match (known, role(child)) {
            // Word has room for one record: it gets the earliest formatting, under the name of the latest change.
            (Some(known), Some(Role::Former)) if is_later => known.attributes.clone_from(&child.attributes),
            (Some(known), Some(Role::Former)) => known.children.clone_from(&child.children),
            (Some(known), None) if is_properties(child) => *known = combined(known, child, is_later),
            (Some(_), _) => {}
            (None, Some(Role::Former)) if is_later && own.is("w:pPr") => {
                // A view may have shown it with the settings of a paragraph that was joined to it.
                let mut former = Element::new("w:pPr");
                set_settings(&mut former, own);
                result.push(child.shell().with_child(former));
            }
            (None, _) => result.push(child.clone()),
        }
        if let Some(former) = child.child(own.name()).filter(|_| is_later && role(child) == Some(Role::Former)) {
            change_settings(&mut result, former, written);
        }
    }
    arrange(&mut result);
    result
}

/// Does to `properties` what turned `from` into `to`.
fn change_settings(properties: &mut Element, from: &Element, to: &Element) {
    if !matches!(properties.name(), "w:rPr" | "w:pPr") {
        return set_settings(properties, to);
    }
    properties
        .retain(&mut |own| !is_setting(own) || from.child(own.name()).is_none() || to.child(own.name()).is_some());
    settings(to).filter(|own| from.child(own.name()) != Some(own)).for_each(|own| put_setting(properties, own.clone()));
}
