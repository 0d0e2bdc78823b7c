//! The fields that tell the objects of a union apart, such as `type` in `{ type: "done" }`.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::model::{AtomId, Model};
use super::scalar::{Key, Literal};
use super::unchecked::Digest;

/// A key, with the value that it has in one variant.
#[derive(Clone)]
pub struct Tag {
    pub key: Key,
    pub value: Literal,
}

/// The values of a field that can serve as a tag: it is required, and nothing but literals.
pub fn tag_values<'a>(model: &'a Model, atom: AtomId, key: &str) -> Option<Vec<&'a Literal>> {
    let field = model.atoms[atom].kind.object()?.field(key).filter(|field| field.required)?;
    model.literals(field.shape).filter(|values| !values.is_empty())
}

/// How well a key tells objects apart. Earlier fields weigh more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// The most distinct values that it has in one union.
    variety: usize,
    /// How many more values it has than objects.
    splits: Reverse<usize>,
    is_customary: bool,
}

fn merit(model: &Model, unions: &[&[AtomId]], key: &str) -> Option<Merit> {
    let mut variety = 0;
    let mut splits = 0;
    for union in unions {
        let mut distinct = FxHashSet::default();
        for atom in *union {
            let values = tag_values(model, *atom, key)?;
            splits += values.len() - 1;
            distinct.insert(Digest::of_set(values.iter().map(Digest::of)));
        }
        variety = variety.max(distinct.len());
    }
    let is_customary = matches!(key, "type" | "kind");
    (variety > 1).then_some(Merit { variety, splits: Reverse(splits), is_customary })
}

/// The key, other than the `used` ones, that is a tag of every object and best tells them apart.
pub fn best_tag(model: &Model, unions: &[&[AtomId]], used: &[Tag]) -> Option<Key> {
    let first = model.atoms[*unions.first()?.first()?].kind.object()?;
    let keys = first.fields.iter().map(|field| &field.key);
    let unused = keys.filter(|key| used.iter().all(|tag| tag.key != **key));
    let scored = unused.filter_map(|key| Some((merit(model, unions, key)?, key)));
    scored.max().map(|(_, key)| key.clone())
}
