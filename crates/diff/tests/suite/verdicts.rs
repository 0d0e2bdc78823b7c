//! Exit code 0 is a promise: small pairs of inputs, each with the codes that `diff` may give.

use serde_json::Value;

use crate::support::{cases, folder, run};

#[test]
fn every_verdict_case() {
    for case in cases("verdicts.jsonl") {
        let files = case["files"].as_object().unwrap().iter();
        let files =
            folder(&Vec::from_iter(files.map(|(name, text)| (&**name, text.as_str().unwrap()))));
        let arguments =
            Vec::from_iter(case["args"].as_array().unwrap().iter().filter_map(Value::as_str));
        let (code, output) = run(files.path(), &format!("diff {}", arguments.join(" ")));
        let is_expected = case["exit"].as_array().unwrap().contains(&code.into());
        // A package with nothing to import is refused. Every other case gets a report.
        let is_refused = case["kind"] == "exports is added and no longer leads to the declarations";
        assert!(
            is_expected && output.contains("error:") == is_refused,
            "{}: {code}\n{output}",
            case["kind"]
        );
    }
}

/// Writes `files` twice, with each `[[old|>new]]` taken one way and the other. The old side must
/// pass against itself, and give `expected` against the new.
#[track_caller]
pub fn exits(expected: i32, files: &[(&str, &str)]) -> String {
    let mut all = Vec::new();
    for (name, text) in files {
        for (position, side) in ["old", "new"].into_iter().enumerate() {
            let choose = |piece: &str| match piece.split_once("]]") {
                Some((both, rest)) if both.contains("|>") => {
                    both.split("|>").nth(position).unwrap().to_owned() + rest
                }
                _ => piece.to_owned(),
            };
            let text = String::from_iter(text.split("[[").map(choose));
            all.extend((!text.is_empty()).then(|| (format!("{side}/{name}"), text)));
        }
    }
    let root = folder(&Vec::from_iter(all.iter().map(|(name, text)| (&**name, &**text))));
    let (code, output) = run(root.path(), "diff old old --exact");
    assert_eq!(code, 0, "{output}");
    let (code, output) = run(root.path(), "diff old new");
    assert!(code == expected && !output.contains("error:"), "{code}: {output}");
    output
}

#[track_caller]
fn typescript(expected: i32, text: &str) {
    exits(expected, &[("index.ts", text)]);
}

#[track_caller]
fn schema(expected: i32, text: &str) {
    exits(expected, &[("XBody.json", text)]);
}

#[test]
fn an_unchecked_type_changes_with_all_that_it_names_and_nothing_else() {
    typescript(2, "type G<T> = T extends 1 ? 2 : 3; export type A = G<[[1|>2]]>");
    typescript(2, "namespace N { export const a = [[1|>2]] } export type A = typeof N");
    typescript(2, "const { a } = { a: [[1|>'x']] }; export type A = typeof a");
    typescript(2, "[[const|>let]] a = 'x'; export type A = typeof a");
    typescript(
        2,
        "function f() { return g() } function g() { return [[1|>'']] } export type A = ReturnType<typeof f>",
    );
    typescript(2, "import { [[B|>C]] as X } from 'gone'; export type A = X");
    typescript(2, "export * from '[[gone|>other]]'; export type A = 1");
    typescript(2, "export { X } from '[[gone|>other]]'");
    typescript(2, "export interface A { toJSON(): [[1|>2]] }");
    typescript(2, "export type A = string[] & { 0: [['a'|>'b']] }");
    typescript(2, "export interface A extends Error { [[|>cause?: string]] }");
    typescript(
        2,
        "declare global { interface Map<K, V> { more(): void } } export type A = Map<string, [[1|>2]]>",
    );
    typescript(0, "const a = [1], b = [[1|>2]]; export type A = keyof typeof a");
    typescript(
        0,
        "namespace N { export const a = [1], b = [[1|>2]] } const c = N.a; export type A = typeof c",
    );
    typescript(0, "export interface A { at: Date; [[|>until?: Date]] }");
}

