//! Blocks that are known before any prose is read: those of reStructuredText, AsciiDoc and LaTeX, titles with a line
//! under them, source code and tab-separated rows. The reader finds paragraphs in what is left.

use super::lines::{self, Line};
use super::model::BlockKind::{self, Code, Heading, Item, Markup, Paragraph, Row};
use super::outline::INDENT_STEP;
use super::wrap::is_title;
use super::{marker, source_code, tabs};
use crate::span::Slice;
use crate::text::simd::find_either;
use crate::text::{Ending, ending};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Syntax {
    Plain,
    /// Markdown's marks in a text that is laid out like plain text, so that one bold word changes no block.
    Inline,
    Markdown,
    Rest,
    AsciiDoc,
    Latex,
    /// A program or its settings, with no prose to rewrap.
    SourceCode,
}

impl Syntax {
    pub const fn has_markdown(self) -> bool {
        matches!(self, Self::Inline | Self::Markdown)
    }

    /// Whether only the layout says where its paragraphs and headings are.
    pub const fn is_free_form(self) -> bool {
        matches!(self, Self::Plain | Self::Inline)
    }

    const fn rules(self) -> &'static [Rule] {
        match self {
            Self::Rest => REST,
            Self::AsciiDoc => ASCIIDOC,
            Self::Latex => LATEX,
            _ => &[],
        }
    }
}

/// How far a block goes.
#[derive(Clone, Copy)]
enum Until {
    LineEnd,
    /// As far as its words run on.
    ProseEnd,
    Gap,
    Dedent,
    /// A line like its first.
    Twin,
    /// A line of `=` with a gap below.
    Border,
    /// The `\end` of its `\begin`.
    End,
}

/// The lines that start a kind of block, as [`lines::matches`] takes them. The first rule that fits is taken.
type Rule = (&'static str, BlockKind, Until);

const REST: &[Rule] = &[
    (".. code…::…\n.. sourcecode::…\n.. parsed-literal::…\n.. math::…\n.. raw::…\n.. doctest::…", Code, Until::Dedent),
    (".. test…::…\n.. toctree::…\n.. csv-table::…\n.. graphviz::…\n.. productionlist::…", Code, Until::Dedent),
    (".. …::…\n.. […]…", Paragraph, Until::ProseEnd),
    ("..\n.. …", Markup, Until::Dedent),
    (">>>…\n+-…+\n+=…+\n| …", Code, Until::Gap),
    ("==… =…", Code, Until::Border),
];

const ASCIIDOC: &[Rule] = &[
    ("= …\n== …\n=== …\n==== …\n===== …\n====== …", Heading, Until::LineEnd),
    ("* …\n** …\n*** …\n**** …\n***** …\n. …\n.. …\n... …\n.... …\n..... …", Item, Until::ProseEnd),
    ("----…\n....…\n++++…\n|===…\n,===\n```…", Code, Until::Twin),
    ("////…", Markup, Until::Twin),
    ("//…\n[…]\n:…:…\n====…\n****…\n____…\n--\n+\ni…::…[…]\nendif::…", Markup, Until::LineEnd),
];

/// From the widest division to the narrowest.
pub(super) const LATEX_HEADINGS: &str =
    "\\part{…\n\\chapter…{…\n\\section…{…\n\\subsection…{…\n\\subsubsection…{…\n\\paragraph…{…\n\\subparagraph…{…";
pub(super) const LATEX_VERBATIM: &str = "\\begin{…erbatim…\n\\begin{lstlisting}…\n\\begin{minted}…\n\\begin{alltt}…\n\\begin{…code}…\n\\begin{filecontents…";
const LATEX_LISTS: &str = "\\…{itemize}…\n\\…{enumerate}…\n\\…{description}…";

const LATEX: &[Rule] = &[
    (LATEX_HEADINGS, Heading, Until::LineEnd),
    (LATEX_VERBATIM, Code, Until::End),
    ("\\item\n\\item …\n\\item[…\n\\item\t…", Item, Until::ProseEnd),
    ("\\bibitem…\n\\caption…", Paragraph, Until::ProseEnd),
    ("%…\n\\begin{…\n\\end{…\n\\label{…}\n\\documentclass…\n\\usepackage…\n\\…newcommand…", Markup, Until::LineEnd),
];

/// Lines that are set aside for one block, or for one table.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub first: usize,
    /// None if the reader is to find how far the words run on.
    pub end: Option<usize>,
    pub kind: BlockKind,
    pub body_start: usize,
    /// A heading's.
    pub level: usize,
}

