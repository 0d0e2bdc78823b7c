//! Telling the files that `generate` wrote from a user's own.
//!
//! Each generated file has a mark, but so has a user's copy of one. So each generated folder also
//! has a list of the names that were written into it.

use std::collections::BTreeSet;
use std::path::Path;

use egoz_contracts_diff::text::read_text;
use serde_json::Value;

use super::{Files, MARK};
use crate::error::Result;

/// The two generated folders.
pub const FOLDERS: [&str; 2] = ["bindings", "schemas"];
/// The name of the list in each.
const LIST: &str = ".generated";
/// Where each kind of JSON file has its mark: a schema, OpenAPI, `package.json` and the vectors.
const MARK_POINTERS: [&str; 4] = ["/$comment", "/info/description", "/~1~1", "/0/comment"];

/// Adds the list of each folder's files.
pub fn add_lists(files: &mut Files) {
    for folder in FOLDERS {
        let mut list = format!(
            "# {MARK}\n# `generate` overwrites and removes only the files that are named here.\n"
        );
        for name in files.keys().filter(|name| Path::new(name).starts_with(folder)) {
            list.extend([name, "\n"]);
        }
        files.insert(format!("{folder}/{LIST}"), list);
    }
}

pub fn is_list(name: &str) -> bool {
    Path::new(name).ends_with(LIST)
}

/// Whether this is a plain file with the mark. JSON that only embeds a generated schema has it in
/// the wrong place. JSON that a merge conflict has broken may have it anywhere.
pub fn is_marked(path: &Path) -> bool {
    let Ok(text) = read_text(path) else { return false };
    let has_mark = match serde_json::from_str::<Value>(&text) {
        Ok(json) => MARK_POINTERS
            .iter()
            .filter_map(|pointer| json.pointer(pointer)?.as_str())
            .any(|comment| comment.lines().next() == Some(MARK)),
        Err(_) => text.contains(MARK),
    };
    has_mark && !path.is_symlink()
}

/// The files that a release with no lists wrote: those of each module in its index, and of each type
/// in its bundle.
fn implied_names(root: &Path) -> Vec<String> {
    let text = |name| read_text(&root.join(name)).unwrap_or_default();
    let mut names = Vec::new();
    for line in text("bindings/index.d.ts").lines() {
        if let Some(module) =
            line.split(['"', '\'']).nth(1).and_then(|it| Path::new(it).file_stem())
        {
            names.push(format!("bindings/{}.d.ts", module.display()));
            names.push(format!("schemas/vectors/{}.json", module.display()));
        }
    }
    let bundle: Value = serde_json::from_str(&text("schemas/bundle.json")).unwrap_or_default();
    let types = bundle["$defs"].as_object().into_iter().flat_map(|definitions| definitions.keys());
    names.extend(types.map(|name| format!("schemas/types/{name}.json")));
    names
}

/// What the lists on disk say.
pub struct Lists {
    names: BTreeSet<String>,
    /// The folders that have none, as 0.15.0 left them.
    unlisted_folders: Vec<&'static str>,
}

impl Lists {
    pub fn read(root: &Path) -> Result<Self> {
        let mut lists = Self { names: BTreeSet::new(), unlisted_folders: Vec::new() };
        for folder in FOLDERS {
            let list = root.join(folder).join(LIST);
            if is_marked(&list) {
                lists.names.extend(read_text(&list)?.split_whitespace().map(str::to_owned));
            } else {
                lists.unlisted_folders.push(folder);
                let is_inside = |name: &String| Path::new(name).starts_with(folder);
                lists.names.extend(implied_names(root).into_iter().filter(is_inside));
            }
        }
        Ok(lists)
    }

    /// Whether a marked file that is no longer generated may be removed.
    pub fn allow_removing(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Whether a marked file that has the name of a generated one may be overwritten.
    pub fn allow_overwriting(&self, name: &str) -> bool {
        let has_no_list = self.unlisted_folders.iter().any(|it| Path::new(name).starts_with(it));
        self.names.contains(name) || has_no_list || is_list(name)
    }
}
