//! Decoding a `done` event directly as the `AskResponseData` that has the same fields. The fields
//! are matched by their keys, so a new one cannot be forgotten.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde::de::{DeserializeSeed, IgnoredAny, IntoDeserializer};

use crate::contract::{AskResponseData, AskStreamDoneEvent};
use crate::wire::extra::Declares;
use crate::wire::literal::Literal;
use crate::wire::object::Text;
use crate::wire::union::Prepended;
use crate::wire::{AnyJson, DecodeError, Extra, Tagged, from_json};

/// How the backend starts a `done` event.
pub const PREFIX: &str = r#"{"type":"done","#;

/// Returns the fields of the `done` event `data`, with an empty `answer`. A field that only the
/// event declares goes into `extra`.
pub fn decode_answer_fields(data: &str) -> Result<AskResponseData, DecodeError> {
    from_json(data).map(|AnswerFields(answer)| answer)
}

struct AnswerFields(AskResponseData);

impl<'de> Deserialize<'de> for AnswerFields {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_map(DoneVisitor).map(Self)
    }
}

struct DoneVisitor;

impl<'de> Visitor<'de> for DoneVisitor {
    type Value = AskResponseData;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<AskResponseData, A::Error> {
        let mut extra = Extra::default();
        let shared = SharedEntries { entries, has_tag: false, extra: &mut extra };
        let entries = Prepended::new("answer", Literal::Text(""), shared);
        let answer = AskResponseData::deserialize(MapAccessDeserializer::new(entries))?;
        Ok(AskResponseData { extra, ..answer })
    }
}

/// The entries of a `done` event whose keys both types declare.
struct SharedEntries<'a, A> {
    entries: A,
    has_tag: bool,
    extra: &'a mut Extra<AskResponseData>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for SharedEntries<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(Text(key)) = self.entries.next_key()? {
            let is_tag = key == AskStreamDoneEvent::KEY;
            if is_tag && std::mem::replace(&mut self.has_tag, true) {
                return Err(serde::de::Error::duplicate_field(AskStreamDoneEvent::KEY));
            }
            if is_tag || !AskStreamDoneEvent::KEYS.contains(&&*key) {
                self.entries.next_value::<IgnoredAny>()?;
            } else if AskResponseData::KEYS.contains(&&*key) {
                return seed.deserialize((&*key).into_deserializer()).map(Some);
            } else {
                self.extra.insert(key.into_owned(), self.entries.next_value::<AnyJson>()?.0);
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.entries.next_value_seed(seed)
    }
}
