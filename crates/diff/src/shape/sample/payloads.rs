//! The payloads that the search builds. They share their parts, and only count what repeats, so a
//! huge one takes little memory until it is written out.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::search::{Goal, Search};
pub use crate::ids::PayloadId;
use crate::shape::{Digest, Key, Literal, Strings};

/// The deepest payload that is written out.
const DEPTH: usize = 120;

pub struct Payload {
    pub body: Body,
    /// The unchecked constructs of the atom that it was made for, which it is taken to pass.
    pub passes: Digest,
    /// About its length as JSON.
    pub size: usize,
    depth: usize,
    /// Some part of it may not be valid, for all that the model knows.
    unsure: bool,
}

pub enum Body {
    /// Some value of a type that is unchecked.
    Opaque,
    /// It stands in for a required member that can have no value, such as one of type `never`.
    Impossible,
    Literal(Literal),
    /// The first string of this length in a set.
    LongText {
        text: Strings,
        length: usize,
    },
    /// The last item comes `repeats` more times.
    Array {
        items: Vec<PayloadId>,
        repeats: usize,
    },
    /// Sorted by key.
    Object(Vec<(Key, PayloadId)>),
}

impl Payload {
    fn hold(&mut self, member: &Self, overhead: usize, times: usize) {
        self.size =
            self.size.saturating_add(member.size.saturating_add(overhead).saturating_mul(times));
        self.depth = self.depth.max(member.depth + 1);
        self.unsure |= member.unsure;
    }
}

impl Search {
    pub(super) fn add_payload(&mut self, body: Body, goal: Goal<'_>) -> PayloadId {
        let Goal { passes, is_limited: unsure, .. } = goal;
        let mut payload = Payload { body: Body::Opaque, passes, size: 2, depth: 0, unsure };
        match &body {
            Body::Opaque | Body::Impossible => payload.unsure = true,
            Body::Literal(literal) => payload.size = literal.size(),
            Body::LongText { length, .. } => payload.size += length,
            Body::Array { items, repeats } => {
                let held = items.iter().map(|item| &self.payloads[*item]);
                held.clone().for_each(|item| payload.hold(item, 1, 1));
                held.rev().take(1).for_each(|last| payload.hold(last, 1, *repeats));
            }
            Body::Object(entries) => {
                for (key, value) in entries {
                    payload.hold(&self.payloads[*value], key.len() + 4, 1);
                }
            }
        }
        self.payloads.push(Payload { body, ..payload })
    }

    pub(super) fn import(&mut self, value: &Value) -> PayloadId {
        let body = match value {
            Value::Null => Body::Literal(Literal::Null),
            Value::Bool(flag) => Body::Literal(Literal::Bool(*flag)),
            Value::Number(number) => {
                Body::Literal(Literal::Number(number.as_f64().unwrap_or_default()))
            }
            Value::String(text) => Body::Literal(Literal::Text(text.into())),
            Value::Array(items) => {
                Body::Array { items: items.iter().map(|it| self.import(it)).collect(), repeats: 0 }
            }
            Value::Object(map) => {
                let mut entries =
                    Vec::from_iter(map.iter().map(|(key, it)| (key.into(), self.import(it))));
                entries.sort_unstable();
                Body::Object(entries)
            }
        };
        self.add_payload(body, Goal::default())
    }

    /// Whether `new` is better than `best`: smaller, though a sure payload beats any unsure one.
    pub(super) fn beats(&self, new: PayloadId, best: Option<PayloadId>) -> bool {
        let cost = |id: PayloadId| (self.payloads[id].unsure, self.payloads[id].size);
        best.is_none_or(|best| cost(new) < cost(best))
    }

    /// Whether no payload of this size could beat `best`.
    pub(super) fn is_unbeaten_by(&self, size: usize, best: Option<PayloadId>) -> bool {
        best.map(|id| &self.payloads[id]).is_some_and(|best| !best.unsure && best.size <= size)
    }

    /// A payload to serialize, if it is sure to be valid, not too deep, and within about `bytes`.
    pub fn shown(&self, id: PayloadId, bytes: usize) -> Option<impl Serialize> {
        let Payload { unsure, depth, size, .. } = self.payloads[id];
        (!unsure && depth <= DEPTH && size <= bytes).then_some(Shown { search: self, id })
    }
}

struct Shown<'a> {
    search: &'a Search,
    id: PayloadId,
}

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let member = |id: &PayloadId| Shown { id: *id, ..*self };
        match &self.search.payloads[self.id].body {
            Body::Opaque | Body::Impossible => out.serialize_unit(),
            Body::Literal(literal) => literal.serialize(out),
            Body::LongText { text, length } => text.nth(0, *length).serialize(out),
            Body::Array { items, repeats } => {
                let more = std::iter::repeat_n(items.last(), *repeats).flatten();
                out.collect_seq(items.iter().chain(more).map(member))
            }
            Body::Object(entries) => {
                out.collect_map(entries.iter().map(|(key, it)| (key.as_str(), member(it))))
            }
        }
    }
}
