//! Decoding free-form JSON. `serde_json::Value` would give the key `$serde_json::private::RawValue`
//! a meaning of its own, and replace the object by the parsed value of that key.

use std::fmt;

use serde::Deserialize;
use serde::de::value::{self, MapDeserializer};
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Number, Value};

use super::{AnyJson, JsonObject};

/// Under serde_json's `arbitrary_precision`, a number arrives as a map with this key.
pub(crate) const NUMBER_KEY: &str = "$serde_json::private::Number";

impl<'de> Deserialize<'de> for AnyJson {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(ValueVisitor).map(Self)
    }
}

impl<'de> Deserialize<'de> for JsonObject {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_map(ObjectVisitor).map(Self)
    }
}

struct ObjectVisitor;

impl<'de> Visitor<'de> for ObjectVisitor {
    type Value = Map<String, Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut object = Map::new();
        while let Some((key, AnyJson(value))) = entries.next_entry()? {
            object.insert(key, value);
        }
        Ok(object)
    }
}

struct ValueVisitor;

macro_rules! visit_scalars {
    ($($method:ident($ty:ty)),*) => {$(
        fn $method<E: de::Error>(self, scalar: $ty) -> Result<Value, E> {
            Value::deserialize(scalar.into_deserializer())
        }
    )*};
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    visit_scalars!(visit_bool(bool), visit_str(&str), visit_string(String), visit_f64(f64));
    visit_scalars!(visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128));

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, source: D) -> Result<Value, D::Error> {
        source.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut array = Vec::new();
        while let Some(AnyJson(item)) = items.next_element()? {
            array.push(item);
        }
        Ok(Value::Array(array))
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Value, A::Error> {
        let object = ObjectVisitor.visit_map(entries)?;
        Ok(decode_number(&object).map_or(Value::Object(object), Value::Number))
    }
}

/// The number that `object` stands for. Without `arbitrary_precision`, it is always `None`.
fn decode_number(object: &Map<String, Value>) -> Option<Number> {
    let (key, digits) = object.iter().next().filter(|_| object.len() == 1)?;
    let entry = (key == NUMBER_KEY).then_some((NUMBER_KEY, digits.as_str()?))?;
    Number::deserialize(MapDeserializer::<_, value::Error>::new([entry].into_iter())).ok()
}
