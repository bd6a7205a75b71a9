//! Whose line breaks a block keeps, where both sides changed it.

use crate::compare::MatchKind;
use crate::document::quote_level;
use crate::merge::blocks::identity::Nodes;
use crate::merge::blocks::version::Version;
use crate::merge::hunk::breaks;
use crate::merge::sides::{BASE, MergeSide, OURS, SIDES, THEIRS, VersionId, on_both, per_side, per_version};
use crate::merge::words::{Edit, SideDiff};
use crate::span::{Slice, Span};
use crate::text::{has_line_end, lines};

/// Fewer blocks, or fewer than one in eight, may have been re-wrapped by the way.
const MIN_REWRAPPED: usize = 4;

/// In bytes. Nobody wraps prose more narrowly.
const SHORTEST_WRAP: usize = 52;

pub(super) struct Wrapping {
    /// The side that re-wrapped more of the document. Two wrappings of one block make nonsense together, and the other
    /// side's just follows from its edits.
    wrapper: Option<MergeSide>,
    /// It re-wrapped so much that it has chosen a layout, which also holds for blocks that happened to fit it.
    is_laid_out_anew: bool,
}

impl Wrapping {
    pub fn of(nodes: &Nodes) -> Self {
        let [ours, theirs] = per_side(|side| {
            let unchanged = nodes.comparisons[side]
                .matches
                .iter()
                .filter(|found| found.kind == MatchKind::Unchanged && found.is_paired());
            let body =
                |version: VersionId, block: usize| &nodes.text(version)[nodes.version(version).block(block).body()];
            unchanged.filter(|found| body(BASE, found.old.start) != body(side.into(), found.new.start)).count()
        });
        Self {
            wrapper: (ours != theirs).then_some(if theirs > ours { THEIRS } else { OURS }),
            is_laid_out_anew: ours.abs_diff(theirs) >= MIN_REWRAPPED.max(nodes.all.len() / 8),
        }
    }

    /// Drops one side's edits of white space. None if words would end up in a comment or struck through, or a line of them
    /// outside a quotation or with its mark.
    pub fn keep_one(&self, nodes: &Nodes, node: usize, sides: &mut [SideDiff; 2]) -> Option<()> {
        let quotes = per_version(|version| quote_level(nodes.text(version), nodes.block(node, version)));
        let spacings = per_side(|side| Spacing::of(&sides[side]));
        let quoter =
            SIDES.into_iter().find(|&side| quotes[side] != quotes[BASE] && quotes[side.other()] == quotes[BASE]);
        let keeper = quoter.or(self.wrapper).unwrap_or(if spacings[THEIRS] > spacings[OURS] { THEIRS } else { OURS });
        for side in SIDES {
            let (new, other) = (sides[side].texts.new, side.other());
            let clashes = |span: Span| {
                (hides_text(new, span) && !sides[other].edits.is_empty())
                    || (spacings[other].rebreaks > 0 && opens_comment(&new[span]))
                    || (quoter == Some(other) && has_line_end(&new[span]))
            };
            if sides[side].edits.iter().any(|edit| !edit.is_spacing() && clashes(edit.change.new)) {
                return None;
            }
        }
        // Lines as short as those of verse were not broken to fit a margin, so neither side's breaks may be dropped.
        let is_short = || {
            lines(&sides[OURS].texts.old[nodes.span(node, BASE, Version::body)]).all(|line| line.len() < SHORTEST_WRAP)
        };
        if on_both(|side| spacings[side].rebreaks > 0 && spacings[side].edits == sides[side].edits.len()) && is_short()
        {
            return None;
        }
        if spacings[keeper].edits > 0 || quoter.is_some() || self.is_laid_out_anew {
            sides[keeper.other()].edits.retain(|edit| !edit.is_spacing());
        }
        Some(())
    }
}

/// How much a side did to the white space of a block. The fields are in the order in which they decide who did more.
#[derive(PartialEq, PartialOrd)]
struct Spacing<'a> {
    /// Those of its edits that changed the number of line breaks.
    rebreaks: usize,
    edits: usize,
    /// Settles a tie in the same way whichever side is ours.
    text: &'a str,
}

impl<'a> Spacing<'a> {
    fn of(side: &SideDiff<'a>) -> Self {
        let mut spacing = Self { rebreaks: 0, edits: 0, text: side.texts.new };
        for Edit { change, .. } in side.edits.iter().filter(|edit| edit.is_spacing()) {
            spacing.rebreaks += usize::from(breaks(&side.texts.old[change.old]) != breaks(&side.texts.new[change.new]));
            spacing.edits += 1;
        }
        spacing
    }
}

/// Whether an edit comments out or strikes through words that were there: `% `, `<!--` or `~~`, but not the `% ` of "5 % more".
fn hides_text(text: &str, edit: Span) -> bool {
    let follows_figure = text.as_bytes().slice(..edit.start).trim_ascii_end().last().is_some_and(u8::is_ascii_digit);
    let edit = &text[edit];
    (edit.starts_with("% ") && !follows_figure) || edit.contains("<!--") || edit.contains("~~")
}

/// Whether there is a `%` of LaTeX anywhere in an edit, but not "5%", "5 %" or `\%`. It takes the rest of its line, so it
/// matters where the other side ends that.
fn opens_comment(edit: &str) -> bool {
    let bytes = edit.as_bytes();
    (0..bytes.len()).any(|at| {
        bytes[at] == b'%' && !matches!(bytes.slice(..at), [.., b'0'..=b'9' | b'\\' | b'%'] | [.., b'0'..=b'9', b' '])
    })
}
