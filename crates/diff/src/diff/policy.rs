//! Upstream's rules: each kind of change with its id, wording and verdict, the names that say which
//! way a type travels, and the release that a set of changes calls for.

use std::collections::BTreeSet;

use super::report::Change;
use super::side::{Both, Side};

/// One kind of change.
#[derive(Debug)]
pub struct Rule {
    /// Its name in reports, which is stable.
    pub id: &'static str,
    /// What happened, from what the thing was and what it is. Either may be empty.
    pub wording: fn(Both<String>) -> String,
    pub breaks: Breaks,
}

/// When a kind of change is breaking.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Breaks {
    Never,
    /// Even with no witness: code that names the thing stops compiling, or loses data in silence.
    Always,
    /// If a witness goes the way that the type travels.
    ByWitness,
    /// By witness, and in a request even with none: the server may now miss or drop what clients
    /// send.
    InRequests,
    /// Readers are expected to skip what they do not know, so its witness only sets an order.
    NotIfReadersGoFirst,
}

macro_rules! rules {
    ($($name:ident: $id:literal, $breaks:ident, $wording:expr;)*) => {
        $(pub static $name: Rule = Rule { id: $id, wording: $wording, breaks: Breaks::$breaks };)*
    };
}

rules! {
    TYPE_ADDED: "type-added", Never, |_| "is a new type".into();
    TYPE_REMOVED: "type-removed", Always, |_| "was removed".into();
    TYPE_WITHDRAWN: "type-removed", Always, |path| format!("can no longer be imported from `{}`", path.old);
    PATH_WITHDRAWN: "type-removed", Always, |_| "can no longer be imported".into();
    OPERATION_ADDED: "operation-added", Never, |_| "is a new operation".into();
    OPERATION_REMOVED: "operation-removed", Always, |_| "was removed".into();
    TYPE_CHANGED: "type-changed", ByWitness, |shape| format!("changed from {} to {}", shape.old, shape.new);
    // A type with no values, such as `never`, removes the field that has it.
    TYPE_EMPTIED: "type-changed", Always, |shape| (TYPE_CHANGED.wording)(shape);
    NULL_EMPTIED: "null-removed", Always, |terms| (NULL_REMOVED.wording)(terms);
    TYPE_PARAMETERS_CHANGED: "type-changed", Always, |count| format!("took {} type arguments and now takes {}", count.old, count.new);
    OPTIONAL_FIELD_ADDED: "field-added", ByWitness, |_| "is a new optional field".into();
    REQUIRED_FIELD_ADDED: "field-added", ByWitness, |_| "is a new required field".into();
    UNKNOWN_FIELD_ADDED: "field-added", InRequests, |_| "is a new required field, of any type".into();
    FIELD_REMOVED: "field-removed", Always, |_| "was removed".into();
    FIELD_REQUIRED: "field-required", ByWitness, |_| "is now required".into();
    UNKNOWN_FIELD_REQUIRED: "field-required", InRequests, |_| "is now required, with any type".into();
    FIELD_OPTIONAL: "field-optional", ByWitness, |_| "is now optional".into();
    NULL_ADDED: "null-added", ByWitness, |_| "can now be null".into();
    NULL_REMOVED: "null-removed", ByWitness, |_| "can no longer be null".into();
    WORD_ADDED: "word-added", ByWitness, |word| format!("can now be {}", word.new);
    WORD_REMOVED: "word-removed", ByWitness, |word| format!("can no longer be {}", word.old);
    VARIANT_ADDED: "variant-added", ByWitness, |variant| format!("can now be {}", variant.new);
    // Only in a union that already had several tagged variants do readers look at the tag.
    TAGGED_VARIANT_ADDED: "variant-added", NotIfReadersGoFirst, |variant| format!("can now be {}", variant.new);
    VARIANT_REMOVED: "variant-removed", Always, |variant| format!("can no longer be {}", variant.old);
    LENGTH_CHANGED: "length-changed", ByWitness, |count| format!("had {} items and now has {}", count.old, count.new);
    OTHER_KEYS_CHANGED: "other-keys-changed", ByWitness, |keys| format!("other keys were {} and are now {}", keys.old, keys.new);
    OTHER_KEYS_REMOVED: "other-keys-changed", InRequests, |keys| format!("other keys were {} and are now {}", keys.old, keys.new);
}

impl Rule {
    /// Whether such a change breaks a type of this direction, if the `proven` sides have a witness.
    pub fn is_breaking(&self, direction: Direction, proven: Both<bool>) -> bool {
        let harms = |sender| proven[sender] && direction.is_broken_by(sender);
        match self.breaks {
            Breaks::Never | Breaks::NotIfReadersGoFirst => false,
            Breaks::Always => true,
            Breaks::InRequests if direction.is_broken_by(Side::Old) => true,
            Breaks::ByWitness | Breaks::InRequests => harms(Side::Old) || harms(Side::New),
        }
    }
}

/// Whether a type is sent in requests, in responses, or in both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the members are named after the two directions")]
pub struct Direction {
    pub request: bool,
    pub response: bool,
}

