//! Taking the payload's values out of serde's error messages, since any of them may be a credential.
//! It fails closed: a message that is not recognised here is replaced whole.

use std::any::type_name;

use serde::de::Error;

/// What serde_json says about text that is not JSON. None of it quotes the input.
const SYNTAX_FAULTS: &[&str] = &[
    "EOF while parsing a list",
    "EOF while parsing a string",
    "EOF while parsing a value",
    "EOF while parsing an object",
    "control character (\\u0000-\\u001F) found while parsing a string",
    "expected `\"`",
    "expected `,` or `]`",
    "expected `,` or `}`",
    "expected `:`",
    "expected ident",
    "expected value",
    "invalid escape",
    "invalid number",
    "invalid unicode code point",
    "key must be a string",
    "lone leading surrogate in hex escape",
    "number out of range",
    "recursion limit exceeded",
    "trailing characters",
    "trailing comma",
    "unexpected end of hex escape",
];

pub(super) const UNPAIRED_SURROGATE: &str = "expected valid Unicode, found an unpaired surrogate";

/// Rebuilds the error from reading a secret or a map of secrets from fixed text, unless it is one
/// of serde_json's syntax or I/O errors, which contain no value.
pub(crate) fn conceal<E: Error>(error: E) -> E {
    let text = error.to_string();
    let message = without_position(&text);
    // `E` need not be `'static`, so it cannot be downcast.
    let is_serde_json = type_name::<E>() == type_name::<serde_json::Error>();
    let is_mismatch =
        ["invalid type: ", "invalid value: "].iter().any(|prefix| message.starts_with(prefix));
    if (is_serde_json && !is_mismatch) || SYNTAX_FAULTS.contains(&message) {
        return error;
    }
    // serde_json reads a position back from the end of a message, so it stays there.
    let position = &text[message.len()..];
    let expected = ["a string", "a map"].into_iter().find(|it| message.ends_with(it));
    E::custom(match (kind_found(message), expected) {
        (Some(found), Some(expected)) => {
            format!("invalid type: {found}, expected {expected}{position}")
        }
        _ => format!("invalid value: hidden, expected a valid secret{position}"),
    })
}

/// A message less the ` at line 1 column 2` that serde_json puts at its end.
pub(super) fn without_position(text: &str) -> &str {
    let less_number = |text, lead| {
        str::rsplit_once(text, lead).filter(|(_, it)| it.parse::<usize>().is_ok()).map(|it| it.0)
    };
    less_number(text, " column ").and_then(|rest| less_number(rest, " at line ")).unwrap_or(text)
}

/// One of serde_json's messages in this crate's words, which name only the kind of a value.
pub(super) fn without_value(message: &str) -> String {
    if SYNTAX_FAULTS.contains(&message) {
        return match message {
            "recursion limit exceeded" => "expected fewer than 128 levels of nesting",
            _ if message.ends_with("hex escape") => UNPAIRED_SURROGATE,
            _ => message,
        }
        .to_owned();
    }
    let is_serdes = ["invalid type: ", "invalid value: ", "invalid length ", "unknown variant `"]
        .iter()
        .any(|lead| message.starts_with(lead));
    let expected = match message.rsplit_once(", expected ").filter(|_| is_serdes) {
        Some((_, "a sequence")) => "an array",
        Some((_, "a map")) => "an object",
        Some((_, expected)) => expected,
        None => "a value that this type accepts",
    };
    match kind_found(message) {
        Some(found) => format!("expected {expected}, found {found}"),
        None => format!("expected {expected}"),
    }
}

/// The kind of value that an `invalid type` message names, in serde's words or in these.
fn kind_found(message: &str) -> Option<&'static str> {
    let found = message.strip_prefix("invalid type: ")?;
    let found = found.trim_start_matches("a ").trim_start_matches("an ");
    Some(match found.split([' ', ',']).next()? {
        "string" | "character" => "a string",
        "integer" | "floating" | "number" => "a number",
        "boolean" => "a boolean",
        "null" | "unit" => "null",
        "sequence" | "array" => "an array",
        "map" | "object" => "an object",
        _ => "something else",
    })
}
