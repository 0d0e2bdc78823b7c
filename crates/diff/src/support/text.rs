//! Putting users' text into a message, so that it stays short and stays text.

use std::fmt::Write;

/// Escapes the control characters of `text`, so that it is one line with no terminal escapes.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            let _ = write!(plain, "\\u{:04x}", u32::from(c));
        } else {
            plain.push(c);
        }
    }
    // A GitHub runner takes `##[` anywhere in a line for the start of a command.
    if plain.contains("##[") { plain.replace("##[", "#\\u0023[") } else { plain }
}

/// Formats `n` with `noun`, as in "1 change" or "2 changes".
pub fn counted(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// The first `bytes` of `text`, with an ellipsis if there was more.
pub fn shorten(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.to_owned();
    }
    format!("{}…", &text[..text.floor_char_boundary(bytes)])
}

/// Two paths as one, such as `chunks[]` and `score`.
pub fn joined(outer: &str, inner: &str) -> String {
    let dot = if inner.is_empty() || inner.starts_with('[') { "" } else { "." };
    format!("{outer}{dot}{inner}")
}

/// Adds `.key` to a path, or `["key"]`, escaped, if the key is not an identifier.
pub fn push_key(path: &mut String, key: &str) {
    let key = shorten(key, 64);
    let is_word = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-$".contains(c));
    if !is_word {
        let _ = write!(path, "[{key:?}]");
        return;
    }
    if !path.is_empty() {
        path.push('.');
    }
    path.push_str(&key);
}
