//! The digest of a part of a schema or of an OpenAPI document, less what has no effect.
//!
//! A key such as `description` has no effect only where it is a keyword, and not where it is the
//! name of a property or part of a constant. So the walk tracks what the keys at each level are.

use super::dialect::{Class, Dialect};
use super::json::{Json, Value};
use crate::shape::Digest;

/// What the keys of a map are.
#[derive(Clone, Copy, PartialEq)]
pub enum Keys {
    Keywords,
    /// The same, at the top of a file whose definitions count too.
    Document,
    /// Names that the author chose, each for a map of keywords.
    Names,
    /// Data, or something that is not known. Every key counts.
    Data,
}

impl Keys {
    #[rustfmt::skip]
    pub fn under(keyword: &str) -> Self {
        match keyword {
            "items" | "prefixItems" | "additionalItems" | "unevaluatedItems" | "contains"
            | "additionalProperties" | "unevaluatedProperties" | "propertyNames" | "contentSchema"
            | "allOf" | "anyOf" | "oneOf" | "not" | "if" | "then" | "else"
            | "components" | "servers" | "schema" | "requestBody"
            | "get" | "put" | "post" | "delete" | "options" | "head" | "patch" | "trace" => Self::Keywords,
            "properties" | "patternProperties" | "dependentSchemas" | "dependencies" | "$defs" | "definitions"
            | "schemas" | "paths" | "pathItems" | "webhooks" | "parameters" | "requestBodies" | "responses"
            | "content" | "encoding" | "headers" | "securitySchemes" => Self::Names,
            _ => Self::Data,
        }
    }
}

/// A `$ref` that the walk came across.
pub struct Reference<'a> {
    pub target: &'a Json<'a>,
    /// It stands in data, so it may be no reference at all.
    pub is_in_data: bool,
}

pub struct Tokens<'a> {
    dialect: Dialect,
    /// What a reference points to counts, and not how it is spelled, so it is left to the caller.
    pub references: Vec<Reference<'a>>,
    /// How many values the walk has seen.
    pub count: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, references: Vec::new(), count: 0 }
    }

    pub fn digest(&mut self, json: &'a Json<'a>, keys: Keys) -> Digest {
        self.count += 1;
        match json.value {
            Value::Text(text) => Digest::of(("text", text)),
            Value::Verbatim(text) => Digest::of(("verbatim", text)),
            Value::List(items) => {
                let keys = if keys == Keys::Names { Keys::Keywords } else { keys };
                Digest::of(Vec::from_iter(items.iter().map(|item| self.digest(item, keys))))
            }
            Value::Map(members) => {
                let dialect = (keys != Keys::Data).then_some(self.dialect);
                let members =
                    members.iter().filter_map(|member| self.member(member.key, &member.json, keys));
                Digest::of((dialect, Digest::of_set(members)))
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => Digest::of(json.literal()),
        }
    }

    pub fn member(&mut self, key: &str, json: &'a Json<'a>, keys: Keys) -> Option<Digest> {
        let is_reference = key == "$ref" && json.text().is_some();
        if is_reference {
            self.references.push(Reference { target: json, is_in_data: keys == Keys::Data });
        }
        let holds_definitions = keys == Keys::Document && matches!(key, "$defs" | "definitions");
        let value = match (keys, json.list()) {
            (Keys::Data, _) => self.digest(json, Keys::Data),
            _ if is_reference => Digest::NOTHING,
            (Keys::Names, _) => self.digest(json, Keys::Keywords),
            _ if self.dialect.class(key) == Class::NoEffect && !holds_definitions => return None,
            (_, Some(items)) if matches!(key, "enum" | "required" | "type") => {
                Digest::of_set(items.iter().map(|item| self.digest(item, Keys::Data)))
            }
            _ => self.digest(json, Keys::under(key)),
        };
        Some(Digest::of((key, value)))
    }
}

#[cfg(test)]
mod tests {
    use super::{Dialect, Digest, Keys, Tokens};

    fn digest(text: &str) -> Digest {
        let allocator = oxc_allocator::Allocator::default();
        let json = super::super::json::parse(&allocator, "a.json".as_ref(), text).unwrap();
        Tokens::new(Dialect::Draft2020).digest(json, Keys::Keywords)
    }

    #[test]
    fn a_description_has_no_effect_only_as_a_keyword() {
        let changes = |around: &str| {
            digest(&around.replace('X', r#"{"description": 1}"#))
                != digest(&around.replace('X', "{}"))
        };
        for ignored in
            ["X", r#"{"not": X}"#, r#"{"properties": {"a": X}}"#, r#"{"parameters": [X]}"#]
        {
            assert!(!changes(ignored), "{ignored}");
        }
        for counted in
            [r#"{"properties": X}"#, r#"{"const": X}"#, r#"{"enum": [X]}"#, r#"{"new": X}"#]
        {
            assert!(changes(counted), "{counted}");
        }
    }
}
