//! Accepts or rejects tracked changes.

use super::ledger::{self, Ledger, is_stub};
use super::roles::{CHANGE, Role, is_tracked, name_text, role, role_of_range};
use super::settings::{put_setting, set_settings};
use crate::docx::elements::is_properties;
use crate::docx::xml::{Element, Node};
use crate::lists::{Gather, PushAll};
use crate::span::Slice;

/// The tag of a content control that a view is without, though it has the content.
pub const VOID: &str = " void";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accept,
    Reject,
}

/// What is decided for the revisions with a tag, or for those with none. Without a verdict they stay.
pub type Decider<'a> = &'a dyn Fn(Option<usize>) -> Option<Verdict>;

/// With a `ledger` this makes a view, and every revision must have a verdict.
pub fn resolve(root: &mut Element, decider: Decider, ledger: Option<&mut Ledger>) {
    Resolver { decider, ledger }.children(root);
}

struct Resolver<'a> {
    decider: Decider<'a>,
    ledger: Option<&'a mut Ledger>,
}

/// The children of one element, as they are resolved.
#[derive(Default)]
struct Siblings {
    nodes: Vec<Node>,
    /// A paragraph whose mark goes, as an index into `nodes`. Only markers have come after it.
    open: Option<usize>,
    /// That mark goes because its deletion was accepted.
    was_deleted: bool,
    /// The tags of the next content control go, and its content stays.
    unwraps_control: bool,
}

