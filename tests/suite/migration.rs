//! The changelog's jq filter, which upgrades the payloads that 0.17.0 wrote.

use std::fs;
use std::process::Command;

use egoz_contracts::registry::Entry;
use serde_json::{Value, json};

use crate::support::{documented, finish, folder, parse, unpack_release};

const OLD_FACT: &str = r#"{
    "id": "f1", "tenantId": "t1", "externalUserId": "u1", "kind": "memory", "attrKey": null,
    "content": "Lives in Oslo", "status": "pending", "source": "agent_tool",
    "originThreadId": null, "originMessageId": null, "confidence": 0.1,
    "createdAt": "2026-01-01T00:00:00.000Z", "updatedAt": "2026-01-01T00:00:00.000Z",
    "reviewedAt": null, "reviewedBy": null,
    "piiEntities": [
        {"type": "PERSON", "score": 0.5, "unknownKey": 1}, {"type": "LOCATION", "score": 0.85},
        {"type": "DATE_TIME", "score": 0.5}, {"type": "PERSON", "score": 0.25}
    ]
}"#;

const OLD_PERSONALITY: &str = r#"{
    "id": "p1", "tenantId": "t1", "name": "Support",
    "traits": {
        "senseOfHumor": 1, "seriousness": 2, "directness": 3, "creativity": 4, "empathy": 5,
        "formality": 6, "verbosity": 7, "enthusiasm": 8.5
    },
    "customInstructions": null, "exampleResponses": [], "avoidPhrases": [], "preferredPhrases": [],
    "agentName": null, "agentRole": null, "agentTone": null, "isActive": true,
    "templateSourceUserId": null, "templateSourceProfileId": null,
    "createdAt": "2026-01-01T00:00:00.000Z", "updatedAt": "2026-01-01T00:00:00.000Z"
}"#;

/// Runs the documented command on JSON Lines, and returns its exit code and output.
fn run_filter(payloads: &[Value]) -> (i32, String) {
    let directory = folder(&[("migrate.jq", &documented("CHANGELOG.md", "migrate.jq"))]);
    let input = String::from_iter(payloads.iter().map(|payload| format!("{payload}\n")));
    finish(Command::new("jq").args(["-c", "-f", "migrate.jq"]), directory.path(), input.as_bytes())
}

fn migrate_payloads(payloads: &[Value]) -> Vec<Value> {
    let (code, output) = run_filter(payloads);
    assert_eq!(code, 0, "{output}");
    let migrated = Vec::from_iter(output.lines().map(parse));
    assert_eq!(migrated.len(), payloads.len());
    migrated
}

/// Compares the serialized payloads, so that the order of keys counts.
fn assert_migrates_to(payloads: &[Value], expected: &[Value]) {
    for (actual, expected) in migrate_payloads(payloads).iter().zip(expected) {
        assert_eq!(actual.to_string(), expected.to_string());
    }
}

/// Each valid conformance vector of 0.17.0 whose type still exists.
fn read_released_payloads() -> Vec<(&'static Entry, Value)> {
    let release = unpack_release("0.17.0");
    let mut payloads = Vec::new();
    for file in fs::read_dir(release.path().join("schemas/vectors")).unwrap() {
        let groups = parse(&fs::read_to_string(file.unwrap().path()).unwrap());
        for group in groups.as_array().unwrap() {
            let Some(entry) = Entry::named(group["description"].as_str().unwrap()) else {
                continue;
            };
            let valid =
                group["tests"].as_array().unwrap().iter().filter(|test| test["valid"] == true);
            payloads.extend(valid.map(|test| (entry, test["data"].clone())));
        }
    }
    payloads
}

/// The JSON pointer of `value` and of each value inside it.
fn list_pointers(value: &Value, pointer: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(members) => members
            .iter()
            .map(|(key, member)| (key.replace('~', "~0").replace('/', "~1"), member))
            .collect(),
        Value::Array(items) => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
        _ => Vec::new(),
    };
    let mut pointers = vec![pointer.to_owned()];
    for (token, child) in children {
        pointers.extend(list_pointers(child, &format!("{pointer}/{token}")));
    }
    pointers
}

