//! Keyword search over a tenant's tools and documents.
//!
//! Known as of `@egox/contracts` 0.11.0.

use super::*;

/// A tool or a document that matches a search.
#[wire]
pub struct SearchResultItem {
    /// Whether the result is a tool or a document.
    pub r#type: Open<SearchResultKind>,
    /// ID of the tool or document.
    pub id: String,
    /// Display name of the result: a tool's `toolName` or a document's `title`.
    pub title: String,
    /// Secondary text of the result: a tool's `toolDescription` or a document's processing status.
    pub subtitle: Option<String>,
    /// ID of the tenant that owns the tool or document.
    pub tenant_id: String,
}

/// Kind of entity in a search result.
#[vocabulary(inline)]
pub enum SearchResultKind {
    /// The result is a tool.
    Tool = "tool",
    /// The result is a knowledge-base document.
    Document = "document",
}

/// Response data of a keyword search over a tenant's tools and documents.
#[wire]
pub struct TenantSearchResponseData {
    /// The tools and documents that match the keyword.
    pub results: Vec<SearchResultItem>,
}
