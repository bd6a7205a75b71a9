//! Which block a reference names.

use super::find::Citation;
use super::instrument::Home;
use super::part::{Part, joint_key, read_label};
use super::term::Term;
use crate::document::{BlockKind, Doc};
use crate::lists::PushAll;
use crate::span::{Slice, Span};
use crate::text::mix;
use rustc_hash::FxHashMap;

/// Scopes nest no deeper, so that every walk up the outline is short.
const MAX_DEPTH: usize = 24;
/// How far into a clause its inline "(b)" is looked for, in bytes.
const INLINE_REACH: usize = 4000;
const DOCUMENT: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resolution {
    /// `parts` of the path lead to the block. The rest point inside it.
    Block {
        block: usize,
        parts: usize,
    },
    Ambiguous,
    Missing,
}

impl Resolution {
    pub(crate) const fn block(self) -> Option<usize> {
        if let Self::Block { block, .. } = self { Some(block) } else { None }
    }
}

/// The document, a heading, a labelled block, or a series of siblings that are numbered in one go.
#[derive(Default)]
struct Scope {
    parent: usize,
    block: Option<usize>,
    label: Vec<Part>,
    /// It can be cited by its own label from anywhere, as 7.2 can and (b) cannot.
    citable: bool,
    /// Plain numbers below it count its items, and are not the document's sections.
    in_provision: bool,
    in_attachment: bool,
    /// The series that its labelled children are joining, and the key of the first of them.
    series: Option<(usize, u64)>,
}

/// How a label is looked up in a scope.
#[derive(Clone, Copy)]
enum Route {
    Child,
    /// At any depth, by the term in the label.
    Cited(Option<Term>),
}

/// The best holder of a label in a scope. None if two are as good.
struct Holder {
    scope: Option<usize>,
    rank: (bool, bool, usize),
}

/// One number on the way to a block.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    /// The whole label that it is a part of.
    pub text: &'a str,
    pub label: Part,
    /// A reference may leave out the steps before it.
    pub may_start: bool,
}

pub(crate) struct Outline<'a> {
    pub(super) doc: &'a Doc,
    scopes: Vec<Scope>,
    /// For each block, its own scope or the last one opened before it.
    scope_of: Vec<usize>,
    holders: FxHashMap<u64, Holder>,
}

fn slot(scope: usize, route: Route, key: u64) -> u64 {
    let route = match route {
        Route::Child => 0,
        Route::Cited(term) => term.map_or(1, |term| term as u64 + 2),
    };
    mix(mix(1, (scope as u64) << 8 | route), key)
}

impl<'a> Outline<'a> {
    pub(crate) fn new(doc: &'a Doc) -> Self {
        let mut outline =
            Self { doc, scopes: vec![Scope::default()], scope_of: Vec::new(), holders: FxHashMap::default() };
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (index, block) in doc.blocks.iter().enumerate() {
            // A note's number is not a clause's, and the note is not part of the last clause.
            if block.label.is_some() && matches!(block.kind, BlockKind::Note | BlockKind::Running) {
                open.clear();
            } else if block.label.is_some() || block.kind == BlockKind::Heading {
                while open.last().is_some_and(|&(level, _)| level >= block.level) || open.len() > MAX_DEPTH {
                    open.pop();
                }
                let parent = open.last().map_or(DOCUMENT, |&(_, scope)| scope);
                open.push((block.level, outline.add(index, parent)));
            }
            outline.scope_of.push(open.last().map_or(DOCUMENT, |&(_, scope)| scope));
        }
        outline
    }

    fn add(&mut self, index: usize, parent: usize) -> usize {
        let block = self.doc.block(index);
        let label = block.label.as_deref().map(read_label).unwrap_or_default();
        let Scope { in_provision, in_attachment, .. } = *self.scope(parent);
        let mut scope = Scope { parent, block: Some(index), in_provision, in_attachment, ..Scope::default() };
        let Some(&first) = label.first() else {
            self.scopes.push(scope);
            return self.scopes.len() - 1;
        };
        let key = joint_key(&label);
        // Numbering that starts again, as after a table of contents, is a new series.
        let series = match self.scope(parent).series {
            Some((series, opening)) if opening != key => series,
            _ => {
                self.scopes.push(Scope { parent, ..Scope::default() });
                self.scopes[parent].series = Some((self.scopes.len() - 1, key));
                self.scopes.len() - 1
            }
        };
        let id = self.scopes.len();
        let rank = (in_attachment, block.kind != BlockKind::Heading, block.level);
        let citable = first.term.is_some() || label.len() > 1 || !(first.bracketed || in_provision);
        // "Article 4" names ARTICLE IV.
        let as_number = first.value.filter(|_| label.len() == 1 && !first.is_number()).map(u64::from);
        for holder in [series, parent] {
            self.hold(slot(holder, Route::Child, key), id, rank);
        }
        let mut holder = Some(series).filter(|_| citable);
        while let Some(within) = holder {
            for key in [Some(key), as_number.filter(|_| first.term.is_some())].into_iter().flatten() {
                self.hold(slot(within, Route::Cited(first.term), key), id, rank);
            }
            holder = (within != DOCUMENT).then(|| self.scope(within).parent);
        }
        scope.in_provision =
            first.term.map_or(in_provision || first.is_number() || label.len() > 1, |term| !term.is_container());
        scope.in_attachment |= first.term.is_some_and(Term::is_attachment);
        self.scopes.push(Scope { parent: series, label, citable, ..scope });
        id
    }

