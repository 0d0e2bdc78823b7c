//! The comparison of the generated outputs with upstream's declarations. The drift test in
//! `tests/suite/drift.rs` includes this file, so that it and `cargo adopt` give the same result.

use std::path::Path;

use egoz_contracts_diff::text::read_text;
use egoz_contracts_diff::{Options, Report, Result, Source, compare};

/// The exports of this file are the published types.
pub const REFERENCE_INDEX: &str = "tests/published/index.d.ts";

/// The accept file for the differences that Rust cannot express.
pub const ACCEPT_FILE: &str = "tests/accepted-drift.txt";

const OUTPUTS: [&str; 4] = ["bindings", "schemas", "schemas/types", "schemas/openapi.json"];

/// The differences that one comparison found and the accept file does not list.
pub struct Drift {
    /// The old and the new side, as the arguments of `egoz-contracts diff`.
    pub sides: String,
    pub report: Report,
}

/// Whether the checker's `type_name` is a constant or a function. The outputs contain only types.
pub fn is_value(type_name: &str) -> bool {
    type_name.starts_with("typeof ")
}

/// Compares each output under `root` with the reference, and returns the comparisons that fail.
/// Both directions are needed, since naming an inline shape is no change and the reverse is one.
pub fn find_drift(root: &Path) -> Result<Vec<Drift>> {
    let accepted_lines = read_text(&root.join(ACCEPT_FILE))?;
    let options = Options { bundle: Some("bundle.json"), ..Options::default() };
    let mut failures = Vec::new();
    for output in OUTPUTS {
        for (old, new) in [(output, REFERENCE_INDEX), (REFERENCE_INDEX, output)] {
            let mut report =
                compare(&Source::open(&root.join(old))?, &Source::open(&root.join(new))?, options)?;
            report.accept(&accepted_lines);
            report.changes.retain(|change| !change.accepted && !is_value(&change.r#type));
            report
                .unchecked
                .retain(|item| item.changed && !item.accepted && !is_value(&item.r#type));
            if !report.changes.is_empty() || !report.unchecked.is_empty() {
                failures.push(Drift { sides: format!("{old} {new}"), report });
            }
        }
    }
    Ok(failures)
}
