//! The trait that ties a route to its parameters, request body and response.

use std::convert::Infallible;
use std::marker::PhantomData;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::InvalidValue;

/// One route of the EgoZ API. The implementing struct contains the path and query parameters.
///
/// ```
/// use egoz_contracts::Endpoint;
/// use egoz_contracts::endpoints::UpsertRagDocument;
///
/// assert_eq!(UpsertRagDocument::METHOD, "PUT");
/// assert_eq!(UpsertRagDocument::PATH, "/mcp-admin/rag-documents/{title}");
///
/// let endpoint = UpsertRagDocument { title: "a/b?c#d".into() };
/// assert_eq!(endpoint.to_path_and_query()?, "/mcp-admin/rag-documents/a%2Fb%3Fc%23d");
/// # Ok::<(), egoz_contracts::InvalidValue>(())
/// ```
pub trait Endpoint {
    /// The HTTP method, in upper case.
    const METHOD: &str;
    /// The path template without the `/egoz` prefix or the query. It is valid in OpenAPI and axum.
    const PATH: &str;
    /// Whether the request has a body. If not, `Request` is `()`, which must not be sent as `null`.
    const HAS_BODY: bool;

    /// The JSON request body, or `()`.
    type Request;
    /// The `data` of the response envelope, or an [`EventStream`].
    type Response;
    /// What a server extracts from the path. It is `Self` if the endpoint has no query parameter.
    type PathParameters: DeserializeOwned;
    /// What a server extracts from the query string, or [`NoQuery`].
    type QueryParameters: DeserializeOwned;

    /// Combines the parameters that a server has extracted.
    fn from_parameters(path: Self::PathParameters, query: Self::QueryParameters) -> Self;

    /// Returns the percent-encoded path and query, to append to a base URL that ends in `/egoz`.
    ///
    /// # Errors
    ///
    /// Fails if a path parameter is empty, `.` or `..`. URL parsers resolve those segments even
    /// when they are encoded, so the request would reach another route.
    fn to_path_and_query(&self) -> Result<String, InvalidValue>;
}

/// The `Response` of an endpoint that sends Server-Sent Events, each with one `Event` as its data.
///
/// The type has no value and does not implement `Deserialize`, so generic code that decodes an
/// envelope does not compile for a stream:
///
/// ```compile_fail,E0277
/// use egoz_contracts::{EgoxApiResponse, Endpoint, endpoints::AskStream, from_json};
///
/// from_json::<EgoxApiResponse<<AskStream as Endpoint>::Response>>("{}");
/// ```
#[derive(Debug)]
pub struct EventStream<Event>(Infallible, PhantomData<Event>);

/// The query parameters of an endpoint that has none. Decoding ignores every key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Deserialize)]
pub struct NoQuery {}

/// Every character except those that RFC 3986 calls unreserved.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Replaces the placeholders of `template` with `segments`, in order, and appends each pair of
/// `query` that has a value.
pub(crate) fn fill_template(
    template: &str,
    segments: &[&str],
    query: &[(&str, Option<String>)],
) -> Result<String, InvalidValue> {
    let mut target = String::new();
    let mut values = segments.iter();
    for segment in template.split('/').skip(1) {
        target.push('/');
        if !segment.starts_with('{') {
            target.push_str(segment);
            continue;
        }
        let Some(value) = values.next().filter(|value| !matches!(**value, "" | "." | "..")) else {
            let expected = format!("the path parameter {segment} not to be empty, `.` or `..`");
            return Err(InvalidValue::expected(&expected));
        };
        target.extend(utf8_percent_encode(value, ENCODED));
    }
    let mut separator = "?";
    for (key, value) in query {
        let Some(value) = value else { continue };
        target.extend([separator, key, "="]);
        target.extend(utf8_percent_encode(value, ENCODED));
        separator = "&";
    }
    Ok(target)
}
