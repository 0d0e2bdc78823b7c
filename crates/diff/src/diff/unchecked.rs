//! Listing what the readers could not model, and whether it has changed.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::fingerprint::Fingerprints;
use super::names::Names;
use super::report::{Location, UncheckedItem};
use super::side::{Both, Side};
use super::walk::{Compared, Walk};
use super::wording::describe;
use crate::shape::{
    Budget, Contract, Digest, Effect, Model, ShapeId, Site, Unchecked, UncheckedId,
};
use crate::support::Result;

const DEPENDENCIES_SEARCHED: usize = 1000;

/// A construct as a report lists it: once, though a generic has it once for each instance.
struct Listed {
    construct: UncheckedId,
    /// A digest for each place where it has changed.
    changes: BTreeSet<Digest>,
    /// What the new side has in its place, if it is of the old side and that is all modelled.
    successor: Option<ShapeId>,
}

/// The constructs by their site and kind.
type Listing = BTreeMap<(Site, &'static str), Listed>;

/// The new side's constructs, and those of the old side that have no successor among them.
pub fn list(
    model: &Model,
    walk: &Walk,
    names: &Names<'_>,
    contracts: &Both<Contract>,
) -> Result<Vec<UncheckedItem>> {
    let mut listing = list_changed(model, walk, names)?;
    // Every other construct that the new side's types contain is unchanged.
    let shared = names.in_scope().map(|root| names.roots[root].sides.new);
    let added = names.unpaired_in_scope().filter(|root| root.side == Side::New);
    let originals = shared.chain(added.map(|root| root.published)).filter(|root| !root.is_copy);
    let atoms = model.atoms_held_by(originals.map(|published| published.shape));
    for &construct in atoms.iter().flat_map(|atom| &atom.unchecked) {
        let Unchecked { site, what, effect, .. } = model.unchecked[construct];
        if effect != Effect::Parameter {
            let unchanged = Listed { construct, changes: BTreeSet::new(), successor: None };
            listing.entry((site, what)).or_insert(unchanged);
        }
    }
    let old_tokens =
        FxHashSet::from_iter(contracts.old.snippets.values().map(|snippet| snippet.tokens));
    let mut items = Vec::from_iter(listing.into_values().map(|listed| {
        let construct = &model.unchecked[listed.construct];
        let mut item = listed.into_item(model);
        if item.changed
            && let Some(site) = find_changed_dependency(contracts, &old_tokens, construct)
        {
            item.location = Location::of(model, site);
            let name = Some(&model.owners[site.owner].name).filter(|name| !name.is_empty());
            item.changed_dependency = Some(name.unwrap_or(&item.location.file).clone());
        }
        item
    }));
    let entries = contracts.old.api_entries.keys().chain(contracts.new.api_entries.keys());
    let split = FxHashSet::from_iter(entries.map(|(section, _)| section));
    let unread = contracts.as_ref().map(|contract| &contract.unread);
    // A file that was not read may contain the one type asked for, but a section cannot.
    let sections =
        names.only.is_none().then(|| contracts.as_ref().map(|contract| &contract.sections));
    for parts in [unread].into_iter().chain(sections) {
        let keys = BTreeSet::from_iter(parts.old.keys().chain(parts.new.keys()));
        for key in keys.into_iter().filter(|key| !split.contains(key)) {
            items.extend(compare_part(model, key, parts.map(|side| side.get(key).copied())));
        }
    }
    Ok(items)
}

/// The nearest declaration with new tokens that `construct` refers to, unless its own are new.
fn find_changed_dependency(
    contracts: &Both<Contract>,
    old_tokens: &FxHashSet<Digest>,
    construct: &Unchecked,
) -> Option<Site> {
    let mut queue = IndexSet::from([construct.snippet]);
    for index in 0..DEPENDENCIES_SEARCHED {
        let snippet = contracts.new.snippets.get(queue.get_index(index)?)?;
        if !old_tokens.contains(&snippet.tokens) {
            return snippet.site.filter(|_| index > 0);
        }
        queue
            .extend(snippet.names.iter().filter(|name| !contracts.old.snippets.contains_key(name)));
    }
    None
}

/// Compares a part that belongs to no type. It has changed unless both sides have equal digests.
pub fn compare_part(
    model: &Model,
    key: &str,
    constructs: Both<Option<UncheckedId>>,
) -> Option<UncheckedItem> {
    let digests = constructs.map(|construct| Some(model.unchecked[construct?].digest));
    let changes = (digests.old != digests.new).then(|| Digest::of((key, digests))).into_iter();
    let construct = constructs.new.or(constructs.old)?;
    Some(Listed { construct, changes: changes.collect(), successor: None }.into_item(model))
}

impl Listed {
    fn into_item(self, model: &Model) -> UncheckedItem {
        let construct = &model.unchecked[self.construct];
        let now = self.successor.map(|shape| format!(", which is now {}", describe(model, shape)));
        let now = now.unwrap_or_default();
        UncheckedItem {
            r#type: model.owners[construct.site.owner].name.clone(),
            location: Location::of(model, construct.site),
            message: format!("cannot model {}: {}{now}", construct.what, construct.text),
            changed: !self.changes.is_empty(),
            digest: Digest::of_set(self.changes),
            ..UncheckedItem::default()
        }
    }
}

/// A construct in a type, field or variant that was added as a whole is not among these: the
/// addition is a change of its own, and is classified as one.
fn list_changed(model: &Model, walk: &Walk, names: &Names<'_>) -> Result<Listing> {
    let compared = walk.held_by(names.in_scope().filter(|root| !names.roots[*root].is_stand_in));
    let on_new_side = walk.unchecked_changes.iter().filter(|change| change.side == Side::New);
    let on_new_side = FxHashSet::from_iter(on_new_side.map(|change| change.pair));
    let mut fingerprints = Fingerprints::default();
    let mut budget = Budget::for_comparing(model);
    let mut listing = Listing::new();
    for change in &walk.unchecked_changes {
        let successor = match (change.side, walk.pairs[change.pair].compared) {
            (Side::Old, _) if on_new_side.contains(&change.pair) => continue,
            (Side::Old, Compared::Unions(shapes)) => Some(shapes.new),
            _ => None,
        };
        let Unchecked { site, what, .. } = model.unchecked[change.construct];
        for (pair, trail) in walk.find_uses(model, change.pair, &mut budget)? {
            let Some(route) = compared.route(walk, pair) else { continue };
            let label = &names.roots[route.root].label;
            let digest = fingerprints.of_pair(model, walk, change.pair, &route.extend_down(&trail));
            let new = Listed { construct: change.construct, changes: BTreeSet::new(), successor };
            listing.entry((site, what)).or_insert(new).changes.insert(Digest::of((digest, label)));
        }
    }
    Ok(listing)
}
