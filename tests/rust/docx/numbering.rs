//! Automatic numbers, rule by rule.

use super::made::{Made, field, p, paragraph, run, table, val};
use anchorline::{BlockKind, CompareOptions, Doc, MarkKind, compare};

fn level(depth: u32, format: &str, pattern: &str, more: &str) -> String {
    let own = [val("start", 1), val("numFmt", format), val("lvlText", pattern)].concat();
    format!(r#"<w:lvl w:ilvl="{depth}">{more}{own}</w:lvl>"#)
}

fn definition(id: u32, inner: &str) -> String {
    format!(r#"<w:abstractNum w:abstractNumId="{id}">{inner}</w:abstractNum>"#)
}

fn list(id: u32, definition: u32, overrides: &str) -> String {
    format!(r#"<w:num w:numId="{id}">{}{overrides}</w:num>"#, val("abstractNumId", definition))
}

fn change(depth: u32, inner: &str) -> String {
    format!(r#"<w:lvlOverride w:ilvl="{depth}">{inner}</w:lvlOverride>"#)
}

/// List 1, which goes `1.`, `1.1`, `(a)`, with more properties for the last.
fn clauses(more: &str) -> String {
    let levels =
        [level(0, "decimal", "%1.", ""), level(1, "decimal", "%1.%2", ""), level(2, "lowerLetter", "(%3)", more)];
    definition(0, &(val("name", "Clauses") + &levels.concat())) + &list(1, 0, "")
}

fn in_list(list: u32, depth: u32) -> String {
    format!("<w:numPr>{}{}</w:numPr>", val("ilvl", depth), val("numId", list))
}

fn item(list: u32, depth: u32, text: &str) -> String {
    paragraph(&in_list(list, depth), &run("", text))
}

fn items(places: &[(u32, u32)]) -> String {
    places.iter().map(|&(list, depth)| item(list, depth, "Words")).collect()
}

fn style(id: &str, based_on: &str, properties: &str) -> String {
    format!(r#"<w:style w:styleId="{id}">{}<w:pPr>{properties}</w:pPr></w:style>"#, val("basedOn", based_on))
}

fn read(numbering: &str, body: &str) -> Doc {
    Made::new(body).part("numbering", numbering).read()
}

fn labels(doc: &Doc) -> String {
    doc.blocks.iter().map(|block| block.label.as_deref().unwrap_or("-")).collect::<Vec<_>>().join(" ")
}

fn counted(numbering: &str, places: &[(u32, u32)]) -> String {
    labels(&read(numbering, &items(places)))
}

#[test]
fn a_style_numbers_its_paragraphs_at_the_level_that_names_it() {
    let styles = [
        style("Point", "", &format!("<w:numPr>{}</w:numPr>", val("numId", 1))),
        style("Derived", "Point", ""),
        style("Clause", "", &in_list(1, 1)),
        style("Off", "Clause", &in_list(0, 0)),
        style("Loop", "Loop", ""),
    ];
    let styled = |id: &str, own: &str| paragraph(&(val("pStyle", id) + own), &run("", "Words"));
    let mut body = ["Clause", "Point", "Derived", "Off", "Loop"].map(|id| styled(id, "")).concat();
    body += &(styled("Clause", &in_list(0, 1)) + &styled("Clause", &format!("<w:numPr>{}</w:numPr>", val("ilvl", 0))));
    let made = Made::new(&body).part("numbering", &clauses(&val("pStyle", "Point"))).part("styles", &styles.concat());
    assert_eq!(labels(&made.read()), "1.1 (a) (b) - - - 2.");
}

#[test]
fn a_list_style_leads_to_its_definition_and_a_cycle_to_none() {
    let linked = |id: u32, style: &str| definition(id, &val("numStyleLink", style)) + &list(id, id, "");
    let numbering = clauses("") + &linked(2, "Legal") + &linked(3, "Loop");
    let styles = style("Legal", "", &in_list(1, 0)) + &style("Loop", "", &in_list(3, 0));
    let made = Made::new(&items(&[(1, 0), (2, 0), (3, 0), (9, 0), (1, 9)])).part("numbering", &numbering);
    assert_eq!(labels(&made.part("styles", &styles).read()), "1. 2. - - -");
}

#[test]
fn an_override_replaces_a_level_and_keeps_its_count() {
    let numbering = clauses("") + &list(2, 0, &change(0, &level(0, "upperRoman", "Part %1", "")));
    assert_eq!(counted(&numbering, &[(1, 0), (2, 0), (2, 1), (1, 1), (1, 0)]), "1. Part II II.1 2.2 3.");
}

#[test]
fn lists_of_one_definition_share_a_count_which_a_start_override_resets_once() {
    let numbering = clauses("") + &list(2, 0, "") + &list(3, 0, &change(0, &val("startOverride", 7)));
    assert_eq!(counted(&numbering, &[(1, 0), (2, 0), (3, 0), (1, 0), (3, 0)]), "1. 2. 7. 8. 9.");
}

#[test]
fn a_level_restarts_only_after_those_that_it_names() {
    let places = [(1, 0), (1, 1), (1, 2), (1, 1), (1, 2), (1, 0), (1, 2)];
    assert_eq!(counted(&clauses(""), &places), "1. 1.1 (a) 1.2 (a) 2. (a)");
    assert_eq!(counted(&clauses(&val("lvlRestart", 1)), &places), "1. 1.1 (a) 1.2 (b) 2. (a)");
    assert_eq!(counted(&clauses(&val("lvlRestart", 0)), &places), "1. 1.1 (a) 1.2 (b) 2. (c)");
    let overridden = clauses("") + &list(2, 0, &change(2, &level(2, "lowerRoman", "(%3)", &val("lvlRestart", 0))));
    assert_eq!(counted(&overridden, &[(2, 1), (2, 2), (2, 1), (2, 2)]), "1.1 (i) 1.2 (i)");
}

#[test]
fn legal_numbering_is_decimal_and_an_unused_level_shows_its_start() {
    let levels = [
        level(0, "upperRoman", "Article %1", &val("start", 4)),
        level(1, "decimalZero", "%1.%2", "<w:isLgl/>"),
        level(2, "lowerLetter", "%1.%2.%3", &val("isLgl", 0)),
    ];
    let numbering = definition(0, &levels.concat()) + &list(1, 0, "");
    assert_eq!(counted(&numbering, &[(1, 2), (1, 1), (1, 0), (1, 1)]), "IV.01.a 4.02 Article V 5.01");
}

#[test]
fn a_deleted_or_hidden_paragraph_takes_no_number_but_an_empty_one_does() {
    let marked = |mark: &str, inner: &str| paragraph(&format!("{}<w:rPr>{mark}</w:rPr>", in_list(1, 0)), inner);
    let body = [
        marked(r#"<w:del w:id="1" w:author="A"/>"#, ""),
        item(1, 0, "First"),
        marked("<w:vanish/>", &run("<w:vanish/>", "Unseen")),
        marked("", ""),
        item(1, 0, "Third"),
    ];
    assert_eq!(labels(&read(&clauses(""), &body.concat())), "1. 2. 3.");
}

#[test]
fn bullets_are_written_but_are_no_labels_and_unknown_formats_are_decimal() {
    let levels = [level(0, "bullet", "\u{f0b7}", ""), level(1, "none", "%2", ""), level(2, "novel", "%3)", "")];
    let doc = read(&(definition(0, &levels.concat()) + &list(1, 0, "")), &items(&[(1, 0), (1, 1), (1, 2)]));
    assert_eq!((doc.text.as_str(), labels(&doc).as_str()), ("• Words\n\nWords\n\n1) Words", "- - 1)"));
    assert_eq!((doc.blocks[0].kind, &doc.text[doc.blocks[0].body()]), (BlockKind::Item, "Words"));
}

#[test]
fn levels_follow_the_list_whatever_its_labels_look_like() {
    let levels: String =
        (0..3).map(|depth| level(depth, "decimal", ["%1.1", "%2.", "%3."][depth as usize], "")).collect();
    let doc =
        read(&(definition(0, &levels) + &list(1, 0, "")), &items(&[(1, 0), (1, 1), (1, 1), (1, 2), (1, 1), (1, 0)]));
    assert_eq!(doc.blocks.iter().map(|block| block.level).collect::<Vec<_>>(), [0, 1, 1, 2, 1, 0]);
}

#[test]
fn a_listnum_field_counts_with_its_list() {
    let numbered = |code: &str| field(&format!("LISTNUM {code}"), "") + &run("", " one ");
    let body = [
        item(1, 0, "Title"),
        paragraph("", &numbered("Clauses \\l 2")),
        paragraph(&in_list(1, 1), &(run("", "Either ") + &numbered("") + &numbered("") + &run("<w:b/>", "too"))),
        paragraph("", &numbered("LegalDefault \\l 2 \\s 5")),
    ];
    let doc = read(&clauses(""), &body.concat());
    assert_eq!(labels(&doc), "1. 1.1 1.2 1.5.");
    assert_eq!(&doc.text[doc.blocks[2].body()], "Either (a) one (b) one too");
    let bold = doc.marks.iter().find(|mark| mark.kind == MarkKind::Bold).unwrap();
    assert_eq!(&doc.text[bold.span], "too");
}

#[test]
fn clauses_in_a_table_are_renumbered_and_not_edited() {
    type Layout = fn(&str) -> String;
    let clauses_in = |layout: Layout, words: &[&str]| {
        read(&clauses(""), &words.iter().map(|words| layout(words)).collect::<String>())
    };
    let layouts: [(Layout, usize); 3] = [
        (|words| table(&[&[&item(1, 0, ""), &p(words)]]), 2),
        (|words| table(&[&[&p("Note"), &item(1, 0, words)]]), 2),
        (|words| table(&[&[&(item(1, 0, words) + &item(1, 1, &words.to_uppercase()))]]), 4),
    ];
    let words = ["Notices must be in writing.", "Fees are due monthly.", "English law applies."];
    for (layout, renumbered) in layouts {
        let (old, new) = (clauses_in(layout, &words[1..]), clauses_in(layout, &words));
        let summary = compare(&old, &new, &CompareOptions::default()).unwrap().summary;
        assert_eq!((summary.edited, summary.renumbered), (0, renumbered), "{}", new.text);
    }
}
