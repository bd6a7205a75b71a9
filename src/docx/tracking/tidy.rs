//! What must hold of a part before it is saved, whatever was written into it or taken out.

use super::roles::{Role, name_text, role};
use crate::docx::elements::{id, is_comment_anchor, is_separator};
use crate::docx::xml::{Element, Node, Str};
use crate::lists::Gather;
use crate::sets::StringSet;
use rustc_hash::FxHashMap;

/// `fresh_id` gives an id that nothing has, and `comments` is the part that holds those.
pub fn tidy(root: &mut Element, comments: Option<&Element>, fresh_id: &mut dyn FnMut() -> u32) {
    let (mut revisions, mut called) = (StringSet::default(), StringSet::default());
    let mut has_ranges = false;
    root.walk_mut(&mut |element| match role(element) {
        None if element.is("w:commentReference") => _ = called.insert(id(element)),
        None => has_ranges |= is_comment_anchor(element),
        Some(Role::Edge) => {}
        Some(_) => {
            if element.is("w:del") {
                name_text(element, true);
            }
            // A revision that another has cut in two.
            if element.attr("w:id").is_some() && !revisions.insert(id(element)) {
                element.set_attr("w:id", fresh_id().to_string());
            }
        }
    });
    if has_ranges {
        let known = comments.into_iter().flat_map(Element::elements).map(id);
        let orphans: Vec<_> = known.filter(|&own| !called.contains(own)).gather();
        let mut waiting = Vec::new();
        call_comments(root, &orphans, false, &mut waiting);
        let is_waiting =
            |own: &Element| waiting.iter().any(|call| call.any(&|inner| inner.attr("w:id") == Some(id(own))));
        root.walk_mut(&mut |parent| parent.retain(&mut |child| !(is_comment_anchor(child) && is_waiting(child))));
    }
}

/// Gives a reference to each comment that lost its own. After a range that ends between paragraphs it waits for the next.
fn call_comments(parent: &mut Element, orphans: &[&str], is_inline: bool, waiting: &mut Vec<Element>) {
    let is_inline = (is_inline || parent.is("w:p")) && !parent.is("w:txbxContent");
    let mut at = usize::from(parent.child("w:pPr").is_some());
    while !orphans.is_empty() && at <= parent.children.len() {
        if let Some(call) = waiting.pop_if(|_| is_inline) {
            parent.children.insert(at, call.into());
            continue;
        }
        match parent.children.get_mut(at).and_then(Node::element_mut) {
            Some(end) if end.is("w:commentRangeEnd") && orphans.contains(&id(end)) => {
                let reference = Element::new("w:commentReference").with("w:id", Str::copy(id(end)));
                waiting.push(Element::new("w:r").with_child(reference));
            }
            Some(child) => call_comments(child, orphans, is_inline, waiting),
            None => {}
        }
        at += 1;
    }
}

/// LibreOffice takes a note's id for its position. So the notes that nothing refers to go, and if the rest are not in
/// the order of their references, they are put in it and numbered afresh. Says whether anything changed.
pub fn order_notes(main: &mut Element, notes: &mut Element) -> bool {
    let reference = [notes.name().trim_end_matches('s'), "Reference"].concat();
    let (mut places, mut order) = (FxHashMap::<String, String>::default(), Vec::new());
    let own: Vec<_> = notes.elements().filter(|note| !is_separator(note)).gather();
    let by_id: FxHashMap<&str, usize> = own.iter().map(|note| id(note)).zip(0..).collect();
    let separators = notes.elements().filter(|note| is_separator(note));
    let first = separators.clone().filter_map(|note| id(note).parse::<u32>().ok()).max().unwrap_or(0) as usize + 1;
    main.walk(&mut |element| {
        if let Some(&index) = by_id.get(id(element)).filter(|_| element.is(&reference))
            && !places.contains_key(id(element))
        {
            places.insert(id(element).into(), (first + order.len()).to_string());
            order.push(index);
        }
    });
    let ids = order.iter().map(|&index| id(own[index]).parse::<u32>().ok());
    if order.iter().copied().eq(0..own.len()) && ids.is_sorted() {
        return false;
    }
    let renumber = |element: &mut Element| _ = places.get(id(element)).map(|own| element.set_attr("w:id", own.clone()));
    let mut ordered = notes.shell();
    separators.for_each(|separator| ordered.push(separator.clone()));
    for index in order {
        let mut note = own[index].clone();
        renumber(&mut note);
        ordered.push(note);
    }
    main.walk_mut(&mut |element| _ = element.is(&reference).then(|| renumber(element)));
    *notes = ordered;
    true
}
