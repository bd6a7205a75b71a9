//! A result read into blocks as its readers will, and which block of each version each of those is.

use super::identity::Nodes;
use super::version::Version;
use crate::document::Doc;
use crate::merge::draft::Draft;
use crate::span::{Span, overlapping};

pub(super) struct Reading {
    pub version: Version,
    /// By block and version.
    pub origins: Vec<[Option<usize>; 3]>,
    /// By block, the node that it starts in.
    pub nodes: Vec<Option<usize>>,
    /// By node, the blocks that start in it, if the first starts where it does.
    pub blocks: Vec<Option<Span>>,
}

impl Reading {
    /// `doc` is the draft's text.
    pub fn of(doc: Doc, draft: &Draft, nodes: &Nodes) -> Self {
        let version = Version::new(doc, &nodes.versions.each_ref().map(|version| &version.doc));
        let mut reading = Self { origins: Vec::new(), nodes: Vec::new(), blocks: vec![None; nodes.all.len()], version };
        for (index, block) in reading.version.doc.blocks.iter().enumerate() {
            let (own, start) = (Span::new(index, index + 1), Span::new(block.span.start, block.span.start + 1));
            let written = overlapping(&draft.nodes, start, |&(span, _)| span).first();
            let mut origins = [None; 3];
            match written {
                Some(&(span, node)) if span.start >= reading.version.extent(own).start => {
                    origins = nodes.get(node).blocks.map(|blocks| (!blocks.is_empty()).then_some(blocks.start));
                    reading.blocks[node] = Some(own);
                }
                Some(&(_, node)) => {
                    // A later part of a split.
                    for piece in overlapping(&draft.pieces, start, |piece| piece.span()) {
                        let (blocks, at) =
                            (&nodes.version(piece.version).doc.blocks, piece.source.start + start.start - piece.at);
                        origins[piece.version] = blocks.binary_search_by_key(&at, |block| block.span.start).ok();
                    }
                    reading.blocks[node].iter_mut().for_each(|blocks| blocks.end = own.end);
                }
                None => {}
            }
            reading.origins.push(origins);
            reading.nodes.push(written.map(|&(_, node)| node));
        }
        reading
    }
}
