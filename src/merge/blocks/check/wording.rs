//! The rules on what a node of the result says.

use super::Case;
use crate::document::{BlockKind, pairs};
use crate::lists::Gather;
use crate::merge::blocks::disputes::{CONTENT, Fault, PLACE};
use crate::merge::blocks::version::Version;
use crate::merge::hunk::{Hunk, Outcome};
use crate::merge::sides::{BASE, MergeSide, OURS, THEIRS, per_version};
use crate::span::{Slice, Span};

/// So many of a row's cells are looked up by their headings.
const MAX_COLUMNS: usize = 64;

/// A paragraph that landed directly above `---` has become a heading, or one block has become two.
pub(super) fn changed_kind(case: &Case) -> Option<Fault> {
    let Case { nodes, node, blocks, .. } = *case;
    let (own, kind) = (nodes.get(node).blocks, case.result.version.block(blocks.start).kind);
    let is_cut_alike =
        blocks.len() <= own[OURS].len().max(own[THEIRS].len()) || own.iter().any(|blocks| blocks.len() > 1);
    let is_same = || is_cut_alike && case.holders.iter().any(|&side| nodes.block(node, side).kind == kind);
    (case.has_sure_start(node) && !is_same())
        .then(|| if case.is_mixed { case.fault(&[], CONTENT) } else { case.fault(&[case.above], PLACE) })
}

/// A row has three cells under a head of four, or under "Price" something else than the sides agree on.
pub(super) fn misfit_row(case: &Case) -> Option<Fault> {
    let (Case { nodes, node, blocks, .. }, result) = (*case, &case.result.version);
    let row = Row::of(result, blocks.start)?;
    let own = |&side: &MergeSide| Row::of(nodes.version(side), nodes.blocks(node, side).start);
    let rows: Vec<_> = case.holders.iter().filter_map(own).gather();
    let is_ragged = |row: &Row| row.cells.len() != row.headings.len();
    let is_true = |&heading: &&str| {
        let mut values = rows.iter().map(|row| row.under(heading));
        let first = values.next().flatten();
        first.is_none() || first == row.under(heading) || values.any(|other| other != first)
    };
    let fits = rows.iter().any(is_ragged)
        || (!is_ragged(&row)
            && (result.block(blocks.start).kind != BlockKind::Row
                || row.headings.iter().take(MAX_COLUMNS).all(is_true)));
    (!fits).then(|| case.fault(&[case.parent()], CONTENT))
}

/// The words of a row's cells, and of its head's.
struct Row<'a> {
    cells: Vec<&'a str>,
    headings: Vec<&'a str>,
}

impl<'a> Row<'a> {
    fn of(version: &'a Version, block: usize) -> Option<Self> {
        Some(Self { headings: version.values(version.head(block)?), cells: version.values(block) })
    }

    fn under(&self, heading: &str) -> Option<&'a str> {
        self.cells.get(self.headings.iter().position(|&own| own == heading)?).copied()
    }
}

/// One side joined (a) and (b), and the result has the label (b) again.
pub(super) fn undone_join(case: &Case) -> Option<Fault> {
    let (Case { nodes, node, blocks, .. }, result) = (*case, &case.result.version);
    case.is_mixed.then_some(())?;
    let labels = |version: &Version, blocks: Span| {
        version.doc.blocks.slice(blocks.range()).iter().filter(|block| block.label.is_some()).count()
    };
    let [ours, theirs, base] = per_version(|own| labels(nodes.version(own), nodes.blocks(node, own)));
    let is_undone = base > 1 && ours.max(theirs) <= base && labels(result, blocks) > ours.min(theirs);
    (is_undone && !case.hunks.iter().any(Hunk::is_conflict)).then(|| case.fault(&[], CONTENT))
}

/// Two edits that are each sound add up to `**a [b** c](d)`, or lose a word.
pub(super) fn garbled(case: &Case) -> Option<Fault> {
    let is_settled_otherwise =
        |hunk: &Hunk| hunk.is_numbering || matches!(hunk.outcome, Outcome::Conflict(_) | Outcome::Overruling(_));
    let is_summed = || !case.is_rearranged && !case.hunks.iter().any(is_settled_otherwise);
    (case.is_mixed && (!has_sound_markup(case) || (is_summed() && !has_both_sides_words(case))))
        .then(|| case.fault(&[], CONTENT))
}

/// No pair of delimiters crosses another, and there are no more pairs, or marks without a partner, than the sides wrote.
fn has_sound_markup(case: &Case) -> bool {
    let (Case { nodes, node, blocks, .. }, result) = (*case, &case.result.version);
    let flaws = |version: &Version, blocks: Span| {
        let (mut count, mut all_pairs) = (0, 0);
        for block in version.doc.blocks.slice(blocks.range()).iter().filter(|block| block.kind != BlockKind::Code) {
            let marks = |span: Span| version.text()[span].bytes().filter(|byte| b"*`<[]".contains(byte)).count();
            let (mut open, mut paired) = (Vec::<Span>::new(), 0);
            for pair in pairs(&version.doc, block) {
                while open.pop_if(|closing| closing.start < pair.opening.start).is_some() {}
                count += usize::from(open.last().is_some_and(|closing| closing.start < pair.closing.start));
                open.push(pair.closing);
                all_pairs += 1;
                paired += marks(pair.opening) + marks(pair.closing);
            }
            count += marks(block.body()).saturating_sub(paired);
        }
        [count, all_pairs]
    };
    let [ours, theirs, base] = per_version(|own| flaws(nodes.version(own), nodes.blocks(node, own)));
    let result = flaws(result, blocks);
    (0..2).all(|at| result[at] <= ours[at].max(theirs[at]).max((ours[at] + theirs[at]).saturating_sub(base[at])))
}

/// Each word is there as often as the two sides' changes make it, of which any number may be the same changes.
fn has_both_sides_words(case: &Case) -> bool {
    let (Case { nodes, node, blocks, .. }, result) = (*case, &case.result.version);
    if nodes.get(node).blocks.iter().any(|blocks| blocks.len() != 1) || blocks.len() != 1 {
        return true;
    }
    let words = [nodes.words(node, OURS), nodes.words(node, THEIRS), nodes.words(node, BASE), result.words(blocks)];
    let mut rests = words.each_ref().map(Vec::as_slice);
    while let Some(&word) = rests.iter().filter_map(|rest| rest.first()).min() {
        let mut counts = [0; 4];
        for (count, rest) in counts.iter_mut().zip(&mut rests) {
            while rest.first() == Some(&word) {
                (*count, *rest) = (*count + 1, rest.slice(1..));
            }
        }
        let [ours, theirs, base, result] = counts;
        let sum: isize = ours + theirs - base;
        let is_undone = ours != theirs && result == base && (ours == base || theirs == base);
        if is_undone || !(sum.min(ours.min(theirs))..=sum.max(ours.max(theirs))).contains(&result) {
            return false;
        }
    }
    true
}
