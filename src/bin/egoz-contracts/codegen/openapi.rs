//! `schemas/openapi.json`: the types as components, and a path for each endpoint.

use std::collections::BTreeSet;

use egoz_contracts::registry::{Entry, MISSING_ENDPOINTS, Operation, upstream_version};
use egoz_contracts::{EgoxApiResponse, ErrorCode};
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::MARK;
use super::bindings::read_overview;
use super::schemas::{Definitions, INTERNAL, each, pretty, tag_key, target_name, unwrapped};

const JSON: &str = "application/json";

const INTRODUCTION: &str = "\
    The HTTP API of EgoZ, a multi-tenant service for LLM assistants. Every JSON response is an \
    envelope: `status` is `OK` with `data`, or `KO` with `code` and `message`.\n\n\
    This document follows upstream's package `@ego-z/contracts`, which states no success status, so \
    accept any 2xx. A newer server may send keys, enum values and events that are not listed here.";

/// The words of an endpoint's name that are written in upper case.
const ACRONYMS: [&str; 3] = ["API", "MCP", "RAG"];

/// The document under construction. Its references point to `$defs` until it is complete.
struct Document<'a> {
    definitions: &'a Definitions,
    /// The definitions, and an envelope for each type of `data`.
    components: Map<String, Value>,
    tags: BTreeSet<String>,
    generator: SchemaGenerator,
}

pub fn render_document(definitions: &Definitions) -> String {
    let mut document = Document {
        definitions,
        components: definitions.0.clone(),
        tags: BTreeSet::new(),
        generator: SchemaGenerator::default(),
    };
    let mut paths = json!({});
    for operation in Operation::all() {
        paths[operation.path][operation.method.to_lowercase()] = document.add_operation(operation);
    }
    let Document { mut components, tags, .. } = document;
    components.values_mut().for_each(|schema| convert_schema(definitions, schema));
    pretty(json!({
        "openapi": "3.1.0",
        "info": {
            "title": "EgoZ wire contract",
            "version": upstream_version(),
            "description": format!("{MARK}\n\n{INTRODUCTION}\n\n{}", unwrapped(MISSING_ENDPOINTS)),
        },
        "servers": [{
            "url": "{baseUrl}/egoz",
            "description": "EgoZ server. Before the service was renamed, the prefix was /egox.",
            "variables": {"baseUrl": {
                "default": "http://localhost",
                "description": "Scheme, host and port of the EgoZ server.",
            }},
        }],
        "security": [{"bearerAuth": []}],
        "tags": Value::from_iter(tags.iter().map(|module| render_tag(module))),
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {
                "bearerAuth": {
                    "type": "http",
                    "scheme": "bearer",
                    "description": "An API key, an MCP token or a console JWT, depending on the endpoint.",
                },
                "apiKeyHeader": {
                    "type": "apiKey",
                    "in": "header",
                    "name": "X-API-Key",
                    "description": "An API key.",
                },
            },
        },
    }))
}

