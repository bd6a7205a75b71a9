//! Lines to blocks.

use super::dialect::{self, Claim, Syntax};
use super::label::{Affix, Counter, Number};
use super::lines::{self, Line, is_wide};
use super::marker::{self, Labelled, Marker};
use super::model::{Block, BlockKind};
use super::outline::{Outline, is_upper};
use super::starts::{Open, Place};
use super::wrap::{Fill, Layout, is_title};
use super::{html, table, tabs};
use crate::span::{Slice, Span};
use crate::text::filtered;

/// Markdown's indent for code.
const CODE_INDENT: usize = 4;

/// An indented line that starts like a sentence and has this many words is prose.
const PROSE_WORDS: usize = 4;

/// Stops early once it has more than `most` blocks.
pub(super) fn read(text: &str, lines: &[Line], syntax: Syntax, most: usize) -> Vec<Block> {
    let markdown = syntax.has_markdown();
    let (claims, marked) = dialect::claims(text, lines, syntax);
    let mut reader = Reader {
        text,
        lines: &marked,
        syntax,
        layout: Layout::of(text, lines, markdown),
        outline: Outline::new(markdown),
        blocks: Vec::new(),
        next: 0,
        quote_start: None,
        item_indent: 0,
        tables: 0,
        titles: Vec::new(),
        unclosed: Vec::new(),
    };
    if let Some(count) = lines::front_matter(text, lines).filter(|_| markdown) {
        reader.push(BlockKind::Markup, count, lines[0].start);
    }
    let mut claims = &claims[..];
    while reader.next < lines.len() && reader.blocks.len() <= most {
        match claims {
            // One that was passed lay inside a fence or a comment.
            [claim, rest @ ..] if claim.first <= reader.next => {
                if claim.first == reader.next {
                    reader.read_claim(claim);
                }
                claims = rest;
            }
            _ => reader.read_block(markdown),
        }
    }
    reader.promote_titles();
    reader.blocks
}

struct Reader<'a> {
    text: &'a str,
    lines: &'a [Line],
    syntax: Syntax,
    layout: Layout,
    outline: Outline,
    blocks: Vec<Block>,
    /// The first line that is in no block yet.
    next: usize,
    /// Where lines of nothing but quote marks began. They go to the block below them.
    quote_start: Option<usize>,
    /// Where the words of the last item begin, which is what code is indented from.
    item_indent: usize,
    tables: usize,
    /// Blocks of plain text that read like headings, by index.
    titles: Vec<(usize, Option<Number>)>,
    /// Ends of raw HTML that the rest of the text is known to lack.
    unclosed: Vec<&'static str>,
}

