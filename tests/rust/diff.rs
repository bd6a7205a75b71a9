use crate::laws::{self, bounds, rebuilt};
use crate::strategies::{pieces, seeded, versions};
use anchorline::{Algorithm, DiffOptions, Equivalence, ErrorCode, Unit, diff};
use proptest::prelude::*;

const UNITS: [Unit; 4] = [Unit::Line, Unit::Sentence, Unit::Word, Unit::Char];

fn options(unit: Unit, algorithm: Algorithm, set: impl Fn(&mut Equivalence)) -> DiffOptions {
    let mut options = DiffOptions::default();
    (options.unit, options.algorithm) = (unit, algorithm);
    set(&mut options.equivalence);
    options
}

fn changed<'a>(old: &'a str, new: &'a str, unit: Unit, set: impl Fn(&mut Equivalence)) -> Vec<(&'a str, &'a str)> {
    let changes = diff(old, new, &options(unit, Algorithm::Patience, set)).unwrap().changes;
    changes.iter().map(|change| (&old[change.old], &new[change.new])).collect()
}

fn words<'a>(old: &'a str, new: &'a str) -> Vec<(&'a str, &'a str)> {
    changed(old, new, Unit::Word, |_| {})
}

fn assert_exact_and_whole(old: &str, new: &str, unit: Unit, algorithm: Algorithm) {
    laws::a_diff_is_exact_and_whole(old, new, &options(unit, algorithm, |_| {}));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_diff_rebuilds_the_new_text_from_whole_units([_, old, new] in versions(30)) {
        for unit in UNITS {
            assert_exact_and_whole(&old, &new, unit, Algorithm::Patience);
            assert_exact_and_whole(&old, &new, unit, Algorithm::Minimal);
        }
    }

    #[test]
    fn minimal_is_as_short_as_a_dynamic_programme([_, old, new] in versions(30)) {
        for unit in UNITS {
            let (a, b) = (bounds(&old, unit), bounds(&new, unit));
            let mut row: Vec<_> = (0..b.len()).collect();
            for i in 1..a.len() {
                let above = row.clone();
                row[0] = i;
                for j in 1..b.len() {
                    let same = old[a[i - 1]..a[i]] == new[b[j - 1]..b[j]];
                    row[j] = if same { above[j - 1] } else { 1 + above[j].min(row[j - 1]) };
                }
            }
            let count = |bounds: &[usize], start, end| bounds.iter().filter(|at| (start..end).contains(*at)).count();
            let changes = diff(&old, &new, &options(unit, Algorithm::Minimal, |_| {})).unwrap().changes;
            let marked = changes.iter().map(|c| count(&a, c.old.start, c.old.end) + count(&b, c.new.start, c.new.end));
            prop_assert_eq!(marked.sum::<usize>(), row[b.len() - 1], "{:?}", unit);
        }
    }

    #[test]
    fn an_equivalence_hides_only_what_it_is_about([_, old, new] in versions(30), flags in 1..32_u8) {
        for unit in UNITS {
            let options = options(unit, Algorithm::Patience, |rules| *rules = laws::equivalence(flags));
            laws::a_forgiving_diff_hides_only_what_it_may(&old, &new, &options);
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_diff_by_landmarks_is_exact_and_whole([_, old, new] in versions(5000), other in pieces(3000)) {
        for unit in UNITS {
            assert_exact_and_whole(&old, &new, unit, Algorithm::Patience);
            assert_exact_and_whole(&old, &other.concat(), unit, Algorithm::Patience);
        }
    }
}

#[test]
fn an_insertion_rests_on_the_strongest_boundary() {
    assert_eq!(
        words("The fee is due. The end.", "The fee is due. The tax is due. The end."),
        [("", "The tax is due. ")]
    );
    assert_eq!(
        words("It is so.\n\nIt ends.\n", "It is so.\n\nIt is new. It is so.\n\nIt ends.\n"),
        [("", "It is new. It is so.\n\n")]
    );
}

#[test]
fn a_new_sentence_is_parted_from_the_edit_beside_it() {
    assert_eq!(words("Pay by May.", "Pay by June. Late fees apply."), [("May", "June"), ("", " Late fees apply.")]);
    let (old, new) = ("### 2.1 Roles\n\nText.\n", "### 1.4 Leads\n\nNew words.\n\n### 1.5 Roles\n\nText.\n");
    assert_eq!(words(old, new), [("", "### 1.4 Leads\n\nNew words.\n\n"), ("2.1", "1.5")]);
    assert_eq!(words(new, old), [("### 1.4 Leads\n\nNew words.\n\n", ""), ("1.5", "2.1")]);
}

#[test]
fn a_parted_sentence_keeps_clear_of_a_deletion_at_the_end() {
    let (gap, line) = (" ".repeat(25), "y                 or\n\n     or\n");
    let start = format!("{line}\n         \n       \n\n  t   ");
    assert_exact_and_whole(&format!("{gap}{start} or\n\n"), &format!("{start}{line}"), Unit::Word, Algorithm::Patience);
}

#[test]
fn a_stray_word_is_not_kept_but_a_real_one_is() {
    let (old, new) = ("Payment falls due within the first week", "Nobody expected the storm to arrive");
    assert_eq!(words(old, new), [(old, new)]);
    assert_eq!(words("red and blue", "green and yellow"), [("red", "green"), ("blue", "yellow")]);
    assert_eq!(words("one\ntwo\n", "uno\ndos\n"), [("one", "uno"), ("two", "dos")]);
}

#[test]
fn a_moved_heading_does_not_outweigh_the_edited_paragraphs_that_it_jumped() {
    let clauses =
        |verb| (0..200).map(move |n| format!("Clause {n} {verb} apply to order {} of lot {}.\n", n * 7, n * 3));
    let heading = "A heading that is long enough to hold several landmarks of its own\n";
    let old = heading.to_owned() + &clauses("shall").collect::<String>();
    let new = clauses("may").collect::<String>() + heading;
    assert_eq!(words(&old, &new).iter().filter(|change| **change == ("shall", "may")).count(), 200);
}

#[test]
fn a_spent_budget_gives_a_correct_approximate_diff() {
    let noise = |seed: u64| -> String {
        let states = std::iter::successors(Some(seed), |state| Some(state.wrapping_mul(6_364_136_223_846_793_005) ^ 1));
        states.take(60_000).map(|state| if state >> 63 == 0 { "a\n" } else { "b\n" }).collect()
    };
    let (old, new) = (noise(3), noise(5));
    let result = diff(&old, &new, &options(Unit::Line, Algorithm::Minimal, |_| {})).unwrap();
    assert!(result.approximate);
    assert_eq!(rebuilt(&old, &new, &result.changes), new);
}

#[test]
fn equivalent_texts_have_no_changes_in_any_unit() {
    for unit in UNITS {
        assert_eq!(changed("STRASSE ΟΔΟΣ", "straße οδος", unit, |e| e.ignore_case = true), []);
        assert_eq!(changed("  a \t b \n", "a b\n", unit, |e| e.ignore_whitespace = true), []);
        assert_eq!(changed("a\r\nb\rc", "a\nb\nc\n", unit, |e| e.ignore_line_endings = true), []);
        assert_eq!(changed("“ﬁne”\u{a0}– e\u{301}…", "\"fine\" - é...", unit, |e| e.ignore_typography = true), []);
        assert_eq!(
            changed("27.35, -0.004, 1,999.999", "27.36, 0.004, 2000", unit, |e| e.numeric_tolerance = Some(0.01)),
            []
        );
    }
}

#[test]
fn real_differences_survive_equivalence() {
    let within = |tolerance| move |rules: &mut Equivalence| rules.numeric_tolerance = Some(tolerance);
    assert_eq!(changed("is 27.35 net", "is 27.37 net", Unit::Word, within(0.01)), [("27.35", "27.37")]);
    assert_eq!(
        changed("1.00 1.01 5 v1 1e-5", "1.01 1.02 9 v2 1e5", Unit::Word, within(1.0)),
        [("5 v1 1e-5", "9 v2 1e5")]
    );
    assert_eq!(changed("a\nb", "a b", Unit::Line, |e| e.ignore_whitespace = true), [("a\nb", "a b")]);
    assert_eq!(changed("ﬁt", "fat", Unit::Char, |e| e.ignore_typography = true), [("ﬁ", "fa")]);
    let refusal = diff("", "", &options(Unit::Word, Algorithm::Patience, within(-1.0))).unwrap_err();
    assert_eq!(refusal.code(), ErrorCode::InvalidArgument);
}

#[test]
fn a_forgiving_diff_that_found_nothing_would_break_its_law() {
    for flags in 1..32 {
        let law =
            || laws::changes_hide_only_what_they_may("shall pay", "shall not pay", &[], &laws::equivalence(flags));
        assert!(std::panic::catch_unwind(law).is_err(), "{flags}");
    }
}
