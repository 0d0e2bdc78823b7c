//! Turning syntax that is not modelled into an unchecked construct. Its digest covers its tokens
//! and those of everything that it names, of whatever kind, so nothing can change behind it unseen.

use oxc_ast::ast::{Expression, IdentifierReference, Statement, TSImportType, TSInterfaceHeritage};
use oxc_ast::ast::{TSSignature, TSThisType, TSType, TSTypeName, TSTypeQuery, TSTypeQueryExprName};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::generics::{NO_BINDINGS, Spelling};
use super::publish::NAMESPACES;
use super::symbols::{Found, Meaning, NamePath, SymbolId, Syntax, TableId};
use super::syntax::{dotted, dotted_import, dotted_value, specifier};
use super::{Context, TypeScript};
use crate::shape::read::digests::{Digests, Snippet, Snippets};
use crate::shape::{Atoms, Digest, Effect, Kind, ShapeId, Unchecked, deep};
use crate::support::Result;

/// Any syntax that can be left unchecked.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Type(&'a TSType<'a>),
    Member(&'a TSSignature<'a>),
    Base(&'a TSInterfaceHeritage<'a>),
    Declaration(Syntax<'a>),
}

/// Anything that a name can stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Named {
    Symbol(SymbolId),
    Table(TableId),
    Argument(ShapeId),
    Foreign(Digest),
}

/// A name as it is written.
pub struct Name<'a> {
    pub path: Vec<&'a str>,
    /// The specifier of an `import("…")` before it.
    from: Option<&'a str>,
    meaning: Meaning,
}

/// Collects the names in a piece of syntax. One that a local declaration hides is collected too,
/// which at worst makes an unchecked construct change when it need not.
struct NameCollector<'a>(Vec<Name<'a>>);

impl<'a> NameCollector<'a> {
    fn add(&mut self, mut path: Vec<&'a str>, meaning: Meaning) {
        path.truncate(NAMESPACES + 1);
        self.0.push(Name { path, from: None, meaning });
    }

    fn add_import(&mut self, syntax: &TSImportType<'a>, meaning: Meaning) {
        let from = Some(specifier(&syntax.source));
        self.0.push(Name { path: dotted_import(syntax), from, meaning });
        walk::walk_ts_import_type(self, syntax);
    }
}

impl<'a> Visit<'a> for NameCollector<'a> {
    fn visit_ts_type(&mut self, syntax: &TSType<'a>) {
        deep(|| walk::walk_ts_type(self, syntax));
    }

    fn visit_statement(&mut self, syntax: &Statement<'a>) {
        deep(|| walk::walk_statement(self, syntax));
    }

    fn visit_expression(&mut self, syntax: &Expression<'a>) {
        match dotted_value(syntax) {
            Some(path) => self.add(path, Meaning::Value),
            None => deep(|| walk::walk_expression(self, syntax)),
        }
    }

    fn visit_identifier_reference(&mut self, name: &IdentifierReference<'a>) {
        self.add(vec![name.name.as_str()], Meaning::Value);
    }

    fn visit_ts_type_name(&mut self, name: &TSTypeName<'a>) {
        self.add(dotted(name), Meaning::Type);
    }

    fn visit_ts_this_type(&mut self, _: &TSThisType) {
        self.add(vec!["this"], Meaning::Type);
    }

    fn visit_ts_import_type(&mut self, syntax: &TSImportType<'a>) {
        self.add_import(syntax, Meaning::Type);
    }

    fn visit_ts_type_query(&mut self, query: &TSTypeQuery<'a>) {
        match &query.expr_name {
            TSTypeQueryExprName::TSImportType(syntax) => self.add_import(syntax, Meaning::Value),
            name => {
                self.add(name.as_ts_type_name().map(dotted).unwrap_or_default(), Meaning::Value)
            }
        }
        if let Some(list) = &query.type_arguments {
            self.visit_ts_type_parameter_instantiation(list);
        }
    }
}

impl<'a> Piece<'a> {
    pub fn span(self) -> Span {
        match self {
            Self::Type(it) => it.span(),
            Self::Member(it) => it.span(),
            Self::Base(it) => it.span,
            Self::Declaration(it) => it.span(),
        }
    }

    fn show_to(self, names: &mut NameCollector<'a>) {
        match self {
            Self::Type(it) => names.visit_ts_type(it),
            Self::Member(it) => names.visit_ts_signature(it),
            Self::Base(it) => names.visit_ts_interface_heritage(it),
            Self::Declaration(Syntax::Interface(it)) => names.visit_ts_interface_declaration(it),
            Self::Declaration(Syntax::Alias(it)) => names.visit_ts_type_alias_declaration(it),
            Self::Declaration(Syntax::Enum(it)) => names.visit_ts_enum_declaration(it),
            Self::Declaration(Syntax::Class(it)) => names.visit_class(it),
            Self::Declaration(Syntax::Constant(it) | Syntax::Variable(it)) => {
                names.visit_variable_declarator(it)
            }
            Self::Declaration(Syntax::Function(it)) => {
                names.visit_function(it, oxc_syntax::scope::ScopeFlags::Function)
            }
            Self::Declaration(Syntax::Expression(it)) => names.visit_expression(it),
        }
    }
}

impl From<Found<'_>> for Named {
    fn from(found: Found<'_>) -> Self {
        match found {
            Found::Symbol(symbol) | Found::EnumMember(symbol, _) => Self::Symbol(symbol),
            Found::Table(table) => Self::Table(table),
            Found::Foreign(digest) => Self::Foreign(digest),
        }
    }
}

