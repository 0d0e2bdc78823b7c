//! Taking a value from the input as JSON text, to decode it later.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::AnyJson;
use super::object::Text;

/// The JSON text of a value. Unlike `RawValue`, it borrows or owns as the input allows, and it
/// also works inside serde's own buffer, as in a user's tagged enum or flattened struct.
pub(super) struct Raw<'a>(pub Cow<'a, str>);

impl<'de> Deserialize<'de> for Raw<'de> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        // The name by which `RawValue` asks serde_json for the text, which comes as a one-entry map.
        source.deserialize_newtype_struct("$serde_json::private::RawValue", RawVisitor)
    }
}

struct RawVisitor;

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Raw<'de>, A::Error> {
        map.next_key::<IgnoredAny>()?;
        map.next_value().map(|Text(text)| Raw(text))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, source: D) -> Result<Raw<'de>, D::Error> {
        AnyJson::deserialize(source).map(|AnyJson(value)| Raw(value.to_string().into()))
    }
}

/// serde_json's limit on nested arrays and objects.
const DEPTH_LIMIT: usize = 128;

/// Whether valid JSON text is nested past that limit.
pub(super) fn is_too_deep(text: &str) -> bool {
    // Counting brackets is far quicker than following them, and most values have few.
    let openings = || text.bytes().filter(|byte| matches!(byte, b'[' | b'{')).count();
    if text.len() < DEPTH_LIMIT || openings() < DEPTH_LIMIT {
        return false;
    }
    let (mut depth, mut is_in_string) = (0usize, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next().filter(|_| depth < DEPTH_LIMIT) {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            b'[' | b'{' if !is_in_string => depth += 1,
            b']' | b'}' if !is_in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    depth >= DEPTH_LIMIT
}
