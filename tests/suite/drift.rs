//! Three guards: the files match the types, the shapes match their snapshots, and both match the
//! published contract.

use std::collections::{BTreeMap, BTreeSet};

use egoz_contracts::registry::Entry;
use egoz_contracts_diff::Source;
use egoz_contracts_diff::declarations::Declarations;
use serde_json::Value;

use crate::support::{generated, in_repo, parse, run};
use comparison::{ACCEPT_FILE, Drift, REFERENCE_INDEX, find_drift};

#[path = "../../crates/adopt/src/drift.rs"]
mod comparison;

#[test]
fn the_generated_files_match_the_types() {
    let (code, output) = run(&in_repo(""), "check");
    assert!(code == 0, "{output}");
}

/// A schema without its descriptions. A property that is named `description` stays.
fn shape(schema: &Value) -> Value {
    let Some(keywords) = schema.as_object() else { return schema.clone() };
    keywords
        .iter()
        .filter(|(key, value)| !(*key == "description" && value.is_string()))
        .map(|(key, value)| (key, shape(value)))
        .collect()
}

/// Docs are left out, so that a snapshot changes only when the wire does.
#[test]
fn each_module_matches_its_snapshots() {
    let files = generated();
    let (bundle, mut modules) = (parse(&files["schemas/bundle.json"]), BTreeMap::<_, Value>::new());
    for entry in Entry::all() {
        modules.entry(entry.module()).or_default()[entry.name] =
            shape(&bundle["$defs"][entry.name]);
    }
    for (module, mut schemas) in modules {
        schemas.sort_all_objects();
        let code = files[&format!("bindings/{module}.d.ts")]
            .lines()
            .filter(|line| !line.trim_start().starts_with(['/', '*']));
        insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(format!("{module}-bindings"), code.collect::<Vec<_>>().join("\n"));
            insta::assert_snapshot!(format!("{module}-schemas"), format!("{schemas:#}"));
        });
    }
}

#[test]
fn everything_matches_the_published_contract() {
    let (mut reports, mut accept_lines) = (String::new(), BTreeSet::new());
    for Drift { sides, report } in find_drift(&in_repo("")).unwrap() {
        reports += &format!("diff {sides} --exact:\n{}\n", report.to_text(false));
        accept_lines.extend(report.to_accept(true).split_inclusive('\n').map(str::to_owned));
    }
    assert!(
        reports.is_empty(),
        "{reports}Undo this, or update tests/published as docs/development.md describes. If Rust \
         cannot express a difference, append its lines to {ACCEPT_FILE}:\n{}",
        String::from_iter(accept_lines),
    );

    // With one argument, the other side is the Rust types.
    let arguments = format!("diff {REFERENCE_INDEX} --exact --accept {ACCEPT_FILE}");
    let (code, output) = run(&in_repo(""), &arguments);
    assert_eq!(code, 0, "{output}");
}

/// The comparison above reads only the files that the index leads to.
#[test]
fn the_index_leads_to_every_file_of_the_reference() {
    let index = Source::open(&in_repo(REFERENCE_INDEX)).unwrap();
    let reached = Declarations::read(&index).unwrap().files.into_keys();
    let reached = Vec::from_iter(reached.map(|file| file.canonicalize().unwrap()));
    for entry in walkdir::WalkDir::new(in_repo("tests/published")) {
        let file = entry.unwrap().path().canonicalize().unwrap();
        let is_typescript = file.extension().is_some_and(|it| it.to_string_lossy().ends_with("ts"));
        assert!(
            !is_typescript || reached.contains(&file),
            "nothing compares {}. Export it from {REFERENCE_INDEX}, or delete it.",
            file.display()
        );
    }
}

#[test]
fn the_outputs_carry_upstreams_version_and_mark_the_names_that_it_lacks() {
    let files = generated();
    let (_, upstream) = env!("CARGO_PKG_VERSION").split_once("+egoz-").unwrap();
    assert_eq!(parse(&files["bindings/package.json"])["version"], upstream);
    assert_eq!(parse(&files["schemas/openapi.json"])["info"]["version"], upstream);

    let bundle = parse(&files["schemas/bundle.json"]);
    for entry in Entry::all() {
        let bindings = &files[&format!("bindings/{}.d.ts", entry.module())];
        let tagged =
            bindings.split("@internal").skip(1).filter_map(|rest| rest.split_once("*/\nexport "));
        let mut names = tagged.filter_map(|(_, declaration)| declaration.split([' ', '<']).nth(1));
        assert_eq!(names.any(|name| name == entry.name), !entry.published, "{}", entry.name);
        let comment = &bundle["$defs"][entry.name]["$comment"];
        assert_eq!(comment == "@internal", !entry.published, "{}", entry.name);
    }
}