impl Document<'_> {
    fn add_operation(&mut self, operation: &Operation) -> Value {
        let request = operation.request.map(|schema| schema(&mut self.generator).to_value());
        let response = (operation.response)(&mut self.generator).to_value();
        // An endpoint belongs to the module of its request body, or else to that of its response.
        let entry =
            request.iter().chain([&response]).filter_map(target_name).find_map(Entry::named);
        let tag = entry.map(Entry::module);
        self.tags.extend(tag.clone());

        let success = if operation.is_stream {
            self.render_stream_response(response)
        } else {
            self.add_json_response(response)
        };
        let error = self.add_error_response();
        let mut result = json!({
            "operationId": operation.name,
            "tags": Value::from_iter(tag),
            "summary": to_summary(operation.name),
            "description": unwrapped(operation.description),
            "responses": {"2XX": success, "default": error},
        });
        if let Some(request) = request {
            let content = self.render_content(JSON, request);
            result["requestBody"] = json!({"required": true, "content": content});
        }
        if operation.accepts_api_key_header {
            result["security"] = json!([{"bearerAuth": []}, {"apiKeyHeader": []}]);
        }
        let parameters = self.render_parameters(operation);
        if !parameters.is_empty() {
            result["parameters"] = parameters.into();
        }
        result
    }

    fn render_stream_response(&self, event: Value) -> Value {
        let description =
            r#"Server-Sent Events, such as `data: {"type":"delta","content":"Hello"}`."#;
        json!({"description": description, "content": self.render_content("text/event-stream", event)})
    }

    fn add_json_response(&mut self, data: Value) -> Value {
        let envelope = self.add_envelope(data);
        let description = "The envelope. It contains `data` if `status` is `OK`.";
        json!({"description": description, "content": self.render_content(JSON, envelope)})
    }

    fn add_error_response(&mut self) -> Value {
        let envelope = self.add_envelope(json!({}));
        let mut content = self.render_content(JSON, envelope);
        // Without an example, renderers and mock servers show an error whose status is `OK`.
        content[JSON]["example"] =
            json!(EgoxApiResponse::<()>::ko(ErrorCode::InvalidInput, "Description of the error"));
        json!({"description": describe_error(), "content": content})
    }

    fn render_parameters(&mut self, operation: &Operation) -> Vec<Value> {
        let mut parameters = Vec::new();
        for parameter in operation.parameters {
            let mut schema = (parameter.schema)(&mut self.generator).to_value();
            convert_schema(self.definitions, &mut schema);
            parameters.push(json!({
                "name": parameter.name,
                "in": parameter.location,
                "description": unwrapped(parameter.description),
                "required": parameter.is_required,
                "schema": schema,
            }));
        }
        if operation.accepts_api_key_header {
            parameters.push(json!({
                "name": "X-Tenant-Id",
                "in": "header",
                "description": "ID of the tenant. Absent means the tenant of the API key.",
                "required": false,
                "schema": {"type": "string"},
            }));
        }
        parameters
    }

    fn render_content(&self, media_type: &str, mut schema: Value) -> Value {
        convert_schema(self.definitions, &mut schema);
        json!({media_type: {"schema": schema}})
    }

    /// Returns a reference to the envelope whose `data` has the schema `data`. If `data` is a named
    /// type, that envelope is added as a component, so that generators give it a name.
    fn add_envelope(&mut self, data: Value) -> Value {
        let generic_name = Entry::envelope().map_or("", |entry| entry.name);
        let Some(data_name) = target_name(&data) else {
            return json!({"$ref": to_component_reference(generic_name)});
        };
        let name = format!("{data_name}Envelope");
        let mut envelope = self.definitions.0[generic_name].clone();
        envelope["title"] = name.clone().into();
        envelope["$comment"] = INTERNAL.into();
        envelope["properties"]["data"]["$ref"] = data["$ref"].clone();
        self.components.insert(name.clone(), envelope);
        json!({"$ref": to_component_reference(&name)})
    }
}

fn render_tag(module: &str) -> Value {
    let overview = Vec::from_iter(read_overview(module).map(str::trim)).join("\n");
    json!({"name": module, "description": unwrapped(&overview)})
}

/// Converts a name such as `RotateApiKey` to the heading `Rotate API key`.
fn to_summary(name: &str) -> String {
    let words = name.as_bytes().chunk_by(|_, next| !next.is_ascii_uppercase());
    let words = words.map(String::from_utf8_lossy).enumerate().map(|(index, word)| match ACRONYMS
        .iter()
        .find(|acronym| acronym.eq_ignore_ascii_case(&word))
    {
        Some(acronym) => acronym.to_string(),
        None if index == 0 => word.into_owned(),
        None => word.to_lowercase(),
    });
    Vec::from_iter(words).join(" ")
}

fn describe_error() -> String {
    let describe_code = |code: &ErrorCode| match code.http_status() {
        Some(status) => format!("`{code}` ({status})"),
        None => format!("`{code}`"),
    };
    format!(
        "The envelope of an error: `status` is `KO`, with `code` and `message`. The codes include \
         {}. A code may also be spelled as in `InvalidInput`.",
        Vec::from_iter(ErrorCode::ALL.iter().map(describe_code)).join(", ")
    )
}

/// Converts `schema` and its subschemas from the bundle's form to OpenAPI's.
fn convert_schema(definitions: &Definitions, schema: &mut Value) {
    each(schema, |schema| {
        if let Some((name, _)) = definitions.target(schema.as_value()) {
            schema.insert("$ref".into(), to_component_reference(name));
        }
        if let Some(discriminator) = find_discriminator(definitions, schema) {
            schema.insert("discriminator".into(), discriminator);
        }
        // Without these formats, generators choose 32 bits.
        for (name, format) in [("integer", "int64"), ("number", "double")] {
            if schema.get("type").is_some_and(|types| types == name || types[0] == name) {
                schema.insert("format".into(), format.into());
            }
        }
    });
}

/// Maps each tag to its variant, if `union` is a union of objects whose tags are strings.
fn find_discriminator(definitions: &Definitions, union: &Schema) -> Option<Value> {
    let variants = union.get("oneOf")?.as_array()?;
    let key = tag_key(definitions.target(variants.first()?)?.1)?;
    let mut mapping = Map::new();
    for variant in variants {
        let (name, definition) = definitions.target(variant)?;
        let tag = definition["properties"][key]["const"].as_str()?;
        mapping.insert(tag.to_owned(), to_component_reference(name));
    }
    Some(json!({"propertyName": key, "mapping": mapping}))
}

fn to_component_reference(name: &str) -> Value {
    format!("#/components/schemas/{name}").into()
}
