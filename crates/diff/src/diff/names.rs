//! Pairing the published types of the two sides, and the names that only one side has.

use std::collections::{BTreeMap, BTreeSet};

use itertools::iproduct;
use oxc_index::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::policy::{self, Rule};
use super::report::{Change, Location};
use super::side::{Both, Side};
use super::walk::{Counterpart, Walk};
use super::wording;
pub use crate::ids::RootId;
use crate::shape::{AtomId, Contract, Model, OwnerId, Published};
use crate::support::{Error, Result};

/// A type that both sides publish.
pub struct Root<'c> {
    pub name: &'c str,
    /// What reports call it: `FILE#NAME` if another type of its side had the name first.
    pub label: String,
    pub sides: Both<&'c Published>,
    /// It is a copy that the other side lacks, and is compared with the original there. Its
    /// unchecked parts have nothing to be compared with.
    pub is_stand_in: bool,
}

/// A type that one side publishes and the other does not.
pub struct Unpaired<'c> {
    pub name: &'c str,
    label: String,
    pub side: Side,
    pub published: &'c Published,
    /// The import path that it was withdrawn from, if it lives on under another.
    path: Option<&'c str>,
}

#[derive(Default)]
pub struct Names<'c> {
    pub roots: IndexVec<RootId, Root<'c>>,
    pub unpaired: Vec<Unpaired<'c>>,
    /// The import paths that are gone, each with the names that it had.
    withdrawn: BTreeMap<&'c str, Vec<Unpaired<'c>>>,
    /// The one name that the report is about, if there is one.
    pub only: Option<&'c str>,
}

/// All the types of one name. They are known here by their positions in their side's list.
struct SameName<'c> {
    name: &'c str,
    sides: Both<&'c [Published]>,
}

impl SameName<'_> {
    fn label(&self, side: Side, position: usize) -> String {
        let published = &self.sides[side][position];
        let is_plain = position == 0 || published.is_copy;
        if is_plain { self.name.to_owned() } else { format!("{}#{}", published.file, self.name) }
    }

    fn pairs_by_origin(&self) -> Vec<Both<usize>> {
        let mut homes = FxHashMap::default();
        for (position, published) in self.sides.new.iter().enumerate() {
            homes.extend(published.origins.iter().map(|origin| (origin, position)));
        }
        let mut pairs = Vec::new();
        for (old, published) in self.sides.old.iter().enumerate() {
            let counterparts =
                BTreeSet::from_iter(published.origins.iter().filter_map(|it| homes.get(it)));
            pairs.extend(counterparts.into_iter().map(|&new| Both { old, new }));
        }
        pairs
    }

    fn unpaired(&self, pairs: &[Both<usize>]) -> Both<Vec<usize>> {
        Both::from_fn(|side| {
            let paired = FxHashSet::from_iter(pairs.iter().map(|pair| pair[side]));
            (0..self.sides[side].len()).filter(|index| !paired.contains(index)).collect()
        })
    }

    /// Types pair by where they are offered. The rest have moved, if it is plain which is which.
    fn pairs(&self) -> Vec<Both<usize>> {
        let mut pairs = self.pairs_by_origin();
        let mut left = self.unpaired(&pairs);
        for side in Side::BOTH {
            left[side].retain(|position| !self.sides[side][*position].is_copy);
        }
        if left.old.len() == left.new.len() {
            pairs.extend(left.old.iter().zip(&left.new).map(|(&old, &new)| Both { old, new }));
        } else if pairs.is_empty() && left.any(|left| left.len() == 1) {
            pairs.extend(iproduct!(left.old, left.new).map(|(old, new)| Both { old, new }));
        }
        pairs
    }
}

impl<'c> Names<'c> {
    pub fn pair_up(contracts: &'c Both<Contract>, only: Option<&'c str>) -> Result<Self> {
        let mut names = Self { only, ..Self::default() };
        let all = BTreeSet::from_iter(contracts.old.types.keys().chain(contracts.new.types.keys()));
        for name in &all {
            let sides = contracts.as_ref().map(|contract| contract.types.get(*name));
            let sides = sides.map(|types| types.map_or(&[][..], Vec::as_slice));
            let same_name = SameName { name, sides };
            names.add(&same_name);
            if only.is_none() {
                names.note_withdrawal(&same_name, &contracts.new);
            }
        }
        let is_known =
            names.in_scope().next().is_some() || names.unpaired_in_scope().next().is_some();
        match only {
            Some(name) if !is_known => {
                Err(Error::no_such_type(name, all.iter().map(|name| name.as_str())))
            }
            _ => Ok(names),
        }
    }

    fn add(&mut self, same_name: &SameName<'c>) {
        let SameName { name, sides } = *same_name;
        let root = |pair: Both<usize>, is_stand_in| Root {
            name,
            label: same_name.label(Side::New, pair.new),
            sides: Both::from_fn(|side| &sides[side][pair[side]]),
            is_stand_in,
        };
        let pairs = same_name.pairs();
        for &pair in &pairs {
            self.roots.push(root(pair, false));
        }
        let unpaired = same_name.unpaired(&pairs);
        for side in Side::BOTH {
            for &position in &unpaired[side] {
                let published = &sides[side][position];
                if published.is_copy && !sides[side.other()].is_empty() {
                    self.roots.push(root(Both::only(side, position), true));
                } else if position == 0 || !published.is_copy {
                    let label = same_name.label(side, position);
                    self.unpaired.push(Unpaired { name, label, side, published, path: None });
                }
            }
        }
    }

