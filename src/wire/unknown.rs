//! Reaching the unknown keys of every object inside a value: to decode, list or drop them.

use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Display};
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;

use indexmap::IndexMap;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, MapAccess, Visitor};
use serde_json::{Map, Value};

use super::error::push_key;
use super::presence::decode_patch;
use super::words::Words;
use super::{
    AnyJson, JsonObject, Millis, Number, Open, Patch, Ranged, Secret, SecretMap, Timestamp, Whole,
};

/// A type that a [`Lossless`](super::Lossless) can contain: each type of the contract, and lists, maps
/// and options of those, of JSON and of plain values.
///
/// ```
/// use egoz_contracts::{Lossless, StartDraftRequestBody, UnknownKeys, from_json};
///
/// let mut body: Lossless<StartDraftRequestBody> =
///     from_json(r#"{"madeUp":1,"initContext":{"user":{"isAdmin":true}}}"#)?;
/// body.init_context.drop_unknown_keys();
/// assert_eq!(body.unknown_paths(), ["madeUp"]);
/// # Ok::<(), egoz_contracts::DecodeError>(())
/// ```
///
/// To put a type of your own in a `Lossless`, give it one flattened `JsonObject` for its own unknown
/// keys, make each field of a contract type a `Lossless`, and cover all of those in both methods:
///
/// ```
/// use egoz_contracts::{InitContextUser, JsonObject, Lossless, UnknownKeys, UnknownPaths, from_json};
///
/// #[derive(serde::Deserialize)]
/// struct Job {
///     user: Lossless<InitContextUser>,
///     #[serde(flatten)]
///     extra: JsonObject,
/// }
///
/// impl UnknownKeys for Job {
///     fn drop_unknown_keys(&mut self) {
///         self.user.drop_unknown_keys();
///         self.extra.clear();
///     }
///
///     fn list_unknown_keys(&self, paths: &mut UnknownPaths) {
///         paths.add_field("user", &self.user);
///         paths.add_keys(self.extra.keys());
///     }
/// }
///
/// let job: Lossless<Job> = from_json(r#"{"user":{"madeUp":1},"isAdmin":true}"#)?;
/// assert_eq!(job.unknown_paths(), ["user.madeUp", "isAdmin"]);
/// # Ok::<(), egoz_contracts::DecodeError>(())
/// ```
///
/// Never flatten the `Lossless` field as well. serde gives the same keys to each flattened field
/// that accepts any key, so they would be encoded twice, the client's value after your edit.
///
/// Both methods are required, so that a check for unknown keys cannot pass by default:
///
/// ```compile_fail,E0046
/// #[derive(serde::Deserialize)]
/// struct Job {}
///
/// impl egoz_contracts::UnknownKeys for Job {}
/// ```
#[diagnostic::on_unimplemented(
    message = "`Lossless` cannot keep the unknown keys of `{Self}`",
    note = "implement `UnknownKeys` for it; the trait's documentation has an example"
)]
pub trait UnknownKeys: DeserializeOwned {
    /// Drops the unknown keys of this value, and of every value inside it. The keywords of a user's
    /// JSON Schema stay, as they do in plain decoding.
    fn drop_unknown_keys(&mut self);

    /// Adds the unknown keys of this value, and of every value inside it, to `paths`.
    fn list_unknown_keys(&self, paths: &mut UnknownPaths);

    #[doc(hidden)]
    fn decode_keeping<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Self::deserialize(source)
    }
}

/// One of the two ways to decode a `T`. An object's decoder is generated once, for either.
pub(crate) trait Decode<'de, T> {
    fn decode<D: Deserializer<'de>>(source: D) -> Result<T, D::Error>;
}

/// As `Deserialize` does.
pub(crate) struct Plain;

/// As `Lossless` does.
pub(crate) struct Keeping;

impl<'de, T: Deserialize<'de>> Decode<'de, T> for Plain {
    fn decode<D: Deserializer<'de>>(source: D) -> Result<T, D::Error> {
        T::deserialize(source)
    }
}

impl<'de, T: UnknownKeys> Decode<'de, T> for Keeping {
    fn decode<D: Deserializer<'de>>(source: D) -> Result<T, D::Error> {
        T::decode_keeping(source)
    }
}

/// A value that deserializes in the mode `M`.
pub(crate) struct Decoded<M, T> {
    pub value: T,
    mode: PhantomData<M>,
}

impl<'de, M: Decode<'de, T>, T> Deserialize<'de> for Decoded<M, T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        M::decode(source).map(|value| Self { value, mode: PhantomData })
    }
}

/// Collects the result of [`Lossless::unknown_paths`](super::Lossless::unknown_paths).
#[derive(Debug, Default)]
pub struct UnknownPaths {
    /// The path of the value that is being listed.
    here: String,
    pub(super) found: Vec<String>,
}

impl UnknownPaths {
    /// Adds unknown keys of the current object.
    pub fn add_keys(&mut self, keys: impl IntoIterator<Item = impl AsRef<str>>) {
        for key in keys {
            let mut path = self.here.clone();
            push_key(&mut path, key.as_ref());
            self.found.push(path);
        }
    }

    /// Adds the unknown keys inside `value`, which the current object has under `key`.
    pub fn add_field(&mut self, key: &str, value: &impl UnknownKeys) {
        let parent_length = self.push_key(key);
        value.list_unknown_keys(self);
        self.pop_to(parent_length);
    }

    /// Adds the unknown keys inside `value`, which the current array has at `index`.
    pub fn add_item(&mut self, index: usize, value: &impl UnknownKeys) {
        let parent_length = self.push_index(index);
        value.list_unknown_keys(self);
        self.pop_to(parent_length);
    }

