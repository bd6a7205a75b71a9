//! Page numbers that Word works out. They follow from the layout, so they are neither compared nor tracked.

use super::model::Field;
use crate::docx::xml::Element;

/// What a field's result is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Generated {
    #[default]
    Wording,
    Contents,
    /// The page that a bookmark is on.
    PageReference,
    /// In a header or footer, the number of whichever page was drawn last, or how many there were.
    Page,
}

impl Generated {
    pub fn by(field: &Field, is_running: bool) -> Self {
        match field.name().as_str() {
            "TOC" => Self::Contents,
            "PAGEREF" => Self::PageReference,
            "PAGE" | "NUMPAGES" | "SECTIONPAGES" if is_running => Self::Page,
            _ => Self::Wording,
        }
    }
}

/// The `w:t`s after a paragraph's last tab, if they spell a page number: `12`, `iv`, `A-3`.
pub(super) fn after_last_tab(paragraph: &Element) -> Vec<&Element> {
    /// Longer than any page number, in runs and in bytes.
    const MOST: usize = 8;
    let (mut found, mut has_words, mut has_tab) = (Vec::new(), false, false);
    paragraph.walk(&mut |element| match element.name() {
        "w:tab" | "w:ptab" if has_words => (found, has_tab) = (Vec::new(), true),
        "w:t" => {
            has_words = true;
            found.push(element);
        }
        _ => {}
    });
    let text: String = found.iter().map(|text| text.text().trim()).collect();
    let is_number = text.trim_end_matches(['-', ' ']).ends_with(char::is_numeric) && !text.contains(char::is_lowercase)
        || text.chars().all(|letter| "ivxlcIVXLC".contains(letter));
    if has_tab && is_number && found.len().max(text.len()) <= MOST { found } else { Vec::new() }
}
