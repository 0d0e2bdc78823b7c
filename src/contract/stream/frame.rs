//! Reading and writing one frame of a stream that may hold events newer than this crate.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess};

use super::{AskStreamDeltaEvent, AskStreamErrorEvent, AskStreamEvent, delta, tag};
use crate::wire::literal::{Literal, Literals};
use crate::wire::object::Text;
use crate::wire::union::{self, Union, Variants};
use crate::wire::unknown::Plain;
use crate::wire::{DecodeError, from_json};

/// The data of one Server-Sent Event. Splitting a stream into frames is your SSE library's job.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum StreamFrame {
    /// An event that this crate knows.
    Event(AskStreamEvent),
    /// An event of a newer release. Skip it, or forward it.
    Unknown(UnknownEvent),
}

/// An event whose `type` this crate does not know.
#[derive(Clone, PartialEq, Eq)]
pub struct UnknownEvent {
    /// Its `type`.
    pub tag: String,
    /// The frame's JSON, exactly as it came.
    pub raw: String,
}

/// Leaves out the JSON, since any part of it may be a secret.
impl fmt::Debug for UnknownEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UnknownEvent").field("tag", &self.tag).finish_non_exhaustive()
    }
}

impl StreamFrame {
    /// Decodes a frame's data, without the `data:` before it.
    ///
    /// A known event that is malformed is an error, as is anything but an object with a `type`. To
    /// read the `type` alone, use [`EventTag`](super::EventTag).
    ///
    /// ```
    /// use egoz_contracts::{AskStreamEvent, StreamFrame};
    ///
    /// let frame = StreamFrame::parse(r#"{"type":"delta","content":"Hi"}"#)?;
    /// assert!(matches!(frame, StreamFrame::Event(AskStreamEvent::Delta(d)) if d.content == "Hi"));
    ///
    /// let frame = StreamFrame::parse(r#"{"type":"made.up"}"#)?;
    /// assert!(matches!(frame, StreamFrame::Unknown(event) if event.tag == "made.up"));
    ///
    /// assert_eq!(StreamFrame::parse(r#"{"type":"delta"}"#).unwrap_err().path(), "content");
    /// # Ok::<(), egoz_contracts::DecodeError>(())
    /// ```
    #[inline]
    pub fn parse(data: &str) -> Result<Self, DecodeError> {
        if let Some(content) = delta::content(data) {
            return Ok(Self::Event(AskStreamDeltaEvent::new(content).into()));
        }
        Self::parse_with_serde(data)
    }

    fn parse_with_serde(data: &str) -> Result<Self, DecodeError> {
        Ok(match from_json(data)? {
            AnyEvent::Known(event) => Self::Event(event),
            AnyEvent::Unknown { tag } => Self::Unknown(UnknownEvent { tag, raw: data.to_owned() }),
        })
    }

    /// The event's `type`.
    pub fn tag(&self) -> &str {
        match self {
            Self::Event(event) => event.tag(),
            Self::Unknown(event) => &event.tag,
        }
    }

    /// Whether the stream ends with this event. It does not end with an unknown one.
    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Event(event) if event.is_terminal())
    }

    /// Whether only a stream with `debug` has this event. An unknown `*.debug` event counts.
    pub fn is_debug_only(&self) -> bool {
        tag::is_debug_only(self.tag())
    }

    /// Appends the event as JSON with no line break in it or after it, so it can follow `data:`.
    ///
    /// An unknown event is written whole, and a known one by [`AskStreamEvent::write_json`]. `parse`
    /// drops a known event's unknown keys: to keep them, forward the text that was parsed, or decode
    /// it as a [`Lossless`](crate::Lossless).
    ///
    /// ```
    /// let mut out = b"data: ".to_vec();
    /// egoz_contracts::StreamFrame::parse("{\"type\":\n\"made.up\"}")?.write_json(&mut out);
    /// assert_eq!(out, br#"data: {"type": "made.up"}"#);
    /// # Ok::<(), egoz_contracts::DecodeError>(())
    /// ```
    #[inline]
    pub fn write_json(&self, out: &mut Vec<u8>) {
        match self {
            Self::Event(event) => event.write_json(out),
            Self::Unknown(event) => {
                // JSON can have a bare line break only where a space would do.
                let unbroken = |byte| if matches!(byte, b'\n' | b'\r') { b' ' } else { byte };
                out.extend(event.raw.bytes().map(unbroken));
            }
        }
    }
}

impl From<AskStreamEvent> for StreamFrame {
    fn from(event: AskStreamEvent) -> Self {
        Self::Event(event)
    }
}

impl AskStreamEvent {
    /// Appends the event as JSON with no line break in it or after it, so it can follow `data:`.
    ///
    /// An event fails to encode only if you have put one of its own keys into an
    /// [`extra`](crate::Extra). This then writes an `error` event that names the key, which ends the
    /// stream. To get the failure as a `Result`, use `serde_json::to_writer`.
    #[inline]
    pub fn write_json(&self, out: &mut Vec<u8>) {
        match self {
            // Its two keys are `type` and `content`.
            Self::Delta(event) if event.key_count() == 2 => delta::write(&event.content, out),
            _ => self.write_with_serde(out),
        }
    }

    fn write_with_serde(&self, out: &mut Vec<u8>) {
        let start = out.len();
        if let Err(fault) = serde_json::to_writer(&mut *out, self) {
            out.truncate(start);
            Self::from(AskStreamErrorEvent::new(fault.to_string())).write_with_serde(out);
        }
    }
}

/// The union of events with one more variant, so that an unknown event is read in the same pass.
enum AnyEvent {
    Known(AskStreamEvent),
    Unknown { tag: String },
}

/// The tag of an [`AnyEvent`].
enum AnyTag {
    Known(KnownTag),
    Unknown(String),
}

type KnownTag = <AskStreamEvent as Union>::Which;

impl Literals for AnyTag {
    const VALUES: &[Literal<'static>] = KnownTag::VALUES;

    #[inline]
    fn find(value: Literal<'_>) -> Option<Self> {
        let Literal::Text(tag) = value else { return None };
        Some(KnownTag::find(value).map_or_else(|| Self::Unknown(tag.to_owned()), Self::Known))
    }
}

impl Union for AnyEvent {
    const KEY: &str = AskStreamEvent::KEY;
    type Which = AnyTag;

    fn keys(which: &AnyTag) -> &'static [&'static str] {
        match which {
            AnyTag::Known(tag) => AskStreamEvent::keys(tag),
            AnyTag::Unknown(_) => &[],
        }
    }
}

impl Variants<Plain> for AnyEvent {
    #[inline]
    fn variant<'de, A: MapAccess<'de>>(which: AnyTag, mut rest: A) -> Result<Self, A::Error> {
        let tag = match which {
            AnyTag::Known(tag) => {
                return <AskStreamEvent as Variants<Plain>>::variant(tag, rest).map(Self::Known);
            }
            AnyTag::Unknown(tag) => tag,
        };
        while let Some(Text(key)) = rest.next_key()? {
            // Another reader might take the second `type`, and see a debug event.
            if key == Self::KEY {
                return Err(de::Error::duplicate_field(Self::KEY));
            }
            rest.next_value::<IgnoredAny>()?;
        }
        Ok(Self::Unknown { tag })
    }
}

impl<'de> Deserialize<'de> for AnyEvent {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        union::decode::<_, Plain, _>(source)
    }
}
