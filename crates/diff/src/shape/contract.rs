//! What one side of a comparison publishes.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::model::{ShapeId, Site, UncheckedId};
use super::read::digests::Snippet;
use super::unchecked::Digest;

#[derive(Default)]
pub struct Contract {
    /// Each name, with every distinct type that has it. Different files may reuse a name.
    pub types: BTreeMap<String, Vec<Published>>,
    /// The paths that users can import from.
    pub import_paths: BTreeSet<String>,
    /// Whether those are all, as in a package with `exports`.
    pub is_closed: bool,
    /// The unchecked parts that belong to no type, such as OpenAPI's `paths`, by where they are.
    pub sections: BTreeMap<String, UncheckedId>,
    /// The entries of the sections that describe operations, by section key and entry name.
    pub api_entries: BTreeMap<(String, String), ApiEntry>,
    /// The types that the sections refer to.
    pub named_in_sections: BTreeSet<String>,
    /// The files that were not read, or not fully, by their path in the input.
    pub unread: BTreeMap<String, UncheckedId>,
    /// The text that unchecked constructs consist of and refer to, by its digest.
    pub snippets: FxHashMap<Digest, Snippet<Digest>>,
    pub notes: crate::declarations::Notes,
}

/// A part of an OpenAPI document that is compared separately from the rest of its section.
#[derive(Clone, Copy)]
pub enum ApiEntry {
    Operation(UncheckedId),
    /// A named response, parameter or the like. It applies only where it is referenced.
    Component(UncheckedId),
    /// The top-level `servers` or `security`, which applies to every operation of its document.
    Default(UncheckedId),
}

pub struct Published {
    pub shape: ShapeId,
    pub site: Site,
    /// The file that publishes it, by its path in the input.
    pub file: String,
    /// Each place that offers it. This is how types of one name find their counterparts.
    pub origins: Vec<Origin>,
    /// Its name is no part of the contract: it is marked `@internal`, or only a deep import finds
    /// it.
    pub is_internal: bool,
    /// It restates a type in another form, as the `require` side of a package does.
    pub is_copy: bool,
    /// It is a function or a constant. A new one is no change.
    pub is_value: bool,
    /// The fewest and the most type arguments that it takes, if it is declared in TypeScript.
    pub type_arguments: Option<(usize, usize)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A path that users import from, such as `.` or `./tools`.
    ImportPath(String),
    /// A file or a part of one. A type may move from one to another.
    File(String),
}

impl Published {
    pub fn import_paths(&self) -> impl Iterator<Item = &str> {
        self.origins.iter().filter_map(Origin::import_path)
    }
}

impl Origin {
    pub fn import_path(&self) -> Option<&str> {
        if let Self::ImportPath(path) = self { Some(path) } else { None }
    }
}

impl Contract {
    /// Adds a type, or just its origins if it is already there.
    pub fn publish(&mut self, name: String, published: Published) {
        let same_name = self.types.entry(name).or_default();
        match same_name.iter_mut().find(|other| other.shape == published.shape) {
            Some(same) => same.origins.extend(published.origins),
            None => same_name.push(published),
        }
    }

    /// Every type, with its name.
    pub fn all(&self) -> impl Iterator<Item = (&str, &Published)> + Clone {
        self.types
            .iter()
            .flat_map(|(name, all)| all.iter().map(|published| (name.as_str(), published)))
    }
}
