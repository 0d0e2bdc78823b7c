//! What `type` allows, with the keywords that apply to each type.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::dialect::{Class, JsonType};
use super::json::{Json, Value};
use super::{Schema, Schemas};
use crate::shape::{Array, Atoms, Field, Format, Kind, NEVER, Object, Range, ShapeId, Strings};
use crate::shape::{Language, UNKNOWN};
use crate::support::Result;

/// The largest length limit that is modelled.
const LENGTH: f64 = 1_000_000.0;

/// A schema whose keywords are being read.
pub struct Reading<'a> {
    pub schema: Schema<'a>,
    /// The keywords whose class is not their usual one, because of their values.
    pub reclassed: BTreeMap<&'static str, Class>,
}

impl<'a> Schemas<'a, '_> {
    /// If the schema `has_parts` to intersect with, a bare `"type": "object"` only says that they
    /// are objects.
    pub(super) fn typed(&mut self, at: &mut Reading<'a>, has_parts: bool) -> Result<Atoms> {
        let site = self.site(at.schema, at.schema.json);
        let Some(types) = self.types(at)? else {
            return Ok(self.builder.model.add_atoms([Kind::Unknown], site));
        };
        let format = self.format(at, &types)?;
        let mut kinds = Vec::new();
        for json_type in types {
            match json_type {
                JsonType::Null => kinds.push(Kind::NULL),
                JsonType::Boolean => kinds.extend(Kind::BOOLEAN),
                JsonType::Integer => kinds.extend(self.number(at, true)?),
                JsonType::Number => kinds.extend(self.number(at, false)?),
                JsonType::String => kinds.extend(self.text(at, format)?),
                JsonType::Array => kinds.extend(self.array(at)?),
                JsonType::Object => kinds.push(self.object(at, has_parts)?),
            }
        }
        Ok(self.builder.model.add_atoms(kinds, site))
    }

    /// The types that the schema takes, or `None` if it treats all values alike.
    fn types(&self, at: &mut Reading<'a>) -> Result<Option<Vec<JsonType>>> {
        let schema = at.schema;
        let Some(names) = schema.keyword("type") else {
            // The specification gives it no effect here, but many generators do.
            at.reclassed.insert("nullable", Class::Extension);
            let is_typed = |key| key == "format" || JsonType::concerned_by(key).is_some();
            let is_typed = schema.json.members().iter().any(|it| is_typed(it.key));
            return Ok(is_typed.then(|| JsonType::ALL.into()));
        };
        // Swagger's own type.
        if names.text() == Some("file") {
            at.reclassed.insert("type", Class::Other);
            return Ok(None);
        }
        let types = names.list().unwrap_or(std::slice::from_ref(names)).iter().map(JsonType::named);
        let types = types.collect::<Option<Vec<_>>>();
        let mut types =
            types.ok_or_else(|| self.error(schema, names, "`type` is not a JSON type"))?;
        match schema.keyword("nullable") {
            Some(Json { value: Value::Bool(true), .. }) => types.push(JsonType::Null),
            Some(Json { value: Value::Bool(false), .. }) | None => {}
            Some(json) => return Err(self.wrong_value(schema, "nullable", json)),
        }
        Ok(Some(types))
    }

    /// Only the common formats of strings are modelled. Validators ignore those of numbers.
    fn format(&self, at: &mut Reading<'a>, types: &[JsonType]) -> Result<Option<&'static Format>> {
        let Some(json) = at.schema.keyword("format") else { return Ok(None) };
        let format =
            Format::named(json.text().ok_or_else(|| self.wrong_value(at.schema, "format", json))?);
        if !types.contains(&JsonType::String) {
            at.reclassed.insert("format", Class::Annotation);
        } else if format.is_none() {
            at.reclassed.insert("format", Class::Limit);
        }
        Ok(format)
    }

    /// The value of a keyword that must be a number, unless it is too big to model.
    fn limit(&self, at: &mut Reading<'a>, keyword: &'static str) -> Result<Option<f64>> {
        let Some(json) = at.schema.keyword(keyword) else { return Ok(None) };
        let is_length = JsonType::concerned_by(keyword) != Some(JsonType::Number);
        match json.value {
            Value::Number(limit) if !is_length || limit <= LENGTH => return Ok(Some(limit)),
            Value::Number(_) | Value::Verbatim(_) => at.reclassed.insert(keyword, Class::Limit),
            // Up to draft 4, this says whether the bound beside it is exclusive.
            Value::Bool(_) if keyword.starts_with("exclusive") => None,
            _ => return Err(self.wrong_value(at.schema, keyword, json)),
        };
        Ok(None)
    }

    fn length(&self, at: &mut Reading<'a>, keyword: &'static str) -> Result<Option<usize>> {
        Ok(self.limit(at, keyword)?.map(|limit| limit as usize))
    }

    /// One end of a range: its inclusive bound and its exclusive one, each as the last value
    /// inside.
    fn bounds(
        &self,
        at: &mut Reading<'a>,
        [inclusive, exclusive]: [&'static str; 2],
        inward: fn(f64) -> f64,
    ) -> Result<Vec<f64>> {
        let is_flagged =
            matches!(at.schema.keyword(exclusive), Some(Json { value: Value::Bool(true), .. }));
        let bound = self.limit(at, inclusive)?;
        if is_flagged && bound.is_none() {
            at.reclassed.insert(exclusive, Class::Limit);
        }
        let bound = bound.map(|bound| if is_flagged { inward(bound) } else { bound });
        Ok(bound.into_iter().chain(self.limit(at, exclusive)?.map(inward)).collect())
    }

    fn number(&self, at: &mut Reading<'a>, whole: bool) -> Result<Option<Kind>> {
        let lower = self.bounds(at, ["minimum", "exclusiveMinimum"], f64::next_up)?;
        let upper = self.bounds(at, ["maximum", "exclusiveMaximum"], f64::next_down)?;
        let stated = Range {
            min: lower.into_iter().fold(f64::MIN, f64::max),
            max: upper.into_iter().fold(f64::MAX, f64::min),
            whole,
            ..Range::ANY
        };
        Ok(stated.intersect(&Range::ANY).map(Kind::Number))
    }

    fn text(&self, at: &mut Reading<'a>, format: Option<&'static Format>) -> Result<Option<Kind>> {
        let min = self.length(at, "minLength")?.unwrap_or(0);
        let max = self.length(at, "maxLength")?.unwrap_or(usize::MAX);
        Ok((min <= max).then_some(Kind::Text(Strings { format, min, max, ..Strings::ANY })))
    }

    fn array(&mut self, at: &mut Reading<'a>) -> Result<Option<Kind>> {
        let schema = at.schema;
        let mut prefix = self.list(schema, "prefixItems")?;
        let mut rest = schema.keyword("items");
        // Before 2020-12, a tuple was a list under `items`.
        if let Some(items) = rest.and_then(Json::list).filter(|_| prefix.is_none()) {
            prefix = Some(items);
            rest = schema.keyword("additionalItems");
        }
        let prefix =
            Vec::from_iter(prefix.unwrap_or_default().iter().map(|json| self.later(schema, json)));
        let rest = rest.map_or(UNKNOWN, |json| self.later(schema, json));
        let min = self.length(at, "minItems")?.unwrap_or(0);
        let max = self.length(at, "maxItems")?.unwrap_or(usize::MAX);
        let soft = self.mode.against == Language::TypeScript && prefix.is_empty() && max > 0;
        let max = if rest == NEVER { max.min(prefix.len()) } else { max };
        Ok((min <= max).then_some(Kind::Array(Array { prefix, rest, min, max, soft })))
    }

    fn object(&mut self, at: &mut Reading<'a>, has_parts: bool) -> Result<Kind> {
        let schema = at.schema;
        let properties = schema.keyword("properties");
        if let Some(json) = properties.filter(|json| !matches!(json.value, Value::Map(_))) {
            return Err(self.wrong_value(schema, "properties", json));
        }
        let rest = self.other_keys(at, has_parts);
        let rest = match rest.map(|json| self.later(schema, json)) {
            Some(NEVER) if self.mode.against == Language::TypeScript => None,
            None if properties.is_none() && !has_parts => Some(UNKNOWN),
            rest => rest,
        };
        let mut required = FxHashSet::default();
        for json in self.list(schema, "required")?.unwrap_or_default() {
            required.insert(json.text().ok_or_else(|| self.wrong_value(schema, "required", json))?);
        }
        let mut fields = Vec::new();
        for property in properties.map(Json::members).unwrap_or_default() {
            fields.push(Field::new(
                property.key,
                self.later(schema, &property.json),
                required.remove(property.key),
                self.site(schema, &property.json),
            ));
        }
        let site = self.site(schema, schema.json);
        let undeclared = |key: &str| Field::new(key, rest.unwrap_or(UNKNOWN), true, site);
        fields.extend(required.into_iter().map(undeclared));
        Ok(Kind::Object(Object::new(fields, rest)))
    }

    /// The schema of the keys that are not among the properties, if that can be told.
    fn other_keys(&self, at: &mut Reading<'a>, has_parts: bool) -> Option<&'a Json<'a>> {
        let schema = at.schema;
        if schema.keyword("patternProperties").is_some() {
            return None;
        }
        // With nothing else that could evaluate a key, this is the same as `additionalProperties`.
        let is_alone = !has_parts
            && schema.json.members().iter().all(|it| schema.dialect.class(it.key) != Class::Other);
        let unevaluated = schema.keyword("unevaluatedProperties").filter(|_| is_alone);
        if unevaluated.is_some() {
            at.reclassed.insert("unevaluatedProperties", Class::Modelled);
        }
        schema.keyword("additionalProperties").or(unevaluated)
    }

    fn later(&mut self, schema: Schema<'a>, json: &'a Json<'a>) -> ShapeId {
        if matches!(json.value, Value::Bool(false)) {
            NEVER
        } else {
            self.builder.later(schema.part(json))
        }
    }
}
