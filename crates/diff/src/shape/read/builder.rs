//! What both readers share: shapes that are worked out on demand, which is what lets a type refer
//! to itself or to one that comes later.

use oxc_index::IndexVec;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::combine::Join;
use crate::shape::{Atom, AtomId, Atoms, Budget, Field, Kind, Model, ShapeId, Site, UNKNOWN};
use crate::shape::{Dependency, Unchecked, deep};
use crate::support::{Error, Result};

/// Why a shape could not be worked out.
pub enum Failure {
    /// It needs itself, at this site. A reader may go on by leaving a construct unchecked.
    Cycle(Site),
    Fatal(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

pub type Attempt<T> = std::result::Result<T, Failure>;

/// The outcome, or `None` if it ran into a cycle.
pub fn unless_cyclic<T>(attempt: Attempt<Option<T>>) -> Attempt<Option<T>> {
    match attempt {
        Err(Failure::Cycle(_)) => Ok(None),
        other => other,
    }
}

#[derive(Clone)]
enum State<T> {
    Waiting(T),
    /// It is the intersection of its entry in `parts`.
    Intersection,
    Busy,
    Done,
}

pub struct Builder<'m, T> {
    pub model: &'m mut Model,
    pub budget: Budget,
    /// The first shape and the first atom that this builder made.
    pub first_shape: ShapeId,
    pub first_atom: AtomId,
    /// The dependencies so far of the shape that is being evaluated.
    pub dependencies: SmallVec<Dependency, 2>,
    join: Join,
    states: IndexVec<ShapeId, State<T>>,
    intersections: FxHashMap<Vec<ShapeId>, ShapeId>,
    parts: FxHashMap<ShapeId, Vec<ShapeId>>,
}

pub trait OnDemand<'m> {
    /// A piece of source that has yet to be read.
    type Term: Clone;

    fn builder(&mut self) -> &mut Builder<'m, Self::Term>;
    fn read(&mut self, term: Self::Term) -> Attempt<Atoms>;

    /// Works a shape out. `site` is blamed if that needs the shape itself.
    fn force(&mut self, shape: ShapeId, site: Site) -> Attempt<Atoms> {
        let builder = self.builder();
        builder.dependencies.push(Dependency::Shape(shape));
        match builder.states[shape] {
            State::Done => return Ok(builder.model.shapes[shape].clone()),
            State::Busy => return Err(Failure::Cycle(site)),
            _ => {}
        }
        let before = std::mem::replace(&mut builder.states[shape], State::Busy);
        let outer_dependencies = std::mem::take(&mut builder.dependencies);
        let outcome = deep(|| match before.clone() {
            State::Waiting(term) => self.read(term),
            _ => self.intersect_parts(shape, site),
        });
        let builder = self.builder();
        builder.model.dependencies.resize(builder.states.len(), SmallVec::new());
        builder.model.dependencies[shape] =
            std::mem::replace(&mut builder.dependencies, outer_dependencies);
        builder.states[shape] = if outcome.is_ok() { State::Done } else { before };
        let size = outcome.as_ref().map_or(0, |atoms| atoms.len() / 16);
        builder.spend(size, site)?;
        builder.model.shapes[shape] = outcome?;
        Ok(builder.model.shapes[shape].clone())
    }

    fn intersect_parts(&mut self, shape: ShapeId, site: Site) -> Attempt<Atoms> {
        let mut all = self.builder().model.shapes[UNKNOWN].clone();
        for part in self.builder().parts[&shape].clone() {
            let atoms = self.force(part, site)?;
            let builder = self.builder();
            all = builder.intersect(&all, &atoms, builder.join, None)?;
        }
        Ok(all)
    }

    /// Works out every shape that is left, and applies the rules that need finished shapes.
    fn finish(&mut self) -> Result<()> {
        let mut shape = self.builder().first_shape;
        while shape != self.builder().model.shapes.next_idx() {
            match self.force(shape, Site::NOWHERE) {
                Ok(_) => shape += 1,
                Err(Failure::Fatal(error)) => return Err(error),
                Err(Failure::Cycle(site)) => {
                    let cause = "this type is defined in terms of itself";
                    return Err(self.builder().error(site, cause));
                }
            }
        }
        self.builder().drop_contradictory_variants();
        Ok(())
    }
}

