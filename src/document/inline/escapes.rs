//! Backslashes and character references in a link's address.

use crate::span::Slice;
/// HTML's names for U+00A0 to U+00FF, in order. Its two thousand rarer names stay as they are written: their table
/// would be a tenth of the wasm module.
const LATIN_1: &str = "\
    nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 acute \
    micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring \
    AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml \
    times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil \
    egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash \
    ugrave uacute ucirc uuml yacute thorn yuml";

const MAX_DECIMAL_DIGITS: usize = 7;
const MAX_HEX_DIGITS: usize = 6;

pub(super) fn unescape(mut rest: &str) -> String {
    let mut plain = String::new();
    while let Some(first) = rest.chars().next() {
        rest = rest.slice(first.len_utf8()..);
        let special = match (first, rest.bytes().next()) {
            ('\\', Some(next)) if next.is_ascii_punctuation() => Some((next.into(), rest.slice(1..))),
            ('&', _) => reference(rest),
            ('\r' | '\n', _) => Some((' ', rest)),
            _ => None,
        };
        let (character, after) = special.unwrap_or((first, rest));
        plain.push(character);
        rest = after;
    }
    plain
}

/// Reads what follows an `&`.
fn reference(text: &str) -> Option<(char, &str)> {
    let (name, rest) = text.split_at(text.bytes().position(|byte| !byte.is_ascii_alphanumeric() && byte != b'#')?);
    let character = match name.as_bytes() {
        [b'#', b'x' | b'X', ..] => numbered(name.slice(2..), 16, MAX_HEX_DIGITS)?,
        [b'#', ..] => numbered(name.slice(1..), 10, MAX_DECIMAL_DIGITS)?,
        b"amp" => '&',
        b"apos" => '\'',
        b"gt" => '>',
        b"lt" => '<',
        b"quot" => '"',
        _ => LATIN_1.split(' ').zip(0xA0..=u8::MAX).find(|&(known, _)| known == name)?.1.into(),
    };
    Some((character, rest.strip_prefix(';')?))
}

fn numbered(digits: &str, radix: u32, most: usize) -> Option<char> {
    let point = u32::from_str_radix(digits, radix).ok().filter(|_| digits.len() <= most)?;
    Some(char::from_u32(point).filter(|_| point != 0).unwrap_or(char::REPLACEMENT_CHARACTER))
}
