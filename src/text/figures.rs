//! What counts as one figure, however it is written: `1 250 000`, `2031-04-15`, `.5`, `-500`, `>5`, `三百五十`.

use super::is_han;
use crate::span::Span;

/// In bytes, on either side of a character. A longer run of digits is data, and is cut here to bound the work.
const REACH: usize = 64;
/// Between two numerals, these never part them.
const JOINERS: &[char] = &['.', ',', ':', '/', '-', '\'', '’', '٫', '٬', '点'];
/// These part the groups of `1 250 000`.
const GROUP_SPACES: &[char] = &[' ', '\u{a0}', '\u{2009}', '\u{202f}'];
const SIGNS: &[char] = &['-', '+', '−', '±'];
const BOUNDS: &[char] = &['<', '>', '=', '≤', '≥', '~', '≈'];

/// The figure that holds the character starting at byte `at`.
pub(crate) fn figure_at(text: &str, at: usize) -> Option<Span> {
    let rest = text.get(at..)?;
    let first = rest.chars().next().filter(|&first| !first.is_ascii_alphabetic() && is_of_figure(first))?;
    // Whatever else a figure holds comes before a numeral: the furthest is the first of `>=-.5`.
    let (ahead, _) =
        rest.char_indices().take(5).take_while(|&(_, next)| is_of_figure(next)).find(|&(_, next)| is_numeral(next))?;
    let (mut start, mut end) = (at + ahead, at + ahead);
    while let Some(last) = text[..start].chars().next_back().filter(|_| start + REACH > at) {
        if !is_numeral(last) && !joins(text, start - last.len_utf8(), last) {
            break;
        }
        start -= last.len_utf8();
    }
    while let Some(next) = text[end..].chars().next().filter(|_| end < at + REACH) {
        if !is_numeral(next) && !joins(text, end, next) {
            break;
        }
        end += next.len_utf8();
    }
    let start = with_lead(&text[..start]);
    (start <= at && at + first.len_utf8() <= end).then_some(Span::new(start, end))
}

fn is_numeral(character: char) -> bool {
    if character < '〇' {
        character.is_numeric()
    } else {
        is_han_numeral(character) || (!is_han(character) && character.is_numeric())
    }
}

/// The everyday ones, and those for sums of money, simplified and traditional.
#[rustfmt::skip]
const fn is_han_numeral(character: char) -> bool {
    matches!(
        character,
        '〇' | '零' | '一' | '二' | '两' | '兩' | '三' | '四' | '五' | '六' | '七' | '八' | '九' | '十' | '百' | '千' | '万' | '萬' | '亿' | '億'
            | '壹' | '贰' | '貳' | '叁' | '叄' | '參' | '肆' | '伍' | '陆' | '陸' | '柒' | '捌' | '玖' | '拾' | '佰' | '仟'
    )
}

fn is_of_figure(character: char) -> bool {
    let is_mark = || [JOINERS, GROUP_SPACES, SIGNS, BOUNDS].iter().any(|marks| marks.contains(&character));
    is_numeral(character) || ((character < '〇' || character == '点') && is_mark())
}

/// Whether `mark`, which starts at `at`, has parts of one figure on both sides.
fn joins(text: &str, at: usize, mark: char) -> bool {
    let (before, after) = (&text[..at], &text[at + mark.len_utf8()..]);
    if !GROUP_SPACES.contains(&mark) {
        return JOINERS.contains(&mark) && before.ends_with(is_numeral) && after.starts_with(is_numeral);
    }
    let group = before.bytes().rev().take(4).take_while(u8::is_ascii_digit).count();
    // "In 2031 250 members" and "clause 4.2 250 members" have two figures each.
    (1..=3).contains(&group)
        && !before[..at - group].ends_with(|last: char| last.is_ascii_alphabetic() || ".,:/".contains(last))
        && after.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
}

/// Where a figure starts whose first numeral follows `before`. The marks in `A-5`, `No.5` and `<td>5` are not its own.
fn with_lead(mut before: &str) -> usize {
    let is_free = |rest: &&str| !rest.ends_with(|last: char| last.is_ascii_alphanumeric() || ".-)]\"'".contains(last));
    let point = before.strip_suffix('.').filter(|rest| rest.ends_with('-') || is_free(rest));
    before = point.unwrap_or(before);
    before = before.strip_suffix(|last| SIGNS.contains(&last)).filter(is_free).unwrap_or(before);
    let bound = before.strip_suffix('=').unwrap_or(before).strip_suffix(|last| last != '=' && BOUNDS.contains(&last));
    bound.filter(is_free).unwrap_or(before).len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_of_a_figure_leads_to_all_of_it_and_no_other_does() {
        let marked = "pay «1 250 000», «1,250.50» or «.5» by «2031-04-15». («-500») «>5» «>=-.5» «10⁶» 第«三百五十»条 «參佰貳拾陸»元 \
            in «2031» «250» of «4.2» «250» A-«5» No.«5» <td>«5» - «7» x=«3» «٣٫٥»";
        let (mut text, mut figures) = (String::new(), Vec::new());
        for (index, piece) in marked.split(['«', '»']).enumerate() {
            figures.extend((index % 2 == 1).then(|| Span::new(text.len(), text.len() + piece.len())));
            text.push_str(piece);
        }
        for at in 0..=text.len() {
            let holder = figures.iter().find(|figure| text.is_char_boundary(at) && figure.range().contains(&at));
            assert_eq!(figure_at(&text, at), holder.copied(), "at {at}");
        }
    }
}
