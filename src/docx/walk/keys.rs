//! The keys that tell which atoms are interchangeable, and the characters that stand for them.

use super::bookmarks::{Bookmarks, named_in};
use super::model::words_of;
use crate::docx::content::Source;
use crate::docx::elements::section_ended_by;
use crate::docx::xml::Element;
use crate::text::{hash, mix};

/// The last two planes of Unicode. Two things may share a placeholder, so their keys have the last word.
const PLACEHOLDERS: std::ops::Range<u32> = 0xf_0000..0x11_0000;

pub(super) fn placeholder(key: u64) -> char {
    char::from_u32(PLACEHOLDERS.start + key as u32 % (PLACEHOLDERS.end - PLACEHOLDERS.start)).unwrap_or(char::MAX)
}

pub fn is_placeholder(character: char) -> bool {
    PLACEHOLDERS.contains(&character.into())
}

/// A mark that ends a section is not interchangeable with one that does not.
pub(super) fn of_mark(paragraph: &Element) -> u64 {
    1 + u64::from(section_ended_by(paragraph).is_some())
}

/// All tables have one key. Whether two can be written as one is asked later, by their columns.
pub(super) const OF_TABLE: u64 = 6;

/// What the note says is compared apart from its reference.
pub(super) fn of_note_reference(reference: &Element) -> u64 {
    mix(hash(reference.name().as_bytes()), reference.attributes.len() as u64)
}

/// A bookmark counts by where it leads.
pub(super) fn of_code(code: &str, bookmarks: &Bookmarks) -> u64 {
    let words = words_of(code);
    let named = named_in(&words);
    words.iter().enumerate().fold(2, |key, (at, word)| {
        let place = bookmarks.key(word).filter(|_| named == Some(at));
        mix(key, place.map_or_else(|| hash(word.as_bytes()), |place| mix(3, place as u64)))
    })
}

/// Word renews a control's id and placeholder at will, so it is known by its names.
pub(super) fn of_control(control: &Element, is_block: bool) -> u64 {
    let name = |name| control.child("w:sdtPr").and_then(|found| found.child_val(name)).unwrap_or_default().as_bytes();
    mix(mix(hash(name("w:tag")), 4 + u64::from(is_block)), hash(name("w:alias")))
}

/// For the end of a field, link or control, from the key of its start.
pub(super) fn of_end(start: u64) -> u64 {
    mix(start, 1)
}

/// The code of the field that means the same as a `w:hyperlink`, if it leads anywhere.
pub fn link_code(link: &Element, source: Source) -> Option<String> {
    let target = link.attr("r:id").and_then(|id| source.part.relationship(id)).map(|found| found.target.as_str());
    target.or(link.attr("w:anchor"))?;
    let mut code = String::from(" HYPERLINK ");
    let switches = [("\\l ", "w:anchor"), ("\\o ", "w:tooltip"), ("\\t ", "w:tgtFrame")];
    for (switch, value) in [("", target)].into_iter().chain(switches.map(|(switch, name)| (switch, link.attr(name)))) {
        let Some(value) = value else { continue };
        code.push_str(switch);
        code.push('"');
        for character in value.chars() {
            code.extend(matches!(character, '"' | '\\').then_some('\\').into_iter().chain([character]));
        }
        code.push_str("\" ");
    }
    Some(code)
}
