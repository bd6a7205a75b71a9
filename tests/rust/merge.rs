use crate::laws::{self, merged};
use crate::strategies::{seeded, versions};
use anchorline::{OnConflict, Unit};
use proptest::prelude::*;

const UNITS: [Unit; 3] = [Unit::Line, Unit::Sentence, Unit::Word];

/// The default merge, if it is clean. It must be the same with the sides swapped.
pub fn clean(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let [forward, swapped] = [(ours, theirs), (theirs, ours)].map(|(ours, theirs)| {
        let result = merged(base, ours, theirs, Unit::Word, OnConflict::Mark);
        result.conflicts.is_empty().then_some(result.text)
    });
    assert_eq!(forward, swapped, "{:?}", [base, ours, theirs]);
    forward
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn the_merge_laws_hold([base, ours, theirs] in versions(60)) {
        for unit in UNITS {
            laws::a_merge_favours_neither_side(&base, &ours, &theirs, unit);
        }
    }

    #[test]
    fn no_added_word_is_lost_or_doubled([base, ours, theirs] in versions(60), a in 5..20_usize, b in 5..20_usize) {
        for unit in UNITS {
            laws::no_added_word_is_lost_or_doubled(&base, &ours, &theirs, unit, [a, b]);
        }
    }

    #[test]
    fn a_conflict_points_at_the_version_that_was_taken([base, ours, theirs] in versions(60)) {
        for unit in UNITS {
            laws::a_conflict_points_at_the_version_taken(&base, &ours, &theirs, unit);
        }
    }
}

#[test]
fn edits_with_no_word_between_them_conflict() {
    assert_eq!(clean("in thirty days.", "in sixty days.", "in thirty weeks."), None);
    assert_eq!(
        clean("Pay within thirty\ndays of it.", "Pay within sixty\ndays of it.", "Pay within thirty\nweeks of it."),
        None
    );
    assert_eq!(clean("a red, fast car", "a blue, fast car", "a red, slow car"), None);
    assert_eq!(clean("Go now. Stay.", "Go later. Stay.", "Go now, Stay."), None);
}

#[test]
fn the_end_of_a_sentence_cell_or_block_keeps_edits_apart() {
    for template in
        ["Pay A. B follows.", "| A | B |\n", "- buy A\n- B too\n", "# About A\nB is here.", "A\n\nB", "付A。B到"]
    {
        let fill = |a, b| template.replace('A', a).replace('B', b);
        assert_eq!(clean(&fill("X", "Y"), &fill("P", "Y"), &fill("X", "Q")), Some(fill("P", "Q")), "{template}");
    }
    assert_eq!(clean("One. Two.", "One. New. Two.", "One. Deux.").unwrap(), "One. New. Deux.");
}

#[test]
fn an_edit_whose_place_is_in_doubt_conflicts() {
    assert_eq!(clean("so very very very good", "so very very good", "so truly very very good"), None);
    assert_eq!(clean("Gone soon.\n\nKept.\n", "Kept.\n", "Read this. Gone soon.\n\nKept.\n"), None);
    assert_eq!(clean("We may ship it today.", "We also may ship it today.", "We may ship it also today."), None);
    let added = "Each party keeps its own records for a year.\n\n";
    assert_eq!(
        clean("A.\n\nB.\n\nC.\n", &format!("A.\n\n{added}B.\n\nC.\n"), &format!("A.\n\nB.\n\n{added}C.\n")),
        None
    );
}

#[test]
fn white_space_yields_to_wording() {
    assert_eq!(clean("a b c\nd e f\n", "a b\nc d e f\n", "a b x\nd e f\n").unwrap(), "a b\nx d e f\n");
    assert_eq!(clean("One. \n\n\nTwo.", "One.\n\nTwo.", "One. \n\nTwo!").unwrap(), "One.\n\nTwo!");
    assert_eq!(clean("1. A b\n1. C d\n", "1. X b\n\n2. C d\n", "1. A b\n\n2. C y\n").unwrap(), "1. X b\n\n2. C y\n");
    assert_eq!(clean("a \n\n\n\r\nb c", "a \n\nb c", "a \n\n\n\r\nd c").unwrap(), "a \n\nd c");
    assert_eq!(clean("a b", "a  b", "a\nb").unwrap(), "a\nb");
    assert_eq!(clean("One.\nTwo.\n", "One.\r\nTwo.\r\n", "One.\nNew.\nTwo.\n").unwrap(), "One.\r\nNew.\r\nTwo.\r\n");
}

#[test]
fn markers_surround_whole_lines_with_the_clean_edits_in_both() {
    let run = |policy| {
        merged(
            "T\n=======\npay 10 by May\nend",
            "T\n=======\npay 20 by June\nend",
            "T\n=======\npay 30 by May\nend",
            Unit::Word,
            policy,
        )
        .text
    };
    assert_eq!(
        run(OnConflict::Mark),
        "T\n=======\n<<<<<<<< ours\npay 20 by June\n========\npay 30 by June\n>>>>>>>> theirs\nend"
    );
    assert_eq!(run(OnConflict::Ours), "T\n=======\npay 20 by June\nend");
    assert_eq!(run(OnConflict::Theirs), "T\n=======\npay 30 by June\nend");
    assert_eq!(run(OnConflict::Both), "T\n=======\npay 20 30 by June\nend");
}

#[test]
fn keeping_both_keeps_two_new_paragraphs_apart() {
    let result = merged("A.\n\nZ.\n", "A.\n\nOne.\n\nZ.\n", "A.\n\nTwo.\n\nZ.\n", Unit::Word, OnConflict::Both);
    assert_eq!(result.text, "A.\n\nOne.\n\nTwo.\n\nZ.\n");
}

#[test]
fn review_lists_the_sentences_that_both_sides_edited() {
    let result = merged(
        "Hello there. Ship ten crates\nto the north depot. Bye now.",
        "Hi there. Ship two crates\nto the north depot. Bye now.",
        "Hello there. Ship ten crates\nto the south depot. Bye then.",
        Unit::Word,
        OnConflict::Mark,
    );
    let sentences: Vec<_> = result.review.iter().map(|&span| &result.text[span]).collect();
    assert_eq!(sentences, ["Ship two crates\nto the south depot."]);
}

#[test]
fn an_abbreviation_does_not_part_two_edits() {
    assert_eq!(clean("Dr. Smith came.", "Prof. Smith came.", "Dr. Jones came."), None);
}

#[test]
fn a_space_in_a_last_row_is_no_new_total() {
    let (base, ours) = (" S\n\n)Sections1an===|b|\n-|", " S\n\n.\n)Sections1an===|b|\n-|");
    laws::a_merge_favours_neither_side(base, ours, " S\n\n)Sections1 an===|b|", Unit::Sentence);
}
