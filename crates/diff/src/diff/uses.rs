//! Finding the declarations that cause a pair to be compared.
//!
//! If two fields both change from type `V1` to `V2`, the walk has one pair for `V1` and `V2`. Its
//! differences are not edits of those types: each field is a *use* of the pair, and a separate edit.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::side::Both;
use super::walk::{Compared, LinkId, Pair, PairId, Step, Walk};
use crate::shape::{Budget, Digest, Model, OwnerId, Site};
use crate::support::Result;

/// A key that is equal for the old and the new version of one declaration.
#[derive(PartialEq, Eq, Hash)]
pub enum Declaration<'m> {
    Published { owner: OwnerId, target: u32 },
    Private { name: &'m str, scope: Digest, target: u32 },
}

impl Walk {
    pub fn identify<'m>(&self, model: &'m Model, site: Site) -> Declaration<'m> {
        let owner = &model.owners[site.owner];
        // Two languages have only names in common.
        let is_translated = self.languages.old != self.languages.new;
        let (scope, target) =
            if is_translated { Default::default() } else { (owner.scope, site.target) };
        match self.root_owners.get(&site.owner) {
            Some(owner) => Declaration::Published { owner: *owner, target },
            None => Declaration::Private { name: &owner.name, scope, target },
        }
    }

    fn is_in_one_declaration(&self, model: &Model, pair: PairId) -> bool {
        let is_one =
            |sites: Both<Site>| self.identify(model, sites.old) == self.identify(model, sites.new);
        let Pair { compared, parents } = &self.pairs[pair];
        if let Compared::Containers(atoms) = compared {
            return is_one(atoms.map(|atom| model.atoms[atom].site));
        }
        parents.is_empty()
            || parents.iter().map(|link| &self.links[*link]).any(|link| match link.step {
                Step::Key { sites, .. } => is_one(sites),
                _ => self.is_in_one_declaration(model, link.parent),
            })
    }

    /// The nearest pairs at or above `start` that are in one declaration, each with the links to it.
    /// Every link on the way is in some result, so each field of a replaced type is a use too.
    pub fn find_uses(
        &self,
        model: &Model,
        start: PairId,
        budget: &mut Budget,
    ) -> Result<Vec<(PairId, Vec<LinkId>)>> {
        let mut uses = Vec::new();
        let mut seen = FxHashSet::default();
        let mut queue = VecDeque::from([(start, Vec::new())]);
        while let Some((pair, trail)) = queue.pop_front() {
            if self.is_in_one_declaration(model, pair) {
                uses.push((pair, trail));
                continue;
            }
            // A pair's first parent is the one nearest to a root, so following it terminates.
            let parents = &self.pairs[pair].parents;
            let count = if seen.insert(pair) { parents.len() } else { 1 };
            for &link in parents.iter().take(count) {
                budget.spend(1 + trail.len())?;
                queue.push_back((self.links[link].parent, [&trail[..], &[link]].concat()));
            }
        }
        Ok(uses)
    }
}
