//! A sample payload that has the right shape and also keeps the contract's rules.

use std::collections::HashMap;

use egoz_contracts::registry::Entry;
use egoz_contracts_diff::Examples;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::validate::{Framing, Limit, Log, PayloadType, Validator};

/// The one rule that a placeholder cannot meet by chance is "must be a UUID".
const UUID: &str = "00000000-0000-4000-8000-000000000000";

/// The smallest payload of a type, or with `full` one that has every optional field and, as far as
/// the types allow, no value twice.
pub fn example(examples: &mut Examples, entry: &'static Entry, full: bool) -> Result<Value> {
    let mut payload = examples.payload(entry.name, full)?;
    let unfit = |cause: String| Error(format!("`{}` has no valid example: {cause}", entry.name));
    let check = |payload: &Value| {
        let decoded = entry.decode(&payload.to_string());
        decoded.map(|decoded| decoded.check()).map_err(|refusal| unfit(refusal.to_string()))
    };
    if let Err(broken) = check(&payload)?
        && let Some(text @ Value::String(_)) = payload.get_mut(broken.field)
    {
        *text = UUID.into();
    }
    check(&payload)?.map_err(|broken| unfit(broken.to_string()))?;
    if full {
        make_values_distinct(entry, &mut payload)?;
    }
    Ok(payload)
}

/// Replaces each scalar of the valid `payload` with the least used candidate that keeps it valid.
fn make_values_distinct(entry: &'static Entry, payload: &mut Value) -> Result<()> {
    let payload_type = PayloadType { entry, enveloped: false };
    let validator = Validator::new(payload_type, Framing::Document, Limit { mebibytes: 64 }, true)?;
    let mut use_counts = HashMap::<Value, usize>::new();
    for (index, pointer) in list_scalar_pointers(payload, "").iter().enumerate() {
        let original = payload.pointer(pointer).cloned().unwrap_or_default();
        let mut candidates = list_candidates(&validator, &original, pointer, index + 1);
        candidates.sort_by_key(|candidate| use_counts.get(candidate).copied());
        for candidate in candidates.into_iter().chain([original]) {
            if let Some(scalar) = payload.pointer_mut(pointer) {
                scalar.clone_from(&candidate);
            }
            if is_valid(&validator, payload) {
                *use_counts.entry(candidate).or_default() += 1;
                break;
            }
        }
    }
    Ok(())
}

/// The JSON Pointer of each scalar in `value`, which is at `pointer`. The scalars of one object are
/// adjacent, so that its booleans alternate.
fn list_scalar_pointers(value: &Value, pointer: &str) -> Vec<String> {
    let escape = |key: &str| key.replace('~', "~0").replace('/', "~1");
    let mut members: Vec<_> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(key, field)| (escape(key), field)).collect(),
        _ => return vec![pointer.to_owned()],
    };
    members.sort_by_key(|(_, member)| member.is_array() || member.is_object());
    members
        .iter()
        .flat_map(|(key, member)| list_scalar_pointers(member, &format!("{pointer}/{key}")))
        .collect()
}

/// Possible replacements for the scalar `original` at `pointer`. Each scalar has another `ordinal`.
fn list_candidates(
    validator: &Validator,
    original: &Value,
    pointer: &str,
    ordinal: usize,
) -> Vec<Value> {
    match original {
        Value::Bool(_) => vec![json!(true), json!(false)],
        Value::Number(_) => {
            let integers = (1..=100).map(|integer| json!(integer));
            integers.chain((1..100).map(|percent| json!(f64::from(percent) / 100.0))).collect()
        }
        Value::String(text) => {
            let enums = validator.list_enums().filter(|values| values.contains(text));
            let enum_values = Vec::from_iter(enums.flatten().map(|value| json!(value)));
            if !enum_values.is_empty() {
                return enum_values;
            }
            let key =
                pointer.rsplit('/').find(|key| key.parse::<usize>().is_err()).unwrap_or_default();
            vec![
                json!(format!("{key}-{ordinal}")),
                json!(format!(
                    "2026-{:02}-{:02}T00:00:00.000Z",
                    ordinal / 28 % 12 + 1,
                    ordinal % 28 + 1
                )),
                json!(format!("00000000-0000-4000-8000-{ordinal:012}")),
            ]
        }
        _ => Vec::new(),
    }
}

fn is_valid(validator: &Validator, payload: &Value) -> bool {
    let mut ignore_finding = |_| Ok(());
    let mut log = Log::new(&mut ignore_finding);
    validator.run(&mut payload.to_string().as_bytes(), &mut log).is_ok() && !log.has_faults()
}

/// A successful response that carries `data`.
pub fn in_envelope(data: Value) -> Value {
    json!(egoz_contracts::EgoxApiResponse::ok(data))
}
