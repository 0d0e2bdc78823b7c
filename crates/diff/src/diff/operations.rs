//! Comparing the operations of OpenAPI documents by their tokens, without analysing them.

use std::collections::BTreeSet;

use super::policy;
use super::report::{Change, Report};
use super::side::{Both, Side};
use super::unchecked::compare_part;
use crate::shape::ApiEntry::{Component, Default, Operation};
use crate::shape::{Contract, Digest, Model};

/// Adds each operation to `report`. One that only one side has is a change; any other is unchecked.
pub fn compare(model: &Model, contracts: Both<&Contract>, report: &mut Report) {
    let keys = contracts.into_iter().flat_map(|contract| contract.api_entries.keys());
    for key @ (section, name) in BTreeSet::from_iter(keys) {
        let entries = contracts.map(|contract| contract.api_entries.get(key).copied());
        let constructs =
            entries.map(|entry| entry.map(|(Operation(id) | Component(id) | Default(id))| id));
        let Some(mut item) = compare_part(model, &format!("{section}{name}"), constructs) else {
            continue;
        };
        let sections = contracts.map(|contract| contract.sections.get(section).copied());
        item.legacy_line = compare_part(model, section, sections).map(|whole| whole.line());
        let build_change = |rule, side| {
            let locations = Both::only(side, Some(item.location.clone()));
            let change = Change::new(rule, name.clone(), Both::default(), locations);
            Change { digest: Digest::of(key), legacy_line: item.legacy_line.clone(), ..change }
        };
        match (entries.old, entries.new) {
            (Some(Operation(_)), None) => {
                report.changes.push(build_change(&policy::OPERATION_REMOVED, Side::Old));
                continue;
            }
            (None, Some(Operation(_))) => {
                report.changes.push(build_change(&policy::OPERATION_ADDED, Side::New));
                item.changed = false;
            }
            (None, Some(Component(_))) => item.changed = false,
            (None, Some(Default(_))) => item.changed = has_operations(contracts.old, section),
            _ => {}
        }
        report.unchecked.push(item);
    }
}

/// Whether `contract` has an operation in the file of the top-level `section`.
fn has_operations(contract: &Contract, section: &str) -> bool {
    let file = section.rsplit_once('/').map_or(section, |(file, _)| file);
    let mut entries = contract.api_entries.iter();
    entries.any(|((key, _), entry)| key.starts_with(file) && matches!(entry, Operation(_)))
}
