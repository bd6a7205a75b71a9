//! Writing two versions of a container as one, as planned.

use super::fate::{CHANGED, CONTROL_RANGES, Fate, MOVE_RANGES, lone_side};
use super::owners::Owner;
use super::plan::Plan;
use super::properties::RUN;
use super::tree::{Tree, emptied};
use super::unchanged::{Unchanged, touching};
use super::{Story, Writer};
use crate::docx::content::Leaf;
use crate::docx::elements::is_comment_anchor;
use crate::docx::walk::{Atom, Container, Kind, link_code};
use crate::docx::xml::{Element, Node, Str};
use crate::lists::PushAll;
use crate::sort::Order;
use crate::span::{NEW, OLD, SIDES, Side, Slice, Span, per_side};

/// A stretch of moved text, with the markers of its move if it is the first or the last.
struct Moved {
    span: Span,
    start: Option<Element>,
    end: Option<Element>,
}

struct Emitter<'w, 'a> {
    writer: &'w mut Writer<'a>,
    story: Story<'a>,
    containers: [&'a Container<'a>; 2],
    in_place: &'w [Unchanged],
    /// For each side, what is still to come, last first.
    moved: [Vec<Moved>; 2],
    /// For each side, the first atom that is not wholly written.
    next: [usize; 2],
    /// For each side, an offset in the paragraph that the one being written has a share of.
    shares: [Option<usize>; 2],
    /// For each side, whether the present change runs from within one paragraph to the end of another, as at the end of a
    /// container. Each mark in it then goes with the paragraph that follows it.
    marks_lead: [bool; 2],
    /// The first of the old atoms that has not been looked at as a bookmark or a comment's anchor.
    next_marker: usize,
    /// The side that alone has the last block written, if that is a table.
    lone_table: Option<Side>,
    /// How many blank paragraphs the new file itself tracks as inserted here.
    added_blanks: usize,
    /// Of the present `w:ins` or the like.
    owner: Option<Owner>,
    /// The source of the run being written, and the former properties that it records.
    run: Option<(&'a Element, Option<Element>)>,
    tree: Tree<'a>,
}

impl<'a> Writer<'a> {
    /// The content of a body, cell, note, header or text box that is in one file or in both.
    pub(super) fn content(&mut self, versions: [Option<&'a Container<'a>>; 2], story: Story<'a>) -> Vec<Node> {
        let containers = versions.map(|version| version.unwrap_or(&self.blanks.nothing));
        let Plan { in_place, moves } = self.plan(containers);
        let moved = self.mark_moves(containers, &moves);
        let mut emitter = Emitter {
            writer: self,
            story,
            containers,
            in_place: &in_place,
            moved,
            next: [0; 2],
            shares: [None; 2],
            marks_lead: [false; 2],
            next_marker: 0,
            lone_table: None,
            added_blanks: 0,
            owner: None,
            run: None,
            tree: Tree::default(),
        };
        let mut done = [0; 2];
        for stretch in &in_place {
            emitter.gap(per_side(|side| Span::new(done[side], stretch.spans[side].start)));
            emitter.unchanged(stretch);
            done = stretch.spans.map(|span| span.end);
        }
        emitter.gap(per_side(|side| Span::new(done[side], containers[side].content.len())));
        emitter.write(NEW, Span::new(containers[NEW].content.len(), usize::MAX), Fate::Unchanged, None);
        emitter.old_markers(containers[OLD].atoms.len(), None);
        emitter.tree.finish()
    }

    fn mark_moves(&mut self, containers: [&Container; 2], moves: &[Vec<Unchanged>]) -> [Vec<Moved>; 2] {
        let mut sides = [Vec::new(), Vec::new()];
        for stretches in moves {
            self.aim_at_move(NEW, containers[NEW].in_doc(stretches[0].spans[NEW]));
            for (side, [start, end]) in SIDES.into_iter().zip(self.move_ranges()) {
                let (first, moved) = (sides[side].len(), &mut sides[side]);
                moved.push_all(stretches.iter().map(|found| Moved { span: found.spans[side], start: None, end: None }));
                moved[first].start = Some(start);
                moved[first + stretches.len() - 1].end = Some(end);
            }
        }
        sides.iter_mut().for_each(|moved| moved.order_by(|moved| usize::MAX - moved.span.start));
        sides
    }

