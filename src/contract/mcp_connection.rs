//! Live sessions of IDE and CLI clients on the MCP server.
//!
//! Known as of `@egox/contracts` 0.11.0.

use super::*;

/// The IDE or CLI client, as it identified itself in the MCP `initialize` handshake.
#[wire]
pub struct McpConnectionClientInfo {
    /// Name of the client program, such as `cursor`.
    pub name: Option<String>,
    /// Version of the client program.
    pub version: Option<String>,
}

/// A live MCP session, without secrets. The MCP server reports it on a best-effort basis: when it
/// connects, and in a heartbeat about every 30 seconds. The record expires after about 90 seconds
/// without a heartbeat.
#[wire]
pub struct McpConnectionInfo {
    /// ID of the MCP session.
    pub session_id: String,
    /// ID of the tenant to which the session belongs.
    pub tenant_id: String,
    /// ID of the MCP token with which the session authenticated.
    pub token_id: String,
    /// Display name of the MCP token with which the session authenticated.
    pub token_name: String,
    /// The connected client program; absent if unknown.
    pub client: Option<McpConnectionClientInfo>,
    /// Transport protocol of the session.
    pub transport: Option<Open<McpTransport>>,
    /// IP address of the client; absent if the MCP server did not report it.
    pub remote_addr: Option<String>,
    /// User agent string of the client.
    pub user_agent: Option<String>,
    /// Time at which the session first connected.
    pub connected_at: Timestamp,
    /// Time of the session's latest heartbeat, which shows whether it is live or stale.
    pub last_seen_at: Timestamp,
}

/// Transport protocol of an MCP session.
#[vocabulary(inline)]
pub enum McpTransport {
    /// MCP's Streamable HTTP transport.
    StreamableHttp = "streamable-http",
    /// MCP's Server-Sent Events transport.
    Sse = "sse",
}

/// Response data that lists a tenant's live MCP sessions.
#[wire]
pub struct McpConnectionListResponseData {
    /// The live sessions, each as of its latest heartbeat.
    pub connections: Vec<McpConnectionInfo>,
}
