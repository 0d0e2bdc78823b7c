//! Parsing the published files, and then every file that they lead to.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};

use oxc_allocator::Allocator;
use oxc_ast::ast::{Statement, TSExternalModuleDeclaration, TSModuleReference};
use rustc_hash::FxHashMap;

use super::lookup::missing;
use super::resolve::{Loader, Resolver, is_local};
use super::symbols::{Found, GLOBALS, ScopeId, Symbols, TableId, Unit, UnitId};
use super::syntax::parse;
use crate::shape::read::folder::{is_declaration, is_typescript, is_within};
use crate::shape::read::source::Source;
use crate::shape::{Digest, Model, Site};
use crate::support::{Result, canonical};

/// A `declare module` block, with the scope that it stands in.
pub struct ModuleBlock<'a> {
    pub block: &'a TSExternalModuleDeclaration<'a>,
    pub parent: ScopeId,
}

pub struct Import<'a> {
    pub unit: UnitId,
    pub specifier: &'a str,
    /// Where to report its file as missing. With `None`, that waits until a type needs it.
    pub offset: Option<u32>,
}

pub struct Loading<'a, 's> {
    allocator: &'a Allocator,
    source: &'s Source,
    resolver: Resolver,
    pub model: &'s mut Model,
    pub symbols: Symbols<'a>,
    /// The table of every file, by its real path.
    pub tables: BTreeMap<PathBuf, TableId>,
    /// What indexing has left to be done.
    pub imports: VecDeque<Import<'a>>,
    pub augmentations: VecDeque<ModuleBlock<'a>>,
}

impl<'a, 's> Loading<'a, 's> {
    pub fn new(allocator: &'a Allocator, source: &'s Source, model: &'s mut Model) -> Self {
        Self {
            allocator,
            source,
            resolver: Resolver::new(),
            model,
            symbols: Symbols::new(),
            tables: BTreeMap::new(),
            imports: VecDeque::new(),
            augmentations: VecDeque::new(),
        }
    }

    /// Loads every file, and gives the table of each of the source's entries.
    pub fn run(&mut self) -> Result<Vec<TableId>> {
        let paths = self.source.entries.iter().map(|entry| &entry.path);
        let tables = paths.map(|it| self.file(it, canonical(it), false)).collect::<Result<_>>()?;
        self.follow_imports()?;
        while let Some(augmentation) = self.augmentations.pop_front() {
            self.augmentation(augmentation)?;
            self.follow_imports()?;
        }
        // An augmentation can add names to what was worked out before it.
        self.symbols.exports.clear();
        Ok(tables)
    }

    /// Parses and indexes a file, once. `real` is its path with every link followed.
    fn file(&mut self, path: &Path, real: PathBuf, is_dependency: bool) -> Result<TableId> {
        if let Some(table) = self.tables.get(&real) {
            return Ok(*table);
        }
        let shown = self.source.folder.shown(path);
        let text = self.allocator.alloc_str(&self.source.folder.read_text(path)?);
        let file = self.model.add_file(shown.display().to_string(), text);
        let (program, tokens) = parse(self.allocator, path, text).map_err(|error| {
            self.model.error_at(Site::in_file(file, error.offset as u32), error.cause)
        })?;
        let is_module = program.body.iter().any(makes_a_module);
        let unit = self.symbols.units.push(Unit {
            file,
            path: real.clone(),
            text,
            tokens,
            comments: &program.comments,
            is_module,
            is_dependency,
            modules: FxHashMap::default(),
        });
        let module = Digest::of(self.source.identify_file(path));
        let table = if is_module { self.symbols.add_table(unit, None, module) } else { GLOBALS };
        self.tables.insert(real, table);
        let scope = self.symbols.add_scope(unit, None, table);
        self.block(&program.body, scope, is_declaration(path))?;

        let inline = tokens.inline_imports();
        self.imports.extend(inline.map(|specifier| Import { unit, specifier, offset: None }));
        for comment in &program.comments {
            if let Some(specifier) = referenced(comment.span.source_text(text)) {
                let specifier = self.allocator.alloc_str(&specifier);
                let offset = Some(comment.span.start);
                self.imports.push_back(Import { unit, specifier, offset });
            }
        }
        Ok(table)
    }

