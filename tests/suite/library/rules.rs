//! The contract's own rules, and the conveniences around the types.

use egoz_contracts::*;
use serde_json::{Value, json};

use super::{json_of, quoted, smallest, valid_vectors};

fn decode<T: serde::de::DeserializeOwned>(mut base: Value, more: Value) -> T {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    serde_json::from_value(base).unwrap()
}

#[test]
fn ask_bodies_name_the_field_that_breaks_a_rule() {
    let schema = json!({"type": "object", "properties": {}});
    for (fields, fault) in [
        (
            json!({"threadId": "123E4567-e89b-42d3-a456-426614174000", "toolHeaders": {"x-egoz": "a"}}),
            None,
        ),
        (json!({"responseFormat": "json_object", "jsonSchema": schema}), None),
        (json!({"message": ""}), Some("message")),
        (json!({"threadId": "123e4567e89b42d3a456426614174000"}), Some("threadId")),
        (json!({"threadId": "123e4567-e89b-42d3-a456-42661417400g"}), Some("threadId")),
        (json!({"responseFormat": "json_object"}), Some("jsonSchema")),
        (json!({"toolHeaders": {"X-EgoX-A": "a"}}), Some("toolHeaders")),
        (json!({"toolHeaders": {"x-egoz-a": "a"}}), Some("toolHeaders")),
        (json!({"toolHeaders": {"X-MCP-a": "a"}}), Some("toolHeaders")),
    ] {
        let base = json!({"message": "hi"});
        let checks = [
            decode::<AskRequestBody>(base.clone(), fields.clone()).check(),
            decode::<AskStreamRequestBody>(base, fields.clone()).check(),
        ];
        assert_eq!(
            checks.map(|check| check.err().map(|error| error.field)),
            [fault; 2],
            "{fields}"
        );
    }
    let minimal = |debug| {
        AskStreamRequestBody {
            stream: Some(StreamMode::Minimal),
            debug,
            ..AskStreamRequestBody::new("hi")
        }
        .check()
    };
    assert_eq!((minimal(Some(false)), minimal(Some(true)).unwrap_err().field), (Ok(()), "debug"));
}

#[test]
fn a_question_becomes_a_streamed_one_whole() {
    for payload in
        valid_vectors(include_str!("../../../schemas/vectors/ask.json"), "AskRequestBody")
    {
        let body: AskRequestBody = serde_json::from_value(payload.clone()).unwrap();
        assert_eq!(json!(AskStreamRequestBody::from(body)), payload);
    }
}

#[test]
fn a_graphql_tool_needs_its_query() {
    let mut body = ToolCreateBody::new("a", "b", "c", JsonSchemaWire::new("object"));
    assert_eq!(body.check(), Ok(()));
    body.tool_type = Some(ToolType::GraphQl);
    assert_eq!(body.check().unwrap_err().field, "gqlQuery");
    body.gql_query = Some("{ a }".into());
    assert_eq!(body.check(), Ok(()));
}

#[test]
fn merging_changes_just_the_named_dial() {
    let file = include_str!("../../../schemas/vectors/personality.json");
    let smallest = valid_vectors(file, "PersonalityTraitsWire").remove(0);
    let dials = smallest.as_object().unwrap().iter().filter(|(_, value)| value.is_number());
    let names = Vec::from_iter(dials.map(|(name, _)| name.as_str()));
    let base = json!(decode::<PersonalityTraitsWire>(
        smallest.clone(),
        names.iter().copied().zip(1..).collect()
    ));
    assert!(!names.is_empty());
    for name in names {
        let merged = decode::<PersonalityTraitsWire>(base.clone(), json!({}))
            .merged(&decode(json!({}), json!({name: 99})));
        assert_eq!(merged, decode(base.clone(), json!({name: 99})));
    }
}

