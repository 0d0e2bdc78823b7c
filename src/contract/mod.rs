//! The request, response and event types, with one module for each module of upstream's package.
//! Each type is also at the crate root.

// The types that upstream deprecates are still declared and used here.
#![allow(deprecated)]
#![allow(clippy::large_enum_variant, reason = "upstream decides which fields a variant has")]

use crate::wire::*;

pub mod api_key;
pub mod ask;
pub mod draft_conv;
pub mod envelope;
pub mod mcp_connection;
pub mod mcp_token;
pub mod personality;
pub mod rag;
mod rule;
pub mod search;
pub mod stream;
pub mod tenant;
pub mod thread;
pub mod tool;
pub mod user_memory;

pub use api_key::*;
pub use ask::*;
pub use draft_conv::*;
pub use envelope::*;
pub use mcp_connection::*;
pub use mcp_token::*;
pub use personality::*;
pub use rag::*;
pub use rule::RuleError;
pub use search::*;
pub use stream::*;
pub use tenant::*;
pub use thread::*;
pub use tool::*;
pub use user_memory::*;