    /// For each side, the start and the end.
    pub(super) fn move_ranges(&mut self) -> [[Element; 2]; 2] {
        let name = Str::from(format!("move{}", self.importer.next_id()));
        per_side(|side| {
            let [start, end] = self.range(MOVE_RANGES, side);
            [start.with("w:name", name.clone()), end]
        })
    }
}

impl<'a> Emitter<'_, 'a> {
    /// Writes what lies between two unchanged stretches, deletions before insertions. So that neither lands inside a
    /// paragraph of the other, it takes three steps: the rest of the present paragraph, then marks and whole blocks, then
    /// the start of the next paragraph.
    fn gap(&mut self, spans: [Span; 2]) {
        if spans.iter().all(|span| span.is_empty()) {
            return;
        }
        let cuts = per_side(|side| {
            let (container, Span { start, end }) = (self.containers[side], spans[side]);
            let head = container.item_at(start).filter(|item| item.span.start < start);
            let head = head.map_or(start, |item| container.atom(item.atom).span.start.min(end));
            [start, head, container.item_at(end).map_or(end, |item| item.span.start.max(head)), end]
        });
        let mark_at = |side: Side, at: usize| {
            self.containers[side].atoms.get(self.containers[side].atom_at(at)).filter(|atom| atom.kind == Kind::Mark)
        };
        self.marks_lead = per_side(|side| mark_at(side, cuts[side][1]).and(mark_at(side, cuts[side][3])).is_some());
        // LibreOffice drops a paragraph that holds only a section break. So of two marks for one, that with a break is first.
        // A mark with a break has a greater key than one without.
        let [went, came] = per_side(|time| {
            let side = self.writer.in_time(time);
            mark_at(side, cuts[side][1]).filter(|_| cuts[side][1] < cuts[side][2]).map(|mark| mark.key)
        });
        for step in 0..3 {
            let is_swapped = step == 1 && went.is_some() && went < came;
            for side in per_side(|time| self.writer.in_time(if is_swapped { time.other() } else { time })) {
                self.change(side, Span::new(cuts[side][step], cuts[side][step + 1]));
            }
        }
    }

    fn change(&mut self, side: Side, Span { mut start, end }: Span) {
        let (changed, moved) = (Fate::of(side, self.writer.is_moving), Fate::of(side, true));
        while let Some(mut next) = self.moved[side].pop_if(|next| next.span.start < end) {
            let span = Span::new(next.span.start.max(start), next.span.end.clamp(start, end));
            self.write(side, Span::new(start, span.start), changed, None);
            if let Some(marker) = next.start.take() {
                let container = self.containers[side];
                let first = container.atoms.get(container.atom_at(span.start));
                self.tree.add(marker, first.is_some_and(|atom| atom.is_block && atom.kind != Kind::Mark));
            }
            self.write(side, span, moved, None);
            start = span.end;
            if next.span.end > end {
                next.span.start = end;
                self.moved[side].push(next);
            } else if let Some(marker) = next.end {
                self.tree.add_marker(marker);
            }
        }
        self.write(side, Span::new(start, end), changed, None);
    }

