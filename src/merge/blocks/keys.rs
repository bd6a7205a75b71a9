//! The check that a result has no label, id or key twice, unless a side has.

use super::disputes::{CONTENT, Fault};
use super::identity::Nodes;
use super::ids::leading_id;
use super::notes::{self, note_id};
use super::reading::Reading;
use super::version::Version;
use crate::document::references::is_listed;
use crate::document::{BlockKind, is_link_definition};
use crate::lists::{Gather, PushAll};
use crate::merge::records;
use crate::merge::sides::SIDES;
use crate::sets::Set;
use crate::span::Slice;
use crate::text::{after_space, has_digit, hash, lines, mix};
use rustc_hash::FxHashMap;

/// A row's key is looked for in so many of its first cells.
const MAX_KEY_CELLS: usize = 3;
/// A side that has one id of a CSV file twice excuses any other.
const ANY_RECORD: u64 = 0;

pub(super) fn add_faults(nodes: &Nodes, result: &Reading, faults: &mut Vec<Fault>) {
    let (mut excuses, are_notes_counted) = (Set::<u64>::default(), notes::are_counted(nodes));
    for side in SIDES {
        for (excuse, _) in doubled(nodes.version(side), &|block| Some(nodes.at(side, block))) {
            excuses.insert(excuse);
        }
    }
    for (excuse, blocks) in doubled(&result.version, &|block| result.nodes[block]) {
        let is_recounted = are_notes_counted && note_id(&result.version.doc, blocks[0]).is_some_and(notes::is_numbered);
        if !excuses.contains(&excuse) && !is_recounted {
            faults.push(Fault::new(blocks.iter().filter_map(|&block| result.nodes[block]).gather(), CONTENT));
        }
    }
}

/// Each label, id or key that two blocks have, as what a side must have doubled too to excuse it, and two that do.
fn doubled(version: &Version, node_of: &dyn Fn(usize) -> Option<usize>) -> Vec<(u64, [usize; 2])> {
    let (doc, mut doubled) = (&version.doc, Vec::new());
    // By parent: its first label, and how often its numbering has started again.
    let (mut holders, mut lists) = (FxHashMap::<u64, usize>::default(), vec![(0, 0); doc.blocks.len() + 1]);
    for (index, block) in doc.blocks.iter().enumerate() {
        let (text, parent) = (&doc.text[block.span], version.parent(index).map_or(0, |parent| parent + 1));
        if let Some(term) =
            defined_term(&doc.text[block.body()]).map(caseless).filter(|_| block.kind != BlockKind::Code)
        {
            doubled
                .push_all(holders.insert(mix(term, !(parent as u64)), index).map(|earlier| (term, [earlier, index])));
        }
        let (key, scope) = match (block.kind, &block.label) {
            (BlockKind::Row, _) => {
                // In a table where one first cell repeats, the first two cells are the key, and so on.
                let table = node_of(parent.saturating_sub(1)).map_or(0, |head| 1 + head as u64);
                let (mut key, mut excuse) = (parent as u64, table);
                for cell in version.values(index).iter().take(MAX_KEY_CELLS).take_while(|cell| !cell.is_empty()) {
                    (key, excuse) = (mix(key, caseless(cell)), mix(excuse, u64::MAX));
                    doubled.push_all(holders.insert(key, index).map(|earlier| (excuse, [earlier, index])));
                }
                continue;
            }
            _ if note_id(doc, index).is_some() => (note_id(doc, index), 0),
            _ if equation_number(text).is_some() => (equation_number(text), 0),
            (BlockKind::Markup | BlockKind::Paragraph, _) if is_link_definition(text) => (text.split(']').next(), 0),
            _ if index < version.front_matter && !text.starts_with(['-', '#']) => {
                (text.split_once([':', '=']).map(|(key, _)| key), parent)
            }
            // A setting, as in JSON, YAML or a `.env` file.
            (BlockKind::Code | BlockKind::Paragraph, None) if setting_key(text).is_some() => {
                (setting_key(text), parent)
            }
            (BlockKind::Code, _) => (None, 0),
            // A note that is called by a sign.
            (_, None) if text.starts_with("\\*") || text.starts_with(['†', '‡']) => {
                (text.split(' ').next(), parent)
            }

            (_, None) => (leading_id(doc.text[block.body()].trim_start_matches("![")), 0),
            (_, label) => (label.as_deref(), parent),
        };
        let Some(key) = key.filter(|key| !key.is_empty()).map(caseless) else { continue };
        let (first, restarts) = &mut lists[scope];
        if block.label.is_some() && block.kind != BlockKind::Heading {
            *restarts += u64::from(*first == key);
            *first = if *first == 0 { key } else { *first };
        }

        let earlier =
            holders.insert(mix(mix(key, scope as u64), if block.label.is_some() { *restarts } else { 0 }), index);
        doubled.push_all(earlier.map(|earlier| (key, [earlier, index])));
    }
    doubled.push_all(doubled_ids(version).map(|blocks| (ANY_RECORD, blocks)));
    doubled
}

/// The same for the ids that start the lines of a CSV file, of which one block may hold several.
fn doubled_ids(version: &Version) -> Option<[usize; 2]> {
    let mut holders = FxHashMap::<u64, usize>::default();
    version.doc.blocks.iter().enumerate().find_map(|(index, block)| {
        let mut rows = lines(&version.text()[block.span]).filter_map(records::fields);
        rows.find_map(|fields| {
            Some([holders.insert(mix(hash(fields[0].as_bytes()), fields.len() as u64), index)?, index])
        })
    })
}

fn caseless(key: &str) -> u64 {
    hash(key.trim_matches(['"', '\'', ' ']).to_ascii_lowercase().as_bytes())
}

/// The Leave of `"Leave" means`, `**Leave**:` or `` `leave` is ``.
fn defined_term(text: &str) -> Option<&str> {
    const MARKS: [char; 6] = ['"', '“', '”', '*', '`', '„'];
    /// These may open any number of paragraphs, and so may whatever ends in a mark, such as `**Proof.**` or `"Yes," he said`.
    const ASIDES: &str = "note example warning tip caution important hinweis beispiel remarque exemple nota ejemplo";
    let (term, _) = text.strip_prefix(MARKS)?.trim_start_matches(MARKS).split_once(MARKS)?;
    (term.ends_with(char::is_alphanumeric) && !is_listed(ASIDES, term)).then_some(term)
}

/// The 2 of a `(2)` that is set off at the end of an equation, or of its `\tag{2}`.
fn equation_number(text: &str) -> Option<&str> {
    let (before, number) = text.trim_end_matches(['$', ' ', '\n']).strip_suffix([')', '}'])?.rsplit_once(['(', '{'])?;
    let is_set_off = before.ends_with("  ") && before.contains(['=', '<', '>', '≤', '≥', '≈']) && text.ends_with(')');
    ((is_set_off || before.ends_with("\\tag")) && has_digit(number) && !number.contains(' ')).then_some(number)
}

fn setting_key(line: &str) -> Option<&str> {
    let len = line.bytes().position(|byte| !byte.is_ascii_alphanumeric() && !b"_-.\"".contains(&byte))?;
    let value = after_space(line.slice(len..)).strip_prefix([':', '='])?;
    (value.split_whitespace().take(2).count() == 1).then_some(line.slice(..len))
}
