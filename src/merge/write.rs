//! Writing hunks, with each conflict settled as the options say.

use super::auto;
use super::draft::{Draft, Piece, Placed};
use super::hunk::{Hunk, Outcome, slices};
use super::model::{Choice, Conflict, MergeOptions};
use super::review::{self, Applied};
use super::sides::{BASE, MergeSide, OURS, THEIRS, VERSIONS, VersionId};
use crate::diff::Texts;
use crate::lists::PushAll;
use crate::span::{Change, Slice, Span, overlapping};
use crate::text::{Splitter, Unit, after_space, before_space, is_unspaced, lines};
use rustc_hash::FxHashMap;

/// What is written at a conflict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Take<'a> {
    Version(VersionId),
    Both,
    Auto,
    Own(&'a str),
}

/// A sentence that one side moved, with the other side's edits. They are written where that side has `place`.
pub(super) struct Carried {
    pub side: MergeSide,
    pub place: Span,
    pub hunks: Vec<Hunk>,
}

#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    pub texts: [&'a str; 3],
    choices: &'a [Option<Choice>],
    by_line: bool,
    /// The line end that one side converted the whole text to. The lines that the other side added get it too.
    new_line_end: Option<&'a str>,
}

impl<'a> Writer<'a> {
    pub fn new(texts: [&'a str; 3], options: &'a MergeOptions) -> Self {
        let by_line = options.unit == Unit::Line;
        Self { texts, choices: &options.choices, by_line, new_line_end: new_line_end(texts).filter(|_| !by_line) }
    }

    pub const fn without_choices(self) -> Self {
        Self { choices: &[], ..self }
    }

    /// `take` settles the conflicts that have no choice. `carried` are in order of their sides and places.
    pub fn start(self, take: Take<'a>, carried: &'a [Carried]) -> Pen<'a> {
        let text = String::with_capacity(self.texts[OURS].len().max(self.texts[THEIRS].len()));
        let draft = Draft { text, ..Draft::default() };
        Pen {
            writer: self,
            draft,
            take,
            carried,
            groups: FxHashMap::default(),
            count: 0,
            edits: Vec::new(),
            joint: Joint::Sound,
        }
    }

    pub fn flat(self, hunks: &[Hunk], take: Take) -> Draft {
        let mut pen = self.start(take, &[]);
        pen.passage(hunks);
        pen.draft
    }
}

/// Whether the text so far may not fit what comes next, because words that no side wrote end there.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    Sound,
    /// A word may end here, and the next would run into it.
    Open,
    /// Nothing was written at the conflict, so a space may be left over, as in "the  fee".
    Emptied,
}

pub(super) struct Pen<'a> {
    writer: Writer<'a>,
    pub draft: Draft,
    take: Take<'a>,
    pub carried: &'a [Carried],
    /// The groups of the conflicts that are tied to others.
    groups: FxHashMap<u64, usize>,
    count: usize,
    edits: Vec<Applied>,
    joint: Joint,
}

impl<'a> Pen<'a> {
    /// Writes a block, or a whole flat text, and lists what is to be reviewed in it.
    pub fn passage(&mut self, hunks: &[Hunk]) {
        let (start, conflicts, reviewed) = (self.draft.text.len(), self.draft.conflicts.len(), self.draft.review.len());
        self.hunks(hunks);
        self.mend("\n");
        let Draft { text, review, conflicts: placed, .. } = &mut self.draft;
        let whole = Span::new(start.min(text.len()), text.len());
        review::sentences(self.writer.texts[BASE], text, whole, &std::mem::take(&mut self.edits), review);
        let placed = placed.slice(conflicts..);
        for sentence in review.split_off(reviewed) {
            review.push_all(overlapping(placed, sentence, |own| own.conflict.merged).is_empty().then_some(sentence));
        }
        if hunks.iter().any(|hunk| matches!(hunk.outcome, Outcome::Filler(_))) {
            review.push(whole);
        }
    }

