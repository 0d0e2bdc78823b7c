//! A user's OpenAPI document, derived by utoipa.
#![allow(dead_code, reason = "the structs exist for their schemas")]

use egoz_contracts::registry::UtoipaEntry;
use egoz_contracts::*;
use serde_json::{Value, json};
use utoipa::{OpenApi, ToSchema};

use crate::support::{example, generated, parse, validator};

/// A validator for the component `name` of `document`.
fn build_validator(document: &Value, name: &str) -> jsonschema::Validator {
    let reference = format!("#/components/schemas/{name}");
    validator(&json!({"$ref": reference, "components": document["components"]}))
}

#[test]
fn each_type_has_the_verdicts_of_its_vectors() {
    let mut vector_count = 0;
    for (_, text) in generated().iter().filter(|(name, _)| name.starts_with("schemas/vectors/")) {
        for group in parse(text).as_array().unwrap() {
            let name = group["description"].as_str().unwrap();
            // An alias is no type of its own in Rust.
            let Some(components) = UtoipaEntry::get_components(name) else { continue };
            let schemas = Value::from_iter(
                components.into_iter().map(|(name, schema)| (name, json!(schema))),
            );
            let validator = build_validator(&json!({"components": {"schemas": schemas}}), name);
            for vector in group["tests"].as_array().unwrap() {
                assert_eq!(
                    validator.is_valid(&vector["data"]),
                    vector["valid"],
                    "{name}: {vector}"
                );
                vector_count += 1;
            }
        }
    }
    assert!(vector_count > 1000, "{vector_count}");
}

/// It has no `JsonSchema`.
#[derive(ToSchema)]
struct Own {
    id: String,
}

#[derive(ToSchema)]
struct Job {
    count: Count,
    dial: Dial,
    started: Timestamp,
    intent: Open<Intent>,
    role: Option<Open<MessageRole>>,
    note: Patch<String>,
    headers: SecretMap,
    body: Lossless<AskRequestBody>,
    answer: EgoxApiResponse<AskResponseData>,
    own: EgoxApiResponse<Vec<Own>>,
    #[schema(inline)]
    events: Vec<AskStreamEvent>,
}

#[utoipa::path(
    post,
    path = "/jobs",
    params(endpoints::ListUserFactsPath, endpoints::ListUserFactsQuery),
    request_body = Job,
    responses((status = 200, body = EgoxApiResponse<ToolWire>))
)]
fn create_job() {}

#[derive(OpenApi)]
#[openapi(paths(create_job))]
struct Api;

#[test]
fn building_blocks_and_generics_work_in_a_users_document() {
    let document = json!(Api::openapi());
    let valid = json!({
        "count": 3, "dial": 70.5, "started": "2026-01-01T00:00:00Z", "intent": "rag", "role": "user",
        "note": null, "headers": {"a": "b"}, "body": example("AskRequestBody --full"),
        "answer": example("EgoxApiResponse<AskResponseData> --full"),
        "own": {"status": "OK", "data": [{"id": "a"}]}, "events": [example("AskStreamDeltaEvent")],
    });
    let job = build_validator(&document, "Job");
    job.validate(&valid).unwrap();
    for (key, value) in [
        ("count", json!(0.5)),
        ("dial", json!(101)),
        ("started", json!("yesterday")),
        ("intent", json!("user")),
        ("role", json!("rag")),
        ("note", json!(1)),
        ("headers", json!({"a": 1})),
        ("body", json!({})),
        ("answer", json!({"status": "OK", "data": {}})),
        ("own", json!({"status": "OK", "data": [{}]})),
        ("events", json!([{"type": "delta"}])),
    ] {
        let mut invalid = valid.clone();
        invalid[key] = value;
        assert!(!job.is_valid(&invalid), "{key}");
    }
    let response = build_validator(&document, "EgoxApiResponse_ToolWire");
    response.validate(&example("EgoxApiResponse<ToolWire> --full")).unwrap();
    assert!(!response.is_valid(&json!({"status": "OK", "data": {}})));
}

#[test]
fn an_endpoints_parameters_work_in_a_users_document() {
    let document = json!(Api::openapi());
    let parameters = document["paths"]["/jobs"]["post"]["parameters"].as_array().unwrap();
    let describe =
        |parameter: &Value| json!([parameter["name"], parameter["in"], parameter["required"]]);
    assert_eq!(
        Value::from_iter(parameters.iter().map(describe)),
        json!([
            ["tenantId", "path", true],
            ["externalUserId", "path", true],
            ["status", "query", false]
        ])
    );
    let status = validator(&parameters[2]["schema"]);
    assert!(status.is_valid(&json!("pending")) && !status.is_valid(&json!("made_up")));
}
