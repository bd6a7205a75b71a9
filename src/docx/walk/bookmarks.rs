//! Where bookmarks lead. Programs name them afresh when they save, so a name alone says nothing.

use crate::docx::xml::Element;
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Slice, Span};
use rustc_hash::FxHashMap;

/// Enough words to know a clause by, and few enough that most edits to it leave them alone.
const OPENING_WORDS: usize = 6;
/// The same for text without spaces, in characters.
const MAX_OPENING: usize = 48;

#[derive(Default)]
pub struct Bookmarks<'a> {
    /// The words of the body, a line to a paragraph.
    text: String,
    /// The words at each place that has a bookmark, in order.
    openings: Vec<Span>,
    /// Indexes into `openings`.
    places: FxHashMap<&'a str, usize>,
    /// What stands for each name in a field's key. It is the same in two files for the same place.
    keys: FxHashMap<&'a str, usize>,
}

impl<'a> Bookmarks<'a> {
    pub fn of(body: &'a Element) -> Self {
        let (mut found, mut waiting) = (Self::default(), Vec::new());
        body.walk(&mut |element| match element.name() {
            "w:bookmarkStart" => waiting.push_all(element.attr("w:name")),
            "w:p" => found.text.push('\n'),
            "w:tab" => found.text.push(' '),
            "w:t" => {
                let words = element.text().trim_start();
                found.text.push_str(element.text());
                if !waiting.is_empty() && !words.is_empty() {
                    found.places.extend(waiting.drain(..).map(|name| (name, found.openings.len())));
                    found.openings.push(Span::at(found.text.len() - words.len()));
                }
            }
            _ => {}
        });
        for opening in &mut found.openings {
            let mut spaces = 0;
            for next in found.text.slice(opening.start..).chars().take(MAX_OPENING) {
                spaces += usize::from(next == ' ');
                if next == '\n' || spaces == OPENING_WORDS {
                    break;
                }
                opening.end += next.len_utf8();
            }
        }
        found.keys = found.places.clone();
        found
    }

    /// Takes the keys of another version: by name, or for a name that it lacks, by the words there.
    pub fn follow(&mut self, other: &Self) {
        let [own, theirs] = [&*self, other].map(|file| {
            let mut all: Vec<_> = file.openings.iter().map(|&span| file.text[span].trim_end()).zip(0..).gather();
            all.order_by(|entry| entry.0);
            all
        });
        // Of places with the same words, the first goes with the first.
        let mut partners = vec![None; own.len()];
        for same in own.chunk_by(|a, b| a.0 == b.0) {
            let candidates = theirs.slice(theirs.partition_point(|entry| entry.0 < same[0].0)..);
            for (&(words, place), &(their_words, partner)) in same.iter().zip(candidates) {
                partners[place] = (words == their_words).then_some(partner);
            }
        }
        // The other's keys are not its places if it has itself followed a third version.
        let mut their_keys = vec![0; other.openings.len()];
        other.keys.iter().for_each(|(name, &key)| their_keys[other.places[name]] = key);
        let unused = other.keys.values().max().map_or(0, |last| last + 1);
        for (name, key) in &mut self.keys {
            let partner = partners[*key].map(|place| their_keys[place]);
            *key = other.keys.get(name).copied().or(partner).unwrap_or(unused + *key);
        }
    }

    /// The first words at a bookmark, if the body has it.
    pub fn opening(&self, name: &str) -> Option<&str> {
        Some(self.text[self.openings[*self.places.get(name)?]].trim_end())
    }

    pub(super) fn key(&self, name: &str) -> Option<usize> {
        self.keys.get(name).copied()
    }
}

/// Which of the words of a field's code is the name of a bookmark.
pub fn named_in(words: &[&str]) -> Option<usize> {
    let is = |name: &str| words.first().is_some_and(|first| first.eq_ignore_ascii_case(name));
    let is_inner_link = is("HYPERLINK") && words.get(1) == Some(&"\\l");
    let at = if is_inner_link { Some(2) } else { (is("REF") || is("PAGEREF") || is("NOTEREF")).then_some(1) };
    at.filter(|&at| at < words.len())
}
