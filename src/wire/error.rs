//! Errors that name the field, stay short and never repeat a value.

use std::error::Error;
use std::fmt::{self, Write};

use serde::Deserialize;
use serde_path_to_error::{Segment, Track};

use super::conceal::{UNPAIRED_SURROGATE, without_position, without_value};

/// Decodes JSON text as a `T`, with an error that reports where and why it failed.
///
/// A successful call costs the same as `serde_json::from_str`: only a failed one tracks the path.
///
/// ```
/// use egoz_contracts::{AskStreamEvent, from_json};
///
/// let text = r#"{"type":"rag.retrieved","chunks":[{"documentTitle":7,"score":1}]}"#;
/// assert_eq!(
///     from_json::<AskStreamEvent>(text).unwrap_err().to_string(),
///     "chunks[0].documentTitle: expected a string, found a number at line 1 column 52",
/// );
/// ```
#[inline]
pub fn from_json<'de, T: Deserialize<'de>>(text: &'de str) -> Result<T, DecodeError> {
    serde_json::from_str(text).map_err(|fault| locate::<T>(text, &fault))
}

/// [`from_json`] for bytes, which must be UTF-8.
pub fn from_json_bytes<'de, T: Deserialize<'de>>(bytes: &'de [u8]) -> Result<T, DecodeError> {
    from_json(utf8(bytes)?)
}

/// The bytes as text, or an error at the first that is not UTF-8.
pub fn utf8(bytes: &[u8]) -> Result<&str, DecodeError> {
    std::str::from_utf8(bytes).map_err(|fault| {
        let position = Position::after(&bytes[..fault.valid_up_to()]);
        DecodeError(Box::new(Fault {
            path: String::new(),
            message: "expected UTF-8".into(),
            position: Some(position),
        }))
    })
}

#[cold]
fn locate<'de, T: Deserialize<'de>>(text: &'de str, fault: &serde_json::Error) -> DecodeError {
    let mut track = Track::new();
    let mut source = serde_json::Deserializer::from_str(text);
    let _ = T::deserialize(serde_path_to_error::Deserializer::new(&mut source, &mut track));
    let mut path = String::new();
    push_track(&mut path, track);
    DecodeError::new(path, fault)
}

/// Why a payload was rejected. Its text is at most about 1 kB and contains no value from the payload.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DecodeError(Box<Fault>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Fault {
    path: String,
    message: String,
    position: Option<Position>,
}

/// The position in JSON text at which the decoder detected an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    /// The line, from 1.
    pub line: usize,
    /// The byte in that line, from 1.
    pub column: usize,
}

impl Position {
    fn after(text: &[u8]) -> Self {
        let mut lines = text.rsplit(|byte| *byte == b'\n');
        Self { column: lines.next().map_or(0, <[u8]>::len) + 1, line: lines.count() + 1 }
    }
}

/// These two enclose a path at the start of a message, to carry it through serde's text-only errors.
const PATH_START: &str = "in `";
const PATH_END: &str = "`: ";

impl DecodeError {
    /// The invalid field, such as `chunks[1].documentTitle`. It is empty for the whole payload.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// What was expected, and the kind of thing that was found.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The position of the error. It is unknown inside a union whose tag is not its first key.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }

    pub(crate) fn new(mut path: String, fault: &serde_json::Error) -> Self {
        let text = fault.to_string();
        let mut position = (fault.line() > 0)
            .then(|| Position { line: fault.line(), column: fault.column().max(1) });
        let text = without_position(&text);

        let field_in = |lead| text.strip_prefix(lead).and_then(|rest: &str| rest.strip_suffix('`'));
        let message = if let Some((inner, message)) =
            text.strip_prefix(PATH_START).and_then(|rest| rest.rsplit_once(PATH_END))
        {
            path = join_paths(&path, inner);
            position = None;
            message.to_owned()
        } else if let Some(field) = field_in("missing field `") {
            push_key(&mut path, field);
            "expected this field, but it is missing".to_owned()
        } else if let Some(field) = field_in("duplicate field `") {
            push_key(&mut path, field);
            "expected this field once, found it twice".to_owned()
        } else if text == "trailing characters" && !path.is_empty() {
            "expected the tuple to end, found another item".to_owned()
        } else {
            without_value(text)
        };
        Self(Box::new(Fault {
            path: shorten(&path, 300),
            message: shorten(&message, 400),
            position,
        }))
    }

    /// The error for an unpaired surrogate in the field at `path`.
    pub(crate) fn unpaired_surrogate(path: &str) -> Self {
        Self(Box::new(Fault {
            path: path.into(),
            message: UNPAIRED_SURROGATE.into(),
            position: None,
        }))
    }

    /// This error in a value that stands under `key`, after the text `before`.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn under(mut self, key: &str, before: &str) -> Self {
        self.0.path = join_paths(key, self.path());
        if let Some(at) = &mut self.0.position {
            let start = Position::after(before.as_bytes());
            at.column += if at.line == 1 { start.column - 1 } else { 0 };
            at.line += start.line - 1;
        }
        self
    }

    /// This error as a message from which [`Self::new`] takes the path again, less the position.
    pub(super) fn nested(&self) -> String {
        [PATH_START, self.path(), PATH_END, self.message()].concat()
    }
}

/// The path `inner`, as seen from above `outer`. Either may be empty.
pub(super) fn join_paths(outer: &str, inner: &str) -> String {
    let dot = if outer.is_empty() || inner.is_empty() || inner.starts_with('[') { "" } else { "." };
    [outer, dot, inner].concat()
}

/// Adds to a path the steps to where a tracked decoder failed.
pub(super) fn push_track(path: &mut String, track: Track) {
    for segment in &track.path() {
        match segment {
            Segment::Seq { index } => *path += &format!("[{index}]"),
            Segment::Map { key } | Segment::Enum { variant: key } => push_key(path, key),
            Segment::Unknown => {}
        }
    }
}

/// Adds `.key` to a path, or `["key"]`, escaped, if the key is not a plain word.
pub(super) fn push_key(path: &mut String, key: &str) {
    let key = shorten(key, 64);
    if key.is_empty() || !key.chars().all(|c| c.is_alphanumeric() || "_-$".contains(c)) {
        let _ = write!(path, "[{key:?}]");
    } else {
        path.extend([if path.is_empty() { "" } else { "." }, &key]);
    }
}

fn shorten(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.to_owned();
    }
    let end = text.floor_char_boundary(bytes);
    format!("{}…", &text[..end])
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path().is_empty() {
            write!(f, "{}: ", self.path())?;
        }
        f.write_str(self.message())?;
        self.position().map_or(Ok(()), |at| write!(f, " at line {} column {}", at.line, at.column))
    }
}

impl Error for DecodeError {}

/// A value that a wire type does not allow, such as a `Dial` of 200 or an unknown enum value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InvalidValue(String);

impl InvalidValue {
    pub(super) fn expected(what: &str) -> Self {
        Self(format!("expected {what}"))
    }
}

impl From<std::convert::Infallible> for InvalidValue {
    fn from(never: std::convert::Infallible) -> Self {
        match never {}
    }
}

impl fmt::Display for InvalidValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for InvalidValue {}
