//! Instants, as RFC 3339 text and as milliseconds from the Unix epoch.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Range, Sub};
use std::str::FromStr;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use chrono::{DateTime, Datelike, NaiveDate, TimeDelta, Timelike, Utc};
use serde::de::{self, Deserializer, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::{InvalidValue, Number};

const INSTANT: &str = "an RFC 3339 instant of the years 0000 to 9999";
const NANOS: u32 = 1_000_000_000;

/// What `toISOString()` writes, with a zero for each digit.
const LAYOUT: &[u8; 24] = b"0000-00-00T00:00:00.000Z";
const YEAR: Range<usize> = 0..4;
const MONTH: Range<usize> = 5..7;
const DAY: Range<usize> = 8..10;
const HOUR: Range<usize> = 11..13;
const MINUTE: Range<usize> = 14..16;
const SECOND: Range<usize> = 17..19;
/// Longer than in the layout, which stops at the millisecond.
const FRACTION: Range<usize> = 20..29;

/// An instant of the years 0000 to 9999, to the nanosecond.
///
/// It reads RFC 3339 with any offset, and writes UTC as JavaScript's `toISOString()` does, with
/// more digits only if it has more. It converts to and from `chrono::DateTime<Utc>` and
/// `SystemTime`, and through the latter to the types of `time` and `jiff`.
///
/// ```
/// let at: egoz_contracts::Timestamp = "2026-03-02T10:00:00+01:00".parse()?;
/// assert_eq!(at.to_string(), "2026-03-02T09:00:00.000Z");
/// # Ok::<(), egoz_contracts::InvalidValue>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// Aligned, `from_utf8` checks the text in two steps, and otherwise byte by byte.
#[repr(align(8))]
pub struct Timestamp {
    /// As it is written, and then zero bytes. Most timestamps are only passed on, and so are
    /// never formatted.
    text: [u8; 32],
}

/// Milliseconds from the Unix epoch: any finite number, fractions and negatives included.
///
/// It converts to and from [`Timestamp`], `chrono::DateTime<Utc>` and `SystemTime`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Millis(pub Number);

impl FromStr for Millis {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        text.parse().map(Self)
    }
}

impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl Timestamp {
    /// The system's time, rounded down to the millisecond as `new Date()` is. A clock outside the
    /// years 0000 to 9999 reads as the Unix epoch.
    pub fn now() -> Self {
        let rounded = Millis::try_from(SystemTime::now()).and_then(Self::try_from);
        rounded.unwrap_or_else(|_| Self::write(DateTime::UNIX_EPOCH))
    }

    /// The instant that much later, unless it is past the year 9999.
    pub fn checked_add(self, duration: Duration) -> Option<Self> {
        let delta = TimeDelta::from_std(duration).ok()?;
        Self::checked(DateTime::from(self).checked_add_signed(delta)?)
    }

    /// The instant that much earlier, unless it is before the year 0000.
    pub fn checked_sub(self, duration: Duration) -> Option<Self> {
        let delta = TimeDelta::from_std(duration).ok()?;
        Self::checked(DateTime::from(self).checked_sub_signed(delta)?)
    }

    /// The duration from `earlier` to this instant, or `None` if `earlier` is later.
    pub fn duration_since(self, earlier: Self) -> Option<Duration> {
        (DateTime::<Utc>::from(self) - DateTime::<Utc>::from(earlier)).to_std().ok()
    }

    fn checked(at: DateTime<Utc>) -> Option<Self> {
        // chrono takes a 61st second in any minute, but only a UTC day's last minute can have one.
        let real = at.nanosecond() < NANOS || (at.hour(), at.minute()) == (23, 59);
        (real && (0..=9999).contains(&at.year())).then(|| Self::write(at))
    }

    /// chrono's own writer allocates, and pads a fraction to 6 or 9 digits.
    fn write(at: DateTime<Utc>) -> Self {
        let utc = at.naive_utc();
        let Self { mut text } = Self::padded(LAYOUT);
        for (place, mut value) in [
            (YEAR, utc.year().unsigned_abs()),
            (MONTH, utc.month()),
            (DAY, utc.day()),
            (HOUR, utc.hour()),
            (MINUTE, utc.minute()),
            (SECOND, utc.second() + utc.nanosecond() / NANOS),
            (FRACTION, utc.nanosecond() % NANOS),
        ] {
            for digit in text[place].iter_mut().rev() {
                *digit = b'0' + (value % 10) as u8;
                value /= 10;
            }
        }
        let mut end = FRACTION.end;
        while end >= LAYOUT.len() && text[end - 1] == b'0' {
            end -= 1;
        }
        text[end..].fill(0);
        text[end] = b'Z';
        Self { text }
    }

    #[inline]
    fn padded(written: &[u8; 24]) -> Self {
        let mut text = [0; 32];
        text[..written.len()].copy_from_slice(written);
        Self { text }
    }

    #[inline]
    fn as_str(&self) -> &str {
        let finer_digits = self.text[LAYOUT.len()..].iter().take_while(|byte| **byte != 0).count();
        std::str::from_utf8(&self.text).map_or("", |text| &text[..LAYOUT.len() + finer_digits])
    }

    /// Reads the `LAYOUT`, which is that of nearly every timestamp.
    #[inline]
    fn read_javascript(text: &str) -> Option<Self> {
        let text = <&[u8; 24]>::try_from(text.as_bytes()).ok()?;
        let fits =
            |(byte, wanted): (&u8, &u8)| byte ^ wanted <= if *wanted == b'0' { 9 } else { 0 };
        text.iter().zip(LAYOUT).fold(true, |all, pair| all & fits(pair)).then_some(())?;
        let get = |place: Range<usize>| {
            text[place].iter().fold(0, |value, digit| value * 10 + u32::from(digit ^ b'0'))
        };
        let day = NaiveDate::from_ymd_opt(get(YEAR) as i32, get(MONTH), get(DAY))?;
        day.and_hms_opt(get(HOUR), get(MINUTE), get(SECOND)).map(|_| Self::padded(text))
    }

    #[inline]
    fn read(text: &str) -> Option<Self> {
        Self::read_javascript(text).or_else(|| Self::read_any(text))
    }

    fn read_any(text: &str) -> Option<Self> {
        // chrono also takes a space for the `T`, and U+2212 for the offset's minus.
        if text.as_bytes().get(10) == Some(&b' ') || !text.is_ascii() {
            return None;
        }
        Self::checked(DateTime::parse_from_rfc3339(text).ok()?.to_utc())
    }

    fn from_epoch(before: bool, distance: Duration) -> Result<Self, InvalidValue> {
        let delta =
            TimeDelta::from_std(distance).ok().map(|delta| if before { -delta } else { delta });
        let at = delta.and_then(|delta| DateTime::UNIX_EPOCH.checked_add_signed(delta));
        at.ok_or_else(refusal)?.try_into()
    }
}

fn refusal() -> InvalidValue {
    InvalidValue::expected(INSTANT)
}

/// Stops at the end of the year 9999. [`Timestamp::checked_add`] returns `None` there.
impl Add<Duration> for Timestamp {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        let last = || self.max(Self::padded(b"9999-12-31T23:59:59.999Z"));
        self.checked_add(duration).unwrap_or_else(last)
    }
}

/// Stops at the start of the year 0000. [`Timestamp::checked_sub`] returns `None` there.
impl Sub<Duration> for Timestamp {
    type Output = Self;

    fn sub(self, duration: Duration) -> Self {
        self.checked_sub(duration).unwrap_or_else(|| Self::padded(b"0000-01-01T00:00:00.000Z"))
    }
}

/// Without the `Z`, which would sort after a digit, the order of the texts is that of the instants.
impl Ord for Timestamp {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().trim_end_matches('Z').cmp(other.as_str().trim_end_matches('Z'))
    }
}

impl PartialOrd for Timestamp {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Timestamp {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        Self::read(text).ok_or_else(refusal)
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Timestamp {
    #[inline]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_str(InstantVisitor)
    }
}

struct InstantVisitor;

impl Visitor<'_> for InstantVisitor {
    type Value = Timestamp;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(INSTANT)
    }

    #[inline]
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Timestamp, E> {
        Timestamp::read(text).ok_or_else(|| E::invalid_value(Unexpected::Other("string"), &self))
    }
}

