//! What the reader leaves out, said once for each kind.

use crate::docx::content::ObjectKind;
use crate::lists::Gather;

#[derive(Clone, Copy)]
pub(super) enum Warning {
    NoText,
    OnlyPictures,
    Revisions,
    Comments,
    Hidden,
    Lettering,
    Chart,
    SmartArt,
    Embedded,
    Inserted,
    Field,
    MissingPart,
    MissingStyles,
    MissingObject,
    DamagedComments,
}

pub const AS_ACCEPTED: &str = "The document already has tracked changes, which were read as accepted.";
pub const AS_REJECTED: &str = "The document has tracked changes, which were read as rejected.";

/// In the order of [`Warning`].
const SENTENCES: [&str; 15] = [
    "The body of the document has no text.",
    "The body of the document has only pictures and no text, as a scan does: any words in them were not compared.",
    AS_ACCEPTED,
    "The document has comments, which were not compared.",
    "The document has a hidden picture, text box or note, which was not compared.",
    "The document has a watermark or WordArt, which was compared only as a whole: its words are not shown.",
    "The document has a chart, which was compared only as a whole: changes inside it are not shown.",
    "The document has a SmartArt diagram, which was compared only as a whole: changes inside it are not shown.",
    "The document has an embedded file or object, which was compared only as a whole: its contents were not read.",
    "The document includes another file (an altChunk or a subdocument), whose text was not read or compared.",
    "The document has fields that store no result, such as AUTONUM or EQ: what they show was not compared.",
    "The document refers to a footnote, an endnote, a header or a footer that is missing from the file.",
    "The document's styles are missing from the file, so headings and numbers that come from them were not read.",
    "The document has a picture or object that is linked or missing from the file, so its contents were not compared.",
    "The document's comments are damaged, and were not read.",
];

#[derive(Default)]
pub(super) struct Warnings(u16);

impl Warnings {
    pub fn add(&mut self, warning: Warning) {
        self.0 |= 1 << warning as u16;
    }

    pub fn add_object(&mut self, kind: ObjectKind) {
        match kind {
            ObjectKind::Lettering => self.add(Warning::Lettering),
            ObjectKind::Chart => self.add(Warning::Chart),
            ObjectKind::SmartArt => self.add(Warning::SmartArt),
            ObjectKind::Embedded => self.add(Warning::Embedded),
            ObjectKind::Picture | ObjectKind::Shape | ObjectKind::TextBox => {}
        }
    }

    pub fn sentences(&self) -> Vec<String> {
        (0..SENTENCES.len()).filter(|bit| self.0 >> bit & 1 == 1).map(|bit| SENTENCES[bit].into()).gather()
    }
}
