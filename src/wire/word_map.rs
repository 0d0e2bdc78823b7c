//! A map whose keys are the values of a string enum.

use std::fmt;
use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use indexmap::IndexMap;
use serde::de::{Deserializer, MapAccess};
use serde::{Deserialize, Serialize};

use super::extra::{Declares, Extra};
use super::object::{DecodeFields, Entries, Kept, decode_all};
use super::unknown::{Decode, Keeping, Plain, UnknownKeys, UnknownPaths};
use super::words::Words;

/// A map keyed by the string enum `W`: `Partial<Record<W, T>>`. Use it as an `IndexMap`, or
/// collect it from pairs.
///
/// On the wire it is an object with an optional key for each enum value. Any other key is unknown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(bound = "W: Words + Serialize, T: Serialize")]
pub struct WordMap<W: Eq + Hash, T> {
    #[serde(flatten)]
    entries: IndexMap<W, T>,
    /// The keys that this crate does not know, which only a [`Lossless`](super::Lossless) decodes.
    #[serde(flatten)]
    pub extra: Extra<Self>,
}

impl<W: Words + Eq + Hash, T> Declares for WordMap<W, T> {
    const KEYS: &[&str] = W::WORDS;
}

impl<W: Eq + Hash, T> Default for WordMap<W, T> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<W: Eq + Hash, T> FromIterator<(W, T)> for WordMap<W, T> {
    fn from_iter<I: IntoIterator<Item = (W, T)>>(entries: I) -> Self {
        Self { entries: entries.into_iter().collect(), extra: Extra::default() }
    }
}

impl<W: Eq + Hash, T> Deref for WordMap<W, T> {
    type Target = IndexMap<W, T>;

    fn deref(&self) -> &IndexMap<W, T> {
        &self.entries
    }
}

impl<W: Eq + Hash, T> DerefMut for WordMap<W, T> {
    fn deref_mut(&mut self) -> &mut IndexMap<W, T> {
        &mut self.entries
    }
}

impl<'de, W: Words + Eq + Hash, T: Deserialize<'de>> Deserialize<'de> for WordMap<W, T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        decode_all::<_, Plain, _>(source, Kept::None)
    }
}

impl<W: Words + Eq + Hash + fmt::Display, T: UnknownKeys> UnknownKeys for WordMap<W, T> {
    fn drop_unknown_keys(&mut self) {
        self.entries.values_mut().for_each(T::drop_unknown_keys);
        self.extra = Extra::default();
    }

    fn list_unknown_keys(&self, paths: &mut UnknownPaths) {
        self.entries.iter().for_each(|(word, value)| paths.add_field(&word.to_string(), value));
        self.extra.store.list_keys(paths);
    }

    fn decode_keeping<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        decode_all::<_, Keeping, _>(source, Kept::Distinct)
    }
}

impl<'de, M: Decode<'de, T>, W: Words + Eq + Hash, T> DecodeFields<'de, M> for WordMap<W, T> {
    fn decode_fields<A: MapAccess<'de>>(mut entries: Entries<A>) -> Result<Self, A::Error> {
        let mut map = IndexMap::new();
        while let Some(index) =
            entries.next_field(|key| W::WORDS.iter().position(|word| *word == key))?
        {
            let (key, word) = (W::WORDS[index], W::find(W::WORDS[index]));
            // An earlier value fills the slot, so that a repeated key is rejected.
            let mut slot = word.as_ref().and_then(|word| map.swap_remove(word));
            entries.read_field::<M, T>(key, &mut slot)?;
            map.extend(word.zip(slot));
        }
        Ok(Self { entries: map, extra: Extra::new(entries.unknown) })
    }
}
