//! The fast paths for deltas, which are nearly all of a stream. A delta is recognised by the text at
//! its two ends, and anything else is left to serde_json.

use serde::de::IgnoredAny;

/// The text of a delta on either side of its content.
struct Layout {
    before: &'static str,
    after: &'static str,
}

// As the backend writes it.
const COMPACT: Layout = Layout { before: r#"{"type":"delta","content":""#, after: r#""}"# };

// As a proxy may write it again.
const SORTED: Layout = Layout { before: r#"{"content":""#, after: r#"","type":"delta"}"# };
const SPACED: Layout = Layout { before: r#"{"type": "delta", "content": ""#, after: r#""}"# };
const SORTED_AND_SPACED: Layout =
    Layout { before: r#"{"content": ""#, after: r#"", "type": "delta"}"# };

impl Layout {
    /// The content with its quotes, if `data` starts and ends as this layout does.
    #[inline(always)]
    fn quoted<'a>(&self, data: &'a str) -> Option<&'a str> {
        let inside = data.strip_prefix(self.before)?.strip_suffix(self.after)?;
        data.get(self.before.len() - 1..=self.before.len() + inside.len())
    }
}

/// The content, with its quotes, of what may be a delta in one of those layouts.
#[inline]
fn quoted_content(data: &str) -> Option<&str> {
    // Spelled out, each comparison is with a constant. A loop would call `memcmp`.
    COMPACT
        .quoted(data)
        .or_else(|| SORTED.quoted(data))
        .or_else(|| SPACED.quoted(data))
        .or_else(|| SORTED_AND_SPACED.quoted(data))
}

/// The content of a delta in one of those layouts. Any other text gives `None`.
#[inline]
pub fn content(data: &str) -> Option<String> {
    let quoted = quoted_content(data)?;
    if let Some(token) = plain_token(quoted) {
        return Some(token.to_owned());
    }
    let mut text = String::with_capacity(quoted.len() - 2);
    append_unescaped(quoted, &mut text).then_some(text)
}

/// Appends that content to `text`. For any other data, it leaves `text` alone and gives false.
#[inline]
pub fn append_content(data: &str, text: &mut String) -> bool {
    let Some(quoted) = quoted_content(data) else { return false };
    if let Some(token) = plain_token(quoted) {
        text.push_str(token);
        return true;
    }
    append_unescaped(quoted, text)
}

/// Whether `data` is a delta in one of those layouts. Its content is validated and not decoded.
#[inline]
pub fn is_delta(data: &str) -> bool {
    let Some(quoted) = quoted_content(data) else { return false };
    plain_token(quoted).is_some() || serde_json::from_str::<IgnoredAny>(quoted).is_ok()
}

/// The inside of `quoted`, if it is short and has nothing to undo, as nearly every token is.
#[inline]
fn plain_token(quoted: &str) -> Option<&str> {
    let inside = &quoted[1..quoted.len() - 1];
    (inside.len() < BLOCK && is_plain(inside.as_bytes())).then_some(inside)
}

/// Appends the value of `quoted`, if it is one JSON string.
#[inline]
fn append_unescaped(quoted: &str, text: &mut String) -> bool {
    let start = text.len();
    if unescape_common(&quoted[1..quoted.len() - 1], text).is_some() {
        return true;
    }
    text.truncate(start);
    serde_json::from_str::<String>(quoted).map(|value| text.push_str(&value)).is_ok()
}

/// Undoes the four escapes that model output is full of. Any other escape, or a fault, gives `None`.
#[inline]
fn unescape_common(mut escaped: &str, text: &mut String) -> Option<()> {
    while let Some(at) = first_special(escaped.as_bytes()) {
        text.push_str(&escaped[..at]);
        text.push(match escaped.as_bytes().get(at..at + 2)? {
            br"\n" => '\n',
            br"\t" => '\t',
            br"\\" => '\\',
            br#"\""# => '"',
            _ => return None,
        });
        escaped = &escaped[at + 2..];
    }
    text.push_str(escaped);
    Some(())
}

/// Appends a delta that has nothing but its content, just as serde_json would write it.
#[inline]
pub fn write(content: &str, out: &mut Vec<u8>) {
    out.extend_from_slice(COMPACT.before.as_bytes());
    write_escaped(content.as_bytes(), out);
    out.extend_from_slice(COMPACT.after.as_bytes());
}

/// Writes the inside of a JSON string, with the escapes that serde_json chooses.
#[inline]
fn write_escaped(mut text: &[u8], out: &mut Vec<u8>) {
    while let Some(at) = first_special(text) {
        out.extend_from_slice(&text[..at]);
        match text[at] {
            b'\n' => out.extend_from_slice(br"\n"),
            b'\t' => out.extend_from_slice(br"\t"),
            byte @ (b'\\' | b'"') => out.extend_from_slice(&[b'\\', byte]),
            rare => {
                let quoted = serde_json::Value::from(char::from(rare).to_string()).to_string();
                out.extend_from_slice(quoted.trim_matches('"').as_bytes());
            }
        }
        text = &text[at + 1..];
    }
    out.extend_from_slice(text);
}

/// How many bytes are checked at once. A single token is shorter.
const BLOCK: usize = 16;

/// Whether JSON escapes this byte.
#[inline]
fn is_special(byte: &u8) -> bool {
    (*byte == b'"') | (*byte == b'\\') | (*byte < b' ')
}

/// Whether JSON writes this text as it is. With no early exit, many bytes are checked at once.
#[inline]
fn is_plain(text: &[u8]) -> bool {
    text.iter().fold(true, |plain, byte| plain & !is_special(byte))
}

#[inline]
fn first_special(text: &[u8]) -> Option<usize> {
    let (blocks, _) = text.as_chunks::<BLOCK>();
    let skipped = BLOCK * blocks.iter().take_while(|block| is_plain(*block)).count();
    text[skipped..].iter().position(is_special).map(|at| skipped + at)
}
