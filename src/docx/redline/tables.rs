//! Tables, row by row. Rows pair only if their cells line up, and tables only if their columns do.

use super::pairing::{self, Unit};
use super::plan::Blocks;
use super::properties::{CELL, EXCEPTIONS, GRID, ROW, TABLE};
use super::{NEW, OLD, Story, Writer};
use crate::docx::content::{branch, children};
use crate::docx::xml::{Element, Node};
use crate::span::Change;
use crate::text::{hash, mix};

/// Equal for tables that can pair.
pub(super) fn class(table: &Element) -> u64 {
    mix(6, table.child(GRID.name).map_or(0, |grid| grid.elements().count()) as u64)
}

/// Equal for rows whose cells span and merge alike.
fn row_class(row: &Element) -> u64 {
    let add = |sum, properties: Option<&Element>, name, unset: &str| {
        let value =
            properties.and_then(|found| found.child(name)).map(|found| found.attr("w:val").unwrap_or("continue"));
        mix(sum, hash(value.unwrap_or(unset).as_bytes()))
    };
    children(row, &["w:tc"]).iter().fold(add(1, row.child(ROW.name), "w:gridBefore", "0"), |sum, cell| {
        let properties = cell.child(CELL.name);
        add(add(add(sum, properties, "w:gridSpan", "1"), properties, "w:vMerge", ""), properties, "w:hMerge", "")
    })
}

pub(super) fn words(element: &Element) -> String {
    let mut words = String::new();
    element.walk(&mut |inner| match inner.name() {
        "w:t" => words.push_str(inner.text()),
        "w:p" => words.push(' '),
        _ => {}
    });
    words
}

