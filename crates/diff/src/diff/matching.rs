//! Deciding which atom of an old union corresponds to which atom of a new one.
//!
//! Scalars match if they are equal. Objects match by tag, and then as arrays do: by equal shape, by
//! the name of their declaration, and last by what they have in common.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::Hash;

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::fingerprint::{Fingerprints, same_scalar};
use super::side::{Both, Side};
use crate::shape::read::union;
use crate::shape::{AtomId, Atoms, Field, Kind, Model, ShapeId, Tag, best_tag};
use crate::shape::{deep, tag_values};

/// How many levels the fingerprint of a whole shape looks at.
const DEPTH: u8 = 8;
/// The most candidate pairs that are scored one by one.
const SCORED: usize = 10_000;

/// The atoms of each side that have yet to be matched.
type Unmatched = Both<Vec<AtomId>>;

#[derive(Default)]
pub struct Matches {
    pub matched: Vec<Both<AtomId>>,
    pub alone: Both<Vec<Alone>>,
}

/// An atom with no counterpart.
pub struct Alone {
    pub atom: AtomId,
    /// What tells it from the other objects of its union.
    pub tags: Vec<Tag>,
}

pub struct Matcher<'a> {
    model: &'a mut Model,
    fingerprints: &'a mut Fingerprints,
    matches: Matches,
}

