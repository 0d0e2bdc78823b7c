//! Bringing the folders on disk in line with the generated files, without losing a user's file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::Files;
use super::drift::{Drift, DriftKind, check};
use super::ownership::{FOLDERS, is_list};
use crate::error::{Error, Result};

/// Where a file is written before it takes its place. There is one such name for each generated
/// folder, so that the next run finds what a killed one left.
const UNFINISHED: &str = ".generated.tmp";

/// Mends what has drifted under `root`, and gives all that had. If a user's file is in the way, it
/// fails before it changes anything.
pub fn write(root: &Path, files: &Files) -> Result<Vec<Drift>> {
    fs::create_dir_all(root).map_err(|cause| Error::at(root, cause))?;
    // Two runs at once take turns, on the systems that can lock a folder.
    let _turn = File::open(root).and_then(|folder| folder.lock().map(|()| folder));

    let mut drift = check(root, files)?;
    let obstacles =
        drift.iter().filter(|item| matches!(item.kind, DriftKind::InTheWay | DriftKind::Copied));
    let obstacles = Vec::from_iter(obstacles.map(Drift::to_string));
    if !obstacles.is_empty() {
        return Err(Error::at(root, format_args!("nothing was changed; {}", obstacles.join("; "))));
    }

    for folder in FOLDERS {
        remove(&root.join(folder).join(UNFINISHED))?;
    }
    // Stale files go first, since a file system may take a name in another letter case for the
    // same. The lists go last, so that after a killed run they still name each stale file.
    drift.sort_by_key(|item| (item.kind != DriftKind::Stale, is_list(&item.name)));
    for Drift { name, kind } in drift.iter().filter(|item| item.is_mendable()) {
        let path = root.join(name);
        if *kind == DriftKind::Stale {
            remove(&path)?;
            continue;
        }
        let folder = name.split('/').next().unwrap_or_default();
        let unfinished = root.join(folder).join(UNFINISHED);
        if let Err(cause) = replace(&path, &files[name], &unfinished) {
            let _ = remove(&unfinished);
            return Err(Error::at(&path, cause));
        }
    }
    Ok(drift)
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::at(path, cause)),
        _ => Ok(()),
    }
}

/// Replaces a file in one step, so that it is never half written.
fn replace(path: &Path, text: &str, unfinished: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::create_new(unfinished)?.write_all(text.as_bytes())?;
    fs::rename(unfinished, path)
}
