use crate::laws;
use crate::strategies::seeded;
use anchorline::BlockKind::{Code, Heading, Item, Markup, Note, Paragraph, Row};
use anchorline::{
    BlockKind, CompareOptions, Doc, ErrorCode, Format, MarkKind, MatchKind, ParseFormat, ParseOptions, compare, decode,
    parse, parse_bytes, parse_pair,
};
use proptest::prelude::*;
use proptest::sample::select;

const CONTRACT: &str = include_str!("../fixtures/contract/v1.md");

fn read_as(text: &str, format: ParseFormat) -> Doc {
    let mut options = ParseOptions::default();
    options.format = format;
    parse(text, &options).unwrap()
}

fn read(text: &str) -> Doc {
    read_as(text, ParseFormat::Auto)
}

/// Each block as `label|body`, with single spaces.
fn shown(doc: &Doc) -> Vec<String> {
    let words = |body: &str| body.split_whitespace().collect::<Vec<_>>().join(" ");
    let blocks = doc.blocks.iter();
    blocks.map(|block| format!("{}|{}", block.label.as_deref().unwrap_or(""), words(&doc.text[block.body()]))).collect()
}

fn kinds(doc: &Doc) -> Vec<BlockKind> {
    doc.blocks.iter().map(|block| block.kind).collect()
}

fn levels(text: &str) -> Vec<usize> {
    read(text).blocks.iter().map(|block| block.level).collect()
}

fn wrapped(paragraph: &str, width: usize, first: &str, rest: &str) -> String {
    let mut lines = vec![first.to_string()];
    for word in paragraph.split(' ') {
        let line = lines.last_mut().unwrap();
        if line.trim().is_empty() {
            line.push_str(word);
        } else if line.chars().count() + 1 + word.chars().count() <= width {
            line.extend([" ", word]);
        } else {
            lines.push(format!("{rest}{word}"));
        }
    }
    lines.join("\n")
}

#[test]
fn labels_are_given_as_written() {
    #[rustfmt::skip]
    let cases = [
        ("7. Fees are due.", "7.|Fees are due."), ("7.2.1 Fees", "7.2.1|Fees"), ("(a) fees", "(a)|fees"),
        ("(iv) fees", "(iv)|fees"), ("A. Fees", "A.|Fees"), ("b) fees", "b)|fees"), ("Section 7 Fees", "Section 7|Fees"),
        ("ARTICLE IV", "ARTICLE IV|"), ("§ 5 Gebühren", "§ 5|Gebühren"), ("Art. 5a Gebühren", "Art. 5a|Gebühren"),
        ("第三条 费用", "第三条|费用"), ("（一）费用", "（一）|费用"), ("一、费用", "一、|费用"), ("المادة ٥ الرسوم", "المادة ٥|الرسوم"),
        ("## 3. Services", "3.|Services"), ("### § 1", "§ 1|"), ("## Article 2: Circles", "Article 2|Circles"),
        ("**3.1** Fees", "3.1|Fees"), ("- **(a)** fees", "(a)|fees"), ("7\\. Fees", "7.|Fees"), ("1. ## Fees", "1.|Fees"),
        ("# <a name=\"f\"></a>5.2. Fees", "5.2.|Fees"), ("3.1\u{a0}Fees", "3.1|Fees"), ("3.1\tFees", "3.1|Fees"),
        ("> (a) fees", "(a)|fees"), ("### A.1 Terms", "A.1|Terms"),
    ];
    for (text, block) in cases {
        assert_eq!(shown(&read(text)), [block]);
    }
}

#[test]
fn numbers_in_a_sentence_are_not_labels() {
    #[rustfmt::skip]
    let texts = [
        "2024 was a good year.", "2024. It was.", "1.5 million people came.", "Section 7 applies to fees.", "e.g. this",
        "J. Smith signed.", "§ 2 des Gesetzes gilt.", "§ 2 Abs. 1 gilt.", "7. September 2007 war es.", "1.000 Euro",
        "30 Days is the limit.", "第三条规定的费用。", "I am here.",
    ];
    for text in texts {
        assert_eq!(shown(&read(text)), [format!("|{text}")]);
    }
}

