//! Comparing folders on disk with what they were at a git commit.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::{Location, Options, Report, UncheckedItem, compare};
use crate::shape::Source;
use crate::support::{Error, Result, git, plain};

/// The commit that is the old side of a comparison.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Base {
    revision: String,
    pub(super) commit: String,
    is_merge_base: bool,
}

impl Base {
    /// The merge base of `HEAD` and `revision`, so that later commits of `revision` do not count as
    /// changes of the current branch.
    pub fn merge_base_with(revision: &str) -> Result<Self> {
        let commit = git::merge_base(revision)?;
        Ok(Self { revision: revision.into(), commit, is_merge_base: true })
    }

    /// The commit that `revision` names.
    pub fn exactly(revision: &str) -> Result<Self> {
        Ok(Self { revision: revision.into(), commit: git::commit(revision)?, is_merge_base: false })
    }

    fn short_id(&self) -> &str {
        self.commit.get(..12).unwrap_or(&self.commit)
    }
}

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = if self.is_merge_base { "the merge base of HEAD and " } else { "" };
        write!(f, "{} ({role}{})", self.short_id(), plain(&self.revision))
    }
}

/// Compares the directories `folders`, each a view of one contract, with their contents at `base`.
pub fn since(base: &Base, folders: &[&str], options: Options<'_>) -> Result<Report> {
    let copy = git::checkout(&base.commit, folders)?;
    let was_there = |folder: &&str| copy.path().join(folder).exists();
    if !folders.iter().any(|folder| was_there(folder) || Path::new(folder).exists()) {
        let names = folders.join("/ or ");
        return Err(Error::Git(format!(
            "the current directory has no {names}/, on disk or at {base}"
        )));
    }

    let mut report = Report::default();
    for folder in folders {
        if was_there(folder) {
            let old = Source::open_at_commit(folder.as_ref(), base.short_id(), copy.path())?;
            report.merge(compare(&old, &Source::open(folder.as_ref())?, options)?);
        } else if Path::new(folder).exists() {
            report.unchecked.push(without_history(folder, base));
        }
    }
    report.base = Some(base.clone());
    Ok(report)
}

/// The item for a directory that is new or untracked: anything in it may have changed.
fn without_history(folder: &str, base: &Base) -> UncheckedItem {
    let mut item = UncheckedItem {
        r#type: format!("{folder}/"),
        location: Location { file: folder.to_owned(), line: 1 },
        // The message of version 0.17.0.
        message: format!(
            "it is on disk but not in {}, so it was not compared; commit it there, or name the other folder with --folder",
            base.short_id()
        ),
        changed: true,
        ..UncheckedItem::default()
    };
    item.legacy_line = Some(item.line());
    // Without the commit id, the accept line still matches when the merge base moves.
    item.message = "this directory is not in the base commit, so it was not compared".into();
    item
}
