//! The `diff` command: which contract is which side, the accept file, and the report's format.

use std::io;
use std::path::Path;

use egoz_contracts::registry::upstream_version;
use egoz_contracts_diff::text::{plain, read_text};
use egoz_contracts_diff::{Base, Both, Report, Side, Source, Verdict, compare, since};
use semver::Version;
use serde_json::Value;

use crate::args::{Diff, Format};
use crate::error::{Error, Result};
use crate::{codegen, print, warn};

const HOW_TO_ACCEPT: &str = "If a change is intended, run this again with `--format accept`, \
    add its line to a file, and pass that file with `--accept FILE`.";

pub fn run(arguments: &Diff) -> Result<Verdict> {
    let mut report = match (&arguments.base, &arguments.old, &arguments.new) {
        (Some(revision), ..) => with_revision(revision, arguments)?,
        (None, Some(old), Some(new)) => {
            compare(&Source::open(old)?, &Source::open(new)?, arguments.options())?
        }
        (None, Some(only), None) => with_own_contract(only, arguments)?,
        (None, None, _) => {
            return Err(Error("specify a contract, or a revision with --base".into()));
        }
    };
    let mut accept_text = String::new();
    if let Some(file) = &arguments.accept {
        accept_text = read_text(file)?;
        report.accept_file(file, &accept_text)?;
    }
    let verdict = report.verdict(arguments.exact);
    if verdict != Verdict::Pass && matches!(arguments.format, Format::Text | Format::Github) {
        report.notes.push(HOW_TO_ACCEPT.into());
    }
    let coloured = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    print(&match arguments.format {
        Format::Text => report.to_text(coloured),
        Format::Github => report.to_github(arguments.exact),
        Format::Json => report.to_json().map_err(|cause| Error(cause.to_string()))?,
        Format::Accept => {
            report.notes.iter().for_each(|note| warn(&plain(note)));
            let lines = report.to_accept(arguments.exact);
            // These lines may be appended to the accept file, so they must start on a new line.
            let is_unterminated = accept_text.ends_with(|last| !matches!(last, '\n' | '\r'));
            if is_unterminated && !lines.is_empty() { format!("\n{lines}") } else { lines }
        }
    })?;
    Ok(verdict)
}

fn with_revision(revision: &str, arguments: &Diff) -> Result<Report> {
    let base = if arguments.no_merge_base {
        Base::exactly(revision)?
    } else {
        Base::merge_base_with(revision)?
    };
    let report = since(&base, &arguments.folders(), arguments.options())?;
    if codegen::has_other_bundle(Path::new(".")) {
        warn(
            "note: schemas/ is not what this program generates; \
              if the types have changed, run `generate` first",
        );
    }
    Ok(report)
}

/// A package is the new side, unless its version is below the one that this program knows.
/// Anything else is the old side.
fn with_own_contract(path: &Path, arguments: &Diff) -> Result<Report> {
    let given = Source::open(path)?;
    let mut name = path.display().to_string();
    let mut side = Side::Old;
    let manifest = path.join("package.json");
    if manifest.is_file() {
        let manifest: Value = serde_json::from_str(&read_text(&manifest)?)
            .map_err(|cause| Error::at(&manifest, cause))?;
        let version = manifest["version"].as_str().and_then(|text| Version::parse(text).ok());
        let both = version.as_ref().zip(Version::parse(upstream_version()).ok());
        let is_older = both.is_some_and(|(theirs, ours)| theirs.cmp_precedence(&ours).is_lt());
        side = if is_older { Side::Old } else { Side::New };
        name.extend(version.map(|version| format!(" ({version})")));
    }
    let own = codegen::own_contract();
    let mut sources = Both { old: &own, new: &own };
    sources[side] = &given;
    let own_name = format!("this program's contract ({})", upstream_version());
    let mut names = Both { old: own_name.clone(), new: own_name };
    names[side] = name;
    let report = compare(sources.old, sources.new, arguments.options())?;
    Ok(Report { sides: Some(names), ..report })
}
