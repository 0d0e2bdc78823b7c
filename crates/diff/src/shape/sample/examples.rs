//! Sample payloads and conformance vectors, built by the search that finds witnesses.

use serde::Serialize;
use serde_json::{Value, json};

use super::assume::Assume;
use super::search::Search;
use crate::shape::{
    Array, Atom, AtomId, Atoms, Contract, Kind, Literal, Model, Object, Range, ShapeId, Site,
};
use crate::shape::{Mode, Source};
use crate::shape::{Tag, best_tag, tag_values};
use crate::support::{Error, Result, joined, push_key};

/// The largest example, in bytes.
const LARGEST: usize = 1 << 20;

/// Generates payloads for the types of one contract.
pub struct Examples {
    model: Model,
    contract: Contract,
    search: Search,
    /// The objects that are being filled in, so that a recursive one ends.
    within: Vec<Site>,
}

/// A payload, and whether it is valid for its type.
#[derive(Debug, Clone, Serialize)]
pub struct Vector {
    /// What it tests.
    pub description: String,
    /// The payload.
    pub data: Value,
    /// Whether a decoder must accept `data`.
    pub valid: bool,
}

/// A value to try, or `None` to leave its key out.
struct Probe {
    /// Where its odd part is, such as `chunks[0].score`.
    path: String,
    what: String,
    value: Option<Value>,
}

/// Whether the members of the named type are tried too.
type Descends<'a> = &'a dyn Fn(&str) -> bool;

fn probe(what: impl Into<String>, value: impl Into<Option<Value>>) -> Probe {
    Probe { path: String::new(), what: what.into(), value: value.into() }
}

impl Probe {
    /// The same probe, as the member at `step` of the `whole` value.
    fn inside(&self, step: &str, whole: Option<Value>) -> Self {
        Self { path: joined(step, &self.path), what: self.what.clone(), value: whole }
    }
}

/// Each field's key and shape, and a made-up key for a map.
fn entries(object: &Object) -> impl Iterator<Item = (&str, ShapeId)> {
    let fields = object.fields.iter().map(|field| (field.key.as_str(), field.shape));
    fields.chain(object.rest.map(|rest| ("key", rest)))
}

fn number_probes(range: &Range) -> Vec<Probe> {
    let at = |number, remark| {
        probe(format!("{}{remark}", Literal::Number(number)), json!(Literal::Number(number)))
    };
    let mut probes = Vec::new();
    if range.min > f64::MIN {
        probes.extend([at(range.min, ""), at(range.min - 1.0, ", below its range")]);
    }
    if range.max < f64::MAX {
        probes.extend([at(range.max, ""), at(range.max + 1.0, ", above its range")]);
    }
    probes.push(at(if range.admits(-1.5) { -1.5 } else { range.min + 0.5 }, ", a fraction"));
    probes
}

impl Examples {
    /// Reads the contract.
    pub fn new(source: &Source) -> Result<Self> {
        let mut model = Model::new();
        let contract =
            source.read(&mut model, Mode { ignores_free_keys: true, ..Mode::default() })?;
        let search = Search::new(&model, Assume::Lenient, 1);
        Ok(Self { search, model, contract, within: Vec::new() })
    }

    fn root(&self, name: &str) -> Result<ShapeId> {
        let published = self.contract.types.get(name).and_then(|all| all.first());
        let names = self.contract.types.keys().map(String::as_str);
        published.map(|published| published.shape).ok_or_else(|| Error::no_such_type(name, names))
    }

    /// The smallest valid payload of a type, or with `full` one that has every optional field.
    pub fn payload(&mut self, name: &str, full: bool) -> Result<Value> {
        let root = self.root(name)?;
        let payload = if full { self.full(root)? } else { self.smallest(root)? };
        let mut payload = payload
            .ok_or_else(|| Error::Limit(format!("`{name}` has no payload that can be shown")))?;
        payload.sort_all_objects();
        Ok(payload)
    }

