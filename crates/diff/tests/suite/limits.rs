//! Inputs that are built to crash or hang a checker.

use egoz_contracts_diff::Verdict;
use serde_json::{Value, json};

use crate::support::*;

fn refusal(text: &str) -> String {
    try_compare(text, "type A = 1", None).unwrap_err().to_string()
}

#[test]
#[ignore = "slow"]
fn deep_brackets_are_read_up_to_the_limit() {
    for (open, close) in [("{ a: ", " }"), ("(", ")"), ("Array<", ">"), ("[", "]")] {
        let nest =
            |depth, leaf| format!("type A = {}{leaf}{}", open.repeat(depth), close.repeat(depth));
        assert_eq!(compare(&nest(450, "1"), &nest(450, "2")).verdict(false), Verdict::Fail);
        assert!(refusal(&nest(100_000, "1")).contains("nested deeper than the limit"));
    }
    assert!(
        refusal(&format!("{}true{}", r#"{"items":"#.repeat(100_000), "}".repeat(100_000)))
            .contains("recursion limit")
    );
}

#[test]
#[ignore = "slow"]
fn long_chains_without_brackets_are_read() {
    for text in [
        format!("type A = 1{}", "[]".repeat(20_000)),
        format!("type A = {}1", "keyof ".repeat(2000)),
        format!("type A = {}1", "1 extends 1 ? 1 : ".repeat(20_000)),
        format!("type A = {{ f: {}1 }}", "() => ".repeat(20_000)),
        (0..10_000)
            .map(|n| format!("type T{n} = T{};", n + 1))
            .chain(["type T10000 = 1".into()])
            .collect(),
    ] {
        assert_eq!(compare(&text, &text).verdict(true), Verdict::Pass);
    }
    assert!(
        refusal(&format!("type A = {}1", "keyof ".repeat(600_000)))
            .contains("longer than the limit")
    );
}

#[test]
fn a_witness_too_large_to_show_still_counts() {
    for fields in ["a: N", "a: N; b: N"] {
        let chain = |leaf| {
            (0..2000)
                .map(|n| {
                    format!("type T{n} = {{ {} }};", fields.replace('N', &format!("T{}", n + 1)))
                })
                .collect::<String>()
                + leaf
        };
        let report =
            try_compare(&chain("type T2000 = 1"), &chain("type T2000 = string"), Some("T0"))
                .unwrap();
        assert!(
            report.changes[0].breaking
                && report.changes[0].witnesses.old.as_ref().unwrap().payload.is_none()
        );
    }
}

#[test]
fn endless_generics_end() {
    let growing =
        |leaf| format!("type G<T> = {{ v: T; a?: G<T[]>; b?: G<[T]> }}; type A = G<{leaf}>");
    assert_eq!(compare(&growing("1"), &growing("1")).unchecked.len(), 2);
    assert_eq!(compare(&growing("1"), &growing("2")).verdict(false), Verdict::Fail);
    let doubling: String = (0..60)
        .map(|n| format!("type G{n}<T> = {{ a: G{0}<T[]>; b: G{0}<[T]> }};", n + 1))
        .collect();
    assert!(refusal(&doubling).contains("too many shapes"));
    let product: Vec<_> = (0..40).map(|n| format!("({{ a{n}: 1 }} | {{ b{n}: 1 }})")).collect();
    assert!(refusal(&format!("type A = {}", product.join(" & "))).contains("too many shapes"));
}

#[test]
fn cycles_end() {
    let both = "interface X { n?: X; x: 1 } interface Y { n?: Y; y: 1 } type A = X & Y; interface Endless { n: Endless }";
    assert_eq!(compare(both, both).verdict(true), Verdict::Pass);
    assert!(refusal("interface A extends A {}").contains("in terms of itself"));
    assert!(refusal(r##"{"$ref": "#"}"##).contains("in terms of itself"));
}

#[test]
fn yaml_that_nests_or_expands_without_end_is_refused() {
    let laughs = (0..30).map(|n| format!("a{}: &a{0} [*a{n}, *a{n}, *a{n}]\n", n + 1));
    let stairs = (0..2000).map(|depth| format!("{}items:\n", " ".repeat(depth)));
    for text in [
        format!("a0: &a0 1\n{}", String::from_iter(laughs)),
        String::from_iter(stairs),
        "- ".repeat(100_000),
        "[".repeat(100_000),
    ] {
        let files = folder(&[("a.yaml", &text)]);
        let (code, output) = run(files.path(), "diff a.yaml a.yaml");
        assert!(code == 2 && output.contains("a.yaml: not readable as YAML"), "{output}");
    }
}

#[test]
fn long_witnesses_keep_the_report_small() {
    for (kind, keyword, limit) in [
        ("string", "maxLength", 900_000),
        ("array", "maxItems", 900_000),
        ("string", "maxLength", 60_000),
    ] {
        let schema = |limit: u32| {
            let fields = (0..300).map(|n| (format!("f{n}"), json!({"type": kind, keyword: limit})));
            json!({"type": "object", "properties": Value::from_iter(fields)}).to_string()
        };
        let report = compare(&schema(limit), &schema(limit - 1));
        assert_eq!(report.changes.iter().filter(|change| change.breaking).count(), 300);
        assert!(report.to_json().unwrap().len() < 3_000_000);
    }
}

#[test]
#[ignore = "slow"]
fn a_large_vocabulary_can_be_used_everywhere() {
    let contract = |words: usize| {
        let words = Vec::from_iter((0..words).map(|n| format!("'w{n}'"))).join(" | ");
        let users =
            String::from_iter((0..2000).map(|n| format!("interface T{n}Wire {{ w: W | null }}")));
        format!("type W = {words}; {users}")
    };
    assert_eq!(outline(&compare(&contract(600), &contract(601))), ["!word-added W"]);
}
