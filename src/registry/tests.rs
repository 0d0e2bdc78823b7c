//! What a declaration enters in the list, for the options that no type of the contract needs yet.
#![allow(deprecated, dead_code)]

use serde_json::{Value, json};

use super::Entry;
use crate::wire::{Lossless, Open, from_json};
use made_up::*;

mod made_up {
    use crate::wire::*;

    /// A provider.
    #[deprecated(since = "1.0.0", note = "Use another.")]
    #[wire(keeps_unknown, keys = "snake_case")]
    pub struct MadeUp {
        #[key = "baseURL"]
        pub base_url: String,
        #[deprecated = "It is ignored."]
        #[key = "$schema"]
        pub schema: std::option::Option<String>,
        pub log_level: Nullable<Open<MadeUpLevel>>,
        pub retries: Option<Whole<1, 10>>,
    }

    #[wire]
    pub struct ExampleBody {
        pub thread_id: String,
        pub rating: Option<Whole<1, 5>>,
        pub note: Patch<String>,
    }

    #[wire]
    pub struct MadeUpLarge<T, U> {
        pub r#type: Tag<"large">,
        pub a: bool,
        pub b: bool,
        pub c: bool,
        pub d: bool,
        pub e: Vec<T>,
        pub null: Nullable<U>,
        pub absent: Option<bool>,
    }

    #[wire]
    pub struct MadeUpHolder<T> {
        pub value: T,
    }

    /// A level.
    #[vocabulary]
    pub enum MadeUpLevel {
        #[deprecated]
        Low = "low",
        /// More.
        Middle = "middle",
    }

    /// Its values have the names of associated types and constants.
    #[vocabulary]
    pub enum MadeUpClash {
        Err = "err",
        Error = "error",
        Ok = "ok",
        Some = "some",
        None = "none",
        Value = "value",
        Which = "which",
        All = "all",
        Output = "output",
        WithoutGenerics = "without_generics",
        OptionInnerType = "option_inner_type",
    }

    #[tagged_union]
    pub enum MadeUpClashes {
        Err(MadeUpSuccess),
        Which(MadeUpFailure),
    }

    /// Its keys have the names of generated variables and methods.
    #[wire(init = MadeUpKeysFields)]
    pub struct MadeUpKeys {
        pub init: bool,
        pub source: bool,
        pub paths: bool,
        pub shown: bool,
        pub new: bool,
        pub key_count: Option<bool>,
        #[key = "extra"]
        pub extra_field: Option<bool>,
        #[key = "__mode"]
        pub mode: Option<bool>,
    }

    #[alias]
    #[deprecated]
    pub type MadeUpId = String;

    #[alias]
    pub type MadeUpList<T> = Vec<T>;

    #[register]
    #[derive(
        Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema, ts_rs::TS,
    )]
    #[serde(untagged)]
    #[ts(untagged)]
    pub enum MadeUpLabels {
        One(MadeUpId),
        Many(MadeUpList<String>),
    }

    #[tagged_union]
    pub enum MadeUpOutcome {
        Ok(MadeUpSuccess),
        Failed(Box<MadeUpFailure>),
    }

    #[wire]
    pub struct MadeUpSuccess {
        pub ok: Tag<true>,
        pub version: Option<MadeUpVersion>,
        pub span: Option<(Timestamp, Nullable<MadeUp>)>,
        pub counts: Option<WordMap<MadeUpLevel, Count>>,
        pub choice: Option<MadeUpChoice>,
    }

    #[wire]
    pub struct MadeUpFailure {
        pub ok: Tag<false>,
        pub cause: Option<MadeUpOutcome>,
    }

    #[literals]
    pub enum MadeUpVersion {
        V1 = 1,
        Half = -0.5,
    }

    #[untagged_union]
    pub enum MadeUpChoice {
        Text(String),
        Share(Fraction),
        List(Vec<MadeUpChoice>),
        Outcome(Box<MadeUpOutcome>),
    }
}

/// A type of this file, even if the contract has one of the same name.
fn entry(name: &str) -> &'static Entry {
    let is_ours = |entry: &&Entry| entry.module_path.starts_with(module_path!());
    Entry::all().into_iter().filter(is_ours).find(|entry| entry.name == name).unwrap()
}

fn typescript(name: &str) -> String {
    let declaration = (entry(name).typescript)();
    declaration.docs + &declaration.text
}

fn schema(name: &str) -> Value {
    let mut generator = schemars::SchemaGenerator::default();
    (entry(name).schema)(&mut generator);
    generator.definitions()[name].clone()
}

