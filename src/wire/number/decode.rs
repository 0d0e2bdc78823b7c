//! Decoding a number from JSON, from a map's key, from a query string or from a binary format.

use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, Unexpected, Visitor};

use super::Kind;

#[inline]
pub(super) fn decode_number<'de, T: Kind, D: Deserializer<'de>>(source: D) -> Result<T, D::Error> {
    // A query string and a JSON key yield a number only if asked for one. Asked for a double, a
    // binary format rejects an integer, and serde's buffer for `flatten` and `tag` rejects the map
    // that stands for a number under `arbitrary_precision`. That buffer's type is private.
    let is_buffered = type_name::<D>().starts_with("serde::");
    if source.is_human_readable() && !is_buffered {
        source.deserialize_f64(NumberVisitor(PhantomData))
    } else {
        source.deserialize_any(NumberVisitor(PhantomData))
    }
}

struct NumberVisitor<T>(PhantomData<T>);

impl<'de, T: Kind> Visitor<'de> for NumberVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&T::expected())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<T, E> {
        T::from_u64(value).ok_or_else(|| E::invalid_value(Unexpected::Unsigned(value), &self))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<T, E> {
        T::from_f64(value).ok_or_else(|| E::invalid_value(Unexpected::Float(value), &self))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<T, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<T, E> {
        self.visit_f64(value as f64)
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<T, E> {
        self.visit_f64(value as f64)
    }

    /// Under serde_json's `arbitrary_precision`, a number arrives as a map.
    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        match serde_json::Number::deserialize(MapAccessDeserializer::new(map)) {
            Ok(number) => self.visit_f64(number.as_f64().unwrap_or(f64::INFINITY)),
            Err(_) => Err(de::Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}
