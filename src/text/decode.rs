//! Bytes to text: which encoding they are in, and whether they are text at all.
//!
//! The package asks those two questions here and leaves the conversion to its host: see `js/calls/decode.ts`.

use crate::error::{Error, ErrorCode, Result};

/// How many bytes are looked at to tell UTF-16 and binary data from other text.
const SAMPLE_LEN: usize = 8192;

/// Text has a stray control character at most. Compressed or random data has one in ten bytes.
const CHARS_PER_CONTROL: usize = 32;

/// One unit in this many. Any script that has spaces has more of them than that.
const RARE: usize = 16;

/// What Windows-1252 has at 0x80 to 0x9F. Every other byte is its own code point.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}', '\u{90}', '‘', '’',
    '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

const SIGNATURES: [(&[u8], &str); 11] = [
    (b"PK\x05\x06", "an empty zip archive"),
    (b"\xd0\xcf\x11\xe0", "an old Word document (.doc), or an old or encrypted Office file"),
    (b"{\\rtf", "an RTF document"),
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"GIF87a", "a GIF picture"),
    (b"GIF89a", "a GIF picture"),
    (b"II*\0", "a TIFF picture"),
    (b"MM\0*", "a TIFF picture"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"\xff\xfe\0\0", "UTF-32"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Charset {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

/// How bytes that nobody has labelled are to be read.
pub(crate) struct Detection {
    pub charset: Charset,
    pub warning: Option<&'static str>,
}

/// Reads UTF-8 or UTF-16, without its byte order mark, or else Windows-1252. A guess comes with a warning.
///
/// # Errors
///
/// `UnsupportedFormat`, naming the kind of file, if the bytes are not text.
pub fn decode(bytes: &[u8]) -> Result<(String, Option<String>)> {
    let Detection { charset, warning } = detect(bytes);
    let mut text = charset.convert(bytes);
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    check_is_text(bytes, &text)?;
    Ok((text, warning.map(String::from)))
}

pub(crate) fn detect(bytes: &[u8]) -> Detection {
    let marked =
        |charset: Charset, warning| Detection { charset, warning: (!charset.accepts(bytes)).then_some(warning) };
    let damaged_utf16 = "Bytes that are not valid UTF-16 were read as U+FFFD.";
    match bytes {
        [0xff, 0xfe, ..] => marked(Charset::Utf16Le, damaged_utf16),
        [0xfe, 0xff, ..] => marked(Charset::Utf16Be, damaged_utf16),
        [0xef, 0xbb, 0xbf, ..] => marked(Charset::Utf8, "Bytes that are not valid UTF-8 were read as U+FFFD."),
        _ => {
            let charset = unmarked(bytes);
            let warning = match charset {
                Charset::Utf8 => None,
                Charset::Utf16Le | Charset::Utf16Be => {
                    Some("The input has no byte order mark, and was read as UTF-16.")
                }
                Charset::Windows1252 => Some("The input is not valid UTF-8, and was read as Windows-1252."),
            };
            Detection { charset, warning }
        }
    }
}

/// Refuses any other kind of file, by name. Only the starts of the bytes and of their text are looked at.
pub(crate) fn check_is_text(bytes: &[u8], text: &str) -> Result<()> {
    if let Some((_, name)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(refusal(name));
    }
    let sample = &text.as_bytes()[..text.len().min(SAMPLE_LEN)];
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f)).count();
    let is_binary = sample.contains(&0) || (controls > 1 && controls * CHARS_PER_CONTROL > sample.len());
    match bytes {
        [b'%', b'P', b'D', b'F', b'-', ..] => Err(refusal_with("a PDF", "read it with readPdf")),
        [b'P', b'K', 3, 4, ..] => {
            Err(refusal_with("a zip archive, such as a Word document (.docx)", "read Word files with readDocx"))
        }
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Err(refusal("a WebP picture")),
        _ if is_binary => Err(refusal("binary data (it has NUL or other control bytes)")),
        _ => Ok(()),
    }
}

fn refusal(name: &str) -> Error {
    refusal_with(name, "save it as UTF-8 text or Markdown")
}

fn refusal_with(name: &str, advice: &str) -> Error {
    Error::new(ErrorCode::UnsupportedFormat, format!("the input is {name}, which can't be read as text: {advice}"))
}

fn unmarked(bytes: &[u8]) -> Charset {
    // Spaces and line ends have a zero byte in UTF-16, whatever the script, and no other text has any.
    let sample = bytes[..bytes.len().min(SAMPLE_LEN)].as_chunks::<2>().0;
    let units = [u16::from_le_bytes, u16::from_be_bytes];
    let [little, big] =
        units.map(|unit| sample.iter().filter(|&&pair| matches!(unit(pair), 9 | 10 | 13 | 0x20..0x7f)).count());
    let (ascii, is_utf8) = (little.max(big), Charset::Utf8.accepts(bytes));
    let utf16 = if big > little { Charset::Utf16Be } else { Charset::Utf16Le };
    // Where such units are rare, it may instead be narrow text with a stray NUL, which has many one-byte spaces.
    let narrow_spaces = sample.iter().filter(|pair| pair.contains(&b' ') && !pair.contains(&0)).count();
    let is_rare = |count: usize| count * RARE < sample.len();
    let looks_wide = !is_rare(ascii) || (!is_utf8 && is_rare(narrow_spaces));
    if looks_wide && ascii > 2 * little.min(big) && utf16.accepts(bytes) {
        utf16
    } else if is_utf8 {
        Charset::Utf8
    } else {
        Charset::Windows1252
    }
}

impl Charset {
    pub fn accepts(self, bytes: &[u8]) -> bool {
        match self {
            Self::Utf8 => str::from_utf8(bytes).is_ok(),
            Self::Utf16Le | Self::Utf16Be => self.utf16(bytes).all(|character| character.is_some()),
            Self::Windows1252 => true,
        }
    }

    fn convert(self, bytes: &[u8]) -> String {
        match self {
            Self::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
            Self::Utf16Le | Self::Utf16Be => {
                self.utf16(bytes).map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
            }
            Self::Windows1252 => {
                let character = |&byte: &u8| WINDOWS_1252.get(usize::from(byte ^ 0x80)).copied().unwrap_or(byte.into());
                bytes.iter().map(character).collect()
            }
        }
    }

    /// None for a lone surrogate, and for an odd byte at the end.
    fn utf16(self, bytes: &[u8]) -> impl Iterator<Item = Option<char>> {
        let unit = if self == Self::Utf16Be { u16::from_be_bytes } else { u16::from_le_bytes };
        let (pairs, odd) = bytes.as_chunks();
        let characters = char::decode_utf16(pairs.iter().copied().map(unit));
        characters.map(|character| character.ok()).chain(odd.iter().map(|_| None))
    }
}