/// The claims in order, and the lines with a gap wherever a block must end and with the indents that count.
pub(super) fn claims<'a>(text: &'a str, lines: &'a [Line], syntax: Syntax) -> (Vec<Claim>, Cow<'a, [Line]>) {
    let has_tabs = find_either(text.as_bytes(), b'\t', b'\t').is_some();
    let mut finder = Finder {
        text,
        lines,
        syntax,
        has_tabs,
        marked: lines.into(),
        claims: Vec::new(),
        adornments: Vec::new(),
        list_depth: 0,
    };
    let mut at = 0;
    while at < lines.len() && (has_tabs || syntax != Syntax::Markdown) {
        let claim = finder.claim(at);
        if syntax > Syntax::Markdown {
            finder.mark(at, claim);
        }
        at += 1;
        if let Some(claim) = claim {
            finder.part(claim.first);
            finder.claims.push(claim);
            at = claim.end.unwrap_or(at);
        }
    }
    (finder.claims, finder.marked)
}

struct Finder<'a> {
    text: &'a str,
    lines: &'a [Line],
    syntax: Syntax,
    has_tabs: bool,
    marked: Cow<'a, [Line]>,
    claims: Vec<Claim>,
    /// Each way of adorning a title, in order of first use: its sign, and whether it is also above.
    adornments: Vec<(u8, bool)>,
    /// How many of LaTeX's lists are open.
    list_depth: usize,
}

