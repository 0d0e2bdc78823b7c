//! An enum value in a response, which a newer server may have added.

use std::convert::Infallible;
use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::words::{self, Words};

/// A value of the string enum `W`, or one that this crate does not know yet. An unknown value
/// encodes as it was sent, and only decoding or parsing can create one.
///
/// ```
/// use egoz_contracts::{Intent, Open, from_json};
///
/// assert!(Open::from(Intent::Rag) == Intent::Rag);
///
/// let intent: Open<Intent> = from_json(r#""made_up""#)?;
/// let label = match &intent {
///     Open::Known(Intent::Rag | Intent::RagTools) => "searching",
///     Open::Known(_) => "thinking",
///     Open::Unknown(value) => value.as_str(),
/// };
/// assert_eq!((label, intent.known()), ("made_up", None));
/// # Ok::<(), egoz_contracts::DecodeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Open<W> {
    /// A value of this release.
    Known(W),
    /// A value of a newer release.
    Unknown(UnknownWord<W>),
}

/// A value that the string enum `W` does not have.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnknownWord<W>(Box<str>, PhantomData<W>);

impl<W> UnknownWord<W> {
    /// The value as it was sent.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<W: Copy + Into<&'static str>> Open<W> {
    /// The value, if this crate knows it.
    pub const fn known(&self) -> Option<W> {
        match self {
            Self::Known(word) => Some(*word),
            Self::Unknown(_) => None,
        }
    }

    /// The value as it is written on the wire.
    #[inline]
    pub fn as_str(&self) -> &str {
        match self {
            Self::Known(word) => (*word).into(),
            Self::Unknown(word) => word.as_str(),
        }
    }
}

impl<W> From<W> for Open<W> {
    fn from(word: W) -> Self {
        Self::Known(word)
    }
}

impl<W: PartialEq> PartialEq<W> for Open<W> {
    fn eq(&self, other: &W) -> bool {
        matches!(self, Self::Known(word) if word == other)
    }
}

impl<W: Words> Words for Open<W> {
    const WORDS: &[&str] = W::WORDS;

    #[inline]
    fn find(word: &str) -> Option<Self> {
        word.parse().ok()
    }
}

impl<W: Words> FromStr for Open<W> {
    type Err = Infallible;

    #[inline]
    fn from_str(word: &str) -> Result<Self, Infallible> {
        let unknown = || Self::Unknown(UnknownWord(word.into(), PhantomData));
        Ok(W::find(word).map_or_else(unknown, Self::Known))
    }
}

impl<W: Copy + Into<&'static str>> fmt::Display for Open<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl<W> fmt::Display for UnknownWord<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl<W: fmt::Debug> fmt::Debug for Open<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(word) => word.fmt(f),
            Self::Unknown(word) => f.debug_tuple("Unknown").field(word).finish(),
        }
    }
}

impl<W> fmt::Debug for UnknownWord<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl<W: Serialize> Serialize for Open<W> {
    #[inline]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Known(word) => word.serialize(out),
            Self::Unknown(word) => out.serialize_str(word.as_str()),
        }
    }
}

impl<'de, W: Words> Deserialize<'de> for Open<W> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        words::decode(source)
    }
}
