//! From finished parts to the bytes of a file.

use crate::docx::import::Importer;
use crate::docx::package::{Part, WordFile};
use crate::docx::tracking::{follow_moves, is_tracked, order_notes, tidy};
use crate::docx::xml::Element;
use crate::error::Result;
use crate::lists::PushAll;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Redline {
    /// A Word file.
    pub bytes: Vec<u8>,
    /// What was not compared or could not be tracked, a sentence or two each.
    pub warnings: Vec<String>,
}

/// What becomes of a file's own tracked changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    /// The trees are saved as they are.
    AsViewed,
    /// They go back into the view, and come after the fresh ones or before them.
    Restored { are_earlier: bool },
}

/// `parts` are those that were written afresh, by name.
pub fn save(
    file: &WordFile,
    mut importer: Importer,
    mut parts: Vec<(String, Element)>,
    existing: Existing,
    mut warnings: Vec<String>,
) -> Result<Redline> {
    let is_changed = |part: &Part| part.revised || (part.is_tracked && existing == Existing::AsViewed);
    let place = |parts: &[(String, Element)], part: &Part| parts.iter().position(|own| own.0 == part.name);
    for part in file.parts().into_iter().filter(|part| is_changed(part)) {
        parts.push_all(place(&parts, part).is_none().then(|| (part.name.clone(), part.root.clone())));
    }
    let comments = parts.iter().map(|part| &part.1).find(|root| root.is("w:comments")).cloned();
    let comments = comments.as_ref().or(file.comments.as_ref().map(|part| &part.root));
    for (_, root) in &mut parts {
        if let Existing::Restored { are_earlier } = existing {
            file.ledger.restore(root, are_earlier);
            if are_earlier && comments.is_some() {
                follow_moves(root);
            }
        }
        tidy(root, comments, &mut || importer.next_id());
    }
    for (name, own) in [("w:footnotes", &file.footnotes), ("w:endnotes", &file.endnotes)] {
        let written = parts.iter().position(|part| part.1.is(name)).map(|at| parts.remove(at));
        let is_written = written.is_some();
        let stale = || own.as_ref().filter(|own| !own.is_tracked && is_changed(&file.main));
        let Some(mut notes) = written.or_else(|| stale().map(|own| (own.name.clone(), own.root.clone()))) else {
            continue;
        };
        let is_reordered = place(&parts, &file.main).is_some_and(|main| order_notes(&mut parts[main].1, &mut notes.1));
        parts.push_all((is_written || is_reordered).then_some(notes));
    }
    Ok(Redline { bytes: importer.finish(parts, &mut warnings)?, warnings })
}

/// Word refills a bound control from the file's data, which would wipe out the changes in it, or undo their rejection.
/// Gives the warning, if there was one.
pub fn unbind_changed_controls(root: &mut Element) -> Option<&'static str> {
    let mut warning = None;
    root.walk_mut(&mut |control| {
        let is_bound = control.child("w:sdtPr").is_some_and(|own| own.child("w:dataBinding").is_some());
        if is_bound && is_tracked(control) {
            control.child_mut("w:sdtPr").map(|own| own.remove_child("w:dataBinding"));
            warning = Some("A content control whose text changed is no longer bound to its data, which would overwrite the change.");
        }
    });
    warning
}
