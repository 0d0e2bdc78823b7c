//! | Start at | For |
//! | --- | --- |
//! | [`contract`] | The request, response and event types, in one module for each area of the API |
//! | [`endpoints`] | The routes, with their parameters, request bodies and responses |
//! | [`wire`](mod@wire) | What the types are built from: presence, numbers, time, secrets and errors |
//!
//! Everything in `contract` and `wire` is also at the crate root.
//!
#![doc = include_str!("../docs/rust.md")]
#![warn(missing_docs, unnameable_types)]

pub mod contract;
pub mod endpoints;
pub mod wire;

// The list of types is public for the program and the tests, and is no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod registry;

#[doc(no_inline)]
pub use contract::*;
#[doc(no_inline)]
pub use wire::*;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
