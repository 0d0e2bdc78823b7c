//! The result of a comparison, and the verdict that it adds up to.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::value::RawValue;

use super::policy::{
    self, Breaks, Direction, LENGTH_CHANGED, OTHER_KEYS_CHANGED, Rule, TYPE_CHANGED,
};
use super::revision::Base;
use super::side::{Both, Side};
use crate::shape::sample::PayloadId;
use crate::shape::{Digest, Model, Site};
use crate::support::counted;

/// How two contracts differ.
#[derive(Debug, Default)]
pub struct Report {
    /// Each change, breaking ones first.
    pub changes: Vec<Change>,
    /// The constructs that could not be compared by shape, changed ones first.
    pub unchecked: Vec<UncheckedItem>,
    /// The commit that the old side was read from, if any.
    pub base: Option<Base>,
    /// A display name for each side, if the user did not specify both.
    pub sides: Option<Both<String>>,
    /// Notices, which the text report prints before its summary.
    pub notes: Vec<String>,
}

/// One difference between two contracts.
#[derive(Debug)]
pub struct Change {
    /// The type that declares it.
    pub r#type: String,
    /// The path in that type, such as `chunks[].score`. It is empty for the type itself.
    pub path: String,
    /// A description of the change.
    pub message: String,
    /// Whether it breaks a program if the server is deployed before its clients.
    pub breaking: bool,
    /// A payload that only the old side sends, and one that only the new side sends.
    pub witnesses: Both<Option<Witness>>,
    /// The other types that contain it.
    pub reaches: BTreeSet<String>,
    /// Whether `reaches` has only the nearest types, as in a very large report.
    pub reaches_more: bool,
    /// Its position on each side.
    pub locations: Both<Option<Location>>,
    /// Whether an accept file lists it.
    pub accepted: bool,
    pub(super) digest: Digest,
    /// The accept line that version 0.17.0 wrote for it, where that differs. It still matches.
    pub(super) legacy_line: Option<String>,
    pub(super) rule: &'static Rule,
    pub(super) direction: Direction,
}

/// Proof that one side sends a payload that the other rejects.
#[derive(Debug, Default)]
pub struct Witness {
    /// A whole payload of the change's type, unless it is too large, depends on an unchecked part,
    /// or is accepted by a looser member of a union.
    pub payload: Option<Box<RawValue>>,
    /// The payload as the search holds it, if it is certain to be refused.
    pub(super) proof: Option<PayloadId>,
}

/// A line of a file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Location {
    /// The path of the file, as the caller specified it.
    pub file: String,
    /// The line number, from 1.
    pub line: usize,
}

/// A construct that a reader could not model.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct UncheckedItem {
    /// The name of the enclosing declaration, if any.
    pub r#type: String,
    /// Its position, or that of `changed_dependency`.
    #[serde(flatten)]
    pub location: Location,
    /// A description of the construct.
    pub message: String,
    /// Whether its text, or that of anything that it references, differs between the sides.
    pub changed: bool,
    /// The declaration that changed, if the construct changed only through a reference to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed_dependency: Option<String>,
    /// Whether an accept file lists that change.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub accepted: bool,
    #[serde(skip)]
    pub(super) digest: Digest,
    /// As in [`Change`].
    #[serde(skip)]
    pub(super) legacy_line: Option<String>,
}

/// The result of a check. Its discriminant is the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The check passed.
    Pass = 0,
    /// The check failed.
    Fail = 1,
    /// The check could not be completed.
    Unknown = 2,
}

impl Location {
    pub(crate) fn of(model: &Model, site: Site) -> Self {
        Self { file: model.files[site.file].name.clone(), line: model.line(site) }
    }
}

impl UncheckedItem {
    pub(super) fn blocks(&self) -> bool {
        self.changed && !self.accepted
    }
}

