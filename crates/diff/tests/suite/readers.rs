//! What the two readers understand, and what they do with the rest.

use egoz_contracts_diff::{Side, Verdict};
use serde_json::json;

use crate::support::*;

#[test]
fn typescript_spellings_of_one_shape() {
    let base = "interface B { a: string; b?: number } enum E { X = 'x', Y = 'y' } declare const R: readonly ['x', 'y']; export {};";
    for (one, other) in [
        ("Required<B>", "{ a: string; b: number }"),
        ("Required<{ a?: 1 | undefined }>", "{ a: 1 }"),
        ("Readonly<Omit<B, 'a'>> & { c: 1 }", "{ readonly b?: number; c: 1 }"),
        ("{ k: B['b'] }", "{ k?: number }"),
        ("keyof B", "'a' | 'b'"),
        ("E | E.X", "(typeof R)[number]"),
        ("Exclude<E, 'x'> | NonNullable<1 | null>", "`y` | 1"),
        ("{ [K in E]?: K }", "{ x?: 'x'; y?: 'y' }"),
        ("Partial<Record<E, 1>>", "{ x?: 1; y?: 1 }"),
        ("{ [k: string]: -1 }", "Record<string, -1>"),
        ("string & { __brand: 'id' }", "'a' | string"),
        ("({ t: 1; a: 1 } | { t: 2 }) & { t: 1 }", "{ t: 1; a: 1 }"),
        ("{ a: any; u: undefined; f: Function }", "{ a?: unknown }"),
        ("readonly [1, ...[2, 3]]", "[1, 2, 3]"),
        ("(string | undefined)[]", "(string | null)[]"),
        ("{}", "string | number | boolean | object"),
        ("(B | null) & {}", "B"),
        ("{ [E.X]: 1 }", "{ x: 1 }"),
        ("keyof { a: 1; m(): void }", "'a' | 'm'"),
    ] {
        let report = compare(
            &format!("{base} export type A = {one}"),
            &format!("{base} export type A = {other}"),
        );
        assert!(
            report.changes.is_empty() && report.unchecked.is_empty(),
            "{one}:\n{}",
            report.to_text(false)
        );
        assert!(
            !compare(
                &format!("{base} export type A = {one}"),
                &format!("{base} export type A = {{ z: true }}")
            )
            .changes
            .is_empty(),
            "{one}"
        );
    }
    let same =
        |old, new| assert_eq!(compare(old, new).to_text(false), compare(new, new).to_text(false));
    same("enum A { X, Y = 5, Z }", "type A = 0 | 5 | 6");
    same("interface A { a: 1 } interface A { b: 1 }", "interface A { a: 1; b: 1 }");
    same(
        "type T<X = 1> = { kids: T<X>[]; x: X }; export type A = T; export {}",
        "type A = { kids: A[]; x: 1 }",
    );
}

#[test]
fn imports_namespaces_and_packages() {
    let package = |manifest, leaf| {
        folder(&[
            ("package.json", manifest),
            (
                "lib/main.d.ts",
                "import * as deep from '../deep'; import type D from './leaf.js'; export * from './main'; export * as ns from './leaf'; export { type Leaf as Renamed } from './leaf'; export interface A { x: deep.N.M.T; d: D; i: import('dep').Dep }; interface Private {}",
            ),
            ("lib/leaf.d.ts", leaf),
            ("deep/index.d.ts", "export declare namespace N.M { type T = U; type U = 1 }"),
            ("node_modules/dep/index.d.ts", "export type Dep = 1"),
            ("unused.d.ts", "not TypeScript at all"),
        ])
    };
    let old = package(
        r#"{"typings": "lib/main"}"#,
        "export interface Leaf { a: 1 } export default interface D { d: 1 }",
    );
    let new = package(
        r#"{"exports": {".": {"import": {"types": "./lib/main.d.ts"}}}}"#,
        "export interface Leaf { a?: 1 } export default interface D { d: 1 }",
    );
    let report = compare_paths(old.path(), new.path(), None).unwrap();
    assert_eq!(outline(&report), ["!field-optional Renamed a"]);
    assert_eq!(Vec::from_iter(&report.changes[0].reaches), ["ns.Leaf"]);
    let unchecked = Vec::from_iter(report.unchecked.iter().map(|item| item.message.as_str()));
    assert_eq!(unchecked, ["cannot model a file that was not read: unused.d.ts"]);
}

