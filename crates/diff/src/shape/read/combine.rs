//! Unions and intersections of atoms.

use itertools::{EitherOrBoth, iproduct};
use rustc_hash::FxHashSet;

use super::builder::Builder;
use crate::shape::{
    Array, Atom, AtomId, Atoms, Field, Kind, Literal, Model, Object, ShapeId, Site,
};
use crate::support::Result;

/// How two objects combine.
#[derive(Clone, Copy, PartialEq)]
pub enum Join {
    /// JSON Schema's `allOf`: every constraint of both holds.
    Strict,
    /// TypeScript's `&`: an index signature leaves the other side's fields alone, and a scalar
    /// keeps its values under a brand such as `string & { __brand: "id" }`.
    Lenient,
    /// TypeScript's `extends`: like `&`, but the second object's fields replace the first's.
    Override,
}

/// What makes two members of a union the same one.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Value(&'a Literal),
    Atom(AtomId),
}

/// The union of atoms, without the scalars that another one is sure to cover. An object or an array
/// stays, so that a change to it is seen.
pub fn union(model: &Model, mut atoms: Atoms) -> Atoms {
    if let Some(&unknown) = atoms.iter().find(|atom| model.atoms[**atom].is_unknown()) {
        let is_container = |kind: &Kind| kind.object().is_some() || kind.array().is_some();
        atoms.retain(|atom| *atom == unknown || is_container(&model.atoms[*atom].kind));
    }
    let plain = |atom: AtomId| Some(&model.atoms[atom]).filter(|atom| atom.unchecked.is_empty());
    let kinds = atoms.iter().filter_map(|atom| Some(&plain(*atom)?.kind));
    let open: FxHashSet<_> =
        kinds.filter(|kind| kind.literal().is_none()).filter_map(Kind::scalar).collect();
    let mut seen = FxHashSet::with_capacity_and_hasher(atoms.len(), Default::default());
    atoms.retain(|atom| match plain(*atom).and_then(|atom| atom.kind.literal()) {
        Some(value) => {
            !open.iter().any(|open| open.admits(value)) && seen.insert(Identity::Value(value))
        }
        None => seen.insert(Identity::Atom(*atom)),
    });
    atoms
}

/// What is left of two kinds when they are intersected.
enum Overlap {
    First,
    Second,
    New(Kind),
}

impl<T> Builder<'_, T> {
    /// The values that fit both unions. Atoms that it has to make get `site`, if there is one.
    pub fn intersect(
        &mut self,
        a: &Atoms,
        b: &Atoms,
        join: Join,
        site: Option<Site>,
    ) -> Result<Atoms> {
        let mut atoms = Atoms::new();
        for (first, second) in iproduct!(a, b) {
            atoms.extend(self.intersect_atoms(*first, *second, join, site)?);
        }
        Ok(if atoms.len() > 1 { union(self.model, atoms) } else { atoms })
    }

    fn intersect_atoms(
        &mut self,
        first: AtomId,
        second: AtomId,
        join: Join,
        site: Option<Site>,
    ) -> Result<Option<AtomId>> {
        if self.model.atoms[first].is_unknown() {
            return Ok(Some(second));
        }
        let a = self.model.atoms[first].clone();
        let b = self.model.atoms[second].clone();
        self.spend(a.kind.width() + b.kind.width(), b.site)?;
        let mut unchecked = [a.unchecked.as_slice(), &b.unchecked].concat();
        unchecked.sort_unstable_by_key(|construct| self.model.unchecked[*construct].digest);
        unchecked.dedup_by_key(|construct| self.model.unchecked[*construct].digest);
        let adds_nothing = |atom: &Atom| atom.unchecked.is_empty() && !atom.has_hidden_limit;
        let has_hidden_limit = a.has_hidden_limit || b.has_hidden_limit;
        let Some(overlap) = self.overlap(&a.kind, &b.kind, join) else { return Ok(None) };
        let (kind, site) = match overlap {
            Overlap::First if adds_nothing(&b) => return Ok(Some(first)),
            Overlap::Second if adds_nothing(&a) => return Ok(Some(second)),
            Overlap::First => (a.kind, a.site),
            Overlap::Second => (b.kind, b.site),
            Overlap::New(kind) => (kind, site.unwrap_or(b.site)),
        };
        Ok(Some(self.model.atoms.push(Atom { kind, unchecked, site, has_hidden_limit })))
    }

    fn overlap(&mut self, a: &Kind, b: &Kind, join: Join) -> Option<Overlap> {
        let is_value = |kind: &Kind| !kind.is_null() && !matches!(kind, Kind::Dropped);
        let takes_brand = |kind: &Kind| join != Join::Strict && is_value(kind);
        let new = |kind: Option<Kind>| kind.map(Overlap::New);
        match (a, b) {
            (Kind::Unknown, _) | (Kind::Dropped, Kind::Dropped) => Some(Overlap::Second),
            (_, Kind::Unknown) => Some(Overlap::First),
            (Kind::NonNull, _) => is_value(b).then_some(Overlap::Second),
            (_, Kind::NonNull) => is_value(a).then_some(Overlap::First),
            (Kind::Object(a), Kind::Object(b)) => new(Some(self.intersect_objects(a, b, join))),
            (_, Kind::Object(_)) => takes_brand(a).then_some(Overlap::First),
            (Kind::Object(_), _) => takes_brand(b).then_some(Overlap::Second),
            (Kind::Literal(value), _) => b.admits(value).then_some(Overlap::First),
            (_, Kind::Literal(value)) => a.admits(value).then_some(Overlap::Second),
            (Kind::Text(a), Kind::Text(b)) => new(a.intersect(b).map(Kind::Text)),
            (Kind::Number(a), Kind::Number(b)) => new(a.intersect(b).map(Kind::Number)),
            (Kind::Array(a), Kind::Array(b)) => new(self.intersect_arrays(a, b)),
            _ => None,
        }
    }

    fn intersect_arrays(&mut self, a: &Array, b: &Array) -> Option<Kind> {
        let fixed = 0..a.prefix.len().max(b.prefix.len());
        let both = Array {
            prefix: fixed.map(|index| self.both(a.item(index), b.item(index))).collect(),
            rest: self.both(a.rest, b.rest),
            min: a.min.max(b.min),
            max: a.max.min(b.max),
            soft: a.soft || b.soft,
        };
        (both.min <= both.max).then_some(Kind::Array(both))
    }

    fn intersect_objects(&mut self, a: &Object, b: &Object, join: Join) -> Kind {
        let others_of = |object: &Object| object.rest.filter(|_| join == Join::Strict);
        let mut fields = Vec::with_capacity(a.fields.len() + b.fields.len());
        for shared in a.beside(b) {
            fields.push(match shared {
                EitherOrBoth::Left(field) => self.narrowed(field, others_of(b)),
                EitherOrBoth::Right(field) => self.narrowed(field, others_of(a)),
                EitherOrBoth::Both(_, second) if join == Join::Override => second.clone(),
                EitherOrBoth::Both(first, second) => Field {
                    required: first.required || second.required,
                    ..self.narrowed(second, Some(first.shape))
                },
            });
        }
        let rest = match (a.rest, b.rest) {
            (Some(first), Some(second)) if join != Join::Override => Some(self.both(first, second)),
            (first, second) => second.or(first),
        };
        Kind::Object(Object::new(fields, rest))
    }

    fn narrowed(&mut self, field: &Field, by: Option<ShapeId>) -> Field {
        Field {
            shape: by.map_or(field.shape, |other| self.both(field.shape, other)),
            ..field.clone()
        }
    }
}