impl<'m, T> Builder<'m, T> {
    pub fn new(model: &'m mut Model, join: Join) -> Self {
        Self {
            first_shape: model.shapes.next_idx(),
            first_atom: model.atoms.next_idx(),
            states: model.shapes.iter().map(|_| State::Done).collect(),
            model,
            budget: Budget::for_reading(),
            dependencies: SmallVec::new(),
            join,
            intersections: FxHashMap::default(),
            parts: FxHashMap::default(),
        }
    }

    pub fn error(&self, site: Site, cause: impl std::fmt::Display) -> Error {
        if site == Site::NOWHERE {
            return Error::Limit(cause.to_string());
        }
        self.model.error_at(site, cause)
    }

    pub fn spend(&mut self, steps: usize, site: Site) -> Result<()> {
        self.budget.spend(steps + 1).map_err(|error| self.error(site, error))
    }

    /// A shape that is worked out when it is needed.
    pub fn later(&mut self, term: T) -> ShapeId {
        self.states.push(State::Waiting(term));
        self.model.shapes.push(Atoms::new())
    }

    pub fn now(&mut self, atoms: Atoms) -> ShapeId {
        self.states.push(State::Done);
        self.model.shapes.push(atoms)
    }

    /// The intersection of two shapes. Flat, shared sets of parts keep recursive ones finite.
    pub fn both(&mut self, a: ShapeId, b: ShapeId) -> ShapeId {
        let mut parts = Vec::new();
        for shape in [a, b] {
            parts.extend(self.parts.get(&shape).map_or(&[shape][..], Vec::as_slice));
        }
        parts.retain(|part| *part != UNKNOWN);
        parts.sort_unstable();
        parts.dedup();
        if parts.len() < 2 {
            return parts.pop().unwrap_or(UNKNOWN);
        }
        *self.intersections.entry(parts).or_insert_with_key(|parts| {
            let shape = self.states.push(State::Intersection);
            self.parts.insert(shape, parts.clone());
            self.model.shapes.push(Atoms::new())
        })
    }

    /// Copies of the atoms that `construct` `concerns`, which must also pass it. The others stay.
    pub fn with_unchecked(
        &mut self,
        atoms: &Atoms,
        construct: Unchecked,
        concerns: impl Fn(&Kind) -> bool,
    ) -> Result<Atoms> {
        let construct = self.model.unchecked.push(construct);
        let mut atoms = atoms.clone();
        for atom in &mut atoms {
            if concerns(&self.model.atoms[*atom].kind) {
                let mut copy = self.model.atoms[*atom].clone();
                self.spend(copy.kind.width() + copy.unchecked.len(), copy.site)?;
                copy.unchecked.push(construct);
                *atom = self.model.atoms.push(copy);
            }
        }
        Ok(atoms)
    }

    /// A type of which nothing is known but `construct`.
    pub fn opaque(&mut self, construct: Unchecked) -> Atoms {
        let site = construct.site;
        let unchecked = vec![self.model.unchecked.push(construct)];
        Atoms::from([self.model.atoms.push(Atom::new(Kind::Unknown, unchecked, site))])
    }

    /// Intersecting a tagged union with one tag leaves the other variants with no values.
    fn drop_contradictory_variants(&mut self) {
        let is_empty = |shape: ShapeId| self.model.shapes[shape].is_empty();
        if !self.parts.keys().any(|shape| is_empty(*shape)) {
            return;
        }
        let contradicts = |field: &Field| {
            field.required && is_empty(field.shape) && self.parts.contains_key(&field.shape)
        };
        let objects = self.model.atoms.iter().map(|atom| atom.kind.object());
        let contradictory: IndexVec<AtomId, bool> =
            objects.map(|it| it.is_some_and(|it| it.fields.iter().any(contradicts))).collect();
        for shape in self.model.shapes.indices().skip(self.first_shape.index()) {
            let atoms = &mut self.model.shapes[shape];
            if !atoms.iter().all(|atom| contradictory[*atom]) {
                atoms.retain(|atom| !contradictory[*atom]);
            }
        }
    }
}
