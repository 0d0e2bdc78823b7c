//! What several groups of tests share.

use std::path::Path;

use egoz_contracts_diff::{self as diff, Options, Report, Side, Source};
use serde_json::Value;
use tempfile::TempDir;

pub fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error} in {text}"))
}

pub fn cases(file: &str) -> Vec<Value> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(file);
    std::fs::read_to_string(path).unwrap().lines().map(parse).collect()
}

/// The independent judge, with formats on.
pub fn validator(schema: &Value) -> jsonschema::Validator {
    jsonschema::draft202012::options().should_validate_formats(true).build(schema).unwrap()
}

/// A new folder that holds these files.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

pub fn compare_paths(old: &Path, new: &Path, only: Option<&str>) -> diff::Result<Report> {
    diff::compare(
        &Source::open(old)?,
        &Source::open(new)?,
        Options { only, bundle: Some("bundle.json") },
    )
}

/// Compares two texts, each of them JSON Schema if it starts with a brace.
pub fn try_compare(old: &str, new: &str, only: Option<&str>) -> diff::Result<Report> {
    let name = |side, text: &str| {
        format!("{side}.{}", if text.starts_with('{') { "json" } else { "d.ts" })
    };
    let (a, b) = (name("old", old), name("new", new));
    let files = folder(&[(&a, old), (&b, new)]);
    compare_paths(&files.path().join(a), &files.path().join(b), only)
}

pub fn compare(old: &str, new: &str) -> Report {
    try_compare(old, new, None).unwrap()
}

/// Each change as `id Type path`, with `!` before one that breaks.
pub fn outline(report: &Report) -> Vec<String> {
    let line = |change: &diff::Change| {
        let mark = if change.breaking { "!" } else { "" };
        format!("{mark}{} {} {}", change.id(), change.r#type, change.path).trim_end().to_owned()
    };
    report.changes.iter().map(line).collect()
}

/// Every witness that only `sender` sends, and that is shown.
pub fn witnesses(report: &Report, sender: Side) -> Vec<Value> {
    let found = report.changes.iter().filter_map(|change| change.witnesses[sender].as_ref());
    found.filter_map(|witness| Some(parse(witness.payload.as_ref()?.get()))).collect()
}

/// What the program would make of `diff OLD NEW [--exact] [--type NAME]` in `folder`: its exit code
/// and its text.
pub fn run(folder: &Path, arguments: &str) -> (i32, String) {
    let words = Vec::from_iter(arguments.split(' '));
    let only = words.iter().skip_while(|word| **word != "--type").nth(1).copied();
    match compare_paths(&folder.join(words[1]), &folder.join(words[2]), only) {
        Ok(report) => {
            let text = report.to_text(false).replace(&format!("{}/", folder.display()), "");
            (report.verdict(words.contains(&"--exact")) as i32, text)
        }
        Err(error) => (2, format!("error: {error}")),
    }
}