impl<'a> Reader<'a> {
    fn line(&self, index: usize) -> &'a Line {
        &self.lines[index]
    }

    fn content(&self, index: usize) -> &'a str {
        &self.text[self.line(index).content]
    }

    /// The line at `index`, if no blank line is above it.
    fn adjoining(&self, index: usize) -> Option<&'a str> {
        self.lines.get(index).filter(|line| !line.after_gap).map(|line| &self.text[line.content])
    }

    fn place(&self, index: usize) -> Place<'_> {
        Place { text: self.text, lines: self.lines, index, layout: &self.layout, outline: &self.outline }
    }

    /// The first line after the next one that passes the test, or the number of lines.
    fn find(&self, test: impl Fn(usize) -> bool) -> usize {
        (self.next + 1..self.lines.len()).find(|&index| test(index)).unwrap_or(self.lines.len())
    }

    /// Makes a block of the lines up to `end`.
    fn push(&mut self, kind: BlockKind, end: usize, body_start: usize) -> &mut Block {
        let first = self.line(self.next);
        let span = Span::new(self.quote_start.take().unwrap_or(first.start), self.line(end - 1).content.end);
        let (level, index) = (self.outline.plain(first.indent), self.blocks.len());
        self.blocks.push(Block { span, kind, label: None, body_start, level, cells: Vec::new(), table: None });
        self.next = end;
        &mut self.blocks[index]
    }

    fn read_block(&mut self, markdown: bool) {
        let (line, content) = (*self.line(self.next), self.content(self.next));
        let marker = marker::read_up_to(self.outline.highest_likely(), self.text, line.content, markdown);
        let words = self.text.slice(marker.words..line.content.end);
        if content.is_empty() {
            self.read_quote_marks();
        } else if let Some(fence) = lines::fence(words).filter(|_| markdown) {
            self.read_fenced_code(fence, marker.words);
        } else if self.is_indented_code(&marker) {
            let least = self.item_indent + CODE_INDENT;
            let end = self.find(|index| self.line(index).indent < least || self.line(index).quotes != line.quotes);
            self.push(BlockKind::Code, end, line.content.start);
        } else if marker.heading.is_none() && self.starts_table(self.next) {
            self.read_table();
        } else if lines::is_rule(content) || (markdown && lines::is_link_definition(content)) {
            let has_target_below = content.ends_with("]:") && self.adjoining(self.next + 1).is_some();
            self.push(BlockKind::Markup, self.next + 1 + usize::from(has_target_below), line.content.start);
        } else if !(markdown && self.read_raw_html()) {
            self.read_prose(marker, markdown);
        }
    }

    #[inline(never)]
    fn read_claim(&mut self, &Claim { first, end, kind, body_start, level }: &Claim) {
        let Some(end) = end else {
            let bullet = (kind == BlockKind::Item).then_some('*');
            self.read_prose(Marker { bullet, heading: None, words: body_start, label: None }, false);
            // AsciiDoc's dots stand for a number.
            let sign = self.text.slice(self.line(first).content.start..body_start).trim_end();
            if let Some(item) = self.blocks.last_mut().filter(|_| sign.starts_with('.')) {
                item.label = Some(sign.into());
            }
            return;
        };
        match kind {
            BlockKind::Heading => {
                let title = first + usize::from(body_start > self.line(first).content.end);
                let marker = marker::read(self.text, Span::new(body_start, self.line(title).content.end), false);
                let labelled = marker.label.filter(|labelled| self.place(title).is_label(&marker, labelled));
                if let Some(labelled) = labelled {
                    self.outline.labelled(labelled.label, 0);
                }
                let label = labelled.map(|labelled| self.text[labelled.span].into());
                let level = self.outline.heading(level);
                let block = self.push(kind, end, labelled.map_or(body_start, |labelled| labelled.words));
                (block.label, block.level) = (label, level);
            }
            BlockKind::Row => {
                // A leading tab is a cell and no indent.
                let level = self.outline.plain(0);
                let head = self.blocks.len();
                for index in first..end {
                    let row = tabs::row(self.text, self.line(index));
                    let block = self.push_row(tabs::cells(self.text, row), head);
                    (block.span, block.level) = (row, level);
                }
                self.tables += 1;
            }
            _ => _ = self.push(kind, end, body_start),
        }
    }

    /// `head` is the block that the table starts with.
    fn push_row(&mut self, mut cells: Vec<Span>, head: usize) -> &mut Block {
        let head = self.blocks.get(head).and_then(|head| head.cells.first()).map_or("", |&cell| &self.text[cell]);
        let label = table::id(self.text, &cells, head).map(String::from);
        if label.is_some() {
            cells[0].start = cells[0].end;
        }
        let table = Some(self.tables);
        let block = self.push(BlockKind::Row, self.next + 1, cells[0].start);
        (block.label, block.cells, block.table) = (label, cells, table);
        block
    }

    fn read_quote_marks(&mut self) {
        let line = *self.line(self.next);
        if self.lines.get(self.next + 1).is_some_and(|below| below.quotes > 0) {
            self.quote_start.get_or_insert(line.start);
            self.next += 1;
        } else {
            self.push(BlockKind::Markup, self.next + 1, line.content.end);
        }
    }

    #[inline(never)]
    fn read_fenced_code(&mut self, fence: &str, start: usize) {
        let line = *self.line(self.next);
        let leaves_quote = |index: usize| self.line(index).quotes < line.quotes;
        let last = self.find(|index| {
            let below = self.line(index);
            let is_level =
                below.quotes == line.quotes && below.indent < line.indent + (start - line.content.start) + CODE_INDENT;
            leaves_quote(index) || (is_level && lines::closes_fence(self.content(index), fence))
        });
        let end = if last == self.lines.len() || leaves_quote(last) { last } else { last + 1 };
        // The name of the language is part of the body, so that a change to it shows.
        let after = self.text.slice(start + fence.len()..self.line(end - 1).content.end);
        let body = after.trim_start_matches([' ', '\t']);
        let body = body.strip_prefix("\r\n").or_else(|| body.strip_prefix(['\n', '\r'])).unwrap_or(body);
        self.push(BlockKind::Code, end, self.line(end - 1).content.end - body.len());
    }

    fn is_indented_code(&self, marker: &Marker) -> bool {
        let (line, content) = (*self.line(self.next), self.content(self.next));
        if self.syntax != Syntax::Markdown || line.indent < self.item_indent + CODE_INDENT {
            return false;
        }
        let starts_sentence = content.starts_with(|first: char| first.is_uppercase() || "\"“*_[".contains(first));
        let is_prose = content.starts_with(|first: char| is_wide(first) || ('\u{590}'..'\u{900}').contains(&first))
            || (starts_sentence && content.split(' ').count() >= PROSE_WORDS && !content.contains(['=', '{', '}']));
        let is_first_line_indent =
            self.lines.get(self.next + 1).is_some_and(|below| !below.after_gap && below.indent < CODE_INDENT);
        let follows_break = line.after_gap || self.blocks.last().is_some_and(|last| last.kind == BlockKind::Heading);
        let is_structure = marker.label.is_some() || marker.bullet.is_some() || html::starts_block(content);
        follows_break
            && !self.layout.is_dense
            && !(is_prose || is_first_line_indent || is_structure || self.starts_table(self.next))
    }

    fn starts_table(&self, index: usize) -> bool {
        let (line, below) = (self.content(index), self.adjoining(index + 1));
        table::is_fenced_row(line)
            || (below.is_some_and(table::is_divider) && line.contains('|'))
            || (line.starts_with('|') && below.is_some_and(|below| below.starts_with('|')))
    }

    #[inline(never)]
    fn read_table(&mut self) {
        let is_row = |line: &str| line.contains('|') && lines::hashes(line).is_none();
        let end = self.find(|index| !self.adjoining(index).is_some_and(is_row));
        let (first, head) = (self.next, self.blocks.len());
        for index in first..end {
            let row = self.line(index).content;
            // Further down, a row of dashes is a row of empty values.
            if table::is_divider(&self.text[row]) && (index <= first + 1 || self.text[row].contains("---")) {
                self.push(BlockKind::Markup, index + 1, row.start);
            } else {
                self.push_row(table::cells(self.text, row), head);
            }
        }
        self.tables += usize::from(self.blocks.slice(head..).iter().any(|block| block.table.is_some()));
    }

    /// Reads a comment, or an element such as `<pre>`, if one starts here and has an end.
    fn read_raw_html(&mut self) -> bool {
        let Some(close) = html::raw_end(self.content(self.next)).filter(|close| !self.unclosed.contains(close)) else {
            return false;
        };
        let Some(last) = (self.next..self.lines.len()).find(|&index| self.content(index).contains(close)) else {
            self.unclosed.push(close);
            return false;
        };
        if last == self.next && !self.content(last).ends_with(close) {
            return false;
        }
        let kind = if close == "-->" { BlockKind::Markup } else { BlockKind::Code };
        self.push(kind, last + 1, self.line(self.next).content.start);
        true
    }

    fn read_prose(&mut self, marker: Marker, markdown: bool) {
        let (first, line) = (self.next, *self.line(self.next));
        let labelled = marker.label.filter(|labelled| self.place(first).is_label(&marker, labelled));
        let body_start = labelled.map_or(marker.words, |labelled| labelled.words);
        let is_item = labelled.is_some() || marker.bullet.is_some();
        let mut heading = marker.heading.or_else(|| html::heading_level(self.content(first)).filter(|_| markdown));
        let mut level = match labelled {
            Some(labelled) => self.outline.labelled(labelled.label, line.indent),
            // In reStructuredText any paragraph holds what is indented under it.
            None if is_item || self.syntax == Syntax::Rest => self.outline.bullet(line.indent),
            None => self.outline.plain(line.indent),
        };
        if is_item {
            self.item_indent = line.indent + (body_start - line.content.start).min(CODE_INDENT);
        } else if line.indent < self.item_indent {
            self.item_indent = line.indent;
        }

        let open = Open { first_line: first, body_start, has_bullet: marker.bullet.is_some() };
        let mut end = self.find(|index| marker.heading.is_some() || !self.runs_on(index, open, markdown));
        let words_end = self.line(end - 1).content.end;
        let body = self.text.slice(body_start..words_end).trim_start();
        if let Some(underlined) = self.adjoining(end).and_then(lines::underline)
            && heading.is_none()
            && !open.has_bullet
            && (is_title(body) || (self.syntax == Syntax::Markdown && end == first + 1 && !is_item))
            && !html::is_only_tags(body)
        {
            (heading, end) = (Some(underlined), end + 1);
        }
        let kind = match heading {
            Some(heading) => {
                level = self.outline.heading(heading);
                BlockKind::Heading
            }
            None if is_item => BlockKind::Item,
            None if markdown && html::is_only_tags(body) => BlockKind::Markup,
            None if markdown && is_footnote(body) => BlockKind::Note,
            None => BlockKind::Paragraph,
        };
        if self.syntax.is_free_form() && !open.has_bullet && matches!(kind, BlockKind::Item | BlockKind::Paragraph) {
            self.note_title(body, labelled);
        }
        let label = labelled.map(|labelled| filtered(&self.text[labelled.span], &mut |next| next != '\\'));
        let block = self.push(kind, end, words_end - body.len());
        (block.label, block.level) = (label, level);
    }

    fn runs_on(&self, index: usize, open: Open, markdown: bool) -> bool {
        let line = self.line(index);
        if line.after_gap || line.content.is_empty() || line.quotes > self.line(open.first_line).quotes {
            return false;
        }
        let by_layout = self.syntax.is_free_form() || (self.layout.is_dense && self.syntax <= Syntax::Rest);
        if self.is_mid_sentence(index) && (!by_layout || self.layout.is_silent_on(self.line(index - 1))) {
            return true;
        }
        let content = self.content(index);
        if lines::is_rule(content) || lines::underline(content).is_some() || self.starts_table(index) {
            return false;
        }
        if markdown && self.markup_parts(index, open) {
            return false;
        }
        let marker = marker::read_up_to(self.outline.highest_likely(), self.text, line.content, markdown);
        marker.heading.is_none() && !self.place(index).starts_block(&marker, open, by_layout)
    }

    /// The usual wrapped line, settled without the costlier tests: a lower-case word after an unfinished line.
    fn is_mid_sentence(&self, index: usize) -> bool {
        let bytes = |index: usize| self.text.as_bytes().slice(self.line(index).content.range());
        let (above, line) = (bytes(index - 1), bytes(index));
        line[0].is_ascii_lowercase()
            && line.iter().find(|byte| !byte.is_ascii_lowercase()) == Some(&b' ')
            && above.last().is_some_and(|&last| last.is_ascii_lowercase() || last == b',')
            && self.line(index).indent == self.line(index - 1).indent
            && !self.adjoining(index + 1).is_some_and(table::is_divider)
    }

    /// Whether Markdown or HTML puts the end of a block above this line.
    fn markup_parts(&self, index: usize, open: Open) -> bool {
        let (above, line) = (self.content(index - 1), self.content(index));
        let is_under_tags = || {
            let is_full = self.layout.fill(self.text, self.line(index - 1), self.line(index)) == Fill::Full;
            index == open.first_line + 1 && html::is_only_tags(above) && (!is_full || html::starts_block(above))
        };
        html::ends_block(above)
            || (above.ends_with('>') && is_under_tags())
            || match line.as_bytes()[0] {
                b'<' => html::starts_block(line) || html::raw_end(line).is_some(),
                b'[' => is_footnote(line) || (lines::is_link_definition(line) && !line.ends_with(':')),
                _ => lines::fence(line).is_some(),
            }
    }

    fn note_title(&mut self, body: &str, labelled: Option<Labelled>) {
        let number = labelled.map(|labelled| labelled.label.number);
        let may_head = number.is_none_or(|number| match number.affix {
            Affix::Division(_) => true,
            Affix::Bare | Affix::Dot => is_upper(number) || matches!(number.counter, Counter::Decimal(_)),
            Affix::Bracket | Affix::Brackets => false,
        });
        if may_head && is_title(body) {
            self.titles.push((self.blocks.len(), number));
        }
    }

    /// Makes headings of the short lines that stand over something, and are not entries in a list of their like.
    fn promote_titles(&mut self) {
        for (at, &(index, number)) in self.titles.iter().enumerate() {
            let is_alike = |other: Option<&(usize, Option<Number>)>| {
                other.is_some_and(|&(other, theirs)| {
                    other.abs_diff(index) == 1
                        && match (number, theirs) {
                            (Some(number), Some(theirs)) => number.is_in_series(theirs),
                            _ => number == theirs && index.min(other) > 0,
                        }
                })
            };
            let is_division = number.is_some_and(|number| matches!(number.affix, Affix::Division(_)));
            let is_listed = is_alike(self.titles.get(at + 1)) || is_alike(self.titles.slice(..at).last());
            if is_division || (index + 1 < self.blocks.len() && !is_listed) {
                let block = &mut self.blocks[index];
                block.kind = BlockKind::Heading;
                // With no number to say how deep it is, its level must not hang on what happens to be above it.
                block.level = if number.is_some() { block.level } else { 0 };
            }
        }
    }
}

fn is_footnote(line: &str) -> bool {
    line.strip_prefix("[^").and_then(|rest| rest.split_once(']')).is_some_and(|(_, rest)| rest.starts_with(':'))
}
