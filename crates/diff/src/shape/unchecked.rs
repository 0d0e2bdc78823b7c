//! An *unchecked construct*: a part of an input that a reader could not model.
//!
//! Nothing is known of its meaning, so it is compared by a digest of its tokens and of everything
//! that it names.

use std::hash::{Hash, Hasher};

use rustc_stable_hash::StableSipHasher128;

use super::model::Site;
use crate::support::shorten;

pub struct Unchecked {
    pub site: Site,
    /// The kind of construct, such as "a conditional type".
    pub what: &'static str,
    /// The start of its text.
    pub text: String,
    pub digest: Digest,
    /// The key of its text in its contract's `snippets`.
    pub snippet: Digest,
    pub effect: Effect,
}

impl Unchecked {
    /// A construct that may refuse values.
    pub fn new(site: Site, what: &'static str, text: impl AsRef<str>, digest: Digest) -> Self {
        let text = shorten(text.as_ref(), 120);
        Self { site, what, text, digest, snippet: digest, effect: Effect::Limits }
    }
}

/// What an unchecked construct can do to the values of its atom.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It may refuse some, as `pattern` does.
    Limits,
    /// It means something to programs but refuses none, as `readOnly` does.
    Annotates,
    /// It is a function, which is never sent. A new one is no change.
    Function,
    /// It is a type parameter with no argument: any value, but not the same as another parameter.
    Parameter,
}

/// A hash that is the same on every platform, so that an accept file can hold it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest(pub u64);

impl Digest {
    /// The digest of the empty set.
    pub const NOTHING: Self = Self(0);

    pub fn of(value: impl Hash) -> Self {
        let mut hasher = StableSipHasher128::new();
        value.hash(&mut hasher);
        Self(Hasher::finish(&hasher))
    }

    /// The digest of parts whose order does not matter.
    pub fn of_set(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(parts.into_iter().fold(0, |sum, part| sum.wrapping_add(part.0)))
    }
}
