//! Walking two contracts side by side.
//!
//! A *pair* is two shapes in the same place. Each is looked at once, however many types hold it,
//! so the pairs form a graph with the published types as its *roots*.

use std::collections::VecDeque;

use oxc_index::{IndexVec, index_vec};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::differences::{Difference, UncheckedChange, comparable_rests};
use super::fingerprint::{Fingerprints, same_scalar};
use super::matching::Matcher;
use super::names::{Names, RootId};
use super::side::Both;
use super::witness::Prover;
pub use crate::ids::{LinkId, PairId};
use crate::shape::{Array, AtomId, Budget, Key, Kind, Language, Model, Object, ShapeId};
use crate::shape::{OwnerId, Site};
use crate::support::Result;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Compared {
    Unions(Both<ShapeId>),
    /// Two objects or two arrays.
    Containers(Both<AtomId>),
}

pub struct Pair {
    pub compared: Compared,
    /// The links that lead to it.
    pub parents: SmallVec<LinkId, 2>,
}

pub struct Link {
    pub parent: PairId,
    pub child: PairId,
    pub step: Step,
}

/// How a pair is reached from its parent.
pub enum Step {
    Variant,
    Key {
        key: Key,
        sites: Both<Site>,
    },
    OtherKey,
    /// A position in a tuple, or `None` for every later item.
    Item(Option<usize>),
}

/// The way from a pair up to a published type.
#[derive(Clone)]
pub struct Route {
    pub root: RootId,
    /// The lowest link first.
    pub trail: Vec<LinkId>,
}

/// What an atom of the new side was paired with.
#[derive(Clone, Copy)]
pub enum Counterpart {
    None,
    Different,
    /// This atom, which is the same at its top level.
    Same(AtomId),
}

#[derive(Default)]
pub struct Walk {
    pub pairs: IndexVec<PairId, Pair>,
    /// Sorted by parent.
    pub links: IndexVec<LinkId, Link>,
    pub root_pairs: IndexVec<RootId, PairId>,
    /// The new side's declaration of each root, by that of either side.
    pub root_owners: FxHashMap<OwnerId, OwnerId>,
    pub differences: Vec<Difference>,
    pub unchecked_changes: Vec<UncheckedChange>,
    pub counterparts: IndexVec<AtomId, Counterpart>,
    /// Whether a shape of the new side is that of a field which the old side has too.
    pub kept_fields: IndexVec<ShapeId, bool>,
    pub languages: Both<Language>,
    known: FxHashMap<Compared, PairId>,
}

/// The look at one pair. It links the pairs below, and `differences` has it note what differs.
pub struct Visit<'w> {
    pub model: &'w Model,
    pub walk: &'w mut Walk,
    pub pair: PairId,
}

/// How a search from above first came to a pair.
#[derive(Clone, Copy)]
enum Arrival {
    Root(RootId),
    Link(LinkId),
}

/// The pairs that some roots hold, each with its shortest way up.
pub struct Held(IndexVec<PairId, Option<Arrival>>);

impl Walk {
    pub fn run(
        model: &mut Model,
        prover: &mut Prover,
        names: &Names<'_>,
        languages: Both<Language>,
    ) -> Result<Self> {
        let mut walk = Self {
            languages,
            counterparts: index_vec![Counterpart::None; model.atoms.len()],
            kept_fields: index_vec![false; model.shapes.len()],
            ..Self::default()
        };
        for root in &names.roots {
            let pair = walk.pair(Compared::Unions(root.sides.map(|side| side.shape)));
            walk.root_pairs.push(pair);
            let owners = root.sides.map(|side| side.site.owner);
            walk.root_owners.extend(owners.map(|owner| (owner, owners.new)));
        }
        let mut budget = Budget::for_comparing(model);
        let mut fingerprints = Fingerprints::default();
        // The pairs are their own queue: looking at one adds those below it to the end.
        let mut pair = PairId::new(0);
        while let Some(&Pair { compared, .. }) = walk.pairs.get(pair) {
            match compared {
                Compared::Unions(shapes) => {
                    let sizes = shapes.map(|shape| model.shapes[shape].len());
                    budget.spend(4 * (1 + sizes.old + sizes.new))?;
                    let matches = Matcher::run(model, &mut fingerprints, shapes);
                    let mut visit = Visit { model, walk: &mut walk, pair };
                    visit.link_variants(&matches.matched);
                    let others = visit.of_unions(shapes, matches);
                    if prover.escapes(model, &others.old, shapes.new)?
                        || prover.escapes(model, &others.new, shapes.old)?
                    {
                        Visit { model, walk: &mut walk, pair }.of_types(shapes, others);
                    }
                }
                Compared::Containers(atoms) => {
                    let widths = atoms.map(|atom| model.atoms[atom].kind.width());
                    budget.spend(widths.old + widths.new)?;
                    Visit { model, walk: &mut walk, pair }.containers(atoms);
                }
            }
            pair += 1;
        }
        Ok(walk)
    }

    fn pair(&mut self, compared: Compared) -> PairId {
        let new = || self.pairs.push(Pair { compared, parents: SmallVec::new() });
        *self.known.entry(compared).or_insert_with(new)
    }

