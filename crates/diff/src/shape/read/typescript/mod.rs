//! The reader of TypeScript. oxc parses and finds modules; this works out each type's wire shape.
//!
//! 1. `package` says which files are published, and `load` parses them and what they import.
//! 2. `indexer` notes each file's declarations in `symbols`, where `lookup` finds them by name.
//! 3. `publish` asks for the shape of each exported type: `declarations`, `types`, `operators` and
//!    `generics` model what they can, and hand everything else to `unchecked`.
//! 4. `stringify` applies what `JSON.stringify` does to `undefined` and functions.

mod declarations;
mod generics;
mod indexer;
mod load;
mod lookup;
mod nesting;
mod notes;
mod operators;
mod package;
mod publish;
mod resolve;
mod stringify;
mod symbols;
mod syntax;
mod types;
mod unchecked;

use oxc_allocator::Allocator;
use oxc_ast::ast::TSType;
use oxc_span::Span;
use rustc_hash::FxHashMap;

pub use package::{EntryFile, Package};
pub use syntax::tokens_of;

use super::builder::{Attempt, Builder, OnDemand};
use super::combine::Join;
use super::digests::Digests;
use super::source::{Language, Mode, Output, Source};
use crate::shape::{Atom, Atoms, Contract, Kind, Model, ShapeId, Site};
use crate::support::Result;
use generics::{BindingsId, Generics, Instance};
use load::Loading;
use lookup::Lookup;
use symbols::{ScopeId, SymbolId, Symbols};
use unchecked::Named;

/// Reads the types that the source's entries export. Against schemas, a type parameter with no
/// argument is just `unknown`, since a schema has none.
pub fn read(source: &Source, output: &mut Output<'_>, mode: Mode<'_>) -> Result<()> {
    let allocator = Allocator::default();
    let mut loaded = Loading::new(&allocator, source, output.model);
    let entry_tables = loaded.run()?;
    let entry_points = publish::entry_points(source, &entry_tables, &loaded);
    output.files_read.extend(loaded.tables.into_keys());
    let declares_modules =
        loaded.symbols.ambient.values().any(|it| !loaded.symbols.tables[*it].is_dependency);
    output.contract.is_closed |=
        source.package.as_ref().is_some_and(Package::is_closed) || declares_modules;
    let mut reader = TypeScript {
        symbols: loaded.symbols,
        builder: Builder::new(output.model, Join::Lenient),
        contract: output.contract,
        generics: Generics::new(),
        digests: Digests::default(),
        against_schemas: mode.against == Language::Schema,
        values: FxHashMap::default(),
    };
    reader.builder.budget.grant(reader.symbols.units.iter().map(|it| it.text.len()).sum());
    reader.publish(&entry_points)?;
    reader.finish()?;
    reader.leave_word_lists_to_their_types();
    stringify::apply(&mut reader.builder);
    reader.contract.snippets.extend(reader.digests.closed.drain());
    if mode.takes_notes {
        output.contract.notes = reader.notes();
    }
    if let Some(package) = &source.package {
        package.note_other_typings(output);
    }
    Ok(())
}

struct TypeScript<'a, 'm> {
    builder: Builder<'m, Term<'a>>,
    contract: &'m mut Contract,
    symbols: Symbols<'a>,
    generics: Generics<'a>,
    digests: Digests<Named>,
    against_schemas: bool,
    /// The published functions and constants, each with its shape.
    values: FxHashMap<SymbolId, ShapeId>,
}

/// The atoms of a type, or `None` if it is to be left unchecked.
type Modelled = Attempt<Option<Atoms>>;

/// Where a piece of syntax stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Context {
    scope: ScopeId,
    /// The declaration that it is part of.
    symbol: SymbolId,
    bindings: BindingsId,
}

/// What a shape is worked out from.
#[derive(Clone)]
enum Term<'a> {
    Type(&'a TSType<'a>, Context),
    /// A declaration with its type arguments, and the bindings where it was named.
    Instance(Instance, BindingsId),
    /// Another shape, less `undefined`.
    Defined(ShapeId, Site),
}

impl<'a, 'm> OnDemand<'m> for TypeScript<'a, 'm> {
    type Term = Term<'a>;

    fn builder(&mut self) -> &mut Builder<'m, Term<'a>> {
        &mut self.builder
    }

    fn read(&mut self, term: Term<'a>) -> Attempt<Atoms> {
        match term {
            Term::Type(syntax, context) => self.shape(syntax, context),
            Term::Instance(instance, named_in) => self.declaration(&instance, named_in),
            Term::Defined(shape, site) => {
                let mut atoms = self.force(shape, site)?;
                let model = &*self.builder.model;
                if !is_dropped(model, &atoms) {
                    atoms.retain(|atom| !is_undefined(&model.atoms[*atom]));
                }
                Ok(atoms)
            }
        }
    }
}

impl<'a> TypeScript<'a, '_> {
    fn lookup(&mut self) -> Lookup<'a, '_> {
        self.symbols.lookup(self.builder.model)
    }

    fn site(&self, span: Span, context: Context) -> Site {
        let owner = self.symbols.all[context.symbol].site.owner;
        Site { owner, ..Site::in_file(self.symbols.unit_of(context.scope).file, span.start) }
    }

    fn one(&mut self, kind: Kind, site: Site) -> Atoms {
        self.builder.model.add_atoms([kind], site)
    }

    fn later(&mut self, syntax: &'a TSType<'a>, context: Context) -> ShapeId {
        self.builder.later(Term::Type(syntax, context))
    }
}

fn is_undefined(atom: &Atom) -> bool {
    matches!(atom.kind, Kind::Dropped) && !atom.is_function()
}

/// Whether a type is only `undefined`, and so no part of the wire.
fn is_dropped(model: &Model, atoms: &Atoms) -> bool {
    !atoms.is_empty() && atoms.iter().all(|atom| is_undefined(&model.atoms[*atom]))
}
