//! Decoding a tagged union. With the tag first, the variant reads straight from the input.
//! Otherwise each value waits as JSON text, borrowed where possible, until the tag is known.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, Visitor};
use serde_json::de::StrRead;
use serde_path_to_error::Track;

use super::DecodeError;
use super::error::{push_key, push_track};
use super::literal::{Literal, Literals, OneOf};
use super::object::Text;
use super::raw::{Raw, is_too_deep};
use super::unknown::Decode;

pub(crate) trait Union: Sized {
    /// The key of the tag.
    const KEY: &str;
    type Which: Literals;

    /// The keys that a variant declares.
    fn keys(which: &Self::Which) -> &'static [&'static str];
}

/// A union whose variants can be decoded in the mode `M`.
pub(crate) trait Variants<M>: Union {
    /// Decodes the variant from the entries other than the tag.
    fn variant<'de, A: MapAccess<'de>>(which: Self::Which, rest: A) -> Result<Self, A::Error>;

    /// Decodes the variant from entries that waited for the tag. They are JSON text whatever the
    /// source was, so one instance of this serves every deserializer.
    fn decode_waiting(which: Self::Which, entries: Waiting<'_>) -> serde_json::Result<Self> {
        Self::variant(which, entries)
    }
}

/// Whether the variant at `index`, whose tag is under `key`, differs from those before it.
pub(crate) const fn is_told_apart<U: Union>(tags: &[&str], index: usize, key: &str) -> bool {
    let mut earlier = 0;
    while earlier < index && !is_same(tags[earlier].as_bytes(), tags[index].as_bytes()) {
        earlier += 1;
    }
    earlier == index && is_same(key.as_bytes(), U::KEY.as_bytes())
}

/// `==`, which is not `const`.
const fn is_same(a: &[u8], b: &[u8]) -> bool {
    match (a, b) {
        ([a, a_rest @ ..], [b, b_rest @ ..]) => *a == *b && is_same(a_rest, b_rest),
        _ => a.is_empty() && b.is_empty(),
    }
}

pub(crate) fn decode<'de, U: Variants<M>, M, D: Deserializer<'de>>(
    source: D,
) -> Result<U, D::Error> {
    // A fault in a waiting value is raised out here, where serde_json adds no position of its own.
    let mut late_fault = None;
    let mut decoded = source.deserialize_map(UnionVisitor(&mut late_fault, PhantomData));
    if let (Err(error), Some(fault)) = (&mut decoded, late_fault) {
        *error = de::Error::custom(fault);
    }
    decoded
}

struct UnionVisitor<'a, U, M>(&'a mut Option<String>, PhantomData<(U, M)>);

impl<'de, U: Variants<M>, M> Visitor<'de> for UnionVisitor<'_, U, M> {
    type Value = U;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<U, A::Error> {
        match map.next_key()? {
            Some(Text(key)) if key == U::KEY => {
                U::variant(map.next_value_seed(OneOf(PhantomData))?, map)
            }
            Some(Text(key)) => self.tag_later(key, map),
            None => Err(de::Error::missing_field(U::KEY)),
        }
    }
}

impl<U: Variants<M>, M> UnionVisitor<'_, U, M> {
    #[inline(never)]
    fn tag_later<'de, A: MapAccess<'de>>(
        self,
        key: Cow<'de, str>,
        mut map: A,
    ) -> Result<U, A::Error> {
        // The first entry stays on the stack, so a delta needs no vector.
        let first = Entry { key, value: map.next_value()? };
        let mut others = Vec::new();
        let mut which = None;
        while let Some(Text(key)) = map.next_key()? {
            if key != U::KEY {
                others.push(Entry { key, value: map.next_value()? });
            } else if which.is_none() {
                which = Some(map.next_value_seed(OneOf(PhantomData))?);
            } else {
                return Err(de::Error::duplicate_field(U::KEY));
            }
        }
        let which = which.ok_or_else(|| de::Error::missing_field(U::KEY))?;
        let mut path = String::new();
        let waiting = Waiting {
            first: Some(&first),
            others: others.iter(),
            current: &first,
            declared: U::keys(&which),
            path: &mut path,
        };
        U::decode_waiting(which, waiting).map_err(|error| {
            de::Error::custom(self.0.insert(DecodeError::new(path, &error).nested()))
        })
    }
}

/// Decodes a variant's object from `rest`, handing it the tag that the union has already read.
pub(crate) fn object<'de, M: Decode<'de, T>, T, A: MapAccess<'de>>(
    key: &'static str,
    tag: Literal<'static>,
    rest: A,
) -> Result<T, A::Error> {
    M::decode(MapAccessDeserializer::new(Prepended::new(key, tag, rest)))
}

/// The entries of `rest`, after one entry that is not in the input.
pub(crate) struct Prepended<A> {
    key: Option<&'static str>,
    value: Option<Literal<'static>>,
    rest: A,
}

impl<A> Prepended<A> {
    pub fn new(key: &'static str, value: Literal<'static>, rest: A) -> Self {
        Self { key: Some(key), value: Some(value), rest }
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Prepended<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        match self.key.take() {
            Some(key) => seed.deserialize(StrDeserializer::new(key)).map(Some),
            None => self.rest.next_key_seed(seed),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        match self.value.take() {
            Some(value) => value.replay(seed),
            None => self.rest.next_value_seed(seed),
        }
    }
}

struct Entry<'a> {
    key: Cow<'a, str>,
    value: Raw<'a>,
}

/// The entries that waited for the tag.
pub(crate) struct Waiting<'a> {
    first: Option<&'a Entry<'a>>,
    others: std::slice::Iter<'a, Entry<'a>>,
    current: &'a Entry<'a>,
    /// The keys that the variant has fields for.
    declared: &'static [&'static str],
    /// Where the path of a fault goes.
    path: &'a mut String,
}

impl<'a> MapAccess<'a> for Waiting<'a> {
    type Error = serde_json::Error;

    fn next_key_seed<K: DeserializeSeed<'a>>(
        &mut self,
        seed: K,
    ) -> serde_json::Result<Option<K::Value>> {
        let Some(entry) = self.first.take().or_else(|| self.others.next()) else { return Ok(None) };
        self.current = entry;
        seed.deserialize(StrDeserializer::new(&entry.key)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> serde_json::Result<V::Value> {
        let mut source = self.open_value()?;
        let mut track = Track::new();
        let value =
            seed.deserialize(serde_path_to_error::Deserializer::new(&mut source, &mut track));
        self.close_value(track, value.is_err());
        value
    }
}

// These steps are the same for every type of value, so they are compiled once.
impl<'a> Waiting<'a> {
    /// Returns a parser for the current value.
    fn open_value(&mut self) -> serde_json::Result<serde_json::Deserializer<StrRead<'a>>> {
        let Entry { key, value: Raw(text) } = self.current;
        // Each value gets a new parser, whose own limit would let a union nest without end.
        if is_too_deep(text) && self.declared.contains(&&**key) {
            push_key(self.path, key);
            return Err(de::Error::custom("recursion limit exceeded"));
        }
        Ok(serde_json::Deserializer::from_str(text))
    }

    /// Records the path of the error, if the current value has one.
    fn close_value(&mut self, track: Track, has_failed: bool) {
        if has_failed {
            push_key(self.path, &self.current.key);
            push_track(self.path, track);
        }
    }
}
