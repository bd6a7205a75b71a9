//! Tables, row by row. Rows pair only if their cells line up, and tables only if their columns do.

use super::pairing::{self, Candidate, digest_of, extent_of};
use super::properties::{CELL, EXCEPTIONS, GRID, ROW, TABLE};
use super::{Story, Writer};
use crate::document::BlockKind;
use crate::docx::walk::{Child, Container, Group, Row, Table};
use crate::docx::xml::{Element, Node};
use crate::span::{Change, NEW, OLD, SIDES, Span};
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

impl<'a> Writer<'a> {
    pub(super) fn table(&mut self, tables: [Option<&'a Table<'a>>; 2], story: Story<'a>) -> Element {
        let rows = tables.map(|table| table.map_or(&[][..], |table| &table.members));
        self.check_controls(tables);
        let mut partners = vec![None; rows[NEW].len()];
        if tables.iter().all(Option::is_some) {
            self.pair_rows(rows).iter().for_each(|pair| partners[pair.new.start] = Some(pair.old.start));
        }
        // Deleted rows go as early as they can: after the last row that stayed.
        let mut deleted_until = vec![rows[OLD].len(); partners.len() + 1];
        for (index, partner) in partners.iter().enumerate().rev() {
            deleted_until[index] = partner.unwrap_or(deleted_until[index + 1]);
        }

        let elements = tables.map(|table| Some(table?.element));
        let mut table = elements[NEW].map_or_else(|| Element::new("w:tbl"), Element::shell);
        let properties = [TABLE, GRID].into_iter().filter_map(|kind| self.properties(kind, elements, story));
        table.children.extend(properties.map(Node::from));
        let mut next_old = 0;
        rebuild(tables[NEW], &mut table.children, &mut |index, into| {
            for old in &rows[OLD][next_old..deleted_until[index]] {
                into.push(self.row([Some(old), None], story).into());
            }
            let Some(new) = rows[NEW].get(index) else { return };
            next_old = deleted_until[index] + usize::from(partners[index].is_some());
            into.push(self.row([partners[index].map(|old| &rows[OLD][old]), Some(new)], story).into());
        });
        table
    }

    /// The content controls around a table's rows or a row's cells are the new file's, whatever the old had.
    fn check_controls<Member>(&mut self, groups: [Option<&Group<Member>>; 2]) {
        let [old, new] = groups.map(|group| group.map(|group| controls(&group.children)).unwrap_or_default());
        if old.len() == new.len() {
            old.iter().zip(new).for_each(|(old, new)| self.warn_of_control_settings([Some(old), Some(new)]));
        }
    }

    fn pair_rows(&self, rows: [&[Row]; 2]) -> Vec<Change> {
        let [old, new] = SIDES.map(|side| -> Vec<_> {
            let blocks = &self.walked[side].doc.blocks;
            // Where a row only lays out paragraphs, it is they that were compared.
            let is_row = |span: Span| {
                let block = blocks.get(blocks.partition_point(|block| block.span.end <= span.start));
                block.is_some_and(|block| block.kind == BlockKind::Row)
            };
            let candidate = |row: &Row| {
                let (inside, digest) = (extent_of(row.members.iter()), digest_of(row.members.iter()));
                let is_compared = inside.is_some_and(is_row);
                Candidate { class: Some(row_class(row)), digest, is_compared, inside, ..Candidate::default() }
            };
            rows[side].iter().map(candidate).collect()
        });
        pairing::complete([&old, &new], Vec::new(), Change::new(0..old.len(), 0..new.len()), self.counterparts)
    }

    fn row(&mut self, rows: [Option<&'a Row<'a>>; 2], story: Story<'a>) -> Element {
        self.check_controls(rows);
        let elements = rows.map(|row| Some(row?.element));
        let mut row = elements[NEW].map_or_else(|| Element::new("w:tr"), Element::shell);
        row.children.extend(self.properties(EXCEPTIONS, elements, story).map(Node::from));
        let mut properties = self.properties(ROW, elements, story);
        if rows.iter().any(Option::is_none) {
            let revision = self.revision(if rows[OLD].is_some() { "w:del" } else { "w:ins" });
            properties.get_or_insert_with(|| Element::new(ROW.name)).push(revision);
        }
        row.children.extend(properties.map(Node::from));

        let [old, new] = rows.map(|row| row.map_or(&[][..], |row| &row.members));
        rebuild(rows[NEW], &mut row.children, &mut |index, into| match new.get(index) {
            Some(cell) => into.push(self.cell([old.get(index), Some(cell)], story).into()),
            None => into.extend(old.iter().skip(index).map(|old| Node::from(self.cell([Some(old), None], story)))),
        });
        row
    }

    fn cell(&mut self, cells: [Option<&'a Container<'a>>; 2], story: Story<'a>) -> Element {
        let elements = cells.map(|cell| Some(cell?.element));
        let mut cell = elements[NEW].map_or_else(|| Element::new("w:tc"), Element::shell);
        cell.children.extend(self.properties(CELL, elements, story).map(Node::from));
        cell.children.append(&mut self.content(cells, story));
        cell
    }
}

fn controls<'a>(children: &[Child<'a>]) -> Vec<&'a Element> {
    let mut found = Vec::new();
    for child in children {
        match child {
            Child::Wrapper(control, _) if control.is("w:sdt") => found.push(*control),
            Child::Wrapper(_, inner) => found.extend(controls(inner)),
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
