//! The command line: what each command takes, its help, and the values that the arguments name.

use std::path::{Path, PathBuf};

use clap::{Args, Parser, ValueEnum};
use egoz_contracts::registry::Entry;
use egoz_contracts_diff::Options;
use egoz_contracts_diff::text::plain;

use crate::codegen::FOLDERS;
use crate::error::Result;
use crate::validate::{Framing, PayloadType};

/// Generates, compares and validates the wire contract of EgoZ.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Example:
  egoz-contracts diff node_modules/@ego-z/contracts

Exit codes: 0 the check passed, 1 it failed, 2 it could not be completed."
)]
pub enum Command {
    /// Write the TypeScript in bindings/ and the JSON Schemas in schemas/
    #[command(after_help = "\
Example:
  egoz-contracts generate --out vendor/egoz

It removes generated files that are no longer needed, and never overwrites a file that it did not generate.")]
    Generate(Folder),
    /// Fail if bindings/ or schemas/ differ from what `generate` writes
    #[command(after_help = "\
Example:
  egoz-contracts check --out vendor/egoz

Exit codes: 0 the files are up to date, 1 they are not, 2 they could not be read.")]
    Check(Folder),
    /// Compare two versions of a contract, and report which changes break a client or the server
    #[command(after_help = "\
Examples:
  egoz-contracts diff --base origin/main
  egoz-contracts diff node_modules/@ego-z/contracts
  egoz-contracts diff old.d.ts new/schemas --format json

To accept an intended breaking change:
  touch accepted-changes.txt
  egoz-contracts diff --base origin/main --accept accepted-changes.txt --format accept >> accepted-changes.txt
  egoz-contracts diff --base origin/main --accept accepted-changes.txt

With one argument, the other side is this program's own contract. A package is then the new side,
unless its version is lower than that contract's. Any other input is the old side.

Exit codes: 0 no breaking change, 1 a breaking change, 2 an input is unreadable, or a construct
changed that cannot be compared by shape (the report calls it \"unchecked\").")]
    Diff(Diff),
    /// Validate JSON payloads against a type
    #[command(after_help = "\
Examples:
  egoz-contracts validate AskRequestBody request.json --strict
  egoz-contracts validate 'EgoxApiResponse<AskResponseData>' response.json
  egoz-contracts validate MessageWire --lines export.jsonl
  curl -sSN URL | egoz-contracts validate AskStreamEvent --sse

Exit codes: 0 all payloads are valid, 1 a payload is invalid, 2 an input could not be read.")]
    Validate(Validate),
    /// Print the smallest valid payload of a type, for use as a test fixture
    #[command(after_help = "\
Examples:
  egoz-contracts example StartDraftRequestBody --full
  egoz-contracts example 'EgoxApiResponse<AskResponseData>'")]
    Example {
        /// The type's published name, or `EgoxApiResponse<NAME>` for a whole response
        r#type: String,
        /// Include every optional field, and give different fields different values
        #[arg(long)]
        full: bool,
    },
}

#[derive(Args)]
pub struct Folder {
    /// The directory that contains bindings/ and schemas/ [default: the current directory]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Folder {
    pub fn root(&self) -> &Path {
        self.out.as_deref().unwrap_or(Path::new("."))
    }

    /// This option as a shell takes it again, after a space.
    pub fn for_shell(&self) -> String {
        let Some(out) = &self.out else { return String::new() };
        format!(" --out='{}'", plain(&out.to_string_lossy()).replace('\'', r"'\''"))
    }
}

#[derive(Args)]
pub struct Diff {
    /// The old side: a TypeScript, JSON Schema or OpenAPI file, a directory of them, or an npm package
    #[arg(required_unless_present = "base", conflicts_with = "base")]
    pub old: Option<PathBuf>,
    /// The new side, in any of the same forms
    pub new: Option<PathBuf>,
    /// Compare bindings/ and schemas/ with their contents at the merge base of HEAD and this revision
    #[arg(long, value_name = "REVISION")]
    pub base: Option<String>,
    /// With --base, compare with the revision itself, not the merge base
    #[arg(long, requires = "base", conflicts_with = "old")]
    pub no_merge_base: bool,
    /// With --base, compare only this directory
    #[arg(long, requires = "base", conflicts_with = "old", value_parser = FOLDERS)]
    folder: Option<String>,
    /// Compare only this type and the types that it contains
    #[arg(long, value_name = "NAME")]
    pub r#type: Option<String>,
    /// Exit with 1 on any difference, breaking or not
    #[arg(long)]
    pub exact: bool,
    /// Accept the changes that this file lists; `--format accept` prints their lines
    #[arg(long, value_name = "FILE")]
    pub accept: Option<PathBuf>,
    /// The format of the report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
}

impl Diff {
    pub fn options(&self) -> Options<'_> {
        Options { only: self.r#type.as_deref(), bundle: Some("bundle.json") }
    }

    pub fn folders(&self) -> Vec<&str> {
        self.folder.as_deref().map_or(FOLDERS.to_vec(), |folder| vec![folder])
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// Human-readable text
    Text,
    /// Annotations for GitHub Actions, followed by the text report
    Github,
    /// One JSON document
    Json,
    /// One line for each change that blocks, to append to the --accept file
    Accept,
}

#[derive(Args)]
pub struct Validate {
    /// The type's published name, or `EgoxApiResponse<NAME>` for a whole response
    pub r#type: String,
    /// The files to validate, with - for standard input
    #[arg(default_value = "-")]
    pub file: Vec<PathBuf>,
    /// Read one payload from each line
    #[arg(long)]
    lines: bool,
    /// Read a stream of Server-Sent Events, as `curl -sSN` prints it; the type must be AskStreamEvent
    #[arg(long, conflicts_with = "lines")]
    sse: bool,
    /// Report an unknown key, an unknown event and an OK envelope without `data` as errors
    #[arg(long)]
    pub strict: bool,
    /// The largest document, line or event to read, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_size: u32,
}

impl Validate {
    pub fn framing(&self) -> Framing {
        if self.sse {
            Framing::Events
        } else if self.lines {
            Framing::Lines
        } else {
            Framing::Document
        }
    }
}

/// The type that `NAME` or `EgoxApiResponse<NAME>` stands for.
pub fn payload_type(text: &str) -> Result<PayloadType> {
    let inside =
        |envelope: &Entry| text.strip_prefix(envelope.name)?.strip_prefix('<')?.strip_suffix('>');
    let data = Entry::envelope().and_then(inside);
    let name = data.unwrap_or(text).trim();
    let entry = Entry::named(name).ok_or_else(|| {
        egoz_contracts_diff::Error::no_such_type(name, Entry::all().iter().map(|entry| entry.name))
    })?;
    Ok(PayloadType { entry, enveloped: data.is_some() })
}
