//! Writing two versions of a container as one, as planned.

use super::markup::Fate;
use super::plan::Plan;
use super::properties::RUN;
use super::tree::Tree;
use super::unchanged::{Unchanged, touching};
use super::{Story, Writer};
use crate::docx::content::is_properties;
use crate::docx::walk::{Atom, Container, Kind, link_code};
use crate::docx::xml::{Element, Node, Str};
use crate::sort::Order;
use crate::span::{NEW, OLD, SIDES, Span};

const LOST_CONTROL: &str = "A content control was removed from around text that stayed; that is not tracked.";
const MOVE_RANGES: [[&str; 2]; 2] =
    [["w:moveFromRangeStart", "w:moveFromRangeEnd"], ["w:moveToRangeStart", "w:moveToRangeEnd"]];
const CONTROL_RANGES: [[&str; 2]; 2] =
    [["w:customXmlDelRangeStart", "w:customXmlDelRangeEnd"], ["w:customXmlInsRangeStart", "w:customXmlInsRangeEnd"]];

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
    /// The last block written is a deleted table.
    follows_deleted_table: bool,
    /// The source of the run being written, and the former properties that it records.
    run: Option<(&'a Element, Option<Element>)>,
    tree: Tree<'a>,
}

impl<'a> Writer<'a> {
    /// The content of a body, cell, note, header or text box that is in one file or in both.
    pub(super) fn content(&mut self, versions: [Option<&'a Container<'a>>; 2], story: Story<'a>) -> Vec<Node> {
        let containers = versions.map(|version| version.unwrap_or(&self.blanks.nothing));
        let Plan { in_place, moves } = self.plan(containers);
        let moved = self.mark_moves(&moves);
        let mut emitter = Emitter {
            writer: self,
            story,
            containers,
            in_place: &in_place,
            moved,
            next: [0; 2],
            shares: [None; 2],
            follows_deleted_table: false,
            run: None,
            tree: Tree::default(),
        };
        let mut done = [0; 2];
        for stretch in &in_place {
            emitter.gap(SIDES.map(|side| Span::new(done[side], stretch.spans[side].start)));
            emitter.unchanged(stretch);
            done = stretch.spans.map(|span| span.end);
        }
        emitter.gap(SIDES.map(|side| Span::new(done[side], containers[side].content.len())));
        emitter.write(NEW, Span::new(containers[NEW].content.len(), usize::MAX), Fate::Unchanged, None);
        emitter.tree.finish()
    }

    fn mark_moves(&mut self, moves: &[Vec<Unchanged>]) -> [Vec<Moved>; 2] {
        let mut sides = [Vec::new(), Vec::new()];
        for stretches in moves {
            let name = Str::from(format!("move{}", self.importer.next_id()));
            for (side, moved) in sides.iter_mut().enumerate() {
                let [start, end] = self.range(MOVE_RANGES[side]);
                let first = moved.len();
                moved.extend(stretches.iter().map(|found| Moved { span: found.spans[side], start: None, end: None }));
                moved[first].start = Some(start.with("w:name", name.clone()));
                moved[first + stretches.len() - 1].end = Some(end);
            }
        }
        sides.iter_mut().for_each(|moved| moved.order_by(|moved| usize::MAX - moved.span.start));
        sides
    }

    fn range(&mut self, names: [&'static str; 2]) -> [Element; 2] {
        let start = self.revision(names[0]);
        let end = Element::new(names[1]).with("w:id", Str::copy(start.attr("w:id").unwrap_or_default()));
        [start, end]
    }
}

impl<'a> Emitter<'_, 'a> {
    /// Old before new, in three steps so that neither lands inside a paragraph of the other: the rest of the present
    /// paragraph, then marks and whole blocks, then the start of the next paragraph.
    fn gap(&mut self, spans: [Span; 2]) {
        if spans.iter().all(|span| span.is_empty()) {
            return;
        }
        let cuts = SIDES.map(|side| {
            let (container, Span { start, end }) = (self.containers[side], spans[side]);
            let head = container.item_at(start).filter(|item| item.span.start < start);
            let head = head.map_or(start, |item| container.atoms[item.atom].span.start.min(end));
            [start, head, container.item_at(end).map_or(end, |item| item.span.start.max(head)), end]
        });
        for step in 0..3 {
            for side in SIDES {
                self.change(side, Span::new(cuts[side][step], cuts[side][step + 1]));
            }
        }
    }

