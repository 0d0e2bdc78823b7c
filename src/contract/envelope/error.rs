//! The error of a failed request, and the known error codes.

use std::error::Error;
use std::fmt;

use super::*;

/// A response that contained no data.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ApiError {
    /// `Ko` if the request failed, or `Ok` if the server reported success but sent no data.
    pub status: ResponseStatus,
    /// The error code as the server sent it. Compare it with [`has_code`](Self::has_code).
    pub code: Option<String>,
    /// The error message.
    pub message: Option<String>,
}

impl ApiError {
    /// Creates the error of a failed request. `code` is an [`ErrorCode`] or a string.
    pub fn new(code: impl Into<String>, message: impl Into<String>) -> Self {
        Self { status: ResponseStatus::Ko, code: Some(code.into()), message: Some(message.into()) }
    }

    /// Whether the error has this code, in either of upstream's spellings.
    ///
    /// ```
    /// use egoz_contracts::{ApiError, ErrorCode};
    ///
    /// assert!(ApiError::new("DRAFT_EXPIRED", "").has_code(ErrorCode::DraftExpired));
    /// assert!(ApiError::new("DraftExpired", "").has_code(ErrorCode::DraftExpired));
    /// ```
    pub fn has_code(&self, code: ErrorCode) -> bool {
        self.code.as_deref().and_then(ErrorCode::find) == Some(code)
    }
}

/// The envelope that a server sends for this error. Its status is always `KO`.
impl<T> From<ApiError> for EgoxApiResponse<T> {
    fn from(error: ApiError) -> Self {
        Self { code: error.code, message: error.message, ..Self::new(ResponseStatus::Ko) }
    }
}

impl fmt::Display for ApiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_failed = self.status == ResponseStatus::Ko;
        f.write_str(if has_failed { "the request failed" } else { "the server sent no data" })?;
        [&self.code, &self.message].into_iter().flatten().try_for_each(|part| write!(f, ": {part}"))
    }
}

impl Error for ApiError {}

/// An error code that upstream documents. The server has others, so `code` fields are strings.
///
/// Upstream's example payloads spell a code as `INVALID_INPUT`, and its prose as `InvalidInput`.
/// This type reads both spellings and writes the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorCode {
    /// The request breaks a validation rule.
    InvalidInput,
    /// The requested resource does not exist.
    NotFound,
    /// The draft conversation has expired. Start a new one.
    DraftExpired,
    /// An MCP write would replace a manually created row, and `force` is not true.
    McpManualOverrideRequired,
    /// The server failed to handle the request.
    InternalServerError,
}

impl ErrorCode {
    /// Every known code.
    pub const ALL: &[Self] = &[
        Self::InvalidInput,
        Self::NotFound,
        Self::DraftExpired,
        Self::McpManualOverrideRequired,
        Self::InternalServerError,
    ];

    /// The code in upper case, as in `INVALID_INPUT`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::InvalidInput => "INVALID_INPUT",
            Self::NotFound => "NOT_FOUND",
            Self::DraftExpired => "DRAFT_EXPIRED",
            Self::McpManualOverrideRequired => "MCP_MANUAL_OVERRIDE_REQUIRED",
            Self::InternalServerError => "INTERNAL_SERVER_ERROR",
        }
    }

    /// The HTTP status of a response with this code, if upstream states it.
    pub const fn http_status(self) -> Option<u16> {
        match self {
            Self::InvalidInput => Some(400),
            Self::NotFound => Some(404),
            Self::DraftExpired => Some(410),
            Self::McpManualOverrideRequired | Self::InternalServerError => None,
        }
    }

    /// Returns the code that `text` names in either spelling, or `None` for an unknown code.
    pub fn find(text: &str) -> Option<Self> {
        // The variants are named as upstream's prose spells the codes.
        Self::ALL.iter().copied().find(|code| code.as_str() == text || format!("{code:?}") == text)
    }
}

impl From<ErrorCode> for String {
    fn from(code: ErrorCode) -> Self {
        code.as_str().to_owned()
    }
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
