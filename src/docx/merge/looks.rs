//! The marks on any span of a `Doc`. One mark may run on over many blocks, so their order alone does not find it.

use crate::document::{Doc, Mark};
use crate::lists::{Gather, PushAll};
use crate::span::Span;
use crate::text::{hash, mix};
use std::ops::Range;

pub(super) struct Looks<'a> {
    doc: &'a Doc,
    by_block: Vec<Vec<&'a Mark>>,
}

impl<'a> Looks<'a> {
    pub fn of(doc: &'a Doc) -> Self {
        let mut by_block = vec![Vec::new(); doc.blocks.len()];
        for mark in &doc.marks {
            blocks_at(doc, mark.span).for_each(|at| by_block[at].push_all([mark]));
        }
        Self { doc, by_block }
    }

    /// Each once for every block that it has there.
    pub fn on(&self, span: Span) -> Vec<&'a Mark> {
        blocks_at(self.doc, span)
            .flat_map(|at| &self.by_block[at])
            .copied()
            .filter(|own| !own.span.within(span).is_empty())
            .gather()
    }

    /// Equal for two spans that have the same marks in the same places.
    pub fn key(&self, span: Span) -> u64 {
        self.on(span).iter().fold(0, |key, mark| {
            let own = mark.span.within(span);
            key.wrapping_add(mix(mix(look(mark), (own.start - span.start) as u64), own.len() as u64))
        })
    }
}

/// Equal for marks that differ only in their places.
pub(super) fn look(mark: &Mark) -> u64 {
    mix(mark.kind as u64, hash(mark.value.as_deref().unwrap_or_default().as_bytes()))
}

fn blocks_at(Doc { blocks, .. }: &Doc, span: Span) -> Range<usize> {
    blocks.partition_point(|own| own.span.end <= span.start)..blocks.partition_point(|own| own.span.start < span.end)
}
