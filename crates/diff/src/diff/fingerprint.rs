//! Hashes of shapes, for guessing which variant of one union is which of another. A guess only
//! decides what is compared with what, so a wrong one can never hide a change. `accept` also uses
//! them, to tell changes apart.

use rustc_hash::FxHashMap;

use crate::shape::{AtomId, Digest, Model};

/// Whether two atoms are the same scalar, with the same unchecked constructs.
pub fn same_scalar(model: &Model, a: AtomId, b: AtomId) -> bool {
    let a = &model.atoms[a];
    let b = &model.atoms[b];
    a.kind.scalar().is_some_and(|own| Some(own) == b.kind.scalar())
        && model.unchecked_digest(a) == model.unchecked_digest(b)
}

/// The fingerprint of each container, by how many levels it looks down.
#[derive(Default)]
pub struct Fingerprints(FxHashMap<(AtomId, u8), Digest>);

impl Fingerprints {
    /// The fingerprint of an atom's kind, and of its members down to `depth`.
    pub fn of(&mut self, model: &Model, atom: AtomId, depth: u8) -> Digest {
        let kind = &model.atoms[atom].kind;
        if kind.scalar().is_some() || depth == 0 {
            return Digest::of((std::mem::discriminant(kind), kind.scalar()));
        }
        if let Some(known) = self.0.get(&(atom, depth)) {
            return *known;
        }
        let fields = kind.object().into_iter().flat_map(|object| &object.fields);
        let keys = Vec::from_iter(fields.map(|field| (field.key.as_str(), field.required)));
        let members = kind.members().map(|it| self.of_union(model, &model.shapes[it], depth - 1));
        let members = Vec::from_iter(members);
        let print = Digest::of((keys, kind.array().map(|array| [array.min, array.max]), members));
        self.0.insert((atom, depth), print);
        print
    }

    pub fn of_union(&mut self, model: &Model, atoms: &[AtomId], depth: u8) -> Digest {
        Digest::of_set(atoms.iter().map(|&atom| {
            Digest::of((self.of(model, atom, depth), model.unchecked_digest(&model.atoms[atom])))
        }))
    }
}
