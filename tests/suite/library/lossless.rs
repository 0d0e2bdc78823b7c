//! Typed edits that keep unknown keys.

use std::collections::{BTreeMap, HashMap};

use egoz_contracts::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{json_of, valid_vectors};

/// What `sent` encodes to after `edit`.
fn edited<T: Serialize + UnknownKeys>(sent: &Value, edit: impl FnOnce(&mut T)) -> Value {
    let mut value: Lossless<T> = from_json(&sent.to_string()).unwrap();
    edit(&mut value);
    json_of(&serde_json::to_string(&value).unwrap())
}

fn draft() -> Value {
    json!({"madeUp": [1], "initContext": {
        "madeUpAdmin": true,
        "user": {"name": "Ada", "roles": ["admin"], "madeUpToken": "hunter2"},
        "ui": {"openWindows": {"a b": {"openedAt": 3, "madeUp": null}}},
    }})
}

/// Puts a key into each object, with a value that says which. No map of the contract takes a list.
fn with_unknown_keys<T: UnknownKeys>(payload: &mut Value, pointer: &str) {
    let children: Vec<_> = match payload.pointer(pointer).unwrap() {
        Value::Array(items) => (0..items.len()).map(|index| index.to_string()).collect(),
        Value::Object(members) => members.keys().cloned().collect(),
        _ => return,
    };
    let mut marked = payload.clone();
    if let Some(object) = marked.pointer_mut(pointer).and_then(Value::as_object_mut) {
        object.insert("made up".into(), json!([pointer, u64::MAX]));
        if T::deserialize(&marked).is_ok() {
            *payload = marked;
        }
    }
    children
        .iter()
        .for_each(|child| with_unknown_keys::<T>(payload, &format!("{pointer}/{child}")));
}

fn keeps_every_key<T: Serialize + UnknownKeys + PartialEq + std::fmt::Debug>(payloads: Vec<Value>) {
    assert!(!payloads.is_empty());
    for mut payload in payloads {
        with_unknown_keys::<T>(&mut payload, "");
        assert_eq!(edited(&payload, |_: &mut T| {}), payload);
        let lossless = Lossless::<T>::deserialize(&payload).unwrap();
        let plain = T::deserialize(&payload).unwrap();
        let count = |text: String| text.matches("made up").count();
        let dropped = count(payload.to_string()) - count(json!(plain).to_string());
        assert_eq!(lossless.unknown_paths().len(), dropped, "{payload}");
        assert_eq!(lossless.without_unknown_keys(), plain);
    }
}

#[test]
fn every_object_keeps_its_keys_at_any_depth() {
    each_sample!(keeps_every_key);
}

#[test]
fn it_wraps_lists_maps_events_and_envelopes() {
    let event = json!({"content": "a", "madeUp": 1, "type": "delta"});
    let same = |sent: Value, back: fn(&Value) -> Value| assert_eq!(back(&sent), sent);
    same(json!([event, null]), |it| edited(it, |_: &mut Vec<Option<AskStreamEvent>>| {}));
    same(json!({"a": event}), |it| edited(it, |_: &mut IndexMap<String, AskStreamEvent>| {}));
    same(json!({"a": event}), |it| edited(it, |_: &mut HashMap<String, AskStreamEvent>| {}));
    same(json!({"1": event}), |it| edited(it, |_: &mut BTreeMap<u32, AskStreamEvent>| {}));
    let envelope = json!({"status": "OK", "data": event, "madeUp": 2});
    same(envelope.clone(), |it| edited(it, |_: &mut EgoxApiResponse<AskStreamEvent>| {}));
    same(envelope, |it| edited(it, |_: &mut EgoxApiResponse<Value>| {}));
    assert_eq!(json!(Lossless::from(AskRequestBody::new("Hi"))), json!({"message": "Hi"}));
}

#[test]
fn an_edit_keeps_the_keys_and_a_replacement_takes_them_away() {
    let context = |edit: fn(&mut InitContext)| {
        edited(&draft(), |body: &mut StartDraftRequestBody| {
            edit(body.init_context.as_mut().unwrap())
        })
    };
    let mut expected = draft();
    expected["initContext"]["user"]["name"] = Value::Null;
    assert_eq!(context(|it| it.user.as_mut().unwrap().name = Patch::Null), expected);
    expected["initContext"]["user"] = json!({});
    assert_eq!(context(|it| it.user = Some(InitContextUser::default())), expected);
    expected["initContext"] = json!({});
    assert_eq!(context(|it| *it = InitContext::default()), expected);

    let sent = json!({"status": "OK", "data": 1, "madeUp": "trace"});
    let refuse = |it: &mut EgoxApiResponse<Value>| *it = EgoxApiResponse::ko("a", "b");
    assert_eq!(edited(&sent, refuse), json!({"status": "KO", "code": "a", "message": "b"}));

    let sent = json!({"type": "delta", "content": "a", "madeUp": 1});
    let replace = |event: &mut AskStreamEvent| *event = AskStreamErrorEvent::new("No").into();
    assert_eq!(edited(&sent, replace), json!({"type": "error", "message": "No"}));
}

