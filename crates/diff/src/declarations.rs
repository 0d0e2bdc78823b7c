//! A package's TypeScript declarations with their names and docs, for a tool that writes code.
//!
//! Operators such as `extends` and `Pick` have been applied. The shape model keeps no references,
//! but a shape shares its atoms with each declaration that it names, which is how they are found.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::shape::{AtomId, Contract, Effect, FileId, Kind, Mode, Model, Object, OwnerId};
use crate::shape::{ShapeId, Site, Source};
use crate::{Location, Result};

/// What a package declares.
pub struct Declarations {
    /// The file behind each import path, such as `.` or `./tools`.
    pub entry_points: BTreeMap<String, PathBuf>,
    /// Each file that was read, by its real path, with the doc comment at its top.
    pub files: BTreeMap<PathBuf, String>,
    /// Each named type, in the order of its file.
    pub types: Vec<Declaration>,
}

/// A named type.
pub struct Declaration {
    /// The name that it is exported under, or else its own.
    pub name: String,
    /// The names of its type parameters.
    pub parameters: Vec<String>,
    /// Whether it is exported, and not `@internal`.
    pub is_published: bool,
    /// Where it is declared.
    pub location: Location,
    /// Its doc comment as written, which may be empty.
    pub docs: String,
    /// What it stands for.
    pub ty: Type,
}

/// A type on the wire. A `boolean` is a union of two literals.
#[derive(Clone)]
#[allow(missing_docs, reason = "each variant is the TypeScript construct of its name")]
pub enum Type {
    Unknown,
    String,
    Number,
    Literal {
        value: Value,
        docs: String,
    },
    Named {
        name: String,
        arguments: Vec<Type>,
    },
    Parameter(String),
    List(Box<Type>),
    Tuple(Vec<Type>),
    Map(Box<Type>),
    Object {
        members: Vec<Member>,
        takes_any_key: bool,
    },
    Union(Vec<Type>),
    /// Something that is not modelled, in words.
    Unchecked(String),
}

/// A field of an object. Inherited ones come first.
#[derive(Clone)]
pub struct Member {
    /// Its key.
    pub key: String,
    /// Whether it is written with `?`, or may be `undefined`.
    pub is_optional: bool,
    /// Its doc comment as written, which may be empty.
    pub docs: String,
    /// The declaration that it is written in.
    pub origin: String,
    /// Its byte offset in that one's file. With `origin`, it tells an inherited field from a like one.
    pub offset: u32,
    /// Its value.
    pub ty: Type,
}

/// What the TypeScript reader notes on request, beside the model.
#[derive(Default)]
pub(crate) struct Notes {
    pub files: BTreeMap<PathBuf, String>,
    /// Each doc comment, by the offset of what it is about.
    pub docs: FxHashMap<(FileId, u32), String>,
    pub instances: Vec<Instance>,
}

/// A declaration, with its type arguments if it was given some.
pub(crate) struct Instance {
    pub site: Site,
    pub shape: ShapeId,
    pub parameters: Vec<String>,
    pub arguments: Option<Vec<ShapeId>>,
}

impl Declarations {
    /// Reads the TypeScript of `source`. Where `import` and `require` differ, it follows `import`.
    pub fn read(source: &Source) -> Result<Self> {
        let mut source = source.clone();
        source.entries.retain(|entry| !entry.is_copy);
        let mut model = Model::new();
        let mut contract =
            source.read(&mut model, Mode { takes_notes: true, ..Mode::default() })?;
        contract.notes.instances.sort_by_key(|instance| (instance.site, instance.shape));
        let view = View::new(&model, &contract);
        let own = view.named().filter(|instance| instance.arguments.is_none());
        let mut types = Vec::from_iter(own.flat_map(|instance| view.declarations(instance)));
        types.extend(contract.all().filter(|(_, it)| it.is_value).map(|(name, it)| Declaration {
            name: name.to_owned(),
            parameters: Vec::new(),
            is_published: !it.is_internal,
            location: Location::of(&model, it.site),
            docs: String::new(),
            ty: Type::Unchecked("a constant or a function".into()),
        }));
        Ok(Self { entry_points: source.entry_points(), types, files: contract.notes.files })
    }
}

