//! Request and response bodies of `/ask`, which runs one conversation turn. The `stream` module has
//! the events of `/ask/stream`.
//!
//! Known as of `@egox/contracts` 0.11.0.

use super::*;

mod mode;

pub use mode::StreamMode;

/// Request body of `POST /ask`. The credential is sent in the `Authorization: Bearer` header. The
/// tenant is derived from the API key, or sent in the `X-Tenant-Id` header.
#[wire(check, merges_into = AskStreamRequestBody)]
pub struct AskRequestBody {
    /// Text that the end user sends in this turn. It must not be empty.
    pub message: String,
    /// UUID of the thread to continue, as an earlier response returned it. It takes precedence over
    /// `externalThreadId`. The server responds with HTTP 400 if the value is not a UUID, and with
    /// 404 if no thread has it.
    pub thread_id: Option<String>,
    /// The caller's own ID for the conversation, in any format, as an alternative to `threadId`.
    /// The first request with this ID creates a thread, and later requests continue that thread.
    /// The server stores the ID unparsed and returns it in the response.
    pub external_thread_id: Option<String>,
    /// The caller's own ID for the end user, in any format. The server associates it with the
    /// thread, records it for auditing and passes it to tools, but never looks it up among its own
    /// users.
    pub external_user_id: Option<String>,
    /// Format of the answer for this request. Defaults to the tenant's setting.
    pub response_format: Option<ResponseFormat>,
    /// JSON Schema that the answer must follow, which the server adds to the system prompt.
    /// Required if `responseFormat` is `json_object`.
    pub json_schema: Option<JsonSchemaDefinition>,
    /// Free-form context for this request. The server passes it to tool calls and returns it in the
    /// response.
    pub metadata: Option<JsonObject>,
    /// If true, the server stores neither the message nor the answer of this turn. It still stores
    /// the thread and the messages' usage, intent and model, with a null `content` and
    /// `contentRedacted` set. If false or absent, the tenant's `persist_message_content` setting
    /// applies, so false cannot enable storage.
    ///
    /// Without storage the server has no history to load, so the caller must supply the context of
    /// earlier turns.
    pub no_store: Option<bool>,
    /// HTTP headers for the tools called in this turn. A tool receives only those that its
    /// `forwardHeaders` lists. Names are case-insensitive, and are sent as that list spells them.
    /// Use this field for per-user values under names that the server itself consumes, such as
    /// `Authorization` and `X-API-Key`: the blocklist for inbound headers does not apply here. The
    /// server rejects a name that starts with `x-egox-`, `x-egoz-` or `x-mcp-`.
    ///
    /// If several sources set one header, the order of precedence is, from highest to lowest: the
    /// `Authorization` of auth type `FORWARD`, the tool's static `headers`, this field, and the
    /// inbound HTTP headers.
    pub tool_headers: Option<SecretMap>,
}

/// Request body of `POST /ask/stream`: the fields of `AskRequestBody`, plus `stream` and `debug`.
#[wire(check)]
pub struct AskStreamRequestBody {
    /// Text that the end user sends in this turn. It must not be empty.
    pub message: String,
    /// UUID of the thread to continue, as an earlier response returned it. It takes precedence over
    /// `externalThreadId`. The server responds with HTTP 400 if the value is not a UUID, and with
    /// 404 if no thread has it.
    pub thread_id: Option<String>,
    /// The caller's own ID for the conversation, in any format, as an alternative to `threadId`.
    /// The first request with this ID creates a thread, and later requests continue that thread.
    /// The server stores the ID unparsed and returns it in the response.
    pub external_thread_id: Option<String>,
    /// The caller's own ID for the end user, in any format. The server associates it with the
    /// thread, records it for auditing and passes it to tools, but never looks it up among its own
    /// users.
    pub external_user_id: Option<String>,
    /// Format of the answer for this request. Defaults to the tenant's setting.
    pub response_format: Option<ResponseFormat>,
    /// JSON Schema that the answer must follow, which the server adds to the system prompt.
    /// Required if `responseFormat` is `json_object`.
    pub json_schema: Option<JsonSchemaDefinition>,
    /// Free-form context for this request. The server passes it to tool calls and returns it in the
    /// response.
    pub metadata: Option<JsonObject>,
    /// If true, the server stores neither the message nor the answer of this turn. It still stores
    /// the thread and the messages' usage, intent and model, with a null `content` and
    /// `contentRedacted` set. If false or absent, the tenant's `persist_message_content` setting
    /// applies, so false cannot enable storage.
    ///
    /// Without storage the server has no history to load, so the caller must supply the context of
    /// earlier turns.
    pub no_store: Option<bool>,
    /// HTTP headers for the tools called in this turn. A tool receives only those that its
    /// `forwardHeaders` lists. Names are case-insensitive, and are sent as that list spells them.
    /// Use this field for per-user values under names that the server itself consumes, such as
    /// `Authorization` and `X-API-Key`: the blocklist for inbound headers does not apply here. The
    /// server rejects a name that starts with `x-egox-`, `x-egoz-` or `x-mcp-`.
    ///
    /// If several sources set one header, the order of precedence is, from highest to lowest: the
    /// `Authorization` of auth type `FORWARD`, the tool's static `headers`, this field, and the
    /// inbound HTTP headers.
    pub tool_headers: Option<SecretMap>,
    /// Level of detail of the stream. `true`, the default, includes the retrieval and tool events.
    /// `minimal` sends only `intent`, `delta`, `done` and `error`.
    pub stream: Option<StreamMode>,
    /// If true, the stream also has an `llm.debug` event after each model call and a `tool.debug`
    /// event after each tool execution. It requires a console JWT: for an API key or an MCP caller,
    /// the server treats it as false. Combining it with a `minimal` stream is an HTTP 400 error.
    pub debug: Option<bool>,
}