#[test]
fn a_key_taken_out_of_free_form_json_stays_out() {
    let sent = json!({"message": "Hi", "metadata": {"a": {"b": 1, "c": 2}}, "madeUp": 1});
    let edit = |body: &mut AskRequestBody| body.metadata.as_mut().unwrap()["a"] = json!({"b": 1});
    assert_eq!(
        edited(&sent, edit),
        json!({"message": "Hi", "metadata": {"a": {"b": 1}}, "madeUp": 1})
    );
}

#[test]
fn rows_keep_their_own_keys_through_any_edit() {
    let row =
        |title: String, page: u64| json!({"documentTitle": title, "score": 1, "madeUp": page});
    let sent = Value::from_iter((0..2000).map(|page| row("same".into(), page)));
    let mut order = Vec::from_iter(0..2000);
    fastrand::Rng::with_seed(5).shuffle(&mut order);
    order.truncate(1000);
    let back = edited(&sent, |chunks: &mut Vec<RetrievedChunk>| {
        *chunks = order.iter().map(|page| chunks[*page].clone()).collect();
        chunks.iter_mut().zip(0..).for_each(|(chunk, at)| chunk.document_title = at.to_string());
    });
    let expected = order.iter().zip(0..).map(|(page, at)| row(at.to_string(), *page as u64));
    assert_eq!(back, Value::from_iter(expected));
}

#[test]
fn a_declared_key_in_another_letter_case_is_never_kept() {
    for key in ["Roles", "ROLES", "roleſ", "nAME"] {
        let sent = json!({key: ["admin"], "madeUp": 1});
        assert_eq!(edited(&sent, |_: &mut InitContextUser| {}), json!({"madeUp": 1}), "{key}");
    }
    let sent = json!({"Type": "llm.debug", "content": "a", "type": "delta"});
    assert_eq!(
        edited(&sent, |_: &mut AskStreamEvent| {}),
        json!({"type": "delta", "content": "a"})
    );

    // What is unknown to one body must not become a field of another.
    let sent = r#"{"message":"a","debug":true,"STREAM":1,"madeUp":1}"#;
    let body: Lossless<AskRequestBody> = from_json(sent).unwrap();
    let streamed = AskStreamRequestBody::from((*body).clone());
    assert_eq!(json!(streamed), json!({"message": "a", "madeUp": 1}));
}

#[test]
fn it_refuses_what_its_type_refuses() {
    for text in [
        r#"{"message":1}"#,
        r#"{"message":"a","message":"b"}"#,
        r#"{"message":"a","toolHeaders":"hunter2"}"#,
        r#"{"message":"a","jsonSchema":{"type":"object"}}"#,
        r#"["a"]"#,
        r#"{"$serde_json::private::RawValue":"{\"message\":\"a\"}"}"#,
    ] {
        let plain = from_json::<AskRequestBody>(text).unwrap_err();
        assert_eq!(from_json::<Lossless<AskRequestBody>>(text).unwrap_err(), plain);
    }
}

