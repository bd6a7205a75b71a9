//! How a document is wrapped, and so which of its line ends the writer meant.

use super::lines::{Line, is_wide};
use super::marker;
use crate::lists::Gather;
use crate::sort::sort_numbers;
use crate::span::Slice;
use crate::text::simd::{count_within, is_ascii, utf16_len};
use crate::text::{Ending, ending};

/// About how many line ends are measured. More would cost time and tell nothing new.
const SAMPLE_SIZE: usize = 1500;

/// Nobody wraps narrower than this, in columns, so shorter lines are entries in a list.
const MIN_WIDTH: usize = 16;

/// Nor wider than this.
const MAX_WIDTH: usize = 260;

/// Few people wrap wider than this, so longer lines that end their sentence are whole paragraphs.
const USUAL_WIDTH: usize = 120;

/// Nor narrower than this.
const NARROW_WIDTH: usize = 36;

/// Fewer paragraphs than this show no habit.
const HABIT: usize = 6;

/// Indents deeper than this are counted together.
const INDENTS: usize = 32;

/// Wide characters are counted by their first bytes, which is quick, and wrong only for a few such as ligatures.
fn columns(text: &str) -> usize {
    let bytes = text.as_bytes();
    utf16_len(bytes) + count_within(bytes, 0xe3, 0xed) + count_within(bytes, 0xef, 0xef)
}

