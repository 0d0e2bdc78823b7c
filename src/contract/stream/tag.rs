//! What an event's `type` alone says about it.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::{AskStreamDeltaEvent, delta};
use crate::wire::object::Text;
use crate::wire::{DecodeError, Tagged, from_json};

/// The `type` of an event, known or not.
///
/// A gateway can decide on a frame by this alone, and so forward one that this crate would reject,
/// such as a delta that contains half an emoji.
///
/// ```
/// use egoz_contracts::{EventTag, StreamFrame};
///
/// let data = r#"{"type":"delta","content":"\ud83d"}"#;
/// assert!(StreamFrame::parse(data).is_err());
///
/// let tag = EventTag::parse(data)?;
/// assert_eq!((tag.as_str(), tag.is_debug_only(), tag.is_terminal()), ("delta", false, false));
/// # Ok::<(), egoz_contracts::DecodeError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EventTag<'a>(Cow<'a, str>);

impl<'a> EventTag<'a> {
    /// Reads the `type` of a frame's data, which must be a JSON object that has exactly one.
    #[inline]
    pub fn parse(data: &'a str) -> Result<Self, DecodeError> {
        if delta::is_delta(data) {
            return Ok(Self(Cow::Borrowed(AskStreamDeltaEvent::TAG)));
        }
        Self::parse_with_serde(data)
    }

    fn parse_with_serde(data: &'a str) -> Result<Self, DecodeError> {
        from_json(data).map(|TagOnly(tag)| Self(tag))
    }

    /// The `type` itself.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether the stream ends with such an event. It does not end with an unknown one.
    pub fn is_terminal(&self) -> bool {
        is_terminal(&self.0)
    }

    /// Whether only a stream with `debug` has such an event. An unknown `*.debug` event counts.
    pub fn is_debug_only(&self) -> bool {
        is_debug_only(&self.0)
    }
}

pub(super) const fn is_terminal(tag: &str) -> bool {
    matches!(tag.as_bytes(), b"done" | b"error")
}

pub(super) const fn is_in_minimal_stream(tag: &str) -> bool {
    matches!(tag.as_bytes(), b"intent" | b"delta") || is_terminal(tag)
}

/// The `type` of every debug event ends in `.debug`, so this holds for events yet to come.
pub(super) const fn is_debug_only(tag: &str) -> bool {
    matches!(tag.as_bytes().last_chunk(), Some(b".debug"))
}

/// An event of which only the `type` is decoded.
struct TagOnly<'a>(Cow<'a, str>);

impl<'de> Deserialize<'de> for TagOnly<'de> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_map(TagVisitor).map(Self)
    }
}

struct TagVisitor;

impl<'de> Visitor<'de> for TagVisitor {
    type Value = Cow<'de, str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        const KEY: &str = AskStreamDeltaEvent::KEY;
        let mut tag = None;
        while let Some(Text(key)) = entries.next_key()? {
            if key != KEY {
                entries.next_value::<IgnoredAny>()?;
            } else if tag.is_none() {
                tag = Some(entries.next_value::<Text<'de>>()?.0);
            } else {
                return Err(de::Error::duplicate_field(KEY));
            }
        }
        tag.ok_or_else(|| de::Error::missing_field(KEY))
    }
}
