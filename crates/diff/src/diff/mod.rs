//! Comparing two contracts that have been read into one model. The crate's docs walk through it.

mod accept;
mod attribute;
mod classify;
mod differences;
mod directions;
mod fingerprint;
mod github;
mod matching;
mod names;
mod operations;
mod policy;
mod render;
mod report;
mod revision;
mod side;
mod unchecked;
mod uses;
mod walk;
mod witness;
mod wording;

pub use policy::Direction;
pub use report::{Change, Location, Report, UncheckedItem, Verdict, Witness};
pub use revision::{Base, since};
pub use side::{Both, Side};

use crate::shape::Model;
use crate::shape::{Language, Mode, Source};
use crate::support::Result;
use names::Names;
use walk::Walk;
use witness::Prover;

/// How to compare two contracts.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    /// Compare only the type of this name, and report what it contains as changes of that type.
    pub only: Option<&'a str>,
    /// The name of a file, such as `bundle.json`, that has every type of a directory of schemas.
    /// The other files there repeat those types, and removing one from any file is breaking.
    pub bundle: Option<&'a str>,
}

/// Compares two contracts. Fails if one is unreadable or exceeds a limit.
pub fn compare(old: &Source, new: &Source, options: Options<'_>) -> Result<Report> {
    let sources = Both { old, new };
    let languages = sources.map(Source::language);
    // Against TypeScript, a folder of schemas has lost no files: it is just another view.
    let is_another_view = languages == Both { old: Language::Schema, new: Language::TypeScript };
    let has_fixed_paths =
        old.schema_named(options.bundle).is_some() && new.is_folder() && !is_another_view;
    let ignores_free_keys =
        languages.old != languages.new && languages.all(|it| *it != Language::Both);
    let mode = |against| Mode {
        against,
        bundle: options.bundle,
        has_fixed_paths,
        ignores_free_keys,
        ..Mode::default()
    };
    let mut model = Model::new();
    let old = old.read(&mut model, mode(languages.new))?;
    let contracts = Both { old, new: new.read(&mut model, mode(languages.old))? };
    let names = Names::pair_up(&contracts, options.only)?;
    let directions = directions::of_declarations(&model, &contracts, languages);
    let mut prover = Prover::new(&model);
    let walk = Walk::run(&mut model, &mut prover, &names, languages)?;

    let mut report = classify::report(&mut model, &mut prover, &walk, &names, &directions)?;
    report.changes.extend(names.added_and_removed(&model, &walk));
    report.changes.extend(names.compare_type_parameters(&model));
    report.unchecked = unchecked::list(&model, &walk, &names, &contracts)?;
    if options.only.is_none() && sources.all(|source| source.can_declare_operations()) {
        operations::compare(&model, contracts.as_ref(), &mut report);
    }
    report.sort();
    prover.write_out(&mut report.changes);
    Ok(report)
}
