//! The words that introduce a number: "Section", "§", "Absatz".

use crate::span::Slice;
use crate::text::simd::find_outside_words;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// What a word calls the thing that it numbers, from the largest to the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Term {
    Schedule,
    Annex,
    Exhibit,
    Part,
    Chapter,
    /// Also a rule: "Rule 5" is ours only where a label says "Rule".
    Division,
    Article,
    Section,
    Subsection,
    Paragraph,
    /// Counted by the reader: it has no label.
    Sentence,
    Item,
    Letter,
}

impl Term {
    pub(super) fn is_attachment(self) -> bool {
        self <= Self::Exhibit
    }

    /// It groups provisions, which are cited without it.
    pub(super) fn is_container(self) -> bool {
        self <= Self::Division
    }

    /// Its number means something only near the place that cites it.
    pub(super) fn is_local(self) -> bool {
        self >= Self::Subsection
    }
}

/// Singular forms, then plural ones.
const WORDS: [(Term, &str, &str); 13] = [
    (Term::Schedule, "schedule anlage", "schedules anlagen"),
    (Term::Annex, "annex appendix anhang annexe anexo الملحق ملحق", "annexes appendices anexos"),
    (Term::Exhibit, "exhibit attachment", "exhibits"),
    (Term::Part, "part title teil partie titre título titolo الباب", "parts"),
    (Term::Chapter, "chapter kapitel chapitre capítulo capo الفصل", "chapters chapitres"),
    (Term::Division, "rule abschnitt abschnitts abschnittes", "rules abschnitte abschnitten"),
    (
        Term::Article,
        "article art artikel artikels artículo articolo artigo المادة مادة للمادة",
        "articles arts artículos المواد المادتين",
    ),
    (
        Term::Section,
        "§ section sec clause subclause ziffer ziff sección cláusula البند بند للبند",
        "§§ sections secs clauses subclauses ziffern cláusulas البنود البندين",
    ),
    (Term::Subsection, "subsection absatz absatzes abs", "subsections absätze absätzen"),
    (
        Term::Paragraph,
        "paragraph para subparagraph paragraphe apartado الفقرة للفقرة",
        "paragraphs paras subparagraphs paragraphes apartados",
    ),
    (Term::Sentence, "sentence satz satzes halbsatz alinéa", "sätze sätzen alinéas"),
    (Term::Item, "item point step nummer nr", "items points steps nummern nrn"),
    (Term::Letter, "buchstabe buchst lit letra", "buchstaben"),
];

/// These may be followed by a full stop that ends no sentence.
const ABBREVIATIONS: &str = "art arts sec secs ziff abs para paras nr nrn buchst lit";
/// In bytes: no word of the table is longer.
const LONGEST: usize = 16;
/// Few enough to stay in the fastest cache, and enough that few other words get past.
const OPENING_BITS: u32 = 13;

#[derive(Clone, Copy)]
pub(super) struct Keyword {
    pub term: Term,
    pub plural: bool,
    pub abbreviated: bool,
}

struct Table {
    keywords: FxHashMap<&'static [u8], Keyword>,
    /// By the hash of three bytes: whether a keyword may start with them.
    openings: Vec<bool>,
}

impl Table {
    fn add_opening(&mut self, word: &str) {
        if let Some(start) = word.as_bytes().first_chunk() {
            self.openings[opening(start)] = true;
        }
    }
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table { keywords: FxHashMap::default(), openings: vec![false; 1 << OPENING_BITS] };
    for (term, singular, plural) in WORDS {
        for (words, plural) in [(singular, false), (plural, true)] {
            for word in words.split(' ') {
                let abbreviated = is_listed(ABBREVIATIONS, word);
                table.keywords.insert(word.as_bytes(), Keyword { term, plural, abbreviated });
                table.add_opening(&format!("{word}."));
            }
        }
    }
    table.add_opening("第");
    table
});

fn opening(&[first, second, third]: &[u8; 3]) -> usize {
    let caseless = u32::from_le_bytes([first, second, third, 0]) | 0x20_2020;
    (caseless.wrapping_mul(0x9e37_79b1) >> (32 - OPENING_BITS)) as usize
}

/// The first offset from `from` on where a keyword or 第 may start. It passes over most text without reading words.
pub(super) fn next_opening(text: &str, from: usize) -> Option<usize> {
    let openings = TABLE.openings.slice(..1 << OPENING_BITS);
    let bytes = text.as_bytes();
    let opens = |start: &[u8; 3]| openings[opening(start)] || start.starts_with("§".as_bytes());
    find_outside_words(bytes, from, |at| bytes.slice(at..).first_chunk().is_some_and(opens))
}

pub(super) fn keyword(word: &str) -> Option<Keyword> {
    // Arabic writes "and" and "by" as part of the next word.
    let word = word.trim_start_matches('و');
    let word = word.strip_prefix('ب').filter(|rest| rest.starts_with("ال")).unwrap_or(word);
    let mut buffer = [0; LONGEST];
    let lower = buffer.get_mut(..word.len())?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    TABLE.keywords.get(&*lower).copied()
}

pub(crate) fn is_keyword(word: &str) -> bool {
    keyword(word).is_some()
}

/// The term of the counter that ends 第三条.
pub(super) fn han_counter(counter: char) -> Option<Term> {
    Some(match counter {
        '编' | '編' => Term::Part,
        '章' => Term::Chapter,
        '节' | '節' => Term::Division,
        '条' | '條' => Term::Article,
        '款' => Term::Sentence,
        '项' | '項' => Term::Item,
        _ => return None,
    })
}

/// Whether `word` is one of the space-separated `words`, in either case.
pub(crate) fn is_listed(words: &str, word: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|listed| listed.eq_ignore_ascii_case(word.as_bytes()))
}