    fn hold(&mut self, slot: u64, scope: usize, rank: (bool, bool, usize)) {
        let holder = self.holders.entry(slot).or_insert(Holder { scope: Some(scope), rank });
        if rank < holder.rank {
            *holder = Holder { scope: Some(scope), rank };
        } else if rank == holder.rank && holder.scope != Some(scope) {
            holder.scope = None;
        }
    }

    fn holder(&self, scope: usize, route: Route, key: u64) -> Option<Option<usize>> {
        self.holders.get(&slot(scope, route, key)).map(|holder| holder.scope)
    }

    fn scope(&self, scope: usize) -> &Scope {
        &self.scopes[scope]
    }

    fn scope_at(&self, block: usize) -> usize {
        self.scope_of[block]
    }

    fn ancestry(&self, scope: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(scope), |&scope| (scope != DOCUMENT).then(|| self.scope(scope).parent))
    }

    /// The labelled blocks that `block` is or lies in, innermost first.
    pub(crate) fn enclosing(&self, block: usize) -> impl Iterator<Item = usize> {
        let scopes = self.ancestry(self.scope_at(block)).map(|scope| self.scope(scope));
        scopes.filter(|scope| !scope.label.is_empty()).filter_map(|scope| scope.block)
    }

    /// The last number of a block's label: the same for 12.3 and 13.3.
    pub(crate) fn ordinal(&self, block: usize) -> Option<u64> {
        let scope = self.scope(self.scope_at(block));
        scope.label.last().filter(|_| scope.block == Some(block)).map(|part| part.key)
    }

    /// Whether `citation`, which is in block `from`, may name an item of another list with the number of `target`. Outside its
    /// list, or in the second step itself, "step 2" may be that of any. In a schedule, "clause 2" may well be the
    /// agreement's.
    pub(crate) fn has_namesake(&self, citation: &Citation, target: usize, from: usize) -> bool {
        let (own, first) = (self.scope(self.scope_at(target)), citation.path[0]);
        let citing = self.doc.block(from);
        let is_in_list = (citing.label.is_some()
            || self.doc.text[Span::new(0, citing.span.start)].ends_with([' ', '\t']))
            && self.ancestry(self.scope_at(from)).any(|scope| scope == own.parent);
        let other =
            self.holder(DOCUMENT, Route::Cited(None), first.key).filter(|&other| other != Some(self.scope_at(target)));
        citation.path.len() == 1
            && other.is_some()
            && own.label[0].term.is_none()
            && (!is_in_list
                || target == from
                || citation.may_name_its_list(&self.doc.text)
                || (own.in_attachment && first.term == Some(Term::Section)))
    }

    /// What `citation` names when it is read in block `from`.
    pub(crate) fn resolve(&self, citation: &Citation, from: usize) -> Resolution {
        self.walk(&citation.path, citation.home, from)
    }

    pub(super) fn walk(&self, path: &[Part], home: Home, from: usize) -> Resolution {
        let (mut reached, mut done) = (None, 0);
        let mut parts = 0;
        while let Some(part) = path.get(done) {
            if part.term == Some(Term::Sentence) {
                done += 1;
                continue;
            }
            let step = match reached {
                Some(scope) => self.step_down(scope, &path[done..]),
                None => self.first_step(&path[done..], home, self.scope_at(from)),
            };
            match step {
                Some((Some(scope), taken)) => (reached, done, parts) = (Some(scope), done + taken, done + taken),
                Some((None, _)) => return Resolution::Ambiguous,
                None if reached.is_some_and(|scope| self.has_inline(scope, *part)) => break,
                None => return Resolution::Missing,
            }
        }
        let block = reached.and_then(|scope| self.scope(scope).block);
        block.map_or(Resolution::Missing, |block| Resolution::Block { block, parts })
    }

    /// The scope that the path's first parts name (none if several do), and how many parts that takes.
    fn first_step(&self, path: &[Part], home: Home, from: usize) -> Option<(Option<usize>, usize)> {
        let first = path[0];
        let term = first.term?;
        let is_dotted = path.get(1).is_some_and(|part| part.dotted);
        // "Subsection (3)" still names its item when the list is restyled to "3.".
        let restyled = || {
            first
                .bracketed
                .then(|| self.nearby(Part { bracketed: false, term: Some(Term::Paragraph), ..first }, from))?
        };
        let nearby = || self.nearby(first, from).or_else(restyled).map(|scope| (scope, 1));
        let cited = || self.cited(path, if home == Home::Whole { DOCUMENT } else { from }, true);
        match term {
            _ if is_dotted => cited(),
            Term::Section if first.bracketed => nearby().or_else(|| first.is_number().then(cited)?),
            // A schedule's or a letter's sections are called paragraphs.
            Term::Paragraph if !first.bracketed => nearby().or_else(|| (!self.is_in_article(from)).then(cited)?),
            _ if term.is_local() => nearby(),
            _ => cited(),
        }
    }

    /// A label that can be cited from anywhere: in `scope`, or else (`outward`) in the nearest scope around it.
    fn cited(&self, path: &[Part], scope: usize, outward: bool) -> Option<(Option<usize>, usize)> {
        let term = path[0].term?;
        let untermed = path[1..].iter().take_while(|part| part.term.is_none()).count();
        (1..=1 + untermed).rev().find_map(|taken| {
            // Documents are free with these words once the number has a full stop in it: "Section 4.2" of Article 4.
            let free = path.get(1).is_some_and(|part| part.dotted);
            let routes = [
                (Some(term), true),
                (None, !term.is_container()),
                (Some(Term::Section), free),
                (Some(Term::Article), free),
            ];
            let key = joint_key(path.slice(..taken));
            routes.into_iter().filter(|&(_, allowed)| allowed).find_map(|(term, _)| {
                let mut scopes = self.ancestry(scope).take(if outward { usize::MAX } else { 1 });
                scopes.find_map(|scope| self.holder(scope, Route::Cited(term), key)).map(|found| (found, taken))
            })
        })
    }

    /// "paragraph (b)", "Absatz 2": in the lists around `from`, but not beyond its section.
    fn nearby(&self, part: Part, from: usize) -> Option<Option<usize>> {
        let fits = |scope: &usize| {
            let label = self.scope(*scope).label[0];
            let brackets_fit = match part.term {
                _ if !part.is_number() => true,
                Some(Term::Subsection) => label.bracketed,
                Some(Term::Item) => label.bracketed == part.bracketed,
                _ => label.bracketed || !part.bracketed,
            };
            brackets_fit && label.term.is_none_or(|term| Some(term) == part.term)
        };
        let mut nearest = None;
        for id in self.ancestry(from) {
            match (self.holder(id, Route::Child, part.key), nearest) {
                (Some(None), None) => return Some(None),
                (Some(Some(found)), None) if fits(&found) => nearest = Some(found),
                // A bare "paragraph 2" could mean the 2 of either of two nested lists.
                (Some(Some(found)), Some(inner)) if found != inner && fits(&found) && part.is_number() => {
                    return Some(None);
                }
                _ => {}
            }
            let scope = self.scope(id);
            let is_heading = scope.block.is_some_and(|block| self.doc.block(block).kind == BlockKind::Heading);
            let is_section = scope.label.len() > 1 || scope.label.first().is_some_and(|label| label.term.is_some());
            if is_heading || is_section {
                break;
            }
        }
        nearest.map(Some)
    }

    fn is_in_article(&self, scope: usize) -> bool {
        let mut terms = self.ancestry(scope).filter_map(|scope| self.scope(scope).label.first()?.term);
        terms.any(|term| matches!(term, Term::Article | Term::Section))
    }

    fn step_down(&self, scope: usize, path: &[Part]) -> Option<(Option<usize>, usize)> {
        let child = || self.holder(scope, Route::Child, path[0].key).map(|child| (child, 1));
        if path[0].term.is_some() { self.cited(path, scope, false).or_else(child) } else { child() }
    }

    /// Whether "(b)" is an item within the sentences of a clause that has no labelled items.
    fn has_inline(&self, scope: usize, part: Part) -> bool {
        let scope = self.scope(scope);
        let Some(block) = scope.block.filter(|_| part.bracketed && scope.series.is_none()) else { return false };
        let own = self.doc.blocks.slice(block..).iter().zip(self.scope_of.slice(block..)).take(MAX_DEPTH);
        let last = own.take_while(|&(_, &scope)| scope == self.scope_at(block)).last();
        let start = self.doc.block(block).body_start;
        let text = self.doc.text.slice(start..last.map_or(start, |(block, _)| block.span.end));
        let mut brackets = text.bytes().take(INLINE_REACH).enumerate().filter(|&(_, byte)| byte == b'(');
        brackets.any(|(at, _)| {
            let is_reference = text.slice(..at).ends_with(|last: char| last.is_ascii_digit());
            !is_reference && read_label(text.slice(at..)).iter().any(|label| label.key == part.key)
        })
    }

    /// The labels that lead to a block, outermost first.
    pub(super) fn address(&self, block: usize) -> Vec<Step<'a>> {
        let mut address = Vec::new();
        let mut covered = false;
        for scope in self.ancestry(self.scope_at(block)).map(|scope| self.scope(scope)) {
            let Some(text) = scope.block.and_then(|block| self.doc.block(block).label.as_deref()) else { continue };
            // 7.2 already says that it is in 7.
            if !covered || scope.label.first().is_some_and(|part| part.term.is_some_and(Term::is_container)) {
                let parts = scope.label.iter().enumerate().rev();
                address.push_all(parts.map(|(at, &label)| Step { text, label, may_start: at == 0 && scope.citable }));
                covered |= scope.label.len() > 1;
            }
        }
        address.reverse();
        address
    }
}
