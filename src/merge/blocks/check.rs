//! The check of a result. It reads the text that was written: each side's changes must be found in it, on the same blocks,
//! and nothing else. Of the merging it asks only which blocks have a conflict, a new reference or words from elsewhere.
//! Their words, and those of a split or a join, cannot be the sum of two sets of edits.
//! [`keys`](super::keys) and [`rare_words`](super::rare_words) check across blocks.

use super::content::Contents;
use super::disputes::{CONTENT, Disputes, Fault, PLACE};
use super::identity::Nodes;
use super::reading::Reading;
use super::version::Version;
use crate::compare::Match;
use crate::document::{Block, BlockKind, Format, pairs, quote_level};
use crate::lists::Gather;
use crate::merge::draft::Draft;
use crate::merge::hunk::{Hunk, Outcome};
use crate::merge::likeness::points_back;
use crate::merge::sides::{
    BASE, MergeSide, OURS, SIDES, THEIRS, VERSIONS, VersionId, on_both, on_either, per_side, per_version,
};
use crate::span::{Slice, Span};

/// How many blocks away a sibling is looked for.
const MAX_SIBLINGS: usize = 64;
/// So many of a row's cells are looked up by their headings.
const MAX_COLUMNS: usize = 64;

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

struct Check<'a> {
    nodes: &'a Nodes,
    result: &'a Reading,
    /// The sides that have the node being checked.
    holders: Vec<MergeSide>,
}

pub(super) fn faults(
    nodes: &Nodes,
    contents: &Contents,
    disputes: &Disputes,
    result: &Reading,
    draft: &Draft,
) -> Vec<Fault> {
    let (mut faults, mut positions) = (Vec::new(), vec![None; nodes.all.len()]);
    draft.nodes.iter().enumerate().for_each(|(position, &(_, node))| positions[node] = Some(position));
    let mut check = Check { nodes, result, holders: Vec::new() };
    // If a side only changed words, the blocks stand as the other has them, whatever a reader of plain text now guesses.
    let is_rebuilt = on_both(|side| {
        let is_reframed = |found: &Match| found.is_reframed(&nodes.version(side).doc);
        nodes.all.iter().any(|node| !node.stays(side) && (node.is_in(side) || node.is_in(BASE)))
            || nodes.comparisons[side].matches.iter().any(|found| {
                found.is_paired()
                    && is_reframed(found)
                    && nodes.block(nodes.at(BASE, found.old.start), BASE).kind
                        == nodes.version(side).block(found.new.start).kind
            })
    });
    let mut above = None;
    for &(span, node) in &draft.nodes {
        check.holders = SIDES.into_iter().filter(|&side| nodes.is_in(node, side)).gather();
        let with = |others: &[Option<usize>]| others.iter().flatten().copied().chain([node]).gather();
        let hunks = &contents.hunks[node];
        let is_mixed = hunks.len() > 1 && !disputes.flags[CONTENT][node];
        match result.blocks[node] {
            None if !span.is_empty() && check.has_sure_start(node) => faults.push(Fault::new(with(&[above]), PLACE)),
            None => {}
            Some(blocks) if !check.is_same_kind(node, blocks) => {
                faults.push(Fault::new(with(&[above.filter(|_| !is_mixed)]), if is_mixed { CONTENT } else { PLACE }))
            }
            Some(blocks) if !check.fits_its_head(node, blocks.start) => {
                faults.push(Fault::new(with(&[check.parent(blocks.start)]), CONTENT))
            }
            Some(blocks)
                if (is_rebuilt || check.has_sure_depth(node))
                    && !check.keeps_parent(node, blocks.start, &positions) =>
            {
                faults.push(Fault::new(
                    with(&[check.parent(blocks.start), nodes.parent(node, check.holders[0]), above]),
                    PLACE,
                ));
            }
            Some(blocks) if check.holders.iter().all(|&side| check.is_cut_adrift(node, blocks.start, side)) => {
                faults.push(Fault::new(with(&[nodes.beside(node, check.holders[0], false)]), PLACE));
            }
            Some(blocks) if check.points_at_another(node, above) || check.is_out_of_step(node, blocks.start) => {
                faults.push(Fault::new(with(&[nodes.beside(node, check.holders[0], false)]), PLACE));
            }
            Some(blocks) if check.has_fallen_out(node, blocks.start) => {
                faults.push(Fault::new(with(&[check.parent(blocks.start), above]), CONTENT));
            }
            Some(blocks) if check.has_odd_ending_above(node, blocks.start) => {
                faults.push(Fault::new(with(&[above]), PLACE));
            }
            Some(blocks) if check.has_lost_its_body(node, blocks) => {
                let bodies = per_side(|side| nodes.beside(node, side, true));
                faults.push(Fault::new(with(&bodies), PLACE));
            }
            Some(blocks) if is_mixed && check.undoes_join(node, blocks) && !hunks.iter().any(Hunk::is_conflict) => {
                faults.push(Fault::new(with(&[]), CONTENT));
            }
            Some(blocks) if is_mixed => {
                let is_summed = !contents.is_rearranged[node]
                    && !hunks.iter().any(|hunk: &Hunk| {
                        hunk.is_numbering || matches!(hunk.outcome, Outcome::Conflict(_) | Outcome::Overruling(_))
                    });
                if !check.has_sound_markup(node, blocks) || (is_summed && !check.has_both_sides_words(node, blocks)) {
                    faults.push(Fault::new(with(&[]), CONTENT));
                }
            }
            Some(_) => {}
        }
        for side in check.holders.iter().copied() {
            let next = nodes
                .beside(node, side, true)
                .filter(|&next| positions[next].is_some_and(|at| Some(at) < positions[node]));
            if next.is_some_and(|next| {
                !check.was_reversed([node, next], side.other()) && disputes.group(node) != disputes.group(next)
            }) {
                faults.push(Fault::new(with(&[next]), PLACE));
            }
        }
        above = Some(node);
    }
    faults
}

