//! The decoder and an independent validator give the same verdicts, but for a new word in a
//! response, which the decoder takes.

use std::collections::BTreeSet;

use egoz_contracts::registry::Entry;
use egoz_contracts_diff::Direction;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{cases, generated, parse, published, read, validator};

fn pick<T: Clone>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())].clone()
}

/// A value from the edge of some kind.
fn odd_value(random: &mut Rng) -> Value {
    let values = json!([
        null, true, false, 0, 1, -1, 0.5, 50, 51, 100, 100.5, 3.0, 9007199254740991u64, 9007199254740992u64, 1e300,
        "", "minimal", "delta", "dark", "2026-03-02", "2026-03-02 09:00:00Z", "2026-02-30T09:00:00Z",
        "2026-03-02T09:00:00+01:00", "2026-03-02T09:00:00+0100", "2026-03-02t09:00:00z", "2016-12-31T23:59:60Z",
        "2026-03-02T09:00:60Z", "2026-03-02T24:00:00Z", [], [null], ["a", [], {}, true], {}, {"dark": null}
    ]);
    pick(random, values.as_array().unwrap())
}

/// A random payload that `schema` takes, in the form that the encoder gives.
fn valid(random: &mut Rng, schema: &Value, root: &Value, depth: u8) -> Value {
    if let Some(target) = schema["$ref"].as_str() {
        return valid(random, root.pointer(&target[1..]).unwrap(), root, depth);
    }
    if let Some(branches) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        // Deep down, null is the way out of a type that holds itself.
        let null = branches.iter().find(|branch| depth > 5 && branch["type"] == "null");
        let branch = null.cloned().unwrap_or_else(|| pick(random, branches));
        return valid(random, &branch, root, depth);
    }
    if let Some(words) =
        schema["enum"].as_array().cloned().or(schema.get("const").map(|word| vec![word.clone()]))
    {
        return pick(random, &words);
    }
    let min = schema["minimum"].as_f64().unwrap_or(-1e6);
    let max = schema["maximum"].as_f64().unwrap_or(1e13);
    let number = min + (max - min) * random.f64();
    let some = if depth > 5 { 0 } else { random.usize(..3) };
    match schema["type"]
        .as_array()
        .map_or(schema["type"].clone(), |names| pick(random, names))
        .as_str()
    {
        None => pick(random, &[json!(null), json!("a"), json!({"z": [0.1, -2], "a": {}})]),
        Some("null") => Value::Null,
        Some("boolean") => json!(random.bool()),
        Some("number") if number.fract() != 0.0 && random.bool() => json!(number),
        Some("number" | "integer") => json!(pick(random, &[min, max, number]) as i64),
        Some("string") if schema["format"] == "date-time" => json!(format!(
            "{:04}-02-28T23:59:{:02}.{:03}Z",
            random.u16(..10_000),
            random.u8(..60),
            random.u16(..1000)
        )),
        Some("string") => json!(pick(random, &["", "a", "é\n\"\\😀\u{0}"])),
        Some("array") if schema["prefixItems"].is_array() => {
            let items = schema["prefixItems"].as_array().unwrap().iter();
            items.map(|item| valid(random, item, root, depth + 1)).collect()
        }
        Some("array") => {
            (0..some).map(|_| valid(random, &schema["items"], root, depth + 1)).collect()
        }
        Some(_) => {
            let mut object = json!({});
            for (key, field) in schema["properties"].as_object().into_iter().flatten() {
                if schema["required"].as_array().is_some_and(|keys| keys.contains(&json!(key)))
                    || (depth <= 5 && random.bool())
                {
                    object[key] = valid(random, field, root, depth + 1);
                }
            }
            for index in (0..some).filter(|_| schema["additionalProperties"].is_object()) {
                object[format!("key {index}")] =
                    valid(random, &schema["additionalProperties"], root, depth + 1);
            }
            object
        }
    }
}

/// Replaces, removes or adds something at a random depth.
fn damage(random: &mut Rng, value: &mut Value) {
    match value {
        Value::Object(map) if random.u8(..8) > 0 => {
            let keys: Vec<_> = map.keys().cloned().chain(["made up".into()]).collect();
            let key = pick(random, &keys);
            if random.u8(..4) > 0 || map.remove(&key).is_none() {
                damage(random, map.entry(key).or_insert(Value::Null));
            }
        }
        Value::Array(items) if !items.is_empty() && random.u8(..4) > 0 => {
            let at = random.usize(..items.len());
            match random.u8(..8) {
                0 => items.push(items[at].clone()),
                _ => damage(random, &mut items[at]),
            }
        }
        _ => *value = odd_value(random),
    }
}