    /// Valid and invalid payloads that test each field of the type `name`. Fields of another named
    /// type are tested only if `is_part` returns true for it.
    pub fn vectors(&mut self, name: &str, is_part: &dyn Fn(&str) -> bool) -> Result<Vec<Vector>> {
        let root = self.root(name)?;
        let mut probes = vec![
            probe("the smallest payload", self.smallest(root)?.filter(Value::is_object)),
            probe("every field filled in", self.full(root)?.filter(Value::is_object)),
        ];
        probes.extend(self.probes(root, &|owner| owner == name || is_part(owner))?);

        let mut vectors = Vec::<Vector>::new();
        for Probe { path, what, value } in probes {
            let description = if path.is_empty() { what } else { format!("{path} is {what}") };
            if let Some(data) =
                value.filter(|data| vectors.iter().all(|vector| vector.data != *data))
            {
                let valid = self.search.accepts_json(&self.model, &data, root)?;
                vectors.push(Vector { description, valid, data });
            }
        }
        Ok(vectors)
    }

    fn smallest(&mut self, shape: ShapeId) -> Result<Option<Value>> {
        let payload = self.search.smallest(&self.model, shape, &[])?;
        Ok(payload.and_then(|it| self.search.shown(it, LARGEST)).map(|shown| json!(shown)))
    }

    fn alone(&mut self, atom: AtomId) -> ShapeId {
        self.model.shapes.push(Atoms::from([atom]))
    }

    fn smallest_of(&mut self, atom: AtomId) -> Result<Option<Value>> {
        let shape = self.alone(atom);
        self.smallest(shape)
    }

    fn first_not_null(&self, shape: ShapeId) -> Option<AtomId> {
        self.model.atom_ids(shape).find(|atom| !self.model.atoms[*atom].kind.is_null())
    }

    fn full(&mut self, shape: ShapeId) -> Result<Option<Value>> {
        let is_new = |atom: &AtomId| !self.within.contains(&self.model.atoms[*atom].site);
        let Some(atom) = self.first_not_null(shape).filter(is_new) else {
            return self.smallest(shape);
        };
        self.within.push(self.model.atoms[atom].site);
        let value = match self.model.atoms[atom].kind.clone() {
            Kind::Array(array) if array.prefix.is_empty() => {
                Some(Value::from_iter(self.full(array.rest)?))
            }
            Kind::Object(object) => {
                let mut map = serde_json::Map::new();
                for (key, shape) in entries(&object) {
                    map.extend(self.full(shape)?.map(|value| (key.to_owned(), value)));
                }
                Some(Value::Object(map))
            }
            _ => self.smallest_of(atom)?,
        };
        self.within.pop();
        Ok(value)
    }

    /// Values to try where `shape` is expected.
    fn probes(&mut self, shape: ShapeId, descends: Descends<'_>) -> Result<Vec<Probe>> {
        let atoms = self.model.shapes[shape].clone();
        let tag_key = best_tag(&self.model, &[&atoms], &[]);
        let mut probes = vec![probe("null", Value::Null)];
        for &atom in &atoms {
            let tag = tag_key.clone().and_then(|key| {
                Some(Tag { value: tag_values(&self.model, atom, &key)?[0].clone(), key })
            });
            probes.extend(match tag {
                Some(tag) => self.variant_probes(atom, &tag)?,
                None => self.atom_probes(atom, atoms.len() == 1, descends)?,
            });
        }
        let is_word = |atom: &Atom| matches!(atom.kind, Kind::Literal(Literal::Text(_)));
        if self.model.atoms_of(shape).any(is_word) {
            probes.push(probe("an unknown word", json!("unknown")));
        }
        for (what, value) in [("a number", json!(7)), ("a string", json!("a"))] {
            if !self.search.accepts_json(&self.model, &value, shape)? {
                probes.push(probe(what, value));
                break;
            }
        }
        if self.within.is_empty()
            && self.model.atoms_of(shape).any(|atom| atom.kind.object().is_some())
        {
            probes.push(probe("an array", json!([])));
        }
        Ok(probes)
    }

