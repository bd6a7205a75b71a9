//! The targets that take Word files.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/rust/docx/made.rs"]
mod made;

use crate::input::{self, COPY, NEXT, SKIP};
use crate::laws;
use anchorline::{Doc, EditOptions, Error, ErrorCode, MergeDocxOptions, Redline, RedlineOptions, Revised, Selection};
use anchorline::{edit_docx, merge_docx, read_docx, redline_docx, review_docx};
use made::Made;

/// The parts that an input holds, in order and with `|` between them. The body comes first.
const PARTS: [&str; 6] = ["numbering", "styles", "footnotes", "header1", "endnotes", "settings"];

/// Any bytes as a file.
pub fn zip(bytes: &[u8]) {
    if read(bytes).is_some() {
        redline(bytes, &file("<w:p/>"));
        redline(&file("<w:p/>"), bytes);
        negotiate(bytes, &file("<w:p/>"));
    }
}

pub fn zip_seeds() -> Vec<Vec<u8>> {
    let small: Vec<_> = SEEDS.lines().map(file).collect();
    // The writer deflates.
    let deflated = redline_docx(&small[0], &small[1], &RedlineOptions::default()).unwrap().bytes;
    [small, vec![deflated, include_bytes!("../../tests/fixtures/contract/v1.docx").into()]].concat()
}

/// Two versions of the XML, each inside a sound archive.
pub fn xml(bytes: &[u8]) {
    let ([mode, ..], versions) = input::versions::<2>(bytes, b">");
    let mend = |xml: String| xml.split('|').map(well_formed).collect::<Vec<_>>().join("|");
    let versions = if mode % 8 == 7 { versions } else { versions.map(mend) };
    crate::findings::show(&versions);
    let [old, new] = versions.map(|xml| file(&xml));
    let (Some(_), Some(wanted)) = (read(&old), read(&new)) else { return };
    if let Some(accepted) = redline(&old, &new) {
        let words = |doc: &Doc| doc.text.replace(|c: char| !c.is_alphabetic(), "");
        assert_eq!(words(&accepted), words(&wanted), "accepting every change should give the new file");
    }
    negotiate(&old, &new);
}

/// Each of the other calls, on two readable files.
fn negotiate(old: &[u8], new: &[u8]) {
    let Some(doc) = read(new) else { return };
    let ids: Vec<_> = doc.tracked_changes.iter().take(1).map(|change| change.id.clone()).collect();
    let reviewed = written(review_docx(new, Selection::All, Selection::Ids(&ids)));
    assert!(reviewed.is_none_or(|doc| doc.tracked_changes.is_empty()), "a whole review should leave nothing tracked");

    let mut options = RedlineOptions::default();
    options.keep_tracked = true;
    written(redline_docx(old, new, &options));
    options.rejected = vec![0];
    // There may be no revision to reject.
    redline_docx(old, new, &options).into_iter().for_each(|redline| _ = written(Ok(redline)));

    let Some(before) = read(old) else { return };
    let half = before.text.lines().step_by(2).chain(doc.text.lines().skip(1)).collect::<Vec<_>>().join("\n");
    for revised in [Revised::Doc(&doc), Revised::Text(&doc.text), Revised::Text(&half)] {
        let Ok(edited) = edit_docx(old, revised, &EditOptions::default()) else { continue };
        let versions = [(new, "Ann"), (&edited.bytes[..], "Bo")];
        written(merge_docx(old, &versions, &MergeDocxOptions::default()).map(|merge| merge.redline));
    }
}

/// A file that a call wrote, as read with its changes accepted.
fn written(redline: Result<Redline, Error>) -> Option<Doc> {
    let redline = redline.inspect_err(|error| assert_ne!(error.code(), ErrorCode::InvalidArgument)).ok()?;
    Some(read_docx(&redline.bytes).expect("a written file should be readable"))
}

const SEEDS: &str = include_str!("../word-seeds.txt");

pub fn xml_seeds() -> Vec<Vec<u8>> {
    let scripts: [&[u8]; 3] = [&[NEXT, SKIP, 200, SKIP, 200], &[NEXT, COPY, 3, b'a', b' ', COPY, 9, SKIP, 4], &[NEXT]];
    let seeds = SEEDS.lines().flat_map(|xml| scripts.map(|script| [&[0; 4], xml.as_bytes(), script].concat()));
    let added = SEEDS.lines().map(|xml| [&[0, 0, 0, 0, NEXT], xml.as_bytes()].concat());
    seeds.chain(added).collect()
}

fn file(xml: &str) -> Vec<u8> {
    let mut parts = xml.split('|');
    let made = Made::new(parts.next().unwrap_or_default()).link("site", "a").file("image", "image.png", b"picture");
    PARTS.iter().zip(parts).fold(made, |made, (name, inner)| made.part(name, inner)).bytes()
}

fn read(file: &[u8]) -> Option<Doc> {
    let doc = read_docx(file).inspect_err(|error| assert_ne!(error.code(), ErrorCode::InvalidArgument)).ok()?;
    laws::blocks_hold_every_character_once(&doc);
    Some(doc)
}

fn redline(old: &[u8], new: &[u8]) -> Option<Doc> {
    written(redline_docx(old, new, &RedlineOptions::default()))
}

/// Drops broken tags and closes open ones, since few mutations of XML would otherwise get past its parser.
fn well_formed(xml: &str) -> String {
    let (mut out, mut open) = (String::new(), Vec::new());
    let close = |out: &mut String, name| out.extend(["</", name, ">"]);
    for (tag, text) in xml.split('<').filter_map(|piece| piece.split_once('>')) {
        let name = tag.split([' ', '/']).next().unwrap_or_default();
        if tag.starts_with('/') {
            open.pop().into_iter().for_each(|name| close(&mut out, name));
        } else if is_name(name) && are_attributes(tag[name.len()..].strip_suffix('/').unwrap_or(&tag[name.len()..])) {
            out.extend(["<", tag, ">"]);
            open.extend((!tag.ends_with('/')).then_some(name));
        }
        out.extend(text.chars().filter(|&c| c != '&' && (c >= ' ' || c == '\n')));
    }
    open.into_iter().rev().for_each(|name| close(&mut out, name));
    out
}

fn is_name(name: &str) -> bool {
    name.split_once(':').is_some_and(|(prefix, local)| {
        ["w", "r", "m", "mc", "a", "v"].contains(&prefix)
            && !local.is_empty()
            && local.bytes().all(|b| b.is_ascii_alphabetic())
    }) || ["xml:space", "Requires"].contains(&name)
}

fn are_attributes(mut rest: &str) -> bool {
    while let Some((name, after)) = rest.strip_prefix(' ').and_then(|rest| rest.split_once("=\"")) {
        match after.split_once('"') {
            Some((value, after)) if is_name(name) && !value.contains(|c| c < ' ' || c == '&') => rest = after,
            _ => return false,
        }
    }
    rest.is_empty()
}
