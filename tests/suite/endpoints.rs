//! The endpoints: their URLs, and the documented `send` against an axum server.

mod send;

use std::collections::BTreeSet;
use std::fmt::Debug;

use axum::body::Bytes;
use axum::extract::{Path, Query};
use axum::http::Method;
use axum::routing::{MethodFilter, on};
use axum::{Json, Router};
use egoz_contracts::endpoints::*;
use egoz_contracts::registry::Operation;
use egoz_contracts::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::{example, read};

/// User text that contains every character with a meaning in a URL.
const USER_TEXT: &str = "a/b?c#d &+=%2e\\é😀";

#[test]
fn user_text_stays_one_segment_or_one_query_value() {
    let endpoint = ForgetUser { tenant_id: "t-1_.~".into(), external_user_id: "a/b?c#d".into() };
    assert_eq!(
        endpoint.to_path_and_query().unwrap(),
        "/tenants/t-1_.~/learning/users/a%2Fb%3Fc%23d"
    );

    let mut search = SearchTenant { tenant_id: "t".into(), q: "a&b=c +é".into(), limit: None };
    assert_eq!(search.to_path_and_query().unwrap(), "/tenants/t/search?q=a%26b%3Dc%20%2B%C3%A9");
    (search.q, search.limit) = (String::new(), Some(5.into()));
    assert_eq!(search.to_path_and_query().unwrap(), "/tenants/t/search?q=&limit=5");

    let facts = ListUserFacts { tenant_id: "t".into(), external_user_id: "u".into(), status: None };
    assert_eq!(facts.to_path_and_query().unwrap(), "/tenants/t/learning/users/u");
    assert_eq!(AskStream.to_path_and_query().unwrap(), "/ask/stream");
}

#[test]
fn a_segment_that_url_parsers_resolve_is_an_error() {
    let get_path = |user: &str| {
        ForgetUser { tenant_id: "t".into(), external_user_id: user.into() }.to_path_and_query()
    };
    for user in ["", ".", ".."] {
        assert_eq!(
            get_path(user).unwrap_err().to_string(),
            "expected the path parameter {externalUserId} not to be empty, `.` or `..`"
        );
    }
    for user in ["...", "%2e", "%2E%2e", ".\t.", " ..", "..\\", "../"] {
        let path = get_path(user).unwrap();
        assert_eq!(reqwest::Url::parse(&format!("http://localhost{path}")).unwrap().path(), path);
    }
}

#[test]
fn the_tested_send_function_is_the_documented_one() {
    let block = format!("```rust\n{}```\n", read("tests/suite/endpoints/send.rs"));
    assert!(read("docs/rust.md").contains(&block));
}

/// A payload of `T` with every field.
fn get_example<T>() -> Value {
    match get_type_name::<T>() {
        "()" => Value::Null,
        "AnyJson" => json!({"madeUp": [1]}),
        name => example(&format!("{name} --full")),
    }
}

fn get_type_name<T>() -> &'static str {
    std::any::type_name::<T>().rsplit("::").next().unwrap()
}

/// Adds a route that returns example data if the request has the parameters `expected` and the
/// example body.
fn add_route<E>(router: Router, expected: E) -> Router
where
    E: Endpoint<PathParameters: Send, QueryParameters: Send>,
    E: PartialEq + Debug + Clone + Send + Sync + 'static,
{
    let (expected_body, data) = (get_example::<E::Request>(), get_example::<E::Response>());
    let handler = async move |Path(path): Path<E::PathParameters>,
                              Query(query): Query<E::QueryParameters>,
                              body: Bytes| {
        assert_eq!(E::from_parameters(path, query), expected);
        assert_eq!(body.is_empty(), expected_body.is_null());
        assert_eq!(serde_json::from_slice::<Value>(&body).unwrap_or_default(), expected_body);
        Json(EgoxApiResponse::ok(data))
    };
    let method = MethodFilter::try_from(E::METHOD.parse::<Method>().unwrap()).unwrap();
    router.route(E::PATH, on(method, handler))
}

/// Calls the endpoint, checks the response, and returns the endpoint's name.
async fn call_endpoint<E>(base_url: &str, endpoint: E) -> &'static str
where
    E: Endpoint<Request: Serialize + DeserializeOwned, Response: Serialize + DeserializeOwned>,
{
    let body = serde_json::from_value(get_example::<E::Request>()).unwrap();
    let http = reqwest::Client::builder().no_proxy().build().unwrap();
    let data = send::send(&http, base_url, "token", &endpoint, &body).await.unwrap();
    assert_eq!(json!(data), get_example::<E::Response>());
    get_type_name::<E>()
}

#[tokio::test]
async fn send_calls_every_json_endpoint_of_an_axum_server() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let base_url = format!("http://{}/egoz", listener.local_addr().unwrap());
    let mut called = BTreeSet::new();
    macro_rules! serve_and_call {
        ($($name:ident { $($field:ident)* $(; $key:ident: $value:expr)? })*) => {
            let mut router = Router::new();
            let mut calls = Vec::<futures_util::future::LocalBoxFuture<'_, _>>::new();
            $(
                let endpoint = $name {
                    $($field: format!("{} {USER_TEXT}", stringify!($field)),)*
                    $($key: Some($value),)?
                };
                router = add_route(router, endpoint.clone());
                calls.push(Box::pin(call_endpoint(&base_url, endpoint)));
            )*
            tokio::spawn(axum::serve(listener, Router::new().nest("/egoz", router)).into_future());
            for call in calls {
                called.insert(call.await);
            }
        };
    }
    serve_and_call! {
        Ask {}
        StartDraft {}
        CreateTool {}
        UpdateTool { tool_id }
        PreviewToolUpsert { name }
        CreateRagDocument { tenant_id }
        UpsertRagDocument { title }
        ListApiKeys { tenant_id }
        GetApiKey { tenant_id key_id }
        CreateApiKey { tenant_id }
        RotateApiKey { tenant_id key_id }
        ListMcpTokens { tenant_id }
        GetMcpToken { tenant_id token_id }
        CreateMcpToken { tenant_id }
        ListMcpConnections { tenant_id }
        CreateTenant {}
        UpdateTenant { tenant_id }
        ListLearningUsers { tenant_id }
        ListUserFacts { tenant_id external_user_id; status: UserMemoryStatus::Pending }
        ForgetUser { tenant_id external_user_id }
        UpdateFact { tenant_id fact_id }
        ApproveFact { tenant_id fact_id }
        RejectFact { tenant_id fact_id }
        DeleteFact { tenant_id fact_id }
        GetLearningAnalytics { tenant_id }
        CreatePersonalityProfile {}
        UpdatePersonalityProfile { profile_id }
        GetActivePersonality {}
        CreateTenantPersonality { tenant_id }
        UpdateTenantPersonality { tenant_id profile_id }
        GetActiveTenantPersonality { tenant_id }
        SearchTenant { tenant_id q; limit: 7.into() }
    }
    let json_operations = Operation::all().filter(|operation| !operation.is_stream);
    assert_eq!(called, json_operations.map(|operation| operation.name).collect());
}
