//! The Server-Sent Events of `/ask/stream`.
//!
//! Known as of `@egox/contracts` 0.11.0.

use super::*;

mod collector;
mod delta;
mod frame;
mod redaction;
mod tag;

pub use collector::{StreamCollector, StreamError};
pub use frame::{StreamFrame, UnknownEvent};
pub use redaction::DebugHeaders;
pub use tag::EventTag;

/// An event of `/ask/stream`, sent as JSON in the `data` of one Server-Sent Event and discriminated
/// by `type`. A stream ends with `done` on success, or at any point with `error`. A minor release
/// can add events, so a client must tolerate an unknown `type`.
#[tagged_union]
pub enum AskStreamEvent {
    /// The server classified the turn.
    Intent(AskStreamIntentEvent),
    /// Document retrieval started.
    RagSearching(AskStreamRagSearchingEvent),
    /// Document retrieval finished.
    RagRetrieved(AskStreamRagRetrievedEvent),
    /// The model generated a fragment of the answer.
    Delta(AskStreamDeltaEvent),
    /// A tool call started.
    ToolCalling(AskStreamToolCallingEvent),
    /// A tool call finished.
    ToolResult(AskStreamToolResultEvent),
    /// Debug trace of one model call.
    LlmDebug(Box<AskStreamLLMDebugEvent>),
    /// Debug trace of one tool execution.
    ToolDebug(Box<AskStreamToolDebugEvent>),
    /// The turn succeeded, and the stream ends.
    Done(Box<AskStreamDoneEvent>),
    /// The turn failed, and the stream ends.
    Error(AskStreamErrorEvent),
}

impl AskStreamEvent {
    /// Whether the stream ends with this event.
    pub const fn is_terminal(&self) -> bool {
        tag::is_terminal(self.tag())
    }

    /// Whether only a stream with `debug` has this event.
    pub const fn is_debug_only(&self) -> bool {
        tag::is_debug_only(self.tag())
    }

    /// Whether a minimal stream has this event too.
    pub const fn is_in_minimal_stream(&self) -> bool {
        tag::is_in_minimal_stream(self.tag())
    }
}

/// Event that reports how the server classified the turn.
#[wire]
pub struct AskStreamIntentEvent {
    /// Discriminator of the event in `AskStreamEvent`.
    pub r#type: Tag<"intent">,
    /// The server's classification of the turn, which selected the prompt and the tools.
    pub intent: Open<Intent>,
}

/// Event that reports the start of document retrieval. A `minimal` stream omits it.
#[wire]
pub struct AskStreamRagSearchingEvent {
    /// Discriminator of the event in `AskStreamEvent`.
    pub r#type: Tag<"rag.searching">,
    /// Text of the retrieval query.
    pub query: String,
}

/// Event that reports the result of document retrieval. A `minimal` stream omits it.
#[wire]
pub struct AskStreamRagRetrievedEvent {
    /// Discriminator of the event in `AskStreamEvent`.
    pub r#type: Tag<"rag.retrieved">,
    /// The retrieved chunks, without their text.
    pub chunks: Vec<RetrievedChunk>,
}

/// A document chunk that retrieval returned.
#[wire(inline)]
pub struct RetrievedChunk {
    /// Title of the document that contains the chunk.
    pub document_title: String,
    /// Retrieval score of the chunk.
    pub score: Number,
}

/// Event that contains the next fragment of the answer.
#[wire]
pub struct AskStreamDeltaEvent {
    /// Discriminator of the event in `AskStreamEvent`.
    pub r#type: Tag<"delta">,
    /// A token or similar fragment of text, to append to the answer so far.
    pub content: String,
}

/// Event that reports the start of a tool call. A `minimal` stream omits it.
#[wire]
pub struct AskStreamToolCallingEvent {
    /// Discriminator of the event in `AskStreamEvent`.
    pub r#type: Tag<"tool.calling">,
    /// Name of the called tool.
    pub name: String,
    /// Arguments of the tool call, by name.
    pub args: JsonObject,
}

/// Event that reports the outcome of a tool call. A `minimal` stream omits it.
#[wire]
pub struct AskStreamToolResultEvent {
    /// Discriminator of the event in `AskStreamEvent`.
    pub r#type: Tag<"tool.result">,
    /// Name of the called tool.
    pub name: String,
    /// Whether the tool call succeeded.
    pub success: bool,
    /// Duration of the tool call in milliseconds.
    pub duration_ms: Number,
}

/// Debug event that traces one model call. It is sent only if the request set `debug` and was
/// authenticated with a console JWT.
#[wire]
pub struct AskStreamLLMDebugEvent {
    /// Discriminator of the event in `AskStreamEvent`.
    pub r#type: Tag<"llm.debug">,
    /// Zero-based index of the model call in the turn's tool loop.
    pub iteration: Count,
    /// Resolved ID of the model, such as `gpt-4.1-mini-2025-04-14`.
    pub model: String,
    /// The messages that the model received in this iteration.
    pub messages: Vec<DebugMessage>,
    /// The text and tool calls that the model produced in this iteration.
    pub response: DebugCompletion,
    /// Token counts of the model call.
    pub usage: TokenUsage,
}

