//! The result, with git's markers around the whole lines of each conflict that is left open.

use super::draft::Draft;
use super::model::{ConflictStyle, Merge, MergeOptions, OnConflict};
use super::resaved::BYTE_ORDER_MARK;
use super::sides::{BASE, VersionId};
use super::write::{Take, line_end_of};
use crate::diff::Texts;
use crate::lists::Gather;
use crate::span::{Change, Slice, Span};
use crate::text::{Splitter, Unit, lines, trimmed};

const USUAL_LEN: usize = 7;

/// `draft` writes the merge with the open conflicts settled in one way.
pub(super) fn finish(texts: [&str; 3], options: &MergeOptions, draft: &dyn Fn(Take) -> Draft) -> Merge {
    let mut result = draft(match options.on_conflict {
        OnConflict::Mark | OnConflict::Ours => Take::Version(VersionId::Ours),
        OnConflict::Theirs => Take::Version(VersionId::Theirs),
        OnConflict::Both => Take::Both,
        OnConflict::Auto => Take::Auto,
    });
    let is_marked = options.on_conflict == OnConflict::Mark && result.conflicts.iter().any(|placed| placed.is_open);
    for placed in result.conflicts.iter_mut().filter(|placed| placed.is_whole_blocks && !(is_marked && placed.is_open))
    {
        placed.conflict.merged = without_gaps(&result.text, placed.conflict.merged);
    }
    if is_marked {
        let base = (options.conflict_style == ConflictStyle::Diff3).then(|| draft(Take::Version(BASE)));
        mark(texts, options, &mut result, &draft(Take::Version(VersionId::Theirs)), base.as_ref());
    }
    result.into_merge()
}

/// Keeps the first line's indent, and the tabs of a last row's empty cells.
fn without_gaps(text: &str, span: Span) -> Span {
    let words = trimmed(text, span);
    let start =
        text[Span::new(span.start, words.start)].rfind(['\n', '\r']).map_or(span.start, |end| span.start + end + 1);
    let end = text[Span::new(words.end, span.end)].find(['\n', '\r']).map_or(span.end, |len| words.end + len);
    if words.is_empty() { words } else { Span::new(start, end) }
}

/// Each version between the markers is the lines of `ours`, with the conflicts on them as another draft has them. The
/// clean edits on those lines are thus in all of them.
fn mark(texts: [&str; 3], options: &MergeOptions, ours: &mut Draft, theirs: &Draft, base: Option<&Draft>) {
    let splitter = if options.unit == Unit::Line { Splitter::GitLine } else { Splitter::Line };
    let open: Vec<_> = (0..ours.conflicts.len()).filter(|&index| ours.conflicts[index].is_open).gather();
    let place = |draft: &Draft, index: usize| draft.conflicts[index].conflict.merged;
    let version = |draft: &Draft, lines: Span, members: &[usize]| {
        let hull = |draft: &Draft| place(draft, members[0]).cover(place(draft, members[members.len() - 1]));
        [
            ours.text.slice(lines.start..hull(ours).start),
            &draft.text[hull(draft)],
            ours.text.slice(hull(ours).end..lines.end),
        ]
        .concat()
    };
    let mut hulls: Vec<(Span, Span)> = Vec::new();
    for (position, &index) in open.iter().enumerate() {
        let (own, other) = (place(ours, index), &theirs.text[place(theirs, index)]);
        if let Some((_, members)) = hulls.last_mut().filter(|(last, _)| own.end < last.end) {
            members.end = position + 1;
            continue;
        }
        let start = (0..=own.start).rfind(|&at| {
            splitter.is_cut(&ours.text, at) && (at < ours.text.len() || at == 0 || ours.text.ends_with('\n'))
        });
        let ends_line = other.ends_with('\n') || (other.is_empty() && start == Some(own.start));
        let end = (own.end + usize::from(!ends_line)..ours.text.len()).find(|&at| splitter.is_cut(&ours.text, at));
        let lines = Span::new(start.unwrap_or(0), end.unwrap_or(ours.text.len()));
        match hulls.last_mut() {
            Some((last, members)) if last.end >= lines.start => {
                (last.end, members.end) = (lines.end.max(last.end), position + 1)
            }
            _ => hulls.push((lines, Span::new(position, position + 1))),
        }
    }

    let (len, end) = (options.marker_size.unwrap_or_else(|| unmistakable_len(texts)), line_end_of(texts));
    let mut blocks = Vec::with_capacity(hulls.len());
    for &(lines, members) in &hulls {
        let members = open.slice(members.range());
        let (other, original) = (version(theirs, lines, members), base.map(|base| version(base, lines, members)));
        let pair = Texts { old: &ours.text[lines], new: &other, splitter };
        // As in git, the lines that the sides share stay inside where the base is shown too.
        let narrowed = Some(pair.narrow(pair.whole())).filter(|part| !part.is_empty() && base.is_none());
        let Change { mut old, mut new } = narrowed.unwrap_or(pair.whole());
        // A byte order mark means nothing after a marker.
        if lines.start == 0 && pair.old[old].starts_with(BYTE_ORDER_MARK) && pair.new[new].starts_with(BYTE_ORDER_MARK)
        {
            (old.start, new.start) = (old.start + BYTE_ORDER_MARK.len(), new.start + BYTE_ORDER_MARK.len());
        }
        let parts = [
            ("<", options.labels.ours.as_str(), Some(&pair.old[old])),
            ("|", "base", original.as_deref().map(|text| text.trim_start_matches(BYTE_ORDER_MARK))),
            ("=", "", Some(&pair.new[new])),
            (">", &options.labels.theirs, Some("")),
        ];
        let mut block = String::new();
        for (marker, label, version) in parts {
            let Some(version) = version else { continue };
            let lacks_line_end = !version.is_empty() && !version.ends_with('\n');
            let space = if label.is_empty() { "" } else { " " };
            for part in [marker.repeat(len).as_str(), space, label, end, version, if lacks_line_end { end } else { "" }]
            {
                block.push_str(part);
            }
        }
        blocks.push((old.shifted(lines.start), block));
    }
    let is_outside = |span: Span| {
        blocks
            .get(blocks.partition_point(|(block, _)| block.end <= span.start))
            .is_none_or(|(block, _)| !block.overlaps(span))
    };
    ours.review.retain(|&span| is_outside(span));
    ours.relabelled.retain(|own| is_outside(Span::new(own.start, own.end)));
    for (marked, (_, members)) in ours.replace(&blocks).into_iter().zip(hulls) {
        open.slice(members.range()).iter().for_each(|&index| ours.conflicts[index].conflict.merged = marked);
    }
}

/// Longer than anything in the texts that could be taken for a marker.
fn unmistakable_len(texts: [&str; 3]) -> usize {
    let mut len = USUAL_LEN;
    for text in texts {
        for line in lines(text).map(str::as_bytes).filter(|line| b"<=>|".contains(&line[0])) {
            len = len.max(1 + line.iter().take_while(|&&byte| byte == line[0]).count());
        }
    }
    len
}
