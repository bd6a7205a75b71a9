//! Writing two flows as one, as planned.

use super::flow::{Atom, Flow, Kind, link_code};
use super::kept::{self, Kept};
use super::markup::Fate;
use super::plan::Plan;
use super::properties::RUN;
use super::tree::Tree;
use super::{NEW, OLD, Story, Writer};
use crate::docx::content::is_properties;
use crate::docx::xml::{Element, Node, Str};
use crate::sort::Order;
use crate::span::Span;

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
    flows: &'w [Flow<'a>; 2],
    kept: &'w [Kept],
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
    pub(super) fn content(&mut self, containers: [Option<&'a Element>; 2], story: Story<'a>) -> Vec<Node> {
        let flows = [OLD, NEW].map(|side| Flow::new(containers[side], story.sources[side]));
        let Plan { kept, moves } = self.plan(&flows, story);
        let moved = self.mark_moves(&moves);
        let mut emitter = Emitter {
            writer: self,
            story,
            flows: &flows,
            kept: &kept,
            moved,
            next: [0; 2],
            shares: [None; 2],
            follows_deleted_table: false,
            run: None,
            tree: Tree::default(),
        };
        let mut done = [0; 2];
        for stretch in &kept {
            emitter.gap([OLD, NEW].map(|side| Span::new(done[side], stretch.spans[side].start)));
            emitter.keep(stretch);
            done = stretch.spans.map(|span| span.end);
        }
        emitter.gap([OLD, NEW].map(|side| Span::new(done[side], flows[side].text.len())));
        emitter.write(NEW, Span::new(flows[NEW].text.len(), usize::MAX), Fate::Kept, None);
        emitter.tree.finish()
    }

    fn mark_moves(&mut self, moves: &[Vec<Kept>]) -> [Vec<Moved>; 2] {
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
        let cuts = [OLD, NEW].map(|side| {
            let (flow, Span { start, end }) = (&self.flows[side], spans[side]);
            let head = flow.item_at(start).filter(|item| item.span.start < start);
            let head = head.map_or(start, |item| flow.atoms[item.atom].span.start.min(end));
            [start, head, flow.item_at(end).map_or(end, |item| item.span.start.max(head)), end]
        });
        for step in 0..3 {
            for side in [OLD, NEW] {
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
                let flow = &self.flows[side];
                let first = flow.atoms.get(flow.atom_at(span.start));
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

    fn keep(&mut self, stretch: &Kept) {
        let [old, new] = stretch.spans;
        if stretch.forgiven {
            return self.write(NEW, new, Fate::Kept, None);
        }
        let flow = &self.flows[OLD];
        let atoms = flow.atoms[flow.atom_at(old.start)..].iter().take_while(|atom| atom.span.start < old.end);
        for atom in atoms.filter(|atom| !atom.span.is_empty()) {
            let part = Span::new(atom.span.start.max(old.start) - old.start, atom.span.end.min(old.end) - old.start);
            self.shares[OLD] = Some(atom.span.start);
            self.write(NEW, part.shifted(new.start), Fate::Kept, Some(atom));
        }
    }

    /// Writes the atoms of `span`, and the empty ones that go with them. `twin` is the old atom that they are kept with.
    fn write(&mut self, side: usize, span: Span, fate: Fate, twin: Option<&Atom<'a>>) {
        if span.is_empty() {
            return;
        }
        let flow = &self.flows[side];
        while let Some(atom) = flow.atoms.get(self.next[side]) {
            if atom.span.start > span.end || (atom.span.start == span.end && !atom.trails) {
                break;
            }
            // On the old side, what was kept is passed over here.
            if side == NEW || atom.span.end > span.start || (atom.span == Span::at(span.start) && !atom.trails) {
                self.atom(side, atom, span, fate, twin);
            }
            if atom.span.end > span.end {
                break;
            }
            self.next[side] += 1;
        }
    }

    fn atom(&mut self, side: usize, atom: &Atom<'a>, within: Span, fate: Fate, twin: Option<&Atom<'a>>) {
        let mut elements = [twin.map(|twin| twin.element), None];
        elements[side] = Some(atom.element);
        if !atom.is_block && !atom.span.is_empty() {
            self.shares[side] = Some(atom.span.start);
        }
        match atom.kind {
            Kind::Text => {
                self.enter_run(atom, fate, twin);
                let span = Span::new(atom.span.start.max(within.start), atom.span.end.min(within.end));
                self.tree.add_words(&self.flows[side].text[span]);
            }
            Kind::Leaf => {
                if atom.span.is_empty() {
                    elements[1 - side] = None;
                }
                let leaf = self.writer.leaf(elements, self.story);
                if atom.run.is_some() {
                    self.enter_run(atom, fate, twin);
                    self.tree.add_to_run(leaf);
                } else {
                    self.enter_revision(fate);
                    self.tree.add_to_revision(leaf);
                }
            }
            Kind::Mark => self.mark(elements, fate),
            Kind::Table => self.table(elements, fate),
            Kind::Open | Kind::Close => {
                self.writer.warn_of_control_settings(elements);
                self.wrapper(side, atom, fate);
            }
            Kind::Passenger if side == OLD => self.bookmark(atom, within, fate),
            Kind::Passenger if atom.run.is_some() => {
                self.enter_run(atom, fate, None);
                self.tree.add_to_run(atom.element.clone());
            }
            Kind::Passenger => self.tree.add(atom.element.clone(), atom.is_block),
        }
    }

    /// A bookmark that is deleted whole goes inside the deletion, so that rejecting gives cross-references their target
    /// back.
    fn bookmark(&mut self, atom: &Atom<'a>, within: Span, fate: Fate) {
        let Some(mate) = atom.mate.map(|index| &self.flows[OLD].atoms[index]) else { return };
        let (start, end) = if atom.trails { (mate, atom) } else { (atom, mate) };
        let is_whole = within.start <= start.span.start && start.span.start < end.span.end && end.span.end < within.end;
        if let Some(id) = is_whole.then(|| self.writer.bookmark_id(start.element, atom.trails)).flatten() {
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
    fn enter_run(&mut self, atom: &Atom<'a>, fate: Fate, twin: Option<&Atom<'a>>) {
        let Some(source) = atom.run else { return };
        self.enter_revision(fate);
        let own = source.child(RUN.name);
        let twin = twin.and_then(|twin| twin.run).filter(|_| !atom.span.is_empty());
        let former = twin.and_then(|old| self.writer.former(RUN, [old.child(RUN.name), own], self.story));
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

    fn mark(&mut self, marks: [Option<&'a Element>; 2], fate: Fate) {
        let shares = std::mem::take(&mut self.shares);
        let owners = [OLD, NEW].map(|side| {
            let flow = &self.flows[side];
            marks[side].or_else(|| Some(flow.atoms[flow.item_at(shares[side]?)?.atom].element))
        });
        let paragraph = self.writer.paragraph(marks, owners, fate, self.story);
        self.tree.end_paragraph(paragraph);
        self.follows_deleted_table = false;
    }

    fn table(&mut self, tables: [Option<&'a Element>; 2], fate: Fate) {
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

    fn wrapper(&mut self, side: usize, atom: &Atom<'a>, fate: Fate) {
        let mate = atom.mate.filter(|_| fate != Fate::Kept).map(|index| &self.flows[side].atoms[index]);
        let Some(mate) = mate else {
            if side == NEW {
                self.enclose(atom, fate);
            }
            return;
        };
        if !atom.element.is("w:sdt") {
            return self.field(side, atom, fate);
        }
        if side == OLD && kept::touching(self.kept, OLD, atom.span.cover(mate.span)).is_some() {
            return self.writer.warn(LOST_CONTROL);
        }
        let [start, end] = self.writer.range(CONTROL_RANGES[side]);
        self.tree.add(start, atom.is_block);
        self.enclose(atom, fate);
        self.tree.add(end, atom.is_block);
    }

    fn enclose(&mut self, atom: &Atom<'a>, fate: Fate) {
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
    fn field(&mut self, side: usize, atom: &Atom<'a>, fate: Fate) {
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
