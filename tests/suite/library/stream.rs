//! Frames of a stream.

use egoz_contracts::*;
use fastrand::Rng;
use serde::Deserialize;
use serde_json::json;

use super::{events, json_of};

#[test]
fn an_unknown_event_is_kept_and_a_malformed_one_refused() {
    let raw = r#"{ "n": 1.50, "type": "made.up" }"#;
    assert_eq!(
        StreamFrame::parse(raw),
        Ok(StreamFrame::Unknown(UnknownEvent { tag: "made.up".into(), raw: raw.into() }))
    );
    for (data, path) in [
        (r#"{"type":"delta","content":1}"#, "content"),
        (r#"{"type":3}"#, "type"),
        (r#"{"type":"made.up","type":"llm.debug"}"#, "type"),
        ("{}", "type"),
        (r#"["made.up"]"#, ""),
        (r#"{"type":"made.up""#, ""),
        ("[DONE]", ""),
    ] {
        assert_eq!(StreamFrame::parse(data).unwrap_err().path(), path, "{data}");
    }
}

#[test]
fn events_say_what_kind_they_are() {
    let events = events();
    for tag in AskStreamEvent::TAGS {
        let event = events.iter().find(|event| event.tag() == *tag).unwrap();
        let frame = StreamFrame::from(event.clone());
        assert_eq!(frame.tag(), json!(event)["type"]);
        assert_eq!(frame.is_debug_only(), tag.ends_with(".debug"), "{tag}");
        assert_eq!(event.is_debug_only(), frame.is_debug_only());
        let data = json!(event).to_string();
        let alone = EventTag::parse(&data).unwrap();
        assert_eq!(
            (alone.as_str(), alone.is_debug_only(), alone.is_terminal()),
            (*tag, frame.is_debug_only(), frame.is_terminal())
        );
        assert!(event.is_in_minimal_stream() || !event.is_terminal(), "{tag}");
    }

    // A later release may add to either kind, so this is no list of all events.
    let event = |tag| events.iter().find(|event| event.tag() == tag).unwrap();
    let kind = |tag| (event(tag).is_terminal(), event(tag).is_in_minimal_stream());
    assert_eq!(["done", "error"].map(kind), [(true, true); 2]);
    assert_eq!(["intent", "delta"].map(kind), [(false, true); 2]);
    assert_eq!(["rag.retrieved", "tool.result", "llm.debug"].map(kind), [(false, false); 3]);
}

#[test]
fn an_unknown_event_says_what_kind_it_is() {
    for (written, tag, is_debug) in [
        ("made.up.debug", "made.up.debug", true),
        (r"a\u002edebug", "a.debug", true),
        ("made.up", "made.up", false),
        ("undebug", "undebug", false),
    ] {
        let frame = StreamFrame::parse(&format!(r#"{{"type":"{written}"}}"#)).unwrap();
        assert_eq!(
            (frame.tag(), frame.is_debug_only(), frame.is_terminal()),
            (tag, is_debug, false)
        );
    }
}

#[test]
fn every_frame_is_written_on_one_line_as_serde_json_writes_it() {
    let mut random = Rng::with_seed(6);
    let deltas = (0..5000).map(|_| AskStreamDeltaEvent::new(pieces(&mut random)).into());
    for event in events().into_iter().chain(deltas) {
        let expected = format!("data: {}", serde_json::to_string(&event).unwrap());
        let mut out = b"data: ".to_vec();
        StreamFrame::Event(event).write_json(&mut out);
        assert_eq!(String::from_utf8(out).unwrap(), expected);
        assert!(!expected.contains(['\n', '\r']));
    }

    let raw = "\n{\"type\":\r\n\"new\",\r\"text\":\"a\\nb\",\n\n\"n\":1.50}\n";
    let mut out = Vec::new();
    StreamFrame::parse(raw).unwrap().write_json(&mut out);
    let line = String::from_utf8(out).unwrap();
    assert!(!line.contains(['\n', '\r']) && json_of(&line) == json_of(raw), "{line}");
}

#[test]
fn any_byte_at_any_place_of_a_delta_is_written_and_read_back() {
    for byte in 0..128 {
        for at in 0..40 {
            let mut content = "a".repeat(40);
            content.insert(at, char::from(byte));
            let event = AskStreamEvent::from(AskStreamDeltaEvent::new(content));
            let expected = serde_json::to_string(&event).unwrap();
            let frame = StreamFrame::Event(event);
            let mut out = Vec::new();
            frame.write_json(&mut out);
            assert_eq!(String::from_utf8(out).unwrap(), expected);
            assert_eq!(StreamFrame::parse(&expected), Ok(frame));
        }
    }
}

/// Text for the inside of a JSON string, which it may well break.
fn pieces(random: &mut Rng) -> String {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "a", " ", "é", "😀", "\"", "\\", "\\\"", "\\n", "\n", "\u{1f}", "\u{7f}", "\\u0041", "\\ud83d",
        "\\ude00", "\\t", "\\\\", "\\é",
        "}", "\",\"x\":\"", "\",\"content\":\"", "\",\"type\":\"", "twenty letters of text",
    ];
    (0..random.usize(..4)).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
}

/// An event with a `content`, in any order and spacing, and now and then a byte short.
fn frame_text(random: &mut Rng, tag: &str) -> String {
    let space = if random.bool() { " " } else { "" };
    let mut members =
        [format!(r#""type":{space}"{tag}""#), format!(r#""content":{space}"{}""#, pieces(random))];
    random.shuffle(&mut members);
    let mut text = format!("{{{}}}", members.join(&format!(",{space}")));
    let at = random.usize(..text.len() * 5);
    if at < text.len() && text.is_char_boundary(at) {
        text.remove(at);
    }
    text
}

#[test]
fn the_fast_paths_for_deltas_agree_with_serde_json() {
    let mut random = Rng::with_seed(2);
    let mut valid = 0;
    for _ in 0..20_000 {
        let data = frame_text(&mut random, "delta");
        let parsed = match StreamFrame::parse(&data) {
            Ok(StreamFrame::Unknown(event)) if event.tag != "delta" => continue,
            parsed => parsed,
        };
        // The struct's own derive has no fast path and no dispatch.
        let plain = serde_json::from_str::<AskStreamDeltaEvent>(&data).ok();
        assert_eq!(
            parsed.clone().ok(),
            plain.map(|delta| StreamFrame::Event(delta.into())),
            "{data}"
        );
        let general = from_json::<AskStreamEvent>(&data).map(StreamFrame::Event);
        // A frame may have any `type`, so where that is the union's complaint, they part.
        if !general.as_ref().is_err_and(|error| error.message().starts_with("expected one of")) {
            assert_eq!(parsed, general, "{data}");
        }
        let mut collector = StreamCollector::default();
        let added = collector.push(&data).to_owned();
        match &parsed {
            Ok(StreamFrame::Event(AskStreamEvent::Delta(delta))) => {
                assert_eq!(added, delta.content)
            }
            // Only a high surrogate at the end can still be completed by the next delta.
            _ if !collector.is_finished() => {
                let low_surrogate = r#"{"type":"delta","content":"\ude00"}"#;
                assert_eq!(collector.push(low_surrogate).encode_utf16().count(), 2, "{data}");
            }
            _ => assert!(matches!(collector.finish(), Err(StreamError::Malformed(_))), "{data}"),
        }
        valid += usize::from(parsed.is_ok());
    }
    assert!((5000..15_000).contains(&valid), "{valid}");
}

#[test]
fn the_fast_path_for_a_tag_agrees_with_serde_json() {
    #[derive(Deserialize)]
    struct Plain {
        r#type: String,
    }
    let mut random = Rng::with_seed(11);
    for _ in 0..20_000 {
        let data = frame_text(&mut random, "delta");
        let expected = serde_json::from_str::<Plain>(&data).ok().map(|plain| plain.r#type);
        let tag = EventTag::parse(&data).ok();
        assert_eq!(tag.as_ref().map(EventTag::as_str), expected.as_deref(), "{data}");
    }
}

#[test]
fn the_path_for_unknown_events_agrees_with_serde_json() {
    #[derive(Deserialize)]
    struct Plain {
        r#type: String,
    }
    let mut random = Rng::with_seed(7);
    let mut valid = 0;
    for _ in 0..20_000 {
        let data = frame_text(&mut random, "made.up");
        match (StreamFrame::parse(&data), serde_json::from_str::<Plain>(&data)) {
            (Ok(frame), Ok(plain)) => {
                assert_eq!(
                    frame,
                    StreamFrame::Unknown(UnknownEvent { tag: plain.r#type, raw: data })
                );
                valid += 1;
            }
            (Err(error), Err(plain)) => {
                let position = Position { line: plain.line(), column: plain.column().max(1) };
                assert_eq!(error.position(), Some(position), "{data}: {error}, {plain}");
            }
            (ours, _) => panic!("{ours:?} from {data}"),
        }
    }
    assert!((5000..15_000).contains(&valid), "{valid}");
}

#[test]
fn a_tag_is_read_from_any_object_that_has_exactly_one() {
    for data in [r#"{"title":null,"a":"\ud83d","type":"done"}"#, r#" {"\u0074ype":"d\u006fne"} "#] {
        assert!(EventTag::parse(data).unwrap().is_terminal(), "{data}");
    }
    for data in ["", "{}", r#"["done"]"#, r#"{"type":1}"#, r#"{"type":"a","type":"a.debug"}"#] {
        assert!(EventTag::parse(data).is_err(), "{data}");
    }
}

#[test]
fn a_deltas_extra_keys_are_written_and_a_clash_becomes_an_error_event() {
    let written = |key: &str| {
        let mut delta = AskStreamDeltaEvent::new("a");
        delta.extra.insert(key.into(), 1.into());
        let mut out = b"[".to_vec();
        AskStreamEvent::from(delta).write_json(&mut out);
        json_of(&(String::from_utf8(out).unwrap() + "]"))[0].take()
    };
    assert_eq!(written("madeUp"), json!({"type": "delta", "content": "a", "madeUp": 1}));
    let message = "`content` is a field, so it cannot be an extra key";
    assert_eq!(written("content"), json!({"type": "error", "message": message}));
}