    /// Notes each import path that had a name and no longer has. A path that is gone is one change,
    /// which also stands for the types that only it offered.
    fn note_withdrawal(&mut self, SameName { name, sides }: &SameName<'c>, new: &Contract) {
        let is_gone = |path: &str| new.is_closed && !new.import_paths.contains(path);
        let own = self.unpaired.iter().rev().take_while(|it| it.name == *name).count();
        let mut own = self.unpaired.split_off(self.unpaired.len() - own);
        own.retain(|it| {
            let mut paths = it.published.import_paths().peekable();
            it.side == Side::New || paths.peek().is_none() || !paths.all(is_gone)
        });
        let is_removed = own.iter().any(|it| it.side == Side::Old);
        let kept = FxHashSet::from_iter(sides.new.iter().flat_map(Published::import_paths));
        let mut from_living_path = None;
        for published in sides.old.iter().filter(|it| !it.is_internal && !is_removed) {
            for path in published.import_paths().filter(|path| !kept.contains(path)) {
                let label = (*name).to_owned();
                let lost = Unpaired { name, label, side: Side::Old, published, path: Some(path) };
                let named = path.trim_end_matches(" (default)");
                let whole = named.trim_end_matches(" (require)");
                if let Some(gone) = [whole, named].into_iter().find(|path| is_gone(path)) {
                    self.withdrawn.entry(gone).or_default().push(lost);
                } else if new.import_paths.contains(path) {
                    from_living_path.get_or_insert(lost);
                }
            }
        }
        self.unpaired.extend(own.into_iter().chain(from_living_path));
    }

    /// The roots that the report is about.
    pub fn in_scope(&self) -> impl Iterator<Item = RootId> {
        let is_wanted =
            |root: &Root<'_>| self.only.is_none_or(|only| only == root.name || only == root.label);
        self.roots.indices().filter(move |root| is_wanted(&self.roots[*root]))
    }

    pub fn unpaired_in_scope(&self) -> impl Iterator<Item = &Unpaired<'c>> {
        self.unpaired.iter().filter(|unpaired| {
            self.only.is_none_or(|only| only == unpaired.name || only == unpaired.label)
        })
    }

    /// A change for each type that no longer takes some number of type arguments.
    pub fn compare_type_parameters(&self, model: &Model) -> Vec<Change> {
        let mut changes = Vec::from_iter(self.in_scope().filter_map(|root| {
            let Root { label, sides, .. } = &self.roots[root];
            let (old, new) = (sides.old.type_arguments?, sides.new.type_arguments?);
            (new.0 > old.0 || new.1 < old.1).then(|| {
                let rule = &policy::TYPE_PARAMETERS_CHANGED;
                let counts = Both { old, new }.map(|(fewest, most)| wording::count(fewest, most));
                let locations = sides.map(|side| Some(Location::of(model, side.site)));
                Change::new(rule, label.clone(), counts, locations)
            })
        }));
        // The typings for `require` repeat those for `import`.
        changes.dedup_by_key(|change| change.statement());
        changes
    }

    pub fn added_and_removed(&self, model: &Model, walk: &Walk) -> Vec<Change> {
        let shared = FxHashSet::from_iter(self.roots.iter().map(|root| root.sides.new.site.owner));
        let used = FxHashSet::from_iter(model.mentioned_by(shared.iter().copied()));
        let removed = self.unpaired.iter().filter(|unpaired| unpaired.side == Side::Old);
        let removed = FxHashSet::from_iter(removed.map(|unpaired| unpaired.published.site.owner));
        let only_names_a_shape = |published: &Published| {
            used.contains(&published.site.owner)
                && !shared.contains(&published.site.owner)
                && model
                    .atom_ids(published.shape)
                    .all(|atom| was_inline(model, walk, atom, &removed))
        };
        let counts = |unpaired: &&Unpaired<'_>| {
            let is_no_change = unpaired.published.is_internal
                || unpaired.side == Side::New
                    && (unpaired.published.is_value || only_names_a_shape(unpaired.published));
            !is_no_change || self.only.is_some()
        };
        let of_paths = self.withdrawn.iter().map(|(path, lost)| Change {
            r#type: (*path).to_owned(),
            reaches: lost.iter().map(|it| it.label.clone()).collect(),
            ..lost[0].change(model, &policy::PATH_WITHDRAWN)
        });
        let of_types =
            self.unpaired_in_scope().filter(counts).map(|root| match (root.side, root.path) {
                (Side::New, _) => root.change(model, &policy::TYPE_ADDED),
                (Side::Old, None) => root.change(model, &policy::TYPE_REMOVED),
                (Side::Old, Some(_)) => root.change(model, &policy::TYPE_WITHDRAWN),
            });
        of_types.chain(of_paths).collect()
    }
}

/// Whether the old side spelled out this atom of a new name, and not under a name that is gone.
fn was_inline(model: &Model, walk: &Walk, atom: AtomId, removed: &FxHashSet<OwnerId>) -> bool {
    match (walk.counterparts[atom], model.atoms[atom].kind.object()) {
        (Counterpart::Same(old), _) => !removed.contains(&model.atoms[old].site.owner),
        // A base type has no counterpart of its own, but its fields do.
        (Counterpart::None, Some(object)) => {
            !object.fields.is_empty()
                && object.fields.iter().all(|field| walk.kept_fields[field.shape])
        }
        _ => false,
    }
}

impl Unpaired<'_> {
    fn change(&self, model: &Model, rule: &'static Rule) -> Change {
        let terms = Both::only(Side::Old, self.path.unwrap_or_default().into());
        let locations = Both::only(self.side, Some(Location::of(model, self.published.site)));
        Change::new(rule, self.label.clone(), terms, locations)
    }
}
