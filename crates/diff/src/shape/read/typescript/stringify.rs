//! What `JSON.stringify` does to TypeScript's values. It needs each member's finished type, so it
//! runs once everything has been read.

use super::is_dropped;
use crate::shape::read::builder::Builder;
use crate::shape::read::combine::union;
use crate::shape::{Array, Atom, Atoms, Kind, Model, Object, ShapeId};

/// Leaves no atom of the kinds `Dropped` and `NonNull` in any of the builder's shapes.
pub fn apply<T>(builder: &mut Builder<'_, T>) {
    let model = &mut *builder.model;
    for atom in model.atoms.indices().skip(builder.first_atom.index()) {
        // What stands in for it meanwhile must not make a field of this very type look `unknown`.
        let mut kind = std::mem::replace(&mut model.atoms[atom].kind, Kind::NULL);
        match &mut kind {
            Kind::Object(object) => leave_out_undefined(model, object),
            Kind::Array(array) => write_undefined_as_null(model, array),
            _ => {}
        }
        model.atoms[atom].kind = kind;
    }
    for shape in model.shapes.indices().skip(builder.first_shape.index()) {
        if model.atoms_of(shape).any(|atom| matches!(atom.kind, Kind::Dropped | Kind::NonNull)) {
            model.shapes[shape] = spelled_out(model, shape, None);
        }
    }
}

fn leave_out_undefined(model: &Model, object: &mut Object) {
    object.fields.retain(|field| !is_dropped(model, &model.shapes[field.shape]));
    for field in &mut object.fields {
        let has = |test: fn(&Atom) -> bool| model.atoms_of(field.shape).any(test);
        field.must_be_set = field.required && has(Atom::is_unknown);
        field.required &= !field.must_be_set && !has(|atom| matches!(atom.kind, Kind::Dropped));
    }
}

fn write_undefined_as_null(model: &mut Model, array: &mut Array) {
    for item in array.prefix.iter_mut().chain([&mut array.rest]) {
        if model.atoms_of(*item).any(|atom| matches!(atom.kind, Kind::Dropped)) {
            let atoms = spelled_out(model, *item, Some(Kind::NULL));
            *item = model.shapes.push(atoms);
        }
    }
}

/// A shape's atoms as JSON knows them, with `undefined` in place of each dropped one. A function
/// stays, as an unchecked type.
fn spelled_out(model: &mut Model, shape: ShapeId, undefined: Option<Kind>) -> Atoms {
    let mut atoms = Atoms::new();
    for atom in model.shapes[shape].clone() {
        let kinds = match model.atoms[atom].kind {
            Kind::Dropped if model.atoms[atom].is_function() => vec![Kind::Unknown],
            Kind::Dropped => Vec::from_iter(undefined.clone()),
            Kind::NonNull => Kind::every().into_iter().filter(|kind| !kind.is_null()).collect(),
            _ => {
                atoms.push(atom);
                continue;
            }
        };
        atoms.extend(kinds.into_iter().map(|kind| model.add_variation(atom, kind)));
    }
    union(model, atoms)
}
