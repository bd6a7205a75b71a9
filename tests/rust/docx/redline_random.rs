//! Any two files have a redline that gives the one when accepted and the other when rejected.

use super::made::{Made, field, paragraph, run, table, val};
use super::redline::{checked, control, note, note_reference, text_box};

const ROUNDS: u64 = 200;
const WORDS: [&str; 12] =
    ["fee ", "day ", "shall ", "pay", "Notice ", "not ", ". ", " ", "3.1 ", "é ", "契約", "\u{f0001}"];

/// Each choice depends on its place in the document, so a few altered ones make a revision of the same document.
struct Maker {
    revision: u64,
    /// One choice in this many is altered.
    rarity: u64,
    notes: Vec<String>,
}

fn mix(seed: u64, step: u64) -> u64 {
    let mixed = (seed ^ step.wrapping_mul(0x9e37_79b9_7f4a_7c15)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed ^ mixed >> 31).wrapping_mul(0x94d0_49bb_1331_11eb).rotate_left(32)
}

impl Maker {
    fn is_altered(&self, seed: u64) -> bool {
        mix(seed, self.revision).is_multiple_of(self.rarity)
    }

    fn choose(&self, seed: u64, count: u64) -> u64 {
        mix(seed, if self.is_altered(seed) { self.revision + 100 } else { 99 }) % count
    }

    /// The seeds of from one to `most` parts, of which two may change places.
    fn parts(&self, seed: u64, most: u64) -> Vec<u64> {
        let mut seeds: Vec<_> = (0..=self.choose(mix(seed, 50), most)).map(|index| mix(seed, index)).collect();
        if self.is_altered(mix(seed, 51)) {
            seeds.rotate_left(1);
        }
        seeds
    }

    fn words(&self, seed: u64) -> String {
        self.parts(seed, 14).iter().map(|&seed| WORDS[self.choose(seed, 12) as usize]).collect()
    }

    fn inline(&mut self, seed: u64, depth: u64) -> String {
        let piece = |seed| match self.choose(seed, if depth > 2 { 8 } else { 20 }) {
            0 => run("<w:b/>", &self.words(seed)),
            1 => "<w:r><w:tab/><w:br/></w:r>".into(),
            2 => field(["REF a", "REF b"][self.choose(mix(seed, 60), 2) as usize], &self.words(seed)),
            8 => format!(r#"<w:hyperlink r:id="site">{}</w:hyperlink>"#, self.inline(seed, 3)),
            9 => format!(r#"<w:fldSimple w:instr="REF a">{}</w:fldSimple>"#, self.inline(seed, depth + 1)),
            10 => control(&self.inline(seed, depth + 1)),
            11 => format!("<w:smartTag>{}</w:smartTag>", self.inline(seed, depth + 1)),
            12 => text_box(&self.blocks(seed, 3)),
            13 => {
                let inner = self.blocks(seed, 3);
                self.notes.push(note(self.notes.len() + 1, &inner));
                note_reference(self.notes.len())
            }
            _ => run("", &self.words(seed)),
        };
        let seeds: Vec<_> = (0..mix(seed, 52) % 4).map(|index| mix(seed, 70 + index)).collect();
        seeds.into_iter().map(piece).collect()
    }

    fn paragraph(&mut self, seed: u64, depth: u64) -> String {
        let properties = [val("jc", "center"), "<w:rPr><w:i/></w:rPr>".into()];
        let properties = properties.get(self.choose(mix(seed, 61), 6) as usize).map_or("", String::as_str);
        paragraph(properties, &self.inline(seed, depth))
    }

    fn table(&mut self, seed: u64, depth: u64) -> String {
        let columns = 1 + self.choose(mix(seed, 62), 2);
        let mut row = |seed| (0..columns).map(|column| self.blocks(mix(seed, column), depth + 2)).collect::<Vec<_>>();
        let rows: Vec<_> = (0..=mix(seed, 53) % 3).map(|index| row(mix(seed, index))).collect();
        let rows: Vec<Vec<_>> = rows.iter().map(|cells| cells.iter().map(String::as_str).collect()).collect();
        let grid = format!("<w:tbl><w:tblGrid>{}</w:tblGrid>", "<w:gridCol/>".repeat(columns as usize));
        table(&rows.iter().map(Vec::as_slice).collect::<Vec<_>>()).replacen("<w:tbl>", &grid, 1)
    }

    fn blocks(&mut self, seed: u64, depth: u64) -> String {
        let mut blocks = String::new();
        for seed in self.parts(seed, if depth == 0 { 9 } else { 2 }) {
            blocks += &match self.choose(seed, if depth > 2 { 4 } else { 12 }) {
                4 => self.table(seed, depth) + &self.paragraph(seed, depth),
                5 => control(&self.blocks(seed, depth + 1)),
                6 if depth == 0 => paragraph("<w:sectPr/>", &self.inline(seed, 1)) + &self.paragraph(seed, 1),
                7 => {
                    let spanning =
                        field("TOC", "|").replace(&run("", "|"), &format!("</w:p>{}<w:p>", self.paragraph(seed, 3)));
                    format!("<w:p>{spanning}{}</w:p>", self.inline(seed, 3))
                }
                8 => format!("<w:p>{}{}</w:p>", self.inline(seed, depth), self.inline(mix(seed, 1), depth)),
                9 => self.paragraph(seed, depth) + &self.paragraph(mix(seed, 1), depth),
                _ => self.paragraph(seed, depth),
            };
        }
        blocks
    }
}

fn made(seed: u64, revision: u64) -> Made {
    let mut maker = Maker { revision, rarity: [1, 4, 12, 40][seed as usize % 4], notes: Vec::new() };
    let made = Made::new(&maker.blocks(mix(seed, 0), 0)).link("site", ["a", "b"][maker.choose(seed, 2) as usize]);
    if maker.notes.is_empty() { made } else { made.part("footnotes", &maker.notes.concat()) }
}

#[test]
fn accepting_gives_the_new_file_and_rejecting_the_old() {
    let mut moves = 0;
    for seed in 0..ROUNDS {
        let main = checked(&made(seed, 1), &made(seed, 2)).xml("document.xml");
        let ends = ["FromRangeStart", "FromRangeEnd", "ToRangeStart", "ToRangeEnd"];
        let counts = ends.map(|end| main.all(&format!("w:move{end}")).len());
        assert_eq!(counts, [counts[0]; 4], "seed {seed}");
        moves += counts[0];
    }
    assert!(moves > 0);
}
