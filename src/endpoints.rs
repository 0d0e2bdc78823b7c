//! The routes of the EgoZ API. Each struct contains the path and query parameters of one route,
//! and implements [`Endpoint`], which specifies the method, request body and response.
//!
//! Paths follow the prefix `/egoz`, which was `/egox` before the service was renamed. Upstream
//! states no success status, so accept any 2xx. A type that upstream does not state is
//! [`AnyJson`]; the endpoint's description names the type that it is or contains. *Facts* are what
//! EgoZ learns about an end user; their types are in [`user_memory`].
//!
#![doc = include_str!("endpoints/missing.md")]
// Upstream may deprecate a type that an endpoint still uses.
#![allow(deprecated)]

use crate::contract::*;
use crate::wire::*;

/// Sends a message and returns the complete answer.
///
/// Requires an API key with the scope `ask`. Fails with 400 `INVALID_INPUT` if `threadId` is not a
/// UUID, and with 404 `NOT_FOUND` if that thread does not exist.
#[endpoint(POST "/ask", request = AskRequestBody, response = AskResponseData, api_key_header)]
pub struct Ask;

/// Sends a message and streams the answer as Server-Sent Events.
///
/// Authentication and errors are those of `POST /ask`. The data of each message is one event, with
/// no envelope.
#[endpoint(
    POST "/ask/stream",
    request = AskStreamRequestBody, stream = AskStreamEvent, api_key_header
)]
pub struct AskStream;

/// Starts a draft conversation, or returns the one that has the same `draftKey`.
///
/// A later request that uses an expired draft fails with 410 `DRAFT_EXPIRED`.
#[endpoint(
    POST "/conversations/draft",
    request = StartDraftRequestBody, response = StartDraftResponseData
)]
pub struct StartDraft;

/// Creates a tool.
///
/// Upstream does not state the type of `data`, which is or contains a `ToolWire`.
#[endpoint(POST "/tools", request = ToolCreateBody, response = AnyJson)]
pub struct CreateTool;

/// Updates the fields of a tool that the body specifies.
///
/// Upstream does not state the type of `data`, which is or contains a `ToolWire`.
#[endpoint(PUT "/tools/{toolId}", request = ToolUpdateBody, response = AnyJson)]
pub struct UpdateTool {
    /// ID of the tool.
    pub tool_id: String,
}

/// Reports what an MCP upsert of a tool would change, without applying it.
///
/// Upstream does not state the type of the request body.
#[endpoint(POST "/mcp-admin/tools/{name}/preview", request = AnyJson, response = ToolPreview)]
pub struct PreviewToolUpsert {
    /// Name of the tool.
    pub name: String,
}

/// Creates a retrieval document.
///
/// Upstream does not state the type of `data`, which is or contains a `RagDocumentWire`.
#[endpoint(
    POST "/tenants/{tenantId}/rag/documents",
    request = RagDocumentCreateBody, response = AnyJson
)]
pub struct CreateRagDocument {
    /// ID of the tenant.
    pub tenant_id: String,
}

/// Creates or replaces the retrieval document that has this title.
///
/// Replacing a manually created document without `force` fails with `MCP_MANUAL_OVERRIDE_REQUIRED`.
#[endpoint(
    PUT "/mcp-admin/rag-documents/{title}",
    request = RagDocumentUpsertByTitleBody, response = RagDocumentUpsertResponseData
)]
pub struct UpsertRagDocument {
    /// Title of the document, which is unique in its tenant.
    pub title: String,
}

/// Lists a tenant's API keys, without their secrets.
///
/// The response type is inferred from its name.
#[endpoint(GET "/tenants/{tenantId}/api-keys", response = ApiKeyListResponseData)]
pub struct ListApiKeys {
    /// ID of the tenant.
    pub tenant_id: String,
}

/// Returns one API key, without its secret.
///
/// The response type is inferred from its name.
#[endpoint(GET "/tenants/{tenantId}/api-keys/{keyId}", response = ApiKeyGetResponseData)]
pub struct GetApiKey {
    /// ID of the tenant.
    pub tenant_id: String,
    /// ID of the API key.
    pub key_id: String,
}