    fn unchanged(&mut self, stretch: &Unchanged) {
        let [old, new] = stretch.spans;
        if stretch.is_ignored {
            return self.write(NEW, new, Fate::Unchanged, None);
        }
        let container = self.containers[OLD];
        let atoms = container.atoms.iter().enumerate().skip(container.atom_at(old.start));
        for (index, atom) in atoms.take_while(|own| own.1.span.start < old.end).filter(|own| !own.1.span.is_empty()) {
            self.old_markers(index, None);
            let part = Span::new(atom.span.start.max(old.start) - old.start, atom.span.end.min(old.end) - old.start);
            self.shares[OLD] = Some(atom.span.start);
            self.write(NEW, part.shifted(new.start), Fate::Unchanged, Some(atom));
            if atom.span.end <= old.end {
                let ends = container.atoms.slice(index + 1..).iter().take_while(|next| next.goes_with_previous);
                self.old_markers(index + 1 + ends.count(), None);
            }
        }
    }

    /// Writes the atoms of `span`, and the empty ones that go with them. If they are unchanged, `old_atom` is their old
    /// version.
    fn write(&mut self, side: Side, span: Span, fate: Fate, old_atom: Option<&'a Atom<'a>>) {
        if span.is_empty() {
            return;
        }
        let container = self.containers[side];
        while let Some(atom) = container.atoms.get(self.next[side]) {
            if atom.span.start > span.end || (atom.span.start == span.end && !atom.goes_with_previous) {
                break;
            }
            if side == OLD {
                self.old_markers(self.next[OLD] + 1, Some((span, fate)));
            }
            // On the old side, what is unchanged is passed over here.
            if side == NEW
                || atom.span.end > span.start
                || (atom.span == Span::at(span.start) && !atom.goes_with_previous)
            {
                self.atom(side, atom, span, fate, old_atom);
            }
            if atom.span.end > span.end {
                break;
            }
            self.next[side] += 1;
        }
    }

    fn atom(&mut self, side: Side, atom: &'a Atom<'a>, within: Span, fate: Fate, old_atom: Option<&'a Atom<'a>>) {
        // An empty atom only goes along with its neighbour, whose old version is not its own.
        let mut atoms = [old_atom.filter(|_| !atom.span.is_empty()), None];
        atoms[side] = Some(atom);
        let (containers, elements) = (self.containers, atoms.map(|atom| Some(atom?.element)));
        if !atom.is_block && !atom.span.is_empty() {
            self.shares[side] = Some(atom.span.start);
        }
        if !atom.span.is_empty() {
            self.aim(side, atom, within, fate);
            if side == OLD && fate == Fate::Deleted {
                self.writer.credit_insertion(atom.run.unwrap_or(atom.element));
            }
        }
        match atom.kind {
            Kind::Leaf(_) if fate == Fate::MovedTo && self.travels(atom) => {}
            Kind::Leaf(_) if atom.is_text() => self.words(side, atom, atom.span.within(within), fate, old_atom),
            Kind::Leaf(_) => {
                let boxes = per_side(|side| atoms[side].map_or(&[][..], |atom| containers[side].boxes(atom)));
                let mut leaf = self.writer.leaf(elements, boxes, self.story);
                if side == OLD && atom.kind == Kind::Leaf(Leaf::FieldCode) {
                    self.writer.bookmarks.redirect(containers[OLD], self.next[OLD], &mut leaf);
                }
                if atom.run.is_some() {
                    self.enter_run(atom, fate, old_atom);
                    self.tree.add_to_run(leaf);
                } else if leaf.name().starts_with("m:") && fate != Fate::Unchanged {
                    self.writer.track_equation(&mut leaf, side);
                    self.tree.add(leaf, false);
                } else {
                    self.enter_revision(fate);
                    self.tree.add_to_revision(leaf);
                }
            }
            // Two reviewers who add a blank paragraph at one place add one.
            Kind::Mark
                if self.added_blanks > 0
                    && fate == Fate::Deleted
                    && self.tree.fate().is_none()
                    && containers[OLD].item_at(atom.span.start).is_some_and(|item| item.span == atom.span) =>
            {
                self.added_blanks -= 1;
            }
            Kind::Mark => self.mark(atoms, fate),
            Kind::Table => self.table(atoms),
            Kind::Open | Kind::Close => {
                self.writer.warn_of_control_settings(elements);
                self.wrapper(side, atom, fate);
            }
            Kind::Untracked if side == OLD => {}
            Kind::Untracked if atom.run.is_some() => {
                self.enter_run(atom, self.fate_of_reference(fate), None);
                self.tree.add_to_run(atom.element.clone());
            }
            Kind::Untracked => {
                let is_added =
                    self.writer.manner.is_reversed && self.writer.files[NEW].ledger.holds_added_blank(atom.element);
                self.added_blanks += usize::from(is_added);
                self.tree.add(atom.element.clone(), atom.is_block);
            }
        }
    }

