//! API keys: the per-tenant credentials that services send as `Authorization: Bearer <key>`.
//!
//! Known as of `@egox/contracts` 0.11.0.

use super::*;

/// Permission that an API key grants.
#[vocabulary]
pub enum ApiKeyScope {
    /// Call `/ask` and `/ask/stream`.
    Ask = "ask",
    /// Read the documents of the knowledge base.
    RagRead = "rag:read",
    /// Create, update and delete the documents of the knowledge base.
    RagWrite = "rag:write",
    /// Read the definitions of tools.
    ToolsRead = "tools:read",
    /// Create, update and delete tools.
    ToolsWrite = "tools:write",
    /// Read the threads of conversations.
    ThreadsRead = "threads:read",
    /// Full access, which includes every other scope.
    Admin = "admin",
}

impl ApiKeyScope {
    /// Whether holding this scope allows what `needed` allows. `Admin` grants every scope.
    pub fn grants(self, needed: Self) -> bool {
        self == Self::Admin || self == needed
    }
}

/// An API key as the list and get endpoints return it, without the secret.
#[wire]
pub struct ApiKeyWire {
    /// ID of the API key.
    pub id: String,
    /// ID of the tenant that owns the key.
    pub tenant_id: String,
    /// Display name of the key.
    pub name: String,
    /// Leading characters of the key, such as `egox_live_abc12345`. They are safe to log, because
    /// the secret cannot be derived from them.
    pub key_prefix: String,
    /// Permissions that the key grants.
    pub scopes: Vec<Open<ApiKeyScope>>,
    /// Expiry time of the key; null if the key never expires.
    pub expires_at: Nullable<Timestamp>,
    /// Whether the key is active.
    pub is_active: bool,
    /// Whether `expiresAt` has passed, as computed by the server.
    pub is_expired: bool,
    /// Time of the key's most recent use; null if none is recorded.
    pub last_used_at: Nullable<Timestamp>,
    /// Number of requests that the key has successfully authenticated.
    pub usage_count: Count,
    /// Creation time of the key.
    pub created_at: Timestamp,
}

impl ApiKeyWire {
    /// Whether one of its scopes grants `needed`; an unknown scope grants nothing. See `is_active`
    /// and `is_expired` as well.
    pub fn has_scope(&self, needed: ApiKeyScope) -> bool {
        self.scopes.iter().filter_map(Open::known).any(|scope| scope.grants(needed))
    }
}

/// An API key that was just created or rotated, with its secret. The server stores only a SHA-256
/// hash and the prefix, so no later response contains the secret.
#[wire]
pub struct ApiKeyCreatedWire {
    /// The secret key, to send as `Authorization: Bearer <key>`. Show it to the operator at once,
    /// and clear it from memory when they confirm.
    pub api_key: Secret,
    /// ID of the API key.
    pub key_id: String,
    /// Leading characters of the key, such as `egox_live_abc12345`. They are safe to log, because
    /// the secret cannot be derived from them.
    pub key_prefix: String,
    /// Display name of the key.
    pub name: String,
    /// Permissions that the key grants.
    pub scopes: Vec<Open<ApiKeyScope>>,
    /// Expiry time of the key; null if the key never expires.
    pub expires_at: Nullable<Timestamp>,
    /// Creation time of the key.
    pub created_at: Timestamp,
}

/// Request body that creates an API key for the tenant in the path.
#[wire]
pub struct ApiKeyCreateBody {
    /// Display name of the key.
    pub name: String,
    /// Permissions to grant to the key.
    pub scopes: Option<Vec<ApiKeyScope>>,
    /// Lifetime of the key in days, which the server caps at a maximum. If absent, the key never
    /// expires.
    pub expires_in_days: Option<Number>,
}

/// Request body that rotates an API key: the server generates a new key and revokes the old one.
#[wire]
pub struct ApiKeyRotateBody {
    /// Display name of the new key. Defaults to the name of the old key.
    pub name: Option<String>,
}

/// Response data that lists a tenant's API keys.
#[wire]
pub struct ApiKeyListResponseData {
    /// The tenant's API keys, without their secrets.
    pub keys: Vec<ApiKeyWire>,
}

/// Response data that contains one API key.
#[wire]
pub struct ApiKeyGetResponseData {
    /// The requested API key, without its secret.
    pub key: ApiKeyWire,
}

/// Response data of creating or rotating an API key.
#[wire]
pub struct ApiKeyCreatedResponseData {
    /// The new API key, with its secret.
    pub key: ApiKeyCreatedWire,
}