#[test]
fn a_key_is_the_same_everywhere() {
    let payload = json!({"baseURL": "a", "$schema": "b", "log_level": null, "base_url": 1});
    let mut provider: MadeUp = serde_json::from_value(payload.clone()).unwrap();
    assert_eq!((&*provider.base_url, provider.schema.as_deref()), ("a", Some("b")));
    assert_eq!(json!(provider), payload);
    for key in ["baseURL", "$schema", "log_level"] {
        assert!(schema("MadeUp")["properties"][key].is_object(), "{key}");
        assert!(typescript("MadeUp").contains(key), "{key}");
        provider.extra.clear();
        provider.extra.insert(key.into(), Value::Null);
        assert!(serde_json::to_value(&provider).is_err(), "{key}");
    }
}

#[test]
fn a_deprecation_reaches_both_outputs() {
    for (name, line) in [
        ("MadeUp", " * @deprecated Use another.\n"),
        ("MadeUp", " * @deprecated It is ignored.\n"),
        ("MadeUpId", " * @deprecated\n"),
        ("MadeUpLevel", " * `low` is deprecated.\n"),
    ] {
        assert!(typescript(name).contains(line), "{}", typescript(name));
    }
    assert_eq!(schema("MadeUp")["deprecated"], true);
    assert_eq!(schema("MadeUp")["properties"]["$schema"]["deprecated"], true);
    assert_eq!(schema("MadeUpId")["deprecated"], true);
    assert_eq!(schema("MadeUpLevel")["enum"], json!(["low", "middle"]));
    assert!(
        schema("MadeUpLevel")["description"].as_str().unwrap().contains("`low` is deprecated.")
    );
}

