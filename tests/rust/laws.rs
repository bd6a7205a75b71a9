//! What must hold for any input. The property tests and the fuzz targets both call these.

use anchorline::{
    BlockKind, Change, Comparison, Conflict, DiffOptions, Doc, Equivalence, MatchKind, Merge, MergeOptions, OnConflict,
    Span, Unit, diff, merge,
};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// One option for each of the five lowest bits.
pub fn equivalence(flags: u8) -> Equivalence {
    let mut rules = Equivalence::default();
    [rules.ignore_case, rules.ignore_whitespace, rules.ignore_line_endings, rules.ignore_typography] =
        [1, 2, 4, 8].map(|flag| flags & flag != 0);
    rules.numeric_tolerance = (flags & 16 != 0).then_some(1.0);
    rules
}

pub fn rebuilt(old: &str, new: &str, changes: &[Change]) -> String {
    assert!(changes.is_sorted_by(|a, b| a.old.end < b.old.start && a.new.end < b.new.start), "{changes:?}");
    let (mut text, mut done) = (String::new(), 0);
    for change in changes {
        text.extend([&old[done..change.old.start], &new[change.new]]);
        done = change.old.end;
    }
    text + &old[done..]
}

/// Token boundaries by the reference library, both ends included.
pub fn bounds(text: &str, unit: Unit) -> Vec<usize> {
    let clusters: Vec<_> = text.grapheme_indices(true).map(|(at, _)| at).collect();
    let mut starts = match unit {
        Unit::Word => text.split_word_bound_indices().map(|(at, _)| at).collect(),
        Unit::Sentence => text.split_sentence_bound_indices().map(|(at, _)| at).collect(),
        Unit::Line => clusters.iter().copied().filter(|&at| at == 0 || text[..at].ends_with(['\n', '\r'])).collect(),
        _ => clusters.clone(),
    };
    starts.retain(|at| clusters.binary_search(at).is_ok());
    starts.push(text.len());
    starts
}

pub fn a_diff_is_exact_and_whole(old: &str, new: &str, options: &DiffOptions) {
    let changes = diff(old, new, options).unwrap().changes;
    assert_eq!(rebuilt(old, new, &changes), new, "{options:?}");
    for (text, spans) in
        [(old, changes.iter().map(|c| c.old).collect::<Vec<_>>()), (new, changes.iter().map(|c| c.new).collect())]
    {
        let bounds = bounds(text, options.unit);
        let is_whole = |span: &Span| [span.start, span.end].iter().all(|at| bounds.binary_search(at).is_ok());
        assert!(spans.iter().all(is_whole), "{options:?} {changes:?}");
    }
}

pub fn a_forgiving_diff_hides_only_what_it_may(old: &str, new: &str, options: &DiffOptions) {
    changes_hide_only_what_they_may(old, new, &diff(old, new, options).unwrap().changes, &options.equivalence);
}

/// With the changes made, the old text differs from the new only in characters that the rules are about.
pub fn changes_hide_only_what_they_may(old: &str, new: &str, changes: &[Change], rules: &Equivalence) {
    let changed = rebuilt(old, new, changes);
    assert!(changes.is_empty() || changed != old, "{rules:?} {changes:?}");
    let is_forgiven = |c: char| {
        (rules.ignore_whitespace && c.is_whitespace())
            || (rules.ignore_line_endings && matches!(c, '\r' | '\n'))
            || (rules.ignore_typography && !c.is_alphanumeric())
            || (rules.numeric_tolerance.is_some() && (c.is_numeric() || ".,+-−".contains(c)))
    };
    let essence = |text: &str| -> Vec<char> {
        let plain = |text: String| if rules.ignore_typography { text.nfkd().collect() } else { text };
        let text = plain(text.to_owned());
        let text = plain(if rules.ignore_case { text.to_lowercase().to_uppercase() } else { text });
        text.chars().filter(|&c| !is_forgiven(c)).collect()
    };
    assert_eq!(essence(&changed), essence(new), "{rules:?} {changes:?}");
}

