//! Cross-references.

use anchorline::{About, CompareOptions, Comparison, ParseOptions, ReferenceStatus, compare, parse_pair};
use proptest::prelude::*;
use serde_json::{Value, json};

pub fn compared(old: &str, new: &str) -> Comparison {
    let (old, new) = parse_pair(old, new, &ParseOptions::default()).unwrap();
    compare(&old, &new, &CompareOptions::default()).unwrap()
}

/// Each reference as "stale 2 -> 3", "followed 3" or "dangling 2".
fn reported(old: &str, new: &str) -> Vec<String> {
    let describe = |reference: &anchorline::Reference| {
        let written = &new[reference.span];
        let status = format!("{:?}", reference.status).to_lowercase();
        match (reference.status, &reference.should_be) {
            (ReferenceStatus::Followed, should_be) => {
                assert_eq!(should_be.as_deref(), Some(written));
                format!("{status} {written}")
            }
            (_, Some(should_be)) => format!("{status} {written} -> {should_be}"),
            (_, None) => format!("{status} {written}"),
        }
    };
    compared(old, new).references.iter().map(describe).collect()
}

const NOTHING: [&str; 0] = [];
pub const CLAUSES: [&str; 8] = [
    "The Supplier delivers the goods to the warehouse named in the order.",
    "Invoices are payable by bank transfer once they have been approved.",
    "Each side keeps secret whatever it learns about the other's business.",
    "Disputes go to arbitration before a single expert sitting in Geneva.",
    "Risk of loss passes when the carrier hands over the last pallet.",
    "Notices count as received on the morning after they were posted.",
    "Insurance is kept up with a reputable company throughout the term.",
    "Auditors get access to all books and records on fair warning.",
];

/// Fills `@0` to `@7` with clauses, and makes each `|` a paragraph break.
fn document(plan: &str) -> String {
    let filled =
        (0..).zip(CLAUSES).fold(plan.to_owned(), |text, (index, clause)| text.replace(&format!("@{index}"), clause));
    filled.replace('|', "\n\n") + "\n"
}

fn between(old: &str, new: &str) -> Vec<String> {
    reported(&document(old), &document(new))
}

/// A new first section pushes all the others down, while the last one goes from saying `was` to saying `is`.
fn after_insertion(was: &str, is: &str) -> Vec<String> {
    let text = |first: usize, lead: &str, says: &str| {
        let [a, b, c] = [first, first + 1, first + 2];
        format!(
            "{lead}## {a}. Supply|{a}.1 @0|{a}.2 @1|(a) @2|(b) @3|## {b}. Risk|{b}.1 @4|{b}.2 The buyer pays (i) duty and \
            (ii) freight on every shipment.|## {c}. General|{c}.1 This Agreement binds the heirs of both parties, as is \
            said in {says} for the avoidance of doubt."
        )
    };
    between(&text(1, "", was), &text(2, "## 1. Audit|1.1 @7|", is))
}

fn left_as(says: &str) -> Vec<String> {
    after_insertion(says, says)
}

#[test]
fn the_contract_has_exactly_the_planted_references() {
    let (old, new) = (include_str!("../fixtures/contract/v1.md"), include_str!("../fixtures/contract/v2.md"));
    let truth: Value = serde_json::from_str(include_str!("../fixtures/contract/truth.json")).unwrap();
    let units = |at: usize| new[..at].encode_utf16().count();
    let comparison = compared(old, new);
    let found = comparison.references.iter().map(|found| {
        json!({ "new": [units(found.span.start), units(found.span.end)], "status": found.status, "shouldBe": found.should_be })
    });
    assert_eq!(found.collect::<Value>(), truth["references"]);

    let edits = || comparison.matches.iter().flat_map(|found| &found.changes);
    assert_eq!(edits().filter(|edit| edit.about == About::Reference).count(), 10);
    for planted in truth["edits"].as_array().unwrap() {
        let edit = edits().find(|edit| old[edit.change.old] == planted["deleted"]).unwrap();
        let about = planted["about"].as_str().filter(|about| ["negation", "obligation"].contains(about));
        assert_eq!(json!(edit.about), about.unwrap_or("figure"));
    }
}

