//! Automatic numbers, counted as Word counts them.

mod format;
mod lists;

pub use format::format_number;
pub use lists::{LEVELS, Lists};

use super::content::symbol;
use super::styles::{Styles, number};
use super::xml::Element;
use crate::document::Listing;
use crate::span::Slice;
use lists::Level;
use rustc_hash::FxHashMap;

/// Longer than any real label, in bytes, and any real bullet, in characters. Each paragraph repeats its own, so
/// without limits a small file could fill the memory.
const MAX_LABEL: usize = 255;
const MAX_BULLET: usize = 16;

/// What stands before a paragraph of a list.
#[derive(Clone, Debug)]
pub struct Marker {
    /// Empty if the level shows nothing.
    pub text: String,
    pub is_bullet: bool,
    pub listing: Listing,
    /// Its list, as [`Lists`] knows it.
    pub list: usize,
}

/// How far each list has got in one story.
#[derive(Default)]
pub struct Counters {
    /// By definition and depth. A level that has just been restarted has no entry.
    values: FxHashMap<usize, usize>,
    /// How often each list has been used at each depth.
    uses: FxHashMap<usize, usize>,
    /// The list and depth of the last number.
    last: Option<(usize, usize)>,
}

impl Counters {
    /// Counts the paragraph, if it is in a list.
    pub fn paragraph(&mut self, paragraph: &Element, lists: &Lists, styles: &Styles) -> Option<Marker> {
        let style = styles.of_paragraph(paragraph);
        let own = paragraph.child("w:pPr").and_then(|properties| properties.child("w:numPr"));
        let list = lists.find(own.and_then(|own| number(own, "w:numId")).or(style.list)?)?;
        let depth = match own.and_then(|own| number(own, "w:ilvl")) {
            Some(depth) => depth as usize,
            None => lists.depth_of(list, style),
        };
        self.count(lists, list, depth, None)
    }

    /// Counts a field such as `LISTNUM LegalDefault \l 2 \s 5`, given the words after `LISTNUM`.
    pub fn field(&mut self, arguments: &[&str], lists: &Lists, around: Option<&Marker>) -> Option<Marker> {
        let switch = |name: &str| {
            let at = arguments
                .iter()
                .position(|word| word.get(..2).is_some_and(|start| start.eq_ignore_ascii_case(name)))?;
            arguments[at].slice(2..).parse::<u32>().ok().or_else(|| arguments.get(at + 1)?.parse().ok())
        };
        let named = arguments.first().and_then(|name| lists.named(name));
        let list = named.or(self.last.map(|last| last.0)).or_else(|| lists.named("NumberDefault"))?;
        let last_depth = self.last.filter(|last| lists.definition(last.0) == lists.definition(list)).map(|last| last.1);
        let depth = match (switch("\\l"), around, last_depth) {
            (Some(level), ..) => level.saturating_sub(1) as usize,
            (None, Some(around), Some(_)) => around.listing.depth + 1,
            _ => last_depth.unwrap_or(0),
        };
        self.count(lists, list, depth, switch("\\s"))
    }

    fn count(&mut self, lists: &Lists, list: usize, depth: usize, start: Option<u32>) -> Option<Marker> {
        let levels: [_; LEVELS] = std::array::from_fn(|depth| lists.level(list, depth));
        let level = (*levels.get(depth)?)?;
        let listing = Listing { list: lists.definition(list), depth };
        let uses = self.uses.entry(list * LEVELS + depth).or_default();
        *uses += 1;
        let restarts = *uses == 1 && lists.overrides_start(list, depth);
        let mut values = [0; LEVELS];
        for (at, other) in levels.iter().enumerate() {
            let other = other.unwrap_or_default();
            let current = self.values.get(&listing.key(at)).map(|&value| value as u32);
            values[at] = match current {
                _ if at != depth => current.unwrap_or(other.start),
                Some(value) if !restarts => start.unwrap_or(value.saturating_add(1)),
                _ => start.unwrap_or(other.start),
            };
            if at <= depth {
                self.values.insert(listing.key(at), values[at] as usize);
            } else if other.restarted_by.is_none_or(|levels| depth < levels as usize) {
                self.values.remove(&listing.key(at));
            }
        }
        let is_bullet = level.format == "bullet";
        if !is_bullet {
            self.last = Some((list, depth));
        }
        let text = if is_bullet { bullet(&level) } else { label(&level, &levels, &values) };
        Some(Marker { text: text.trim().into(), is_bullet, listing, list })
    }
}

fn label(own: &Level, levels: &[Option<Level>; LEVELS], values: &[u32; LEVELS]) -> String {
    let mut text = String::new();
    let mut pattern = own.pattern.chars().take(MAX_LABEL).peekable();
    while let Some(next) = pattern.next().filter(|_| text.len() < MAX_LABEL) {
        let Some(digit) = pattern.next_if(|digit| next == '%' && matches!(digit, '1'..='9')) else {
            text.push(next);
            continue;
        };
        let depth = digit as usize - '1' as usize;
        let level = levels[depth].unwrap_or_default();
        text.push_str(&match level.format {
            format if !own.is_legal || matches!(format, "decimalZero" | "none") => {
                format_number(values[depth], format, level.custom_format)
            }
            _ => format_number(values[depth], "decimal", None),
        });
    }
    text
}

fn bullet(level: &Level) -> String {
    let is_private = |character: char| ('\u{e000}'..='\u{f8ff}').contains(&character);
    let shown = |character| match symbol(level.font, character) {
        'o' if level.pattern == "o" => '◦',
        '□' | '❑' | '❒' | '❏' | '◻' => '☐',
        '✓' | '✔' | '✅' => '☑',
        '⌧' | '✗' | '✘' => '☒',
        '❍' | '◯' | '⚪' => '○',
        '◉' | '⚫' => '●',
        unknown if is_private(unknown) => '•',
        known => known,
    };
    level.pattern.chars().take(MAX_BULLET).map(shown).collect()
}