#[test]
fn what_stands_beside_an_unchecked_type_is_still_judged() {
    typescript(1, "export type A = { a: Date } | { a: [[string|>number]] }");
    typescript(1, "export type A = Error & { code: [[string|>number]] }");
    typescript(0, "export type ABody = Date | 'a' [[|>| 'b']]");
    typescript(1, "export interface Node { parent: Node; id: [[string|>number]] }");
    typescript(1, "export type A = { a: [[1|>2]]; no: never } | { b: 1 }");
    typescript(
        1,
        "declare global { interface Array<T> { last: T } } export type A = Array<[[1|>2]]>",
    );
}

#[test]
fn type_parameters_are_known_by_position() {
    typescript(0, "export interface A<[[T|>U]]> { a: [[T|>U]] }");
    typescript(2, "export interface A<T, U> { a: [[T|>U]]; b: U }");
    typescript(1, "export type A<T> = T | [[string|>number]]");
    typescript(1, "export interface A<T> { a[[?|>]]: T }");
    typescript(2, "export interface A<T extends [[string|>number]]> { a: T }");
}

#[test]
fn globals_and_additions_to_other_modules_are_published() {
    typescript(1, "declare global { interface G { a: [[1|>2]] } } export type A = 1");
    typescript(1, "declare namespace N { type T = [[1|>2]] } export default N");
    let addition =
        "import 'dep'; declare module 'dep' { interface D { a: [[1|>2]] } } export type A = 1";
    typescript(1, addition);
    exits(1, &[("index.d.ts", addition), ("node_modules/dep/index.d.ts", "export interface D {}")]);
    exits(1, &[("a.d.ts", "interface G { a: [[1|>2]] }"), ("b.d.ts", "interface G { a: 1 }")]);
    exits(2, &[("a.d.ts", "interface G { a: 1 }"), ("b.d.ts", "interface G { a: [[1|>2]] }")]);
}

