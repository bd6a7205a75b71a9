//! Accepting and rejecting a file's own tracked changes.

use super::definitions::Definitions;
use super::import::Importer;
use super::package::WordFile;
use super::tracking::Verdict;
use super::write::{Existing, Redline, save, unbind_changed_controls};
use crate::error::{Error, ErrorCode, Result};
use crate::lists::{Gather, PushAll};
use rustc_hash::FxHashMap;

/// Some of a file's tracked changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection<'a> {
    /// By [`TrackedChange::id`](crate::TrackedChange::id).
    Ids(&'a [String]),
    /// Every one that the other selection does not name.
    All,
}

/// The file with some of its tracked changes accepted and some rejected. The others stay.
///
/// # Errors
/// If it is not a readable Word file, if an id is of none of its changes, or if a change is in both selections.
pub fn review_docx(bytes: &[u8], accept: Selection, reject: Selection) -> Result<Redline> {
    /// A choice is 0 to accept, 1 to reject, or this. As a number it needs no map of a type of its own.
    const UNDECIDED: usize = 2;
    let refuse = |why: &[&str]| Err(Error::new(ErrorCode::InvalidArgument, why.concat()));
    let mut file = WordFile::load(bytes, None)?;
    let ids: Vec<_> = file.changes.iter().map(|change| change.id.clone()).gather();
    let mut choices: FxHashMap<&str, usize> = ids.iter().map(|id| (id.as_str(), UNDECIDED)).collect();
    let mut rest = UNDECIDED;
    for (choice, (name, selection)) in [("accept", accept), ("reject", reject)].into_iter().enumerate() {
        let Selection::Ids(chosen) = selection else {
            if std::mem::replace(&mut rest, choice) != UNDECIDED {
                return refuse(&["accept and reject cannot both be 'all'"]);
            }
            continue;
        };
        for id in chosen {
            match choices.get_mut(id.as_str()) {
                Some(own) if *own == UNDECIDED || *own == choice => *own = choice,
                Some(_) => return refuse(&["the change \"", id, "\" is both accepted and rejected"]),
                None => {
                    return refuse(&[name, " has \"", id, "\", which is the id of none of the file's tracked changes"]);
                }
            }
        }
    }
    let mut warnings = Vec::new();
    for part in file.parts_mut().into_iter().filter(|part| part.is_tracked && reject != Selection::Ids(&[])) {
        let warning = unbind_changed_controls(&mut part.root);
        warnings.push_all(warning.filter(|_| warnings.is_empty()).map(String::from));
    }
    file.decide(&|change| {
        let own = change.and_then(|change| choices.get(change.id.as_str())).filter(|&&own| own != UNDECIDED);
        [Verdict::Accept, Verdict::Reject].get(*own.unwrap_or(&rest)).copied()
    });
    save(&file, Importer::new([&file; 2], [&Definitions::of(&file); 2]), Vec::new(), Existing::AsViewed, warnings)
}
