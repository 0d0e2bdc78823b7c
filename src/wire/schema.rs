//! The JSON Schema of each building block, and the transforms that generators need.

use std::borrow::Cow;
use std::hash::Hash;
use std::marker::PhantomData;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::literal::{Literal, Literals};
use super::words::Words;
use super::{
    AnyJson, JsonObject, Lossless, Millis, Number, Open, Patch, Ranged, Secret, SecretMap, Tag,
    Tagged, Timestamp, Whole, WordMap,
};

/// Each schema is written where it is used. Its name shows only in the name of a generic type.
macro_rules! inline_schemas {
    ($([$($generics:tt)*] $type:ty as $name:expr => $schema:expr;)*) => {$(
        impl<$($generics)*> schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                $name.into()
            }

            fn schema_id() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                let schema: fn(&mut schemars::SchemaGenerator) -> schemars::Schema = $schema;
                schema(generator)
            }
        }
    )*};
}
pub(crate) use inline_schemas;

/// The schema of a field's value. It hides an `Option`, which schemars would make an optional key.
pub(crate) struct FieldSchema<T>(PhantomData<T>);

impl<T> Default for FieldSchema<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// Tells schemars that a key is optional for writers too, and has no default value to show.
pub(crate) fn is_skipped<T>(_: &T) -> bool {
    true
}

inline_schemas! {
    [T: JsonSchema] FieldSchema<T> as T::schema_name() => SchemaGenerator::subschema_for::<T>;
    [T: JsonSchema] Patch<T> as format!("Patch_of_{}", T::schema_name())
        => SchemaGenerator::subschema_for::<Option<T>>;
    [W: JsonSchema] Open<W> as format!("Open_{}", W::schema_name()) => SchemaGenerator::subschema_for::<W>;
    [] Secret as "Secret" => SchemaGenerator::subschema_for::<String>;
    [] SecretMap as "SecretMap" => SchemaGenerator::subschema_for::<IndexMap<String, Secret>>;
    [] Millis as "Millis"
        => |_| json_schema!({"type": "number", "$comment": "In milliseconds since the Unix epoch."});
    [] AnyJson as "Json" => |_| json_schema!({});
    [] JsonObject as "JsonObject" => |_| with_unknown_keys(json_schema!({"type": "object"}));
    [] Timestamp as "Timestamp" => |_| json_schema!({"type": "string", "format": "date-time"});
    [] Number as "Number" => |_| json_schema!({"type": "number"});
    [const MIN: i32, const MAX: i32] Ranged<MIN, MAX> as format!("Number_{MIN}_to_{MAX}")
        => |_| json_schema!({"type": "number", "minimum": MIN, "maximum": MAX});
    [const MIN: u64, const MAX: u64] Whole<MIN, MAX> as format!("Whole_{MIN}_to_{MAX}")
        => |_| json_schema!({"type": "integer", "minimum": MIN, "maximum": MAX});
    [T: Tagged] Tag<T> as T::TAG => |_| json_schema!({"type": type_of(T::VALUE), "const": T::VALUE});
}

/// The schema of `T`, which already allows unknown keys.
impl<T: JsonSchema> JsonSchema for Lossless<T> {
    fn inline_schema() -> bool {
        T::inline_schema()
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        T::schema_id()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        T::json_schema(generator)
    }
}

/// An object with an optional key for each enum value.
impl<W: JsonSchema + Words + Eq + Hash, T: JsonSchema> JsonSchema for WordMap<W, T> {
    fn schema_name() -> Cow<'static, str> {
        format!("Map_of_{}_to_{}", W::schema_name(), T::schema_name()).into()
    }

    fn schema_id() -> Cow<'static, str> {
        std::any::type_name::<Self>().into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let value = generator.subschema_for::<T>();
        let properties = Value::from_iter(W::WORDS.iter().map(|word| (*word, value.clone())));
        json_schema!({"type": "object", "properties": properties})
    }
}

fn type_of(value: Literal<'_>) -> &'static str {
    match value {
        Literal::Text(_) => "string",
        Literal::Flag(_) => "boolean",
        Literal::Number(number) if number.fract() == 0.0 => "integer",
        Literal::Number(_) => "number",
    }
}

/// The name of a generic type that holds a `T`. The generated outputs fill `T` with `AnyJson`, and
/// keep the bare name.
pub(crate) fn name_for<T: JsonSchema>(generic: Cow<'static, str>) -> Cow<'static, str> {
    if T::schema_id() == AnyJson::schema_id() {
        return generic;
    }
    format!("{generic}_for_{}", T::schema_name()).into()
}

pub(crate) fn with_unknown_keys(mut schema: Schema) -> Schema {
    schema.insert("additionalProperties".into(), json!({}));
    schema
}

/// Turns the `oneOf` of documented words into an `enum`, with the meanings in the description.
pub(crate) fn plain_enum<W: Words>(schema: &mut Schema) {
    list_values(schema, &Vec::from_iter(W::WORDS.iter().map(|word| Literal::Text(word))));
}

/// The same for literals, which the derive takes for words.
#[allow(dead_code, reason = "a release may have no such type")]
pub(crate) fn literal_enum<T: Literals>(schema: &mut Schema) {
    list_values(schema, T::VALUES);
}

fn list_values(schema: &mut Schema, values: &[Literal<'_>]) {
    let variants = schema.remove("oneOf").unwrap_or_default();
    let meanings = variants.as_array().into_iter().flatten().filter_map(|variant| {
        let (word, meaning) = (variant["const"].as_str()?, variant["description"].as_str()?);
        Some(format!("\n- `{word}`: {}", meaning.replace('\n', " ")))
    });
    let own = schema.get("description").and_then(Value::as_str).unwrap_or_default();
    match format!("{own}\n{}", String::from_iter(meanings)).trim() {
        "" => None,
        description => schema.insert("description".into(), description.into()),
    };
    schema.insert("enum".into(), json!(values));
    let mut types = Vec::from_iter(values.iter().map(|value| type_of(*value)));
    types.dedup();
    match types[..] {
        [only] => schema.insert("type".into(), only.into()),
        _ => schema.remove("type"),
    };
}

/// Gives an object with no fields `properties` too, or it would read as a map.
///
/// No named type has a `title`, since `#[serde(flatten)]` would copy it into a user's schema. The
/// generated files add the titles.
pub(crate) fn with_properties(mut schema: Schema) -> Schema {
    schema.ensure_object().entry("properties").or_insert_with(|| json!({}));
    schema
}

/// Turns the `anyOf` of a tagged union into an object that is `oneOf` its variants. A variant is a
/// bare reference, unless the generator inlines subschemas.
pub(crate) fn one_of_references(schema: &mut Schema) {
    let Some(Value::Array(variants)) = schema.remove("anyOf") else { return };
    let strip_annotations = |variant: Value| {
        variant.get("$ref").map(|target| json!({"$ref": target})).unwrap_or(variant)
    };
    schema.insert("type".into(), "object".into());
    schema.insert("oneOf".into(), variants.into_iter().map(strip_annotations).collect());
}
