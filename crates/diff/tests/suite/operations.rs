//! OpenAPI operations: each is compared by its tokens, and may be added but not removed or edited.

use egoz_contracts_diff::Verdict;

use crate::support::{compare, outline};
use crate::verdicts::exits;

/// Asserts the exit code for a document with these top-level sections, and returns the report.
#[track_caller]
fn assert_exit_code(expected: i32, sections: &str) -> String {
    let document = format!("openapi: 3.1.0\n$defs: {{A: {{type: string}} }}\n{sections}");
    exits(expected, &[("api.yaml", &document)])
}

#[test]
fn a_new_operation_is_an_addition() {
    for (sections, label) in [
        ("[[|>paths: {/a: {get: {} } }]]", "GET /a"),
        ("paths: {/a: {get: {} } [[|>, /b: {put: {} }]] }", "PUT /b"),
        ("paths: {/a: {parameters: [{name: a}], get: {} [[|>, post: {}]] } }", "POST /a"),
        ("paths: {/a: { [[|>get: {}]] } }", "GET /a"),
        ("webhooks: { [[|>saved: {post: {} }]] }", "POST saved"),
    ] {
        let output = assert_exit_code(0, sections);
        assert!(output.starts_with(&format!("safe[operation-added] {label} ")), "{output}");
        assert!(output.contains("1 change, 0 breaking"), "{output}");
    }
}

#[test]
fn a_removed_operation_is_breaking() {
    for sections in [
        "[[paths: {/a: {get: {} } }|>]]",
        "paths: {/a: { [[get: {},|>]] put: {} } }",
        "paths: {/a: { [[get|>post]]: {} } }",
        "paths: {/[[a|>b]]: {get: {} } }",
    ] {
        let output = assert_exit_code(1, sections);
        assert!(output.starts_with("breaking[operation-removed] GET /a "), "{output}");
    }
}

#[test]
fn an_edit_to_an_operation_or_its_path_item_blocks() {
    let output = assert_exit_code(2, "paths: {/a: {get: {operationId: [[a|>b]] }, put: {} } }");
    assert!(output.contains("GET /a") && !output.contains("PUT /a"), "{output}");
    let output = assert_exit_code(2, "paths: {/a: {get: {}, put: {} [[|>, servers: [{}] ]] } }");
    assert!(output.contains("GET /a") && output.contains("PUT /a"), "{output}");
    assert_exit_code(2, "paths: {/a: {get: {} [[|>, put: {}, parameters: [{name: a}] ]] } }");
    assert_exit_code(2, "paths: {x-a: {get: {} [[|>, put: {}]] } }");
    assert_exit_code(0, "paths: {/a: {summary: [[a|>b]], get: {description: [[a|>b]] } } }");
}

#[test]
fn a_referenced_path_item_is_one_operation() {
    let item = "components: {pathItems: {I: {get: {} } } }";
    let reference = "/a: {$ref: '#/components/pathItems/I'}";
    assert_exit_code(0, &format!("{item}\npaths: {{ [[|>{reference}]] }}"));
    assert_exit_code(1, &format!("{item}\npaths: {{ [[{reference}|>]] }}"));
    assert_exit_code(
        2,
        &format!("{}\npaths: {{ {reference} }}", item.replace("get", "[[get|>put]]")),
    );
}

#[test]
fn servers_and_security_may_be_added_only_with_the_first_operations() {
    for section in ["servers: [{url: /v1}]", "security: [{bearer: [] }]"] {
        assert_exit_code(0, &format!("[[|>{section}\npaths: {{/a: {{get: {{}} }} }}]]"));
        assert_exit_code(2, &format!("[[|>{section} ]]\npaths: {{/a: {{get: {{}} }} }}"));
        assert_exit_code(2, &format!("[[{section} |>]]\npaths: {{/a: {{get: {{}} }} }}"));
    }
    assert_exit_code(2, "[[|>x-other: 1]]");
}

#[test]
fn a_component_may_be_added_but_not_edited_or_removed() {
    for kind in ["responses", "parameters", "securitySchemes"] {
        for (expected, entry) in [
            (0, "[[|>, B: {name: b}]]"),
            (2, "[[, B: {name: b}|>]]"),
            (2, ", B: {name: [[b|>c]] }"),
        ] {
            let components = format!("components: {{ {kind}: {{A: {{name: a}} {entry} }} }}");
            assert_exit_code(expected, &format!("paths: {{/a: {{get: {{}} }} }}\n{components}"));
        }
    }
}

#[test]
fn operations_are_not_compared_with_typescript() {
    let document = r#"{"openapi": "3.1.0", "servers": [], "paths": {"/a": {"get": {}}},
        "components": {"schemas": {"A": {"type": "string"}}, "responses": {"B": {}}}}"#;
    for report in [compare(document, "type A = string"), compare("type A = string", document)] {
        assert_eq!(report.verdict(true), Verdict::Pass, "{}", report.to_text(false));
    }
}

/// Version 0.17.0 wrote these lines: one for each path item and each kind of component.
#[test]
fn an_accept_line_for_a_whole_path_item_still_matches() {
    let old = r#"{"openapi": "3.1.0", "paths": {"/a": {"get": {"operationId": "a"}, "put": {}}, "/b": {"get": {}}},
        "components": {"responses": {"A": {"x-a": 1}}}}"#;
    let new = r#"{"openapi": "3.1.0", "paths": {"/a": {"get": {"operationId": "b"}, "put": {}}},
        "components": {"responses": {"A": {"x-a": 2}}}}"#;
    let lines = r#"
        unchecked (changed): cannot model this part of the document: "/b": {"get":{}} [a8cfc6c182ba27fe]
        unchecked (changed): cannot model this part of the document: "/a": {"get":{"operationId":"b"},"put":{}} [42e6e8cb1fa7f3c3]
        unchecked (changed): cannot model this part of the document: "responses": {"A":{"x-a":2}} [21e0a2dee16f02f6]"#;
    let mut report = compare(old, new);
    assert_eq!(outline(&report), ["!operation-removed GET /b"]);
    assert_eq!((report.accept(lines), report.verdict(true)), (vec![], Verdict::Pass));

    let mut report = compare(old, &new.replace(r#", "put": {}"#, ""));
    report.accept(lines);
    assert_eq!(report.verdict(false), Verdict::Fail);
}
