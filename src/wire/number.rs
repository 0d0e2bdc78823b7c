//! Numbers that are valid by construction, so they always encode to what the contract takes.

pub(crate) mod arithmetic;
mod decode;

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::InvalidValue;

/// The largest whole number that JavaScript represents exactly: 2^53 - 1.
const MAX_SAFE: u64 = (1 << 53) - 1;

/// Any finite double. A whole one encodes without `.0`.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct Number(f64);

/// A number from `MIN` to `MAX`, both included.
#[derive(Clone, Copy, PartialEq)]
pub struct Ranged<const MIN: i32, const MAX: i32>(f64);

/// A whole number from `MIN` to `MAX`, both included. On the wire, `3.0` is 3.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Whole<const MIN: u64, const MAX: u64>(u64);

/// A whole number from 0 to 2^53 - 1.
pub type Count = Whole<0, MAX_SAFE>;
/// A score from 0 to 1.
pub type Fraction = Ranged<0, 1>;

/// The values that a kind of number takes.
trait Kind: Sized {
    fn expected() -> String;
    fn from_f64(value: f64) -> Option<Self>;

    fn from_u64(value: u64) -> Option<Self> {
        Self::from_f64(value as f64)
    }

    fn refusal() -> InvalidValue {
        InvalidValue::expected(&Self::expected())
    }
}

impl Kind for Number {
    fn expected() -> String {
        "a finite number".into()
    }

    #[inline]
    fn from_f64(value: f64) -> Option<Self> {
        value.is_finite().then_some(Self(value))
    }
}

impl<const MIN: i32, const MAX: i32> Kind for Ranged<MIN, MAX> {
    fn expected() -> String {
        format!("a number from {MIN} to {MAX}")
    }

    fn from_f64(value: f64) -> Option<Self> {
        (f64::from(MIN)..=f64::from(MAX)).contains(&value).then_some(Self(value))
    }
}

impl<const MIN: u64, const MAX: u64> Kind for Whole<MIN, MAX> {
    fn expected() -> String {
        format!("a whole number from {MIN} to {MAX}")
    }

    fn from_f64(value: f64) -> Option<Self> {
        Self::from_u64(value as u64).filter(|whole| whole.0 as f64 == value)
    }

    fn from_u64(value: u64) -> Option<Self> {
        (MIN..=MAX).contains(&value).then_some(Self(value))
    }
}

/// What the three kinds share: checked construction, parsing, comparison and display.
macro_rules! number {
    ([$($generics:tt)*] $name:ty, $plain:ty, $check:ident) => {
        impl<$($generics)*> $name {
            /// Rejects a value that the contract does not allow.
            pub fn new(value: $plain) -> Result<Self, InvalidValue> {
                Self::$check(value).ok_or_else(Self::refusal)
            }

            /// The plain value.
            pub const fn get(self) -> $plain {
                self.0
            }
        }

        impl<$($generics)*> TryFrom<$plain> for $name {
            type Error = InvalidValue;

            fn try_from(value: $plain) -> Result<Self, InvalidValue> {
                Self::new(value)
            }
        }

        impl<$($generics)*> From<$name> for $plain {
            fn from(number: $name) -> Self {
                number.0
            }
        }

        impl<$($generics)*> PartialEq<$plain> for $name {
            fn eq(&self, other: &$plain) -> bool {
                self.0 == *other
            }
        }

        impl<$($generics)*> PartialOrd<$plain> for $name {
            fn partial_cmp(&self, other: &$plain) -> Option<Ordering> {
                self.0.partial_cmp(other)
            }
        }

        impl<$($generics)*> FromStr for $name {
            type Err = InvalidValue;

            fn from_str(text: &str) -> Result<Self, InvalidValue> {
                text.parse().ok().and_then(Self::from_f64).ok_or_else(Self::refusal)
            }
        }

        impl<'de, $($generics)*> Deserialize<'de> for $name {
            #[inline]
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                decode::decode_number(source)
            }
        }

        impl<$($generics)*> fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.0, f)
            }
        }

        impl<$($generics)*> fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(&self.0, f)
            }
        }
    };
}

number!([] Number, f64, from_f64);
number!([const MIN: i32, const MAX: i32] Ranged<MIN, MAX>, f64, from_f64);
number!([const MIN: u64, const MAX: u64] Whole<MIN, MAX>, u64, from_u64);

/// A total order and a hash for a double that cannot be NaN. Adding zero turns `-0.0` into `0.0`,
/// which it equals.
macro_rules! total_order {
    ([$($generics:tt)*] $name:ty) => {
        impl<$($generics)*> Eq for $name {}

        impl<$($generics)*> Ord for $name {
            fn cmp(&self, other: &Self) -> Ordering {
                (self.0 + 0.0).total_cmp(&(other.0 + 0.0))
            }
        }

        impl<$($generics)*> PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl<$($generics)*> Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                (self.0 + 0.0).to_bits().hash(state);
            }
        }
    };
}

total_order!([] Number);
total_order!([const MIN: i32, const MAX: i32] Ranged<MIN, MAX>);

impl Number {
    pub(super) fn from_whole(value: i64) -> Self {
        Self(value as f64)
    }
}

impl From<i32> for Number {
    fn from(value: i32) -> Self {
        Self(value.into())
    }
}

impl From<u32> for Count {
    fn from(value: u32) -> Self {
        Self(value.into())
    }
}

impl<const MIN: u64, const MAX: u64> TryFrom<usize> for Whole<MIN, MAX> {
    type Error = InvalidValue;

    fn try_from(value: usize) -> Result<Self, InvalidValue> {
        Self::new(value as u64)
    }
}

impl<const MIN: u64, const MAX: u64> TryFrom<i64> for Whole<MIN, MAX> {
    type Error = InvalidValue;

    fn try_from(value: i64) -> Result<Self, InvalidValue> {
        Self::new(u64::try_from(value).map_err(|_| Self::refusal())?)
    }
}

/// Fails only where a `usize` has fewer than 64 bits.
impl<const MIN: u64, const MAX: u64> TryFrom<Whole<MIN, MAX>> for usize {
    type Error = InvalidValue;

    fn try_from(whole: Whole<MIN, MAX>) -> Result<Self, InvalidValue> {
        Self::try_from(whole.0).map_err(|_| InvalidValue::expected("a number that fits a usize"))
    }
}

impl From<Count> for i64 {
    fn from(count: Count) -> Self {
        count.0 as i64
    }
}

impl Default for Count {
    fn default() -> Self {
        Self(0)
    }
}

impl Serialize for Number {
    #[inline]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        // serde_json writes `.0` after a whole double below 1e16, and an exponent from there on.
        let whole = self.0 as i64;
        if whole as f64 == self.0 && self.0.abs() < 1e18 {
            out.serialize_i64(whole)
        } else {
            out.serialize_f64(self.0)
        }
    }
}

impl<const MIN: i32, const MAX: i32> Serialize for Ranged<MIN, MAX> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Number(self.0).serialize(out)
    }
}
