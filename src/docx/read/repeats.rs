//! Text that a file holds twice and the `Doc` once: a header that repeats another, and the copy of a text box.

use crate::docx::walk::{Container, Paragraph};
use crate::lists::PushAll;
use crate::text::is_blank;

/// Gives the paragraphs of `copy` the places of `original`'s, so that what is found of the one is written in both.
pub(super) fn share_places(copy: &Container, original: &Container) {
    let mut originals = with_boxes(original).into_iter().filter(|paragraph| !is_blank(&paragraph.text));
    for paragraph in with_boxes(copy) {
        paragraph.text_start.set(None);
        let original = if is_blank(&paragraph.text) { None } else { originals.next() };
        paragraph
            .in_doc
            .set(original.filter(|found| found.text == paragraph.text).and_then(|found| found.in_doc.get()));
    }
}

fn with_boxes<'c, 'a>(container: &'c Container<'a>) -> Vec<&'c Paragraph<'a>> {
    let mut all = Vec::new();
    for paragraph in container.paragraphs() {
        all.push(paragraph);
        all.push_all(paragraph.boxes.iter().flat_map(|text_box| with_boxes(&text_box.container)));
    }
    all
}
