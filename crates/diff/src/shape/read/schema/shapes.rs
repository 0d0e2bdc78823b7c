//! The shape of one schema: the intersection of what each of its keywords allows.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dialect::{Class, Dialect};
use super::json::{Json, Value};
use super::typed::Reading;
use super::{Schema, Schemas};
use crate::shape::read::builder::{Attempt, Failure, OnDemand, unless_cyclic};
use crate::shape::read::combine::{Join, union};
use crate::shape::{AtomId, Atoms, Kind, deep, tag_values};
use crate::support::{Error, Result};

impl<'a> Schemas<'a, '_> {
    pub(super) fn shape(&mut self, schema: Schema<'a>) -> Attempt<Atoms> {
        let site = self.site(schema, schema.json);
        match schema.json.value {
            Value::Bool(false) => return Ok(Atoms::new()),
            Value::Bool(true) | Value::Map(_) => {}
            _ => Err(self.builder.error(site, "expected a schema: an object or a boolean"))?,
        }
        let mut parts = Vec::new();
        if let Some(target) = schema.keyword("$ref") {
            let shape = self.reference(schema, target)?;
            let atoms = self.force(shape, site)?;
            // Up to draft 7, the keywords beside a `$ref` are ignored.
            if schema.dialect <= Dialect::Draft7 {
                return Ok(atoms);
            }
            parts.push(atoms);
        }
        let at = &mut Reading { schema, reclassed: Default::default() };
        parts.extend(self.combined(at)?);
        parts.extend(self.listed(at)?);

        let mut atoms = self.typed(at, !parts.is_empty())?;
        for part in &parts {
            atoms = self.builder.intersect(&atoms, part, Join::Strict, Some(site))?;
        }
        for member in schema.json.members() {
            let class =
                at.reclassed.get(member.key).copied().unwrap_or(schema.dialect.class(member.key));
            if !matches!(class, Class::Modelled | Class::NoEffect) {
                atoms = self.leave_unchecked(atoms, schema, member, class)?;
            }
        }
        Ok(atoms)
    }

    /// The value of a keyword that must be a list.
    pub(super) fn list(&self, schema: Schema<'a>, keyword: &str) -> Result<Option<&'a [Json<'a>]>> {
        let list =
            |json: &'a Json<'a>| json.list().ok_or_else(|| self.wrong_value(schema, keyword, json));
        schema.keyword(keyword).map(list).transpose()
    }

    pub(super) fn wrong_value(&self, schema: Schema<'a>, keyword: &str, json: &Json<'_>) -> Error {
        self.error(schema, json, format_args!("`{keyword}` has a value of the wrong type"))
    }

    /// What `allOf`, `anyOf` and `oneOf` allow, as parts to intersect.
    fn combined(&mut self, at: &mut Reading<'a>) -> Attempt<Vec<Atoms>> {
        let mut parts = Vec::new();
        for keyword in ["allOf", "anyOf", "oneOf"] {
            let Some(list) = self.list(at.schema, keyword)? else { continue };
            let branches = list.iter().map(|json| deep(|| self.shape(at.schema.part(json))));
            let branches = match branches.collect::<Attempt<Vec<_>>>() {
                // In OpenAPI, the variants of a union often extend that very union.
                Err(Failure::Cycle(_)) if keyword != "allOf" => {
                    at.reclassed.insert(keyword, Class::Other);
                    continue;
                }
                branches => branches?,
            };
            if keyword == "allOf" {
                parts.extend(branches);
                continue;
            }
            // `oneOf` is read as `anyOf`, which is exact only if no value fits two branches.
            let atoms = branches.into_iter().flatten().collect();
            if keyword == "oneOf" && list.len() > 1 && !self.are_disjoint(&atoms)? {
                at.reclassed.insert(keyword, Class::Limit);
            }
            parts.push(union(self.builder.model, atoms));
        }
        Ok(parts)
    }

    /// What `const` and `enum` allow, as parts to intersect.
    fn listed(&mut self, at: &mut Reading<'a>) -> Result<Vec<Atoms>> {
        let schema = at.schema;
        let mut parts = Vec::new();
        for (keyword, values) in [
            ("const", schema.keyword("const").map(std::slice::from_ref)),
            ("enum", self.list(schema, "enum")?),
        ] {
            let Some(values) = values else { continue };
            let kinds = values.iter().map(|it| it.literal().map(Kind::Literal));
            match kinds.collect::<Option<Vec<_>>>() {
                Some(kinds) => {
                    let atoms = self.builder.model.add_atoms(kinds, self.site(schema, schema.json));
                    parts.push(union(self.builder.model, atoms));
                }
                None => drop(at.reclassed.insert(keyword, Class::Other)),
            }
        }
        Ok(parts)
    }

    /// Whether it is plain that no value fits two atoms: they differ in kind, literal or tag.
    fn are_disjoint(&mut self, atoms: &Atoms) -> Attempt<bool> {
        let mut objects = Vec::new();
        let mut literals = FxHashSet::default();
        let mut others = FxHashMap::default();
        for &atom in atoms {
            match &self.builder.model.atoms[atom].kind {
                Kind::Unknown => return Ok(false),
                Kind::Object(_) => objects.push(atom),
                Kind::Literal(value) => _ = literals.insert(value),
                kind => _ = others.insert(std::mem::discriminant(kind), kind),
            }
        }
        let has_repeats = objects.len() + literals.len() + others.len() < atoms.len();
        let overlaps = literals.iter().any(|value| others.values().any(|kind| kind.admits(value)));
        Ok(!has_repeats && !overlaps && (objects.len() < 2 || self.have_distinct_tags(&objects)?))
    }

    fn have_distinct_tags(&mut self, objects: &[AtomId]) -> Attempt<bool> {
        let first = self.builder.model.atoms[objects[0]].kind.object().cloned().unwrap_or_default();
        'keys: for key in first.fields.iter().map(|field| &field.key) {
            let mut seen = FxHashSet::default();
            for &object in objects {
                let is_known = self.force_field(object, key)?;
                let values = tag_values(self.builder.model, object, key).filter(|_| is_known);
                if !values.is_some_and(|all| all.into_iter().all(|it| seen.insert(it.clone()))) {
                    continue 'keys;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// Works out a required field ahead of its turn, and says whether that could be done. One that
    /// leads back to the schema at hand is no tag, and stays for later.
    pub(super) fn force_field(&mut self, atom: AtomId, key: &str) -> Attempt<bool> {
        let field =
            self.builder.model.atoms[atom].kind.object().and_then(|object| object.field(key));
        let Some(field) = field.filter(|field| field.required).cloned() else { return Ok(false) };
        self.builder.spend(1, field.site)?;
        Ok(unless_cyclic(self.force(field.shape, field.site).map(Some))?.is_some())
    }
}
