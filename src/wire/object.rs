//! Decoding an object. `#[wire]` generates only the part that names the fields; the rest is here.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::AnyJson;
use super::extra::{Declares, KeyStore, resembles_any};
use super::unknown::{Decode, Decoded};

/// An object whose fields can be decoded in the mode `M`.
pub(crate) trait DecodeFields<'de, M>: Declares + Sized {
    fn decode_fields<A: MapAccess<'de>>(entries: Entries<A>) -> Result<Self, A::Error>;
}

/// Which unknown keys an object keeps.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kept {
    None,
    All,
    /// All but those that differ from a declared key only in letter case.
    Distinct,
}

/// Decodes an object and ignores its unknown keys. It asks for a struct, so that
/// `#[serde(flatten)]` leaves the other keys to the enclosing struct.
pub(crate) fn decode_declared<'de, T: DecodeFields<'de, M>, M, D: Deserializer<'de>>(
    source: D,
    name: &'static str,
) -> Result<T, D::Error> {
    source.deserialize_struct(name, T::KEYS, ObjectVisitor(Kept::None, PhantomData))
}

/// Decodes an object with its unknown keys.
pub(crate) fn decode_all<'de, T: DecodeFields<'de, M>, M, D: Deserializer<'de>>(
    source: D,
    kept: Kept,
) -> Result<T, D::Error> {
    source.deserialize_map(ObjectVisitor(kept, PhantomData))
}

/// Accepts only a map. serde's derive would also accept an array.
struct ObjectVisitor<T, M>(Kept, PhantomData<(T, M)>);

impl<'de, T: DecodeFields<'de, M>, M> Visitor<'de> for ObjectVisitor<T, M> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::decode_fields(Entries {
            map,
            declared: T::KEYS,
            kept: self.0,
            unknown_key: None,
            unknown: KeyStore::default(),
        })
    }
}

/// The entries of one object.
pub(crate) struct Entries<A> {
    map: A,
    declared: &'static [&'static str],
    kept: Kept,
    /// The current key, if it is unknown and unknown keys are kept.
    unknown_key: Option<String>,
    pub unknown: KeyStore,
}

impl<'de, A: MapAccess<'de>> Entries<A> {
    /// Returns the index that `find` has for the next declared key. Unknown entries before it are
    /// kept or ignored.
    #[inline]
    pub fn next_field(
        &mut self,
        find: impl Fn(&str) -> Option<usize>,
    ) -> Result<Option<usize>, A::Error> {
        loop {
            let unknown_key = (self.kept != Kept::None).then_some(&mut self.unknown_key);
            match self.map.next_key_seed(KeyVisitor { find: &find, unknown_key })? {
                Some(Key::Declared(index)) => return Ok(Some(index)),
                Some(Key::Unknown) => self.read_unknown()?,
                None => return Ok(None),
            }
        }
    }

    fn read_unknown(&mut self) -> Result<(), A::Error> {
        match self.unknown_key.take() {
            Some(key) if self.kept == Kept::Distinct && resembles_any(&key, self.declared) => {
                self.unknown.add_case_variant(key);
            }
            Some(key) => {
                self.unknown.insert(key, self.map.next_value::<AnyJson>()?.0);
                return Ok(());
            }
            None => {}
        }
        self.map.next_value::<IgnoredAny>().map(drop)
    }

    /// Decodes the value of the field `key` into `slot`, which is `None` unless the key is repeated.
    #[inline]
    pub fn read_field<M: Decode<'de, T>, T>(
        &mut self,
        key: &'static str,
        slot: &mut Option<T>,
    ) -> Result<(), A::Error> {
        if slot.is_some() {
            return Err(de::Error::duplicate_field(key));
        }
        *slot = Some(self.map.next_value::<Decoded<M, T>>()?.value);
        Ok(())
    }
}

/// The error for the first required key that is missing, given whether each one is.
pub(crate) fn report_missing<E: de::Error>(required: &[(&'static str, bool)]) -> E {
    E::missing_field(required.iter().find(|(_, is_missing)| *is_missing).map_or("", |(key, _)| key))
}

enum Key {
    Declared(usize),
    Unknown,
}

struct KeyVisitor<'a, F> {
    find: F,
    /// Where to store an unknown key, if it is kept.
    unknown_key: Option<&'a mut Option<String>>,
}

impl<'de, F: Fn(&str) -> Option<usize>> DeserializeSeed<'de> for KeyVisitor<'_, F> {
    type Value = Key;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Key, D::Error> {
        source.deserialize_identifier(self)
    }
}

impl<F: Fn(&str) -> Option<usize>> Visitor<'_> for KeyVisitor<'_, F> {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    #[inline]
    fn visit_str<E: de::Error>(self, key: &str) -> Result<Key, E> {
        if let Some(index) = (self.find)(key) {
            return Ok(Key::Declared(index));
        }
        if let Some(unknown_key) = self.unknown_key {
            *unknown_key = Some(key.to_owned());
        }
        Ok(Key::Unknown)
    }
}

/// A string that borrows from the input where it can.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);
