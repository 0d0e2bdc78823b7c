//! Facts learned about end users, a feature that the console calls Learning. A tenant must opt in,
//! and `/ask` uses a fact only after a reviewer has approved it. Every learning endpoint requires
//! authentication as the tenant's owner.
//!
//! Known as of `@egox/contracts` 0.11.0.

use super::*;

/// Form of a learned fact, which determines when it is added to a prompt.
#[vocabulary]
pub enum UserMemoryKind {
    /// An attribute whose name is `attrKey` and whose value is `content`. Once approved, it is
    /// always added to the prompt.
    Profile = "profile",
    /// A free-text snippet. The server embeds it and, once it is approved, retrieves it by
    /// similarity.
    Memory = "memory",
}

/// Review status of a learned fact.
#[vocabulary]
pub enum UserMemoryStatus {
    /// The fact awaits review. Every new fact has this status.
    Pending = "pending",
    /// A reviewer approved the fact. `/ask` uses only facts with this status.
    Approved = "approved",
    /// A reviewer rejected the fact.
    Rejected = "rejected",
}

/// Origin of a learned fact.
#[vocabulary]
pub enum UserMemorySource {
    /// The model proposed the fact by calling the built-in tool `remember_fact`.
    AgentTool = "agent_tool",
}

/// A fact learned about an end user, without its embedding. The server captures facts only for a
/// tenant that has opted in, and never in a no-store turn.
#[wire]
pub struct UserMemoryWire {
    /// ID of the learned fact.
    pub id: String,
    /// ID of the tenant that owns the fact.
    pub tenant_id: String,
    /// The caller's own ID for the end user, as sent to `/ask` in `externalUserId`.
    pub external_user_id: String,
    /// Whether the fact is a named attribute or free text.
    pub kind: Open<UserMemoryKind>,
    /// Attribute name of a `profile` fact, such as `size`; null for a `memory` fact.
    pub attr_key: Nullable<String>,
    /// Attribute value of a `profile` fact, or the text of a `memory` fact.
    pub content: String,
    /// Review status of the fact. `/ask` uses only approved facts.
    pub status: Open<UserMemoryStatus>,
    /// Mechanism that proposed the fact.
    pub source: Open<UserMemorySource>,
    /// ID of the thread in which the fact was learned, for auditing; null if unknown or under
    /// no-store.
    pub origin_thread_id: Nullable<String>,
    /// ID of the message from which the fact was learned, for auditing; null if unknown or under
    /// no-store.
    pub origin_message_id: Nullable<String>,
    /// Confidence that the model reported for the fact; null if it reported none.
    pub confidence: Nullable<Fraction>,
    /// Creation time of the fact.
    pub created_at: Timestamp,
    /// Time of the fact's last update.
    pub updated_at: Timestamp,
    /// Time at which the fact was approved, rejected or edited; null until then.
    pub reviewed_at: Nullable<Timestamp>,
    /// ID of the user who reviewed the fact; null while it is pending.
    pub reviewed_by: Nullable<String>,
    /// Whether the server's Presidio scan detected personal or health data in the fact when it was
    /// proposed. False or absent if it detected none, or if Presidio is not configured.
    pub pii_flagged: Option<bool>,
    /// Distinct types of the personal or health data detected, such as `PERSON` or `EMAIL_ADDRESS`,
    /// in descending order of confidence. The matched text is never included. Empty or absent
    /// unless `piiFlagged` is true.
    pub pii_entities: Option<Vec<String>>,
}

/// Totals of the facts learned about one end user.
#[wire]
pub struct UserMemoryUserSummaryWire {
    /// The caller's own ID for the end user, as sent to `/ask` in `externalUserId`.
    pub external_user_id: String,
    /// Number of the user's approved facts, of both kinds.
    pub approved_count: Count,
    /// Number of the user's facts that await review.
    pub pending_count: Count,
    /// Creation time of the user's newest fact, not of their last message; null if they have no
    /// facts.
    pub last_activity_at: Nullable<Timestamp>,
}

/// Request body with which the tenant's owner edits a fact, before or after approving it. An absent
/// field is left unchanged.
#[wire]
pub struct UpdateUserMemoryFactBody {
    /// New attribute value of a `profile` fact, or new text of a `memory` fact.
    pub content: Option<String>,
    /// New attribute name, which applies only to a `profile` fact. The effect of null is
    /// unspecified.
    pub attr_key: Patch<String>,
}

/// Response data that lists the end users about whom a tenant has learned facts.
#[wire]
pub struct LearningUsersResponseData {
    /// Whether the tenant has opted in to learning, which is off by default. It is changed through
    /// `learningEnabled` in the tenant's configuration.
    pub learning_enabled: bool,
    /// Number of facts that await review: the sum of every user's `pendingCount`.
    pub total_pending: Count,
    /// Fact totals of each end user.
    pub users: Vec<UserMemoryUserSummaryWire>,
}

/// Response data that lists the facts about one end user.
#[wire]
pub struct LearningUserFactsResponseData {
    /// The caller's own ID for the end user, as sent to `/ask` in `externalUserId`.
    pub external_user_id: String,
    /// The user's facts of both kinds, in one list. If the request had a `status` query parameter,
    /// the list has only facts with that status.
    pub facts: Vec<UserMemoryWire>,
}

/// Response data of editing, approving, rejecting or deleting a fact.
#[wire]
pub struct UserMemoryFactResponseData {
    /// The affected fact. After a deletion, it is the fact's last state.
    pub fact: UserMemoryWire,
}

/// Response data of deleting every fact about an end user, under the right to be forgotten.
#[wire]
pub struct ForgetUserResponseData {
    /// The caller's own ID for the end user, as sent to `/ask` in `externalUserId`.
    pub external_user_id: String,
    /// Number of facts that were deleted.
    pub deleted_count: Count,
}

/// Response data that summarizes one tenant's use of learning.
#[wire]
pub struct LearningAnalyticsResponseData {
    /// Whether the tenant has opted in to learning.
    pub learning_enabled: bool,
    /// Number of distinct end users with at least one fact.
    pub total_users: Count,
    /// Number of facts in each review status.
    pub facts: LearningStatusCounts,
    /// Number of facts of each kind.
    pub by_kind: LearningKindCounts,
    /// Number of facts flagged as possibly containing personal or health data.
    pub pii_flagged_count: Count,
}

/// Number of a tenant's facts in each review status.
#[wire(inline)]
pub struct LearningStatusCounts {
    /// Number of facts in any status.
    pub total: Count,
    /// Number of facts that await review.
    pub pending: Count,
    /// Number of facts that a reviewer approved.
    pub approved: Count,
    /// Number of facts that a reviewer rejected.
    pub rejected: Count,
}

/// Number of a tenant's facts of each kind.
#[wire(inline)]
pub struct LearningKindCounts {
    /// Number of `profile` facts, which are named attributes.
    pub profile: Count,
    /// Number of `memory` facts, which are free text.
    pub memory: Count,
}
