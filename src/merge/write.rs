//! Writing the merged text from its regions.

use super::draft::{Draft, Renumbering, content, line_end};
use super::edits::{Side, versions};
use super::region::{OURS, Outcome, Region, THEIRS};
use super::{Conflict, Merge, MergeOptions, OnConflict, auto, markers, review};
use crate::diff::Texts;
use crate::lists::Gather;
use crate::span::{Change, Span};
use crate::text::{Splitter, is_unspaced, lines};
use std::borrow::Cow;

pub(super) fn result(
    sides: &[Side; 2],
    regions: &[Region],
    renumbering: &Renumbering,
    options: &MergeOptions,
) -> Merge {
    let writer = Writer::new(sides, regions, OURS);
    let is_conflict = |region: &Region| region.outcome == Outcome::Conflict;
    let draft = match options.on_conflict {
        OnConflict::Mark if regions.iter().any(is_conflict) => {
            let [ours, theirs] = [OURS, THEIRS].map(|side| renumbering.apply(writer.settled_for(side)));
            markers::combine(sides, regions, &ours, &theirs, &options.labels)
        }
        OnConflict::Mark | OnConflict::Ours => renumbering.apply(writer.settled_for(OURS)),
        OnConflict::Theirs => renumbering.apply(writer.settled_for(THEIRS)),
        OnConflict::Both => renumbering.apply(writer.draft(&|region| writer.both(region).into())),
        OnConflict::Auto => auto::close_up(
            renumbering.apply(writer.draft(&|region| {
                let base = writer.converted(&sides[OURS].texts.old[region.base]);
                auto::settle(&base, &writer.version(region, OURS), &writer.version(region, THEIRS)).into()
            })),
            regions,
        ),
    };
    let conflicts = regions.iter().zip(&draft.places).filter(|(region, _)| is_conflict(region));
    let conflicts = conflicts.map(|(&Region { base, versions: [ours, theirs], .. }, &merged)| Conflict {
        base,
        ours,
        theirs,
        merged,
    });
    let conflicts: Vec<_> = conflicts.gather();
    let review = review::sentences(sides[OURS].texts.old, regions, &draft, &conflicts);
    Merge { text: draft.text, conflicts, review, approximate: false }
}

pub(super) struct Writer<'a> {
    sides: &'a [Side<'a>; 2],
    regions: &'a [Region],
    /// The side whose numbers are written where they clash.
    numbers: usize,
    new_line_end: Option<&'a str>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(sides: &'a [Side<'a>; 2], regions: &'a [Region], numbers: usize) -> Self {
        Self { sides, regions, numbers, new_line_end: new_line_end(sides) }
    }

    pub(super) fn settled_for(&self, side: usize) -> Draft {
        self.draft(&|region| self.version(region, side))
    }

    fn draft(&self, settle: &dyn Fn(&Region) -> Cow<'a, str>) -> Draft {
        let mut text = String::with_capacity(self.sides[OURS].texts.new.len().max(self.sides[THEIRS].texts.new.len()));
        let places = self.regions.iter().map(|region| {
            let start = text.len();
            text.push_str(&match region.outcome {
                Outcome::Kept => self.converted(&self.sides[OURS].texts.old[region.base]),
                Outcome::Edited(side) | Outcome::Agreed(side) => self.version(region, side),
                Outcome::Clash => self.version(region, self.numbers),
                Outcome::Conflict => settle(region),
            });
            Span::new(start, text.len())
        });
        Draft { places: places.gather(), text }
    }

    fn version(&self, region: &Region, side: usize) -> Cow<'a, str> {
        self.converted(&self.sides[side].texts.new[region.versions[side]])
    }

    fn converted(&self, text: &'a str) -> Cow<'a, str> {
        match self.new_line_end {
            Some(end) => {
                lines(text).flat_map(|line| [content(line), if line_end(line).is_empty() { "" } else { end }]).collect()
            }
            None => text.into(),
        }
    }

    /// Ours and then theirs. By line, as in git, what they start or end with in common is written once.
    fn both(&self, region: &Region) -> String {
        let [ours, theirs] = [OURS, THEIRS].map(|side| self.version(region, side));
        let by_line = self.sides[OURS].by_line();
        let texts = Texts { old: &ours, new: &theirs, splitter: Splitter::GitLine };
        let Change { old, new } = if by_line { texts.narrow(texts.whole()) } else { texts.whole() };
        let (first, second) = (&ours[..old.end], &theirs[new.start..]);
        let seam = match (first.chars().next_back(), second.chars().next()) {
            (Some(last), Some(_)) if by_line && last != '\n' => markers::line_end_of(self.sides),
            (Some(last), Some(next)) if !by_line && needs_space(last) && needs_space(next) => " ",
            _ => "",
        };
        [first, seam, second].concat()
    }
}

fn needs_space(character: char) -> bool {
    !character.is_whitespace() && !is_unspaced(character)
}

/// The line end that one side converted the whole text to. The lines that the other side added get it too.
fn new_line_end<'a>(sides: &[Side<'a>; 2]) -> Option<&'a str> {
    let ends = |text| lines(text).map(line_end).filter(|end| !end.is_empty());
    let texts = versions(sides);
    let new = match texts.map(|text| ends(text).next()) {
        _ if sides[OURS].by_line() => return None,
        [Some(base), Some(ours), Some(theirs)] if ours != theirs && (base == ours || base == theirs) => {
            if base == ours { theirs } else { ours }
        }
        _ => return None,
    };
    texts.into_iter().all(|text| ends(text).zip(ends(text).skip(1)).all(|(a, b)| a == b)).then_some(new)
}
