//! A gateway on axum and reqwest, between a browser and an EgoZ server that may be newer than this
//! crate. It sets the user's identity and what tools receive, removes debug events and counts
//! tokens. It forwards everything else, including unknown keys and events.
//!
//! ```sh
//! EGOZ_URL=http://localhost:8080/egoz EGOZ_API_KEY=... cargo run --example gateway
//! ```
//!
//! For an `https` URL, enable one of reqwest's TLS features.

use std::convert::Infallible;
use std::error::Error;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router, routing::post};
use egoz_contracts::endpoints::{AskStream, StartDraft};
use egoz_contracts::{
    AskStreamDoneEvent, AskStreamErrorEvent, AskStreamRequestBody, EgoxApiResponse, Endpoint,
    ErrorCode, EventTag, Lossless, ResponseStatus, Secret, SecretMap, StartDraftRequestBody,
    Tagged, TokenUsage, from_json, from_json_bytes,
};
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use sse_core::{MessageEvent, SseDecoder, SseEvent};

// Take these from the verified login. Also check that the user owns the request's `threadId`,
// `externalThreadId` and `draftKey`.
const USER_ID: &str = "user-1";
const ROLE: &str = "customer";
const SESSION: &str = "verified";

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// Maximum wait for upstream's next bytes. It must exceed the slowest model or tool call.
const READ_TIMEOUT: Duration = Duration::from_secs(120);
/// Maximum size of an event, in bytes. A debug event contains a whole prompt.
const EVENT_LIMIT: NonZeroUsize = NonZeroUsize::new(16 << 20).unwrap();

pub struct Gateway {
    pub http: reqwest::Client,
    pub upstream_url: String,
    pub api_key: Secret,
    pub tokens_used: AtomicU64,
}

pub fn configure_client(read_timeout: Duration) -> reqwest::ClientBuilder {
    reqwest::Client::builder()
        .connect_timeout(CONNECT_TIMEOUT)
        .read_timeout(read_timeout)
        // A redirect could send the credentials in `toolHeaders` to another host.
        .redirect(reqwest::redirect::Policy::none())
}

pub fn build_router(gateway: Arc<Gateway>) -> Router {
    Router::new()
        .route(StartDraft::PATH, post(start_draft))
        .route(AskStream::PATH, post(stream_answer))
        .with_state(gateway)
}

async fn start_draft(
    State(gateway): State<Arc<Gateway>>,
    Json(mut body): Json<Lossless<StartDraftRequestBody>>,
) -> Result<Response, GatewayError> {
    body.external_user_id = Some(USER_ID.into());
    let context = body.init_context.get_or_insert_default();
    context.user.get_or_insert_default().roles = Some(vec![ROLE.into()]);
    // The tenant's features control what the assistant offers. Set them here if you have any.
    context.tenant = None;
    let upstream = gateway.build_request(StartDraft, &body)?.send().await?;
    Ok(read_response(upstream).await?.map(Body::from))
}

async fn stream_answer(
    State(gateway): State<Arc<Gateway>>,
    headers: HeaderMap,
    Json(mut body): Json<Lossless<AskStreamRequestBody>>,
) -> Result<Response, GatewayError> {
    body.external_user_id = Some(USER_ID.into());
    body.debug = None;
    // Tools trust both fields, and upstream's header blocklist does not apply to `toolHeaders`.
    body.tool_headers = Some(SecretMap::from_iter([("X-Session", SESSION)]));
    body.metadata = None;
    body.check().map_err(GatewayError::invalid_input)?;

    let mut request = gateway.build_request(AskStream, &body)?;
    if let Some(id) = headers.get("last-event-id") {
        request = request.header("last-event-id", id);
    }
    let upstream = request.send().await?;
    if !is_event_stream(&upstream) {
        let response = read_response(upstream).await?;
        if response.status().is_success() && !is_error_envelope(response.body()) {
            return Err(GatewayError::bad_gateway("The response is not an event stream."));
        }
        return Ok(response.map(Body::from));
    }
    let decoder = SseDecoder::with_limit(EVENT_LIMIT);
    let relay = Relay { gateway, upstream, decoder, sent_id: None, has_ended: false };
    let batches =
        stream::unfold(relay, |mut relay| async { Some((relay.read_batch().await?, relay)) });
    Ok(Sse::new(batches.flat_map(stream::iter).map(Ok::<_, Infallible>)).into_response())
}

impl Gateway {
    fn build_request<E: Endpoint<Request: Serialize>>(
        &self,
        endpoint: E,
        body: &Lossless<E::Request>,
    ) -> Result<reqwest::RequestBuilder, GatewayError> {
        let method = E::METHOD.parse().map_err(GatewayError::invalid_input)?;
        let path = endpoint.to_path_and_query().map_err(GatewayError::invalid_input)?;
        let request = self.http.request(method, format!("{}{path}", self.upstream_url));
        Ok(request.bearer_auth(self.api_key.expose()).json(body))
    }

    /// Decodes only `usage`, so that an invalid field elsewhere in `done` does not lose the count.
    fn count_usage(&self, done: &str) {
        #[derive(Deserialize)]
        struct Done {
            usage: TokenUsage,
        }
        match from_json::<Done>(done) {
            Ok(Done { usage }) => {
                self.tokens_used.fetch_add(usage.total_tokens.get(), Ordering::Relaxed);
            }
            Err(error) => eprintln!("usage was not counted: {error}"),
        }
    }
}

