//! MCP tokens: the revocable per-tenant credentials that developer tools send to the MCP server.
//!
//! Known as of `@egox/contracts` 0.11.0.

use super::*;

/// Permission that an MCP token grants. Both the MCP server and the backend enforce it.
#[vocabulary]
pub enum McpTokenScope {
    /// Read access to tools.
    ToolsRead = "tools:read",
    /// Write access to tools.
    ToolsWrite = "tools:write",
    /// Read access to knowledge-base documents.
    RagRead = "rag:read",
    /// Write access to knowledge-base documents.
    RagWrite = "rag:write",
    /// Read access to prompts.
    PromptsRead = "prompts:read",
    /// Write access to prompts.
    PromptsWrite = "prompts:write",
    /// Read access to personality profiles.
    PersonalityRead = "personality:read",
    /// Write access to personality profiles.
    PersonalityWrite = "personality:write",
    /// Read access to templates.
    TemplatesRead = "templates:read",
    /// Write access to templates.
    TemplatesWrite = "templates:write",
    /// Read access to the configuration.
    ConfigRead = "config:read",
    /// Write access to the configuration.
    ConfigWrite = "config:write",
    /// Read access to models.
    ModelsRead = "models:read",
    /// Write access to models.
    ModelsWrite = "models:write",
    /// Read access to pricing.
    PricingRead = "pricing:read",
    /// Write access to pricing.
    PricingWrite = "pricing:write",
    /// Read access to learning data.
    LearningRead = "learning:read",
    /// Write access to learning data.
    LearningWrite = "learning:write",
    /// Read access to incidents.
    IncidentsRead = "incidents:read",
    /// Write access to incidents.
    IncidentsWrite = "incidents:write",
    /// Read access to alerts.
    AlertsRead = "alerts:read",
    /// Write access to alerts.
    AlertsWrite = "alerts:write",
    /// Read access to extensions.
    ExtensionsRead = "extensions:read",
    /// Write access to extensions.
    ExtensionsWrite = "extensions:write",
}

/// An MCP token as the list and get endpoints return it, without the secret.
#[wire]
pub struct McpTokenWire {
    /// ID of the MCP token.
    pub id: String,
    /// ID of the tenant that owns the token.
    pub tenant_id: String,
    /// Display name of the token.
    pub name: String,
    /// Leading characters of the token, such as `egox_mcp_abc12345`, which are safe to log.
    pub token_prefix: String,
    /// Permissions that the token grants.
    pub scopes: Vec<Open<McpTokenScope>>,
    /// Expiry time of the token, if it has one.
    pub expires_at: Nullable<Timestamp>,
    /// Time at which a user revoked the token; null if it has not been revoked. Expiry does not set
    /// it.
    pub revoked_at: Nullable<Timestamp>,
    /// Whether `expiresAt` has passed, as computed by the server.
    pub is_expired: bool,
    /// Whether the token is neither revoked nor expired. Use this instead of deriving the state
    /// from the timestamps.
    pub is_active: bool,
    /// Time of the token's most recent use; null if none is recorded.
    pub last_used_at: Nullable<Timestamp>,
    /// Number of successful authentications with the token: one for each accepted SSE connection.
    pub usage_count: Count,
    /// ID of the console user who created the token; null if the system or a migration created it.
    pub created_by_user_id: Nullable<String>,
    /// Creation time of the token.
    pub created_at: Timestamp,
}

/// An MCP token that was just created or rotated, with its secret. The server stores only a SHA-256
/// hash and the prefix, so no later response contains the secret.
#[wire]
pub struct McpTokenCreatedWire {
    /// The secret token. Show it to the operator once, and do not keep it.
    pub token: Secret,
    /// ID of the MCP token.
    pub id: String,
    /// ID of the tenant that owns the token.
    pub tenant_id: String,
    /// Display name of the token.
    pub name: String,
    /// Leading characters of the token, such as `egox_mcp_abc12345`, which are safe to log.
    pub token_prefix: String,
    /// Permissions that the token grants.
    pub scopes: Vec<Open<McpTokenScope>>,
    /// Expiry time of the token, if it has one.
    pub expires_at: Nullable<Timestamp>,
    /// Creation time of the token.
    pub created_at: Timestamp,
}

/// Request body that creates an MCP token for the tenant in the path. The request's console JWT
/// identifies the creator.
#[wire]
pub struct McpTokenCreateBody {
    /// Display name of the token.
    pub name: String,
    /// Permissions to grant to the token.
    pub scopes: Option<Vec<McpTokenScope>>,
    /// Lifetime of the token in days, which the server caps at a maximum. The default is
    /// unspecified.
    pub expires_in_days: Option<Number>,
}

/// Response data that lists a tenant's MCP tokens.
#[wire]
pub struct McpTokenListResponseData {
    /// The tenant's MCP tokens, without their secrets.
    pub tokens: Vec<McpTokenWire>,
}

/// Response data that contains one MCP token.
#[wire]
pub struct McpTokenGetResponseData {
    /// The requested MCP token, without its secret.
    pub token: McpTokenWire,
}

/// Response data of creating an MCP token.
#[wire]
pub struct McpTokenCreatedResponseData {
    /// The new MCP token, with its secret.
    pub token: McpTokenCreatedWire,
}
