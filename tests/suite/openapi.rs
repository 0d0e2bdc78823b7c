//! The `paths` of `schemas/openapi.json`.

use egoz_contracts::registry::Operation;
use egoz_contracts::{EgoxApiResponse, ErrorCode, from_json};
use serde_json::Value;

use crate::support::{generated, parse};

fn get_document() -> Value {
    parse(&generated()["schemas/openapi.json"])
}

/// Calls `visit` on `value` and on each value inside it.
fn visit_values(value: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    visit(value);
    match value {
        Value::Object(members) => members.values_mut().for_each(|item| visit_values(item, visit)),
        Value::Array(items) => items.iter_mut().for_each(|item| visit_values(item, visit)),
        _ => {}
    }
}

/// Descriptions and examples are left out, so that the snapshot changes only when a route does.
#[test]
fn the_paths_match_their_snapshot() {
    let mut document = get_document();
    visit_values(&mut document, &mut |value| {
        if let Some(members) = value.as_object_mut() {
            members.retain(|key, _| key != "description" && key != "example");
        }
    });
    let mut lines = Vec::from(
        ["/servers", "/security", "/components/securitySchemes"]
            .map(|pointer| format!("{pointer} {}", document.pointer(pointer).unwrap())),
    );
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            lines.push(format!("\n{method} {path}"));
            let members = operation.as_object().unwrap();
            lines.extend(members.iter().map(|(key, value)| format!("  {key} {value}")));
        }
    }
    insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("paths", lines.join("\n").replace("#/components/schemas/", ""));
    });
}

#[test]
fn each_endpoint_has_its_own_described_operation() {
    let document = get_document();
    for endpoint in Operation::all() {
        let operation = &document["paths"][endpoint.path][endpoint.method.to_lowercase()];
        assert_eq!(operation["operationId"], endpoint.name);
        assert!(operation["description"].as_str().unwrap().ends_with('.'), "{}", endpoint.name);
        let tags = document["tags"].as_array().unwrap();
        assert!(tags.iter().any(|tag| tag["name"] == operation["tags"][0]), "{}", endpoint.name);
    }
}

#[test]
fn each_tag_has_the_overview_of_its_module() {
    let document = get_document();
    for tag in document["tags"].as_array().unwrap() {
        assert!(tag["description"].as_str().unwrap().contains("\n\nKnown as of `@"), "{tag}");
    }
}

#[test]
fn the_error_example_is_a_ko_envelope() {
    let document = get_document();
    let responses = &document["paths"]["/ask/stream"]["post"]["responses"];
    let error = responses["default"]["content"]["application/json"]["example"].to_string();
    let error = from_json::<EgoxApiResponse<()>>(&error).unwrap().into_result().unwrap_err();
    assert!(error.has_code(ErrorCode::InvalidInput));
}

#[test]
fn every_reference_resolves_and_each_envelope_has_typed_data() {
    let document = get_document();
    visit_values(&mut document.clone(), &mut |value| {
        if let Some(reference) = value["$ref"].as_str() {
            assert!(document.pointer(&reference[1..]).is_some(), "{reference}");
        }
    });
    let data = &document["components"]["schemas"]["AskResponseDataEnvelope"]["properties"]["data"];
    assert_eq!(data["$ref"], "#/components/schemas/AskResponseData");
}
