//! An owned XML tree.
//!
//! A known namespace, strict or transitional, has its conventional prefix here whatever the file called it, so code
//! matches names such as `w:p`. Parsing caps the depth, so recursion over a tree is bounded. White space between
//! elements, comments and processing instructions are dropped.

mod namespaces;
mod parse;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub use namespaces::{Dialect, is_known_prefix, lists_prefixes};
pub use parse::{parse, parsed};
pub use text::Str;
pub use write::write;

use crate::span::Slice;

/// The one child of an element whose content is kept as XML, until it is [`parsed`].
const UNPARSED: &str = " unparsed";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    pub name: Str,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    pub name: Str,
    pub value: Str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    Element(Element),
    Text(Str),
}

impl Node {
    pub fn element(&self) -> Option<&Element> {
        match self {
            Self::Element(element) => Some(element),
            Self::Text(_) => None,
        }
    }

    pub fn element_mut(&mut self) -> Option<&mut Element> {
        match self {
            Self::Element(element) => Some(element),
            Self::Text(_) => None,
        }
    }

    pub fn is(&self, name: &str) -> bool {
        self.element().is_some_and(|element| element.is(name))
    }
}

impl From<Element> for Node {
    fn from(element: Element) -> Self {
        Self::Element(element)
    }
}

impl Element {
    pub fn new(name: &'static str) -> Self {
        Self { name: name.into(), attributes: Vec::new(), children: Vec::new() }
    }

    /// The same name and attributes, without the children.
    pub fn shell(&self) -> Self {
        Self { name: self.name.clone(), attributes: self.attributes.clone(), children: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Str>) -> Self {
        self.set_attr(name, value.into());
        self
    }

    pub fn with_child(mut self, child: Self) -> Self {
        self.push(child);
        self
    }

    pub fn with_text(mut self, text: &str) -> Self {
        self.children.push(Node::Text(Str::copy(text)));
        self
    }

    /// Without `xml:space`, Word drops the white space at the ends of a text.
    pub fn with_exact_text(self, text: &str) -> Self {
        self.with("xml:space", "preserve").with_text(text)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn local_name(&self) -> &str {
        split_name(&self.name).1
    }

    #[inline(never)]
    pub fn is(&self, name: &str) -> bool {
        self.name.is(name)
    }

    pub fn attr(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|attribute| attribute.name.is(name)).map(|attribute| &*attribute.value)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.elements().find(|child| child.name.is(name))
    }

    pub fn child_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.elements_mut().find(|child| child.is(name))
    }

    /// The `w:val` of the child called `name`.
    pub fn child_val(&self, name: &str) -> Option<&str> {
        self.child(name)?.attr("w:val")
    }

    pub fn elements(&self) -> impl DoubleEndedIterator<Item = &Self> + Clone {
        self.children.iter().filter_map(Node::element)
    }

    pub fn elements_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Self> {
        self.children.iter_mut().filter_map(Node::element_mut)
    }

    /// The text of an element that holds nothing else, such as `w:t`.
    pub fn text(&self) -> &str {
        match self.children.first() {
            Some(Node::Text(text)) => text,
            _ => "",
        }
    }

    /// Visits this element and all below it, in document order.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        self.elements().for_each(|child| child.walk(visit));
    }

    pub fn walk_mut(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        visit(self);
        self.elements_mut().for_each(|child| child.walk_mut(visit));
    }

    pub fn push(&mut self, child: Self) {
        self.children.push(child.into());
    }

    pub fn set_attr(&mut self, name: &'static str, value: impl Into<Str>) {
        self.put_attr(name.into(), value.into());
    }

    pub fn put_attr(&mut self, name: Str, value: Str) {
        match self.attributes.iter_mut().find(|attribute| attribute.name == name) {
            Some(attribute) => attribute.value = value,
            None => self.attributes.push(Attribute { name, value }),
        }
    }

    pub fn remove_attr(&mut self, name: &str) {
        self.attributes.retain(|attribute| !attribute.name.is(name));
    }

    /// Takes out the first child called `name`.
    pub fn remove_child(&mut self, name: &str) -> Option<Self> {
        let index = self.children.iter().position(|child| child.is(name))?;
        match self.children.remove(index) {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        }
    }

    /// Whether this element or any below it passes the test.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.elements().any(|child| child.any(test))
    }

    /// A number that we noted on it, under a [private](is_private) name.
    pub fn tag(&self, name: &str) -> Option<usize> {
        self.attr(name)?.parse().ok()
    }

    pub fn set_tag(&mut self, name: &'static str, value: usize) {
        self.set_attr(name, value.to_string());
    }

    /// Keeps text, and the child elements that `keep` approves of.
    pub fn retain(&mut self, keep: &mut dyn FnMut(&mut Self) -> bool) {
        self.children.retain_mut(|child| child.element_mut().is_none_or(&mut *keep));
    }
}

/// Names that start with a space are for our own notes on a tree. No file can have one, and none is written.
pub fn is_private(name: &str) -> bool {
    name.starts_with(' ')
}

/// The prefix, which may be empty, and the local name.
pub fn split_name(name: &str) -> (&str, &str) {
    match name.bytes().position(|byte| byte == b':') {
        Some(colon) => (name.slice(..colon), name.slice(colon + 1..)),
        None => ("", name),
    }
}
