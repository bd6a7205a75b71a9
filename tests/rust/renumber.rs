use crate::laws::merged;
use crate::merge::clean;
use crate::strategies::seeded;
use anchorline::{OnConflict, Unit};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use std::cell::Cell;

/// Words that no other clause has.
fn words(id: usize) -> String {
    let word = |place: usize| -> String {
        let code = (id * 8 + place) * 7919 % 17576;
        [code / 676, code / 26 % 26, code % 26].iter().flat_map(|&at| [char::from(b'a' + at as u8), 'o']).collect()
    };
    format!("The {}", (0..6).map(word).collect::<Vec<_>>().join(" "))
}

/// A paragraph for each label and letter. The letter stands for the clause's words.
fn list(labels: &str, clauses: &str) -> String {
    labels.split(',').zip(clauses.bytes()).map(|(label, id)| format!("{label} {}.\n\n", words(id.into()))).collect()
}

/// Ours adds x after a, and theirs adds y after c.
fn assert_both_insert(base: &str, ours: &str, theirs: &str, expected: &str) {
    let merged = clean(&list(base, "abcde"), &list(ours, "axbcde"), &list(theirs, "abcyde"));
    assert_eq!(merged, Some(list(expected, "axbcyde")), "{base}");
}

#[test]
fn labels_keep_their_style() {
    for labels in [
        "1.,2.,3.,4.,5.,6.,7.",
        "0.,1.,2.,3.,4.,5.,6.",
        "7.2.1,7.2.2,7.2.3,7.2.4,7.2.5,7.2.6,7.2.7",
        "1.05,1.06,1.07,1.08,1.09,1.10,1.11",
        "A.1,A.2,A.3,A.4,A.5,A.6,A.7",
        "(a),(b),(c),(d),(e),(f),(g)",
        "(e),(f),(g),(h),(i),(j),(k)",
        "(i),(ii),(iii),(iv),(v),(vi),(vii)",
        "Section 7.,Section 8.,Section 9.,Section 10.,Section 11.,Section 12.,Section 13.",
        "ARTICLE I,ARTICLE II,ARTICLE III,ARTICLE IV,ARTICLE V,ARTICLE VI,ARTICLE VII",
        "第六条,第七条,第八条,第九条,第十条,第十一条,第十二条",
        "المادة ١,المادة ٢,المادة ٣,المادة ٤,المادة ٥,المادة ٦,المادة ٧",
        "## 1\\.,## 2\\.,## 3\\.,## 4\\.,## 5\\.,## 6\\.,## 7\\.",
        "1.,1.,1.,1.,1.,1.,1.",
    ] {
        assert_both_insert(labels, labels, labels, labels);
    }
}

#[test]
fn gaps_restarts_and_insertions_stay() {
    assert_both_insert("1.,2.,3.,10.,11.", "1.,2.,3.,4.,10.,11.", "1.,2.,3.,4.,10.,11.", "1.,2.,3.,4.,5.,10.,11.");
    assert_both_insert("1.,2.,3.,4.,6.", "1.,2.,3.,4.,5.,7.", "1.,2.,3.,4.,5.,7.", "1.,2.,3.,4.,5.,6.,8.");
    assert_both_insert("1.,2.,3.,1.,2.", "1.,2.,3.,4.,1.,2.", "1.,2.,3.,4.,1.,2.", "1.,2.,3.,4.,5.,1.,2.");
    assert_both_insert("1.,2.,3.,4.,5.", "1.,2.,3.,4.,5.,6.", "1.,2.,3.,3a.,4.,5.", "1.,2.,3.,4.,4a.,5.,6.");
}

#[test]
fn clauses_deleted_without_renumbering_leave_their_gaps() {
    let merged = clean(&list("1.,2.,3.,4.,5.", "abcde"), &list("1.,3.,4.,5.", "acde"), &list("1.,2.,3.,5.", "abce"));
    assert_eq!(merged, Some(list("1.,3.,5.", "ace")));
}

fn citing(clauses: &str, note: &str) -> String {
    format!("Read this first{note}.\n\n{}", list("1.,2.,3.,4.,5.,6.,7.", clauses))
}