    fn hunks(&mut self, hunks: &[Hunk]) {
        for hunk in hunks {
            let start = self.draft.text.len();
            match hunk.outcome {
                Outcome::Taken(version) => {
                    let [ours, theirs, _] = slices(self.writer.texts, hunk.spans);
                    if let Some(other) = version.side().map(MergeSide::other)
                        && ours == theirs
                        && !ours.is_empty()
                        && self.writer.new_line_end.is_none()
                    {
                        self.draft.pieces.push(Piece { at: start, version: other.into(), source: hunk.spans[other] });
                    }
                    self.copy(version, hunk.spans[version]);
                }
                Outcome::Edited(side) => {
                    self.copy(side.into(), hunk.spans[side]);
                    let place = Span::new(start.min(self.draft.text.len()), self.draft.text.len());
                    self.edits.push_all((!hunk.is_numbering).then_some(Applied {
                        side,
                        base: hunk.spans[BASE],
                        place,
                    }));
                }
                Outcome::Overruling(side) => {
                    self.copy(side.into(), hunk.spans[side]);
                    self.draft.review.push(Span::new(start.min(self.draft.text.len()), self.draft.text.len()));
                }
                Outcome::Filler(text) => self.push(text),
                Outcome::Conflict(tie) => {
                    let take = self.open_conflict(hunk.spans, tie.map(|tie| tie as u64), false);
                    let carried = std::mem::take(&mut self.carried);
                    self.settle(hunk, take);
                    self.carried = carried;
                    self.close_conflict();
                }
            }
        }
    }