impl Change {
    /// A change of a type as a whole, with no witness.
    pub(super) fn new(
        rule: &'static Rule,
        r#type: String,
        terms: Both<String>,
        locations: Both<Option<Location>>,
    ) -> Self {
        Self {
            r#type,
            path: String::new(),
            message: (rule.wording)(terms),
            breaking: rule.breaks == Breaks::Always,
            witnesses: Both::default(),
            reaches: BTreeSet::new(),
            reaches_more: false,
            locations,
            accepted: false,
            digest: Digest::NOTHING,
            legacy_line: None,
            rule,
            direction: Direction::NONE,
        }
    }

    /// The stable id of its kind, such as `field-added`.
    pub fn id(&self) -> &'static str {
        self.rule.id
    }

    pub(super) fn blocks(&self, exact: bool) -> bool {
        (self.breaking || exact) && !self.accepted
    }

    /// What two views of one contract agree on if they found the same change.
    fn identity(&self) -> [String; 4] {
        // These messages describe shapes, which two languages can describe differently.
        let describes_shapes = [TYPE_CHANGED.id, LENGTH_CHANGED.id, OTHER_KEYS_CHANGED.id];
        let message = if describes_shapes.contains(&self.id()) { "" } else { &self.message };
        [self.id(), &self.r#type, &self.path, message].map(str::to_owned)
    }

    /// Takes in the same change from another view. Its witnesses win: a schema's are the stricter.
    fn merge(&mut self, mut other: Self) {
        self.breaking |= other.breaking;
        self.direction = self.direction.or(other.direction);
        self.digest = Digest::of_set([self.digest, other.digest]);
        for side in Side::BOTH {
            let is_better =
                |witness: &mut Witness| witness.payload.is_some() || self.witnesses[side].is_none();
            if let Some(witness) = other.witnesses[side].take_if(is_better) {
                self.witnesses[side] = Some(witness);
            }
        }
    }
}

impl Report {
    /// Fails if something breaks, or with `exact` if anything differs. Accepted changes do not
    /// count.
    pub fn verdict(&self, exact: bool) -> Verdict {
        if self.changes.iter().any(|change| change.blocks(exact)) {
            Verdict::Fail
        } else if self.unchecked.iter().any(UncheckedItem::blocks) {
            Verdict::Unknown
        } else {
            Verdict::Pass
        }
    }

    /// Adds what another view of the same two contracts found, less what this one already has.
    pub(super) fn merge(&mut self, other: Self) {
        let known = FxHashMap::from_iter(self.changes.iter().map(Change::identity).zip(0..));
        for change in other.changes {
            match known.get(&change.identity()) {
                Some(&position) => Change::merge(&mut self.changes[position], change),
                None => self.changes.push(change),
            }
        }
        self.unchecked.extend(other.unchecked);
        self.sort();
    }

    pub(super) fn sort(&mut self) {
        self.changes.sort_by(|a, b| {
            (!a.breaking, &a.r#type, &a.path).cmp(&(!b.breaking, &b.r#type, &b.path))
        });
        self.unchecked.sort_by_key(|item| !item.changed);
    }

    /// One line: the counts, the semver release that they require, and which side to deploy first.
    pub fn summary(&self) -> String {
        let breaking = self.changes.iter().filter(|change| change.breaking).count();
        let mut counts = match self.changes.len() {
            0 if self.unchecked.is_empty() => "No changes".to_owned(),
            0 => "No changes found".to_owned(),
            all => format!("{}, {breaking} breaking", counted(all, "change")),
        };
        if !self.unchecked.is_empty() {
            counts += &format!(", {} unchecked", counted(self.unchecked.len(), "construct"));
        }
        let accepted = self.changes.iter().filter(|change| change.accepted).count()
            + self.unchecked.iter().filter(|item| item.accepted).count();
        if accepted > 0 {
            counts += &format!(", {accepted} accepted");
        }
        if breaking == 0 && self.unchecked.iter().any(|item| item.changed) {
            return format!(
                "{counts}: the release type is unknown, because an unchecked construct changed."
            );
        }
        format!("{counts}: {}.", policy::release(&self.changes))
    }
}
