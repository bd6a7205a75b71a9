//! Putting a result's numbers right. When each side inserts a clause before 7, both call it 8, and it is 9. A reference
//! goes on naming the clause that its writer meant.

use super::disputes::{CONTENT, Fault};
use super::identity::Nodes;
use super::ids;
use super::labels;
use super::notes;
use super::reading::Reading;
use super::stale;
use crate::compare::{Cited, Edit, MoveLevel, ReferenceStatus, cited};
use crate::document::references::{Finder, Outline, Resolution};
use crate::document::{BlockKind, Doc};
use crate::lists::{Gather, PushAll};
use crate::merge::draft::{Draft, Piece};
use crate::merge::prose::ends_sentence;
use crate::merge::sides::{BASE, MergeSide, SIDES, VERSIONS, on_either, per_side};
use crate::sort::Order;
use crate::span::{Change, NEW, OLD, Slice, Span, overlapping};

/// So many blocks of a cited clause are looked at, and so many edits in each.
const MAX_LOOKED_AT: usize = 64;

/// A side's reference that may need another number: one that it wrote, or that either side had to renumber.
struct Claim {
    span: Span,
    /// The side's block that it names, and how many of its parts lead there.
    target: usize,
    parts: usize,
    /// Otherwise it may point into another document, for all that its number fits a clause.
    is_sure: bool,
    /// The side wrote it, and not just to follow a new label.
    is_new: bool,
}

pub(super) struct Numbers {
    /// By side, the references and calls of notes that it changed only to follow their targets: in the base's order, and in its own.
    pub followed: [[Vec<Change>; 2]; 2],
    /// By side, in order.
    claims: [Vec<Claim>; 2],
    is_disturbed: bool,
}

impl Numbers {
    pub fn new(nodes: &Nodes) -> Self {
        let docs = nodes.versions.each_ref().map(|version| &version.doc);
        let disturbs = |side: MergeSide| {
            nodes.comparisons[side].matches.iter().any(|found| found.disturbs_labels(docs[BASE], docs[side]))
        };
        let mut numbers =
            Self { followed: Default::default(), claims: Default::default(), is_disturbed: on_either(disturbs) };
        let has_labels = docs.iter().any(|doc| doc.blocks.iter().any(|block| block.label.is_some()));
        let citations =
            per_side(
                |side| if has_labels { cited(docs[BASE], docs[side], &nodes.comparisons[side]) } else { Vec::new() },
            );
        let status = |side: MergeSide, span: Span| {
            let references = &nodes.comparisons[side].references;
            references
                .binary_search_by_key(&span, |reference| reference.span)
                .ok()
                .map(|index| references[index].status)
        };
        // A bit for each word, such as "Article", by which the base cites its own clauses.
        let mut usual = 0;
        for side in SIDES {
            let calls = notes::renumberings(nodes, side);
            numbers.followed[side] = [calls.clone(), calls];
            for pair in &citations[side] {
                let [Some(old), new] = pair else { continue };
                usual |= old.target.block().map_or(0, |_| old.citation.word_bit());
                let new = new
                    .as_ref()
                    .map(|new| new.citation.span)
                    .filter(|&new| status(side, new) == Some(ReferenceStatus::Followed));
                numbers.followed[side]
                    .iter_mut()
                    .for_each(|list| list.push_all(new.map(|new| Change { old: old.citation.span, new })));
            }
            [OLD, NEW].into_iter().for_each(|end| numbers.followed[side][end].order_by(|change| change.on(end)));
        }
        for side in SIDES {
            let outline = Outline::new(docs[side]);
            for [old, new] in &citations[side] {
                let Some(Cited { citation, target: Resolution::Block { block, parts } }) = new else { continue };
                let was_followed = |old: &Cited| {
                    on_either(|side| {
                        numbers.followed[side][OLD].binary_search_by_key(&old.citation.span, |own| own.old).is_ok()
                    })
                };
                let is_followed = old.as_ref().is_some_and(was_followed);
                let is_written = old.as_ref().is_none_or(|old| old.citation.key() != citation.key());
                let was_left =
                    matches!(status(side, citation.span), Some(ReferenceStatus::Stale | ReferenceStatus::Dangling));
                if (is_followed || is_written) && !was_left {
                    let is_sure = is_followed
                        || (citation.is_surely_of(&docs[side].text, docs[side].block(*block), usual)
                            && !is_quoted(docs[side], citation.phrase)
                            && !outline.has_namesake(
                                citation,
                                *block,
                                docs[side].blocks.partition_point(|own| own.span.end < citation.span.end),
                            ));
                    numbers.claims[side].push(Claim {
                        span: citation.span,
                        target: *block,
                        parts: *parts,
                        is_sure,
                        is_new: !is_followed,
                    });
                }
            }
            numbers.claims[side].order_by(|claim| claim.span);
        }
        numbers
    }