    /// Lists a conflict that starts here, and says how it is to be settled.
    pub fn open_conflict(
        &mut self,
        [ours, theirs, base]: [Span; 3],
        tie: Option<u64>,
        is_whole_blocks: bool,
    ) -> Take<'a> {
        let group = tie.map_or(self.count, |tie| *self.groups.entry(tie).or_insert(self.count));
        let (is_first, choice) = (group == self.count, self.writer.choices.get(group).and_then(Option::as_ref));
        self.count += usize::from(is_first);
        let conflict = Conflict { base, ours, theirs, merged: Span::at(self.draft.text.len()), group };
        self.draft.conflicts.push(Placed { conflict, is_whole_blocks, is_open: choice.is_none() });
        match choice {
            None => self.take,
            Some(Choice::Ours) => Take::Version(VersionId::Ours),
            Some(Choice::Theirs) => Take::Version(VersionId::Theirs),
            Some(Choice::Both) => Take::Both,
            Some(Choice::Text(text)) => Take::Own(if is_first { text } else { "" }),
        }
    }

    pub fn close_conflict(&mut self) {
        if let Some(last) = self.draft.conflicts.last_mut() {
            last.conflict.merged.end = self.draft.text.len();
        }
    }

    fn settle(&mut self, hunk: &Hunk, take: Take) {
        let versions @ [ours, theirs, _] = slices(self.writer.texts, hunk.spans);
        match take {
            Take::Version(version) => self.copy(version, hunk.spans[version]),
            Take::Both if hunk.is_echo => self.copy(VersionId::Ours, hunk.spans[OURS]),
            Take::Both => self.both(hunk.spans),
            Take::Auto => self.own(&auto::settle(versions), !ours.is_empty() && !theirs.is_empty()),
            Take::Own(text) => {
                // It takes the place of a version's words, so it gets the white space around those.
                let model = versions.into_iter().find(|version| !version.is_empty()).unwrap_or_default();
                let words = before_space(after_space(model));
                let (lead, tail) = model.split_at(model.len() - after_space(model).len());
                let lead = if after_space(text).len() < text.len() { "" } else { lead };
                let tail = if before_space(text).len() < text.len() { "" } else { tail.slice(words.len()..) };
                self.own(&if text.is_empty() { String::new() } else { [lead, text, tail].concat() }, words == model);
            }
        }
    }

    /// If there is no text and it `closes_up`, the spaces that were on either side of it become one.
    fn own(&mut self, text: &str, closes_up: bool) {
        self.joint = if self.joint == Joint::Sound { Joint::Open } else { self.joint };
        self.push(text);
        self.joint =
            if text.is_empty() && (closes_up || self.joint == Joint::Emptied) { Joint::Emptied } else { Joint::Open };
    }

    /// Ours and then theirs. By line, as in git, what they start or end with in common is written once.
    fn both(&mut self, [ours, theirs, _]: [Span; 3]) {
        let Writer { texts: all, by_line, .. } = self.writer;
        let texts = Texts { old: all[OURS], new: all[THEIRS], splitter: Splitter::GitLine };
        let whole = Change { old: ours, new: theirs };
        let Change { old, new } = if by_line { texts.narrow(whole) } else { whole };
        let (first, second) = (Span::new(ours.start, old.end), Span::new(new.start, theirs.end));
        let needs_space = |character: char| !character.is_whitespace() && !is_unspaced(character);
        self.copy(VersionId::Ours, first);
        self.push(match (texts.old[first].chars().next_back(), texts.new[second].chars().next()) {
            (Some(last), Some(_)) if by_line && last != '\n' => line_end_of(all),
            (Some(last), Some(next)) if !by_line && needs_space(last) && needs_space(next) => " ",
            _ => "",
        });
        self.copy(VersionId::Theirs, second);
    }

    pub fn copy(&mut self, version: VersionId, mut span: Span) {
        let carried = self.carried;
        let first = carried.partition_point(|own| (own.side.into(), own.place.start) < (version, span.start));
        let end = span.end;
        for own in carried.slice(first..).iter().take_while(|own| version == own.side.into() && own.place.end <= end) {
            self.copy_plainly(version, Span::new(span.start, own.place.start));
            self.carried = &[];
            self.hunks(&own.hunks);
            (self.carried, span.start) = (carried, own.place.end);
        }
        self.copy_plainly(version, span);
    }

    fn copy_plainly(&mut self, version: VersionId, mut span: Span) {
        let text = self.writer.texts[version];
        while !span.is_empty() {
            let line = self.writer.new_line_end.and_then(|_| lines(&text[span]).next());
            let source = Span::new(span.start, span.start + line.map_or(span.len(), |line| content(line).len()));
            self.mend(&text[span]);
            self.draft.pieces.push(Piece { at: self.draft.text.len(), version, source });
            self.draft.text.push_str(&text[source]);
            span.start += line.map_or(span.len(), str::len);
            self.draft.text.push_str(self.writer.new_line_end.filter(|_| source.end < span.start).unwrap_or_default());
        }
    }

    pub fn push(&mut self, text: &str) {
        self.mend(text);
        for line in lines(text) {
            let end = self.writer.new_line_end.filter(|_| content(line).len() < line.len());
            self.draft.text.push_str(end.map_or(line, |_| content(line)));
            self.draft.text.push_str(end.unwrap_or_default());
        }
    }

    /// Drops the space that is left over where words went, and parts two words that would run together.
    fn mend(&mut self, next: &str) {
        if self.joint == Joint::Sound || next.is_empty() {
            return;
        }
        let Draft { text, conflicts, pieces, .. } = &mut self.draft;
        let joins =
            |character: char| (character.is_alphabetic() || character.is_ascii_digit()) && !is_unspaced(character);
        if self.joint == Joint::Emptied && next.starts_with(auto::ends_words) {
            let end = text.trim_end_matches(' ').len();
            text.truncate(end);
            for placed in conflicts.iter_mut().rev().take_while(|placed| placed.conflict.merged.end > end) {
                placed.conflict.merged = Span::new(placed.conflict.merged.start.min(end), end);
            }
            pieces.truncate(pieces.partition_point(|piece| piece.at < end));
        } else if text.ends_with(joins) && next.starts_with(joins) {
            text.push(' ');
        }
        self.joint = Joint::Sound;
    }
}

fn content(line: &str) -> &str {
    line.trim_end_matches(['\n', '\r'])
}

fn line_ends(text: &str) -> impl Iterator<Item = &str> {
    lines(text).map(|line| line.slice(content(line).len()..)).filter(|end| !end.is_empty())
}

fn new_line_end(texts: [&str; 3]) -> Option<&str> {
    let firsts @ [Some(ours), Some(theirs), Some(base)] = texts.map(|text| line_ends(text).next()) else { return None };
    let is_uniform =
        || VERSIONS.into_iter().all(|version| line_ends(texts[version]).all(|end| Some(end) == firsts[version]));
    (ours != theirs && (base == ours || base == theirs) && is_uniform()).then_some(if base == ours {
        theirs
    } else {
        ours
    })
}

/// CRLF if that is what the sides use, and otherwise LF.
pub(super) fn line_end_of([ours, theirs, _]: [&str; 3]) -> &'static str {
    match [ours, theirs].map(|text| line_ends(text).next()) {
        [Some("\r\n"), Some("\r\n") | None] | [None, Some("\r\n")] => "\r\n",
        _ => "\n",
    }
}
