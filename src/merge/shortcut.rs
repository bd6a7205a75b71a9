//! When a flat merge must give what a merge by blocks would, so that the texts need not be read into blocks.

use super::hunk::{Hunk, Outcome};
use super::records;
use super::sides::BASE;
use super::words::{SideDiff, have_sure_partners};
use crate::document::starts_with_frame;
use crate::span::{Change, NEW, OLD, Slice, Span, overlapping};
use crate::text::{Words, hash, is_blank, simd};
use rustc_hash::FxHashMap;

/// In bytes. A longer edit may be a sentence that moved.
const LONGEST_EDIT: usize = 48;
/// In bytes, with a label such as "Schedule XXVIII".
const LONGEST_FRAME: usize = 48;
/// In bytes. An edit to a shorter line may be all of it, and it may be a title or an entry among its like.
const SHORTEST_PROSE: usize = 60;

/// Whether each side only changed a few words inside lines of prose, and no line became another.
pub(super) fn holds(sides: &[SideDiff; 2], hunks: &[Hunk]) -> bool {
    let is_simple = |hunk: &Hunk| matches!(hunk.outcome, Outcome::Taken(BASE) | Outcome::Edited(_));
    let lines = hunks.iter().all(is_simple).then(|| sides.each_ref().map(reworded_lines));
    let Some([Some(ours), Some(theirs)]) = lines else { return false };
    let has_short_line = |lines: &[Span]| lines.iter().any(|line| line.len() < SHORTEST_PROSE);
    let mut paragraph = Span::at(0);
    !(has_short_line(&ours) && has_short_line(&theirs))
        && ours.iter().all(|&line| {
            paragraph.contains(line) || {
                paragraph = paragraph_around(sides[0].texts.old, line);
                overlapping(&theirs, paragraph, |&own| own).is_empty() || have_sure_partners(sides, paragraph)
            }
        })
}

/// The lines of the base that a side edited, in order. None if it did more than reword them.
fn reworded_lines(side: &SideDiff) -> Option<Vec<Span>> {
    let (texts, mut lines) = ([side.texts.old, side.texts.new], Vec::<Span>::new());
    // By its hash, whether a line is an old one or a new one.
    let mut ends = FxHashMap::<u64, usize>::default();
    for change in side.edits.iter().map(|edit| edit.change) {
        let [old, new] = [OLD, NEW].map(|end| &texts[end][change.on(end)]);
        if !is_few_words(old) || !is_few_words(new) || (is_blank(old) && is_blank(new)) {
            return None;
        } else if lines.last().is_some_and(|line| line.contains(change.old)) {
            continue;
        }
        let around = Change::of(|end| line_around(texts[end], change.on(end)));
        for end in [OLD, NEW] {
            let line = &texts[end][around.on(end)];
            let has_moved = ends.insert(hash(line.as_bytes()), end as usize).is_some_and(|other| other != end as usize);
            // Few words bring no mark of a row or a setting, and far into a line no label either.
            let is_known = end == NEW && change.old.start - around.old.start > LONGEST_FRAME;
            (!has_moved && (end == NEW || !has_cells_or_value(line)) && (is_known || is_prose(line))).then_some(())?;
        }
        lines.push(around.old);
    }
    Some(lines)
}

fn line_around(text: &str, span: Span) -> Span {
    let bytes = text.as_bytes();
    let start = simd::find_last(bytes.slice(..span.start), b'\n').map_or(0, |end| end + 1);
    Span::new(start, simd::find_line_end(bytes.slice(span.end..)).map_or(text.len(), |len| span.end + len))
}

/// A sentence of wrapped prose runs over several lines.
fn paragraph_around(text: &str, line: Span) -> Span {
    let ends_one = |&at: &usize| matches!(text.as_bytes().slice(at..), [b'\n', b'\n' | b'\r', ..]);
    Span::new((0..line.start).rfind(ends_one).unwrap_or(0), (line.end..text.len()).find(ends_one).unwrap_or(text.len()))
}

/// With no markup, which comes in pairs, and no end of a line or of a sentence that could have moved.
fn is_few_words(edit: &str) -> bool {
    edit.len() <= LONGEST_EDIT
        && !((edit.contains('.') || edit.contains('。')) && Words::of(edit).count() > 2)
        && edit.bytes().all(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b" ,.'-".contains(&byte))
}

fn has_cells_or_value(line: &str) -> bool {
    [(b'|', b'\t'), (b'=', b'=')].iter().any(|&(a, b)| simd::find_either(line.as_bytes(), a, b).is_some())
}

/// No item, definition or record.
fn is_prose(line: &str) -> bool {
    !is_blank(line) && !starts_with_frame(line) && !records::is_record(line)
}
