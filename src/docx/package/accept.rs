//! Accepts the tracked changes that a file arrives with.

use crate::docx::xml::{Element, Node};

/// Whether there were any in this tree.
pub fn accept_revisions(root: &mut Element) -> bool {
    let mut is_revised = false;
    root.walk(&mut |element| is_revised |= role(element) != Role::Content);
    if is_revised {
        accept(root);
    }
    is_revised
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Content,
    /// Goes, and what it wraps stays.
    Insertion,
    /// Goes with what it wraps. As a property, it takes its owner along.
    Deletion,
    /// Earlier formatting, or the edge of a range: it just goes.
    Record,
}

fn role(element: &Element) -> Role {
    match element.name() {
        "w:ins" | "w:moveTo" | "w14:conflictIns" => Role::Insertion,
        "w:del" | "w:moveFrom" | "w14:conflictDel" | "w:cellDel" => Role::Deletion,
        "w:cellIns" | "w:cellMerge" | "w:delText" | "w:delInstrText" => Role::Record,
        name if name.starts_with("w:") && name.ends_with("Change") => Role::Record,
        name if (name.ends_with("RangeStart") || name.ends_with("RangeEnd")) && !name.starts_with("w:comment") => {
            Role::Record
        }
        _ => Role::Content,
    }
}

fn below<'a>(owner: &'a Element, path: &[&str]) -> Option<&'a Element> {
    path.iter().try_fold(owner, |parent, name| parent.child(name))
}

/// Whether the properties at `path` say that their owner is deleted.
fn is_marked_deleted(owner: &Element, path: &[&str]) -> bool {
    below(owner, path).is_some_and(|properties| properties.elements().any(|child| role(child) == Role::Deletion))
}

fn is_deleted(element: &Element) -> bool {
    match element.name() {
        "w:tr" => is_marked_deleted(element, &["w:trPr"]),
        "w:tc" => is_marked_deleted(element, &["w:tcPr"]),
        "w:r" => is_marked_deleted(element, &["w:rPr"]),
        "m:r" => is_marked_deleted(element, &[]) || is_marked_deleted(element, &["w:rPr"]),
        _ => false,
    }
}

/// Whether the element has no mark of its own to delete it, and goes once its content has gone.
fn goes_if_emptied(element: &Element) -> bool {
    match element.name() {
        "w:sdt" => element.child("w:sdtContent").is_some_and(|content| {
            content.elements().all(|child| is_marker(child) || is_marked_deleted(child, &["w:pPr", "w:rPr"]))
        }),
        // Word moves a table by moving every paragraph in it.
        "w:tr" => {
            let is_moved = |paragraph: &Element| below(paragraph, &["w:pPr", "w:rPr", "w:moveFrom"]).is_some();
            let mut paragraphs = element.elements().flat_map(Element::elements).filter(|child| child.is("w:p"));
            paragraphs.next().is_some_and(is_moved) && paragraphs.all(is_moved)
        }
        // A fraction, a radical and the like are deleted through the control character in their properties.
        name if name.starts_with("m:") => element.elements().next().is_some_and(|properties| {
            properties.name().strip_suffix("Pr") == Some(name)
                && (is_marked_deleted(properties, &["m:ctrlPr"])
                    || is_marked_deleted(properties, &["m:ctrlPr", "w:rPr"]))
        }),
        _ => false,
    }
}

fn holds(element: &Element, name: &str) -> bool {
    element.elements().any(|child| child.is(name) || holds(child, name))
}

/// Whether the element is a container with nothing left to contain.
fn is_hollow(element: &Element) -> bool {
    match element.name() {
        "w:tbl" => !holds(element, "w:tr"),
        "w:tr" => !holds(element, "w:tc"),
        "w:rPr" | "w:trPr" => element.children.is_empty(),
        "w:sdt" => element.child("w:sdtContent").is_none_or(|content| !has_content(content)),
        "w:hyperlink" | "w:fldSimple" | "w:smartTag" | "w:customXml" | "w:dir" | "w:bdo" | "w:r" | "m:oMath"
        | "m:oMathPara" => !has_content(element),
        _ => false,
    }
}

fn has_content(element: &Element) -> bool {
    element.elements().any(|child| !child.name().ends_with("Pr") && !is_marker(child))
}

