//! One side of a comparison: which files it is made of, and which reader takes each.
//!
//! A file that no reader takes is not ignored. It becomes an unchecked construct, so a change to it
//! counts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::folder::{Folder, is_data, is_declaration, is_other_schema, is_typescript};
use super::schema::{self, Content};
use super::typescript::{self, EntryFile, Package};
use crate::shape::{Atom, Contract, Kind, Model, Origin, Site, Unchecked};
use crate::support::{Error, Result, canonical};

/// A contract to read.
#[derive(Debug, Clone)]
pub struct Source {
    path: PathBuf,
    pub(super) folder: Folder,
    /// Every file of the input that can matter. It is empty unless the input is a folder.
    pub(super) listing: Vec<PathBuf>,
    pub(super) package: Option<Package>,
    /// The TypeScript files whose exports are published.
    pub(crate) entries: Vec<EntryFile>,
    /// The files that may be schemas.
    pub(super) schemas: Vec<PathBuf>,
    /// A schema that is in no file.
    pub(super) built_in: Option<fn() -> String>,
    /// The commit that its files were copied from.
    commit: Option<String>,
}

/// What a side is written in.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Language {
    TypeScript,
    Schema,
    #[default]
    Both,
}

/// How to read a side. The default keeps all that its files say.
#[derive(Clone, Copy, Default)]
pub struct Mode<'a> {
    /// What it will be compared with. A reader sets aside what that language cannot say.
    pub against: Language,
    /// The name of the file in a folder that has every type, which the other files restate.
    pub bundle: Option<&'a str>,
    /// Users load each schema file by its path, so each must keep its types.
    pub has_fixed_paths: bool,
    /// Note doc comments and names too, which no comparison needs.
    pub takes_notes: bool,
    /// Allowing any other key beside declared fields says nothing. Schemas say it where TypeScript
    /// leaves it unsaid.
    pub ignores_free_keys: bool,
}

/// What the readers fill in.
pub(super) struct Output<'m> {
    pub model: &'m mut Model,
    pub contract: &'m mut Contract,
    /// The files that were read, each by its [`canonical`].
    pub files_read: FxHashSet<PathBuf>,
}

impl Source {
    fn empty(path: &Path, folder: Folder) -> Self {
        Self {
            path: path.to_owned(),
            folder,
            listing: Vec::new(),
            package: None,
            entries: Vec::new(),
            schemas: Vec::new(),
            built_in: None,
            commit: None,
        }
    }

