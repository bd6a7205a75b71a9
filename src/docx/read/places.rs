//! Where each paragraph of a file went in its `Doc`.

use crate::docx::xml::Element;
use crate::span::{Change, Span};
use rustc_hash::FxHashMap;

pub struct Place {
    /// The paragraph's own text, without an automatic label or bullet.
    pub span: Span,
    /// Where it is not a copy of the paragraph's content: `old` is in that, and `new` in the `Doc`.
    pub(super) swaps: Vec<Change>,
}

impl Place {
    /// The offset in the `Doc` of one in the paragraph's content.
    pub(super) fn doc_offset(&self, at: usize) -> usize {
        match self.swaps[..self.swaps.partition_point(|swap| swap.old.start < at)].last() {
            Some(swap) => swap.new.end + at.saturating_sub(swap.old.end),
            None => self.span.start + at,
        }
    }
}

/// Elements are known by their addresses, so this holds for as long as the file's trees are left alone.
#[derive(Default)]
pub struct Places {
    by_address: FxHashMap<usize, usize>,
    places: Vec<Place>,
}

impl Places {
    /// None for a blank paragraph, or one in a repeated header or a note that nothing refers to.
    pub fn paragraph(&self, paragraph: &Element) -> Option<&Place> {
        self.places.get(*self.by_address.get(&address(paragraph))?)
    }

    pub(super) fn add(&mut self, paragraph: &Element, place: Place) {
        self.by_address.insert(address(paragraph), self.places.len());
        self.places.push(place);
    }
}

fn address(element: &Element) -> usize {
    std::ptr::from_ref(element).addr()
}