/// The same question, with every event and no debug events.
impl From<AskRequestBody> for AskStreamRequestBody {
    fn from(body: AskRequestBody) -> Self {
        let mut streamed = Self::new("");
        body.merge_into(&mut streamed);
        streamed
    }
}

/// The rules that both bodies share.
macro_rules! check_ask {
    ($body:ident) => {{
        RuleError::unless(!$body.message.is_empty(), "message", "must not be empty")?;
        RuleError::unless(
            $body.thread_id.as_deref().is_none_or(is_uuid),
            "threadId",
            "must be a UUID",
        )?;
        RuleError::unless(
            $body.json_schema.is_some()
                || $body.response_format != Some(ResponseFormat::JsonObject),
            "jsonSchema",
            "is required when responseFormat is json_object",
        )?;
        RuleError::unless(
            !$body
                .tool_headers
                .iter()
                .flat_map(|headers| headers.keys())
                .any(|name| is_reserved(name)),
            "toolHeaders",
            "must have no name that starts with x-egox-, x-egoz- or x-mcp-",
        )
    }};
}

impl AskRequestBody {
    /// Checks what the server enforces beyond shape, and names the first invalid field.
    pub fn check(&self) -> Result<(), RuleError> {
        check_ask!(self)
    }
}

impl AskStreamRequestBody {
    /// Checks what the server enforces beyond shape, and names the first invalid field.
    pub fn check(&self) -> Result<(), RuleError> {
        check_ask!(self)?;
        let clash = self.debug == Some(true) && self.stream == Some(StreamMode::Minimal);
        RuleError::unless(!clash, "debug", "cannot be combined with a minimal stream")
    }
}

fn is_uuid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && text.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit())
}

fn is_reserved(header: &str) -> bool {
    let header = header.to_ascii_lowercase();
    ["x-egox-", "x-egoz-", "x-mcp-"].iter().any(|prefix| header.starts_with(prefix))
}

/// Response data of `POST /ask`.
#[wire]
pub struct AskResponseData {
    /// ID of the new or existing thread to which the turn was appended.
    pub thread_id: String,
    /// The request's `externalThreadId`; absent if the request had none.
    pub external_thread_id: Option<String>,
    /// Text of the model's reply; empty if the model produced none.
    pub answer: String,
    /// The server's classification of the turn, which selected the prompt and the tools.
    pub intent: Open<Intent>,
    /// Name of the tool that the model called; null if no tool was executed.
    pub tool_used: Nullable<String>,
    /// Number of retrieved chunks added to the model's context; 0 if retrieval was disabled or not
    /// used.
    pub rag_chunks_used: Count,
    /// Token counts of the turn.
    pub usage: TokenUsage,
    /// Resolved ID of the model that answered, such as `gpt-4.1-mini-2025-04-14`.
    pub model: String,
    /// Unchanged copy of the `metadata` that the request contained.
    pub metadata: Option<JsonObject>,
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

/// A tool call that awaits the user's approval.
#[wire(inline)]
pub struct PendingAction {
    /// ID with which to approve or reject the call.
    pub approval_id: String,
    /// Name of the tool that awaits approval.
    pub tool_name: String,
    /// Summary of the call, to show to the user.
    pub summary: String,
}
