//! Whatever a reader would see is a revision, and rejecting it undoes it.

use anchorline::{CompareOptions, ParseOptions, ResolveOptions, RevisionKind, compare, parse_pair, resolve, revisions};

const FEE: &str = "The Buyer shall pay the fee on time.";
const GOODS: &str = "The Seller shall keep the goods safe.";

/// A letter for each revision but spacing, and the text without those whose letters are `rejected`.
fn found_with(old: &str, new: &str, options: &CompareOptions, rejected: &str) -> (String, String) {
    let (old, new) = parse_pair(old, new, &ParseOptions::default()).unwrap();
    let comparison = compare(&old, &new, options).unwrap();
    crate::laws::resolving_loses_nothing(&old, &new, &comparison);
    let letter = |kind| match kind {
        RevisionKind::Edit => 'e',
        RevisionKind::Restyling => 'r',
        RevisionKind::Split | RevisionKind::Join => 's',
        RevisionKind::Move => 'm',
        RevisionKind::Spacing => ' ',
        _ => '?',
    };
    let letters: String = revisions(&old, &new, &comparison).unwrap().iter().map(|own| letter(own.kind)).collect();
    let indexes: Vec<_> = letters.match_indices(|own| rejected.contains(own)).map(|(index, _)| index).collect();
    let mut options = ResolveOptions::default();
    options.renumber = true;
    (letters.trim().into(), resolve(&old, &new, &comparison, &indexes, &options).unwrap())
}

