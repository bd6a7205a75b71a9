//! The targets that take text.

use crate::input::{self, Options};
use crate::laws;
use anchorline::{
    Algorithm, BaseCheckOptions, BlockKind, CompareOptions, DiffOptions, Doc, ErrorCode, Format, MarkKind, OnConflict,
    ParseFormat, ParseOptions, PatchOptions, Unit, apply_patch, auto_merge, check_base, compare, create_patch, decode,
    parse, parse_pair,
};

fn versions<const N: usize>(bytes: &[u8]) -> (Options, [String; N]) {
    input::versions(bytes, b" \n")
}

fn pick<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

fn reading(byte: u8) -> ParseOptions {
    let mut options = ParseOptions::default();
    options.format = pick(&[ParseFormat::Auto, ParseFormat::Text, ParseFormat::Markdown], byte);
    options
}

/// Blocks, labels and marks. References are read by comparing.
pub fn documents(bytes: &[u8]) {
    let ([format, ..], [old, new]) = versions(bytes);
    let (old, new) = parse_pair(&old, &new, &reading(format)).unwrap();
    [&old, &new].into_iter().for_each(laws::blocks_hold_every_character_once);
    laws::a_comparison_fits_its_documents(&old, &new, &compare(&old, &new, &CompareOptions::default()).unwrap());
}

pub fn diff(bytes: &[u8]) {
    let ([mode, flags, ..], [old, new]) = versions(bytes);
    let mut options = DiffOptions::default();
    options.unit = pick(&[Unit::Word, Unit::Line, Unit::Sentence, Unit::Char], mode);
    options.algorithm = pick(&[Algorithm::Patience, Algorithm::Patience, Algorithm::Minimal], mode / 4);
    laws::a_diff_is_exact_and_whole(&old, &new, &options);
    options.equivalence = laws::equivalence(flags);
    laws::a_forgiving_diff_hides_only_what_it_may(&old, &new, &options);
}

pub fn comparison(bytes: &[u8]) {
    let ([formats, flags, ..], [old, new, alterations]) = versions(bytes);
    let mut docs = [(&old, formats), (&new, formats / 3)].map(|(text, byte)| parse(text, &reading(byte)).unwrap());
    let alterations = alterations.as_bytes().as_chunks().0.iter().take(usize::from(formats / 32));
    let is_altered = alterations.map(|&change| alter(&mut docs, change)).count() > 0;
    let mut options = CompareOptions::default();
    (options.equivalence, options.detect_moves) = (laws::equivalence(flags), flags & 32 == 0);
    let [old, new] = &docs;
    let mut blocks = old.blocks.iter().chain(&new.blocks);
    let has_early_cell = blocks.any(|block| block.cells.first().is_some_and(|cell| cell.start < block.body_start));
    match compare(old, new, &options) {
        Err(error) => assert!(is_altered && error.code() == ErrorCode::InvalidArgument, "{error}"),
        // A caller's cells are compared as given, so an edit in one may lie before the body.
        Ok(comparison) if is_altered && has_early_cell => laws::resolving_loses_nothing(old, new, &comparison),
        Ok(comparison) => {
            laws::a_comparison_fits_its_documents(old, new, &comparison);
            laws::resolving_loses_nothing(old, new, &comparison);
            if !is_altered && flags & 31 == 0 && docs.iter().all(|doc| doc.format == Format::Text) {
                laws::no_edit_is_hidden(old, new, &comparison);
            }
        }
    }
}

/// Changes one field, as a caller who makes a `Doc` by hand might.
fn alter(docs: &mut [Doc; 2], [field, index, value]: [u8; 3]) {
    use {BlockKind::*, MarkKind::*};
    let doc = &mut docs[usize::from(field & 1)];
    let near = |at: &mut usize| *at = at.wrapping_add_signed(isize::from(value % 16) - 8);
    let [block, mark] = [doc.blocks.len(), doc.marks.len()].map(|count| usize::from(index) % count.max(1));
    match (field / 2 % 14, doc.blocks.get_mut(block), doc.marks.get_mut(mark)) {
        (0, Some(block), _) => near(&mut block.span.start),
        (1, Some(block), _) => near(&mut block.span.end),
        (2, Some(block), _) => near(&mut block.body_start),
        (3, Some(block), _) => near(&mut block.level),
        (4, Some(block), _) => {
            block.kind = pick(&[Heading, Paragraph, Item, Row, BlockKind::Code, Note, Running, Markup], value)
        }
        (5, Some(block), _) => {
            block.label =
                pick(&[None, Some(""), Some("1"), Some("(é)"), Some("Section 4294967296.")], value).map(Into::into)
        }
        (6, Some(block), _) => block.cells = pick(&[&[][..], &[block.span], &[block.body()]], value).into(),
        (7, Some(block), _) => block.cells.iter_mut().for_each(|cell| near(&mut cell.end)),
        (8, Some(block), _) => block.table = pick(&[None, Some(0), Some(usize::MAX)], value),
        (9, Some(_), _) => drop(doc.blocks.remove(block)),
        (10, _, Some(mark)) => near(&mut mark.span.start),
        (11, _, Some(mark)) => near(&mut mark.span.end),
        (12, _, Some(mark)) => mark.kind = pick(&[Bold, Link, Picture, Object], value),
        _ => doc.format = pick(&[Format::Text, Format::Markdown, Format::Docx, Format::Pdf], value),
    }
}