#[test]
fn a_wrapped_line_that_starts_like_an_item_runs_on() {
    let lines = [
        ("2.4 The parties agree that the price given in clause", "3.1 is to be reviewed once in every year."),
        ("6. Dieses Gesetz gilt in seiner letzten Fassung vom", "7. September 2007 für alle Notare."),
        ("(b) the Supplier keeps all of the records named in", "(a) above for six years."),
        ("It ends when the last of the orders is delivered.", "Section 7 applies even after that."),
        ("Der Notar prüft die Voraussetzungen, soweit nicht", "§ 2 des Gesetzes gilt."),
        ("The Supplier keeps the records of all of its work", "- and of its staff - for six years."),
        ("The Customer may (a) use the software at home and", "(b) copy it for its own use."),
        ("Es gilt die Richtlinie des Rates (ABl. L 311, S.", "1) in der letzten Fassung."),
    ];
    for (above, below) in lines {
        let text = format!(
            "This opening paragraph is here to show the width\nthat the text is wrapped at.\n\n{above}\n{below}"
        );
        for format in [ParseFormat::Text, ParseFormat::Markdown] {
            assert_eq!(read_as(&text, format).blocks.len(), 2, "{text}");
        }
    }
}

#[test]
fn short_texts_may_be_wrapped_anywhere() {
    for text in [
        "one two\nthree four",
        "This deed is made between the\nSupplier and the Customer.",
        "See clause\n3.1 for more.",
    ] {
        assert_eq!(read(text).blocks.len(), 1, "{text}");
    }
    assert_eq!(shown(&read("It is due.\nIt is paid.")), ["|It is due.", "|It is paid."]);
}

const LONG: &str = "The Supplier shall perform the Services with the skill and care expected of an experienced \
    provider of similar work, and in time to meet every milestone that is named in the statement of work.";

#[test]
fn the_layout_sets_lower_case_blocks_apart() {
    #[rustfmt::skip]
    let blocks = [
        LONG, LONG, "Package Managers", "npm is used for every build.", LONG, "Neither party may:", "harass the staff,",
        "copy the software, or", "resell it.", LONG, LONG, LONG,
    ];
    let expected = blocks.map(|block| format!("|{block}"));
    assert_eq!(shown(&read(&blocks.join("\n"))), expected);
    for width in 60..=90 {
        for (first, rest) in [("    ", ""), ("", "    ")] {
            let text = blocks.map(|block| wrapped(block, width, first, rest)).join("\n");
            assert_eq!(shown(&read(&text)), expected, "{text}");
        }
    }
    let flush = [LONG, LONG, "Package Managers", "npm is used.", LONG].map(|block| wrapped(block, 50, "", ""));
    assert!(shown(&read(&flush.join("\n"))).contains(&"|npm is used.".into()));
}

#[test]
fn a_wrapped_paragraph_among_whole_lines_is_one_block() {
    for width in 50..=100 {
        let text = format!("{}{}", format!("{LONG}\n").repeat(8), wrapped(LONG, width, "", ""));
        assert_eq!(read(&text).blocks.len(), 9, "{width}");
    }
}

#[test]
fn a_label_in_sequence_may_come_before_lower_case() {
    let labels = |text: &str| {
        read(text).blocks.into_iter().map(|block| block.label.unwrap_or("-".into())).collect::<Vec<_>>().join(" ")
    };
    for (text, expected) in [
        ("3.1 Tools are free.\n3.2 npm is one.\n3.3 So is Git.", "3.1 3.2 3.3"),
        ("## 3. Tools\n\n3.1 npm is one.", "3. 3.1"),
        ("1.1 npm is one.\n\n1.2 So is Git.", "1.1 1.2"),
        ("(1) Es gilt das Recht\n(2) eines Landes.\n(3) Es endet.", "(1) (2) (3)"),
        ("第二条 指针。\n第三条 box 是指针。\n第四条 其他。", "第二条 第三条 第四条"),
        ("## 3. Tools\n\n1.5 million use them.\n\n2024 was good.", "3. - -"),
        ("Section 6 Fees\n\nSection 7 applies to them.\n\nSection 7 Tax", "Section 6 - Section 7"),
        ("3. The price in\n3.1 is to be reviewed.", "3."),
    ] {
        assert_eq!(labels(text), expected, "{text}");
    }
}

