//! A Word file with tracked changes that make it read as some other text.
//!
//! The change set from the file to that text is applied to a copy of the file's XML, which gives a second Word file.
//! The writer then tracks that one's differences in the first.

mod blocks;
mod compose;
mod frames;
mod places;
mod shortfalls;
mod steps;
mod swaps;
mod tables;

use super::package::{Part, WordFile};
use super::read::{Walked, read};
use super::write::{Manner, Pair, Redline, Signature};
use super::xml::Element;
use crate::changes::{ChangeSet, is_aside, masked, read_edited_copy, read_masked_copy};
use crate::compare::{CompareOptions, compare_citing, wordless};
use crate::document::{Block, Doc, Format, ParseFormat, ParseOptions, markup, parse};
use crate::error::{Error, ErrorCode, Result};
use crate::lists::{Gather, PushAll};
use crate::sets::Set;
use crate::sort::Order;
use crate::span::{NEW, OLD, SIDES, Side, Span};
use crate::text::{check_size, hash, mix, trimmed};
use blocks::Editor;
use shortfalls::shortfalls;
use std::rc::Rc;

/// What a Word file is to read as.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Revised<'a> {
    /// The file's own text after editing, Markdown, or other text.
    Text(&'a str),
    Doc(&'a Doc),
}

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct EditOptions {
    /// Where its equivalence ignores a difference, the file stays as it is.
    pub compare: CompareOptions,
    /// How to read revised text.
    pub parse: ParseOptions,
    /// As in [`RedlineOptions`](crate::RedlineOptions), like the next two.
    pub author: Option<String>,
    pub date: Option<String>,
    pub utc_offset: i32,
    /// Each with its span in the revised text.
    pub comments: Vec<(Span, String)>,
}

/// The file, with tracked changes that make it read as `revised`. Its own tracked changes stay.
///
/// # Errors
/// If it is not a readable Word file, if either is past a limit, or if an option is invalid.
pub fn edit_docx(bytes: &[u8], revised: Revised, options: &EditOptions) -> Result<Redline> {
    let signature = Signature::new(options.author.as_deref(), options.date.as_deref(), options.utc_offset)?;
    let file = WordFile::open(bytes)?;
    let file = if options.comments.is_empty() { file } else { file.with_whole_comments()? };
    let walked = read(&file, None)?;
    let revised = match revised {
        Revised::Doc(doc) => doc.check().map(|()| doc)?,
        Revised::Text(text) => &read_revised(&walked.doc, text, &options.parse)?,
    };
    if let Some(index) = options.comments.iter().position(|comment| revised.text.get(comment.0.range()).is_none()) {
        return Err(Error::new(
            ErrorCode::InvalidArgument,
            format!("comments[{index}] has no span of the revised text"),
        ));
    }
    apply(walked, revised, &options.comments, &options.compare, Manner::new(&signature))
}

/// A written file's own [`masked`] text, after editing.
pub(super) struct Target<'a> {
    pub text: &'a str,
    /// As for [`read_masked_copy`].
    pub notes: Option<Span>,
    pub comments: &'a [(Span, String)],
}

/// Makes a written file read as `target`. It may share definitions with the file `beside` it.
pub(super) fn reword(written: Redline, beside: &Walked, target: Target, manner: Manner) -> Result<Redline> {
    let file = WordFile::load(&written.bytes, Some(beside.file))?.accepted();
    let walked = read(&file, Some(beside))?;
    // Masking keeps the length, so most texts that differ need none to tell.
    let may_be_same = target.comments.is_empty() && walked.doc.text.len() == target.text.len();
    if may_be_same && masked(&walked.doc).text == target.text {
        return Ok(written);
    }
    let revised = read_masked_copy(&walked.doc, target.text, target.notes);
    let Redline { bytes, warnings } = apply(walked, &revised, target.comments, &CompareOptions::default(), manner)?;
    Ok(Redline { bytes, warnings: [written.warnings, warnings].concat() })
}

