//! The scanner against pulldown-cmark, which is too large to ship.

use super::*;
use crate::document::{Mark, ParseFormat, ParseOptions, divider_cells, parse};
use crate::random::Random;
use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd};

const DEFINITIONS: [&str; 7] =
    ["[a]: /1", "[A]: /2", "[b  ß]: <3 &amp;> 'title'", "[*]: \\(4 (t)", "[b]: /5 \"", "[é]:", "[\\]]: <>"];

/// Makes pulldown-cmark take any text for a paragraph.
const LEAD: &str = "x ";

fn expected(text: &str) -> Inline {
    let source = format!("{LEAD}{}\n\n{}", text.replace(['\r', '\n'], " "), DEFINITIONS.join("\n\n"));
    let mut inline = Inline::default();
    let mut links = Vec::new();
    let mut reached = 0;
    let events = Parser::new(&source).into_offset_iter();
    for (event, range) in events.take_while(|(event, _)| *event != Event::End(TagEnd::Paragraph)) {
        let mut span = Span::new(range.start.saturating_sub(LEAD.len()), range.end.saturating_sub(LEAD.len()));
        let inside = |by: usize| Span::new(span.start + by, span.end - by);
        let mut pair = |by: usize, kind| {
            let (opening, closing) = (Span::new(span.start, span.start + by), Span::new(span.end - by, span.end));
            inline.pairs.push(Pair { opening, closing, kind });
        };
        let mut mark = |span, kind, value| inline.marks.push(Mark { span, kind, value });
        match event {
            Event::Start(Tag::Emphasis) => {
                mark(inside(1), MarkKind::Italic, None);
                pair(1, PairKind::Emphasis);
            }
            Event::Start(Tag::Strong) => {
                mark(inside(2), MarkKind::Bold, None);
                pair(2, PairKind::Emphasis);
            }
            Event::Code(_) => {
                let ticks = text[span].bytes().take_while(|&byte| byte == b'`').count();
                let words = crate::text::trimmed(text, inside(ticks));
                mark(if words.is_empty() { inside(ticks) } else { words }, MarkKind::Code, None);
                pair(ticks, PairKind::Code);
            }
            Event::Start(Tag::Link { dest_url, link_type, .. } | Tag::Image { dest_url, link_type, .. }) => {
                let (kind, opening) =
                    if text[span].starts_with('!') { (MarkKind::Picture, 2) } else { (MarkKind::Link, 1) };
                reached = span.start + opening;
                mark(Span::at(reached), kind, Some(dest_url.into_string()));
                links.push((inline.marks.len() - 1, link_type));
                continue;
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                let (index, link_type) = links.pop().unwrap();
                let words = &mut inline.marks[index].span;
                words.end = reached;
                span.end += if link_type == LinkType::Collapsed { "[]".len() } else { 0 };
                let (opening, closing) = (Span::new(span.start, words.start), Span::new(words.end, span.end));
                inline.pairs.push(Pair { opening, closing, kind: PairKind::Link });
            }
            Event::InlineHtml(_) => inline.tags.push(span),
            _ => {}
        }
        reached = span.end;
    }
    inline
}

fn scan(text: &str) -> Inline {
    let mut definitions = Definitions::new(0);
    DEFINITIONS.iter().for_each(|line| definitions.add(line));
    Scanner::new(text, References::Defined(&mut definitions)).scan()
}

fn assert_agrees(text: &str) {
    let (mut found, mut expected) = (scan(text), expected(text));
    found.pairs.order_by(|pair| pair.opening);
    expected.pairs.order_by(|pair| pair.opening);
    assert_eq!((found.marks, found.pairs, found.tags), (expected.marks, expected.pairs, expected.tags), "{text:?}");
}

#[test]
fn random_markup_reads_as_pulldown_cmark_reads_it() {
    let themes = [
        "*|**|***|_|__|a|b| |.|“|é|\u{a0}|\\|\n|`",
        "[|]|![|](|)|(|[]|[a]|[B SS]|[b]|[é]|a|*|**|_| |\n|`|``|\\|<|>|\"|'|!",
        "[a](|[a](<|>)|)|)|(| |\t|\"|'|\\|&|amp;|&#|x|65|0|;|&eacute;|é|\r\n",
        "<a|<a |</a|<|>|>|/| |\t|\n|b|=|\"|'|-|:|_|*|`|[|](c)|<!--|-->|<?|?>|<!|<![CDATA[c]]>",
        "<|<ab:|<a@|>|>|a|b.c|.|-|@|:|+| |\\|*|`|[|](c)|é",
    ];
    let mut random = Random::new(8);
    for theme in themes {
        let pieces: Vec<_> = theme.split('|').collect();
        let texts = (0..5000).map(|_| random.text(&pieces, 16));
        // pulldown-cmark overlooks the backslash in `[words]\[label]`.
        texts.filter(|text| !text.contains("]\\[")).for_each(|text| assert_agrees(text.trim()));
    }
}

#[test]
fn punctuation_is_what_pulldown_cmark_takes_it_for() {
    // The later planes have only Han characters, tags and private use.
    ('\u{80}'..'\u{20000}').for_each(|character| {
        let is_emphasis = Parser::new(&format!("_a_{character}")).any(|event| event == Event::Start(Tag::Emphasis));
        assert_eq!(punctuation::is_punctuation(character) || character.is_whitespace(), is_emphasis, "{character:?}");
    });
}

#[test]
fn a_rare_entity_in_an_address_stays_as_written() {
    assert_eq!(scan("[a](&yuml;&nbsp;&hearts;)").marks[0].value.as_deref(), Some("ÿ\u{a0}&hearts;"));
}

#[test]
fn one_long_address_cannot_be_copied_without_end() {
    let mut definitions = Definitions::new(0);
    definitions.add(&format!("[a]: {}", "x".repeat(10_000)));
    assert_eq!(Scanner::new(&"[a] ".repeat(1000), References::Defined(&mut definitions)).scan().marks.len(), 10);
}

#[test]
fn a_block_gives_its_pairs_of_delimiters_and_a_divider_its_cells() {
    let text = "**1. Fees** are ***due*** `` a ``, [so] [b][id] ![c](d) <B><b>e</b><br/></b> <i> 2 * 3\n\n\
                | *a | b* [id] |\n|:--|---|\n\n[id]: /x\n\n```\n*a*\n```";
    let doc = parse(text, &ParseOptions::default()).unwrap();
    let written = |doc: &Doc, index: usize| {
        let pairs = pairs(doc, &doc.blocks[index]);
        pairs
            .iter()
            .map(|pair| format!("{}…{}", &text[pair.opening], &text[pair.closing]))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(written(&doc, 0), "**…** *…* **…** ``…`` […][id] ![…](d) <B>…</b> <b>…</b>");
    assert_eq!(written(&doc, 1), "[…]");
    assert_eq!(written(&doc, 4), "");
    assert_eq!(written(&parse(text, &ParseOptions { format: ParseFormat::Text }).unwrap(), 0), "");

    let cells = |index| divider_cells(&doc, index).map(|cells| cells.iter().map(|&cell| &text[cell]).collect());
    assert_eq!([0, 1, 2, 3, 9].map(cells), [None, None, Some(vec![":--", "---"]), None, None]);
}