#[test]
fn a_cited_statute_is_not_a_label() {
    for line in [":   Art. 3 G v. 5.12.2012 I 2449", ":   Artikel 2 Gesetz über Wasser", "Art. 3 G v. 5.12.2012 I 2449"]
    {
        let doc = read(&format!("# WHG\n\nZuletzt geändert durch\n{line}"));
        assert!(doc.blocks.iter().all(|block| block.label.is_none()), "{line}");
    }
}

#[test]
fn labelled_lines_in_one_markdown_paragraph_are_blocks() {
    let doc = read("# T\n\n2.1 It shall:\na. pay\nb. report; and\n(c) stop.\n\n        2.2 This is not code.\n");
    assert_eq!(shown(&doc), ["|T", "2.1|It shall:", "a.|pay", "b.|report; and", "(c)|stop.", "2.2|This is not code."]);
    assert!(!kinds(&doc).contains(&Code));
}

#[test]
fn the_contract_has_the_same_blocks_in_every_layout() {
    let prose = CONTRACT.split("\n\n").map(str::trim).filter(|block| !block.starts_with('|'));
    let markdown: Vec<_> = prose.collect();
    let plain: Vec<_> = markdown.iter().map(|block| block.trim_start_matches(['#', ' '])).collect();
    for paragraphs in [markdown, plain] {
        let expected = read(&paragraphs.join("\n\n"));
        assert_eq!(expected.blocks.len(), paragraphs.len());
        assert_eq!(kinds(&expected).iter().filter(|&&kind| kind == Heading).count(), 21);
        let check = |text: String| {
            let doc = read(&text);
            let difference = shown(&doc).into_iter().zip(shown(&expected)).find(|(got, wanted)| got != wanted);
            assert_eq!(difference, None, "{}", &text[..300]);
            assert_eq!(kinds(&doc), kinds(&expected));
        };
        check(paragraphs.join("\n"));
        for width in 36..=120 {
            for (first, rest, gap) in [("", "", "\n\n"), ("", "    ", "\n"), ("    ", "", "\n"), ("", "  ", "\n\n")] {
                let wrap = |block: &&str| {
                    if block.starts_with('#') { block.to_string() } else { wrapped(block, width, first, rest) }
                };
                check(paragraphs.iter().map(wrap).collect::<Vec<_>>().join(gap));
            }
        }
    }
}

#[test]
fn wrapped_chinese_has_the_same_blocks() {
    let articles = [
        "第一条 为了明确双方在服务期间的权利和义务，经过平等协商，订立本合同，双方应当共同遵守。",
        "第二条 乙方应当按照第三条规定的期限完成工作，并且在每月五日以前向甲方提交上月的书面报告。",
        "第三条 甲方应当在收到发票以后三十日内付款，逾期付款的，依照第一条确定的原则另行协商处理。",
    ];
    for width in 12..40 {
        let wrap = |article: &str| {
            article.chars().collect::<Vec<_>>().chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n")
        };
        let labels: Vec<_> = read(&articles.map(wrap).join("\n")).blocks.into_iter().map(|block| block.label).collect();
        assert_eq!(labels, ["第一条", "第二条", "第三条"].map(|label| Some(label.into())), "{width}");
    }
}

#[test]
fn line_ends_and_margins_change_no_block() {
    let expected = shown(&read(CONTRACT));
    for end in ["\r\n", "\r", "  \n", "\t\r\n"] {
        let text = format!("\u{feff}{}", CONTRACT.replace('\n', end));
        let doc = read(&text);
        assert_eq!((shown(&doc), doc.text), (expected.clone(), text));
    }
}

