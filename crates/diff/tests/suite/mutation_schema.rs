//! The mutation test of the schema reader: folders of files that refer to each other, in JSON
//! Schema 2020-12 and draft 7, and OpenAPI 3.0 and 3.1.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::mutation::{Files, HardConstruct, Language, Style, assert_verdicts, seeds};
use crate::mutation_contract::{Body, Contract, Edit, FILES, Field, Holder, Item, Scalar};
use crate::support::parse;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Draft2020,
    Draft7,
    OpenApi30,
    OpenApi31,
}

/// A construct that a reader may not model, as JSON with a `HOLE` for the edit. `NOTE` is a place
/// for a description. `"NEAR"` refers to a definition that refers to `far`.
struct Hard {
    what: &'static str,
    dialects: &'static [Dialect],
    /// Where it goes in an OpenAPI document. With none, a field holds it.
    pointer: Option<&'static str>,
    text: &'static str,
    far: &'static str,
    before: &'static str,
    after: &'static str,
}

const OPEN_API: &[Dialect] = &[Dialect::OpenApi30, Dialect::OpenApi31];
const SINCE_DRAFT_7: &[Dialect] = &[Dialect::Draft2020, Dialect::Draft7, Dialect::OpenApi31];

/// An edit to the construct itself.
const DIRECT: Hard = Hard {
    what: "",
    dialects: &[Dialect::Draft2020, Dialect::Draft7, Dialect::OpenApi30, Dialect::OpenApi31],
    pointer: None,
    text: "",
    far: r#"{"type": "string"}"#,
    before: r#""string""#,
    after: r#""number""#,
};

/// An edit to a definition two references away. On its own, that edit would be safe.
const INDIRECT: Hard = Hard {
    far: r#"{NOTE "type": "object", "properties": {"id": {"type": "string"} HOLE}}"#,
    before: "",
    after: r#", "added": {"type": "string"}"#,
    ..DIRECT
};

const HARD: [Hard; 18] = [
    Hard {
        what: "a pattern",
        text: r#"{NOTE "type": "string", "pattern": HOLE}"#,
        before: r#""^a""#,
        after: r#""^b""#,
        ..DIRECT
    },
    Hard {
        what: "a word beside a pattern",
        text: r#"{"anyOf": [{NOTE "type": "string", "pattern": "^#"}, {"enum": ["red", HOLE]}]}"#,
        ..DIRECT
    },
    Hard {
        what: "a keyword that nobody thought of",
        text: r#"{NOTE "type": "string", "unheardOf": HOLE}"#,
        ..DIRECT
    },
    Hard {
        what: "a numeric format",
        text: r#"{NOTE "type": "integer", "format": HOLE}"#,
        before: r#""int64""#,
        after: r#""uint64""#,
        ..DIRECT
    },
    Hard {
        what: "a number too big for a double",
        text: r#"{NOTE "enum": [HOLE]}"#,
        before: "9007199254740992",
        after: "9007199254740993",
        ..DIRECT
    },
    Hard {
        what: "readOnly and writeOnly",
        dialects: OPEN_API,
        text: r#"{NOTE "type": "string", HOLE: true}"#,
        before: r#""readOnly""#,
        after: r#""writeOnly""#,
        ..DIRECT
    },
    Hard {
        what: "a property named description, inside an unchecked keyword",
        text: r#"{"not": {NOTE "type": "object", "properties": {"description": {"type": HOLE}}}}"#,
        ..DIRECT
    },
    Hard {
        what: "a key named title in a constant, inside an unchecked keyword",
        text: r#"{"not": {NOTE "enum": [{"title": HOLE}]}}"#,
        ..DIRECT
    },
    Hard {
        what: "a branch of a oneOf whose branches overlap",
        text: r#"{"oneOf": [
            {"type": "object", "required": ["a"], "properties": {"a": {NOTE "type": HOLE}}},
            {"type": "object", "required": ["b"], "properties": {"b": {"type": "string"}}}]}"#,
        ..DIRECT
    },
    Hard {
        what: "the schema of patterned keys",
        dialects: SINCE_DRAFT_7,
        text: r#"{"type": "object", "patternProperties": {"^x-": {NOTE "type": HOLE}}}"#,
        ..DIRECT
    },
    Hard { what: "what `not` refers to", text: r#"{NOTE "not": {"$ref": "NEAR"}}"#, ..INDIRECT },
    Hard {
        what: "what `if` refers to",
        dialects: SINCE_DRAFT_7,
        text: r#"{"type": "object", "if": {"$ref": "NEAR"}, "then": {NOTE "required": ["a"]}}"#,
        ..INDIRECT
    },
    Hard {
        what: "what `contains` refers to",
        dialects: SINCE_DRAFT_7,
        text: r#"{NOTE "type": "array", "contains": {"$ref": "NEAR"}}"#,
        ..INDIRECT
    },
    Hard {
        what: "what an overlapping oneOf refers to",
        text: r#"{"oneOf": [{"$ref": "NEAR"}, {NOTE "type": "object", "required": ["b"]}]}"#,
        ..INDIRECT
    },
    Hard {
        what: "the tag that a discriminator maps",
        dialects: OPEN_API,
        text: r#"{NOTE "oneOf": [{"$ref": "NEAR"}],
            "discriminator": {"propertyName": "kind", "mapping": {HOLE: "NEAR"}}}"#,
        ..DIRECT
    },
    Hard {
        what: "a parameter under paths",
        dialects: OPEN_API,
        pointer: Some("/paths/~1notes"),
        text: r#"{"get": {NOTE "responses": {"204": {"description": "None"}},
            "parameters": [{NOTE "name": "id", "in": "query", "schema": {NOTE "type": HOLE}}]}}"#,
        ..DIRECT
    },
    Hard {
        what: "a request body",
        dialects: OPEN_API,
        pointer: Some("/components/requestBodies"),
        text: r#"{"Save": {NOTE "content": {"application/json": {"schema": {NOTE "type": HOLE}}}}}"#,
        ..DIRECT
    },
    Hard {
        what: "which component a response refers to",
        dialects: OPEN_API,
        pointer: Some("/components/responses"),
        text: r#"{"Found": {"description": "It", "content": {"*/*": {"schema": {"$ref": HOLE}}}}}"#,
        before: r#""NEAR""#,
        after: r##""#/components/schemas/Far0""##,
        ..DIRECT
    },
];

