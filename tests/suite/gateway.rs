//! `examples/gateway.rs`, between an HTTP client and a mock upstream server on loopback.

#[allow(dead_code, reason = "the tests do not call its `main`")]
#[path = "../../examples/gateway.rs"]
mod example;

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use egoz_contracts::Endpoint;
use egoz_contracts::endpoints::{AskStream, StartDraft};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::support::{self, parse};

const PATHS: [&str; 2] = [AskStream::PATH, StartDraft::PATH];
const DELTA: &str = r#"{"type":"delta","content":"a"}"#;
const EVENT_STREAM: [(&str, &str); 1] = [("content-type", "text/event-stream; charset=utf-8")];
const JSON: [(&str, &str); 1] = [("content-type", "application/json")];
/// For tests in which upstream stalls.
const SHORT_TIMEOUT: Duration = Duration::from_secs(1);
const LONG_TIMEOUT: Duration = Duration::from_secs(30);

/// Returns a `done` event with eight tokens, which lacks required fields.
fn build_done_event() -> String {
    let mut usage = support::example("TokenUsage");
    usage["totalTokens"] = json!(8);
    json!({"type": "done", "title": null, "usage": usage}).to_string()
}

/// The gateway's response to one request.
struct Outcome {
    status: StatusCode,
    headers: HeaderMap,
    body: String,
    tokens_used: u64,
}

impl Outcome {
    /// Returns the value of each SSE field that has this name.
    fn get_fields(&self, name: &str) -> Vec<&str> {
        let prefix = format!("{name}: ");
        self.body.lines().filter_map(|line| line.strip_prefix(&prefix)).collect()
    }
}

/// The request that the upstream server received.
#[derive(Default)]
struct UpstreamRequest {
    headers: HeaderMap,
    body: Value,
}

async fn bind_listener() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    (listener, url)
}

async fn start_server(routes: Router) -> String {
    let (listener, url) = bind_listener().await;
    tokio::spawn(axum::serve(listener, routes).into_future());
    url
}

/// Starts a server that records a request to `path` and returns `response`.
async fn start_upstream(
    path: &str,
    response: impl IntoResponse,
) -> (String, Arc<Mutex<UpstreamRequest>>) {
    let request = Arc::new(Mutex::new(UpstreamRequest::default()));
    let response: Arc<Mutex<Response>> = Arc::new(Mutex::new(response.into_response()));
    let recorded = request.clone();
    let handler = async move |headers: HeaderMap, Json(body): Json<Value>| {
        *recorded.lock().unwrap() = UpstreamRequest { headers, body };
        std::mem::take(&mut *response.lock().unwrap())
    };
    (start_server(Router::new().route(path, axum::routing::post(handler))).await, request)
}

/// Posts `body` to a new gateway in front of `upstream_url`.
async fn call_gateway(upstream_url: String, timeout: Duration, path: &str, body: Value) -> Outcome {
    let gateway = Arc::new(example::Gateway {
        http: example::configure_client(timeout).no_proxy().build().unwrap(),
        upstream_url,
        api_key: "key".into(),
        tokens_used: AtomicU64::new(0),
    });
    let url = start_server(example::build_router(gateway.clone())).await;
    let browser = reqwest::Client::builder().no_proxy().timeout(LONG_TIMEOUT).build().unwrap();
    let request = browser.post(format!("{url}{path}")).bearer_auth("forged").json(&body);
    let request = request.header("x-tenant-id", "forged").header("last-event-id", "41");
    let response = request.send().await.unwrap();
    let (status, headers) = (response.status(), response.headers().clone());
    let body = response.text().await.unwrap();
    Outcome { status, headers, body, tokens_used: gateway.tokens_used.load(Ordering::Relaxed) }
}

/// Returns what the gateway makes of upstream's `response`.
async fn relay_response(path: &str, timeout: Duration, response: impl IntoResponse) -> Outcome {
    let (upstream_url, _) = start_upstream(path, response).await;
    call_gateway(upstream_url, timeout, path, json!({"message": "Hi"})).await
}

async fn relay_stream(text: String) -> Outcome {
    relay_response(AskStream::PATH, LONG_TIMEOUT, (EVENT_STREAM, text)).await
}

async fn relay_events(events: &[&str]) -> Outcome {
    relay_stream(events.iter().map(|data| format!("data: {data}\n\n")).collect()).await
}

