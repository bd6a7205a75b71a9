//! Characters of the symbol fonts, which Word stores by their place in the font.

/// Where Word puts a symbol font's 256 places.
const PRIVATE_USE: u32 = 0xf000;

/// The Symbol font from 0x20 to 0x7e, then from 0xa0.
const SYMBOL_LOW: &str =
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH: &str = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑";

/// The bullets, boxes, ticks and arrows that documents take from Wingdings.
#[rustfmt::skip]
const WINGDINGS: [(u8, char); 26] = [
    (0x28, '☎'), (0x2a, '✉'), (0x4a, '☺'), (0x4c, '☹'), (0x6c, '●'), (0x6e, '■'), (0x6f, '□'), (0x71, '❑'),
    (0x72, '❒'), (0x75, '◆'), (0x76, '❖'), (0x77, '⬥'), (0x78, '⌧'), (0x9f, '•'), (0xa1, '○'), (0xa7, '▪'),
    (0xa8, '☐'), (0xab, '★'), (0xd8, '➢'), (0xdf, '←'), (0xe0, '→'), (0xe8, '➔'), (0xfb, '✗'), (0xfc, '✓'),
    (0xfd, '☒'), (0xfe, '☑'),
];

/// The Unicode character that looks like `code` in `font`. One with no known match stays as it is.
pub fn symbol(font: &str, code: char) -> char {
    let place = u32::from(code).checked_sub(PRIVATE_USE).unwrap_or(code.into());
    let known = match (font, u8::try_from(place)) {
        ("Symbol", Ok(place @ 0x20..=0x7e)) => SYMBOL_LOW.chars().nth(usize::from(place - 0x20)),
        ("Symbol", Ok(place @ 0xa0..)) => SYMBOL_HIGH.chars().nth(usize::from(place - 0xa0)),
        ("Wingdings", Ok(place)) => WINGDINGS.iter().find(|entry| entry.0 == place).map(|entry| entry.1),
        ("Wingdings 2", Ok(0xa3)) => Some('☐'),
        ("Wingdings 2", Ok(0x52)) => Some('☑'),
        ("Wingdings 2", Ok(0x53 | 0x54)) => Some('☒'),
        _ => None,
    };
    known.unwrap_or(code)
}