impl Check<'_> {
    /// In plain text, where a paragraph starts is a guess that the rest of the text can sway.
    fn has_sure_start(&self, node: usize) -> bool {
        let is_markdown = |version: &Version| version.doc.format == Format::Markdown;
        (self.nodes.versions.iter().all(is_markdown) && is_markdown(&self.result.version))
            || self.holders.iter().all(|&side| self.nodes.block(node, side).kind == BlockKind::Row)
    }

    /// The same for what it is under. A bullet leaves no doubt of that.
    fn has_sure_depth(&self, node: usize) -> bool {
        let has_bullet = |&side: &MergeSide| {
            matches!(self.nodes.block(node, side), Block { kind: BlockKind::Item, label: None, .. })
        };
        self.has_sure_start(node) || self.holders.iter().all(has_bullet)
    }

    fn is_same_kind(&self, node: usize, blocks: Span) -> bool {
        let own = self.nodes.get(node).blocks;
        let is_cut_alike =
            blocks.len() <= own[OURS].len().max(own[THEIRS].len()) || own.iter().any(|blocks| blocks.len() > 1);
        let kind = self.result.version.block(blocks.start).kind;
        !self.has_sure_start(node)
            || (is_cut_alike && self.holders.iter().any(|&side| self.nodes.block(node, side).kind == kind))
    }

    /// Whether a line that was added to a group of lines, such as an address, now has a blank line above it.
    fn is_cut_adrift(&self, node: usize, block: usize, side: MergeSide) -> bool {
        let (own, version) = (self.nodes.get(node), self.nodes.version(side));
        let is_line = self.nodes.block(node, side).label.is_none()
            && matches!(self.nodes.block(node, side).kind, BlockKind::Paragraph | BlockKind::Code);
        let has_groups = || (1..version.parents.len()).any(|block| !version.is_tight(block));
        !own.is_in(BASE)
            && is_line
            && version.is_tight(own.blocks[side].start)
            && !self.result.version.is_tight(block)
            && has_groups()
    }

    /// Whether a new paragraph goes on from one that is no longer `above` it.
    fn points_at_another(&self, node: usize, above: Option<usize>) -> bool {
        let &[side] = &self.holders[..] else { return false };
        let block = self.nodes.block(node, side);
        !self.nodes.is_in(node, BASE)
            && block.kind == BlockKind::Paragraph
            && self.nodes.beside(node, side, false) != above
            && points_back(&self.nodes.text(side)[block.body()])
    }

    /// Whether a new block no longer stands as it did to the one that it was written after: later, and further in, level or
    /// further out. An `else:` is no use once the line above has left the `if`.
    fn is_out_of_step(&self, node: usize, block: usize) -> bool {
        let (nodes, result) = (self.nodes, &self.result.version);
        let &[side] = &self.holders[..] else { return false };
        let is_alike = |&lead: &usize| nodes.block(lead, side).kind == nodes.block(node, side).kind;
        let lead = nodes.beside(node, side, false).filter(is_alike).filter(|_| !nodes.is_in(node, BASE));
        lead.filter(|&lead| !nodes.is_moved(lead, side.other()))
            .and_then(|lead| Some((lead, self.result.blocks[lead]?.start)))
            .is_some_and(|(lead, above)| {
                above > block
                    || result.indent(block).cmp(&result.indent(above))
                        != nodes.indent(node, side).cmp(&nodes.indent(lead, side))
            })
    }

    /// Whether Markdown no longer has a block in the list or the quotation that it was in, since the other side quoted the
    /// list, or gave its parent a wider marker: `10.` needs four spaces under it.
    fn has_fallen_out(&self, node: usize, block: usize) -> bool {
        let is_in = |version: &Version, block: usize| {
            let (blocks, text) = (&version.doc.blocks, version.text());
            let is_list_item = |&parent: &usize| {
                matches!(text.as_bytes()[blocks[parent].span.start], b'-' | b'*' | b'+' | b'0'..=b'9')
            };
            let parent = version.parent(block).filter(is_list_item);
            let marker = |parent: usize| blocks[parent].label.as_ref().map_or(1, String::len);
            let is_quoted_alike = || quote_level(text, &blocks[block]) == quote_level(text, &blocks[block - 1]);
            [
                parent.is_none_or(|parent| version.indent(block) > version.indent(parent) + marker(parent)),
                !version.is_tight(block) || is_quoted_alike() || version.indent(block) < version.indent(block - 1),
            ]
        };
        let result = &self.result.version;
        let has_fallen = |way: usize| {
            let was_in = |&side: &MergeSide| is_in(self.nodes.version(side), self.nodes.blocks(node, side).start)[way];
            !is_in(result, block)[way] && self.holders.iter().all(was_in)
        };
        self.has_sure_depth(node) && (0..2).any(has_fallen)
    }

    /// Whether the line of code above ends in a comma, a semicolon or neither where no side has that, as JSON and SQL mind.
    fn has_odd_ending_above(&self, node: usize, block: usize) -> bool {
        let last_mark = |version: &Version, block: usize| {
            let above = version.doc.blocks.slice(..block).last().filter(|above| above.kind == BlockKind::Code)?;
            version.text()[above.span]
                .bytes()
                .last()
                .filter(|last| !b"{[(".contains(last))
                .map(|last| if b",;".contains(&last) { last } else { b' ' })
        };
        last_mark(&self.result.version, block).is_some_and(|mark| {
            self.holders.iter().all(|&side| {
                last_mark(self.nodes.version(side), self.nodes.blocks(node, side).start).is_some_and(|own| own != mark)
            })
        })
    }

    /// Whether the sides between them deleted all that was under an `if a:` or a "Banned:".
    fn has_lost_its_body(&self, node: usize, blocks: Span) -> bool {
        let has_body = |version: &Version, blocks: Span| version.parents.get(blocks.end) == Some(&Some(blocks.end - 1));
        let result = &self.result.version;
        self.holders.len() == 2
            && result.text()[result.body(blocks)].ends_with(':')
            && !has_body(result, blocks)
            && on_both(|side| has_body(self.nodes.version(side), self.nodes.blocks(node, side)))
    }

    /// Whether it has a label that a side took away by joining blocks.
    fn undoes_join(&self, node: usize, blocks: Span) -> bool {
        let labels = |version: &Version, blocks: Span| {
            version.doc.blocks.slice(blocks.range()).iter().filter(|block| block.label.is_some()).count()
        };
        let [ours, theirs, base] = per_version(|own| labels(self.nodes.version(own), self.nodes.blocks(node, own)));
        base > 1 && ours.max(theirs) <= base && labels(&self.result.version, blocks) > ours.min(theirs)
    }

    /// Whether a row is as wide as its head, and has under each heading what the sides agree that it has there.
    fn fits_its_head(&self, node: usize, block: usize) -> bool {
        let Some(row) = Row::of(&self.result.version, block) else { return true };
        let own = |&side: &MergeSide| Row::of(self.nodes.version(side), self.nodes.blocks(node, side).start);
        let rows: Vec<_> = self.holders.iter().filter_map(own).gather();
        let is_ragged = |row: &Row| row.cells.len() != row.headings.len();
        let is_true = |&heading: &&str| {
            let mut values = rows.iter().map(|row| row.under(heading));
            let first = values.next().flatten();
            first.is_none() || first == row.under(heading) || values.any(|other| other != first)
        };
        rows.iter().any(is_ragged)
            || (!is_ragged(&row)
                && (self.result.version.block(block).kind != BlockKind::Row
                    || row.headings.iter().take(MAX_COLUMNS).all(is_true)))
    }

    fn parent(&self, block: usize) -> Option<usize> {
        self.result.nodes[self.result.version.parent(block)?]
    }

    /// It is under what the side that changed that has it under. Among headings it may also have gone along with a sibling,
    /// since a new heading takes all that follows it. But what was added at the very end of "Fixed" is no "Known issue",
    /// and an entry that was added to "Unreleased" is in no release.
    fn keeps_parent(&self, node: usize, block: usize, positions: &[Option<usize>]) -> bool {
        let (nodes, parent) = (self.nodes, self.parent(block));
        let is_in_all = nodes.is_in_both(node) && nodes.is_in(node, BASE);
        let in_a_side = |node: usize, test: &dyn Fn(&Version, usize) -> bool| {
            let own = nodes.get(node);
            on_either(|side| own.is_in(side) && test(nodes.version(side), own.blocks[side].start))
        };
        let is_heading = |above: Option<usize>| {
            above
                .is_none_or(|above| in_a_side(above, &|version, block| version.block(block).kind == BlockKind::Heading))
        };
        // Whoever adds at the end of a section does not mean the one that the other side has started there.
        let is_captured = !nodes.is_in(node, BASE) && parent >= Some(nodes.in_base) && is_heading(parent);
        let is_guessed = |node: usize| {
            !self.has_sure_start(node)
                && !is_captured
                && in_a_side(node, &|version, block| {
                    let Block { label, kind, .. } = version.block(block);
                    label.is_none()
                        && matches!(kind, BlockKind::Heading | BlockKind::Paragraph)
                        && !version.is_lead_in(block)
                        && !version.is_marked_as_title(block)
                })
        };
        self.holders.iter().any(|&side| {
            let own = nodes.parent(node, side);
            let is_followed = |is_after| {
                let mut others = std::iter::successors(nodes.beside(node, side, is_after), |&next| {
                    nodes.beside(next, side, is_after)
                });
                let sibling = others
                    .by_ref()
                    .take(MAX_SIBLINGS)
                    .find(|&next| Some(next) == own || (nodes.parent(next, side) == own && nodes.is_in_both(next)));
                let sibling = sibling.filter(|&next| {
                    Some(next) != own && positions[next].is_some() && nodes.parent(next, side.other()) == parent
                });
                let is_taken_over = nodes.is_in(node, BASE)
                    || (is_after
                        && parent >= Some(nodes.in_base)
                        && !nodes.version(side).is_entry(nodes.blocks(node, side).start))
                    || own.is_none_or(|own| !nodes.is_in(own, side.other()));
                sibling.is_some() && parent != sibling && is_taken_over
            };
            let other = is_in_all.then(|| nodes.parent(node, side.other()));
            let is_overruled = other.is_some_and(|other| other != own && other != nodes.parent(node, BASE));
            if own.into_iter().chain(parent).any(is_guessed) {
                true
            } else if [own, parent, other.flatten()].into_iter().all(is_heading) {
                !(is_overruled && nodes.is_moved(node, side.other()))
                    && (own == parent || is_followed(false) || is_followed(true))
            } else {
                own == parent && !is_overruled
            }
        })
    }

    /// Whether `side` put two nodes the other way round, or one of them is new and so had no order to keep.
    fn was_reversed(&self, pair: [usize; 2], side: MergeSide) -> bool {
        let [first, second] = pair.map(|node| self.nodes.get(node));
        let is_before = |version: VersionId| first.blocks[version].start < second.blocks[version].start;
        !VERSIONS.iter().all(|&version| first.is_in(version) && second.is_in(version))
            || (is_before(BASE) && !is_before(side.into()))
    }

    /// No pair of delimiters crosses another, and there are no more pairs, or marks without a partner, than the sides wrote.
    fn has_sound_markup(&self, node: usize, blocks: Span) -> bool {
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
        let [ours, theirs, base] = per_version(|own| flaws(self.nodes.version(own), self.nodes.blocks(node, own)));
        let result = flaws(&self.result.version, blocks);
        (0..2).all(|at| result[at] <= ours[at].max(theirs[at]).max((ours[at] + theirs[at]).saturating_sub(base[at])))
    }

    /// Each word is there as often as the two sides' changes make it, of which any number may be the same changes.
    fn has_both_sides_words(&self, node: usize, blocks: Span) -> bool {
        if self.nodes.get(node).blocks.iter().any(|blocks| blocks.len() != 1) || blocks.len() != 1 {
            return true;
        }
        let words = [
            self.nodes.words(node, OURS),
            self.nodes.words(node, THEIRS),
            self.nodes.words(node, BASE),
            self.result.version.words(blocks),
        ];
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
}
