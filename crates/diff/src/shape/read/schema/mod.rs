//! The reader of JSON Schema and OpenAPI, in JSON or YAML.
//!
//! `json` parses a document, and `publish` finds its named schemas. `shapes` and `typed` model the
//! keywords that `dialect` lists as modelled. Every other keyword that is not listed as having no
//! effect goes to `unchecked`.

mod dialect;
mod json;
mod publish;
mod references;
mod sections;
mod shapes;
mod tokens;
mod typed;
mod unchecked;

use std::path::{Path, PathBuf};

use oxc_allocator::Allocator;
use oxc_index::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::builder::{Attempt, Builder, OnDemand};
use super::combine::Join;
use super::digests::Digests;
use super::folder::{is_data, is_yaml};
use super::source::{Mode, Output, Source};
pub use crate::ids::DocumentId;
use crate::shape::{Atoms, Contract, Digest, FileId, OwnerId, ShapeId, Site};
use crate::support::{Error, Result, read_text};
use dialect::{Dialect, JsonType};
use json::{Address, Json};
use tokens::{Keys, Tokens};
use unchecked::Named;

pub fn read(source: &Source, mode: Mode<'_>, output: &mut Output<'_>) -> Result<()> {
    let allocator = Allocator::default();
    let bundle = source.schema_named(mode.bundle);
    let mut reader = Schemas {
        builder: Builder::new(output.model, Join::Strict),
        allocator: &allocator,
        contract: output.contract,
        source,
        mode: Mode { bundle: bundle.and(mode.bundle), ..mode },
        documents: IndexVec::default(),
        loaded: FxHashMap::default(),
        targets: FxHashMap::default(),
        digests: Digests::default(),
        ids: FxHashMap::default(),
        referenced: FxHashSet::default(),
    };
    let mut documents = Vec::new();
    if let Some(text) = source.built_in {
        documents.push(reader.add_document(PathBuf::new(), &text())?);
    }
    let in_folder = source.is_folder();
    for path in bundle.into_iter().chain(source.schemas.iter().filter(|it| Some(*it) != bundle)) {
        match reader.load(path) {
            Ok(document) if in_folder && !is_schema(reader.documents[document].root) => {}
            // YAML, and JSON beside a bundle, is often some tool's own, and then stays unread.
            Err(_) if in_folder && (is_yaml(path) || bundle.is_some_and(|it| it != path)) => {}
            document => documents.push(document?),
        }
    }
    reader.publish(&documents)?;
    reader.finish()?;
    reader.note_nested_ids()?;
    let is_used = |json: &Json<'_>| reader.referenced.contains(&json.address());
    let published = FxHashSet::from_iter(documents);
    for (path, document) in &reader.loaded {
        // A fragment that is no schema itself has been read if references led to all of it.
        let root = reader.documents[*document].root;
        let is_all_used =
            !root.members().is_empty() && root.members().iter().all(|it| is_used(&it.json));
        if published.contains(document) || is_examples(root) || is_used(root) || is_all_used {
            output.files_read.insert(path.clone());
        }
    }
    for file in source.list_unread(&output.files_read).into_iter().filter(|file| is_data(file)) {
        reader.add_referenced_schemas(file)?;
    }
    reader.contract.snippets.extend(reader.digests.closed);
    Ok(())
}

/// What a JSON or YAML file holds.
pub enum Content {
    Schema(Digest),
    /// Sample payloads, which have no effect on any other.
    Examples,
    /// It is not recognised as a schema, but has a `$ref`, so it may be a part of one.
    Fragment(Digest),
    Other(Digest),
}

pub fn content(file: &Path) -> Result<Content> {
    let allocator = Allocator::default();
    let root = json::parse(&allocator, file, allocator.alloc_str(&read_text(file)?))?;
    let mut tokens = Tokens::new(Dialect::stated_by(root).unwrap_or(Dialect::Draft2020));
    if is_examples(root) {
        return Ok(Content::Examples);
    }
    if !is_schema(root) {
        let digest = tokens.digest(root, Keys::Data);
        let variant = if tokens.references.is_empty() { Content::Other } else { Content::Fragment };
        return Ok(variant(digest));
    }
    let digest = tokens.digest(root, Keys::Document);
    let targets = Vec::from_iter(tokens.references.iter().map(|it| it.target.text()));
    Ok(Content::Schema(Digest::of((digest, targets))))
}

/// Whether a file in a folder is plainly a schema, and not some other data.
fn is_schema(root: &Json<'_>) -> bool {
    let shows_it = |key: &str, json: &Json<'_>| match key {
        "$defs" | "definitions" | "components" | "properties" | "items" => {
            !json.members().is_empty()
        }
        "allOf" | "anyOf" | "oneOf" | "enum" => json.list().is_some(),
        "type" => {
            json.list().unwrap_or(&[*json]).iter().all(|name| JsonType::named(name).is_some())
        }
        _ => matches!(key, "$ref" | "const"),
    };
    Dialect::stated_by(root).is_some() || root.members().iter().any(|it| shows_it(it.key, &it.json))
}

