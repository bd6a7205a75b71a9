//! A comment on text that has since been moved goes to where the text is now.

use crate::docx::elements::{id, is_comment_anchor};
use crate::docx::xml::{Element, Node, Str};
use crate::lists::{Gather, PushAll};

/// One end of a comment's range, in moved text.
#[derive(Clone)]
struct End {
    anchor: Element,
    move_name: Str,
    /// The number of the first or the last moved character that the range covers.
    at: usize,
}

/// How far through the text of a move a walk has got.
#[derive(Default)]
struct Progress {
    name: Option<Str>,
    passed: usize,
}

impl Progress {
    fn note(&mut self, element: &Element, start: &str) {
        if element.is(start) {
            *self = Self { name: element.attr("w:name").map(Str::copy), passed: 0 };
        }
    }
}

/// Their references are left for [`tidy`](super::tidy) to write again.
pub fn follow_moves(root: &mut Element) {
    let (mut ends, mut destinations) = (Vec::new(), Vec::new());
    Finder { ends: &mut ends, progress: Progress::default(), starts: Vec::new(), is_after_moved: false }
        .visit(root, false);
    root.walk(&mut |own| destinations.push_all(own.attr("w:name").filter(|_| own.is("w:moveToRangeStart"))));
    let is_whole = |own: &&End| {
        let same = ends.iter().filter(|other| id(&other.anchor) == id(&own.anchor) && other.move_name == own.move_name);
        same.count() == 2 && destinations.contains(&own.move_name.as_str())
    };
    let whole = ends.iter().filter(is_whole).cloned().gather();
    if !whole.is_empty() {
        let stays =
            |child: &mut Element| !is_comment_anchor(child) || whole.iter().all(|own| id(&own.anchor) != id(child));
        root.walk_mut(&mut |parent| parent.retain(&mut |child| stays(child)));
        insert(root, false, &whole, &mut Progress::default());
    }
}

struct Finder<'a> {
    ends: &'a mut Vec<End>,
    progress: Progress,
    /// Those that wait for their first character.
    starts: Vec<Element>,
    is_after_moved: bool,
}

impl Finder<'_> {
    fn visit(&mut self, element: &Element, is_moved: bool) {
        self.progress.note(element, "w:moveFromRangeStart");
        let Progress { name, passed } = &mut self.progress;
        match element.name() {
            "w:commentRangeStart" => self.starts.push(element.clone()),
            "w:commentRangeEnd" if self.is_after_moved && self.starts.is_empty() => {
                self.ends.push_all(name.clone().map(|move_name| End {
                    anchor: element.clone(),
                    move_name,
                    at: *passed - 1,
                }));
            }
            "w:t" | "w:delText" if !element.text().is_empty() => {
                for start in std::mem::take(&mut self.starts) {
                    self.ends.push_all(name.clone().filter(|_| is_moved).map(|move_name| End {
                        anchor: start,
                        move_name,
                        at: *passed,
                    }));
                }
                *passed += if is_moved { element.text().chars().count() } else { 0 };
                self.is_after_moved = is_moved;
            }
            "w:moveFromRangeStart" => self.is_after_moved = false,
            name => element.elements().for_each(|child| self.visit(child, is_moved || name == "w:moveFrom")),
        }
    }
}

fn insert(parent: &mut Element, is_moved: bool, ends: &[End], progress: &mut Progress) {
    let is_moved = is_moved || parent.is("w:moveTo");
    for mut node in std::mem::take(&mut parent.children) {
        match node.element_mut() {
            Some(run) if is_moved && run.is("w:r") => cut(run, ends, progress, parent),
            own => {
                own.into_iter().for_each(|own| {
                    progress.note(own, "w:moveToRangeStart");
                    insert(own, is_moved, ends, progress);
                });
                parent.children.push(node);
            }
        }
    }
}

/// Appends a run to `parent`, in as many pieces as the ends within it make.
fn cut(run: &Element, ends: &[End], progress: &mut Progress, parent: &mut Element) {
    let mut empty = run.shell();
    empty.children.push_all(run.child("w:rPr").cloned().map(Node::from));
    let mut piece = empty.clone();
    for leaf in run.elements().filter(|leaf| !leaf.is("w:rPr")) {
        let (mut words, is_text) = (String::new(), matches!(leaf.name(), "w:t" | "w:delText"));
        let text = |words: &str| leaf.shell().with_exact_text(words);
        for character in leaf.text().chars().filter(|_| is_text) {
            for name in ["w:commentRangeStart", "w:commentRangeEnd"] {
                let is_here = |own: &&End| {
                    own.anchor.is(name) && Some(&own.move_name) == progress.name.as_ref() && own.at == progress.passed
                };
                for end in ends.iter().filter(is_here) {
                    piece.children.push_all((!words.is_empty()).then(|| text(&std::mem::take(&mut words)).into()));
                    parent
                        .children
                        .push_all((piece != empty).then(|| std::mem::replace(&mut piece, empty.clone()).into()));
                    parent.push(end.anchor.clone());
                }
                words.extend(name.ends_with("Start").then_some(character));
            }
            progress.passed += 1;
        }
        piece.children.push_all(
            (!is_text || !words.is_empty()).then(|| if is_text { text(&words) } else { leaf.clone() }.into()),
        );
    }
    parent.children.push_all((piece != empty).then(|| piece.into()));
}
