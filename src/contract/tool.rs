//! Tools: the REST and GraphQL endpoints that the model may call.
//!
//! Known as of `@egox/contracts` 0.11.0.

use std::borrow::Cow;

use super::*;

/// Kind of API that a tool calls.
#[vocabulary]
pub enum ToolType {
    /// A REST endpoint, called with the tool's `httpMethod`.
    Rest = "REST",
    /// A GraphQL endpoint, to which the server posts the tool's `gqlQuery`.
    GraphQl = "GRAPHQL",
}

/// HTTP method of a REST tool. The server allows no other.
#[vocabulary]
pub enum ToolHttpMethod {
    /// The tool sends a GET request.
    Get = "GET",
    /// The tool sends a POST request.
    Post = "POST",
    /// The tool sends a PUT request.
    Put = "PUT",
    /// The tool sends a PATCH request.
    Patch = "PATCH",
    /// The tool sends a DELETE request.
    Delete = "DELETE",
}

/// How the server authenticates to a tool's endpoint.
#[vocabulary]
pub enum ToolAuthType {
    /// The server sends the caller's auth token as `Authorization: Bearer <token>`.
    Forward = "FORWARD",
    /// The server adds no authentication header. It still sends the tool's static `headers`.
    None = "NONE",
}

/// Interface through which a tool was created.
#[vocabulary]
pub enum ToolSource {
    /// The tool was created in the console. Overwriting it through MCP requires `force`.
    Manual = "manual",
    /// An MCP client created the tool. Changing it in the console requires an explicit override.
    Mcp = "mcp",
}

/// Maximum number of executions of a tool in one turn, from 1 to 50.
pub type CallLimit = Whole<1, 50>;

/// JSON Schema of a tool's input or output. It declares only the keywords that the server's model
/// adapter uses, and allows others. A structured answer uses a different type,
/// `JsonSchemaDefinition`.
#[wire(keeps_unknown)]
pub struct JsonSchemaWire {
    /// JSON type of the value, such as `object`.
    pub r#type: String,
    /// Schema of each property of an object, by property name.
    pub properties: Option<IndexMap<String, JsonSchemaPropertyWire>>,
    /// Names of the properties that an object must have.
    pub required: Option<Vec<String>>,
    /// Whether an object may have properties that `properties` does not list.
    pub additional_properties: Option<bool>,
    /// Schema of each item of an array.
    pub items: Option<Box<JsonSchemaWire>>,
    /// Human-readable description of the value.
    pub description: Option<String>,
}

/// JSON Schema of one property in a tool's input or output. Keywords that are not listed are
/// allowed.
#[wire(keeps_unknown)]
pub struct JsonSchemaPropertyWire {
    /// JSON type of the value, such as `string`.
    pub r#type: String,
    /// Human-readable description of the value.
    pub description: Option<String>,
    /// The only strings that the value may be.
    pub r#enum: Option<Vec<String>>,
    /// Schema of each item of an array.
    pub items: Option<Box<JsonSchemaPropertyWire>>,
    /// Schema of each property of an object, by property name.
    pub properties: Option<IndexMap<String, JsonSchemaPropertyWire>>,
    /// Names of the properties that an object must have.
    pub required: Option<Vec<String>>,
}

