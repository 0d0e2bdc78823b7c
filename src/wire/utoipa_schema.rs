//! utoipa's schema of each type, converted from the one that schemars derives.

use std::borrow::Cow;
use std::hash::Hash;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde_json::Value;
use utoipa::openapi::schema::{AdditionalProperties, AnyOf, Array, ArrayItems, OneOf, SchemaType};
use utoipa::openapi::{Deprecated, Object, Ref, RefOr, Schema};

use super::words::Words;
use super::{
    AnyJson, JsonObject, Lossless, Millis, Number, Open, Patch, Ranged, Secret, SecretMap,
    Timestamp, Whole, WordMap,
};

pub(crate) type Component = RefOr<Schema>;

/// Stands for the type parameter at `INDEX`, so that its argument needs no `JsonSchema`.
pub(crate) struct Parameter<const INDEX: usize>;

const PARAMETER_KEYWORD: &str = "x-parameter";

super::schema::inline_schemas! {
    [const INDEX: usize] Parameter<INDEX> as format!("T{INDEX}") => |_| json_schema!({PARAMETER_KEYWORD: INDEX});
}

/// Implements utoipa's traits for `$ty`, with the schema of `$source`. The type parameters after
/// `with` are the arguments for `Parameter<0>`, `Parameter<1>` and so on.
macro_rules! implement_utoipa {
    ($([$($generics:tt)*] $ty:ty as $name:expr => $source:ty $(, with $($parameter:ident)*)?;)*) => {$(
        // utoipa's derive calls this trait for every generic type and for its arguments.
        impl<$($generics)*> utoipa::__dev::ComposeSchema for $ty {
            fn compose(
                mut arguments: Vec<crate::wire::utoipa_schema::Component>,
            ) -> crate::wire::utoipa_schema::Component {
                if arguments.is_empty() {
                    arguments = vec![$($(<$parameter as utoipa::PartialSchema>::schema()),*)?];
                }
                crate::wire::utoipa_schema::convert_type::<$source>(&arguments, &mut Vec::new())
            }
        }

        impl<$($generics)*> utoipa::ToSchema for $ty {
            fn name() -> std::borrow::Cow<'static, str> {
                $name.into()
            }

            fn schemas(components: &mut Vec<(String, crate::wire::utoipa_schema::Component)>) {
                let arguments = [$($(<$parameter as utoipa::PartialSchema>::schema()),*)?];
                crate::wire::utoipa_schema::convert_type::<$source>(&arguments, components);
                $($(<$parameter as utoipa::ToSchema>::schemas(components);)*)?
            }
        }
    )*};
}
pub(crate) use implement_utoipa;

implement_utoipa! {
    [] AnyJson as "AnyJson" => Self;
    [] JsonObject as "JsonObject" => Self;
    [] Millis as "Millis" => Self;
    [] Number as "Number" => Self;
    [] Secret as "Secret" => Self;
    [] SecretMap as "SecretMap" => Self;
    [] Timestamp as "Timestamp" => Self;
    [const MIN: i32, const MAX: i32] Ranged<MIN, MAX> as Self::schema_name() => Self;
    [const MIN: u64, const MAX: u64] Whole<MIN, MAX> as Self::schema_name() => Self;
    [T: utoipa::ToSchema] Lossless<T> as "Lossless" => Parameter<0>, with T;
    [W: utoipa::ToSchema] Open<W> as "Open" => Parameter<0>, with W;
    [T: utoipa::ToSchema] Patch<T> as "Patch" => NullOrParameter, with T;
    [W: utoipa::ToSchema + JsonSchema + Words + Eq + Hash, T: utoipa::ToSchema] WordMap<W, T> as "WordMap"
        => WordMap<W, Parameter<1>>, with W T;
}

struct NullOrParameter;

super::schema::inline_schemas! {
    [] NullOrParameter as Cow::from("Nullable") => |generator: &mut SchemaGenerator| {
        json_schema!({"anyOf": [generator.subschema_for::<Parameter<0>>(), {"type": "null"}]})
    };
}

