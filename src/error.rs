//! The one error type.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorCode {
    InvalidArgument,
    TooLarge,
    UnsupportedFormat,
    InvalidPatch,
    PatchMismatch,
    CorruptDocument,
}

impl ErrorCode {
    /// The name that JavaScript sees as `AnchorlineError.code`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::InvalidArgument => "invalid-argument",
            Self::TooLarge => "too-large",
            Self::UnsupportedFormat => "unsupported-format",
            Self::InvalidPatch => "invalid-patch",
            Self::PatchMismatch => "patch-mismatch",
            Self::CorruptDocument => "corrupt-document",
        }
    }
}

/// Why a call was refused. Its `Display` form names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: ErrorCode,
    message: String,
}

impl Error {
    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// Says which argument is at fault, as in "oldBytes: the file is damaged".
    #[cfg(feature = "docx")]
    pub(crate) fn in_argument(self, name: &str) -> Self {
        Self::new(self.code, format!("{name}: {self}"))
    }

    pub const fn code(&self) -> ErrorCode {
        self.code
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) type Result<T> = std::result::Result<T, Error>;
