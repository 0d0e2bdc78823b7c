//! Decoding a union whose variants are different kinds of JSON value. Nothing is buffered or tried
//! twice: the kind of the value picks the variant, which then reports its own errors.
#![allow(dead_code, reason = "a release may have no such union")]

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqAccessDeserializer};
use serde::de::{
    self, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Unexpected,
    Visitor,
};

use super::json::decode::NUMBER_KEY;
use super::object::Text;

/// A set of the kinds of JSON value, null aside.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Kinds(u8);

impl Kinds {
    pub const NONE: Self = Self(0);
    pub const STRING: Self = Self(1);
    pub const NUMBER: Self = Self(2);
    pub const BOOLEAN: Self = Self(4);
    pub const ARRAY: Self = Self(8);
    pub const OBJECT: Self = Self(16);
    pub const ALL: Self = Self(31);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The error for a value of this kind, where one of `expected` belongs.
    pub fn refusal<E: de::Error>(self, expected: Self) -> E {
        E::invalid_type(Unexpected::Other(&self.to_string()), &expected.to_string().as_str())
    }
}

impl fmt::Display for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [
            (Self::STRING, "a string"),
            (Self::NUMBER, "a number"),
            (Self::BOOLEAN, "a boolean"),
            (Self::ARRAY, "an array"),
            (Self::OBJECT, "an object"),
        ];
        let own = names.into_iter().filter_map(|(kind, name)| self.overlaps(kind).then_some(name));
        f.write_str(&Vec::from_iter(own).join(" or "))
    }
}

/// A union whose variants can be decoded in the mode `M`.
pub(crate) trait ByKind<M>: super::field::FieldValue + Sized {
    fn variant<'de, D: Deserializer<'de>>(kind: Kinds, source: D) -> Result<Self, D::Error>;
}

pub(crate) fn decode<'de, U: ByKind<M>, M, D: Deserializer<'de>>(source: D) -> Result<U, D::Error> {
    source.deserialize_any(KindVisitor(PhantomData))
}

struct KindVisitor<U, M>(PhantomData<(U, M)>);

impl<'de, U: ByKind<M>, M> Visitor<'de> for KindVisitor<U, M> {
    type Value = U;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", U::KINDS)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<U, E> {
        U::variant(Kinds::STRING, text.into_deserializer())
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<U, E> {
        U::variant(Kinds::BOOLEAN, flag.into_deserializer())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<U, E> {
        U::variant(Kinds::NUMBER, number.into_deserializer())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<U, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<U, E> {
        self.visit_f64(number as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<U, A::Error> {
        U::variant(Kinds::ARRAY, SeqAccessDeserializer::new(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut rest: A) -> Result<U, A::Error> {
        let Some(Text(key)) = rest.next_key()? else {
            return U::variant(Kinds::OBJECT, MapDeserializer::new(std::iter::empty::<((), ())>()));
        };
        let kind = if key == NUMBER_KEY { Kinds::NUMBER } else { Kinds::OBJECT };
        U::variant(kind, MapAccessDeserializer::new(KeyAgain { first: Some(key), rest }))
    }
}

/// A map whose first key has already been read.
struct KeyAgain<'de, A> {
    first: Option<Cow<'de, str>>,
    rest: A,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for KeyAgain<'de, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        match self.first.take() {
            Some(key) => seed.deserialize(key.into_deserializer()).map(Some),
            None => self.rest.next_key_seed(seed),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.rest.next_value_seed(seed)
    }
}
