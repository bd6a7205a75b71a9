//! Which block lies in which.

use super::model::{Block, BlockKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node {
    /// The heading, clause or item that it is under. For the rest of a note, the note's first block.
    pub parent: Option<usize>,
    /// The headings above a heading, or the clauses between any other block and its heading.
    pub depth: usize,
}

/// A node for each block.
pub(crate) fn nodes(blocks: &[Block]) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::with_capacity(blocks.len());
    // The last block that could hold others. It and its ancestors are the ones still open.
    let mut innermost = None;
    for (index, block) in blocks.iter().enumerate() {
        // Notes, headers and footers belong to no clause, whichever they follow in the text.
        if matches!(block.kind, BlockKind::Note | BlockKind::Running) {
            let above = index.checked_sub(1).filter(|&above| continues_note(&blocks[above], block));
            nodes.push(Node { parent: above.map(|above| nodes[above].parent.unwrap_or(above)), depth: 0 });
            continue;
        }
        while let Some(outer) = innermost.filter(|&outer: &usize| !holds(&blocks[outer], block)) {
            innermost = nodes[outer].parent;
        }
        let alike = innermost.filter(|&outer| is_heading(&blocks[outer]) == is_heading(block));
        nodes.push(Node { parent: innermost, depth: alike.map_or(0, |outer| nodes[outer].depth + 1) });
        if matches!(block.kind, BlockKind::Heading | BlockKind::Paragraph | BlockKind::Item) {
            innermost = Some(index);
        }
    }
    nodes
}

fn is_heading(block: &Block) -> bool {
    block.kind == BlockKind::Heading
}

/// Only a heading closes a heading, and it closes every clause.
fn holds(outer: &Block, block: &Block) -> bool {
    if is_heading(outer) == is_heading(block) { outer.level < block.level } else { is_heading(outer) }
}

fn continues_note(above: &Block, block: &Block) -> bool {
    above.kind == BlockKind::Note && block.kind == BlockKind::Note && block.label.is_none()
}
