//! The old file's lists in the new file.
//!
//! No two lists, and no two definitions, become one. So with every change rejected the old paragraphs share counters
//! exactly as they did, and show the numbers that they had.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::styles::StyleMap;
use crate::docx::content::children;
use crate::docx::definitions::Definitions;
use crate::docx::elements::integer;
use crate::docx::numbering::{LEVELS, Lists};
use crate::docx::package::WordFile;
use crate::docx::styles::{Styles, number};
use crate::docx::tracking::put_setting;
use crate::docx::xml::{Element, Node};
use crate::lists::{Gather, PushAll};
use crate::sets::Set;
use crate::sort::Order;
use crate::span::{NEW, OLD};

type Numbers = FxHashMap<usize, usize>;

struct Numbering<'a> {
    styles: &'a Styles<'a>,
    lists: &'a Lists<'a>,
    /// In the order of the indexes that `lists` gives.
    definitions: Vec<&'a Element>,
    nums: Vec<&'a Element>,
}

impl<'a> Numbering<'a> {
    fn new(Definitions { file, styles, lists }: &'a Definitions<'a>) -> Self {
        let root = file.numbering.as_ref().map(|part| &part.root);
        let all = |name| root.map_or_else(Vec::new, |root| children(root, &[name]));
        Self { styles, lists, definitions: all("w:abstractNum"), nums: all("w:num") }
    }

    fn list_of(&self, paragraph: &Element) -> Option<u32> {
        let own = paragraph.child("w:pPr").and_then(|properties| number(properties.child("w:numPr")?, "w:numId"));
        own.or(self.styles.of_paragraph(paragraph).list).filter(|&id| id != 0)
    }
}

pub struct ListMap<'a> {
    files: [&'a WordFile; 2],
    old: Numbering<'a>,
    new: Numbering<'a>,
    /// The old and the new `numId` of each pair of paragraphs, until the first list is asked for.
    votes: Option<Vec<(u32, u32)>>,
    /// Old `numId` to new `numId`.
    ids: Numbers,
    /// The index of an old definition to a new `abstractNumId`.
    definition_ids: Numbers,
    /// The index in `old.nums` of each `numId`.
    old_nums: Numbers,
    /// Every number that the new file uses for a list or a definition.
    taken: Set<usize>,
    last_id: usize,
    to_copy: Vec<Element>,
}

