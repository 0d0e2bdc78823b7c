//! The `stream` option of a request, which mixes a boolean and a word. It is written out because
//! the outputs have it inline, where `#[literals]` would give it a name.

use std::marker::PhantomData;

use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::wire::field::FieldValue;
use crate::wire::literal::{Literal, Literals, OneOf};
use crate::wire::untagged::Kinds;

/// How much of a stream to send: `true` or `"minimal"` on the wire.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum StreamMode {
    /// Every event.
    #[default]
    Full,
    /// Only `intent`, `delta`, `done` and `error`.
    Minimal,
}

impl StreamMode {
    const MINIMAL: &str = "minimal";
}

impl Literals for StreamMode {
    const VALUES: &[Literal<'static>] = &[Literal::Flag(true), Literal::Text(Self::MINIMAL)];

    fn find(value: Literal<'_>) -> Option<Self> {
        [Self::Full, Self::Minimal].into_iter().find(|mode| Self::VALUES[*mode as usize] == value)
    }
}

impl Serialize for StreamMode {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Self::VALUES[*self as usize].serialize(out)
    }
}

impl<'de> Deserialize<'de> for StreamMode {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        OneOf(PhantomData).deserialize(source)
    }
}

impl FieldValue for StreamMode {
    const KINDS: Kinds = Kinds::BOOLEAN.and(Kinds::STRING);
}

crate::wire::unknown::without_objects!(StreamMode);

// With `oneOf`, generated Java finds that `true` fits both branches, and refuses it.
#[cfg(feature = "schemars")]
crate::wire::schema::inline_schemas! {
    [] StreamMode as "StreamMode" => |_| schemars::json_schema!({"title": "StreamMode", "anyOf": [
        {"type": "boolean", "const": true},
        {"type": "string", "const": StreamMode::MINIMAL},
    ]});
}

#[cfg(feature = "ts-rs")]
crate::wire::typescript::inline_types! {
    [] StreamMode = |_| format!("true | {:?}", StreamMode::MINIMAL);
}

#[cfg(feature = "utoipa")]
crate::wire::utoipa_schema::implement_utoipa!([] StreamMode as "StreamMode" => Self;);