/// Definition and usage counters of a tool, as both the console's and the MCP server's endpoints
/// return them.
#[wire]
pub struct ToolWire {
    /// ID of the tool definition.
    pub id: String,
    /// ID of the tenant that owns the tool, for auditing. No request body contains it: the server
    /// derives it from the credential.
    pub tenant_id: String,
    /// Name by which the model calls the tool.
    pub tool_name: String,
    /// Description of what the tool does.
    pub tool_description: String,
    /// URL of the endpoint that the tool calls.
    pub api_endpoint: String,
    /// Kind of API that the tool calls.
    pub tool_type: Open<ToolType>,
    /// HTTP method with which a REST tool calls its endpoint.
    pub http_method: Open<ToolHttpMethod>,
    /// JSON Schema of the tool's arguments.
    pub input_schema: JsonSchemaWire,
    /// JSON Schema of the tool's result.
    pub output_schema: JsonSchemaWire,
    /// Static HTTP headers for every call of the tool, which can contain credentials. They take
    /// precedence over forwarded headers.
    pub headers: SecretMap,
    /// How the server authenticates to the tool's endpoint.
    pub auth_type: Open<ToolAuthType>,
    /// Number of retry attempts for a failed call.
    pub retry_attempts: Count,
    /// Delay before a retry, in milliseconds.
    pub retry_delay_ms: Number,
    /// Whether the tool is enabled.
    pub enabled: bool,
    /// GraphQL query or mutation that the tool sends. It can be null only if `toolType` is not
    /// `GRAPHQL`.
    pub gql_query: Nullable<String>,
    /// Example of the tool's arguments, as a reference for the model; null if not set.
    pub example_input: Nullable<JsonObject>,
    /// Example of the tool's result, as a reference for the model; null if not set.
    pub example_output: Nullable<JsonObject>,
    /// Number of calls to the tool that the model has made.
    pub call_count: Count,
    /// Number of calls to the tool that succeeded.
    pub success_count: Count,
    /// Number of calls to the tool that failed.
    pub failure_count: Count,
    /// Time of the latest call to the tool; null if it was never called.
    pub last_called_at: Nullable<Timestamp>,
    /// Interface through which the tool was created.
    pub source: Open<ToolSource>,
    /// Allowlist of lowercase header names. The server forwards the matching headers of the `/ask`
    /// request, and the matching entries of its `toolHeaders`, to the tool. The default is empty,
    /// which forwards none. Inbound headers such as `Cookie`, `Host` and `Authorization` are
    /// removed even if listed.
    pub forward_headers: Vec<String>,
    /// Maximum number of executions of the tool in one turn; the default is 5. A duplicate call
    /// that is answered from the cache does not count. Beyond the limit, the model receives a
    /// refusal message instead of a result.
    pub max_calls_per_turn: CallLimit,
    /// Creation time of the tool.
    pub created_at: Timestamp,
    /// Time of the tool's last update.
    pub updated_at: Timestamp,
}

/// Request body that creates a tool, which is always enabled at first. The server derives the
/// tenant from the API key or JWT.
#[wire(check)]
pub struct ToolCreateBody {
    /// Name by which the model calls the tool.
    pub tool_name: String,
    /// Description of what the tool does.
    pub tool_description: String,
    /// URL of the endpoint that the tool calls.
    pub api_endpoint: String,
    /// Kind of API that the tool calls.
    pub tool_type: Option<ToolType>,
    /// HTTP method with which a REST tool calls its endpoint.
    pub http_method: Option<ToolHttpMethod>,
    /// JSON Schema of the tool's arguments.
    pub input_schema: JsonSchemaWire,
    /// JSON Schema of the tool's result.
    pub output_schema: Option<JsonSchemaWire>,
    /// Static HTTP headers for every call of the tool, which can contain credentials. They take
    /// precedence over forwarded headers.
    pub headers: Option<SecretMap>,
    /// How the server authenticates to the tool's endpoint.
    pub auth_type: Option<ToolAuthType>,
    /// Number of retry attempts for a failed call.
    pub retry_attempts: Option<Count>,
    /// Delay before a retry, in milliseconds.
    pub retry_delay_ms: Option<Number>,
    /// GraphQL query or mutation that the tool sends. Required if `toolType` is `GRAPHQL`.
    pub gql_query: Option<String>,
    /// Example of the tool's arguments, as a reference for the model.
    pub example_input: Option<JsonObject>,
    /// Example of the tool's result, as a reference for the model.
    pub example_output: Option<JsonObject>,
    /// Interface through which the tool is created. Defaults to `manual`.
    pub source: Option<ToolSource>,
    /// Allowlist of lowercase header names. The server forwards the matching headers of the `/ask`
    /// request, and the matching entries of its `toolHeaders`, to the tool. The default is empty,
    /// which forwards none. Inbound headers such as `Cookie`, `Host` and `Authorization` are
    /// removed even if listed.
    pub forward_headers: Option<Vec<String>>,
    /// Maximum number of executions of the tool in one turn; the default is 5. A duplicate call
    /// that is answered from the cache does not count. Beyond the limit, the model receives a
    /// refusal message instead of a result.
    pub max_calls_per_turn: Option<CallLimit>,
}

impl ToolCreateBody {
    /// Checks what the server enforces beyond shape, and names the invalid field.
    pub fn check(&self) -> Result<(), RuleError> {
        let holds = self.gql_query.is_some() || self.tool_type != Some(ToolType::GraphQl);
        RuleError::unless(holds, "gqlQuery", "is required when toolType is GRAPHQL")
    }
}

