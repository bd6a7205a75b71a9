//! Laying out a change set. `js/wire/change-set.ts` is the other end.

use super::structure::checksum;
use super::write::{Writer, optional};
use crate::changes::{ChangeSet, Condition, Event, MoveEnd, Numbers, Passage, Piece, Role};
use crate::document::Doc;
use crate::document::renumber::Script;
use crate::lists::Gather;
use crate::span::{NEW, OLD, SIDES};
use crate::wasm::offsets::Offsets;

pub fn write_change_set(writer: &mut Writer, set: &ChangeSet, docs: [&Doc; 2], offsets: [&Offsets; 2]) {
    docs.into_iter().for_each(|doc| writer.put(&checksum(&doc.text)));
    writer.list(&set.revisions, |writer, revision| {
        let (old, new) = (offsets[OLD].span(revision.old), offsets[NEW].span(revision.new));
        writer.put(&[revision.kind as usize, old.start, old.end, new.start, new.end]);
    });
    writer.list(&set.passages, |writer, own| passage(writer, own, docs, offsets));
    writer.list(&set.consequences, |writer, own| writer.put(&[own.revision, own.cause]));
    writer
        .list(&set.conditions.formulas, |writer, terms| writer.list(terms, |writer, &term| writer.put(&[word(term)])));
    numbers(writer, &set.numbers, offsets);
}

fn passage(writer: &mut Writer, passage: &Passage, docs: [&Doc; 2], offsets: [&Offsets; 2]) {
    let [old, new] = &passage.blocks;
    writer.put(&[old.start, old.end, new.start, new.end, optional(passage.revision)]);
    writer.put(&[word(passage.when), word(passage.continues_table)]);
    writer.list(&passage.pieces, |writer, own| piece(writer, own, docs, offsets));
    writer.put(&[optional(passage.indent)]);
    move_end(writer, passage.moved);
    writer.list(&passage.cells, |writer, column| writer.put(&column.map(optional)));
}

fn piece(writer: &mut Writer, piece: &Piece, docs: [&Doc; 2], offsets: [&Offsets; 2]) {
    let (old, new) = (offsets[OLD].span(piece.spans.old), offsets[NEW].span(piece.spans.new));
    let usual = piece.revision.map_or(Condition::ALWAYS, Condition::kept);
    let is_usual = (piece.is_new, piece.when, piece.moved, piece.role) == (usual, Condition::ALWAYS, None, Role::Text);
    writer.put(&[old.start, old.end, new.start, new.end, optional(piece.revision), is_usual.into()]);
    if !is_usual {
        writer.put(&[word(piece.is_new), word(piece.when)]);
        move_end(writer, piece.moved);
        writer.put(&[Role::Opens, Role::Closes].map(|role| (piece.role == role).into()));
        writer.string(piece.filler.map(|filler| filler.text(docs)));
    }
}

fn move_end(writer: &mut Writer, end: Option<MoveEnd>) {
    writer.put(&[optional(end.map(|end| end.revision))]);
    end.into_iter().for_each(|end| writer.put(&[end.side as usize]));
}

#[inline(never)]
fn numbers(writer: &mut Writer, numbers: &Numbers, offsets: [&Offsets; 2]) {
    writer.list(&numbers.events, |writer, (when, event)| match event {
        Event::Restart(series) => writer.put(&[word(*when), *series, optional(None)]),
        Event::Label(count) => {
            writer.put(&[word(*when), count.series, optional(Some(count.label)), count.runs_on.into()]);
            writer.list(&count.parents, |writer, &series| writer.put(&[series]));
            writer.put(&[optional(count.after), optional(count.step.map(|step| step as usize)), count.first as usize]);
        }
    });
    writer.list(&numbers.rewrites, |writer, rewrite| {
        for side in SIDES {
            writer.put(&[rewrite.spans[side].is_some().into()]);
            rewrite.spans[side].into_iter().for_each(|span| writer.span(span, offsets[side]));
        }
        writer.list(&rewrite.readings, |writer, reading| {
            writer.put(&[word(reading.when)]);
            writer.list(&reading.names, |writer, &(label, form)| writer.put(&[label, form]));
        });
    });
    writer.list(&numbers.forms, |writer, form| {
        writer.list(&form.places, |writer, place| {
            writer.string(Some(&place.before));
            writer.put(&[place.series, place.script]);
        });
        writer.string(Some(&form.after));
    });
    writer.list(&numbers.scripts, |writer, &script| {
        let values = (0..=numbers.highest).filter(|_| script != Script::PLAIN);
        let numerals = values.map(|value| script.write(value)).enumerate();
        // No letter stands for 0.
        let numerals: Vec<_> = numerals.take_while(|(value, numeral)| *value == 0 || numeral.is_some()).gather();
        writer.list(&numerals, |writer, (_, numeral)| writer.string(numeral.as_deref()));
    });
}

const fn word(condition: Condition) -> usize {
    condition.0 as usize
}
