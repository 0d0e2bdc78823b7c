//! The yardstick: the main types as plain serde derives, with no checks and strings for timestamps.
#![allow(non_snake_case, clippy::large_enum_variant)]

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Each struct lists its required fields, then its optional ones, then a map for other keys.
macro_rules! structs {
    ($($name:ident $(<$param:ident>)? {
        $($field:ident: $ty:ty),*; $($optional:ident: $inner:ty),* $(; $extra:ident)?
    })*) => {$(
        #[derive(Serialize, Deserialize)]
        pub struct $name $(<$param>)? {
            $(pub $field: $ty,)*
            $(#[serde(skip_serializing_if = "Option::is_none")] $optional: Option<$inner>,)*
            $(#[serde(flatten)] $extra: Map<String, Value>,)?
        }
    )*};
}

macro_rules! words {
    ($($name:ident { $($variant:ident = $word:tt),* })*) => {$(
        #[derive(Serialize, Deserialize)]
        pub enum $name { $(#[serde(rename = $word)] $variant),* }
    )*};
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum AskStreamEvent {
    #[serde(rename = "intent")]
    Intent(AskStreamIntentEvent),
    #[serde(rename = "rag.searching")]
    RagSearching(AskStreamRagSearchingEvent),
    #[serde(rename = "rag.retrieved")]
    RagRetrieved(AskStreamRagRetrievedEvent),
    #[serde(rename = "delta")]
    Delta(AskStreamDeltaEvent),
    #[serde(rename = "tool.calling")]
    ToolCalling(AskStreamToolCallingEvent),
    #[serde(rename = "tool.result")]
    ToolResult(AskStreamToolResultEvent),
    #[serde(rename = "llm.debug")]
    LlmDebug(AskStreamLLMDebugEvent),
    #[serde(rename = "tool.debug")]
    ToolDebug(AskStreamToolDebugEvent),
    #[serde(rename = "done")]
    Done(AskStreamDoneEvent),
    #[serde(rename = "error")]
    Error(AskStreamErrorEvent),
}

structs! {
    EgoxApiResponse<T> { status: Status; data: T, message: String, code: String }
    AskRequestBody { message: String; threadId: String, externalThreadId: String,
        externalUserId: String, responseFormat: ResponseFormat, jsonSchema: JsonSchemaDefinition,
        metadata: Map<String, Value>, noStore: bool, toolHeaders: BTreeMap<String, String> }
    AskResponseData { threadId: String, answer: String, intent: Intent, toolUsed: Option<String>,
        ragChunksUsed: u64, usage: TokenUsage, model: String; externalThreadId: String,
        metadata: Map<String, Value>, title: String, pendingActions: Vec<PendingAction>,
        memoryInjected: bool, memoryProposed: bool }
    ToolListResponseData { tools: Vec<ToolWire>;  }
    ToolUpdateBody { ; toolName: String, toolDescription: String, apiEndpoint: String,
        toolType: ToolType, httpMethod: ToolHttpMethod, inputSchema: JsonSchemaWire,
        outputSchema: JsonSchemaWire, headers: BTreeMap<String, String>, authType: ToolAuthType,
        retryAttempts: u64, retryDelayMs: f64, enabled: bool, gqlQuery: String,
        exampleInput: Map<String, Value>, exampleOutput: Map<String, Value>, source: ToolSource,
        forwardHeaders: Vec<String>, maxCallsPerTurn: u64 }
    ApiKeyListResponseData { keys: Vec<ApiKeyWire>;  }
    McpTokenListResponseData { tokens: Vec<McpTokenWire>;  }
    McpConnectionListResponseData { connections: Vec<McpConnectionInfo>;  }
    TenantListResponseData { tenants: Vec<TenantWire>;  }
    ThreadGetResponseData { thread: ThreadWire, messages: Vec<MessageWire>;  }
    LearningUserFactsResponseData { externalUserId: String, facts: Vec<UserMemoryWire>;  }
    PersonalityProfileWire { id: String, userId: String, name: String,
        traits: PersonalityTraitsWire, customInstructions: Option<String>,
        exampleResponses: Vec<String>, avoidPhrases: Vec<String>, preferredPhrases: Vec<String>,
        agentName: Option<String>, agentRole: Option<String>, agentTone: Option<String>,
        isActive: bool, isPreset: bool, presetType: Option<PresetType>, createdAt: String,
        updatedAt: String;  }
    PersonalityProfileUpdateBody { ; name: String, traits: PartialTraits,
        customInstructions: String, exampleResponses: Vec<String>, avoidPhrases: Vec<String>,
        preferredPhrases: Vec<String>, agentName: String, agentRole: String, agentTone: String }
    RagDocumentListResponseData { documents: Vec<RagDocumentWire>;  }
    TenantSearchResponseData { results: Vec<SearchResultItem>;  }
    StartDraftRequestBody { ; draftKey: String, externalThreadId: String, externalUserId: String,
        initContext: InitContext }
    StartDraftResponseData { conversationId: String, status: ThreadStatus, expiresAt: String,
        contextExpiresAt: String, suggestedPrompts: Vec<SuggestedPromptWire>, locale: String;  }
    AskStreamIntentEvent { intent: Intent;  }
    AskStreamRagSearchingEvent { query: String;  }
    AskStreamRagRetrievedEvent { chunks: Vec<RetrievedChunk>;  }
    AskStreamDeltaEvent { content: String;  }
    AskStreamToolCallingEvent { name: String, args: Map<String, Value>;  }
    AskStreamToolResultEvent { name: String, success: bool, durationMs: f64;  }
    AskStreamLLMDebugEvent { iteration: u64, model: String, messages: Vec<DebugMessage>,
        response: DebugCompletion, usage: TokenUsage;  }
    AskStreamToolDebugEvent { name: String, durationMs: f64, success: bool,
        request: ToolHttpRequest, response: ToolHttpResponse, attempts: u64;
        forwardedHeaderSources: BTreeMap<String, HeaderSource> }
    AskStreamDoneEvent { threadId: String, intent: Intent, toolUsed: Option<String>,
        ragChunksUsed: u64, model: String, usage: TokenUsage; externalThreadId: String,
        title: String, pendingActions: Vec<PendingAction>, memoryInjected: bool,
        memoryProposed: bool }
    AskStreamErrorEvent { message: String; code: String }
    PartialTraits { ; senseOfHumor: f64, seriousness: f64, directness: f64, creativity: f64,
        empathy: f64, formality: f64, verbosity: f64, enthusiasm: f64 }
    JsonSchemaDefinition { r#type: ObjectTag, properties: Map<String, Value>; required: Vec<String>,
        description: String ; extra }
    TokenUsage { promptTokens: u64, completionTokens: u64, totalTokens: u64;  }
    PendingAction { approvalId: String, toolName: String, summary: String;  }
    ToolWire { id: String, tenantId: String, toolName: String, toolDescription: String,
        apiEndpoint: String, toolType: ToolType, httpMethod: ToolHttpMethod,
        inputSchema: JsonSchemaWire, outputSchema: JsonSchemaWire, headers: BTreeMap<String,
        String>, authType: ToolAuthType, retryAttempts: u64, retryDelayMs: f64, enabled: bool,
        gqlQuery: Option<String>, exampleInput: Option<Map<String, Value>>,
        exampleOutput: Option<Map<String, Value>>, callCount: u64, successCount: u64,
        failureCount: u64, lastCalledAt: Option<String>, source: ToolSource,
        forwardHeaders: Vec<String>, maxCallsPerTurn: u64, createdAt: String, updatedAt: String;  }
    JsonSchemaWire { r#type: String; properties: BTreeMap<String, JsonSchemaPropertyWire>,
        required: Vec<String>, additionalProperties: bool, items: Box<JsonSchemaWire>,
        description: String ; extra }
    ApiKeyWire { id: String, tenantId: String, name: String, keyPrefix: String,
        scopes: Vec<ApiKeyScope>, expiresAt: Option<String>, isActive: bool, isExpired: bool,
        lastUsedAt: Option<String>, usageCount: u64, createdAt: String;  }
    McpTokenWire { id: String, tenantId: String, name: String, tokenPrefix: String,
        scopes: Vec<McpTokenScope>, expiresAt: Option<String>, revokedAt: Option<String>,
        isExpired: bool, isActive: bool, lastUsedAt: Option<String>, usageCount: u64,
        createdByUserId: Option<String>, createdAt: String;  }
    McpConnectionInfo { sessionId: String, tenantId: String, tokenId: String, tokenName: String,
        connectedAt: String, lastSeenAt: String; client: McpConnectionClientInfo,
        transport: Transport, remoteAddr: String, userAgent: String }
    TenantWire { id: String, name: String, slug: String, is_active: bool, created_at: String,
        updated_at: String, compliance_tier: ComplianceTier,
        data_residency_region: DataResidencyRegion, parent_tenant_id: Option<String>,
        industry: Option<TenantIndustry>, attestation_signed_at: Option<String>,
        attestation_version: Option<String>, status: TenantStatus, plan: TenantPlan;
        description: String, debug_enabled: bool, debug_until: String }
    ThreadWire { id: String, tenantId: String, externalUserId: Option<String>,
        externalThreadId: Option<String>, title: Option<String>, metadata: Map<String, Value>,
        isActive: bool, createdAt: String, updatedAt: String;  }
    MessageWire { id: String, threadId: String, tenantId: String, role: MessageRole,
        content: Option<String>, toolCalls: Option<Vec<ToolCallWire>>, toolCallId: Option<String>,
        toolName: Option<String>, intent: Option<Intent>, ragContext: Option<Map<String, Value>>,
        promptTokens: Option<u64>, completionTokens: Option<u64>, totalTokens: Option<u64>,
        model: Option<String>, metadata: Option<Map<String, Value>>, contentRedacted: bool,
        failedRecovery: bool, failureReason: Option<MessageFailureReason>, createdAt: String;
        incident: MessageIncidentWire }
    UserMemoryWire { id: String, tenantId: String, externalUserId: String, kind: UserMemoryKind,
        attrKey: Option<String>, content: String, status: UserMemoryStatus,
        source: UserMemorySource, originThreadId: Option<String>, originMessageId: Option<String>,
        confidence: Option<f64>, createdAt: String, updatedAt: String, reviewedAt: Option<String>,
        reviewedBy: Option<String>; piiFlagged: bool, piiEntities: Vec<String> }
    PersonalityTraitsWire { senseOfHumor: f64, seriousness: f64, directness: f64, creativity: f64,
        empathy: f64, formality: f64, verbosity: f64, enthusiasm: f64;  }
    RagDocumentWire { id: String, tenantId: String, title: String,
        sourceType: RagDocumentSourceType, sourceUrl: Option<String>, content: String,
        tags: Vec<String>, metadata: Map<String, Value>, processingStatus: RagProcessingStatus,
        chunkCount: u64, source: RagDocumentSource, createdAt: String, updatedAt: String;  }
    SearchResultItem { r#type: Found, id: String, title: String, tenantId: String; subtitle: String
        }
    InitContext { ; user: InitContextUser, locale: InitContextLocale, ui: InitContextUi,
        tenant: InitContextTenant, notes: String, capturedAt: f64 }
    SuggestedPromptWire { id: String, text: String, source: SuggestedPromptSource;  }
    RetrievedChunk { documentTitle: String, score: f64;  }
    DebugMessage { role: MessageRole, content: Option<String>; name: String, toolCallId: String,
        toolCalls: Vec<ToolCallWire> }
    DebugCompletion { content: String, finishReason: String; toolCalls: Vec<ToolCallWire> }
    ToolHttpRequest { method: String, url: String, headers: BTreeMap<String, String>; body: Value }
    ToolHttpResponse { statusCode: Option<u64>, headers: BTreeMap<String, String>; body: Value,
        error: String }
    JsonSchemaPropertyWire { r#type: String; description: String, r#enum: Vec<String>,
        items: Box<JsonSchemaPropertyWire>, properties: BTreeMap<String, JsonSchemaPropertyWire>,
        required: Vec<String> ; extra }
    McpConnectionClientInfo { ; name: String, version: String }
    ToolCallWire { id: String, r#type: FunctionTag, function: ToolCallFunction;  }
    MessageIncidentWire { id: String, tenantId: String, threadId: String, messageId: String,
        reason: MessageIncidentReason, note: Option<String>, status: MessageIncidentStatus,
        flaggedBy: Option<String>, flaggedAt: String, resolvedBy: Option<String>,
        resolvedAt: Option<String>;  }
    InitContextUser { ; name: String, roles: Vec<String> }
    InitContextLocale { ; selected: String, supported: Vec<String> }
    InitContextUi { ; currentRouteId: String, focusedWindowId: String, openWindows: BTreeMap<String,
        InitContextOpenWindow>, visitedTabs: BTreeMap<String, InitContextVisitedTab>,
        theme: InitContextTheme, viewport: InitContextViewport }
    InitContextTenant { ; name: String, description: String, category: String,
        features: BTreeMap<String, bool> }
    ToolCallFunction { name: String, arguments: String;  }
    InitContextOpenWindow { ; openedAt: f64, title: String, isFocused: bool }
    InitContextVisitedTab { ; visitedAt: f64, isCurrent: bool }
}

words! {
    Status { Ok = "OK", Ko = "KO" }
    HeaderSource { Body = "body", Inbound = "inbound" }
    ResponseFormat { Text = "text", JsonObject = "json_object" }
    ObjectTag { Object = "object" }
    Intent { Vanilla = "vanilla", Rag = "rag", Tools = "tools", RagTools = "rag_tools" }
    ToolType { Rest = "REST", Graphql = "GRAPHQL" }
    ToolHttpMethod { Get = "GET", Post = "POST", Put = "PUT", Patch = "PATCH", Delete = "DELETE" }
    ToolAuthType { Forward = "FORWARD", None = "NONE" }
    ToolSource { Manual = "manual", Mcp = "mcp" }
    Transport { StreamableHttp = "streamable-http", Sse = "sse" }
    PresetType { Balanced = "balanced", Professional = "professional", Friendly = "friendly",
        Casual = "casual", Expert = "expert", Playful = "playful", Empathetic = "empathetic",
        Concise = "concise" }
    Found { Tool = "tool", Document = "document" }
    ThreadStatus { Draft = "draft", Active = "active", Expired = "expired" }
    ApiKeyScope { Ask = "ask", RagRead = "rag:read", RagWrite = "rag:write",
        ToolsRead = "tools:read", ToolsWrite = "tools:write", ThreadsRead = "threads:read",
        Admin = "admin" }
    McpTokenScope { ToolsRead = "tools:read", ToolsWrite = "tools:write", RagRead = "rag:read",
        RagWrite = "rag:write", PromptsRead = "prompts:read", PromptsWrite = "prompts:write",
        PersonalityRead = "personality:read", PersonalityWrite = "personality:write",
        TemplatesRead = "templates:read", TemplatesWrite = "templates:write",
        ConfigRead = "config:read", ConfigWrite = "config:write", ModelsRead = "models:read",
        ModelsWrite = "models:write", PricingRead = "pricing:read", PricingWrite = "pricing:write",
        LearningRead = "learning:read", LearningWrite = "learning:write",
        IncidentsRead = "incidents:read", IncidentsWrite = "incidents:write",
        AlertsRead = "alerts:read", AlertsWrite = "alerts:write",
        ExtensionsRead = "extensions:read", ExtensionsWrite = "extensions:write" }
    ComplianceTier { Standard = "standard", PendingReview = "pending_review", Gdpr = "gdpr",
        Hipaa = "hipaa", Enterprise = "enterprise", PendingUpgrade = "pending_upgrade" }
    DataResidencyRegion { UsEast = "us-east", UsWest = "us-west", EuWest = "eu-west",
        EuCentral = "eu-central", ApSouth = "ap-south", ApEast = "ap-east" }
    TenantIndustry { Saas = "saas", Ecommerce = "ecommerce", Marketing = "marketing",
        Education = "education", Media = "media", Travel = "travel", RealEstate = "real_estate",
        Productivity = "productivity", Other = "other", Healthcare = "healthcare",
        Finance = "finance", Insurance = "insurance", Government = "government", Legal = "legal" }
    TenantStatus { Active = "active", PendingReview = "pending_review", Flagged = "flagged",
        Suspended = "suspended", Terminated = "terminated" }
    TenantPlan { IdEgo = "id_ego", Superego = "superego" }
    MessageRole { System = "system", User = "user", Assistant = "assistant", Tool = "tool" }
    FunctionTag { Function = "function" }
    MessageFailureReason { ToolRetryStorm = "tool_retry_storm", IterationCap = "iteration_cap",
        MaxCallsPerTurn = "max_calls_per_turn", UnrecoverableError = "unrecoverable_error" }
    UserMemoryKind { Profile = "profile", Memory = "memory" }
    UserMemoryStatus { Pending = "pending", Approved = "approved", Rejected = "rejected" }
    UserMemorySource { AgentTool = "agent_tool" }
    RagDocumentSourceType { File = "file", Url = "url", Manual = "manual" }
    RagProcessingStatus { Pending = "pending", Processing = "processing", Completed = "completed",
        Failed = "failed" }
    RagDocumentSource { Manual = "manual", Mcp = "mcp" }
    SuggestedPromptSource { Template = "template", Llm = "llm" }
    MessageIncidentReason { WrongAnswer = "wrong_answer", Hallucination = "hallucination",
        ToolFailure = "tool_failure", UnsafeContent = "unsafe_content",
        PolicyViolation = "policy_violation", Other = "other" }
    MessageIncidentStatus { Open = "open", Resolved = "resolved" }
    InitContextTheme { Light = "light", Dark = "dark" }
    InitContextViewport { Mobile = "mobile", Desktop = "desktop" }
}