impl<'a> ListMap<'a> {
    pub fn new(files: [&'a WordFile; 2], [old, new]: [&'a Definitions<'a>; 2]) -> Self {
        Self {
            files,
            old: Numbering::new(old),
            new: Numbering::new(new),
            votes: Some(Vec::new()),
            ids: Numbers::default(),
            definition_ids: Numbers::default(),
            old_nums: Numbers::default(),
            taken: Set::default(),
            last_id: 0,
            to_copy: Vec::new(),
        }
    }

    pub fn vote(&mut self, old: &Element, new: &Element) {
        if let Some(votes) = &mut self.votes {
            votes.push_all(self.old.list_of(old).zip(self.new.list_of(new)));
        }
    }

    /// Pairs the lists that have most paragraphs in common, then those with the same id, if they number alike.
    fn settle(&mut self) {
        let Some(mut votes) = self.votes.take() else { return };
        votes.order_by(|&vote| vote);
        let mut candidates: Vec<_> = votes.chunk_by(|a, b| a == b).map(|same| (same.len(), same[0])).gather();
        candidates.order_by(|&(count, _)| Reverse(count));
        for (index, num) in self.old.nums.iter().enumerate() {
            if let Some(id) = integer(num, "w:numId") {
                self.old_nums.insert(id as usize, index);
                candidates.push((0, (id, id)));
            }
        }
        let depths = self.depths_in_use();
        let (mut claimed_lists, mut claimed_definitions) = (Set::default(), Numbers::default());
        for (_, (old_id, new_id)) in candidates {
            let (Some(old), Some(new)) = (self.old.lists.find(old_id), self.new.lists.find(new_id)) else { continue };
            let (from, to) = (self.old.lists.definition(old), self.new.lists.definition(new));
            let Some(to_id) = self.new.definitions.get(to).and_then(|to| integer(to, "w:abstractNumId")) else {
                continue;
            };
            let is_free = !self.ids.contains_key(&(old_id as usize))
                && !claimed_lists.contains(&new)
                && match claimed_definitions.get(&to) {
                    Some(&owner) => owner == from,
                    None => !self.definition_ids.contains_key(&from),
                };
            if is_free && self.number_alike(old, new, depths[from]) {
                self.ids.insert(old_id as usize, new_id as usize);
                self.definition_ids.insert(from, to_id as usize);
                claimed_lists.insert(new);
                claimed_definitions.insert(to, from);
            }
        }
        for part in self.files[NEW].parts() {
            part.root.walk(&mut |element| {
                let id = match element.name() {
                    "w:num" => integer(element, "w:numId"),
                    "w:abstractNum" => integer(element, "w:abstractNumId"),
                    "w:numId" | "w:abstractNumId" => integer(element, "w:val"),
                    _ => return,
                };
                self.taken.insert(id.unwrap_or(0) as usize);
            });
        }
    }

    /// The deepest level that the old file names, for each of its definitions.
    fn depths_in_use(&self) -> Vec<usize> {
        let mut depths = vec![0; self.old.definitions.len()];
        let mut in_any_list = 0;
        for part in self.files[OLD].parts() {
            part.root.walk(&mut |element| {
                if !element.is("w:numPr") {
                    return;
                }
                let deepest = match number(element, "w:numId").map(|id| self.old.lists.find(id)) {
                    Some(Some(list)) => &mut depths[self.old.lists.definition(list)],
                    Some(None) => return,
                    None => &mut in_any_list,
                };
                *deepest = (*deepest).max(number(element, "w:ilvl").unwrap_or(0) as usize);
            });
        }
        depths.iter().map(|&depth| in_any_list.max(depth)).gather()
    }

    /// Levels that nothing uses don't count: each editor fills them in its own way.
    fn number_alike(&self, old: usize, new: usize, deepest: usize) -> bool {
        (0..LEVELS).all(|depth| {
            let [old, new] = [(&self.old.lists, old), (&self.new.lists, new)].map(|(lists, list)| {
                let level = lists.level(list, depth).unwrap_or_default();
                let count = (level.start, level.restarted_by, level.is_legal, lists.overrides_start(list, depth));
                (level.style.is_some(), count, [level.format, level.custom_format.unwrap_or(""), level.pattern])
            });
            (depth > deepest && !old.0) || (old.1 == new.1 && old.2 == new.2)
        })
    }

    /// The `numId` in the new file of an old one.
    pub fn adopt(&mut self, id: u32) -> u32 {
        self.settle();
        if let Some(&id) = self.ids.get(&(id as usize)) {
            return id as u32;
        }
        let (Some(list), Some(&index)) = (self.old.lists.find(id), self.old_nums.get(&(id as usize))) else {
            return if self.new.lists.find(id).is_some() { 0 } else { id };
        };
        let definition_id = self.adopt_definition(self.old.lists.definition(list));
        let new_id = self.fresh_id();
        let mut num = Element::new("w:num").with("w:numId", new_id.to_string());
        num.children.clone_from(&self.old.nums[index].children);
        if let Some(definition) = num.child_mut("w:abstractNumId") {
            definition.set_attr("w:val", definition_id.to_string());
        }
        self.to_copy.push(num);
        self.ids.insert(id as usize, new_id);
        new_id as u32
    }

    /// Whether the list that some old properties give their paragraph, if any, has the same id in the new file.
    pub fn keeps_list(&mut self, properties: &Element) -> bool {
        let own = properties.child("w:numPr").and_then(|list| number(list, "w:numId"));
        let list = own.or_else(|| self.old.styles.get(properties.child_val("w:pStyle")?)?.list);
        list.is_none_or(|id| self.adopt(id) == id)
    }

    fn adopt_definition(&mut self, index: usize) -> usize {
        if let Some(&id) = self.definition_ids.get(&index) {
            return id;
        }
        let id = self.fresh_id();
        let mut copy = self.old.definitions[index].clone().with("w:abstractNumId", id.to_string());
        // Word takes definitions that share any of these for one.
        copy.retain(&mut |child| {
            !matches!(child.name(), "w:nsid" | "w:tmpl" | "w:name" | "w:styleLink" | "w:numStyleLink")
        });
        self.to_copy.push(copy);
        self.definition_ids.insert(index, id);
        id
    }

    fn fresh_id(&mut self) -> usize {
        self.last_id += 1;
        while self.taken.contains(&self.last_id) {
            self.last_id += 1;
        }
        self.last_id
    }

    /// States in old paragraph properties the list that their style gave them, if its survivor gives another.
    pub fn spell_out(&mut self, properties: &mut Element, styles: &StyleMap) {
        let Some(style_id) = properties.child_val("w:pStyle") else { return };
        let own = properties.child("w:numPr");
        let (Some(&old), Some(survivor)) = (self.old.styles.get(style_id), styles.survivor(style_id)) else { return };
        if own.is_some_and(|own| own.child("w:numId").is_some()) {
            return;
        }
        let id = old.list.unwrap_or(0);
        let inherited = self.new.styles.get(survivor).and_then(|style| style.list).unwrap_or(0);
        let list = self.old.lists.find(id);
        if (list.is_none() && self.new.lists.find(inherited).is_none()) || self.adopt(id) == inherited {
            return;
        }
        let depth = own.and_then(|own| number(own, "w:ilvl")).map(|depth| depth as usize);
        let depth = depth.or(list.map(|list| self.old.lists.depth_of(list, &old))).unwrap_or(0);
        let numbering = Element::new("w:numPr")
            .with_child(Element::new("w:ilvl").with("w:val", depth.to_string()))
            .with_child(Element::new("w:numId").with("w:val", id.to_string()));
        put_setting(properties, numbering);
    }

    /// A list or a definition that the new file has to gain, with its content still to be adopted.
    pub fn next_copy(&mut self, styles: &StyleMap) -> Option<Element> {
        let mut copy = self.to_copy.pop()?;
        copy.walk_mut(&mut |element| {
            // A style of the new file keeps its own list, and a picture bullet falls back to its character.
            element.retain(&mut |child| match child.name() {
                "w:pStyle" => child.attr("w:val").and_then(|id| styles.survivor(id)).is_none(),
                name => name != "w:lvlPicBulletId",
            });
        });
        Some(copy)
    }
}

/// Adds to a numbering part, in which every definition comes before any list.
pub fn insert(root: &mut Element, added: Vec<Element>) {
    let is_list = |child: &Node| child.is("w:num") || child.is("w:numIdMacAtCleanup");
    let mut lists = root.children.split_off(root.children.iter().position(is_list).unwrap_or(root.children.len()));
    let last = lists.pop_if(|last| last.is("w:numIdMacAtCleanup"));
    for element in added {
        if element.is("w:num") { &mut lists } else { &mut root.children }.push(element.into());
    }
    lists.push_all(last);
    root.children.append(&mut lists);
}
