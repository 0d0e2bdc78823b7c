//! Payloads that fit a shape: the search for a smallest one, and the examples built on that.

mod assume;
mod examples;
mod members;
mod payloads;
mod search;

pub use assume::Assume;
pub use examples::{Examples, Vector};
pub use members::fresh_keys;
pub use payloads::PayloadId;
pub use search::{Narrowing, Search};
