//! Where a table's cells stand, and what their text takes from them.

use super::appearance::{Appearances, Feature, Surroundings, is_dark};
use crate::document::MarkKind;
use crate::docx::elements::is_true;
use crate::docx::styles::number;
use crate::docx::walk::{Container, Row, Table};
use crate::docx::xml::{Element, parsed};
use crate::lists::{Gather, PushAll};
use crate::span::Slice;

/// Word's own limit. Columns past it are not filled in, since a few bytes could claim millions.
const MAX_COLUMNS: usize = 63;

/// Enough of a column's heading to know it by, in words.
const HEADING_WORDS: usize = 8;

/// The column in which each of a row's cells starts, and then the row's width.
pub fn columns(row: &Row) -> Vec<usize> {
    let count = |owner: &Element, properties, name| Some(number(owner.child(properties)?, name)? as usize);
    let after = |column: usize, count: usize| column.saturating_add(count).min(MAX_COLUMNS.max(column));
    let mut column = after(0, count(row.element, "w:trPr", "w:gridBefore").unwrap_or(0));
    let mut starts = Vec::with_capacity(row.members.len() + 1);
    for cell in &row.members {
        starts.push(column);
        column = after(column, count(cell.element, "w:tcPr", "w:gridSpan").unwrap_or(1)).max(column + 1);
    }
    starts.push(after(column, count(row.element, "w:trPr", "w:gridAfter").unwrap_or(0)));
    starts
}

/// Whether a cell is merged into the one above it (`w:vMerge`) or before it (`w:hMerge`).
pub(super) fn continues(cell: &Container, merge: &str) -> bool {
    let merge = cell.element.child("w:tcPr").and_then(|properties| properties.child(merge));
    merge.is_some_and(|merge| merge.attr("w:val") != Some("restart"))
}

/// The first words of each cell of a table's first row, with its column.
pub(super) fn headings(row: &Row) -> Vec<(usize, String)> {
    let words = |cell: &Container| {
        let words = cell.paragraphs().into_iter().flat_map(|paragraph| paragraph.text.split_whitespace());
        words.take(HEADING_WORDS).gather().join(" ")
    };
    columns(row).into_iter().zip(row.members.iter().map(words)).gather()
}

/// Says which column some clauses are in, which their blocks can't.
pub(super) fn column_aside(column: usize, headings: &[(usize, String)]) -> Feature {
    let heading = headings[..headings.partition_point(|heading| heading.0 <= column)].last();
    let name =
        heading.filter(|heading| !heading.1.is_empty()).map_or((column + 1).to_string(), |found| found.1.clone());
    Feature::new(MarkKind::Aside, Some(&["column: ", &name].concat()))
}

/// A table's style and properties, looked up once for all its cells.
pub(super) struct Grid<'t, 'a> {
    table: &'t Table<'a>,
    around: Surroundings<'a>,
    /// The parts that its style shades, such as "firstRow".
    shaded: Vec<&'t str>,
}

impl<'t, 'a> Grid<'t, 'a> {
    pub fn new<'s: 't>(table: &'t Table<'a>, outer: &Surroundings<'a>, appearances: &mut Appearances<'s>) -> Self {
        let (styles, own) = (appearances.styles, table.element.child("w:tblPr"));
        let id = own.and_then(|own| own.child_val("w:tblStyle"));
        let mut layers = styles.layers(&[id.or(styles.plain_table)], "w:tblPr");
        layers.push_all(own);
        let mut around = Surroundings { table_style: id, ..outer.clone() };
        around.features.extend_from_slice(&appearances.frame("table ", &layers));
        around
            .features
            .push_all(id.and_then(|id| styles.name(id)).map(|name| Feature::format(&["table style: ", &name])));
        around.is_shaded |= layers.into_iter().chain(styles.layers(&[id], "w:tcPr")).any(has_dark_shading);

        let mut shaded = Vec::new();
        let options = own.and_then(|own| own.child("w:tblLook"));
        for part in
            styles.ancestry(id).flat_map(Element::elements).filter(|part| part.is("w:tblStylePr")).take(MAX_COLUMNS)
        {
            let name = part.attr("w:type").unwrap_or_default();
            if let Some(&(_, words, switch, bit)) = PARTS.iter().find(|known| known.0 == name) {
                if options.is_some_and(|options| !is_chosen(options, switch, bit)) {
                    continue;
                }
                around.features.push(Feature::format(&["table style for: ", words]));
            }
            if parsed(part).child("w:tcPr").is_some_and(has_dark_shading) {
                shaded.push(name);
            }
        }
        Self { table, around, shaded }
    }

