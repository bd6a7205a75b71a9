//! A paragraph's emphasis, links and objects as marks.

use crate::document::{Mark, MarkKind};
use crate::docx::content::{Digests, Leaf, ObjectKind};
use crate::docx::package::Part;
use crate::docx::styles::Look;
use crate::docx::walk::{Atom, Kind, Paragraph};
use crate::span::Span;

const EMPHASES: [(Look, MarkKind); 3] =
    [(Look::BOLD, MarkKind::Bold), (Look::ITALIC, MarkKind::Italic), (Look::UNDERLINE, MarkKind::Underline)];

/// Word keeps no longer address, in characters. Many links may share one, and each mark has its own copy.
const MAX_TARGET: usize = 2083;

/// `start` is where the paragraph's text is in the `Doc`.
pub(super) fn add<'a>(
    paragraph: &Paragraph,
    atoms: &[Atom],
    start: usize,
    part: &'a Part,
    digests: &mut Digests<'a>,
    marks: &mut Vec<Mark>,
) {
    let mut add = |span: Span, kind, value| {
        marks.extend((!span.is_empty()).then_some(Mark { span: span.shifted(start), kind, value }));
    };
    let shown = || atoms.iter().filter(|atom| !atom.shown.is_empty());
    for (look, kind) in EMPHASES {
        let mut open = Span::default();
        for atom in shown().filter(|atom| atom.look.has(look) && atom.kind != Kind::Leaf(Leaf::Object)) {
            if open.end < atom.shown.start {
                add(std::mem::replace(&mut open, atom.shown), kind, None);
            }
            open.end = atom.shown.end;
        }
        add(open, kind, None);
    }
    for atom in shown() {
        match atom.kind {
            Kind::Leaf(Leaf::NoteReference) => {
                add(atom.shown, MarkKind::Object, Some(atom.element.local_name().trim_end_matches("Reference").into()));
            }
            Kind::Leaf(Leaf::Object) => {
                let is_picture = ObjectKind::of(atom.element) == ObjectKind::Picture;
                let digest = format!("{:016x}", digests.of(atom.element, part));
                add(atom.shown, if is_picture { MarkKind::Picture } else { MarkKind::Object }, Some(digest));
            }
            _ => {}
        }
    }
    let mut link = |span, address: Option<&str>, anchor| {
        if let Some(target) = target(address.unwrap_or_default(), anchor) {
            add(span, MarkKind::Link, Some(target));
        }
    };
    for &(span, element) in &paragraph.links {
        let relationship = element.attr("r:id").and_then(|id| part.relationship(id));
        link(span, relationship.map(|relationship| &*relationship.target), element.attr("w:anchor"));
    }
    for field in &paragraph.fields {
        if let [name, arguments @ ..] = &field.words()[..]
            && name.eq_ignore_ascii_case("HYPERLINK")
        {
            let anchor = arguments.iter().skip_while(|&&word| word != "\\l").nth(1);
            let is_operand = |at: usize| at > 0 && matches!(arguments[at - 1], "\\l" | "\\o" | "\\t");
            let address = (0..arguments.len())
                .find(|&at| !is_operand(at) && (arguments[at].len() != 2 || !arguments[at].starts_with('\\')));
            link(field.span, address.map(|at| arguments[at]), anchor.copied());
        }
    }
}

fn target(address: &str, anchor: Option<&str>) -> Option<String> {
    let mut target: String = address.chars().take(MAX_TARGET).collect();
    // Word names the bookmarks of contents and cross-references afresh whenever it updates them.
    if let Some(anchor) = anchor.filter(|anchor| !(address.is_empty() && anchor.starts_with('_'))) {
        target.extend(["#", anchor]);
    }
    Some(target).filter(|target| !target.is_empty())
}
