//! The `egoz-contracts` program. It parses the arguments, calls the module that does the job, prints
//! what comes back, and turns the verdict into the exit code.

mod args;
mod codegen;
mod compare;
mod error;
mod validate;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use egoz_contracts_diff::Verdict;
use egoz_contracts_diff::text::plain;

use crate::codegen::{Drift, DriftKind};
use crate::error::{Error, Result};
use crate::validate::{Limit, Log, Validator};
use args::Command;

fn main() -> ExitCode {
    let verdict = match Command::parse() {
        Command::Generate(folder) => generate(folder.root()),
        Command::Check(folder) => check(&folder),
        Command::Diff(arguments) => compare::run(&arguments),
        Command::Validate(arguments) => validate(&arguments),
        Command::Example { r#type, full } => example(&r#type, full),
    };
    ExitCode::from(verdict.unwrap_or_else(|error| complain(&error)) as u8)
}

fn complain(error: &Error) -> Verdict {
    warn(&format!("error: {error}"));
    Verdict::Unknown
}

fn warn(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

fn unwritable(cause: &io::Error) -> Error {
    Error(format!("cannot write to standard output: {cause}"))
}

/// Prints to standard output. A reader that has left, as `head` does, changes no verdict.
fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(&cause)),
        _ => Ok(()),
    }
}

fn generate(root: &Path) -> Result<Verdict> {
    let files = codegen::files()?;
    let drift = codegen::write(root, &files)?;
    for item in &drift {
        let name = plain(&item.name);
        print(&match item.kind {
            DriftKind::Missing => format!("created: {name}\n"),
            DriftKind::Changed { .. } => format!("changed: {name}\n"),
            DriftKind::Stale => format!("removed: {name}\n"),
            _ => format!("{item}\n"),
        })?;
    }
    let removed = drift.iter().filter(|item| item.kind == DriftKind::Stale).count();
    let written = drift.iter().filter(|item| item.is_mendable()).count() - removed;
    print(&format!(
        "bindings/ and schemas/ are up to date: {} files, {written} written, {removed} removed.\n",
        files.len()
    ))?;
    Ok(Verdict::Pass)
}

fn check(folder: &args::Folder) -> Result<Verdict> {
    let drift = codegen::check(folder.root(), &codegen::files()?)?;
    if drift.is_empty() {
        print("bindings/ and schemas/ are up to date.\n")?;
        return Ok(Verdict::Pass);
    }
    drift.iter().try_for_each(|item| print(&format!("{item}\n")))?;
    if drift.iter().any(Drift::is_mendable) {
        let out = folder.for_shell();
        print(&format!(
            "\nTo fix this, run `egoz-contracts generate{out}`,\n\
             or in the crate's own checkout, `cargo run --features cli -- generate{out}`.\n"
        ))?;
    }
    Ok(Verdict::Fail)
}

fn validate(arguments: &args::Validate) -> Result<Verdict> {
    let limit = Limit { mebibytes: arguments.max_size };
    let validator = Validator::new(
        args::payload_type(&arguments.r#type)?,
        arguments.framing(),
        limit,
        arguments.strict,
    )?;
    let mut verdict = Verdict::Pass;
    for path in &arguments.file {
        verdict = verdict.max(validate_file(&validator, path)?);
    }
    Ok(verdict)
}

/// An input that cannot be read has a verdict of its own. Only a failure to print is an error.
fn validate_file(validator: &Validator, path: &Path) -> Result<Verdict> {
    let is_piped = path == Path::new("-");
    let name = if is_piped { "<stdin>".into() } else { plain(&path.to_string_lossy()) };
    let mut out = io::BufWriter::new(io::stdout().lock());
    let mut write_failed = false;
    let mut print_finding =
        |finding| writeln!(out, "{name}:{finding}").inspect_err(|_| write_failed = true);
    let mut log = Log::new(&mut print_finding);
    let read = if is_piped {
        validator.run(&mut io::stdin().lock(), &mut log)
    } else {
        File::open(path).and_then(|mut file| validator.run(&mut file, &mut log))
    };

    let verdict = if log.has_faults() { Verdict::Fail } else { Verdict::Pass };
    let summary = log.summary();
    let written = match read {
        Err(cause) if !write_failed => {
            let _ = out.flush();
            return Ok(complain(&Error(format!("{name}: {cause}"))));
        }
        read => read.and_then(|()| writeln!(out, "{name}: {summary}")).and_then(|()| out.flush()),
    };
    match written {
        Ok(()) => Ok(verdict),
        // The reader has left, so the rest may be unread. That cannot undo a fault.
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe && verdict == Verdict::Fail => {
            Ok(verdict)
        }
        Err(cause) => Err(unwritable(&cause)),
    }
}

fn example(name: &str, full: bool) -> Result<Verdict> {
    let payload_type = args::payload_type(name)?;
    let mut payload = codegen::example(&mut codegen::own_examples()?, payload_type.entry, full)?;
    if payload_type.enveloped {
        payload = codegen::in_envelope(payload);
    }
    print(&format!("{payload:#}\n"))?;
    Ok(Verdict::Pass)
}