struct View<'a> {
    model: &'a Model,
    notes: &'a Notes,
    /// The name that each published declaration is exported under.
    names: FxHashMap<OwnerId, &'a str>,
    /// Every name that a shape is exported under.
    exports: FxHashMap<ShapeId, Vec<&'a str>>,
    /// The instances that a shape may name, by their first atom.
    by_atom: FxHashMap<AtomId, Vec<&'a Instance>>,
}

impl<'a> View<'a> {
    fn new(model: &'a Model, contract: &'a Contract) -> Self {
        let mut names = FxHashMap::default();
        let mut exports = FxHashMap::<_, Vec<_>>::default();
        for (name, it) in contract.all() {
            if !it.is_internal && !it.is_value {
                let known = names.entry(it.site.owner).or_insert(name);
                if name == model.owners[it.site.owner].name {
                    *known = name;
                }
                exports.entry(it.shape).or_default().push(name);
            }
        }
        let view =
            Self { model, notes: &contract.notes, names, exports, by_atom: FxHashMap::default() };
        let mut by_atom = FxHashMap::<_, Vec<_>>::default();
        for instance in view.named().filter(|it| it.arguments.is_some() || it.parameters.is_empty())
        {
            if let Some(first) = model.shapes[instance.shape].first() {
                by_atom.entry(*first).or_default().push(instance);
            }
        }
        Self { by_atom, ..view }
    }

