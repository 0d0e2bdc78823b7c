//! `cargo adopt PACKAGE`: adds the contents of a new upstream release to the Rust declarations.
//!
//! `release` stages the package, and `rust` parses the declarations in `src/contract/`. `survey` finds
//! what Rust lacks, `declare` translates it, `settle` makes the decisions that need the whole
//! contract, and `render` inserts the new text, which `checkout` writes.
//!
//! None of those decides whether the result is complete. `verify` does, by building the crate and
//! running the `drift` comparison and the tests, and `report` groups its findings by cause.

mod checkout;
mod declare;
mod docs;
mod drift;
mod names;
mod release;
mod render;
mod report;
mod rust;
mod settle;
mod survey;
mod upstream;
mod verify;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use egoz_contracts_diff::text::plain;

use checkout::Checkout;
use release::Release;
use report::Report;
use rust::Contract;

/// Adopts a release of upstream's npm package.
///
/// Adds its new fields, enum values and types to src/contract/, copies its declarations to
/// tests/published/ and sets the crate's version. Then builds the crate, regenerates the outputs and
/// snapshots, runs the drift comparison and the tests, and lists the remaining work. It never
/// removes a declaration or changes a type.
#[derive(Parser)]
#[command(
    name = "cargo adopt",
    bin_name = "cargo adopt",
    after_help = "\
Example:
  cargo adopt node_modules/@ego-z/contracts

Exit codes: 0 the crate matches the release, 1 work remains, 2 error (no file was changed)."
)]
struct Arguments {
    /// The package directory, which contains package.json
    package: PathBuf,
    /// Write to files that have uncommitted changes
    #[arg(long)]
    allow_dirty: bool,
}

fn main() -> ExitCode {
    adopt_release(&Arguments::parse()).unwrap_or_else(|error| {
        eprintln!("error: {}", plain(&format!("{error:#}")));
        ExitCode::from(2)
    })
}

fn adopt_release(arguments: &Arguments) -> Result<ExitCode> {
    let checkout = Checkout::find()?;
    let release = Release::stage(&arguments.package)?;
    let mut files = checkout.files_in("src")?;
    let mut contract = Contract::parse(&files)?;
    let notes = survey::extend_contract(&mut contract, &release.declarations);
    for (path, text) in render::edits(&contract, &files, &release.declarations) {
        files.insert(path, checkout.format(&text)?);
    }
    // The report needs the line numbers of the edited files.
    let contract = Contract::parse(&files)?;
    files.insert("Cargo.toml".into(), checkout.update_version(&release)?);
    files.extend(release.reference);
    let file_changes = checkout.write(&files, arguments.allow_dirty)?;

    let findings = verify::verify_checkout(&checkout.root);
    let report = Report { contract: &contract, upstream: &release.declarations, notes, findings };
    // The files are already written, so a closed stdout must not change the exit code.
    let _ = std::io::stdout().write_all(report.render(&file_changes).as_bytes());
    Ok(ExitCode::from(u8::from(!report.findings.is_empty())))
}
