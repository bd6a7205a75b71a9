//! The names of each enum's variants, in order. The build writes them to `build/enums.ts`, so that JavaScript has no
//! list of its own to keep in step.

use super::values::to_js;
use crate::{About, BlockKind, Format, MarkKind, MatchKind, MoveLevel, ReferenceStatus, RevisionKind};
use crate::{Algorithm, OnConflict, ParseFormat, Publication, Unit};
use serde::de::value::Error;
use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor};
use wasm_bindgen::prelude::*;

/// Pairs of a constant's name and its strings.
#[wasm_bindgen]
pub fn enums() -> JsValue {
    let enums: &[_] = &[
        ("FORMATS", names::<Format>()),
        ("BLOCK_KINDS", names::<BlockKind>()),
        ("MARK_TYPES", names::<MarkKind>()),
        ("MATCH_KINDS", names::<MatchKind>()),
        ("ABOUTS", names::<About>()),
        ("MOVE_LEVELS", names::<MoveLevel>()),
        ("REFERENCE_STATUSES", names::<ReferenceStatus>()),
        ("REVISION_KINDS", names::<RevisionKind>()),
        ("UNITS", names::<Unit>()),
        ("ALGORITHMS", names::<Algorithm>()),
        ("PARSE_FORMATS", names::<ParseFormat>()),
        ("ON_CONFLICTS", names::<OnConflict>()),
        ("PUBLICATIONS", names::<Publication>()),
    ];
    to_js(enums)
}

type Names = &'static [&'static str];

/// serde tells a deserializer the variants of the enum that it wants. This one notes them, and gives nothing.
fn names<T: DeserializeOwned>() -> Names {
    let mut names: Names = &[];
    let _ = T::deserialize(NoteNames(&mut names));
    names
}

struct NoteNames<'a>(&'a mut Names);

impl<'de> Deserializer<'de> for NoteNames<'_> {
    type Error = Error;

    fn deserialize_enum<V: Visitor<'de>>(self, _: &'static str, names: Names, visitor: V) -> Result<V::Value, Error> {
        *self.0 = names;
        self.deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("only the names are wanted"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}
