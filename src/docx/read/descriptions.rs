//! Properties in a reviewer's words: `size: 11 pt`, `indent: left 36 pt`.
//!
//! A property that says what would hold anyway has no words, so a file reads the same whether a program spells it out
//! or not. One that is not known here is given as the file has it, so that none goes unseen.

use crate::docx::elements::is_on;
use crate::docx::xml::{Element, split_name};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::Slice;

/// Proofing, bookkeeping and fine points of line breaking, which programs rewrite as they save.
const UNSEEN: &str = "lang noProof webHidden specVanish oMath cs kern snapToGrid ligatures cntxtAlts widowControl kinsoku \
    wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN adjustRightInd suppressAutoHyphens suppressLineNumbers \
    textAlignment divId cnfStyle hideMark tblLayout tblCaption tblDescription tblStyleRowBandSize tblStyleColBandSize \
    docGrid formProt noEndnote printerSettings paperSrc collapsed";

/// What the reader shows in other ways.
const READ_ELSEWHERE: &str = "b i vanish strike dstrike rFonts rStyle pStyle tblStyle tblLook rPr sectPr numPr outlineLvl \
    headerReference footerReference footnotePr endnotePr gridSpan gridBefore gridAfter wBefore wAfter vMerge hMerge";

/// Attributes that repeat another, or change nothing on the page.
const UNSEEN_ATTRIBUTES: &str = "themeColor themeTint themeShade themeFill themeFillTint themeFillShade code orient \
    equalWidth leftChars rightChars startChars endChars firstLineChars hangingChars";

/// Values that hold where nothing is said.
const USUAL: &str = "0 false off none nil auto clear baseline lrTb nextPage";

/// Attributes in twentieths of a point.
const LENGTHS: &str =
    "left right top bottom start end firstLine hanging before after line pos w h header footer gutter";

#[rustfmt::skip]
const NAMES: [(&str, &str); 41] = [
    ("sz", "size"), ("szCs", "size"), ("color", "colour"), ("jc", "alignment"), ("ind", "indent"), ("u", "underline"),
    ("bCs", "bold"), ("iCs", "italic"), ("shd", "shading"), ("bdr", "border"), ("pBdr", "border"), ("tabs", "tab stops"),
    ("keepNext", "keep with next"), ("bidi", "right to left"), ("rtl", "right to left"), ("framePr", "frame"),
    ("em", "emphasis mark"), ("tcW", "width"), ("tblW", "width"), ("trHeight", "height"), ("tblInd", "indent"),
    ("tcBorders", "borders"), ("tblBorders", "borders"), ("tcMar", "margins"), ("tblCellMar", "cell margins"),
    ("vAlign", "vertical alignment"), ("tblHeader", "repeats on each page"), ("cantSplit", "kept on one page"),
    ("tblpPr", "position"), ("pgSz", "size"), ("pgMar", "margins"), ("pgBorders", "borders"), ("cols", "columns"),
    ("titlePg", "first has its own header"), ("pgNumType", "numbers"), ("lnNumType", "line numbers"),
    ("center", "centre"), ("both", "justified"), ("start", "left"), ("end", "right"), ("h", "height"),
];

fn is_among(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|known| known == word.as_bytes())
}

/// `firstLine` is "first line".
pub(super) fn plain(name: &str) -> String {
    if let Some(known) = NAMES.iter().find(|known| known.0 == name) {
        return known.1.into();
    }
    let mut words = String::new();
    for letter in name.chars() {
        words.extend((letter.is_ascii_uppercase() && !words.is_empty()).then_some(' '));
        words.push(letter.to_ascii_lowercase());
    }
    words
}

/// `owner` is empty for a run or a paragraph, and else a word and a space, such as "cell ".
pub(super) fn describe(owner: &str, property: &Element) -> Option<String> {
    let (name, value) = (property.local_name(), property.attr("w:val"));
    if is_among(UNSEEN, name) || is_among(READ_ELSEWHERE, name) {
        return None;
    }
    let words = match (name, value) {
        ("caps", _) => return is_on(property).then(|| "capitals: all".into()),
        ("smallCaps", _) => return is_on(property).then(|| "capitals: small".into()),
        ("spacing", Some(value)) => return Some(["letter spacing: ", &length(value, 1)?].concat()),
        ("w", Some(value)) => {
            let percent = value.trim_end_matches('%');
            return (percent != "100").then(|| ["letter width: ", percent, "%"].concat());
        }
        ("jc", Some("left" | "start")) | ("vAlign", Some("top")) | ("u", None) => return None,
        ("u", Some("single")) if colour(property.attr("w:color")).is_none() => return None,
        ("cols", _) if property.attr("w:num").is_none_or(|count| count == "1") => return None,
        ("pgNumType", _) if property.attr("w:fmt") == Some("decimal") && property.attributes.len() == 1 => return None,
        ("sz" | "szCs" | "position", Some(value)) => length(value, HALF_POINT)?,
        ("trHeight", Some(value)) => length(value, 1)?,
        ("color", _) => colour(value).filter(|colour| colour != "#000000")?,
        ("shd", _) => fill(property)?,
        (_, None | Some("1" | "true" | "on")) if property.attributes.len() == usize::from(value.is_some()) => {
            let is_switch = !is_among("ind spacing tabs pgNumType", name) && !name.contains("Bdr");
            let is_list = name.ends_with("Borders") || name.ends_with("Mar") || !property.children.is_empty();
            if is_switch && !is_list { "yes".into() } else { details(property) }
        }
        _ => details(property),
    };
    (!words.is_empty()).then(|| [owner, &plain(name), ": ", &words].concat())
}

