//! `schemas/`: a file for each type, and the bundle, all from schemars' definitions.

use egoz_contracts::registry::Entry;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::{Files, MARK};

const DIALECT: &str = "https://json-schema.org/draft/2020-12/schema";
const DEFS: &str = "#/$defs/";

/// Marks a name that only this project gives, to a shape that upstream writes inline.
pub const INTERNAL: &str = "@internal";

/// Each type's schema, by name.
pub struct Definitions(pub(super) Map<String, Value>);

/// Calls `edit` on `schema` and on each schema inside it.
pub(super) fn each(schema: &mut Value, edit: impl FnMut(&mut Schema) + Clone) {
    if let Ok(schema) = <&mut Schema>::try_from(schema) {
        RecursiveTransform(edit).transform(schema);
    }
}

/// The same text whether or not serde_json has `preserve_order` on.
pub fn pretty(mut document: Value) -> String {
    document.sort_all_objects();
    format!("{document:#}\n")
}

/// Each type's schema by name, with its doc comments as they are written.
pub fn derived() -> Map<String, Value> {
    let mut generator = SchemaGenerator::default();
    for entry in Entry::all() {
        (entry.schema)(&mut generator);
    }
    let mut definitions = generator.take_definitions(false);
    spell_out_aliases(&mut definitions);
    for (name, definition) in &mut definitions {
        definition["title"] = name.as_str().into();
        if !is_published(name) {
            definition["$comment"] = INTERNAL.into();
        }
    }
    definitions
}

/// Whether upstream has this name. It lacks those of inline shapes, and those that schemars makes
/// up for a generic with its arguments.
pub fn is_published(name: &str) -> bool {
    Entry::named(name).is_some_and(|entry| entry.published)
}

/// Gives an alias of a generic with its arguments, such as `Page<ThreadWire>`, the definition itself
/// in place of a reference to a made-up name. That name goes, unless a field refers to it too.
fn spell_out_aliases(definitions: &mut Map<String, Value>) {
    for entry in Entry::all() {
        let Some(alias) = definitions.get(entry.name) else { continue };
        let made_up = target_name(alias).filter(|name| Entry::named(name).is_none());
        let Some(made_up) = made_up.map(str::to_owned) else { continue };
        let mut spelled_out = definitions[&made_up].clone();
        for (keyword, value) in alias.as_object().into_iter().flatten().filter(|it| it.0 != "$ref")
        {
            spelled_out[keyword] = value.clone();
        }
        definitions[entry.name] = spelled_out;
        if !definitions.values().any(|definition| refers_to(definition, &made_up)) {
            definitions.remove(&made_up);
        }
    }
}

/// The name that `schema` refers to, if it is a reference.
pub(super) fn target_name(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix(DEFS)
}

fn refers_to(schema: &Value, name: &str) -> bool {
    match schema {
        Value::Array(items) => items.iter().any(|item| refers_to(item, name)),
        Value::Object(members) => {
            target_name(schema) == Some(name) || members.values().any(|it| refers_to(it, name))
        }
        _ => false,
    }
}

/// The key of an object's tag, which is its one property with a `const`.
pub fn tag_key(object: &Value) -> Option<&str> {
    let mut properties = object["properties"].as_object()?.iter();
    properties.find(|(_, schema)| schema.get("const").is_some()).map(|(key, _)| key.as_str())
}

/// Takes the descriptions out of a schema.
pub fn undocument(schema: &mut Value) {
    each(schema, |schema| drop(schema.remove("description")));
}

/// The bundle's shapes alone, which are quicker to write and to read than the whole file.
pub fn bare_bundle() -> String {
    let mut bundle = Value::from_iter([("$defs", derived())]);
    undocument(&mut bundle);
    serde_json::to_string(&bundle).unwrap_or_default()
}

impl Definitions {
    pub fn new() -> Self {
        let mut definitions = derived();
        for definition in definitions.values_mut() {
            each(definition, |schema| {
                if let Some(Value::String(text)) = schema.get_mut("description") {
                    *text = unwrapped(text);
                }
                move_unit_to_description(schema);
            });
        }
        Self(definitions)
    }

    pub fn files(&self) -> Files {
        let mut files = Files::from([
            ("schemas/bundle.json".into(), self.bundle()),
            ("schemas/openapi.json".into(), super::openapi::render_document(self)),
        ]);
        for entry in Entry::all().into_iter().filter(|entry| entry.published) {
            let mut schema = self.standalone(entry.name);
            schema["$comment"] = MARK.into();
            files.insert(format!("schemas/types/{}.json", entry.name), pretty(schema));
        }
        files
    }

    pub fn bundle(&self) -> String {
        pretty(json!({"$schema": DIALECT, "$comment": MARK, "$defs": self.0}))
    }

    /// The name and the definition that `schema` refers to, if it is a reference.
    pub(super) fn target(&self, schema: &Value) -> Option<(&String, &Value)> {
        self.0.get_key_value(target_name(schema)?)
    }

    /// One type, with every definition that it needs.
    pub fn standalone(&self, name: &str) -> Value {
        let mut needed = Map::new();
        let mut todo = vec![&self.0[name]];
        while let Some(value) = todo.pop() {
            if let Some((name, definition)) = self.target(value) {
                let is_new = needed.insert(name.clone(), definition.clone()).is_none();
                todo.extend(is_new.then_some(definition));
            }
            match value {
                Value::Array(items) => todo.extend(items),
                Value::Object(members) => todo.extend(members.values()),
                _ => {}
            }
        }
        let mut schema = self.0[name].clone();
        // A file with nothing but annotations would not be taken for a type.
        if ["type", "enum", "anyOf", "$ref"].iter().all(|keyword| schema.get(keyword).is_none()) {
            schema["anyOf"] = json!([{}]);
        }
        schema["$schema"] = DIALECT.into();
        if !needed.is_empty() {
            schema["$defs"] = needed.into();
        }
        schema
    }
}

/// The sentence that states the unit of a number. It is a `$comment`, because a field's doc comment
/// replaces the `description` of the field's type.
pub fn get_unit(schema: &Value) -> Option<&str> {
    schema["$comment"].as_str().filter(|comment| *comment != INTERNAL)
}

/// Generators and documentation renderers show a `description`, but not a `$comment`.
fn move_unit_to_description(schema: &mut Schema) {
    let Some(unit) = get_unit(schema.as_value()) else { return };
    let description = schema.get("description").and_then(Value::as_str).unwrap_or_default();
    let description = format!("{description} {unit}");
    schema.insert("description".into(), description.trim_start().into());
    schema.remove("$comment");
}

/// A doc comment without the line breaks that only kept it narrow.
pub(super) fn unwrapped(text: &str) -> String {
    let paragraphs = text.split("\n\n").map(|paragraph| {
        if paragraph.starts_with("- ") {
            paragraph.to_owned()
        } else {
            Vec::from_iter(paragraph.lines().map(str::trim)).join(" ")
        }
    });
    paragraphs.collect::<Vec<_>>().join("\n\n")
}