#[test]
fn levels_follow_the_outline() {
    assert_eq!(
        levels("## 6. A\n\n6.1 B:\n\n(a) c;\n\n(i) d;\n\n(ii) e;\n\n(b) f.\n\n6.2 G.\n\n#### H"),
        [1, 2, 3, 4, 4, 3, 2, 3]
    );
    assert_eq!(levels("(g) a;\n(h) b;\n(i) c;\n(j) d."), [0; 4]);
    assert_eq!(levels("1. A.\n    1. B.\n    2. C.\n2. D.\n- e\n  - f"), [0, 1, 1, 0, 1, 2]);
    assert_eq!(levels("ARTICLE I\nSection 1.01 A.\n(a) b.\nSection 1.02 C.\nARTICLE II"), [0, 1, 2, 1, 0]);
}

#[test]
fn markdown_has_its_kinds_of_block() {
    let doc = read(concat!(
        "---\ntitle: T\n\n---\nTitle\n=====\n\n```rust\n1. a\n\n# b\n```\n\n    let x = 1;\n\n***\n<div>\nText.\n</div>\n\n",
        "<!-- a\n\nb -->\n- one\n\n[a]: https://example.com\n[^1]: A note.\n\n<ul><li>One</li><li>Two</li></ul>",
    ));
    #[rustfmt::skip]
    assert_eq!(kinds(&doc), [
        Markup, Heading, Code, Code, Markup, Markup, Paragraph, Markup, Markup, Item, Markup, Note, Markup, Paragraph, Paragraph,
    ]);
}

#[test]
fn tables_are_rows_of_cells() {
    let doc = read("Rates:\nA | B\n--|--\n1 \\| 2 | 3\n\n| x || z |\n");
    assert_eq!(kinds(&doc), [Paragraph, Row, Markup, Row, Row]);
    let row = |index: usize| {
        let block = &doc.blocks[index];
        (block.cells.iter().map(|&cell| &doc.text[cell]).collect::<Vec<_>>(), block.table)
    };
    assert_eq!([row(3), row(4)], [(vec!["1 \\| 2", "3"], Some(0)), (vec!["x", "", "z"], Some(1))]);
}

#[test]
fn marks_leave_out_delimiters_and_labels() {
    let doc = read("**1.1 Fees.** Pay *all\nof* `it` [here][a].\n\n[a]: /pay\n");
    let marks: Vec<_> = doc.marks.iter().map(|mark| (mark.kind, &doc.text[mark.span], mark.value.as_deref())).collect();
    #[rustfmt::skip]
    assert_eq!(marks, [
        (MarkKind::Bold, "Fees.", None), (MarkKind::Italic, "all\nof", None), (MarkKind::Code, "it", None),
        (MarkKind::Link, "here", Some("/pay")),
    ]);
}

#[test]
fn markup_is_not_words() {
    let pairs = [
        ("Pay the fee now.", "Pay ***the*** `fee` _now_\\."),
        ("> Pay the fee  \n> now.", "> Pay the\n> fee\\\n> now."),
        ("## Fees", "## Fees ##"),
        ("## Fees", "Fees\n----"),
        ("1.1 Fees are due.", "**1.1 Fees** are due."),
        ("# T\n\n1.1 Fees are due.", "# T\n\n<b>1.1 Fees</b> are due."),
        ("```\nlet a;\n```", "~~~\nlet a;\n~~~"),
        ("Payment is due.", "Pay\u{ad}ment is due."),
    ];
    for (old_text, new_text) in pairs {
        let (old, new) = parse_pair(old_text, new_text, &ParseOptions::default()).unwrap();
        let matches = compare(&old, &new, &CompareOptions::default()).unwrap().matches;
        assert!(matches.iter().all(|found| found.kind == MatchKind::Unchanged), "{new_text}: {matches:?}");
    }
}

