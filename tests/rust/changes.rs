//! `revisions` and `resolve`.

use crate::laws;
use crate::strategies::{seeded, versions};
use anchorline::{
    CompareOptions, Comparison, Doc, ErrorCode, ResolveOptions, RevisionKind, compare, parse_pair, resolve, revisions,
};
use proptest::prelude::*;

fn compared(old: &str, new: &str) -> (Doc, Doc, Comparison) {
    let (old, new) = parse_pair(old, new, &Default::default()).unwrap();
    let comparison = compare(&old, &new, &Default::default()).unwrap();
    (old, new, comparison)
}

#[test]
fn labels_and_references_follow_only_if_asked() {
    let (old, new, comparison) = compared(
        "1. Pay monthly.\n\n2. Keep it secret.\n\n3. Subject to Section 2, pay in 30 days.\n",
        "1. Pay monthly.\n\n2. Hold insurance.\n\n3. Keep it secret.\n\n4. Subject to Section 3, pay in 45 days.\n",
    );
    let kinds: Vec<_> = revisions(&old, &new, &comparison).unwrap().iter().map(|revision| revision.kind).collect();
    use RevisionKind::{Edit, Insertion, Renumbering};
    assert_eq!(kinds, [Insertion, Renumbering, Renumbering, Edit, Edit]);

    let mut options = ResolveOptions::default();
    let literal = resolve(&old, &new, &comparison, &[0], &options).unwrap();
    assert_eq!(literal, "1. Pay monthly.\n\n3. Keep it secret.\n\n4. Subject to Section 3, pay in 45 days.\n");
    options.renumber = true;
    let counted = resolve(&old, &new, &comparison, &[0], &options).unwrap();
    assert_eq!(counted, "1. Pay monthly.\n\n2. Keep it secret.\n\n3. Subject to Section 2, pay in 45 days.\n");
}

#[test]
fn an_index_of_no_revision_and_a_comparison_of_other_documents_are_refused() {
    let (old, new, comparison) = compared("Pay in 30 days.\n\nBy cheque.", "Pay in 45 days.\n\nBy cheque.");
    let refusal = resolve(&old, &new, &comparison, &[1], &Default::default()).unwrap_err();
    assert_eq!(refusal.code(), ErrorCode::InvalidArgument);
    let (short, ..) = compared("Pay.", "");
    assert_eq!(revisions(&short, &new, &comparison).unwrap_err().code(), ErrorCode::InvalidArgument);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn either_text_is_written_from_the_changes([old, new, _] in versions(40), flags in 0..32_u8) {
        let (old, new) = parse_pair(&old, &new, &Default::default()).unwrap();
        let mut options = CompareOptions::default();
        options.equivalence = laws::equivalence(flags);
        laws::resolving_loses_nothing(&old, &new, &compare(&old, &new, &options).unwrap());
    }
}
