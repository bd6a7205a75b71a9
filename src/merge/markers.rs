//! Git's conflict markers, around whole lines.

use super::Labels;
use super::draft::{Draft, line_end};
use super::edits::{Side, versions};
use super::region::{OURS, Outcome, Region};
use crate::diff::Texts;
use crate::lists::Gather;
use crate::span::{Change, Span};
use crate::text::{Splitter, lines};

const USUAL_LEN: usize = 7;

/// Takes the merge settled for ours and the merge settled for theirs, and marks the lines where they differ. The clean
/// edits on those lines are thus in both versions.
pub(super) fn combine(sides: &[Side; 2], regions: &[Region], ours: &Draft, theirs: &Draft, labels: &Labels) -> Draft {
    let splitter = if sides[OURS].by_line() { Splitter::GitLine } else { Splitter::Line };
    let texts = Texts { old: &ours.text, new: &theirs.text, splitter };
    let place = |index: usize| Change { old: ours.places[index], new: theirs.places[index] };
    let conflicts: Vec<_> =
        (0..regions.len()).filter(|&index| regions[index].outcome == Outcome::Conflict).map(place).gather();
    let hulls = texts.widen_all(&conflicts, |old, new| texts.is_cut(old, new));

    let (len, end) = (marker_len(sides), line_end_of(sides));
    let mut text = String::new();
    let mut blocks = Vec::with_capacity(hulls.len());
    // A byte order mark means nothing after a marker.
    let mark_len =
        if [texts.old, texts.new].iter().all(|text| text.starts_with('\u{feff}')) { '\u{feff}'.len_utf8() } else { 0 };
    let mut done = 0;
    for &hull in &hulls {
        let mut differing = Some(texts.narrow(hull)).filter(|differing| !differing.is_empty()).unwrap_or(hull);
        if differing.old.start == 0 && differing.old.end.min(differing.new.end) >= mark_len {
            (differing.old.start, differing.new.start) = (mark_len, mark_len);
        }
        text.push_str(&texts.old[done..differing.old.start]);
        let start = text.len();
        let parts = [
            ("<", labels.ours.as_str(), &texts.old[differing.old]),
            ("=", "", &texts.new[differing.new]),
            (">", &labels.theirs, ""),
        ];
        for (marker, label, version) in parts {
            let is_open = !version.is_empty() && !version.ends_with('\n') && !version.ends_with(end);
            let space = if label.is_empty() { "" } else { " " };
            text.extend([marker.repeat(len).as_str(), space, label, end, version, if is_open { end } else { "" }]);
        }
        blocks.push(Change { old: differing.old, new: Span::new(start, text.len()) });
        done = differing.old.end;
    }
    text.push_str(&texts.old[done..]);

    let places = (0..regions.len()).map(|index| {
        let Change { old, new } = place(index);
        let passed = hulls.partition_point(|hull| hull.old.end < old.end || hull.new.end < new.end);
        match hulls.get(passed) {
            Some(hull) if hull.old.start <= old.start && hull.new.start <= new.start => blocks[passed].new,
            _ => blocks[..passed].last().map_or(old, |block| {
                Span::new(old.start.saturating_sub(block.old.end), old.end.saturating_sub(block.old.end))
                    .shifted(block.new.end)
            }),
        }
    });
    Draft { places: places.gather(), text }
}

/// Longer than anything in the texts that could be taken for a marker.
fn marker_len(sides: &[Side; 2]) -> usize {
    let texts = versions(sides);
    let runs = texts.into_iter().flat_map(lines).map(|line| match line.as_bytes() {
        bytes @ [first @ (b'<' | b'=' | b'>' | b'|'), ..] => bytes.iter().take_while(|&byte| byte == first).count(),
        _ => 0,
    });
    runs.max().map_or(USUAL_LEN, |longest| USUAL_LEN.max(longest + 1))
}

/// CRLF if that is what the sides use, and otherwise LF.
pub(super) fn line_end_of(sides: &[Side; 2]) -> &'static str {
    let first_ends = sides.iter().filter_map(|side| lines(side.texts.new).next()).map(line_end);
    let mut first_ends = first_ends.filter(|end| !end.is_empty()).peekable();
    if first_ends.peek().is_some() && first_ends.all(|end| end == "\r\n") { "\r\n" } else { "\n" }
}
