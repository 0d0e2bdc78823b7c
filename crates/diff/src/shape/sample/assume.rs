//! Whether a reader takes a payload, and what that assumes of its unchecked constructs.

use super::payloads::{Body, PayloadId};
use super::search::{LONG_TEXT, Search};
use crate::shape::{Atom, Digest, Key, Kind, Literal, Model, Object, ShapeId, Strings, deep};
use crate::support::Result;

/// The members of a payload, each with the shape that must take it.
type Checks = Vec<(PayloadId, ShapeId)>;

/// What to assume of the parts that are not modelled.
#[derive(Clone, Copy, PartialEq)]
pub enum Assume {
    /// A reader's unchecked constructs refuse nothing. What it refuses even so, it is certain to
    /// refuse.
    Lenient,
    /// A reader's unchecked constructs refuse whatever was not sent under the same ones, and a
    /// member that can have no value does not keep its object from being sent. This finds what
    /// *may* break.
    Strict,
}

impl Assume {
    /// Whether a reader's unchecked constructs let a value through that is known to pass the
    /// `passed` ones.
    pub fn lets_through(self, model: &Model, reader: &Atom, passed: Digest) -> bool {
        self == Self::Lenient
            || reader.unchecked.is_empty()
            || model.unchecked_digest(reader) == passed
    }
}

impl Search {
    pub(super) fn accepts(
        &mut self,
        model: &Model,
        payload: PayloadId,
        shape: ShapeId,
    ) -> Result<bool> {
        let is_container = match self.payloads[payload].body {
            Body::Impossible => return Ok(true),
            Body::Opaque if self.assume == Assume::Lenient => return Ok(true),
            Body::Array { .. } | Body::Object(_) => true,
            _ => false,
        };
        if is_container && let Some(verdict) = self.verdicts.get(&(payload, shape)) {
            return Ok(*verdict);
        }
        let verdict =
            deep(|| self.first_to_accept(model, payload, model.atoms_of(shape)))?.is_some();
        if is_container {
            self.verdicts.insert((payload, shape), verdict);
        }
        Ok(verdict)
    }

    pub(super) fn first_to_accept<'m>(
        &mut self,
        model: &Model,
        payload: PayloadId,
        readers: impl Iterator<Item = &'m Atom>,
    ) -> Result<Option<&'m Atom>> {
        'readers: for reader in readers {
            let Some(members) = self.members_to_check(model, payload, reader) else { continue };
            self.budget.spend(members.len())?;
            for (member, shape) in members {
                if !self.accepts(model, member, shape)? {
                    continue 'readers;
                }
            }
            return Ok(Some(reader));
        }
        Ok(None)
    }

    /// `None` if the reader refuses the payload at its top level, and else what is left to check.
    fn members_to_check(&self, model: &Model, payload: PayloadId, reader: &Atom) -> Option<Checks> {
        let payload = &self.payloads[payload];
        if !self.assume.lets_through(model, reader, payload.passes) {
            return None;
        }
        match (&payload.body, &reader.kind) {
            (_, Kind::Unknown) => Some(Vec::new()),
            (Body::Literal(value), kind) => kind.admits(value).then(Vec::new),
            (Body::LongText { text, length }, kind) => {
                admits_long_text(kind, text, *length).then(Vec::new)
            }
            (Body::Array { items, repeats }, Kind::Array(array)) => {
                let fits = array.soft || (array.min..=array.max).contains(&(items.len() + repeats));
                let more =
                    std::iter::repeat_n(items.last(), (array.prefix.len() + 1).min(*repeats));
                let all = items.iter().chain(more.flatten()).enumerate();
                fits.then(|| all.map(|(index, item)| (*item, array.item(index))).collect())
            }
            (Body::Object(entries), Kind::Object(object)) => values_to_check(entries, object),
            _ => None,
        }
    }
}

pub(super) fn admits_long_text(kind: &Kind, text: &Strings, length: usize) -> bool {
    match kind {
        Kind::Text(reader) => {
            // No format tells two long strings of the same make apart.
            let alike = text.nth(0, LONG_TEXT).unwrap_or_default();
            (reader.min..=reader.max).contains(&length)
                && reader.format.is_none_or(|it| it.may_admit(&alike))
        }
        Kind::Literal(Literal::Text(word)) => {
            word.len() == length && text.nth(0, length).as_deref() == Some(word)
        }
        _ => matches!(kind, Kind::Unknown),
    }
}

fn values_to_check(entries: &[(Key, PayloadId)], object: &Object) -> Option<Checks> {
    let has = |key: &Key| entries.binary_search_by(|(own, _)| own.cmp(key)).is_ok();
    let is_complete = object.fields.iter().all(|field| !field.required || has(&field.key));
    is_complete.then(|| {
        entries.iter().filter_map(|(key, value)| Some((*value, object.value(key)?))).collect()
    })
}