#[test]
fn packages_are_resolved_as_typescript_does() {
    let changed = "export interface A { a: [[1|>2]] }";
    let same = "export interface A { a: 1 }";
    let exports = |exports: &str| format!(r#"{{"name": "p", "exports": {exports}}}"#);
    let first_wins = exports(r#"{"default": "./a.js", "types": "./b.d.ts"}"#);
    exits(1, &[("package.json", &first_wins), ("a.d.ts", changed), ("b.d.ts", same)]);
    exits(2, &[("package.json", &first_wins), ("a.d.ts", same), ("b.d.ts", changed)]);
    let compiled = exports(r#"{"./*": {"import": "./esm/*", "require": "./cjs/*"}}"#);
    exits(1, &[("package.json", &compiled), ("esm/a.d.ts", same), ("cjs/a.d.ts", changed)]);
    let both =
        exits(1, &[("package.json", &compiled), ("esm/a.d.ts", changed), ("cjs/a.d.ts", changed)]);
    assert_eq!(both.matches("[word-added]").count(), 1, "{both}");
    let platforms = exports(r#"{"browser": "./[[a|>b]].d.ts", "default": "./a.d.ts"}"#);
    exits(2, &[("package.json", &platforms), ("a.d.ts", same), ("b.d.ts", "export {}")]);

    let manifest = ("package.json", r#"{"name": "p", "version": "[[1|>2]]", "types": "i.d.ts"}"#);
    exits(1, &[manifest, ("i.d.ts", "export * from 'p/a'"), ("a.d.ts", changed)]);
    exits(
        1,
        &[
            manifest,
            ("i.d.ts", "export * from 'dep'"),
            ("node_modules/@types/dep/index.d.ts", changed),
        ],
    );
    exits(
        1,
        &[
            manifest,
            ("i.d.ts", "/// <reference types='dep' />\nexport type B = G"),
            ("node_modules/dep/index.d.ts", "type G = [[1|>2]]"),
        ],
    );
    exits(
        2,
        &[
            manifest,
            ("i.d.ts", "import data from './.a.json'; export type B = typeof data"),
            (".a.json", "[[1|>true]]"),
        ],
    );
    exits(
        0,
        &[
            manifest,
            ("i.d.ts", "import './a.css'; export type B = 1"),
            ("i.js", "[[1|>2]]"),
            ("README.md", "[[a|>b]]"),
        ],
    );
}

#[test]
fn a_name_that_its_import_path_loses_is_removed() {
    let moved = [
        ("a.d.ts", "export type A = 1; [[export type B = 2|>]]"),
        ("b.d.ts", "export {}; [[|>export type B = 2]]"),
    ];
    exits(0, &[("index.d.ts", "export * from './a'; export * from './b'"), moved[0], moved[1]]);
    let output = exits(1, &[("index.d.ts", "export * from './a'"), moved[0], moved[1]]);
    assert!(output.contains("B can no longer be imported from `.`"), "{output}");
}

#[test]
fn a_file_that_no_reader_takes_counts() {
    let bundle = ("bundle.json", r#"{"$defs": {"A": {"type": "string"}}}"#);
    let output = exits(2, &[bundle, ("api.proto", "[[a|>b]]")]);
    assert!(output.contains("not read: api.proto\n  at new/api.proto:1"), "{output}");
    exits(2, &[bundle, ("broken.json", "[[?|>??]]")]);
    exits(2, &[bundle, ("data.yaml", "[[|>a: 1]]")]);
    exits(2, &[bundle, (".well-known/B.json", r#"{"const": [[1|>2]] }"#)]);
    exits(
        0,
        &[
            bundle,
            ("data.json", r#"{[["a": 1, "b": 2|>"b":2,"a":1]]}"#),
            (".lint.json", "[[1|>2]]"),
        ],
    );
    exits(1, &[bundle, ("types/A.json", r#"{"type": "[[string|>number]]"}"#)]);
    for litter in ["Thumbs.db", "bundle.json.orig", "bundle.json~"] {
        exits(0, &[bundle, (litter, "[[|>a]]")]);
    }
    exits(1, &[("env.d.ts", "interface Env { a: 1 }"), ("B.json", r#"{"const": [[1|>2]] }"#)]);
    exits(
        1,
        &[
            ("env.d.ts", "[[|>interface Env { a: 1 }]]"),
            ("B.json", r#"{"type": "string", "maxLength": [[2|>1]] }"#),
        ],
    );
}

#[test]
fn a_keyword_that_is_not_modelled_counts() {
    schema(2, r#"{"type": "string", "neverHeardOf": [[1|>2]] }"#);
    schema(2, r#"{"type": "integer", "maximum": 900719925474099[[3|>2]] }"#);
    schema(2, r#"{"const": 10000000000000000000[[1|>2]] }"#);
    schema(
        2,
        r#"{"type": "object", "properties": {[[|>"x1": {"const": 1}]]}, "patternProperties": {"^x": {}}}"#,
    );
    schema(
        2,
        r#"{"type": "object", "allOf": [{"properties": {[[|>"a": {}]]}}], "unevaluatedProperties": false}"#,
    );
    schema(
        2,
        r##"{"type": "array", "contains": {"$ref": "#/$defs/ABody"}, "$defs": {"ABody": {"enum": [1[[|>, 2]] ]}}}"##,
    );
    schema(
        2,
        r#"{"$schema": "http://json-schema.org/draft-07/schema#", "type": "array", "prefixItems": [{"const": [[1|>2]] }]}"#,
    );
    schema(1, r#"{"type": "string", "pattern": "a", "maxLength": [[5|>4]] }"#);
    schema(0, r#"{"type": "string", "pattern": "a", "maxLength": [[4|>5]] }"#);
    schema(
        0,
        r#"{"type": "string", "not": {"const": "a", "title": "[[a|>b]]"}, "examples": ["[[a|>b]]"]}"#,
    );
}

#[test]
fn a_discriminator_that_repeats_the_tags_lets_an_event_be_added() {
    let document = "openapi: 3.1.0
components:
  schemas:
    A: {type: object, required: [t], properties: {t: {const: a}}}
    B: {type: object, required: [t], properties: {t: {const: b}}}
    C: {type: object, required: [t], properties: {t: {const: c}}}
    AnyEvent:
      oneOf: [{$ref: '#/components/schemas/A'}, {$ref: '#/components/schemas/B'} VARIANT ]
      discriminator:
        propertyName: t
        mapping: {a: '#/components/schemas/A', b: '#/components/schemas/B' ENTRY }
";
    let document = document.replace("VARIANT", "[[|>, {$ref: '#/components/schemas/C'}]]");
    for (code, tag) in [(0, "c"), (2, "d")] {
        let entry = format!("[[|>, {tag}: '#/components/schemas/C']]");
        exits(code, &[("api.yaml", &document.replace("ENTRY", &entry))]);
    }
}

#[test]
fn a_keyword_changes_with_those_that_it_depends_on() {
    schema(2, r#"{"type": "string", "if": {"const": "[[a|>b]]"}, "then": false}"#);
    schema(2, r#"{"type": "array", "contains": {"const": 1}, "minContains": [[1|>2]] }"#);
}

#[test]
fn a_withdrawn_way_to_import_a_name_breaks() {
    let files = [("a.d.ts", "export type A = 1"), ("b.d.ts", "export * from './a'")];
    let subpath = r#"{"name": "p", "exports": {".": "./a.js" [[, "./b": "./b.js"|>]] }}"#;
    exits(1, &[("package.json", subpath), files[0], files[1]]);
    let closed = r#"{"name": "p", "types": "a.d.ts" [[|>, "exports": {"./b": "./b.js"}]] }"#;
    exits(1, &[("package.json", closed), files[0], files[1]]);
    exits(1, &[("index.d.ts", "declare module '[[a|>b]]' { export type A = 1 }")]);
    typescript(1, "export interface A { a: 1 } [[export default A|>]]");
}

#[test]
fn a_file_that_only_a_deep_import_reaches_is_judged() {
    let manifest = ("package.json", r#"{"name": "p", "types": "i.d.ts"}"#);
    let index = ("i.d.ts", "export { A } from './a'");
    exits(1, &[manifest, index, ("a.d.ts", "export type A = 1; export type B = [[1|>2]]")]);
}

#[test]
fn only_a_tag_marks_a_name_as_internal() {
    typescript(0, "[[/** @internal */ export type A = 1;|>]] export type B = 1");
    typescript(1, "[[/** Not `@internal`. */ export type A = 1;|>]] export type B = 1");
}

#[test]
fn references_are_followed_to_other_files() {
    let user = r#"{"$id": "https://example.com/XBody", "$ref": "https://example.com/Word"}"#;
    let word = r#"{"$id": "https://example.com/Word", "enum": ["a" [[, "b"|>]] ]}"#;
    for target in ["https://example.com/Word", "Word", "/Word", "./a/../Word"] {
        let user = user.replace("https://example.com/Word", target);
        exits(1, &[("XBody.json", &user), ("Word.json", word)]);
    }
    let relative = |text: &str| text.replace("https://example.com/Word", "Word");
    exits(1, &[("XBody.json", &relative(user)), ("Word.json", &relative(word))]);
    let user = r#"{"$ref": "parts.json#/word"}"#;
    exits(0, &[("XBody.json", user), ("parts.json", r#"{"word": {"enum": ["a" [[|>, "b"]] ]}}"#)]);
}

#[test]
fn a_union_that_holds_itself_is_unchecked() {
    schema(2, r##"{"anyOf": [{"$ref": "#"}, {"const": [[1|>2]] }]}"##);
}

#[test]
fn a_member_of_an_enum_keeps_its_value() {
    let in_request =
        |members| format!("export enum E {{ {members} }} export interface XBody {{ e: E }}");
    typescript(1, &in_request("Low, [[|>Mid,]] High"));
    typescript(1, &in_request("[[A, B|>B, A]]"));
    typescript(1, &in_request("A = '[[a|>b]]', B = '[[b|>a]]'"));
    typescript(0, &in_request("Low, High [[|>, Highest]]"));
    typescript(0, &in_request("[[A = 1, B = 2|>B = 2, Renamed = 1]]"));
    // A member's name gives its enum no direction.
    typescript(1, "export enum E { ABody [[|>, B]] }");

    let output = exits(1, &[("index.ts", &in_request("A = 'a', B = '[[b|>c]]'"))]);
    assert!(output.contains("[word-removed] E can") && output.contains("2 changes"), "{output}");
}

#[test]
fn omitting_from_a_type_with_an_index_signature_is_unchecked() {
    let base = "type U = { a: 1; [key: string]: unknown };";
    typescript(2, &format!("{base} export type XWire = [[U|>Omit<U, 'z'>]]"));
}

#[test]
fn a_type_from_a_missing_package_changes_with_that_packages_version() {
    let index = ("index.d.ts", "import { A } from '@s/d/a'; export interface XWire { a: A }");
    for (expected, name) in [(2, "@s/d"), (2, "@types/s__d"), (0, "other")] {
        let manifest =
            format!(r#"{{"types": "index.d.ts", "dependencies": {{"{name}": "^[[1|>2]].0.0"}} }}"#);
        exits(expected, &[index, ("package.json", &manifest)]);
    }
}

#[test]
fn a_definition_inside_another_is_judged() {
    let nested = |inside| {
        format!(r#"{{"$defs": {{"v1": {{"type": "object", "$defs": {{{inside}}} }} }} }}"#)
    };
    schema(1, &nested(r#""A": {"type": "[[string|>number]]"}"#));
    schema(0, &nested(r#"[[|>"A": {"type": "string"}]]"#));
}

#[test]
fn the_default_of_a_server_variable_counts() {
    let servers = r#""servers": [{"url": "/{v}", "variables": {"v": {"default": "v[[1|>2]]"} } }]"#;
    schema(2, &format!(r#"{{"openapi": "3.1.0", {servers} }}"#));
}

#[test]
fn a_file_beside_a_bundle_keeps_its_types() {
    let bundle = ("bundle.json", r#"{"$defs": {"A": {"type": "string"} } }"#);
    let output = exits(1, &[bundle, ("types/A.json", r#"[[{"type": "string"}|>]]"#)]);
    assert!(output.contains("types/A.json can no longer be imported"), "{output}");
    let openapi =
        r#"{"openapi": "3.1.0", "components": {"schemas": { [["A": {"type": "string"}|>]] } } }"#;
    exits(1, &[bundle, ("openapi.json", openapi)]);
    exits(0, &[bundle, ("types/A.json", r#"[[|>{"type": "string"}]]"#)]);
}

#[test]
fn a_deleted_bundle_breaks_those_who_load_it() {
    let bundle = ("bundle.json", r#"[[{"$defs": {"A": {"type": "string"} } }|>]]"#);
    let file = ("types/A.json", r#"{"type": "string"}"#);
    let output = exits(1, &[bundle, file]);
    assert!(output.contains("bundle.json can no longer be imported"), "{output}");
    exits(1, &[bundle, ("index.d.ts", "export type A = string")]);
}

#[test]
fn a_withdrawn_import_path_is_one_change() {
    let manifest = r#"{"name": "p", "exports": {".": "./i.js" [[, "./a": "./a.js"|>]] }}"#;
    let types = "export type A = 1; export type B = 2; export default interface C {}";
    for (index, file) in
        [("export * from './a'", types), ("export type I = 1", &format!("[[{types}|>]]"))]
    {
        let output = exits(1, &[("package.json", manifest), ("i.d.ts", index), ("a.d.ts", file)]);
        assert!(
            output.starts_with("breaking[type-removed] ./a can no longer be imported"),
            "{output}"
        );
        assert!(output.contains("reaches: A, B, C\n1 change,"), "{output}");
    }
}

#[test]
fn functions_and_constants_are_unchecked_and_a_new_one_is_no_change() {
    for changed in [
        "export const HEADER = '[[a|>b]]'",
        "declare const h: { a: '[[a|>b]]' }; export { h }; export type K = keyof typeof h",
        "export declare namespace N { function f(a: [[1|>2]]): void }",
        "interface P { a: [[1|>2]] } export default function f(a: P): void {}",
        "export type F = (a: [[1|>2]]) => void",
        "export interface A { m(a: 1): void; m(a: [[2|>3]]): void }",
        "export interface A { m(a: 1): void } export interface A { m(a: [[2|>3]]): void }",
        "export interface A { (a: [[1|>2]]): void }",
        "export interface A { on: Record<string, ((a: [[1|>2]]) => void)[]> }",
        "interface B { m(a: [[1|>2]]): void } export interface A extends Partial<B> { a: 1 }",
        "export type A = { a: 1 } & ((a: [[1|>2]]) => void)",
        "export type A = Required<{ a?: string | ((a: [[1|>2]]) => void) }>",
    ] {
        typescript(2, changed);
    }
    typescript(1, "export type A = 1; [[export const HEADER = 'a'|>]]");
    typescript(1, "export interface A { a: 1; [[m(): void|>]] }");

    let old = "export interface ABody { a: 1 }";
    let new = "export interface ABody { a: 1; m(): void; f: () => 1 } export const C = 1; export function f() {}";
    let files = folder(&[("old.ts", old), ("new.ts", new)]);
    assert_eq!(run(files.path(), "diff old.ts new.ts --exact").0, 0);
    typescript(
        0,
        "export declare const R: readonly ['a' [[|>, 'b']] ]; export type XBody = (typeof R)[number]",
    );
}

#[test]
fn a_packages_other_files_count_only_if_they_declare_types() {
    let package =
        [("package.json", r#"{"types": "dist/i.d.ts"}"#), ("dist/i.d.ts", "export type A = 1")];
    for (code, name, text) in [
        (0, "test/a.test.ts", "f([[1|>2]])"),
        (0, "scripts/release.sh", "[[|>true]]"),
        (0, "deno.json", "// [[a|>b]]"),
        (0, ".github/ci.yml", "on: [[a|>b]]"),
        (2, "dist/other.d.ts", "export type B = [[1|>2]]"),
        (2, "schema.json", r#"{"const": [[1|>2]] }"#),
        (2, "api.proto", "[[a|>b]]"),
    ] {
        exits(code, &[package[0], package[1], (name, text)]);
    }
}

#[test]
fn types_is_no_fallback_for_exports() {
    let manifest = r#"{"name": "p", "types": "t/i.d.ts", "exports": {".": "./[[t|>dist]]/i.js", "./b": "./b.js"}}"#;
    let files =
        [("t/i.d.ts", "export type A = 1"), ("dist/i.js", " "), ("b.d.ts", "export type B = 1")];
    let output = exits(1, &[("package.json", manifest), files[0], files[1], files[2]]);
    assert!(output.contains(". can no longer be imported"), "{output}");

    let files = folder(&[
        ("package.json", r#"{"exports": "./dist/i.js"}"#),
        ("index.ts", "export type A = 1"),
    ]);
    assert_eq!(run(files.path(), "diff . .").0, 2);
}

#[test]
fn a_reference_under_a_nested_id_counts_wherever_it_is() {
    let outer = r#""$defs": {"T": {"type": "string"} }"#;
    let inner = r##""$id": "urn:a", "$defs": {"T": {"type": "[[string|>number]]"} }"##;
    let reference = r##"{"$ref": "#/$defs/T"}"##;
    schema(1, &format!(r#"{{ {outer}, "items": {{ {inner}, "items": {reference} }} }}"#));
    schema(
        2,
        &format!(r#"{{ {outer}, "type": "array", "not": {{ {inner}, "items": {reference} }} }}"#),
    );
    let moved = r#""$id": "http://a.test/[[a|>b]]/", "not": {"$ref": "urn:t"}"#;
    schema(2, &format!(r#"{{ "items": {{ {moved} }} }}"#));

    let relative = r#"{"items": {"$id": "sub/", "items": {"$ref": "b.json"}}}"#;
    let files = folder(&[("a.json", relative), ("b.json", "{}"), ("sub/b.json", "{}")]);
    let (code, output) = run(files.path(), "diff a.json a.json");
    assert!(code == 2 && output.contains("cannot resolve the reference"), "{output}");
}

#[test]
fn a_path_refers_to_a_component_by_name() {
    let document = |target: &str, user: &str| {
        format!(
            "openapi: 3.1.0
paths: {{/a: {{get: {{responses: {{200: {{$ref: '#/components/responses/Found'}} }} }} }} }}
components:
  responses: {{Found: {{content: {{'*/*': {{schema: {{$ref: '#/components/schemas/{target}'}} }} }} }} }}
  schemas:
    User: {{type: object, properties: {{a: {{}} {user} }} }}
    Twin: {{type: object, properties: {{a: {{}} }} }}
    SaveBody: {{type: array, items: {{$ref: '#/components/schemas/User'}} }}"
        )
    };
    exits(0, &[("api.yaml", &document("User", "[[|>, b: {}]]"))]);
    exits(2, &[("api.yaml", &document("[[User|>Twin]]", ""))]);
    // A request holds it, but the path may send it the other way.
    let widened = ", b: {enum: [1 [[|>, 2]] ]}";
    exits(1, &[("api.yaml", &document("User", widened))]);
    exits(0, &[("api.yaml", &document("Twin", widened))]);
}

#[test]
fn text_with_half_a_surrogate_pair_is_still_compared() {
    for text in [
        r"export interface XBody { a: '[[\ud800|>\ud801]]' }",
        r"export interface XBody { a: `[[\ud800|>\ud801]]` }",
        r"export interface XBody { '[[\ud800|>\ud801]]': string }",
        r"export interface XBody { '\ud800': [[string|>number]] }",
        r"export enum E { '\ud800' = '[[a|>b]]' } export interface XBody { a: E }",
        r"export enum E { A = '[[\ud800|>\ud801]]' } export interface XBody { a: E }",
        r"export interface XBody { a: import('[[\ud800|>\ud801]]').A }",
        r"import { A } from '[[\ud800|>\ud801]]'; export interface XBody { a: A }",
    ] {
        typescript(2, text);
    }
}

#[test]
fn an_unchecked_type_that_changed_through_a_reference_names_that_declaration() {
    let index = "import { Near } from './b'; export type A = Near extends 1 ? 2 : 3";
    let other =
        ("b.d.ts", "export {}; export type Near = Far extends 1 ? 2 : 3;\ntype Far = [[1|>2]]");
    let output = exits(2, &[("index.d.ts", index), other]);
    assert_eq!(output.matches("on `Far`, which changed\n  at new/b.d.ts:2").count(), 2, "{output}");

    let output = exits(2, &[("index.d.ts", &index.replace("3", "[[3|>4]]")), other]);
    assert!(output.contains("Near extends 1 ? 2 : 4\n  at new/index.d.ts:1"), "{output}");

    let user = ("XBody.json", r#"{"type": "number", "not": {"$ref": "YBody.json"}}"#);
    let output = exits(2, &[user, ("YBody.json", r#"{"enum": [1 [[|>, 2]] ]}"#)]);
    assert!(output.contains("on `YBody`, which changed\n  at new/YBody.json:1"), "{output}");
}
