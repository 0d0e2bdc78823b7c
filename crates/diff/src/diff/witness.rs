//! Turning a difference into a *witness*: a whole payload that one side sends and the other
//! refuses.
//!
//! The sender's shape is narrowed along the way to the difference, so that the search can only
//! answer with a payload that shows it.

use serde_json::value::to_raw_value;

use super::differences::{Difference, Focus};
use super::report::{Change, Witness};
use super::side::{Both, Side};
use super::walk::{Compared, LinkId, Step, Walk};
use crate::shape::Site;
use crate::shape::sample::{Assume, Narrowing, Search, fresh_keys};
use crate::shape::{Array, AtomId, Atoms, Budget, Field, Key, Kind, Model, NEVER, Object, ShapeId};
use crate::support::Result;

/// The most bytes that one witness may take in a report, and that all of them may.
const ONE_WITNESS: usize = 256 << 10;
const ALL_WITNESSES: usize = 1 << 20;

/// Finds witnesses. If none is certain it looks for a possible one, which counts but is not shown.
pub struct Prover {
    certain: Search,
    possible: Search,
    budget: Budget,
}

/// Builds the narrowed shapes of one sender, at the end of the model.
struct Narrower<'m> {
    model: &'m mut Model,
    narrowing: Narrowing,
    sender: Side,
}

impl Prover {
    pub fn new(model: &Model) -> Self {
        Self {
            certain: Search::new(model, Assume::Lenient, 0),
            possible: Search::new(model, Assume::Strict, 0),
            budget: Budget::for_comparing(model),
        }
    }

    /// Whether `reader` may refuse some value of these atoms.
    pub fn escapes(&mut self, model: &mut Model, atoms: &Atoms, reader: ShapeId) -> Result<bool> {
        let narrower = Narrower::new(model, Side::Old);
        let sender = narrower.model.shapes.push(atoms.clone());
        Ok(self.search(narrower, sender, reader)?.is_some())
    }

    /// What `sender` can send at the top of `trail` that shows `difference`.
    pub fn witness(
        &mut self,
        model: &mut Model,
        walk: &Walk,
        difference: &Difference,
        trail: &[LinkId],
        sender: Side,
    ) -> Result<Option<Witness>> {
        let mut narrower = Narrower::new(model, sender);
        let mut top = walk.pairs[difference.pair].compared;
        let mut shape = narrower.focused(top, &difference.focus);
        for link in trail.iter().map(|link| &walk.links[*link]) {
            if narrower.model.shapes[shape].is_empty() {
                break;
            }
            top = walk.pairs[link.parent].compared;
            if let Compared::Containers(atoms) = top {
                self.budget.spend(narrower.model.atoms[atoms[sender]].kind.width())?;
                let kind = narrower.holding(atoms, &link.step, shape);
                shape = narrower.variations(atoms[sender], kind);
            }
        }
        let reader = match top {
            Compared::Unions(shapes) => shapes[sender.other()],
            Compared::Containers(atoms) => {
                narrower.model.shapes.push(Atoms::from([atoms[sender.other()]]))
            }
        };
        self.search(narrower, shape, reader)
    }

    /// Searches, and then takes the narrowed shapes out of the model again.
    fn search(
        &mut self,
        narrower: Narrower<'_>,
        sender: ShapeId,
        reader: ShapeId,
    ) -> Result<Option<Witness>> {
        let Narrower { model, narrowing, .. } = narrower;
        let mut witness = None;
        if !model.shapes[sender].is_empty() {
            let proof = self.certain.smallest_narrowed(model, &narrowing, sender, reader)?;
            let exists = proof.is_some()
                || self.possible.smallest_narrowed(model, &narrowing, sender, reader)?.is_some();
            witness = exists.then_some(Witness { payload: None, proof });
        }
        model.shapes.truncate(narrowing.first_shape.index());
        model.atoms.truncate(narrowing.first_atom.index());
        Ok(witness)
    }

    /// Writes out the witnesses of `changes`, in order, until the limit on their size is reached.
    pub fn write_out(&self, changes: &mut [Change]) {
        let mut bytes_left = ALL_WITNESSES;
        let sides =
            changes.iter_mut().flat_map(|it| [&mut it.witnesses.old, &mut it.witnesses.new]);
        for Witness { payload, proof } in sides.flatten() {
            let shown = proof.and_then(|it| self.certain.shown(it, bytes_left.min(ONE_WITNESS)));
            *payload = shown.and_then(|shown| to_raw_value(&shown).ok());
            bytes_left = bytes_left.saturating_sub(payload.as_ref().map_or(0, |it| it.get().len()));
        }
    }
}

impl<'m> Narrower<'m> {
    fn new(model: &'m mut Model, sender: Side) -> Self {
        let narrowing = Narrowing {
            first_shape: model.shapes.next_idx(),
            first_atom: model.atoms.next_idx(),
            exceptions: Vec::new(),
        };
        Self { model, narrowing, sender }
    }