/// Returns what the gateway makes of the browser's `body`.
async fn relay_request(path: &str, body: Value) -> UpstreamRequest {
    let (upstream_url, request) = start_upstream(path, "").await;
    call_gateway(upstream_url, LONG_TIMEOUT, path, body).await;
    std::mem::take(&mut *request.lock().unwrap())
}

/// Returns a body that sends `prefix` and never ends.
fn build_stalled_body(prefix: String) -> Body {
    Body::from_stream(stream::iter([Ok::<_, Infallible>(prefix)]).chain(stream::pending()))
}

#[track_caller]
fn assert_error(outcome: &Outcome, status: StatusCode, code: &str) {
    assert_eq!(outcome.status, status, "{}", outcome.body);
    let envelope = parse(&outcome.body);
    assert_eq!((&envelope["status"], &envelope["code"]), (&json!("KO"), &json!(code)));
}

#[tokio::test]
async fn the_browser_cannot_set_its_identity_in_a_draft() {
    let user = json!({"roles": ["admin"], "Roles": ["admin"], "madeUp": 1});
    let context = json!({"user": user, "tenant": {"features": {"refunds": true}}, "notes": "n"});
    let body = json!({"externalUserId": "admin", "initContext": context});
    let context = json!({"user": {"roles": ["customer"], "madeUp": 1}, "notes": "n"});
    assert_eq!(
        relay_request(StartDraft::PATH, body).await.body,
        json!({"externalUserId": "user-1", "initContext": context}),
    );
}

#[tokio::test]
async fn the_browser_cannot_set_what_tools_receive() {
    let headers = json!({"x-session": "forged", "Authorization": "forged", "Cookie": "forged"});
    let body = json!({
        "message": "Hi", "debug": true, "DEBUG": true, "externalUserId": "admin",
        "externalUserID": "admin", "toolHeaders": headers, "ToolHeaders": headers,
        "metadata": {"userId": "admin"}, "madeUp": 1,
    });
    let request = relay_request(AskStream::PATH, body).await;
    assert_eq!(
        request.body,
        json!({
            "message": "Hi", "externalUserId": "user-1", "toolHeaders": {"X-Session": "verified"},
            "madeUp": 1,
        }),
    );
    assert_eq!(request.headers["authorization"], "Bearer key");
    assert!(!request.headers.contains_key("x-tenant-id"));
}

