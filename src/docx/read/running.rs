//! Which headers and footers are on some page. A file keeps those that were switched off.

use crate::docx::elements::is_on;
use crate::docx::package::WordFile;
use crate::docx::xml::Element;
use crate::lists::PushAll;

const FIRST: usize = 1;
const EVEN: usize = 2;
const PAGES: [&str; 3] = ["ordinary pages", "first page", "even pages"];

/// The references that are in force, section by section and the headers first, each with the pages that it is for.
/// A section inherits those that it lacks, even from one that does not show them.
pub(super) fn shown<'a>(file: &WordFile, sections: &[&'a Element]) -> Vec<(&'a Element, &'static str)> {
    let (mut found, mut has_even_pages) = (Vec::new(), None);
    for name in ["w:headerReference", "w:footerReference"] {
        let mut waiting = [None; PAGES.len()];
        for section in sections {
            for reference in section.elements().filter(|child| child.is(name)) {
                let kind = match reference.attr("w:type") {
                    Some("first") => FIRST,
                    Some("even") => EVEN,
                    _ => 0,
                };
                waiting[kind] = Some(reference);
            }
            for (kind, pages) in PAGES.into_iter().enumerate() {
                let shown = waiting[kind].take_if(|_| match kind {
                    FIRST => section.child("w:titlePg").is_some_and(is_on),
                    EVEN => *has_even_pages.get_or_insert_with(|| file.has_even_pages()),
                    _ => true,
                });
                found.push_all(shown.map(|reference| (reference, pages)));
            }
        }
    }
    found
}
