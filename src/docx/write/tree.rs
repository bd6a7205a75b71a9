//! Putting paragraphs together from pieces that arrive in reading order.

use super::fate::Fate;
use crate::docx::elements::is_properties;
use crate::docx::xml::{Element, Node};
use crate::lists::{Gather, PushAll};

/// A link, field or content control that is being filled.
struct Wrapper<'a> {
    source: &'a Element,
    /// With its properties, but no content.
    shell: Element,
    /// What preceded it in its parent.
    before: Vec<Node>,
}

/// The content of one level, between paragraphs or within one.
#[derive(Default)]
struct Level<'a> {
    nodes: Vec<Node>,
    open: Vec<Wrapper<'a>>,
}

impl<'a> Level<'a> {
    fn open(&mut self, source: &'a Element, shell: Element) {
        self.open.push(Wrapper { source, shell, before: std::mem::take(&mut self.nodes) });
    }

    fn close(&mut self) {
        let Some(Wrapper { mut shell, before, .. }) = self.open.pop() else { return };
        let children = std::mem::replace(&mut self.nodes, before);
        if shell.is("w:sdt") {
            shell.push(Element { children, ..Element::new("w:sdtContent") });
        } else {
            shell.children.push_all(children);
        }
        self.nodes.push(shell.into());
    }

    fn finish(&mut self) -> Vec<Node> {
        while !self.open.is_empty() {
            self.close();
        }
        std::mem::take(&mut self.nodes)
    }
}

#[derive(Default)]
pub struct Tree<'a> {
    blocks: Level<'a>,
    inline: Level<'a>,
    /// The `w:ins` or the like that runs are going into.
    revision: Option<Element>,
    fate: Option<Fate>,
    run: Option<Element>,
    /// Words for the run, gathered so that they make one `w:t`.
    words: String,
}

impl<'a> Tree<'a> {
    /// The fate of the runs just added, if more of the same can join them.
    pub(super) const fn fate(&self) -> Option<Fate> {
        self.fate
    }

    pub const fn has_run(&self) -> bool {
        self.run.is_some()
    }

    pub(super) fn start_revision(&mut self, fate: Fate, revision: Option<Element>) {
        self.end_revision();
        (self.fate, self.revision) = (Some(fate), revision);
    }

    pub fn start_run(&mut self, run: Element) {
        self.end_run();
        self.run = Some(run);
    }

    pub fn add_words(&mut self, words: &str) {
        self.words.push_str(words);
    }

    pub fn add_to_run(&mut self, leaf: Element) {
        self.end_words();
        self.run.get_or_insert_with(|| Element::new("w:r")).push(leaf);
    }

    /// Adds a whole run, or an equation.
    pub fn add_to_revision(&mut self, element: Element) {
        self.start_run(element);
        self.end_run();
    }

    /// Adds what no revision may hold.
    pub fn add(&mut self, element: Element, is_block: bool) {
        self.level(is_block).nodes.push(element.into());
    }

    /// Adds a marker that may stand between paragraphs or within one, wherever the text has got to.
    pub fn add_marker(&mut self, marker: Element) {
        self.end_revision();
        self.add(marker, self.inline.nodes.is_empty() && self.inline.open.is_empty());
    }

    pub fn open(&mut self, source: &'a Element, shell: Element, is_block: bool) {
        self.level(is_block).open(source, shell);
    }

    pub fn is_open(&mut self, source: &Element, is_block: bool) -> bool {
        self.level(is_block).open.iter().any(|wrapper| std::ptr::eq(wrapper.source, source))
    }

    pub fn close(&mut self, source: &Element, is_block: bool) {
        while self.is_open(source, is_block) {
            self.level(is_block).close();
        }
    }

    /// Fills `paragraph` with what was added since the last. A wrapper that is still open goes on in the next.
    pub fn end_paragraph(&mut self, mut paragraph: Element) {
        self.end_revision();
        let open: Vec<_> = self.inline.open.iter().map(|wrapper| (wrapper.source, wrapper.shell.clone())).gather();
        paragraph.children.append(&mut self.inline.finish());
        self.blocks.nodes.push(paragraph.into());
        for (source, mut shell) in open {
            shell.child_mut("w:sdtPr").map(|properties| properties.remove_child("w:id"));
            self.inline.open(source, shell);
        }
    }

    /// The blocks since it was last asked.
    pub fn finish(&mut self) -> Vec<Node> {
        self.blocks.finish()
    }

    fn level(&mut self, is_block: bool) -> &mut Level<'a> {
        self.end_revision();
        if is_block { &mut self.blocks } else { &mut self.inline }
    }

    fn end_words(&mut self) {
        if !self.words.is_empty() {
            let mut text = Element::new("w:t").with("xml:space", "preserve");
            text.children.push(Node::Text(std::mem::take(&mut self.words).into()));
            self.add_to_run(text);
        }
    }

    fn end_run(&mut self) {
        self.end_words();
        let parent = self.revision.as_mut().map_or(&mut self.inline.nodes, |revision| &mut revision.children);
        parent.push_all(self.run.take().map(Node::from));
    }

    fn end_revision(&mut self) {
        self.end_run();
        self.inline.nodes.push_all(self.revision.take().map(Node::from));
        self.fate = None;
    }
}

/// A wrapper with its properties, but no content.
pub fn emptied(wrapper: &Element) -> Element {
    let mut shell = wrapper.shell();
    wrapper.elements().filter(|child| is_properties(child)).for_each(|child| shell.push(child.clone()));
    shell
}
