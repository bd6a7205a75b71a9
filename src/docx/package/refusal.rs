//! Says what a file is when it is no Word file that can be read.

use super::{Package, damaged};
use crate::error::{Error, ErrorCode};
use crate::lists::Gather;

const OLE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

/// The directory of an OLE file is made of aligned records of this size, each starting with a name in UTF-16.
const OLE_RECORD_LEN: usize = 128;

pub fn not_a_zip(bytes: &[u8]) -> Error {
    if bytes.starts_with(OLE_SIGNATURE) {
        return ole(bytes);
    }
    match bytes {
        [] => damaged("it is empty"),
        [b'P'] | [b'P', b'K'] | [b'P', b'K', 0..8, ..] => damaged("its zip is cut off before the end"),
        [b'%', b'P', b'D', b'F', ..] => not_word("a PDF"),
        [b'{', b'\\', b'r', b't', b'f', ..] => not_word("an RTF document"),
        _ => not_word("not a zip archive"),
    }
}

fn ole(bytes: &[u8]) -> Error {
    let has_stream = |name: &str| {
        let wide: Vec<u8> = name.bytes().flat_map(|byte| [byte, 0]).gather();
        bytes.chunks(OLE_RECORD_LEN).any(|record| record.starts_with(&wide))
    };
    // A search at every offset also finds the name in a file that has been cut or padded.
    let encrypted_package = b"E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0";
    if bytes.windows(encrypted_package.len()).any(|name| name[0] == b'E' && name == encrypted_package) {
        encrypted()
    } else if !has_stream("WordDocument") && (has_stream("Workbook") || has_stream("PowerPoint Document")) {
        not_word("an old Excel or PowerPoint file")
    } else {
        unsupported("the file is an old Word document (.doc): open it in Word and save it as .docx".into())
    }
}

pub fn encrypted() -> Error {
    unsupported("the file is password-protected (encrypted): remove the password in Word and save it again".into())
}

/// For a zip in which no Word document was found.
pub fn no_document(package: &Package) -> Error {
    let has_folder = |folder: &str| package.names().any(|name| name.starts_with(folder));
    if has_folder("word/") {
        damaged("its main document part is missing")
    } else if has_folder("xl/") {
        not_word("an Excel workbook")
    } else if has_folder("ppt/") {
        not_word("a PowerPoint presentation")
    } else if package.has("content.xml") {
        not_word("an OpenDocument file, such as .odt")
    } else if has_folder("Index/") || package.has("Index.zip") {
        not_word("a Pages document")
    } else {
        not_word("a zip archive with no document in it")
    }
}

fn not_word(what: &str) -> Error {
    unsupported(format!("the file is no Word document (.docx): it is {what}"))
}

fn unsupported(message: String) -> Error {
    Error::new(ErrorCode::UnsupportedFormat, message)
}
