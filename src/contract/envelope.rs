//! The envelope of every JSON response, and the types that several modules share.
//!
//! Known as of `@egox/contracts` 0.11.0.

use super::*;

mod error;

pub use error::{ApiError, ErrorCode};

/// Envelope of every JSON response: `OK` with `data`, or `KO` with `code` and `message`.
#[wire]
pub struct EgoxApiResponse<T> {
    /// Whether the request succeeded or failed.
    pub status: ResponseStatus,
    /// Result of the request, present if `status` is `OK`.
    pub data: Option<T>,
    /// Human-readable description of the error, if `status` is `KO`.
    pub message: Option<String>,
    /// Machine-readable error code, such as `INVALID_INPUT`, if `status` is `KO`. Upstream's
    /// documentation also spells codes as `InvalidInput`, so accept both spellings.
    pub code: Option<String>,
}

/// Outcome of a request.
#[vocabulary(inline)]
pub enum ResponseStatus {
    /// The request succeeded, and `data` contains the result.
    Ok = "OK",
    /// The request failed, and `code` and `message` describe the error.
    Ko = "KO",
}

impl<T> EgoxApiResponse<T> {
    /// A success that carries `data`.
    pub fn ok(data: T) -> Self {
        Self { data: Some(data), ..EgoxApiResponse::new(ResponseStatus::Ok) }
    }

    /// A failure. `code` is an [`ErrorCode`] or a string.
    pub fn ko(code: impl Into<String>, message: impl Into<String>) -> Self {
        ApiError::new(code, message).into()
    }

    /// The data of a success. A failure is an error even with data, and so is a success without.
    pub fn into_result(self) -> Result<T, ApiError> {
        match (self.status, self.data) {
            (ResponseStatus::Ok, Some(data)) => Ok(data),
            (status, _) => Err(ApiError { status, code: self.code, message: self.message }),
        }
    }
}

impl<T> Lossless<EgoxApiResponse<T>> {
    /// Like [`EgoxApiResponse::into_result`], and the data keeps its unknown keys.
    pub fn into_result(self) -> Result<Lossless<T>, ApiError> {
        self.0.into_result().map(Lossless::from)
    }
}

/// The server's classification of a turn, which selects the prompt and the tools.
#[vocabulary]
pub enum Intent {
    /// The turn uses neither retrieval nor tools.
    Vanilla = "vanilla",
    /// The turn uses document retrieval.
    Rag = "rag",
    /// The turn uses tools.
    Tools = "tools",
    /// The turn uses both document retrieval and tools.
    RagTools = "rag_tools",
}

/// Format in which the model must answer.
#[vocabulary]
pub enum ResponseFormat {
    /// Natural-language text. This is the default, unless the tenant has set another.
    Text = "text",
    /// Strict JSON that follows the request's `jsonSchema`, which is then required.
    JsonObject = "json_object",
}

/// JSON Schema of a structured answer from `/ask`. Its root must be an object with named
/// properties. Keywords that are not listed are allowed. Tools use a different type,
/// `JsonSchemaWire`.
#[wire(keeps_unknown)]
pub struct JsonSchemaDefinition {
    /// JSON type of the answer, which must be an object.
    pub r#type: Tag<"object">,
    /// JSON Schema of each property of the answer, by property name.
    pub properties: JsonObject,
    /// Names of the properties that the answer must have.
    pub required: Option<Vec<String>>,
    /// Description of the answer object.
    pub description: Option<String>,
}

/// Token counts of a turn or of one model call, for attributing cost.
#[wire]
pub struct TokenUsage {
    /// Number of tokens in the model's input.
    pub prompt_tokens: Count,
    /// Number of tokens that the model generated.
    pub completion_tokens: Count,
    /// Total number of prompt and completion tokens.
    pub total_tokens: Count,
}

/// Adds the three counts, each saturating as a [`Count`] does. The sum has no unknown keys.
impl std::ops::Add<&Self> for TokenUsage {
    type Output = Self;

    fn add(self, other: &Self) -> Self {
        Self::new(
            self.prompt_tokens + other.prompt_tokens,
            self.completion_tokens + other.completion_tokens,
            self.total_tokens + other.total_tokens,
        )
    }
}

number::arithmetic::derive_sums!(TokenUsage, TokenUsage::new(0, 0, 0));
