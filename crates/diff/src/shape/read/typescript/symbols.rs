//! What the loaded files declare, import and export.
//!
//! A *scope* is a block of source text. Its declarations go into a *table*, which several scopes
//! can share: that is how namespaces, globals and `declare module` blocks merge.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use oxc_ast::ast::{Class, Comment, Expression, Function, TSEnumDeclaration};
use oxc_ast::ast::{
    TSInterfaceDeclaration, TSTypeAliasDeclaration, TSTypeParameter, VariableDeclarator,
};
use oxc_index::IndexVec;
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use super::lookup::Exports;
use super::syntax::Tokens;
pub use crate::ids::{ScopeId, SymbolId, TableId, UnitId};
use crate::shape::{Digest, FileId, Site};

/// The table of `declare global`, and of files with no import or export.
pub const GLOBALS: TableId = TableId::new(0);
/// What this package's `declare module` blocks add to its dependencies.
pub const ADDITIONS: TableId = TableId::new(1);

#[derive(Default)]
pub struct Symbols<'a> {
    pub units: IndexVec<UnitId, Unit<'a>>,
    pub scopes: IndexVec<ScopeId, Scope<'a>>,
    pub tables: IndexVec<TableId, Table<'a>>,
    pub all: IndexVec<SymbolId, Symbol<'a>>,
    /// The modules that `declare module "name"` creates.
    pub ambient: BTreeMap<&'a str, TableId>,
    /// What each table exports, once it has been worked out.
    pub exports: FxHashMap<TableId, Rc<Exports<'a>>>,
}

/// A parsed file.
pub struct Unit<'a> {
    pub file: FileId,
    pub path: PathBuf,
    pub text: &'a str,
    pub tokens: Tokens<'a>,
    pub comments: &'a [Comment],
    /// It has an import or an export, so its declarations are not global.
    pub is_module: bool,
    /// It belongs to another package.
    pub is_dependency: bool,
    /// What each specifier in it leads to. One that is not here names a missing file.
    pub modules: FxHashMap<&'a str, Found<'a>>,
}

pub struct Scope<'a> {
    pub unit: UnitId,
    pub parent: Option<ScopeId>,
    pub table: TableId,
    pub imported: FxHashMap<&'a str, NamePath<'a>>,
    /// It adds to a module that is declared elsewhere, and sees all that that one exports.
    pub augments: bool,
}

#[derive(Default)]
pub struct Table<'a> {
    /// A namespace's own name.
    pub name: Option<&'a str>,
    /// A digest of its module's path in the input, and of the namespaces down to it.
    pub path: Digest,
    pub declared: FxHashMap<(&'a str, Meaning), Found<'a>>,
    pub exported: FxHashMap<&'a str, Export<'a>>,
    /// Its `export *`.
    pub stars: Vec<NamePath<'a>>,
    /// Its `export =`.
    pub assigned: Option<NamePath<'a>>,
    pub is_dependency: bool,
}

/// One name can be exported both ways, as a type and as a value.
#[derive(Default)]
pub struct Export<'a> {
    /// It is what the table declares under the same name.
    pub is_declared: bool,
    pub link: Option<NamePath<'a>>,
}

/// One name can mean a type, a value and a namespace at once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Meaning {
    Type,
    Value,
    Namespace,
}

/// What a name means.
#[derive(Clone, Copy)]
pub enum Found<'a> {
    Symbol(SymbolId),
    EnumMember(SymbolId, &'a str),
    /// A module or a namespace.
    Table(TableId),
    /// Something in a module that cannot be read. The digest says which.
    Foreign(Digest),
}

/// A dotted name, as a scope writes it.
#[derive(Clone)]
pub struct NamePath<'a> {
    pub scope: ScopeId,
    /// The module to look in. Without one, the scope itself.
    pub from: Option<&'a str>,
    pub path: Vec<&'a str>,
    pub offset: u32,
}

pub struct Symbol<'a> {
    pub name: &'a str,
    pub site: Site,
    /// Each declaration of the name: interfaces, enums and overloads merge.
    pub parts: Vec<Part<'a>>,
    pub is_internal: bool,
}

#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub syntax: Syntax<'a>,
    pub scope: ScopeId,
}

#[derive(Clone, Copy)]
pub enum Syntax<'a> {
    Interface(&'a TSInterfaceDeclaration<'a>),
    Alias(&'a TSTypeAliasDeclaration<'a>),
    Enum(&'a TSEnumDeclaration<'a>),
    Class(&'a Class<'a>),
    Constant(&'a VariableDeclarator<'a>),
    Variable(&'a VariableDeclarator<'a>),
    Function(&'a Function<'a>),
    /// What follows `export default` or `export =`.
    Expression(&'a Expression<'a>),
}

impl<'a> Syntax<'a> {
    pub fn span(self) -> Span {
        match self {
            Self::Interface(it) => it.span,
            Self::Alias(it) => it.span,
            Self::Enum(it) => it.span,
            // A decorator can stand before `export`.
            Self::Class(it) => it.decorators.iter().fold(it.span, |all, it| all.merge(it.span)),
            Self::Constant(it) | Self::Variable(it) => it.span,
            Self::Function(it) => it.span,
            Self::Expression(it) => it.span(),
        }
    }

    pub fn meanings(self) -> &'static [Meaning] {
        match self {
            Self::Interface(_) | Self::Alias(_) => &[Meaning::Type],
            Self::Enum(_) | Self::Class(_) => &[Meaning::Type, Meaning::Value],
            _ => &[Meaning::Value],
        }
    }

    pub fn parameters(self) -> &'a [TSTypeParameter<'a>] {
        let list = match self {
            Self::Interface(interface) => &interface.type_parameters,
            Self::Alias(alias) => &alias.type_parameters,
            _ => return &[],
        };
        list.as_ref().map_or(&[], |list| &list.params)
    }
}

impl<'a> Symbols<'a> {
    pub fn new() -> Self {
        let tables = [GLOBALS, ADDITIONS].map(|_| Table::default());
        Self { tables: IndexVec::from_iter(tables), ..Self::default() }
    }

    pub fn unit_of(&self, scope: ScopeId) -> &Unit<'a> {
        &self.units[self.scopes[scope].unit]
    }

    pub fn site_of(&self, link: &NamePath<'a>) -> Site {
        Site::in_file(self.unit_of(link.scope).file, link.offset)
    }

    pub fn add_scope(&mut self, unit: UnitId, parent: Option<ScopeId>, table: TableId) -> ScopeId {
        let imported = FxHashMap::default();
        self.scopes.push(Scope { unit, parent, table, imported, augments: false })
    }

    pub fn add_table(&mut self, unit: UnitId, name: Option<&'a str>, path: Digest) -> TableId {
        let is_dependency = self.units[unit].is_dependency;
        self.tables.push(Table { name, path, is_dependency, ..Table::default() })
    }
}