/// Copies upstream's status and body, and the headers that a client acts on.
async fn read_response(upstream: reqwest::Response) -> reqwest::Result<Response<Bytes>> {
    let mut response = upstream.status().into_response();
    for name in [header::CONTENT_TYPE, header::RETRY_AFTER] {
        if let Some(value) = upstream.headers().get(&name) {
            response.headers_mut().insert(name, value.clone());
        }
    }
    let body = upstream.bytes().await?;
    Ok(response.map(|_| body))
}

fn is_event_stream(upstream: &reqwest::Response) -> bool {
    let content_type = upstream.headers().get(header::CONTENT_TYPE);
    let content_type = content_type.map(|value| value.as_bytes().to_ascii_lowercase());
    upstream.status().is_success()
        && content_type.is_some_and(|value| value.starts_with(b"text/event-stream"))
}

fn is_error_envelope(body: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Envelope {
        status: ResponseStatus,
    }
    matches!(from_json_bytes(body), Ok(Envelope { status: ResponseStatus::Ko }))
}

/// Forwards one stream to the browser.
struct Relay {
    gateway: Arc<Gateway>,
    upstream: reqwest::Response,
    decoder: SseDecoder,
    /// The last SSE `id` that the browser received.
    sent_id: Option<Arc<str>>,
    has_ended: bool,
}

impl Relay {
    /// Returns the events for upstream's next chunk, or `None` after the terminal event.
    async fn read_batch(&mut self) -> Option<Vec<Event>> {
        if self.has_ended {
            return None;
        }
        let mut events = Vec::new();
        if let Err(error) = self.read_chunk(&mut events).await {
            // An `error` event keeps the browser from treating a partial answer as complete.
            self.has_ended = true;
            let mut event = AskStreamErrorEvent::new(error.message);
            event.code = Some(error.code.into());
            events.extend(Event::default().json_data(event).ok());
        }
        Some(events)
    }

    async fn read_chunk(&mut self, events: &mut Vec<Event>) -> Result<(), GatewayError> {
        let chunk = self.upstream.chunk().await?;
        let mut chunk = chunk.ok_or(GatewayError::bad_gateway("The stream is truncated."))?;
        while !self.has_ended
            && let Some(decoded) = self.decoder.next(&mut chunk)
        {
            let event = match decoded {
                Ok(SseEvent::Message(message)) => self.filter_message(&message)?,
                Ok(SseEvent::Retry(ms)) => Event::default().retry(Duration::from_millis(ms.into())),
                Err(_) => return Err(GatewayError::bad_gateway("An event is too large.")),
            };
            events.push(self.add_id(event));
        }
        // The decoder skips heartbeat comments, which keep proxies from closing the connection.
        if events.is_empty() {
            events.push(self.add_id(Event::default().comment("")));
        }
        Ok(())
    }

    /// Reads only the tag and forwards the original data. A removed event becomes a comment.
    fn filter_message(&mut self, message: &MessageEvent) -> Result<Event, GatewayError> {
        if message.data.trim().is_empty() {
            return Ok(Event::default().comment(""));
        }
        // An event without a tag may be a debug event or part of the answer, so the stream fails.
        let tag = EventTag::parse(&message.data)
            .map_err(|_| GatewayError::bad_gateway("An event is malformed."))?;
        if tag.is_debug_only() {
            return Ok(Event::default().comment(""));
        }
        if tag.as_str() == AskStreamDoneEvent::TAG {
            self.gateway.count_usage(&message.data);
        }
        self.has_ended = tag.is_terminal();
        let mut event = Event::default();
        if message.event != "message" {
            event = event.event(&message.event);
        }
        Ok(event.data(&message.data))
    }

    /// Adds upstream's last `id` to `event` if it has changed. An empty `id` resets it.
    fn add_id(&mut self, event: Event) -> Event {
        if self.sent_id.as_ref() == self.decoder.last_event_id() {
            return event;
        }
        self.sent_id = self.decoder.last_event_id().cloned();
        event.id(self.sent_id.as_deref().unwrap_or_default())
    }
}

/// An error of the gateway itself, sent as a `KO` envelope or an `error` event.
struct GatewayError {
    status: StatusCode,
    code: &'static str,
    message: String,
}

impl GatewayError {
    fn invalid_input(error: impl Error) -> Self {
        let code = ErrorCode::InvalidInput.as_str();
        Self { status: StatusCode::BAD_REQUEST, code, message: error.to_string() }
    }

    fn bad_gateway(message: &str) -> Self {
        Self { status: StatusCode::BAD_GATEWAY, code: "BAD_GATEWAY", message: message.into() }
    }
}

/// The message omits `error`, which contains upstream's URL.
impl From<reqwest::Error> for GatewayError {
    fn from(error: reqwest::Error) -> Self {
        if !error.is_timeout() {
            return Self::bad_gateway("The connection to the server failed.");
        }
        let message = "The server timed out.".into();
        Self { status: StatusCode::GATEWAY_TIMEOUT, code: "GATEWAY_TIMEOUT", message }
    }
}

impl IntoResponse for GatewayError {
    fn into_response(self) -> Response {
        (self.status, Json(EgoxApiResponse::<()>::ko(self.code, self.message))).into_response()
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let read_variable = |name| std::env::var(name).map_err(|_| format!("set {name}"));
    let gateway = Gateway {
        http: configure_client(READ_TIMEOUT).build()?,
        upstream_url: read_variable("EGOZ_URL")?,
        api_key: read_variable("EGOZ_API_KEY")?.into(),
        tokens_used: AtomicU64::new(0),
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:3000").await?;
    println!("listening on http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, build_router(Arc::new(gateway))).await?)
}
