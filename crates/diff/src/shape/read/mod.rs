//! From files to the model. `source` says which files an input is made of, and each language has
//! a reader.
//!
//! The readers fail closed. Each part of an input is modelled, or is on a short list of things
//! that have no effect on any payload, or else becomes an unchecked construct.

mod builder;
mod combine;
pub mod digests;
mod folder;
mod schema;
mod source;
mod typescript;

pub use combine::union;
pub use source::{Language, Mode, Source};
