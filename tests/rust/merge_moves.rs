use crate::merge::clean;
use crate::strategies::seeded;
use anchorline::{MergeOptions, OnConflict, Unit, merge};
use proptest::prelude::*;

const BASE: &str = include_str!("../fixtures/contract/v1.md");
const OURS: &str = include_str!("../fixtures/contract/v2.md");

const CLAUSES: [&str; 8] = [
    "Timesheets and receipts must be kept in a readable form for three years.",
    "The Supplier shall assign enough trained people to the work and shall check their references first.",
    "Invoices are sent monthly in arrears and each must quote the purchase order number and every charge.",
    "This Agreement is governed by the law of the place where the Customer has its main office.",
    "Backups must be taken nightly and held at a second site. A trial restoration every six months proves that they can be used.",
    "Notices go in writing to the address most recently given for that purpose. They take effect on delivery by hand or by mail.",
    "Travel and lodging are reimbursed at cost if the trip was approved in advance.",
    "Neither party is liable for lost profit, lost goodwill or any indirect loss.",
];

fn document(order: &[usize]) -> String {
    order.iter().map(|&clause| CLAUSES[clause]).collect::<Vec<_>>().join("\n\n") + "\n"
}

#[test]
fn the_contract_merges_through_its_moves() {
    let merged = clean(BASE, OURS, include_str!("../fixtures/contract/v2b.md"));
    assert_eq!(merged.as_deref(), Some(include_str!("../fixtures/contract/merged.md")));

    let theirs = include_str!("../fixtures/contract/v2c.md");
    let result = merge(BASE, OURS, theirs, &MergeOptions::default()).unwrap();
    let conflicts: Vec<_> =
        result.conflicts.iter().map(|c| (&BASE[c.base], &OURS[c.ours], &theirs[c.theirs])).collect();
    assert_eq!(conflicts, [("500,000", "750,000", "600,000")]);
}

#[test]
fn an_edit_follows_a_move_only_if_asked_to() {
    let edit = |text: &str| text.replace("Timesheets", "Bills").replace("three years.", "three years. Copies will do.");
    let (base, moved) = (document(&[0, 1, 2, 3]), document(&[1, 2, 3, 0]));
    assert_eq!(clean(&base, &moved, &edit(&base)), Some(edit(&moved)));
    for (unit, follow_moves, conflicts) in
        [(Unit::Word, Some(false), 1), (Unit::Line, None, 1), (Unit::Line, Some(true), 0)]
    {
        let mut options = MergeOptions::default();
        (options.unit, options.follow_moves) = (unit, follow_moves);
        assert_eq!(merge(&base, &moved, &edit(&base), &options).unwrap().conflicts.len(), conflicts);
    }
}

#[test]
fn both_sides_may_move_and_edit() {
    let base = document(&[0, 1, 2, 3, 4, 5, 6]);
    let ours = document(&[1, 2, 0, 3, 4, 5, 6]).replace("lodging", "meals");
    let theirs = document(&[0, 1, 2, 3, 6, 4, 5]).replace("three", "seven");
    let both = document(&[1, 2, 0, 3, 6, 4, 5]).replace("lodging", "meals").replace("three", "seven");
    assert_eq!(clean(&base, &ours, &theirs), Some(both));
}

#[test]
fn a_clause_added_beside_a_move_stays_behind() {
    let merged = clean(&document(&[1, 0, 2, 3]), &document(&[1, 2, 3, 0]), &document(&[1, 7, 0, 2, 3]));
    assert_eq!(merged, Some(document(&[1, 7, 2, 3, 0])));
}

#[test]
fn a_move_conflicts_with_another_move_and_with_a_deletion() {
    let (base, moved) = (document(&[0, 1, 2, 3, 4]), document(&[1, 2, 0, 3, 4]));
    assert_eq!(clean(&base, &moved, &document(&[1, 2, 3, 4, 0])), None);
    assert_eq!(clean(&base, &moved, &document(&[1, 2, 3, 4])), None);
    assert_eq!(clean(&base, &moved, &moved.replace("nightly", "weekly")), Some(moved.replace("nightly", "weekly")));

    let mut options = MergeOptions::default();
    options.on_conflict = OnConflict::Theirs;
    assert_eq!(merge(&base, &moved, &document(&[1, 2, 3, 4, 0]), &options).unwrap().text, document(&[1, 2, 3, 4, 0]));
}

#[test]
fn edits_beside_a_split_or_a_new_label_follow() {
    let base = format!("1.1 {}\n\n1.2 {}\n", CLAUSES[4], CLAUSES[1]);
    let split = base.replace("1.2", "1.3").replace("site. A", "site.\n\n1.2 A");
    let edit = |text: &str| {
        text.replace("site.", "place.").replace("A trial", "One trial").replace("The Supplier", "Each Supplier")
    };
    assert_eq!(clean(&base, &split, &edit(&base)), Some(edit(&split)));
    assert_eq!(clean(&split, &base, &edit(&split)), Some(edit(&base)));
}

