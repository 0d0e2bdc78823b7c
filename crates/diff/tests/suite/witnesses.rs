//! Random schemas made of any keywords, modelled or not. An independent validator judges every
//! witness, and checks that two schemas which compare as the same do take the same payloads.

use egoz_contracts_diff::{Both, Side, Verdict};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{parse, try_compare};

const DIALECTS: [&str; 2] =
    ["https://json-schema.org/draft/2020-12/schema", "http://json-schema.org/draft-07/schema#"];

fn pick(random: &mut Rng, values: Value) -> Value {
    random.choice(values.as_array().unwrap()).unwrap().clone()
}

fn payload(random: &mut Rng, depth: u8) -> Value {
    let some = random.usize(..3);
    match if depth == 0 { 0 } else { random.u8(..3) } {
        0 => pick(
            random,
            json!([null, true, false, 0, 1, 2, 1.5, "", "a", "b", "abc", "2026-01-01"]),
        ),
        1 => (0..some).map(|_| payload(random, depth - 1)).collect(),
        _ => (0..some)
            .map(|_| (random.choice(["a", "b", "c"]).unwrap(), payload(random, depth - 1)))
            .collect(),
    }
}

fn add_keyword(random: &mut Rng, target: &mut Value, depth: u8) {
    let inner = |random: &mut Rng| schema(random, depth - 1);
    let names = |random: &mut Rng, names: &str| {
        random.choice(Vec::from_iter(names.split(' '))).unwrap().to_owned()
    };
    let (keyword, value) = match random.u8(..if depth == 0 { 8 } else { 20 }) {
        0 => {
            ("type".into(), names(random, "null boolean integer number string array object").into())
        }
        1 => (
            "type".into(),
            pick(random, json!(["object", ["string", "null"], ["array", "object"]])),
        ),
        2 => ("enum".into(), json!([payload(random, 0), payload(random, 1)])),
        3 => ("const".into(), payload(random, 0)),
        4 => (
            names(
                random,
                "minimum exclusiveMaximum minLength maxLength minItems maxItems maxProperties",
            ),
            random.u8(..3).into(),
        ),
        5 => ("required".into(), json!([names(random, "a b")])),
        6 => (names(random, "uniqueItems nullable readOnly"), true.into()),
        7 => (names(random, "format pattern"), names(random, "date int8 a").into()),
        8..12 => {
            ("properties".into(), json!({"a": inner(random), names(random, "b c"): inner(random)}))
        }
        12..14 => {
            (names(random, "additionalProperties unevaluatedProperties items"), inner(random))
        }
        14 => (
            names(random, "additionalProperties unevaluatedProperties unevaluatedItems"),
            false.into(),
        ),
        15 => (names(random, "not if then contains propertyNames"), inner(random)),
        16 => (names(random, "patternProperties dependentSchemas"), json!({"a": inner(random)})),
        17 => ("$ref".into(), "#/definitions/Shared".into()),
        _ => {
            (names(random, "allOf anyOf oneOf prefixItems"), json!([inner(random), inner(random)]))
        }
    };
    target[keyword] = value;
}

fn schema(random: &mut Rng, depth: u8) -> Value {
    let mut schema = json!({});
    (0..random.u8(1..4)).for_each(|_| add_keyword(random, &mut schema, depth));
    schema
}

/// Adds, replaces or removes one keyword, at a random depth.
fn change(random: &mut Rng, schema: &mut Value) {
    let keywords = schema.as_object_mut().unwrap();
    let keyword = random.choice(keywords.keys()).cloned().unwrap_or_default();
    let inner = match (keyword.as_str(), keywords.get_mut(&keyword)) {
        ("properties" | "patternProperties" | "dependentSchemas", Some(map)) => map.get_mut("a"),
        ("allOf" | "anyOf" | "oneOf" | "prefixItems", Some(list)) => list.get_mut(0),
        (_, value) => value.filter(|value| value.is_object()),
    };
    match (inner, random.u8(..4)) {
        (Some(inner), 1..) => change(random, inner),
        (_, 0) => drop(keywords.remove(&keyword)),
        _ => add_keyword(random, schema, 1),
    }
}

#[test]
fn no_witness_is_wrong_and_no_difference_passes_unseen() {
    let rounds = std::env::var("DIFF_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap());
    let mut judged = 0;
    for seed in 0..rounds {
        let random = &mut Rng::with_seed(seed);
        let old = schema(random, 2);
        let mut new = old.clone();
        change(random, &mut new);
        let shared = schema(random, 0);
        let document = |schema| json!({"$schema": DIALECTS[usize::from(seed % 3 == 0)], "allOf": [schema], "definitions": {"Shared": shared}});
        let documents = Both { old: document(old), new: document(new) };
        let report =
            try_compare(&documents.old.to_string(), &documents.new.to_string(), Some("Root"))
                .unwrap();
        let context =
            format!("seed {seed}\n{}\n{}\n{}", documents.old, documents.new, report.to_text(false));
        let validator =
            |schema| jsonschema::options().should_validate_formats(true).build(schema).unwrap();
        let judges = Both { old: validator(&documents.old), new: validator(&documents.new) };

        for sender in Side::BOTH {
            let shown = report
                .changes
                .iter()
                .filter_map(|change| change.witnesses[sender].as_ref()?.payload.as_ref());
            for witness in shown.map(|json| parse(json.get())) {
                assert!(
                    judges[sender].is_valid(&witness) && !judges[sender.other()].is_valid(&witness),
                    "{context}"
                );
                judged += 1;
            }
        }
        if report.verdict(true) == Verdict::Pass {
            let mut payloads = (0..200).map(|_| payload(random, 2));
            assert_eq!(
                payloads.find(|it| judges.old.is_valid(it) != judges.new.is_valid(it)),
                None,
                "{context}"
            );
        }
    }
    assert!(judged > rounds / 4, "{judged}");
}
