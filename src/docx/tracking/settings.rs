//! The children of an element of properties. Its *settings* are those that a change of formatting replaces.

use super::roles::{Role, role};
use crate::docx::xml::{Element, Node};
use crate::sort::Order;

/// The orders that the schema fixes, without prefixes.
const RUN_ORDER: &str = "ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow \
    emboss imprint noProof snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd \
    fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath";
const PARAGRAPH_ORDER: &str = "pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers \
    pBdr shd tabs suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi \
    adjustRightInd snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment \
    textboxTightWrap outlineLvl divId cnfStyle rPr sectPr";
const CELL_ORDER: &str = "cnfStyle tcW gridSpan hMerge vMerge";
const SECTION_ORDER: &str = "headerReference footerReference";

pub(super) fn is_setting(child: &Element) -> bool {
    role(child).is_none() && !matches!(child.name(), "w:rPr" | "w:sectPr" | "w:headerReference" | "w:footerReference")
}

pub(super) fn settings(properties: &Element) -> impl Iterator<Item = &Element> {
    properties.elements().filter(|child| is_setting(child))
}

/// Replaces the settings with those of `model`.
pub fn set_settings(properties: &mut Element, model: &Element) {
    properties.retain(&mut |child| !is_setting(child));
    settings(model).for_each(|setting| properties.push(setting.clone()));
    arrange(properties);
}

/// Adds a child in its place, instead of any of that name.
pub fn put_setting(properties: &mut Element, child: Element) {
    properties.remove_child(child.name());
    properties.push(child);
    arrange(properties);
}

/// What no order names keeps its own, and comes before the records of revisions.
pub(super) fn arrange(properties: &mut Element) {
    const UNNAMED: usize = 100;
    let order = match properties.name() {
        "w:rPr" => RUN_ORDER,
        "w:pPr" => PARAGRAPH_ORDER,
        "w:tcPr" => CELL_ORDER,
        _ => SECTION_ORDER,
    };
    let rank = |child: &Element| {
        order.split(' ').position(|name| child.name().strip_prefix("w:") == Some(name)).unwrap_or(match role(child) {
            None => UNNAMED,
            Some(Role::Addition) => UNNAMED + 1,
            Some(Role::Removal) => UNNAMED + 2,
            Some(_) => UNNAMED + 3,
        })
    };
    properties.children.order_by(|child: &Node| child.element().map(rank));
}
