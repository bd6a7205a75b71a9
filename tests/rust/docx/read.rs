//! What a Word file's parts become in a `Doc`.

use super::made::{Made, field, p, paragraph, run, table, val};
use anchorline::BlockKind::{Heading, Item, Note, Paragraph, Row, Running};
use anchorline::{BlockKind, CompareOptions, Comparison, Doc, MarkKind, compare};

fn read(body: &str) -> Doc {
    Made::new(body).read()
}

fn compared(old: &Doc, new: &Doc) -> Comparison {
    compare(old, new, &CompareOptions::default()).unwrap()
}

fn blocks(doc: &Doc) -> Vec<(BlockKind, &str, &str)> {
    doc.blocks.iter().map(|block| (block.kind, block.label.as_deref().unwrap_or(""), &doc.text[block.body()])).collect()
}

fn marks(doc: &Doc) -> Vec<(MarkKind, &str, &str)> {
    let meaningful = doc.marks.iter().filter(|mark| mark.kind != MarkKind::Formatting);
    meaningful.map(|mark| (mark.kind, &doc.text[mark.span], mark.value.as_deref().unwrap_or(""))).collect()
}

fn style(id: &str, inner: &str) -> String {
    format!(r#"<w:style w:styleId="{id}">{inner}</w:style>"#)
}

fn styled(id: &str, text: &str) -> String {
    paragraph(&val("pStyle", id), &run("", text))
}

fn drawing(inner: &str) -> String {
    format!("<w:r><w:drawing>{inner}</w:drawing></w:r>")
}

#[test]
fn headings_come_from_outline_levels_in_any_language() {
    let styles = [
        style("berschrift1", &val("name", "heading 1")),
        style("Rubrique", &format!("<w:pPr>{}</w:pPr>", val("outlineLvl", 2))),
        style("Own", &val("basedOn", "Rubrique")),
        style("Body", &format!("{}<w:pPr>{}</w:pPr>", val("basedOn", "Rubrique"), val("outlineLvl", 9))),
    ];
    let body = [styled("berschrift1", "§ 1 Zweck"), styled("Own", "Objet"), p(" "), styled("Body", "Texte")];
    let doc = Made::new(&body.concat()).part("styles", &styles.concat()).read();
    assert_eq!(blocks(&doc), [(Heading, "§ 1", "Zweck"), (Heading, "", "Objet"), (Paragraph, "", "Texte")]);
    assert_eq!(doc.blocks.iter().map(|block| block.level).collect::<Vec<_>>(), [0, 2, 3]);
}

#[test]
fn whole_clauses_in_a_heading_style_are_not_headings() {
    let styles = style("One", &val("name", "heading 1")) + &style("Two", &val("name", "heading 2"));
    let clause = format!("1.1\t{}", "The Supplier shall do the work with care. ".repeat(8));
    let body = [styled("One", "1.\tWork"), styled("Two", &clause), styled("Two", "1.2\tTime is short.")];
    let doc = Made::new(&body.concat()).part("styles", &styles).read();
    assert_eq!(doc.blocks.iter().map(|block| block.kind).collect::<Vec<_>>(), [Heading, Item, Item]);
}

#[test]
fn typed_labels_and_bullets_are_found_as_in_plain_text() {
    let doc = read(&["(a)\tthe fee;", "– a dash", "30 days is the term.", "-"].map(p).concat());
    let expected = [
        (Item, "(a)", "the fee;"),
        (Item, "", "a dash"),
        (Paragraph, "", "30 days is the term."),
        (Paragraph, "", "-"),
    ];
    assert_eq!(blocks(&doc), expected);
}

#[test]
fn text_is_read_through_wrappers_and_fields_show_only_their_results() {
    let character = |kind: &str| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let inner = [
        &format!("<w:sdt><w:sdtPr/><w:sdtContent><w:smartTag>{}</w:smartTag></w:sdtContent></w:sdt>", run("", "Se")),
        "<w:r><w:t> e </w:t><w:tab/></w:r>",
        &[character("begin"), field("REF a", "code"), character("separate"), field("REF b", "7.2"), character("end")]
            .concat(),
        r#"<w:r><w:noBreakHyphen/><w:sym w:font="Symbol" w:char="F0B3"/><w:sym w:font="Symbol" w:char="F06D"/><w:br/></w:r>"#,
        r#"<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData></w:fldChar></w:r>"#,
        &character("end"),
        &format!(r#"<w:fldSimple w:instr="DATE">{}</w:fldSimple>"#, run("", "today")),
    ];
    let doc = read(&format!("<w:sdt><w:sdtContent>{}</w:sdtContent></w:sdt>", paragraph("", &inner.concat())));
    assert_eq!((doc.text.as_str(), doc.warnings.len()), ("See\t7.2\u{2011}≥μ\n☒today", 0));
}

#[test]
fn an_equation_shows_its_form() {
    let part = |name: &str, text: &str| format!("<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>");
    let power = format!("<m:sSup>{}{}</m:sSup>", part("e", "x"), part("sup", "2"));
    let fraction = format!("<m:f><m:fPr/>{}<m:den>{power}</m:den></m:f>", part("num", "a+b"));
    assert_eq!(read(&paragraph("", &format!("<m:oMath>{fraction}</m:oMath>"))).text, "(a+b)/(x^2)");
}

#[test]
fn emphasis_comes_through_styles_and_links_have_targets() {
    let styles = style("Slanted", "<w:rPr><w:i/></w:rPr>") + &style("Strong", "<w:rPr><w:b/><w:u/></w:rPr>");
    let first = [run(&val("rStyle", "Strong"), "Fe"), run("<w:b/>", "es"), run(&val("b", 0), " are ")].concat()
        + &format!(r#"<w:hyperlink r:id="site" w:anchor="top">{}</w:hyperlink>"#, run("", "here"))
        + &field(r#"HYPERLINK \o "a tip" "https://b.example/""#, "there")
        + &field(r#"HYPERLINK \l "_Toc1""#, "above");
    let second = run("", "Aside ") + &run(&val("rStyle", "Slanted"), "upright");
    let body = paragraph("", &first) + &paragraph(&val("pStyle", "Slanted"), &second);
    let doc = Made::new(&body).part("styles", &styles).link("site", "https://a.example/").read();
    let expected = [
        (MarkKind::Bold, "Fees", ""),
        (MarkKind::Underline, "Fe", ""),
        (MarkKind::Link, "here", "https://a.example/#top"),
        (MarkKind::Link, "there", "https://b.example/"),
        (MarkKind::Italic, "Aside ", ""),
    ];
    assert_eq!(marks(&doc), expected);
}

#[test]
fn a_replaced_picture_or_chart_differs_and_a_saved_one_does_not() {
    let holding = |object: &str| Made::new(&paragraph("", &(run("", "Our mark is ") + object)));
    let picture = |id: &str, bytes: &[u8]| {
        holding(&drawing(&format!(r#"<a:blip r:embed="{id}"/>"#))).file("image", &format!("{id}.png"), bytes).read()
    };
    let chart = |id: u32, value: u32| {
        let xml = format!(r#"<c:axId val="{id}"/><c:v>{value}</c:v>"#);
        holding(&drawing(r#"<c:chart r:id="chart"/>"#)).part("chart", &xml).read()
    };
    let edited = |old: Doc, new: Doc| compared(&old, &new).summary.edited;
    assert_eq!(marks(&picture("one", b"red"))[0].0, MarkKind::Picture);
    assert_eq!(edited(picture("one", b"red"), picture("two", b"red")), 0);
    assert_eq!(edited(picture("one", b"red"), picture("one", b"tan")), 1);
    assert_eq!((edited(chart(1, 40), chart(2, 40)), edited(chart(1, 40), chart(1, 41))), (0, 1));
}

#[test]
fn a_text_box_is_read_once_after_its_paragraph() {
    let content = format!("<w:txbxContent>{}</w:txbxContent>", p("Boxed"));
    let both = format!(
        "<w:r><mc:AlternateContent><mc:Choice Requires=\"a\"><w:drawing>{content}</w:drawing></mc:Choice>\
         <mc:Fallback><w:pict>{content}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    );
    assert_eq!(read(&(paragraph("", &(both + &run("", "Anchor"))) + &p("Next"))).text, "Anchor\n\nBoxed\n\nNext");
}

#[test]
fn rows_have_cells_and_hold_their_nested_tables() {
    let merged = "<w:tcPr><w:vMerge/></w:tcPr><w:p/>";
    let nested = table(&[&[&p("x"), &p("y")]]) + &p("z");
    let doc = read(&(table(&[&[&p("a"), &p("b")], &[merged, &nested]]) + &p("") + &table(&[&[&p("1.5"), &p("c")]])));
    let cells = |row: usize| doc.blocks[row].cells.iter().map(|&cell| &doc.text[cell]).collect::<Vec<_>>();
    assert_eq!([cells(0), cells(1), cells(2)], [["a", "b"], ["", "x\ty\nz"], ["1.5", "c"]]);
    assert_eq!(doc.blocks.iter().map(|row| row.table).collect::<Vec<_>>(), [Some(0), Some(0), Some(1)]);
}

#[test]
fn typed_clauses_in_tables_have_labels_but_values_do_not() {
    let doc = read(&table(&[
        &[&p("Terms"), &(p("1.1 Pay on time.") + &p("1.2 Keep records."))],
        &[&p("1.3"), &p("Give notice in writing.")],
        &[&p("2.5"), &p("Times the usual rate.")],
    ]));
    let labels: Vec<_> = blocks(&doc).iter().map(|block| (block.0, block.1)).collect();
    assert_eq!(labels, [(Paragraph, ""), (Item, "1.1"), (Item, "1.2"), (Row, "1.3"), (Row, "")]);
}

/// Clauses, each with the id of its footnote or 0.
fn with_notes(clauses: &[(&str, u32)], section: &str) -> Doc {
    let clause = |&(text, id): &(&str, u32)| {
        let reference =
            if id == 0 { String::new() } else { format!(r#"<w:r><w:footnoteReference w:id="{id}"/></w:r>"#) };
        paragraph("", &(run("", text) + &reference))
    };
    let note = |id: u32, text: &str| format!(r#"<w:footnote w:id="{id}">{}</w:footnote>"#, p(text));
    let notes =
        [note(5, " Net of tax."), note(6, " By post or by hand."), note(7, " Nothing refers to this.")].concat();
    let body = clauses.iter().map(clause).collect::<String>() + &format!("<w:sectPr>{section}</w:sectPr>");
    Made::new(&body).part("footnotes", &notes).read()
}

#[test]
fn an_early_note_only_renumbers_the_later_ones() {
    let old = with_notes(&[("1. Give notice.", 0), ("2. Pay as Section 1 says.", 5)], "");
    let new = with_notes(&[("1. Give notice.", 6), ("2. Pay as Section 1 says.", 5)], "");
    assert_eq!(blocks(&new)[2..], [(Note, "1", "By post or by hand."), (Note, "2", "Net of tax.")]);
    assert_eq!(marks(&old), [(MarkKind::Object, "\u{fffc}", "footnote")]);
    let Comparison { summary, references, .. } = compared(&old, &new);
    assert_eq!((summary.edited, summary.inserted, summary.renumbered, references.len()), (1, 1, 1, 0));
}

#[test]
fn notes_are_numbered_as_their_section_says() {
    let section = format!("<w:footnotePr>{}{}</w:footnotePr>", val("numFmt", "upperLetter"), val("numStart", 3));
    assert_eq!(blocks(&with_notes(&[("Pay.", 5)], &section))[1], (Note, "C", "Net of tax."));
}

#[test]
fn each_distinct_header_is_read_once_whatever_page_it_was_saved_on() {
    let section = |header: &str| {
        format!(r#"<w:sectPr><w:footerReference r:id="footer1"/><w:headerReference r:id="{header}"/></w:sectPr>"#)
    };
    let body = paragraph(&section("header1"), &run("", "Body")) + &section("header2");
    let footer = paragraph("", &(run("", "Page ") + &field("PAGE", "14")));
    let doc =
        Made::new(&body).part("header1", &p("Draft")).part("header2", &p("Draft")).part("footer1", &footer).read();
    assert_eq!(blocks(&doc), [(Paragraph, "", "Body"), (Running, "", "Draft"), (Running, "", "Page 1")]);
}

#[test]
fn whatever_is_left_out_is_named_once() {
    let inline = [
        ("<w:r><w:rPr><w:vanish/></w:rPr><w:drawing/></w:r>".into(), "hidden picture"),
        (format!(r#"<w:ins w:id="1" w:author="A">{}</w:ins>"#, run("", "New")), "tracked changes"),
        (r#"<w:r><w:commentReference w:id="1"/></w:r>"#.into(), "comments"),
        (drawing("<c:chart/>"), "chart"),
        (drawing("<dgm:relIds/>"), "SmartArt"),
        (drawing(r#"<a:blip r:link="gone"/>"#), "linked or missing"),
        ("<w:r><w:object/></w:r>".into(), "embedded file"),
        (r#"<w:r><w:pict><v:textpath string="DRAFT"/></w:pict></w:r>"#.into(), "watermark"),
        (field("AUTONUM", ""), "store no result"),
        (r#"<w:r><w:endnoteReference w:id="4"/></w:r>"#.into(), "missing from the file"),
    ];
    let cases = inline.map(|(xml, words)| (paragraph("", &(run("", "Words") + &xml)), words)).into_iter().chain([
        (p("Words") + "<w:altChunk/>", "another file"),
        (paragraph("", &drawing("<a:blip/>")), "only pictures"),
        (p(""), "no text"),
    ]);
    for (xml, words) in cases {
        let doc = read(&xml.repeat(2));
        assert!(matches!(&doc.warnings[..], [only] if only.contains(words)), "{words}: {:?}", doc.warnings);
    }
}