    /// Of the text in each cell of a row.
    pub fn surroundings(&self, row_index: usize, appearances: &mut Appearances) -> Vec<Surroundings<'a>> {
        let (rows, mut in_row) = (&self.table.members, self.around.clone());
        let row = &rows[row_index];
        let layers: Vec<_> = ["w:tblPrEx", "w:trPr"].iter().filter_map(|name| row.element.child(name)).gather();
        in_row.features.extend_from_slice(&appearances.frame("row ", &layers));
        let starts = columns(row);
        // A merged cell's lower part has no text of its own to carry this.
        for (cell, column) in row.members.iter().zip(&starts).take(MAX_COLUMNS) {
            if continues(cell, "w:vMerge") {
                in_row
                    .features
                    .push(Feature::format(&["merged with the row above: column ", &(column + 1).to_string()]));
            }
        }
        let in_cell = |(index, cell): (usize, &Container)| {
            let (mut around, own) = (in_row.clone(), cell.element.child("w:tcPr"));
            around.features.extend_from_slice(&appearances.frame("cell ", own.as_slice()));
            let merged =
                row.members.slice(index + 1..).iter().take(MAX_COLUMNS).take_while(|next| continues(next, "w:hMerge"));
            let width = own.and_then(|own| number(own, "w:gridSpan")).unwrap_or(1) as u64 + merged.count() as u64;
            around
                .features
                .push_all((width > 1).then(|| Feature::format(&["merged: ", &width.to_string(), " columns"])));
            let applies = |part: &&str| match *part {
                "firstRow" | "nwCell" | "neCell" => row_index == 0,
                "lastRow" | "swCell" | "seCell" => row_index + 1 == rows.len(),
                "firstCol" => index == 0,
                "lastCol" => index + 1 == row.members.len(),
                _ => true,
            };
            around.is_shaded |= own.is_some_and(has_dark_shading) || self.shaded.iter().any(applies);
            around
        };
        row.members.iter().enumerate().map(in_cell).gather()
    }
}

/// The parts of a table that a style may set apart. Each has an attribute of `w:tblLook`, and a bit in its older form.
const PARTS: [(&str, &str, &str, u32); 6] = [
    ("firstRow", "first row", "w:firstRow", 0x20),
    ("lastRow", "last row", "w:lastRow", 0x40),
    ("firstCol", "first column", "w:firstColumn", 0x80),
    ("lastCol", "last column", "w:lastColumn", 0x100),
    ("band1Horz", "banded rows", "w:noHBand", 0x200),
    ("band1Vert", "banded columns", "w:noVBand", 0x400),
];

/// Whether a `w:tblLook` asks for the part with this attribute and bit.
fn is_chosen(options: &Element, name: &str, bit: u32) -> bool {
    let bits = options.attr("w:val").and_then(|digits| u32::from_str_radix(digits, 16).ok()).unwrap_or(0);
    let is_set = options.attr(name).map_or(bits & bit != 0, |value| is_true(Some(value)));
    is_set != name.starts_with("w:no")
}

fn has_dark_shading(properties: &Element) -> bool {
    properties.child("w:shd").is_some_and(is_dark)
}
