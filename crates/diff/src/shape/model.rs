//! The shape model that both readers produce.
//!
//! A *shape* is a union of *atoms*. An atom is one kind of value, such as a string or an object,
//! and an object's fields are shapes again. They refer to each other by id, so recursion needs no
//! special case. What a reader cannot model becomes an [`Unchecked`] on an atom.

use std::hash::Hash;
use std::mem::replace;

use oxc_index::{IndexVec, index_vec};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::kind::Kind;
use super::scalar::Literal;
use super::unchecked::{Digest, Effect, Unchecked};
pub use crate::ids::{AtomId, FileId, OwnerId, ShapeId, UncheckedId};
use crate::support::Error;

/// The members of a union. A value fits it if it fits any one of them.
pub type Atoms = SmallVec<AtomId, 4>;

/// The shape that no value fits.
pub const NEVER: ShapeId = ShapeId::new(0);
/// The shape that every value fits.
pub const UNKNOWN: ShapeId = ShapeId::new(1);
/// The same values as [`UNKNOWN`], with an atom for each kind.
pub const EVERY_KIND: ShapeId = ShapeId::new(2);

/// The shapes of one contract, or of the two that are compared.
#[derive(Default)]
pub struct Model {
    pub shapes: IndexVec<ShapeId, Atoms>,
    pub atoms: IndexVec<AtomId, Atom>,
    pub unchecked: IndexVec<UncheckedId, Unchecked>,
    pub owners: IndexVec<OwnerId, Owner>,
    pub files: IndexVec<FileId, File>,
    pub dependencies: IndexVec<ShapeId, SmallVec<Dependency, 2>>,
}

/// Something that a reader evaluated to get the atoms of a shape. Members are evaluated separately.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Dependency {
    Shape(ShapeId),
    Declaration(OwnerId),
}

/// The values of one kind that also pass all of its unchecked constructs.
#[derive(Clone)]
pub struct Atom {
    pub kind: Kind,
    pub unchecked: Vec<UncheckedId>,
    pub site: Site,
    /// It has a limit, such as a `pattern`, that is left out because the other side cannot say it.
    pub has_hidden_limit: bool,
}

/// A declaration, published or not.
#[derive(Default)]
pub struct Owner {
    pub name: String,
    /// A digest of the module and namespaces that declare it, in TypeScript.
    pub scope: Digest,
    /// The declarations that its text refers to.
    pub mentions: Vec<OwnerId>,
}

#[derive(Default)]
pub struct File {
    /// Its path, as the user would write it.
    pub name: String,
    line_breaks: Vec<usize>,
}

/// Where something is written. It stays the same when a field is inherited or a type is inlined,
/// which is how a change is reported once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub file: FileId,
    pub offset: u32,
    pub owner: OwnerId,
    /// A hash of the path and pointer of the unnamed `$ref` target that contains it, or else 0. Such
    /// a target has the owner that first references it.
    pub target: u32,
}

impl Site {
    /// The site of a shape that no file writes.
    pub const NOWHERE: Self =
        Self { file: FileId::new(0), offset: 0, owner: OwnerId::new(0), target: 0 };

    /// A place in a file that belongs to no declaration.
    pub fn in_file(file: FileId, offset: u32) -> Self {
        Self { file, offset, ..Self::NOWHERE }
    }
}

impl Model {
    /// A model that holds only what the constants of this module stand for.
    pub fn new() -> Self {
        let mut model = Self::default();
        model.owners.push(Owner::default());
        model.files.push(File::default());
        for kinds in [Vec::new(), vec![Kind::Unknown], Kind::every()] {
            let atoms = model.add_atoms(kinds, Site::NOWHERE);
            model.shapes.push(atoms);
        }
        model
    }

    pub fn add_atoms(&mut self, kinds: impl IntoIterator<Item = Kind>, site: Site) -> Atoms {
        kinds.into_iter().map(|kind| self.atoms.push(Atom::new(kind, Vec::new(), site))).collect()
    }

    /// A copy of `atom` that is of another kind.
    pub fn add_variation(&mut self, atom: AtomId, kind: Kind) -> AtomId {
        let atom = &self.atoms[atom];
        self.atoms.push(Atom { kind, unchecked: atom.unchecked.clone(), ..*atom })
    }

    pub fn add_owner(&mut self, name: &str) -> OwnerId {
        self.owners.push(Owner { name: name.to_owned(), ..Owner::default() })
    }

    pub fn add_file(&mut self, name: String, text: &str) -> FileId {
        let line_breaks = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        self.files.push(File { name, line_breaks })
    }

