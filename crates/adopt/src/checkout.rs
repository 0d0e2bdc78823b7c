//! The files of this repository: reading them, and changing all of them or none.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use egoz_contracts_diff::text::read_text;
use semver::{BuildMetadata, Version};
use toml_edit::{DocumentMut, value};

use crate::release::Release;

/// Texts, by their path from the root.
pub type Files = BTreeMap<PathBuf, String>;

/// The folder that holds upstream's declarations, and nothing else.
pub const REFERENCE: &str = "tests/published";

pub struct Checkout {
    pub root: PathBuf,
}

/// A file's text with the line breaks that this repository uses.
pub fn read(path: &Path) -> Result<String> {
    Ok(read_text(path)?.replace("\r\n", "\n"))
}

/// Returns the stdout of `command`, or its stderr as the error.
pub fn run_command(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8(output.stdout)?)
}

impl Checkout {
    pub fn find() -> Result<Self> {
        let here = std::env::current_dir()?;
        let root = here.ancestors().find(|folder| folder.join("src/contract/mod.rs").is_file());
        Ok(Self { root: root.context("run this in a checkout of egoz-contracts")?.to_owned() })
    }

    /// The Rust and TypeScript files under `folder`.
    pub fn files_in(&self, folder: &str) -> Result<Files> {
        let mut files = Files::new();
        for entry in walkdir::WalkDir::new(self.root.join(folder)).into_iter().flatten() {
            let extension = entry.path().extension().and_then(|it| it.to_str());
            if matches!(extension, Some("rs" | "ts" | "mts" | "cts")) {
                files
                    .insert(entry.path().strip_prefix(&self.root)?.to_owned(), read(entry.path())?);
            }
        }
        Ok(files)
    }

    pub fn format(&self, source: &str) -> Result<String> {
        let mut input = tempfile::tempfile()?;
        input.write_all(source.as_bytes())?;
        input.rewind()?;
        let mut rustfmt = Command::new("rustfmt");
        run_command(rustfmt.args(["--edition", "2024"]).stdin(input).current_dir(&self.root))
    }

    /// Returns `Cargo.toml` with the version for `release`. A new enum value or event breaks a
    /// `match`, so a change of the reference takes the next incompatible version of the crate.
    pub fn update_version(&self, release: &Release) -> Result<String> {
        let mut manifest = read(&self.root.join("Cargo.toml"))?.parse::<DocumentMut>()?;
        let version = manifest.get("package").and_then(|package| package.get("version")?.as_str());
        let version = Version::parse(version.context("Cargo.toml has no version")?)?;
        let followed = version.build.strip_prefix("egoz-");
        let followed = Version::parse(followed.context("the version must end in +egoz-VERSION")?)?;
        let upstream = Version { build: BuildMetadata::EMPTY, ..release.version.clone() };
        if upstream < followed {
            bail!("the package is version {upstream}, but this crate already follows {followed}");
        }
        if upstream > followed || self.files_in(REFERENCE)? != release.reference {
            manifest["package"]["version"] = value(match version.major {
                0 => format!("0.{}.0+egoz-{upstream}", version.minor.saturating_add(1)),
                major => format!("{}.0.0+egoz-{upstream}", major.saturating_add(1)),
            });
        }
        Ok(manifest.to_string())
    }

    /// Writes those of `files` that differ, removes the rest of the reference, and says what it did.
    pub fn write(&self, files: &Files, allow_dirty: bool) -> Result<Vec<String>> {
        let differs =
            |path: &&PathBuf| read(&self.root.join(path)).ok().as_ref() != files.get(*path);
        let reference = self.files_in(REFERENCE)?;
        let stale = reference.keys().filter(|path| !files.contains_key(*path));
        let paths = Vec::from_iter(stale.chain(files.keys().filter(differs)));
        if !allow_dirty && !paths.is_empty() {
            let advice = "commit your changes first, or add --allow-dirty";
            let mut git = Command::new("git");
            git.args(["--literal-pathspecs", "status", "--short", "--ignored", "-uall", "--"])
                .args(&paths);
            let dirty = run_command(git.current_dir(&self.root)).context(advice)?;
            let dirty = Vec::from_iter(dirty.lines().filter_map(|line| line.get(3..)));
            ensure!(dirty.is_empty(), "{advice}: {}", dirty.join(", "));
        }
        let change = |path: &PathBuf| {
            let target = self.root.join(path);
            let Some(text) = files.get(path) else {
                return fs::remove_file(target).map(|()| "removed");
            };
            fs::create_dir_all(target.parent().unwrap_or(&self.root))?;
            fs::write(target, text).map(|()| "wrote")
        };
        let describe_change = |path: &PathBuf| {
            let verb =
                change(path).with_context(|| format!("stopped writing at {}", path.display()))?;
            Ok(format!("{verb} {}", path.display()))
        };
        paths.into_iter().map(describe_change).collect()
    }
}
