//! `validate`, run as users run it.

use std::process::Command;

use egoz_contracts::SearchResultKind;
use serde_json::Value;

use crate::support::{PROGRAM, finish, in_repo, parse, published, read};

pub fn validate(arguments: &str, input: impl AsRef<[u8]>) -> (i32, String) {
    finish(
        Command::new(PROGRAM).arg("validate").args(arguments.split(' ')),
        &in_repo(""),
        input.as_ref(),
    )
}

#[test]
fn a_document_reads_the_same_however_it_was_saved() {
    let text = "{\n  \"message\": 1\n}\n";
    let expected = (
        1,
        "<stdin>:2:14: message: expected a string, found a number\n<stdin>: 1 payload, 1 error\n"
            .to_owned(),
    );
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in
        [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), utf16]
    {
        assert_eq!(validate("AskRequestBody", saved), expected);
    }
    assert_eq!([r#"{"message":"a"}"#, ""].map(|text| validate("AskRequestBody", text).0), [0, 1]);
}

#[test]
fn lines_are_judged_one_by_one() {
    let (code, output) = validate("Intent --lines", "\"rag\"\r\n\r\n\"?\"\n\"tools\"");
    assert!(
        code == 1
            && output.starts_with("<stdin>:3:3: unknown enum value \"?\"; expected one of")
            && output.ends_with("3 payloads, 1 error\n"),
        "{output}"
    );
}

#[test]
fn an_empty_export_is_a_fault() {
    for empty in ["", "\n \r\n", "\u{feff}"] {
        let (code, output) = validate("MessageWire --lines", empty);
        assert!(code == 1 && output.contains("the input is empty"), "{output}");
    }
}

#[test]
fn the_contracts_rules_apply() {
    for (name, payload, fault) in [
        ("AskRequestBody", r#"{"message":""}"#, "message: must not be empty"),
        ("AskStreamRequestBody", r#"{"message":"a","threadId":"1"}"#, "threadId: must be a UUID"),
        (
            "EgoxApiResponse<AskRequestBody>",
            r#"{"status":"OK","data":{"message":""}}"#,
            "data.message: must not be empty",
        ),
    ] {
        let expected = format!("<stdin>:1: {fault}\n<stdin>: 1 payload, 1 error\n");
        assert_eq!(validate(name, payload), (1, expected));
    }
}

/// The vectors put an unknown word in each vocabulary field of each type, open or closed.
#[test]
fn every_unknown_word_is_named_and_no_valid_vector_has_anything_new() {
    let mut words = 0;
    for entry in published() {
        let groups = parse(&read(&format!("schemas/vectors/{}.json", entry.module())));
        let group = groups.as_array().unwrap().iter().find(|it| it["description"] == entry.name);
        let tests = group.unwrap()["tests"].as_array().unwrap();
        let lines = String::from_iter(tests.iter().map(|test| format!("{}\n", test["data"])));
        let output = validate(&format!("{} --lines", entry.name), lines).1;
        for (test, line) in tests.iter().zip(1..) {
            let place = format!("<stdin>:{line}:");
            let said = Vec::from_iter(output.lines().filter(|said| said.starts_with(&place)));
            let context = format!("{}: {test}: {said:?}", entry.name);
            if test["valid"] == true {
                let is_rule =
                    |said: &&str| said.contains(": must ") || said.contains(": is needed ");
                assert!(said.iter().all(is_rule), "{context}");
            } else if test["description"].as_str().unwrap().ends_with("an unknown word") {
                assert!(said[0].contains(r#"unknown enum value "unknown""#), "{context}");
                words += 1;
            } else {
                assert!(said.iter().any(|said| !said.contains(": notice: ")), "{context}");
            }
        }
    }
    assert!(words > 0);
}

#[test]
fn an_unknown_word_is_escaped_cut_short_and_named_once() {
    let row = |kind: &str| format!(r#"{{"type":"{kind}","id":"","title":"","tenantId":""}}"#);
    let long = format!(r"\u001b[2J\n##[{}", "x".repeat(5000));
    let rows = [row(r"\u0074ool"), row("madeUp"), row("madeUp"), row(&long)].join(",\n");
    let response = format!(r#"{{"data":{{"results":[{rows}]}},"status":"OK"}}"#);
    let (code, output) = validate("EgoxApiResponse<TenantSearchResponseData>", response);
    let lines = Vec::from_iter(output.lines());
    let known = Vec::from_iter(SearchResultKind::ALL.iter().map(|kind| kind.as_str()));
    assert_eq!(code, 1);
    assert_eq!(
        lines[0],
        format!(
            r#"<stdin>:2:16: data.results[1].type: unknown enum value "madeUp"; expected one of {known:?}"#
        )
    );
    assert!(
        lines[1].contains(r#"data.results[3].type: unknown enum value "\u{1b}[2J\n#"#),
        "{output}"
    );
    assert!(lines[1].len() < lines[0].len() + 100 && !output.contains("##["), "{output}");
}

#[test]
fn each_unknown_key_gets_one_notice_without_its_value() {
    let lines = "{}\n{\"agentname\":null}\n{\"agentname\":\"secret\"}\n";
    let expected = "<stdin>:2: notice: agentname: unknown key in PersonalityProfileUpdateBody, \
        2 times; the nearest known key is `agentName`\n<stdin>: 3 payloads, 0 errors\n";
    assert_eq!(validate("PersonalityProfileUpdateBody --lines", lines), (0, expected.into()));

    // It explains a missing field, and comes before or after the tag of a union.
    let (code, output) = validate("AskRequestBody", r#"{"mesage":"a"}"#);
    assert!(code == 1 && output.contains("the nearest known key is `message`"), "{output}");
    let event = r#"{"chunks":[{"documentTitle":"","score":1,"madeUp":1}],"type":"rag.retrieved","madeUp":1}"#;
    let output = validate("AskStreamEvent", event).1;
    assert!(
        output.contains(" chunks[0].madeUp: unknown") && output.contains(" madeUp: unknown"),
        "{output}"
    );

    let free_form = r#"{"message":"a","metadata":{"a":{"b":1}},"toolHeaders":{"c":"d"},
        "jsonSchema":{"type":"object","properties":{},"madeUp":"kept"}}"#;
    assert_eq!(validate("AskRequestBody", free_form).1, "<stdin>: 1 payload, 0 errors\n");
}

#[test]
fn only_so_many_unknown_keys_are_remembered() {
    let lines = String::from_iter(
        (0..1500).map(|n| format!("{}\n", Value::from_iter([(n.to_string(), 0)]))),
    );
    let output = validate("InitContextUser --lines", lines).1;
    assert_eq!(output.lines().count(), 1002);
    assert!(output.contains(":1001: notice: 1000: unknown keys past the first 1000, 500 times"));
}

#[test]
fn what_cannot_be_checked_exits_with_2() {
    let large = format!("\"{}\"", "a".repeat(1 << 20));
    for (arguments, cause) in [
        ("AskRequstBody", "did you mean `AskRequestBody`?"),
        ("Intent gone.json", "gone.json: "),
        ("Intent --max-size 1", "limit of 1 MiB"),
        ("Intent --lines --max-size 1", "limit of 1 MiB"),
        ("Intent --sse", "must be AskStreamEvent"),
    ] {
        let (code, output) = validate(arguments, &large);
        assert!(code == 2 && output.contains(cause), "{output}");
    }
}

#[test]
fn only_a_kept_value_has_a_depth_limit() {
    let nested = |key: &str| {
        format!(r#"{{"message":"a","{key}":{{"a":{}{}}}}}"#, "[".repeat(200), "]".repeat(200))
    };
    assert_eq!(["metadata", "madeUp"].map(|key| validate("AskRequestBody", nested(key)).0), [1, 0]);
}

/// About 10 MB of `item`, with commas between.
#[cfg(target_os = "linux")]
fn many(item: &str) -> String {
    vec![item; 10_000_000 / (item.len() + 1)].join(",")
}

#[cfg(target_os = "linux")]
#[track_caller]
fn assert_fits(mebibytes: usize, name: &str, text: String) {
    let script = format!(r#"ulimit -v {} && exec "$0" validate "$1""#, mebibytes << 10);
    let mut limited = Command::new("sh");
    let (code, output) =
        finish(limited.args(["-c", &script, PROGRAM, name]), &in_repo(""), text.as_bytes());
    assert!(code == 0 && output.ends_with("<stdin>: 1 payload, 0 errors\n"), "{output}");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn an_ordinary_ten_megabytes_fit_in_256_mebibytes() {
    let example = |name| crate::support::example(&format!("{name} --full"));
    let messages = many(&example("MessageWire").to_string());
    let thread = format!(r#"{{"thread":{},"messages":[{messages}]}}"#, example("ThreadWire"));
    assert_fits(256, "ThreadGetResponseData", thread);

    let tools = many(&example("ToolWire").to_string());
    let mut list = example("ToolListResponseData");
    list["tools"] = "all".into();
    assert_fits(
        256,
        "ToolListResponseData",
        list.to_string().replace("\"all\"", &format!("[{tools}]")),
    );
    assert_fits(256, "AskRequestBody", format!(r#"{{"message":"{}"}}"#, many("a word")));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn ten_megabytes_of_dense_json_fit_in_1536_mebibytes() {
    let objects = many(r#"{"a":0}"#);
    let zeros = many("0");
    let keys = many(r#""":0"#);
    for (name, text) in [
        ("AskRequestBody", format!(r#"{{"message":"a","metadata":{{"a":[{objects}]}}}}"#)),
        ("JsonSchemaWire", format!(r#"{{"type":"a","madeUp":[{zeros}]}}"#)),
        ("AskStreamEvent", format!(r#"{{"type":"delta","content":"a","madeUp":[{zeros}]}}"#)),
        ("AskStreamEvent", format!(r#"{{{keys},"content":"a","type":"delta"}}"#)),
        ("InitContextUser", format!(r#"{{"roles":[{}]}}"#, many(r#""a""#))),
    ] {
        assert_fits(1536, name, text);
    }
}

#[test]
fn a_response_is_checked_down_into_its_data() {
    let response = |text: &str| validate("EgoxApiResponse<InitContextUser>", text);
    assert_eq!(
        [r#"{"status":"KO"}"#, r#"{"status":"OK","data":{}}"#, r#"{"data":{}}"#]
            .map(|text| response(text).0),
        [0, 0, 1]
    );
    let (code, output) = response("{\"status\":\"OK\",\n\"data\":{\"name\":1}}");
    assert!(
        code == 1 && output.starts_with("<stdin>:2:16: data.name: expected a string"),
        "{output}"
    );
}

#[test]
fn strict_makes_an_error_of_an_unknown_key_or_event_and_of_missing_data() {
    let end = "data: {\"type\":\"error\",\"message\":\"m\"}\n\n";
    let unknown_event = format!("data: {{\"type\":\"new\"}}\n\n{end}");
    for (arguments, input, error) in [
        ("PersonalityProfileUpdateBody", r#"{"agent_name":null}"#, "agent_name: unknown key"),
        ("AskStreamEvent --sse", &unknown_event, "unknown event type"),
        ("EgoxApiResponse<AskResponseData>", r#"{"status":"OK"}"#, "data: expected this field"),
        ("EgoxApiResponse", r#"{"status":"OK"}"#, "data: expected this field"),
    ] {
        assert_eq!(validate(arguments, input).0, 0);
        let (code, output) = validate(&format!("{arguments} --strict"), input);
        assert!(code == 1 && output.starts_with(&format!("<stdin>:1: {error}")), "{output}");
    }
    for (arguments, input) in [
        ("EgoxApiResponse<AskResponseData>", r#"{"status":"KO"}"#),
        ("AskRequestBody", r#"{"message":"a","metadata":{"madeUp":1}}"#),
        ("AskStreamEvent --sse", end.trim_end()),
    ] {
        assert_eq!(validate(&format!("{arguments} --strict"), input).0, 0, "{input}");
    }
}
