//! The dialects of JSON Schema, and what the reader does with each keyword in each of them.

use super::json::Json;
use crate::shape::{Kind, Literal};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dialect {
    OpenApi30,
    /// Swagger 2 too.
    Draft4,
    /// Draft 6 too.
    Draft7,
    Draft2019,
    /// OpenAPI 3.1 too, and a schema that names no dialect.
    Draft2020,
}

/// What the reader does with a keyword. All but the first two classes are unchecked.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Modelled,
    /// It has no effect on any payload.
    NoEffect,
    /// It refuses some values in a way that TypeScript cannot say, so it does not count against
    /// that.
    Limit,
    /// It refuses no value, and TypeScript cannot say it either.
    Annotation,
    /// It refuses no value in this dialect, but some tool may act on it.
    Extension,
    /// What it means depends on the keywords beside it, so they are part of its digest.
    Dependent,
    /// Anything else, whether or not it is a known keyword.
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub enum JsonType {
    Null,
    Boolean,
    Integer,
    Number,
    String,
    Array,
    Object,
}

impl Dialect {
    /// The dialect that a document or a schema says that it is in.
    pub fn stated_by(schema: &Json<'_>) -> Option<Self> {
        if let Some(uri) =
            schema.get("$schema").or(schema.get("jsonSchemaDialect")).and_then(Json::text)
        {
            let names = [
                ("draft-04", Self::Draft4),
                ("draft-06", Self::Draft7),
                ("draft-07", Self::Draft7),
                ("2019-09", Self::Draft2019),
                ("2020-12", Self::Draft2020),
            ];
            if let Some((_, dialect)) = names.iter().find(|(name, _)| uri.contains(name)) {
                return Some(*dialect);
            }
        }
        if schema.get("swagger").is_some() {
            return Some(Self::Draft4);
        }
        // YAML reads an unquoted `3.0` as a number.
        let version = schema.get("openapi")?.literal()?.to_string();
        let is_30 = version == "3" || version.starts_with("\"3.0");
        Some(if is_30 { Self::OpenApi30 } else { Self::Draft2020 })
    }

    /// The address that a schema gives itself, from which the references in it start.
    pub fn id_of<'a>(self, schema: &Json<'a>) -> Option<&'a str> {
        let old = schema.get("id").filter(|_| self == Self::Draft4);
        schema.get("$id").or(old)?.text().filter(|id| !id.starts_with('#'))
    }

    #[rustfmt::skip]
    pub fn class(self, keyword: &str) -> Class {
        match keyword {
            "const" if self < Self::Draft7 => Class::Extension,
            "prefixItems" if self < Self::Draft2020 => Class::Extension,
            "nullable" if self != Self::OpenApi30 => Class::Extension,
            "unevaluatedProperties" | "unevaluatedItems" if self < Self::Draft2019 => Class::Extension,
            "id" if self == Self::Draft4 => Class::NoEffect,

            "$ref" | "allOf" | "anyOf" | "oneOf" | "enum" | "const" | "type" | "nullable" | "format"
            | "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "minLength" | "maxLength"
            | "items" | "prefixItems" | "additionalItems" | "minItems" | "maxItems"
            | "properties" | "required" | "additionalProperties" => Class::Modelled,

            "title" | "description" | "markdownDescription" | "summary" | "$comment" | "externalDocs" | "example" | "examples"
            | "default" | "deprecated" | "$schema" | "$id" | "$defs" | "definitions"
            | "openapi" | "swagger" | "jsonSchemaDialect" | "info" | "tags" => Class::NoEffect,

            "pattern" | "multipleOf" | "uniqueItems" | "minProperties" | "maxProperties" => Class::Limit,
            "readOnly" | "writeOnly" | "discriminator" | "contentEncoding" | "contentMediaType"
            | "xml" | "$anchor" => Class::Annotation,
            "patternProperties" | "unevaluatedProperties" | "unevaluatedItems" => Class::Dependent,
            _ if keyword.starts_with("x-") => Class::Extension,
            _ => Class::Other,
        }
    }
}

impl JsonType {
    /// What a schema with no `type` can be.
    pub const ALL: [Self; 6] =
        [Self::Null, Self::Boolean, Self::Number, Self::String, Self::Array, Self::Object];

    pub fn named(name: &Json<'_>) -> Option<Self> {
        Some(match name.text() {
            Some("null") => Self::Null,
            Some("boolean") => Self::Boolean,
            Some("integer") => Self::Integer,
            Some("number") => Self::Number,
            Some("string") => Self::String,
            Some("array") => Self::Array,
            Some("object") => Self::Object,
            _ => return None,
        })
    }

    /// The one type that a keyword says something about. Values of the others pass it.
    #[rustfmt::skip]
    pub fn concerned_by(keyword: &str) -> Option<Self> {
        Some(match keyword {
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => Self::Number,
            "minLength" | "maxLength" | "pattern" => Self::String,
            "items" | "prefixItems" | "additionalItems" | "minItems" | "maxItems" | "uniqueItems"
            | "contains" | "unevaluatedItems" => Self::Array,
            "properties" | "required" | "additionalProperties" | "patternProperties" | "propertyNames"
            | "minProperties" | "maxProperties" | "unevaluatedProperties" => Self::Object,
            _ => return None,
        })
    }

    pub fn of(kind: &Kind) -> Option<Self> {
        Some(match kind {
            Kind::Literal(Literal::Null) => Self::Null,
            Kind::Literal(Literal::Bool(_)) => Self::Boolean,
            Kind::Literal(Literal::Number(_)) | Kind::Number(_) => Self::Number,
            Kind::Literal(Literal::Text(_)) | Kind::Text(_) => Self::String,
            Kind::Array(_) => Self::Array,
            Kind::Object(_) => Self::Object,
            Kind::Unknown | Kind::Dropped | Kind::NonNull => return None,
        })
    }
}