impl Matcher<'_> {
    pub fn run(
        model: &mut Model,
        fingerprints: &mut Fingerprints,
        shapes: Both<ShapeId>,
    ) -> Matches {
        // Nearly every pair is one object beside another.
        if let (&[old], &[new]) = (&model.shapes[shapes.old][..], &model.shapes[shapes.new][..])
            && model.atoms[old].kind.object().and(model.atoms[new].kind.object()).is_some()
        {
            return Matches { matched: vec![Both { old, new }], ..Matches::default() };
        }
        let only = |test: fn(&Kind) -> bool| -> Unmatched {
            shapes.map(|shape| {
                model.atom_ids(shape).filter(|it| test(&model.atoms[*it].kind)).collect()
            })
        };
        let scalars = only(|kind| kind.scalar().is_some());
        let arrays = only(|kind| kind.array().is_some());
        let objects = only(|kind| kind.object().is_some());
        let mut matcher = Matcher { model, fingerprints, matches: Matches::default() };
        matcher.scalars(scalars);
        matcher.by_likeness(arrays, &[]);
        matcher.by_tag(objects, &[]);
        matcher.retagged(shapes);
        matcher.matches
    }

    fn leave(&mut self, open: Unmatched, tags: &[Tag]) {
        for side in Side::BOTH {
            self.matches.alone[side]
                .extend(open[side].iter().map(|&atom| Alone { atom, tags: tags.to_vec() }));
        }
    }

    /// Equal scalars first. What is left may differ in its unchecked constructs alone, unless they
    /// are all there is.
    fn scalars(&mut self, mut open: Unmatched) {
        let model = &*self.model;
        let atom = |id: AtomId| &model.atoms[id];
        let pairs = &mut self.matches.matched;
        pairs.extend(take_twins(model, &mut open, |id| {
            Some((atom(id).kind.scalar(), model.unchecked_digest(atom(id))))
        }));
        pairs.extend(take_twins(model, &mut open, |id| {
            atom(id).kind.scalar().filter(|_| !atom(id).is_opaque())
        }));
        self.leave(open, &[]);
    }

    /// Groups objects by the key that best tells them apart, and matches within each group.
    fn by_tag(&mut self, open: Unmatched, tags: &[Tag]) {
        let key = is_ambiguous(&open).then(|| best_tag(self.model, &[&open.old, &open.new], tags));
        let Some(key) = key.flatten() else { return self.by_likeness(open, tags) };
        let mut groups = BTreeMap::<String, (Tag, Unmatched)>::new();
        for side in Side::BOTH {
            for &atom in &open[side] {
                for (variant, tag) in self.split(atom, &key) {
                    let known = groups.entry(tag.value.to_string());
                    let (_, group) = known.or_insert_with(|| (tag, Unmatched::default()));
                    group[side].push(variant);
                }
            }
        }
        for (tag, group) in groups.into_values() {
            deep(|| self.by_tag(group, &[tags, &[tag]].concat()));
        }
    }

    /// The variants that an object stands for, each with its tag: `{ type: "a" | "b" }` is two.
    fn split(&mut self, atom: AtomId, key: &str) -> Vec<(AtomId, Tag)> {
        let field = self.model.atoms[atom].kind.object().and_then(|object| object.field(key));
        let Some(field) = field.cloned() else { return Vec::new() };
        let values = self.model.shapes[field.shape].clone();
        let variant = |&value: &AtomId| {
            let tag =
                Tag { key: key.into(), value: self.model.atoms[value].kind.literal()?.clone() };
            let variant = if values.len() == 1 {
                atom
            } else {
                self.with_field(atom, &field, Atoms::from([value]))?
            };
            Some((variant, tag))
        };
        values.iter().filter_map(variant).collect()
    }

    /// A copy of an object in which `field` holds other `values`.
    fn with_field(&mut self, atom: AtomId, field: &Field, values: Atoms) -> Option<AtomId> {
        let field = Field { shape: self.model.shapes.push(values), ..field.clone() };
        let kind = self.model.atoms[atom].kind.object()?.with(field);
        Some(self.model.add_variation(atom, kind))
    }

    fn by_likeness(&mut self, mut open: Unmatched, tags: &[Tag]) {
        if is_ambiguous(&open) {
            self.by_shape_and_name(&mut open);
            if is_ambiguous(&open) && open.any(|side| side.len() == 1) {
                open = open.map(|side| self.folded(&side).map_or(side, |atom| vec![atom]));
            }
        }
        if let ([old], [new]) = (&open.old[..], &open.new[..]) {
            return self.matches.matched.push(Both { old: *old, new: *new });
        }
        self.by_shared_keys(&mut open);
        self.leave(open, tags);
    }

    fn by_shape_and_name(&mut self, open: &mut Unmatched) {
        let model = &*self.model;
        let name = sole_names(model, open.as_ref().map(Vec::as_slice));
        let pairs = &mut self.matches.matched;
        // A look at the top level confirms most names, and spares the deep one.
        pairs.extend(take_twins(model, open, |atom| {
            Some((name(atom)?, self.fingerprints.of(model, atom, 1)))
        }));
        pairs
            .extend(take_twins(model, open, |atom| Some(self.fingerprints.of(model, atom, DEPTH))));
        let name = sole_names(model, open.as_ref().map(Vec::as_slice));
        pairs.extend(take_twins(model, open, name));
    }

    fn by_shared_keys(&mut self, open: &mut Unmatched) {
        if open.old.len() * open.new.len() > SCORED {
            return;
        }
        let pairs = iproduct!(&open.old, &open.new);
        let scored = pairs.map(|(&old, &new)| (likeness(self.model, old, new), Both { old, new }));
        for (score, pair) in scored.sorted_by_key(|(score, _)| Reverse(*score)) {
            if score > 0 && open.old.contains(&pair.old) && open.new.contains(&pair.new) {
                open.old.retain(|atom| *atom != pair.old);
                open.new.retain(|atom| *atom != pair.new);
                self.matches.matched.push(pair);
            }
        }
    }

    /// A variant whose tag changed is still the same declaration, if its name says so.
    fn retagged(&mut self, shapes: Both<ShapeId>) {
        if self.matches.alone.any(Vec::is_empty) {
            return;
        }
        let model = &*self.model;
        let tagged = |all: &Vec<Alone>| {
            all.iter().filter(|it| !it.tags.is_empty()).map(|it| it.atom).collect()
        };
        let name = sole_names(model, shapes.map(|shape| model.shapes[shape].as_slice()));
        let pairs = take_twins(model, &mut self.matches.alone.as_ref().map(tagged), name);
        for side in Side::BOTH {
            let paired = FxHashSet::from_iter(pairs.iter().map(|pair| pair[side]));
            self.matches.alone[side].retain(|alone| !paired.contains(&alone.atom));
        }
        self.matches.matched.extend(pairs);
    }

    /// `{ a: X } | { a: Y }` as `{ a: X | Y }`, if the objects differ in just one field's type.
    fn folded(&mut self, atoms: &[AtomId]) -> Option<AtomId> {
        let model = &*self.model;
        let first = model.atoms[*atoms.first()?].kind.object()?;
        let mut differing: Option<&Field> = None;
        for atom in atoms.iter().map(|atom| &model.atoms[*atom]) {
            let other = atom.kind.object().filter(|_| atom.unchecked.is_empty());
            let other = other.filter(|other| other.rest == first.rest)?;
            for shared in first.beside(other) {
                let (a, b) = shared.both()?;
                let is_second = !is_plainly_same(model, a.shape, b.shape)
                    && differing.get_or_insert(a).key != a.key;
                if is_second || a.required != b.required {
                    return None;
                }
            }
        }
        let field = differing?.clone();
        let shapes =
            atoms.iter().filter_map(|atom| model.atoms[*atom].kind.object()?.value(&field.key));
        let values = union(model, shapes.flat_map(|shape| model.shapes[shape].clone()).collect());
        self.with_field(atoms[0], &field, values)
    }
}