/// Creates an API key. The response is the only one that contains its secret.
#[endpoint(
    POST "/tenants/{tenantId}/api-keys",
    request = ApiKeyCreateBody, response = ApiKeyCreatedResponseData
)]
pub struct CreateApiKey {
    /// ID of the tenant.
    pub tenant_id: String,
}

/// Revokes an API key and returns its replacement, with the new secret.
#[endpoint(
    POST "/tenants/{tenantId}/api-keys/{keyId}/rotate",
    request = ApiKeyRotateBody, response = ApiKeyCreatedResponseData
)]
pub struct RotateApiKey {
    /// ID of the tenant.
    pub tenant_id: String,
    /// ID of the API key.
    pub key_id: String,
}

/// Lists a tenant's MCP tokens, without their secrets.
///
/// The response type is inferred from its name.
#[endpoint(GET "/tenants/{tenantId}/mcp-tokens", response = McpTokenListResponseData)]
pub struct ListMcpTokens {
    /// ID of the tenant.
    pub tenant_id: String,
}

/// Returns one MCP token, without its secret.
///
/// The response type is inferred from its name.
#[endpoint(GET "/tenants/{tenantId}/mcp-tokens/{tokenId}", response = McpTokenGetResponseData)]
pub struct GetMcpToken {
    /// ID of the tenant.
    pub tenant_id: String,
    /// ID of the MCP token.
    pub token_id: String,
}

/// Creates an MCP token. The response is the only one that contains its secret.
///
/// Requires a console JWT. The response type is inferred from its name.
#[endpoint(
    POST "/tenants/{tenantId}/mcp-tokens",
    request = McpTokenCreateBody, response = McpTokenCreatedResponseData
)]
pub struct CreateMcpToken {
    /// ID of the tenant.
    pub tenant_id: String,
}

/// Lists a tenant's MCP connections.
#[endpoint(GET "/tenants/{tenantId}/mcp-connections", response = McpConnectionListResponseData)]
pub struct ListMcpConnections {
    /// ID of the tenant.
    pub tenant_id: String,
}

/// Creates a tenant.
#[endpoint(POST "/tenants", request = TenantCreateBody, response = TenantCreatedResponseData)]
pub struct CreateTenant;

/// Updates the fields of a tenant that the body specifies.
///
/// Upstream does not state the type of `data`, which is or contains a `TenantWire`.
#[endpoint(PUT "/tenants/{tenantId}", request = TenantUpdateBody, response = AnyJson)]
pub struct UpdateTenant {
    /// ID of the tenant.
    pub tenant_id: String,
}

/// Lists the end users who have learned facts.
///
/// Only the tenant's owner may call it.
#[endpoint(GET "/tenants/{tenantId}/learning/users", response = LearningUsersResponseData)]
pub struct ListLearningUsers {
    /// ID of the tenant.
    pub tenant_id: String,
}

/// Lists the learned facts of one end user.
///
/// Only the tenant's owner may call it.
#[endpoint(
    GET "/tenants/{tenantId}/learning/users/{externalUserId}?status",
    response = LearningUserFactsResponseData
)]
pub struct ListUserFacts {
    /// ID of the tenant.
    pub tenant_id: String,
    /// The caller's own ID of the end user.
    pub external_user_id: String,
    /// Returns only the facts that have this status. Absent means all facts.
    pub status: Option<UserMemoryStatus>,
}

/// Deletes every learned fact of one end user.
///
/// Only the tenant's owner may call it.
#[endpoint(
    DELETE "/tenants/{tenantId}/learning/users/{externalUserId}",
    response = ForgetUserResponseData
)]
pub struct ForgetUser {
    /// ID of the tenant.
    pub tenant_id: String,
    /// The caller's own ID of the end user.
    pub external_user_id: String,
}

/// Edits a learned fact.
///
/// Only the tenant's owner may call it.
#[endpoint(
    PATCH "/tenants/{tenantId}/learning/facts/{factId}",
    request = UpdateUserMemoryFactBody, response = UserMemoryFactResponseData
)]
pub struct UpdateFact {
    /// ID of the tenant.
    pub tenant_id: String,
    /// ID of the fact.
    pub fact_id: String,
}