/// Calls `visit` on each reference inside `schema`, with the name that it refers to.
fn each_reference(schema: &mut Value, visit: &mut impl FnMut(&mut Value, &str)) {
    if let Some(name) = schema["$ref"].as_str().and_then(|target| target.strip_prefix("#/$defs/")) {
        let name = name.to_owned();
        return visit(schema, &name);
    }
    match schema {
        Value::Array(items) => items.iter_mut().for_each(|item| each_reference(item, visit)),
        Value::Object(members) => members.values_mut().for_each(|it| each_reference(it, visit)),
        _ => {}
    }
}

/// The contract's schemas, and where in them the decoder takes a new word.
struct Contract {
    definitions: Value,
    /// The types that only requests hold.
    request_only: BTreeSet<String>,
}

impl Contract {
    fn new() -> Self {
        let definitions = parse(&read("schemas/bundle.json"))["$defs"].take();
        let mut contract = Self { definitions, request_only: BTreeSet::new() };
        let names = || contract.definitions.as_object().unwrap().keys().cloned();
        let requests =
            published().filter(|entry| Direction::by_name(entry.name) == Direction::REQUEST);
        let in_requests = contract.held_by(requests.map(|entry| entry.name.to_owned()));
        let is_other = |name: &String| {
            published().any(|entry| entry.name == name)
                && (Direction::by_name(name).response || !in_requests.contains(name))
        };
        let in_others = contract.held_by(names().filter(is_other));
        contract.request_only = &in_requests - &in_others;
        contract
    }

    /// These types, and all that they hold however deeply.
    fn held_by(&self, roots: impl Iterator<Item = String>) -> BTreeSet<String> {
        let mut held = BTreeSet::new();
        let mut todo = Vec::from_iter(roots);
        while let Some(name) = todo.pop() {
            let mut definition = self.definitions[&name].clone();
            if held.insert(name) {
                each_reference(&mut definition, &mut |_, name| todo.push(name.to_owned()));
            }
        }
        held
    }

    /// Whether `name` is a vocabulary, or an alias of one.
    fn is_vocabulary(&self, name: &str) -> bool {
        let definition = &self.definitions[name];
        let target = definition["$ref"].as_str().and_then(|target| target.rsplit('/').next());
        definition["enum"].is_array() && definition["type"] == "string"
            || target.is_some_and(|name| self.is_vocabulary(name))
    }

    fn takes_new_words(&self, holder: &str, vocabulary: &str) -> bool {
        let is_field = !self.is_vocabulary(holder);
        is_field && !self.request_only.contains(holder) && vocabulary != "ResponseStatus"
    }

    /// The schema of what the decoder of `name` should take.
    fn tolerant(&self, name: &str) -> Value {
        let mut schema = json!({"$ref": format!("#/$defs/{name}")});
        for holder in self.held_by([name.to_owned()].into_iter()) {
            let mut definition = self.definitions[&holder].clone();
            each_reference(&mut definition, &mut |reference, target| {
                if self.is_vocabulary(target) && self.takes_new_words(&holder, target) {
                    *reference = json!({"type": "string"});
                }
            });
            schema["$defs"][holder] = definition;
        }
        schema
    }
}

#[test]
fn every_vocabulary_field_is_open_unless_only_requests_hold_it() {
    const NEW_WORD: &str = "made up";
    let contract = Contract::new();
    let root = json!({"$defs": contract.definitions});
    let mut random = Rng::with_seed(8);
    let mut open_fields = 0;
    for entry in Entry::all() {
        let definition = &contract.definitions[entry.name];
        for key in definition["properties"].as_object().into_iter().flat_map(|map| map.keys()) {
            let mut newer = definition.clone();
            let mut should_be_open = None;
            each_reference(&mut newer["properties"][key], &mut |reference, target| {
                if contract.is_vocabulary(target) {
                    *reference = json!({"const": NEW_WORD});
                    should_be_open = Some(contract.takes_new_words(entry.name, target));
                }
            });
            let Some(should_be_open) = should_be_open else { continue };
            let payloads =
                std::iter::repeat_with(|| valid(&mut random, &newer, &root, 0).to_string());
            let payload = payloads.take(1000).find(|payload| payload.contains(NEW_WORD)).unwrap();
            let back = entry.decode(&payload).ok().map(|decoded| parse(&decoded.encode().unwrap()));
            let advice = if should_be_open { "must be" } else { "must not be" };
            assert!(
                back == should_be_open.then(|| parse(&payload)),
                "the vocabulary in {}.{key} {advice} an `Open<..>`",
                entry.name
            );
            open_fields += usize::from(should_be_open);
        }
    }
    assert!(open_fields > 0);
}

