//! Knowledge-base documents for retrieval-augmented generation (RAG).
//!
//! Known as of `@egox/contracts` 0.11.0.

use super::*;

/// How a document's content was provided. `RagDocumentSource` is the interface that created the
/// document.
#[vocabulary]
pub enum RagDocumentSourceType {
    /// The content was uploaded as a file in the console.
    File = "file",
    /// The content was downloaded from a URL that the user supplied.
    Url = "url",
    /// The content was supplied as text, in the console's editor or through MCP.
    Manual = "manual",
}

/// State of a document's asynchronous ingestion, which goes from `pending` through `processing` to
/// either `completed` or `failed`.
#[vocabulary]
pub enum RagProcessingStatus {
    /// Ingestion has not started. Every new document has this status.
    Pending = "pending",
    /// The content is being chunked and embedded.
    Processing = "processing",
    /// Chunking and embedding succeeded.
    Completed = "completed",
    /// Chunking or embedding failed.
    Failed = "failed",
}

/// Interface through which a document was created.
#[vocabulary]
pub enum RagDocumentSource {
    /// The document was created in the console. Overwriting it through MCP requires `force`.
    Manual = "manual",
    /// An MCP client created the document through the MCP server.
    Mcp = "mcp",
}

/// A knowledge-base document, as both the console's and the MCP server's endpoints return it. It
/// has the source text and the number of chunks, but never the chunks themselves.
#[wire]
pub struct RagDocumentWire {
    /// ID of the knowledge-base document.
    pub id: String,
    /// ID of the tenant that owns the document, for auditing. No request body contains it.
    pub tenant_id: String,
    /// Display title of the document, unique within the tenant. The MCP upsert identifies the
    /// document by it.
    pub title: String,
    /// How the document's content was provided.
    pub source_type: Open<RagDocumentSourceType>,
    /// URL from which the content was downloaded if `sourceType` is `url`; otherwise null.
    pub source_url: Nullable<String>,
    /// Full source text of the document, which can be large.
    pub content: String,
    /// Tags that the tenant assigned to the document, for filtering retrieval.
    pub tags: Vec<String>,
    /// Free-form data about the document, such as its origin or author.
    pub metadata: JsonObject,
    /// State of the document's asynchronous chunking and embedding.
    pub processing_status: Open<RagProcessingStatus>,
    /// Number of chunks in the document; 0 until processing has completed.
    pub chunk_count: Count,
    /// Interface through which the document was created.
    pub source: Open<RagDocumentSource>,
    /// Creation time of the document.
    pub created_at: Timestamp,
    /// Time of the document's last update.
    pub updated_at: Timestamp,
}

/// Request body with which the console creates a document for the tenant in the path. The server
/// sets `source` to `manual` and `processingStatus` to `pending`.
#[wire]
pub struct RagDocumentCreateBody {
    /// Display title of the document, which must be unique within the tenant.
    pub title: String,
    /// Full source text of the document.
    pub content: String,
    /// How the document's content was provided.
    pub source_type: Option<RagDocumentSourceType>,
    /// URL of the content's origin, for the `sourceType` `url`.
    pub source_url: Option<String>,
    /// Tags to assign to the document, for filtering retrieval.
    pub tags: Option<Vec<String>>,
    /// Free-form data about the document, such as its origin or author.
    pub metadata: Option<JsonObject>,
}

/// Request body of the idempotent MCP upsert, which creates or replaces the document whose title is
/// in the path. The server sets `source` to `mcp`, `sourceType` to `manual` and `sourceUrl` to
/// null.
#[wire]
pub struct RagDocumentUpsertByTitleBody {
    /// Full source text of the document.
    pub content: String,
    /// Tags to assign to the document, for filtering retrieval.
    pub tags: Option<Vec<String>>,
    /// Free-form data about the document, such as its origin or author.
    pub metadata: Option<JsonObject>,
    /// If true, the upsert may overwrite a document whose `source` is `manual`. Otherwise that
    /// fails with the `McpManualOverrideRequired` error, whose `code` is presumably spelled
    /// `MCP_MANUAL_OVERRIDE_REQUIRED`.
    pub force: Option<bool>,
}

/// Response data that lists a tenant's documents.
#[wire]
pub struct RagDocumentListResponseData {
    /// The tenant's documents, each with its content.
    pub documents: Vec<RagDocumentWire>,
}

/// Response data that contains one document.
#[wire]
pub struct RagDocumentGetResponseData {
    /// The requested document, with its content.
    pub document: RagDocumentWire,
}

/// Response data of the MCP upsert of a document by title.
#[wire]
pub struct RagDocumentUpsertResponseData {
    /// The document that the upsert wrote. Its chunks are computed asynchronously.
    pub document: RagDocumentWire,
    /// Whether the upsert created or replaced the document.
    pub action: Open<RagUpsertAction>,
    /// Message for the operator about the asynchronous processing.
    pub message: String,
}

/// Effect of a document upsert.
#[vocabulary(inline)]
pub enum RagUpsertAction {
    /// No document had the title, so one was created.
    Created = "created",
    /// The document with the title was deleted and a new one created, whose chunks are computed
    /// asynchronously.
    Replaced = "replaced",
}