    /// The side's blocks that it wrote new references to.
    pub fn newly_cited(&self, side: MergeSide) -> impl Iterator<Item = usize> {
        self.claims[side].iter().filter(|claim| claim.is_new).map(|claim| claim.target)
    }

    /// What to write in the draft in place of what. `reading` is given the new labels.
    pub fn count(
        &self,
        nodes: &Nodes,
        reading: &mut Reading,
        draft: &mut Draft,
        faults: &mut Vec<Fault>,
    ) -> Vec<(Span, String)> {
        let mut rewrites = Vec::new();
        if self.is_disturbed {
            let doubtful;
            (rewrites, doubtful) = labels::corrections(nodes, reading, draft);
            if let Some(node) = doubtful {
                draft.review.push_all(draft.nodes.iter().find(|&&(_, own)| own == node).map(|&(span, _)| span));
                faults.push(Fault::new(labels::disturbers(nodes, node), CONTENT));
            }
        }
        // By version and block, where it is now.
        let mut places = nodes.of.each_ref().map(|blocks| vec![None; blocks.len()]);
        for (block, origins) in reading.origins.iter().enumerate() {
            VERSIONS
                .into_iter()
                .for_each(|own| origins[own].into_iter().for_each(|origin| places[own][origin] = Some(block)));
        }
        if self.claims.iter().any(|claims| !claims.is_empty()) {
            self.references(nodes, reading, &places, draft, &mut rewrites, faults);
        }
        let is_followed = |side: MergeSide, span| {
            overlapping(&self.claims[side], span, |claim| claim.span).iter().any(|claim| claim.is_sure)
        };
        stale::list(nodes, &reading.version, &places, &is_followed, draft);
        ids::list_uncounted(nodes, &reading.version.doc, &places, draft);
        notes::follow(nodes, &reading.version.doc, &places, draft, &mut rewrites, faults);
        rewrites
    }