/// A message in the input of a model call.
#[wire(inline)]
pub struct DebugMessage {
    /// Role of the message's author.
    pub role: Open<MessageRole>,
    /// Text of the message; null if it has none.
    pub content: Nullable<String>,
    /// Name associated with the message.
    pub name: Option<String>,
    /// ID of the tool call to which a `tool` message responds.
    pub tool_call_id: Option<String>,
    /// Tool calls that an `assistant` message requested.
    pub tool_calls: Option<Vec<ToolCallWire>>,
}

/// Output of one model call.
#[wire(inline)]
pub struct DebugCompletion {
    /// Text that the model generated.
    pub content: String,
    /// Reason why the model stopped generating.
    pub finish_reason: String,
    /// Tool calls that the model requested.
    pub tool_calls: Option<Vec<ToolCallWire>>,
}

/// Debug event that traces the HTTP exchange of one tool execution. It is sent only if the request
/// set `debug` and was authenticated with a console JWT.
///
/// The server redacts a header's value to `***` if the name is `Authorization`, `X-Egox-Signature`
/// or `X-Egox-Timestamp`, or contains `token`, `secret`, `key` or `auth` in any letter case.
#[wire(before_encoding = Self::redacted)]
pub struct AskStreamToolDebugEvent {
    /// Discriminator of the event in `AskStreamEvent`.
    pub r#type: Tag<"tool.debug">,
    /// Name of the called tool.
    pub name: String,
    /// Duration of the tool call in milliseconds.
    pub duration_ms: Number,
    /// Whether the tool call succeeded.
    pub success: bool,
    /// The HTTP request that the server sent to the tool's endpoint.
    pub request: ToolHttpRequest,
    /// The HTTP response from the tool's endpoint.
    pub response: ToolHttpResponse,
    /// Number of attempts: the first one plus the retries.
    pub attempts: Count,
    /// Source of each header that was forwarded under the tool's `forwardHeaders`, by header name.
    /// The values are in `request.headers`. Absent if no header was forwarded.
    pub forwarded_header_sources: Option<IndexMap<String, Open<ForwardedHeaderSource>>>,
}

/// Source of a header that was forwarded to a tool.
#[vocabulary(inline)]
pub enum ForwardedHeaderSource {
    /// The header came from `toolHeaders` in the request body.
    Body = "body",
    /// The header came from the HTTP headers of the inbound request.
    Inbound = "inbound",
}

/// The HTTP request that the server sent to a tool's endpoint.
#[wire(inline)]
pub struct ToolHttpRequest {
    /// HTTP method of the request.
    pub method: String,
    /// URL to which the request was sent.
    pub url: String,
    /// Headers of the request, with sensitive values redacted to `***`.
    pub headers: DebugHeaders,
    /// Body of the request. The key can be absent in JSON.
    pub body: Droppable,
}

/// The HTTP response from a tool's endpoint.
#[wire(inline)]
pub struct ToolHttpResponse {
    /// HTTP status code of the response; null after a network error.
    pub status_code: Nullable<Count>,
    /// Headers of the response, with sensitive values redacted to `***`.
    pub headers: DebugHeaders,
    /// Body of the response. The key can be absent in JSON.
    pub body: Droppable,
    /// Description of the error, if one occurred.
    pub error: Option<String>,
}

/// Terminal event of a successful stream. Its fields have the same meaning as those of
/// `AskResponseData`.
#[wire]
pub struct AskStreamDoneEvent {
    /// Discriminator of the event in `AskStreamEvent`.
    pub r#type: Tag<"done">,
    /// ID of the new or existing thread to which the turn was appended.
    pub thread_id: String,
    /// The request's `externalThreadId`; absent if the request had none.
    pub external_thread_id: Option<String>,
    /// The server's classification of the turn, which selected the prompt and the tools.
    pub intent: Open<Intent>,
    /// Name of the tool that the model called; null if no tool was executed.
    pub tool_used: Nullable<String>,
    /// Number of retrieved chunks added to the model's context; 0 if retrieval was disabled or not
    /// used.
    pub rag_chunks_used: Count,
    /// Resolved ID of the model that answered, such as `gpt-4.1-mini-2025-04-14`.
    pub model: String,
    /// Token counts of the turn.
    pub usage: TokenUsage,
    /// Generated title of the thread, which summarizes its first message. It is absent on the first
    /// turn if it was not ready in time, and always absent for a no-store thread.
    pub title: Option<String>,
    /// High-impact tool calls of this turn that were not executed because they need the user's
    /// approval. The caller asks the user about each one, and submits the decision in a separate
    /// request. Absent or empty if there are none.
    pub pending_actions: Option<Vec<PendingAction>>,
    /// Whether at least one approved fact about the user was added to the prompt. Present only if
    /// learning was active for the turn: the tenant has opted in, the request has an
    /// `externalUserId`, and no-store is not in effect.
    pub memory_injected: Option<bool>,
    /// Whether the model proposed at least one new fact for review, through the `remember_fact`
    /// tool. Present only if learning was active for the turn, like `memoryInjected`.
    pub memory_proposed: Option<bool>,
}

/// Terminal event of a failed stream. It can arrive at any point.
#[wire]
pub struct AskStreamErrorEvent {
    /// Discriminator of the event in `AskStreamEvent`.
    pub r#type: Tag<"error">,
    /// Human-readable description of the error.
    pub message: String,
    /// Machine-readable error code, such as `INVALID_INPUT` or `INTERNAL_SERVER_ERROR`.
    pub code: Option<String>,
}