    fn change(&mut self, side: usize, Span { mut start, end }: Span) {
        let (changed, moved) = [(Fate::Deleted, Fate::MovedFrom), (Fate::Inserted, Fate::MovedTo)][side];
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
        let atoms = container.atoms[container.atom_at(old.start)..].iter().take_while(|atom| atom.span.start < old.end);
        for atom in atoms.filter(|atom| !atom.span.is_empty()) {
            let part = Span::new(atom.span.start.max(old.start) - old.start, atom.span.end.min(old.end) - old.start);
            self.shares[OLD] = Some(atom.span.start);
            self.write(NEW, part.shifted(new.start), Fate::Unchanged, Some(atom));
        }
    }

    /// Writes the atoms of `span`, and the empty ones that go with them. If they are unchanged, `old_atom` is their old
    /// version.
    fn write(&mut self, side: usize, span: Span, fate: Fate, old_atom: Option<&'a Atom<'a>>) {
        if span.is_empty() {
            return;
        }
        let container = self.containers[side];
        while let Some(atom) = container.atoms.get(self.next[side]) {
            if atom.span.start > span.end || (atom.span.start == span.end && !atom.goes_with_previous) {
                break;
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

    fn atom(&mut self, side: usize, atom: &'a Atom<'a>, within: Span, fate: Fate, old_atom: Option<&'a Atom<'a>>) {
        // An empty atom only goes along with its neighbour, whose old version is not its own.
        let mut atoms = [old_atom.filter(|_| !atom.span.is_empty()), None];
        atoms[side] = Some(atom);
        let (containers, elements) = (self.containers, atoms.map(|atom| Some(atom?.element)));
        if !atom.is_block && !atom.span.is_empty() {
            self.shares[side] = Some(atom.span.start);
        }
        match atom.kind {
            Kind::Leaf(_) if atom.is_text() => {
                self.enter_run(atom, fate, old_atom);
                let span = atom.span.within(within);
                self.tree.add_words(&self.containers[side].content[span]);
            }
            Kind::Leaf(_) => {
                let boxes = SIDES.map(|side| atoms[side].map_or(&[][..], |atom| containers[side].boxes(atom)));
                let leaf = self.writer.leaf(elements, boxes, self.story);
                if atom.run.is_some() {
                    self.enter_run(atom, fate, old_atom);
                    self.tree.add_to_run(leaf);
                } else {
                    self.enter_revision(fate);
                    self.tree.add_to_revision(leaf);
                }
            }
            Kind::Mark => self.mark(atoms, fate),
            Kind::Table => self.table(atoms, fate),
            Kind::Open | Kind::Close => {
                self.writer.warn_of_control_settings(elements);
                self.wrapper(side, atom, fate);
            }
            Kind::Untracked if side == OLD => self.bookmark(atom, within, fate),
            Kind::Untracked if atom.run.is_some() => {
                self.enter_run(atom, fate, None);
                self.tree.add_to_run(atom.element.clone());
            }
            Kind::Untracked => self.tree.add(atom.element.clone(), atom.is_block),
        }
    }

    /// A bookmark that is deleted whole goes inside the deletion, so that rejecting gives cross-references their target
    /// back.
    fn bookmark(&mut self, atom: &'a Atom<'a>, within: Span, fate: Fate) {
        let Some(other_end) = atom.other_end.map(|index| &self.containers[OLD].atoms[index]) else { return };
        let (start, end) = if atom.goes_with_previous { (other_end, atom) } else { (atom, other_end) };
        let is_whole = within.start <= start.span.start && start.span.start < end.span.end && end.span.end < within.end;
        if let Some(id) = is_whole.then(|| self.writer.bookmark_id(start.element, atom.goes_with_previous)).flatten() {
            self.enter_revision(fate);
            self.tree.add_to_revision(atom.element.clone().with("w:id", id));
        }
    }

    fn enter_revision(&mut self, fate: Fate) {
        if self.tree.fate() != Some(fate) {
            self.tree.start_revision(fate, fate.element().map(|name| self.writer.revision(name)));
        }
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
            (Element::new("w:r"), own.map(|own| self.writer.adopted(own.clone(), self.story)))
        } else {
            (source.shell(), self.writer.record(RUN, own.cloned(), former.clone()))
        };
        run.children.extend(properties.map(Node::from));
        self.tree.start_run(run);
        self.run = Some((source, former));
    }

    /// Whether two atoms are in paragraphs with the same words, in which the comparison found nothing. Their properties
    /// may still differ, in the language for proofing or by spelling out what a style says, and that is not tracked.
    fn looks_the_same(&self, atoms: [Option<&Atom>; 2]) -> bool {
        let [old, new] = SIDES.map(|side| {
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
        let owners = SIDES.map(|side| {
            let container = self.containers[side];
            marks[side].or_else(|| Some(container.atoms[container.item_at(shares[side]?)?.atom].element))
        });
        let paragraph = self.writer.paragraph(marks, owners, fate, looks_the_same, self.story);
        self.tree.end_paragraph(paragraph);
        self.follows_deleted_table = false;
    }

    fn table(&mut self, atoms: [Option<&Atom>; 2], fate: Fate) {
        let containers = self.containers;
        let tables = SIDES.map(|side| containers[side].table(containers[side].item_at(atoms[side]?.span.start)?));
        // Word makes one table of two that touch. What parts them is in neither file, so it goes either way.
        if std::mem::replace(&mut self.follows_deleted_table, fate.is_old()) && tables[OLD].is_none() {
            let mark = Element::new(RUN.name).with_child(self.writer.revision("w:ins"));
            let properties = Element::new("w:pPr").with_child(mark.with_child(self.writer.revision("w:del")));
            self.tree.add(Element::new("w:p").with_child(properties), true);
        }
        let table = self.writer.table(tables, self.story);
        self.tree.add(table, true);
        self.shares = [None; 2];
    }

    fn wrapper(&mut self, side: usize, atom: &'a Atom<'a>, fate: Fate) {
        let other_end =
            atom.other_end.filter(|_| fate != Fate::Unchanged).map(|index| &self.containers[side].atoms[index]);
        let Some(other_end) = other_end else {
            if side == NEW {
                self.enclose(atom, fate);
            }
            return;
        };
        if !atom.element.is("w:sdt") {
            return self.field(side, atom, fate);
        }
        if side == OLD && touching(self.in_place, OLD, atom.span.cover(other_end.span)).is_some() {
            return self.writer.warn(LOST_CONTROL);
        }
        let [start, end] = self.writer.range(CONTROL_RANGES[side]);
        self.tree.add(start, atom.is_block);
        self.enclose(atom, fate);
        self.tree.add(end, atom.is_block);
    }

    fn enclose(&mut self, atom: &'a Atom<'a>, fate: Fate) {
        if atom.kind == Kind::Close {
            return self.tree.close(atom.element, atom.is_block);
        }
        let mut shell = atom.element.shell();
        atom.element.elements().filter(|child| is_properties(child)).for_each(|child| shell.push(child.clone()));
        if fate.is_old() {
            // Its id may be taken here, and a binding would refill it from the new file's data.
            let is_foreign = |name: &str| matches!(name, "id" | "dataBinding" | "placeholder");
            shell.elements_mut().for_each(|found| found.retain(&mut |child| !is_foreign(child.local_name())));
            shell = self.writer.adopted(shell, self.story);
        }
        self.tree.open(atom.element, shell, atom.is_block);
    }

    /// One end of a link or simple field, in the form that a revision can hold and that leaves no shell behind.
    fn field(&mut self, side: usize, atom: &'a Atom<'a>, fate: Fate) {
        let character = |kind| Element::new("w:fldChar").with("w:fldCharType", kind);
        let leaves = if atom.kind == Kind::Open {
            let link = link_code(atom.element, self.story.sources[side]);
            let code = link.as_deref().or(atom.element.attr("w:instr")).unwrap_or_default();
            let code = Element::new("w:instrText").with("xml:space", "preserve").with_text(code);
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