    fn follow_imports(&mut self) -> Result<()> {
        while let Some(Import { unit, specifier, offset }) = self.imports.pop_front() {
            if self.symbols.units[unit].modules.contains_key(specifier) {
                continue;
            }
            match (self.target(unit, specifier)?, offset) {
                (Some(module), _) => {
                    self.symbols.units[unit].modules.insert(specifier, module);
                }
                (None, Some(offset)) => {
                    let site = Site::in_file(self.symbols.units[unit].file, offset);
                    return Err(missing(self.model, site, specifier));
                }
                (None, None) => {}
            }
        }
        Ok(())
    }

    /// What a specifier leads to, or `None` for a file of this package that is missing.
    fn target(&mut self, unit: UnitId, specifier: &str) -> Result<Option<Found<'a>>> {
        let importer = &self.symbols.units[unit];
        let path = self.resolve(&importer.path, specifier);
        let is_own = |path: &Path| is_local(specifier) || is_within(&self.source.folder.real, path);
        let is_dependency =
            importer.is_dependency || !path.as_deref().map_or(is_local(specifier), is_own);
        Ok(match path {
            Some(path) if is_typescript(&path) => {
                Some(Found::Table(self.file(&path, path.clone(), is_dependency)?))
            }
            _ if is_dependency => {
                let versions = self.source.package.as_ref().map(|it| it.versions_of(specifier));
                Some(Found::Foreign(Digest::of((specifier, versions.unwrap_or_default()))))
            }
            Some(path) => Some(Found::Foreign(self.source.folder.digest_of_bytes(&path)?)),
            None => None,
        })
    }

    fn resolve(&self, from: &Path, specifier: &str) -> Option<PathBuf> {
        let is_commonjs = from.extension().is_some_and(|extension| extension == "cts");
        let loaders = if is_commonjs {
            [Loader::Require, Loader::Import]
        } else {
            [Loader::Import, Loader::Require]
        };
        let package = self.source.package.as_ref();
        let module = loaders.into_iter().find_map(|loader| {
            let own =
                package.and_then(|package| package.own_file(&self.resolver, specifier, loader));
            own.or_else(|| self.resolver.resolve(from, specifier, loader))
        });
        // A style sheet or a picture is no module, but it is not missing either.
        let asset = || {
            Some(from.parent()?.join(specifier)).filter(|it| is_local(specifier) && it.is_file())
        };
        module.or_else(asset)
    }
}

fn makes_a_module(statement: &Statement<'_>) -> bool {
    match statement {
        Statement::TSImportEqualsDeclaration(import) => {
            matches!(import.module_reference, TSModuleReference::ExternalModuleReference(_))
        }
        _ => statement.is_module_declaration(),
    }
}

/// What a `/// <reference … />` comment loads, as a specifier. Node's own types are part of the
/// platform, like `Date`, and stay unread.
fn referenced(comment: &str) -> Option<String> {
    let attributes = comment.strip_prefix("///")?.trim_start().strip_prefix("<reference")?;
    let pieces = Vec::from_iter(attributes.split(['"', '\'']));
    pieces.as_chunks().0.iter().find_map(|[name, value]| {
        match name.trim_matches([' ', '\t', '=']) {
            "path" if !is_local(value) => Some(format!("./{value}")),
            "path" | "types" if *value != "node" => Some((*value).to_owned()),
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn references_in_any_spelling() {
        for (comment, specifier) in [
            ("///<reference path='a.d.ts'/>", Some("./a.d.ts")),
            ("/// <reference preserve=\"true\"  path = \"../a.d.ts\" />", Some("../a.d.ts")),
            ("/// <reference types=\"dep\" />", Some("dep")),
            ("/// <reference types=\"node\" />", None),
            ("/// <reference lib=\"dom\" />", None),
        ] {
            assert_eq!(super::referenced(comment).as_deref(), specifier, "{comment}");
        }
    }
}