fn is_ambiguous(open: &Unmatched) -> bool {
    open.all(|side| !side.is_empty()) && open.any(|side| side.len() > 1)
}

fn is_plainly_same(model: &Model, a: ShapeId, b: ShapeId) -> bool {
    let a = &model.shapes[a];
    let b = &model.shapes[b];
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b || same_scalar(model, *a, *b))
}

/// The name of an atom's declaration, if that gives just one atom to its union.
fn sole_names<'m>(
    model: &'m Model,
    unions: Both<&[AtomId]>,
) -> impl Fn(AtomId) -> Option<&'m str> + use<'m> {
    let counts = unions.into_iter().flatten().counts_by(|atom| model.atoms[*atom].site.owner);
    move |atom| {
        let owner = model.atoms[atom].site.owner;
        (counts.get(&owner) == Some(&1)).then(|| model.owners[owner].name.as_str())
    }
}

/// Takes the atoms whose key both sides have out of `open`. A repeat on one side goes with its
/// twin.
fn take_twins<K: Eq + Hash>(
    model: &Model,
    open: &mut Unmatched,
    mut key_of: impl FnMut(AtomId) -> Option<K>,
) -> Vec<Both<AtomId>> {
    if open.any(Vec::is_empty) {
        return Vec::new();
    }
    let mut groups = IndexMap::<K, Both<Atoms>, FxBuildHasher>::default();
    for side in Side::BOTH {
        open[side].retain(|&atom| {
            key_of(atom).map(|key| groups.entry(key).or_default()[side].push(atom)).is_none()
        });
    }
    let mut pairs = Vec::new();
    for mut twins in groups.into_values() {
        if twins.any(Atoms::is_empty) {
            open.old.extend(twins.old);
            open.new.extend(twins.new);
            continue;
        }
        for side in Side::BOTH {
            twins[side].sort_by_key(|atom| model.unchecked_digest(&model.atoms[*atom]));
        }
        let nth = |index: usize| twins.as_ref().map(|side| side[index.min(side.len() - 1)]);
        pairs.extend((0..twins.old.len().max(twins.new.len())).map(nth));
    }
    pairs
}

/// Shared keys count for a pair; a shared tag with no shared value rules it out.
fn likeness(model: &Model, old: AtomId, new: AtomId) -> usize {
    let Some((a, b)) = model.atoms[old].kind.object().zip(model.atoms[new].kind.object()) else {
        return 1;
    };
    let mut shared_keys = 0;
    let mut all_keys = 1;
    for shared in a.beside(b) {
        all_keys += 1;
        if let Some((field, _)) = shared.both() {
            let values = tag_values(model, old, &field.key).zip(tag_values(model, new, &field.key));
            if values.is_some_and(|(old, new)| !old.iter().any(|value| new.contains(value))) {
                return 0;
            }
            shared_keys += 1;
        }
    }
    usize::from(a.rest.is_some() && b.rest.is_some()) + 1000 * shared_keys / all_keys
}