impl<'a> TypeScript<'a, '_> {
    /// The construct for all the parts of a declaration.
    pub(super) fn whole_symbol(&mut self, what: &'static str, id: SymbolId) -> Result<Unchecked> {
        let snippet = self.snippet(Named::Symbol(id))?;
        let digest = self.digest(&snippet)?;
        Ok(Unchecked::new(self.symbols.all[id].site, what, self.symbols.all[id].name, digest))
    }

    pub(super) fn unchecked_construct(
        &mut self,
        what: &'static str,
        piece: Piece<'a>,
        context: Context,
    ) -> Result<Unchecked> {
        let snippet = self.snippet_of(piece, context)?;
        let text = self.symbols.unit_of(context.scope).tokens.within(piece.span()).excerpt();
        Ok(Unchecked::new(self.site(piece.span(), context), what, text, self.digest(&snippet)?))
    }

    /// A function is never sent, but what it takes and gives may be. A schema cannot say either.
    pub(super) fn function(&mut self, construct: Unchecked) -> Result<Atoms> {
        let atoms = self.one(Kind::Dropped, construct.site);
        let construct = Unchecked { effect: Effect::Function, ..construct };
        self.builder.with_unchecked(&atoms, construct, |_| !self.against_schemas)
    }

    pub(super) fn names(&mut self, piece: Piece<'a>, context: Context) -> Result<Vec<Name<'a>>> {
        self.builder.spend(piece.span().size() as usize / 16, self.site(piece.span(), context))?;
        let mut names = NameCollector(Vec::new());
        piece.show_to(&mut names);
        Ok(names.0)
    }

    fn snippet_of(&mut self, piece: Piece<'a>, context: Context) -> Result<Snippet<Named>> {
        let mut names = Vec::new();
        for name in self.names(piece, context)? {
            names.extend(self.meanings_of(name, piece.span(), context)?);
        }
        let tokens = self.symbols.unit_of(context.scope).tokens.within(piece.span()).digest();
        Ok(Snippet { tokens, names, site: None })
    }

    /// What a name stands for. In `config.port`, that is `config`, which declares the rest.
    fn meanings_of(&mut self, name: Name<'a>, span: Span, context: Context) -> Result<Vec<Named>> {
        if name.path.first() == Some(&"this") {
            return Ok(vec![Named::Symbol(context.symbol)]);
        }
        let mut link =
            NamePath { scope: context.scope, from: name.from, path: name.path, offset: span.start };
        let mut lookup = self.symbols.lookup(self.builder.model);
        if name.meaning == Meaning::Type {
            let argument = self.generics.bound(&link.path, context).filter(|_| link.from.is_none());
            let declared = lookup.find(&link, Meaning::Type)?.map(Named::from);
            if let Some(named) = argument.map(Named::Argument).or(declared) {
                return Ok(vec![named]);
            }
        }
        loop {
            let found =
                [lookup.find(&link, Meaning::Value)?, lookup.find(&link, Meaning::Namespace)?];
            if found.iter().any(Option::is_some) || link.path.pop().is_none() {
                return Ok(found.into_iter().flatten().map(Named::from).collect());
            }
        }
    }

    fn snippet_of_symbol(&mut self, symbol: SymbolId) -> Result<Snippet<Named>> {
        let site = Some(self.symbols.all[symbol].site);
        let mut whole = Snippet { tokens: Digest::NOTHING, names: Vec::new(), site };
        for part in self.symbols.all[symbol].parts.clone() {
            let context = Context { scope: part.scope, symbol, bindings: NO_BINDINGS };
            let snippet = self.snippet_of(Piece::Declaration(part.syntax), context)?;
            let is_variable = matches!(part.syntax, Syntax::Variable(_));
            whole.tokens = Digest::of((whole.tokens, snippet.tokens, is_variable));
            whole.names.extend(snippet.names);
        }
        Ok(whole)
    }

    /// A module or a namespace as a value stands for every value that it exports.
    fn snippet_of_table(&mut self, table: TableId) -> Result<Snippet<Named>> {
        let mut lookup = self.symbols.lookup(self.builder.model);
        let exports = lookup.exports(table)?;
        let mut names =
            Vec::from_iter(exports.foreign.iter().map(|(_, digest)| Named::Foreign(*digest)));
        let mut keys = Vec::new();
        for &key in exports.providers.keys() {
            for meaning in [Meaning::Value, Meaning::Namespace] {
                if let Some(found) = lookup.export(table, key, meaning)? {
                    keys.push(key);
                    names.push(found.into());
                }
            }
        }
        Ok(Snippet { tokens: Digest::of(keys), names, site: None })
    }
}

impl Snippets for TypeScript<'_, '_> {
    type Name = Named;

    fn digests(&mut self) -> &mut Digests<Named> {
        &mut self.digests
    }

    fn snippet(&mut self, name: Named) -> Result<Snippet<Named>> {
        let tokens = match name {
            Named::Symbol(symbol) => return self.snippet_of_symbol(symbol),
            Named::Table(table) => return self.snippet_of_table(table),
            Named::Foreign(digest) => digest,
            Named::Argument(shape) => match self.generics.spellings.get(&shape).copied() {
                Some(Spelling::Written(syntax, context)) => {
                    return self.snippet_of(Piece::Type(syntax), context);
                }
                Some(Spelling::Implied(digest)) => digest,
                None => Digest::NOTHING,
            },
        };
        Ok(Snippet { tokens, names: Vec::new(), site: None })
    }
}