    /// Writes some of an atom of text, parted where its author changes.
    fn words(&mut self, side: Side, atom: &'a Atom<'a>, mut rest: Span, fate: Fate, old_atom: Option<&'a Atom<'a>>) {
        let (container, aim) = (self.containers[side], self.writer.aim);
        loop {
            let shown = (fate != Fate::Unchanged).then(|| container.in_doc(rest)).flatten();
            let shown = shown.filter(|own| own.len() == rest.len());
            let len = shown.map_or(rest.len(), |shown| self.writer.credit_share(side, shown));
            let end = Some(rest.start + len).filter(|&end| end < rest.end && container.content.is_char_boundary(end));
            let end = end.unwrap_or(rest.end);
            self.enter_run(atom, fate, old_atom);
            self.tree.add_words(&container.content[Span::new(rest.start, end)]);
            if end == rest.end {
                break;
            }
            (rest.start, self.writer.aim) = (end, aim);
        }
    }

    /// Says which revisions an atom is part of. `within` is the stretch that it has its fate with.
    fn aim(&mut self, side: Side, atom: &Atom, within: Span, fate: Fate) {
        let container = self.containers[side];
        let Some(item) = container.item_at(atom.span.start) else { return };
        // The ends of a field or a link go with what it holds.
        let ends = atom.other_end.map_or(atom.span, |other| container.atom(other).span.cover(atom.span));
        let own = container.in_doc(if atom.is_text() { atom.span.within(within) } else { ends });
        if atom.kind != Kind::Mark {
            return self.writer.aim(side, own, fate);
        }
        let next = container.item_at(item.span.end).map(|next| container.in_doc(next.span));
        let paragraphs =
            [next.flatten().filter(|_| self.marks_lead[side]), container.in_doc(item.span), next.flatten()];
        self.writer.aim_at_mark(side, paragraphs, fate);
    }

    /// Writes those of the old bookmarks and anchors, up to an atom, that the new file lacks. A bookmark that is whole
    /// within a changed stretch goes inside the revision, and shares its fate.
    fn old_markers(&mut self, until: usize, changed: Option<(Span, Fate)>) {
        let atoms = &self.containers[OLD].atoms;
        let first = self.next_marker.min(until);
        self.next_marker = self.next_marker.max(until);
        for atom in atoms.slice(first..until).iter().filter(|atom| atom.kind == Kind::Untracked) {
            let ends = atom.other_end.map(|other| atoms[other].span.cover(atom.span));
            let is_whole = |(within, _): &(Span, Fate)| ends.is_some_and(|own| within.contains(own) && !own.is_empty());
            let fate = changed.filter(is_whole).map(|changed| changed.1);
            if is_comment_anchor(atom.element) {
                let anchor = self.writer.comments.anchor(atom.element);
                self.writer.revisions += usize::from(anchor.is_some());
                if let Some(anchor) = anchor {
                    self.enter_revision(
                        self.fate_of_reference(
                            changed.filter(|_| anchor.is("w:r")).map_or(Fate::Unchanged, |own| own.1),
                        ),
                    );
                    if atom.is_block { self.tree.add(anchor, true) } else { self.tree.add_to_revision(anchor) }
                }
                continue;
            }
            for marker in self.writer.old_bookmark(atom, fate.is_some()) {
                match fate {
                    Some(fate) => {
                        self.enter_revision(fate);
                        self.tree.add_to_revision(marker);
                    }
                    None => self.tree.add(marker, atom.is_block),
                }
            }
        }
    }