    pub fn line(&self, site: Site) -> usize {
        self.files[site.file].line_breaks.partition_point(|at| *at < site.offset as usize) + 1
    }

    /// An error about what is written at `site`.
    pub fn error_at(&self, site: Site, cause: impl std::fmt::Display) -> Error {
        let path = self.files[site.file].name.clone().into();
        Error::Input { path, line: Some(self.line(site)), cause: cause.to_string() }
    }

    pub fn atom_ids(&self, shape: ShapeId) -> impl Iterator<Item = AtomId> + Clone {
        self.shapes[shape].iter().copied()
    }

    pub fn atoms_of(&self, shape: ShapeId) -> impl Iterator<Item = &Atom> + Clone {
        self.shapes[shape].iter().map(|atom| &self.atoms[*atom])
    }

    /// The values of a shape, if it is nothing but literals.
    pub fn literals(&self, shape: ShapeId) -> Option<Vec<&Literal>> {
        self.atoms_of(shape).map(|atom| atom.kind.literal()).collect()
    }

    /// All the unchecked constructs of an atom as one value, whatever their order.
    pub fn unchecked_digest(&self, atom: &Atom) -> Digest {
        Digest::of_set(atom.unchecked.iter().map(|construct| self.unchecked[*construct].digest))
    }

    /// Whether an unchecked construct may refuse values that the atom's kind takes.
    pub fn is_limited(&self, atom: &Atom) -> bool {
        let limits = |it: &UncheckedId| {
            matches!(self.unchecked[*it].effect, Effect::Limits | Effect::Function)
        };
        atom.has_hidden_limit || atom.unchecked.iter().any(limits)
    }

    /// Every atom that the `roots` hold, at any depth.
    pub fn atoms_held_by(&self, roots: impl IntoIterator<Item = ShapeId>) -> Vec<&Atom> {
        let mut todo = Vec::from_iter(roots);
        let mut seen_shapes = index_vec![false; self.shapes.len()];
        let mut seen = index_vec![false; self.atoms.len()];
        let mut held = Vec::new();
        while let Some(shape) = todo.pop() {
            if replace(&mut seen_shapes[shape], true) {
                continue;
            }
            for atom in self.atom_ids(shape).filter(|atom| !replace(&mut seen[*atom], true)) {
                held.push(&self.atoms[atom]);
                self.atoms[atom].kind.members().for_each(|member| todo.push(member));
            }
        }
        held
    }

    /// The declarations in `from` and those that they mention, however indirectly, nearest first.
    pub fn mentioned_by(
        &self,
        from: impl IntoIterator<Item = OwnerId>,
    ) -> impl Iterator<Item = OwnerId> {
        traverse(from, |owner| &self.owners[owner].mentions)
    }

    /// `shapes` and their transitive dependencies, nearest first.
    pub fn find_dependencies(
        &self,
        shapes: impl Iterator<Item = ShapeId>,
    ) -> impl Iterator<Item = Dependency> {
        traverse(shapes.map(Dependency::Shape), |dependency| match dependency {
            Dependency::Shape(shape) => self.dependencies.get(shape).map_or(&[], |list| list),
            Dependency::Declaration(_) => &[],
        })
    }
}

/// The nodes of a graph that are reachable from `start`, in breadth-first order.
fn traverse<'a, T: Copy + Eq + Hash + 'a>(
    start: impl IntoIterator<Item = T>,
    get_successors: impl Fn(T) -> &'a [T],
) -> impl Iterator<Item = T> {
    let mut todo = std::collections::VecDeque::from_iter(start);
    let mut seen = FxHashSet::from_iter(todo.iter().copied());
    std::iter::from_fn(move || {
        let node = todo.pop_front()?;
        todo.extend(get_successors(node).iter().filter(|next| seen.insert(**next)));
        Some(node)
    })
}

impl Atom {
    pub fn new(kind: Kind, unchecked: Vec<UncheckedId>, site: Site) -> Self {
        Self { kind, unchecked, site, has_hidden_limit: false }
    }

    /// Whether it is a TypeScript function, while that is still being read.
    pub fn is_function(&self) -> bool {
        matches!(self.kind, Kind::Dropped) && !self.unchecked.is_empty()
    }

    /// Whether every value fits it.
    pub fn is_unknown(&self) -> bool {
        matches!(self.kind, Kind::Unknown) && self.unchecked.is_empty()
    }

    /// Whether its unchecked constructs are all that is known of it.
    pub fn is_opaque(&self) -> bool {
        matches!(self.kind, Kind::Unknown) && !self.unchecked.is_empty()
    }
}
