//! Exit code 0 is a promise. These tests write a random contract of many types and files, edit it,
//! and ask the checker: an edit that matters must show, and one without effect must not.
//!
//! `mutation_contract` makes the contracts, and the two files beside it write them in each
//! language. `MUTATION_SEEDS=100 cargo test mutation -- --include-ignored` runs longer.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use fastrand::Rng;
use serde_json::Value;

use crate::mutation_contract::{Body, Contract, Edit, Type};
use crate::support::{compare_paths, folder, parse};

/// How many wrong verdicts are listed for one contract. The files of each are kept.
const FAILURES_SHOWN: usize = 20;

/// Each file's text by its path.
pub type Files = BTreeMap<String, String>;

/// A way to write contracts down, with its own constructs that are hard to model.
pub trait Language {
    /// The edits to modelled parts that it can express.
    fn edits(&self) -> Vec<Edit>;

    /// What each hard construct is, and whether a field holds it.
    fn hard_constructs(&self) -> Vec<HardConstruct>;

    fn write(&self, contract: &Contract, style: &Style) -> Files;
}

pub struct HardConstruct {
    pub what: &'static str,
    pub is_in_field: bool,
}

/// How a contract is written. Only `edited_construct` changes what it means.
#[derive(Debug, Clone, Default)]
pub struct Style {
    pub edited_construct: Option<usize>,
    /// Comments, descriptions and examples, in the hard constructs too.
    pub has_notes: bool,
    /// Other spaces and line breaks.
    pub is_reformatted: bool,
    /// Another way to say the same, such as an alias for an interface.
    pub is_respelled: bool,
    /// More of what no type names, such as functions, or another version number.
    pub has_other_bystanders: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Expected {
    NoChange,
    Safe,
    Breaking,
    /// A break if the reader models the construct, and else a changed unchecked part.
    NotZero,
}

/// One contract, and what went wrong with its edits so far.
struct Trial<'l> {
    language: &'l dyn Language,
    contract: Contract,
    random: Rng,
    failures: Vec<String>,
}

pub fn seeds() -> Range<u64> {
    0..std::env::var("MUTATION_SEEDS").map_or(1, |count| count.parse().unwrap())
}

/// Tries every edit on the contract of this seed.
pub fn assert_verdicts(language: &dyn Language, seed: u64) {
    let mut random = Rng::with_seed(seed);
    let constructs = language.hard_constructs();
    let in_fields = Vec::from_iter((0..constructs.len()).filter(|at| constructs[*at].is_in_field));
    let contract = Contract::random(&mut random, &in_fields);
    let mut trial = Trial { language, contract, random, failures: Vec::new() };
    trial.edit_nothing_that_matters();
    trial.edit_modelled_parts();
    trial.edit_names();
    for (index, construct) in constructs.iter().enumerate() {
        let style = Style { edited_construct: Some(index), ..Style::default() };
        trial.expect(Expected::NotZero, construct.what, &trial.contract.clone(), &style);
    }
    assert!(trial.failures.is_empty(), "seed {seed}:\n{}", trial.failures.join("\n"));
}

impl Trial<'_> {
    fn edit_nothing_that_matters(&mut self) {
        let contract = self.contract.clone();
        for style in [
            Style::default(),
            Style { has_notes: true, ..Style::default() },
            Style { is_reformatted: true, ..Style::default() },
            Style { is_respelled: true, ..Style::default() },
            Style { has_other_bystanders: true, ..Style::default() },
        ] {
            self.expect(Expected::NoChange, &format!("{style:?}"), &contract, &style);
        }
        let mut shuffled = contract;
        shuffled.shuffle(&mut self.random);
        self.expect(Expected::NoChange, "another order", &shuffled, &Style::default());
    }

    /// Makes each edit once for each role that has a place for it, amid edits without effect.
    fn edit_modelled_parts(&mut self) {
        for edit in self.language.edits() {
            let mut roles = BTreeSet::new();
            let mut order = Vec::from_iter(0..self.contract.types.len());
            self.random.shuffle(&mut order);
            for at in order {
                let mut edited = self.contract.clone();
                let target = &mut edited.types[at];
                let role = self.contract.role(&target.name);
                if !edit.apply(target, &mut self.random) || !roles.insert(role) {
                    continue;
                }
                let what = format!("{edit:?} in {}, {role:?}", target.name);
                let expected = if edit.breaks(role) { Expected::Breaking } else { Expected::Safe };
                edited.shuffle(&mut self.random);
                let style = Style { has_notes: self.random.bool(), ..Style::default() };
                self.expect(expected, &what, &edited, &style);
            }
        }
    }

    fn edit_names(&mut self) {
        let mut edited = self.contract.clone();
        let body = Body::Words(vec!["a".into(), "b".into()]);
        edited.types.push(Type { name: "Added".into(), file: 0, body });
        self.expect(Expected::Safe, "a new type", &edited, &Style::default());

        let mut edited = self.contract.clone();
        edited.types[0].name.insert_str(0, "Renamed");
        self.expect(Expected::Breaking, "a renamed type", &edited, &Style::default());
    }

    fn expect(&mut self, expected: Expected, what: &str, edited: &Contract, style: &Style) {
        let old = self.language.write(&self.contract, &Style::default());
        let new = self.language.write(edited, style);
        let root = folder(&[]);
        for (side, files) in [("old", old), ("new", new)] {
            std::fs::create_dir(root.path().join(side)).unwrap();
            for (name, text) in files {
                std::fs::write(root.path().join(side).join(name), text).unwrap();
            }
        }
        let found = match compare_paths(&root.path().join("old"), &root.path().join("new"), None) {
            Ok(report) => {
                Found::in_report(report.verdict(false) as i32, &parse(&report.to_json().unwrap()))
            }
            Err(error) => Found::Refusal(error.to_string()),
        };
        if !found.is(expected) && self.failures.len() < FAILURES_SHOWN {
            let kept = root.keep();
            self.failures
                .push(format!("{what}: expected {expected:?}, found {found:?} in {kept:?}"));
        }
    }
}

/// What the checker said.
#[derive(Debug, PartialEq, Eq)]
enum Found {
    NoChange,
    Safe,
    Breaking,
    UncheckedChange,
    /// The exit code does not fit the report.
    Contradiction(i32),
    Refusal(String),
}

impl Found {
    fn in_report(code: i32, report: &Value) -> Self {
        let changes = report["changes"].as_array().unwrap();
        let breaks = changes.iter().any(|change| change["breaking"] == true);
        let is_unsure =
            report["unchecked"].as_array().unwrap().iter().any(|it| it["changed"] == true);
        match code {
            1 if breaks => Self::Breaking,
            2 if !breaks && is_unsure => Self::UncheckedChange,
            0 if !breaks && !is_unsure && changes.is_empty() => Self::NoChange,
            0 if !breaks && !is_unsure => Self::Safe,
            _ => Self::Contradiction(code),
        }
    }

    fn is(&self, expected: Expected) -> bool {
        match expected {
            Expected::NoChange => *self == Self::NoChange,
            Expected::Safe => *self == Self::Safe,
            Expected::Breaking => *self == Self::Breaking,
            Expected::NotZero => matches!(self, Self::Breaking | Self::UncheckedChange),
        }
    }
}