impl Resolver<'_> {
    fn verdict(&self, revision: &Element) -> Option<Verdict> {
        (self.decider)(revision.tag(CHANGE))
    }

    /// Whether it is a revision that takes along what it wraps, or its owner.
    fn goes(&self, element: &Element) -> bool {
        role(element).is_some_and(|role| self.goes_as(role, element))
    }

    fn goes_as(&self, role: Role, revision: &Element) -> bool {
        matches!(
            (role, self.verdict(revision)),
            (Role::Addition, Some(Verdict::Reject)) | (Role::Removal, Some(Verdict::Accept))
        )
    }

    /// Whether the properties at `path` say that their owner goes.
    fn is_marked(&self, owner: &Element, path: &[&str]) -> bool {
        below(owner, path).is_some_and(|properties| properties.elements().any(|child| self.goes(child)))
    }

    fn goes_whole(&self, element: &Element) -> bool {
        match element.name() {
            "w:tr" => self.is_marked(element, &["w:trPr"]),
            "w:tc" => self.is_marked(element, &["w:tcPr"]),
            "w:r" => self.is_marked(element, &["w:rPr"]),
            "m:r" => self.is_marked(element, &["w:rPr"]) || element.any(&|inner| self.goes(inner)),
            "w:numPr" => self.is_marked(element, &[]),
            // Deleted text that is in no deletion.
            "w:delText" | "w:delInstrText" => self.ledger.is_some(),
            _ => self.goes(element),
        }
    }

    /// Whether the element has no revision of its own, and goes once its content has gone.
    fn goes_if_emptied(&self, element: &Element) -> bool {
        match element.name() {
            "w:sdt" => element.child("w:sdtContent").is_some_and(|content| {
                let mut blocks =
                    content.elements().filter(|child| !is_marker(child) && role(child) != Some(Role::Edge));
                blocks.all(|child| self.is_marked(child, &["w:pPr", "w:rPr"]))
            }),
            // Word moves a table by moving every paragraph in it.
            "w:tr" => {
                let is_moved = |paragraph: &Element| {
                    let mut mark = below(paragraph, &["w:pPr", "w:rPr"]).into_iter().flat_map(Element::elements);
                    mark.any(|own| own.name().starts_with("w:move") && self.goes(own))
                };
                let mut paragraphs = element.elements().flat_map(Element::elements).filter(|child| child.is("w:p"));
                paragraphs.next().is_some_and(is_moved) && paragraphs.all(is_moved)
            }
            // A fraction, a radical and the like go through the control character in their properties.
            name if name.starts_with("m:") => element.elements().next().is_some_and(|properties| {
                properties.name().strip_suffix("Pr") == Some(name)
                    && properties.child("m:ctrlPr").is_some_and(|control| control.any(&|inner| self.goes(inner)))
            }),
            _ => false,
        }
    }

    fn children(&mut self, parent: &mut Element) {
        self.settle_formatting(parent);
        let mut kept = Siblings::default();
        self.take(std::mem::take(&mut parent.children), &mut kept);
        self.close_paragraph(&mut kept);
        parent.children = kept.nodes;
        end_with_paragraph(parent);
    }

    /// Gives properties the settings that are left once their records are decided.
    fn settle_formatting(&self, properties: &mut Element) {
        let records: Vec<_> = properties.elements().filter(|child| role(child) == Some(Role::Former)).cloned().gather();
        for record in records.iter().rev() {
            let Some(verdict) = self.verdict(record) else { continue };
            if record.is("w:cellMerge") {
                properties.remove_child("w:vMerge");
                if let Some(kind) = record.attr(if verdict == Verdict::Accept { "w:vMerge" } else { "w:vMergeOrig" }) {
                    let kind = if kind == "rest" { "restart" } else { "continue" };
                    put_setting(properties, Element::new("w:vMerge").with("w:val", kind));
                }
            } else if verdict == Verdict::Reject && !record.is("w:numberingChange") {
                set_settings(properties, record.child(properties.name()).unwrap_or(&record.shell()));
            }
        }
    }

    fn take(&mut self, nodes: Vec<Node>, kept: &mut Siblings) {
        for node in nodes {
            let Node::Element(mut element) = node else {
                kept.nodes.push(node);
                continue;
            };
            match role(&element).filter(|_| self.verdict(&element).is_some()) {
                _ if self.goes_whole(&element) => self.discard(element, &mut kept.nodes),
                None => self.keep(element, kept),
                Some(Role::Former) => {}
                Some(Role::Edge) => {
                    let is_control = element.name().starts_with("w:customXml") && element.name().ends_with("Start");
                    kept.unwraps_control = is_control && self.goes_as(role_of_range(&element), &element);
                    self.discard(element, &mut kept.nodes);
                }
                Some(role) => {
                    let mut inner = Siblings::default();
                    if role == Role::Removal {
                        name_text(&mut element, false);
                    }
                    self.take(std::mem::take(&mut element.children), &mut inner);
                    if let Some(ledger) = &mut self.ledger {
                        let content = inner.nodes.iter_mut().filter_map(Node::element_mut);
                        content.for_each(|child| ledger.note(child, element.clone()));
                    }
                    kept.nodes.append(&mut inner.nodes);
                }
            }
        }
    }

    fn keep(&mut self, mut element: Element, kept: &mut Siblings) {
        if std::mem::take(&mut kept.unwraps_control) && element.is("w:sdt") {
            if self.ledger.is_none() {
                return self
                    .take(element.remove_child("w:sdtContent").map(|own| own.children).unwrap_or_default(), kept);
            }
            element.set_attr(VOID, "");
        }
        let loses_mark = element.is("w:p") && self.is_marked(&element, &["w:pPr", "w:rPr"]);
        let is_restored =
            below(&element, &["w:pPr", "w:pPrChange"]).and_then(|own| self.verdict(own)) == Some(Verdict::Reject);
        let may_yield = kept.was_deleted || (!is_restored && (has_content(&element) || loses_mark));
        let was_deleted = below(&element, &["w:pPr", "w:rPr"])
            .is_some_and(|mark| mark.elements().any(|own| role(own) == Some(Role::Removal) && self.goes(own)));
        if is_tracked(&element) {
            let (was_hollow, may_go) = (is_hollow(&element), self.goes_if_emptied(&element));
            self.resolve_within(&mut element);
            let is_emptied = may_go && !holds(&element, "w:r") && !holds(&element, "m:r");
            if !was_hollow && (is_emptied || is_hollow(&element)) {
                return self.discard(element, &mut kept.nodes);
            }
        }
        if element.is("w:p") {
            self.join(&mut element, may_yield, kept);
        } else if !is_marker(&element) && role(&element) != Some(Role::Edge) {
            self.end_before(&element, kept);
        }
        kept.was_deleted = if kept.open.is_some() { kept.was_deleted } else { was_deleted };
        kept.open = kept.open.or(loses_mark.then_some(kept.nodes.len()));
        kept.nodes.push(element.into());
    }

    fn resolve_within(&mut self, element: &mut Element) {
        if is_properties(element) {
            // Their owner has noted them whole.
            let ledger = self.ledger.take();
            self.children(element);
            self.ledger = ledger;
            return;
        }
        if element.is("w:r") && below(element, &["w:rPr", "w:del"]).is_some_and(|own| self.verdict(own).is_some()) {
            name_text(element, false);
        }
        if let Some(ledger) = &mut self.ledger {
            let own: Vec<_> = element.elements().filter(|own| is_properties(own) && is_tracked(own)).cloned().gather();
            own.into_iter().for_each(|properties| ledger.note(element, properties));
        }
        self.children(element);
    }

    /// A bookmark or a comment may reach out of what goes, and must keep both its ends.
    fn discard(&mut self, gone: Element, into: &mut Vec<Node>) {
        let is_view = self.ledger.is_some();
        let mut markers = Vec::new();
        gone.walk(&mut |inner| {
            if is_marker(inner) && !inner.is("w:proofErr") && !(is_view && is_stub(inner)) {
                markers.push(Node::from(if is_view { ledger::copy(inner) } else { inner.clone() }));
            }
        });
        let ledger = self.ledger.as_mut().filter(|_| !is_properties(&gone));
        into.push_all(ledger.map(|ledger| ledger.hold(gone).into()));
        into.append(&mut markers);
    }

    /// Joins the open paragraph to `next`. A paragraph's properties are in its mark, so the whole gets those of `next`.
    ///
    /// But a heading followed by a deleted last paragraph stays a heading. So if `next` has no content left and
    /// `may_yield`, the open paragraph's properties win. It may not where rejecting a split has just restored its own.
    fn join(&mut self, next: &mut Element, may_yield: bool, kept: &mut Siblings) {
        let Some(at) = kept.open.filter(|&at| kept.nodes[at].element().is_some_and(has_content)) else {
            return self.drop_if_empty(kept);
        };
        kept.open = None;
        let mut joined = kept.nodes.split_off(at);
        let Node::Element(mut open) = joined.remove(0) else { return };
        let [own, surviving] = [&mut open, &mut *next].map(|paragraph| paragraph.remove_child("w:pPr"));
        let mut properties = surviving.unwrap_or(Element::new("w:pPr"));
        if may_yield && !has_content(next) {
            if let Some(ledger) = self.ledger.as_mut().filter(|ledger| ledger.markup(next).is_empty()) {
                ledger.note(next, properties.clone());
            }
            set_settings(&mut properties, &own.unwrap_or(Element::new("w:pPr")));
        }
        let joint = self.ledger.as_ref().map(|_| ledger::joint(&open).into());
        let properties = (!properties.children.is_empty()).then(|| properties.into());
        let rest = std::mem::take(&mut next.children);
        [properties.into_iter().gather(), open.children, joint.into_iter().gather(), joined, rest]
            .into_iter()
            .for_each(|mut nodes| next.children.append(&mut nodes));
    }

    /// A paragraph can't join a table or the like. It goes if it is empty, unless it keeps two tables apart.
    fn end_before(&mut self, next: &Element, kept: &mut Siblings) {
        if next.is("w:sectPr") || (next.is("w:tbl") && kept.is_open_after("w:tbl")) {
            self.close_paragraph(kept);
        } else {
            self.drop_if_empty(kept);
        }
    }

    /// The last paragraph has nothing to join. It goes if it is empty and another can be the last.
    fn close_paragraph(&mut self, kept: &mut Siblings) {
        if kept.is_open_after("w:p") {
            self.drop_if_empty(kept);
        }
        kept.open = None;
    }

    fn drop_if_empty(&mut self, kept: &mut Siblings) {
        let Some(at) = kept.open.take().filter(|&at| !kept.nodes[at].element().is_some_and(has_content)) else {
            return;
        };
        let mut after = kept.nodes.split_off(at + 1);
        if let Some(Node::Element(empty)) = kept.nodes.pop() {
            self.discard(empty, &mut kept.nodes);
        }
        kept.nodes.append(&mut after);
    }
}