/// Returns the schema of `T`, and adds each named type that it refers to to `components`.
pub(crate) fn convert_type<T: JsonSchema>(
    arguments: &[Component],
    components: &mut Vec<(String, Component)>,
) -> Component {
    let settings = SchemaSettings::draft2020_12();
    let mut generator = settings
        .with(|settings| settings.definitions_path = "/components/schemas".into())
        .into_generator();
    let schema = T::json_schema(&mut generator);
    for (name, definition) in generator.take_definitions(false) {
        components.push((name, convert_schema(&definition, arguments)));
    }
    convert_schema(schema.as_value(), arguments)
}

/// Converts the keywords that the contract's schemas use. utoipa has no `const`, so that becomes
/// an `enum` of one value.
fn convert_schema(schema: &Value, arguments: &[Component]) -> Component {
    let convert = |schema| convert_schema(schema, arguments);
    let convert_list =
        |keyword| Some(schema.get(keyword)?.as_array()?.iter().map(convert).collect());
    let description = read_keyword(schema, "description");
    let deprecated = (schema["deprecated"] == true).then_some(Deprecated::True);
    let schema_type = read_keyword(schema, "type").unwrap_or(SchemaType::AnyValue);

    if let Some(argument) =
        read_keyword(schema, PARAMETER_KEYWORD).and_then(|index: usize| arguments.get(index))
    {
        return argument.clone();
    }
    if let Some(location) = schema["$ref"].as_str() {
        return Ref::builder()
            .ref_location(location.into())
            .description(description)
            .build()
            .into();
    }
    let converted = if let Some(items) = convert_list("oneOf") {
        let mut union = OneOf::new();
        (union.items, union.description) = (items, description);
        Schema::OneOf(union)
    } else if let Some(items) = convert_list("anyOf") {
        let mut union = AnyOf::new();
        (union.items, union.description) = (items, description);
        Schema::AnyOf(union)
    } else if schema.get("items").or(schema.get("prefixItems")).is_some() {
        let mut array = Array::default();
        (array.schema_type, array.description, array.deprecated) =
            (schema_type, description, deprecated);
        array.items = schema.get("items").map_or(ArrayItems::False, |items| convert(items).into());
        array.prefix_items =
            convert_list("prefixItems").into_iter().flatten().map(unwrap_reference).collect();
        array.min_items = read_keyword(schema, "minItems");
        Schema::Array(array)
    } else {
        let mut object = Object::with_type(schema_type);
        (object.description, object.deprecated) = (description, deprecated);
        object.format = read_keyword(schema, "format");
        object.minimum = schema["minimum"].as_f64().map(Into::into);
        object.maximum = schema["maximum"].as_f64().map(Into::into);
        object.enum_values =
            schema.get("const").map(|value| vec![value.clone()]).or(read_keyword(schema, "enum"));
        object.required = read_keyword(schema, "required").unwrap_or_default();
        let properties = schema["properties"].as_object().into_iter().flatten();
        object.properties = properties.map(|(key, value)| (key.clone(), convert(value))).collect();
        object.additional_properties = schema.get("additionalProperties").map(|value| {
            Box::new(
                value
                    .as_bool()
                    .map_or_else(|| convert(value).into(), AdditionalProperties::FreeForm),
            )
        });
        Schema::Object(object)
    };
    converted.into()
}

fn read_keyword<T: serde::de::DeserializeOwned>(schema: &Value, keyword: &str) -> Option<T> {
    T::deserialize(schema.get(keyword)?).ok()
}

/// utoipa allows no reference as an item of a tuple, so a reference becomes a union of one.
fn unwrap_reference(component: Component) -> Schema {
    match component {
        RefOr::T(schema) => schema,
        reference @ RefOr::Ref(_) => Schema::AnyOf(AnyOf::builder().item(reference).build()),
    }
}
