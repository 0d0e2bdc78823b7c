//! Noting what a block of statements declares, imports and exports. Any other statement is code,
//! which declares no type.

use oxc_ast::ast::{Declaration, ExportDefaultDeclarationKind, ExportSpecifier, Expression};
use oxc_ast::ast::{ImportDeclaration, ImportDeclarationSpecifier, Statement, StringLiteral};
use oxc_ast::ast::{TSExternalModuleDeclaration, TSImportEqualsDeclaration, TSModuleReference};
use oxc_ast::ast::{TSNamespaceDeclaration, TSNamespaceDeclarationBody};
use oxc_span::GetSpan;

use super::load::{Import, Loading, ModuleBlock};
use super::resolve::is_local;
use super::symbols::{ADDITIONS, Found, GLOBALS, Meaning, NamePath, Part, ScopeId};
use super::symbols::{Scope, Symbol, Syntax, Table, TableId};
use super::syntax::{dotted, dotted_value, specifier};
use crate::shape::{Digest, Site, deep};
use crate::support::Result;

/// The statement that is being indexed.
#[derive(Clone, Copy)]
struct At {
    scope: ScopeId,
    offset: u32,
    /// It is in a declaration file, or under `declare`.
    is_ambient: bool,
    is_exported: bool,
}

impl At {
    fn link<'a>(self, from: Option<&'a str>, path: Vec<&'a str>) -> NamePath<'a> {
        NamePath { scope: self.scope, from, path, offset: self.offset }
    }
}

/// Without one of these, an ambient block exports all that it declares.
fn lists_exports(statement: &Statement<'_>) -> bool {
    match statement {
        Statement::ExportDefaultDeclaration(export) => export.declaration.is_expression(),
        Statement::ExportNamedDeclaration(_)
        | Statement::ExportFromDeclaration(_)
        | Statement::ExportAllDeclaration(_)
        | Statement::TSExportAssignment(_) => true,
        _ => false,
    }
}

