//! Checks an edited file against the text that it was to read as. Only letters and digits count.

use super::compose::text_without;
use crate::changes::{NOTE_NUMBER, is_aside};
use crate::document::{Block, BlockKind, Doc, Format};
use crate::docx::quote::warning_at;
use crate::lists::Gather;
use crate::sets::Set;
use crate::span::Span;
use crate::text::{hash, mix};

/// Warns of the first block of `revised` that the edited file lacks, and of the first that it numbers in another way.
/// `syntax` is the markup in `revised`.
pub(super) fn shortfalls(edited: &Doc, revised: &Doc, syntax: &[Span]) -> Vec<String> {
    let digest =
        |text: &str| text.chars().filter(|own| own.is_alphanumeric()).fold(0, |sum, own| mix(sum + 1, own.into()));
    // Of its words, and of its words with its label. Each goes with the sentence at its place below.
    let keys = |doc: &Doc, block: &Block, syntax: &[Span]| {
        let is_row = block.kind == BlockKind::Row;
        let words = digest(&text_without(&doc.text, if is_row { block.span } else { block.body() }, syntax));
        let label = block.label.as_deref().filter(|_| !is_row && block.kind != BlockKind::Note).map(digest);
        [words, label.map_or(words, |label| mix(words, hash(&label.to_le_bytes())))]
    };
    let mut written = Set::default();
    for block in &edited.blocks {
        keys(edited, block, &[])
            .into_iter()
            .chain([0, digest(&edited.text[block.span])])
            .for_each(|key| _ = written.insert(key));
    }
    let sentences = [
        "Not all of the revised wording could be written",
        "Word numbers some clauses in another way than the revised text",
    ];
    let warning = |which: usize, doc: &Doc, block: &Block| {
        warning_at(sentences[which], doc.text[block.span].trim_start_matches([NOTE_NUMBER, ' ']))
    };
    let mut warnings = [None, None];
    for block in revised.blocks.iter().filter(|block| block.kind != BlockKind::Markup) {
        if let Some(which) = keys(revised, block, syntax).iter().position(|key| !written.contains(key)) {
            warnings[which].get_or_insert_with(|| warning(which, revised, block));
        }
    }
    // The file's own text shows all of the body, so a block that is out of order, or there too often, is a fault too.
    if warnings == [None, None] && revised.format == Format::Docx {
        let [has, wanted] = [edited, revised].map(|doc| {
            let body = doc.blocks.iter().filter(|block| !is_aside(block));
            body.map(|block| (digest(&doc.text[block.span]), doc, block)).filter(|own| own.0 != 0).gather()
        });
        let same = has.iter().zip(&wanted).take_while(|(a, b)| a.0 == b.0).count();
        warnings[0] = wanted.get(same).or(has.get(same)).map(|&(_, doc, block)| warning(0, doc, block));
    }
    warnings.into_iter().flatten().gather()
}