#[test]
fn on_random_payloads_of_every_type() {
    let contract = Contract::new();
    let mut random = Rng::with_seed(3);
    let mut refused = 0;
    for entry in published() {
        let schema = parse(&read(&format!("schemas/types/{}.json", entry.name)));
        let judge = validator(&schema);
        let tolerant_judge = validator(&contract.tolerant(entry.name));
        for _ in 0..25 {
            let payload = valid(&mut random, &schema, &schema, 0);
            assert!(judge.is_valid(&payload), "{}: {payload}", entry.name);
            let decoded = entry
                .decode(&payload.to_string())
                .unwrap_or_else(|error| panic!("{}: {error} in {payload}", entry.name));
            assert_eq!(
                parse(&decoded.encode().unwrap()),
                parse(&payload.to_string()),
                "{}",
                entry.name
            );
            for _ in 0..8 {
                let mut damaged = payload.clone();
                damage(&mut random, &mut damaged);
                let decoded = entry.decode(&damaged.to_string());
                assert_eq!(
                    decoded.is_ok(),
                    tolerant_judge.is_valid(&damaged),
                    "{}: {:?} from {damaged}",
                    entry.name,
                    decoded.as_ref().err()
                );
                refused += usize::from(decoded.is_err());
            }
        }
    }
    let types = published().count();
    assert!(refused > 100 * types && refused < 190 * types, "{types} types, {refused} refused");
}

#[test]
fn on_every_vector() {
    let files = generated();
    let vectors: Vec<_> = files
        .iter()
        .filter(|(name, _)| name.starts_with("schemas/vectors/"))
        .map(|(_, text)| text)
        .collect();
    assert!(vectors.iter().map(|text| text.len()).sum::<usize>() < 16_000 * published().count());
    let groups: Vec<Value> =
        vectors.iter().flat_map(|text| serde_json::from_str::<Vec<_>>(text).unwrap()).collect();
    assert_eq!(groups.len(), published().count());
    let contract = Contract::new();
    for group in groups {
        let entry = Entry::named(group["description"].as_str().unwrap()).unwrap();
        let judge = validator(&group["schema"]);
        let tolerant_judge = validator(&contract.tolerant(entry.name));
        let tests = group["tests"].as_array().unwrap();
        let has = |valid: bool| tests.iter().any(|test| test["valid"] == valid);
        let takes_anything =
            [json!(null), json!(7), json!("a")].iter().all(|it| judge.is_valid(it));
        assert!(has(true) && (has(false) || takes_anything), "{}", entry.name);
        for test in tests {
            let back = entry
                .decode(&test["data"].to_string())
                .ok()
                .map(|decoded| parse(&decoded.encode().unwrap()));
            assert_eq!(
                back.as_ref(),
                (test["valid"] == true || tolerant_judge.is_valid(&test["data"]))
                    .then_some(&test["data"]),
                "{}: {test}",
                entry.name
            );
            assert_eq!(judge.is_valid(&test["data"]), test["valid"], "{}: {test}", entry.name);
        }
    }
}

#[test]
fn every_payload_case() {
    for case in cases("payloads.jsonl") {
        let text = case["json"].as_str().unwrap();
        let decoded = Entry::named(case["type"].as_str().unwrap()).unwrap().decode(text);
        assert_eq!(decoded.is_ok(), case["valid"], "{}: {:?}", case["kind"], decoded.err());
        if let Ok(decoded) = decoded {
            assert_eq!(parse(&decoded.encode().unwrap()), case["back"], "{}", case["kind"]);
        }
    }
}

#[test]
fn each_envelope_has_a_schema_name_of_its_own() {
    use egoz_contracts::{Count, EgoxApiResponse, TokenUsage};

    let mut generator = schemars::SchemaGenerator::default();
    generator.subschema_for::<EgoxApiResponse<TokenUsage>>();
    generator.subschema_for::<EgoxApiResponse<Vec<TokenUsage>>>();
    generator.subschema_for::<EgoxApiResponse<Count>>();
    let envelope = Entry::envelope().unwrap().name;
    for data in ["TokenUsage", "Array_of_TokenUsage", "Whole_0_to_9007199254740991"] {
        let name = format!("{envelope}_for_{data}");
        assert_eq!(generator.definitions()[&name]["type"], "object");
    }
}