impl Language for Dialect {
    fn edits(&self) -> Vec<Edit> {
        [&Edit::OF_SHAPE[..], &[Edit::RaiseLimit, Edit::LowerLimit]].concat()
    }

    fn hard_constructs(&self) -> Vec<HardConstruct> {
        let describe =
            |hard: &Hard| HardConstruct { what: hard.what, is_in_field: hard.pointer.is_none() };
        self.hard().into_iter().map(describe).collect()
    }

    fn write(&self, contract: &Contract, style: &Style) -> Files {
        Writer { dialect: *self, contract, style }.files()
    }
}

impl Dialect {
    fn hard(self) -> Vec<&'static Hard> {
        HARD.iter().filter(|hard| hard.dialects.contains(&self)).collect()
    }

    fn is_open_api(self) -> bool {
        OPEN_API.contains(&self)
    }

    /// The pointer to a document's definitions.
    fn definitions(self) -> &'static str {
        match self {
            Self::Draft2020 => "/$defs",
            Self::Draft7 => "/definitions",
            Self::OpenApi30 | Self::OpenApi31 => "/components/schemas",
        }
    }
}

struct Writer<'w> {
    dialect: Dialect,
    contract: &'w Contract,
    style: &'w Style,
}

impl Writer<'_> {
    fn files(&self) -> Files {
        let count = if self.dialect.is_open_api() { 1 } else { FILES };
        let mut documents = vec![self.empty_document(); count];
        let mut define = |file: usize, name: &str, schema: Value| {
            documents[file % count].pointer_mut(self.dialect.definitions()).unwrap()[name] = schema;
        };
        for item in &self.contract.types {
            define(item.file, &item.name, self.body(&item.body));
        }
        let hard = self.dialect.hard();
        for (at, hard) in hard.iter().enumerate() {
            let far = json!({"$ref": self.reference(1, &format!("Far{at}"))});
            define(0, &format!("Near{at}"), json!({"type": "object", "properties": {"far": far}}));
            define(1, &format!("Far{at}"), self.filled(at, hard.far));
        }
        for (at, hard) in hard.iter().enumerate() {
            if let Some(pointer) = hard.pointer {
                *documents[0].pointer_mut(pointer).unwrap() = self.filled(at, hard.text);
            }
        }
        let name = |file| format!("module{file}.json");
        documents.iter().enumerate().map(|(file, it)| (name(file), self.text(it))).collect()
    }

    fn empty_document(&self) -> Value {
        let version = if self.style.has_other_bystanders { "2.0.0" } else { "1.0.0" };
        let open_api = |release: &str| {
            json!({
                "openapi": release,
                "info": {"title": "Random", "version": version},
                "paths": {"/notes": {}},
                "components": {"schemas": {}, "requestBodies": {}, "responses": {}},
            })
        };
        let schema = |uri: &str, key: &str| json!({"$schema": uri, "$comment": version, key: {}});
        match self.dialect {
            Dialect::Draft2020 => schema("https://json-schema.org/draft/2020-12/schema", "$defs"),
            Dialect::Draft7 => schema("http://json-schema.org/draft-07/schema#", "definitions"),
            Dialect::OpenApi30 => open_api("3.0.3"),
            Dialect::OpenApi31 => open_api("3.1.0"),
        }
    }

    fn text(&self, document: &Value) -> String {
        if !self.style.is_reformatted {
            return document.to_string();
        }
        let text = serde_json::to_string_pretty(&Backwards(document)).unwrap();
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
    }

    fn reference(&self, file: usize, name: &str) -> String {
        let file =
            if self.dialect.is_open_api() { String::new() } else { format!("module{file}.json") };
        format!("{file}#{}/{name}", self.dialect.definitions())
    }

    /// A text of the hard construct `at`, with its blanks filled in.
    fn filled(&self, at: usize, text: &str) -> Value {
        let hard = self.dialect.hard()[at];
        let filling =
            if self.style.edited_construct == Some(at) { hard.after } else { hard.before };
        let note = if self.style.has_notes { r#""description": "A note.", "# } else { "" };
        let near = self.reference(0, &format!("Near{at}"));
        parse(&text.replace("HOLE", filling).replace("NOTE", note).replace("NEAR", &near))
    }

    fn noted(&self, mut schema: Value) -> Value {
        if self.style.has_notes {
            schema["description"] = "A note.".into();
            match self.dialect {
                Dialect::OpenApi30 => schema["example"] = json!({"type": "a"}),
                _ => schema["examples"] = json!([{"type": "a"}]),
            }
        }
        schema
    }

    fn body(&self, body: &Body) -> Value {
        self.noted(match body {
            Body::Object(fields) => self.object(fields, None),
            Body::Words(words) if self.style.is_respelled => json!({"enum": words}),
            Body::Words(words) => json!({"type": "string", "enum": words}),
            Body::Union(variants) => {
                let variants = variants.iter().map(|it| self.object(&it.fields, Some(&it.tag)));
                json!({"oneOf": Value::from_iter(variants)})
            }
        })
    }

    fn object(&self, fields: &[Field], tag: Option<&str>) -> Value {
        let mut properties = Value::from_iter(fields.iter().map(|it| (&it.key, self.field(it))));
        let required = fields.iter().filter(|it| it.is_required).map(|it| it.key.as_str());
        let required = Vec::from_iter(required.chain(tag.map(|_| "type")));
        if let Some(tag) = tag {
            let has_const = self.style.is_respelled && self.dialect != Dialect::OpenApi30;
            properties["type"] =
                if has_const { json!({"const": tag}) } else { json!({"enum": [tag]}) };
        }
        let mut object = json!({"type": "object", "properties": properties});
        // OpenAPI 3.0 allows no empty list.
        if !required.is_empty() {
            object["required"] = required.into();
        }
        object
    }

    fn field(&self, field: &Field) -> Value {
        let item = match &field.item {
            Item::Scalar(scalar) => self.scalar(scalar),
            Item::Named(name) => {
                json!({"$ref": self.reference(self.contract.named(name).file, name)})
            }
            Item::Hard(at) => self.filled(*at, self.dialect.hard()[*at].text),
        };
        self.noted(match field.holder {
            Holder::Itself => item,
            Holder::List => json!({"type": "array", "items": item}),
            Holder::Map => json!({"type": "object", "additionalProperties": item}),
        })
    }

    fn scalar(&self, scalar: &Scalar) -> Value {
        let mut schema = json!({"type": scalar.kind});
        match scalar.kind {
            "string" => schema["maxLength"] = scalar.limit.into(),
            "number" => schema["maximum"] = scalar.limit.into(),
            _ => {}
        }
        match self.dialect {
            _ if !scalar.is_nullable => {}
            Dialect::OpenApi30 => schema["nullable"] = true.into(),
            _ if self.style.is_respelled => return json!({"anyOf": [{"type": "null"}, schema]}),
            _ => schema["type"] = json!([scalar.kind, "null"]),
        }
        schema
    }
}

/// JSON with the keys of each object in the opposite order.
struct Backwards<'v>(&'v Value);

impl Serialize for Backwards<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Object(map) => {
                out.collect_map(map.iter().rev().map(|(key, it)| (key, Self(it))))
            }
            Value::Array(items) => out.collect_seq(items.iter().map(Self)),
            other => other.serialize(out),
        }
    }
}

#[test]
fn every_edit_to_a_folder_of_2020_12_gets_its_verdict() {
    seeds().for_each(|seed| assert_verdicts(&Dialect::Draft2020, 1000 + seed));
}

#[test]
#[ignore = "slow"]
fn every_edit_to_a_folder_of_draft_7_gets_its_verdict() {
    seeds().for_each(|seed| assert_verdicts(&Dialect::Draft7, 2000 + seed));
}

#[test]
#[ignore = "slow"]
fn every_edit_to_openapi_3_0_gets_its_verdict() {
    seeds().for_each(|seed| assert_verdicts(&Dialect::OpenApi30, 3000 + seed));
}

#[test]
#[ignore = "slow"]
fn every_edit_to_openapi_3_1_gets_its_verdict() {
    seeds().for_each(|seed| assert_verdicts(&Dialect::OpenApi31, 4000 + seed));
}