impl<'a> Loading<'a, '_> {
    pub fn block(
        &mut self,
        statements: &'a [Statement<'a>],
        scope: ScopeId,
        is_ambient: bool,
    ) -> Result<()> {
        let is_global = self.symbols.scopes[scope].table == GLOBALS;
        let is_exported = is_global || is_ambient && !statements.iter().any(lists_exports);
        for statement in statements {
            let at = At { scope, offset: statement.span().start, is_ambient, is_exported };
            deep(|| self.statement(statement, at))?;
        }
        Ok(())
    }

    fn table(&mut self, at: At) -> &mut Table<'a> {
        &mut self.symbols.tables[self.symbols.scopes[at.scope].table]
    }

    fn inner_scope(&mut self, parent: ScopeId, table: TableId) -> ScopeId {
        self.symbols.add_scope(self.symbols.scopes[parent].unit, Some(parent), table)
    }

    /// Asks for a module to be loaded, and gives its specifier.
    fn request(&mut self, source: &StringLiteral<'a>, at: At) -> &'a str {
        let specifier = specifier(source);
        let unit = self.symbols.scopes[at.scope].unit;
        let is_style = [".css", ".scss", ".less"].iter().any(|ending| specifier.ends_with(ending));
        let offset = (!is_style).then_some(at.offset);
        self.imports.push_back(Import { unit, specifier, offset });
        specifier
    }

    fn export(&mut self, name: &'a str, link: NamePath<'a>, at: At) {
        self.table(at).exported.entry(name).or_default().link = Some(link);
    }

    fn statement(&mut self, statement: &'a Statement<'a>, at: At) -> Result<()> {
        match statement {
            Statement::ImportDeclaration(import) => self.import_list(import, at),
            Statement::ExportNamedDeclaration(export) => {
                self.export_list(&export.specifiers, None, at)
            }
            Statement::ExportFromDeclaration(export) => {
                let from = self.request(&export.source, at);
                self.export_list(&export.specifiers, Some(from), at);
            }
            Statement::ExportAllDeclaration(export) => {
                let link = at.link(Some(self.request(&export.source, at)), Vec::new());
                match &export.exported {
                    Some(name) => self.export(name.name().as_str(), link, at),
                    None => self.table(at).stars.push(link),
                }
            }
            Statement::ExportDefaultDeclaration(export) => {
                let link = self.default_export(&export.declaration, at)?;
                self.export("default", link, at);
            }
            Statement::TSExportAssignment(export) => {
                let link = self.expression(&export.expression, at)?;
                self.export("default", link.clone(), at);
                self.table(at).assigned = Some(link);
            }
            Statement::ExportDeclaration(export) => {
                self.declaration(&export.declaration, At { is_exported: true, ..at })?;
            }
            Statement::TSImportEqualsDeclaration(import) => {
                self.alias(import, At { is_exported: false, ..at })
            }
            _ => statement.as_declaration().map_or(Ok(()), |it| self.declaration(it, at))?,
        }
        Ok(())
    }

    fn import_list(&mut self, declaration: &'a ImportDeclaration<'a>, at: At) {
        let from = self.request(&declaration.source, at);
        for specifier in declaration.specifiers.iter().flatten() {
            let path = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => {
                    vec![it.imported.name().as_str()]
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => vec!["default"],
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => Vec::new(),
            };
            let name = specifier.local().name.as_str();
            self.symbols.scopes[at.scope].imported.insert(name, at.link(Some(from), path));
        }
    }

    /// `import A = B.C` or `import A = require("b")`.
    fn alias(&mut self, import: &'a TSImportEqualsDeclaration<'a>, at: At) {
        let link = match &import.module_reference {
            TSModuleReference::ExternalModuleReference(module) => {
                at.link(Some(self.request(&module.expression, at)), Vec::new())
            }
            TSModuleReference::IdentifierReference(name) => at.link(None, vec![name.name.as_str()]),
            TSModuleReference::QualifiedName(name) => {
                at.link(None, [dotted(&name.left), vec![name.right.name.as_str()]].concat())
            }
        };
        if at.is_exported {
            self.export(import.id.name.as_str(), link.clone(), at);
        }
        self.symbols.scopes[at.scope].imported.insert(import.id.name.as_str(), link);
    }

    fn export_list(
        &mut self,
        specifiers: &'a [ExportSpecifier<'a>],
        from: Option<&'a str>,
        at: At,
    ) {
        for specifier in specifiers {
            let link = at.link(from, vec![specifier.local.name().as_str()]);
            self.export(specifier.exported.name().as_str(), link, at);
        }
    }

    fn default_export(
        &mut self,
        kind: &'a ExportDefaultDeclarationKind<'a>,
        at: At,
    ) -> Result<NamePath<'a>> {
        let (id, syntax) = match kind {
            ExportDefaultDeclarationKind::TSInterfaceDeclaration(it) => {
                (Some(&it.id), Syntax::Interface(it))
            }
            ExportDefaultDeclarationKind::ClassDeclaration(it) => {
                (it.id.as_ref(), Syntax::Class(it))
            }
            ExportDefaultDeclarationKind::FunctionDeclaration(it) => {
                (it.id.as_ref(), Syntax::Function(it))
            }
            _ => return self.expression(kind.to_expression(), at),
        };
        let name = id.map_or("default", |id| id.name.as_str());
        self.declare(name, syntax, At { is_exported: false, ..at })?;
        Ok(at.link(None, vec![name]))
    }

    /// A link to what an expression names, or else to the expression itself.
    fn expression(&mut self, expression: &'a Expression<'a>, at: At) -> Result<NamePath<'a>> {
        if let Some(path) = dotted_value(expression) {
            return Ok(at.link(None, path));
        }
        self.declare("default", Syntax::Expression(expression), at)?;
        Ok(at.link(None, vec!["default"]))
    }

    fn declaration(&mut self, declaration: &'a Declaration<'a>, at: At) -> Result<()> {
        let (id, syntax) = match declaration {
            Declaration::TSInterfaceDeclaration(it) => (Some(&it.id), Syntax::Interface(it)),
            Declaration::TSTypeAliasDeclaration(it) => (Some(&it.id), Syntax::Alias(it)),
            Declaration::TSEnumDeclaration(it) => (Some(&it.id), Syntax::Enum(it)),
            Declaration::ClassDeclaration(it) => (it.id.as_ref(), Syntax::Class(it)),
            Declaration::FunctionDeclaration(it) => (it.id.as_ref(), Syntax::Function(it)),
            Declaration::VariableDeclaration(list) => {
                for it in &list.declarations {
                    let syntax = if list.kind.is_const() {
                        Syntax::Constant(it)
                    } else {
                        Syntax::Variable(it)
                    };
                    for id in it.id.get_binding_identifiers() {
                        self.declare(id.name.as_str(), syntax, at)?;
                    }
                }
                return Ok(());
            }
            Declaration::TSNamespaceDeclaration(it) => return self.namespace(it, at),
            Declaration::TSExternalModuleDeclaration(it) => return self.module(it, at),
            Declaration::TSGlobalDeclaration(it) => {
                let scope = self.inner_scope(at.scope, GLOBALS);
                return self.block(&it.body.body, scope, true);
            }
            Declaration::TSImportEqualsDeclaration(it) => {
                self.alias(it, at);
                return Ok(());
            }
        };
        id.map_or(Ok(()), |id| self.declare(id.name.as_str(), syntax, at))
    }

    fn namespace(&mut self, declaration: &'a TSNamespaceDeclaration<'a>, at: At) -> Result<()> {
        let name = declaration.id.name.as_str();
        let path = Digest::of((self.table(at).path, name));
        let table = match self.earlier(name, Meaning::Namespace, at)? {
            Some(Found::Table(table)) => table,
            _ => self.symbols.add_table(self.symbols.scopes[at.scope].unit, Some(name), path),
        };
        self.enter(name, Meaning::Namespace, Found::Table(table), at);
        let scope = self.inner_scope(at.scope, table);
        let is_ambient = at.is_ambient || declaration.declare;
        match &declaration.body {
            TSNamespaceDeclarationBody::TSModuleBlock(block) => {
                self.block(&block.body, scope, is_ambient)
            }
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(nested) => {
                deep(|| self.namespace(nested, At { scope, is_ambient, is_exported: true, ..at }))
            }
        }
    }

    /// `declare module "name"` creates a module, but inside a module it adds to an existing one.
    fn module(&mut self, block: &'a TSExternalModuleDeclaration<'a>, at: At) -> Result<()> {
        if self.symbols.unit_of(at.scope).is_module || is_local(specifier(&block.id)) {
            self.request(&block.id, at);
            self.augmentations.push_back(ModuleBlock { block, parent: at.scope });
            return Ok(());
        }
        self.ambient_module(ModuleBlock { block, parent: at.scope })
    }

    fn ambient_module(&mut self, ModuleBlock { block, parent }: ModuleBlock<'a>) -> Result<()> {
        let name = specifier(&block.id);
        let unit = self.symbols.scopes[parent].unit;
        let known = self.symbols.ambient.get(name).copied();
        let table = known.unwrap_or_else(|| self.symbols.add_table(unit, None, Digest::of(name)));
        self.symbols.ambient.insert(name, table);
        let scope = self.inner_scope(parent, table);
        block.body.as_ref().map_or(Ok(()), |body| self.block(&body.body, scope, true))
    }

    /// Indexes a block that adds to a module, now that the module is loaded.
    pub fn augmentation(&mut self, ModuleBlock { block, parent }: ModuleBlock<'a>) -> Result<()> {
        let from = Some(specifier(&block.id));
        let link = NamePath { scope: parent, from, path: Vec::new(), offset: block.span.start };
        let Found::Table(table) = self.symbols.module(self.model, &link)? else {
            return self.ambient_module(ModuleBlock { block, parent });
        };
        let scope = self.inner_scope(parent, table);
        self.symbols.scopes[scope].augments = true;
        block.body.as_ref().map_or(Ok(()), |body| self.block(&body.body, scope, true))
    }

    /// The declaration that a new one of this name merges with.
    fn earlier(&mut self, name: &'a str, meaning: Meaning, at: At) -> Result<Option<Found<'a>>> {
        let scope = &self.symbols.scopes[at.scope];
        let table = scope.table;
        if scope.augments {
            return self.symbols.lookup(self.model).export(table, name, meaning);
        }
        Ok(self.symbols.tables[table].declared.get(&(name, meaning)).copied())
    }

    fn enter(&mut self, name: &'a str, meaning: Meaning, found: Found<'a>, at: At) {
        let Scope { table, augments, .. } = self.symbols.scopes[at.scope];
        let is_addition = augments && self.symbols.tables[table].is_dependency;
        for table in [table].into_iter().chain(is_addition.then_some(ADDITIONS)) {
            let table = &mut self.symbols.tables[table];
            table.declared.insert((name, meaning), found);
            if at.is_exported {
                table.exported.entry(name).or_default().is_declared = true;
            }
        }
    }

    fn declare(&mut self, name: &'a str, syntax: Syntax<'a>, at: At) -> Result<()> {
        for &meaning in syntax.meanings() {
            let symbol = if let Some(Found::Symbol(symbol)) = self.earlier(name, meaning, at)? {
                symbol
            } else {
                let file = self.symbols.unit_of(at.scope).file;
                let owner = self.model.add_owner(name);
                self.model.owners[owner].scope = self.table(at).path;
                let site = Site { owner, ..Site::in_file(file, at.offset) };
                let symbol = Symbol { name, site, parts: Vec::new(), is_internal: true };
                self.symbols.all.push(symbol)
            };
            self.symbols.all[symbol].is_internal &= self.is_marked_internal(at);
            self.symbols.all[symbol].parts.push(Part { syntax, scope: at.scope });
            self.enter(name, meaning, Found::Symbol(symbol), at);
        }
        Ok(())
    }

    /// Whether the comment right before the statement has a line that starts with `@internal`.
    fn is_marked_internal(&self, at: At) -> bool {
        let unit = self.symbols.unit_of(at.scope);
        let before = &unit.comments[..unit.comments.partition_point(|it| it.span.end <= at.offset)];
        let own = before.last().filter(|it| it.attached_to == at.offset && it.is_block());
        let mut lines = own.into_iter().flat_map(|it| it.span.source_text(unit.text).lines());
        lines.any(|line| {
            line.split([' ', '\t', '/', '*']).find(|word| !word.is_empty()) == Some("@internal")
        })
    }
}
