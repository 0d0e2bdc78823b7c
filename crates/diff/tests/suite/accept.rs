//! A line of an accept file lets one change pass, and no other.

use egoz_contracts_diff::Verdict;
use serde_json::json;

use crate::support::{compare, compare_paths, folder, outline};

/// The verdict on `old` to `later`, with the lines that accept `old` to `accepted`.
#[track_caller]
fn verdict(old: &str, accepted: &str, later: &str) -> Verdict {
    let mut report = compare(old, accepted);
    let lines = report.to_accept(false);
    assert_ne!(report.verdict(false), Verdict::Pass, "{accepted}");
    assert_eq!((report.accept(&lines), report.verdict(false)), (vec![], Verdict::Pass), "{lines}");

    let mut report = compare(old, later);
    report.accept(&lines);
    report.verdict(false)
}

#[test]
fn a_line_accepts_no_other_change() {
    let long = "x".repeat(300);
    let [long_b, long_c] = ["b", "c"].map(|end| format!("'a' | '{long}{end}'"));
    for [old, accepted, later] in [
        ["'a'", "'a' | 'b'", "'a' | 'c'"],
        ["'a'", "'a' | 'b'", "'a' | 'b' | 'c'"],
        ["'a'", &long_b, &long_c],
        ["string", "{ a: { b: 1 } }", "{ a: { b: 2 } }"],
        ["{ a: 1 }", "{ a: 1; b: 1 }", "{ a: 1; b: 2 }"],
        [
            "{ t: 1; a: 1 } | { t: 2; a: 1 }",
            "{ t: 1 } | { t: 2; a: 1 }",
            "{ t: 1; a: 1 } | { t: 2 }",
        ],
        ["Date", "URL", "RegExp"],
        ["Date", "{ a: 1 }", "{ a: 2 }"],
        ["{ a: Date; b: Date }", "{ a: URL; b: Date }", "{ a: URL; b: URL }"],
        ["{ a: Date; b: Date }", "{ a: URL; b: Date }", "{ a: Date; b: URL }"],
        ["Awaited<P>; type P = 1", "Awaited<P>; type P = 2", "Awaited<P>; type P = 3"],
        ["{ m(a: 1): void }", "{ m(a: 2): void }", "{ m(a: 3): void }"],
    ] {
        let text = |shape| format!("export {{}}; export type A = {shape}");
        assert_ne!(verdict(&text(old), &text(accepted), &text(later)), Verdict::Pass, "{later}");
    }
    let paths =
        |name| format!(r#"{{"openapi": "3.1.0", "paths": {{"/a": {{"a": "{long}{name}"}} }} }}"#);
    assert_eq!(verdict(&paths(1), &paths(2), &paths(3)), Verdict::Unknown);
}

#[test]
fn a_line_outlasts_edits_beside_its_change() {
    let old = "interface A { a: 1; b?: 1; d: Date }";
    let later = "// Moved.\ntype New = 1;\ninterface A { d: URL; b: 1; c?: 1; a: 1 | 2 }";
    assert_eq!(verdict(old, "interface A { a: 1 | 2; b: 1; d: URL }", later), Verdict::Pass);
}

#[test]
fn comments_and_line_endings_do_not_count_and_users_text_stays_text() {
    let mut report = compare("type A = 'a'", r"type A = 'a' | ' # b' | '\t#\n::c ##[d'");
    let lines = report.to_accept(false);
    assert_eq!(lines.lines().count(), 2, "{lines}");
    assert!(!lines.contains(" #") && !lines.contains("##["), "{lines}");
    for ending in ["\n", "\r\n", "\r"] {
        let file = format!("# Why.\n\n{}stale\n", lines.replace('\n', "\t# Reason.\n  "));
        assert_eq!(report.accept(&file.replace('\n', ending)), [5]);
        assert_eq!(report.verdict(true), Verdict::Pass);
    }
    assert_eq!(
        (report.accept(&lines.replace("can now", "#")).len(), report.verdict(false)),
        (2, Verdict::Fail)
    );
}

/// Accept files are committed, so their lines must not depend on the platform or the compiler.
#[test]
fn lines_are_stable() {
    let report = compare("type A = { a: 1; d: Date }", "type A = { a: 1 | 2; d: URL }");
    assert_eq!(
        report.to_accept(false),
        "word-added A.a can now be 2 [93d9dd8790dd0abb]\n\
         unchecked A (changed): cannot model a type that is not declared here: URL [8440687fb3225529]\n"
    );
}

#[test]
fn each_field_whose_declaration_changed_needs_its_own_line() {
    let shared = "interface Page<T> { items: T[] } type E1 = 'a'; type E2 = 'a' | 'b';
        interface V1 { n: 1; o: O1 } interface V2 { n: 1; o: O2 }
        interface O1 { z: 1 } interface O2 { z: 2 }
        interface D1 { d: Date } interface D2 { d: URL }";
    for types in [
        "interface AWire { user: FIRST } export interface BWire { owner: SECOND }",
        "interface BWire { user: FIRST } export interface AWire { owner: SECOND }",
        "interface AWire { a: FIRST; b: SECOND }",
        "interface AWire { a: FIRST[]; b: SECOND[] | null }",
        "interface AWire { a: Page<FIRST>; b: Page<SECOND> }",
        "interface AWire { x: FIRST } export interface BWire { a: AWire; x: SECOND }",
        "type AWire = FIRST; export interface BWire { x: SECOND }",
        "type AWire = P[]; interface P { a: FIRST; b: SECOND }",
        "type AWire = FIRST & { a: 1 }; export type BWire = SECOND & { b: 1 }",
    ] {
        for [v1, v2] in [["V1", "V2"], ["E1", "E2"], ["D1", "D2"]] {
            let published =
                shared.replace("interface", "export interface").replace("type", "export type");
            for shared in [shared, &published] {
                let build_text = |first, second| {
                    let types = types.replace("FIRST", first).replace("SECOND", second);
                    format!("export {{}}; {shared} export {types}")
                };
                let later = build_text(v2, v2);
                let verdict = verdict(&build_text(v1, v1), &build_text(v2, v1), &later);
                assert_ne!(verdict, Verdict::Pass, "{later}");
            }
        }
    }
}

#[test]
fn a_line_for_a_type_does_not_cover_a_field_that_starts_to_use_it() {
    for [before, after] in [["'a'", "'a' | 'b'"], ["{ a: 1; b: 1 }", "{ a: 1; b: 1; c: 1 }"]] {
        let build_text = |shape, field| {
            format!("type T = {shape}; type Old = {before}; interface B {{ t: T; u: {field} }}")
        };
        let old = build_text(before, "Old");
        let later = build_text(after, "T");
        assert_eq!(verdict(&old, &build_text(after, "Old"), &later), Verdict::Fail, "{later}");
    }
}

#[test]
fn each_property_whose_reference_changed_needs_its_own_line() {
    let build_text = |first, second| {
        let build_holder =
            |version| json!({"properties": {"a": {"$ref": format!("#/$defs/{version}")}}});
        let build_version =
            |value| json!({"type": "object", "properties": {"n": {"const": value}}});
        json!({"$defs": {
            "AWire": build_holder(first), "BWire": build_holder(second),
            "V1": build_version(1), "V2": build_version(2),
        }})
        .to_string()
    };
    let [old, accepted, later] =
        [("V1", "V1"), ("V2", "V1"), ("V2", "V2")].map(|(a, b)| build_text(a, b));
    assert_eq!(verdict(&old, &accepted, &later), Verdict::Fail);
}

/// Two versions of a type, for a changed field, a removed field, an enum and an unchecked construct.
const VERSIONS: [[&str; 2]; 4] = [
    ["{ n: 1 }", "{ n: 2 }"],
    ["{ n: 1; m: 1 }", "{ n: 1 }"],
    ["'a'", "'a' | 'b'"],
    ["{ d: Date }", "{ d: URL }"],
];

/// Asserts that the lines for changing `FIRST` from `v1` to `v2` do not accept the same change of
/// `SECOND`, and the reverse. The first of `files` is the input, and references the others.
#[track_caller]
fn assert_separate_lines(files: &[(&str, &str)], [v1, v2]: [&str; 2]) {
    let write_version = |first, second| {
        let fill = |text: &str| text.replace("FIRST", first).replace("SECOND", second);
        let texts = Vec::from_iter(files.iter().map(|(name, text)| (*name, fill(text))));
        folder(&Vec::from_iter(texts.iter().map(|(name, text)| (*name, text.as_str()))))
    };
    let old = write_version(v1, v1);
    let compare_with = |first, second| {
        let new = write_version(first, second);
        compare_paths(&old.path().join(files[0].0), &new.path().join(files[0].0), None).unwrap()
    };
    for (first, second) in [(v2, v1), (v1, v2)] {
        let lines = compare_with(first, second).to_accept(false);
        assert!(!lines.is_empty(), "{files:?}");
        let mut report = compare_with(v2, v2);
        report.accept(&lines);
        assert_ne!(report.verdict(false), Verdict::Pass, "{files:?}\n{lines}");
    }
}

#[test]
fn private_types_with_the_same_name_are_different_declarations() {
    for types in [
        "export interface AWire { user: FIRST } export interface BWire { owner: SECOND }",
        "export interface AWire { a: FIRST; b: SECOND[] }",
    ] {
        for versions in VERSIONS {
            let [v1, v2] = versions.map(|shape| format!("export type User = {shape};"));
            let text =
                format!("export {{}}; namespace V1 {{ {v1} }} namespace V2 {{ {v2} }} {types}");
            assert_separate_lines(&[("index.d.ts", &text)], ["V1.User", "V2.User"]);
            assert_separate_lines(
                &[("index.d.ts", types), ("v1.d.ts", &v1), ("v2.d.ts", &v2)],
                ["import('./v1').User", "import('./v2').User"],
            );
        }
    }
}

#[test]
fn unnamed_reference_targets_are_different_declarations() {
    let [first, second] = ["FIRST", "SECOND"].map(|target| json!({"$ref": target}));
    let build_object = |properties| json!({"type": "object", "properties": properties});
    for definitions in [
        json!({"AWire": build_object(json!({"a": first, "b": second}))}),
        json!({"AWire": build_object(json!({"a": first})), "BWire": build_object(json!({"b": second}))}),
    ] {
        for [v1, v2] in [
            [1, 2].map(|value| build_object(json!({"n": {"const": value}}))),
            [build_object(json!({"n": {}, "m": {}})), build_object(json!({"n": {}}))],
            [json!({"enum": ["a"]}), json!({"enum": ["a", "b"]})],
            ["a", "b"].map(|pattern| build_object(json!({"n": {"pattern": pattern}}))),
        ] {
            let [input, models, v1, v2] =
                [json!({"$defs": definitions}), json!({"V1": v1, "V2": v2}), v1, v2]
                    .map(|document| document.to_string());
            let files =
                [("a.json", &*input), ("models.json", &models), ("v1.json", &v1), ("v2.json", &v2)];
            assert_separate_lines(&files, ["v1.json", "v2.json"]);
            assert_separate_lines(&files, ["models.json#/V1", "models.json#/V2"]);
        }
    }
}

#[test]
fn a_line_for_a_retargeted_alias_does_not_cover_a_direct_change() {
    for types in [
        "export type Alias = FIRST; export interface AWire { x: Alias; y: SECOND }",
        "export type Alias = FIRST; export interface AWire { x: Alias[]; y: { z: SECOND } }",
        "export type Alias<T> = FIRST; export interface AWire { x: Alias<1>; y: SECOND }",
        "type Alias = FIRST; export interface AWire { x: Alias; y: SECOND }",
    ] {
        for [v1, v2] in VERSIONS {
            for export in ["", "export"] {
                let text = format!(
                    "export {{}}; {export} type V1 = {v1}; {export} type V2 = {v2}; {types}"
                );
                assert_separate_lines(&[("index.d.ts", &text)], ["V1", "V2"]);
            }
        }
    }
}

#[test]
fn a_retargeted_alias_is_one_change_for_all_fields_that_use_it() {
    let build_text = |target| {
        format!(
            "type V1 = {{ n: 1 }}; type V2 = {{ n: string }}; type Alias<T = 1> = {target};
            type Page<T> = {{ items: T[] }}; type Indirect = Alias;
            interface BWire {{ a: Alias; b: Alias<2>[]; c: Page<Alias>; d: Indirect | null }}"
        )
    };
    assert_eq!(outline(&compare(&build_text("V1"), &build_text("V2"))), ["!type-changed Alias n"]);
}

#[test]
fn each_field_inside_a_replaced_type_needs_its_own_line() {
    for fields in ["a: FIRST; b: SECOND", "a: { c: FIRST }; b: SECOND[]"] {
        for [v1, v2] in VERSIONS {
            let build_text = |name, first, second| {
                let fields = fields.replace("FIRST", first).replace("SECOND", second);
                format!(
                    "export {{}}; type V1 = {v1}; type V2 = {v2}; interface {name} {{ {fields} }}
                    export interface AWire {{ x: {name} }}"
                )
            };
            let old = build_text("Old", "V1", "V1");
            let later = build_text("New", "V2", "V2");
            for accepted in [build_text("New", "V2", "V1"), build_text("New", "V1", "V2")] {
                assert_ne!(verdict(&old, &accepted, &later), Verdict::Pass, "{accepted}");
            }
        }
    }
}

#[test]
fn a_type_that_uses_both_private_versions_needs_a_line_for_each_field() {
    for [v1, v2] in VERSIONS {
        let text = format!(
            "export {{}}; type V1 = {v1}; type V2 = {v2};
            export interface AWire {{ a: FIRST; b: SECOND; c: V1; d: V2 }}"
        );
        assert_separate_lines(&[("index.d.ts", &text)], ["V1", "V2"]);
    }
}

#[test]
fn lines_written_by_version_0_17_still_match() {
    for [old, new, lines] in [
        [
            "type A = { a: [1]; b: Date }; interface XBody { p?: string; q: string | null }
            interface V1 { n: 1 } interface V2 { n: string } interface AWire { user: V1 }",
            "type A = { a: [1, 1]; b: Date }; interface XBody { p?: never; q: never }
            interface V1 { n: 1 } interface V2 { n: string } interface AWire { user: V2 }",
            r"
            length-changed A.a held 1 items and now holds 2 [c3d55cf7dc791654]
            type-changed AWire.user.n changed from 1 to string [d83a440f4e293d93]
            type-changed XBody.p changed from string to nothing [89c61df7212ed00a]
            null-removed XBody.q can no longer be null [9bd58d90586690d0]
            type-changed XBody.q changed from string or null to nothing [ecfa5c8ef8418068]",
        ],
        [
            r#"{"title": "XBody", "type": "object", "properties": {}}"#,
            r#"{"title": "XBody", "type": "object", "properties": {}, "additionalProperties": false}"#,
            "other-keys-changed XBody other keys were ignored and are now refused [fea478196c5fe50b]",
        ],
    ] {
        let mut report = compare(old, new);
        assert_eq!(
            (report.accept(lines), report.verdict(true)),
            (vec![], Verdict::Pass),
            "{lines}"
        );
    }
}