#[allow(missing_docs, reason = "the members are named after the two directions")]
impl Direction {
    pub const NONE: Self = Self { request: false, response: false };
    pub const REQUEST: Self = Self { request: true, response: false };
    pub const RESPONSE: Self = Self { request: false, response: true };
    /// Also the direction of a type whose direction is not known.
    pub const EITHER: Self = Self { request: true, response: true };

    /// The direction that the suffix of `name` specifies. If another part of `name` specifies the
    /// opposite one, as in `AskResponseBody`, it is [`Self::EITHER`].
    pub fn by_name(name: &str) -> Self {
        let has =
            |word: &str| name.split(word).skip(1).any(|it| !it.starts_with(char::is_lowercase));
        let endings = ["Body", "Request", "Response", "ResponseData", "Wire", "Event"];
        if !endings.iter().any(|ending| name.ends_with(ending)) {
            return Self::NONE;
        }
        let request = has("Body") || has("Request");
        Self { request, response: has("Response") || has("Wire") || has("Event") }
    }

    pub fn or(self, other: Self) -> Self {
        Self { request: self.request || other.request, response: self.response || other.response }
    }

    /// Whether a payload that only `sender` writes breaks anyone. Clients lag behind the server, so
    /// requests are sent by the old side and responses by the new.
    pub fn is_broken_by(self, sender: Side) -> bool {
        match sender {
            Side::Old => self != Self::RESPONSE,
            Side::New => self != Self::REQUEST,
        }
    }
}

impl Change {
    /// Whether `sender` sends something that the other side does not take as it was meant.
    fn is_sent_by(&self, sender: Side) -> bool {
        let is_by_rule = self.breaking && self.rule.breaks == Breaks::InRequests;
        self.witnesses[sender].is_some() || is_by_rule && sender == Side::Old
    }

    /// A description of whom it breaks, or of the condition under which it is safe.
    pub fn effect(&self) -> &'static str {
        let harms =
            Both::from_fn(|side| self.is_sent_by(side) && self.direction.is_broken_by(side));
        let has_witness = self.witnesses.any(Option::is_some);
        match (self.breaking, harms.old, harms.new, self.direction) {
            (true, false, false, _) => "breaks code that uses it",
            (true, ..) if !has_witness => "the new server may mishandle old clients' requests",
            (true, .., Direction::REQUEST) => "the new server rejects old clients' requests",
            (true, .., Direction::RESPONSE) => "old clients reject the new server's responses",
            (true, true, true, _) => "each version rejects payloads that the other sends",
            (true, true, ..) => "the new version rejects payloads that the old one sends",
            (true, ..) => "the old version rejects payloads that the new one sends",
            (_, _, true, _) if self.rule.breaks == Breaks::NotIfReadersGoFirst => {
                "safe if receivers are deployed first or skip unknown variants"
            }
            _ if !has_witness => "safe to deploy in any order",
            (.., Direction::REQUEST) => "safe in a request, if the server is deployed first",
            (.., Direction::RESPONSE) => "safe in a response, if the server is deployed first",
            _ => "safe in these requests and responses, if the server is deployed first",
        }
    }
}

/// The release that some changes call for, and which side to deploy first.
pub fn release(changes: &[Change]) -> String {
    if changes.is_empty() {
        return "a patch release at most; deploy in any order".into();
    }
    let size = if changes.iter().any(|change| change.breaking) { "major" } else { "minor" };
    format!("a {size} release; {}", order(changes))
}

/// A payload that only the new side sends needs readers first; one that only the old side sends
/// needs senders first. Directions say which of those is the server.
fn order(changes: &[Change]) -> String {
    let mut ends = BTreeSet::new();
    let mut parties = BTreeSet::new();
    for change in changes {
        // Clients have to stop using what is removed before the server does.
        if change.rule.breaks == Breaks::Always {
            parties.insert(Some("clients"));
        }
        for sender in Side::BOTH.into_iter().filter(|sender| change.is_sent_by(*sender)) {
            ends.insert(if sender == Side::Old {
                "the sending side"
            } else {
                "the receiving side"
            });
            let party =
                if change.direction.is_broken_by(sender) { "clients" } else { "the server" };
            let is_known = matches!(change.direction, Direction::REQUEST | Direction::RESPONSE);
            parties.insert(is_known.then_some(party));
        }
    }
    let is_breaking = changes.iter().any(|change| change.breaking);
    match (&Vec::from_iter(ends)[..], &Vec::from_iter(parties)[..]) {
        ([], _) if is_breaking => "first deploy whatever still uses the removed parts".into(),
        ([], _) => "deploy in any order".into(),
        (_, [Some(party)]) => format!("deploy {party} first"),
        ([end], _) => format!("deploy {end} first"),
        // Only a new variant can ask for another order than the usual one without breaking anyone.
        _ if !is_breaking => {
            "deploy the server first, but send a new variant only to receivers that know or skip it"
                .into()
        }
        _ => "neither side is safe to deploy first, so deploy them together or split the release"
            .into(),
    }
}
