//! Word cannot remove a body's last paragraph mark. So where the last paragraph comes or goes, an earlier mark is tracked
//! instead, and the last one changes its formatting. Changes that are written over such changes would mistake which mark
//! is whose. A merge therefore works with a spare paragraph at the end, and shifts the marks once, when it takes that out.

use super::resolve::{Verdict, below, resolve};
use super::roles::{Role, is_tracked, role};
use super::settings::{put_setting, set_settings};
use crate::docx::xml::{Element, Node};
use crate::lists::Gather;

pub fn add_spare_paragraph(body: &mut Element) {
    let section = body.remove_child("w:sectPr");
    body.push(Element::new("w:p"));
    section.into_iter().for_each(|section| body.push(section));
}

/// It stays if it is no longer blank, and after a table, where Word needs it. If that table was inserted, so is it.
pub fn remove_spare_paragraph(body: &mut Element, next_id: &mut dyn FnMut() -> u32) {
    let is_block = |node: &Node| node.is("w:p") || node.is("w:tbl") || node.is("w:sdt");
    let Some(at) = body.children.iter().rposition(is_block) else { return };
    let mut blocks = body.children.iter_mut().filter(|node| is_block(node)).filter_map(Node::element_mut).gather();
    let Some(spare) = blocks.pop().filter(|own| own.is("w:p") && !own.any(&|own| own.is("w:r")) && !is_tracked(own))
    else {
        return;
    };
    if let Some(table) = blocks.last().filter(|last| last.is("w:tbl")) {
        if let Some(insertion) = below(table, &["w:tr", "w:trPr", "w:ins"]) {
            mark(spare, insertion.clone().with("w:id", next_id().to_string()));
            shift_mark(spare, &mut blocks, next_id);
        }
    } else if let Some(last) = blocks.pop() {
        shift_mark(last, &mut blocks, next_id);
        spare.remove_child("w:pPr");
        let markers = std::mem::take(&mut spare.children);
        body.children.splice(at..=at, markers);
    }
}

/// Moves a revision off the last mark. `A¶ [B¶]`, with B inserted, becomes `A[¶ B]¶`: the revision goes to the mark of
/// the last of the `earlier` paragraphs that would stay, and the last mark records the change between their formats.
fn shift_mark(last: &mut Element, earlier: &mut [&mut Element], next_id: &mut dyn FnMut() -> u32) {
    let Some(properties) = last.child_mut("w:pPr") else { return };
    let (mut record, mut outcomes) = (None, [properties.clone(), former(properties).clone()]);
    let ways = [(Verdict::Accept, Role::Removal, "w:del"), (Verdict::Reject, Role::Addition, "w:ins")];
    for (outcome, (verdict, going, name)) in outcomes.iter_mut().zip(ways) {
        let Some(own) = properties.child_mut("w:rPr") else { return };
        let Some(revision) = own.elements().find(|own| role(own) == Some(going)).cloned() else { continue };
        let Some(heir) = earlier.iter_mut().rfind(|block| stays(block, verdict)).filter(|block| block.is("w:p")) else {
            continue;
        };
        own.remove_child(revision.name());
        record = Some(Element { name: "w:pPrChange".into(), ..revision.clone() }.with("w:id", next_id().to_string()));
        mark(heir, Element { name: name.into(), ..revision });
        heir.child("w:pPr")
            .inspect(|own| outcome.clone_from(if verdict == Verdict::Accept { own } else { former(own) }));
    }
    let Some(record) = record else { return };
    let [accepted, rejected] = outcomes.map(|outcome| {
        let mut settings = Element::new("w:pPr");
        set_settings(&mut settings, &outcome);
        settings
    });
    properties.remove_child("w:pPrChange");
    set_settings(properties, &accepted);
    if accepted != rejected {
        put_setting(properties, record.with_child(rejected));
    }
}

/// Whether anything is left of a block.
fn stays(block: &Element, verdict: Verdict) -> bool {
    let mut body = Element::new("w:body").with_child(block.clone()).with_child(Element::new("w:p"));
    resolve(&mut body, &|_| Some(verdict), None);
    body.any(&|own| own.is("w:t"))
        || body.elements().filter(|own| own.name == block.name).count() > block.is("w:p").into()
}

/// Puts a revision on a paragraph's mark.
fn mark(paragraph: &mut Element, revision: Element) {
    let mut properties = paragraph.remove_child("w:pPr").unwrap_or(Element::new("w:pPr"));
    let mut mark = properties.remove_child("w:rPr").unwrap_or(Element::new("w:rPr"));
    put_setting(&mut mark, revision);
    put_setting(&mut properties, mark);
    paragraph.children.insert(0, properties.into());
}

/// A paragraph's properties before any change that they record.
fn former(properties: &Element) -> &Element {
    below(properties, &["w:pPrChange", "w:pPr"]).unwrap_or(properties)
}
