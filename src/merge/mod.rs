//! The three-way merge. [`blocks`] decides which block is which, merges their order and frames, and has [`words`] merge
//! what is in each. That gives hunks, which [`write`] settles as asked. A flat merge of [`words`] alone serves where the
//! options ask for one, and where [`shortcut`] shows that both ways must agree.

mod auto;
mod base_check;
mod blocks;
mod code;
mod draft;
mod hunk;
mod likeness;
mod markers;
mod model;
mod prose;
mod records;
mod resaved;
mod review;
mod shortcut;
mod sides;
mod similarity;
mod words;
mod write;

#[cfg(feature = "wasm")]
pub(crate) use base_check::check_base_by;
pub use base_check::{BaseCheck, BaseCheckOptions, Drift, NextStep, Publication, Verdict, check_base};
pub use model::{Choice, Conflict, ConflictStyle, Labels, Merge, MergeOptions, OnConflict, Relabelled};
pub use similarity::similarity;
#[cfg(feature = "wasm")]
pub(crate) use similarity::{CodePoints, code_points, similarity_by};

use crate::diff::{Algorithm, Differ, Texts};
use crate::error::{Error, ErrorCode, Result};
use crate::span::Span;
use crate::text::{Splitter, Unit, check_size, has_line_end};
use words::SideDiff;
use write::{Take, Writer};

/// Git's own default is 7, and nobody needs a marker as long as this.
const MAX_MARKER_SIZE: usize = 1000;

/// Combines the edits that `ours` and `theirs` each made to `base`.
///
/// # Errors
/// If a text is past the size limit, the unit is [`Unit::Char`], a label has a line end in it, or the marker size is not
/// from 1 to 1000.
pub fn merge(base: &str, ours: &str, theirs: &str, options: &MergeOptions) -> Result<Merge> {
    for (name, text) in [("base", base), ("ours", ours), ("theirs", theirs)] {
        check_size(name, text)?;
    }
    let refuse = |message| Err(Error::new(ErrorCode::InvalidArgument, message));
    if options.unit == Unit::Char {
        return refuse("unit must be line, sentence or word: merging characters blends words");
    } else if has_line_end(&options.labels.ours) || has_line_end(&options.labels.theirs) {
        return refuse("labels must not contain a line end");
    } else if options.marker_size.is_some_and(|size| !(1..=MAX_MARKER_SIZE).contains(&size)) {
        return refuse("markerSize must be from 1 to 1000");
    }
    let merge = |texts: [&str; 3]| merge_exactly(texts, options, None);
    // To git, a line that was saved in another way is another line.
    let texts = [ours, theirs, base];
    Ok(if options.unit == Unit::Line { merge(texts) } else { resaved::merged_alike(texts, &merge) })
}

/// A merge that never stops for a conflict: [`merge`] with [`OnConflict::Auto`], and `source` as ours.
///
/// # Errors
/// If a text is past the size limit.
pub fn auto_merge(source: &str, target: &str, base: &str) -> Result<String> {
    let options = MergeOptions { on_conflict: OnConflict::Auto, ..MergeOptions::default() };
    Ok(merge(base, source, target, &options)?.text)
}

/// For texts whose blocks need no guessing, as `reader` knows them.
#[cfg(feature = "docx")]
pub(crate) fn merge_known([base, ours, theirs]: [&str; 3], options: &MergeOptions, reader: blocks::Reader) -> Merge {
    resaved::merged_alike([ours, theirs, base], &|texts| merge_exactly(texts, options, Some(reader)))
}

fn merge_exactly(
    texts @ [ours, theirs, base]: [&str; 3],
    options: &MergeOptions,
    reader: Option<blocks::Reader>,
) -> Merge {
    if base == ours || base == theirs || ours == theirs {
        return Merge { text: if base == ours { theirs } else { ours }.to_owned(), ..Merge::default() };
    }
    let (splitter, algorithm) = match options.unit {
        Unit::Line => (Splitter::GitLine, Algorithm::Minimal),
        unit => (unit.into(), Algorithm::Patience),
    };
    let mut differ = Differ::exact(algorithm);
    let sides = [ours, theirs].map(|new| SideDiff::plain(&mut differ, Texts { old: base, new, splitter }));
    let hunks = words::merge(&sides, Span::whole(base), &[]);
    let writer = Writer::new(texts, options);
    if options.follow_moves.unwrap_or(options.unit != Unit::Line) && !shortcut::holds(&sides, &hunks) {
        match blocks::merge(texts, reader, splitter, &writer, options) {
            Some(merge) => return merge,
            None => differ.settle_for_less(),
        }
    }
    let draft = |take: Take| writer.flat(&hunks, take);
    Merge { approximate: differ.approximate(), ..markers::finish(texts, options, &draft) }
}
