//! The list of endpoints, from which OpenAPI's `paths` are generated.

use schemars::{Schema, SchemaGenerator};

/// Returns the schema of a type, which is a reference if the type has a name.
pub type SchemaFunction = fn(&mut SchemaGenerator) -> Schema;

/// The endpoints that are known to exist and are not declared, as Markdown.
pub const MISSING_ENDPOINTS: &str = include_str!("../endpoints/missing.md");

/// One endpoint. `#[endpoint]` enters it here.
pub struct Operation {
    /// The name of its struct.
    pub name: &'static str,
    /// Its doc comment.
    pub description: &'static str,
    /// The HTTP method, in upper case.
    pub method: &'static str,
    /// The path template.
    pub path: &'static str,
    /// The path parameters, followed by the query parameters.
    pub parameters: &'static [Parameter],
    /// The request body, if there is one.
    pub request: Option<SchemaFunction>,
    /// The envelope's `data`, or the event of a stream.
    pub response: SchemaFunction,
    /// Whether the response is a stream of Server-Sent Events.
    pub is_stream: bool,
    /// Whether the endpoint accepts the headers `X-API-Key` and `X-Tenant-Id`.
    pub accepts_api_key_header: bool,
}

/// A path or query parameter of an endpoint.
pub struct Parameter {
    /// Its name in the URL.
    pub name: &'static str,
    /// `path` or `query`.
    pub location: &'static str,
    /// Its doc comment.
    pub description: &'static str,
    /// Whether each request must have it.
    pub is_required: bool,
    /// The type of its value.
    pub schema: SchemaFunction,
}

inventory::collect!(Operation);

impl Operation {
    /// Every endpoint, in no particular order.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        inventory::iter::<Self>()
    }
}
