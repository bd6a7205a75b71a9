//! Options, results and refusals, as JavaScript's own values.

use crate::error::{Error, ErrorCode};
use js_sys::Array;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

pub type Reply<T> = Result<T, Refusal>;

/// Thrown as `[code, message]`, which no trap or host exception can be mistaken for.
#[derive(Debug)]
pub struct Refusal(Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(error): Refusal) -> Self {
        Array::of2(&error.code().as_str().into(), &error.to_string().into()).into()
    }
}

/// Undefined is the default, and costs nothing. Members that `T` lacks are passed over, so JavaScript's one flat object
/// of options can be read as several structs.
pub(super) fn from_js<T: DeserializeOwned + Default>(value: &JsValue) -> Result<T, Error> {
    if value.is_undefined() {
        return Ok(T::default());
    }
    serde_wasm_bindgen::from_value(value.clone())
        .map_err(|error| Error::new(ErrorCode::InvalidArgument, error.to_string()))
}

/// `None` becomes null.
#[cfg(feature = "wasm")]
pub(super) fn to_js(value: &(impl serde::Serialize + ?Sized)) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true);
    value.serialize(&serializer).expect("results are plain data")
}