#[test]
fn a_word_added_or_deleted_after_a_joined_label_follows() {
    let base = format!("1.1 {}\n\n1.2 {}\n", CLAUSES[0], CLAUSES[1]);
    let joined = base.replace("\n\n1.2", "");
    for start in ["Then The Supplier", "Supplier"] {
        let edit = |text: &str| text.replace("The Supplier", start);
        assert_eq!(clean(&base, &joined, &edit(&base)), Some(edit(&joined)));
    }
}

#[test]
fn a_split_does_not_yield_to_wording() {
    let base = document(&[0, 4, 1]);
    assert_eq!(clean(&base, &base.replace("and held", "and\n\nheld"), &base.replace("and held", "then kept")), None);

    let base = "本协议自双方签字盖章之日起生效，有效期为三年，期满以后可以协商续签。\n\n其他事项另行约定。\n";
    let (split, edit) = (base.replace("三年，", "三年，\n\n"), |text: &str| text.replace("期满", "届时"));
    assert_eq!(clean(base, &split, &edit(base)), Some(edit(&split)));
}

#[test]
fn a_split_where_the_base_was_wrapped_is_not_undone_by_rewrapping() {
    let base = "Timesheets and receipts must be kept in a readable form for three years,\nand the Customer may inspect them on request, provided that it gives ten\ndays of notice in writing and pays the cost of any copies that it takes.\n\n";
    let base = format!("{base}{}\n", CLAUSES[1].replace("shall check", "shall\ncheck"));
    let split = base.replace("ten\n", "ten ").replace("shall\n", "shall ").replace("\n\n", "\n");
    let split = split.replace("request, ", "request,\n") + &document(&[2, 3, 4, 5]).replace("\n\n", "\n");
    let theirs = base.replace("three years,\nand", "three\nyears, and").replace("provided that", "that");
    let merged = clean(&base, &split, &theirs);
    assert!(merged.as_ref().is_none_or(|text| text.contains("years,\nand")), "{merged:?}");
}

/// Moves, deletes, splits, joins and tags sentences. Each tag is a word that occurs nowhere else.
fn revised(tag: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec((0..6_u8, 0..100_usize, 0..100_usize), 0..5).prop_map(move |steps| {
        let mut blocks: Vec<String> = CLAUSES.map(String::from).into();
        for (step, (kind, a, b)) in steps.into_iter().enumerate() {
            let block = blocks.remove(a % blocks.len());
            let (here, there) = (a % (blocks.len() + 1), b % blocks.len());
            match (kind, block.split_once(". ")) {
                (0, _) => blocks.insert(there, block),
                (1, _) => {}
                (2, Some((first, rest))) => {
                    blocks[there] += &format!(" {rest}");
                    blocks.insert(here, format!("{first}."));
                }
                (3, _) => blocks.insert(here, block.replacen(". ", ".\n\n", 1)),
                _ => {
                    let mut words: Vec<_> = block.split(' ').map(String::from).collect();
                    words.insert(b % words.len(), format!("{tag}{step}x"));
                    blocks.insert(here, words.join(" "));
                }
            }
        }
        blocks.join("\n\n") + "\n"
    })
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn the_merge_laws_hold_with_moves(ours in revised("ours"), theirs in revised("theirs")) {
        let base = document(&[0, 1, 2, 3, 4, 5, 6, 7]);
        prop_assert_eq!(clean(&base, &ours, &base), Some(ours.clone()));
        let Some(merged) = clean(&base, &ours, &theirs) else { return Ok(()) };
        let count = |text: &str, word: &str| text.matches(word).count();
        for word in ours.split_whitespace().chain(theirs.split_whitespace()).filter(|word| word.contains(char::is_numeric)) {
            prop_assert_eq!(count(&merged, word), 1, "{} in {}", word, merged);
        }
        for word in ["Timesheets", "trained", "arrears", "governed", "nightly", "restoration", "address", "delivery", "lodging", "goodwill"] {
            prop_assert_eq!(count(&merged, word), count(&ours, word).min(count(&theirs, word)), "{} in {}", word, merged);
        }
        prop_assert!(!merged.contains("\n\n\n") && !merged.contains("  ") && !merged.contains("\n "), "{:?}", merged);
    }
}

#[test]
fn a_clause_that_moved_out_of_a_conflict_stands_once_however_it_is_settled() {
    let (base, ours) = (document(&[6, 0, 7, 4, 5]), document(&[4, 5, 0]));
    let edited =
        |text: &str| text.replace("at cost", "in full").replace("kept", "safely kept").replace("profit", "revenue");
    let theirs = edited(&base);
    for (on_conflict, expected) in [(OnConflict::Ours, &ours), (OnConflict::Theirs, &document(&[6, 7, 4, 5, 0]))] {
        let mut options = MergeOptions::default();
        options.on_conflict = on_conflict;
        assert_eq!(merge(&base, &ours, &theirs, &options).unwrap().text, edited(expected));
    }
}
