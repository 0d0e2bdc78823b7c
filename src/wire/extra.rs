//! Where an object holds the keys that the contract does not declare.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use serde::{Serialize, Serializer, ser};
use serde_json::{Map, Value};

use super::{JsonObject, UnknownPaths};

/// The unknown keys of a `T`, which are encoded after its fields. Use it as a `serde_json::Map`.
///
/// Decoding a [`Lossless`](super::Lossless) fills it. Plain decoding leaves it empty, except in the
/// types that contain a user's own JSON Schema. `Debug` shows the keys and hides their values. Encoding
/// fails if you insert a key that is one of `T`'s fields.
pub struct Extra<T> {
    pub(crate) store: KeyStore,
    object: PhantomData<fn() -> T>,
}

/// The contents of an [`Extra`]. It is not generic, so its code is compiled once for all objects.
#[derive(Clone, Default)]
pub(crate) struct KeyStore(Option<Box<Keys>>);

#[derive(Clone)]
struct Keys {
    kept: JsonObject,
    /// Keys that differ from a declared key only in letter case. They are reported, never encoded.
    case_variants: Vec<String>,
}

/// An object of the contract, with the keys that it declares.
pub trait Declares {
    /// The keys of its fields.
    const KEYS: &[&str];
}

impl<T> Extra<T> {
    pub(crate) fn new(store: KeyStore) -> Self {
        Self { store, object: PhantomData }
    }

    /// How many unknown keys there are.
    pub fn len(&self) -> usize {
        self.store.0.as_ref().map_or(0, |keys| keys.kept.len())
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl KeyStore {
    fn get_kept(&self) -> &JsonObject {
        static EMPTY: LazyLock<JsonObject> = LazyLock::new(JsonObject::default);
        self.0.as_ref().map_or_else(|| &*EMPTY, |keys| &keys.kept)
    }

    fn get_or_insert_keys(&mut self) -> &mut Keys {
        // Most objects that have an unknown key have just one, and a list may contain many of them.
        let create_keys = || Keys { kept: Map::with_capacity(1).into(), case_variants: Vec::new() };
        self.0.get_or_insert_with(|| Box::new(create_keys()))
    }

    pub fn insert(&mut self, key: String, value: Value) {
        self.get_or_insert_keys().kept.insert(key, value);
    }

    pub fn add_case_variant(&mut self, key: String) {
        self.get_or_insert_keys().case_variants.push(key);
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    /// Adds every key that arrived and is not declared, whether or not it was kept.
    pub fn list_keys(&self, paths: &mut UnknownPaths) {
        if let Some(keys) = &self.0 {
            paths.add_keys(keys.kept.keys().chain(&keys.case_variants));
        }
    }

    /// Takes the keys of `other`. One that resembles a key in `declared` is not kept.
    pub fn merge(&mut self, other: Self, declared: &[&str]) {
        let Some(keys) = other.0 else { return };
        for (key, value) in keys.kept.0 {
            if resembles_any(&key, declared) {
                self.add_case_variant(key);
            } else {
                self.insert(key, value);
            }
        }
        self.get_or_insert_keys().case_variants.extend(keys.case_variants);
    }

    /// Writes the `Debug` output of the object that has these unknown keys.
    pub fn debug_object(
        &self,
        f: &mut fmt::Formatter<'_>,
        name: &str,
        labels: &[&str],
        values: &[&dyn fmt::Debug],
    ) -> fmt::Result {
        let mut object = f.debug_struct(name);
        for (label, value) in labels.iter().zip(values) {
            object.field(label, value);
        }
        if !self.get_kept().is_empty() {
            object.field("extra", self);
        }
        object.finish()
    }

    fn serialize<S: Serializer>(&self, declared: &[&str], out: S) -> Result<S::Ok, S::Error> {
        let Some(keys) = &self.0 else { return out.collect_map::<&str, Value, _>([]) };
        match keys.kept.keys().find(|key| declared.contains(&key.as_str())) {
            Some(key) => Err(ser::Error::custom(format_args!(
                "`{key}` is a field, so it cannot be an extra key"
            ))),
            None => keys.kept.serialize(out),
        }
    }
}

/// Leaves out the values, since any of them may be a secret.
impl fmt::Debug for KeyStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.get_kept().keys()).finish()
    }
}

/// Whether `key` is one of `declared` in some letter case. Go's and Java's decoders can take it for
/// that field, and they go by Unicode, in which `ſ` is an `s`.
pub(super) fn resembles_any(key: &str, declared: &[&str]) -> bool {
    fn folded(key: &str) -> impl Iterator<Item = char> {
        key.chars().flat_map(char::to_uppercase).filter_map(|letter| letter.to_lowercase().next())
    }
    declared.iter().any(|declared| folded(declared).eq(folded(key)))
}

impl<T> Deref for Extra<T> {
    type Target = JsonObject;

    fn deref(&self) -> &JsonObject {
        self.store.get_kept()
    }
}

impl<T> DerefMut for Extra<T> {
    fn deref_mut(&mut self) -> &mut JsonObject {
        &mut self.store.get_or_insert_keys().kept
    }
}

impl<T: Declares> Serialize for Extra<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.store.serialize(T::KEYS, out)
    }
}

impl<T> Default for Extra<T> {
    fn default() -> Self {
        Self::new(KeyStore(None))
    }
}

impl<T> Clone for Extra<T> {
    fn clone(&self) -> Self {
        Self::new(self.store.clone())
    }
}

impl<T> PartialEq for Extra<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T> Eq for Extra<T> {}

impl<T> fmt::Debug for Extra<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.store.fmt(f)
    }
}