/// Whether it has the layout of the JSON Schema Test Suite.
fn is_examples(root: &Json<'_>) -> bool {
    let is_group = |group: &Json<'_>| group.get("schema").and(group.get("tests")).is_some();
    root.list().is_some_and(|groups| !groups.is_empty() && groups.iter().all(is_group))
}

struct Schemas<'a, 'm> {
    builder: Builder<'m, Schema<'a>>,
    allocator: &'a Allocator,
    contract: &'m mut Contract,
    source: &'a Source,
    mode: Mode<'a>,
    documents: IndexVec<DocumentId, Document<'a>>,
    loaded: FxHashMap<PathBuf, DocumentId>,
    /// The documents that have an `$id`, by it.
    ids: FxHashMap<&'a str, DocumentId>,
    /// Each value that any reference has led to.
    referenced: FxHashSet<Address>,
    /// Each schema that has a name or has been referred to.
    targets: FxHashMap<Address, Target>,
    digests: Digests<Named<'a>>,
}

struct Document<'a> {
    path: PathBuf,
    file: FileId,
    root: &'a Json<'a>,
}

#[derive(Clone, Copy)]
struct Target {
    shape: ShapeId,
    owner: OwnerId,
    is_named: bool,
}

/// A schema, or another part of a document, and where it stands.
#[derive(Clone, Copy)]
struct Schema<'a> {
    json: &'a Json<'a>,
    document: DocumentId,
    dialect: Dialect,
    /// The nearest schema with an `$id`, where a pointer is looked up first.
    resource: Option<&'a Json<'a>>,
    owner: OwnerId,
    /// As in [`Site`].
    target: u32,
}

impl<'a> Schema<'a> {
    /// A value inside this one.
    fn part(self, json: &'a Json<'a>) -> Self {
        let dialect = json.get("$schema").and_then(|_| Dialect::stated_by(json));
        Self {
            json,
            dialect: dialect.unwrap_or(self.dialect),
            resource: if self.dialect.id_of(json).is_some() { Some(json) } else { self.resource },
            ..self
        }
    }

    /// The value of a keyword, if this dialect has it.
    fn keyword(self, keyword: &str) -> Option<&'a Json<'a>> {
        self.json.get(keyword).filter(|_| self.dialect.class(keyword) != dialect::Class::Extension)
    }
}

impl<'a, 'm> OnDemand<'m> for Schemas<'a, 'm> {
    type Term = Schema<'a>;

    fn builder(&mut self) -> &mut Builder<'m, Schema<'a>> {
        &mut self.builder
    }

    fn read(&mut self, schema: Schema<'a>) -> Attempt<Atoms> {
        self.shape(schema)
    }
}

impl<'a> Schemas<'a, '_> {
    fn load(&mut self, path: &Path) -> Result<DocumentId> {
        match self.loaded.get(path) {
            Some(document) => Ok(*document),
            None => self.add_document(path.to_owned(), &self.source.folder.read_text(path)?),
        }
    }

    fn add_document(&mut self, path: PathBuf, text: &str) -> Result<DocumentId> {
        let shown = self.source.folder.shown(&path);
        let root = json::parse(self.allocator, &shown, self.allocator.alloc_str(text))?;
        self.builder.budget.grant(text.len());
        let file = self.builder.model.add_file(shown.display().to_string(), text);
        let document = self.documents.push(Document { path: path.clone(), file, root });
        self.loaded.insert(path, document);
        let id = Dialect::stated_by(root).unwrap_or(Dialect::Draft2020).id_of(root);
        self.ids.extend(id.map(|id| (id.trim_end_matches('#'), document)));
        Ok(document)
    }

    /// The top of a document. One that states no dialect is in the `usual` one.
    fn top(&self, document: DocumentId, usual: Dialect, owner: OwnerId) -> Schema<'a> {
        let json = self.documents[document].root;
        let dialect = Dialect::stated_by(json).unwrap_or(usual);
        Schema { json, document, dialect, resource: None, owner, target: 0 }
    }

    /// Where a value of `schema` is written.
    fn site(&self, schema: Schema<'a>, json: &Json<'_>) -> Site {
        let file = self.documents[schema.document].file;
        Site { file, offset: json.offset, owner: schema.owner, target: schema.target }
    }

    fn error(&self, schema: Schema<'a>, json: &Json<'_>, cause: impl std::fmt::Display) -> Error {
        self.builder.error(self.site(schema, json), cause)
    }
}
