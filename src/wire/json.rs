//! Free-form JSON inside a typed payload.

pub(super) mod decode;

use std::ops::{Deref, DerefMut};

use serde::Serialize;
use serde_json::{Map, Value};

use super::InvalidValue;

/// Any JSON value: TypeScript's `unknown`, inside a list or under an optional key.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize)]
#[serde(transparent)]
pub struct AnyJson(pub Value);

/// An object with any keys and values: `Record<string, unknown>`. Use it as a `serde_json::Map`.
///
/// ```
/// use egoz_contracts::JsonObject;
///
/// let metadata = JsonObject::try_from(serde_json::json!({"plan": "gold"}))?;
/// assert_eq!(metadata, JsonObject::from_iter([("plan", "gold")]));
/// # Ok::<(), egoz_contracts::InvalidValue>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize)]
#[serde(transparent)]
pub struct JsonObject(pub Map<String, Value>);

impl JsonObject {
    /// Removes a key, and leaves the others in their order. `Map::remove` would move the last.
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let value = self.0.get_mut(key)?.take();
        self.0.retain(|other, _| other != key);
        Some(value)
    }
}

impl From<Map<String, Value>> for JsonObject {
    fn from(map: Map<String, Value>) -> Self {
        Self(map)
    }
}

impl TryFrom<Value> for JsonObject {
    type Error = InvalidValue;

    fn try_from(value: Value) -> Result<Self, InvalidValue> {
        match value {
            Value::Object(map) => Ok(Self(map)),
            _ => Err(InvalidValue::expected("an object")),
        }
    }
}

impl<K: Into<String>, V: Into<Value>> FromIterator<(K, V)> for JsonObject {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }
}

macro_rules! acts_as_map {
    ($name:ident: $map:ty) => {
        impl Deref for $name {
            type Target = $map;

            fn deref(&self) -> &$map {
                &self.0
            }
        }

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut $map {
                &mut self.0
            }
        }
    };
}
pub(super) use acts_as_map;

acts_as_map!(JsonObject: Map<String, Value>);