#[test]
fn what_cannot_be_read_names_the_file_and_the_cause() {
    for (text, cause) in [
        ("type A = 1;\ntype B = {", "old.d.ts:2: syntax error"),
        ("type A = 1;\n\0", "old.d.ts:2: syntax error"),
        ("type A = 1;\n'cut off", "old.d.ts:2: syntax error"),
        (
            "import { B } from './gone';\nexport type A = 1",
            "old.d.ts:1: cannot resolve the import of `./gone`",
        ),
        ("export type A = import('./gone').B", "old.d.ts:1: cannot resolve the import of `./gone`"),
        (
            "import './gone';\nexport type A = 1",
            "old.d.ts:1: cannot resolve the import of `./gone`",
        ),
        (
            "import { B } from './new';\nexport type A = B",
            "old.d.ts:1: cannot resolve the import: `./new` does not export `B`",
        ),
        ("type A = B;\ntype B = A | 1", "is defined in terms of itself"),
        ("// nothing", "old.d.ts: no types are declared here"),
        ("{\n\"$ref\": \"#/$defs/Gone\"}", "old.json:2: cannot resolve the reference"),
        ("{\"type\": \"text\"}", "old.json:1: `type` is not a JSON type"),
        ("{\"type\": ", "old.json: not readable as JSON"),
    ] {
        let error = try_compare(text, "export type A = 1", None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let empty = folder(&[]);
    assert!(
        compare_paths(empty.path(), empty.path(), None)
            .unwrap_err()
            .to_string()
            .contains("contains no .d.ts file")
    );
}

#[test]
fn an_unmodelled_construct_is_listed_and_never_passes_if_it_changed() {
    let text = |construct: &str, input: &str, other: &str| {
        format!("interface I {{ {input} }}\ninterface A {{ c: {construct}; n: {other} }}")
    };
    let old = text("I extends 1 ? 2 : 3", "", "1");
    let same = compare(&old, &text("I  extends /* note */ 1\n ? 2 : 3", "", "1"));
    assert_eq!(
        (same.verdict(true), same.unchecked.len(), same.unchecked[0].location.line),
        (Verdict::Pass, 1, 2)
    );
    for new in [
        text("I extends 1 ? 2 : 4", "", "1"),
        text("I extends 1 ? 2 : 3", "a?: 1", "1"),
        text("2", "", "1"),
    ] {
        assert_eq!(compare(&old, &new).verdict(false), Verdict::Unknown, "{new}");
    }
    let nullable = compare(&old, &text("(I extends 1 ? 2 : 3) | null", "", "1"));
    assert_eq!(outline(&nullable), ["!null-added A c"]);
    let beside = compare(&old, &text("I extends 1 ? 2 : 3", "", "string"));
    assert_eq!(outline(&beside), ["!type-changed A n"]);
    assert!(beside.changes[0].witnesses.new.as_ref().unwrap().payload.is_none());
    assert_eq!(
        outline(&compare(
            "interface A extends Date { a: 1 }",
            "interface A extends Date { a?: 1 }"
        )),
        ["!field-optional A a"]
    );

    let pattern = |pattern: &str| json!({"type": "string", "pattern": pattern}).to_string();
    assert_eq!(
        [&*pattern("a"), &pattern("b"), "type Root = string"].map(|new| compare(
            &pattern("a"),
            new
        )
        .verdict(true)),
        [Verdict::Pass, Verdict::Unknown, Verdict::Pass]
    );
    let overlapping = r#"{"oneOf": [{"type": "number"}, {"type": "integer"}]}"#;
    assert_eq!(compare(overlapping, r#"{"type": "number"}"#).verdict(false), Verdict::Unknown);
}

#[test]
fn limits_count_between_schemas_and_not_against_typescript() {
    for (narrow, wide, typescript, witness) in [
        (json!({"type": "integer"}), json!({"type": "number"}), "number", json!(0.5)),
        (
            json!({"type": "number", "maximum": 50}),
            json!({"type": "number", "maximum": 100}),
            "number",
            json!(51),
        ),
        (
            json!({"type": "number", "exclusiveMinimum": 0}),
            json!({"type": "number", "minimum": 0}),
            "number",
            json!(0),
        ),
        (
            json!({"type": "string", "format": "date-time"}),
            json!({"type": "string"}),
            "string",
            json!(""),
        ),
        (
            json!({"type": "string", "maxLength": 2}),
            json!({"type": "string"}),
            "string",
            json!("aaa"),
        ),
        (
            json!({"type": "array", "minItems": 1}),
            json!({"type": "array", "items": true}),
            "unknown[]",
            json!([]),
        ),
    ] {
        let report = compare(&narrow.to_string(), &wide.to_string());
        assert_eq!(
            (witnesses(&report, Side::Old), witnesses(&report, Side::New)),
            (vec![], vec![witness]),
            "{narrow}"
        );
        assert_eq!(
            compare(&narrow.to_string(), &format!("type Root = {typescript}")).verdict(true),
            Verdict::Pass,
            "{narrow}"
        );
    }
}

#[test]
fn schema_spellings_of_one_shape() {
    let object = json!({"type": "object", "properties": {"a": {"type": ["string", "null"]}}, "required": ["a"]});
    for other in [
        json!({"openapi": "3.0.3", "components": {"schemas": {"Root": {"type": "object", "properties": {"a": {"type": "string", "nullable": true}}, "required": ["a"]}}}}),
        json!({"allOf": [{"$ref": "#/definitions/a~1b"}, {"required": ["a"]}], "definitions": {"a/b": {"type": "object", "properties": {"a": {"anyOf": [{"type": "null"}, {"type": "string"}]}}}}}),
    ] {
        let report = try_compare(&object.to_string(), &other.to_string(), Some("Root")).unwrap();
        assert!(
            report.changes.is_empty() && report.unchecked.is_empty(),
            "{}",
            report.to_text(false)
        );
    }
    let split = folder(&[
        ("A.json", r#"{"type": "array", "items": {"$ref": "B.schema.json"}}"#),
        ("B.schema.json", r#"{"const": 1}"#),
    ]);
    let bundled = folder(&[
        (
            "bundle.json",
            r#"{"$defs": {"A": {"type": "array", "items": {"enum": [1]}}, "B": {"const": 1.0}}}"#,
        ),
        ("README.md", "?"),
    ]);
    assert_eq!(
        compare_paths(split.path(), bundled.path(), None).unwrap().verdict(true),
        Verdict::Pass
    );
}

#[test]
fn limits_that_are_easy_to_overlook() {
    let object = |more: &str| {
        format!(
            r#"{{"properties": {{"a": {{}}{more}}}, "type": "object", "unevaluatedProperties": false}}"#
        )
    };
    let nested = |kind: &str| {
        format!(
            r##"{{"$defs": {{"X": {{}}, "B": {{"$id": "urn:b", "$ref": "#/$defs/X", "$defs": {{"X": {{"type": "{kind}"}}}}}}}}}}"##
        )
    };
    for (old, new) in [
        (
            r#"{"type": "string", "format": "uri"}"#,
            r#"{"type": "string", "format": "uri", "maxLength": 100}"#,
        ),
        (&object(""), &object(r#", "b": {}"#)),
        (&nested("string"), &nested("number")),
    ] {
        assert_eq!(compare(old, new).verdict(false), Verdict::Fail, "{new}");
    }
    let sized = |format| json!({"type": "integer", "format": format}).to_string();
    assert_eq!(compare(&sized("int64"), &sized("int32")).verdict(false), Verdict::Unknown);
    let pair = r#"{"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}"#;
    let verdicts = ["[number, number]", "number[]", "[number]"]
        .map(|new| compare(pair, &format!("type Root = {new}")).verdict(true));
    assert_eq!(verdicts, [Verdict::Pass, Verdict::Pass, Verdict::Fail]);
}

#[test]
fn a_construct_changes_with_the_functions_that_it_looks_into() {
    for declaration in [
        "declare function f(): R; type A = ReturnType<typeof f>",
        "type F = () => R; type A = ReturnType<F>",
    ] {
        let [old, new] = ["{ a: 1 }", "{ a: 2 }"]
            .map(|result| declaration.replace(" R;", &format!(" {result};")));
        assert_eq!(
            [&old, &new].map(|new| compare(&old, new).verdict(false)),
            [Verdict::Pass, Verdict::Unknown]
        );
    }
    let prettified =
        "type P<T> = { [K in keyof T]: T[K] } & {}; export type A = P<{ a: 1 }>; export {}";
    assert_eq!(compare("interface A { a: 1 }", prettified).verdict(false), Verdict::Unknown);
}

#[test]
fn declared_modules_are_part_of_a_package() {
    let [old, new] = ["1", "string"].map(|kind| {
        folder(&[
            ("package.json", r#"{"types": "i.d.ts"}"#),
            ("i.d.ts", &format!("/// <reference path='b.d.ts' />\nexport * from './a'; declare module './a' {{ interface A {{ x: {kind} }} }}")),
            ("a.d.ts", "export interface A { y: 1 }"),
            ("b.d.ts", &format!("declare module 'p/b' {{ interface B {{ x: {kind} }} }}")),
        ])
    });
    assert_eq!(
        outline(&compare_paths(old.path(), new.path(), None).unwrap()),
        ["!type-changed A x", "!type-changed B x"]
    );
}

#[test]
fn a_witness_against_typescript_keeps_the_limits_of_its_schema() {
    for (schema, typescript, is_shown) in [
        (json!({"type": "integer", "minimum": 1}), "1 | 2", true),
        (json!({"type": "number", "maximum": -1}), "-1", true),
        (json!({"type": "integer", "minimum": 1, "maximum": 2}), "1 | 2", false),
        (json!({"type": "string", "minLength": 5}), "'aaaaa' | 1", true),
        (json!({"type": "string", "format": "date"}), "number", true),
        (json!({"allOf": [{"type": "integer", "minimum": 1}, {"minimum": 7}]}), "string", true),
        (json!({"type": "string", "pattern": "^x"}), "number", false),
        (json!({"allOf": [{"type": "integer", "minimum": 1}, {"multipleOf": 7}]}), "string", false),
        (json!({"oneOf": [{"type": "number"}, {"type": "integer"}]}), "string", false),
    ] {
        let report = compare(&schema.to_string(), &format!("type Root = {typescript}"));
        let shown = witnesses(&report, Side::Old);
        assert!(report.changes[0].witnesses.old.is_some(), "{schema}");
        assert_eq!(shown.len(), usize::from(is_shown), "{schema}: {shown:?}");
        assert!(shown.iter().all(|it| validator(&schema).is_valid(it)), "{schema}: {shown:?}");
    }
}

#[test]
fn a_field_stays_required_if_it_holds_its_own_type_or_a_type_parameter() {
    let list = |mark| format!("export interface A {{ next{mark}: A | null }}");
    assert_eq!(outline(&compare(&list(""), &list("?"))), ["!field-optional A next"]);

    let schema =
        r#"{"$defs": {"A": {"properties": {"a": {}}, "required": ["a"], "type": "object"}}}"#;
    assert!(compare("export interface A<T> { a: T }", schema).changes.is_empty());
}

#[test]
fn a_change_behind_a_reference_in_any_schema_file_blocks() {
    let reference = json!({"$ref": "types.json#/$defs/NameBody"});
    let dialect = "https://json-schema.org/draft/2020-12/schema";
    for (name, schema) in [
        ("rule.json", json!({"not": reference})),
        ("rule.yaml", json!({"if": reference, "then": false})),
        ("rule.json", json!({"additionalProperties": {"not": reference}})),
        ("rule.json", json!({"Fragment": {"not": reference}})),
        ("rule.json", json!([{"not": reference}])),
        ("rule.json", json!({"not": {"$ref": "types.json#name"}})),
        ("rule.json", json!({"$schema": dialect, "dependentSchemas": {"a": {"not": reference}}})),
        (".rule.json", json!({"$schema": dialect, "not": reference})),
    ] {
        for other_file in ["README.md", "index.d.ts"] {
            let write_version = |values: &[&str], description: &str| {
                let name_body =
                    json!({"$anchor": "name", "enum": values, "description": description});
                folder(&[
                    ("types.json", &json!({"$defs": {"NameBody": name_body}}).to_string()),
                    (name, &schema.to_string()),
                    (other_file, "export type A = 1"),
                ])
            };
            let old = write_version(&["a"], "old");
            for (values, expected) in [(&["a"][..], Verdict::Pass), (&["a", "b"], Verdict::Unknown)]
            {
                let new = write_version(values, "new");
                let report = compare_paths(old.path(), new.path(), None).unwrap();
                let blocks = report
                    .unchecked
                    .iter()
                    .any(|item| item.changed && !item.message.contains("$anchor"));
                assert_eq!(report.verdict(false), expected, "{schema} beside {other_file}");
                assert_eq!(blocks, expected == Verdict::Unknown, "{schema} beside {other_file}");
            }
        }
    }
}

#[test]
fn a_package_file_with_a_reference_is_compared() {
    let write_package = |keyword: &str| {
        folder(&[
            ("package.json", r#"{"types": "index.d.ts"}"#),
            ("index.d.ts", "export type A = 1"),
            ("name.json", r#"{"type": "string"}"#),
            ("rule.json", &json!({keyword: {"$ref": "name.json"}}).to_string()),
        ])
    };
    let [old, new] = ["not", "contains"].map(write_package);
    let report = compare_paths(old.path(), new.path(), None).unwrap();
    assert_eq!(report.verdict(false), Verdict::Unknown);
}

#[test]
fn an_unread_file_may_reference_prose_but_not_a_missing_schema() {
    let compare_with_itself = |schema: &str| {
        let files =
            folder(&[("a.json", r#"{"type": "string"}"#), ("b.json", schema), ("c.md", "# C")]);
        compare_paths(files.path(), files.path(), None)
    };
    let report = compare_with_itself(r#"{"description": {"$ref": "c.md"}}"#).unwrap();
    assert_eq!(report.verdict(false), Verdict::Pass);
    let error = compare_with_itself(r#"{"not": {"$ref": "missing.json"}}"#).unwrap_err();
    assert!(error.to_string().contains("cannot resolve the reference"), "{error}");
}
