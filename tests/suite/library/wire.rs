//! Behaviour on the wire, through plain serde_json.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use chrono::{DateTime, Utc};
use egoz_contracts::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::json_of;

fn again<T: Serialize + DeserializeOwned>(text: &str) -> Option<String> {
    Some(serde_json::to_string(&serde_json::from_str::<T>(text).ok()?).unwrap())
}

#[test]
fn numbers_keep_their_value_and_their_range() {
    for (text, back) in
        [("3.0", "3"), ("-0.0", "0"), ("7e1", "70"), ("9007199254740991", "9007199254740991")]
    {
        assert_eq!(again::<Count>(text).as_deref(), Some(back));
    }
    for text in [
        "-1",
        "0.5",
        "9007199254740992",
        "9007199254740992.0",
        "1e30",
        "\"1\"",
        "null",
        "{}",
        "[1]",
    ] {
        assert_eq!(again::<Count>(text), None, "{text}");
    }
    assert_eq!(again::<Number>("9007199254740994.0").as_deref(), Some("9007199254740994"));
    assert_eq!(again::<Number>("1e400"), None);
    let mut random = fastrand::Rng::with_seed(1);
    for number in (0..5000).filter_map(|_| Number::new(f64::from_bits(random.u64(..))).ok()) {
        let text = serde_json::to_string(&number).unwrap();
        assert!(!text.ends_with(".0"), "{text}");
        assert_eq!(serde_json::from_str::<Number>(&text).unwrap(), number);
    }
}

#[test]
fn rust_cannot_build_a_number_that_the_contract_refuses() {
    assert!(Number::new(f64::NAN).is_err() && Number::new(f64::INFINITY).is_err());
    assert!(Dial::new(f64::NAN).is_err() && Fraction::new(-0.1).is_err());
    assert!(CallLimit::new(0).is_err() && Count::new(1 << 53).is_err());
    assert_eq!(Dial::new(100.5).unwrap_err().to_string(), "expected a number from 0 to 100");
}

#[test]
fn timestamps_are_written_as_javascript_writes_them() {
    for (text, back) in [
        ("0000-01-01T00:00:00Z", "0000-01-01T00:00:00.000Z"),
        ("9999-12-31T23:59:59.999999999Z", "9999-12-31T23:59:59.999999999Z"),
        ("2026-03-02t09:00:00.1234z", "2026-03-02T09:00:00.1234Z"),
        ("2026-03-02T00:30:00.120000+01:00", "2026-03-01T23:30:00.120Z"),
        ("2016-12-31T15:59:60-08:00", "2016-12-31T23:59:60.000Z"),
    ] {
        assert_eq!(again::<Timestamp>(&format!("{text:?}")), Some(format!("{back:?}")));
    }
    for text in [
        "2026-03-02 09:00:00Z",
        "2026-02-30T09:00:00Z",
        "2026-03-02T09:00:60Z",
        "2026-03-02T09:00:00\u{2212}01:00",
        "0000-01-01T00:00:00+01:00",
        "9999-12-31T23:59:59-01:00",
        "",
    ] {
        assert!(text.parse::<Timestamp>().is_err(), "{text}");
    }
}

#[test]
fn instants_convert_both_ways() {
    let at: Timestamp = "1969-12-31T23:59:58.500Z".parse().unwrap();
    let system = UNIX_EPOCH - Duration::from_millis(1500);
    assert_eq!((SystemTime::try_from(at), Timestamp::try_from(system)), (Ok(system), Ok(at)));
    assert_eq!(Timestamp::try_from(DateTime::<Utc>::from(at)), Ok(at));
    assert_eq!(
        (Millis::from(at), Millis::try_from(system)),
        (Millis((-1500).into()), Ok(Millis((-1500).into())))
    );
    let millis = |value| Millis(Number::new(value).unwrap());
    assert_eq!(
        Timestamp::try_from(millis(1767225600000.25)).unwrap().to_string(),
        "2026-01-01T00:00:00.00025Z"
    );
    assert!(
        SystemTime::try_from(millis(1e300)).is_err() && Timestamp::try_from(millis(-1e15)).is_err()
    );
}