#[test]
#[ignore = "needs jq"]
fn both_shapes_are_upgraded_once_at_any_depth() {
    let (old_fact, old_personality) = (parse(OLD_FACT), parse(OLD_PERSONALITY));
    let (mut fact, mut personality) = (old_fact.clone(), old_personality.clone());
    fact["piiEntities"] = json!(["LOCATION", "PERSON", "DATE_TIME"]);
    fact["piiEntityScores"] = old_fact["piiEntities"].clone();
    fact["piiFlagged"] = json!(true);
    personality["source"] = json!("manual");

    let nest = |value: &Value| {
        [
            value.clone(),
            json!([[value], null, false]),
            json!({"status": "OK", "data": {"rows": [value, value], "total": 2, "next": null}}),
            json!({"statusCode": 200, "headers": {}, "body": {"data": value}}),
        ]
    };
    for (name, old, current) in [
        ("UserMemoryWire", old_fact, fact),
        ("TenantPersonalityProfileWire", old_personality, personality),
    ] {
        let entry = Entry::named(name).unwrap();
        assert!(entry.decode(&old.to_string()).is_err(), "{name}");
        assert!(entry.decode(&current.to_string()).is_ok(), "{name}");
        assert_migrates_to(&nest(&old), &nest(&current));
        assert_migrates_to(&nest(&current), &nest(&current));
    }
}

#[test]
#[ignore = "needs jq"]
fn every_released_payload_decodes_and_changes_only_if_it_must() {
    let (entries, payloads): (Vec<_>, Vec<_>) = read_released_payloads().into_iter().unzip();
    let mut upgraded_count = 0;
    for ((entry, old), new) in entries.iter().zip(&payloads).zip(migrate_payloads(&payloads)) {
        assert!(entry.decode(&new.to_string()).is_ok(), "{}: {new}", entry.name);
        if entry.decode(&old.to_string()).is_ok() {
            // jq 1.6 writes `3.0` as `3`, so compare the payloads as the crate encodes them.
            let encode = |payload: &Value| entry.decode(&payload.to_string()).unwrap().encode();
            assert_eq!(encode(&new).unwrap(), encode(old).unwrap(), "{}", entry.name);
            assert_eq!(list_pointers(&new, ""), list_pointers(old, ""), "{}", entry.name);
        } else {
            upgraded_count += 1;
        }
    }
    assert!(upgraded_count > 0);
}

/// A value is free-form if plain decoding keeps arbitrary JSON there.
#[test]
#[ignore = "needs jq"]
fn free_form_json_that_resembles_an_old_shape_is_unchanged() {
    let mut payloads = Vec::new();
    for (entry, payload) in read_released_payloads().iter().filter(|(entry, _)| entry.published) {
        // An envelope's `data` is a response, though the registry decodes it as any JSON.
        if Entry::envelope().is_some_and(|envelope| envelope.name == entry.name) {
            continue;
        }
        for pointer in list_pointers(payload, "") {
            let mut payload = payload.clone();
            let target = payload.pointer_mut(&pointer).unwrap();
            if !target.is_object() {
                *target = json!({});
            }
            target["userData"] = json!([parse(OLD_FACT), parse(OLD_PERSONALITY)]);
            let Ok(decoded) = entry.decode(&payload.to_string()) else { continue };
            let encoded = decoded.encode().unwrap();
            if encoded.contains("userData") {
                payloads.push(parse(&encoded));
            }
        }
    }
    assert!(payloads.len() > 50, "{}", payloads.len());
    assert_migrates_to(&payloads, &payloads);
}

#[test]
#[ignore = "needs jq"]
fn a_64_bit_integer_is_never_rounded() {
    for integer in [json!(9_007_199_254_740_993_u64), json!(u64::MAX), json!(i64::MIN + 1)] {
        let payloads = [json!({"metadata": {"id": integer}}), json!({})];
        match run_filter(&payloads) {
            (0, output) => assert_eq!(Vec::from_iter(output.lines().map(parse)), payloads),
            (_, output) => assert!(output.contains("needs jq 1.7"), "{output}"),
        }
    }
}
