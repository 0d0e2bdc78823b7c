//! The building blocks inside a user's own derives: as a field, as a map's key, inlined and
//! flattened. A validator and tsc check the results.

mod openapi;

use std::collections::BTreeMap;
use std::process::Command;

use egoz_contracts::*;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::support::{example, finish, validator};

#[derive(Serialize, Deserialize, JsonSchema, TS)]
struct Field<T> {
    value: T,
}

/// A user's struct, with a valid payload and one that has the wrong shape.
struct Case {
    name: String,
    valid: Value,
    invalid: Option<Value>,
    check_schemas: fn(&Case),
    /// Exports the TypeScript, and returns the name of the type.
    export: fn(&ts_rs::Config) -> String,
}

impl Case {
    fn new<T>(name: String, valid: Value, invalid: Option<Value>) -> Self
    where
        T: Serialize + DeserializeOwned + JsonSchema + TS + 'static,
    {
        let export = |config: &ts_rs::Config| {
            T::export_all(config).unwrap();
            T::name(config)
        };
        Self { name, valid, invalid, check_schemas: check_schemas::<T>, export }
    }
}

fn check_schemas<T: Serialize + DeserializeOwned + JsonSchema>(case: &Case) {
    let Case { name, valid, invalid, .. } = case;
    assert_eq!(json!(from_json::<T>(&valid.to_string()).expect(name)), *valid, "{name}");
    assert!(invalid.iter().all(|invalid| from_json::<T>(&invalid.to_string()).is_err()), "{name}");
    for inline_subschemas in [false, true] {
        let settings = SchemaSettings::default().with(|s| s.inline_subschemas = inline_subschemas);
        let schema = settings.into_generator().into_root_schema_for::<T>().to_value();
        assert_eq!(schema["title"], *T::schema_name(), "{name}");
        let validator = validator(&schema);
        assert!(validator.is_valid(valid), "{name}: {schema}");
        assert!(invalid.iter().all(|invalid| !validator.is_valid(invalid)), "{name}: {schema}");
    }
}

