//! Deciding what is kept and what moved. All else is deleted or inserted.

use super::flow::{Flow, Item, Kind, is_stand_in};
use super::kept::{self, Kept};
use super::pairing::{self, Unit};
use super::{NEW, OLD, Story, Writer, tables};

use crate::document::BlockKind;
use crate::docx::xml::Element;
use crate::sort::Order;
use crate::span::{Change, Span};

const LAST_SECTION_BREAK: &str = "Only one document ends with a section break. Word cannot remove a last paragraph, \
    so accepting or rejecting may leave an empty one.";

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub kept: Vec<Kept>,
    /// For each move, the text that is the same at both its ends. Never empty.
    pub moves: Vec<Vec<Kept>>,
}

/// The blocks of the reader's document that units are, as (block, unit) in order.
pub(super) type Blocks = Vec<(usize, usize)>;

impl<'a> Writer<'a> {
    pub(super) fn plan(&mut self, flows: &[Flow<'a>; 2], story: Story<'a>) -> Plan {
        if flows.iter().any(|flow| flow.items.is_empty()) {
            return Plan::default();
        }
        let blocks = [OLD, NEW].map(|side| self.blocks_of(&flows[side], side, story));
        let mut units = [OLD, NEW].map(|side| units(&flows[side], &blocks[side]));
        let sentences = self.moved_sentences(flows, &blocks);
        let texts = [OLD, NEW].map(|side| without(&flows[side].text, &sentences, side));

        let mut moves = Vec::new();
        for group in self.moved_blocks(&blocks) {
            let bounds = group[0].cover(group[group.len() - 1]);
            let pairs = pairing::complete([&units[OLD], &units[NEW]], &group, bounds);
            moves.push(self.common(flows, &texts, &pairs));
            units[OLD][bounds.old.range()].iter_mut().for_each(|unit| unit.class = None);
            units[NEW][bounds.new.range()].iter_mut().for_each(|unit| unit.class = None);
        }
        for &sentence in &sentences {
            let mut same = Vec::new();
            self.diff([&flows[OLD].text, &flows[NEW].text], sentence, false, &mut same);
            moves.push(same);
        }

        let everything = Change::new(0..units[OLD].len(), 0..units[NEW].len());
        let pairs = pairing::complete([&units[OLD], &units[NEW]], &self.blocks_in_place(&blocks), everything);
        let mut kept = self.common(flows, &texts, &pairs);
        kept::keep_last_marks(flows, &mut kept);
        kept::make_sound(flows, &mut kept);
        kept::keep_last_marks(flows, &mut kept);

        if flows[OLD].last_mark().zip(flows[NEW].last_mark()).is_some_and(|(old, new)| old.key != new.key) {
            self.warn(LAST_SECTION_BREAK);
        }

        for moved in &mut moves {
            moved.retain(|stretch| !stretch.forgiven);
            for side in [OLD, NEW] {
                kept::remove(moved, side, flows[side].last_mark().map(|mark| mark.span).as_mut_slice());
            }
            kept::make_sound(flows, moved);
        }
        let stays = |stretch: &Kept, side: usize| kept::touching(&kept, side, stretch.spans[side]).is_some();
        moves.retain(|moved| !moved.is_empty() && !moved.iter().any(|found| stays(found, OLD) || stays(found, NEW)));
        Plan { kept, moves }
    }

    /// The block that holds a paragraph's text, if that is a row or is not, as asked.
    pub(super) fn block_of(&self, paragraph: &Element, side: usize, is_row: bool) -> Option<usize> {
        let (span, blocks) = (self.readings[side].span_of(paragraph)?, &self.readings[side].doc.blocks);
        let index = blocks.partition_point(|block| block.span.end <= span.start);
        ((blocks.get(index)?.kind == BlockKind::Row) == is_row).then_some(index)
    }

    fn blocks_of(&self, flow: &Flow, side: usize, story: Story) -> Blocks {
        let block =
            |(index, item): (usize, &Item)| Some((self.block_of(flow.atoms[item.atom].element, side, false)?, index));
        if story.is_compared { flow.items.iter().enumerate().filter_map(block).collect() } else { Vec::new() }
    }

    /// The matches that lie wholly among these units, as ranges of units in the new order, each with its first block.
    fn matches(&self, blocks: &[Blocks; 2], moved: bool) -> Vec<(Change, usize)> {
        let units_of = |side: usize, range: Span| {
            let all = &blocks[side];
            let [start, end] = [range.start, range.end].map(|block| all.partition_point(|entry| entry.0 < block));
            let (first, last) = (all.get(start..end)?.first()?, all[end - 1]);
            (first.0 == range.start && last.0 + 1 == range.end).then_some(Span::new(first.1, last.1 + 1))
        };
        let (Some(first), Some(last)) = (blocks[NEW].first(), blocks[NEW].last()) else { return Vec::new() };
        let matches = &self.alignment.matches;
        let near = matches[matches.partition_point(|found| found.new.start < first.0)..].iter();
        near.take_while(|found| found.new.start <= last.0)
            .filter(|found| found.moved == moved)
            .filter_map(|found| {
                Some((Change { old: units_of(OLD, found.old)?, new: units_of(NEW, found.new)? }, found.new.start))
            })
            .collect()
    }

    pub(super) fn blocks_in_place(&self, blocks: &[Blocks; 2]) -> Vec<Change> {
        let mut in_order: Vec<Change> = Vec::new();
        for (pair, _) in self.matches(blocks, false) {
            if in_order.last().is_none_or(|&last| follows(last, pair)) {
                in_order.push(pair);
            }
        }
        in_order
    }

    /// For each move of whole blocks, its pairs.
    fn moved_blocks(&self, blocks: &[Blocks; 2]) -> Vec<Vec<Change>> {
        let (mut groups, mut current) = (Vec::<Vec<Change>>::new(), None);
        for (pair, block) in self.matches(blocks, true) {
            let end = self.readings[NEW].doc.blocks[block].span.end;
            let owner = Some(self.block_moves.partition_point(|moved| moved.new.end < end));
            match groups.last_mut() {
                Some(group) if owner == current && follows(group[group.len() - 1], pair) => group.push(pair),
                _ => groups.push(vec![pair]),
            }
            current = owner;
        }
        groups
    }

    /// The sentences that moved within these flows, in the flows' offsets.
    fn moved_sentences(&mut self, flows: &[Flow; 2], blocks: &[Blocks; 2]) -> Vec<Change> {
        let (Some(first), Some(last)) = (blocks[NEW].first(), blocks[NEW].last()) else { return Vec::new() };
        let [start, end] = [first, last].map(|entry| self.readings[NEW].doc.blocks[entry.0].span);
        let mut found = Vec::new();
        let mut next = self.sentence_moves.partition_point(|moved| moved.new.start < start.start);
        while let Some(&moved) = self.sentence_moves.get(next).filter(|moved| moved.new.start < end.end) {
            let [old, new] = [(OLD, moved.old), (NEW, moved.new)]
                .map(|(side, span)| self.locate(&flows[side], &blocks[side], side, span));
            found.extend(old.zip(new).map(|(old, new)| with_space(flows, Change { old, new })));
            next += 1;
        }
        found
    }

    /// A span of the reader's text in a flow, which also has hidden text and the ends of fields.
    fn locate(&mut self, flow: &Flow, blocks: &Blocks, side: usize, span: Span) -> Option<Span> {
        let reading = self.readings[side];
        let first = blocks.partition_point(|entry| reading.doc.blocks[entry.0].span.end <= span.start);
        let places = blocks[first..].iter().filter_map(|entry| {
            let item = flow.items[entry.1];
            Some((item, reading.span_of(flow.atoms[item.atom].element)?))
        });
        let (item, place) = places.take_while(|(_, place)| place.start < span.end).last()?;
        let words = Span::new(item.span.start, flow.atoms[item.atom].span.start);
        let changes = self.words.changes(&reading.doc.text[place], &flow.text[words], false);
        let [start, end] = [span.start, span.end].map(|offset| {
            let offset = offset.clamp(place.start, place.end) - place.start;
            let before = changes.iter().rfind(|change| change.old.start < offset);
            words.start + before.map_or(offset, |change| change.new.end + offset.saturating_sub(change.old.end))
        });
        flow.text.get(start..end).filter(|text| !text.is_empty()).map(|_| Span::new(start, end))
    }

    /// What each pair of item ranges has in common.
    fn common(&mut self, flows: &[Flow<'a>; 2], texts: &[String; 2], pairs: &[Change]) -> Vec<Kept> {
        let mut kept = Vec::with_capacity(2 * pairs.len());
        for pair in pairs {
            let [old, new] = [(OLD, pair.old), (NEW, pair.new)].map(|(side, items)| {
                let last = &flows[side].atoms[flows[side].items[items.end - 1].atom];
                (Span::new(flows[side].span_of(items).start, last.span.start), last)
            });
            self.diff([&texts[OLD], &texts[NEW]], Change { old: old.0, new: new.0 }, self.forgives, &mut kept);
            kept.push(Kept::same(old.1.span, new.1.span));
            if old.1.kind == Kind::Mark {
                self.importer.pair_lists(old.1.element, new.1.element);
            }
        }
        kept
    }

    /// Appends what is unchanged within `bounds`.
    fn diff(&mut self, texts: [&str; 2], bounds: Change, forgives: bool, kept: &mut Vec<Kept>) {
        let changes = self.changes(texts, bounds, forgives);
        for same in between(bounds, &changes) {
            if texts[OLD][same.old] == texts[NEW][same.new] {
                kept.push(Kept::same(same.old, same.new));
            } else if forgives {
                let ignored = self.changes(texts, same, false);
                let first = kept.len();
                kept.extend(between(same, &ignored).map(|same| Kept::same(same.old, same.new)));
                kept.extend(ignored.iter().map(|change| Kept { spans: [change.old, change.new], forgiven: true }));
                kept[first..].order_by(|stretch| stretch.spans);
            }
        }
    }

    fn changes(&mut self, texts: [&str; 2], bounds: Change, forgives: bool) -> Vec<Change> {
        let (old, new) = (&texts[OLD][bounds.old], &texts[NEW][bounds.new]);

        let changes = if old == new { Vec::new() } else { self.words.changes(old, new, forgives) };
        changes
            .into_iter()
            .map(|change| without_cut_word(old, new, change).shifted(bounds.old.start, bounds.new.start))
            .collect()
    }
}

/// A sentence takes a space along if it has one on the same side at both ends, so that the move can be rejected alone.
fn with_space(flows: &[Flow; 2], Change { old, new }: Change) -> Change {
    let (old_text, new_text) = (&flows[OLD].text, &flows[NEW].text);
    let after = old_text[old.end..].starts_with(' ') && new_text[new.end..].starts_with(' ');
    let before = !after && old_text[..old.start].ends_with(' ') && new_text[..new.start].ends_with(' ');
    let [old, new] = [old, new].map(|span| Span::new(span.start - usize::from(before), span.end + usize::from(after)));
    Change { old, new }
}

/// A mark or a note's reference that lands inside a word has not changed the word.
fn without_cut_word(old: &str, new: &str, change: Change) -> Change {
    let (old, new) = (&old[change.old], &new[change.new]);
    let (short, long) = if old.len() < new.len() { (old, new) } else { (new, old) };
    let Some(head) = long.find(is_stand_in) else { return change };
    let tail = long[head..].trim_start_matches(is_stand_in);
    if short
        .strip_prefix(&long[..head])
        .and_then(|rest| rest.strip_suffix(tail))
        .is_none_or(|rest| !rest.trim_ascii().is_empty())
    {
        return change;
    }
    let [old, new] = [change.old, change.new].map(|span| Span::new(span.start + head, span.end - tail.len()));
    Change { old, new }
}

const fn follows(before: Change, after: Change) -> bool {
    before.old.end <= after.old.start && before.new.end <= after.new.start
}

/// The stretches of `bounds` that `changes` leave.
fn between(bounds: Change, changes: &[Change]) -> impl Iterator<Item = Change> {
    let rooms = (0..=changes.len()).map(move |index| {
        crate::diff::room_between(bounds, index.checked_sub(1).map(|before| &changes[before]), changes.get(index))
    });
    rooms.filter(|room| !room.is_empty())
}

fn units<'f>(flow: &'f Flow, blocks: &Blocks) -> Vec<Unit<'f>> {
    let unit = |item: &Item| {
        let last = &flow.atoms[item.atom];
        let text =
            if last.kind == Kind::Table { tables::words(last.element).into() } else { flow.text[item.span].into() };
        Unit { text, class: Some(if last.kind == Kind::Mark { 0 } else { last.key }), judged: false }
    };
    let mut units: Vec<_> = flow.items.iter().map(unit).collect();
    blocks.iter().for_each(|entry| units[entry.1].judged = true);
    units
}

/// `text` with the moved sentences blotted out by a character that the other side lacks, so that none is also kept.
fn without(text: &str, sentences: &[Change], side: usize) -> String {
    let mut text = text.to_owned();
    for sentence in sentences {
        let span = [sentence.old, sentence.new][side];
        text.replace_range(span.range(), &["\u{1}", "\u{2}"][side].repeat(span.len()));
    }
    text
}