#[test]
fn each_status() {
    assert_eq!(after_insertion("Section 1.2", "Section 2.2"), ["followed 2.2"]);
    assert_eq!(left_as("Section 1.2"), ["stale 1.2 -> 2.2"]);
    assert_eq!(after_insertion("Section 1.2", "Section 3.1"), ["retargeted 3.1 -> 2.2"]);
    assert_eq!(after_insertion("Section 1.2", "Section 9.9"), ["stale 9.9 -> 2.2"]);
    assert_eq!(between("1. @0|2. @1|3. @2 See clause 2.", "1. @0|2. @2 See clause 2."), ["dangling 2"]);
    assert_eq!(between("1. @0|2. @1|3. @2 See clause 2.", "1. @0|2. @1|3. @2 See clause 1."), ["retargeted 1 -> 2"]);
}

#[test]
fn a_reference_is_found_through_wraps_and_markup() {
    for says in [
        "clause 1.2",
        "SECTION 1.2",
        "Section\n1.2",
        "Section\u{a0}1.2",
        "Section&nbsp;1.2",
        "**Section 1.2**",
        "Section *1.2*",
        "[Section 1.2](#payment)",
        "Section [1.2](#payment)",
        "§1.2",
        "Sec. 1.2",
        "paragraph 1.2",
        "Section 1.2 (Payment)",
        "Section 1.2 of this Agreement",
        "Section 1.2 of the Agreement",
        "l'article 1.2 du présent contrat",
    ] {
        assert_eq!(left_as(says), ["stale 1.2 -> 2.2"], "{says}");
    }
}

#[test]
fn items_lists_and_ranges() {
    assert_eq!(left_as("Section 1.2(b)"), ["stale 1.2(b) -> 2.2(b)"]);
    assert_eq!(left_as("Section 2.2(ii)"), ["stale 2.2(ii) -> 3.2(ii)"]);
    assert_eq!(left_as("Sections 1.2(a) and (b)"), ["stale 1.2(a) -> 2.2(a)"]);
    assert_eq!(left_as("paragraph (b) of Section 1.2"), ["stale 1.2 -> 2.2"]);
    assert_eq!(left_as("Sections 1.1, 1.2 and 2.1"), ["stale 1.1 -> 2.1", "stale 1.2 -> 2.2", "stale 2.1 -> 3.1"]);
    for range in ["Sections 1 to 2", "Sections 1–2", "Sections 1 (Supply) and/or 2 (Risk)", "Section 1 or 2,"] {
        assert_eq!(left_as(range), ["stale 1 -> 2", "stale 2 -> 3"], "{range}");
    }
    assert_eq!(after_insertion("Sections 1 and 2", "Sections 2 and 3"), ["followed 2", "followed 3"]);
    assert_eq!(after_insertion("Sections 1.1 and 2.1", "Sections 2.1 and 2.1"), ["followed 2.1", "stale 2.1 -> 3.1"]);
}

#[test]
fn a_quantity_after_a_reference_is_not_one() {
    for says in ["Section 1, 2 days", "Section 1 and 2 copies", "Sections 1 and 2 weeks", "Section 1 or 2%"] {
        assert_eq!(left_as(says), ["stale 1 -> 2"], "{says}");
    }
}

#[test]
fn other_instruments_are_left_alone() {
    for says in [
        "section 2 of the Companies Act",
        "Sections 1 and 2 of the Lease",
        "Section 1 and Section 2 of the Act",
        "Section 2 (Fees) of the Master Services Agreement",
        "§ 2 des Gaststättengesetzes",
        "§ 2 Abs. 1 Satz 3 BGB",
        "§§ 1 ff. GewO",
        "Article 2 GDPR",
        "GDPR Article 2",
        "15 U.S.C. § 2",
        "Cal. Civ. Code § 2",
        "RFC 6749, Section 2.1",
        "l'article 2 du Code civil",
        "[Section 2.1](other.html#risk)",
        "the Act and section 2 thereof",
        "Chapter 2",
    ] {
        assert_eq!(left_as(says), NOTHING, "{says}");
    }
    assert_eq!(left_as("Section 1 and section 2 of the Companies Act"), ["stale 1 -> 2"]);
}

#[test]
fn what_was_broken_before_is_not_reported() {
    for says in ["Section 4", "Section 1.3", "Section 1.2(c)", "Section 1.1(a)"] {
        assert_eq!(left_as(says), NOTHING, "{says}");
    }
}

#[test]
fn a_wrong_number_that_the_revision_puts_right_is_not_stale() {
    assert_eq!(left_as("Section 2 (Supply)"), NOTHING);
    assert_eq!(left_as("Section 2 (Risk)"), ["stale 2 -> 3"]);
    let linked = "## 1. Supply <a name=\"supply\"></a>|@0|## 2. Risk|@4 See [Section 2](#supply).";
    assert_eq!(
        between(linked, &format!("## 1. Audit|@7|{}", linked.replace("# 2", "# 3").replace("# 1", "# 2"))),
        NOTHING
    );
    assert_eq!(between("1. @0 So says this Section 2.|2. @1", "1. @7|2. @0 So says this Section 2.|3. @1"), NOTHING);
}