/// The width of a line, and what it would be with the next line's first word on it.
fn measure(text: &str, above: &Line, below: &Line, by_columns: bool) -> (usize, usize) {
    let width = |part: &str| if by_columns { columns(part) } else { utf16_len(part.as_bytes()) };
    let below = &text[below.content];
    let plain = below.bytes().take_while(|&byte| byte != b' ' && byte.is_ascii()).count();
    let word_width = match below.as_bytes().get(plain) {
        None | Some(b' ') => plain,
        _ => match below.chars().next() {
            Some(first) if is_wide(first) => width(below.slice(..first.len_utf8())),
            _ => width(below.split(|next| next == ' ' || is_wide(next)).next().unwrap_or(below)),
        },
    };
    let line = above.indent + width(text.slice(above.start..above.content.end));
    (line, line + 1 + word_width)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fill {
    /// The next word would not have fitted, so the line end says nothing.
    Full,
    /// It would have fitted, as it often does in text that was edited after it was wrapped.
    Loose,
    Short,
    /// Too long to have been wrapped, or in a document that is not.
    Unwrapped,
}

#[derive(Clone, Copy, Debug)]
struct Margin {
    width: usize,
    /// Wrapped lines are at least this wide with the next word added.
    reach: usize,
    /// Some tools count characters and some columns.
    by_columns: bool,
    /// How far below `width` a typical line ends, in thousandths of it.
    raggedness: usize,
}

impl Margin {
    fn estimate(text: &str, run_ons: &[&[Line; 2]], by_columns: bool) -> Option<Self> {
        let measures: Vec<_> = run_ons.iter().map(|[above, below]| measure(text, above, below, by_columns)).gather();
        let mut widths: Vec<_> = measures.iter().filter(|(_, reach)| *reach > MIN_WIDTH).map(|pair| pair.0).gather();
        widths.retain(|&width| width <= MAX_WIDTH);
        sort_numbers(&mut widths, MAX_WIDTH);
        let typical = *widths.get(widths.len() / 2)?;
        // Lines that a long address pushed past the margin are left out, and so are headings.
        widths.retain(|&width| width <= typical + typical / 3);
        let width = widths[widths.len() - 1 - widths.len() / 20];
        let mut reaches: Vec<_> = measures.iter().map(|pair| pair.1).filter(|reach| reach * 4 > width * 3).gather();
        sort_numbers(&mut reaches, width + 1);
        let reach = *reaches.get(reaches.len() / 25)?;
        Some(Self {
            width,
            reach,
            by_columns,
            raggedness: width.saturating_sub(widths[widths.len() / 4]) * 1000 / width,
        })
    }
}

#[derive(Default)]
pub(super) struct Layout {
    margin: Option<Margin>,
    /// How many lines at each indent plainly run on, and how many plainly start a block.
    run_ons: [usize; INDENTS],
    starts: [usize; INDENTS],
    /// Blank lines part its paragraphs.
    pub is_spaced: bool,
    /// It has many paragraphs and next to no blank lines.
    pub is_dense: bool,
    /// It has a paragraph on each line.
    pub is_unwrapped: bool,
    /// Enough lines run up to the margin to show that it is real.
    pub has_firm_margin: bool,
    /// Blank lines part even its labelled items.
    pub has_spaced_labels: bool,
}

impl Layout {
    pub fn of(text: &str, lines: &[Line], markdown: bool) -> Self {
        let is_prose = |line: &Line| !text[line.content].starts_with(['#', '|', '`', '<']) && !line.content.is_empty();
        let step = (lines.len() / SAMPLE_SIZE) | 1;
        let sample = || lines.windows(2).step_by(step).filter_map(<[Line]>::first_chunk::<2>);
        let pairs = sample().filter(|pair| pair.iter().all(is_prose));
        let (mut run_ons, mut ends, mut gaps, mut spaced_labels) = (Vec::new(), Vec::new(), 0, 0);
        let (mut starts, mut whole_lines) = ([0; INDENTS], 0);
        for pair in pairs {
            let (above, below) = (&text[pair[0].content], &text[pair[1].content]);
            let marker = marker::read(text, pair[1].content, markdown);
            let is_labelled = marker.label.is_some();
            let is_ended = ending(above) != Ending::Open;
            whole_lines += usize::from(is_ended && is_long(above));
            if pair[1].after_gap {
                gaps += 1;
                starts[slot(&pair[1])] += 1;
                spaced_labels += usize::from(is_labelled);
            } else if is_ended || is_labelled || marker.bullet.is_some() {
                ends.push((pair, is_labelled, marker.bullet.is_some()));
            } else if !(above.ends_with(['{', '}']) || (below.starts_with(char::is_uppercase) && is_title(above))) {
                run_ons.push(pair);
            }
        }
        // Only a wide character makes columns differ from characters.
        let ways: &[bool] = if run_ons.is_empty() {
            &[]
        } else if is_ascii(text.as_bytes()) {
            &[false]
        } else {
            &[false, true]
        };
        let margins = ways.iter().filter_map(|&by_columns| Margin::estimate(text, &run_ons, by_columns));
        let mut layout = Self {
            margin: margins.min_by_key(|margin| margin.raggedness),
            run_ons: [0; INDENTS],
            starts,
            is_spaced: false,
            is_dense: false,
            is_unwrapped: false,
            has_firm_margin: false,
            has_spaced_labels: false,
        };
        let overlong = sample().filter(|pair| {
            let is_long = |margin: Margin| pair[0].content.len() > margin.width;
            layout.margin.is_some_and(is_long) && layout.fill(text, &pair[0], &pair[1]) == Fill::Unwrapped
        });
        let full = run_ons.iter().filter(|pair| layout.fill(text, &pair[0], &pair[1]) == Fill::Full).count();
        let has_whole_lines = whole_lines > full && whole_lines > gaps;
        if has_whole_lines || overlong.count() > run_ons.len() {
            layout.margin = None;
        }
        layout.has_firm_margin = layout.margin.is_some() && full >= HABIT && full * 3 > run_ons.len() * 2;
        ends.retain(|(pair, ..)| layout.fill(text, &pair[0], &pair[1]) != Fill::Full);
        run_ons.retain(|pair| !text[pair[1].content].starts_with(char::is_uppercase));
        for pair in run_ons {
            layout.run_ons[slot(&pair[1])] += usize::from(layout.fill(text, &pair[0], &pair[1]) == Fill::Full);
        }
        for (pair, ..) in &ends {
            layout.starts[slot(&pair[1])] += 1;
        }
        let unmarked = ends.iter().filter(|&&(_, is_labelled, has_bullet)| !is_labelled && !has_bullet).count();
        let tight_labels = ends.iter().filter(|&&(_, is_labelled, _)| is_labelled).count();
        layout.is_dense = ends.len() >= HABIT && gaps * HABIT < unmarked + tight_labels;
        layout.is_spaced = gaps > unmarked && !layout.is_dense;
        layout.is_unwrapped = has_whole_lines && !layout.is_spaced;
        layout.has_spaced_labels = step == 1 && tight_labels == 0 && spaced_labels >= HABIT;
        layout
    }

    pub fn fill(&self, text: &str, above: &Line, below: &Line) -> Fill {
        let Some(margin) = self.margin else { return Fill::Unwrapped };
        let (width, reach) = measure(text, above, below, margin.by_columns);
        if width > margin.width + margin.width / 4 && text[above.content].contains([' ', '。', '，']) {
            Fill::Unwrapped
        } else if reach >= margin.reach {
            Fill::Full
        } else if reach * 4 > margin.width * 3 {
            Fill::Loose
        } else {
            Fill::Short
        }
    }

    /// Whether the line stops before half of the margin.
    pub fn is_half_empty(&self, text: &str, above: &Line, below: &Line) -> bool {
        self.margin.is_some_and(|margin| measure(text, above, below, margin.by_columns).1 * 2 < margin.width)
    }

    /// A cheap test that nothing in the layout could end a block at this line.
    pub fn is_silent_on(&self, line: &Line) -> bool {
        let is_near = |margin: Margin| line.indent + line.content.len() + 1 >= margin.reach;
        self.is_spaced || !(self.is_unwrapped || self.has_firm_margin) || self.margin.is_some_and(is_near)
    }

    /// Whether this indent is kept for the first lines of blocks.
    pub fn is_start_indent(&self, line: &Line) -> bool {
        let (run_ons, all) = (self.run_ons[slot(line)], self.run_ons.iter().sum::<usize>());
        all > 0 && run_ons * HABIT <= self.starts[slot(line)] && run_ons * HABIT < all
    }

    /// Whether this indent is kept for lines that run on.
    pub fn is_run_on_indent(&self, line: &Line) -> bool {
        let (starts, all) = (self.starts[slot(line)], self.starts.iter().sum::<usize>());
        all >= HABIT && self.run_ons[slot(line)] > starts * HABIT && starts * HABIT * HABIT < all
    }
}

fn is_long(line: &str) -> bool {
    // No character has fewer bytes than columns, and in ASCII each byte is a column.
    let Some(start) = line.as_bytes().get(..=USUAL_WIDTH) else { return false };
    line.len() > char::MAX.len_utf8() * USUAL_WIDTH || is_ascii(start) || columns(line) > USUAL_WIDTH
}

/// Whether a line is of a length that wrapping gives, and stops in the middle of a sentence.
pub(super) fn could_be_wrapped(line: &str) -> bool {
    line.len() >= NARROW_WIDTH && !is_long(line) && ending(line) == Ending::Open
}

/// Whether the last word needs another after it. An item may well end in ", or".
pub(super) fn is_unfinished(line: &str) -> bool {
    let mut words = line.split_whitespace().rev();
    let last = words.next().unwrap_or_default();
    let joins_items =
        matches!(last, "and" | "or" | "und") && words.next().is_some_and(|word| word.ends_with([',', ';']));
    UNFINISHED.contains(&last) && !joins_items
}

fn slot(line: &Line) -> usize {
    line.indent.min(INDENTS - 1)
}

/// No more words than this make a heading.
const TITLE_WORDS: usize = 10;
const TITLE_BYTES: usize = 100;

/// Words that no heading ends with.
#[rustfmt::skip]
const UNFINISHED: [&str; 30] = [
    "a", "an", "the", "any", "each", "its", "this", "that", "and", "or", "of", "by", "to", "for", "from", "with", "between",
    "under", "is", "are", "shall", "der", "die", "das", "des", "und", "le", "la", "les", "de",
];

/// Whether these words are few and unpunctuated enough to be a heading.
pub(super) fn is_title(words: &str) -> bool {
    // Han text has no spaces to count, and about two characters to a word.
    let count = || words.split_whitespace().count() + words.chars().filter(|&next| is_wide(next)).count() / 2;
    words.len() <= TITLE_BYTES
        && !words.starts_with(char::is_lowercase)
        && ending(words) == Ending::Open
        && !words.ends_with([',', '，', '、', '،'])
        && !words.split_whitespace().next_back().is_some_and(is_unfinished)
        && count() <= TITLE_WORDS
}