impl<'a> Finder<'a> {
    fn line(&self, index: usize) -> &'a Line {
        &self.lines[index]
    }

    fn content(&self, index: usize) -> &'a str {
        self.lines.get(index).map_or("", |line| &self.text[line.content])
    }

    fn is_after_gap(&self, index: usize) -> bool {
        self.lines.get(index).is_none_or(|line| line.after_gap)
    }

    /// The first line after `at` that passes the test, or the number of lines.
    fn find(&self, at: usize, test: &dyn Fn(usize) -> bool) -> usize {
        (at + 1..self.lines.len()).find(|&index| test(index)).unwrap_or(self.lines.len())
    }

    /// No block runs on into this line.
    fn part(&mut self, index: usize) {
        if !self.is_after_gap(index) {
            self.marked.to_mut()[index].after_gap = true;
        }
    }

    fn block(&self, first: usize, end: usize, kind: BlockKind) -> Claim {
        let end = Some(end.min(self.lines.len()));
        Claim { first, end, kind, body_start: self.line(first).content.start, level: 0 }
    }

    fn claim(&mut self, at: usize) -> Option<Claim> {
        if self.syntax > Syntax::Markdown
            && let Some(end) = self.indented_code(at)
        {
            return Some(self.block(at, end, Code));
        }
        if matches!(self.syntax, Syntax::Plain | Syntax::Rest | Syntax::AsciiDoc)
            && let Some(title) = self.adorned_title(at)
        {
            return Some(title);
        }
        if let Some(rule) = self.syntax.rules().iter().find(|rule| lines::matches(self.content(at), rule.0).is_some()) {
            return Some(self.by_rule(at, rule));
        }
        if self.syntax == Syntax::Rest && is_field(self.content(at)) {
            return Some(self.by_rule(at, &("", Paragraph, Until::ProseEnd)));
        }
        if self.is_after_gap(at)
            && (self.syntax.is_free_form() || self.syntax == Syntax::Rest)
            && let Some(len) = source_code::passage(self.text, self.lines.slice(at..))
        {
            return Some(self.block(at, at + len, Code));
        }
        let may_be_row = self.has_tabs && self.syntax != Syntax::Latex;
        let rows = if may_be_row { tabs::rows(self.text, self.lines, at, self.syntax == Syntax::Markdown) } else { 0 };
        (rows > 0).then(|| self.block(at, at + rows, Row))
    }

    /// The end of code that only its place marks as such.
    fn indented_code(&self, at: usize) -> Option<usize> {
        let line = self.line(at);
        match self.syntax {
            // A block goes on to the next unindented line after a gap, so that every indent is inside one.
            Syntax::SourceCode => {
                Some(self.find(at, &|index| self.is_after_gap(index) && self.line(index).indent == 0))
            }
            Syntax::Rest if at > 0 && lines::opens_literal(self.text, self.line(at - 1), line) => {
                let above = self.line(at - 1);
                let marker = marker::read(self.text, above.content, false);
                let words = marker.label.map_or(marker.words, |labelled| labelled.words);
                let margin = (above.indent + words - above.content.start).min(line.indent - 1);
                Some(self.find(at, &|index| self.line(index).indent <= margin))
            }
            Syntax::AsciiDoc if line.after_gap && line.indent > 0 && !self.is_marked(at) => {
                Some(self.find(at, &|index| self.is_after_gap(index)))
            }
            _ => None,
        }
    }

    /// Whether the line starts with a bullet or a label.
    fn is_marked(&self, index: usize) -> bool {
        let marker = marker::read(self.text, self.line(index).content, false);
        marker.bullet.is_some() || marker.label.is_some() || self.content(index).starts_with(['*', '.'])
    }

    fn adorned_title(&mut self, at: usize) -> Option<Claim> {
        let has_overline = lines::adornment(self.content(at)).is_some();
        let index = at + usize::from(has_overline);
        let (title, under) = (self.content(index), self.content(index + 1));
        let sign = lines::adornment(under).filter(|_| !self.is_after_gap(index + 1))?;
        let is_apart = self.is_after_gap(at)
            || self.claims.last().is_some_and(|claim| claim.end == Some(at))
            || (self.syntax == Syntax::Plain && ending(self.content(at - 1)) == Ending::Stop && is_title(title));
        let width = title.chars().count();
        let fits = match self.syntax {
            // There, a line of another length opens a listing.
            Syntax::AsciiDoc => under.len() == width && !has_overline && title.starts_with(char::is_alphanumeric),
            // Dots and underscores are blanks to be filled in.
            Syntax::Plain if !has_overline && !b"=-~^".contains(&sign) => false,
            _ => under.len() >= width || (under.len() > 2 && is_title(title)),
        };
        let is_closed = !has_overline || (self.content(at) == under && !self.is_after_gap(index));
        let is_words = lines::adornment(title).is_none() && !title.starts_with("- ") && !title.starts_with(".. ");
        if !(is_apart && fits && is_closed && is_words) {
            return None;
        }
        let style = (sign, has_overline);
        let level = self.adornments.iter().position(|&known| known == style).unwrap_or(self.adornments.len());
        if level == self.adornments.len() {
            self.adornments.push(style);
        }
        Some(Claim { level, body_start: self.line(index).content.start, ..self.block(at, index + 2, Heading) })
    }

    #[inline(never)]
    fn by_rule(&self, at: usize, &(patterns, kind, until): &Rule) -> Claim {
        let line = self.content(at);
        let end = match until {
            Until::LineEnd | Until::ProseEnd => at + 1,
            Until::Gap => self.find(at, &|index| self.is_after_gap(index)),
            Until::Dedent => self.find(at, &|index| self.line(index).indent <= self.line(at).indent),
            Until::Twin => 1 + self.find(at, &|index| self.content(index) == lines::fence(line).unwrap_or(line)),
            Until::Border => {
                1 + self.find(at, &|index| self.content(index).ends_with("==") && self.is_after_gap(index + 1))
            }
            Until::End => {
                let closing = ["\\end", line.slice("\\begin".len()..).split('}').next().unwrap_or_default()].concat();
                let closes = |index: usize| self.content(index).contains(&closing);
                1 + if closes(at) { at } else { self.find(at, &closes) }
            }
        };
        let mut claim = self.block(at, end, kind);
        claim.level = lines::matches(line, patterns).unwrap_or(0);
        claim.end = claim.end.filter(|_| !matches!(until, Until::ProseEnd));
        // LaTeX's command stays in a heading's words, where a change to its star or its short title shows.
        if kind == Item || (kind == Heading && self.syntax == Syntax::AsciiDoc) {
            let words = line.strip_prefix("\\item").unwrap_or_else(|| line.split_once(' ').unwrap_or_default().1);
            claim.body_start += line.len() - words.trim_start().len();
        }
        claim
    }

    /// Gives the line the indent that stands for its depth, and a gap where the dialect ends a paragraph.
    #[inline(never)]
    fn mark(&mut self, at: usize, claim: Option<Claim>) {
        let (line, content) = (*self.line(at), self.content(at));
        let item = claim.filter(|claim| claim.kind == Item);
        let ends_block = match self.syntax {
            Syntax::Latex => {
                let depth = self.list_depth.saturating_sub(item.is_some().into());
                self.marked.to_mut()[at].indent = depth * INDENT_STEP;
                if lines::matches(content, LATEX_LISTS).is_some() {
                    self.list_depth += usize::from(content.contains("\\begin"));
                    self.list_depth -= usize::from(content.contains("\\end") && self.list_depth > 0);
                }
                content.ends_with("\\\\") || has_comment(content)
            }
            Syntax::AsciiDoc => {
                let depth = item.map_or(0, |_| content.find(' ').unwrap_or(1) - 1);
                self.marked.to_mut()[at].indent = if item.is_some() { depth * INDENT_STEP } else { line.indent };
                content.ends_with(" +") || content.ends_with("::")
            }
            // Only the lines of an item, a note or a directive hang. Any other step starts a definition, or ends one.
            _ => self.lines.get(at + 1).is_some_and(|below| {
                if below.indent > line.indent {
                    claim.is_none() && !self.is_marked(at) && lines::matches(content, "[…] …").is_none()
                } else {
                    below.indent < line.indent && !line.after_gap
                }
            }),
        };
        if ends_block {
            self.part(at + 1);
        }
    }
}

/// `:name: value`, but not a role such as ``:ref:`name` ``.
fn is_field(line: &str) -> bool {
    let Some((_, value)) = line.strip_prefix(':').and_then(|rest| rest.split_once(':')) else { return false };
    value.is_empty() || value.starts_with(' ')
}

/// Whether a line of LaTeX has a `%` that no backslash escapes.
fn has_comment(line: &str) -> bool {
    line.match_indices('%').any(|(at, _)| (at - line.slice(..at).trim_end_matches('\\').len()).is_multiple_of(2))
}
