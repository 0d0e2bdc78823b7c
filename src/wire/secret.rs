//! Credentials, which encode in full but never show in `Debug` output or in errors.

use std::fmt;
use std::ops::{Deref, DerefMut};

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize};

use super::conceal::conceal;
use super::json::acts_as_map;

/// A credential. Read it with [`Secret::expose`].
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct Secret(String);

impl Secret {
    /// The credential itself.
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl From<String> for Secret {
    fn from(secret: String) -> Self {
        Self(secret)
    }
}

impl From<&str> for Secret {
    fn from(secret: &str) -> Self {
        Self(secret.to_owned())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(***)")
    }
}

/// Header names with their secret values, in order. Use it as an `IndexMap`, or collect it from
/// pairs. Its own methods ignore the letter case of a name, as HTTP does.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize)]
#[serde(transparent)]
pub struct SecretMap(pub IndexMap<String, Secret>);

impl SecretMap {
    /// Sets a header, in place of every one of that name in any letter case. `insert` would leave
    /// a caller's `x-session` beside your `X-Session`.
    pub fn set(&mut self, name: impl Into<String>, value: impl Into<Secret>) {
        let name = name.into();
        self.remove(&name);
        self.0.insert(name, value.into());
    }

    /// The first header of this name.
    pub fn get(&self, name: &str) -> Option<&Secret> {
        self.0.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Whether there is a header of this name.
    pub fn contains_key(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Removes every header of this name, and returns the first.
    pub fn remove(&mut self, name: &str) -> Option<Secret> {
        let first = self.get(name).cloned();
        self.0.retain(|other, _| !other.eq_ignore_ascii_case(name));
        first
    }
}

acts_as_map!(SecretMap: IndexMap<String, Secret>);

impl<K: Into<String>, V: Into<Secret>> FromIterator<(K, V)> for SecretMap {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(headers: I) -> Self {
        Self(headers.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
    }
}

impl<'de> Deserialize<'de> for Secret {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        String::deserialize(source).map(Self).map_err(conceal)
    }
}

impl<'de> Deserialize<'de> for SecretMap {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        IndexMap::deserialize(source).map(Self).map_err(conceal)
    }
}