#[test]
fn nested_raw_value_keys_do_not_overflow_the_stack() {
    let levels = 2000;
    let opening = r#"{"$serde_json::private::RawValue":"#.repeat(levels);
    let text = format!(r#"{{"message":"a","metadata":{{"a":{opening}1{}}}}}"#, "}".repeat(levels));
    assert!(from_json::<Lossless<AskRequestBody>>(&text).is_err());

    // Each level is a string, which must stay one: parsing it would reset the limit on depth.
    let mut value = "1".to_owned();
    for _ in 0..100 {
        let escaped = value.replace('\\', r"\u005c").replace('"', r"\u0022");
        let wrapped = format!(r#"{{"$serde_json::private::RawValue":"{escaped}"}}"#);
        value = format!("{}{wrapped}{}", "[".repeat(120), "]".repeat(120));
    }
    let text = format!(r#"{{"message":"a","metadata":{{"a":{value}}}}}"#);
    let body = from_json::<AskRequestBody>(&text).unwrap();
    let innermost = format!("/a{}/$serde_json::private::RawValue", "/0".repeat(120));
    assert!(json!(body.metadata).pointer(&innermost).unwrap().is_string());
}

#[test]
fn it_lists_drops_and_hides_unknown_keys() {
    let mut bodies: Lossless<Vec<StartDraftRequestBody>> =
        serde_json::from_value(json!([draft()])).unwrap();
    assert_eq!(
        bodies.unknown_paths(),
        [
            "[0].initContext.user.madeUpToken",
            r#"[0].initContext.ui.openWindows["a b"].madeUp"#,
            "[0].initContext.madeUpAdmin",
            "[0].madeUp",
        ]
    );
    let shown = format!("{bodies:#?}");
    assert!(shown.contains("madeUpToken") && !shown.contains("hunter2"), "{shown}");
    bodies[0].init_context.drop_unknown_keys();
    assert_eq!(bodies.unknown_paths(), ["[0].madeUp"]);
    assert!(!format!("{:?}", bodies.without_unknown_keys()).contains("extra"));
}

#[test]
fn an_empty_extra_is_one_pointer_and_equals_any_other() {
    assert_eq!(size_of::<Extra<InitContextUser>>(), size_of::<usize>());
    let mut user: InitContextUser = from_json(r#"{"madeUp":1}"#).unwrap();
    assert!(user.extra.is_empty());
    user.extra.clear();
    assert_eq!(user, InitContextUser::default());
}

#[test]
fn a_users_own_type_keeps_its_keys_in_a_flattened_map() {
    #[derive(Serialize, Deserialize)]
    struct Job {
        user: Lossless<InitContextUser>,
        #[serde(flatten)]
        extra: JsonObject,
    }

    impl UnknownKeys for Job {
        fn drop_unknown_keys(&mut self) {
            self.user.drop_unknown_keys();
            self.extra.clear();
        }

        fn list_unknown_keys(&self, paths: &mut UnknownPaths) {
            paths.add_field("user", &self.user);
            paths.add_keys(self.extra.keys());
        }
    }

    let sent = json!({"status": "OK", "madeUp": 1, "data": {"user": {"madeUp": 2}, "madeUp": 3}});
    assert_eq!(edited(&sent, |_: &mut EgoxApiResponse<Job>| {}), sent);
    let envelope = Lossless::<EgoxApiResponse<Job>>::deserialize(&sent).unwrap();
    assert_eq!(envelope.unknown_paths(), ["data.user.madeUp", "data.madeUp", "madeUp"]);
    assert_eq!(
        json!(envelope.without_unknown_keys()),
        json!({"status": "OK", "data": {"user": {}}})
    );
}

#[test]
fn a_declared_key_in_another_letter_case_is_reported() {
    let mut body: Lossless<PersonalityProfileUpdateBody> =
        from_json(r#"{"agentname":null,"traits":{"Empathy":1}}"#).unwrap();
    assert_eq!(body.unknown_paths(), ["traits.Empathy", "agentname"]);
    assert_eq!(json!(body), json!({"traits": {}}));
    body.drop_unknown_keys();
    assert!(body.unknown_paths().is_empty());

    let body: Lossless<AskRequestBody> =
        from_json(r#"{"message":"a","nostore":true,"debug":true,"madeUp":1}"#).unwrap();
    let streamed = body.map(AskStreamRequestBody::from);
    assert_eq!(streamed.unknown_paths(), ["madeUp", "debug", "nostore"]);
    assert_eq!(json!(streamed), json!({"message": "a", "madeUp": 1}));
}

#[test]
fn a_json_schema_keeps_every_keyword() {
    let property = json!({"type": "string", "Enum": 1});
    let schema = json!({"type": "object", "Description": 1, "properties": {"a": property}});
    assert_eq!(edited(&schema, |_: &mut JsonSchemaWire| {}), schema);
    assert_eq!(edited(&schema, |_: &mut JsonSchemaDefinition| {}), schema);
    assert!(Lossless::<JsonSchemaWire>::deserialize(&schema).unwrap().unknown_paths().is_empty());
}

#[test]
fn the_data_of_a_lossless_envelope_keeps_its_keys() {
    let get_data =
        |text| from_json::<Lossless<EgoxApiResponse<InitContext>>>(text).unwrap().into_result();
    let data = get_data(r#"{"status":"OK","data":{"madeUp":1}}"#).unwrap();
    assert_eq!(data.unknown_paths(), ["madeUp"]);
    assert_eq!(get_data(r#"{"status":"KO","data":{}}"#).unwrap_err().status, ResponseStatus::Ko);
}