    /// Extends the current path, and returns its previous length.
    fn push_key(&mut self, key: &str) -> usize {
        let parent_length = self.here.len();
        push_key(&mut self.here, key);
        parent_length
    }

    fn push_index(&mut self, index: usize) -> usize {
        let parent_length = self.here.len();
        self.here += &format!("[{index}]");
        parent_length
    }

    fn pop_to(&mut self, length: usize) {
        self.here.truncate(length);
    }
}

/// Implements [`UnknownKeys`] for types that cannot have an unknown key.
macro_rules! without_objects {
    ($(impl[$($generics:tt)*] $ty:ty $({ $decode:item })?;)*) => {$(
        impl<$($generics)*> crate::wire::UnknownKeys for $ty {
            fn drop_unknown_keys(&mut self) {}

            fn list_unknown_keys(&self, _: &mut crate::wire::UnknownPaths) {}

            $($decode)?
        }
    )*};
    ($($ty:ty),*) => {
        crate::wire::unknown::without_objects!($(impl[] $ty;)*);
    };
}
pub(crate) use without_objects;

without_objects!((), bool, String, u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64);
without_objects!(AnyJson, JsonObject, Secret, SecretMap, Timestamp, Millis, Number);
without_objects! {
    impl[const MIN: i32, const MAX: i32] Ranged<MIN, MAX>;
    impl[const MIN: u64, const MAX: u64] Whole<MIN, MAX>;
    impl[W: Words] Open<W>;
    impl[] Value {
        fn decode_keeping<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
            AnyJson::deserialize(source).map(|json| json.0)
        }
    };
    impl[] Map<String, Value> {
        fn decode_keeping<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
            JsonObject::deserialize(source).map(|object| object.0)
        }
    };
}

impl<T: UnknownKeys> UnknownKeys for Box<T> {
    fn drop_unknown_keys(&mut self) {
        T::drop_unknown_keys(self);
    }

    fn list_unknown_keys(&self, paths: &mut UnknownPaths) {
        T::list_unknown_keys(self, paths);
    }

    fn decode_keeping<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        T::decode_keeping(source).map(Self::new)
    }
}

impl<T: UnknownKeys> UnknownKeys for Option<T> {
    fn drop_unknown_keys(&mut self) {
        if let Some(value) = self {
            value.drop_unknown_keys();
        }
    }

    fn list_unknown_keys(&self, paths: &mut UnknownPaths) {
        if let Some(value) = self {
            value.list_unknown_keys(paths);
        }
    }

    fn decode_keeping<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Ok(Option::<Decoded<Keeping, T>>::deserialize(source)?.map(|read| read.value))
    }
}

impl<T: UnknownKeys> UnknownKeys for Patch<T> {
    fn drop_unknown_keys(&mut self) {
        if let Self::Value(value) = self {
            value.drop_unknown_keys();
        }
    }

    fn list_unknown_keys(&self, paths: &mut UnknownPaths) {
        if let Self::Value(value) = self {
            value.list_unknown_keys(paths);
        }
    }

    fn decode_keeping<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        decode_patch::<Keeping, T, D>(source)
    }
}

impl<T: UnknownKeys> UnknownKeys for Vec<T> {
    fn drop_unknown_keys(&mut self) {
        for item in self {
            item.drop_unknown_keys();
        }
    }

    fn list_unknown_keys(&self, paths: &mut UnknownPaths) {
        for (index, item) in self.iter().enumerate() {
            paths.add_item(index, item);
        }
    }

    fn decode_keeping<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let items = Vec::<Decoded<Keeping, T>>::deserialize(source)?;
        Ok(items.into_iter().map(|read| read.value).collect())
    }
}

macro_rules! tuples {
    ($(($($item:ident $index:tt),+))*) => {$(
        impl<$($item: UnknownKeys),+> UnknownKeys for ($($item,)+) {
            fn drop_unknown_keys(&mut self) {
                $(self.$index.drop_unknown_keys();)+
            }

            fn list_unknown_keys(&self, paths: &mut UnknownPaths) {
                $(paths.add_item($index, &self.$index);)+
            }

            fn decode_keeping<'de, S: Deserializer<'de>>(source: S) -> Result<Self, S::Error> {
                let read = <($(Decoded<Keeping, $item>,)+)>::deserialize(source)?;
                Ok(($(read.$index.value,)+))
            }
        }
    )*};
}

tuples! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}

macro_rules! maps {
    ($([$($bounds:tt)*] $map:ty;)*) => {$(
        impl<K: DeserializeOwned + Display + $($bounds)*, V: UnknownKeys> UnknownKeys for $map {
            fn drop_unknown_keys(&mut self) {
                self.values_mut().for_each(V::drop_unknown_keys);
            }

            fn list_unknown_keys(&self, paths: &mut UnknownPaths) {
                self.iter().for_each(|(key, value)| paths.add_field(&key.to_string(), value));
            }

            fn decode_keeping<'de, D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                source.deserialize_map(MapVisitor::<Self, K, V>(PhantomData))
            }
        }
    )*};
}

maps! {
    [Eq + Hash, S: BuildHasher + Default] IndexMap<K, V, S>;
    [Eq + Hash, S: BuildHasher + Default] HashMap<K, V, S>;
    [Ord] BTreeMap<K, V>;
}

struct MapVisitor<M, K, V>(PhantomData<(M, K, V)>);

impl<'de, M, K, V> Visitor<'de> for MapVisitor<M, K, V>
where
    M: Default + Extend<(K, V)>,
    K: Deserialize<'de>,
    V: UnknownKeys,
{
    type Value = M;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<M, A::Error> {
        let mut map = M::default();
        while let Some((key, read)) = entries.next_entry::<K, Decoded<Keeping, V>>()? {
            map.extend([(key, read.value)]);
        }
        Ok(map)
    }
}