    fn variant_probes(&mut self, atom: AtomId, Tag { key, value }: &Tag) -> Result<Vec<Probe>> {
        let variant = self.alone(atom);
        Ok(vec![
            probe(format!("the smallest {value}"), self.smallest(variant)?),
            probe(format!("a full {value}"), self.full(variant)?),
            probe(format!("{value} with no other field"), json!({key.as_str(): value})),
            probe(format!("an unknown `{key}`"), json!({key.as_str(): "unknown"})),
            probe(format!("no `{key}`"), json!({})),
        ])
    }

    fn atom_probes(
        &mut self,
        id: AtomId,
        is_alone: bool,
        descends: Descends<'_>,
    ) -> Result<Vec<Probe>> {
        let atom = self.model.atoms[id].clone();
        let is_new = !self.within.contains(&atom.site);
        let is_own = is_new && descends(&self.model.owners[atom.site.owner].name);
        self.within.push(atom.site);
        let probes = match &atom.kind {
            Kind::Literal(literal) if is_own => vec![probe(literal.to_string(), json!(literal))],
            Kind::Unknown => vec![probe("nested JSON", json!({"a": [1.5, null, "b"]}))],
            Kind::Text(text)
                if is_alone && text.format.is_some_and(|it| it.name == "date-time") =>
            {
                vec![
                    probe("a date with no time", json!("2026-01-01")),
                    probe("a time with no offset", json!("2026-01-01T00:00:00")),
                ]
            }
            Kind::Number(range) => number_probes(range),
            Kind::Array(array) if is_new => self.item_probes(id, array, descends)?,
            Kind::Object(object) if is_own => self.member_probes(id, object, descends)?,
            _ => Vec::new(),
        };
        self.within.pop();
        Ok(probes)
    }

    /// The first item of a list, or each item of a tuple and its length.
    fn item_probes(
        &mut self,
        atom: AtomId,
        array: &Array,
        descends: Descends<'_>,
    ) -> Result<Vec<Probe>> {
        let mut probes = vec![probe("an empty array", json!([]))];
        let Some(Value::Array(base)) = self.smallest_of(atom)? else { return Ok(probes) };
        if let [first, rest @ ..] = &base[..] {
            probes.push(probe("one item short", json!(rest)));
            probes.push(probe(
                "one item too long",
                Value::from_iter(base.iter().chain([first]).cloned()),
            ));
        }
        for index in 0..base.len().max(1) {
            for probe in self.probes(array.item(index), descends)? {
                let before = base.iter().take(index);
                let after = base.iter().skip(index + 1);
                let with = |item| before.chain([item]).chain(after).cloned().collect();
                probes.push(probe.inside(&format!("[{index}]"), probe.value.as_ref().map(with)));
            }
        }
        Ok(probes)
    }

    fn member_probes(
        &mut self,
        atom: AtomId,
        object: &Object,
        descends: Descends<'_>,
    ) -> Result<Vec<Probe>> {
        let mut probes = Vec::new();
        let Some(Value::Object(base)) = self.smallest_of(atom)? else { return Ok(probes) };
        for (key, shape) in entries(object) {
            let mut tries = vec![probe("absent", None)];
            tries.extend(self.probes(shape, descends)?);
            if let Some(atom) = self.first_not_null(shape) {
                tries.push(probe("set", self.smallest_of(atom)?));
            }
            let mut step = String::new();
            push_key(&mut step, key);
            for probe in tries {
                let mut whole = base.clone();
                whole.remove(key);
                whole.extend(probe.value.clone().map(|value| (key.to_owned(), value)));
                probes.push(probe.inside(&step, Some(Value::Object(whole))));
            }
        }
        Ok(probes)
    }
}
