//! Inputs on which a quadratic step would run for minutes, and the limits.

use crate::merge::clean;
use anchorline::{
    CompareOptions, ErrorCode, MergeOptions, ParseOptions, apply_patch, compare, merge, parse, parse_pair,
};

fn clause(label: usize, id: usize) -> String {
    format!("{label}. The Supplier shall deliver item {id} to the Customer on time.\n")
}

#[test]
fn clause_numbers_go_on_past_999_but_a_year_is_no_label() {
    let labels = |text: &str| {
        let doc = parse(text, &ParseOptions::default()).unwrap();
        doc.blocks.into_iter().filter_map(|block| block.label).collect::<Vec<_>>()
    };
    let list = |last: usize| (1..=last).map(|id| clause(id, id)).collect::<String>();
    assert_eq!(labels(&list(2100)), (1..=2100).map(|id| format!("{id}.")).collect::<Vec<_>>());
    assert_eq!(labels(&format!("{}\n2019. That year is not a clause.\n", list(999))).len(), 999);
}

#[test]
fn thousands_of_references_are_renumbered_in_a_merge() {
    const CLAUSES: usize = 1500;
    let version = |added: &[usize]| {
        let label = |id: usize| id + added.iter().filter(|&&before| before <= id).count();
        let mut text = String::new();
        for id in 1..=CLAUSES {
            if added.contains(&id) {
                text += &format!("{}. Nothing in part {id} limits any other remedy.\n\n", label(id) - 1);
            }
            text += &format!("{}See Section {}.\n\n", clause(label(id), id), label(CLAUSES + 1 - id));
        }
        text
    };
    assert!(clean(&version(&[]), &version(&[3]), &version(&[9])) == Some(version(&[3, 9])));
}

#[test]
fn one_huge_block_is_not_read_again_for_each_small_one() {
    let rows: String = (0..30_000).map(|row| format!("Party {row} shall pay the usual fee.\n\n")).collect();
    let (old, new) = parse_pair(&rows, &rows.replace("\n\n", " "), &ParseOptions::default()).unwrap();
    let comparison = compare(&old, &new, &CompareOptions::default()).unwrap();
    assert_eq!(comparison.matches.iter().map(|found| found.old.len()).sum::<usize>(), 30_000);
}

#[test]
fn a_merge_of_too_many_lines_is_plain_and_says_so() {
    let [base, ours, theirs] = ["one", "two", "three"].map(|word| format!("{word}\nend{}", "\n".repeat(1_500_000)));
    let merged = merge(&base, &ours, &theirs, &MergeOptions::default()).unwrap();
    assert_eq!((merged.conflicts.len(), merged.approximate), (1, true));
}

#[test]
fn a_patch_may_be_longer_than_a_text() {
    let [old, new] = ["a", "b"].map(|letter| letter.repeat(17_000_000) + "\n");
    assert!(apply_patch(&old, &format!("--- a\n+++ b\n@@ -1 +1 @@\n-{old}+{new}")).unwrap() == new);
    assert_eq!(apply_patch("", &(old + &new)).unwrap_err().code(), ErrorCode::TooLarge);
}
