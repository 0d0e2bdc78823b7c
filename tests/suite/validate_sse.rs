//! `validate --sse` on captures as curl, proxies and editors leave them.

use crate::support::example;
use crate::validate::validate;

const DELTA: &str = r#"data: {"type":"delta","content":"a"}"#;
const BAD_DELTA: &str = r#"data: {"type":"delta"}"#;
const END: &str = r#"data: {"type":"error","message":"m"}"#;
const METER_HEADING: &str = "\
  % Total    % Received % Xferd  Average Speed   Time    Time     Time  Current
                                 Dload  Upload   Total   Spent    Left  Speed";
const METER: &str =
    "\r100    38    0    38    0     0    188      0 --:--:--  0:00:01 --:--:--   188";

fn sse(capture: impl AsRef<[u8]>) -> (i32, String) {
    validate("AskStreamEvent --sse", capture)
}

#[track_caller]
fn assert_fault(capture: impl AsRef<[u8]>, fault: &str) {
    let (code, output) = sse(capture);
    assert!(code == 1 && output.contains(&format!("<stdin>:{fault}")), "{output}");
}

#[test]
fn a_capture_may_hold_unknown_events_but_must_end() {
    let start = ": ping\r\n\r\ndata: {\"type\":\"new\"}\r\n\r\nevent: x\r\n\
        data: {\"type\":\"delta\",\r\ndata: \"content\":\"a\"}\r\n\r\n";
    let expected = "<stdin>:3: notice: unknown event type \"new\"\n<stdin>: 3 payloads, 0 errors\n";
    assert_eq!(sse(format!("{start}{END}\n\n")), (0, expected.into()));

    assert_fault("", "1: expected a terminal event");
    assert_fault(start, "8: expected a terminal event");
    assert_fault(format!("{start}{BAD_DELTA}\n\n"), "9: content: expected this field");
    assert_fault(format!("{start}{END}\n\n{END}\n\n"), "11: expected nothing after");
}

#[test]
fn every_kind_of_line_break_and_keep_alive_is_fine() {
    let capture =
        format!("data:\n\nid: 1\nretry: 5\n{DELTA}\n\ndata\n\n \n{END}\n\ndata: \n\ndata:");
    for line_break in ["\n", "\r\n", "\r"] {
        let verdict = sse(capture.replace('\n', line_break));
        assert_eq!(verdict, (0, "<stdin>: 2 payloads, 0 errors\n".into()), "{line_break:?}");
    }
}

#[test]
fn a_last_event_without_its_blank_line_gets_a_notice() {
    for ending in ["", "\n", "\r\n", "\n: ping\n"] {
        let (code, output) = sse(format!("{DELTA}\n\n{END}{ending}"));
        assert!(code == 0 && output.starts_with("<stdin>:3: notice: no blank line"), "{output}");
    }
}

#[test]
fn a_line_that_is_not_sse_is_a_fault_wherever_it_is() {
    for line in [
        "<html><body>502 Bad Gateway</body></html>",
        "curl: (18) transfer closed with outstanding read data remaining",
        r#"{"type":"delta"}"#,
        r#"Data: {"type":"delta"}"#,
        r#" data: {"type":"delta"}"#,
        r#"data {"type":"delta"}"#,
        "2c",
    ] {
        let headers = "HTTP/2 200\r\nserver: x\r\n\r\n";
        assert_fault(format!("{line}\n\n{END}\n\n"), "1: this line is not SSE");
        assert_fault(format!("{headers}{line}\n\n{END}\n\n"), "4: this line is not SSE");
        assert_fault(format!("{DELTA}\n{line}\n\n{END}\n\n"), "2: this line is not SSE");
        assert_fault(format!("{END}\n\n{line}"), "3: this line is not SSE");
    }
    assert_fault(format!("{END}\n\nHTTP/1.1 502 Bad Gateway\n"), "3: this line is not SSE");
    assert_fault(format!("{DELTA}\n \n{END}\n\n"), "2: this line is not SSE");
    assert_fault([b": \xff\n", END.as_bytes()].concat(), "1: expected UTF-8");
}

#[test]
fn the_headers_of_a_response_hide_no_event() {
    let headers = "HTTP/1.1 307 Temporary Redirect\r\nLocation: /\r\n\r\n\
        HTTP/2 200 \r\nWarning: 199\r\ncontent-type: text/event-stream\r\n\r\n";
    let capture = |event| format!("{headers}{event}\n\n{END}\n\n");
    assert_eq!(sse(capture(DELTA)), (0, "<stdin>: 2 payloads, 0 errors\n".into()));
    assert_fault(capture(BAD_DELTA), "8: content: expected this field");
}

#[test]
fn curls_own_output_gets_one_message() {
    let verbose = "*   Trying 127.0.0.1:80...\n> GET / HTTP/1.1\r\n> Accept: */*\r\n> \r\n\
        } [9 bytes data]\n< HTTP/1.1 200 OK\r\n< Server: x\r\n< \r\n{ [44 bytes data]\n";
    for start in [
        verbose.to_owned(),
        format!("Note: Unnecessary use of -X or --request, POST is already inferred.\n{verbose}"),
        format!("  {METER_HEADING}\n{METER}"),
        METER.to_owned(),
        format!("\r{:72} 25.7%", "####"),
        format!("{:78}\r", "#=#=#"),
        format!("{DELTA}\n\n{{ [5 bytes data]\n"),
    ] {
        let (code, output) =
            sse(format!("{start}{DELTA}\n\n{END}\n\n* Connection #0 left intact\n"));
        assert!(code == 2 && output.ends_with("`curl -sSN`\n"), "{start}: {output}");
        assert_eq!(output.lines().count(), 1, "{output}");
    }
    assert_fault(format!("{}\n{END}\n\n", "-".repeat(72)), "1: this line is not SSE");
}

#[test]
fn an_event_says_what_is_new_in_it() {
    let mut intent = example("AskStreamIntentEvent");
    intent["intent"] = "made_up".into();
    intent.sort_all_objects();
    assert_fault(
        format!("{DELTA}\n\ndata: {intent}\n\n{END}\n\n"),
        r#"3: intent: unknown enum value "made_up""#,
    );

    let delta = r#"data: {"type":"delta","content":"a","madeUpKey":0}"#;
    let (code, output) = sse(format!("{DELTA}\n\n{delta}\n\n{delta}\n\n{END}\n\n"));
    let notice = "<stdin>:3: notice: madeUpKey: unknown key in AskStreamDeltaEvent, 2 times";
    assert!(code == 0 && output.starts_with(notice), "{output}");
}

#[test]
fn an_event_of_many_lines_has_the_size_limit() {
    let capture = format!("data: {}\n", "a".repeat(1000)).repeat(1100);
    let (code, output) = validate("AskStreamEvent --sse --max-size 1", capture);
    assert!(code == 2 && output.contains("on line 1 is larger than the limit"), "{output}");
}