    fn named(&self) -> impl Iterator<Item = &'a Instance> {
        self.notes.instances.iter().filter(|instance| self.keeps_its_name(instance))
    }

    /// A declaration, and an alias for each other name that it is exported under.
    fn declarations(
        &self,
        Instance { site, shape, parameters, .. }: &Instance,
    ) -> Vec<Declaration> {
        let own_name = [self.name(site.owner)];
        let exported = self.exports.get(shape).map(Vec::as_slice);
        let may_name = |it: &Instance| {
            it.site.owner != site.owner
                && (it.arguments.is_some() || !self.owns(site.owner, *shape))
        };
        Vec::from_iter(exported.unwrap_or(&own_name).iter().map(|name| Declaration {
            name: (*name).to_owned(),
            parameters: parameters.clone(),
            is_published: exported.is_some(),
            location: Location::of(self.model, *site),
            docs: self.docs(*site),
            ty: if *name == own_name[0] {
                self.union(*shape, site.owner, &may_name, &[])
            } else {
                let arguments = parameters.iter().cloned().map(Type::Parameter).collect();
                Type::Named { name: own_name[0].to_owned(), arguments }
            },
        }))
    }

    fn name(&self, owner: OwnerId) -> &'a str {
        self.names.get(&owner).copied().unwrap_or(&self.model.owners[owner].name)
    }

    fn docs(&self, site: Site) -> String {
        self.notes.docs.get(&(site.file, site.offset)).cloned().unwrap_or_default()
    }

    fn owns(&self, owner: OwnerId, shape: ShapeId) -> bool {
        self.model.atoms_of(shape).all(|atom| atom.site.owner == owner)
    }

    /// The others are spelled out where they are used: a helper alias, or a generic operator.
    fn keeps_its_name(&self, Instance { site, shape, parameters, arguments }: &Instance) -> bool {
        let atoms = Vec::from_iter(self.model.atoms_of(*shape));
        let is_object =
            matches!(atoms[..], [it] if it.kind.object().is_some_and(|it| it.rest.is_none()));
        let is_own_object = is_object && self.owns(site.owner, *shape);
        match (self.names.contains_key(&site.owner), arguments) {
            (true, None) => true,
            _ => is_own_object || parameters.is_empty() && atoms.len() > 2,
        }
    }

    /// A shape that the declaration `writer` wrote, inside the unnamed atoms `within`.
    fn value(&self, shape: ShapeId, writer: OwnerId, within: &[AtomId]) -> Type {
        self.union(shape, writer, &|_| true, within)
    }

    fn union(
        &self,
        shape: ShapeId,
        writer: OwnerId,
        may_name: &dyn Fn(&Instance) -> bool,
        within: &[AtomId],
    ) -> Type {
        let atoms_of = |it: &Instance| &self.model.shapes[it.shape];
        let is_mentioned =
            |it: &Instance| self.model.owners[writer].mentions.contains(&it.site.owner);
        let mut left = self.model.shapes[shape].to_vec();
        let mut members = Vec::new();
        while let Some(&atom) = left.first() {
            let named = self.by_atom.get(&atom).into_iter().flatten().filter(|it| {
                let is_whole = atoms_of(it).iter().all(|atom| left.contains(atom));
                is_whole && may_name(it) && (is_mentioned(it) || self.owns(it.site.owner, it.shape))
            });
            let Some(named) = named.max_by_key(|it| (atoms_of(it).len(), is_mentioned(it))) else {
                members.push(self.atom(left.remove(0), within));
                continue;
            };
            left.retain(|atom| !atoms_of(named).contains(atom));
            let within = [within, &[atom]].concat();
            let arguments =
                named.arguments.iter().flatten().map(|it| self.value(*it, writer, &within));
            members.push(Type::Named {
                name: self.name(named.site.owner).to_owned(),
                arguments: arguments.collect(),
            });
        }
        match <[Type; 1]>::try_from(members) {
            Ok([only]) => only,
            Err(members) if members.is_empty() => Type::Unchecked("never".into()),
            Err(members) => Type::Union(members),
        }
    }

    fn atom(&self, id: AtomId, within: &[AtomId]) -> Type {
        let atom = &self.model.atoms[id];
        if let Some(construct) = atom.unchecked.first().map(|it| &self.model.unchecked[*it]) {
            let is_parameter = construct.effect == Effect::Parameter && atom.is_opaque();
            if is_parameter {
                return Type::Parameter(construct.text.clone());
            }
            return Type::Unchecked(format!("{} /* {} */", construct.text, construct.what));
        }
        if within.contains(&id) || within.len() > 32 {
            return Type::Unchecked(
                "an unnamed type that holds itself, or is nested very deeply".into(),
            );
        }
        let within = [within, &[id]].concat();
        let inner = |shape| self.value(shape, atom.site.owner, &within);
        match &atom.kind {
            Kind::Unknown => Type::Unknown,
            Kind::Text(_) => Type::String,
            Kind::Number(_) => Type::Number,
            Kind::Literal(value) => {
                Type::Literal { value: json!(value), docs: self.docs(atom.site) }
            }
            Kind::Array(it) if it.prefix.is_empty() && it.max > 0 => {
                Type::List(inner(it.rest).into())
            }
            Kind::Array(it) if it.min == it.max => {
                Type::Tuple(it.prefix.iter().copied().map(inner).collect())
            }
            Kind::Object(Object { fields, rest: Some(rest) }) if fields.is_empty() => {
                Type::Map(inner(*rest).into())
            }
            Kind::Object(it) if it.rest.is_none_or(|rest| matches!(inner(rest), Type::Unknown)) => {
                let nearest_first = Vec::from_iter(self.model.mentioned_by([atom.site.owner]));
                let distance = |owner| nearest_first.iter().position(|it| *it == owner);
                let mut fields = Vec::from_iter(&it.fields);
                fields
                    .sort_by_key(|it| (std::cmp::Reverse(distance(it.site.owner)), it.site.offset));
                let members = fields.into_iter().map(|field| Member {
                    key: field.key.to_string(),
                    is_optional: !field.required && !field.must_be_set,
                    docs: self.docs(field.site),
                    origin: self.name(field.site.owner).to_owned(),
                    offset: field.site.offset,
                    ty: self.value(field.shape, field.site.owner, &within),
                });
                Type::Object { members: members.collect(), takes_any_key: it.rest.is_some() }
            }
            _ => Type::Unchecked(
                "a tuple of no fixed length, or typed other keys beside fields".into(),
            ),
        }
    }
}
