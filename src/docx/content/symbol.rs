//! Characters of the symbol fonts, which Word stores by their place in the font.

use crate::docx::styles::symbol_font_index;

/// Where Word puts a symbol font's 256 places.
const PRIVATE_USE: u32 = 0xf000;

/// The Symbol font from 0x20 to 0x7e, then from 0xa0.
const SYMBOL_LOW: &str =
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH: &str = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑";

/// The bullets, boxes, ticks and arrows that documents take from the other four.
#[rustfmt::skip]
const DINGBATS: [&[(u8, char)]; 4] = [
    &[
        (0x22, '✂'), (0x28, '☎'), (0x2a, '✉'), (0x45, '☜'), (0x46, '☞'), (0x4a, '☺'), (0x4c, '☹'), (0x6c, '●'),
        (0x6d, '❍'), (0x6e, '■'), (0x6f, '□'), (0x71, '❑'), (0x72, '❒'), (0x75, '◆'), (0x76, '❖'), (0x77, '⬥'),
        (0x78, '⌧'), (0x9f, '•'), (0xa1, '○'), (0xa4, '◉'), (0xa7, '▪'), (0xa8, '☐'), (0xab, '★'), (0xd8, '➢'),
        (0xdf, '←'), (0xe0, '→'), (0xe1, '↑'), (0xe2, '↓'), (0xe8, '➔'), (0xfb, '✗'), (0xfc, '✓'), (0xfd, '☒'),
        (0xfe, '☑'),
    ],
    &[(0x4f, '✗'), (0x50, '✓'), (0x51, '☒'), (0x52, '☑'), (0x53, '☒'), (0x54, '☒'), (0x98, '●'), (0x99, '○'), (0xa3, '☐')],
    &[(0x70, '▲'), (0x71, '▼'), (0x74, '◀'), (0x75, '▶')],
    &[(0x61, '✓'), (0x63, '□'), (0x72, '✗')],
];

/// The Unicode character that looks like `code` in `font`. A sign with no known match is its private-use character, so
/// that it is not taken for the letter in its place.
pub fn symbol(font: &str, code: char) -> char {
    let font = symbol_font_index(font);
    let place = u8::try_from(u32::from(code).checked_sub(PRIVATE_USE).unwrap_or(code.into()));
    let (Some(font), Ok(place @ 0x20..)) = (font, place) else { return code };
    let known = match (font, place) {
        _ if code.is_whitespace() => Some(code),
        (_, 0x20) => Some(' '),
        (0, ..=0x7e) => SYMBOL_LOW.chars().nth(usize::from(place - 0x20)),
        (0, 0xa0..) => SYMBOL_HIGH.chars().nth(usize::from(place - 0xa0)),
        (0, _) => None,
        _ => DINGBATS[font - 1].iter().find(|entry| entry.0 == place).map(|entry| entry.1),
    };
    known.or(char::from_u32(PRIVATE_USE + u32::from(place))).unwrap_or(code)
}