pub fn blocks_hold_every_character_once(doc: &Doc) {
    let (text, mut end) = (&doc.text, if doc.text.starts_with('\u{feff}') { 3 } else { 0 });
    for block in &doc.blocks {
        assert!(text[end.min(block.span.start)..block.span.start].trim().is_empty(), "{block:?}");
        // A row's first or last cell may be empty, and has its tab all the same.
        let is_trimmed = text[block.span].trim() == &text[block.span] || block.table.is_some();
        assert!(!text[block.span].is_empty() && is_trimmed, "{block:?}");
        assert!(doc.text.get(block.body_start..block.span.end).is_some(), "{block:?}");
        let before = text[block.span.start..block.body_start].replace('\\', "");
        assert!(block.label.iter().all(|label| before.contains(&label.replace('\\', ""))), "{block:?}");
        assert_eq!(block.kind == BlockKind::Row, !block.cells.is_empty() && block.table.is_some(), "{block:?}");
        assert!(
            block.cells.iter().all(|cell| block.body_start <= cell.start && cell.end <= block.span.end),
            "{block:?}"
        );
        end = block.span.end;
    }
    assert!(text[end..].trim().is_empty());
    assert!(doc.blocks.is_sorted_by(|a, b| a.span.end <= b.span.start));
    assert!(doc.marks.is_sorted_by_key(|mark| mark.span.start));
    assert!(doc.marks.iter().all(|mark| is_in(doc, mark.span)));
}

fn is_in(doc: &Doc, span: Span) -> bool {
    doc.text.get(span.start..span.end).is_some()
}

fn precedes(a: &Change, b: &Change) -> bool {
    a.old.end <= b.old.start && a.new.end <= b.new.start
}

/// Every block is in one match, and every edit in the bodies of that match's blocks.
pub fn a_comparison_fits_its_documents(old: &Doc, new: &Doc, comparison: &Comparison) {
    let mut old_blocks: Vec<_> = comparison.matches.iter().flat_map(|found| found.old.clone()).collect();
    old_blocks.sort_unstable();
    assert!(old_blocks.into_iter().eq(0..old.blocks.len()));
    assert!(comparison.matches.iter().flat_map(|found| found.new.clone()).eq(0..new.blocks.len()));
    for found in &comparison.matches {
        let is_whole = matches!(found.kind, MatchKind::Unchanged | MatchKind::Inserted | MatchKind::Deleted);
        assert!(!is_whole || found.changes.is_empty(), "{found:?}");
        assert!(found.restyled != found.restylings.is_empty() && found.restylings.is_sorted_by(precedes), "{found:?}");
        assert!(found.restylings.iter().all(|place| is_in(old, place.old) && is_in(new, place.new)), "{found:?}");
        let changes = found.changes.iter().map(|edit| edit.change);
        assert!(changes.clone().is_sorted_by(precedes), "{found:?}");
        for (doc, blocks, span) in changes.flat_map(|c| [(old, &found.old, c.old), (new, &found.new, c.new)]) {
            assert!(is_in(doc, span), "{found:?}");
            assert!(
                doc.blocks[blocks.clone()].iter().any(|b| b.body_start <= span.start && span.end <= b.span.end),
                "{found:?}"
            );
        }
    }
    for moved in &comparison.moves {
        assert!(is_in(old, moved.old) && is_in(new, moved.new), "{moved:?}");
        let changes = moved.changes.iter().map(|edit| edit.change);
        assert!(changes.clone().is_sorted_by(precedes), "{moved:?}");
        for (doc, whole, span) in changes.flat_map(|c| [(old, moved.old, c.old), (new, moved.new, c.new)]) {
            assert!(is_in(doc, span) && whole.start <= span.start && span.end <= whole.end, "{moved:?}");
        }
    }
    assert!(comparison.moves.is_sorted_by_key(|moved| moved.new.start));
    assert!(comparison.references.iter().all(|reference| is_in(new, reference.span)));
}

/// Rejecting nothing gives the new text and everything the old. Half of them gives some text.
pub fn resolving_loses_nothing(old: &Doc, new: &Doc, comparison: &Comparison) {
    let all = Vec::from_iter(0..anchorline::revisions(old, new, comparison).unwrap().len());
    for renumber in [false, true] {
        let mut options = anchorline::ResolveOptions::default();
        options.renumber = renumber;
        let resolved = |rejected: &[usize]| anchorline::resolve(old, new, comparison, rejected, &options).unwrap();
        assert_eq!(resolved(&[]), new.text);
        assert_eq!(resolved(&all), old.text);
        resolved(&Vec::from_iter(all.iter().copied().step_by(2)));
    }
}

