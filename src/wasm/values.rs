//! Options and results, as JavaScript's own values.

use crate::error::{Error, ErrorCode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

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
pub(super) fn to_js(value: &(impl Serialize + ?Sized)) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true);
    value.serialize(&serializer).expect("results are plain data")
}