impl Siblings {
    /// Whether the block before the open paragraph has this name.
    fn is_open_after(&self, name: &str) -> bool {
        let before = self.nodes.slice(..self.open.unwrap_or(0)).iter().filter_map(Node::element);
        before.rev().find(|last| !is_marker(last) && role(last).is_none()).is_some_and(|last| last.is(name))
    }
}

/// Word needs a paragraph in each body, note or the like, and one at the end of each cell.
pub fn end_with_paragraph(parent: &mut Element) {
    let needs_paragraph =
        matches!(parent.name(), "w:body" | "w:tc" | "w:txbxContent" | "w:hdr" | "w:ftr" | "w:footnote" | "w:endnote");
    let last = parent.elements().rfind(|child| !is_marker(child) && !is_properties(child));
    if needs_paragraph && last.is_none_or(|last| last.is("w:tbl") && parent.is("w:tc")) {
        let section = parent.remove_child("w:sectPr");
        parent.push(Element::new("w:p"));
        parent.children.push_all(section.map(Node::from));
    }
}

pub(super) fn below<'a>(owner: &'a Element, path: &[&str]) -> Option<&'a Element> {
    path.iter().try_fold(owner, |parent, name| parent.child(name))
}

fn holds(element: &Element, name: &str) -> bool {
    element.elements().any(|child| child.any(&|inner| inner.is(name)))
}

/// Whether the element is a container with nothing left to contain.
fn is_hollow(element: &Element) -> bool {
    match element.name() {
        "w:tbl" => !holds(element, "w:tr"),
        "w:tr" => !holds(element, "w:tc"),
        "w:rPr" | "w:trPr" => element.children.is_empty(),
        "w:sdt" => element.child("w:sdtContent").is_none_or(|content| !has_content(content)),
        "w:hyperlink" | "w:fldSimple" | "w:smartTag" | "w:customXml" | "w:dir" | "w:bdo" | "w:r" | "m:oMath"
        | "m:oMathPara" | "w:ins" | "w:del" | "w:moveFrom" | "w:moveTo" => !has_content(element),
        _ => false,
    }
}

/// A comment's reference does not count. If it goes with its paragraph, `tidy` writes another.
fn has_content(element: &Element) -> bool {
    let is_reference =
        |run: &Element| run.is("w:r") && run.elements().all(|own| own.is("w:rPr") || own.is("w:commentReference"));
    element.elements().any(|child| !is_properties(child) && !is_marker(child) && !is_reference(child))
}

fn is_marker(element: &Element) -> bool {
    is_stub(element)
        || matches!(
            element.name(),
            "w:bookmarkStart"
                | "w:bookmarkEnd"
                | "w:commentRangeStart"
                | "w:commentRangeEnd"
                | "w:permStart"
                | "w:permEnd"
                | "w:proofErr"
        )
}
