//! Editing a payload through its type, without losing the keys that the type does not know.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Deserializer, Serialize};

use super::unknown::{UnknownKeys, UnknownPaths};

/// A `T` that was decoded with its unknown keys. It derefs to the `T`, and rejects what `T` rejects.
///
/// ```
/// use egoz_contracts::{AskRequestBody, Lossless, from_json};
///
/// let mut body: Lossless<AskRequestBody> = from_json(r#"{"message":"Hi","madeUp":1}"#)?;
/// body.no_store = Some(true);
/// assert_eq!(body.unknown_paths(), ["madeUp"]);
/// assert_eq!(serde_json::to_string(&body)?, r#"{"message":"Hi","noStore":true,"madeUp":1}"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Each object stores its own unknown keys, in its [`extra`](super::Extra) field. So they move with
/// the object, stay when its fields are edited, and go when it is replaced or removed.
///
/// A key that differs from a declared one only in letter case is never encoded, since the next
/// reader might take it for that field. [`unknown_paths`](Self::unknown_paths) still lists it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Lossless<T>(pub(crate) T);

impl<T> Lossless<T> {
    /// Converts the value. `convert` receives it with its unknown keys.
    ///
    /// ```
    /// use egoz_contracts::{AskRequestBody, AskStreamRequestBody, Lossless, from_json};
    ///
    /// let body: Lossless<AskRequestBody> = from_json(r#"{"message":"Hi","madeUp":1}"#)?;
    /// assert_eq!(body.map(AskStreamRequestBody::from).unknown_paths(), ["madeUp"]);
    /// # Ok::<(), egoz_contracts::DecodeError>(())
    /// ```
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Lossless<U> {
        Lossless(convert(self.0))
    }
}

impl<T: UnknownKeys> Lossless<T> {
    /// Returns the value as plain decoding would have, without the unknown keys.
    pub fn without_unknown_keys(mut self) -> T {
        self.0.drop_unknown_keys();
        self.0
    }

    /// Where the value has an unknown key, such as `messages[2].reactions`.
    pub fn unknown_paths(&self) -> Vec<String> {
        let mut paths = UnknownPaths::default();
        self.0.list_unknown_keys(&mut paths);
        paths.found
    }
}

impl<T> From<T> for Lossless<T> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl<T> Deref for Lossless<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Lossless<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<'de, T: UnknownKeys> Deserialize<'de> for Lossless<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        T::decode_keeping(source).map(Self)
    }
}

impl<T: UnknownKeys> UnknownKeys for Lossless<T> {
    fn drop_unknown_keys(&mut self) {
        self.0.drop_unknown_keys();
    }

    fn list_unknown_keys(&self, paths: &mut UnknownPaths) {
        self.0.list_unknown_keys(paths);
    }
}
