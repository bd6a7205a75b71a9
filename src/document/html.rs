//! As much of HTML as it takes to cut it into blocks.

use super::model::{BlockKind, Doc};
use crate::lists::PushAll;
use crate::span::Slice;
use crate::text::simd::find_either;

/// Elements that hold a block of text, so that one line of several is cut before each.
const TEXT_BLOCKS: [&str; 10] = ["p", "li", "tr", "dt", "h1", "h2", "h3", "h4", "h5", "h6"];

#[rustfmt::skip]
const OTHER_BLOCKS: [&str; 26] = [
    "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "figcaption",
    "figure", "footer", "header", "hr", "html", "nav", "ol", "section", "summary", "table", "tbody", "td", "th",
    "thead", "ul",
];

#[derive(Clone, Copy)]
pub(super) struct Tag<'a> {
    pub name: &'a str,
    pub closes: bool,
    pub len: usize,
}

/// The name of the tag that `text` starts with, which may end on a later line.
pub(super) fn name(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('<')?;
    let rest = rest.strip_prefix('/').unwrap_or(rest);
    let (name, after) =
        rest.split_at(rest.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'-').count());
    let is_whole = after.bytes().next().is_none_or(|byte| matches!(byte, b'>' | b'/') || byte.is_ascii_whitespace());
    (is_whole && name.starts_with(|first: char| first.is_ascii_alphabetic())).then_some(name)
}

/// The tag that `text` starts with.
pub(super) fn tag(text: &str) -> Option<Tag<'_>> {
    let name = name(text)?;
    let last = 1 + find_either(text.as_bytes().slice(1..), b'>', b'<')?;
    (text.as_bytes()[last] == b'>').then(|| Tag { name, closes: text.starts_with("</"), len: last + 1 })
}

/// The length of the tag that running text starts with. `<Insert $500 here>` and `a <b and c = d > e` have no attribute,
/// and are words.
pub(crate) fn tag_len(text: &str) -> Option<usize> {
    let Tag { name, len, .. } = tag(text)?;
    let has_attribute = text.slice(..len).split_once('=').is_some_and(|(before, after)| {
        after.trim_start().starts_with(['"', '\''])
            || !before.get(name.len() + "< ".len()..).unwrap_or("").contains(' ')
    });
    (has_attribute || text.slice(..len).trim_end_matches([' ', '/', '>']).len() <= name.len() + "</".len())
        .then_some(len)
}

fn starts_with_one_of(text: &str, names: &[&str]) -> bool {
    name(text).is_some_and(|name| names.iter().any(|known| known.eq_ignore_ascii_case(name)))
}

pub(super) fn starts_block(line: &str) -> bool {
    matches!(line.as_bytes(), [b'<', ..])
        && (starts_with_one_of(line, &TEXT_BLOCKS) || starts_with_one_of(line, &OTHER_BLOCKS))
}

pub(super) fn ends_block(line: &str) -> bool {
    line.ends_with('>')
        && line.rfind('<').is_some_and(|at| line.slice(at..).starts_with("</") && starts_block(line.slice(at..)))
}

/// Where the second block starts in a line of HTML.
pub(super) fn next_block(line: &str) -> Option<usize> {
    if !starts_block(line) {
        return None;
    }
    let mut joints = line.match_indices('<').map(|(at, _)| at).filter(|&at| line.slice(..at).ends_with('>'));
    joints.find(|&at| !line.slice(at..).starts_with("</") && starts_with_one_of(line.slice(at..), &TEXT_BLOCKS))
}

pub(super) fn is_only_tags(mut text: &str) -> bool {
    while let Some(tag) = tag(text) {
        text = text.slice(tag.len..).trim_start();
    }
    text.is_empty()
}

/// The length of an `<a name="…"></a>` at the start.
pub(super) fn empty_anchor(text: &str) -> Option<usize> {
    let open = tag(text).filter(|tag| tag.name == "a" && !tag.closes)?;
    text.slice(open.len..).starts_with("</a>").then_some(open.len + "</a>".len())
}

/// For a line that opens a comment or an element whose content is not prose, what ends it.
pub(super) fn raw_end(line: &str) -> Option<&'static str> {
    match name(line) {
        _ if line.starts_with("<!--") => Some("-->"),
        _ if line.starts_with("</") => None,
        Some("pre") => Some("</pre>"),
        Some("script") => Some("</script>"),
        Some("style") => Some("</style>"),
        _ => None,
    }
}

/// The level, from 0, of the `<h1>` to `<h6>` that `text` starts with.
pub(super) fn heading_level(text: &str) -> Option<usize> {
    match name(text)?.as_bytes() {
        [b'h' | b'H', digit @ b'1'..=b'6'] => Some(usize::from(digit - b'1')),
        _ => None,
    }
}

/// No document nests deeper. Tags that never close, such as `<br>`, count too, so the search is bounded.
const MAX_OPEN_SEARCHED: usize = 64;

/// For each element that opens in one block and closes in another, those two blocks.
pub(crate) fn elements(doc: &Doc) -> Vec<[usize; 2]> {
    let (mut open, mut found) = (Vec::<(&str, usize)>::new(), Vec::new());
    for (index, block) in doc.blocks.iter().enumerate().filter(|(_, block)| block.kind != BlockKind::Code) {
        let text = &doc.text[block.span];
        for tag in text.match_indices('<').filter_map(|(at, _)| tag(text.slice(at..))) {
            let is_same = |&(name, _): &(&str, usize)| name.eq_ignore_ascii_case(tag.name);
            if !tag.closes {
                open.push((tag.name, index));
            } else if let Some(back) = open.iter().rev().take(MAX_OPEN_SEARCHED).position(is_same) {
                let (_, opening) = open[open.len() - 1 - back];
                open.truncate(open.len() - 1 - back);
                found.push_all((opening != index).then_some([opening, index]));
            }
        }
    }
    found
}