#[test]
fn one_bold_word_changes_no_block() {
    let (old, new) =
        parse_pair("Fees\nPay now.\nOr later.", "Fees\nPay **now**.\nOr later.", &ParseOptions::default()).unwrap();
    assert_eq!((old.format, new.format), (Format::Markdown, Format::Markdown));
    assert_eq!([kinds(&old), kinds(&new)], [[Heading, Paragraph, Paragraph]; 2]);
    assert_eq!(read("2 * 3 * 4 and snake_case_name, signed ______").format, Format::Text);
}

#[test]
fn bytes_are_decoded() {
    let text = "§ 5 “Fee” €3 费用\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{text}");
    for bytes in
        [text.into(), marked.clone().into(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]
    {
        assert_eq!(decode(&bytes).unwrap(), (text.into(), None));
    }
    for bytes in [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)] {
        let (decoded, warning) = decode(&bytes).unwrap();
        assert!(decoded == text && warning.unwrap().contains("UTF-16"));
    }
    let doc = parse_bytes(b"\x93Caf\xe9\x94 \x803", &ParseOptions::default()).unwrap();
    assert!(doc.text == "“Café” €3" && doc.warnings[0].contains("Windows-1252"));
}

#[test]
fn binary_input_is_refused_by_name() {
    let noise: Vec<u8> = (0..4000_u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    #[rustfmt::skip]
    let files: [(&[u8], &str); 7] = [
        (b"%PDF-1.7", "PDF"), (b"PK\x03\x04", ".docx"), (b"\xd0\xcf\x11\xe0", ".doc)"), (b"{\\rtf1", "RTF"),
        (b"\x89PNG\r\n", "picture"), (b"\x7fELF\x02\x01\x01\0\0\0\0\0", "binary"), (&noise, "binary"),
    ];
    for (bytes, name) in files {
        let error = decode(bytes).unwrap_err();
        assert!(error.code() == ErrorCode::UnsupportedFormat && error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_stray_nul_does_not_make_utf16() {
    for line in
        [&b"The fee is due on Monday.\n"[..], b"Caf\xe9 fees are due today.\n", "费用应当按月支付。\n".as_bytes()]
    {
        for end in [&b".\0"[..], b"..\0", b".\0\n", b"..\0\n"] {
            assert!(decode(&[&line.repeat(4), end].concat()).unwrap_err().to_string().contains("NUL"));
        }
    }
}

#[test]
fn deep_nesting_is_read_without_recursion() {
    for opening in ["> ", "- ", "[", "*a ", "<a>"] {
        assert_eq!(read_as(&(opening.repeat(100_000) + "x"), ParseFormat::Markdown).blocks.len(), 1);
    }
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n", "\n\n", "\r\n", "\r", " ", "    ", "\t", "\u{a0}", "\u{3000}", "\u{2028}", "\u{b}", "\0", "# ", "#", "> ", ">", "- ",
    "* ", "•", "1. ", "2.1 ", "(a) ", "(b)", "(i) ", "1)", "7\\.", "§ 5", "Section 7", "第三条", "（一）", "٣", "```", "~~~", "---",
    "===", "|", "|-|", "\\", "*", "**", "_", "`", "[", "]", "](x)", "![", "[a]: b", "[a]", "[]", "[^1]:", "<", "<p>", "</p>", "<b>",
    "</b>", "<a name=x></a>", "<!--", "-->", "<pre>", "<http://a.b>", "&amp;", "Fees", "é", "费用。", "\u{ad}", ": ", ".",
    "the supplier shall keep all of the records",
    "::\n\n  ", ".. a::", "..", "^^^^", "== a", "----", "|===", "=== ===", "\\section{", "\\item", "\\begin{verbatim}", "%", "a = 1", "Id\t", "5",
];

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn blocks_hold_every_character_once(pieces in prop::collection::vec(select(PIECES), 0..40)) {
        let text = pieces.concat();
        let docs = [ParseFormat::Auto, ParseFormat::Text, ParseFormat::Markdown].map(|format| read_as(&text, format));
        docs.iter().for_each(laws::blocks_hold_every_character_once);
        // Comparing checks every offset, and cuts the markup out of both formats.
        prop_assert!(compare(&docs[1], &docs[2], &CompareOptions::default()).is_ok());
    }
}
