//! The blocks, or the sentences, of both documents as sequences of word ids, and how alike two of them are.
//!
//! Matching ignores case and punctuation whatever the options say. They matter only to the edits inside a match.

use super::flat::Flat;
use super::index::Index;
use super::{NEW, OLD, about, openings};
use crate::budget::Budget;
use crate::document::{BlockKind, divides_table};
use crate::lists::Gather;
use crate::sequence::{Aligner, Anchoring, Interner, gaps_between};
use crate::span::{Change, SIDES, Side, Slice, Span, per_side};
use crate::text::{Equivalence, Folded, Layout, WordKind, Words, hash, mix, visible_parts};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::ops::Range;

/// Steps for aligning excerpts of many thousands of words, which are the only ones that need any.
const STEPS: usize = 1 << 22;

/// An excerpt of more words than this is not aligned with one so many times shorter. They are too unlike for any match,
/// and one huge block would otherwise be read again for each small one.
const LONG_PASSAGE: usize = 1024;
const MAX_LENGTH_RATIO: usize = 16;

/// Room is made for this many bytes a word. The interner's is capped, but still more than most texts' vocabulary:
/// in a sparse table a word is found at the first try.
const BYTES_PER_WORD: usize = 5;
const MAX_EXPECTED_WORDS: usize = 16_000;

/// How many words into a gap an excerpt is looked for, or many moves out of one long gap would cost its square.
const MAX_SEARCHED: usize = 2000;

/// Words that any two clauses share, in English, German, French and Spanish.
pub(super) const COMMONEST: &str = "the a an of to and or in on at by for from with as is are be it its that this any all not shall will \
    must may der die das den dem des und oder zu von mit ist le la les de du et ou à un une en que el los y";

/// What an excerpt may be matched with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Heading,
    Prose,
    Row,
    Code,
    Markup,
}

