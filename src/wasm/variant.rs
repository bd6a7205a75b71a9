//! An enum coming in as its variant's place in the declaration. JavaScript has the order from `enums`.

use serde::de::value::U32Deserializer;
use serde::de::{DeserializeOwned, Error, StdError};
use std::fmt::{self, Display};

pub(super) fn variant<T: DeserializeOwned>(index: u32) -> T {
    T::deserialize(U32Deserializer::<NoSuchVariant>::new(index)).expect("JavaScript checks each choice")
}

/// serde's own error would bring the code for all its messages into the diff module.
#[derive(Debug)]
struct NoSuchVariant;

impl Error for NoSuchVariant {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

impl StdError for NoSuchVariant {}

impl Display for NoSuchVariant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("no such variant")
    }
}