    /// A comment's reference stays, as its range does, unless both go with their cell or the like.
    fn fate_of_reference(&self, around: Fate) -> Fate {
        if self.containers.iter().any(|container| container.atoms.is_empty()) { around } else { Fate::Unchanged }
    }

    fn enter_revision(&mut self, fate: Fate) {
        let owner = (fate != Fate::Unchanged).then(|| self.writer.owner());
        if std::mem::replace(&mut self.owner, owner) != owner || self.tree.fate() != Some(fate) {
            self.tree.start_revision(fate, self.writer.revision_for(fate));
        }
    }

    /// Whether an atom in moved text is an earlier reviewer's insertion, which leaves its place and stays theirs. The
    /// old file is then an edited copy of the new, and has the same tags.
    fn travels(&self, atom: &Atom) -> bool {
        let new = self.writer.files[NEW];
        let is_inserted = |run| new.ledger.markup(run).len() == 1 && self.writer.inserter(run).is_some();
        std::ptr::eq(self.writer.authored, new) && atom.is_text() && atom.run.is_some_and(is_inserted)
    }

    /// Goes on with the present run if it is this atom's and records the same former formatting.
    fn enter_run(&mut self, atom: &'a Atom<'a>, fate: Fate, old_atom: Option<&'a Atom<'a>>) {
        let Some(source) = atom.run else { return };
        self.enter_revision(fate);
        let own = source.child(RUN.name);
        let old_run = old_atom.and_then(|old| old.run).filter(|_| !atom.span.is_empty());
        let former = old_run.and_then(|old| self.writer.former(RUN, [old.child(RUN.name), own], self.story));
        let former = former.filter(|_| !self.looks_the_same([old_atom, Some(atom)]));
        let is_same = |(run, recorded): &(&Element, _)| std::ptr::eq(*run, source) && *recorded == former;
        if self.tree.has_run() && self.run.as_ref().is_some_and(is_same) {
            return;
        }
        let (mut run, properties) = if fate.is_old() {
            let run = if fate == Fate::MovedFrom && self.travels(atom) { source.shell() } else { Element::new("w:r") };
            (run, own.map(|own| self.writer.adopted(own.clone(), self.story)))
        } else {
            (source.shell(), self.writer.record(RUN, own.cloned(), former.clone()))
        };
        run.children.push_all(properties.map(Node::from));
        self.tree.start_run(run);
        self.run = Some((source, former));
    }

    /// Whether two atoms are in paragraphs with the same words, in which the comparison found nothing. Their properties
    /// may still differ, in the language for proofing or by spelling out what a style says, and that is not tracked.
    fn looks_the_same(&self, atoms: [Option<&Atom>; 2]) -> bool {
        let [old, new] = per_side(|side| {
            let container = self.containers[side];
            let paragraph = container.paragraph(container.item_at(atoms[side]?.span.start)?)?;
            let span = paragraph.in_doc.get()?;
            (!self.writer.counterparts.is_revised(side, span)).then_some(span.len())
        });
        old.is_some() && old == new
    }

    fn mark(&mut self, atoms: [Option<&'a Atom<'a>>; 2], fate: Fate) {
        let (shares, marks) = (std::mem::take(&mut self.shares), atoms.map(|atom| Some(atom?.element)));
        let looks_the_same = self.looks_the_same(atoms);
        let owners = per_side(|side| {
            let container = self.containers[side];
            marks[side].or_else(|| Some(container.atom(container.item_at(shares[side]?)?.atom).element))
        });
        let paragraph = self.writer.paragraph(marks, owners, fate, looks_the_same, self.story);
        self.tree.end_paragraph(paragraph);
        (self.lone_table, self.added_blanks) = (None, if fate == Fate::Unchanged { 0 } else { self.added_blanks });
    }

