//! Whole answers from streams.

use egoz_contracts::*;
use serde_json::{Value, json};

use super::{intent_event, smallest, valid_vectors};

const VECTORS: &str = include_str!("../../../schemas/vectors/stream.json");

fn done() -> String {
    smallest::<Value>(VECTORS, "AskStreamDoneEvent", json!({"title": "Hi"})).to_string()
}

/// Collects the frames with `push`, and checks that `push_frame` has the same result.
fn collect(frames: &[&str]) -> Result<AskResponseData, StreamError> {
    let (mut collector, mut frame_collector) =
        (StreamCollector::default(), StreamCollector::default());
    let mut text = String::new();
    for data in frames {
        let added = match StreamFrame::parse(data) {
            Ok(frame) => frame_collector.push_frame(&frame),
            Err(_) => frame_collector.push(data),
        };
        assert_eq!(collector.push(data), added);
        text += added;
    }
    assert_eq!((&*text, &collector), (collector.text(), &frame_collector));
    collector.finish()
}

const DELTA: &str = r#"{"type":"delta","content":"a"}"#;

#[test]
fn the_answer_is_the_deltas_with_the_fields_of_done() {
    let frames = [
        &intent_event::<Value>("rag").to_string(),
        DELTA,
        "",
        " \r\n",
        r#"{"type":"made.up","content":"no"}"#,
        r#"{"content": "\u00e9\n", "type": "delta"}"#,
        r#"{"type":"delta","content":"b\n","madeUp":"no"}"#,
        &done(),
        DELTA,
    ];
    let answer = collect(&frames).unwrap();
    assert_eq!((&*answer.answer, answer.title.as_deref()), ("aé\nb\n", Some("Hi")));
}

#[test]
fn every_field_of_done_reaches_the_answer() {
    for mut done in valid_vectors(VECTORS, "AskStreamDoneEvent") {
        let answer = collect(&[DELTA, &done.to_string()]).unwrap();
        done.as_object_mut().unwrap().remove("type");
        done["answer"] = Value::from("a");
        assert_eq!(json!(answer), done);
    }
}

#[test]
fn a_partial_answer_is_never_a_success() {
    assert_eq!(collect(&[]), Err(StreamError::Incomplete));
    assert_eq!(collect(&[DELTA]), Err(StreamError::Incomplete));

    let error = ApiError::from(collect(&[DELTA, ERROR, &done()]).unwrap_err());
    assert_eq!(error.to_string(), "the request failed: LIMIT: No");
    for malformed in [
        r#"{"type":"delta""#,
        r#"{"type":"delta"}"#,
        r#"{"type":"delta","content":[97]}"#,
        r#"{"type":"delta","content":"a","content":"b"}"#,
        "{\"type\":\"delta\",\"content\":\"\n\"}",
        r#"{"type":"done"}"#,
        &format!(r#"{{"type":"done",{}"#, &done()[1..]),
        r#"{"type":"error"}"#,
        r#"{"type":"intent","type":"delta","content":"a"}"#,
        r#"{"type":"intent"}{"type":"delta","content":"a"}"#,
        "[DONE]",
        "{}",
    ] {
        let result = collect(&[DELTA, malformed, &done()]);
        assert!(matches!(result, Err(StreamError::Malformed(_))), "{malformed}");
    }
}

const ERROR: &str = r#"{"type":"error","message":"No","code":"LIMIT"}"#;

#[test]
fn the_first_terminal_event_decides() {
    for later in [ERROR, DELTA, "[DONE]", "{}", r#"{"type":"done"}"#] {
        assert_eq!(collect(&[DELTA, &done(), later]).unwrap().answer, "a", "{later}");
        assert!(matches!(collect(&[ERROR, later]), Err(StreamError::Failed(_))), "{later}");
    }
}

#[test]
fn only_the_tag_of_an_unused_event_is_read() {
    for unused in [
        r#"{"type":"rag.retrieved","chunks":[{"documentTitle":"a","score":null}]}"#,
        r#"{"type":"rag.searching","query":"\ud83c"}"#,
        r#"{"durationMs":1e999,"type":"tool.result"}"#,
        r#"{"type":"tool.calling","args":{"\ud83c":1}}"#,
    ] {
        assert_eq!(collect(&[DELTA, unused, &done()]).unwrap().answer, "a", "{unused}");
    }
}

#[test]
fn an_unknown_key_of_done_does_not_reach_the_answer() {
    let newer = done().replacen('{', r#"{"answer":1,"madeUp":"\ud83c","#, 1);
    assert_eq!(collect(&[DELTA, &newer]), collect(&[DELTA, &done()]));
}

/// A delta whose content is these UTF-16 code units, each written as an escape.
fn write_delta(units: &[u16]) -> String {
    let content = String::from_iter(units.iter().map(|unit| format!("\\u{unit:04x}")));
    format!(r#"{{"type":"delta","content":"{content}"}}"#)
}

#[test]
fn deltas_join_as_javascript_strings_do() {
    let mut random = fastrand::Rng::with_seed(3);
    let pieces: [&[u16]; 6] =
        [&[0x61], &[0xD55C], &[0xD83C, 0xDF89], &[0xDBFF, 0xDC00], &[0xD83C], &[0xDF89]];
    for _ in 0..2000 {
        let units =
            Vec::from_iter((0..random.usize(..5)).flat_map(|_| pieces[random.usize(..6)]).copied());
        let (mut frames, mut rest) = (Vec::new(), &units[..]);
        while let Some(delta) = rest.split_off(..random.usize(..3).min(rest.len())) {
            frames.push(write_delta(delta));
            frames.extend(random.bool().then(|| r#"{"type":"made.up"}"#.to_owned()));
            if rest.is_empty() {
                break;
            }
        }
        frames.push(done());
        let result = collect(&Vec::from_iter(frames.iter().map(String::as_str)));
        assert_eq!(
            result.ok().map(|answer| answer.answer),
            String::from_utf16(&units).ok(),
            "{frames:?}"
        );
    }
    let error =
        collect(&[&write_delta(&[0xD83C]), DELTA, &write_delta(&[0xDF89]), &done()]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a frame did not parse: content: expected valid Unicode, found an unpaired surrogate"
    );
}
