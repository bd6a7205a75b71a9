use crate::docx::package::sample::{file, inner};

const GONE: &str = "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>";
const DELETED: &str = "<w:del><w:r><w:delText>x</w:delText></w:r></w:del>";

fn run(text: &str) -> String {
    format!("<w:r><w:t>{text}</w:t></w:r>")
}

fn table(rows: &[&str]) -> String {
    format!("<w:tbl>{}</w:tbl>", rows.iter().map(|row| format!("<w:tr>{row}</w:tr>")).collect::<String>())
}

#[track_caller]
fn check(body: &str, expected: &str) {
    let file = file(body, &[]);
    assert_eq!(inner(file.body()), expected);
    assert_eq!(file.is_tracked(), body != expected);

    // The ledger puts it all back, but for what holds nothing.
    let mut restored = file.main.root.clone();
    file.ledger.restore(&mut restored, true);
    let again = crate::docx::package::sample::file(&inner(restored.child("w:body").unwrap()), &[]);
    assert_eq!(inner(again.body()), expected);
    assert_eq!(again.changes, file.changes);
}

#[test]
fn runs_and_their_emptied_wrappers() {
    let (a, b) = (run("a"), run("b"));
    check(&format!("<w:p>{a}<w:hyperlink/></w:p>"), &format!("<w:p>{a}<w:hyperlink/></w:p>"));
    check(
        &format!(
            "<w:p><w:ins>{a}{DELETED}</w:ins><w:hyperlink>{DELETED}</w:hyperlink><w:moveFromRangeStart/>\
             <w:moveFrom>{b}</w:moveFrom><w:moveFromRangeEnd/><w:moveTo>{b}</w:moveTo></w:p>"
        ),
        &format!("<w:p>{a}{b}</w:p>"),
    );
}

#[test]
fn earlier_formatting_goes() {
    check(
        "<w:p><w:pPr><w:jc/><w:rPr><w:ins/><w:b/><w:rPrChange/></w:rPr><w:pPrChange><w:pPr/></w:pPrChange></w:pPr></w:p>",
        "<w:p><w:pPr><w:jc/><w:rPr><w:b/></w:rPr></w:pPr></w:p>",
    );
}

#[test]
fn a_deleted_mark_joins_paragraphs_under_the_surviving_one() {
    let (a, b) = (run("a"), run("b"));
    let gone_table = table(&["<w:trPr><w:del/></w:trPr><w:tc><w:p/></w:tc>"]);
    check(
        &format!(
            "<w:p>{GONE}{a}</w:p><w:bookmarkEnd/>{gone_table}<w:p>{GONE}</w:p><w:p><w:pPr><w:jc/></w:pPr>{b}</w:p>"
        ),
        &format!("<w:p><w:pPr><w:jc/></w:pPr>{a}<w:bookmarkEnd/>{b}</w:p>"),
    );
}

#[test]
fn a_deleted_paragraph_stays_only_where_one_is_needed() {
    let (gone, grid) = (format!("<w:p>{GONE}{DELETED}</w:p>"), table(&["<w:tc><w:p/></w:tc>"]));
    check(&format!("{gone}{grid}<w:p/>{gone}<w:sectPr/>"), &format!("{grid}<w:p/><w:sectPr/>"));
    check(&format!("{grid}{gone}{grid}{gone}"), &format!("{grid}<w:p><w:pPr/></w:p>").repeat(2));
    check(&format!("<w:sdt><w:sdtContent>{gone}</w:sdtContent></w:sdt><w:sectPr/>"), "<w:p/><w:sectPr/>");
}

#[test]
fn rows_and_cells() {
    let cell = "<w:tc><w:p/></w:tc>";
    let moved = format!(
        "<w:tc><w:p><w:pPr><w:rPr><w:moveFrom/></w:rPr></w:pPr><w:moveFrom>{}</w:moveFrom></w:p></w:tc>",
        run("a")
    );
    check(
        &table(&[
            &format!("<w:trPr><w:del/></w:trPr>{cell}"),
            &moved,
            &format!("<w:trPr><w:ins/></w:trPr>{cell}<w:tc><w:tcPr><w:cellDel/></w:tcPr><w:p/></w:tc>"),
            "<w:tc><w:tcPr><w:tcW/><w:shd/><w:cellMerge w:vMerge='rest'/></w:tcPr><w:p/></w:tc>",
        ]),
        &table(&[cell, "<w:tc><w:tcPr><w:tcW/><w:vMerge w:val='restart'/><w:shd/></w:tcPr><w:p/></w:tc>"]),
    );
}

#[test]
fn text_boxes_equations_and_bookmarks() {
    let boxed =
        |content: &str| format!("<w:p><w:r><w:pict><w:txbxContent>{content}</w:txbxContent></w:pict></w:r></w:p>");
    check(&boxed(&format!("<w:p>{GONE}{DELETED}</w:p><w:p/>")), &boxed("<w:p/>"));
    check(
        "<w:p><m:oMath><m:f><m:fPr><m:ctrlPr><w:del/></m:ctrlPr></m:fPr><m:num><m:r><w:del><m:t>1</m:t></w:del></m:r>\
         </m:num></m:f><m:r><w:ins><m:t>2</m:t></w:ins></m:r></m:oMath></w:p>",
        "<w:p><m:oMath><m:r><m:t>2</m:t></m:r></m:oMath></w:p>",
    );
    check(
        "<w:p><w:del><w:bookmarkStart/></w:del><w:bookmarkEnd/></w:p>",
        "<w:p><w:bookmarkStart/><w:bookmarkEnd/></w:p>",
    );
}