/// Approves a learned fact.
///
/// Only the tenant's owner may call it.
#[endpoint(
    POST "/tenants/{tenantId}/learning/facts/{factId}/approve",
    response = UserMemoryFactResponseData
)]
pub struct ApproveFact {
    /// ID of the tenant.
    pub tenant_id: String,
    /// ID of the fact.
    pub fact_id: String,
}

/// Rejects a learned fact.
///
/// Only the tenant's owner may call it.
#[endpoint(
    POST "/tenants/{tenantId}/learning/facts/{factId}/reject",
    response = UserMemoryFactResponseData
)]
pub struct RejectFact {
    /// ID of the tenant.
    pub tenant_id: String,
    /// ID of the fact.
    pub fact_id: String,
}

/// Deletes a learned fact, and returns it as it was before the deletion.
///
/// Only the tenant's owner may call it.
#[endpoint(
    DELETE "/tenants/{tenantId}/learning/facts/{factId}",
    response = UserMemoryFactResponseData
)]
pub struct DeleteFact {
    /// ID of the tenant.
    pub tenant_id: String,
    /// ID of the fact.
    pub fact_id: String,
}

/// Returns the totals of a tenant's learned facts.
///
/// Only the tenant's owner may call it.
#[endpoint(GET "/tenants/{tenantId}/learning/analytics", response = LearningAnalyticsResponseData)]
pub struct GetLearningAnalytics {
    /// ID of the tenant.
    pub tenant_id: String,
}

/// Creates a personality template for the console user.
///
/// Requires a console JWT. Upstream does not state the type of `data`, which is or contains a
/// `PersonalityProfileWire`.
#[endpoint(
    POST "/personality/profiles",
    request = PersonalityProfileCreateBody, response = AnyJson
)]
pub struct CreatePersonalityProfile;

/// Updates the fields of a personality template that the body specifies.
///
/// Upstream does not state the type of `data`, which is or contains a `PersonalityProfileWire`.
#[endpoint(
    PUT "/personality/profiles/{profileId}",
    request = PersonalityProfileUpdateBody, response = AnyJson
)]
pub struct UpdatePersonalityProfile {
    /// ID of the personality profile.
    pub profile_id: String,
}

/// Returns the console user's selected personality template, if there is one.
#[endpoint(GET "/personality/active", response = ActivePersonalityWire)]
pub struct GetActivePersonality;

/// Creates a personality profile for a tenant.
///
/// Upstream does not state the type of `data`, which is or contains a
/// `TenantPersonalityProfileWire`.
#[endpoint(
    POST "/tenants/{tenantId}/personality/profiles",
    request = TenantPersonalityCreateBody, response = AnyJson
)]
pub struct CreateTenantPersonality {
    /// ID of the tenant.
    pub tenant_id: String,
}

/// Updates the fields of a tenant's personality profile that the body specifies.
///
/// Upstream does not state the type of `data`, which is or contains a
/// `TenantPersonalityProfileWire`.
#[endpoint(
    PUT "/tenants/{tenantId}/personality/profiles/{profileId}",
    request = TenantPersonalityUpdateBody, response = AnyJson
)]
pub struct UpdateTenantPersonality {
    /// ID of the tenant.
    pub tenant_id: String,
    /// ID of the personality profile.
    pub profile_id: String,
}

/// Returns the personality profile that a tenant's answers use, if there is one.
#[endpoint(GET "/tenants/{tenantId}/personality/active", response = ActiveTenantPersonalityWire)]
pub struct GetActiveTenantPersonality {
    /// ID of the tenant.
    pub tenant_id: String,
}

/// Searches a tenant's tools and retrieval documents by keyword.
#[endpoint(GET "/tenants/{tenantId}/search?q&limit", response = TenantSearchResponseData)]
pub struct SearchTenant {
    /// ID of the tenant.
    pub tenant_id: String,
    /// Keyword to search for.
    pub q: String,
    /// Maximum number of results. That it is optional is inferred.
    pub limit: Option<Count>,
}