fn get_cases() -> Vec<Case> {
    let mut cases = Vec::new();
    macro_rules! add_case {
        ($position:literal $ty:ty, { $($fields:tt)* }, $valid:expr, $invalid:expr) => {{
            #[derive(Serialize, Deserialize, JsonSchema, TS)]
            struct Mine { $($fields)* }
            let name = format!("{} {}", $position, stringify!($ty));
            cases.push(Case::new::<Mine>(name, $valid, $invalid));
        }};
    }
    macro_rules! add_fields {
        ($($ty:ty = $valid:expr, $invalid:expr;)*) => {$(
            let valid = json!({"value": $valid});
            let invalid = Option::<Value>::map($invalid, |value| json!({"value": value}));
            add_case!("field" $ty, { value: $ty }, valid.clone(), invalid.clone());
            add_case!("inlined" $ty, { #[ts(inline)] value: $ty }, valid, invalid);
        )*};
    }
    macro_rules! add_keys {
        ($($ty:ty = $key:literal;)*) => {$(
            let (valid, invalid) = (json!({"value": {$key: true}}), Some(json!({"value": {$key: 1}})));
            add_case!("key" $ty, { value: BTreeMap<$ty, bool> }, valid.clone(), invalid.clone());
            add_case!("inlined key" $ty, { #[ts(inline)] value: BTreeMap<$ty, bool> }, valid, invalid);
        )*};
    }
    macro_rules! add_objects {
        ($($ty:ty = $valid:expr, $invalid:expr;)*) => {$(
            add_fields!($ty = $valid, $invalid;);
            let with_id = |mut object: Value| {
                object["ownId"] = "a".into();
                object
            };
            add_case!(
                "flattened" $ty,
                {
                    #[serde(rename = "ownId")] #[ts(rename = "ownId")] id: String,
                    #[serde(flatten)] #[ts(flatten)] value: $ty
                },
                with_id($valid),
                Option::<Value>::map($invalid, with_id)
            );
        )*};
    }
    add_fields! {
        Number = 0.75, Some(json!("1"));
        Count = 3, Some(json!("1"));
        Dial = 70, Some(json!("1"));
        Millis = 1.5, Some(json!("1"));
        Timestamp = "2026-01-01T00:00:00.000Z", Some(json!(1));
        Secret = "a", Some(json!(1));
        StreamMode = "minimal", Some(json!(false));
        Intent = "rag", Some(json!("made_up"));
        Open<Intent> = "rag", Some(json!(1));
        Vec<Open<Intent>> = ["rag"], Some(json!([1]));
        Patch<Open<Intent>> = Value::Null, Some(json!(1));
        Patch<AskResponseData> = example("AskResponseData --full"), Some(json!({}));
    }
    add_keys! {
        Intent = "rag";
        Open<Intent> = "rag";
        Count = "3";
        Number = "0.75";
        Fraction = "0.75";
        Millis = "3";
        Timestamp = "2026-01-01T00:00:00.000Z";
    }
    add_objects! {
        AnyJson = json!({"a": [1]}), None;
        JsonObject = json!({"a": [1]}), None;
        SecretMap = json!({"a": "b"}), Some(json!({"a": 1}));
        DebugHeaders = json!({"a": "b"}), Some(json!({"a": 1}));
        WordMap<Intent, TokenUsage> = json!({"rag": example("TokenUsage")}), Some(json!({"rag": 1}));
        PersonalityTraitsWire = example("PersonalityTraitsWire"), Some(json!({}));
        AskStreamEvent = example("AskStreamDoneEvent --full"), Some(json!({"type": "delta"}));
        EgoxApiResponse<TokenUsage> = example("EgoxApiResponse<TokenUsage> --full"), Some(json!({}));
        Lossless<AskRequestBody> = example("AskRequestBody --full"), Some(json!({"message": 1}));
        Lossless<AskStreamEvent> = example("AskStreamDeltaEvent"), Some(json!({"type": "delta"}));
    }
    cases
}

#[test]
fn a_users_schema_agrees_with_the_decoder_and_has_its_own_title() {
    for case in get_cases() {
        (case.check_schemas)(&case);
    }
}

#[test]
#[ignore = "needs Node"]
fn a_users_typescript_compiles_and_agrees_with_the_decoder() {
    let directory = tempfile::tempdir().unwrap();
    for (index, case) in get_cases().into_iter().enumerate() {
        let output_directory = directory.path().join(format!("case{index}"));
        let name = (case.export)(&ts_rs::Config::new().with_out_dir(&output_directory));
        let mut program = format!(
            "import type {{ {name} }} from './{name}';\nexport const valid: {name} = {};\n",
            case.valid
        );
        if let Some(invalid) = case.invalid {
            program += &format!("// @ts-expect-error\nexport const invalid: {name} = {invalid};\n");
        }
        let file_name = case.name.replace(|c: char| !c.is_alphanumeric(), "_") + ".ts";
        std::fs::write(output_directory.join(file_name), program).unwrap();
    }
    let options =
        json!({"compilerOptions": {"strict": true, "noEmit": true, "module": "preserve"}});
    std::fs::write(directory.path().join("tsconfig.json"), options.to_string()).unwrap();
    let mut tsc = Command::new("npx");
    tsc.args(["--yes", "--package", "typescript@7", "tsc"]);
    let (code, output) = finish(&mut tsc, directory.path(), b"");
    assert_eq!(code, 0, "{output}");
}

#[test]
fn a_number_is_read_from_a_query_string() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Filter {
        number: Number,
        dial: Dial,
        fraction: Option<Fraction>,
        since: Millis,
        count: Count,
    }
    fn parse_query<T: DeserializeOwned>(query: &str) -> Option<T> {
        let uri = format!("/?{query}").parse().unwrap();
        axum::extract::Query::try_from_uri(&uri).ok().map(|query| query.0)
    }
    let expected = json!({"number": -1.5, "dial": 70, "fraction": 0.75, "since": 12, "count": 3});
    let filter = parse_query::<Filter>("number=-1.5&dial=70&fraction=0.75&since=12&count=3");
    assert_eq!(json!(filter), expected);
    for text in ["NaN", "inf", "101", "a", ""] {
        assert!(parse_query::<Field<Dial>>(&format!("value={text}")).is_none(), "{text}");
    }
}

#[test]
fn a_buffered_number_decodes_as_a_direct_one_does() {
    #[derive(Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        inner: Field<(Fraction, Count)>,
    }
    let (fraction, count) = from_json::<Flattened>(r#"{"value":[0.75,3.0]}"#).unwrap().inner.value;
    assert_eq!((fraction.get(), count.get()), (0.75, 3));
    assert!(from_json::<Flattened>(r#"{"value":["0.75",3]}"#).is_err());
}
