//! The library as a dependent sees it. These tests need no feature, and `tests/dependent/` runs
//! them again with none.

/// Calls `check::<T>(payloads)` with the valid vectors of types that have every kind of field.
macro_rules! each_sample {
    ($check:ident) => {
        each_sample! { $check,
            "api-key": ApiKeyCreatedResponseData;
            "ask": AskStreamRequestBody AskResponseData;
            "draft-conv": StartDraftRequestBody StartDraftResponseData;
            "personality": PersonalityProfileUpdateBody;
            "stream": AskStreamEvent AskStreamToolDebugEvent AskStreamLLMDebugEvent;
            "thread": MessageWire ThreadGetResponseData;
            "tool": ToolWire ToolPreview JsonSchemaWire;
            "user-memory": UserMemoryWire;
        }
    };
    ($check:ident, $($module:literal: $($name:ident)*;)*) => {$($($check::<$name>(valid_vectors(
        include_str!(concat!("../../../schemas/vectors/", $module, ".json")),
        stringify!($name),
    ));)*)*};
}

mod collector;
mod error_codes;
mod errors;
mod formats;
mod lossless;
mod open;
mod order;
mod rules;
mod service;
mod stream;
mod wire;

use egoz_contracts::AskStreamEvent;
use serde_json::Value;

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).expect(text)
}

/// The valid payloads of the type `name` in a file of `schemas/vectors/`.
fn valid_vectors(file: &str, name: &str) -> Vec<Value> {
    let groups: Vec<Value> = serde_json::from_str(file).unwrap();
    let group = groups.iter().find(|group| group["description"] == name).unwrap();
    let valid = group["tests"].as_array().unwrap().iter().filter(|test| test["valid"] == true);
    valid.map(|test| test["data"].clone()).collect()
}

/// Events of every kind.
fn events() -> Vec<AskStreamEvent> {
    let file = include_str!("../../../schemas/vectors/stream.json");
    serde_json::from_value(valid_vectors(file, "AskStreamEvent").into()).unwrap()
}

/// An `intent` event that has this word.
fn intent_event<T: serde::de::DeserializeOwned>(word: &str) -> T {
    let file = include_str!("../../../schemas/vectors/stream.json");
    smallest(file, "AskStreamIntentEvent", serde_json::json!({"intent": word}))
}

/// Words as an error lists them.
fn quoted(words: &[impl std::fmt::Display]) -> String {
    Vec::from_iter(words.iter().map(|word| format!("\"{word}\""))).join(", ")
}

/// The smallest valid payload of the type `name` in a file of vectors, with `more` keys.
fn smallest<T: serde::de::DeserializeOwned>(file: &str, name: &str, more: Value) -> T {
    let mut payload = valid_vectors(file, name).remove(0);
    payload.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    serde_json::from_value(payload).unwrap()
}