pub fn merge(bytes: &[u8]) {
    let ([law, unit, a, b], [base, ours, theirs]) = versions(bytes);
    let unit = pick(&[Unit::Word, Unit::Sentence, Unit::Line], unit);
    // The second law adds words such as `ours0x`, and needs them to be new.
    let has_tag = |text: &&String| text.as_bytes().windows(2).any(|pair| matches!(pair, [b'0'..=b'9', b'x']));
    match law % 5 {
        0 => laws::a_merge_favours_neither_side(&base, &ours, &theirs, unit),
        1 if [&base, &ours, &theirs].iter().any(has_tag) => {}

        1 => laws::no_added_word_is_lost_or_doubled(&base, &ours, &theirs, unit, [a, b].map(|n| usize::from(!n) + 1)),
        2 => laws::a_conflict_points_at_the_version_taken(&base, &ours, &theirs, unit),
        3 => {
            auto_merge(&ours, &theirs, &base).unwrap();
            let result = laws::merged(&base, &ours, &theirs, unit, OnConflict::Auto);
            let spans = result.conflicts.iter().map(|conflict| &conflict.merged).chain(&result.review);
            spans.for_each(|span| assert!(result.text.get(span.start..span.end).is_some()));
        }
        _ => {
            let result = check_base(&theirs, &ours, &base, &BaseCheckOptions::default()).unwrap();
            assert!([result.to_shipped, result.to_working].iter().all(|ratio| (0.0..=1.0).contains(ratio)));
        }
    }
}

/// The first revision replaces the text wholly or in part, and is tried both as a new text and as a patch.
pub fn patch(bytes: &[u8]) {
    let ([context, ..], [old, new]) = versions(bytes);
    let mut options = PatchOptions::default();
    options.context = pick(&[0, 1, 3, usize::MAX], context);
    assert_eq!(apply_patch(&old, &create_patch(&old, &new, &options).unwrap()).unwrap(), new);
    if let Err(error) = apply_patch(&old, &new) {
        assert!(matches!(error.code(), ErrorCode::InvalidPatch | ErrorCode::PatchMismatch), "{error}");
    }
}

pub fn patch_seeds() -> Vec<Vec<u8>> {
    let pairs =
        [("a\nb\nc\nd\ne\nf\ng\nh\ni\nj\n", "x\nb\nc\nd\ne\nf\ng\nh\ni\ny"), ("a\r\nb", "a\r\nb\r\n"), ("", "é\n")];
    let seed = |(old, new): (&str, &str)| {
        let patch = create_patch(old, new, &PatchOptions::default()).unwrap();
        [&[0; 4], old.as_bytes(), &[input::NEXT, input::SKIP, 200], patch.as_bytes()].concat()
    };
    pairs.map(seed).into()
}

/// Any bytes are read or refused, and any text comes back from each encoding that has a byte order mark.
pub fn decoding(bytes: &[u8]) {
    match decode(bytes) {
        Ok((text, None)) if !matches!(bytes, [0xfe | 0xff, ..]) => {
            assert_eq!(text.as_bytes(), bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes));
        }
        Ok(_) => {}
        Err(error) => assert_eq!(error.code(), ErrorCode::UnsupportedFormat),
    }
    let text = String::from_utf8_lossy(bytes).replace(|c: char| c.is_control() && !c.is_whitespace(), "");
    for encoded in encodings(&format!("\u{feff}{text}")) {
        assert_eq!(decode(&encoded).unwrap(), (text.clone(), None));
    }
}

fn encodings(text: &str) -> [Vec<u8>; 3] {
    let wide = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    [text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)]
}

pub fn decoding_seeds() -> Vec<Vec<u8>> {
    ["Fees are due.\r\n", "\u{feff}“Café” 费用 👍\n"].into_iter().flat_map(encodings).collect()
}
