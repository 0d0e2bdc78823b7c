//! What `from_json` says about a payload that it refuses.

use egoz_contracts::*;

use super::quoted;

fn refusal<T: serde::de::DeserializeOwned + std::fmt::Debug>(text: &str) -> String {
    from_json::<T>(text).unwrap_err().to_string()
}

#[test]
fn names_the_path_the_expectation_and_the_position() {
    let event = "{\"type\":\"rag.retrieved\",\"chunks\":[{\"documentTitle\":\"a\",\"score\":0.5},\n{\"documentTitle\":7}]}";
    assert_eq!(
        refusal::<AskStreamEvent>(event),
        "chunks[1].documentTitle: expected a string, found a number at line 2 column 18"
    );
    assert_eq!(
        refusal::<AskRequestBody>(r#"{"noStore":true}"#),
        "message: expected this field, but it is missing at line 1 column 16"
    );
    assert_eq!(
        refusal::<InitContextUi>(r#"{"theme":"madeUp"}"#),
        format!("theme: expected one of {} at line 1 column 17", quoted(InitContextTheme::ALL))
    );
    assert_eq!(
        refusal::<InitContextUi>(r#"{"openWindows":{"a\nb":[]}}"#),
        r#"openWindows["a\nb"]: expected an object, found an array at line 1 column 25"#
    );
    assert!(
        refusal::<AskRequestBody>(r#"{"message":"\ud83d"}"#)
            .starts_with("message: expected valid Unicode, found an unpaired surrogate")
    );
    assert!(refusal::<AskRequestBody>(r#"{"message":"a"} x"#).starts_with("trailing characters"));
    assert_eq!(
        from_json_bytes::<AskRequestBody>(b"{\n\"\xff").unwrap_err().to_string(),
        "expected UTF-8 at line 2 column 2"
    );
}

#[test]
fn a_late_tag_gives_the_path_and_no_wrong_position() {
    let event = r#"{"chunks":[{"documentTitle":"a"}],"type":"rag.retrieved"}"#;
    assert_eq!(
        refusal::<AskStreamEvent>(event),
        "chunks[0].score: expected this field, but it is missing"
    );
    assert_eq!(
        refusal::<Vec<AskStreamEvent>>(&format!("[{event}]")),
        "[0].chunks[0].score: expected this field, but it is missing"
    );
    let plain = serde_json::from_str::<AskStreamEvent>(event).unwrap_err();
    assert!(plain.line() == 0 && plain.to_string().contains("chunks[0].score"), "{plain}");
}

#[test]
fn stays_short_and_repeats_no_value() {
    let long = "hunter2, expected `: ".repeat(50_000);
    let errors = [
        refusal::<ApiKeyCreatedResponseData>(&format!(r#"{{"key":"{long}"}}"#)),
        refusal::<ApiKeyCreatedWire>(r#"{"apiKey":2222222}"#),
        refusal::<ApiKeyCreatedWire>(&format!(r#"{{"scopes":["{long}"]}}"#)),
        refusal::<ApiKeyCreatedWire>(&format!(r#"{{"createdAt":"{long}"}}"#)),
        refusal::<AskStreamEvent>(&format!(r#"{{"request":"{long}","type":"tool.debug"}}"#)),
        refusal::<AskStreamEvent>(&format!(r#"{{"type":"{long}"}}"#)),
        refusal::<InitContextTenant>(&format!(r#"{{"features":{{"{}":1}}}}"#, "é".repeat(50_000))),
    ];
    for error in errors {
        assert!(
            error.len() < 1000 && !error.contains("hunter2") && !error.contains("2222222"),
            "{error}"
        );
    }
}

#[test]
fn a_message_that_is_not_recognised_is_not_passed_on() {
    use serde::de::{Deserialize, Deserializer, Error, Visitor, value};

    /// A format that words its errors in its own way.
    struct Talkative(&'static str);

    impl<'de> Deserializer<'de> for Talkative {
        type Error = value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, value::Error> {
            Err(Error::custom(self.0))
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
        }
    }

    for message in [
        "cannot read hunter2",
        "invalid type: hunter2, expected a string",
        "invalid type: map, expected hunter2",
        "invalid type: map, expected a string at line 1 column 2\n\t\"hunter2\"",
        "expected value at line hunter2 column 2",
    ] {
        for error in [
            Secret::deserialize(Talkative(message)).unwrap_err(),
            SecretMap::deserialize(Talkative(message)).unwrap_err(),
            DebugHeaders::deserialize(Talkative(message)).unwrap_err(),
        ] {
            assert!(!error.to_string().contains("hunter2"), "{error}");
        }
    }

    #[derive(Debug, serde::Deserialize)]
    #[serde(try_from = "String")]
    struct Own;

    impl TryFrom<String> for Own {
        type Error = String;

        fn try_from(text: String) -> Result<Self, String> {
            Err(format!("{text} is no good"))
        }
    }
    assert!(!refusal::<Own>(r#""hunter2""#).contains("hunter2"));
}

#[test]
fn a_fault_of_syntax_in_a_secret_keeps_its_cause() {
    assert!(serde_json::from_str::<SecretMap>(r#"{"a":"b"#).unwrap_err().is_eof());
    assert_eq!(
        refusal::<SecretMap>(r#"{"a":1}"#),
        "a: expected a string, found a number at line 1 column 6"
    );
}
