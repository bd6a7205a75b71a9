//! Tables, row by row. Rows pair only if their cells line up, but for whole columns that came or went.

use super::counterparts::Place;
use super::fate::{CELLS, CHANGED, Fate, lone_side};
use super::pairing::{self, Candidate, digest_of};
use super::properties::{CELL, EXCEPTIONS, GRID, ROW, TABLE};
use super::{Story, Writer};
use crate::compare::Column;
use crate::document::BlockKind;
use crate::docx::tracking::put_setting;
use crate::docx::walk::{Child, Container, Group, Row, Table, extent_of};
use crate::docx::xml::{Element, Node};
use crate::lists::{Gather, PushAll};
use crate::span::{Change, NEW, OLD, SIDES, Side, Span, on_both, per_side};
use crate::text::{hash, mix};

/// Equal for rows whose cells span and merge alike.
fn row_class(row: &Row) -> u64 {
    let add = |sum, properties: Option<&Element>, name, unset: &str| {
        let value =
            properties.and_then(|found| found.child(name)).map(|found| found.attr("w:val").unwrap_or("continue"));
        mix(sum, hash(value.unwrap_or(unset).as_bytes()))
    };
    row.members.iter().fold(add(1, row.element.child(ROW.name), "w:gridBefore", "0"), |sum, cell| {
        let properties = cell.element.child(CELL.name);
        add(add(add(sum, properties, "w:gridSpan", "1"), properties, "w:vMerge", ""), properties, "w:hMerge", "")
    })
}

fn width(table: &Table) -> usize {
    table.element.child(GRID.name).map_or(0, |grid| grid.elements().count())
}

/// A row that moved, at one of its ends.
struct MovedRow<'a> {
    other_end: &'a Row<'a>,
    range: [Element; 2],
}

impl<'a> Writer<'a> {
    /// Whether two tables can be written as one.
    pub(super) fn are_versions(&self, tables: [&Table; 2]) -> bool {
        width(tables[OLD]) == width(tables[NEW]) || self.columns(tables).is_some()
    }

