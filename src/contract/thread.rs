//! Conversation threads, their messages, and the incidents that operators flag on messages.
//!
//! Known as of `@egox/contracts` 0.11.0, and `ThreadStatus` as of `@ego-z/contracts` 0.15.0.

use super::*;

/// Role of a message's author.
#[vocabulary]
pub enum MessageRole {
    /// The message is a system prompt.
    System = "system",
    /// The end user wrote the message.
    User = "user",
    /// The model generated the message.
    Assistant = "assistant",
    /// The message is the result of a tool call.
    Tool = "tool",
}

/// Reason why the server set `failedRecovery` on a turn.
#[vocabulary]
pub enum MessageFailureReason {
    /// The model repeated an identical tool call too many times.
    ToolRetryStorm = "tool_retry_storm",
    /// The tool loop reached its maximum number of iterations.
    IterationCap = "iteration_cap",
    /// A tool reached its `maxCallsPerTurn`.
    MaxCallsPerTurn = "max_calls_per_turn",
    /// The turn ended with an unrecoverable error.
    UnrecoverableError = "unrecoverable_error",
}

/// Lifecycle state of a conversation. It is independent of a thread's `isActive`, which records
/// archiving.
#[vocabulary]
pub enum ThreadStatus {
    /// Created by `POST /conversations/draft`, with an init context but no message yet. It expires
    /// unless a user message arrives within its TTL.
    Draft = "draft",
    /// Created by `/ask`, or promoted from a draft by its first user message. It never expires.
    Active = "active",
    /// A draft whose TTL elapsed. It has no messages and cannot be resumed. Until it is deleted
    /// after a grace period, using its ID fails with HTTP 410 instead of 404.
    Expired = "expired",
}

/// A tool call that an `assistant` message requested, in the format of OpenAI's Chat Completions
/// API.
#[wire]
pub struct ToolCallWire {
    /// ID of the tool call, which the result's `toolCallId` refers to.
    pub id: String,
    /// Kind of the tool call, which is always a function call.
    pub r#type: Tag<"function">,
    /// Name of the tool and the arguments of the call.
    pub function: ToolCallFunction,
}

/// Name of a tool and the arguments of a call to it.
#[wire(inline)]
pub struct ToolCallFunction {
    /// Name of the called tool.
    pub name: String,
    /// Arguments of the call as JSON text. The server does not decode it, so parse it to get the
    /// values.
    pub arguments: String,
}

/// A conversation thread. Every `/ask` turn creates or continues one.
#[wire]
pub struct ThreadWire {
    /// UUID of the thread, which `/ask` takes as `threadId`.
    pub id: String,
    /// ID of the tenant that owns the thread.
    pub tenant_id: String,
    /// The caller's own ID for the end user; null if the thread has none.
    pub external_user_id: Nullable<String>,
    /// The caller's own ID for the conversation, unique within the tenant. Null if the request that
    /// created the thread had none, or if the thread predates this field.
    pub external_thread_id: Nullable<String>,
    /// Generated title of the thread; null until there is one. A no-store thread never gets one.
    pub title: Nullable<String>,
    /// Free-form data attached to the thread.
    pub metadata: JsonObject,
    /// False if the thread is archived. It is independent of `ThreadStatus`.
    pub is_active: bool,
    /// Creation time of the thread.
    pub created_at: Timestamp,
    /// Time of the thread's last update.
    pub updated_at: Timestamp,
}

/// A thread as the thread list returns it: the fields of `ThreadWire`, plus message and token
/// totals.
#[wire]
pub struct ThreadWithStatsWire {
    /// UUID of the thread, which `/ask` takes as `threadId`.
    pub id: String,
    /// ID of the tenant that owns the thread.
    pub tenant_id: String,
    /// The caller's own ID for the end user; null if the thread has none.
    pub external_user_id: Nullable<String>,
    /// The caller's own ID for the conversation, unique within the tenant. Null if the request that
    /// created the thread had none, or if the thread predates this field.
    pub external_thread_id: Nullable<String>,
    /// Generated title of the thread; null until there is one. A no-store thread never gets one.
    pub title: Nullable<String>,
    /// Free-form data attached to the thread.
    pub metadata: JsonObject,
    /// False if the thread is archived. It is independent of `ThreadStatus`.
    pub is_active: bool,
    /// Creation time of the thread.
    pub created_at: Timestamp,
    /// Time of the thread's last update.
    pub updated_at: Timestamp,
    /// Number of messages in the thread.
    pub message_count: Count,
    /// Total number of tokens that the thread used.
    pub total_tokens: Count,
}