#[test]
fn aliases_and_plain_derives_are_registered() {
    assert_eq!(typescript("MadeUpList"), "type MadeUpList<T> = Array<T>;");
    assert_eq!(typescript("MadeUpLabels"), "type MadeUpLabels = string | Array<string>;");
    assert_eq!(schema("MadeUpId")["type"], "string");
    for (name, valid) in [("MadeUpId", r#""a""#), ("MadeUpList", "[1]"), ("MadeUpLabels", "[]")] {
        let entry = entry(name);
        assert_eq!(entry.decode(valid).unwrap().encode().unwrap(), valid);
        assert!(entry.decode("{}").is_err(), "{name}");
    }
}

#[test]
fn unions_literals_tuples_and_word_maps_decode_exactly() {
    let again = |text: &str| {
        from_json::<MadeUpOutcome>(text).map(|it| json!(it).to_string()).map_err(|it| {
            assert_eq!(from_json::<Lossless<MadeUpOutcome>>(text).unwrap_err(), it);
            format!("{}: {}", it.path(), it.message())
        })
    };
    for text in [
        r#"{"ok":true,"version":-0.5,"span":["2026-01-01T00:00:00.000Z",null]}"#,
        r#"{"ok":true,"counts":{"low":1},"choice":["a",0.5,1,[],{"ok":false}]}"#,
    ] {
        assert_eq!(again(text).map(|it| from_json::<Value>(&it)), Ok(from_json(text)));
    }
    assert_eq!(again(r#"{"version":1.0,"ok":true}"#), again(r#"{"ok":true,"version":1}"#));
    assert_eq!(again(r#"{"ok":true,"counts":{"a":"b"}}"#), again(r#"{"ok":true,"counts":{}}"#));
    for (fields, error) in [
        (r#""version":2"#, "version: expected one of 1, -0.5"),
        (r#""version":"1""#, "version: expected one of 1, -0.5, found a string"),
        (r#""span":["2026-01-01T00:00:00Z"]"#, "span: expected a tuple of size 2"),
        (
            r#""span":["2026-01-01T00:00:00Z",null,1]"#,
            "span: expected the tuple to end, found another item",
        ),
        (
            r#""counts":{"low":0.5}"#,
            "counts.low: expected a whole number from 0 to 9007199254740991",
        ),
        (r#""counts":{"low":1,"low":1}"#, "counts.low: expected this field once, found it twice"),
        (r#""choice":["a",[2]]"#, "choice[1][0]: expected a number from 0 to 1"),
        (r#""choice":{}"#, "choice.ok: expected this field, but it is missing"),
        (r#""choice":{"ok":"true"}"#, "choice.ok: expected one of true, false, found a string"),
        (
            r#""choice":true"#,
            "choice: expected a string or a number or an array or an object, found a boolean",
        ),
    ] {
        for text in [format!(r#"{{"ok":true,{fields}}}"#), format!(r#"{{{fields},"ok":true}}"#)] {
            assert_eq!(again(&text), Err(error.to_owned()), "{text}");
        }
    }
}

#[test]
fn lossless_reaches_into_unions_and_word_maps() {
    let sent =
        json!({"ok": true, "counts": {"high": 1, "low": 2}, "choice": [{"a": 1, "ok": false}]});
    let outcome: Lossless<MadeUpOutcome> = from_json(&sent.to_string()).unwrap();
    assert_eq!(outcome.unknown_paths(), ["counts.high", "choice[0].a"]);
    assert_eq!(json!(outcome), sent);
}

#[test]
fn a_union_inside_itself_is_bounded_with_its_tag_last() {
    let nested = |levels: usize, core: &str| {
        let text = [&r#"{"cause":"#.repeat(levels), core, &r#","ok":false}"#.repeat(levels)];
        from_json::<MadeUpOutcome>(&text.concat())
    };
    assert!(nested(60, r#"{"ok":true}"#).is_ok());
    assert!(nested(60, r#"{"ok":1}"#).unwrap_err().path().starts_with("cause.cause."));
    let error = nested(100_000, r#"{"ok":true}"#).unwrap_err();
    assert_eq!(error.message(), "expected fewer than 128 levels of nesting");
}

#[test]
fn unions_literals_tuples_and_word_maps_reach_both_outputs() {
    assert_eq!(typescript("MadeUpVersion"), "type MadeUpVersion = 1 | -0.5;");
    let success = typescript("MadeUpSuccess");
    for part in ["ok: true", "[string, MadeUp | null]", "Partial<Record<MadeUpLevel, number>>"] {
        assert!(success.contains(part), "{success}");
    }
    assert_eq!(schema("MadeUpVersion")["enum"], json!([1, -0.5]));
    assert_eq!(
        schema("MadeUpFailure")["properties"]["ok"],
        json!({"type": "boolean", "const": false})
    );
    assert_eq!(schema("MadeUpChoice")["anyOf"][0], json!({"type": "string"}));
}

#[test]
fn the_readmes_declaration_gives_the_outputs_beside_it() {
    let block = |language: &str| {
        let (_, rest) =
            include_str!("../../README.md").split_once(&format!("```{language}\n")).unwrap();
        rest.split("```").next().unwrap()
    };
    let unformatted = |code: &str| code.replace([' ', '\n', ',', ';'], "");
    assert!(unformatted(include_str!("tests.rs")).contains(&unformatted(block("rust,ignore"))));
    // The program writes the members that ts-rs generates as an interface.
    let interface =
        typescript("ExampleBody").replace("type ExampleBody =", "interface ExampleBody");
    assert_eq!(unformatted(&interface), unformatted(block("ts")));
    assert_eq!(Ok(schema("ExampleBody")), from_json::<Value>(block("json")));
}

#[test]
fn an_init_struct_has_just_the_fields_that_need_a_value() {
    let init = MadeUpLargeInit { a: true, b: false, c: true, d: false, e: vec![1] };
    assert_eq!(
        json!(MadeUpLarge::<u8, u8>::from(init)),
        json!({"type": "large", "a": true, "b": false, "c": true, "d": false, "e": [1], "null": null}),
    );
}

#[test]
fn a_required_key_stays_required_when_its_parameter_may_be_null() {
    type Holder = MadeUpHolder<Option<String>>;
    assert_eq!(from_json::<Holder>(r#"{"value":null}"#).unwrap().value, None);
    assert_eq!(from_json::<Holder>("{}").unwrap_err().path(), "value");
    assert_eq!(from_json::<Lossless<Holder>>("{}").unwrap_err().path(), "value");
}

#[test]
fn new_takes_a_bare_word_for_an_open_field() {
    let holder = MadeUpHolder::<Open<MadeUpLevel>>::new(MadeUpLevel::Middle);
    assert_eq!(holder.value, Open::Known(MadeUpLevel::Middle));
}

#[test]
fn no_value_or_key_clashes_with_generated_names() {
    assert_eq!("err".parse(), Ok(MadeUpClash::Err));
    let init = MadeUpKeysFields { init: true, source: true, paths: true, shown: true, new: true };
    let keys = MadeUpKeys { extra_field: Some(true), mode: Some(false), ..init.into() };
    assert_eq!((&json!(keys)["extra"], &json!(keys)["__mode"]), (&json!(true), &json!(false)));
    assert_eq!(from_json(&json!(keys).to_string()), Ok(keys));
}