/// Its attributes and children in an order of their own, since the file's means nothing.
fn details(property: &Element) -> String {
    // A border of no kind has no width or colour either. The tab stop after a number only repeats its indent.
    if matches!(property.attr("w:val"), Some("nil" | "none" | "clear" | "num")) {
        return String::new();
    }
    let mut parts = Vec::new();
    for attribute in &property.attributes {
        parts.push_all(detail(property, split_name(&attribute.name).1, &attribute.value));
    }
    for child in property.elements() {
        let name = if child.is("w:tab") { String::new() } else { plain(child.local_name()) + " " };
        parts.push_all(Some(details(child)).filter(|inner| !inner.is_empty()).map(|inner| format!("{name}({inner})")));
    }
    let mut parts: Vec<_> = parts.iter().map(String::as_str).gather();
    parts.order_by(|&part| part);
    parts.join(", ")
}

fn detail(property: &Element, name: &str, value: &str) -> Option<String> {
    /// Line spacing is in 240ths of a line, and a share of the width in 50ths of a percent.
    const LINE: i64 = 240;
    const PERCENT: i64 = 50;
    if is_among(USUAL, value) || is_among(UNSEEN_ATTRIBUTES, name) {
        return None;
    }
    let is_in_lines = property.attr("w:lineRule").is_none_or(|rule| rule == "auto");
    Some(match (name, property.attr("w:type")) {
        ("type", _) | ("w", Some("auto" | "nil")) => return None,
        ("val", _) => plain(value),
        ("w", Some("pct")) if value.ends_with('%') => value.into(),
        ("w", Some("pct")) => decimal(twips(value, 1)? * 100 / PERCENT) + "%",
        ("w", Some(_)) | ("pos", _) => length(value, 1)?,
        ("w", None) => ["width ", &length(value, 1)?].concat(),
        ("line", _) if is_in_lines => decimal(twips(value, 1).filter(|&line| line != LINE)? * 100 / LINE) + " lines",
        ("color", _) => colour(Some(value)).filter(|colour| colour != "#000000")?,
        ("sz", _) => decimal(twips(value, 1)? * 100 / 8) + " pt",
        _ if is_among(LENGTHS, name) => [&plain(name), " ", &length(value, 1)?].concat(),
        _ if is_among("1 true on", value) && name != "num" => plain(name),
        _ => [&plain(name), " ", &plain(value)].concat(),
    })
}

/// In twentieths of a point.
pub(super) const HALF_POINT: i64 = 10;

/// A length in twentieths of a point. `unit` is how many of them a bare number counts.
pub(super) fn twips(value: &str, unit: i64) -> Option<i64> {
    let number = value.trim_end_matches(char::is_alphabetic);
    let per_hundred = match value.slice(number.len()..) {
        "pt" => 2000,
        "pc" | "pi" => 24_000,
        "in" => 144_000,
        "cm" => 56_693,
        "mm" => 5669,
        _ => unit * 100,
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let hundredths: i32 = [whole, [fraction, "00"].concat().get(..2)?].concat().parse().ok()?;
    Some(i64::from(hundredths) * per_hundred / 10_000)
}

/// None for no length at all. Programs that count in millimetres shift a length by a hair, so a long one is rounded.
pub(super) fn length(value: &str, unit: i64) -> Option<String> {
    let Some(exact) = twips(value, unit) else { return Some(value.into()) };
    let rounded = (exact + HALF_POINT / 2).div_euclid(HALF_POINT) * HALF_POINT;
    (exact != 0).then(|| decimal(5 * if exact.abs() > 5 * HALF_POINT { rounded } else { exact }) + " pt")
}

fn decimal(hundredths: i64) -> String {
    let (sign, size) = (if hundredths < 0 { "-" } else { "" }, hundredths.unsigned_abs());
    format!("{sign}{}.{:02}", size / 100, size % 100).trim_end_matches('0').trim_end_matches('.').into()
}

/// As `#C00000`. None for the automatic colour.
pub(super) fn colour(value: Option<&str>) -> Option<String> {
    value.filter(|&value| value != "auto").map(|value| ["#", &value.to_ascii_uppercase()].concat())
}

/// The colour of a `w:shd`, with its pattern if it has one. None if it leaves the page as it is.
pub(super) fn fill(shading: &Element) -> Option<String> {
    let [back, fore] = ["w:fill", "w:color"].map(|name| colour(shading.attr(name)));
    match shading.attr("w:val").unwrap_or("clear") {
        "nil" => None,
        "clear" => back,
        "solid" => fore.or_else(|| Some("#000000".into())),
        pattern => Some([pattern, " ", &fore.unwrap_or_default(), &back.unwrap_or_default()].concat().trim().into()),
    }
}
