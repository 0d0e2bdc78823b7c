//! What a service does with the types: updates, sums, ordering and parsing.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use egoz_contracts::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{smallest, valid_vectors};

const PERSONALITY: &str = include_str!("../../../schemas/vectors/personality.json");
const TOOL: &str = include_str!("../../../schemas/vectors/tool.json");
const ENVELOPE: &str = include_str!("../../../schemas/vectors/envelope.json");

/// Applies each valid update to each valid row, and compares with the same merge on JSON.
fn check_updates<Update: UnknownKeys, Row: Serialize + DeserializeOwned>(
    file: &str,
    [update_name, row_name]: [&str; 2],
    apply: fn(Update, &mut Row),
) {
    for mut expected in valid_vectors(file, row_name) {
        let mut row = Row::deserialize(&expected).unwrap();
        for update in valid_vectors(file, update_name) {
            for (key, value) in update.as_object().unwrap() {
                match value.as_object().filter(|_| key == "traits") {
                    Some(traits) => expected[key].as_object_mut().unwrap().extend(traits.clone()),
                    None => expected[key] = value.clone(),
                }
            }
            apply(Update::deserialize(&update).unwrap(), &mut row);
            assert_eq!(json!(row), expected, "{update}");
        }
    }
}

#[test]
fn an_update_changes_exactly_the_fields_that_it_specifies() {
    let names = ["PersonalityProfileUpdateBody", "PersonalityProfileWire"];
    check_updates(PERSONALITY, names, PersonalityProfileUpdateBody::apply_to);
    let names = ["TenantPersonalityUpdateBody", "TenantPersonalityProfileWire"];
    check_updates(PERSONALITY, names, TenantPersonalityUpdateBody::apply_to);
    check_updates(TOOL, ["ToolUpdateBody", "ToolWire"], ToolUpdateBody::apply_to);
}