#[test]
fn a_reference_that_both_sides_moved_alike_moves_twice() {
    let [base, ours, theirs, expected] =
        [("abcde", 4), ("axbcde", 5), ("abcyde", 5), ("axbcyde", 6)].map(|(clauses, at)| {
            citing(clauses, &format!(", then Sections {at} and {}, and section 4 of the Act", at + 1))
        });
    assert_eq!(clean(&base, &ours, &theirs), Some(expected));
}

#[test]
fn a_new_reference_follows_the_other_sides_renumbering() {
    let merged = clean(&citing("abcde", ""), &citing("axbcde", ""), &citing("abcde", ", then Section 4"));
    assert_eq!(merged, Some(citing("axbcde", ", then Section 5")));
}

#[test]
fn a_new_reference_to_a_clause_that_the_other_side_deleted_is_a_conflict() {
    assert_eq!(clean(&citing("abcde", ""), &citing("abde", ""), &citing("abcde", ", then Section 3")), None);
}

#[test]
fn a_reference_that_its_writer_left_wrong_is_left_alone() {
    for note in [", then Section 4", ", then Section 40"] {
        let merged = clean(&citing("abcde", note), &citing("axbcde", note), &citing("abcyde", note));
        assert_eq!(merged, Some(citing("axbcyde", note)));
    }
}

#[test]
fn a_move_and_an_insertion_are_both_counted() {
    let [base, ours, theirs, expected] = [("abcdef", 4), ("bcdeaf", 3), ("abxcdef", 5), ("bxcdeaf", 4)]
        .map(|(clauses, at)| citing(clauses, &format!(", then Section {at}")));
    assert_eq!(clean(&base, &ours, &theirs), Some(expected));
}

#[test]
fn articles_count_on_from_chapter_to_chapter() {
    let [base, ours, theirs, expected] =
        [["ab", "cd"], ["axb", "cd"], ["ab", "ycd"], ["axb", "ycd"]].map(|[first, second]| {
            let labels: Vec<_> = (1..7).map(|number| format!("Article {number}.")).collect();
            let [first, second] =
                [(0, first), (first.len(), second)].map(|(from, clauses)| list(&labels[from..].join(","), clauses));
            format!("# Chapter I Scope\n\n{first}# Chapter II Duties\n\n{second}")
        });
    assert_eq!(clean(&base, &ours, &theirs), Some(expected));
}

/// A section, clause or item of the document that holds both sides' additions.
#[derive(Clone, Copy, Debug)]
struct Node {
    depth: usize,
    /// A bit each for the base, ours, theirs and the merge.
    versions: u8,
    cites: Option<usize>,
}

const EVERYWHERE: u8 = 0b1111;
/// Added by ours, added by theirs, deleted by ours and deleted by theirs.
const FATES: [u8; 4] = [0b1010, 0b1100, 0b0101, 0b0011];

/// Untouched text lies between any two changes, so only the numbers stand in the way of a clean merge.
fn outline(draws: &[(usize, usize, usize)]) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::new();
    let mut changed: Option<Node> = None;
    for &(depth, fate, _) in draws {
        let depth = match nodes.last() {
            None => 0,
            Some(last) if last.depth == 0 => 1,
            Some(last) => [0, 1, 1, 2, 2][depth].min(last.depth + 1),
        };
        let versions = match changed {
            Some(outer) if depth > outer.depth => outer.versions,
            Some(_) => EVERYWHERE,
            None => FATES.get(fate).copied().unwrap_or(EVERYWHERE),
        };
        let node = Node { depth, versions, cites: None };
        changed = changed.filter(|outer| depth > outer.depth).or((versions != EVERYWHERE).then_some(node));
        nodes.push(node);
    }
    for (index, &(.., cited)) in draws.iter().enumerate() {
        let own = nodes[index];
        let outlives = |target: &Node| target.versions & own.versions == own.versions;
        nodes[index].cites = (own.depth > 0 && nodes.get(cited).is_some_and(outlives)).then_some(cited);
    }
    nodes
}

