//! Strings, numbers and literals: what each admits, and the values worth trying against it.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Serialize, Serializer};

/// A key or a word. Short ones need no allocation.
pub type Key = compact_str::CompactString;

#[derive(Clone, PartialEq)]
pub enum Literal {
    Null,
    Bool(bool),
    /// Always finite.
    Number(f64),
    Text(Key),
}

impl Eq for Literal {}

impl Hash for Literal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Null => {}
            Self::Bool(flag) => flag.hash(state),
            // Adding zero turns -0 into 0, which it equals.
            Self::Number(number) => (number + 0.0).to_bits().hash(state),
            Self::Text(text) => text.hash(state),
        }
    }
}

impl Serialize for Literal {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => out.serialize_unit(),
            Self::Bool(flag) => out.serialize_bool(*flag),
            // A whole number has no `.0`, as in JavaScript.
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e18 => {
                out.serialize_i64(*number as i64)
            }
            Self::Number(number) => out.serialize_f64(*number),
            Self::Text(text) => out.serialize_str(text),
        }
    }
}

impl Literal {
    /// About its length as JSON.
    pub fn size(&self) -> usize {
        match self {
            Self::Null | Self::Bool(true) => 4,
            Self::Bool(false) => 5,
            Self::Number(0.0) => 1,
            Self::Number(_) => self.to_string().len(),
            Self::Text(text) => text.len() + 2,
        }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// A set of strings. Lengths count characters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Strings {
    pub format: Option<&'static Format>,
    pub min: usize,
    pub max: usize,
    /// It is compared with TypeScript, as any string. Its limits bind only its own witnesses.
    pub soft: bool,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Format {
    pub name: &'static str,
    pub sample: &'static str,
    /// A short string of the format, with a `|` where digits can make it longer; or else empty.
    stretch: &'static str,
}

const FORMATS: &[Format] = &[
    Format::new("date-time", "2026-01-01T00:00:00.000Z", "2026-01-01T00:00:00.0|Z"),
    Format::new("date", "2026-01-01", ""),
    Format::new("time", "00:00:00Z", "00:00:00.0|Z"),
    Format::new("duration", "P1D", "P1|D"),
    Format::new("email", "a@example.com", "a|@a.a"),
    Format::new("hostname", "example.com", "a|"),
    Format::new("ipv4", "192.0.2.1", ""),
    Format::new("ipv6", "::1", ""),
    Format::new("uri", "https://example.com", "a:a|"),
    Format::new("uuid", "00000000-0000-4000-8000-000000000000", ""),
];

impl Format {
    const fn new(name: &'static str, sample: &'static str, stretch: &'static str) -> Self {
        Self { name, sample, stretch }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.name == name)
    }

    /// True for at least every string of the format, so that no false witness is made.
    pub fn may_admit(&self, text: &str) -> bool {
        match self.name {
            "date-time" => chrono::DateTime::parse_from_rfc3339(text).is_ok(),
            "date" => text.parse::<chrono::NaiveDate>().is_ok(),
            "time" => text.as_bytes().get(2) == Some(&b':'),
            "duration" => text.starts_with('P'),
            "email" => text.contains('@'),
            "hostname" => !text.is_empty() && !text.contains([':', '@']),
            "ipv4" => text.parse::<std::net::Ipv4Addr>().is_ok(),
            "ipv6" => text.parse::<std::net::Ipv6Addr>().is_ok(),
            "uri" => text.starts_with(char::is_alphabetic) && text.contains(':'),
            "uuid" => text.len() == 36,
            _ => true,
        }
    }
}

/// "a", "b", … "z", "ab", …, filled up to `length` letters.
pub fn nth_word(mut n: usize, length: usize) -> String {
    let mut word = String::new();
    while word.len() < length || n > 0 {
        word.push(char::from(b'a' + (n % 26) as u8));
        n /= 26;
    }
    word
}

impl Strings {
    pub const ANY: Self = Self { format: None, min: 0, max: usize::MAX, soft: false };

    pub fn admits(&self, value: &str) -> bool {
        (self.min..=self.max).contains(&value.chars().count())
            && self.format.is_none_or(|format| format.may_admit(value))
    }

    pub fn intersect(&self, other: &Self) -> Option<Self> {
        let both = Self {
            format: self.format.or(other.format),
            min: self.min.max(other.min),
            max: self.max.min(other.max),
            soft: false,
        };
        let clash = other.format.is_some() && other.format != both.format;
        (both.min <= both.max && !clash).then_some(both)
    }

    /// The `n`th string of its format that has this length, or is as near above it as can be.
    pub fn nth(&self, n: usize, length: usize) -> Option<String> {
        let Some(format) = self.format else { return Some(nth_word(n, length)) };
        let (start, end) = format.stretch.split_once('|').filter(|_| n == 0)?;
        Some([start, &"0".repeat(length.saturating_sub(start.len() + end.len())), end].concat())
    }
}

/// A set of numbers. Both ends are included.
#[derive(Clone, Copy, PartialEq)]
pub struct Range {
    pub min: f64,
    pub max: f64,
    pub whole: bool,
    /// It is compared with TypeScript, as any number. Its limits bind only its own witnesses.
    pub soft: bool,
}

impl Eq for Range {}

impl Hash for Range {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (Literal::Number(self.min), Literal::Number(self.max), self.whole).hash(state);
    }
}

impl Range {
    pub const ANY: Self = Self { min: f64::MIN, max: f64::MAX, whole: false, soft: false };

    pub fn admits(&self, value: f64) -> bool {
        (self.min..=self.max).contains(&value) && (!self.whole || value.fract() == 0.0)
    }

    pub fn intersect(&self, other: &Self) -> Option<Self> {
        let mut both = Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
            whole: self.whole || other.whole,
            soft: false,
        };
        if both.whole {
            both.min = both.min.ceil();
            both.max = both.max.floor();
        }
        (both.min <= both.max).then_some(both)
    }

    /// Numbers to try, shortest first: some on each side of, and between, all the `edges`.
    pub fn candidates(&self, mut edges: Vec<f64>) -> Vec<f64> {
        edges.extend([0.0, self.min, self.max]);
        edges.retain(|edge| edge.abs() < f64::MAX);
        edges.sort_unstable_by(f64::total_cmp);
        let mut values = Vec::new();
        for &edge in &edges {
            let below = edge.floor();
            let above = edge.ceil();
            values.extend([edge, above, below, below + 1.0, above - 1.0]);
            values.extend([below + 0.5, above - 0.5, edge.next_up(), edge.next_down()]);
        }
        values.extend(edges.array_windows().map(|[low, high]| low.midpoint(*high)));
        values.retain(|value| self.admits(*value));
        values.sort_by_cached_key(|value| (Literal::Number(*value).size(), value.abs().to_bits()));
        values
    }
}