#[test]
fn an_update_copies_no_unknown_key_into_the_row() {
    let mut row: PersonalityProfileWire =
        smallest(PERSONALITY, "PersonalityProfileWire", json!({}));
    let original = row.clone();
    let update: Lossless<PersonalityProfileUpdateBody> =
        from_json(r#"{"madeUp":1,"traits":{"madeUp":1}}"#).unwrap();
    (*update).clone().apply_to(&mut row);
    assert_eq!(row, original);
}

#[test]
fn full_traits_convert_to_partial_traits() {
    for traits in valid_vectors(PERSONALITY, "PersonalityTraitsWire") {
        let full: PersonalityTraitsWire = serde_json::from_value(traits.clone()).unwrap();
        assert_eq!(json!(PartialPersonalityTraits::from(full)), traits);
    }
}

#[test]
fn sums_saturate() {
    let max = Count::new((1 << 53) - 1).unwrap();
    assert_eq!([Count::from(1), Count::from(2)].iter().sum::<Count>(), 3);
    assert_eq!(std::iter::repeat_n(max, 5000).sum::<Count>(), max);
    assert_eq!((max + Count::from(1), max.checked_add(1.into())), (max, None));

    let counts = json!({"promptTokens": 1, "completionTokens": 2, "totalTokens": max});
    let usage: TokenUsage = smallest(ENVELOPE, "TokenUsage", counts);
    let mut total: TokenUsage = [&usage, &usage].into_iter().sum();
    total += &usage;
    assert_eq!(total + usage, TokenUsage::new(4, 8, max));
}

#[test]
fn numbers_parse_as_they_decode() {
    assert_eq!(("3.0".parse(), "1e2".parse()), (Count::new(3), Dial::new(100.0)));
    assert_eq!("-1.5".parse::<Millis>().unwrap().to_string(), "-1.5");
    for text in ["", "a", "-1", "0.5", "9007199254740992", "NaN"] {
        assert!(text.parse::<Count>().is_err(), "{text}");
    }
    assert!("inf".parse::<Number>().is_err() && "1.1".parse::<Fraction>().is_err());
}

#[test]
fn order_and_hash_agree_with_equality() {
    let numbers = [2.5, -0.0, -1.0, 0.0].map(|value| Millis(Number::new(value).unwrap()));
    assert_eq!(json!(BTreeSet::from(numbers)), json!([-1, 0, 2.5]));
    assert_eq!(HashSet::from(numbers).len(), 3);
    let dials = [0.0, 7.0, -0.0].map(|value| Dial::new(value).unwrap());
    assert_eq!((BTreeSet::from(dials).len(), HashSet::from(dials).len()), (2, 2));
}

#[test]
fn the_duration_between_timestamps_is_never_negative() {
    let [start, end] = ["2026-01-01T01:00:00+01:00", "2026-01-01T00:00:01.5Z"]
        .map(|text| text.parse::<Timestamp>().unwrap());
    assert_eq!(end.duration_since(start), Some(Duration::from_millis(1500)));
    assert_eq!((start.duration_since(end), end.duration_since(end)), (None, Some(Duration::ZERO)));
}

#[test]
fn debug_hides_the_headers_in_a_tool_preview() {
    let show = |field: &str| {
        let entry = json!({"field": field, "oldValue": {"X": "hunter2"}, "newValue": "hunter2"});
        let preview: ToolPreview = smallest(TOOL, "ToolPreview", json!({"diff": [entry]}));
        assert_eq!(json!(preview)["diff"][0], entry);
        format!("{preview:?}").matches("hunter2").count()
    };
    assert_eq!(["headers", "Headers", "headers.X-Key", "tool.headers[0]"].map(show), [0; 4]);
    assert_eq!(["toolName", "forwardHeaders"].map(show), [2; 2]);
}

#[test]
fn debug_headers_redact_credentials_by_name_and_by_value() {
    let insert = |name: &str, value: &str| DebugHeaders::from_iter([(name, value)])[name].clone();
    for name in [
        "X-Password",
        "X-Credential",
        "X-Jwt",
        "X-Passwd",
        "X-Session-Id",
        "X-Hub-Signature-256",
        "X_OTP",
    ] {
        assert_eq!(insert(name, "hunter2"), "***", "{name}");
    }
    for value in ["Bearer a", "basic a", "eyJhbGciOi"] {
        assert_eq!(insert("X-Customer", value), "***", "{value}");
    }
    for name in ["Content-Type", "X-Request-Id", "X-Shipping-Zone", "Retry-After"] {
        assert_eq!(insert(name, "a"), "a", "{name}");
    }
}

#[test]
fn an_io_error_inside_a_secret_stays_an_io_error() {
    struct FailingReader;

    impl std::io::Read for FailingReader {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::ErrorKind::TimedOut.into())
        }
    }

    let text = br#"{"message":"a","toolHeaders":{"X-Key":"hunter2"}}"#;
    for length in 0..text.len() {
        let reader = std::io::Read::chain(&text[..length], FailingReader);
        let error = serde_json::from_reader::<_, AskRequestBody>(reader).unwrap_err();
        assert_eq!(error.io_error_kind(), Some(std::io::ErrorKind::TimedOut), "{length}");
    }
}

#[test]
fn serde_jsons_private_key_is_an_ordinary_key() {
    fn encode_again<T: Serialize + DeserializeOwned>(payload: &Value) -> Value {
        json!(from_json::<T>(&payload.to_string()).unwrap())
    }
    for inner in [json!("[1,2]"), json!("not JSON"), json!(0.75)] {
        let object = json!({"$serde_json::private::RawValue": inner});
        let schema = json!({"type": "object", "properties": {"a": object}, "default": [object]});
        let body = json!({"message": "a", "metadata": {"a": object}, "jsonSchema": schema});
        assert_eq!(encode_again::<AskRequestBody>(&body), body);
        let entry = json!({"field": "a", "oldValue": object, "madeUp": object});
        assert_eq!(encode_again::<Lossless<ToolPreviewDiffEntry>>(&entry), entry);
        let envelope = json!({"status": "OK", "data": object});
        assert_eq!(encode_again::<EgoxApiResponse<AnyJson>>(&envelope), envelope);
        assert_eq!(encode_again::<Lossless<EgoxApiResponse<Value>>>(&envelope), envelope);
        let event = json!({"args": {"a": object}, "name": "a", "type": "tool.calling"});
        assert_eq!(encode_again::<AskStreamEvent>(&event), event);
    }
}