    fn references(
        &self,
        nodes: &Nodes,
        reading: &Reading,
        places: &[Vec<Option<usize>>; 3],
        draft: &mut Draft,
        rewrites: &mut Vec<(Span, String)>,
        faults: &mut Vec<Fault>,
    ) {
        let doc = &reading.version.doc;
        let (outline, finder) = (Outline::new(doc), Finder::new(&doc.text));
        for (index, block) in doc.blocks.iter().enumerate().filter(|(_, block)| block.kind != BlockKind::Code) {
            let (mut last_target, mut last_claimed, mut sure_list) = (None, 0, None);
            for citation in finder.find(block.body()) {
                let mut claims = Vec::new();
                for piece in overlapping(&draft.pieces, citation.span, Piece::span) {
                    let Some(side) = piece.version.side() else { continue };
                    let part = citation.span.within(piece.span());
                    let source = Span::new(part.start - piece.at, part.end - piece.at).shifted(piece.source.start);
                    claims.push_all(
                        overlapping(&self.claims[side], source, |claim| claim.span).iter().map(|claim| (side, claim)),
                    );
                }
                let Some(&(side, claim)) = claims.first() else { continue };
                let is_agreed = claims.iter().all(|&(own, its)| places[own][its.target] == places[side][claim.target]);
                let target = places[side][claim.target].filter(|_| is_agreed);
                // The ends of a range may have changed places.
                let target = target.filter(|&target| !citation.ends_range || last_target <= Some(target));
                // Or it has gained or lost a clause.
                let width = target.zip(last_target).map(|(end, start)| end.wrapping_sub(start));
                let is_resized = width.is_some_and(|width| width != claim.target.wrapping_sub(last_claimed));
                // Of a clause that the other side split, either part may be meant.
                let named = nodes.at(side, claim.target);
                let is_split = nodes.blocks(named, side.other()).len() > nodes.blocks(named, side).len();
                let has_lost_a_part = claim.is_new
                    && nodes.is_in(named, BASE)
                    && has_lost_a_part(nodes, named, side.other(), citation.points_inside(claim.parts));
                if (citation.ends_range && is_resized) || is_split || has_lost_a_part {
                    draft.review.push(citation.phrase);
                }
                (last_target, last_claimed) = (target, claim.target);
                // "Sections 2 and 3" are of one document.
                let is_sure = sure_list == Some(citation.phrase)
                    || (claims.iter().all(|(_, claim)| claim.is_sure) && !citation.is_foreign());
                sure_list = is_sure.then_some(citation.phrase);
                if target.is_some() && outline.resolve(&citation, index).block() == target {
                    continue;
                }
                match target.filter(|_| is_sure).and_then(|target| outline.name(target, &citation, claim.parts, index))
                {
                    Some(name) => rewrites.push_all((name != doc.text[citation.span]).then_some((citation.span, name))),
                    None => {
                        draft.review.push(citation.phrase);
                        let targets = claims.iter().map(|&(own, its)| nodes.at(own, its.target));
                        faults.push_all(
                            is_sure.then(|| Fault::new(targets.chain(reading.nodes[index]).gather(), CONTENT)),
                        );
                    }
                }
            }
        }
    }
}

/// `seq --step 2` and the message "Step 2 failed" are someone else's words. `See "Section 2"` is not.
fn is_quoted(doc: &Doc, phrase: Span) -> bool {
    let is_opened = doc.text.slice(..phrase.start).ends_with(['"', '“']);
    let is_closed = doc.text.slice(phrase.end..).trim_start_matches(['.', ',']).starts_with(['"', '”']);
    doc.is_in_code(phrase.start + 1) || (is_opened && !is_closed)
}

/// Whether what a new reference means in a clause may be elsewhere, once `side` has taken a sentence or a block out of that. If the
/// reference `points_inside`, as "1(b)" may, any sentence or bracket that came or went can have put its count out.
fn has_lost_a_part(nodes: &Nodes, clause: usize, side: MergeSide, points_inside: bool) -> bool {
    let (base, first) = (nodes.version(BASE), nodes.blocks(clause, BASE));
    let is_inside = |&block: &usize| base.parent(block) >= Some(first.start);
    let has_left = |block: usize| {
        let node = nodes.at(BASE, block);
        node != clause
            && nodes.is_in(node, side)
            && nodes.parent(node, BASE) == Some(clause)
            && nodes.parent(node, side) != Some(clause)
    };
    let has_sentence = |words: &str| ends_sentence(words) || words.contains(". ");
    let takes_a_part = |edit: &Edit| {
        let versions @ [old, new] = [&base.text()[edit.change.old], &nodes.text(side)[edit.change.new]];
        (has_sentence(old) && new.is_empty())
            || (points_inside && versions.iter().any(|words| has_sentence(words) || words.contains(['(', ')'])))
    };
    let sentences = nodes.comparisons[side].moves.iter().filter(|moved| moved.level == MoveLevel::Sentence);
    first.range().chain((first.end..base.parents.len()).take_while(is_inside)).take(MAX_LOOKED_AT).any(|block| {
        has_left(block)
            || nodes.match_of(side, block).changes.iter().take(MAX_LOOKED_AT).any(takes_a_part)
            || sentences.clone().any(|moved| base.block(block).span.contains(moved.old))
    })
}
