//! A redline tracks what the comparison found. What a `Doc` does not show is settled by its place.

use super::made::{Made, field, p, paragraph, run, table};
use super::redline::{FEES, LAW, NOTICE, RECORDS, checked, line, prose, shown, text_box};
use super::redline_view::{Changes, View};
use anchorline::{RedlineOptions, RevisionKind, compare, redline_docx, revisions};

#[test]
fn rows_that_the_comparison_does_not_match_are_not_edited_into_each_other() {
    let [old, new] = [[RECORDS, NOTICE], [FEES, LAW]]
        .map(|cells| Made::new(&(table(&[&[&p("Name"), &p("Terms")], &[&p(cells[0]), &p(cells[1])]]) + "<w:p/>")));
    let (before, after) = (old.read(), new.read());
    let listed = revisions(&before, &after, &compare(&before, &after, &Default::default()).unwrap()).unwrap();
    let kinds: Vec<_> = listed.iter().map(|revision| revision.kind).collect();
    assert_eq!(kinds, [RevisionKind::Deletion, RevisionKind::Insertion]);
    let body = checked(&old, &new).body();
    assert!(body.contains(&format!("[-ROW-][-{RECORDS}-]")) && body.contains(&format!("[+ROW+][+{FEES}+]")), "{body}");
}

#[test]
fn a_table_that_was_cut_in_two_goes_with_most_of_its_text() {
    let rows = [RECORDS, NOTICE, FEES].map(|text| [p(text), p("")]);
    let rows = rows.each_ref().map(|row| row.each_ref().map(String::as_str));
    let made = |rows: &[[&str; 2]]| table(&rows.iter().map(|row| &row[..]).collect::<Vec<_>>()) + "<w:p/>";
    let body = shown(&[&made(&rows)], &[&made(&rows[..1]), &made(&rows[1..])]);
    assert!(body.ends_with(&format!("/ROW{NOTICE}¶|¶/ROW{FEES}¶|¶/¶")), "{body}");
}

#[test]
fn hidden_text_stays_if_it_is_the_same_in_its_place() {
    let hiding = |hidden, days| line(&["Pay the fee within ", &run("<w:vanish/>", hidden), days, " days of delivery."]);
    let [old, same, other] = [hiding("see note", "30"), hiding("see note", "45"), hiding("see memo", "30")];
    assert_eq!(shown(&[&old], &[&same]), "Pay the fee within <vanish>see note[-30-][+45+] days of delivery.¶");
    assert_eq!(
        shown(&[&old], &[&other]),
        "Pay the fee within [-<vanish>see note-][+<vanish>see memo+]30 days of delivery.¶"
    );
}

#[test]
fn of_two_fields_with_one_code_the_one_whose_result_stays_is_paired() {
    let with = |fields: &[&str]| line(&["See the clauses ", &fields.join(&run("", " ")), " of the terms."]);
    let [three, four] = ["3", "4"].map(|result| field("REF a", result));
    for (new, wanted) in [(&four, "[-{REF a:3} -]{REF a:4} "), (&three, "{REF a:3} [-{REF a:4} -]")] {
        let body = shown(&[&with(&[&three, &four])], &[&with(&[new])]);
        assert_eq!(body, format!("See the clauses {wanted}of the terms.¶"));
    }
}

#[test]
fn a_space_stays_when_the_last_word_goes() {
    assert_eq!(prose(&["Pay the whole fee now"], &["Pay the whole fee "]), "Pay the whole fee [-now-]¶");
}

#[test]
fn a_typed_label_is_renumbered_without_its_tab() {
    let clause = |label, text| line(&[label, "<w:r><w:tab/></w:r>", text]);
    let old = [clause("1.", RECORDS), clause("2.", LAW)].concat();
    let body = shown(&[&old], &[&clause("1.", RECORDS), &clause("2.", FEES), &clause("3.", LAW)]);
    assert!(body.ends_with(&format!("[-2.-][+3.+]\t{LAW}¶")), "{body}");
}

#[test]
fn a_text_box_goes_with_its_text_among_empty_paragraphs() {
    let (boxed, blank) = (|text| paragraph("", &text_box(&p(text))), "<w:p/>");
    let edited = RECORDS.replace("three", "seven");
    let body = shown(&[&boxed(FEES), blank, &boxed(RECORDS), &p(LAW)], &[&boxed(&edited), blank, blank, &p(LAW)]);
    assert!(body.contains("for [-three-][+seven+] years"), "{body}");
}

#[test]
fn a_header_that_repeats_another_has_the_same_edit() {
    let reference = |kind, id| format!(r#"<w:headerReference w:type="{kind}" r:id="{id}"/>"#);
    let body = format!(
        "<w:p/><w:sectPr>{}{}<w:titlePg/></w:sectPr>",
        reference("default", "header1"),
        reference("first", "header2")
    );
    let made = |text| {
        let header = |page| line(&[text, &field("PAGE", page)]);
        Made::new(&body).part("header1", &header("3")).part("header2", &header("12"))
    };
    let redline = checked(&made("Second draft, page "), &made("Final draft, page "));
    assert_eq!(redline.related("header1"), "[-Second-][+Final+] draft, page {PAGE:3}¶");
    assert_eq!(redline.related("header2"), "[-Second-][+Final+] draft, page {PAGE:12}¶");
}

#[test]
fn a_moved_sentence_takes_along_the_field_that_it_starts_with() {
    let sentence = field("REF a", "Receipts") + &run("", &RECORDS["Receipts".len()..]);
    let old = [line(&[&sentence, " ", NOTICE]), p(FEES), p(LAW)];
    let new = [p(NOTICE), p(FEES), line(&[&sentence, " ", LAW])];
    let moved = RECORDS.replace("Receipts", "{REF a:Receipts}");
    assert_eq!(shown(&[&old.concat()], &[&new.concat()]), format!("[<{moved} <]{NOTICE}¶{FEES}¶[>{moved} >]{LAW}¶"));
}

#[test]
fn an_option_ignores_only_its_own_kind_of_difference() {
    let mut options = RedlineOptions::default();
    (options.compare.equivalence.ignore_case, options.compare.equivalence.numeric_tolerance) = (true, Some(0.1));
    let [old, new] = ["Pay the  FEE of 1.25 now", "Pay the fee of 1.26 now"].map(|text| Made::new(&p(text)).bytes());
    let redline = redline_docx(&old, &new, &options).unwrap();
    assert_eq!(View::new(&redline.bytes, Changes::Shown).body(), "Pay the [- -]fee of 1.26 now¶");
}

#[test]
fn a_tolerated_figure_may_start_with_the_old_one() {
    let mut options = RedlineOptions::default();
    options.compare.equivalence.numeric_tolerance = Some(0.5);
    let [old, new] = ["Pay 10 20 times", "Pay 10.1 20 times"].map(|text| Made::new(&p(text)).bytes());
    let redline = redline_docx(&old, &new, &options).unwrap();
    assert_eq!(View::new(&redline.bytes, Changes::Shown).body(), "Pay 10.1 20 times¶");
}