#[test]
fn a_draft_has_two_clocks() {
    let at = |hour| format!("2026-03-01T{hour:02}:00:00Z").parse::<Timestamp>().unwrap();
    let draft = |status: ThreadStatus| -> StartDraftResponseData {
        let file = include_str!("../../../schemas/vectors/draft-conv.json");
        let fields = json!({"status": status, "expiresAt": at(20), "contextExpiresAt": at(10)});
        smallest(file, "StartDraftResponseData", fields)
    };
    let clocks = |status, hour| {
        (draft(status).can_resume(at(hour)), draft(status).is_ui_context_fresh(at(hour)))
    };
    assert_eq!(
        [9, 10, 20].map(|hour| clocks(ThreadStatus::Draft, hour)),
        [(true, true), (true, false), (false, false)]
    );
    assert_eq!(
        [clocks(ThreadStatus::Active, 21), clocks(ThreadStatus::Expired, 9)],
        [(true, false), (false, false)]
    );
}

#[test]
fn admin_grants_everything_and_some_industries_are_regulated() {
    assert!(ApiKeyScope::ALL.iter().all(|scope| ApiKeyScope::Admin.grants(*scope)));
    let granted: Vec<_> =
        ApiKeyScope::ALL.iter().filter(|scope| ApiKeyScope::RagWrite.grants(**scope)).collect();
    assert_eq!(granted, [&ApiKeyScope::RagWrite]);
    use TenantIndustry::*;
    assert!([Healthcare, Finance, Insurance, Government, Legal].iter().all(|it| it.is_regulated()));
    assert!(![Saas, Ecommerce, Education, Other].iter().any(|it| it.is_regulated()));
}

#[test]
fn a_word_is_the_same_in_every_form() {
    for scope in ApiKeyScope::ALL {
        assert_eq!((json!(scope), scope.to_string().parse()), (json!(scope.as_str()), Ok(*scope)));
    }
    assert_eq!(
        "Dark".parse::<InitContextTheme>().unwrap_err().to_string(),
        format!("expected one of {}", quoted(InitContextTheme::ALL))
    );
}

#[test]
fn the_envelope_becomes_a_result() {
    assert_eq!(EgoxApiResponse::ok(1).into_result(), Ok(1));
    let refused =
        EgoxApiResponse { data: Some(1), ..EgoxApiResponse::ko("DraftExpired", "Too late") };
    assert_eq!(
        refused.into_result().unwrap_err().to_string(),
        "the request failed: DraftExpired: Too late"
    );
    assert_eq!(
        EgoxApiResponse::<u8>::new(ResponseStatus::Ok).into_result().unwrap_err().status,
        ResponseStatus::Ok
    );
}

#[test]
fn headers_from_rust_are_redacted_and_a_peers_are_kept() {
    let sensitive = [
        "Authorization",
        "X-Egox-Signature",
        "x-egoz-signature",
        "X-EGOX-TIMESTAMP",
        "X-Egoz-Timestamp",
        "Cookie",
        "Set-Cookie",
        "x-api-KEY",
        "a-token",
        "secret",
        "X-Customer",
    ];
    let headers = || {
        sensitive
            .into_iter()
            .map(|name| (name, "hunter2"))
            .chain([("Accept", "text/csv")])
            .collect::<DebugHeaders>()
    };
    let file = include_str!("../../../schemas/vectors/stream.json");
    let forwarded = json!({"forwardedHeaderSources": {"x-customer": "body"}});
    let mut event: AskStreamToolDebugEvent = smallest(file, "AskStreamToolDebugEvent", forwarded);
    event.request.headers = headers();
    event.response.headers = headers();
    let event = AskStreamEvent::from(event);
    let text = serde_json::to_string(&event).unwrap();
    assert!(!format!("{text}{event:?}").contains("hunter2"), "{text}");
    assert_eq!(
        (text.matches("***").count(), text.matches("text/csv").count()),
        (2 * sensitive.len(), 2)
    );

    let sent = text.replace("***", "hunter2");
    assert_eq!(json!(from_json::<AskStreamEvent>(&sent).unwrap()), json_of(&sent));
}