#[test]
fn secrets_encode_but_do_not_show() {
    let body = AskRequestBody {
        tool_headers: Some(SecretMap::from_iter([("x-user", "hunter2")])),
        ..AskRequestBody::new("hi")
    };
    assert!(!format!("{body:#?}").contains("hunter2"));
    assert_eq!(json!(body), json!({"message": "hi", "toolHeaders": {"x-user": "hunter2"}}));
    for headers in [r#""hunter2""#, r#"{"a":12345}"#] {
        let error =
            serde_json::from_str::<AskRequestBody>(&format!(r#"{{"toolHeaders":{headers}}}"#))
                .unwrap_err()
                .to_string();
        assert!(
            !error.contains("hunter2") && !error.contains("12345") && error.contains("line 1"),
            "{error}"
        );
    }
}

#[test]
fn a_users_schema_keeps_its_keywords() {
    let schema = json!({"type": "object", "madeUp": [0.75], "properties": {"n": {"type": "number", "minimum": 1}}});
    let mut decoded: JsonSchemaWire = serde_json::from_str(&schema.to_string()).unwrap();
    assert_eq!(json!(decoded), schema);
    for key in ["type", "additionalProperties"] {
        decoded.extra.insert(key.into(), json!(1));
        assert!(serde_json::to_string(&decoded).unwrap_err().to_string().contains(key));
        decoded.extra.remove(key);
    }
    decoded.extra.extend([("additional_properties".into(), json!(1)), ("extra".into(), json!(1))]);
    assert_eq!(json!(decoded)["extra"], 1);
}

#[test]
fn the_envelope_takes_any_data() {
    #[derive(Serialize, Deserialize)]
    struct NoDefault(u8);
    let null = r#"{"status":"OK","data":null}"#;
    assert_eq!(
        again::<EgoxApiResponse<NoDefault>>(r#"{"status":"KO"}"#).as_deref(),
        Some(r#"{"status":"KO"}"#)
    );
    assert_eq!(again::<EgoxApiResponse<NoDefault>>(null), None);
    assert_eq!(again::<EgoxApiResponse<Option<u8>>>(null).as_deref(), Some(null));
    assert_eq!(again::<EgoxApiResponse<Value>>(null).as_deref(), Some(null));
}

#[test]
fn an_absent_patch_is_never_written_as_null() {
    assert!(serde_json::to_string(&Patch::<u8>::Absent).is_err());
}

#[test]
fn events_decode_from_any_source_with_the_tag_anywhere() {
    #[derive(Deserialize)]
    #[serde(tag = "kind")]
    enum Message {
        Relay { event: AskStreamEvent },
    }
    let chunks = r#""chunks":[{"documentTitle":"a\n","score":0.75}]"#;
    let expected = AskStreamEvent::from(AskStreamRagRetrievedEvent::new([RetrievedChunk::new(
        "a\n",
        Number::new(0.75).unwrap(),
    )]));
    for text in [
        format!(r#"{{"type":"rag.retrieved",{chunks}}}"#),
        format!(r#"{{"madeUp":1,{chunks},"\u0074ype":"rag.retrieved","madeUpToo":2}}"#),
    ] {
        let Message::Relay { event } =
            serde_json::from_str(&format!(r#"{{"kind":"Relay","event":{text}}}"#)).unwrap();
        let others = [
            serde_json::from_str(&text),
            serde_json::from_reader(text.as_bytes()),
            serde_json::from_value(json_of(&text)),
        ];
        assert!(
            others
                .into_iter()
                .map(Result::unwrap)
                .chain([event])
                .all(|event: AskStreamEvent| event == expected)
        );
    }
}

#[test]
fn the_fast_path_for_timestamps_agrees_with_the_general_one() {
    let (mut random, mut valid) = (fastrand::Rng::with_seed(4), 0);
    for _ in 0..20_000 {
        let mut text = *b"2024-02-29T23:59:50.000";
        for _ in 0..random.u8(1..4) {
            text[random.usize(..text.len())] =
                if random.u8(..8) > 0 { random.u8(b'0'..=b'9') } else { random.u8(..128) };
        }
        let [fast, general] = ["Z", "+00:00"]
            .map(|offset| format!("{}{offset}", text.escape_ascii()).parse::<Timestamp>());
        assert_eq!(fast, general, "{}", text.escape_ascii());
        valid += usize::from(fast.is_ok());
    }
    assert!((2000..18_000).contains(&valid), "{valid}");
}

#[test]
fn a_flattened_body_takes_its_own_keys() {
    #[derive(Serialize, Deserialize)]
    struct Forwarded {
        #[serde(flatten)]
        body: PersonalityProfileUpdateBody,
        #[serde(flatten)]
        rest: JsonObject,
    }
    let text = r#"{"traits":{"empathy":0.5},"agentName":null,"madeUp":1}"#;
    assert_eq!(
        serde_json::from_str::<Forwarded>(text).unwrap().rest,
        JsonObject::from_iter([("madeUp", 1)])
    );
    assert_eq!(again::<Forwarded>(text).as_deref(), Some(text));
}

#[test]
fn a_count_converts_compares_and_keys_a_map() {
    let three = Count::try_from("abc".len()).unwrap();
    assert!(three > 2 && three <= 3 && Dial::new(0.5).unwrap() < 0.6);
    assert_eq!((Count::try_from(3i64), i64::from(three)), (Ok(three), 3));
    assert_eq!(usize::try_from(three), Ok(3));
    assert!(Count::try_from(-1i64).is_err() && Count::try_from(i64::MAX).is_err());
    assert!(Count::try_from(usize::MAX).is_err() && CallLimit::try_from(51usize).is_err());

    let text = r#"{"3":true,"9007199254740991":false}"#;
    assert_eq!(again::<BTreeMap<Count, bool>>(text).as_deref(), Some(text));
    assert!(serde_json::from_value::<BTreeMap<Count, bool>>(json_of(text)).unwrap()[&three]);
    for key in ["-1", "0.5", "9007199254740992", "a", ""] {
        assert_eq!(again::<BTreeMap<Count, bool>>(&format!(r#"{{"{key}":true}}"#)), None, "{key}");
    }
}

#[test]
fn now_is_the_clock_to_the_millisecond() {
    let earliest = SystemTime::now() - Duration::from_millis(1);
    let now = Timestamp::now();
    assert!((earliest..=SystemTime::now()).contains(&now.try_into().unwrap()));
    assert_eq!(now.to_string().len(), "2026-03-02T09:00:00.000Z".len());
}

#[test]
fn a_patch_is_borrowed_and_mapped_with_its_presence() {
    let patches = [Patch::Absent, Patch::Null, Patch::Value("ab".to_owned())];
    let lengths = patches.each_ref().map(|patch| patch.as_ref().map(String::len));
    assert_eq!(lengths, [Patch::Absent, Patch::Null, Patch::Value(2)]);
}

#[test]
fn a_header_is_found_in_any_letter_case() {
    let mut headers = SecretMap::from_iter([("x-session", "a"), ("X-SESSION", "b"), ("x-b", "c")]);
    assert!(headers.contains_key("X-B") && !headers.contains_key("x"));
    assert_eq!(headers.get("X-Session"), Some(&"a".into()));
    let mut others = headers.clone();
    assert_eq!(others.remove("X-Session"), Some("a".into()));
    assert_eq!(json!(others), json!({"x-b": "c"}));
    headers.set("X-Session", "ours");
    assert_eq!(json!(headers), json!({"X-Session": "ours", "x-b": "c"}));
}

#[test]
fn a_duration_moves_a_timestamp_within_its_years() {
    let at = |text: &str| text.parse::<Timestamp>().unwrap();
    let (before, after) = (at("2024-02-28T23:59:59.5Z"), at("2024-03-01T00:00:00.000000001Z"));
    let duration = Duration::new(86_400, 500_000_001);
    assert_eq!((before + duration, after - duration), (after, before));
    for long in [Duration::MAX, Duration::from_secs(86_400 * 365 * 9000)] {
        assert_eq!((before.checked_add(long), before.checked_sub(long)), (None, None));
        assert_eq!(before + long, at("9999-12-31T23:59:59.999Z"));
        assert_eq!(before - long, at("0000-01-01T00:00:00Z"));
    }
}