    /// A shape of other kinds of `atom`, which keep its unchecked constructs.
    fn variations(&mut self, atom: AtomId, kinds: impl IntoIterator<Item = Kind>) -> ShapeId {
        let atoms = kinds.into_iter().map(|kind| self.model.add_variation(atom, kind)).collect();
        self.model.shapes.push(atoms)
    }

    /// The values of `atoms` that `reader` refuses.
    fn refused(&mut self, atoms: Atoms, reader: ShapeId) -> ShapeId {
        let shape = self.model.shapes.push(atoms);
        self.narrowing.exceptions.push((shape, reader));
        shape
    }

    /// The same for the values that the two sides give one key, if both say.
    fn refused_member(&mut self, members: Both<Option<ShapeId>>) -> Option<ShapeId> {
        let sent = self.model.shapes[members[self.sender]?].clone();
        Some(self.refused(sent, members[self.sender.other()]?))
    }

    /// The values of the sender's side of a pair that the focus is about.
    fn focused(&mut self, compared: Compared, focus: &Focus) -> ShapeId {
        let atoms = match (compared, focus) {
            (Compared::Containers(atoms), _) => atoms,
            (Compared::Unions(shapes), Focus::Atoms(atoms)) => {
                return self.refused(atoms[self.sender].clone(), shapes[self.sender.other()]);
            }
            (Compared::Unions(_), _) => return NEVER,
        };
        let kinds = match focus {
            Focus::Key(key) => self.odd_at_key(atoms, key),
            Focus::OtherKeys => {
                let member = self.refused_member(atoms.map(|atom| self.object(atom)?.rest));
                Vec::from_iter(member.and_then(|it| self.holding(atoms, &Step::OtherKey, it)))
            }
            _ => self.odd_in_length(atoms),
        };
        self.variations(atoms[self.sender], kinds)
    }

    fn object(&self, atom: AtomId) -> Option<&Object> {
        self.model.atoms[atom].kind.object()
    }

    /// The sender's object without a key that the reader needs, or with a value there that it
    /// refuses.
    fn odd_at_key(&mut self, atoms: Both<AtomId>, key: &Key) -> Vec<Kind> {
        let is_required = atoms.map(|atom| Some(self.object(atom)?.field(key)?.required));
        let mut kinds = Vec::new();
        if is_required[self.sender.other()] == Some(true) && is_required[self.sender] != Some(true)
        {
            kinds.extend(self.with_member(atoms, key, NEVER));
        }
        // A key that only one side declares may meet the other side's map.
        if is_required.any(Option::is_none) {
            let member = self.refused_member(atoms.map(|atom| self.object(atom)?.value(key)));
            kinds.extend(member.and_then(|member| self.with_member(atoms, key, member)));
        }
        kinds
    }

    /// The sender's array, too short or too long for the reader.
    fn odd_in_length(&self, atoms: Both<AtomId>) -> Vec<Kind> {
        let arrays = atoms.map(|atom| self.model.atoms[atom].kind.array());
        let Some((own, other)) = arrays[self.sender].zip(arrays[self.sender.other()]) else {
            return Vec::new();
        };
        let shorter =
            other.min.checked_sub(1).map(|max| Array { max: max.min(own.max), ..own.clone() });
        let longer =
            other.max.checked_add(1).map(|min| Array { min: min.max(own.min), ..own.clone() });
        shorter.into_iter().chain(longer).map(Kind::Array).collect()
    }

    /// The sender's container, made to hold a value of `member` at `step`.
    fn holding(&self, atoms: Both<AtomId>, step: &Step, member: ShapeId) -> Option<Kind> {
        match step {
            Step::Key { key, .. } => self.with_member(atoms, key, member),
            Step::Item(index) => {
                let own = self.model.atoms[atoms[self.sender]].kind.array()?;
                let other = self.model.atoms[atoms[self.sender.other()]].kind.array()?;
                let index = index.unwrap_or(own.prefix.len().max(other.prefix.len()));
                let item = |at| if at == index { member } else { own.item(at) };
                let prefix = (0..own.prefix.len().max(index + 1)).map(item).collect();
                Some(Kind::Array(Array { prefix, min: own.min.max(index + 1), ..*own }))
            }
            Step::OtherKey | Step::Variant => {
                let key =
                    fresh_keys(vec![self.object(atoms.old)?, self.object(atoms.new)?]).next()?;
                self.with_member(atoms, &key, member)
            }
        }
    }

    /// The sender's object with a value of `shape` at `key`, or with `NEVER` without that key.
    fn with_member(&self, atoms: Both<AtomId>, key: &Key, shape: ShapeId) -> Option<Kind> {
        let field = Field::new(key.clone(), shape, shape != NEVER, Site::NOWHERE);
        Some(self.object(atoms[self.sender])?.with(field))
    }
}