#[tokio::test]
async fn all_events_except_debug_events_are_forwarded_unchanged() {
    let public = [
        r#"{"type":"made.up","n":1.50}"#,
        r#"{"type":"delta","content":"\ud83d"}"#,
        r#"{"content":"\ude00","type":"delta"}"#,
        &build_done_event(),
    ];
    let large = json!({"type": "llm.debug", "prompt": "secret".repeat(200_000)}).to_string();
    let private =
        [r#"{"type":"made.up.debug"}"#, r#"{"a":"secret","type":"tool.debug"}"#, &large, ""];
    let outcome = relay_events(&[&private[..], &public[..]].concat()).await;
    assert_eq!((outcome.get_fields("data"), outcome.tokens_used), (public.to_vec(), 8));
}

#[tokio::test]
async fn a_malformed_event_or_a_truncated_stream_ends_with_an_error() {
    let too_large = json!({"type": "delta", "content": "a".repeat(17 << 20)}).to_string();
    let done = build_done_event();
    for events in [
        &[DELTA][..],
        &[DELTA, r#"{"type":"delta","content":"secret"#, &done],
        &[DELTA, r#"{"type":"delta","type":"llm.debug","a":"secret"}"#, &done],
        &[DELTA, &too_large, &done],
    ] {
        let outcome = relay_events(events).await;
        let [first, last] = outcome.get_fields("data")[..] else { panic!("{}", outcome.body) };
        assert_eq!((first, &parse(last)["type"]), (DELTA, &json!("error")));
        assert!(!outcome.body.contains("secret"));
    }
}

#[tokio::test]
async fn a_heartbeat_is_forwarded() {
    let outcome = relay_stream(": ping\n\n".into()).await;
    assert!(outcome.body.starts_with(':'), "{}", outcome.body);
}

#[tokio::test]
async fn the_fields_event_id_and_retry_are_forwarded() {
    let frames = [
        "retry: 1500\n\n".to_owned(),
        format!("event: chunk\nid: 1\ndata: {DELTA}\n\n"),
        format!("data: {DELTA}\n\n"),
        "id: 2\nretry: 0\ndata: {\"type\":\"llm.debug\"}\n\n".to_owned(),
        format!("id\ndata: {DELTA}\n\n"),
        "id: 3\n\n".to_owned(),
        format!("data: {}\n\n", build_done_event()),
    ];
    let outcome = relay_stream(frames.concat()).await;
    assert_eq!(outcome.get_fields("event"), ["chunk"]);
    assert_eq!(outcome.get_fields("id"), ["1", "2", "", "3"]);
    assert_eq!(outcome.get_fields("retry"), ["1500", "0"]);
    assert!(outcome.body.contains(&format!("data: {DELTA}\nid: 1\n\n")), "{}", outcome.body);

    let request = relay_request(AskStream::PATH, json!({"message": "Hi"})).await;
    assert_eq!(request.headers["last-event-id"], "41");
}

#[tokio::test]
async fn an_http_error_keeps_its_status_body_and_retry_after() {
    for path in PATHS {
        let response = (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "7")], "Slow down");
        let outcome = relay_response(path, LONG_TIMEOUT, response).await;
        assert_eq!((outcome.status, &*outcome.body), (StatusCode::TOO_MANY_REQUESTS, "Slow down"));
        assert_eq!(outcome.headers["retry-after"], "7");
    }
}

#[tokio::test]
async fn an_envelope_is_forwarded_unchanged() {
    let ko = r#"{"status":"KO","code":"DRAFT_EXPIRED","message":null,"madeUp":1}"#;
    for (path, status, envelope) in [
        (AskStream::PATH, StatusCode::OK, ko),
        (AskStream::PATH, StatusCode::CREATED, ko),
        (StartDraft::PATH, StatusCode::OK, ko),
        (StartDraft::PATH, StatusCode::CREATED, r#"{"status":"OK","madeUp":1}"#),
    ] {
        let outcome = relay_response(path, LONG_TIMEOUT, (status, JSON, envelope)).await;
        assert_eq!((outcome.status, &*outcome.body), (status, envelope));
        assert_eq!(outcome.headers["content-type"], "application/json");
    }
}

#[tokio::test]
async fn a_success_that_is_neither_a_stream_nor_an_error_envelope_is_a_bad_gateway() {
    for body in ["", "<html>", r#"{"status":"OK"}"#, "data: {\"type\":\"llm.debug\"}\n\n"] {
        let outcome = relay_response(AskStream::PATH, LONG_TIMEOUT, body).await;
        assert_error(&outcome, StatusCode::BAD_GATEWAY, "BAD_GATEWAY");
    }
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let (target_url, request) = start_upstream("/target", "").await;
    let location = [("location", format!("{target_url}/target"))];
    let response = (StatusCode::TEMPORARY_REDIRECT, location);
    let outcome = relay_response(AskStream::PATH, LONG_TIMEOUT, response).await;
    assert_eq!(outcome.status, StatusCode::TEMPORARY_REDIRECT);
    assert_eq!(request.lock().unwrap().body, Value::Null);
}

#[tokio::test]
async fn a_stall_before_the_response_is_complete_is_a_gateway_timeout() {
    for path in PATHS {
        // The listener never accepts the connection, so no headers arrive.
        let (_listener, url) = bind_listener().await;
        let outcome = call_gateway(url, SHORT_TIMEOUT, path, json!({"message": "Hi"})).await;
        assert_error(&outcome, StatusCode::GATEWAY_TIMEOUT, "GATEWAY_TIMEOUT");

        let response = (JSON, build_stalled_body("{".into()));
        let outcome = relay_response(path, SHORT_TIMEOUT, response).await;
        assert_error(&outcome, StatusCode::GATEWAY_TIMEOUT, "GATEWAY_TIMEOUT");
    }
}

#[tokio::test]
async fn a_stalled_stream_ends_with_a_timeout_error() {
    let response = (EVENT_STREAM, build_stalled_body(format!("data: {DELTA}\n\n")));
    let outcome = relay_response(AskStream::PATH, SHORT_TIMEOUT, response).await;
    let [first, last] = outcome.get_fields("data")[..] else { panic!("{}", outcome.body) };
    assert_eq!((first, &parse(last)["code"]), (DELTA, &json!("GATEWAY_TIMEOUT")));
}