#[test]
fn a_range_does_not_follow_its_end_to_another_depth() {
    assert_eq!(
        between("1. @0 See Sections 1-3.|2. @1|2.1 @2|3. @3", "1. @0 See Sections 1-3.|2. @1|2.1 @2|2.2 @3"),
        NOTHING
    );
}

#[test]
fn a_range_is_not_turned_backwards() {
    assert_eq!(
        between("1. @0|2. @1|3. @2|4. @3 See Sections 1-3.", "1. @1|2. @2|3. @0|4. @3 See Sections 1-3."),
        NOTHING
    );
}

#[test]
fn an_addendum_cites_its_own_sections() {
    let text = |terms: &str| format!("## Terms|{terms}|## Exhibit A|1. @3|2. @4|3. @5 See Section 2 of this Addendum.");
    assert_eq!(between(&text("1. @0|2. @1"), &text("1. @7|2. @0|3. @1")), NOTHING);
}

#[test]
fn a_target_rewritten_in_place_is_not_gone() {
    assert_eq!(between("1. @0|2. @1|3. @2 See clause 2.", "1. @0|2. @6|3. @2 See clause 2."), NOTHING);
    let (old, new) = (
        "## 1. Supply|@0|## 2. Money|@1|## 3. End|@2 See Section 2.",
        "## 1. Audit|@7|## 2. Supply|@0|## 3. Charges|@1|## 4. End|@2 See Section 2.",
    );
    assert_eq!(between(old, new), ["stale 2 -> 3"]);
}

#[test]
fn nested_list_numbers_make_a_path() {
    let old = "1. Supply\n    1. @0\n    2. @1\n        a. @2\n2. Risk\n    1. @4 See Section 1.2(a) and Section 2.\n    2. @5";
    let new = old.replace("1. @0\n    2. @1", "1. @0\n    2. @7\n    3. @1");
    assert_eq!(between(old, &new), ["stale 1.2(a) -> 1.3(a)"]);
}

#[test]
fn a_bare_item_is_one_of_its_own_list() {
    let old = "1.1 @0|(a) @1|(b) @2|1.2 @3|(a) @4|(b) @5|(c) @6 See paragraph (b).";
    assert_eq!(between(old, "1.1 @0|(a) @7|(b) @1|(c) @2|1.2 @3|(a) @4|(b) @5|(c) @6 See paragraph (b)."), NOTHING);
    let new = "1.1 @0|(a) @1|(b) @2|1.2 @3|(a) @7|(b) @4|(c) @5|(d) @6 See paragraph (b).";
    assert_eq!(between(old, new), ["stale (b) -> (c)"]);
}

#[test]
fn repeated_labels_mean_the_nearest() {
    let text = |schedule: &str| {
        format!(
            "# Terms|1. @0|2. @1|3. @2 See clause 2, and paragraph 2 of Schedule 1.|# Schedule 1|{schedule} See clause 2, and clause 2 of this Agreement."
        )
    };
    assert_eq!(between(&text("1. @3|2. @4|3. @5"), &text("1. @7|2. @3|3. @4|4. @5")), ["stale 2 -> 3", "stale 2 -> 3"]);
    let text = |first: &str| format!("@6 See clause 2.|# North|{first}|# South|1. @3|2. @4");
    assert_eq!(between(&text("1. @0|2. @1"), &text("1. @7|2. @0|3. @1")), NOTHING);
}

#[test]
fn references_travel_with_moves_splits_and_joins() {
    let sentence = "Late delivery under clause 2 entitles the buyer to cancel the whole order at once.";
    let (old, new) =
        (format!("1. @0 {sentence} @5|2. @1|3. @2 @3"), format!("1. @0 @5|2. @7|3. @1|4. @2 {sentence} @3"));
    assert_eq!(between(&old, &new), ["stale 2 -> 3"]);
    let (apart, together) = ("1. @0|2. @1|3. @2|4. @3 See clause 3.", "1. @0|2. @1 @2|3. @3 See clause 3.");
    assert_eq!(between(apart, together), ["stale 3 -> 2"]);
    assert_eq!(between("1. @0|2. @1 @2|3. @3 See clause 2.", apart), NOTHING);
    let (old, new) = (
        "1.1 @0|(a) @1|(b) @2|1.2 @3|1.3 @4 See Section 1.1(b).",
        "1.1 @0|(a) @1|1.2 @3|1.3 @4 See Section 1.1(b).|1.4 @2",
    );
    assert_eq!(between(old, new), ["stale 1.1(b) -> 1.4"]);
    assert_eq!(between(&new.replace("1.1(b)", "1.4"), &old.replace("1.1(b)", "1.4")), ["stale 1.4 -> 1.1(b)"]);
}

