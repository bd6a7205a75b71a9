//! An equation on one line, so that a change to its form shows as well as one to its letters.

use crate::docx::elements::is_on;
use crate::docx::xml::{Element, is_private};

pub(super) fn write(element: &Element, text: &mut String) {
    let setting = |name: &str| element.elements().next()?.child(name);
    let character = |name: &str, usual| setting(name).and_then(|found| found.attr("m:val")).unwrap_or(usual);
    let (open, between, close) = match element.name() {
        "m:t" | "w:t" => return text.push_str(element.text()),
        "m:sub" | "m:lim" => return operand("_", element, text),
        "m:sup" => return operand("^", element, text),
        "m:num" => return operand("", element, text),
        "m:den" => return operand("/", element, text),
        "m:rad" => {
            text.push('√');
            return element.elements().for_each(|part| operand("", part, text));
        }
        "m:nary" => {
            text.push_str(character("m:chr", "∫"));
            for part in element.elements() {
                if part.is("m:e") {
                    text.push(' ');
                }
                write(part, text);
            }
            return;
        }
        "m:r" if element.child("w:rPr").and_then(|look| look.child("w:vanish")).is_some_and(is_on) => return,
        "m:d" => (character("m:begChr", "("), character("m:sepChr", "|"), character("m:endChr", ")")),
        "m:acc" => ("", "", character("m:chr", "\u{302}")),
        "m:bar" => ("", "", "\u{305}"),
        "m:m" => ("[", "; ", "]"),
        "m:mr" => ("", ", ", ""),
        "m:eqArr" | "m:oMathPara" => ("", "\n", ""),
        "m:func" => ("", " ", ""),
        _ => ("", "", ""),
    };
    text.push_str(open);
    for (index, part) in
        element.elements().filter(|part| !part.name().ends_with("Pr") && !is_private(&part.name)).enumerate()
    {
        text.push_str(if index > 0 { between } else { "" });
        write(part, text);
    }
    text.push_str(close);
}

/// In brackets, unless it is one character.
fn operand(sign: &str, element: &Element, text: &mut String) {
    let mut inner = String::new();
    element.elements().for_each(|part| write(part, &mut inner));
    let (open, close) = if inner.chars().count() == 1 { ("", "") } else { ("(", ")") };
    if !inner.is_empty() {
        text.extend([sign, open, &inner, close]);
    }
}
