//! An error on its way out.

use crate::error::Error;
use js_sys::Array;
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