/// Three articles with these labels, of which the last says something, and then the same after a new first one.
fn statute(labels: [&str; 4], says: &str) -> Vec<String> {
    let [a, b, c, d] = labels;
    between(&format!("{a} @0|{b} @1|{c} @2 {says}"), &format!("{a} @7|{b} @0|{c} @1|{d} @2 {says}"))
}

#[test]
fn the_correction_keeps_the_style_of_the_reference() {
    let roman = ["## ARTICLE III|", "## ARTICLE IV|", "## ARTICLE V|", "## ARTICLE VI|"];
    assert_eq!(statute(roman, "See Article IV."), ["stale IV -> V"]);
    assert_eq!(statute(roman, "See Article 4."), ["stale 4 -> 5"]);
    assert_eq!(statute(["Art. 5|", "Art. 5a|", "Art. 5b|", "Art. 6|"], "Siehe Art. 5a."), ["stale 5a -> 5b"]);
    let han = ["第九条", "第十条", "第十一条", "第十二条"];
    assert_eq!(statute(han, "依照本合同第十条第二款处理。"), ["stale 第十条第二款 -> 第十一条第二款"]);
    assert_eq!(statute(han, "依照第10条处理。"), ["stale 第10条 -> 第11条"]);
    assert_eq!(statute(han, "依照《民法典》第九条、第十条和公司法第十条处理。"), NOTHING);
    let arabic = ["المادة 4:", "المادة 5:", "المادة 6:", "المادة 7:"];
    assert_eq!(statute(arabic, "وفقا للمادة 5 من هذا العقد."), ["stale 5 -> 6"]);
    assert_eq!(statute(arabic, "كما في المادة (٥)."), ["stale (٥) -> (٦)"]);
    assert_eq!(statute(arabic, "وفقا للمادة 5 من قانون العمل."), NOTHING);
}

#[test]
fn german_statutes() {
    let says = "Es gelten § 1 Absatz 2 Satz 1, §§ 1 und 2 sowie Absatz 1.";
    let old = format!("### § 1|(1) @0|(2) @1|### § 2|(1) @2|(2) @3 {says}");
    let new = format!("### § 1|(1) @0|(2) @6|(3) @1|### § 2|@7|### § 3|(1) @2|(2) @3 {says}");
    assert_eq!(between(&old, &new), ["stale 1 Absatz 2 Satz 1 -> 1 Absatz 3 Satz 1", "stale 2 -> 3"]);
    let old = "### § 1|(1) @6|1. @0|2. @1|3. @2|### § 2|@3 Es gilt § 1 Abs. 1 Nr. 1, 2 und 3.";
    let new = "### § 1|@6|1. @0|2. @7|3. @1|4. @2|### § 2|@3 Es gilt § 1 Nr. 1, 2 und 3.";
    assert_eq!(between(old, new), ["followed 1 Nr. 1", "stale 2 -> 3", "stale 3 -> 4"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_run_of_reference_words_gives_ordered_spans(
        words in prop::collection::vec(prop::sample::select(&[
            "Section ", "Sections ", "§", "Absatz ", "Satz ", "paragraph ", "Schedule ", "第", "条", "之", "三", "المادة ", "و", "1", "2",
            "1.2", "(a)", "(b)", "(", ")", ".", ", ", " and ", " of ", "the ", "*", "[", "](", " ", "é", "IV", "–",
        ][..]), 0..24),
        cut in 0..24_usize,
    ) {
        let (was, is) = (words.concat(), words[cut.min(words.len())..].concat());
        prop_assert!(after_insertion(&was, &was).iter().all(|found| !found.starts_with("followed")));
        let old = document(&format!("1. @0|2. @1 {was}"));
        prop_assert!(compared(&old, &old).references.is_empty());
        let references = compared(&old, &document(&format!("1. @7|2. @0|3. @1 {is}"))).references;
        prop_assert!(references.is_sorted_by(|a, b| a.span.end <= b.span.start));
    }
}