impl From<BlockKind> for Sort {
    fn from(kind: BlockKind) -> Self {
        match kind {
            BlockKind::Heading => Self::Heading,
            BlockKind::Paragraph | BlockKind::Item | BlockKind::Note => Self::Prose,
            BlockKind::Row => Self::Row,
            BlockKind::Code => Self::Code,
            BlockKind::Markup | BlockKind::Running => Self::Markup,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Excerpt {
    words: Range<usize>,
    /// Equal for excerpts with the same words; or, where there are none, the same text and label.
    pub(super) key: u64,
    /// Equal for excerpts with the same text, to the last capital and sign.
    pub(super) text_key: u64,
    /// The key of a row's first cell, or of the label: what names an excerpt apart from its wording.
    pub(super) name: Option<u64>,
    /// The key of the term that it defines.
    pub(super) term: Option<u64>,
    /// No other excerpt of its side has this key.
    pub(super) is_unique: bool,
    /// Its second word has Arabic's "the", as a party's name does.
    pub(super) names_party: bool,
    pub(super) is_empty: bool,
    /// It is the first row of a table.
    pub(super) is_head: bool,
    pub(super) sort: Sort,
    /// Its length in words, two Han characters counting as one.
    pub(super) size: usize,
}

/// The words that two excerpts have in common, in order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Overlap {
    pub(super) common: usize,
    pub(super) lens: [usize; 2],
}

impl Overlap {
    /// Dice's coefficient, in percent.
    pub(super) fn similarity(self) -> usize {
        (200 * self.common).checked_div(self.lens[OLD] + self.lens[NEW]).unwrap_or(0)
    }

    /// How much of the shorter excerpt is in the longer, in percent.
    pub(super) fn containment(self) -> usize {
        (100 * self.common).checked_div(self.lens[OLD].min(self.lens[NEW])).unwrap_or(0)
    }
}

pub(super) struct Excerpts {
    pub(super) sides: [Vec<Excerpt>; 2],
    /// One format's row may be several paragraphs in another.
    pub(super) rows_can_split: bool,
    /// Whoever presses Enter twice in an editor leaves an empty paragraph between the parts of a split.
    pub(super) splits_pass_empty: bool,
    /// A merge shows no moves. It needs the likeliest other version of a block, and then weighs its own doubts.
    pub(super) is_for_merge: bool,
    words: Vec<u32>,
    kinds: Vec<WordKind>,
    interner: Interner,
    /// By id, whether a word is among [`COMMONEST`]. Empty until it is needed.
    is_commonest: Vec<bool>,
    /// The old excerpts by the hash of their text. Most are still there in the new version, and need no second reading.
    old_texts: FxHashMap<u64, usize>,
    /// How many old excerpts have each key, once all are there.
    pub(super) old_keys: FxHashMap<u64, usize>,
    folding: Option<Equivalence>,
    index: Option<Index>,
    aligner: Aligner,
    budget: Budget,
}

impl Excerpts {
    fn new(folding: Option<Equivalence>, bytes: usize) -> Self {
        let mut interner = Interner::default();
        interner.reset((bytes / BYTES_PER_WORD).min(MAX_EXPECTED_WORDS));
        Self {
            sides: Default::default(),
            rows_can_split: false,
            splits_pass_empty: false,
            is_for_merge: false,
            words: Vec::with_capacity(bytes / BYTES_PER_WORD),
            kinds: Vec::with_capacity(bytes / BYTES_PER_WORD),
            interner,
            is_commonest: Vec::new(),
            old_texts: FxHashMap::default(),
            old_keys: FxHashMap::default(),
            folding,
            index: None,
            aligner: Aligner::default(),
            budget: Budget::new(STEPS),
        }
    }

    /// An empty set that reads words the same way.
    pub(super) fn like(&self) -> Self {
        Self { is_for_merge: self.is_for_merge, ..Self::new(self.folding, 0) }
    }

    pub(super) fn of_blocks(flats: &[Flat; 2], equivalence: &Equivalence) -> Self {
        let bytes = flats[OLD].text.len() + flats[NEW].text.len();
        let mut excerpts = Self::new(equivalence.ignore_typography.then_some(*equivalence), bytes);
        excerpts.old_texts.reserve(flats[OLD].bodies.len());
        for side in SIDES {
            let flat = &flats[side];
            excerpts.sides[side].reserve(flat.bodies.len());
            for (block, &body) in flat.doc.blocks.iter().zip(&flat.bodies) {
                let first_cell = block.cells.first().map(|&cell| &flat.doc.text[cell]).filter(|cell| !cell.is_empty());
                excerpts.push(side, &flat.text[body], block.kind.into(), first_cell.or(block.label.as_deref()));
            }
        }
        excerpts.finish();
        let mut tables = 0;
        for (block, excerpt) in excerpts.sides[OLD].iter_mut().enumerate() {
            excerpt.is_head = flats[OLD].doc.block(block).table == Some(tables);
            tables += usize::from(excerpt.is_head);
            // A divider is known by its head alone.
            excerpt.is_unique &= excerpt.sort != Sort::Markup || !divides_table(flats[OLD].doc, block);
        }
        excerpts
    }

    /// To be called after pushing.
    pub(super) fn finish(&mut self) {
        self.index = None;
        for side in SIDES {
            let excerpts = &mut self.sides[side];
            let mut counts: FxHashMap<u64, usize> = FxHashMap::with_capacity_and_hasher(excerpts.len(), FxBuildHasher);
            excerpts.iter().for_each(|excerpt| *counts.entry(excerpt.key).or_default() += 1);
            excerpts.iter_mut().for_each(|excerpt| excerpt.is_unique = counts[&excerpt.key] == 1);
            if side == OLD {
                self.old_keys = counts;
            }
        }
    }

    pub(super) fn push(&mut self, side: Side, text: &str, sort: Sort, name: Option<&str>) {
        let (name, text_key) = (name.map(|name| hash(name.as_bytes())), mix(hash(text.as_bytes()), sort as u64));
        if let Some(twin) = self.old_texts.get(&text_key).map(|&old| self.get(OLD, old).clone()) {
            let words = self.words.len()..self.words.len() + twin.words.len();
            self.words.extend_from_within(twin.words.clone());
            self.kinds.extend_from_within(twin.words.clone());
            return self.sides[side].push(Excerpt { words, name, ..twin });
        }
        let folded = self.folding.map(|rules| Folded::new(text, &rules, Layout::Flowing));
        let text = folded.as_ref().map_or(text, |folded| &folded.text);
        let (first, mut key, mut halves) = (self.words.len(), 0, 0);
        // A long address would make any two excerpts that link to it alike.
        let (raw, prose) = if matches!(sort, Sort::Code | Sort::Markup) { (text, "") } else { ("", text) };
        for part in visible_parts(prose).chain([raw]) {
            for word in Words::of(part) {
                self.words.push(self.interner.id(word.key));
                self.kinds.push(word.kind);
                key = mix(key, word.key);
                halves += 2 - usize::from(word.is_unspaced);
            }
        }
        // The capital that it starts with is only the sentence's, unless it is a name's, as in "Supplier shall".
        if let [kind @ WordKind::Capitalised, ..] = &mut self.kinds[first..]
            && !self.words.get(first + 1).is_some_and(|&second| about::is_obligation(self.interner.key(second)))
        {
            *kind = WordKind::Small;
        }
        let term = openings::defined_term(text).map(|term| hash(term.as_bytes()));
        if halves == 0 {
            key = mix(hash(text.as_bytes()), name.unwrap_or(0));
        } else if side == OLD {
            self.old_texts.insert(text_key, self.sides[OLD].len());
        }
        let (words, size) = (first..self.words.len(), halves / 2);
        let names_party = self.kinds.get(first) == Some(&WordKind::Caseless) && openings::has_definite_subject(text);
        let is_empty = text.is_empty();
        self.sides[side].push(Excerpt {
            words,
            key,
            text_key,
            name,
            term,
            is_unique: false,
            names_party,
            is_empty,
            is_head: false,
            sort,
            size,
        });
    }

    pub(super) fn get(&self, side: Side, excerpt: usize) -> &Excerpt {
        &self.sides[side][excerpt]
    }

    /// The first excerpt of each side.
    pub(super) fn firsts(&self, [old, new]: [Span; 2]) -> [&Excerpt; 2] {
        [self.get(OLD, old.start), self.get(NEW, new.start)]
    }

    fn words_of(&self, side: Side, excerpts: Span) -> &[u32] {
        self.words.slice(self.word_range(side, excerpts))
    }

    fn word_range(&self, side: Side, excerpts: Span) -> Range<usize> {
        self.get(side, excerpts.start).words.start..self.get(side, excerpts.end - 1).words.end
    }

    pub(super) fn len(&self, side: Side, excerpt: usize) -> usize {
        self.get(side, excerpt).words.len()
    }

    pub(super) fn size(&self, side: Side, excerpts: Span) -> usize {
        self.sides[side].slice(excerpts.range()).iter().map(|excerpt| excerpt.size).sum()
    }

    pub(super) fn are_identical(&self, [old, new]: [Span; 2]) -> bool {
        old.len() == 1 && new.len() == 1 && self.get(OLD, old.start).key == self.get(NEW, new.start).key
    }

    /// Identical, and in case and punctuation too.
    pub(super) fn are_verbatim(&self, spans @ [old, new]: [Span; 2]) -> bool {
        self.are_identical(spans) && self.get(OLD, old.start).text_key == self.get(NEW, new.start).text_key
    }

    /// Of consecutive excerpts on each side that may be versions of one another.
    pub(super) fn overlap(&mut self, spans: [Span; 2]) -> Overlap {
        let lens @ [old, new] = per_side(|side| self.word_range(side, spans[side]).len());
        if old.max(new) > LONG_PASSAGE.max(MAX_LENGTH_RATIO * old.min(new)) {
            return Overlap { common: 0, lens };
        }
        self.overlap_of_part(spans)
    }

    /// The same, however small a part of the other side one side is.
    pub(super) fn overlap_of_part(&mut self, spans: [Span; 2]) -> Overlap {
        let [old, new] = per_side(|side| self.word_range(side, spans[side])).map(|range| self.words.slice(range));
        if self.are_identical(spans) {
            return Overlap { common: old.len().max(1), lens: [old.len().max(1); 2] };
        }
        let common = self.aligner.common_len(old, new, &mut self.budget);
        Overlap { common, lens: [old.len(), new.len()] }
    }

    /// The same without the commonest words, for when a few words must decide.
    pub(super) fn telling_overlap(&mut self, spans: [Span; 2]) -> Overlap {
        if self.is_commonest.is_empty() {
            for word in Words::of(COMMONEST) {
                let id = self.interner.id(word.key) as usize;
                self.is_commonest.resize(self.is_commonest.len().max(id + 1), false);
                self.is_commonest[id] = true;
            }
        }
        let [old, new] = per_side(|side| {
            let words = self.words_of(side, spans[side]);
            let mut words = words[..words.len().min(LONG_PASSAGE)].to_vec();
            words.retain(|&word| self.is_commonest.get(word as usize) != Some(&true));
            words
        });
        Overlap { common: self.aligner.common_len(&old, &new, &mut self.budget), lens: [old.len(), new.len()] }
    }

    /// How many words both start with.
    pub(super) fn common_opening(&self, spans: [Span; 2]) -> usize {
        let [old, new] = per_side(|side| self.words_of(side, spans[side]));
        old.iter().zip(new).take_while(|(old, new)| old == new).count()
    }

    /// The words that are not in common, counted from the start of each side's excerpts.
    pub(super) fn differences(&mut self, spans: [Span; 2]) -> Vec<Change> {
        let [old, new] = per_side(|side| self.word_range(side, spans[side])).map(|range| self.words.slice(range));
        let kept = self.aligner.align(old, new, Anchoring::WhenLarge, &mut self.budget);
        gaps_between(kept, old.len(), new.len()).filter(|gap| !gap.is_empty()).gather()
    }

    /// The ids and kinds of some words, counted from the start of these excerpts.
    pub(super) fn words(&self, side: Side, excerpts: Span, words: Span) -> (&[u32], &[WordKind]) {
        let range = words.shifted(self.word_range(side, excerpts).start).range();
        (self.words.slice(range.clone()), self.kinds.slice(range))
    }

    /// Whether the words of these excerpts stand in a row on the other side too, with their middle in `gap`.
    pub(super) fn recur_in(&self, side: Side, excerpts: Span, gap: Span) -> bool {
        let own = self.words_of(side, excerpts);
        if own.is_empty() || gap.is_empty() {
            return false;
        }
        let all = self.word_range(side.other(), Span::new(0, self.sides[side.other()].len()));
        let (gap, words) = (self.word_range(side.other(), gap), self.words.slice(all.clone()));
        let [first, end] = [gap.start, gap.end].map(|at| (at - all.start).saturating_sub(own.len() / 2));
        let end = end.min(first + MAX_SEARCHED).max(first);
        // Ids are given as words are first met, so the highest is likely to be of a rare word.
        let has_rarest = own
            .iter()
            .max()
            .is_some_and(|rarest| words.slice(first..words.len().min(end + own.len())).contains(rarest));
        has_rarest && (first..end).any(|start| words[start] == own[0] && words.slice(start..).starts_with(own))
    }

    /// Whether these are prose in which every third word or more is a figure.
    pub(super) fn is_citation(&self, side: Side, excerpts: Span) -> bool {
        let kinds = self.kinds.slice(self.word_range(side, excerpts));
        self.get(side, excerpts.start).sort == Sort::Prose
            && 3 * kinds.iter().filter(|&&kind| kind == WordKind::Figure).count() >= kinds.len()
    }

    pub(super) fn key_of(&self, word: u32) -> u64 {
        self.interner.key(word)
    }

    /// Built on first use, because most comparisons have nothing to look for.
    pub(super) fn index(&mut self) -> &mut Index {
        let words =
            |side: Side| self.sides[side].iter().map(|excerpt| self.words.slice(excerpt.words.clone())).gather();
        self.index.get_or_insert_with(|| Index::new([words(OLD), words(NEW)]))
    }

    pub(super) const fn approximate(&self) -> bool {
        self.budget.approximate()
    }
}
