//! Putting a merged document's numbers right. When each side inserts a clause before 7, both call it 8, and it is 9.

mod labels;

use crate::compare::{CompareOptions, Comparison, MatchKind, ReferenceStatus, compare, reworded, successors};
use crate::document::references::{Outline, label_spans};
use crate::document::{Doc, Format, ParseFormat, ParseOptions, parse};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::Span;

/// A side, and its comparison with the base.
type Side<'a> = (&'a Doc, &'a Comparison);
type Replacements = Vec<(Span, String)>;

/// What to replace in `merged`, in order, so that its labels are in sequence and its references name what their
/// writers meant. None if that cannot be done safely.
pub(super) fn in_sequence(base: &Doc, sides: [Side; 2], merged: &str) -> Option<Replacements> {
    // A side in another format may have had the base read into other blocks.
    let old_blocks = |(_, comparison): Side| comparison.matches.iter().map(|found| found.old.len()).sum::<usize>();
    if sides.map(old_blocks) != [base.blocks.len(); 2] {
        return sides.iter().all(|(_, comparison)| comparison.summary.renumbered == 0).then(Vec::new);
    }
    let is_at_risk = match sides.map(|side| changes_numbering(base, side)) {
        [true, true] => true,
        [true, false] => may_cite(sides[1]),
        [false, true] => may_cite(sides[0]),
        [false, false] => false,
    };
    if !is_at_risk {
        return Some(Vec::new());
    }
    let is_markdown = sides.iter().any(|(doc, _)| doc.format == Format::Markdown);
    let options = ParseOptions { format: if is_markdown { ParseFormat::Markdown } else { ParseFormat::Text } };
    let read = |text: &str| {
        let doc = parse(text, &options).ok()?;
        let [ours, theirs] = sides.map(|(side, _)| compare(side, &doc, &CompareOptions::default()).ok());
        Some((doc, [ours?, theirs?]))
    };
    let (draft, onward) = read(merged)?;
    let mut replacements = labels::corrections(base, sides, &draft, &onward)?;
    if replacements.is_empty() {
        let references = references(base, sides, &draft, &onward)?;
        return Some(references.into_iter().map(|(_, span, text)| (span, text)).gather());
    }

    // References are read against the new labels, and then placed in the draft.
    let (numbered, onward) = read(&replaced(merged, &replacements))?;
    let mut blocks = draft.blocks.iter().zip(&numbered.blocks);
    if draft.blocks.len() != numbered.blocks.len() || blocks.any(|(was, is)| was.body().len() != is.body().len()) {
        return None;
    }
    for (block, span, text) in references(base, sides, &numbered, &onward)? {
        let start = span.start - numbered.blocks[block].body_start + draft.blocks[block].body_start;
        replacements.push((Span::new(start, start + span.len()), text));
    }
    replacements.order_by(|&(span, _)| span);
    Some(replacements)
}

fn changes_numbering(base: &Doc, (side, comparison): Side) -> bool {
    comparison.matches.iter().any(|found| found.disturbs_labels(base, side))
}

/// Whether there is a reference in any block that the side wrote in.
fn may_cite((side, comparison): Side) -> bool {
    let written = comparison.matches.iter().filter(|found| found.kind != MatchKind::Unchanged);
    let mut blocks = written.flat_map(|found| &side.blocks[found.new.clone()]);
    blocks.any(|block| !label_spans(&side.text, block.body()).is_empty())
}

fn replaced(text: &str, replacements: &Replacements) -> String {
    let (mut result, mut from) = (String::new(), 0);
    for (span, replacement) in replacements {
        result.extend([&text[from..span.start], replacement]);
        from = span.end;
    }
    result + &text[from..]
}

/// What the side wrote itself, in order. Each span ends no sooner than the one before it.
fn typed(side: &Doc, comparison: &Comparison) -> Vec<Span> {
    let mut spans = Vec::new();
    for found in &comparison.matches {
        spans.push_all(found.changes.iter().map(|edit| edit.change.new));
        spans.push_all(side.blocks[found.new.clone()].iter().filter(|_| found.old.is_empty()).map(|block| block.span));
    }
    spans.push_all(comparison.moves.iter().flat_map(|moved| &moved.changes).map(|edit| edit.change.new));
    spans.order_by(|&span| span);
    spans.dedup_by(|later, earlier| later.end <= earlier.end);
    spans
}

/// The references to rewrite, each with its block. Only one that a side wrote or changed can need it: the others are
/// right on both sides, or were left stale by one.
fn references(
    base: &Doc,
    sides: [Side; 2],
    merged: &Doc,
    onward: &[Comparison; 2],
) -> Option<Vec<(usize, Span, String)>> {
    let mut claims = Vec::new();
    for ((side, comparison), onward) in sides.into_iter().zip(onward) {
        let (written, typed) = (reworded(base, side, comparison), typed(side, comparison));
        for mut claim in successors(side, merged, onward) {
            if written.binary_search(&claim.was).is_ok() {
                let verdict = comparison.references.binary_search_by_key(&claim.was, |reference| reference.span);
                let status = verdict.ok().map(|index| comparison.references[index].status);
                claim.parts.take_if(|_| matches!(status, Some(ReferenceStatus::Stale | ReferenceStatus::Dangling)));
                let nearest = typed.get(typed.partition_point(|span| span.end <= claim.was.start));
                claims.push((&side.text[claim.was], nearest.is_some_and(|span| span.overlaps(claim.was)), claim));
            }
        }
    }
    claims.order_by(|(.., claim)| claim.citation.span);

    let outline = Outline::new(merged);
    let mut rewritten: Vec<(usize, Span, String)> = Vec::new();
    let mut previous = None;
    for rivals in claims.chunk_by(|(.., a), (.., b)| a.citation.span == b.citation.span) {
        let ((text, _, claim), (other_text, _, other)) = (&rivals[0], &rivals[rivals.len() - 1]);
        let Some(parts) = claim.parts.and(other.parts) else {
            // It named nothing where it was written, so it stays as it is.
            if text == other_text {
                continue;
            }
            return None;
        };
        let (citation, span) = (&claim.citation, claim.citation.span);
        let target = claim.target.filter(|_| claim.target == other.target)?;
        let range_start = previous.replace((citation.phrase, target)).filter(|_| citation.ends_range);
        if range_start.is_some_and(|(phrase, start)| phrase == citation.phrase && start > target) {
            return None;
        }
        if outline.resolve(citation, claim.block).block() != Some(target) {
            let name = outline.name(target, citation, parts, claim.block)?;
            // An edit beside an old number can make a reference to another instrument look like one to this.
            if !rivals.iter().any(|&(_, is_typed, _)| is_typed) {
                return None;
            }
            if rewritten.last().is_some_and(|(_, last, _)| last.end > span.start) {
                return None;
            }
            rewritten.push_all((name != merged.text[span]).then_some((claim.block, span, name)));
        }
    }
    Some(rewritten)
}