    /// Opens a TypeScript file, a schema in JSON or YAML, an npm package, or a directory of such files.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_from(Path::new("."), path)
    }

    /// What `path` was at `commit`, whose files have been copied to the folder `copy`.
    pub(crate) fn open_at_commit(path: &Path, commit: &str, copy: &Path) -> Result<Self> {
        let source = Self::open_from(copy, path).map_err(|cause| cause.at_commit(commit))?;
        Ok(Self { commit: Some(commit.to_owned()), ..source })
    }

    fn open_from(start: &Path, path: &Path) -> Result<Self> {
        if start.join(path).metadata().map_err(|cause| Error::at(path, cause))?.is_dir() {
            return Self::open_folder(start, path);
        }
        let mut source = Self::empty(path, Folder::new(start, path.parent().unwrap_or(path)));
        let file = source.folder.real.join(path.file_name().unwrap_or_default());
        if is_data(path) {
            source.schemas.push(file);
        } else {
            source.entries.push(EntryFile::new(file, Origin::ImportPath(".".into())));
        }
        Ok(source)
    }

    /// A JSON Schema that `text` generates when the source is read.
    pub fn from_schema(text: fn() -> String) -> Self {
        let nowhere = Path::new("");
        Self { built_in: Some(text), ..Self::empty(nowhere, Folder::new(Path::new("."), nowhere)) }
    }

    fn open_folder(start: &Path, path: &Path) -> Result<Self> {
        let mut source = Self::empty(path, Folder::new(start, path));
        source.listing = source.folder.list()?;
        source.package = Package::open(&source.folder)?;
        if let Some(package) = &source.package {
            source.entries = package.entries(&source.folder, &source.listing)?;
        }
        if source.entries.is_empty() {
            source.take_every_file();
        }
        if source.entries.is_empty() && source.schemas.is_empty() {
            return Err(Error::at(
                path,
                "this directory contains no .d.ts file and no JSON Schema",
            ));
        }
        Ok(source)
    }

    /// In a folder with no entry point, every file is published. An index comes first.
    fn take_every_file(&mut self) {
        let is_main =
            |file: &Path| matches!(&*self.folder.relative(file), "index.d.ts" | "index.ts");
        let mut files = Vec::from_iter(self.listing.iter().filter(|it| !self.folder.is_hidden(it)));
        files.sort_by_key(|file| !is_main(file));
        for file in files {
            if is_typescript(file) && !self.package.as_ref().is_some_and(Package::is_closed) {
                let mut entry =
                    EntryFile::new(file.clone(), Origin::File(self.folder.relative(file)));
                entry.origins.extend(is_main(file).then(|| Origin::ImportPath(".".into())));
                self.entries.push(entry);
            } else if is_data(file) && !file.ends_with("package.json") {
                self.schemas.push(file.clone());
            }
        }
        // Beside TypeScript, data files are common, and only a real schema makes this a mixed
        // input.
        if !self.entries.is_empty() {
            self.schemas.retain(|file| matches!(schema::content(file), Ok(Content::Schema(_))));
        }
    }

    /// Reads the contract, and adds its shapes to `model`.
    pub(crate) fn read(&self, model: &mut Model, mode: Mode<'_>) -> Result<Contract> {
        let first_atom = model.atoms.len();
        let contract = self.read_files(model, mode);
        for atom in model.atoms.indices().skip(first_atom) {
            let rest = model.atoms[atom].kind.object().and_then(|object| object.rest);
            let is_free = rest.is_some_and(|rest| model.atoms_of(rest).any(Atom::is_unknown));
            match &mut model.atoms[atom].kind {
                Kind::Text(text) => text.soft = mode.against == Language::TypeScript,
                Kind::Number(range) => range.soft = mode.against == Language::TypeScript,
                Kind::Object(object)
                    if is_free && mode.ignores_free_keys && !object.fields.is_empty() =>
                {
                    object.rest = None
                }
                _ => {}
            }
        }
        let Some(commit) = &self.commit else { return contract };
        contract.map_err(|cause| cause.at_commit(commit))
    }

    fn read_files(&self, model: &mut Model, mode: Mode<'_>) -> Result<Contract> {
        let mut contract = Contract { is_closed: mode.has_fixed_paths, ..Contract::default() };
        let mut output =
            Output { model, contract: &mut contract, files_read: FxHashSet::default() };
        if !self.entries.is_empty() {
            typescript::read(self, &mut output, mode)?;
        }
        if self.language() != Language::TypeScript {
            schema::read(self, mode, &mut output)?;
        }
        for file in self.list_unread(&output.files_read) {
            self.note_unread(file, &mut output)?;
        }
        if contract.types.is_empty() && contract.sections.is_empty() {
            return Err(Error::at(&self.path, "no types are declared here"));
        }
        Ok(contract)
    }

    pub(crate) fn language(&self) -> Language {
        match (self.entries.is_empty(), self.schemas.is_empty()) {
            (true, _) => Language::Schema,
            (false, true) => Language::TypeScript,
            (false, false) => Language::Both,
        }
    }

    /// TypeScript and a built-in schema declare only types.
    pub(crate) fn can_declare_operations(&self) -> bool {
        !self.schemas.is_empty()
    }

    /// The TypeScript file behind each import path.
    pub(crate) fn entry_points(&self) -> BTreeMap<String, PathBuf> {
        let of = |it: &EntryFile| {
            let path = it.origins.iter().find_map(Origin::import_path)?;
            Some((path.to_owned(), canonical(&it.path)))
        };
        self.entries.iter().filter_map(of).collect()
    }

    /// A key for the file at `path` that is equal on both sides, wherever their inputs
    /// are. An input that is one file has `None`, since the other side's may have another name.
    pub(super) fn identify_file<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        let is_input = !self.is_folder() && path == self.folder.real.join(self.path.file_name()?);
        let mut ancestors = self.folder.real.ancestors();
        ancestors.find_map(|ancestor| path.strip_prefix(ancestor).ok()).filter(|_| !is_input)
    }

    pub(crate) fn is_folder(&self) -> bool {
        !self.listing.is_empty()
    }

    /// The file of this name, if this is a folder of schemas that has one at its top.
    pub(crate) fn schema_named(&self, name: Option<&str>) -> Option<&PathBuf> {
        let path = self.folder.real.join(name?);
        self.schemas.iter().find(|it| **it == path && self.is_folder())
    }

    pub(super) fn list_unread(&self, read: &FxHashSet<PathBuf>) -> Vec<&PathBuf> {
        let is_read = |file: &PathBuf| read.contains(file) || read.contains(&canonical(file));
        self.listing.iter().filter(|file| !is_read(file)).collect()
    }

    fn note_unread(&self, file: &Path, output: &mut Output<'_>) -> Result<()> {
        // In a package, a file counts only if it is a declaration or a schema. Elsewhere, a hidden
        // file belongs to some tool.
        let is_in_package = self.package.is_some();
        let tokens = match is_data(file).then(|| schema::content(file)) {
            Some(Ok(Content::Examples)) => return Ok(()),
            Some(Ok(Content::Schema(tokens) | Content::Fragment(tokens))) => Some(tokens),
            _ if is_in_package && !is_declaration(file) && !is_other_schema(file) => return Ok(()),
            _ if is_typescript(file) => typescript::tokens_of(file),
            _ if self.folder.is_hidden(file) => return Ok(()),
            Some(Ok(Content::Other(tokens))) => Some(tokens),
            _ => None,
        };
        let name = self.folder.relative(file);
        let shown = self.folder.shown(file).display().to_string();
        let site = Site::in_file(output.model.add_file(shown, ""), 0);
        let digest = tokens.map_or_else(|| self.folder.digest_of_bytes(file), Ok)?;
        let construct = Unchecked::new(site, "a file that was not read", &name, digest);
        output.contract.unread.insert(name, output.model.unchecked.push(construct));
        Ok(())
    }
}
