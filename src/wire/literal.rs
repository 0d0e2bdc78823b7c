//! Fixed values of any kind: a string, a boolean or a number. A tag is one.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    self, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, Unexpected, Visitor,
};
use serde::{Deserialize, Serialize, Serializer};

use super::Number;

/// The one value of a TypeScript literal type.
#[derive(Clone, Copy, PartialEq)]
pub enum Literal<'a> {
    /// A string.
    Text(&'a str),
    /// A boolean.
    Flag(bool),
    /// A number.
    Number(f64),
}

/// A closed set of literals.
pub(crate) trait Literals: Sized {
    const VALUES: &[Literal<'static>];
    fn find(value: Literal<'_>) -> Option<Self>;
}

impl Literal<'_> {
    /// Gives this value to `seed`, as the input would.
    #[inline]
    pub(super) fn replay<'de, S: DeserializeSeed<'de>, E: de::Error>(
        self,
        seed: S,
    ) -> Result<S::Value, E> {
        match self {
            Self::Text(text) => seed.deserialize(text.into_deserializer()),
            Self::Flag(flag) => seed.deserialize(flag.into_deserializer()),
            Self::Number(number) => seed.deserialize(number.into_deserializer()),
        }
    }
}

/// As JSON and TypeScript write it.
impl fmt::Display for Literal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        serde_json::json!(self).fmt(f)
    }
}

impl Serialize for Literal<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Text(text) => out.serialize_str(text),
            Self::Flag(flag) => out.serialize_bool(flag),
            Self::Number(number) => {
                Number::new(number).map_err(serde::ser::Error::custom)?.serialize(out)
            }
        }
    }
}

/// Decodes one of the literals of `T`.
pub(crate) struct OneOf<T>(pub PhantomData<T>);

/// Maps a literal to a value, or rejects it.
trait Choice {
    type Value;
    fn find(&self, value: Literal<'_>) -> Option<Self::Value>;
    fn list_values(&self) -> &'static [Literal<'static>];
}

impl<T: Literals> Choice for OneOf<T> {
    type Value = T;

    #[inline]
    fn find(&self, value: Literal<'_>) -> Option<T> {
        T::find(value)
    }

    fn list_values(&self) -> &'static [Literal<'static>] {
        T::VALUES
    }
}

/// Accepts exactly this literal. It is not generic, so every `Tag` shares one decoder.
impl Choice for &'static [Literal<'static>; 1] {
    type Value = ();

    #[inline]
    fn find(&self, value: Literal<'_>) -> Option<()> {
        (value == self[0]).then_some(())
    }

    fn list_values(&self) -> &'static [Literal<'static>] {
        *self
    }
}

struct LiteralVisitor<C>(C);

impl<C: Choice> LiteralVisitor<C> {
    #[inline]
    fn take<E: de::Error>(self, value: Literal<'_>) -> Result<C::Value, E> {
        self.0.find(value).ok_or_else(|| refusal(value, self.0.list_values(), &self))
    }
}

/// It names the kind of value that was found, if no literal is of that kind, and never the value.
fn refusal<E: de::Error>(
    found: Literal<'_>,
    values: &[Literal<'_>],
    expected: &dyn de::Expected,
) -> E {
    let kind = |value: &Literal<'_>| match value {
        Literal::Text(_) => "string",
        Literal::Flag(_) => "boolean",
        Literal::Number(_) => "number",
    };
    let unexpected = Unexpected::Other(kind(&found));
    if values.iter().any(|value| kind(value) == kind(&found)) {
        E::invalid_value(unexpected, expected)
    } else {
        E::invalid_type(unexpected, expected)
    }
}

impl<'de, T: Literals> DeserializeSeed<'de> for OneOf<T> {
    type Value = T;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<T, D::Error> {
        source.deserialize_any(LiteralVisitor(self))
    }
}

impl<'de, C: Choice> Visitor<'de> for LiteralVisitor<C> {
    type Value = C::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = self.0.list_values();
        let lead = if values.len() > 1 { "one of " } else { "" };
        write!(f, "{lead}{}", Vec::from_iter(values.iter().map(Literal::to_string)).join(", "))
    }

    #[inline]
    fn visit_str<E: de::Error>(self, text: &str) -> Result<C::Value, E> {
        self.take(Literal::Text(text))
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<C::Value, E> {
        self.take(Literal::Flag(flag))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<C::Value, E> {
        self.take(Literal::Number(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<C::Value, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<C::Value, E> {
        self.visit_f64(number as f64)
    }

    /// Under serde_json's `arbitrary_precision`, a number arrives as a map.
    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<C::Value, A::Error> {
        match Number::deserialize(MapAccessDeserializer::new(map)) {
            Ok(number) => self.visit_f64(number.get()),
            Err(_) => Err(de::Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}

/// An object with a tag: a key that has one possible value.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no tag",
    note = "give it a field such as `pub r#type: Tag<\"delta\">`"
)]
pub trait Tagged {
    /// That key.
    const KEY: &str = "type";
    /// That value. A boolean or a number stands here as JSON writes it.
    const TAG: &str;
    #[doc(hidden)]
    const VALUE: Literal<'static> = Literal::Text(Self::TAG);
}

/// The tag of a `T`. It takes no space, and every way to build a `T` fills it in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tag<T>(PhantomData<fn() -> T>);

impl<T> Default for Tag<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T: Tagged> fmt::Debug for Tag<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&T::VALUE, f)
    }
}

impl<T: Tagged> Serialize for Tag<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        T::VALUE.serialize(out)
    }
}

impl<'de, T: Tagged> Deserialize<'de> for Tag<T> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(LiteralVisitor(const { &[T::VALUE] })).map(|()| Self::default())
    }
}