impl From<Timestamp> for DateTime<Utc> {
    fn from(at: Timestamp) -> Self {
        DateTime::parse_from_rfc3339(at.as_str()).map_or(Self::UNIX_EPOCH, |at| at.to_utc())
    }
}

impl TryFrom<DateTime<Utc>> for Timestamp {
    type Error = InvalidValue;

    fn try_from(at: DateTime<Utc>) -> Result<Self, InvalidValue> {
        Self::checked(at).ok_or_else(refusal)
    }
}

impl TryFrom<SystemTime> for Timestamp {
    type Error = InvalidValue;

    fn try_from(at: SystemTime) -> Result<Self, InvalidValue> {
        match at.duration_since(UNIX_EPOCH) {
            Ok(after) => Self::from_epoch(false, after),
            Err(before) => Self::from_epoch(true, before.duration()),
        }
    }
}

/// Fails where the platform's clock does not reach: before 1601 on Windows.
impl TryFrom<Timestamp> for SystemTime {
    type Error = InvalidValue;

    fn try_from(at: Timestamp) -> Result<Self, InvalidValue> {
        let at = DateTime::<Utc>::from(at);
        let seconds = Duration::from_secs(at.timestamp().unsigned_abs());
        let whole = if at.timestamp() < 0 {
            UNIX_EPOCH.checked_sub(seconds)
        } else {
            UNIX_EPOCH.checked_add(seconds)
        };
        whole
            .and_then(|whole| {
                whole.checked_add(Duration::from_nanos(at.timestamp_subsec_nanos().into()))
            })
            .ok_or_else(|| {
                InvalidValue::expected("an instant that this platform's clock can represent")
            })
    }
}

/// Rounds down to a whole millisecond, as `Date.now()` does.
impl From<Timestamp> for Millis {
    fn from(at: Timestamp) -> Self {
        Self(Number::from_whole(DateTime::<Utc>::from(at).timestamp_millis()))
    }
}

impl TryFrom<Millis> for Timestamp {
    type Error = InvalidValue;

    fn try_from(Millis(millis): Millis) -> Result<Self, InvalidValue> {
        let distance = millis.get().abs();
        let fraction = Duration::from_nanos((distance.fract() * 1e6).round() as u64);
        Self::from_epoch(millis.get() < 0.0, Duration::from_millis(distance as u64) + fraction)
    }
}

macro_rules! through_timestamp {
    ($($from:ty => $to:ty),*) => {$(
        impl TryFrom<$from> for $to {
            type Error = InvalidValue;

            fn try_from(at: $from) -> Result<Self, InvalidValue> {
                Timestamp::try_from(at)?.try_into().map_err(InvalidValue::from)
            }
        }
    )*};
}

through_timestamp!(SystemTime => Millis, Millis => SystemTime, DateTime<Utc> => Millis, Millis => DateTime<Utc>);

#[cfg(test)]
mod tests {
    use super::{DateTime, NANOS, Timestamp, Utc};

    #[test]
    fn the_text_keeps_the_instant_and_its_order() {
        let mut random = fastrand::Rng::with_seed(9);
        let mut instant = || {
            // Near instants share their first digits, and a leap second may end the day.
            let last_of_day = 86_399;
            let anywhere = random.i64(-62_167_219_200..253_402_300_800);
            let seconds = [last_of_day, last_of_day + 1, anywhere][random.usize(..3)];
            let leap = if seconds == last_of_day && random.bool() { NANOS } else { 0 };
            let nanos = random.u32(..10) * 10u32.pow(random.u32(..9));
            DateTime::<Utc>::from_timestamp(seconds, leap + nanos).unwrap()
        };
        for _ in 0..5000 {
            let instants = [instant(), instant()];
            let [a, b] = instants.map(|at| Timestamp::try_from(at).unwrap());
            assert_eq!(DateTime::<Utc>::from(a), instants[0]);
            assert_eq!(a.to_string().parse(), Ok(a));
            assert_eq!(a.cmp(&b), instants[0].cmp(&instants[1]), "{a} and {b}");
            assert_eq!(a == b, instants[0] == instants[1], "{a} and {b}");
        }
    }
}
