//! Joining a UTF-16 surrogate pair that the server has split across two deltas.
//!
//! serde_json decodes a string with an unpaired surrogate only as bytes, in WTF-8: the surrogate
//! takes three bytes, laid out as UTF-8 would lay out that code point.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

use crate::wire::{DecodeError, from_json};

/// Appends the content of deltas to the answer, and buffers a high surrogate that ends one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SurrogateJoiner {
    high_surrogate: Option<u16>,
}

impl SurrogateJoiner {
    /// Whether the next content must start with a low surrogate.
    #[inline]
    pub fn is_pending(&self) -> bool {
        self.high_surrogate.is_some()
    }

    /// Fails if a high surrogate has not been completed.
    pub fn check_complete(&self) -> Result<(), DecodeError> {
        if self.is_pending() { Err(DecodeError::unpaired_surrogate("content")) } else { Ok(()) }
    }

    /// Appends the content of the delta `data`, which must be a valid JSON object.
    pub fn append_delta(&mut self, data: &str, text: &mut String) -> Result<(), DecodeError> {
        #[derive(Deserialize)]
        struct Delta {
            content: Wtf8,
        }
        self.append_content(&from_json::<Delta>(data)?.content.0, text)
    }

    /// Appends `content`, which is WTF-8.
    pub fn append_content(
        &mut self,
        mut content: &[u8],
        text: &mut String,
    ) -> Result<(), DecodeError> {
        if let (Some(high), [0xED, middle @ 0xB0..=0xBF, last, rest @ ..]) =
            (self.high_surrogate, content)
        {
            text.extend(char::decode_utf16([high, decode_surrogate(*middle, *last)]).flatten());
            (self.high_surrogate, content) = (None, rest);
        }
        if !content.is_empty() {
            self.check_complete()?;
        }
        if let [rest @ .., 0xED, middle @ 0xA0..=0xAF, last] = content {
            (self.high_surrogate, content) = (Some(decode_surrogate(*middle, *last)), rest);
        }
        *text += str::from_utf8(content).map_err(|_| DecodeError::unpaired_surrogate("content"))?;
        Ok(())
    }
}

/// The surrogate whose WTF-8 bytes are `0xED`, `middle` and `last`.
fn decode_surrogate(middle: u8, last: u8) -> u16 {
    0xD000 | u16::from(middle & 0x3F) << 6 | u16::from(last & 0x3F)
}

/// A JSON string that may contain unpaired surrogates.
struct Wtf8(Vec<u8>);

impl<'de> Deserialize<'de> for Wtf8 {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_bytes(Wtf8Visitor)
    }
}

struct Wtf8Visitor;

impl Visitor<'_> for Wtf8Visitor {
    type Value = Wtf8;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Wtf8, E> {
        Ok(Wtf8(bytes.to_vec()))
    }
}
