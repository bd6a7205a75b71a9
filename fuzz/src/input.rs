//! Reads a fuzzer's bytes as options, a text and revisions of it.
//!
//! Texts mutated apart would soon have nothing in common, so a revision is a script over the pieces of the first.
//! Its commands are bytes that UTF-8 never uses, and all else in it is inserted.

use crate::findings;

/// Starts the next revision.
pub const NEXT: u8 = 0xff;
/// Each of these three is followed by a number of pieces.
pub const COPY: u8 = 0xfe;
pub const SKIP: u8 = 0xfd;
const BACK: u8 = 0xfc;

pub type Options = [u8; 4];

/// A piece of the first text ends with one of `ends`.
pub fn versions<const N: usize>(bytes: &[u8], ends: &[u8]) -> (Options, [String; N]) {
    let (options, rest) = bytes.split_first_chunk().unwrap_or((&[0; 4], &[]));
    let mut sections = rest.split(|&byte| byte == NEXT);
    let base = sections.next().unwrap_or_default();
    let pieces: Vec<_> = base.split_inclusive(|byte| ends.contains(byte)).collect();
    let texts = std::array::from_fn(|index| {
        let script = if index == 0 { &[] } else { sections.next().unwrap_or_default() };
        String::from_utf8_lossy(&revised(&pieces, script)).into_owned()
    });
    findings::show(&texts);
    (*options, texts)
}

/// So that a short script can't make a text that is slow to check.
const MOST_BYTES: usize = 16 << 10;

fn revised(pieces: &[&[u8]], script: &[u8]) -> Vec<u8> {
    let (mut text, mut at, mut script) = (Vec::new(), 0, script.iter().copied());
    while let Some(byte) = script.next().filter(|_| text.len() < MOST_BYTES) {
        let mut count = || usize::from(script.next().unwrap_or(0));
        match byte {
            COPY => {
                let end = pieces.len().min(at + count());
                text.extend(pieces[at..end].concat());
                at = end;
            }
            SKIP => at = pieces.len().min(at + count()),
            BACK => at = at.saturating_sub(count()),
            _ => text.push(byte),
        }
    }
    [text, pieces[at..].concat()].concat()
}

pub const CONTRACT: &str = include_str!("../../tests/fixtures/contract/v1.md");

/// Stretches of the contract, as Markdown and as plain text, each with a move and an edit for revisions.
pub fn seeds() -> Vec<Vec<u8>> {
    let blocks: Vec<_> = CONTRACT.split_inclusive("\n\n").collect();
    let mut seeds = Vec::new();
    for (index, blocks) in blocks.chunks(4).enumerate() {
        let count = |blocks: &[&str]| blocks.concat().matches([' ', '\n']).count().min(200) as u8;
        let (first, all) = (count(&blocks[..1]), count(blocks));
        let moved = [NEXT, SKIP, first, COPY, all, BACK, all, COPY, first, SKIP, all];
        let edited = [NEXT, COPY, first / 2, b'n', b'o', b't', b' ', SKIP, 1];
        for text in [blocks.concat(), blocks.concat().replace(['#', '*'], "")] {
            seeds.push([&[index as u8, 0, 0, 0], text.as_bytes(), &moved, &edited].concat());
        }
    }
    let clauses = "1. Fees\n\n(a) See clause 2(b).\n\n(b) Sections 1 and 2.\n\n2. Law\n\n(a) One.\n\n(b) Two.\n";
    let table = "| a | b |\n|---|---|\n| [c](d) | *e* 1.5 |\n\n```\nf\n```\n";
    for (index, text) in [clauses, table].repeat(8).into_iter().enumerate() {
        let scripts = [NEXT, COPY, 3, SKIP, 6, NEXT, COPY, 11, b'3', b'.', b' '];
        seeds.push([&[index as u8 / 2, 0, 0, 0], text.as_bytes(), &scripts].concat());
    }
    seeds
}