/// A message of a thread, with the audit data of its turn.
#[wire]
pub struct MessageWire {
    /// ID of the stored message.
    pub id: String,
    /// ID of the thread that contains the message.
    pub thread_id: String,
    /// ID of the tenant that owns the message.
    pub tenant_id: String,
    /// Role of the message's author.
    pub role: Open<MessageRole>,
    /// Text of the message; null if it has none, or if it was not stored, as `contentRedacted`
    /// indicates.
    pub content: Nullable<String>,
    /// Tool calls that an `assistant` message requested; null for every other message.
    pub tool_calls: Nullable<Vec<ToolCallWire>>,
    /// ID of the tool call to which a `tool` message responds; null for other roles.
    pub tool_call_id: Nullable<String>,
    /// Name of the tool whose result a `tool` message contains; null for other roles.
    pub tool_name: Nullable<String>,
    /// The server's classification of the turn; null if none is recorded.
    pub intent: Nullable<Open<Intent>>,
    /// Retrieved context that was added to the prompt; null if none is recorded.
    pub rag_context: Nullable<JsonObject>,
    /// Number of input tokens of the model call; null if not recorded.
    pub prompt_tokens: Nullable<Count>,
    /// Number of tokens that the model call generated; null if not recorded.
    pub completion_tokens: Nullable<Count>,
    /// Total number of prompt and completion tokens; null if not recorded.
    pub total_tokens: Nullable<Count>,
    /// ID of the model that was called; null if none is recorded.
    pub model: Nullable<String>,
    /// Copy of the `/ask` request's `metadata`, for auditing; null if none is recorded.
    pub metadata: Nullable<JsonObject>,
    /// Whether `content` was deliberately not stored, because of the request's `noStore` or the
    /// tenant's setting. It distinguishes such a message from one that had no text.
    pub content_redacted: bool,
    /// Whether the turn reached the limit on duplicate tool calls, on calls to one tool or on
    /// iterations, or ended with an unrecoverable error. It is false unless the role is
    /// `assistant`.
    pub failed_recovery: bool,
    /// Main cause of the failure if `failedRecovery` is true; otherwise null.
    pub failure_reason: Nullable<Open<MessageFailureReason>>,
    /// The most recently flagged incident on the message, open or resolved. Null or absent if the
    /// message was never flagged. Only the thread detail endpoint populates it.
    pub incident: Patch<MessageIncidentWire>,
    /// Creation time of the message.
    pub created_at: Timestamp,
}

/// A thread with all of its messages.
#[wire]
pub struct ThreadWithMessagesWire {
    /// The thread that contains the messages.
    pub thread: ThreadWire,
    /// Every message of the thread, oldest first.
    pub messages: Vec<MessageWire>,
}

/// Response data that lists threads.
#[wire]
pub struct ThreadListResponseData {
    /// The threads, each with its message and token totals.
    pub threads: Vec<ThreadWithStatsWire>,
}

/// Response data of the thread detail endpoint: the fields of `ThreadWithMessagesWire`.
#[wire]
pub struct ThreadGetResponseData {
    /// The thread that contains the messages.
    pub thread: ThreadWire,
    /// Every message of the thread, oldest first.
    pub messages: Vec<MessageWire>,
}

/// Reason why an operator flagged a message.
#[vocabulary]
pub enum MessageIncidentReason {
    /// The answer is incorrect.
    WrongAnswer = "wrong_answer",
    /// The answer contains fabricated information.
    Hallucination = "hallucination",
    /// A tool call failed.
    ToolFailure = "tool_failure",
    /// The message contains unsafe content.
    UnsafeContent = "unsafe_content",
    /// The message violates a policy.
    PolicyViolation = "policy_violation",
    /// A reason that is not listed.
    Other = "other",
}

/// Lifecycle state of an incident.
#[vocabulary]
pub enum MessageIncidentStatus {
    /// The incident was flagged and is not yet resolved.
    Open = "open",
    /// An operator resolved the incident.
    Resolved = "resolved",
}

/// An incident that an operator flagged on a message. It never contains the message's content. A
/// message has at most one open incident.
#[wire]
pub struct MessageIncidentWire {
    /// ID of the flagged incident.
    pub id: String,
    /// ID of the tenant that owns the flagged message.
    pub tenant_id: String,
    /// ID of the thread that contains the flagged message.
    pub thread_id: String,
    /// ID of the flagged message.
    pub message_id: String,
    /// Reason why the operator flagged the message.
    pub reason: Open<MessageIncidentReason>,
    /// Free-text note by the operator who flagged the message; null if they wrote none.
    pub note: Nullable<String>,
    /// Whether the incident is open or resolved.
    pub status: Open<MessageIncidentStatus>,
    /// ID of the user who flagged the message, taken from their validated session; null if unknown.
    pub flagged_by: Nullable<String>,
    /// Time at which the message was flagged.
    pub flagged_at: Timestamp,
    /// ID of the user who resolved the incident; null while it is open.
    pub resolved_by: Nullable<String>,
    /// Time at which the incident was resolved; null while it is open.
    pub resolved_at: Nullable<Timestamp>,
}

/// Request body of `POST .../threads/{threadId}/messages/{messageId}/incident`, which flags a
/// message.
#[wire]
pub struct FlagMessageIncidentBody {
    /// Reason for flagging the message.
    pub reason: MessageIncidentReason,
    /// Free-text note by the operator.
    pub note: Option<String>,
}

/// Response data of flagging a message or resolving an incident.
#[wire]
pub struct MessageIncidentResponseData {
    /// The incident that was flagged or resolved.
    pub incident: MessageIncidentWire,
}