    fn columns(&self, tables: [&Table; 2]) -> Option<&'a [Column]> {
        self.counterparts.columns(extent_of(tables[OLD].cells())?, tables.map(width))
    }

    pub(super) fn table(&mut self, tables: [Option<&'a Table<'a>>; 2], story: Story<'a>) -> Element {
        let rows = tables.map(|table| table.map_or(&[][..], |table| &table.members));
        self.warn_of_controls(tables);
        let mut partners = vec![None; rows[NEW].len()];
        let (mut columns, mut moved) = (None, Default::default());
        if let [Some(old), Some(new)] = tables {
            columns = self.columns([old, new]);
            let candidates = self.candidates([old, new], columns.is_some());
            let everything = Change::new(0..rows[OLD].len(), 0..rows[NEW].len());
            let pairs =
                pairing::complete([&candidates[OLD], &candidates[NEW]], Vec::new(), everything, self.counterparts);
            pairs.iter().for_each(|pair| partners[pair.new.start] = Some(pair.old.start));
            moved = self.moved_rows(rows, candidates, &pairs);
            self.aim(NEW, extent_of(new.cells()), Fate::Unchanged);
        }
        // Deleted rows go as early as they can: after the last row that stayed.
        let mut deleted_until = vec![rows[OLD].len(); partners.len() + 1];
        for (index, partner) in partners.iter().enumerate().rev() {
            deleted_until[index] = partner.unwrap_or(deleted_until[index + 1]);
        }

        let elements = tables.map(|table| Some(table?.element));
        let mut table = elements[NEW].map_or_else(|| Element::new("w:tbl"), Element::shell);
        let properties = [TABLE, GRID].into_iter().filter_map(|kind| self.properties(kind, elements, story));
        table.children.push_all(properties.map(Node::from));
        let mut next_old = 0;
        rebuild(tables[NEW], &mut table.children, &mut |index, into| {
            let mut alone = |this: &mut Self, side: Side, at: usize, into: &mut Vec<Node>| {
                let moved = moved[side].get_mut(at).and_then(Option::take);
                let versions = per_side(|own| (own == side).then(|| &rows[side][at]));
                let row = this.row(versions, moved.as_ref().map(|moved| moved.other_end), None, story);
                let [start, end] = moved.map_or([None, None], |moved| moved.range.map(Some));
                into.push_all([start, Some(row), end].into_iter().flatten().map(Node::from));
            };
            (next_old..deleted_until[index]).for_each(|old| alone(self, OLD, old, into));
            let Some(new) = rows[NEW].get(index) else { return };
            next_old = deleted_until[index] + usize::from(partners[index].is_some());
            match partners[index] {
                Some(old) => into.push(self.row([Some(&rows[OLD][old]), Some(new)], None, columns, story).into()),
                None => alone(self, NEW, index, into),
            }
        });
        table
    }

    /// For each side and row.
    fn moved_rows(
        &mut self,
        rows: [&'a [Row<'a>]; 2],
        mut candidates: [Vec<Candidate>; 2],
        pairs: &[Change],
    ) -> [Vec<Option<MovedRow<'a>>>; 2] {
        let places = per_side(|side| {
            pairs.iter().for_each(|pair| candidates[side][pair.on(side).start].inside = None);
            let place = |(at, own): (usize, &Candidate)| Some(Place { doc: own.inside?, own: Span::new(at, at + 1) });
            candidates[side].iter().enumerate().filter_map(place).gather()
        });
        let mut moved = rows.map(|rows| -> Vec<_> { rows.iter().map(|_| None).gather() });
        self.counterparts.join(&places, |found| found.moved.is_some(), &mut |ends, _| {
            let at = ends.map(|end| end.own.start);
            if on_both(|side| moved[side][at[side]].is_none()) {
                self.aim_at_move(NEW, Some(ends[NEW].doc));
                for (side, range) in SIDES.into_iter().zip(self.move_ranges()) {
                    moved[side][at[side]] = Some(MovedRow { other_end: &rows[side.other()][at[side.other()]], range });
                }
            }
        });
        moved
    }

    /// The content controls around a table's rows or a row's cells are the new file's, whatever the old had.
    fn warn_of_controls<Member>(&mut self, groups: [Option<&Group<Member>>; 2]) {
        let [old, new] = groups.map(|group| group.map(|group| controls(&group.children)).unwrap_or_default());
        if old.len() == new.len() {
            old.iter().zip(new).for_each(|(old, new)| self.warn_of_control_settings([Some(old), Some(new)]));
        }
    }

    fn candidates(&self, tables: [&Table; 2], is_recut: bool) -> [Vec<Candidate>; 2] {
        per_side(|side| -> Vec<_> {
            let blocks = &self.walked[side].doc.blocks;
            // Where a row only lays out paragraphs, it is they that were compared.
            let is_row = |span: Span| {
                let block = blocks.get(blocks.partition_point(|block| block.span.end <= span.start));
                block.is_some_and(|block| block.kind == BlockKind::Row)
            };
            let candidate = |row: &Row| {
                let (inside, digest) = (extent_of(row.members.iter()), digest_of(row.members.iter()));
                let is_compared = inside.is_some_and(is_row);
                let class = if is_recut && row.members.len() == width(tables[side]) { 0 } else { row_class(row) };
                Candidate { class: Some(class), digest, is_compared, inside, ..Candidate::default() }
            };
            tables[side].members.iter().map(candidate).gather()
        })
    }

    fn row(
        &mut self,
        rows: [Option<&'a Row<'a>>; 2],
        other_end: Option<&Row>,
        columns: Option<&[Column]>,
        story: Story<'a>,
    ) -> Element {
        self.warn_of_controls(rows);
        let (elements, cells) =
            (rows.map(|row| Some(row?.element)), rows.map(|row| row.map_or(&[][..], |row| &row.members)));
        let lone = lone_side(rows);
        let side = lone.unwrap_or(NEW);
        self.aim(
            side,
            extent_of(cells[side].iter()),
            lone.map_or(Fate::Unchanged, |side| Fate::of(side, other_end.is_some())),
        );
        let mut row = elements[NEW].map_or_else(|| Element::new("w:tr"), Element::shell);
        row.children.push_all(self.properties(EXCEPTIONS, elements, story).map(Node::from));
        let mut properties = self.properties(ROW, elements, story);
        if let Some(side) = lone {
            properties.get_or_insert_with(|| Element::new(ROW.name)).push(self.revision(CHANGED, side));
        }
        row.children.push_all(properties.map(Node::from));

        let fits = |columns: &&[Column]| {
            on_both(|side| columns.iter().filter_map(|own| own[side]).count() == cells[side].len())
        };
        let by_place: Vec<_> = (0..cells[OLD].len().max(cells[NEW].len())).map(|index| [Some(index); 2]).gather();
        let mut columns = columns.filter(fits).unwrap_or(&by_place).iter().peekable();
        rebuild(rows[NEW], &mut row.children, &mut |index, into| {
            while let Some(column) = columns.next_if(|own| index == cells[NEW].len() || own[NEW] <= Some(index)) {
                let versions = per_side(|side| cells[side].get(column[side]?));
                let twin = other_end.zip(column[side]).and_then(|(row, at)| row.members.get(at));
                let is_moving = twin
                    .zip(versions[side])
                    .is_some_and(|(a, b)| digest_of([a].into_iter()) == digest_of([b].into_iter()));
                let outer = self.is_moving;
                self.is_moving |= is_moving;
                into.push(self.cell(versions, lone.is_none(), story).into());
                self.is_moving = outer;
            }
        });
        row
    }

    fn cell(&mut self, cells: [Option<&'a Container<'a>>; 2], has_row: bool, story: Story<'a>) -> Element {
        let elements = cells.map(|cell| Some(cell?.element));
        let lone = lone_side(cells).filter(|_| has_row);
        if let Some(own) = cells[lone.unwrap_or(NEW)].filter(|_| has_row) {
            self.aim(
                lone.unwrap_or(NEW),
                extent_of([own].into_iter()),
                lone.map_or(Fate::Unchanged, |side| Fate::of(side, false)),
            );
        }
        let mut cell = elements[NEW].map_or_else(|| Element::new("w:tc"), Element::shell);
        let mut properties = self.properties(CELL, elements, story);
        if let Some(side) = lone {
            put_setting(properties.get_or_insert_with(|| Element::new(CELL.name)), self.revision(CELLS, side));
        }
        cell.children.push_all(properties.map(Node::from));
        cell.children.append(&mut self.content(cells, story));
        cell
    }
}

fn controls<'a>(children: &[Child<'a>]) -> Vec<&'a Element> {
    let mut found = Vec::new();
    for child in children {
        match child {
            Child::Wrapper(control, _) if control.is("w:sdt") => found.push(*control),
            Child::Wrapper(_, inner) => found.push_all(controls(inner)),
            _ => {}
        }
    }
    found
}

/// Writes the row or the cell with an index.
type WriteMember<'w> = &'w mut dyn FnMut(usize, &mut Vec<Node>);

/// Copies what a new table or row holds around its members. At the end `write` is called with the index past the last.
fn rebuild<Member>(group: Option<&Group<Member>>, into: &mut Vec<Node>, write: WriteMember) {
    group.into_iter().for_each(|group| copy(&group.children, into, write));
    write(group.map_or(0, |group| group.members.len()), into);
}

fn copy(children: &[Child], into: &mut Vec<Node>, write: WriteMember) {
    for child in children {
        match child {
            Child::Member(index) => write(*index, into),
            Child::Wrapper(element, inner) => {
                let mut wrapper = element.shell();
                copy(inner, &mut wrapper.children, write);
                into.push(wrapper.into());
            }
            Child::Untracked(element) => into.push((*element).clone().into()),
        }
    }
}