/// Text is the file's own unless it has more Markdown than that, or is laid out in another way.
fn read_revised(own: &Doc, text: &str, options: &ParseOptions) -> Result<Doc> {
    check_size("the revised text", text)?;
    let parsed = parse(text, options)?;
    let mut bodies = Set::default();
    own.blocks.iter().for_each(|block| _ = bodies.insert(&own.text[block.body()]));
    let syntax = |doc: &Doc| {
        // One `# of copies` or `> 5 bolts` is no Markdown, but a `#` before a block that the file has is.
        let weight = |block: &Block| match doc.text[block.span].as_bytes() {
            [b'#', b'#', ..] | [b'|', ..] => 2,
            [b'#', ..] => 1 + usize::from(bodies.contains(&doc.text[block.body()])),
            [b'>', rest @ ..] => usize::from(!rest.contains(&b'\t')),
            _ => 0,
        };
        if doc.format == Format::Markdown {
            2 * doc.marks.len() + doc.blocks.iter().map(weight).sum::<usize>()
        } else {
            0
        }
    };
    let revised_syntax = syntax(&parsed);
    let is_markdown = revised_syntax > 1 && revised_syntax > 1 + syntax(&parse(&own.text, options)?);
    if is_markdown || options.format == ParseFormat::Markdown {
        return Ok(parsed);
    }
    let copy = read_edited_copy(own, text, false);
    let breaks = |doc: &Doc| doc.blocks.iter().map(|block| doc.text[block.span].matches('\n').count()).sum::<usize>();
    Ok(if breaks(&copy) > breaks(own) + own.blocks.len() / 4 { parsed } else { copy })
}

fn apply(
    walked: Walked,
    revised: &Doc,
    comments: &[(Span, String)],
    options: &CompareOptions,
    manner: Manner,
) -> Result<Redline> {
    // Only wording is applied, and marks would cut the change set up for nothing.
    let unmarked = |doc: &Doc| Doc::new(doc.format, doc.text.clone(), doc.blocks.clone(), Vec::new());
    let plain = (revised.format == Format::Docx).then(|| [unmarked(&walked.doc), unmarked(revised)]);
    let docs = plain.as_ref().map_or([&walked.doc, revised], |plain| plain.each_ref());
    // A paragraph that moved takes its formatting along, however short it is.
    let exact = CompareOptions { is_fitted: options.is_fitted, ..CompareOptions::default() };
    let changes =
        ChangeSet::rebuilt(docs, &compare_citing(docs[OLD], docs[NEW], &exact, Some(&unique_blocks(docs)))?.0)?;

    let file = walked.file;
    let mut root = file.comments.as_ref().map_or(Element::new("w:comments"), |part| part.root.clone());
    let mut anchors = Vec::new();
    for (index, (span, text)) in comments.iter().enumerate() {
        let (id, span) = (format!("new{index}"), trimmed(&revised.text, *span));
        root.push(comment(text, manner.signature).with("w:id", id.clone()));
        let anchor = |name| Element::new(name).with("w:id", id.clone());
        anchors.push((span.start, anchor("w:commentRangeStart")));
        anchors.push((span.end, anchor("w:commentRangeEnd")));
        anchors.push((span.end, Element::new("w:r").with_child(anchor("w:commentReference"))));
    }
    let syntax = markup(revised, true, wordless(revised));
    let swaps = Editor::new(&walked, docs, &changes, &syntax, anchors).edit();
    let mut edited = file.rewritten(&mut |part| swaps.rebuilt(part));
    edited.comments = Some(match &file.comments {
        Some(part) => part.with_root(root),
        None => Part::new(root),
    });

    let reread = read(&edited, Some(&walked)).map_err(|error| error.in_argument("revised"))?;
    let pair = Pair::of([reread, walked].map(Rc::new), options)?;
    let mut redline = pair.write(manner.onto_new())?;
    redline.warnings.push_all(shortfalls(pair.docs()[OLD], revised, &syntax));
    Ok(redline)
}

/// Pairs of an old block and a revised one with words that no other block has.
fn unique_blocks(docs: [&Doc; 2]) -> Vec<[usize; 2]> {
    let mut all = Vec::new();
    for (side, doc) in SIDES.into_iter().zip(docs) {
        let key = |block: &Block| mix(hash(doc.text[block.body()].as_bytes()), is_aside(block).into());
        let worded = doc.blocks.iter().zip(0..).filter(|own| doc.text[own.0.body()].contains(char::is_alphanumeric));
        all.push_all(worded.map(|(block, index)| (key(block), side, index)));
    }
    all.order_by(|own| own.0);
    let pair = |same: &[(u64, Side, usize)]| match *same {
        [(_, OLD, old), (_, NEW, new)] => Some([old, new]),
        _ => None,
    };
    all.chunk_by(|a, b| a.0 == b.0).filter_map(pair).gather()
}

fn comment(text: &str, signature: &Signature) -> Element {
    let mut comment = signature.sign(Element::new("w:comment"));
    let mut mark = Some(Element::new("w:r").with_child(Element::new("w:annotationRef")));
    for line in text.split('\n') {
        let words = Element::new("w:t").with_exact_text(line.trim_end_matches('\r'));
        let mut paragraph = Element::new("w:p");
        paragraph.children.push_all(mark.take().map(Into::into));
        comment.push(paragraph.with_child(Element::new("w:r").with_child(words)));
    }
    comment
}