/// Request body that updates the tool in the path. An absent field is left unchanged. The server
/// derives the tenant from the credential.
#[wire(merges_into = ToolWire)]
pub struct ToolUpdateBody {
    /// Name by which the model calls the tool.
    pub tool_name: Option<String>,
    /// Description of what the tool does.
    pub tool_description: Option<String>,
    /// URL of the endpoint that the tool calls.
    pub api_endpoint: Option<String>,
    /// Kind of API that the tool calls.
    pub tool_type: Option<ToolType>,
    /// HTTP method with which a REST tool calls its endpoint.
    pub http_method: Option<ToolHttpMethod>,
    /// JSON Schema of the tool's arguments.
    pub input_schema: Option<JsonSchemaWire>,
    /// JSON Schema of the tool's result.
    pub output_schema: Option<JsonSchemaWire>,
    /// Static HTTP headers for every call of the tool, which can contain credentials. They take
    /// precedence over forwarded headers.
    pub headers: Option<SecretMap>,
    /// How the server authenticates to the tool's endpoint.
    pub auth_type: Option<ToolAuthType>,
    /// Number of retry attempts for a failed call.
    pub retry_attempts: Option<Count>,
    /// Delay before a retry, in milliseconds.
    pub retry_delay_ms: Option<Number>,
    /// Whether the tool is enabled.
    pub enabled: Option<bool>,
    /// GraphQL query or mutation that a `GRAPHQL` tool sends.
    pub gql_query: Option<String>,
    /// Example of the tool's arguments, as a reference for the model.
    pub example_input: Option<JsonObject>,
    /// Example of the tool's result, as a reference for the model.
    pub example_output: Option<JsonObject>,
    /// Interface to record as the tool's origin.
    pub source: Option<ToolSource>,
    /// Allowlist of lowercase header names. The server forwards the matching headers of the `/ask`
    /// request, and the matching entries of its `toolHeaders`, to the tool. Inbound headers such as
    /// `Cookie`, `Host` and `Authorization` are removed even if listed.
    pub forward_headers: Option<Vec<String>>,
    /// Maximum number of executions of the tool in one turn. A duplicate call that is answered from
    /// the cache does not count. Beyond the limit, the model receives a refusal message instead of
    /// a result.
    pub max_calls_per_turn: Option<CallLimit>,
}

impl ToolUpdateBody {
    /// Replaces each field of `tool` that this update specifies. Unknown keys of the update are not
    /// copied, and `updated_at` is the caller's to set.
    pub fn apply_to(self, tool: &mut ToolWire) {
        Lossless::from(self).without_unknown_keys().merge_into(tool);
    }
}

/// Response data that lists a tenant's tools.
#[wire]
pub struct ToolListResponseData {
    /// The tenant's tools, with their usage counters.
    pub tools: Vec<ToolWire>,
}

/// Response data that contains one tool.
#[wire]
pub struct ToolGetResponseData {
    /// The requested tool, with its usage counters.
    pub tool: ToolWire,
}

/// A field of a tool that an upsert would change.
#[wire(before_debug = Self::hide_headers)]
pub struct ToolPreviewDiffEntry {
    /// Name of the field that would change.
    pub field: String,
    /// Current value of the field; absent if the upsert would create the tool.
    pub old_value: Droppable,
    /// Value of the field after the upsert.
    pub new_value: Droppable,
}

impl ToolPreviewDiffEntry {
    /// The entry as `Debug` shows it. The values of a tool's `headers` are credentials.
    fn hide_headers(&self) -> Cow<'_, Self> {
        let mut entry = Cow::Borrowed(self);
        let mut segments = self.field.split(|c: char| !c.is_alphanumeric());
        if segments.any(|segment| segment.eq_ignore_ascii_case("headers")) {
            let Self { old_value, new_value, .. } = entry.to_mut();
            old_value.iter_mut().chain(new_value).for_each(|value| *value = "***".into());
        }
        entry
    }
}

/// Response data of the MCP preview of a tool upsert.
#[wire]
pub struct ToolPreview {
    /// Name of the tool that the upsert would write.
    pub tool_name: String,
    /// Effect that the upsert would have without `force`.
    pub action: Open<ToolPreviewAction>,
    /// Whether a tool with this name already exists.
    pub exists: bool,
    /// Whether the upsert would overwrite a `manual` tool, which the server rejects unless `force`
    /// is true.
    pub requires_force: bool,
    /// Interface through which the existing tool was created; null if the upsert would create the
    /// tool.
    pub existing_source: Nullable<Open<ToolSource>>,
    /// Validation errors in the request body; empty if the body is valid.
    pub validation_errors: Vec<String>,
    /// The fields that the upsert would change, and no others.
    pub diff: Vec<ToolPreviewDiffEntry>,
}

/// Effect that a tool upsert would have.
#[vocabulary(inline)]
pub enum ToolPreviewAction {
    /// The upsert would create the tool.
    Create = "create",
    /// The upsert would update the existing tool.
    Update = "update",
    /// The upsert would change nothing.
    Noop = "noop",
}