/// Both ways round, each pair has these revisions, and is undone without the help of the spacing revision.
fn assert_undone(cases: &[(&str, &str, &str)]) {
    let mut faults = Vec::new();
    for (old, new, letters) in cases.iter().flat_map(|&(old, new, letters)| [(old, new, letters), (new, old, letters)])
    {
        let found = found_with(old, new, &CompareOptions::default(), "erms?");
        if found.0 != letters || (!letters.is_empty() && found.1 != old) {
            faults.push((old, new, found));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_value_in_another_column_is_an_edit_of_its_own_row() {
    assert_undone(&[
        ("Rent\t500\t\nTax\t20\t\n", "Rent\t\t500\nTax\t\t20\n", "eeee"),
        ("A\t1\t\nB\t2\t\nC\t3\t\nD\t4\t\nE\t5\t\n", "A\t\t1\nB\t\t2\nC\t\t3\nD\t\t4\nE\t5\t\n", "eeeeeeee"),
        ("|Item|Debit||\n|-|-|-|\n|Rent|500||\n", "|Item||Debit|\n|-|-|-|\n|Rent||500|\n", "eeee"),
        (
            "Item\tDebit\tCredit\nRent\t1\t\nTax\t2\t\nFuel\t3\t\n",
            "Item\tDebit\tCredit\tNote\nRent\t\t1\t\nTax\t\t2\t\nFuel\t\t3\t\n",
            "eeeeeee",
        ),
    ]);
}

#[test]
fn a_column_with_a_heading_restyles_no_row() {
    assert_undone(&[
        ("Item\tSum\nRent\t1\nTax\t2\n", "Item\tNote\tSum\nRent\t\t1\nTax\t\t2\n", "e"),
        ("Item\tSum\nRent\t1\nTax\t2\n", "Item\t\tSum\nRent\t\t1\nTax\t\t2\n", "rrr"),
    ]);
}

#[test]
fn a_frame_that_says_something_else_is_a_restyling() {
    assert_undone(&[
        ("☐ 1. Pay now\n☐ 2. Pay later", "☑ 1. Pay now\n☐ 2. Pay later", "r"),
        ("# T\n\n☐ 1. Pay now\n☐ 2. Pay later", "# T\n\n☑ 1. Pay now\n☐ 2. Pay later", "r"),
        ("▫ Yes\n▪ No", "▪ Yes\n▫ No", "rr"),
        ("- 2.5 Points", "+ 2.5 Points", "r"),
        ("- .5", "+ .5", "r"),
        ("- USD 500", "+ USD 500", "r"),
        ("- ₹500", "+ ₹500", "r"),
        ("- **500**", "+ **500**", "r"),
        ("Sum\n\n- 500", "Sum\n\n* 500", "r"),
        ("# T\n\n- 500", "# T\n\n* 500", ""),
        ("# T\n\nText\n\n    if a:\n    b = 2\n", "# T\n\nText\n\n        if a:\n    b = 3\n", "re"),
        ("# T\n\n```\na = 1\nb = 2\n```\n", "# T\n\n```\n  a = 1\nb = 2\n```\n", "e"),
        ("# T\n\n1. A one\n2. B two\n", "# T\n\n1. A one\n   2. B two\n", "r"),
        ("(a) A one\n(b) B two\n", "(a) A one\n        (b) B two\n", "r"),
        ("(a) A one\n(b) B two\n", "    (a) A one\n    (b) B two\n", ""),
        ("Fees\n~~~~\n\nPay them.\n", "Fees\n^^^^\n\nPay them.\n", "r"),
        ("-----\nFees\n-----\n\nPay them.\n", "-------\nFees\n-------\n\nPay them.\n", ""),
        ("Terms.\r\rThe rent is due\ron demand.\r", "Terms.\r\r    The rent is due\ron demand.\r", ""),
    ]);
}

#[test]
fn a_split_hides_no_frame_and_no_spacing_that_is_content() {
    let text = |template: &str| format!("# T\n\n{}\n", template.replace('1', FEE).replace('2', GOODS));
    for (old, new, letters, only_split) in [
        ("☐ 1 2", "1\n\n2", "sr", "☐ 1\n\n☐ 2"),
        ("1 2", "1\n\n> 2", "sr", "1\n\n2"),
        ("> 1 2", "> 1\n\n2", "sr", "> 1\n\n> 2"),
        ("1 2", "## 1\n\n2", "sr", "1\n\n2"),
        ("1 2", "- 1\n- 2", "s", "- 1\n- 2"),
        ("1 2 Run `a  b`.", "1\n\n2 Run `a b`.", "se", "1\n\n2 Run `a  b`."),
        ("1 2 So be it.", "1\n\n2\\\nSo be it.", "se", "1\n\n2 So be it."),
        ("1\\\n2", "1\n\n2", "s", "1\n\n2"),
    ] {
        let (old, new) = (text(old), text(new));
        assert_undone(&[(&old, &new, letters)]);
        assert_eq!(found_with(&old, &new, &CompareOptions::default(), "er").1, text(only_split));
    }
}

#[test]
fn marks_are_compared_in_a_sentence_that_moved() {
    let stays = "Invoices are sent monthly in arrears and each must quote the purchase order number.";
    let sentence =
        |word: &str| format!("The Buyer shall {word} pay any of the fees that the carrier charges for storage.");
    let old = format!("# T\n\n{stays} {} {FEE}\n\n{GOODS} It is insured at all times by its owner.\n", sentence("not"));
    let new =
        format!("# T\n\n{stays} {FEE}\n\n{GOODS} {} It is insured at all times by its owner.\n", sentence("**not**"));
    assert_undone(&[(&old, &new, "me")]);
    assert_eq!(found_with(&old, &new, &CompareOptions::default(), "e").1, new.replace("**", ""));
}

#[test]
fn code_punctuation_and_escapes_are_read_as_they_are_shown() {
    assert_undone(&[
        ("# T\n\nRun `rm -r /数据 /tmp` now.", "# T\n\nRun `rm -r /数据/tmp` now.", "e"),
        ("# T\n\nRun `rm -r /数据 /tmp` now.", "# T\n\nRun `rm -r /数据\n/tmp` now.", ""),
        ("# T\n\nJoin by `, ` here.", "# T\n\nJoin by `,` here.", "e"),
        ("# T\n\nJoin by ` ` here.", "# T\n\nJoin by `  ` here.", "e"),
        ("|Name|By|\n|-|-|\n|List|`, `|\n", "|Name|By|\n|-|-|\n|List|`,`|\n", "e"),
        ("# T\n\nJoin by ` a ` here.", "# T\n\nJoin by `a` here.", ""),
        ("# T\n\nTake a + b now.", "# T\n\nTake a **+** b now.", "r"),
        ("# T\n\nTake a * b now.", "# T\n\nTake a `*` b now.", "r"),
        ("# T\n\n(**Fees**.) Pay.", "# T\n\n**(Fees.)** Pay.", ""),
        ("# T\n\nType \\<b> here.", "# T\n\nType <b> here.", "e"),
        ("# T\n\nIf a \\< b here.", "# T\n\nIf a < b here.", ""),
    ]);
}

#[test]
fn a_figure_that_is_forgiven_keeps_the_marks_in_step() {
    let mut options = CompareOptions::default();
    options.equivalence.numeric_tolerance = Some(0.1);
    let letters = |new| found_with("pay 1e-3 **b** c d", new, &options, "").0;
    assert_eq!([letters("pay 0.001 **b** c d"), letters("pay 0.001 b **c** d")], ["", "r"]);
}

#[test]
fn a_figure_is_edited_whole_and_alone() {
    for (old, new, edit) in
        [("pay １，２５０ yen", "pay １，２６０ yen", "１，２６０"), ("金額參佰元", "金額參仟元", "參仟")]
    {
        let (old, new) = parse_pair(old, new, &ParseOptions::default()).unwrap();
        let comparison = compare(&old, &new, &CompareOptions::default()).unwrap();
        assert_eq!(&new.text[comparison.matches[0].changes[0].change.new], edit);
    }
}

#[test]
fn a_line_that_passes_for_a_heading_once_split_off_is_no_restyling() {
    let old = format!("Payment Of Fees {FEE} {GOODS}\n\n{GOODS} So be it.\n");
    let new = old.replacen("Fees ", "Fees\n\n", 1);
    let (_, doc) = parse_pair(&old, &new, &ParseOptions::default()).unwrap();
    assert_eq!(doc.blocks[0].kind, anchorline::BlockKind::Heading);
    assert_undone(&[(&old, &new, "s")]);
    let underlined = old.replacen("Fees ", "Fees\n~~~~~~~~~~~~~~~\n\n", 1);
    assert!(found_with(&old, &underlined, &CompareOptions::default(), "").0.contains('r'));
}
