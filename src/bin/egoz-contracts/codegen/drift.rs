//! Finding how the folders on disk have drifted from the generated files. It changes nothing.

use std::fmt;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use egoz_contracts_diff::text::{plain, read_text, shorten};

use super::Files;
use super::ownership::{Lists, is_marked};
use crate::error::{Error, Result};

/// The folders that are searched for extra files. Other folders below them are left alone.
const SEARCHED: [&str; 4] = ["bindings", "schemas", "schemas/types", "schemas/vectors"];
/// The most lines of one file's diff that are shown.
const DIFF_LINES: usize = 60;

/// A file that is not as `generate` would leave it.
#[derive(Debug)]
pub struct Drift {
    /// Its path from the root, with `/` between folders.
    pub name: String,
    /// What is wrong with it.
    pub kind: DriftKind,
}

/// How a file has drifted.
#[derive(Debug, PartialEq, Eq)]
pub enum DriftKind {
    /// It was generated, and its text differs.
    Changed {
        /// The difference, ready to show.
        diff: String,
    },
    /// It is not there.
    Missing,
    /// It was generated under this name once, and no longer is.
    Stale,
    /// It is a user's own, and has the name of a generated file.
    InTheWay,
    /// It has the mark, but was not generated under this name.
    Copied,
    /// It is a user's own, and passes for part of the contract.
    Foreign,
}

impl Drift {
    /// Whether `generate` would mend it.
    pub fn is_mendable(&self) -> bool {
        matches!(self.kind, DriftKind::Changed { .. } | DriftKind::Missing | DriftKind::Stale)
    }
}

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = plain(&self.name);
        let advice = "so move or delete it manually";
        match &self.kind {
            DriftKind::Changed { diff } => write!(f, "changed: {name}\n{diff}"),
            DriftKind::Missing => write!(f, "missing: {name}"),
            DriftKind::Stale => write!(f, "extra: {name}"),
            DriftKind::InTheWay => write!(f, "conflict: {name} (not generated, {advice})"),
            DriftKind::Copied => {
                write!(f, "conflict: {name} (not generated under this name, {advice})")
            }
            DriftKind::Foreign => write!(f, "extra: {name} (not generated, {advice})"),
        }
    }
}

/// How the files under `root` differ from `files`. What an editor does on saving does not count.
pub fn check(root: &Path, files: &Files) -> Result<Vec<Drift>> {
    let lists = Lists::read(root)?;
    let mut drift = Vec::new();
    for (name, wanted) in files {
        if let Some(kind) = compare(root, name, wanted, &lists) {
            drift.push(Drift { name: name.clone(), kind });
        }
    }
    for name in contract_files(root)?.into_iter().filter(|name| !files.contains_key(name)) {
        let kind = if !is_marked(&root.join(&name)) {
            DriftKind::Foreign
        } else if lists.allow_removing(&name) {
            DriftKind::Stale
        } else {
            DriftKind::Copied
        };
        drift.push(Drift { name, kind });
    }
    Ok(drift)
}

/// Whether `schemas/bundle.json` is there, and describes other types than this program has.
pub fn has_other_bundle(root: &Path) -> bool {
    let bundle = super::schemas::Definitions::new().bundle();
    read_text(&root.join("schemas/bundle.json")).is_ok_and(|text| !is_same(&text, &bundle))
}

/// Whether two texts differ in no more than line breaks, blank lines and spaces at the end of a line.
fn is_same(found: &str, wanted: &str) -> bool {
    let lines =
        |text| str::split(text, ['\n', '\r']).map(str::trim_end).filter(|it| !it.is_empty());
    found == wanted || lines(found).eq(lines(wanted))
}

fn compare(root: &Path, name: &str, wanted: &str, lists: &Lists) -> Option<DriftKind> {
    let path = root.join(name);
    if path.symlink_metadata().is_err() {
        return Some(DriftKind::Missing);
    }
    match read_text(&path).map(|text| text.replace("\r\n", "\n")) {
        Ok(found) if is_same(&found, wanted) => None,
        Ok(found) if is_marked(&path) && lists.allow_overwriting(name) => {
            Some(DriftKind::Changed { diff: diff(&found, wanted) })
        }
        _ => Some(DriftKind::InTheWay),
    }
}

/// The files on disk that a reader would take for part of the contract, in a fixed order.
fn contract_files(root: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for folder in SEARCHED {
        let path = root.join(folder);
        let entries = match fs::read_dir(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => continue,
            entries => entries.map_err(|cause| Error::at(&path, cause))?,
        };
        for entry in entries {
            let name = entry.map_err(|cause| Error::at(&path, cause))?.file_name();
            let name = name.to_string_lossy();
            let is_ignored = name.starts_with('.') || name == "package-lock.json";
            if !is_ignored && (name.ends_with(".d.ts") || name.ends_with(".json")) {
                names.push(format!("{folder}/{name}"));
            }
        }
    }
    names.sort_unstable();
    Ok(names)
}

fn diff(found: &str, wanted: &str) -> String {
    let diff =
        similar::TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(found, wanted);
    let text = diff.unified_diff().context_radius(2).header("on disk", "generated").to_string();
    let mut lines = text.lines();
    let mut shown = Vec::new();
    for line in lines.by_ref().take(DIFF_LINES) {
        shown.push(format!("  | {}", plain(&shorten(line, 200))));
    }
    if let more @ 1.. = lines.count() {
        shown.push(format!("  … {more} more lines"));
    }
    shown.join("\n")
}
