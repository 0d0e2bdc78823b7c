//! Filling an array or an object so that it escapes some readers.
//!
//! Start from the smallest value. While some reader takes it, try each way of making one member
//! escape what that reader expects there.

use itertools::Itertools;

use super::assume::Assume;
use super::payloads::{Body, PayloadId};
use super::search::{Best, Goal, Search};
use crate::shape::{Array, Key, Model, Object, ShapeId, deep, nth_word};
use crate::support::Result;

/// A member of the container being filled.
struct Slot {
    /// `None` in an array.
    key: Option<Key>,
    shape: ShapeId,
    required: bool,
    /// The shapes that its value escapes.
    escaped: Vec<ShapeId>,
    value: Option<PayloadId>,
}

impl Slot {
    fn new(key: Option<Key>, shape: ShapeId, required: bool) -> Self {
        Self { key, shape, required, escaped: Vec::new(), value: None }
    }
}

#[derive(Clone, Copy)]
enum Layout {
    Object,
    Array { repeats: usize },
}

/// One container, while its members are tried.
struct Filling<'a> {
    layout: Layout,
    slots: Vec<Slot>,
    goal: Goal<'a>,
    best: Option<PayloadId>,
}

impl Search {
    pub(super) fn escape_array(&mut self, model: &Model, array: &Array, goal: Goal<'_>) -> Best {
        let others = || goal.readers.iter().filter_map(|reader| reader.kind.array());
        // Past every fixed position, one more item for each reader is always enough.
        let fixed = others().chain([array]).map(|array| array.prefix.len()).max().unwrap_or(0);
        let enough = fixed + others().count();
        let too_long = others().filter_map(|other| other.max.checked_add(1));
        let lengths = (0..=enough).chain([array.min]).chain(too_long).sorted().dedup();
        let mut best = None;
        for length in lengths.filter(|length| (array.min..=array.max).contains(length)) {
            let slots = Vec::from_iter(
                (0..length.min(enough + 1)).map(|at| Slot::new(None, array.item(at), true)),
            );
            let layout = Layout::Array { repeats: length - slots.len() };
            best = self.fill(model, Filling { layout, slots, goal, best })?;
        }
        Ok(best)
    }

    pub(super) fn escape_object(&mut self, model: &Model, object: &Object, goal: Goal<'_>) -> Best {
        let mut slots = Vec::from_iter(
            object.fields.iter().map(|it| Slot::new(Some(it.key.clone()), it.shape, it.required)),
        );
        if let Some(rest) = object.rest {
            // A map may write the keys that readers declare, and a new key for each reader.
            let others = || goal.readers.iter().filter_map(|reader| reader.kind.object());
            let declared = others().flat_map(|other| &other.fields).map(|field| field.key.clone());
            let fresh = fresh_keys(others().chain([object]).collect()).take(others().count());
            slots.extend(declared.chain(fresh).map(|key| Slot::new(Some(key), rest, false)));
            slots.sort_by(|a, b| a.key.cmp(&b.key));
            slots.dedup_by(|a, b| a.key == b.key);
        }
        self.fill(model, Filling { layout: Layout::Object, slots, goal, best: None })
    }

    /// Gives each required member its smallest value, and then varies them.
    fn fill(&mut self, model: &Model, mut filling: Filling<'_>) -> Best {
        for slot in filling.slots.iter_mut().filter(|slot| slot.required) {
            slot.value = self.escape(model, slot.shape, &[])?.or_else(|| self.stand_in(slot.shape));
            if slot.value.is_none() {
                return Ok(filling.best);
            }
        }
        self.vary(model, &mut filling)?;
        Ok(filling.best)
    }

    /// A stand-in for a member with no value. A narrowed one gets none: it is what is asked about.
    fn stand_in(&mut self, shape: ShapeId) -> Option<PayloadId> {
        let is_narrowed =
            self.narrowing.as_ref().is_some_and(|narrowing| shape >= narrowing.first_shape);
        let is_allowed = self.assume == Assume::Strict && !is_narrowed;
        is_allowed.then(|| self.add_payload(Body::Impossible, Goal::default()))
    }

    fn vary(&mut self, model: &Model, filling: &mut Filling<'_>) -> Result<()> {
        let readers = filling.goal.readers;
        self.budget.spend(filling.slots.len() + readers.len())?;
        let filled = filling.slots.iter().filter(|slot| slot.value.is_some());
        let entries = filled.clone().filter_map(|slot| slot.key.clone().zip(slot.value));
        let items = filled.filter_map(|slot| slot.value);
        let body = match filling.layout {
            Layout::Object => Body::Object(entries.collect()),
            Layout::Array { repeats } => Body::Array { items: items.collect(), repeats },
        };
        let payload = self.add_payload(body, filling.goal);
        if !self.beats(payload, filling.best) {
            return Ok(());
        }
        let Some(reader) = self.first_to_accept(model, payload, readers.iter().copied())? else {
            filling.best = Some(payload);
            return Ok(());
        };
        for index in 0..filling.slots.len() {
            let slot = &mut filling.slots[index];
            let expected = match &slot.key {
                Some(key) => reader.kind.object().and_then(|object| object.value(key)),
                None => reader.kind.array().map(|array| array.item(index)),
            };
            // A member that already escapes this shape is a stand-in, which every shape takes.
            let Some(expected) = expected.filter(|shape| !slot.escaped.contains(shape)) else {
                continue;
            };
            slot.escaped.push(expected);
            if let Some(value) = self.escape(model, slot.shape, &slot.escaped)? {
                let before = slot.value.replace(value);
                deep(|| self.vary(model, filling))?;
                filling.slots[index].value = before;
            }
            filling.slots[index].escaped.pop();
        }
        Ok(())
    }
}

/// Short keys that none of `objects` declares.
pub fn fresh_keys(objects: Vec<&Object>) -> impl Iterator<Item = Key> {
    let keys = (0..).map(|n| Key::from(nth_word(n, 1)));
    keys.filter(move |key| objects.iter().all(|object| object.field(key).is_none()))
}
