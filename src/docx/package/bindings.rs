//! Content controls that are bound to data. Word refills them when it opens the file, whatever text they stored.

use super::{Package, Relationship};
use crate::docx::tracking::is_in_ledger;
use crate::docx::xml::{Element, split_name};
use crate::lists::{Gather, PushAll};

/// The ids by which controls name the document's own properties.
const PROPERTIES: [(&str, &str); 2] = [
    ("core-properties", "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}"),
    ("extended-properties", "{6668398D-A668-4E3E-A5EB-62B293D839F1}"),
];

/// Elements passed while following paths, plus bytes filled in. Many controls may share one long value or one wide
/// list, so without a limit a small file could take any time and memory. Real forms use a thousandth of it.
const MAX_WORK: usize = 1 << 25;

/// The length of `2031-04-15`.
const DAY: usize = 10;

pub(super) struct Data {
    /// Each with its id.
    stores: Vec<(String, Element)>,
    work: usize,
}

pub(super) fn has_bindings(root: &Element) -> bool {
    root.is("w:dataBinding") || root.elements().any(has_bindings)
}

impl Data {
    /// A store that can't be read is passed over, as Word passes over it.
    pub fn of(package: &Package, own: &[Relationship], of_main: &[Relationship]) -> Self {
        let root = |found: &Relationship| package.xml(&found.target).ok().flatten();
        let id = |store: &Relationship| match PROPERTIES.iter().find(|known| known.0 == store.kind()) {
            Some(known) => Some(known.1.to_owned()),
            None if store.kind() == "customXml" => {
                let properties = root(package.relationships(&store.target).ok()?.first()?)?;
                Some(attribute(&properties, "itemID")?.to_owned())
            }
            None => None,
        };
        let inner = own.iter().chain(of_main).filter(|found| !found.external);
        Self { stores: inner.filter_map(|store| Some((id(store)?, root(store)?))).gather(), work: 0 }
    }

    /// Says whether any control's text changed.
    pub fn fill(&mut self, root: &mut Element) -> bool {
        let mut is_changed = false;
        root.walk_mut(&mut |control| {
            let properties = control.child("w:sdtPr").filter(|_| self.work < MAX_WORK);
            let Some(text) = properties.and_then(|properties| self.shown(properties)) else { return };
            let Some(content) = control.child_mut("w:sdtContent") else { return };
            // With its changes rejected, a control rightly differs from the data.
            if content.any(&is_in_ledger) {
                return;
            }
            let (mut stored, mut runs) = (String::new(), 0);
            content.walk(&mut |element| {
                stored.push_str(if element.is("w:t") { element.text() } else { "" });
                runs += usize::from(element.is("w:r"));
            });
            let letters = |text: &str| text.replace(char::is_whitespace, "");
            if runs > 0 && letters(&stored) != letters(&text) {
                replace_text(content, &text);
                control.child_mut("w:sdtPr").map(|properties| properties.remove_child("w:showingPlcHdr"));
                is_changed = true;
            }
        });
        is_changed
    }

    /// What a control shows of its data. None if the stored text stands.
    fn shown(&mut self, properties: &Element) -> Option<String> {
        let value = self.value(properties.child("w:dataBinding")?).filter(|value| !value.is_empty())?;
        for kind in properties.elements() {
            match kind.name() {
                "w:picture" | "w:richText" => return None,
                // The stored text is the date in the author's language, which is kept while it is that date.
                "w:date" if value.as_bytes().get(4) == Some(&b'-') => {
                    let day = value.get(..DAY)?;
                    return (!kind.attr("w:fullDate")?.starts_with(day)).then(|| day.into());
                }
                "w:dropDownList" | "w:comboBox" => {
                    let item = kind.elements().find(|item| item.attr("w:value") == Some(&value));
                    return Some(item.and_then(|item| item.attr("w:displayText")).unwrap_or(&value).into());
                }
                "w14:checkbox" => {
                    let is_true = |value: &str| matches!(value, "1" | "true");
                    let was = kind.child("w14:checked").and_then(|state| state.attr("w14:val")).is_some_and(is_true);
                    return (was != is_true(&value)).then(|| if was { "☐" } else { "☒" }.into());
                }
                _ => {}
            }
        }
        // Rich text is stored as a whole package.
        Some(value).filter(|value| !value.contains("<pkg:package"))
    }

    /// Follows a path of the form that Word writes: `/ns0:deal[1]/ns0:price[2]/@currency`.
    fn value(&mut self, binding: &Element) -> Option<String> {
        let id = binding.attr("w:storeItemID")?;
        self.work += self.stores.len();
        let root = &self.stores.iter().find(|store| store.0.eq_ignore_ascii_case(id))?.1;
        let (mut found, mut value): (Option<&Element>, _) = (None, "");
        for step in binding.attr("w:xpath")?.strip_prefix('/')?.split('/') {
            let (name, position) = step.split_once('[').unwrap_or((step, "1]"));
            let skipped = position.strip_suffix(']')?.parse::<usize>().ok()?.checked_sub(1)?;
            if let Some(name) = name.strip_prefix('@') {
                value = attribute(found?, split_name(name).1)?;
                break;
            }
            let is_named = |element: &&Element| element.local_name() == split_name(name).1;
            self.work += found.map_or(0, |parent| parent.children.len());
            found = found.map_or(Some(root).filter(is_named), |parent| parent.elements().filter(is_named).nth(skipped));
            value = found?.text();
        }
        self.work += value.len();
        Some(value.into())
    }
}

fn attribute<'a>(element: &'a Element, local_name: &str) -> Option<&'a str> {
    element.attributes.iter().find(|found| split_name(&found.name).1 == local_name).map(|found| &*found.value)
}

/// The first run gets all the text, and the others none.
fn replace_text(content: &mut Element, text: &str) {
    let mut lines = text.lines();
    content.walk_mut(&mut |run| {
        if run.is("w:r") {
            run.retain(&mut |child| !matches!(child.name(), "w:t" | "w:br" | "w:tab" | "w:sym"));
            for (index, line) in lines.by_ref().enumerate() {
                run.children.push_all((index > 0).then(|| Element::new("w:br").into()));
                run.push(Element::new("w:t").with_exact_text(line));
            }
        }
    });
}
