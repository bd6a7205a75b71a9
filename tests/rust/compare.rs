use crate::laws;
use crate::strategies::{seeded, versions};
use anchorline::{CompareOptions, Comparison, Doc, Format, MatchKind, MoveLevel, ParseOptions, compare, parse_pair};
use proptest::prelude::*;

const RECORDS: &str = "Timesheets and receipts must be kept in a readable form for three years.";
const STAFF: &str =
    "The Supplier shall assign enough trained people to the work and shall check their references first.";
const FEES: &str =
    "Invoices are sent monthly in arrears and each must quote the purchase order number and every charge.";
const LAW: &str = "This Agreement is governed by the law of the place where the Customer has its main office.";

struct Found {
    docs: (Doc, Doc),
    comparison: Comparison,
}

fn found_with(old: &str, new: &str, options: &CompareOptions) -> Found {
    let docs = parse_pair(old, new, &ParseOptions::default()).unwrap();
    Found { comparison: compare(&docs.0, &docs.1, options).unwrap(), docs }
}

fn found(old: &[&str], new: &[&str]) -> Found {
    found_with(&old.join("\n\n"), &new.join("\n\n"), &CompareOptions::default())
}

impl Found {
    fn kinds(&self) -> Vec<MatchKind> {
        self.comparison.matches.iter().map(|found| found.kind).collect()
    }

    fn edits(&self) -> Vec<(&str, &str)> {
        let edits = self.comparison.matches.iter().flat_map(|found| &found.changes);
        edits.map(|edit| (&self.docs.0.text[edit.change.old], &self.docs.1.text[edit.change.new])).collect()
    }