/// With its edits cut out, a match has the same words on each side. For plain text, compared exactly.
pub fn no_edit_is_hidden(old: &Doc, new: &Doc, comparison: &Comparison) {
    for found in comparison.matches.iter().filter(|found| !found.old.is_empty() && !found.new.is_empty()) {
        let kept = |doc: &Doc, blocks: std::ops::Range<usize>, side: fn(Change) -> Span| -> String {
            let is_cut =
                |at| found.changes.iter().map(|edit| side(edit.change)).any(|cut| (cut.start..cut.end).contains(&at));
            let bodies = doc.blocks[blocks].iter().map(|block| block.body());
            let characters =
                bodies.flat_map(|body| doc.text[body].char_indices().map(move |(at, c)| (body.start + at, c)));
            characters.filter(|&(at, _)| !is_cut(at)).map(|(_, c)| c).nfd().filter(|c| c.is_alphanumeric()).collect()
        };
        assert_eq!(kept(old, found.old.clone(), |c| c.old), kept(new, found.new.clone(), |c| c.new), "{found:?}");
    }
}

pub fn merged(base: &str, ours: &str, theirs: &str, unit: Unit, on_conflict: OnConflict) -> Merge {
    let mut options = MergeOptions::default();
    (options.unit, options.on_conflict) = (unit, on_conflict);
    merge(base, ours, theirs, &options).unwrap()
}

pub fn a_merge_favours_neither_side(base: &str, ours: &str, theirs: &str, unit: Unit) {
    let run = |ours, theirs| merged(base, ours, theirs, unit, OnConflict::Mark);
    for result in [run(ours, base), run(base, ours), run(ours, ours)] {
        assert_eq!((result.text.as_str(), result.conflicts.len()), (ours, 0));
    }
    let (forward, swapped) = (run(ours, theirs), run(theirs, ours));
    assert_eq!(forward.conflicts.is_empty(), swapped.conflicts.is_empty(), "{unit:?}");
    assert!(!forward.conflicts.is_empty() || forward.text == swapped.text, "{unit:?}");
}

/// Each side adds a word that occurs nowhere else after one space in `every`.
pub fn no_added_word_is_lost_or_doubled(base: &str, ours: &str, theirs: &str, unit: Unit, every: [usize; 2]) {
    let mut added = Vec::new();
    let [ours, theirs] = [(ours, "ours", every[0]), (theirs, "theirs", every[1])].map(|(text, side, every)| {
        let mut tagged = String::new();
        for (n, part) in text.split_inclusive(' ').enumerate() {
            tagged += part;
            if n % every == 0 && part.ends_with(' ') {
                added.push(format!("{side}{n}x"));
                tagged.extend([&added[added.len() - 1], " "]);
            }
        }
        tagged
    });
    // Markers take in whole lines, so a word beside a conflict stands in both versions.
    let marked = merged(base, &ours, &theirs, unit, OnConflict::Mark);
    let most = if marked.conflicts.is_empty() { 1 } else { 2 };
    for word in &added {
        assert!(
            (1..=most).contains(&marked.text.matches(word).count()),
            "{unit:?} {word} {:#?}",
            [base, &ours, &theirs]
        );
    }
    for (policy, rejected) in [(OnConflict::Ours, "theirs"), (OnConflict::Theirs, "ours"), (OnConflict::Both, "none")] {
        let result = merged(base, &ours, &theirs, unit, policy);
        let is_in_conflict = |word: &str| {
            let rejected = |own: &Conflict| if rejected == "ours" { &ours[own.ours] } else { &theirs[own.theirs] };
            result.conflicts.iter().any(|own| rejected(own).contains(word))
        };
        for word in &added {
            let is_rejected = word.starts_with(rejected) && is_in_conflict(word);
            let (count, texts) = (result.text.matches(word).count(), [base, &ours, &theirs, &result.text]);
            assert!(count == 1 || (count == 0 && is_rejected), "{unit:?} {policy:?} {word} {texts:#?}");
        }
    }
}

pub fn a_conflict_points_at_the_version_taken(base: &str, ours: &str, theirs: &str, unit: Unit) {
    let [marked, taken, both] =
        [OnConflict::Mark, OnConflict::Theirs, OnConflict::Both].map(|policy| merged(base, ours, theirs, unit, policy));
    assert_eq!((marked.conflicts.len(), both.conflicts.len()), (taken.conflicts.len(), taken.conflicts.len()));
    for (marked_conflict, conflict) in marked.conflicts.iter().zip(&taken.conflicts) {
        let words = |text: &str| text.split_whitespace().collect::<String>();
        assert_eq!(words(&taken.text[conflict.merged]), words(&theirs[conflict.theirs]), "{unit:?}");
        assert!(marked.text[marked_conflict.merged].starts_with("<<<<<<<"), "{unit:?}");
        assert!(marked.text[marked_conflict.merged].trim_start_matches('<').starts_with(" ours"), "{unit:?}");
    }
}
