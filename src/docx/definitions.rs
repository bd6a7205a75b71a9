//! A file's styles and lists. Versions of a document mostly have the same, and then share them.

use super::numbering::Lists;
use super::package::WordFile;
use super::styles::Styles;

pub struct Definitions<'a> {
    /// The first file that has them.
    pub file: &'a WordFile,
    pub styles: Styles<'a>,
    pub lists: Lists<'a>,
}

impl<'a> Definitions<'a> {
    pub fn of(file: &'a WordFile) -> Self {
        let styles = Styles::of(file);
        Self { file, lists: Lists::new(file.numbering.as_ref().map(|part| &part.root), &styles), styles }
    }

    /// Whether they are `other`'s too, so that it need not work out its own.
    pub fn serve(&self, other: &WordFile) -> bool {
        let is_tracked = |file: &WordFile| file.styles.iter().chain(&file.numbering).any(|part| part.is_tracked);
        ["styles", "numbering", "theme"].iter().all(|kind| self.file.has_same_part(other, kind)) && !is_tracked(other)
    }
}
