//! What may start with `<`: an address, or HTML.

use super::punctuation::{is_space, skip_spaces};
use crate::span::Slice;

const SCHEME_LENS: std::ops::RangeInclusive<usize> = 2..=32;
const MAX_DOMAIN_PART_LEN: usize = 63;

/// The openings and ends of HTML that is not an element's tag. The dashes of `<!-->` serve as both.
const ASIDES: [(&str, &str); 4] = [("<!--", "-->"), ("<?", "?>"), ("<![CDATA[", "]]>"), ("<!", ">")];

/// The address in the `<https://…>` or `<name@host>` that `text` starts with.
pub(super) fn autolink(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('<')?;
    let (address, rest) = inside.split_at(inside.bytes().position(|byte| matches!(byte, 0..=b' ' | b'<' | b'>'))?);
    (rest.starts_with('>') && (is_uri(address) || is_email(address))).then_some(address)
}

fn is_uri(address: &str) -> bool {
    let rest = skip_name(address, "", "+-.");
    rest.is_some_and(|rest| rest.starts_with(':') && SCHEME_LENS.contains(&(address.len() - rest.len())))
}

fn is_email(address: &str) -> bool {
    let is_part = |part: &str| {
        let is_framed = !part.starts_with('-') && !part.ends_with('-');
        is_framed && (1..=MAX_DOMAIN_PART_LEN).contains(&part.len()) && skip_word(part, "-").is_empty()
    };
    let host = skip_word(address, ".!#$%&'*+/=?^_`{|}~-").strip_prefix('@');
    !address.starts_with('@') && host.is_some_and(|host| host.split('.').all(is_part))
}

#[derive(Default)]
pub(super) struct Tags {
    /// For each of [`ASIDES`], whether the rest of the text is known to lack its end.
    is_endless: [bool; ASIDES.len()],
}

impl Tags {
    /// The length of the HTML that `text` starts with. Each call's text must be a tail of the last one's.
    pub fn len(&mut self, text: &str) -> Option<usize> {
        let Some(kind) = ASIDES.iter().position(|(opening, _)| text.starts_with(opening)) else {
            return skip_tag(text).map(|rest| text.len() - rest.len());
        };
        let ((opening, end), inside) = (ASIDES[kind], text.slice("<!".len()..));
        if self.is_endless[kind] || (opening == "<!" && skip_name(inside, "", "").is_none()) {
            return None;
        }
        let rest = inside.split_once(end).map(|(_, rest)| rest);
        self.is_endless[kind] = rest.is_none();
        Some(text.len() - rest?.len())
    }
}

fn skip_tag(text: &str) -> Option<&str> {
    if let Some(name) = text.strip_prefix("</") {
        return skip_spaces(skip_name(name, "", "-")?).strip_prefix('>');
    }
    let mut rest = skip_name(text.strip_prefix('<')?, "", "-")?;
    while let Some(after) = skip_attribute(rest) {
        rest = after;
    }
    let rest = skip_spaces(rest);
    rest.strip_prefix('/').unwrap_or(rest).strip_prefix('>')
}

/// An attribute needs a space before it.
fn skip_attribute(text: &str) -> Option<&str> {
    text.bytes().next().filter(|&byte| is_space(byte))?;
    let after_name = skip_name(skip_spaces(text), "_:", "_.:-")?;
    let Some(value) = skip_spaces(after_name).strip_prefix('=').map(skip_spaces) else { return Some(after_name) };
    if let quote @ ('"' | '\'') = value.chars().next()? {
        return Some(value.slice(1..).split_once(quote)?.1);
    }
    let len = value.bytes().position(|byte| b" \r\n\"'=<>`".contains(&byte))?;
    (len > 0).then(|| value.slice(len..))
}

/// A name starts with a letter or one of `first_marks`.
fn skip_name<'a>(text: &'a str, first_marks: &str, marks: &str) -> Option<&'a str> {
    let first = text.bytes().next()?;
    (first.is_ascii_alphabetic() || first_marks.as_bytes().contains(&first)).then(|| skip_word(text, marks))
}

/// Skips ASCII letters, digits and `marks`.
fn skip_word<'a>(text: &'a str, marks: &str) -> &'a str {
    text.slice(
        text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || marks.as_bytes().contains(byte)).count()..,
    )
}