    fn moves(&self) -> Vec<(MoveLevel, &str)> {
        self.comparison.moves.iter().map(|found| (found.level, &self.docs.1.text[found.new])).collect()
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_block_is_in_one_match_and_every_edit_is_in_its_blocks([_, old, new] in versions(80), ignoring: bool) {
        let mut options = CompareOptions::default();
        (options.equivalence.ignore_typography, options.equivalence.ignore_whitespace) = (ignoring, ignoring);
        let Found { docs, comparison } = found_with(&old, &new, &options);
        laws::a_comparison_fits_its_documents(&docs.0, &docs.1, &comparison);
        if !ignoring && docs.0.format == Format::Text && docs.1.format == Format::Text {
            laws::no_edit_is_hidden(&docs.0, &docs.1, &comparison);
        }
    }
}

#[test]
fn the_short_clause_is_the_one_that_moved_and_its_edit_is_kept() {
    let edited = RECORDS.replace("three", "seven");
    let result = found(&[RECORDS, STAFF, FEES], &[STAFF, FEES, &edited]);
    assert_eq!(result.moves(), [(MoveLevel::Block, edited.as_str())]);
    assert_eq!(result.edits(), [("three", "seven")]);

    let mut options = CompareOptions::default();
    options.detect_moves = false;
    let flat = found_with(&result.docs.0.text, &result.docs.1.text, &options);
    assert_eq!(flat.kinds(), [MatchKind::Deleted, MatchKind::Unchanged, MatchKind::Unchanged, MatchKind::Inserted]);
}

#[test]
fn a_section_is_one_move_with_its_short_blocks() {
    let result = found(
        &["# Records", RECORDS, "See below.", "# Work", STAFF, FEES, LAW],
        &["# Work", STAFF, FEES, LAW, "# Records", RECORDS, "See below."],
    );
    assert_eq!(result.moves(), [(MoveLevel::Block, format!("Records\n\n{RECORDS}\n\nSee below.").as_str())]);
}

#[test]
fn boilerplate_and_short_blocks_do_not_move() {
    let costs = |party: &str, subject: &str| {
        format!("The {party} shall bear its own costs of complying with the {subject} clause.")
    };
    let (audit, escrow, notices) =
        (costs("Supplier", "audit"), costs("Supplier", "escrow"), costs("Supplier", "notices"));
    assert_eq!(found(&[&audit, STAFF, FEES], &[STAFF, FEES, &costs("Customer", "audit")]).moves(), []);
    assert_eq!(found(&[&audit, STAFF, &notices, FEES], &[STAFF, &notices, FEES, &escrow]).moves(), []);
    assert_eq!(found(&["Time is short.", STAFF, FEES], &[STAFF, FEES, "Time is short."]).moves(), []);
}

#[test]
fn a_sentence_moves_between_blocks_but_not_within_a_rewritten_one() {
    let result = found(&[&format!("{STAFF} {RECORDS}"), LAW, FEES], &[STAFF, LAW, &format!("{RECORDS} {FEES}")]);
    assert_eq!(result.moves(), [(MoveLevel::Sentence, RECORDS)]);
    assert_eq!(result.edits(), [(RECORDS, ""), ("", RECORDS)]);
    let rewritten =
        "Nobody may open a sealed crate unless two wardens are there. Keys stay with the night porter until morning.";
    assert_eq!(
        found(&[LAW, &format!("{STAFF} {FEES} {RECORDS}")], &[LAW, &format!("{rewritten} {RECORDS}")]).moves(),
        []
    );
}

#[test]
fn a_split_in_three_keeps_its_edits_off_the_labels() {
    let whole = format!("1.1 {STAFF} {RECORDS} {FEES}");
    let parts =
        [format!("1.1 {STAFF}"), format!("1.2 {}", RECORDS.replace("Timesheets", "Bills")), format!("1.3 {FEES}")];
    let parts = parts.each_ref().map(String::as_str);
    let (split, joined) = (found(&[&whole], &parts), found(&parts, &[&whole]));
    assert_eq!((split.kinds(), split.edits()), (vec![MatchKind::Split], vec![("Timesheets", "Bills")]));
    assert_eq!((joined.kinds(), joined.edits()), (vec![MatchKind::Joined], vec![("Bills", "Timesheets")]));
}

#[test]
fn wrapping_and_emphasis_are_not_edits_but_a_link_target_and_spacing_in_code_are() {
    let result = found(&["The fee\nis due  now."], &["The **fee** is due\r\nnow."]);
    assert_eq!((result.kinds(), result.comparison.summary.restyled), (vec![MatchKind::Unchanged], 1));
    assert_eq!(found(&["# 题", "我们明天去\n北京开会。"], &["# 题", "我们明天去北京\n开会。"]).edits(), []);
    assert_eq!(found(&["See [the rules](/a) first."], &["See [the rules](/b) first."]).edits(), [("a", "b")]);
    assert_eq!(found(&["```\nif a:\n  b()\n```"], &["```\nif a:\n    b()\n```"]).edits(), [("  ", "    ")]);
}

#[test]
fn rows_are_compared_cell_by_cell() {
    let result = found(
        &["| Item | Due | Paid |\n|---|---|---|\n| Desk | 40 | |"],
        &["| Item | Due | Paid |\n|---|---|---|\n| Desk | | 40 |"],
    );
    assert_eq!(result.edits(), [("40", ""), ("", "40")]);
}

#[test]
fn wording_that_stayed_while_its_breaks_were_regrouped_has_not_moved() {
    let (whole, first, second) = (format!("{STAFF} {FEES}"), format!("{RECORDS} {STAFF}"), format!("{FEES} {LAW}"));
    let between = "Each party bears its own costs of the talks that led to this deal, and of signing it. ".repeat(12);
    let result =
        found(&[RECORDS, &whole, LAW, &between, &first, &second], &[&first, &second, &between, RECORDS, &whole, LAW]);
    assert_eq!(result.moves(), []);
}

#[test]
fn edited_lookalikes_that_shifted_by_one_are_not_paired_by_place() {
    let clause = |site: &str, days: u32| format!("{STAFF} This applies at {site} within {days} days. {FEES}");
    let old = ["Oak Lane", "Elm Road", "Ash Court"].map(|site| clause(site, 10)).join("\n\n");
    let new = ["Elm Road", "Ash Court", "Fir Square"].map(|site| clause(site, 20)).join("\n\n");
    assert_eq!(found(&[&old], &[&new]).edits()[..2], [("10", "20"); 2]);
}
