//! Random shapes, changed at random. An independent validator judges every witness, and random
//! payloads look for a break that the comparison missed.

use egoz_contracts_diff::{Both, Side};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{try_compare, validator, witnesses};

#[derive(Clone)]
enum Shape {
    Leaf(&'static str, Value),
    Root,
    List(Box<Shape>),
    Map(Box<Shape>),
    Tuple(Vec<Shape>),
    Union(Vec<Shape>),
    /// Each key, whether it is required, and its shape.
    Object(Vec<(&'static str, bool, Shape)>),
}

fn leaf(random: &mut Rng, limits: bool) -> Shape {
    let (low, high) = (random.u8(..3), random.u8(3..6));
    let mut leaves = vec![
        ("string", json!({"type": "string"})),
        ("number", json!({"type": "number"})),
        ("boolean", json!({"type": "boolean"})),
        ("null", json!({"type": "null"})),
        ("'a'", json!({"const": "a"})),
        ("'b'", json!({"const": "b"})),
        ("'a' | 'b' | 1", json!({"enum": ["a", "b", 1]})),
    ];
    if limits {
        leaves.extend(
            [
                json!({}),
                json!({"type": "integer", "minimum": low, "maximum": high}),
                json!({"type": "number", "exclusiveMinimum": low}),
                json!({"type": "string", "minLength": low, "maxLength": high}),
                json!({"type": "string", "format": "date-time"}),
            ]
            .map(|schema| ("", schema)),
        );
    }
    let (typescript, schema) = leaves.swap_remove(random.usize(..leaves.len()));
    Shape::Leaf(typescript, schema)
}

fn shape(random: &mut Rng, depth: u8, limits: bool) -> Shape {
    let inner = |random: &mut Rng| shape(random, depth - 1, limits);
    match if depth == 0 { 0 } else { random.u8(..12) } {
        0..3 => leaf(random, limits),
        3 => Shape::List(Box::new(if random.bool() { Shape::Root } else { inner(random) })),
        4 => Shape::Map(Box::new(inner(random))),
        5 => Shape::Tuple((0..random.usize(1..3)).map(|_| inner(random)).collect()),
        6..8 => Shape::Union((0..random.usize(2..4)).map(|_| inner(random)).collect()),
        _ => Shape::Object(
            ["t", "a", "b"]
                .into_iter()
                .flat_map(|key| {
                    (key == "t" || random.bool()).then(|| (key, random.bool(), inner(random)))
                })
                .collect(),
        ),
    }
}

fn change(random: &mut Rng, target: &mut Shape, limits: bool) {
    let (choice, fresh) = (random.u8(..8), shape(random, 1, limits));
    match target {
        Shape::List(inner) | Shape::Map(inner) if choice > 1 => change(random, inner, limits),
        Shape::Tuple(parts) | Shape::Union(parts) if choice > 0 => {
            match (choice, random.usize(..parts.len())) {
                (1, _) => parts.push(fresh),
                (2, at) if parts.len() > 1 => drop(parts.remove(at)),
                (_, at) => change(random, &mut parts[at], limits),
            }
        }
        Shape::Object(fields) if choice > 0 => match (choice, random.usize(..fields.len())) {
            (1, _) if fields.iter().all(|field| field.0 != "c") => {
                fields.push(("c", random.bool(), fresh))
            }
            (2, at) if fields.len() > 1 => drop(fields.remove(at)),
            (3, at) => fields[at].1 ^= true,
            (_, at) => change(random, &mut fields[at].2, limits),
        },
        _ if random.bool() => *target = fresh,
        _ => *target = Shape::Union(vec![target.clone(), fresh]),
    }
}

impl Shape {
    /// A `sender` writes no undeclared key.
    fn schema(&self, sender: bool) -> Value {
        let all = |parts: &[Self]| parts.iter().map(|part| part.schema(sender)).collect::<Value>();
        match self {
            Self::Leaf(_, schema) => schema.clone(),
            Self::Root => json!({"$ref": "#"}),
            Self::List(item) => json!({"type": "array", "items": item.schema(sender)}),
            Self::Map(value) => {
                json!({"type": "object", "additionalProperties": value.schema(sender)})
            }
            Self::Tuple(parts) => {
                json!({"type": "array", "prefixItems": all(parts), "items": false, "minItems": parts.len()})
            }
            Self::Union(parts) => json!({"anyOf": all(parts)}),
            Self::Object(fields) => {
                let mut object = json!({
                "type": "object",
                "properties": fields.iter().map(|(key, _, shape)| (*key, shape.schema(sender))).collect::<Value>(),
                "required": fields.iter().filter(|field| field.1).map(|field| field.0).collect::<Value>(),
                });
                if sender {
                    object["additionalProperties"] = false.into();
                }
                object
            }
        }
    }

    fn typescript(&self) -> String {
        let all = |parts: &[Self], between| {
            parts.iter().map(Self::typescript).collect::<Vec<_>>().join(between)
        };
        match self {
            Self::Leaf(text, _) => (*text).into(),
            Self::Root => "Root".into(),
            Self::List(item) => format!("({})[]", item.typescript()),
            Self::Map(value) => format!("{{ [key: string]: {} }}", value.typescript()),
            Self::Tuple(parts) => format!("[{}]", all(parts, ", ")),
            Self::Union(parts) => all(parts, " | "),
            Self::Object(fields) => {
                let field = |(key, required, shape): &(&str, bool, Self)| {
                    format!("{key}{}: {};", if *required { "" } else { "?" }, shape.typescript())
                };
                format!("{{ {} }}", fields.iter().map(field).collect::<String>())
            }
        }
    }

    /// A payload that is likely to fit.
    fn sample(&self, random: &mut Rng, root: &Self, depth: u8) -> Value {
        let some = if depth > 4 { 0 } else { random.usize(..3) };
        let inner = |shape: &Self, random: &mut Rng| shape.sample(random, root, depth + 1);
        match self {
            Self::Leaf(_, schema) => {
                let mut values = json!([
                    null,
                    true,
                    0,
                    1,
                    0.5,
                    2.5,
                    4,
                    9,
                    "",
                    "a",
                    "b",
                    "abcd",
                    "2026-01-01T00:00:00Z",
                    [],
                    {}
                ])
                .as_array()
                .unwrap()
                .clone();
                random.shuffle(&mut values);
                let is = |value: &Value, kind| {
                    schema["type"] == kind
                        && matches!(
                            (value, kind),
                            (Value::Null, "null")
                                | (Value::Bool(_), "boolean")
                                | (Value::Number(_), "number" | "integer")
                                | (Value::String(_), "string")
                        )
                };
                let fits = |value: &&Value| {
                    ["null", "boolean", "number", "integer", "string"]
                        .into_iter()
                        .any(|kind| is(value, kind))
                        || schema.get("const") == Some(value)
                        || schema["enum"].as_array().is_some_and(|words| words.contains(value))
                };
                values.iter().find(fits).unwrap_or(&values[0]).clone()
            }
            Self::Root => inner(root, random),
            Self::List(item) => (0..some).map(|_| inner(item, random)).collect(),
            Self::Map(value) => {
                ["t", "z"].into_iter().take(some).map(|key| (key, inner(value, random))).collect()
            }
            Self::Tuple(parts) => parts.iter().map(|part| inner(part, random)).collect(),
            Self::Union(parts) => inner(&parts[random.usize(..parts.len())], random),
            Self::Object(fields) => fields
                .iter()
                .flat_map(|(key, required, shape)| {
                    (*required || random.bool()).then(|| (*key, inner(shape, random)))
                })
                .collect(),
        }
    }
}

#[test]
fn every_witness_is_real_and_no_break_is_missed() {
    let rounds = std::env::var("DIFF_ROUNDS").map_or(200, |rounds| rounds.parse().unwrap());
    let mut judged = 0;
    for seed in 0..rounds {
        let (random, as_schema) = (&mut Rng::with_seed(seed), seed % 2 == 0);
        let old = Shape::Object(vec![("r", true, shape(random, 3, as_schema))]);
        let mut new = old.clone();
        (0..random.u8(1..4)).for_each(|_| change(random, &mut new, as_schema));
        let sides = Both { old, new };
        let texts = [&sides.old, &sides.new].map(|side| {
            if as_schema {
                json!({"allOf": [side.schema(false)]}).to_string()
            } else {
                format!("type Root = {}", side.typescript())
            }
        });
        for only in [None, Some("Root")] {
            let report = try_compare(&texts[0], &texts[1], only).unwrap();
            let context =
                format!("seed {seed}\n{}\n{}\n{}", texts[0], texts[1], report.to_text(false));
            for sender in Side::BOTH {
                let (sends, reads) = (
                    validator(&sides[sender].schema(true)),
                    validator(&sides[sender.other()].schema(false)),
                );
                let breaks = |payload: &Value| sends.is_valid(payload) && !reads.is_valid(payload);
                let found = witnesses(&report, sender);
                assert!(found.iter().all(breaks), "a false witness at {context}");
                let missed = (0..30)
                    .filter(|_| report.changes.iter().all(|it| it.witnesses[sender].is_none()))
                    .map(|_| sides[sender].sample(random, &sides[sender], 0))
                    .find(breaks);
                assert_eq!(missed, None, "a missed break at {context}");
                judged += found.len();
            }
        }
    }
    assert!(judged as u64 > 2 * rounds, "{judged}");
}
