//! Whether a key may be absent, and whether its value may be null.

use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use serde_json::Value;

use super::unknown::{Decode, Decoded, Plain};

/// A field whose key is always there and whose value may be null: `x: T | null`.
///
/// In this crate's types, `None` encodes as `null` and a missing key is rejected.
pub type Nullable<T> = Option<T>;

/// Free-form JSON whose key may be missing: `x: unknown`.
///
/// `None` is a missing key, and `Some(Value::Null)` is a `null`.
pub type Droppable = Option<Value>;

/// A field for which absent and null differ: `x?: T | null`.
///
/// In an update body, absent leaves the stored value alone and null clears it.
///
/// ```
/// use egoz_contracts::Patch;
///
/// let mut stored = Some("Ada");
/// Patch::Absent.apply_to(&mut stored);
/// assert_eq!(stored, Some("Ada"));
/// Patch::from(None).apply_to(&mut stored);
/// assert_eq!(stored, None);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Patch<T> {
    /// The key is left out.
    #[default]
    Absent,
    /// The key is present with `null`.
    Null,
    /// The key is present with this value.
    Value(T),
}

impl<T> Patch<T> {
    /// Whether the key is left out. In a struct of your own, mark a `Patch` field
    /// `#[serde(default, skip_serializing_if = "Patch::is_absent")]`.
    pub const fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    /// Converts a field's slot, which is `None` if the key was absent.
    pub(crate) fn from_slot(slot: Option<Option<T>>) -> Self {
        slot.map_or(Self::Absent, Self::from)
    }

    /// The value, if there is one.
    pub const fn value(&self) -> Option<&T> {
        match self {
            Self::Value(value) => Some(value),
            Self::Absent | Self::Null => None,
        }
    }

    /// The same patch, with its value borrowed.
    pub const fn as_ref(&self) -> Patch<&T> {
        match self {
            Self::Absent => Patch::Absent,
            Self::Null => Patch::Null,
            Self::Value(value) => Patch::Value(value),
        }
    }

    /// The same patch, with its value converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Patch<U> {
        match self {
            Self::Absent => Patch::Absent,
            Self::Null => Patch::Null,
            Self::Value(value) => Patch::Value(convert(value)),
        }
    }

    /// Leaves, clears or replaces `target`.
    pub fn apply_to(self, target: &mut Option<T>) {
        match self {
            Self::Absent => {}
            Self::Null => *target = None,
            Self::Value(value) => *target = Some(value),
        }
    }
}

/// The patch that makes a field equal to the option, so `None` clears it.
impl<T> From<Option<T>> for Patch<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Self::Value)
    }
}

impl<T: Serialize> Serialize for Patch<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            // Writing null here would clear the field.
            Self::Absent => Err(ser::Error::custom("an absent Patch must be skipped")),
            Self::Null => out.serialize_none(),
            Self::Value(value) => out.serialize_some(value),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Patch<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        decode_patch::<Plain, T, D>(source)
    }
}

/// Decodes a patch whose key is present, with its value in the mode `M`.
pub(super) fn decode_patch<'de, M: Decode<'de, T>, T, D: Deserializer<'de>>(
    source: D,
) -> Result<Patch<T>, D::Error> {
    /// serde reads a missing `Option` as null, and rejects a missing newtype.
    #[derive(Deserialize)]
    struct Present<T>(Option<T>);

    let Present::<Decoded<M, T>>(decoded) = Present::deserialize(source)?;
    Ok(decoded.map(|decoded| decoded.value).into())
}
