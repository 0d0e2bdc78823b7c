//! The generated TypeScript documents every fact that the schemas and the module headers have.

use egoz_contracts::registry::Entry;
use serde_json::Value;

use crate::support::{generated, parse, read};

fn get_module_source(entry: &Entry) -> &'static str {
    &generated()[&format!("bindings/{}.d.ts", entry.module())]
}

/// The source of the entry's module, split at the `export` keyword of its declaration.
fn split_at_declaration(entry: &Entry) -> (&'static str, &'static str) {
    let source = get_module_source(entry);
    let (index, _) = source
        .match_indices("\nexport ")
        .find(|(index, _)| source[*index..].split([' ', '<']).nth(2) == Some(entry.name))
        .unwrap();
    source.split_at(index)
}

/// The comment with which `source` ends.
fn get_last_comment(source: &str) -> &str {
    source.rsplit_once("/**").filter(|_| source.ends_with("*/")).map_or("", |(_, comment)| comment)
}

fn get_field_comment(entry: &Entry, key: &str) -> &'static str {
    let (_, declaration) = split_at_declaration(entry);
    let is_field = |(index, _): &(usize, &str)| {
        declaration[*index..].split([':', '?']).next().unwrap().trim().trim_matches('"') == key
    };
    let (index, _) = declaration.match_indices("\n  ").find(is_field).unwrap();
    get_last_comment(&declaration[..index])
}

fn list_definitions() -> Vec<(&'static Entry, Value)> {
    let bundle = parse(&generated()["schemas/bundle.json"]);
    Entry::all().into_iter().map(|entry| (entry, bundle["$defs"][entry.name].clone())).collect()
}

#[test]
fn an_enum_lists_the_meaning_of_each_value() {
    let mut value_count = 0;
    for (entry, definition) in list_definitions() {
        let comment = get_last_comment(split_at_declaration(entry).0);
        let description = definition["description"].as_str().unwrap_or_default();
        for meaning in description.lines().filter(|line| line.starts_with("- `")) {
            assert_eq!(comment.matches(meaning).count(), 1, "{meaning} in {comment}");
            value_count += 1;
        }
    }
    assert!(value_count > 100, "{value_count}");
}

#[test]
fn a_field_has_a_tag_for_its_format_and_each_bound() {
    let mut tag_count = 0;
    for (entry, definition) in list_definitions() {
        for (key, schema) in definition["properties"].as_object().into_iter().flatten() {
            for keyword in ["format", "minimum", "maximum"] {
                let Some(value) = schema.get(keyword) else { continue };
                let tag = format!("@{keyword} {}", value.to_string().trim_matches('"'));
                let comment = get_field_comment(entry, key);
                assert!(comment.contains(&tag), "{tag} in {}.{key}: {comment}", entry.name);
                tag_count += 1;
            }
        }
    }
    assert!(tag_count > 100, "{tag_count}");
}

#[test]
fn the_unit_of_millis_is_in_the_typescript_and_in_the_schemas() {
    let unit = "In milliseconds since the Unix epoch.";
    let entry = Entry::named("InitContext").unwrap();
    assert_eq!(get_field_comment(entry, "capturedAt").matches(unit).count(), 1);
    let schema = parse(&generated()["schemas/types/InitContext.json"]);
    assert!(schema["properties"]["capturedAt"]["description"].as_str().unwrap().ends_with(unit));
}

#[test]
fn a_module_starts_with_its_overview() {
    for (module, entries) in Entry::by_module() {
        let rust = read(&format!("src/contract/{}.rs", module.replace('-', "_")));
        let (header, _) = get_module_source(entries[0]).split_once(" * @module\n */\n").unwrap();
        let expected = rust.lines().map_while(|line| line.strip_prefix("//!"));
        let expected = Vec::from_iter(expected.map(|line| line.replace("*/", "*\\/")));
        let actual = Vec::from_iter(header.lines().filter_map(|line| line.strip_prefix(" *")));
        assert_eq!(actual, expected);
    }
}

#[test]
fn an_object_is_an_interface_with_one_line_comments_and_records() {
    let (_, declaration) = split_at_declaration(Entry::named("AskStreamToolCallingEvent").unwrap());
    assert!(declaration.starts_with("\nexport interface "), "{declaration}");
    let field =
        "\n  /** Arguments of the tool call, by name. */\n  args: Record<string, unknown>;\n";
    assert!(declaration.contains(field), "{declaration}");
}