    fn table(&mut self, atoms: [Option<&Atom>; 2]) {
        let containers = self.containers;
        let tables = per_side(|side| containers[side].table(containers[side].item_at(atoms[side]?.span.start)?));
        if let [Some(old), Some(new)] = tables
            && !self.writer.are_versions([old, new])
        {
            return per_side(|time| self.writer.in_time(time)).into_iter().for_each(|side| {
                self.table(per_side(|own| atoms[own].filter(|_| own == side)));
            });
        }
        let lone = lone_side(tables);
        // Word makes one table of two that touch. What parts them is in neither file, so it goes either way.
        if std::mem::replace(&mut self.lone_table, lone).zip(lone).is_some_and(|(last, side)| last != side) {
            let mut mark = Element::new(RUN.name);
            for side in [NEW, OLD].map(|time| self.writer.in_time(time)) {
                mark.push(self.writer.revision(CHANGED, side));
            }
            self.tree.add(Element::new("w:p").with_child(Element::new("w:pPr").with_child(mark)), true);
        }
        let table = self.writer.table(tables, self.story);
        self.tree.add(table, true);
        self.shares = [None; 2];
    }

    fn wrapper(&mut self, side: Side, atom: &'a Atom<'a>, fate: Fate) {
        let (container, is_control) = (self.containers[side], atom.element.is("w:sdt"));
        let mut other_end = atom.other_end.filter(|_| fate != Fate::Unchanged);
        // Fields only nest. Written as one, a link around half of another would trade ends with it and hide its words.
        if !is_control && other_end.is_some_and(|end| !container.holds_whole_fields(self.next[side], end)) {
            self.writer.warn_of_untracked("Only one document has a link or field that overlaps another");
            other_end = None;
        }
        let Some(other_end) = other_end.map(|index| container.atom(index)) else {
            if side == NEW {
                self.enclose(atom, fate);
            }
            return;
        };
        if !is_control {
            return self.field(side, atom, fate);
        }
        if side == OLD && touching(self.in_place, OLD, atom.span.cover(other_end.span)).is_some() {
            return self
                .writer
                .warn_of_untracked("Only one document has a content control around some text that stayed");
        }
        let [start, end] = self.writer.range(CONTROL_RANGES, side);
        self.tree.add(start, atom.is_block);
        self.enclose(atom, fate);
        self.tree.add(end, atom.is_block);
    }

    fn enclose(&mut self, atom: &'a Atom<'a>, fate: Fate) {
        if atom.kind == Kind::Close {
            return self.tree.close(atom.element, atom.is_block);
        }
        let mut shell = emptied(atom.element);
        if fate.is_old() {
            // Its id may be taken here, and a binding would refill it from the new file's data.
            let is_foreign = |name: &str| matches!(name, "id" | "dataBinding" | "placeholder");
            shell.elements_mut().for_each(|found| found.retain(&mut |child| !is_foreign(child.local_name())));
            shell = self.writer.adopted(shell, self.story);
        }
        self.tree.open(atom.element, shell, atom.is_block);
    }

    /// One end of a link or simple field, in the form that a revision can hold and that leaves no shell behind.
    fn field(&mut self, side: Side, atom: &'a Atom<'a>, fate: Fate) {
        let character = |kind| Element::new("w:fldChar").with("w:fldCharType", kind);
        let leaves = if atom.kind == Kind::Open {
            let link = link_code(atom.element, self.story.sources[side]);
            let code = link.as_deref().or(atom.element.attr("w:instr")).unwrap_or_default();
            let code = if side == OLD { self.writer.bookmarks.redirected(code) } else { code.into() };
            let code = Element::new("w:instrText").with_exact_text(&code);
            vec![character("begin"), code, character("separate")]
        } else {
            vec![character("end")]
        };
        self.enter_revision(fate);
        for leaf in leaves {
            self.tree.start_run(Element::new("w:r"));
            self.tree.add_to_run(leaf);
        }
        self.run = None;
    }
}
