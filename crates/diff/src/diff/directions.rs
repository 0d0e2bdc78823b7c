//! The direction of each published type, from its name and from the types that contain it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::policy::Direction;
use super::side::{Both, Side};
use crate::shape::{Atom, Contract, Language, Literal, Model, Published, ShapeId, Site};

/// The direction of each published shape that has one.
pub type Directions = FxHashMap<ShapeId, Direction>;

pub fn of_declarations(
    model: &Model,
    contracts: &Both<Contract>,
    languages: Both<Language>,
) -> Directions {
    let mut directions = Directions::default();
    let mut directed_names = FxHashSet::default();
    for direction in [Direction::REQUEST, Direction::RESPONSE, Direction::EITHER] {
        let is_source =
            |(name, published): &(&str, &Published)| match get_named_direction(name, published) {
                // Nothing shows its direction, or an operation may send it either way.
                Direction::NONE if direction == Direction::EITHER => {
                    !published.is_internal && !directed_names.contains(name)
                        || contracts.any(|contract| contract.named_in_sections.contains(*name))
                }
                by_name => by_name == direction,
            };
        let mut contained = Vec::new();
        for side in Side::BOTH {
            let sources = contracts[side].all().filter(is_source).map(|(_, source)| source);
            contained.extend(find_contained(model, &contracts[side], languages[side], sources));
        }
        for (name, published) in contained {
            directed_names.insert(name);
            let known = directions.entry(published.shape).or_default();
            *known = known.or(direction);
        }
    }
    directions
}

/// An internal `XEnvelope`, as generated OpenAPI has for each response, has the direction of `X`.
fn get_named_direction(name: &str, published: &Published) -> Direction {
    let data_name = name.strip_suffix("Envelope").filter(|_| published.is_internal);
    Direction::by_name(data_name.unwrap_or(name))
}

/// The `sources`, and the types that they refer to and contain whole. A type that is derived from
/// `T`, as `Partial<T>` is, has other atoms, so it does not contain `T`.
fn find_contained<'c>(
    model: &Model,
    contract: &'c Contract,
    language: Language,
    sources: impl Iterator<Item = &'c Published> + Clone,
) -> Vec<(&'c str, &'c Published)> {
    let owners = sources.clone().map(|source| source.site.owner);
    let referenced = FxHashSet::from_iter(model.mentioned_by(owners));
    let atoms = model.atoms_held_by(sources.map(|source| source.shape));
    let atoms = FxHashSet::from_iter(atoms.into_iter().map(|atom| identify(atom, language)));
    let is_contained = |(_, published): &(&str, &Published)| {
        referenced.contains(&published.site.owner)
            && model.atoms_of(published.shape).all(|atom| atoms.contains(&identify(atom, language)))
    };
    contract.all().filter(is_contained).collect()
}

/// What all copies of one atom have in common.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'m> {
    Written(Site, Option<&'m Literal>),
    /// In a schema, `"type": "object"` beside a reference copies the object to another site.
    Fields(Vec<(ShapeId, bool)>),
}

fn identify(atom: &Atom, language: Language) -> Identity<'_> {
    match atom.kind.object() {
        Some(object) if language == Language::Schema && !object.fields.is_empty() => {
            Identity::Fields(
                object.fields.iter().map(|field| (field.shape, field.required)).collect(),
            )
        }
        _ => Identity::Written(atom.site, atom.kind.literal()),
    }
}