fn written(nodes: &[Node], version: u8, style: usize) -> String {
    let present = || nodes.iter().enumerate().filter(|(_, node)| node.versions >> version & 1 == 1);
    let (mut counts, mut numbers) = ([0_u8; 3], vec![[0; 3]; nodes.len()]);
    for (id, node) in present() {
        counts[node.depth] += 1;
        counts[node.depth + 1..].fill(0);
        numbers[id] = counts;
    }
    let letter = |item: u8| format!("({})", char::from(b'a' + item - 1));
    let name = |id: usize| match numbers[id] {
        [section, 0, _] => format!("{section}"),
        [section, clause, 0] => format!("{section}.{clause}"),
        [section, clause, item] => format!("{section}.{clause}{}", letter(item)),
    };
    let block = |(id, node): (usize, &Node)| {
        let reference =
            node.cites.map(|target| format!(" under Section {} as agreed", name(target))).unwrap_or_default();
        match node.depth {
            0 => format!("{}{}. {}\n\n", ["## ", "", "Section "][style], name(id), words(id)),
            1 => format!("{} {}{reference}.\n\n", name(id), words(id)),
            _ => format!("{} {}{reference}.\n\n", letter(numbers[id][2]), words(id)),
        }
    };
    present().map(block).collect()
}

/// Without blank lines, a label that is out of sequence can pass for wrapped text. That must end in a conflict.
#[test]
fn both_sides_insert_delete_and_renumber() {
    const CASES: u32 = 400;
    let conflicts = Cell::new(0);
    let draws = prop::collection::vec((0..5_usize, 0..16_usize, 0..50_usize), 8..40);
    let outcome =
        TestRunner::new(seeded(CASES)).run(&(draws, 0..3_usize, any::<bool>()), |(draws, style, is_wrapped)| {
            let nodes = outline(&draws);
            let [base, ours, theirs, expected] =
                [0, 1, 2, 3].map(|version| written(&nodes, version, style)).map(|text| {
                    if is_wrapped { text.replace(" under ", "\nunder ").replace("\n\n", "\n") } else { text }
                });
            match clean(&base, &ours, &theirs) {
                Some(merged) => prop_assert_eq!(merged, expected, "\n{}---\n{}---\n{}", base, ours, theirs),
                None => conflicts.set(conflicts.get() + 1),
            }
            Ok(())
        });
    outcome.unwrap();
    assert!(conflicts.get() <= CASES / 20, "{} of {CASES} merges are conflicts", conflicts.get());
}

#[test]
fn a_list_that_each_side_put_under_another_clause_conflicts_and_keeps_its_count() {
    let version = |labels, clauses| {
        list(&format!("## Section 1,{labels},(i),(ii),(iii),## Section 2").replace(",,", ","), clauses)
    };
    let [base, ours, theirs] = [version("1.1", "habcdk"), version("1.1,1.2", "haxbcdk"), version("", "hbcdk")];
    assert_eq!(clean(&base, &ours, &theirs), None);
    let settled = |policy| merged(&base, &ours, &theirs, Unit::Word, policy).text;
    assert_eq!([settled(OnConflict::Ours), settled(OnConflict::Theirs)], [version("1.1", "hxbcdk"), theirs.clone()]);
}

#[test]
fn a_label_that_skips_a_level_follows_its_section() {
    let base = list("## 1.,1.1,## 2.,2.1", "abcd");
    let ours = list("## 1.,1.1,## 2.,2.1.1,2.1", "abcxd");
    let theirs = list("## 1.,## 2.,2.1,## 3.,3.1", "yabcd");
    assert_eq!(clean(&base, &ours, &theirs), Some(list("## 1.,## 2.,2.1,## 3.,3.1.1,3.1", "yabcxd")));
}

#[test]
fn a_number_that_nobody_typed_is_not_rewritten() {
    let citing = |text: String, act: &str| format!("{text}Fees are due as Section 2 {act} provides for such cases.\n");
    let labels = "Section 1.,Section 2.,Section 3.";
    let [base, ours] = ["ab", "xab"].map(|clauses| citing(list(labels, clauses), "of the Companies Act"));
    let theirs = citing(list(labels, "ab"), "in that Companies Act");
    assert_eq!(clean(&base, &ours, &theirs), Some(citing(list(labels, "xab"), "in that Companies Act")));
}
