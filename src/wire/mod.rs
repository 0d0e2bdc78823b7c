//! What the types of the contract are built from: presence, numbers, time, open enums, secrets,
//! unknown keys and errors. Nothing here depends on a type of the contract.

pub(crate) mod conceal;
pub(crate) mod endpoint;
pub(crate) mod error;
pub(crate) mod extra;
pub(crate) mod field;
pub(crate) mod json;
pub(crate) mod literal;
mod lossless;
pub(crate) mod merge;
pub(crate) mod number;
pub(crate) mod object;
mod open;
pub(crate) mod presence;
mod raw;
#[cfg(feature = "schemars")]
pub(crate) mod schema;
mod secret;
mod time;
#[cfg(feature = "ts-rs")]
pub(crate) mod typescript;
pub(crate) mod union;
pub(crate) mod unknown;
pub(crate) mod untagged;
#[cfg(feature = "utoipa")]
pub(crate) mod utoipa_schema;
mod word_map;
pub(crate) mod words;

pub use endpoint::{Endpoint, EventStream, NoQuery};
pub use error::{DecodeError, InvalidValue, Position, from_json, from_json_bytes};
pub use extra::Extra;
#[doc(no_inline)]
pub use indexmap::IndexMap;
pub use json::{AnyJson, JsonObject};
pub use literal::{Tag, Tagged};
pub use lossless::Lossless;
pub use number::{Count, Fraction, Number, Ranged, Whole};
pub use open::{Open, UnknownWord};
pub use presence::{Droppable, Nullable, Patch};
pub use secret::{Secret, SecretMap};
pub use time::{Millis, Timestamp};
pub use unknown::{UnknownKeys, UnknownPaths};
pub use word_map::WordMap;

/// Traits that appear in public bounds. Name them in generic code; the crate implements them.
pub mod bounds {
    pub use super::extra::Declares;
    #[doc(hidden)]
    pub use super::literal::Literal;
    pub use super::words::Words;
}

#[allow(unused_imports, reason = "a release need not use every kind of declaration")]
pub(crate) use egoz_contracts_macros::*;
