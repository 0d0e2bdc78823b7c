//! The types through other implementations of serde.

use std::fmt::Debug;

use egoz_contracts::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{intent_event, json_of, valid_vectors};

/// Each of `payloads` comes back equal from sonic-rs, CBOR and MessagePack.
fn survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(payloads: Vec<Value>) {
    assert!(!payloads.is_empty());
    for payload in payloads {
        let value: T = from_json(&payload.to_string()).unwrap();
        assert_eq!(sonic_rs::from_str::<T>(&payload.to_string()).unwrap(), value);
        // With `arbitrary_precision`, serde_json's own numbers are of no use to other formats.
        if sonic_rs::to_string(&json!(1)).unwrap() != "1" {
            continue;
        }
        let text = sonic_rs::to_string(&value).unwrap();
        assert_eq!(json_of(&text), payload);
        assert_eq!(sonic_rs::from_str::<T>(&text).unwrap(), value);

        let mut cbor = Vec::new();
        ciborium::into_writer(&value, &mut cbor).unwrap();
        assert_eq!(ciborium::from_reader::<T, _>(&cbor[..]).unwrap(), value);

        for message_pack in [rmp_serde::to_vec_named(&value), rmp_serde::to_vec(&value)] {
            assert_eq!(rmp_serde::from_slice::<T>(&message_pack.unwrap()).unwrap(), value);
        }
    }
}

#[test]
fn payloads_of_every_kind_survive() {
    each_sample!(survives);
    survives::<AskStreamEvent>(vec![intent_event("made_up")]);
    survives::<JsonSchemaWire>(vec![json!({"type": "number", "madeUp": 0.5})]);
}

#[test]
fn sonic_refuses_what_serde_json_refuses() {
    for text in [r#"{"traits":{"empathy":200}}"#, r#"{"name":null}"#, r#"{"traits":[]}"#] {
        assert!(sonic_rs::from_str::<PersonalityProfileUpdateBody>(text).is_err(), "{text}");
    }
    assert_eq!(sonic_rs::from_str::<Count>("3.0").unwrap(), 3);
}

#[test]
fn a_format_without_field_names_is_refused() {
    let positional = rmp_serde::to_vec(&[1, 2, 3]).unwrap();
    assert!(rmp_serde::from_slice::<TokenUsage>(&positional).is_err());
}