fn is_marker(element: &Element) -> bool {
    matches!(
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

/// Accepts everything below `parent`.
fn accept(parent: &mut Element) {
    if parent.children.is_empty() {
        return;
    }
    let merge = parent.child("w:cellMerge").and_then(|merge| merge.attr("w:vMerge")).map(|kind| kind == "rest");
    let mut kept = Siblings::default();
    kept.take(std::mem::take(&mut parent.children));
    kept.close_paragraph();
    parent.children = kept.nodes;
    if let Some(starts) = merge {
        merge_cell(parent, starts);
    }
    let needs_paragraph =
        matches!(parent.name(), "w:body" | "w:tc" | "w:txbxContent" | "w:hdr" | "w:ftr" | "w:footnote" | "w:endnote");
    let last = parent.elements().rfind(|child| !is_marker(child) && !child.name().ends_with("Pr"));
    if needs_paragraph && last.is_none_or(|last| last.is("w:tbl") && parent.is("w:tc")) {
        let section = parent.remove_child("w:sectPr");
        parent.push(Element::new("w:p"));
        parent.children.extend(section.map(Node::from));
    }
}

fn merge_cell(properties: &mut Element, starts: bool) {
    properties.remove_child("w:vMerge");
    let comes_before =
        |child: &Node| ["w:cnfStyle", "w:tcW", "w:gridSpan", "w:hMerge"].iter().any(|name| child.is(name));
    let at = properties.children.iter().take_while(|child| comes_before(child)).count();
    let merge = Element::new("w:vMerge").with("w:val", if starts { "restart" } else { "continue" });
    properties.children.insert(at, merge.into());
}

/// The children of one element, as they are accepted.
#[derive(Default)]
struct Siblings {
    nodes: Vec<Node>,
    /// A paragraph whose mark is deleted, waiting to join the next.
    open: Option<Element>,
}

impl Siblings {
    fn take(&mut self, nodes: Vec<Node>) {
        for node in nodes {
            let Node::Element(element) = node else {
                self.nodes.push(node);
                continue;
            };
            match role(&element) {
                Role::Insertion => self.take(element.children),
                Role::Record => {}
                Role::Content if !is_deleted(&element) => self.keep(element),
                Role::Content | Role::Deletion => self.keep_markers(&element),
            }
        }
    }

    fn keep(&mut self, mut element: Element) {
        let loses_mark = element.is("w:p") && is_marked_deleted(&element, &["w:pPr", "w:rPr"]);
        let was_hollow = is_hollow(&element);
        let may_go = goes_if_emptied(&element);
        accept(&mut element);
        let is_emptied = may_go && !holds(&element, "w:r") && !holds(&element, "m:r");
        if !was_hollow && (is_emptied || is_hollow(&element)) {
            return self.keep_markers(&element);
        }
        if element.is("w:p") {
            self.join(&mut element);
        } else if !is_marker(&element) {
            self.end_before(&element);
        }
        if loses_mark {
            self.open = Some(element);
        } else {
            self.push(element);
        }
    }

    fn push(&mut self, element: Element) {
        match &mut self.open {
            Some(open) => open.push(element),
            None => self.nodes.push(element.into()),
        }
    }

    /// A bookmark or a comment may reach out of deleted content, and must keep both its ends.
    fn keep_markers(&mut self, deleted: &Element) {
        deleted.walk(&mut |inner| {
            if is_marker(inner) && !inner.is("w:proofErr") {
                self.push(inner.clone());
            }
        });
    }

    /// The mark holds a paragraph's properties, so the one that survives gives them to the whole.
    fn join(&mut self, next: &mut Element) {
        let Some(mut open) = self.open.take() else { return };
        match (open.child_mut("w:pPr"), next.remove_child("w:pPr")) {
            (Some(properties), Some(surviving)) => *properties = surviving,
            (None, Some(surviving)) => open.children.insert(0, surviving.into()),
            (_, None) => drop(open.remove_child("w:pPr")),
        }
        open.children.append(&mut next.children);
        next.children = open.children;
    }

    /// A paragraph can't join a table or the like. It goes if it is empty, unless it keeps two tables apart.
    fn end_before(&mut self, next: &Element) {
        if next.is("w:sectPr") || (next.is("w:tbl") && self.follows("w:tbl")) {
            return self.close_paragraph();
        }
        match self.open.take() {
            Some(open) if has_content(&open) => self.nodes.push(open.into()),
            Some(open) => self.keep_markers(&open),
            None => {}
        }
    }

    /// The last paragraph has nothing to join. It goes if it is empty and another can be the last.
    fn close_paragraph(&mut self) {
        match self.open.take() {
            Some(open) if !has_content(&open) && self.follows("w:p") => self.keep_markers(&open),
            Some(open) => self.nodes.push(open.into()),
            None => {}
        }
    }

    fn follows(&self, name: &str) -> bool {
        self.nodes.iter().filter_map(Node::element).rfind(|last| !is_marker(last)).is_some_and(|last| last.is(name))
    }
}
