//! The files of a document's pictures, for a viewer to show.

use super::content::{Digests, ObjectKind};
use super::package::WordFile;
use crate::error::Result;
use crate::sets::StringSet;

/// In bytes, of all the pictures together. Those past it are left out.
const MAX_SIZE: u64 = 64 << 20;

/// Visits each picture once, with the value of its marks.
pub fn each_picture(bytes: &[u8], visit: &mut dyn FnMut(String, Vec<u8>)) -> Result<()> {
    let file = WordFile::load(bytes, None)?;
    let (mut digests, mut seen, mut room) = (Digests::new(&file), StringSet::default(), MAX_SIZE);
    for part in file.texts() {
        part.root.walk(&mut |run| {
            for object in run.elements().filter(|own| run.is("w:r") && ObjectKind::of(own) == ObjectKind::Picture) {
                let mut id = None;
                object.walk(&mut |own| id = id.or(own.attr(if own.is("v:imagedata") { "r:id" } else { "r:embed" })));
                let packed = id.and_then(|id| file.package.packed(&part.relationship(id)?.target));
                let value = digests.value(object, part);
                if let Some(packed) = packed.filter(|own| own.size <= room && seen.insert(&value)) {
                    room -= packed.size;
                    packed.inflate("").into_iter().for_each(|picture| visit(value.clone(), picture));
                }
            }
        });
    }
    Ok(())
}
