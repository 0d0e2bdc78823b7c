//! Maps and free-form JSON keep the order of their keys.

use egoz_contracts::*;
use serde::Serialize;

/// What `text` encodes to, which must be the same with and without `Lossless`.
fn again<T: Serialize + UnknownKeys>(text: &str) -> String {
    let plain = serde_json::to_string(&from_json::<T>(text).unwrap()).unwrap();
    assert_eq!(serde_json::to_string(&from_json::<Lossless<T>>(text).unwrap()).unwrap(), plain);
    plain
}

#[test]
fn a_typed_map_keeps_its_order() {
    let text = r#"{"type":"object","properties":{"z":{"type":"object","properties":{"y":{"type":"a"},"b":{"type":"a"}}},"a":{"type":"a"}}}"#;
    assert_eq!(again::<JsonSchemaWire>(text), text);
    let text = r#"{"z":"1","m":"2","a":"3"}"#;
    assert_eq!((again::<SecretMap>(text), again::<DebugHeaders>(text)), (text.into(), text.into()));
    let text = r#"{"openWindows":{"z":{},"a":{}}}"#;
    assert_eq!(again::<InitContextUi>(text), text);
}

#[test]
fn free_form_json_keeps_its_order_with_the_default_feature() {
    let body = |properties: &str| {
        format!(r#"{{"message":"a","jsonSchema":{{"type":"object","properties":{properties}}}}}"#)
    };
    let sent = body(r#"{"reasoning":[{"z":1,"a":2}],"answer":{}}"#);
    let sorted = body(r#"{"answer":{},"reasoning":[{"a":2,"z":1}]}"#);
    let expected = if cfg!(feature = "preserve_order") { &sent } else { &sorted };
    assert_eq!(&again::<AskRequestBody>(&sent), expected);
}

#[cfg(feature = "preserve_order")]
#[test]
fn the_order_survives_a_late_tag_and_a_removal() {
    let file = include_str!("../../../schemas/vectors/stream.json");
    let args = serde_json::json!({"args": {"z": 1, "a": 2}});
    let sent: serde_json::Value = super::smallest(file, "AskStreamToolCallingEvent", args);
    assert_ne!(sent.as_object().unwrap().keys().next().unwrap(), "type");
    let event = again::<AskStreamEvent>(&sent.to_string());
    assert!(event.contains(r#"{"z":1,"a":2}"#), "{event}");

    let mut object = JsonObject::from_iter([("z", 1), ("m", 2), ("a", 3)]);
    assert_eq!(object.remove("z"), Some(1.into()));
    assert_eq!(Vec::from_iter(object.keys()), ["m", "a"]);
}
