//! Parsing and decoding string enums.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserializer, Unexpected, Visitor};

use super::InvalidValue;

/// A string enum of the contract.
pub trait Words: Sized {
    /// Every value, as it is written on the wire.
    const WORDS: &[&str];
    /// Returns the value that is written as `word`.
    fn find(word: &str) -> Option<Self>;
}

fn list(words: &[&str]) -> String {
    let lead = if words.len() > 1 { "one of " } else { "" };
    format!("{lead}\"{}\"", words.join("\", \""))
}

pub(crate) fn parse<T: Words>(word: &str) -> Result<T, InvalidValue> {
    T::find(word).ok_or_else(|| InvalidValue::expected(&list(T::WORDS)))
}

/// Takes a string and nothing else. A derived enum would also take `{"dark": null}`.
#[inline]
pub(crate) fn decode<'de, T: Words, D: Deserializer<'de>>(source: D) -> Result<T, D::Error> {
    source.deserialize_str(Word(PhantomData))
}

struct Word<T>(PhantomData<T>);

impl<T: Words> Visitor<'_> for Word<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&list(T::WORDS))
    }

    #[inline]
    fn visit_str<E: de::Error>(self, word: &str) -> Result<T, E> {
        T::find(word).ok_or_else(|| E::invalid_value(Unexpected::Other("string"), &self))
    }
}