impl<'a> Writer<'a> {
    pub(super) fn table(&mut self, tables: [Option<&'a Element>; 2], story: Story<'a>) -> Element {
        let rows = tables.map(|table| table.map(|table| children(table, &["w:tr"])).unwrap_or_default());
        self.check_controls(tables);
        let mut partners = vec![None; rows[NEW].len()];
        if tables.iter().all(Option::is_some) {
            self.pair_rows(&rows, story).iter().for_each(|pair| partners[pair.new.start] = Some(pair.old.start));
        }
        // Deleted rows go as early as they can: after the last row that stayed.
        let mut deleted_until = vec![rows[OLD].len(); partners.len() + 1];
        for (index, partner) in partners.iter().enumerate().rev() {
            deleted_until[index] = partner.unwrap_or(deleted_until[index + 1]);
        }

        let mut table = tables[NEW].map_or_else(|| Element::new("w:tbl"), Element::shell);
        table
            .children
            .extend([TABLE, GRID].into_iter().filter_map(|kind| self.properties(kind, tables, story)).map(Node::from));
        let (mut next_old, mut next_new) = (0, 0);
        rebuild(tables[NEW], "w:tr", &mut table.children, &mut |row, into| {
            for &old in &rows[OLD][next_old..deleted_until[next_new]] {
                into.push(self.row([Some(old), None], story).into());
            }
            let partner = partners.get(next_new).copied().flatten();
            next_old = deleted_until[next_new] + usize::from(partner.is_some());
            next_new += 1;
            into.extend(row.map(|row| self.row([partner.map(|old| rows[OLD][old]), Some(row)], story).into()));
        });
        table
    }

    /// The content controls around a table's rows or a row's cells are the new file's, whatever the old had.
    fn check_controls(&mut self, parents: [Option<&Element>; 2]) {
        let [old, new] = parents.map(|parent| parent.map(|parent| children(parent, &["w:sdt"])).unwrap_or_default());
        if old.len() == new.len() {
            old.iter().zip(new).for_each(|(old, new)| self.warn_of_control_settings([Some(old), Some(new)]));
        }
    }

    fn pair_rows(&self, rows: &[Vec<&Element>; 2], story: Story) -> Vec<Change> {
        let units = rows.each_ref().map(|rows| -> Vec<_> {
            rows.iter()
                .map(|row| Unit { text: words(row).into(), class: Some(row_class(row)), judged: false })
                .collect()
        });
        let blocks = [OLD, NEW].map(|side| -> Blocks {
            let rows = rows[side].iter().enumerate().filter(|_| story.is_compared);
            rows.filter_map(|(index, row)| Some((self.block_of_row(row, side)?, index))).collect()
        });
        let mut known = self.blocks_in_place(&blocks);
        known.retain(|Change { old, new }| {
            old.len() == 1 && new.len() == 1 && units[OLD][old.start].class == units[NEW][new.start].class
        });
        pairing::complete([&units[OLD], &units[NEW]], &known, Change::new(0..rows[OLD].len(), 0..rows[NEW].len()))
    }

    fn block_of_row(&self, row: &Element, side: usize) -> Option<usize> {
        let mut paragraphs = children(row, &["w:tc"]).into_iter().flat_map(|cell| children(cell, &["w:p"]));
        paragraphs.find_map(|paragraph| self.block_of(paragraph, side, true))
    }

    fn row(&mut self, rows: [Option<&'a Element>; 2], story: Story<'a>) -> Element {
        self.check_controls(rows);
        let mut row = rows[NEW].map_or_else(|| Element::new("w:tr"), Element::shell);
        row.children.extend(self.properties(EXCEPTIONS, rows, story).map(Node::from));
        let mut properties = self.properties(ROW, rows, story);
        if rows.iter().any(Option::is_none) {
            let revision = self.revision(if rows[OLD].is_some() { "w:del" } else { "w:ins" });
            properties.get_or_insert_with(|| Element::new(ROW.name)).push(revision);
        }
        row.children.extend(properties.map(Node::from));

        // What lies within a row that was compared as one block has no blocks of its own.
        let is_block = rows[NEW].is_some_and(|row| self.block_of_row(row, NEW).is_some());
        let story = Story { is_compared: story.is_compared && !is_block, ..story };
        let mut old_cells = rows[OLD].map(|row| children(row, &["w:tc"])).unwrap_or_default().into_iter();
        rebuild(rows[NEW], "w:tc", &mut row.children, &mut |cell, into| match cell {
            Some(_) => into.push(self.cell([old_cells.next(), cell], story).into()),
            None => old_cells.by_ref().for_each(|old| into.push(self.cell([Some(old), None], story).into())),
        });
        row
    }

    fn cell(&mut self, cells: [Option<&'a Element>; 2], story: Story<'a>) -> Element {
        let mut cell = cells[NEW].map_or_else(|| Element::new("w:tc"), Element::shell);
        cell.children.extend(self.properties(CELL, cells, story).map(Node::from));
        cell.children.append(&mut self.content(cells, story));
        cell
    }
}

type Replace<'r, 'a> = &'r mut dyn FnMut(Option<&'a Element>, &mut Vec<Node>);

/// Copies a new table's or row's children, less its properties, and lets `replace` write each one called `name`. At
/// the end `replace` is called with none.
fn rebuild<'a>(parent: Option<&'a Element>, name: &str, into: &mut Vec<Node>, replace: Replace<'_, 'a>) {
    parent.into_iter().for_each(|parent| copy(parent, name, into, replace));
    replace(None, into);
}

/// It looks through the same wrappers as [`children`].
fn copy<'a>(parent: &'a Element, name: &str, into: &mut Vec<Node>, replace: Replace<'_, 'a>) {
    for child in parent.elements() {
        match child.name() {
            found if found == name => replace(Some(child), into),
            "w:tblPr" | "w:tblGrid" | "w:tblPrEx" | "w:trPr" => {}
            "w:sdt" | "w:sdtContent" | "w:customXml" | "w:smartTag" => {
                let mut wrapper = child.shell();
                copy(child, name, &mut wrapper.children, replace);
                into.push(wrapper.into());
            }
            "mc:AlternateContent" => {
                branch(child).into_iter().for_each(|inner| copy(inner, name, into, replace));
            }
            _ => into.push(child.clone().into()),
        }
    }
}