    pub fn held_by(&self, roots: impl Iterator<Item = RootId>) -> Held {
        let mut arrivals = index_vec![None; self.pairs.len()];
        let mut todo =
            VecDeque::from_iter(roots.map(|root| (self.root_pairs[root], Arrival::Root(root))));
        while let Some((pair, arrival)) = todo.pop_front() {
            if let slot @ None = &mut arrivals[pair] {
                *slot = Some(arrival);
                let [start, end] = [pair, pair + 1]
                    .map(|bound| self.links.raw.partition_point(|link| link.parent < bound));
                let links = (start..end).map(LinkId::new);
                todo.extend(links.map(|link| (self.links[link].child, Arrival::Link(link))));
            }
        }
        Held(arrivals)
    }
}

impl Visit<'_> {
    fn link(&mut self, step: Step, compared: Compared) {
        let child = self.walk.pair(compared);
        let link = self.walk.links.push(Link { parent: self.pair, child, step });
        self.walk.pairs[child].parents.push(link);
    }

    fn note(&mut self, atom: AtomId, counterpart: Counterpart) {
        let known = self.walk.counterparts.get_mut(atom);
        if let Some(known @ (Counterpart::None | Counterpart::Different)) = known {
            *known = counterpart;
        }
    }

    fn link_variants(&mut self, variants: &[Both<AtomId>]) {
        for &atoms in variants {
            match self.model.atoms[atoms.old].kind {
                Kind::Object(_) | Kind::Array(_) => {
                    self.link(Step::Variant, Compared::Containers(atoms))
                }
                _ => self.note(atoms.new, Counterpart::Same(atoms.old)),
            }
        }
    }

    /// Links two members, unless they are the same scalars in the same order, as most fields are.
    fn link_members(&mut self, step: impl FnOnce() -> Step, shapes: Both<ShapeId>) {
        let atoms = shapes.map(|shape| &self.model.shapes[shape]);
        let side_by_side = || atoms.old.iter().zip(atoms.new).map(|(&old, &new)| Both { old, new });
        if atoms.old.len() == atoms.new.len()
            && side_by_side().all(|it| same_scalar(self.model, it.old, it.new))
        {
            side_by_side().for_each(|atoms| self.note(atoms.new, Counterpart::Same(atoms.old)));
        } else {
            self.link(step(), Compared::Unions(shapes));
        }
    }

    fn containers(&mut self, atoms: Both<AtomId>) {
        let before = self.walk.differences.len();
        let containers = atoms.map(|atom| &self.model.atoms[atom]);
        match (&containers.old.kind, &containers.new.kind) {
            (Kind::Object(old), Kind::Object(new)) => {
                self.link_fields(Both { old, new });
                self.of_objects(Both { old, new }, containers);
            }
            (Kind::Array(old), Kind::Array(new)) => {
                self.link_items(Both { old, new });
                self.of_arrays(Both { old, new }, containers);
            }
            _ => {}
        }
        let is_same = self.walk.differences.len() == before;
        let found = if is_same { Counterpart::Same(atoms.old) } else { Counterpart::Different };
        self.note(atoms.new, found);
    }

    fn link_fields(&mut self, objects: Both<&Object>) {
        for (old, new) in objects.old.beside(objects.new).filter_map(|shared| shared.both()) {
            let step =
                || Step::Key { key: new.key.clone(), sites: Both { old: old.site, new: new.site } };
            self.link_members(step, Both { old: old.shape, new: new.shape });
            if let Some(is_kept) = self.walk.kept_fields.get_mut(new.shape) {
                *is_kept |= old.required == new.required;
            }
        }
        if let Some(rests) = comparable_rests(self.model, objects) {
            self.link_members(|| Step::OtherKey, rests);
        }
    }

    fn link_items(&mut self, arrays: Both<&Array>) {
        let fixed = arrays.old.prefix.len().max(arrays.new.prefix.len());
        for index in 0..(fixed + 1).min(arrays.old.max).min(arrays.new.max) {
            let step = || Step::Item((index < fixed).then_some(index));
            self.link_members(step, arrays.map(|array| array.item(index)));
        }
    }
}

impl Route {
    /// This route, continued downwards by the links of `trail`.
    pub fn extend_down(self, trail: &[LinkId]) -> Self {
        Self { root: self.root, trail: [trail, &self.trail].concat() }
    }

    /// Where each field on this route is written, the innermost first.
    pub fn field_sites(&self, walk: &Walk) -> impl Iterator<Item = Both<Site>> {
        self.trail.iter().filter_map(|link| match walk.links[*link].step {
            Step::Key { sites, .. } => Some(sites),
            _ => None,
        })
    }
}

impl Held {
    pub fn contains(&self, pair: PairId) -> bool {
        self.0[pair].is_some()
    }

    pub fn route(&self, walk: &Walk, mut pair: PairId) -> Option<Route> {
        let mut trail = Vec::new();
        loop {
            match self.0[pair]? {
                Arrival::Root(root) => return Some(Route { root, trail }),
                Arrival::Link(link) => {
                    trail.push(link);
                    pair = walk.links[link].parent;
                }
            }
        }
    }
}
